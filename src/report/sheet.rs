//! Answers laid out as a sheet: grids first, then rankings, details and notes.

use super::answers::{Depth, Legend, rules_name};
use super::entry::{Entry, answered, check};
use super::notes::Notebook;
use super::ranking::comparisons;
use super::section::section;
use super::sweep::sweep;
use super::view::{Detail, Sheet, Table};
use super::{Format, Style};
use crate::answer::{Extras, Job, Monitor, Run, asked, jobs};
use crate::error::{Advice, Error, Result, beyond, grouped};
use crate::notation::figure::Figures;
use crate::workbook::{Case, Question, Shape};

/// The most matchups that one report gives in detail.
const MOST_DETAILS: usize = 500;

fn is_single(job: &Job) -> bool {
    matches!(job.question.shape, Shape::Single(_))
}

/// With the reasons for the cells that have no answer. It fails if none has one.
pub(super) fn sheet(run: Run, style: &Style, questions: &[Question]) -> Result<(Sheet, Option<Error>)> {
    let (workbook, jobs) = (run.workbook, asked(questions));
    let (entries, details) = work_out(run, style, &jobs)?;
    let failure = match check(&jobs, &entries) {
        Err(error) if entries.iter().all(|entry| entry.failure.is_some()) => return Err(error),
        checked => checked.err(),
    };
    let is_lone = matches!(&jobs[..], [only] if is_single(only));
    let mut notebook = Notebook::new(workbook, questions);
    let mut sheet = Sheet { details, ..Sheet::default() };
    let (mut rest, mut singles) = (&entries[..], Vec::new());
    for question in questions {
        match &question.shape {
            Shape::Single(case) => singles.extend(rest.split_off_first().map(|entry| (case, entry))),
            Shape::Sweep(axes, cases) => {
                let entries = rest.split_off(..cases.len()).unwrap_or_default();
                notebook.add_sweep(cases, entries);
                sheet.sweeps.push(sweep(question.line.text().trim(), axes, entries));
            }
            Shape::Grids(names, grids) => {
                let grids = answered(grids, &mut rest);
                grids.iter().for_each(|grid| notebook.add_grid(grid));
                let entries = reverse(run, question, &names[0], &mut notebook)?;
                let turned = if entries.is_empty() { &[] } else { &question.reverse[..] };
                let reverse = answered(turned, &mut &entries[..]);
                reverse.iter().for_each(|grid| notebook.add_grid(grid));
                let legend = Legend::of(workbook.system);
                sheet.sections.push(section(names, [&grids, &reverse], question.answers_back, &legend));
                sheet.comparisons.extend(
                    grids
                        .iter()
                        .flat_map(|grid| comparisons(grid.entries.iter().filter(|_| grid.is_one_line()))),
                );
            }
        }
    }
    singles
        .iter()
        .for_each(|(_, entry)| notebook.add_single(&entry.about, entry.summary.cell.link.is_some()));
    sheet.comparisons.extend(comparisons(singles.iter().map(|single| single.1)));
    if singles.len() > 1 {
        let rows =
            singles.iter().map(|(case, entry)| vec![case.title(), entry.summary.sentence.clone()]).collect();
        sheet.overview = Some(Table::new("At a glance", &["Question", "Answer"], rows));
    }
    if singles.len() > MOST_DETAILS {
        notebook.left_out(format!(
            "Only the first {MOST_DETAILS} of the {} questions are given in detail.",
            grouped(singles.len())
        ));
    }
    let only_dice = jobs.iter().all(|job| matches!(job.case, Case::Dice(_)));
    let first_title = sheet
        .sections
        .first()
        .map(|section| section.title.clone())
        .or_else(|| is_lone.then(|| jobs[0].case.title()));
    sheet.title = workbook.title.clone().or(first_title).unwrap_or_else(|| "Odds".into());
    sheet.rules = if only_dice { String::new() } else { rules_name(workbook) };
    sheet.notes = notebook.finish();
    Ok((sheet, failure))
}

fn work_out(run: Run, style: &Style, jobs: &[Job]) -> Result<(Vec<Entry>, Vec<Detail>)> {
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
fn reverse(run: Run, question: &Question, ours: &str, notebook: &mut Notebook) -> Result<Vec<Entry>> {
    let reverse = jobs(question.reverse.iter().flat_map(|grid| &grid.cases).map(|case| (question, case)));
    let uncounted = Run { monitor: &Uncounted(run.monitor), ..run };
    let entries = uncounted.each(&reverse, |_| Extras::default(), Entry::of)?;
    let Err(error) = check(&reverse, &entries) else { return Ok(entries) };
    notebook.left_out(format!("What threatens {ours} is left out: {}.", error.diagnostics()[0].message));
    Ok(Vec::new())
}

/// For work that the progress of the report does not count, and that can still be cancelled.
struct Uncounted<'a>(&'a dyn Monitor);

impl Monitor for Uncounted<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
