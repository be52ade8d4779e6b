//! A rule, and when it holds.

use super::{Condition, Kind, Phase, RollNeeded, Rule, Test};
use crate::error::{Error, Result};
use crate::systems::Name;

/// A [`Rule`] with the conditions under which it holds, all of which must be met.
///
/// ```
/// use oddsmith::wh40k::{Effect, Rule};
///
/// let effect = Effect::from(Rule::LethalHits).except_against(["Monster", "Vehicle"]);
/// assert_eq!(effect.to_string(), "Lethal Hits: non-Monster/Vehicle");
/// assert_eq!(effect, "LETHAL HITS: non-MONSTER/VEHICLE".parse()?);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub(crate) rule: Rule,
    pub(crate) conditions: Vec<Condition>,
}

impl From<Rule> for Effect {
    fn from(rule: Rule) -> Self {
        Self { rule, conditions: Vec::new() }
    }
}

impl Effect {
    /// Only against a target with one of these keywords.
    pub fn against<'a>(self, keywords: impl IntoIterator<Item = &'a str>) -> Self {
        self.when(Condition::Target(Test {
            keywords: keywords.into_iter().map(Name::new).collect(),
            negated: false,
        }))
    }

    /// Only against a target with none of these keywords.
    pub fn except_against<'a>(self, keywords: impl IntoIterator<Item = &'a str>) -> Self {
        self.when(Condition::Target(Test {
            keywords: keywords.into_iter().map(Name::new).collect(),
            negated: true,
        }))
    }

    /// Only for the attacks of one phase.
    pub fn during(self, phase: Phase) -> Self {
        self.when(Condition::Phase(phase))
    }

    /// Only in a situation, such as [`Rule::Stationary`]. [`Rule::Range`] means within that range.
    pub fn in_situation(self, situation: Rule) -> Self {
        self.when(Condition::in_situation(situation))
    }

    /// Only when the attack's Strength is above the target's Toughness.
    pub fn when_stronger(self) -> Self {
        self.when(Condition::Stronger)
    }

    /// Refuses an impossible roll, and a condition that could never be judged.
    pub(crate) fn check(&self) -> Result<()> {
        self.rule.roll().map(RollNeeded::new).transpose()?;
        for condition in &self.conditions {
            match condition {
                _ if self.rule.is_fixed() => {
                    return Err(Error::invalid(format!(
                        "`{}` is the same for every attack, so it cannot wait for `{condition}`",
                        self.rule
                    )));
                }
                Condition::Situation(rule) if rule.entry().kind != Kind::Situation => {
                    return Err(Error::invalid(format!(
                        "`{rule}` is not a situation, so nothing can wait for it"
                    )));
                }
                _ if condition.compares_strength() && self.rule.comes_before_strength() => {
                    return Err(Error::invalid(format!(
                        "`{}` is settled before Strength meets Toughness, so it cannot wait for `{condition}`",
                        self.rule
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn when(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }
}
