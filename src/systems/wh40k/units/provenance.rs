//! Where a unit's figures come from, and what they lack. None of it changes the odds.

use serde::Serialize;

use crate::systems::Name;

/// Something that a unit or an army has, and its figures do not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Omission {
    /// A rule that may touch the dice.
    Rule(Name),
    /// Some of such a rule.
    PartOfRule(Name),
    /// A weapon, a model, a unit or a detachment.
    LeftOut(Name),
    /// A name in a list that has neither stats nor a rule, such as that of a token.
    Unknown(Name),
}

impl Omission {
    pub fn name(&self) -> &Name {
        let (Self::Rule(name) | Self::PartOfRule(name) | Self::LeftOut(name) | Self::Unknown(name)) = self;
        name
    }

    pub fn is_of_a_rule(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::PartOfRule(_))
    }
}

/// A source of datasheets, which must be credited wherever its figures show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct StatsSource {
    pub name: String,
    /// It is empty if it is not known, as the `credit` is if there is none.
    pub date: String,
    pub credit: String,
    pub caveats: Vec<String>,
}

/// What is said of an army itself, and so of none of its units alone.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct ArmyNotes {
    pub omissions: Vec<Omission>,
    pub sources: Vec<StatsSource>,
}
