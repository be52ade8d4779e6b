//! Who is in a question, and what its answer takes for granted.

use std::fmt::Display;

use serde::Serialize;

use super::{Counted, SwitchOff, duel, rpg, wh40k};
use crate::notation::joined;
use crate::workbook::Case;

/// Who is in a matchup, and what its answer takes for granted. A dice expression has only `notes`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct About {
    /// All who attack.
    pub attacker: Label,
    /// Whom they attack.
    pub target: Label,
    /// `shooting`, `melee`, `shooting and melee`, `duel` or `round`.
    pub phase: String,
    /// Whether the attacker's name needs `in melee` after it to tell it from its shooting.
    pub in_melee: bool,
    /// The effects and switches after `with`, and the abilities left out.
    pub situation: String,
    /// What was assumed or chosen.
    pub notes: Vec<Note>,
    /// The abilities of those in it that were not applied.
    pub not_modelled: Vec<String>,
    /// The `ability` and `option` lines that counted.
    pub abilities: Vec<Counted>,
    /// The switches that were off, and would let another effect count.
    pub switches_off: Vec<SwitchOff>,
}

/// One side of a matchup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// Its name, or its stats if it has none.
    pub name: String,
    /// A few short lines, such as its points or its defences.
    pub stats: Vec<String>,
    /// Its own part of [`About::not_modelled`].
    #[serde(skip)]
    pub(crate) not_modelled: Vec<String>,
    /// The name without what the question adds to its units, and so the same on either side.
    #[serde(skip)]
    pub(crate) bare_name: String,
}

/// Something that an answer assumed or chose.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// What sort of thing it is.
    pub topic: Topic,
    /// A sentence or two.
    pub text: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// What the question left unsaid.
    Situation,
    /// A point that the rules leave open.
    Reading,
    /// A choice made for a player.
    Policy,
    /// What this attacker does with its weapons against this target.
    Weapons,
}

/// A part of a question, as it was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// Whose it is.
    pub of: String,
    /// Its profiles and effects.
    pub lines: Vec<String>,
}

impl About {
    /// As much as is known before any odds are worked out.
    pub(crate) fn of(case: &Case) -> Self {
        match case {
            Case::Dice(_) => Self::default(),
            Case::Attack(matchup) => wh40k::about(matchup),
            Case::Decision(decision) => wh40k::about_decision(decision),
            Case::Duel(duel) => duel::about(duel),
            Case::Fight(fight) => rpg::about(fight),
        }
    }

    /// Unless it is there already.
    pub(super) fn add_note(&mut self, topic: Topic, text: String) {
        if self.notes.iter().all(|note| note.text != text) {
            self.notes.push(Note { topic, text });
        }
    }

    /// Those that are not there already.
    pub(super) fn add_abilities(&mut self, counted: Vec<Counted>, off: impl Iterator<Item = SwitchOff>) {
        for ability in counted {
            if !self.abilities.contains(&ability) {
                self.abilities.push(ability);
            }
        }
        for switch in off {
            if self.switches_off.iter().all(|other| other.name != switch.name) {
                self.switches_off.push(switch);
            }
        }
    }
}

impl Case {
    /// The question, as it was read.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Dice(dice) => dice.to_string(),
            Self::Attack(matchup) => wh40k::title(matchup),
            Self::Decision(decision) => wh40k::title_of_decision(decision),
            Self::Duel(duel) => duel::title(duel),
            Self::Fight(fight) => rpg::title(fight),
        }
    }
}

/// `Owner: one; another`, if there are any.
pub(super) fn listed_for(owner: impl Display, abilities: &[String]) -> Option<String> {
    let list = joined(abilities.iter().map(|ability| ability.trim_end_matches('.')), "; ");
    (!abilities.is_empty()).then(|| format!("{owner}: {list}"))
}
