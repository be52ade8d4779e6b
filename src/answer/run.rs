//! Working out many answers at once, with the same results on any number of cores.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::work::{Memory, Work};
use super::{Answer, CellId, Extras};
use crate::error::{Account, Diagnostic, Error, ErrorKind, Result};
use crate::parallel::in_parallel;
use crate::workbook::{Case, Question, Shape, Workbook};

/// Follows a long piece of work, and can stop it. It is called from any thread.
///
/// A function of `done` and `all` is one that never cancels, and `()` is one that does nothing.
pub trait Monitor: Sync {
    /// Another answer is finished.
    fn progress(&self, _done: usize, _all: usize) {}

    /// Called often during a 40k answer, so that a long one can be seen to go on.
    fn still_working(&self) {}

    /// A ranking or a review has done some of `all` its steps. The sentence gives its `best` finding so far.
    fn so_far(&self, _done: usize, _all: usize, _best: &str) {}

    /// Asked before each answer, and often during a 40k matchup. Once it is true it should stay so,
    /// and the work fails with [`ErrorKind::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Monitor for () {}

impl<Progress: Fn(usize, usize) + Sync> Monitor for Progress {
    fn progress(&self, done: usize, all: usize) {
        self(done, all);
    }
}

impl Workbook {
    /// Answers one of the cells that [`questions`](Self::questions) lists.
    pub fn answer(&self, cell: CellId, extras: Extras) -> Result<Answer> {
        self.answer_each(&[cell], extras, &(), |_, answer| answer)?.remove(0)
    }

    /// Answers the `cells`, on every core with the `threads` feature. Each answer, or the reason that
    /// there is none, goes to `keep`, so that memory holds only what is wanted of it; what that gives
    /// comes back in the order of the `cells`. It fails if it is cancelled, or there is no such cell.
    pub fn answer_each<T: Send>(
        &self,
        cells: &[CellId],
        extras: Extras,
        monitor: &dyn Monitor,
        keep: impl Fn(CellId, Result<Answer>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let job = |(index, &cell)| {
            self.job(cell, index).ok_or_else(|| Error::invalid("this workbook has no such cell"))
        };
        let jobs = cells.iter().enumerate().map(job).collect::<Result<Vec<_>>>()?;
        Run { workbook: self, monitor }.each(&jobs, |_| extras, |job, answer| keep(job.cell, answer))
    }

    fn job(&self, cell: CellId, index: usize) -> Option<Job<'_>> {
        let question = self.questions.get(cell.question)?;
        let case = if cell.is_reverse {
            question.reverse.iter().flat_map(|grid| &grid.cases).nth(cell.cell)
        } else {
            question.shape.case(cell.cell)
        };
        Some(Job { cell, question, case: case?, index })
    }

    /// Every cell of the questions at these places.
    pub(crate) fn jobs(&self, questions: Range<usize>) -> Vec<Job<'_>> {
        self.jobs_one_way(questions, false)
    }

    /// The cells of one question with its armies the other way round.
    pub(crate) fn reverse_jobs(&self, question: usize) -> Vec<Job<'_>> {
        self.jobs_one_way(question..question + 1, true)
    }

    fn jobs_one_way(&self, questions: Range<usize>, is_reverse: bool) -> Vec<Job<'_>> {
        let mut jobs = Vec::new();
        for question in questions {
            let mut cell = CellId { question, is_reverse, cell: 0 };
            while let Some(job) = self.job(cell, jobs.len()) {
                jobs.push(job);
                cell.cell += 1;
            }
        }
        jobs
    }
}

/// A cell that is to be worked out.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub cell: CellId,
    pub question: &'a Question,
    pub case: &'a Case,
    /// Its place among the jobs.
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub workbook: &'a Workbook,
    pub monitor: &'a dyn Monitor,
}

impl Run<'_> {
    /// Each answer is passed to `view` and dropped. It fails only if it is cancelled.
    pub fn each<T: Send>(
        self,
        jobs: &[Job],
        extras: impl Fn(&Job) -> Extras + Sync,
        view: impl Fn(&Job, Result<Answer>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicUsize::new(0);
        let finish = |job: &Job, answer| {
            let viewed = view(job, answer);
            self.monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
            viewed
        };
        let first_tries = match jobs {
            [_] => vec![None],
            _ => self.together(|account| {
                in_parallel(jobs, |job| self.shared(account, job, extras(job), |answer| finish(job, answer)))
            }),
        };
        let settled = |(job, first_try): (&Job, Option<T>)| match first_try {
            Some(viewed) => Ok(viewed),
            None => self.alone(job, extras(job), |answer| finish(job, answer)),
        };
        jobs.iter().zip(first_tries).map(settled).collect()
    }

    /// Gives `work` the account for answers that run side by side. A thread keeps the memory that it has
    /// freed, so they get an eighth of the limit. Larger ones all go to the caller's thread, in turn.
    pub fn together<T>(self, work: impl FnOnce(&Account) -> T) -> T {
        let is_cancelled = || self.look_up();
        work(&Account::new(&is_cancelled).with_room_for(self.workbook.limits.memory_megabytes / 8))
    }

    /// Beside the other answers of the `account`. `None` leaves it to [`alone`](Self::alone): they had
    /// the memory that it needs, or the run is cancelled.
    pub fn shared<T>(
        self,
        account: &Account,
        job: &Job,
        extras: Extras,
        view: impl FnOnce(Result<Answer>) -> T,
    ) -> Option<T> {
        let work = Work::new(account.budget(&self.workbook.limits), Memory::Shared, self.monitor);
        let answer = self.attempt(job, extras, &work).ok()?;
        (!work.was_crowded()).then(|| view(answer))
    }

    /// With all of the run's memory. It fails only if it is cancelled.
    pub fn alone<T>(self, job: &Job, extras: Extras, view: impl FnOnce(Result<Answer>) -> T) -> Result<T> {
        let is_cancelled = || self.look_up();
        let account = Account::new(&is_cancelled);
        let work = Work::new(account.budget(&self.workbook.limits), Memory::Whole, self.monitor);
        self.attempt(job, extras, &work).map(view)
    }

    /// Tells the monitor that the work goes on, and whether it is cancelled.
    fn look_up(self) -> bool {
        self.monitor.still_working();
        self.monitor.is_cancelled()
    }

    /// The outer error ends the run, and the inner one is this answer's own.
    fn attempt(self, job: &Job, extras: Extras, work: &Work) -> Result<Result<Answer>> {
        if self.monitor.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        match Answer::of(job.case, self.workbook.edition, extras, work) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            answer => Ok(answer.map_err(|error| error.at(&job.question.line))),
        }
    }
}

/// For work that the progress of the report does not count, and that can still be cancelled.
pub(crate) struct Uncounted<'a>(pub &'a dyn Monitor);

impl Monitor for Uncounted<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Why each question that was not answered in full first failed.
#[derive(Default)]
pub(crate) struct Failures<'a> {
    mistakes: Vec<Diagnostic>,
    last: Option<&'a Question>,
}

impl<'a> Failures<'a> {
    /// The jobs must come in order.
    pub fn add(&mut self, job: &Job<'a>, error: &Error) {
        if self.last.replace(job.question).is_some_and(|last| std::ptr::eq(last, job.question)) {
            return;
        }
        for mut mistake in error.diagnostics().iter().cloned() {
            if !matches!(job.question.shape, Shape::Single(_)) {
                mistake.message += &format!(", in `{}`", job.case.title());
            }
            self.mistakes.push(mistake);
        }
    }

    /// Fails if there are any.
    pub fn check(self) -> Result<()> {
        Error::check(self.mistakes)
    }
}
