//! What comes of a matchup.

pub(super) mod assumption;
pub(super) mod odds;
pub(super) mod roll_needed;
pub(super) mod shares;
pub(super) mod stages;
