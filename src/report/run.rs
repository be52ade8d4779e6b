//! Working out many answers at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Style;
use super::answers::{Answer, answer};
use crate::error::{Error, Result};
use crate::workbook::{Case, Question, Shape, Workbook, in_parallel};

#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub workbook: &'a Workbook,
    pub style: &'a Style,
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub question: &'a Question,
    pub case: &'a Case,
    /// Its place among the jobs.
    pub index: usize,
}

pub(super) fn jobs<'a>(cases: impl Iterator<Item = (&'a Question, &'a Case)>) -> Vec<Job<'a>> {
    cases.enumerate().map(|(index, (question, case))| Job { question, case, index }).collect()
}

pub(super) fn asked(questions: &[Question]) -> Vec<Job<'_>> {
    jobs(
        questions
            .iter()
            .flat_map(|question| question.shape.cases().into_iter().map(move |case| (question, case))),
    )
}

impl Run<'_> {
    /// Each answer is passed to `view` and dropped, so that memory holds only what will be shown.
    /// The error has every question's first mistake.
    pub fn each<T: Send>(
        self,
        jobs: &[Job],
        view: impl Fn(&Job, &dyn Answer) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicUsize::new(0);
        let results = in_parallel(jobs, |job| {
            let viewed = answer(job.case, self.workbook).and_then(|answer| view(job, &*answer));
            (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
            viewed
        });
        let (mut views, mut errors, mut failed) = (Vec::with_capacity(jobs.len()), Vec::new(), None);
        for (job, result) in jobs.iter().zip(results) {
            match result {
                Ok(view) => views.push(view),
                Err(_) if failed.is_some_and(|question| std::ptr::eq(question, job.question)) => {}
                Err(error) => {
                    failed = Some(job.question);
                    errors.extend(error.at(&job.question.line).into_diagnostics().into_iter().map(
                        |mut mistake| {
                            if matches!(job.question.shape, Shape::Grids(..)) {
                                mistake.message += &format!(", in `{}`", super::answers::title(job.case));
                            }
                            mistake
                        },
                    ));
                }
            }
        }
        Error::check(errors).map(|()| views)
    }
}
