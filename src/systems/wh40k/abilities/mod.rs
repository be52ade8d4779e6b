//! Named abilities, and how one question's switches and choices turn them into plain effects.

pub(super) mod ability;
pub(super) mod both_blows;
mod copies;
pub(super) mod core;
pub(super) mod counted;
pub(super) mod offer;
pub(super) mod repeats;
pub(super) mod rivals;
pub(super) mod search;
pub(super) mod settle;
pub(super) mod slot;
pub(super) mod switched;
pub(super) mod switches;
