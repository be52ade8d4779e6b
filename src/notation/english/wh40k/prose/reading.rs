//! What is known about a text before it is read, and what comes of reading it.

use super::status::AbilityStatus;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Start};

/// What a text does not say about itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context<'a> {
    /// `Off` for a fragment whose condition is elsewhere: all of it is then an option.
    pub start: Start,
    pub owner: Owner,
    /// Those of the army's units, by which keywords that run together are told apart.
    pub keywords: &'a [Name],
}

/// Whose rule it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Unit,
    /// An army or a detachment, where "this unit" is any of its units.
    Army,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self { start: Start::On, owner: Owner::Unit, keywords: &[] }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub status: AbilityStatus,
    /// The lines that it became, each with one clause and no text.
    pub abilities: Vec<Ability>,
    /// The sentences that may touch the dice and were not understood, without their markup.
    pub left_out: Vec<String>,
}

impl Reading {
    pub fn new(abilities: Vec<Ability>, left_out: Vec<String>) -> Self {
        Self { status: AbilityStatus::of(&abilities, &left_out), abilities, left_out }
    }

    /// As they are written in a file.
    pub fn lines(&self) -> Vec<String> {
        self.abilities.iter().flat_map(Ability::lines).collect()
    }
}
