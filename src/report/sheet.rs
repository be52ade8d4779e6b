//! Answers laid out as a sheet: grids first, then rankings, details and notes.

use super::Format;
use super::answers::{About, Depth, Summary, rules_name, title};
use super::figure::Figures;
use super::notes::Notebook;
use super::ranking::{best_answers, comparisons};
use super::run::{Job, Run, asked, jobs};
use super::view::{Cell, Detail, Grid, Row, Section, Sheet, Table};
use crate::error::{Advice, Result, beyond, grouped};
use crate::workbook::{self, Case, Question, Shape};

/// The most matchups that one report gives in detail.
const MOST_DETAILS: usize = 500;
/// As many as fit across a printed page.
const MOST_COLUMNS: usize = 15;

/// What is kept of an answer.
pub(super) struct Entry {
    pub about: About,
    pub summary: Summary,
}

/// A grid's answers.
pub(super) struct Answered<'a> {
    pub grid: &'a workbook::Grid,
    pub entries: &'a [Entry],
}

fn answered<'a>(grids: &'a [workbook::Grid], entries: &mut &'a [Entry]) -> Vec<Answered<'a>> {
    grids
        .iter()
        .map(|grid| Answered { grid, entries: entries.split_off(..grid.cases.len()).unwrap_or_default() })
        .collect()
}

fn is_single(job: &Job) -> bool {
    matches!(job.question.shape, Shape::Single(_))
}

pub(super) fn sheet(run: Run, questions: &[Question]) -> Result<Sheet> {
    let (workbook, jobs) = (run.workbook, asked(questions));
    let (entries, details) = work_out(run, &jobs)?;
    let is_lone = matches!(&jobs[..], [only] if is_single(only));
    let mut notebook = Notebook::new(workbook, questions);
    let mut sheet = Sheet { details, ..Sheet::default() };
    let (mut rest, mut singles) = (&entries[..], Vec::new());
    for question in questions {
        match &question.shape {
            Shape::Single(case) => singles.extend(rest.split_off_first().map(|entry| (case, entry))),
            Shape::Grids(names, grids) => {
                let grids = answered(grids, &mut rest);
                grids.iter().for_each(|grid| notebook.add_grid(grid));
                sheet.sections.push(section(run, question, names, &grids, &mut notebook));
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
            singles.iter().map(|(case, entry)| vec![title(case), entry.summary.sentence.clone()]).collect();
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
        .or_else(|| is_lone.then(|| title(jobs[0].case)));
    sheet.title = workbook.title.clone().or(first_title).unwrap_or_else(|| "Odds".into());
    sheet.rules = if only_dice { String::new() } else { rules_name(workbook) };
    sheet.notes = notebook.finish();
    Ok(sheet)
}

fn work_out(run: Run, jobs: &[Job]) -> Result<(Vec<Entry>, Vec<Detail>)> {
    let (style, figures) = (run.style, Figures { exact: run.style.exact });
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
    let views = run.each(jobs, |job, answer| {
        let (about, mut summary) = (answer.about(), answer.summary());
        let detail = (style.details || (is_single(job) && job.index <= last_detailed)).then(|| {
            let mut detail = Detail {
                id: format!("matchup-{}", job.index + 1),
                title: title(job.case),
                ..answer.detail(depth, figures)
            };
            detail.notes.splice(0..0, about.notes.iter().map(|note| note.text.clone()));
            summary.cell.link = Some(detail.id.clone());
            Box::new(detail)
        });
        Ok((Entry { about, summary }, detail))
    })?;
    let (entries, details): (Vec<_>, Vec<_>) = views.into_iter().unzip();
    Ok((entries, details.into_iter().flatten().map(|detail| *detail).collect()))
}

fn section(
    run: Run,
    question: &Question,
    [ours, theirs]: &[String; 2],
    grids: &[Answered],
    notebook: &mut Notebook,
) -> Section {
    let title = format!("{ours} vs {theirs}");
    let threats = |to: &str, grids: &[Answered]| {
        best_answers(format!("What threatens each unit of {to}"), "Unit", grids)
    };
    let best = if question.answers_back {
        threats(theirs, grids)
    } else {
        best_answers(format!("Best answers from {ours}"), "Target", grids)
    };
    let mut rankings = Vec::from_iter(best);

    let reverse = jobs(question.reverse.iter().flat_map(|grid| &grid.cases).map(|case| (question, case)));
    match (Run { progress: &|_, _| {}, ..run })
        .each(&reverse, |_, answer| Ok(Entry { about: answer.about(), summary: answer.summary() }))
    {
        Ok(entries) => {
            let grids = answered(&question.reverse, &mut &entries[..]);
            grids.iter().for_each(|grid| notebook.add_grid(grid));
            rankings.extend(threats(ours, &grids));
        }
        Err(error) => notebook
            .left_out(format!("What threatens {ours} is left out: {}.", error.diagnostics()[0].message)),
    }
    Section { grids: grids.iter().flat_map(|grid| grid.pages(&title)).collect(), title, rankings }
}

impl Answered<'_> {
    pub fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunks(self.grid.columns)
    }

    fn is_one_line(&self) -> bool {
        self.grid.columns == 1 || self.grid.columns == self.entries.len()
    }

    /// In even parts, each narrow enough for a page.
    fn pages(&self, sides: &str) -> Vec<Grid> {
        let (columns, first) = (self.grid.columns, &self.entries[0]);
        let parts = columns.div_ceil(MOST_COLUMNS);
        let page = |part: usize| {
            let range = part * columns / parts..(part + 1) * columns / parts;
            let cells = |row: &[Entry]| {
                row[range.clone()].iter().map(|entry| entry.summary.cell.clone()).collect::<Vec<Cell>>()
            };
            let phase = self.grid.phase.map(|phase| format!(": {phase}")).unwrap_or_default();
            let of = if parts > 1 { format!(" ({} of {parts})", part + 1) } else { String::new() };
            Grid {
                title: format!("{sides}{phase}{of}"),
                situation: first.about.situation.clone(),
                legend: first.summary.legend.cell,
                shades: first.summary.legend.shades,
                brief_legend: first.summary.legend.brief,
                targets: self.entries[range.clone()].iter().map(|entry| entry.about.target.clone()).collect(),
                rows: self
                    .rows()
                    .map(|row| Row { attacker: row[0].about.attacker.clone(), cells: cells(row) })
                    .collect(),
            }
        };
        (0..parts).map(page).collect()
    }
}
