//! A matchup with its abilities and switches turned into plain effects, which are all that the dice know.

use super::offer::{Offer, Waiting};
use crate::systems::wh40k::Matchup;

#[derive(Clone, Debug)]
pub(crate) struct Settled {
    /// It has no abilities, and no switch that is on.
    pub matchup: Matchup,
    /// Each has only the choice that was made.
    pub(crate) taken: Vec<Offer>,
    pub(crate) waiting: Vec<Waiting>,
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
