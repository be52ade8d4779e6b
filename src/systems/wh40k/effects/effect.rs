//! A rule, and when it holds.

use super::table::Table;
use crate::dice::Comparison;
use crate::error::{Error, Result};
use crate::systems::wh40k::{Condition, Kind, Model, Phase, RollNeeded, Rule, SomeModels, Test, Unit};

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
        self.when(Condition::Target(Test::any(keywords)))
    }

    /// Only against a target with none of these keywords.
    pub fn except_against<'a>(self, keywords: impl IntoIterator<Item = &'a str>) -> Self {
        self.when(Condition::Target(Test { negated: true, ..Test::any(keywords) }))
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
        self.when(Condition::Strength(Comparison::Greater))
    }

    /// What it means in an ability, where cover and a worse AP can only be meant to protect their owner.
    pub(crate) fn as_ability(&self) -> Self {
        let rule = match self.rule {
            Rule::Cover => Rule::BenefitOfCover,
            Rule::WorsenAp(steps) => Rule::WorsenEnemyAp(steps),
            ref other => other.clone(),
        };
        Self { rule, conditions: self.conditions.clone() }
    }

    pub(crate) fn waits_for_a_critical(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Condition::Critical(_)))
    }

    /// Whether it can bear on the attacks of a `phase`.
    pub(crate) fn can_count_in(&self, phase: Phase) -> bool {
        let only = if self.rule.is_dealt_by_the_unit() {
            Some(self.phase_of_mortal_wounds())
        } else {
            self.rule.only_phase()
        };
        let is_other = |condition: &Condition| matches!(condition, Condition::Phase(own) if *own != phase);
        only.is_none_or(|only| only == phase)
            && !self.conditions.iter().any(is_other)
            && !self.rule.is_about_striking()
    }

    /// A unit deals mortal wounds when it shoots, unless the effect says `melee`.
    pub(crate) fn phase_of_mortal_wounds(&self) -> Phase {
        if self.conditions.contains(&Condition::Phase(Phase::Melee)) { Phase::Melee } else { Phase::Shooting }
    }

    /// What its conditions say of the models that have it.
    pub(crate) fn models(&self) -> impl Iterator<Item = &SomeModels> {
        self.conditions.iter().filter_map(Condition::models)
    }

    pub(crate) fn is_on_some_models(&self) -> bool {
        self.models().next().is_some()
    }

    /// Whether it is for this `model` of a `unit`, as far as its conditions name any.
    pub(crate) fn is_on(&self, model: &Model, unit: &Unit) -> bool {
        self.models().all(|models| models.include(model, unit))
    }

    /// As a model has it that is known to be one of those that it is on.
    pub(crate) fn on_any_model(mut self) -> Self {
        self.conditions.retain(|condition| condition.models().is_none());
        self
    }

    /// Whether it is part of what the target is. More Toughness is, if it is only for some models.
    pub(crate) fn is_fixed(&self) -> bool {
        self.rule.is_fixed() || (self.is_on_some_models() && self.is_in_profile())
    }

    /// Whether it is the same as a change to its model's own line.
    pub(crate) fn is_in_profile(&self) -> bool {
        self.conditions.iter().all(|condition| condition.models().is_some())
            && matches!(
                self.rule,
                Rule::Wounds(_) | Rule::SetWounds(_) | Rule::SetToughness(_) | Rule::Toughness(_)
            )
    }

    /// Refuses an impossible roll, and a condition that could never be judged.
    pub(crate) fn check(&self) -> Result<()> {
        let rule = &self.rule;
        rule.roll().map(RollNeeded::new).transpose()?;
        for condition in &self.conditions {
            let why = match condition {
                Condition::Switch(_) | Condition::On(_) => continue,
                _ if rule.is_fixed() => "is the same for every attack",
                Condition::Situation(other) if other.entry().kind != Kind::Situation => {
                    return Err(Error::invalid(format!(
                        "`{other}` is not a situation, so nothing can wait for it"
                    )));
                }
                Condition::Strength(_) if rule.comes_before_strength() => {
                    "is settled before Strength meets Toughness"
                }
                Condition::Critical(_) if !rule.can_follow_a_critical() => {
                    "is not a gain in AP, damage or Precision"
                }
                Condition::AtMost(_) if !rule.is_dealt_by_the_unit() => "is no number of mortal wounds",
                Condition::Unless { other, .. }
                    if matches!(**other, Condition::Situation(_) | Condition::Beyond(_))
                        && Table::takes(rule) =>
                {
                    "is settled with the situation"
                }
                Condition::Per(_) if !rule.adds_up() => "does not add up",
                _ => continue,
            };
            return Err(Error::invalid(format!("`{rule}` {why}, so it cannot wait for `{condition}`")));
        }
        Ok(())
    }

    pub(crate) fn when(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }
}
