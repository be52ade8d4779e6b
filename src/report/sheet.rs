//! Answers laid out as a sheet: pairings first, then comparisons, details and notes.

use std::collections::BTreeSet;

use super::Style;
use super::answers::{Legend, rules_name};
use super::entry::{Entry, answered, check};
use super::gather::{
    MOST_DETAILS, MOST_WITH_SIDELIGHTS, Uncounted, has_sidelights, is_single, reverse, work_out,
};
use super::notes::Notebook;
use super::pairing::{Meeting, pairing};
use super::ranking::comparisons;
use super::section::section;
use super::sweep::sweep;
use super::view::{Sheet, Table};
use crate::answer::{Run, asked};
use crate::error::{Error, Result, grouped};
use crate::notation::System;
use crate::notation::wh40k::written_switch;
use crate::systems::Name;
use crate::workbook::{Case, Question, Shape};

/// With the reasons for the cells that have no answer. It fails if none has one.
pub(super) fn sheet(run: Run, style: &Style, questions: &[Question]) -> Result<(Sheet, Option<Error>)> {
    let (workbook, jobs) = (run.workbook, asked(questions));
    let (entries, details) = work_out(run, style, &jobs)?;
    let failure = match check(&jobs, &entries) {
        Err(error) if entries.iter().all(|entry| entry.failure.is_some()) => return Err(error),
        checked => checked.err(),
    };
    let mut notebook = Notebook::new(workbook, questions);
    let reverses = questions.iter().map(|question| reverse(run, question, &mut notebook));
    let reverses = reverses.collect::<Result<Vec<_>>>()?;
    let mut sheet = Sheet { details, ..Sheet::default() };
    let (mut rest, mut singles, mut meetings) = (&entries[..], Vec::new(), Vec::<Meeting>::new());
    for (question, turned) in questions.iter().zip(&reverses) {
        match &question.shape {
            Shape::Single(case) => singles.extend(rest.split_off_first().map(|entry| (case, entry))),
            Shape::Sweep(axes, cases) => {
                let entries = rest.split_off(..cases.len()).unwrap_or_default();
                notebook.add_sweep(cases, entries);
                sheet.sweeps.push(sweep(question.line.text().trim(), axes, entries));
            }
            Shape::Grids(names, grids) => {
                let forth = answered(grids, &mut rest);
                let back =
                    answered(if turned.is_empty() { &[] } else { &question.reverse }, &mut &turned[..]);
                forth.iter().chain(&back).for_each(|grid| notebook.add_grid(grid));
                if style.template.is_some() {
                    let legend = Legend::of(workbook.system);
                    sheet.sections.push(section(names, [&forth, &back], question.answers_back, &legend));
                }
                let lines = forth.iter().filter(|grid| grid.is_one_line());
                sheet.comparisons.extend(lines.flat_map(|grid| comparisons(grid.entries.iter())));
                if workbook.system == System::Wh40k && !has_sidelights(question) {
                    notebook.left_out(format!(
                        "A grid of over {} matchups has no figures for options or strikes back.",
                        grouped(MOST_WITH_SIDELIGHTS)
                    ));
                }
                match meetings.last_mut().filter(|_| question.answers_back) {
                    Some(meeting) => (meeting.back, meeting.is_both_ways) = (forth, true),
                    None => meetings.push(Meeting { question, forth, back, is_both_ways: false }),
                }
            }
        }
    }
    let uncounted = Run { monitor: &Uncounted(run.monitor), ..run };
    for meeting in &meetings {
        sheet.pairings.push(pairing(uncounted, meeting, &mut notebook)?);
    }
    add_singles(&mut sheet, &singles, &mut notebook);

    let lone = matches!(&jobs[..], [only] if is_single(only)).then(|| jobs[0].case.title());
    let sides = questions.iter().find_map(|question| match &question.shape {
        Shape::Grids(names, _) => Some(names.join(" vs ")),
        _ => None,
    });
    sheet.title = workbook.title.clone().or(sides).or(lone).unwrap_or_else(|| "Odds".into());
    let first = sheet.pairings.first().filter(|_| workbook.title.is_none());
    sheet.heading = first.map_or(&sheet.title, |pairing| &pairing.title).clone();
    if !jobs.iter().all(|job| matches!(job.case, Case::Dice(_))) {
        sheet.rules = rules_name(workbook);
    }
    let off = entries.iter().chain(reverses.iter().flatten()).flat_map(|entry| &entry.about.switches_off);
    let off: BTreeSet<_> = off.map(|switch| &switch.name).collect();
    sheet.switches_off = off.into_iter().map(|name| written_switch(&Name::new(name))).collect();
    [sheet.notes, sheet.footnotes] = notebook.finish();
    Ok((sheet, failure))
}

fn add_singles(sheet: &mut Sheet, singles: &[(&Case, &Entry)], notebook: &mut Notebook) {
    for (_, entry) in singles {
        notebook.add_single(&entry.about, entry.summary.cell.link.is_some());
    }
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
}
