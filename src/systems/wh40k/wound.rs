//! A wound before any save, and what it would do to each model of the target.

use super::assumption::Assumptions;
use super::in_force::InForce;
use super::steps::{Context, Harm};
use super::{Assumption, Critical, RollNeeded, Rule};
use crate::dist::Poly;
use crate::error::Result;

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
    /// A mortal wound that comes as well as an attack.
    Extra,
}

/// What a wound does to one model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blow {
    pub save: Option<RollNeeded>,
    pub harm: Harm,
}

impl Wound {
    /// Of an attack whose `rules` know which of its rolls were critical.
    pub(super) fn new<'a>(context: &mut Context<'a>, shared: &InForce<'a>, roll: &Poly) -> Result<Self> {
        let is_devastating =
            shared.facts.criticals.contains(&Critical::Wound) && shared.has(Rule::DevastatingWounds);
        let kind = if is_devastating { WoundKind::Devastating } else { WoundKind::Ordinary };
        let precision = aims(shared.has(Rule::Precision), shared, context.assumptions);
        let mut against = Vec::new();
        for model in shared.facts.target.groups.iter().map(|group| &group.model) {
            let rules = shared.clone().and(&model.effects);
            let save = if is_devastating { None } else { context.save(model, &rules) };
            against.push(Blow { save, harm: context.harm(roll, model, &rules, kind)? });
        }
        Ok(Self { kind, precision, against })
    }

    /// One point, which only Feel No Pain stops.
    pub(super) fn mortal(
        kind: WoundKind,
        has_precision: bool,
        rules: &InForce,
        assumptions: &mut Assumptions,
    ) -> Self {
        let against = rules.facts.target.groups.iter().map(|group| Blow {
            save: None,
            harm: Harm::mortal_wound(&group.model, &rules.clone().and(&group.model.effects)),
        });
        Self { kind, precision: aims(has_precision, rules, assumptions), against: against.collect() }
    }
}

/// Whether wounds go for a character.
fn aims(has_precision: bool, rules: &InForce, assumptions: &mut Assumptions) -> bool {
    let aims = has_precision && !rules.has(Rule::NoPrecision) && rules.facts.target.is_led();
    assumptions.add_if(aims, Assumption::PrecisionUsed);
    aims
}
