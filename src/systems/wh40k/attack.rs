//! One attack once every effect is applied, with nothing left of how it was written.

use super::assumption::Assumptions;
use super::in_force::{InForce, Source};
use super::steps::{Context, Harm, HitRoll, SingleUses, WoundRoll};
use super::{Assumption, Phase, RollNeeded, Rule, Target};
use crate::dist::Poly;
use crate::error::Result;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attack {
    /// `None` needs no roll.
    pub hit: Option<HitRoll>,
    /// `None` needs no roll.
    pub wound_roll: Option<WoundRoll>,
    /// The kinds of wound that it can inflict, in the order that they land. The first is the ordinary one.
    pub wounds: Vec<Wound>,
    /// Which of those a critical wound is.
    pub critical: usize,
    /// Attacks that differ in these are rolled apart, even against a target to which it is all the same.
    profile: Option<(Phase, i64, Poly)>,
}

/// A wound, before any save.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wound {
    pub kind: WoundKind,
    pub precision: bool,
    /// For each group of the target.
    pub against: Vec<Blow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WoundKind {
    Ordinary,
    Devastating,
}

/// What a wound does to one model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blow {
    pub save: Option<RollNeeded>,
    pub harm: Harm,
}

impl Attack {
    pub(super) fn new<'a>(context: &mut Context<'a>, target: &'a Target) -> Result<Self> {
        let shared = context.rules.clone();
        let precision = aims(shared.has(Rule::Precision), &shared, target, context.assumptions);
        let (roll, bonus) = (context.damage_roll(&shared)?, context.damage_bonus(&shared));
        let (hit, wound_roll) = (context.hit_roll()?, Some(context.wound_roll()));

        let mut wounds = vec![Wound { kind: WoundKind::Ordinary, precision, against: Vec::new() }];
        if shared.has(Rule::DevastatingWounds) {
            wounds.push(Wound { kind: WoundKind::Devastating, precision, against: Vec::new() });
        }
        for model in target.groups.iter().map(|group| &group.model) {
            let rules = shared.clone().and(&model.effects);
            for wound in &mut wounds {
                let save = if wound.kind == WoundKind::Ordinary { context.save(model, &rules) } else { None };
                wound.against.push(Blow { save, harm: context.harm(&roll, model, &rules, wound.kind)? });
            }
        }

        let damage = if bonus == 0 { roll } else { roll.map(|damage| damage + bonus) };
        let profile = Some((context.weapon.phase, context.ap(&shared), damage));
        let attack = Self { hit, wound_roll, critical: wounds.len() - 1, wounds, profile };
        context.assumptions.add_if(!attack.single_uses().is_empty(), Assumption::SingleRerollAtFirstChance);
        Ok(attack)
    }

    /// One plain mortal wound. It is no attack, so what its unit's attacks have does not aim it.
    pub(super) fn mortal_wound<'a>(
        rules: &InForce<'a>,
        target: &'a Target,
        assumptions: &mut Assumptions,
    ) -> Self {
        let precision = aims(rules.has_from(Source::Weapon, Rule::Precision), rules, target, assumptions);
        let against = target.groups.iter().map(|group| Blow {
            save: None,
            harm: Harm::mortal_wound(&group.model, &rules.clone().and(&group.model.effects)),
        });
        let wound = Wound { kind: WoundKind::Ordinary, precision, against: against.collect() };
        Self { hit: None, wound_roll: None, wounds: vec![wound], critical: 0, profile: None }
    }

    /// Apart from the wound roll, which depends on the Toughness that it meets.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let Self { hit, wound_roll: _, wounds, critical, profile } = other;
        (&self.hit, &self.wounds, &self.critical, &self.profile) == (hit, wounds, critical, profile)
    }

    pub fn most_hits(&self) -> i64 {
        self.hit.as_ref().map_or(1, HitRoll::most_hits)
    }

    pub fn has_precision(&self) -> bool {
        self.wounds.iter().any(|wound| wound.precision)
    }

    /// The abilities that it may use up.
    pub fn single_uses(&self) -> SingleUses {
        let of_hits = self.hit.as_ref().map(|hit| hit.check.rerolls.single_uses());
        of_hits.unwrap_or_default()
            | self.wound_roll.map(|roll| roll.rerolls.single_uses()).unwrap_or_default()
    }
}

/// Whether wounds go for a character.
fn aims(has_precision: bool, rules: &InForce, target: &Target, assumptions: &mut Assumptions) -> bool {
    let aims = has_precision && !rules.has(Rule::NoPrecision) && target.is_led();
    assumptions.add_if(aims, Assumption::PrecisionUsed);
    aims
}
