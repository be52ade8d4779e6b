//! Text that is not in the notation: players' own words, rules in words, and pasted datasheets.

pub(super) mod dice;
mod leadership;
mod luck;
pub(super) mod retold;
mod saying;
pub(crate) mod wh40k;
