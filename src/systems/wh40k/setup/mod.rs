//! A matchup made ready for the engine: its target, and its attackers' weapons in batches.

pub(super) mod activation;
pub(super) mod approach;
pub(super) mod attack;
pub(super) mod attacker;
pub(super) mod batch;
pub(super) mod best_set;
pub(super) mod by_strength;
pub(super) mod casualties;
pub(super) mod matchup;
pub(super) mod mortal_wounds;
pub(super) mod target;
pub(super) mod wound;
