//! How a matchup's result comes about: stage by stage, and weapon by weapon.

use num_rational::BigRational;
use serde::Serialize;

use super::labels::weapon_name;
use crate::answer::Extra;
use crate::answer::work::Work;
use crate::dist::{Dist, as_text};
use crate::error::{Budget, Result};
use crate::systems::wh40k::{Odds, RollNeeded, RollsNeeded, Stage};

/// The count at each [`Stage`], over all weapons but plain mortal wounds, as though the first model
/// never ran out. A question that starts in the middle has none for the stages before its start.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stages {
    /// Attacks made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<Dist>,
    /// Hits, sustained ones included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<Dist>,
    /// Wounds, from Lethal Hits too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wounds: Option<Dist>,
    /// Wounds that are not saved, Devastating Wounds included.
    pub unsaved: Dist,
}

/// The mean of each of the [`Stages`], which is far less work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StageMeans {
    /// Of [`Stages::attacks`].
    #[serde(serialize_with = "as_text")]
    pub attacks: Option<BigRational>,
    /// Of [`Stages::hits`].
    #[serde(serialize_with = "as_text")]
    pub hits: Option<BigRational>,
    /// Of [`Stages::wounds`].
    #[serde(serialize_with = "as_text")]
    pub wounds: Option<BigRational>,
    /// Of [`Stages::unsaved`].
    #[serde(serialize_with = "as_text")]
    pub unsaved: BigRational,
}

/// The attack sequence, on average.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sequence {
    /// Those of each weapon but plain mortal wounds.
    pub rolls: Vec<Rolls>,
    /// Absent if there are no such weapons.
    pub means: Extra<StageMeans>,
    /// The mean damage that found no wound to remove. Absent if the target has no Wounds.
    #[serde(serialize_with = "as_text")]
    pub wasted: Extra<BigRational>,
    /// Whether the `rolls` and `means`, which are against the first model, hold for the others too.
    pub first_model_stands_for_all: bool,
}

/// What a weapon must roll against the first model, and what that model must roll. `None` is no roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rolls {
    /// To hit.
    pub hit: Option<Needed>,
    /// To wound.
    pub wound: Option<Needed>,
    /// To save.
    pub save: Option<u8>,
    /// To feel no pain.
    pub feel_no_pain: Option<u8>,
}

/// The number that a die must reach. It varies only if the weapon's Strength is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Needed {
    /// At best.
    pub lowest: i64,
    /// At worst.
    pub highest: i64,
}

/// Which weapons do the damage, and which characters take it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// Those that attacked, in order.
    pub weapons: Vec<WeaponShare>,
    /// Those of the target.
    pub characters: Vec<Character>,
}

/// One weapon's part in a matchup.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeaponShare {
    /// Its count and name, or its whole line if it has no name.
    pub name: String,
    /// Its whole line.
    pub weapon: String,
    /// What it needs.
    pub rolls: Rolls,
    /// What it adds to the mean damage of those before it.
    #[serde(serialize_with = "as_text")]
    pub mean_damage: BigRational,
}

/// What becomes of one character in the target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Character {
    /// The model's name, or else its unit's, or else `Character`.
    pub name: String,
    /// Its chance to die.
    #[serde(serialize_with = "as_text")]
    pub dies: BigRational,
}

impl Stages {
    pub(super) fn of(odds: &Odds, budget: &Budget) -> Result<Self> {
        let mut held = budget.hold(odds.damage().cost_of_holding())?;
        let mut stage = |stage| {
            let counts = odds.stage_with(stage, budget)?;
            held.add(counts.cost_of_holding()).map(|()| counts)
        };
        Ok(Self {
            attacks: if_reached(odds, Stage::Attacks, &mut stage)?,
            hits: if_reached(odds, Stage::Hits, &mut stage)?,
            wounds: if_reached(odds, Stage::Wounds, &mut stage)?,
            unsaved: stage(Stage::Unsaved)?,
        })
    }

    pub(in crate::answer) fn each(&self) -> impl Iterator<Item = &Dist> {
        [&self.attacks, &self.hits, &self.wounds].into_iter().flatten().chain([&self.unsaved])
    }
}

fn if_reached<T>(odds: &Odds, stage: Stage, count: impl FnOnce(Stage) -> Result<T>) -> Result<Option<T>> {
    (odds.first_stage() <= stage).then(|| count(stage)).transpose()
}

impl StageMeans {
    fn of(odds: &Odds, budget: &Budget) -> Result<Self> {
        let mean = |stage| odds.stage_mean(stage, budget);
        Ok(Self {
            attacks: if_reached(odds, Stage::Attacks, mean)?,
            hits: if_reached(odds, Stage::Hits, mean)?,
            wounds: if_reached(odds, Stage::Wounds, mean)?,
            unsaved: mean(Stage::Unsaved)?,
        })
    }
}

impl Sequence {
    pub(super) fn of(odds: &Odds, work: &Work) -> Result<Self> {
        let mut sequence = Self {
            rolls: Vec::new(),
            means: Extra::Absent,
            wasted: Extra::Absent,
            first_model_stands_for_all: odds.first_model_stands_for_all(),
        };
        for (weapon, needs) in odds.weapons().zip(odds.needs()) {
            if weapon.characteristics().is_some() {
                sequence.rolls.push(Rolls::of(needs));
            }
        }
        if !sequence.rolls.is_empty() {
            sequence.means = work.extra(|budget| StageMeans::of(odds, budget))?;
        }
        if odds.target().can_die() {
            sequence.wasted = work.extra(|budget| odds.wasted_with(budget))?;
        }
        Ok(sequence)
    }
}

impl Rolls {
    fn of(needs: RollsNeeded) -> Self {
        let needed = |(lowest, highest)| Needed { lowest, highest };
        Self {
            hit: needs.hit.map(needed),
            wound: needs.wound.map(needed),
            save: needs.save.map(RollNeeded::get),
            feel_no_pain: needs.feel_no_pain.map(RollNeeded::get),
        }
    }
}

impl Breakdown {
    pub(super) fn of(odds: &Odds) -> Self {
        let weapons = odds.shares().into_iter().zip(odds.needs()).map(|(share, needs)| WeaponShare {
            name: weapon_name(share.weapon),
            weapon: share.weapon.to_string(),
            rolls: Rolls::of(needs),
            mean_damage: share.mean_damage,
        });
        let characters =
            odds.characters().into_iter().map(|fate| Character { name: fate.name, dies: fate.dies });
        Self { weapons: weapons.collect(), characters: characters.collect() }
    }
}
