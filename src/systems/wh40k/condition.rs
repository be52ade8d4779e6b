//! When an effect holds.

use std::cmp::Ordering;

use super::table::Table;
use super::{Phase, Rule, Test, Weapon};
use crate::systems::Name;

/// [`Effect::check`](super::Effect::check) refuses any that could not be judged, so each is met or unmet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Target(Test),
    Phase(Phase),
    Situation(Rule),
    /// The target is no more than this many inches away.
    Within(u32),
    /// S > T.
    Stronger,
}

/// What is true of an attack, apart from the table.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub weapon: &'a Weapon,
    pub keywords: &'a [Name],
    /// How Strength compares with Toughness, once they have met.
    pub strength: Option<Ordering>,
}

impl Condition {
    /// As a condition, `range 12"` asks how near the target is.
    pub fn in_situation(situation: Rule) -> Self {
        match situation {
            Rule::Range(inches) => Self::Within(inches),
            other => Self::Situation(other),
        }
    }

    pub(super) fn is_met(&self, facts: &Facts, table: &Table) -> bool {
        match self {
            Self::Target(test) => test.passes(facts.keywords),
            Self::Phase(phase) => *phase == facts.weapon.phase,
            Self::Situation(situation) => table.has(situation),
            Self::Within(inches) => table.distance().is_some_and(|distance| distance <= *inches),
            Self::Stronger => facts.strength == Some(Ordering::Greater),
        }
    }

    pub(super) fn compares_strength(&self) -> bool {
        *self == Self::Stronger
    }
}
