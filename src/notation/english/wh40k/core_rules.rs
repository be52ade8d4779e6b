//! The core rules that change the odds of no attack, though their texts may speak of attacks.

use crate::systems::Name;

const HARMLESS: [&str; 11] = [
    "leader",
    "support",
    "deadly demise",
    "deep strike",
    "firing deck",
    "hover",
    "lone operative",
    "infiltrators",
    "scouts",
    "supreme commander",
    "transport",
];

/// A value such as `D3` may follow the name.
pub(crate) fn is_harmless_core_rule(name: &Name) -> bool {
    let is_value = |rest: &str| !rest.contains(|c: char| c.is_alphabetic() && c != 'd');
    HARMLESS.iter().any(|rule| name.key().strip_prefix(rule).is_some_and(is_value))
}
