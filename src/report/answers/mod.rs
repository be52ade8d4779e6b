//! Each system's answers, in the terms that every format shares. Nothing here works out any odds.

mod dice;
mod duel;
mod glance;
mod rpg;
mod wh40k;

use std::borrow::Cow;

use num_rational::BigRational;

use super::view::{Bar, Cell, Detail, Fact, Tile, fact};
use crate::answer::{Answer, Extras, Outcome};
use crate::dist::Dist;
use crate::error::{Error, ErrorKind};
use crate::notation::System;
use crate::notation::figure::{Figures, ratio};
use crate::workbook::{Case, Workbook};
pub(super) use glance::{Glance, Key};

/// What stands in the place of a question that was refused or failed.
const NO_ANSWER: &str = "No answer";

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

impl Key {
    pub fn of(system: System) -> Self {
        match system {
            System::Wh40k => wh40k::KEY,
            System::Duel => duel::KEY,
            System::Rpg => rpg::KEY,
        }
    }
}

impl Detail {
    /// It shows as many of the extras as the answer has.
    pub fn of(answer: &Answer, depth: Depth, figures: Figures) -> Self {
        let mut detail = match &answer.outcome {
            Outcome::Roll(roll) => dice::detail(roll, depth, figures),
            Outcome::Attack(attack) => wh40k::detail(attack, depth, figures),
            Outcome::Duel(duel) => duel::detail(duel, depth, figures),
            Outcome::Fight(fight) => rpg::detail(fight, depth, figures),
            Outcome::Plan(plan) => plan.detail(depth, figures),
            Outcome::Cheapest(cheapest) => cheapest.detail(figures),
            Outcome::HowMany(how_many) => how_many.detail(depth, figures),
        };
        detail.advice = answer.outcome.advice().map(Into::into);
        for part in &answer.reading {
            let labels = [part.of.as_str()].into_iter().chain(std::iter::repeat(""));
            detail.reading.extend(labels.zip(&part.lines).map(|(label, line)| fact(label, line)));
        }
        detail.tables.extend(wh40k::abilities::tables(&answer.about));
        detail.assumptions = answer.about.notes.iter().map(|note| note.text.clone()).collect();
        detail.notes.splice(0..0, detail.assumptions.clone());
        detail
    }

    pub fn of_failure(error: &Error) -> Self {
        Self { facts: vec![fact(NO_ANSWER, cause(error))], notes: vec![no_answer(error)], ..Self::default() }
    }
}

/// In few enough words for a cell.
fn cause(error: &Error) -> &'static str {
    if error.kind() == ErrorKind::Limit { "over a limit" } else { "a mistake" }
}

/// The figures that CSV and embedded odds draw on.
#[derive(Default)]
pub(super) struct Totals<'a> {
    /// It may not be in lowest terms.
    pub mean_damage: BigRational,
    pub damage: Option<Cow<'a, Dist>>,
    pub slain: Option<Cow<'a, Dist>>,
    pub destroyed: Option<BigRational>,
    /// A system's [`own_columns`].
    pub more: Vec<(&'static str, Option<BigRational>)>,
}

impl<'a> Totals<'a> {
    pub fn of(outcome: &'a Outcome) -> Self {
        match outcome {
            Outcome::Roll(roll) => dice::totals(roll),
            Outcome::Attack(attack) => wh40k::totals(attack),
            Outcome::Duel(duel) => duel::totals(duel),
            Outcome::Fight(fight) => rpg::totals(fight),
            Outcome::Plan(plan) => wh40k::decision::totals(&plan.efforts),
            Outcome::Cheapest(cheapest) => wh40k::decision::totals(std::slice::from_ref(&cheapest.effort)),
            Outcome::HowMany(how_many) => wh40k::totals(&how_many.attack),
        }
    }
}

pub(super) const OWN_COLUMNS: [&[&str]; 2] = [&duel::COLUMNS, &rpg::COLUMNS];

pub(super) fn own_columns(case: &Case) -> &'static [&'static str] {
    match case {
        Case::Dice(_) | Case::Attack(_) | Case::Decision(_) => &[],
        Case::Duel(_) => &duel::COLUMNS,
        Case::Fight(_) => &rpg::COLUMNS,
    }
}

#[derive(Default)]
pub(super) struct Summary {
    pub cell: Cell,
    pub glance: Glance,
    pub sentence: String,
    /// The columns of a comparison, and its bar, whose label is the chart's title.
    pub facts: Vec<Fact>,
    pub bar: Bar,
    /// Without any, it is in no ranking.
    pub merits: Vec<Merit>,
    /// What a sweep finds the best by, if there are no merits. Higher is better.
    pub score: Vec<BigRational>,
    pub compares_targets: bool,
}

impl Summary {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Roll(roll) => dice::summary(roll),
            Outcome::Attack(attack) => wh40k::summary(attack),
            Outcome::Duel(duel) => duel::summary(duel),
            Outcome::Fight(fight) => rpg::summary(fight),
            Outcome::Plan(plan) => plan.summary(),
            Outcome::Cheapest(cheapest) => cheapest.summary(),
            Outcome::HowMany(how_many) => how_many.summary(),
        }
    }

    pub fn of_failure(error: &Error) -> Self {
        let cell = Cell {
            headline: NO_ANSWER.into(),
            mean: cause(error).into(),
            floor: "see the notes".into(),
            short_floor: "see notes".into(),
            error: Some(reason(error)),
            ..Cell::default()
        };
        let tile = Tile { figure: NO_ANSWER.into(), asides: vec![cause(error).into()], ..Tile::default() };
        Self {
            cell,
            glance: Glance { tile, ..Glance::default() },
            sentence: no_answer(error),
            ..Self::default()
        }
    }
}

/// What the cells of a grid hold.
pub(super) struct Legend {
    pub cell: &'static str,
    pub shades: [&'static str; 5],
}

impl Legend {
    pub fn of(system: System) -> Self {
        match system {
            System::Wh40k => wh40k::LEGEND,
            System::Duel => duel::LEGEND,
            System::Rpg => rpg::LEGEND,
        }
    }
}

/// A measure to rank attackers by.
pub(super) struct Merit {
    pub title: &'static str,
    /// Higher is better; later ones break ties.
    pub rank: Vec<BigRational>,
    pub text: String,
    /// Whether it is good enough to be called an answer at all.
    pub counts: bool,
}

/// How many of the `steps`, in percent, a `share` reaches.
fn shade(share: &BigRational, steps: [i64; 4]) -> usize {
    steps.into_iter().filter(|&percent| *share >= ratio(percent, 100)).count()
}
