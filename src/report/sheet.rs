//! Answers laid out as a sheet: sections first, then comparisons, details and notes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Style;
use super::answered::answered;
use super::answers::rules_name;
use super::comparison::comparisons;
use super::digest::Digest;
use super::gather::{
    MOST_DETAILS, MOST_WITH_ASIDES, check, detail_id, has_asides, is_single, reverse, work_out,
};
use super::notes::NoteList;
use super::rolls::roll_comparisons;
use super::section::{BothWays, grid_alone, section};
use super::sweep::sweep;
use super::view::{Detail, Sheet, Table};
use crate::answer::{Extras, Job, MOST_COMPARED, Run, Uncounted, compared, is_comparable};
use crate::error::{Error, Result, grouped};
use crate::notation::System;
use crate::notation::figure::Figures;
use crate::notation::wh40k::written_switch;
use crate::systems::Name;
use crate::workbook::{Case, Question, Shape, stats_sources};

/// The sheet of the questions at these `places`, with the reasons for the cells that have no answer. It fails
/// if none has one.
pub(super) fn sheet(run: Run, style: &Style, places: Range<usize>) -> Result<(Sheet, Option<Error>)> {
    let workbook = run.workbook;
    let (questions, jobs) = (&workbook.questions[places.clone()], workbook.jobs(places.clone()));
    let (digests, details) = work_out(run, style, &jobs)?;
    let failure = match check(&jobs, &digests) {
        Err(error) if digests.iter().all(|digest| digest.failure.is_some()) => return Err(error),
        checked => checked.err(),
    };
    let mut notes = NoteList::new(workbook, questions);
    let reverses = places.map(|question| reverse(run, question, &mut notes));
    let reverses = reverses.collect::<Result<Vec<_>>>()?;
    let credits = credits(questions).into_iter().map(String::from).collect();
    let mut sheet = Sheet { details, credits, ..Sheet::default() };
    let (mut rest, mut singles, mut pairs) = (&digests[..], Vec::new(), Vec::<BothWays>::new());
    for (question, turned) in questions.iter().zip(&reverses) {
        match &question.shape {
            Shape::Single(case) => singles.extend(rest.split_off_first().map(|digest| (case, digest))),
            Shape::Sweep(axes, cases) => {
                let digests = rest.split_off(..cases.len()).unwrap_or_default();
                notes.add_sweep(cases, digests);
                sheet.sweeps.push(sweep(question.line.text().trim(), axes, digests));
            }
            Shape::Grids(_, grids) => {
                let forth = answered(grids, &mut rest);
                let back =
                    answered(if turned.is_empty() { &[] } else { &question.reverse }, &mut &turned[..]);
                forth.iter().chain(&back).for_each(|grid| notes.add_grid(grid));
                let lines = forth.iter().filter(|grid| grid.is_one_line());
                sheet.comparisons.extend(lines.flat_map(|grid| comparisons(grid.digests.iter())));
                if workbook.system == System::Wh40k && !has_asides(question) {
                    notes.left_out(format!(
                        "A grid of over {} matchups has no figures as played, or for strikes back.",
                        grouped(MOST_WITH_ASIDES)
                    ));
                }
                match pairs.last_mut().filter(|_| question.answers_back) {
                    Some(pair) => (pair.back, pair.is_back_asked) = (forth, true),
                    None => {
                        pairs.push(BothWays { sides: &question.headings, forth, back, is_back_asked: false })
                    }
                }
            }
        }
    }
    for pair in &pairs {
        sheet.sections.push(section(workbook, &Uncounted(run.monitor), pair, &mut notes)?);
    }
    add_singles(&mut sheet, &singles, &mut notes);
    add_rolls(&mut sheet, run, style, &jobs, &mut notes)?;

    let lone = matches!(&jobs[..], [only] if is_single(only)).then(|| jobs[0].case.title());
    if !sheet.sections.is_empty() && jobs[0].case.is_review() {
        sheet.review = Some(sheet.details.remove(0));
    }
    let sides = sheet.sections.first().map(|section| section.title.clone());
    let sides = sheet.review.as_ref().map(|review| review.title.clone()).or(sides);
    sheet.title = workbook.title.clone().or(sides).or(lone).unwrap_or_else(|| "Odds".into());
    if !jobs.iter().all(|job| matches!(job.case, Case::Dice(_))) {
        sheet.rules = rules_name(workbook);
    }
    let off = digests.iter().chain(reverses.iter().flatten()).flat_map(|digest| &digest.about.switches_off);
    let unchecked = off.clone().filter(|switch| switch.unchecked).map(|switch| &*switch.name);
    let counted =
        digests.iter().flat_map(|digest| &digest.about.abilities).filter(|ability| ability.unchecked);
    sheet.unchecked = written(unchecked.chain(counted.map(|ability| &*ability.name)));
    sheet.switches_off = written(off.map(|switch| &*switch.name));
    sheet.notes = notes.finish();
    Ok((sheet, failure))
}

pub(super) fn grids_alone(run: Run) -> Result<(Sheet, Option<Error>)> {
    let workbook = run.workbook;
    let jobs = workbook.jobs(0..workbook.questions.len());
    let digests = run.each(&jobs, |_| Extras::default(), Digest::of)?;
    let (mut sheet, mut rest) = (Sheet::default(), &digests[..]);
    for question in &workbook.questions {
        let mut own = rest.split_off(..question.shape.cases().len()).unwrap_or_default();
        if let Shape::Grids(_, grids) = &question.shape {
            sheet.sections.push(grid_alone(workbook, &question.headings, &answered(grids, &mut own)));
        }
    }
    sheet.notes = NoteList::new(workbook, &workbook.questions).finish();
    Ok((sheet, check(&jobs, &digests).err()))
}

/// In order, and each once.
fn written<'a>(switches: impl Iterator<Item = &'a str>) -> Vec<String> {
    BTreeSet::from_iter(switches).into_iter().map(|name| written_switch(&Name::new(name))).collect()
}

/// What must be said of the sources of their units, wherever their figures are shown.
pub(super) fn credits(questions: &[Question]) -> Vec<&str> {
    let sources = stats_sources(questions.iter().flat_map(|question| question.shape.cases()));
    let mut credits: Vec<_> = sources.into_iter().map(|source| source.credit.as_str()).collect();
    credits.retain(|credit| !credit.is_empty());
    credits.sort_unstable();
    credits.dedup();
    credits
}

fn add_rolls(sheet: &mut Sheet, run: Run, style: &Style, jobs: &[Job], notes: &mut NoteList) -> Result<()> {
    let rolls = compared(run, jobs)?;
    let (comparisons, has_each_outcome) = roll_comparisons(&rolls, Figures { exact: style.exact });
    sheet.comparisons.extend(comparisons);
    if has_each_outcome && !style.details {
        let is_compared = |detail: &&mut Detail| rolls.iter().any(|roll| detail.id == detail_id(roll.index));
        sheet.details.iter_mut().filter(is_compared).for_each(|detail| detail.plots.clear());
    }
    if !rolls.is_empty() && rolls.len() < jobs.iter().filter(|job| is_comparable(job)).count() {
        notes.left_out(format!(
            "Only the first {MOST_COMPARED} rolls are compared, and none that is very large."
        ));
    }
    Ok(())
}

fn add_singles(sheet: &mut Sheet, singles: &[(&Case, &Digest)], notes: &mut NoteList) {
    for (_, digest) in singles {
        notes.add_single(&digest.about, digest.link.is_some());
    }
    sheet.comparisons.extend(comparisons(singles.iter().map(|single| single.1)));
    if singles.len() > 1 {
        let rows = singles.iter().map(|(case, digest)| vec![case.title(), digest.sentence()]).collect();
        sheet.overview = Some(Table::new("At a glance", &["Question", "Answer"], rows));
    }
    if singles.len() > MOST_DETAILS {
        notes.left_out(format!(
            "Only the first {MOST_DETAILS} of the {} questions are given in detail.",
            grouped(singles.len())
        ));
    }
}
