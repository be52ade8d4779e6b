//! The notation of the duel system.

mod armoury;
mod effect;
mod fighter;
mod print;
mod side;
mod stats;

pub(crate) use armoury::Armoury;
