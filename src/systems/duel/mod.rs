//! The duel system: one exchange of strikes between two fighters.

mod fight;
mod forecast;
mod profile;

pub(crate) use fight::Outcome;
pub(crate) use forecast::Forecast;
pub(crate) use profile::{
    AUTHORITY, Bonus, Combatant, Duel, Effect, Fighter, Item, ItemKind, Quantity, Stat,
};
