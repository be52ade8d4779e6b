//! Step 4: the wound roll.

use super::check::Rerolls;
use super::{Check, Context, at_least_one};
use crate::dist::Poly;
use crate::error::Result;
use crate::systems::wh40k::Rule;

const MOST_STRENGTH: u64 = 10_000;

/// All of the roll but Strength and Toughness, which can differ from one batch to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WoundRoll {
    modifier: i64,
    critical: i64,
    pub rerolls: Rerolls,
}

impl WoundRoll {
    pub fn check(self, strength: i64, toughness: i64) -> Check {
        let needed = match strength {
            _ if strength >= 2 * toughness => 2,
            _ if strength > toughness => 3,
            _ if strength == toughness => 4,
            _ if 2 * strength <= toughness => 6,
            _ => 5,
        };
        Check::new(needed - self.modifier, self.critical, self.rerolls)
    }
}

impl Context<'_> {
    pub fn strength(&self) -> Result<Poly> {
        let Some(stats) = self.weapon.characteristics() else { return Ok(Poly::point(1)) };
        let roll = self.roll(&stats.strength, "Strength", MOST_STRENGTH)?;
        Ok(match self.rules.sum(Rule::Strength) {
            0 => roll,
            bonus => roll.map(|strength| at_least_one(strength + bonus, strength)),
        })
    }

    pub fn wound_roll(&mut self) -> WoundRoll {
        let lance = self.triggers(self.rules.has(Rule::Lance), Rule::Charged);
        let rules = &self.rules;
        let failures = rules.has(Rule::RerollWounds) || rules.has(Rule::TwinLinked);
        let fishes =
            rules.has(Rule::FishForCriticalWounds) || (failures && rules.has(Rule::FishWithWoundRerolls));
        WoundRoll {
            modifier: (rules.sum(Rule::ToWound) + rules.sum(Rule::ToBeWounded) + i64::from(lance))
                .clamp(-1, 1),
            critical: rules.numbers(Rule::Anti).chain(rules.numbers(Rule::CriticalWounds)).fold(6, i64::min),
            rerolls: Rerolls::new(
                rules,
                [rules.has(Rule::RerollWoundOnes), failures, fishes],
                Rule::RerollOneWound,
            ),
        }
    }
}
