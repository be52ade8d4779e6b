//! Questions that end in a decision.
//!
//! Each search ranks its candidates with floats, whose error is bounded, and then compares exactly all
//! those that the error leaves in doubt. Every figure that it gives is worked out exactly.

mod adaptive;
mod bonuses;
mod cheapest;
mod control;
mod field;
mod fixed;
mod how_many;
mod improve;
mod menu;
mod outfit;
mod phase_plan;
mod pickers;
mod prices;
mod review;
mod rows;
mod scores;
mod strike_back;
mod survivors;
mod target_chain;
mod worth;

use std::collections::HashMap;

use num_rational::BigRational;

use super::Matchup;
use crate::systems::UnitId;
pub(crate) use adaptive::MOST_ADAPTIVE_ATTACKERS;
pub(crate) use cheapest::cheapest;
pub(crate) use control::Control;
pub(crate) use how_many::how_many;
pub(crate) use outfit::{Loadouts, Outfit, Outfitter, Score, Wanted};
pub(crate) use phase_plan::{Effort, PhasePlan, Placed};
pub(crate) use review::{Findings, Listed, Review, Step};
pub(crate) use scores::{Scored, Targets};
pub(crate) use strike_back::Exchange;
pub(crate) use worth::{Counted, Currency};

pub(crate) const MOST_ATTACKERS: u64 = 200;

#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// For each target, all the attackers against it.
    pub against: Vec<Matchup>,
    pub goal: Goal,
    /// The attackers and the targets as the question has them, where an army is one name.
    pub written: [String; 2],
    /// How a question names those of its units that are from files.
    pub names: HashMap<UnitId, String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Plan {
        counted: Counted,
        /// Attackers and targets that cannot reach each other.
        barred: Vec<(usize, usize)>,
        /// Those that are some inches apart. Their matchups have that already.
        distances: Vec<((usize, usize), u32)>,
    },
    /// These two have the chance to destroy the target that is wanted.
    Cheapest(BigRational),
    HowMany(BigRational),
    /// For each attacker, the loadouts that it stands for, if it is a datasheet that is to be searched.
    Rank(Vec<Option<Loadouts>>),
    Review(Review),
}
