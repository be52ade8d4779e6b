//! Working out the answers that a sheet shows.

use super::answers::Depth;
use super::entry::{Entry, check};
use super::notes::Notebook;
use super::view::Detail;
use super::{Format, Style};
use crate::answer::{Extras, Job, Monitor, Run, jobs};
use crate::error::{Advice, Result, beyond};
use crate::notation::figure::Figures;
use crate::workbook::{Question, Shape};

/// The most matchups that one report gives in detail.
pub(super) const MOST_DETAILS: usize = 500;
/// Options and strikes back take several times the work of a cell. This is 25 units a side, in two phases.
pub(super) const MOST_WITH_SIDELIGHTS: usize = 1_250;

pub(super) fn is_single(job: &Job) -> bool {
    matches!(job.question.shape, Shape::Single(_))
}

pub(super) fn has_sidelights(question: &Question) -> bool {
    let Shape::Grids(_, grids) = &question.shape else { return false };
    grids.iter().map(|grid| grid.cases.len()).sum::<usize>() <= MOST_WITH_SIDELIGHTS
}

pub(super) fn work_out(run: Run, style: &Style, jobs: &[Job]) -> Result<(Vec<Entry>, Vec<Detail>)> {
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
    let extras = |job: &Job| if has_detail(job) { depth.extras() } else { Extras::default() };
    let extras = |job: &Job| Extras { sidelights: has_sidelights(job.question), ..extras(job) };
    let views = run.each(jobs, extras, |job, answer| {
        let detail = has_detail(job).then(|| {
            let detail =
                answer.as_ref().map_or_else(Detail::of_failure, |answer| Detail::of(answer, depth, figures));
            Box::new(Detail { id: format!("matchup-{}", job.index + 1), title: job.case.title(), ..detail })
        });
        let mut entry = Entry::of(job, answer);
        entry.summary.cell.link = detail.as_ref().map(|detail| detail.id.clone());
        (entry, detail)
    })?;
    let (entries, details): (Vec<_>, Vec<_>) = views.into_iter().unzip();
    Ok((entries, details.into_iter().flatten().map(|detail| *detail).collect()))
}

/// The answers of the `question` turned round, or none if one of them fails.
pub(super) fn reverse(run: Run, question: &Question, notebook: &mut Notebook) -> Result<Vec<Entry>> {
    let reverse = jobs(question.reverse.iter().flat_map(|grid| &grid.cases).map(|case| (question, case)));
    let uncounted = Run { monitor: &Uncounted(run.monitor), ..run };
    let entries = uncounted.each(
        &reverse,
        |_| Extras { sidelights: has_sidelights(question), ..Extras::default() },
        Entry::of,
    )?;
    let Err(error) = check(&reverse, &entries) else { return Ok(entries) };
    notebook.left_out(format!(
        "What threatens {} is left out: {}.",
        question.headings[0],
        error.diagnostics()[0].message
    ));
    Ok(Vec::new())
}

/// For work that the progress of the report does not count, and that can still be cancelled.
pub(super) struct Uncounted<'a>(pub &'a dyn Monitor);

impl Monitor for Uncounted<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
