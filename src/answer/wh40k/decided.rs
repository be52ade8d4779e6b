//! The answers that end in a decision. Each has its `advice`: one sentence that a player can act on.

use num_rational::BigRational;
use serde::Serialize;

use super::Attack;
use crate::dist::as_text;

/// Who attacks what, for a phase.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// What to do, in a sentence.
    pub advice: String,
    /// The start of that which says what to spend on whom. It may be empty.
    pub spending: String,
    /// Whether every `points` here counts wounds, as some target has no points.
    pub counts_wounds: bool,
    /// The mean that the plan wins.
    #[serde(serialize_with = "as_text")]
    pub points: BigRational,
    /// The most that a better plan could add. It is `None` when this is proved to be the best.
    #[serde(serialize_with = "as_text")]
    pub most_missed: Option<BigRational>,
    /// The mean that is won if each attacker takes the target that is best for it alone.
    #[serde(serialize_with = "as_text")]
    pub each_for_itself: BigRational,
    /// What goes into each target.
    pub efforts: Vec<Effort>,
    /// The stratagems, gifts and marks that it uses.
    pub bonuses: Vec<Bonus>,
    /// With Command Points, what one more would buy, unless that is over the limit on work.
    pub one_more_cp: Option<OneMoreCp>,
    /// The best play when each result is seen before the next choice, unless that is too large to find.
    pub adaptive: Option<FirstMove>,
}

/// A stratagem, a gift or a mark, and where a plan puts it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bonus {
    /// As `without` takes it.
    pub name: String,
    /// Which of those it is.
    pub kind: BonusKind,
    /// An attacker, or for a mark, a target.
    pub holder: String,
    /// What a stratagem costs.
    pub command_points: u8,
    /// For Command Re-roll, the effect that it is spent as, such as `re-roll one wound`.
    pub roll: Option<String>,
    /// The mean that would be lost without it, if nothing else changed.
    #[serde(serialize_with = "as_text")]
    pub points: BigRational,
}

/// What a [`Bonus`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BonusKind {
    /// It is for one attacker, and costs Command Points.
    Stratagem,
    /// It is for one attacker, and is free.
    Gift,
    /// It holds against one target.
    Mark,
}

/// What a plan would gain from one more Command Point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OneMoreCp {
    /// The mean that it adds.
    #[serde(serialize_with = "as_text")]
    pub points: BigRational,
    /// The stratagems that it lets in, each with its attacker.
    pub stratagems: Vec<(String, String)>,
    /// Whether no use of it adds more.
    pub is_proved: bool,
}

/// Some attackers against one target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// Its name, with a number after it if an earlier one has the same.
    pub target: String,
    /// Named likewise, in the order that they attack.
    pub attackers: Vec<String>,
    /// The name in its army of the target's first unit. It is empty if that has none, or is not attacked.
    pub target_unit: String,
    /// The same for each of the `attackers`.
    pub attacker_units: Vec<String>,
    /// The mean that they win.
    #[serde(serialize_with = "as_text")]
    pub points: BigRational,
    /// The mean wounds that it loses.
    #[serde(serialize_with = "as_text")]
    pub mean_damage: BigRational,
    /// The chance that every model is slain.
    #[serde(serialize_with = "as_text")]
    pub destroyed: BigRational,
}

/// How the best adaptive play begins.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// The mean that the whole play wins.
    #[serde(serialize_with = "as_text")]
    pub points: BigRational,
    /// Who goes first.
    pub attacker: String,
    /// Whom it attacks.
    pub target: String,
}

/// The attackers with the fewest points that destroy a target often enough.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cheapest {
    /// What to do, in a sentence.
    pub advice: String,
    /// What they cost. It is `None` if all together fall short, and the `effort` is then of them all.
    pub cost: Option<u64>,
    /// Who they are, and what they do. Its `points` are wounds.
    pub effort: Effort,
}

/// The least count of an attacker that destroys a target often enough.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HowMany {
    /// What to do, in a sentence.
    pub advice: String,
    /// That count.
    pub needed: u32,
    /// The odds of that many. Of the [`Extras`](crate::answer::Extras), it has only `stages`.
    pub attack: Attack,
}
