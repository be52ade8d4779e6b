//! What the figures of an answer measure, and the words for each.

use num_rational::BigRational;

use crate::notation::figure::{amount, change, decimal, percent};

/// They are in the order in which a grid's legend explains them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    /// The mean total of a roll.
    Mean,
    /// The chance that a comparison of dice holds.
    Chance,

    Damage,
    /// The mean damage with both sides as played.
    AsPlayed,
    Slain,
    Destroyed,
    /// The chance that the attacker holds the objective afterwards.
    Holds,
    /// The mean wounds that the target of a fight deals after the attacker.
    Back,
    /// The same, if it strikes before the attacker.
    First,
    /// The mean damage for each 100 points that the attacker costs.
    PerPoints,
    /// The attacker's models that are slain when the target strikes back.
    Lost,
    /// The points that the attacker then takes, less those that it loses.
    Trade,

    PlanPoints,
    PlanWounds,
    Cost,
    Needed,
    /// That of the first in a ranking.
    BestScore,

    /// The mean damage in a duel.
    Dealt,
    Heals,
    Kills,
    Dies,

    Rounds,
    EstimatedRounds,
    HitChance,
    DamagePerRound,
    /// The round by which a fight is won four times in five.
    ReliablyBy,
}

use Measure::*;

impl Measure {
    /// The heading of its column.
    pub fn label(self) -> &'static str {
        match self {
            Mean => "Mean",
            Chance => "Chance",
            Damage | Dealt => "Mean damage",
            AsPlayed => "As played",
            Slain => "Mean slain",
            Destroyed => "Destroyed",
            Holds => "Holds the objective",
            Back | First => "Mean damage back",
            PerPoints => "Per 100 points",
            Lost => "Mean lost",
            Trade => "Mean trade",
            PlanPoints => "Mean points",
            PlanWounds => "Mean wounds",
            Cost => "Points",
            Needed => "Needed",
            BestScore => "Best score",
            Heals => "Heals",
            Kills => "Kills",
            Dies => "Dies",
            Rounds => "Mean rounds",
            EstimatedRounds => "Estimated rounds",
            HitChance => "Hit chance",
            DamagePerRound => "Damage per round",
            ReliablyBy => "80% of the time",
        }
    }

    pub fn chart_title(self) -> &'static str {
        match self {
            Dealt => "Mean damage dealt",
            Rounds => "Mean rounds to win",
            _ => self.label(),
        }
    }

    /// A figure as it stands in a column.
    pub fn in_column(self, value: Option<&BigRational>) -> String {
        match (self, value) {
            (Rounds | EstimatedRounds, None) => "never".into(),
            (_, None) => "–".into(),
            (Chance | Destroyed | Holds | Kills | Dies | HitChance, Some(chance)) => percent(chance, 1),
            (Trade, Some(points)) => change(points, |points| amount(points, 1)),
            (PlanPoints | PlanWounds, Some(mean)) => amount(mean, 1),
            (_, Some(value)) => amount(value, 2),
        }
    }

    /// A figure as a part of a summary, if a summary has it.
    pub fn in_sentence(self, value: &BigRational) -> Option<String> {
        let figure = self.in_column(Some(value));
        Some(match self {
            Chance => figure,
            Mean => format!("{figure} on average"),
            Damage => format!("{figure} damage"),
            Slain => format!("{figure} slain"),
            Destroyed => format!("{figure} to destroy"),
            Dealt => format!("{figure} damage on average"),
            Kills => format!("{figure} to kill"),
            Dies => format!("{figure} to die"),
            Rounds => format!("{figure} rounds on average"),
            DamagePerRound => format!("at {figure} damage a round"),
            _ => return None,
        })
    }

    /// A figure in the few words that a grid or a briefing has room for.
    pub fn in_short(self, value: &BigRational) -> String {
        let figure = decimal(value, 1);
        match self {
            Damage => format!("{figure} wounds"),
            Slain => format!("{figure} slain"),
            Destroyed => format!("kill {}", percent(value, 0)),
            Holds => format!("holds {}", percent(value, 0)),
            Back => format!("back {figure}"),
            First => format!("first {figure}"),
            PerPoints => format!("{figure} per 100"),
            Dealt => format!("{figure} damage"),
            Heals => format!("heals {value}"),
            Kills => format!("kills {}", percent(value, 0)),
            Dies => format!("dies {}", percent(value, 0)),
            Rounds => format!("{figure} rounds"),
            DamagePerRound => format!("deals {}", amount(value, 1)),
            ReliablyBy => format!("80%: by {value}"),
            _ => figure,
        }
    }

    /// What a legend says of it, if a grid can show it beside the chief figure.
    pub fn legend(self) -> Option<&'static str> {
        Some(match self {
            AsPlayed => "In brackets: the same with both sides as played.",
            Slain => "Slain: models, on average.",
            Destroyed => "Kill: the chance to destroy the unit, if 5% or more.",
            Holds => "Holds: the chance that the attacker holds the objective afterwards.",
            Back => "Back: the wounds that its survivors then deal.",
            First => {
                "First: the wounds that it deals by striking first, which the bold figure does not allow for."
            }
            PerPoints => "Per 100: wounds for each 100 points spent.",
            Kills => "Kills: the chance, if 5% or more.",
            Dies => "Dies: the attacker's chance to die, if there is any.",
            DamagePerRound => "Deals: damage a round, on average.",
            ReliablyBy => "80%: the round by which it is won four times in five.",
            _ => return None,
        })
    }

    /// How the matchups that have it as their chief figure are ranked. Dice and decisions are in no ranking.
    pub fn ranking(self) -> Option<&'static str> {
        match self {
            Damage => Some("by chance to destroy"),
            Dealt => Some("by chance to kill, then risk"),
            Rounds => Some("fastest"),
            _ => None,
        }
    }
}
