//! The places where effects can be written.

/// Where a list is written, which decides what else may be in it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Weapon,
    Model,
    /// On the name of a unit that is attacked.
    Target,
    /// On a `unit`, `army` or `grants` line, or an attacker's name.
    Attacker,
    /// In an `ability` or `option` line.
    Ability,
    /// After `with`.
    Matchup,
}
