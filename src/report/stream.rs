//! Writing many answers in order as they are worked out, so that memory never holds them all.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::answer::{Answer, Extras, Failures, Job, Run};
use crate::error::{Account, Error, ErrorKind, Result};
use crate::order::Sorting;
use crate::parallel::in_parallel;

/// Every core writes answers into memory, until there are this many, or this many bytes of them.
const MOST_AHEAD: usize = 4_096;
const MOST_BYTES_AHEAD: usize = 32 << 20;
/// A longer one waits for its turn, and is worked out again to go straight to the writer.
const LONGEST_AHEAD: usize = 16 << 20;

/// Writes what a format has to say of one answer, or of its failure.
pub(super) trait Show: Fn(&Job, &Result<Answer>, &mut dyn Write) -> io::Result<()> + Sync {}

impl<F: Fn(&Job, &Result<Answer>, &mut dyn Write) -> io::Result<()> + Sync> Show for F {}

pub(super) fn write_failed(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the report: {cause}"))
}

/// Writes `head`, and then each job. It gives the reasons for those that failed; if all do, it fails
/// with nothing written.
pub(super) fn stream(
    run: Run,
    jobs: &[Job],
    extras: impl Fn(&Job) -> Extras + Sync,
    head: Vec<u8>,
    out: &mut dyn Write,
    show: impl Show,
) -> Result<Option<Error>> {
    let mut out = HeldBack { out, held: Some(head), failures: Failures::default() };
    let done = AtomicUsize::new(0);
    let count_one = || run.monitor.progress(done.fetch_add(1, Relaxed) + 1, jobs.len());
    let mut rest = jobs;
    while !rest.is_empty() {
        let pieces = match rest {
            [_] => vec![None],
            _ => ahead(run, &rest[..rest.len().min(MOST_AHEAD)], &extras, &show, &count_one),
        };
        let taken = rest.split_off(..pieces.len()).unwrap_or_default();
        for (job, piece) in taken.iter().zip(pieces) {
            let written = match piece {
                Some(piece) => {
                    out.admit(job, piece.failure.as_ref()).and_then(|()| out.write_all(&piece.text))
                }
                None => run.alone(job, extras(job), |answer| {
                    count_one();
                    out.admit(job, answer.as_ref().err())?;
                    show(job, &answer, &mut out)
                })?,
            };
            written.map_err(write_failed)?;
        }
    }
    match out.failures.check() {
        Err(error) if out.held.is_some() => Err(error),
        checked => Ok(checked.err()),
    }
}

struct Piece {
    text: Vec<u8>,
    failure: Option<Error>,
}

/// The pieces for the first few `jobs`, and at least one. `None` is one that must be worked out alone.
fn ahead(
    run: Run,
    jobs: &[Job],
    extras: impl Fn(&Job) -> Extras + Sync,
    show: &impl Show,
    count_one: &(impl Fn() + Sync),
) -> Vec<Option<Piece>> {
    let (next, bytes) = (AtomicUsize::new(0), AtomicUsize::new(0));
    // Each core takes the first job that is left, so that those done have no gaps between them.
    let take_one = |account: &Account| {
        if bytes.load(Relaxed) > MOST_BYTES_AHEAD {
            return None;
        }
        let at = next.fetch_add(1, Relaxed);
        let piece = run.shared(account, &jobs[at], extras(&jobs[at]), |answer| {
            let mut text = Capped(Vec::new());
            let written = show(&jobs[at], &answer, &mut text);
            bytes.fetch_add(text.0.len(), Relaxed);
            written.ok()?;
            count_one();
            Some(Piece { text: text.0, failure: answer.err() })
        });
        Some((at, piece.flatten()))
    };
    let taken = run.together(|account| in_parallel(jobs, |_| take_one(account)));
    let mut pieces: Vec<_> = taken.into_iter().flatten().collect();
    pieces.order_by_key(|(at, _)| *at);
    pieces.into_iter().map(|(_, piece)| piece).collect()
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_AHEAD {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Holds everything back until there is an answer.
struct HeldBack<'a, 'b> {
    out: &'a mut dyn Write,
    held: Option<Vec<u8>>,
    failures: Failures<'b>,
}

impl<'b> HeldBack<'_, 'b> {
    /// Called before each job is written.
    fn admit(&mut self, job: &Job<'b>, failure: Option<&Error>) -> io::Result<()> {
        match failure {
            Some(error) => self.failures.add(job, error),
            None => self.out.write_all(&self.held.take().unwrap_or_default())?,
        }
        Ok(())
    }
}

impl Write for HeldBack<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.held {
            Some(held) => held.write(bytes),
            None => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
