//! What each common bonus would add to a matchup, worked out exactly like the matchup itself.

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use serde::Serialize;

use crate::answer::Extra;
use crate::answer::work::Work;
use crate::dist::{as_text, difference};
use crate::error::Result;
use crate::order::Sorting;
use crate::systems::wh40k::{Matchup, Odds, Rule};

/// What each common bonus would do. An effect is written as it would be after `with`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct WhatHelps {
    /// Those that change the mean damage, best first.
    pub gains: Vec<Gain>,
    /// Those that do not.
    pub no_gain: Vec<String>,
    /// Those that would take more than their share of the limits.
    pub not_tried: Vec<String>,
    /// The player's own choices that make a difference.
    pub verdicts: Vec<Verdict>,
}

/// A matchup with one more effect.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The effect.
    pub effect: String,
    /// What it adds to the mean damage.
    #[serde(serialize_with = "as_text")]
    pub damage: BigRational,
    /// The chance to destroy the target with it, if that has Wounds.
    #[serde(serialize_with = "as_text")]
    pub destroyed: Option<BigRational>,
}

/// Whether a choice pays.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The choice.
    pub tactic: Tactic,
    /// What it adds to the mean damage. It is never zero.
    #[serde(serialize_with = "as_text")]
    pub damage: BigRational,
}

/// Something that a player may choose to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tactic {
    /// Using the hit re-rolls that it has on every roll that is not critical.
    FishForHits,
    /// The same if it were given hit re-rolls, against using those on misses.
    FishGivenHitRerolls,
    /// Using the wound re-rolls that it has on every roll that is not critical.
    FishForWounds,
    /// The same if it were given wound re-rolls, against using those on failures.
    FishGivenWoundRerolls,
    /// Rolling to wound in spite of Lethal Hits.
    DeclineLethalHits,
}

fn bonuses() -> [Rule; 14] {
    use Rule::*;
    [
        ToHit(1),
        ToWound(1),
        RerollHits,
        RerollHitOnes,
        RerollOneHit,
        RerollWounds,
        RerollWoundOnes,
        RerollOneWound,
        RerollDamage,
        Strength(1),
        ImproveAp(1),
        LethalHits,
        SustainedHits(1.into()),
        HalfRange,
    ]
}

impl WhatHelps {
    pub(super) fn of(matchup: &Matchup, odds: &Odds, work: &Work) -> Result<Self> {
        let before = odds.damage().mean();
        let gain = |matchup: &Matchup, rule: &Rule| {
            work.extra(|budget| {
                let after = matchup.clone().with(rule.clone()).resolve_unless_like(odds, budget)?;
                let after = after.as_ref().unwrap_or(odds);
                let damage = difference(&after.damage().mean(), &before);
                Ok(Gain { effect: rule.to_string(), damage, destroyed: after.destroyed() })
            })
        };
        let (mut found, mut added) = (Self::default(), Vec::new());
        for rule in bonuses() {
            match gain(matchup, &rule)? {
                Extra::Found(gain) if gain.damage.is_zero() => found.no_gain.push(gain.effect),
                Extra::Found(gain) => {
                    added.push((rule, gain.damage.clone()));
                    found.gains.push(gain);
                }
                _ => found.not_tried.push(rule.to_string()),
            }
        }
        found.gains.order_by(|a, b| b.damage.cmp(&a.damage));

        let verdict = |tactic, rule: &Rule| -> Result<_> {
            let changed = gain(matchup, rule)?.found().filter(|gain| !gain.damage.is_zero());
            Ok(changed.map(|gain| Verdict { tactic, damage: gain.damage }))
        };
        for (reroll, fishing, as_it_is, given_rerolls) in [
            (Rule::RerollHits, Rule::FishWithHitRerolls, Tactic::FishForHits, Tactic::FishGivenHitRerolls),
            (
                Rule::RerollWounds,
                Rule::FishWithWoundRerolls,
                Tactic::FishForWounds,
                Tactic::FishGivenWoundRerolls,
            ),
        ] {
            if let Some(verdict) = verdict(as_it_is, &fishing)? {
                found.verdicts.push(verdict);
            } else if let Some((_, plain)) = added.iter().find(|(rule, _)| *rule == reroll)
                && let Extra::Found(fished) = gain(&matchup.clone().with(reroll), &fishing)?
            {
                let damage = difference(&fished.damage, plain);
                if damage.is_positive() {
                    found.verdicts.push(Verdict { tactic: given_rerolls, damage });
                }
            }
        }
        found.verdicts.extend(verdict(Tactic::DeclineLethalHits, &Rule::DeclineLethalHits)?);
        Ok(found)
    }
}
