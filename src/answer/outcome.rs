//! The odds of any kind of question, and the figures that the kinds share.

use std::borrow::Cow;

use num_rational::BigRational;
use serde::Serialize;

use super::{Attack, Cheapest, Duel, Effort, Fight, HowMany, Plan, Ranking, Review, Roll};
use crate::dist::{Dist, sum};

/// The odds, for each kind of question.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Of a dice expression.
    Roll(Box<Roll>),
    /// Of a Warhammer 40,000 matchup.
    Attack(Box<Attack>),
    /// Of a duel.
    Duel(Box<Duel>),
    /// Of a fight in the RPG system.
    Fight(Box<Fight>),
    /// Of `plan`.
    Plan(Box<Plan>),
    /// Of `cheapest`.
    Cheapest(Box<Cheapest>),
    /// Of `how many`.
    HowMany(Box<HowMany>),
    /// Of `rank`.
    Ranking(Box<Ranking>),
    /// Of `review`.
    Review(Box<Review>),
}

impl Outcome {
    /// If it ends in a decision, one sentence that a player can act on.
    pub fn advice(&self) -> Option<&str> {
        match self {
            Self::Attack(attack) => {
                let of_fight = attack.strike_back.as_ref().map(|back| &*back.advice);
                attack
                    .control
                    .as_ref()
                    .map(|control| &*control.advice)
                    .or(of_fight)
                    .or(attack.advice.as_deref())
            }
            Self::Plan(plan) => Some(&plan.advice),
            Self::Cheapest(cheapest) => Some(&cheapest.advice),
            Self::HowMany(how_many) => Some(&how_many.advice),
            Self::Ranking(ranking) => Some(&ranking.advice),
            Self::Review(review) => Some(&review.advice),
            Self::Roll(_) | Self::Duel(_) | Self::Fight(_) => None,
        }
    }

    /// The wounds or HP that the target loses, or the total of a roll, where there is such a distribution.
    pub fn damage(&self) -> Option<Cow<'_, Dist>> {
        match self {
            Self::Roll(roll) => Some(Cow::Borrowed(&roll.total)),
            Self::Duel(duel) => Some(Cow::Owned(duel.dealt())),
            _ => Some(Cow::Borrowed(&self.attack()?.damage)),
        }
    }

    /// The mean of that. For a plan it is over all the targets, and for an RPG fight it is for one round.
    /// A ranking and a review have none, and give 0.
    pub fn mean_damage(&self) -> BigRational {
        match (self, self.damage()) {
            (_, Some(damage)) => damage.mean(),
            (Self::Fight(fight), _) => fight.damage_per_round.clone(),
            _ => self.efforts().iter().fold(BigRational::default(), |all, own| sum(&all, &own.mean_damage)),
        }
    }

    /// The models slain, where there is such a distribution.
    pub fn slain(&self) -> Option<Cow<'_, Dist>> {
        match self {
            Self::Duel(duel) => Some(Cow::Owned(duel.defender.hp.map(|left| (left == 0).into()))),
            _ => self.attack()?.slain.as_ref().map(Cow::Borrowed),
        }
    }

    /// The chance to destroy the target, if there is just one and it can die; or that a comparison holds.
    pub fn destroyed(&self) -> Option<&BigRational> {
        match (self, self.efforts()) {
            (Self::Roll(roll), _) => roll.chance.as_ref(),
            (Self::Duel(duel), _) => Some(&duel.defender.dies),
            (_, [only]) => Some(&only.destroyed),
            _ => self.attack()?.destroyed.as_ref(),
        }
    }

    /// Whether it has figures for many attackers or armies, and none of its own.
    pub(crate) fn is_of_many(&self) -> bool {
        matches!(self, Self::Ranking(_) | Self::Review(_))
    }

    fn attack(&self) -> Option<&Attack> {
        match self {
            Self::Attack(attack) => Some(attack),
            Self::HowMany(how_many) => Some(&how_many.attack),
            _ => None,
        }
    }

    fn efforts(&self) -> &[Effort] {
        match self {
            Self::Plan(plan) => &plan.efforts,
            Self::Cheapest(cheapest) => std::slice::from_ref(&cheapest.effort),
            _ => &[],
        }
    }

    pub(super) fn distributions(&self) -> Vec<&Dist> {
        match self {
            Self::Roll(roll) => vec![&roll.total],
            Self::Attack(attack) => attack.distributions(),
            Self::HowMany(how_many) => how_many.attack.distributions(),
            Self::Duel(duel) => vec![&duel.attacker.hp, &duel.defender.hp],
            Self::Fight(_) | Self::Plan(_) | Self::Cheapest(_) | Self::Ranking(_) | Self::Review(_) => {
                Vec::new()
            }
        }
    }
}
