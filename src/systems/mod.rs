//! The games' rules: profiles in, distributions out. Nothing here reads text or files.

pub(crate) mod duel;
mod id;
mod name;
pub(crate) mod rpg;
pub mod wh40k;

pub(crate) use crate::words::is_dash;
pub(crate) use id::{Origin, UnitId};
pub(crate) use name::{Name, fold, plain_words, stem};
