//! Each system's answers, in the terms that every format shares. Nothing here works out any odds.

mod dice;
mod duel;
mod rpg;
mod wh40k;

use num_rational::BigRational;

use super::digest::Digest;
use super::view::{Detail, fact};
use crate::answer::{Answer, Extras, Outcome};
use crate::error::{Error, ErrorKind};
use crate::notation::System;
use crate::notation::figure::{Figures, ratio};
use crate::workbook::Workbook;
use wh40k::{decision, lists};

/// What stands in the place of a question that was refused or failed.
pub(super) const NO_ANSWER: &str = "No answer";

pub(super) fn rules_name(workbook: &Workbook) -> String {
    match workbook.system {
        System::Wh40k => format!("Warhammer 40,000, {}", workbook.edition),
        System::Duel => "Duel system".into(),
        System::Rpg => "RPG system".into(),
    }
}

/// With the reason, as a sentence.
pub(super) fn no_answer(error: &Error) -> String {
    format!("{NO_ANSWER}: {}", reason(error))
}

pub(super) fn reason(error: &Error) -> String {
    error.diagnostics()[0].in_words()
}

/// How much a detail says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// What fits one screen of a terminal.
    Screen,
    Text,
    Page,
}

impl Depth {
    /// What its answer must have.
    pub fn extras(self) -> Extras {
        let more = self != Self::Screen;
        Extras {
            breakdown: true,
            working: true,
            alternatives: more,
            activations: more,
            switches: true,
            as_played: true,
            ..Extras::default()
        }
    }

    /// The most rows that a plot may have.
    fn rows(self, figures: Figures) -> usize {
        match self {
            Self::Screen | Self::Text if figures.exact => 1_000,
            Self::Screen => 11,
            _ => 21,
        }
    }
}

/// How a system's grids and briefings are read.
pub(super) struct Key {
    pub figure: &'static str,
    pub blank: &'static str,
    pub shading: &'static str,
    pub shades: [&'static str; 5],
    /// The legend of the brief on their units.
    pub answers: &'static str,
    /// The legend of the brief on ours.
    pub uses: &'static str,
}

impl Key {
    pub fn of(system: System) -> Self {
        match system {
            System::Wh40k => wh40k::KEY,
            System::Duel => duel::KEY,
            System::Rpg => rpg::KEY,
        }
    }
}

pub(super) fn add_figures(outcome: &Outcome, digest: &mut Digest) {
    match outcome {
        Outcome::Roll(roll) => dice::add_figures(roll, digest),
        Outcome::Attack(attack) => wh40k::add_figures(attack, digest),
        Outcome::Duel(duel) => duel::add_figures(duel, digest),
        Outcome::Fight(fight) => rpg::add_figures(fight, digest),
        Outcome::Plan(plan) => decision::add_plan(plan, digest),
        Outcome::Cheapest(cheapest) => decision::add_cheapest(cheapest, digest),
        Outcome::HowMany(how_many) => decision::add_how_many(how_many, digest),
        Outcome::Ranking(ranking) => lists::add_ranking(ranking, digest),
        Outcome::Review(_) => {}
    }
}

/// It shows as many of the extras as the answer has.
pub(super) fn detail(answer: &Answer, depth: Depth, figures: Figures) -> Detail {
    let mut detail = match &answer.outcome {
        Outcome::Roll(roll) => dice::detail(roll, depth, figures),
        Outcome::Attack(attack) => wh40k::detail(attack, depth, figures),
        Outcome::Duel(duel) => duel::detail(duel, depth, figures),
        Outcome::Fight(fight) => rpg::detail(fight, depth, figures),
        Outcome::Plan(plan) => decision::plan_detail(plan, depth, figures),
        Outcome::Cheapest(cheapest) => decision::cheapest_detail(cheapest, figures),
        Outcome::HowMany(how_many) => decision::how_many_detail(how_many, depth, figures),
        Outcome::Ranking(ranking) => lists::ranking_detail(ranking, depth, figures),
        Outcome::Review(review) => lists::review_detail(review, figures),
    };
    detail.advice = answer.outcome.advice().map(Into::into);
    for part in &answer.reading {
        let labels = [part.of.as_str()].into_iter().chain(std::iter::repeat(""));
        detail.reading.extend(labels.zip(&part.lines).map(|(label, line)| fact(label, line)));
    }
    detail.tables.extend(wh40k::abilities::tables(&answer.about));
    detail.notes = answer.about.notes.iter().map(|note| note.text.clone()).collect();
    detail.remarks.retain(|remark| !detail.notes.contains(remark));
    detail
}

pub(super) fn detail_of_failure(error: &Error) -> Detail {
    Detail { facts: vec![fact(NO_ANSWER, cause(error))], notes: vec![no_answer(error)], ..Detail::default() }
}

/// Why there is no answer, in few enough words for a cell.
pub(super) fn cause(error: &Error) -> &'static str {
    if error.kind() == ErrorKind::Limit { "over a limit" } else { "a mistake" }
}

/// Whether an amount shows at one decimal place. A chance is worth reading from the same size, which is 5%.
fn is_visible(amount: &BigRational) -> bool {
    *amount >= ratio(1, 20)
}

/// How many of the `steps`, in percent, a `share` reaches.
fn shade(share: &BigRational, steps: [i64; 4]) -> usize {
    steps.into_iter().filter(|&percent| *share >= ratio(percent, 100)).count()
}
