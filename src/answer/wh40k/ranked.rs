//! The answers to `rank` and `review`. A `question` in them is a line that asks for that figure alone.

use num_rational::BigRational;
use serde::Serialize;

use crate::dist::as_text;

/// Attackers against a field, by what they remove for their cost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// Which is best, in a sentence.
    pub advice: String,
    /// Whether scores count wounds, with each target weighted the same, as some target has no points.
    pub counts_wounds: bool,
    /// Best first.
    pub ranking: Vec<Ranked>,
}

/// One attacker of a [`Ranking`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Its name.
    pub attacker: String,
    /// The points that it removes for each 100 that it costs, with each target weighted by its own points.
    #[serde(serialize_with = "as_text")]
    pub score: BigRational,
    /// What it costs.
    pub points: u64,
    /// For a datasheet, its size and what it takes, as in `10 models, with 2x Hail gun`, or `default wargear`.
    pub loadout: Option<String>,
    /// The same, as it follows the name in a sentence.
    #[serde(skip)]
    pub(super) in_brackets: String,
    /// Whether it is scored in melee.
    pub in_melee: bool,
    /// Whether no other loadout of its datasheet can be better than the best that is given.
    pub is_proved: bool,
    /// Whether it has a rule that is not modelled.
    pub is_underrated: bool,
    /// Where it scores most.
    pub best: Showing,
    /// Where it scores least.
    pub worst: Showing,
    /// The points of the field's units that must attack it to remove 100 of its own, if they can.
    #[serde(serialize_with = "as_text")]
    pub lasts: Option<BigRational>,
}

/// One attacker's score against one target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Showing {
    /// Its name.
    pub attacker: String,
    /// Likewise.
    pub target: String,
    /// Whether they fight.
    pub in_melee: bool,
    /// What it removes for each 100 points that it costs.
    #[serde(serialize_with = "as_text")]
    pub score: BigRational,
    /// That matchup.
    pub question: String,
}

/// One list against many, or a team's lists against another's. A team has only `opponents`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Its chief findings, in a sentence or two.
    pub advice: String,
    /// As in a [`Ranking`].
    pub counts_wounds: bool,
    /// For each of our lists in turn, the worst pairing first.
    pub opponents: Vec<Opponent>,
    /// The enemy units that the list answers worst for their cost, the worst first.
    pub gaps: Vec<Gap>,
    /// The list's units, the one that earns least first. Like units count once.
    pub earnings: Vec<Earning>,
    /// What would remove more for no more points, the greatest gain first.
    pub swaps: Vec<Swap>,
}

/// The firepower of two lists on an open table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opponent {
    /// The name of our list.
    pub ours: String,
    /// That of theirs.
    pub army: String,
    /// The share of their points that our best plan removes.
    pub removed: Phases,
    /// The share of ours that their best plan removes.
    pub lost: Phases,
    /// Whether all four plans are proved best.
    pub is_proved: bool,
    /// A line for each of their units that has something which its figures lack, or is out of date.
    pub not_modelled: Vec<String>,
}

/// A share for each phase, each from full strength.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Phases {
    /// From 0 to 1.
    #[serde(serialize_with = "as_text")]
    pub shooting: BigRational,
    /// Likewise.
    #[serde(serialize_with = "as_text")]
    pub melee: BigRational,
    /// The plan for each.
    pub questions: [String; 2],
}

/// An enemy unit that a list has no good answer to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// Its name, without any number.
    pub unit: String,
    /// How many of the lists have it.
    pub lists: usize,
    /// The best that the list has, against the hardest unit of that name.
    pub answer: Showing,
}

/// What one of a list's units does against the field, in its better phase.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Earning {
    /// Its name.
    pub unit: String,
    /// What it costs.
    pub points: u64,
    /// Whether that phase is melee.
    pub in_melee: bool,
    /// As in a [`Ranking`].
    #[serde(serialize_with = "as_text")]
    pub score: BigRational,
    /// Whether it has a rule that is not modelled.
    pub is_underrated: bool,
    /// Its ranking against the field.
    pub question: String,
}

/// Another datasheet or other wargear, for one of a list's units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Swap {
    /// The name of the unit that goes.
    pub unit: String,
    /// What comes, with its size and wargear.
    pub replacement: String,
    /// What that costs.
    pub points: u64,
    /// Whether it does best in melee.
    pub in_melee: bool,
    /// Its score against the field.
    #[serde(serialize_with = "as_text")]
    pub score: BigRational,
    /// The further points that it removes in one attack, on average over the field.
    #[serde(serialize_with = "as_text")]
    pub gain: BigRational,
    /// Its ranking against the field.
    pub question: String,
}
