//! Each system's answers, in the terms that every format shares.

mod dice;
mod duel;
mod rpg;
mod wh40k;

use num_rational::BigRational;
use serde_json::Value;

use super::figure::{Figures, ratio};
use super::view::{Bar, Cell, Detail, Fact, Label};
use crate::dist::Dist;
use crate::error::{Limits, Result};
use crate::notation::System;
use crate::workbook::{Case, Workbook};

pub(super) trait Answer {
    fn about(&self) -> About;
    fn totals(&self) -> Totals;
    fn summary(&self) -> Summary;
    fn detail(&self, depth: Depth, figures: Figures) -> Detail;
    fn json(&self) -> Result<Value>;
}

pub(super) fn answer<'a>(case: &'a Case, workbook: &'a Workbook) -> Result<Box<dyn Answer + 'a>> {
    let limits = &workbook.limits;
    Ok(match case {
        Case::Dice(dice) => Box::new(dice::Rolled::new(dice, limits)?),
        Case::Attack(matchup) => Box::new(wh40k::Attack {
            matchup,
            odds: matchup.resolve_within(workbook.edition, limits)?,
            limits,
        }),
        Case::Duel(duel) => Box::new(duel::Exchange { duel, outcomes: duel.resolve(limits)?, limits }),
        Case::Fight(fight) => Box::new(rpg::Rounds { fight, outcome: fight.resolve(limits)? }),
    })
}

/// The question, as it was read.
pub(super) fn title(case: &Case) -> String {
    match case {
        Case::Dice(dice) => dice.to_string(),
        Case::Attack(matchup) => wh40k::title(matchup),
        Case::Duel(duel) => duel::title(duel),
        Case::Fight(fight) => rpg::title(fight),
    }
}

pub(super) fn rules_name(workbook: &Workbook) -> String {
    match workbook.system {
        System::Wh40k => format!("Warhammer 40,000, {}", workbook.edition),
        System::Duel => "Duel system".into(),
        System::Rpg => "RPG system".into(),
    }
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
    /// The most rows that a plot may have.
    fn rows(self, figures: Figures) -> usize {
        match self {
            Self::Screen | Self::Text if figures.exact => 1_000,
            Self::Screen => 11,
            _ => 21,
        }
    }
}

/// Who is in a matchup, and what its answer takes for granted.
#[derive(Default)]
pub(super) struct About {
    pub attacker: Label,
    pub target: Label,
    pub phase: String,
    /// Whether the attacker's name needs `in melee` after it to tell it from its shooting.
    pub in_melee: bool,
    pub situation: String,
    pub notes: Vec<Note>,
    pub unmodelled: Vec<String>,
}

pub(super) struct Note {
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Situation,
    Reading,
    Policy,
    /// About one attacker against one target.
    Weapons,
    Unmodelled,
    Input,
}

/// The figures that CSV and embedded odds draw on.
#[derive(Default)]
pub(super) struct Totals {
    pub mean_damage: BigRational,
    pub damage: Option<Dist>,
    pub slain: Option<Dist>,
    pub destroyed: Option<BigRational>,
    /// A system's own columns.
    pub more: Vec<(&'static str, Option<BigRational>)>,
}

pub(super) struct Summary {
    pub cell: Cell,
    pub legend: &'static Legend,
    pub sentence: String,
    /// The columns of a comparison, and its bar, whose label is the chart's title.
    pub facts: Vec<Fact>,
    pub bar: Bar,
    pub merits: Vec<Merit>,
    pub compares_targets: bool,
}

/// What the cells of a grid hold.
pub(super) struct Legend {
    pub cell: &'static str,
    pub brief: &'static str,
    pub shades: [&'static str; 5],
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

/// A distribution as JSON, unless its fractions are too many and too long to write out.
fn distribution(dist: &Dist, limits: &Limits) -> Result<Value> {
    limits.check_cost(dist.cost_of_printing())?;
    Ok(serde_json::json!(dist))
}

/// `Owner: one; another`, if there are any.
fn listed_for(owner: impl std::fmt::Display, abilities: &[String]) -> Option<String> {
    (!abilities.is_empty()).then(|| {
        format!(
            "{owner}: {}",
            crate::notation::joined(abilities.iter().map(|ability| ability.trim_end_matches('.')), "; ")
        )
    })
}
