//! How an attacker crosses the distance to its target.

use num_rational::BigRational;

use crate::dist::{Poly, in_shares};
use crate::error::{Error, Result};
use crate::systems::wh40k::abilities::slot::effect_lists;
use crate::systems::wh40k::{Assumption, Condition, Edition, Effect, Matchup, Phase, Rule, Side};

const LONGEST_CHARGE: i64 = 12;

/// A D6 to advance, 2D6 to charge, and the same again.
const ROLLS: u64 = 6 * 36 * 36;

/// How many of the [`ROLLS`] make a charge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reaches(u64);

/// What a unit brings to a charge.
pub(crate) struct Charger {
    movement: i64,
    bonus: i64,
    rerolls: bool,
    advances: bool,
    edition: Edition,
}

impl Reaches {
    pub fn chance(self) -> BigRational {
        BigRational::new(self.0.into(), ROLLS.into())
    }

    /// What is left `after` the attacks if the charge is made, and as `before` if it is not.
    pub fn blend(self, after: &Poly, before: &Poly) -> Poly {
        in_shares(&[(self.0, after), (ROLLS - self.0, before)], ROLLS).reduced()
    }
}

impl Charger {
    /// `None` if some of its models have no M. The `matchup` has only plain effects.
    pub fn new(matchup: &Matchup, side: &Side, edition: Edition) -> Option<Self> {
        fn sure<'a>(effects: impl Iterator<Item = &'a Effect>) -> Vec<&'a Rule> {
            let holds = |it: &&Effect| it.conditions.iter().all(|it| *it == Condition::Phase(Phase::Melee));
            effects.filter(holds).map(|effect| &effect.rule).collect()
        }
        let bonus = |rules: &Vec<&Rule>| -> i64 {
            rules.iter().map(|rule| if let Rule::ToCharge(more) = rule { (*more).into() } else { 0 }).sum()
        };
        let shared = sure(side.grants().chain(&matchup.effects));
        // A joined unit makes one roll, so what each of its parts has counts once.
        let of_parts: Vec<_> =
            side.units().map(|it| sure(it.unit.effects.iter().chain(&it.effects))).collect();
        let has = |rule: Rule| of_parts.iter().flatten().chain(&shared).any(|own| **own == rule);
        Some(Self {
            movement: side.movement()?.into(),
            bonus: bonus(&shared) + of_parts.iter().map(bonus).max_by_key(|it| it.abs()).unwrap_or(0),
            rerolls: has(Rule::RerollCharge),
            advances: has(Rule::AdvanceAndCharge),
            edition,
        })
    }

    fn reaches(&self, distance: i64) -> Reaches {
        let after = |advance: i64| {
            let gap = distance - self.movement - if self.advances { advance } else { 0 };
            let needed = self.edition.charge_needed(gap) - self.bonus;
            let makes_it = |roll: &i64| gap <= LONGEST_CHARGE && roll / 6 + roll % 6 + 2 >= needed;
            let made = (0..36).filter(makes_it).count() as u64;
            made * 36 + if self.rerolls { (36 - made) * made } else { 0 }
        };
        Reaches((1..=6).map(after).sum())
    }

    /// The longest distance from which it makes its charge at least this often.
    pub fn threat_range(&self, percent: u64) -> Option<i64> {
        let longest = self.movement + 6 + LONGEST_CHARGE;
        (self.movement..=longest).rfind(|&distance| self.reaches(distance).0 * 100 >= percent * ROLLS)
    }
}

impl Side {
    /// That of its slowest model.
    fn movement(&self) -> Option<u32> {
        self.living_models().iter().map(|model| model.movement).min().flatten()
    }
}

impl Matchup {
    pub(crate) fn has_distance(&self) -> bool {
        self.all_effects().any(|effect| matches!(effect.rule, Rule::Distance(_)))
    }

    /// From an `attacker` to the target. One on a name comes before one for all.
    fn distance(&self, attacker: &Side) -> Option<u32> {
        let mut effects = attacker.all_effects().chain(self.target.all_effects()).chain(&self.effects);
        effects.find_map(|effect| if let Rule::Distance(inches) = effect.rule { Some(inches) } else { None })
    }

    /// The ways in which an `attacker` may come to its target, each as what is then true of it.
    pub(crate) fn approaches(&self, attacker: &Side) -> Result<Vec<Vec<Rule>>> {
        let Some(distance) = self.distance(attacker) else { return Ok(vec![Vec::new()]) };
        if attacker.uses(Phase::Melee) {
            return Ok(vec![vec![Rule::Charged]]);
        }
        let on_names = attacker.units().chain(self.target.units()).flat_map(|deployed| &deployed.effects);
        let said: Vec<_> = on_names.chain(&self.effects).map(|effect| &effect.rule).collect();
        if said.iter().any(|rule| matches!(rule, Rule::Range(_))) {
            return Err(Error::invalid("this has both a `distance` and a `range`")
                .help("keep `distance` for the gap before it moves, or `range` for the gap as it shoots"));
        }
        let movement = attacker.movement().filter(|_| !said.contains(&&Rule::Stationary));
        let moved = movement.map(|inches| vec![Rule::Range(distance.saturating_sub(inches).max(1))]);
        Ok([vec![Rule::Stationary, Rule::Range(distance)]].into_iter().chain(moved).collect())
    }

    /// How an `attacker` came, once one of its [`approaches`](Self::approaches) is among its effects.
    pub(super) fn approach(&self, attacker: &Side, edition: Edition) -> Result<Option<Assumption>> {
        let Some(distance) = self.distance(attacker) else { return Ok(None) };
        if !attacker.uses(Phase::Melee) {
            let range = |it: &Effect| if let Rule::Range(inches) = it.rule { Some(inches) } else { None };
            return Ok(attacker.effects.iter().find_map(range).map(|range| match range {
                _ if attacker.movement().is_none() => Assumption::CannotMove,
                _ if attacker.effects.contains(&Rule::Stationary.into()) => Assumption::Stands(range),
                _ => Assumption::MovesTo(range),
            }));
        }
        let charger = Charger::new(self, attacker, edition).ok_or_else(|| {
            Error::invalid(format!("`{attacker}` has no M, so it is not known how far it moves"))
                .help("give each of its models one, as in `5x M6\" T4 Sv3+ W2`")
        })?;
        Ok(Some(Assumption::Charges(charger.movement, charger.reaches(distance.into()))))
    }

    /// The same, once its one attacker has made its charge.
    pub(crate) fn having_charged(&self) -> Self {
        let mut matchup = self.clone();
        let is_kept = |effect: &Effect| !matches!(effect.rule, Rule::Distance(_));
        for side in matchup.attackers.iter_mut().chain([&mut matchup.target]) {
            effect_lists(side).into_iter().for_each(|(_, effects)| effects.retain(is_kept));
        }
        matchup.effects.retain(is_kept);
        matchup.with(Rule::Charged)
    }
}
