//! How much of an ability is in the odds.

use serde::Serialize;

use crate::systems::wh40k::{Ability, Effect, Start};

/// What became of an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AbilityStatus {
    /// Some of it holds with no switch.
    Applied,
    /// It is off until it is asked for.
    Option,
    /// It touches no dice.
    #[serde(rename = "no effect")]
    NoEffect,
    /// It may touch the dice, and is not in the odds.
    #[serde(rename = "not modelled")]
    NotModelled,
}

impl AbilityStatus {
    /// Of one that became these `lines`, with some sentences `left_out`.
    pub(crate) fn of(lines: &[Ability], left_out: &[String]) -> Self {
        let needs_no_switch = |effect: &Effect| effect.conditions.iter().all(|it| it.switch().is_none());
        let is_applied = |line: &Ability| line.start == Start::On && line.effects().any(needs_no_switch);
        match (lines, left_out) {
            ([], []) => Self::NoEffect,
            ([], _) => Self::NotModelled,
            _ if lines.iter().any(is_applied) => Self::Applied,
            _ => Self::Option,
        }
    }
}

impl std::fmt::Display for AbilityStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Applied => "applied",
            Self::Option => "option",
            Self::NoEffect => "no effect",
            Self::NotModelled => "not modelled",
        })
    }
}
