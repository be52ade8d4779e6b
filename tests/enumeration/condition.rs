//! Judges an effect's condition.

use std::cmp::Ordering;

use crate::effect::{Condition, Effect, Rule, Whose};
use crate::keyword::Keywords;
use crate::scope::Scope;
use crate::side::Remaining;

impl Scope<'_> {
    /// How often the effect counts: not at all, once, or once for each few models.
    pub fn times(self, Effect { rule, condition }: Effect) -> i32 {
        let times = |condition| self.times(Effect { rule, condition });
        let is_all = |set: &Keywords| set.chunks(1).all(|keyword| self.target_is(keyword));
        let holds = match condition {
            Condition::Both(&first, &second) => return times(first) * times(second),
            Condition::Per { models, whose, up_to } => {
                // A unit's own mortal wounds count its own models.
                let is_its_own =
                    whose == Whose::Own && rule.needs_no_weapon() && !self.bearer.models.is_empty();
                let left = if is_its_own { self.bearer.remaining() } else { self.remaining(whose, rule) };
                let times = left.models / models;
                return up_to.map_or(times, |most| times.min(most));
            }
            Condition::Always | Condition::AtMost(_) => true,
            Condition::Unless(&other) => times(other) == 0,
            Condition::Is(keywords) => self.target_is(keywords),
            Condition::IsNot(keywords) => !self.target_is(keywords),
            Condition::IsAllOf(sets) => sets.iter().any(is_all),
            Condition::IsNotAllOf(sets) => !sets.iter().any(is_all),
            Condition::AttackerIs(keywords) => self.attacker.is(keywords),
            Condition::During(phase) => self.line.phase == phase,
            Condition::Situation(Rule::HalfRange) => self.at_half_range(),
            Condition::Situation(Rule::Range(inches)) | Condition::Within(inches) => {
                self.distance().is_some_and(|away| away <= inches)
            }
            Condition::Beyond(inches) => self.is_beyond(inches),
            Condition::Situation(situation) => self.states(situation),
            Condition::StrengthIs(orders) => {
                self.attack.strength_to_toughness.is_some_and(|order| orders.contains(&order))
            }
            Condition::WeaponIs(numbers) => numbers.contains(&self.line.number),
            Condition::WeaponIsNot(numbers) => !numbers.contains(&self.line.number),
            Condition::WeaponHas(abilities) => !self.only(|rule| abilities.contains(&rule)).is_empty(),
            Condition::DamageIs(points) => self.attack.flat_damage == Some(points),
            Condition::Critical(roll) => self.attack.criticals.has(roll),
            Condition::BelowStartingStrength(whose) => self.remaining(whose, rule).below_starting_strength,
            Condition::BelowHalfStrength(whose) => self.remaining(whose, rule).below_half_strength,
        };
        holds.into()
    }

    /// A defence's own unit is the target.
    fn remaining(self, whose: Whose, rule: Rule) -> Remaining {
        if whose == Whose::Target || rule.is_defence() {
            self.picked.remaining
        } else {
            self.attacker.remaining()
        }
    }
}

pub const STRONGER: Condition = Condition::StrengthIs(&[Ordering::Greater]);
