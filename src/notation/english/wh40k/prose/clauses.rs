//! All that a rule's text comes to, with what no ability line can say.

use super::reading::{Context, Reading};
use super::text::read_clauses;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Effect};

pub(crate) struct Clauses {
    pub lines: Vec<Ability>,
    pub for_some: Vec<ForSome>,
    /// The sentences that may touch the dice and were not understood, without their markup.
    pub left_out: Vec<String>,
    /// Whether it is named for a save or for Feel No Pain, and so is part of a profile.
    pub is_a_stat: bool,
    /// The models that its name says it is for, as in `Invulnerable Save: Chief`.
    pub bearers: Option<Name>,
    /// Whether it says which kind of model may take it, and so has one bearer.
    pub is_for_one_model: bool,
}

/// A defence that some of a unit's models always have.
pub(crate) struct ForSome {
    pub models: SomeModels,
    pub effect: Effect,
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SomeModels {
    /// One name, or a list of them.
    Named(Name),
    AllBut(Name),
    /// Those that the sentences before did not cover.
    Others,
}

/// The lines of a rule. What it gives to only some models is left out.
pub(crate) fn read_ability(name: &Name, text: &str, context: Context) -> Reading {
    let Clauses { lines, for_some, mut left_out, .. } = read_clauses(name, text, context);
    left_out.extend(for_some.into_iter().map(|clause| clause.sentence));
    left_out.dedup();
    Reading::new(lines, left_out)
}
