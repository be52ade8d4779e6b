//! How long a fight lasts.
//!
//! Damage is counted in fifths, before Def: a hit is `5 × roll + Str` of them. That keeps it whole.

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use serde::Serialize;

use super::{Damage, Fight};
use crate::dist::{
    Dist, FairDice, Poly, as_text, cost_of_mean_draws, fraction, mean_draws_to_reach, product,
};
use crate::error::{Budget, Cost, Error, Result, within};

/// The chance to have won is followed until it passes 99.9%, or for this many rounds.
const MOST_ROUNDS: u32 = 1_000;

/// The odds of a fight in the RPG system: one attack a round, until the defender falls.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Of each attack.
    #[serde(serialize_with = "as_text")]
    pub hit_chance: BigRational,
    /// The lowest and highest damage roll.
    pub base_damage: [i64; 2],
    /// What those deal after Str and Def.
    #[serde(serialize_with = "as_text")]
    pub effective_damage: [BigRational; 2],
    /// The mean damage of a hit.
    #[serde(serialize_with = "as_text")]
    pub damage_per_hit: BigRational,
    /// The same, with misses counted.
    #[serde(serialize_with = "as_text")]
    pub damage_per_round: BigRational,
    /// HP over the damage per round, which ignores overkill. `None` for never.
    #[serde(serialize_with = "as_text")]
    pub estimated_rounds: Option<BigRational>,
    /// The exact mean. `None` for never.
    #[serde(serialize_with = "as_text")]
    pub mean_rounds: Option<BigRational>,
    /// The chance to have won by each round from the first, until it passes 99.9% or for 1,000 rounds.
    #[serde(serialize_with = "as_text")]
    pub defeated_by_round: Vec<BigRational>,
}

/// A fight in whole numbers.
struct Race {
    roll: Poly,
    /// The same roll, if it has a closed form.
    dice: Option<FairDice>,
    strength: i64,
    /// Fifths of damage that defeat the defender.
    goal: i64,
    hit_percent: u64,
}

impl Fight {
    pub fn resolve(&self, budget: &Budget) -> Result<Outcome> {
        let needs = |stat: &str, example: &str| {
            Error::invalid(format!("the {stat} is missing")).help(format!("add it, as in `{example}`"))
        };
        let accuracy = self.attacker.accuracy.ok_or_else(|| needs("attacker's Acc", "Acc70%"))?;
        let hp = self.defender.hp.ok_or_else(|| needs("defender's HP", "HP200"))?;
        within("HP", hp.into(), budget.limits.hit_points)?;
        let roll =
            self.attacker.damage.as_ref().ok_or_else(|| needs("attacker's Dmg", "Dmg20-40"))?.roll(budget)?;
        let (strength, armour) = (
            i64::from(self.attacker.strength.unwrap_or(0)),
            100 + u64::from(self.defender.defence.unwrap_or(0)),
        );
        let hit_percent = accuracy.saturating_sub(self.defender.evasion.unwrap_or(0)).min(100).into();
        let ways = roll.0.clone().reduced();
        let race = Race {
            dice: FairDice::of(&ways),
            roll: ways,
            strength,
            goal: (u64::from(hp) * armour).div_ceil(20) as i64,
            hit_percent,
        };

        let hit = Dist(race.roll.map(|roll| 5 * roll + strength));
        let to_damage = fraction(20, &armour.into());
        let hit_chance = fraction(hit_percent, &100_u8.into());
        let damage_per_hit = hit.mean() * &to_damage;
        let damage_per_round = &damage_per_hit * &hit_chance;
        let ends = !damage_per_round.is_zero();
        if ends {
            budget.spend(race.cost(&hit))?;
        }
        Ok(Outcome {
            base_damage: [roll.min(), roll.max()],
            effective_damage: [hit.min(), hit.max()]
                .map(|fifths| &to_damage * BigRational::from_integer(fifths.into())),
            estimated_rounds: ends.then(|| BigRational::from_integer(hp.into()) / &damage_per_round),
            mean_rounds: ends
                .then(|| product(&mean_draws_to_reach(&hit, race.goal as u64), &hit_chance.recip())),
            defeated_by_round: if ends { race.defeated_by_round() } else { Vec::new() },
            hit_chance,
            damage_per_hit,
            damage_per_round,
        })
    }
}

impl Damage {
    fn roll(&self, budget: &Budget) -> Result<Dist> {
        let roll = match *self {
            Self::Dice(ref dice) => dice.distribution_with(budget)?,
            Self::Range(low, high) => {
                within("damage", high.into(), budget.limits.hit_points)?;
                Dist::uniform(low.into()..=high.into())
            }
        };
        if roll.min() < 0 {
            return Err(
                Error::invalid("Dmg can be negative").help("put a floor under it, as in `Dmg=max(0, D6-3)`")
            );
        }
        within("damage", roll.max() as u64, budget.limits.hit_points)?;
        Ok(roll)
    }
}

impl Race {
    /// The highest total of `hits` rolls that still leaves the defender standing.
    fn survivable(&self, hits: u32) -> i64 {
        (self.goal - 1 - i64::from(hits) * self.strength).div_euclid(5)
    }

    fn can_end_in_time(&self) -> bool {
        self.survivable(MOST_ROUNDS) < self.roll.highest() * i64::from(MOST_ROUNDS)
    }

    /// The defender stands after `n` rounds with the chance that is the sum over `k` of
    /// `C(n, k) × hit^k × miss^(n-k) × (the chance to survive k hits)`. Pascal's triangle builds that
    /// sum a diagonal at a time, with only small multipliers.
    fn defeated_by_round(&self) -> Vec<BigRational> {
        if !self.can_end_in_time() {
            return vec![BigRational::zero(); MOST_ROUNDS as usize];
        }
        let (hit, whole) = fraction(self.hit_percent, &100_u8.into()).into_raw();
        let miss = (&whole - &hit).magnitude() * self.roll.denominator();
        let (hit, each_round) = (hit.magnitude(), whole.magnitude() * self.roll.denominator());
        let (mut totals, mut diagonal, mut denominator) =
            (Poly::point(0), vec![BigUint::one()], BigUint::one());
        // Rolls that end the fight by themselves add nothing to the totals that survive.
        let roll = self.roll.filter(|roll| roll <= self.survivable(1));
        let mut defeated = Vec::new();
        for round in 1..=MOST_ROUNDS {
            let mut standing = match self.dice {
                Some(dice) => dice.rolled(round).ways_up_to(self.survivable(round)),
                None => {
                    totals = totals.times(&roll, self.survivable(round));
                    totals.weight_where(|_| true)
                }
            };
            for entry in &mut diagonal {
                let next = &*entry * &miss + &standing * hit;
                *entry = std::mem::replace(&mut standing, next);
            }
            denominator *= &each_round;
            defeated.push(fraction(&denominator - &standing, &denominator));
            if &standing * 1000_u32 < denominator {
                break;
            }
            diagonal.push(standing);
        }
        defeated
    }

    fn cost(&self, hit: &Dist) -> Cost {
        let roll_bits = self.roll.denominator().bits() as f64;
        let mut cost = cost_of_mean_draws(hit, self.goal as u64);
        if self.can_end_in_time() {
            let most_hits = self.goal as f64 / hit.min() as f64 + 1.0;
            // Rounds are followed to 99.9%, which is some three standard deviations past the mean.
            let usual_hits = self.goal as f64 / hit.mean().to_f64().unwrap_or(1.0);
            let rounds = (usual_hits + 4.0 * usual_hits.sqrt() + 7.0) * 100.0 / self.hit_percent as f64;
            let rounds = rounds.min(MOST_ROUNDS.into());
            let hits = most_hits.min(rounds);
            let totals =
                (hits * (self.roll.highest() - self.roll.lowest()) as f64).min(self.goal as f64 / 5.0) + 1.0;
            let surviving = match self.dice {
                Some(dice) => dice.rolled(hits as u32).cost_of_ways().repeated(hits / 2.0),
                None => {
                    let products = hits * totals * (self.roll.len() as f64 + 3.0);
                    Cost::products(products, hits * roll_bits * 0.6, roll_bits)
                        + Cost::storage(2.0 * totals, hits * roll_bits)
                }
            };
            cost = cost
                + surviving
                + Cost::products(rounds * rounds * 2.0, rounds * (roll_bits + 7.0) / 2.0, roll_bits);
        }
        cost
    }
}
