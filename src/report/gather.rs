//! Working out the answers that a sheet shows.

use super::answers::{Depth, detail, detail_of_failure};
use super::digest::Digest;
use super::notes::NoteList;
use super::view::Detail;
use super::{Format, Style};
use crate::answer::{Extras, Failures, Job, Run, Uncounted};
use crate::error::{Advice, Result, beyond};
use crate::notation::figure::Figures;
use crate::workbook::{Question, Shape};

/// The most matchups that one report gives in detail.
pub(super) const MOST_DETAILS: usize = 500;
/// Figures as played and strikes back take several times the work of a cell. This is 25 units a side, in two phases.
pub(super) const MOST_WITH_ASIDES: usize = 1_250;

pub(super) fn is_single(job: &Job) -> bool {
    matches!(job.question.shape, Shape::Single(_))
}

pub(super) fn detail_id(job: usize) -> String {
    format!("matchup-{}", job + 1)
}

/// Whether its grids are small enough to have figures as played and for strikes back.
pub(super) fn has_asides(question: &Question) -> bool {
    let Shape::Grids(_, grids) = &question.shape else { return false };
    grids.iter().map(|grid| grid.cases.len()).sum::<usize>() <= MOST_WITH_ASIDES
}

fn with_asides(job: &Job, extras: Extras) -> Extras {
    let is_wanted = has_asides(job.question);
    Extras { as_played: is_wanted || extras.as_played, reply: is_wanted, ..extras }
}

/// Fails if any of the `digests` did.
pub(super) fn check(jobs: &[Job], digests: &[Digest]) -> Result<()> {
    let mut failures = Failures::default();
    for (job, digest) in jobs.iter().zip(digests) {
        digest.failure.iter().for_each(|error| failures.add(job, error));
    }
    failures.check()
}

pub(super) fn work_out(run: Run, style: &Style, jobs: &[Job]) -> Result<(Vec<Digest>, Vec<Detail>)> {
    let figures = Figures { exact: style.exact };
    if style.details {
        beyond("matchups in detail", jobs.len() as u64, MOST_DETAILS as u64)
            .map_err(|error| error.advise(Advice::LeaveOutDetails))?;
    }
    let last_detailed =
        jobs.iter().filter(|job| is_single(job)).take(MOST_DETAILS).last().map_or(0, |job| job.index);
    let depth = match style.format {
        _ if style.template.is_some() => Depth::Page,
        Format::Text if run.workbook.is_one_line && !style.details => Depth::Screen,
        Format::Text => Depth::Text,
        _ => Depth::Page,
    };
    let has_detail = |job: &Job| style.details || (is_single(job) && job.index <= last_detailed);
    let extras =
        |job: &Job| with_asides(job, if has_detail(job) { depth.extras() } else { Extras::default() });
    let views = run.each(jobs, extras, |job, answer| {
        let detail = has_detail(job).then(|| {
            let detail =
                answer.as_ref().map_or_else(detail_of_failure, |answer| detail(answer, depth, figures));
            Box::new(Detail { id: detail_id(job.index), title: job.case.title(), ..detail })
        });
        (Digest { link: detail.as_ref().map(|detail| detail.id.clone()), ..Digest::of(job, answer) }, detail)
    })?;
    let (digests, details): (Vec<_>, Vec<_>) = views.into_iter().unzip();
    Ok((digests, details.into_iter().flatten().map(|detail| *detail).collect()))
}

/// The answers of the question at this place, turned round, or none if one of them fails.
pub(super) fn reverse(run: Run, question: usize, notes: &mut NoteList) -> Result<Vec<Digest>> {
    let reverse = run.workbook.reverse_jobs(question);
    let uncounted = Run { monitor: &Uncounted(run.monitor), ..run };
    let digests = uncounted.each(&reverse, |job| with_asides(job, Extras::default()), Digest::of)?;
    let Err(error) = check(&reverse, &digests) else { return Ok(digests) };
    notes.left_out(format!(
        "What threatens {} is left out: {}.",
        run.workbook.questions[question].headings[0],
        error.diagnostics()[0].message
    ));
    Ok(Vec::new())
}
