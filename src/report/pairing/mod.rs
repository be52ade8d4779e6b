//! Two sides that meet, laid out by what a player asks: first what to do, then every figure, then
//! what those rest on.

mod alike;
mod board;
mod briefing;
mod matrix;
mod second_look;
mod switches;
mod units;

use super::answers::Key;
use super::entry::Answered;
use super::notes::Notebook;
use super::view::Pairing;
use crate::answer::Run;
use crate::error::Result;
use crate::notation::System;
use crate::workbook::{Forms, Question};
use board::board;
use briefing::Shortlist;
use matrix::{Matrix, fielded};
use second_look::SecondLook;

/// The answers to a question that has grids, and to the same turned round.
pub(super) struct Meeting<'a> {
    pub question: &'a Question,
    pub forth: Vec<Answered<'a>>,
    pub back: Vec<Answered<'a>>,
    /// Whether the way back was asked for too, and does more than tell the threats.
    pub is_both_ways: bool,
}

pub(super) fn pairing(run: Run, meeting: &Meeting, notebook: &mut Notebook) -> Result<Pairing> {
    let (key, sides @ [ours, theirs]) = (Key::of(run.workbook.system), &meeting.question.headings);
    let (forth, back) = (&Matrix::of(&meeting.forth), &Matrix::of(&meeting.back));
    let (our_units, their_units) = (fielded(forth, back), fielded(back, forth));

    let (answers, uses) = (Shortlist::of_answers(forth), Shortlist::of_uses(&our_units, forth, back));
    let others = [uses.spots(), switches::most_changed(forth), switches::most_changed(back)].concat();
    let again = SecondLook::take(run, meeting.question, &answers.spots(), &others)?;
    if again.is_over_limit() || forth.all().chain(back.all()).any(|spot| spot.glance().is_over_limit) {
        notebook.left_out(
            "Some figures for options, strikes back or activations are left out: they are over a limit."
                .into(),
        );
    }

    // A single row or column is ranked by its comparison, which only leaves out activations and threats.
    let (has_rivals, has_choice) = (forth.attackers.len() > 1, forth.targets.len() > 1);
    let is_briefed = run.workbook.system == System::Wh40k || (has_rivals && has_choice);
    let (mut briefing, forms) = (Vec::new(), &Forms::new(run.workbook));
    if is_briefed {
        briefing.extend(answers.brief(
            format!("What to point at {theirs}"),
            [forth, back],
            &again,
            key.answers,
            forms,
        ));
    }
    if is_briefed && (has_choice || !back.attackers.is_empty()) {
        briefing.extend(uses.brief(
            format!("What to do with {ours}"),
            [forth, back],
            &again,
            key.uses,
            forms,
        ));
    }
    let mut boards = vec![board(format!("{ours} vs {theirs}"), forth, &key, forms)];
    boards.extend(meeting.is_both_ways.then(|| board(format!("{theirs} vs {ours}"), back, &key, forms)));
    let mut armies = Vec::from_iter(units::table(ours, &our_units, forth, back));
    armies.extend(units::table(theirs, &their_units, back, forth));
    Ok(Pairing {
        title: format!("{ours} vs {theirs}"),
        briefing,
        switches: switches::switches(sides, [forth, back], &again),
        boards,
        armies,
    })
}
