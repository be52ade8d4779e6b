//! A matchup with its abilities and switches turned into plain effects, which are all that the dice know.

use super::Matchup;
use super::offer::{Offer, Waiting};

#[derive(Clone, Debug)]
pub(crate) struct Settled {
    /// It has no abilities, and no switch that is on.
    pub matchup: Matchup,
    /// Each has only the choice that was made.
    pub(super) taken: Vec<Offer>,
    pub(super) waiting: Vec<Waiting>,
    pub has_switches_off: bool,
    pub search: Search,
}

/// How the choices were made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Search {
    NotNeeded,
    /// The attackers choose first, knowing that the target then makes its best reply.
    EveryCombination,
    /// Each is the best with those before it as chosen, and the first of each after it.
    InTurn,
}
