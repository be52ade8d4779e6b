//! The RPG system: one attack a round until the defender falls. Nothing is rounded.

mod profile;
mod rounds;

pub(crate) use profile::{Character, Damage, Fight};
pub use rounds::Outcome;
