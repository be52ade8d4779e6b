//! What is true of the table for one weapon, as opposed to what the rules give it.

use std::mem::discriminant;

use crate::systems::wh40k::{Kind, Rule, Weapon};

#[derive(Clone)]
pub(crate) struct Table<'a> {
    situations: Vec<&'a Rule>,
    /// The weapon's range, with what is added to it.
    pub range: Option<u32>,
}

impl<'a> Table<'a> {
    pub fn new(weapon: &Weapon) -> Self {
        Self { situations: Vec::new(), range: weapon.range }
    }

    /// Whether a rule belongs here.
    pub fn takes(rule: &Rule) -> bool {
        rule.entry().kind == Kind::Situation || matches!(rule, Rule::BenefitOfCover | Rule::LongerRange(_))
    }

    pub fn add(&mut self, rule: &'a Rule) {
        match rule {
            Rule::LongerRange(inches) => self.range = self.range.map(|range| range.saturating_add(*inches)),
            Rule::BenefitOfCover => self.situations.push(&Rule::Cover),
            situation => self.situations.push(situation),
        }
    }

    /// Whether the `situation` holds, with any number.
    pub fn has(&self, situation: &Rule) -> bool {
        let is_near = || self.range.is_some_and(|range| self.distances().any(|inches| inches <= range / 2));
        self.situations.iter().any(|&known| discriminant(known) == discriminant(situation))
            || (matches!(situation, Rule::HalfRange) && is_near())
    }

    /// The inches to the target, if the question gives them.
    pub fn distance(&self) -> Option<u32> {
        self.distances().max()
    }

    fn distances(&self) -> impl Iterator<Item = u32> {
        self.situations
            .iter()
            .filter_map(|rule| if let Rule::Range(inches) = **rule { Some(inches) } else { None })
    }

    /// The natural roll that shots need, if they are overwatch.
    pub fn overwatch(&self) -> Option<i64> {
        let roll = |rule: &&Rule| if let Rule::Overwatch(roll) = **rule { Some(roll.into()) } else { None };
        self.situations.iter().filter_map(roll).min()
    }
}
