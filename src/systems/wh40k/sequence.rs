//! When an attack is made, and how far it has got.

/// When a weapon attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Ranged attacks.
    Shooting,
    /// Melee attacks.
    Melee,
}

impl Phase {
    pub(crate) const BOTH: [Self; 2] = [Self::Shooting, Self::Melee];
}

/// A point in the attack sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Attacks made.
    Attacks,
    /// Hits, sustained ones included.
    Hits,
    /// Wounds, from Lethal Hits too.
    Wounds,
    /// Wounds that are not saved, Devastating Wounds included.
    Unsaved,
    /// Damage after Feel No Pain, before any is lost to overkill.
    Damage,
}
