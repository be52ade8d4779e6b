//! What an army is made of: units, their models and weapons, and what is left of them.

pub(super) mod amendment;
pub(super) mod army;
pub(super) mod depletion;
pub(super) mod deployed;
pub(super) mod keyword;
pub(super) mod loadout;
pub(super) mod profile;
pub(super) mod provenance;
pub(super) mod size;
pub(super) mod unit;
