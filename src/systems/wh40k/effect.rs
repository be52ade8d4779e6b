//! A rule, and when it holds.

use super::{Phase, Rule};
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Target(Test),
    Phase(Phase),
    Situation(Rule),
    /// S > T.
    Stronger,
}

/// Any of some keywords, or none of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub keywords: Vec<Name>,
    pub negated: bool,
}

impl Test {
    pub fn passes(&self, keywords: &[Name]) -> bool {
        self.keywords.iter().any(|keyword| keywords.contains(keyword)) != self.negated
    }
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

    /// Only in a situation, such as [`Rule::Stationary`].
    pub fn in_situation(self, situation: Rule) -> Self {
        self.when(Condition::Situation(situation))
    }

    /// Only when the attack's Strength is above the target's Toughness.
    pub fn when_stronger(self) -> Self {
        self.when(Condition::Stronger)
    }

    fn when(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }
}
