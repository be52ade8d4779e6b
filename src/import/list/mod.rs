//! Army lists in plain text, which have names and points and no stats.

mod listed;
pub(super) mod read;
pub(super) mod resolve;
