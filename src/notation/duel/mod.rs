//! The notation of the duel system.

mod armoury;
mod effect;
mod fighter;
mod print;
mod side;
mod stats;

pub(crate) use armoury::Armoury;
pub(crate) use effect::duel_situation;
pub(crate) use fighter::{common_line, fighter_effects, read_fighter};
pub(crate) use side::read_combatants;
