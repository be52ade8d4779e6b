//! How much of a unit is left.

/// How far a unit is under its starting strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depletion {
    #[default]
    Full,
    BelowStarting,
    BelowHalf,
}
