//! Two sides that meet, laid out by what a player asks: first what to do, then every figure, then
//! what those rest on.

mod alike;
mod briefing;
mod further;
mod grid;
mod included;
mod marks;
mod matrix;
mod switches;
mod threats;
mod units;

use super::answered::Answered;
use super::answers::Key;
use super::notes::NoteList;
use super::view::Section;
use crate::answer::{AS_PLAYED_ASSUMES, Monitor};
use crate::error::Result;
use crate::notation::System;
use crate::workbook::{Forms, Workbook};
use briefing::Shortlist;
use further::FurtherAnswers;
use grid::grid;
use included::{has_played, included};
use matrix::{Matrix, side_units};
use switches::Kind;

/// The answers to a question that has grids, and to the same turned round.
pub(super) struct BothWays<'a> {
    pub sides: &'a [String; 2],
    pub forth: Vec<Answered<'a>>,
    pub back: Vec<Answered<'a>>,
    /// Whether the way back was asked for too, and does more than tell the threats.
    pub is_back_asked: bool,
}

/// One way round, with what its figures include and nothing that takes more work.
pub(super) fn grid_alone(workbook: &Workbook, [ours, theirs]: &[String; 2], answers: &[Answered]) -> Section {
    let (forth, none) = (&Matrix::of(answers), &Matrix::default());
    let title = forth.meeting([ours, theirs]);
    let sides = [
        included(ours, &side_units(forth, none), forth, none),
        included(theirs, &side_units(none, forth), none, forth),
    ];
    Section {
        grids: vec![grid(title.clone(), forth, &Key::of(workbook.system), &Forms::new(workbook))],
        included: sides.into_iter().flatten().collect(),
        title,
        ..Section::default()
    }
}

pub(super) fn section(
    workbook: &Workbook,
    monitor: &dyn Monitor,
    both: &BothWays,
    notes: &mut NoteList,
) -> Result<Section> {
    let (key, [ours, theirs]) = (Key::of(workbook.system), both.sides);
    let ways @ [forth, back] = [&Matrix::of(&both.forth), &Matrix::of(&both.back)];
    let (our_units, their_units) = (side_units(forth, back), side_units(back, forth));

    let (answers, uses) = (Shortlist::of_answers(forth), Shortlist::of_uses(&our_units, forth, back));
    let others = [uses.entries(), switches::worth_trying(forth), switches::worth_trying(back)].concat();
    let further = FurtherAnswers::ask(workbook, monitor, &answers.entries(), &others)?;
    if further.is_over_limit() || forth.all().chain(back.all()).any(|entry| entry.digest.is_over_limit) {
        notes.left_out(
            "Some figures as played, or for switches, strikes back or activations, are left out: they are over a limit."
                .into(),
        );
    }

    // A single row or column is ranked by its comparison, which only leaves out activations and threats.
    let (has_rivals, has_choice) = (forth.attackers.len() > 1, forth.targets.len() > 1);
    let (mut briefing, forms) = (Vec::new(), &Forms::new(workbook));
    if workbook.system == System::Wh40k || (has_rivals && has_choice) {
        briefing.extend(answers.brief(
            format!("What to point at {theirs}"),
            ways,
            &further,
            key.answers,
            forms,
        ));
        if has_choice || !back.attackers.is_empty() {
            briefing.extend(uses.brief(format!("What to do with {ours}"), ways, &further, key.uses, forms));
        }
    }
    let mut grids = vec![grid(forth.meeting([ours, theirs]), forth, &key, forms)];
    grids.extend(both.is_back_asked.then(|| grid(back.meeting([theirs, ours]), back, &key, forms)));
    let mut armies = Vec::from_iter(units::table(ours, &our_units, forth, back));
    armies.extend(units::table(theirs, &their_units, back, forth));
    let [switches, stratagems] =
        [Kind::Switches, Kind::Stratagems].map(|kind| switches::switches(both.sides, ways, &further, kind));
    let threat_ranges = threats::threat_ranges(both.sides, ways);
    let sides = [included(ours, &our_units, forth, back), included(theirs, &their_units, back, forth)];
    let mut assumed = String::new();
    if has_played(forth, back) || has_played(back, forth) {
        assumed = AS_PLAYED_ASSUMES.into();
        notes.drop(AS_PLAYED_ASSUMES);
    }
    let included = sides.into_iter().flatten().collect();
    Ok(Section {
        title: forth.meeting([ours, theirs]),
        included,
        assumed,
        briefing,
        switches,
        stratagems,
        threat_ranges,
        grids,
        armies,
    })
}
