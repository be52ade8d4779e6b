//! Who is in a question, and what its answer takes for granted.

use std::fmt::Display;

use num_rational::BigRational;
use serde::Serialize;

use super::Extra;
use crate::dist::as_text;
use crate::notation::joined;
use crate::systems::wh40k::Tag;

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
    /// All that those in it have, and its figures do not.
    pub not_modelled: Vec<String>,
    /// The units whose stats may be older than their list, each with the reason.
    pub out_of_date: Vec<String>,
    /// The `ability` and `option` lines that counted.
    pub abilities: Vec<Counted>,
    /// The switches that were off, and would let another effect count.
    pub switches_off: Vec<SwitchOff>,
    /// For one unit in melee that has M, the most inches from which it makes its charge 50% and 90% of the time.
    pub threat_range: Option<[i64; 2]>,
}

/// An ability whose effects held for some attack or model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counted {
    /// Its name, as `without` takes it.
    pub name: String,
    /// Whether it is the target's, and not an attacker's.
    pub defends: bool,
    /// The unit that it is written in. One that an army gives, or a stratagem, has none.
    pub unit: Option<String>,
    /// Those that held.
    pub effects: Vec<String>,
    /// Whether they were picked from several choices.
    pub chosen: bool,
    /// Whether `as played` turned it on.
    pub as_played: bool,
    /// Whether it is an option whose effects have not been held against its rule's text.
    pub unchecked: bool,
}

/// A switch that was off, and that something in the matchup waits for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SwitchOff {
    /// Its name, as `with` takes it.
    pub name: String,
    /// Whether it is the target that waits for it, and not an attacker.
    pub defends: bool,
    /// Whether `as played` would turn it on.
    pub as_played: bool,
    /// Whether it is an option whose effects have not been held against its rule's text.
    pub unchecked: bool,
    /// What it costs, if it is a stratagem.
    pub command_points: Option<u8>,
    /// With [`Extras::switches`](crate::answer::Extras::switches), what it would add to the mean damage.
    /// A switch that is then found to change nothing is not listed.
    #[serde(serialize_with = "as_text")]
    pub damage: Extra<BigRational>,
    /// The chance to destroy the target with it, if the `damage` was found and the target has Wounds.
    #[serde(serialize_with = "as_text")]
    pub destroyed: Option<BigRational>,
}

/// One side of a matchup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// Its name, or its stats if it has none.
    pub name: String,
    /// A few short lines, such as its points or its defences.
    pub stats: Vec<String>,
    /// Its rules that may touch the dice, and are missing: in whole, in part, or but for an unchecked switch.
    pub not_modelled: Vec<String>,
    /// Its weapons and models that are missing.
    pub left_out: Vec<String>,
    /// The names in its list that have neither stats nor a rule.
    pub unknown: Vec<String>,
    /// Why its stats may be older than its list.
    pub out_of_date: Vec<String>,
    /// The name without what the question adds to its units, and so the same on either side.
    pub bare_name: String,
    #[serde(skip)]
    pub(crate) switched: Option<Switched>,
    /// Its name without its datasheets' factions and wargear, if it has those.
    #[serde(skip)]
    pub(crate) unarmed_name: Option<String>,
}

/// A name that has switches on it, in two parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Switched {
    pub name: String,
    /// The switches, as they follow the name of an army.
    pub ending: String,
}

/// Something that an answer assumed or chose.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// What sort of thing it is.
    pub topic: Topic,
    /// A sentence or two.
    pub text: String,
    /// If it tells of weapons or effects that the attacker picked, those alone.
    pub picked: Option<String>,
}

impl Note {
    pub(super) fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, text: text.into(), picked: None }
    }

    pub(super) fn of_pick(picked: String) -> Self {
        Self { topic: Topic::Weapons, text: format!("Picks {picked}."), picked: Some(picked) }
    }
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

impl Counted {
    /// Its name, with its tag.
    pub(crate) fn tagged(&self) -> String {
        tagged(&self.name, self.as_played, self.unchecked)
    }
}

impl SwitchOff {
    /// Its name, with its tag.
    pub(crate) fn tagged(&self) -> String {
        let cost = self.command_points.map_or(String::new(), |points| format!(" ({points} CP)"));
        tagged(&(self.name.clone() + &cost), self.as_played, self.unchecked)
    }

    /// For a stratagem that has been tried, what it adds to the mean damage for each CP. A free one counts as 1 CP.
    pub fn damage_per_cp(&self) -> Option<BigRational> {
        Some(self.damage.clone().found()? / BigRational::from_integer(self.command_points?.max(1).into()))
    }
}

fn tagged(name: &str, as_played: bool, unchecked: bool) -> String {
    let tag = if unchecked { Some(Tag::Unchecked) } else { as_played.then_some(Tag::AsPlayed) };
    tag.map_or(name.into(), |tag| format!("{name} ({})", tag.word()))
}

impl About {
    /// Unless it is there already.
    pub(super) fn add_note(&mut self, topic: Topic, text: String) {
        if self.notes.iter().all(|note| note.text != text) {
            self.notes.push(Note::new(topic, text));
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

/// `Owner: one; another`, if there are any.
pub(super) fn listed_for(owner: impl Display, abilities: &[String]) -> Option<String> {
    let list = joined(abilities.iter().map(|ability| ability.trim_end_matches('.')), "; ");
    (!abilities.is_empty()).then(|| format!("{owner}: {list}"))
}
