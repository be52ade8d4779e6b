//! A wound before any save, and what it would do to each model of the target.

use std::ops::Range;

use crate::error::Result;
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::steps::{
    self, Context, DamageRoll, Harm, SavingThrow, SingleReroll, SingleUses, WoundKind,
};
use crate::systems::wh40k::{Assumption, Critical, Edition, Rule, Stage};

pub(crate) const EVERY_FACE: Range<i64> = 1..7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wound {
    pub kind: WoundKind,
    pub precision: bool,
    /// There is one for each group of the target.
    pub against: Vec<Blow>,
}

/// What a wound does to one model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blow {
    pub save: SavingThrow,
    pub harm: Harm,
    pub single_reroll: Option<Box<SingleReroll<Harm>>>,
}

impl Wound {
    /// The wound of an attack whose `shared` rules know which of its rolls were critical.
    pub(in crate::systems::wh40k) fn new<'a>(
        context: &mut Context<'a>,
        shared: &InForce<'a>,
        roll: &DamageRoll,
    ) -> Result<Self> {
        let is_devastating =
            shared.facts.criticals.contains(&Critical::Wound) && shared.has(Rule::DevastatingWounds);
        let kind = if is_devastating { WoundKind::Devastating } else { WoundKind::Ordinary };
        let precision = aims(shared.has(Rule::Precision), shared, context.assumptions);
        let mut against = Vec::with_capacity(shared.facts.target.groups.len());
        for model in shared.facts.target.groups.iter().map(|group| &group.model) {
            let rules = shared.clone().and(&model.effects);
            let save = if is_devastating {
                SavingThrow::default()
            } else {
                steps::saving_throw(context, model, &rules)
            };
            let is_rolled = !steps::replaces_damage(context, &rules, kind);
            let mut harm = |roll| steps::harm(context, roll, model, &rules, kind);
            let single_reroll = match roll.single_reroll.as_deref() {
                Some(SingleReroll { uses, kept, rerolled }) if is_rolled => {
                    Some(Box::new(SingleReroll { uses: *uses, kept: harm(kept)?, rerolled: harm(rerolled)? }))
                }
                _ => None,
            };
            against.push(Blow { save, harm: harm(&roll.usual)?, single_reroll });
        }
        Ok(Self { kind, precision, against })
    }

    /// The faces of a save die, in runs that every model treats alike. If their order cannot matter, there is one.
    pub fn runs_of_faces(&self, edition: Edition) -> Vec<Range<i64>> {
        let mut cuts = vec![EVERY_FACE.start, EVERY_FACE.end];
        if edition.sorts_saves() && self.against.iter().any(|blow| blow.save != self.against[0].save) {
            cuts.extend(self.against.iter().flat_map(|blow| blow.save.thresholds()));
            cuts.sort_unstable();
            cuts.dedup();
        }
        cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The abilities that it may use up by the end of a `stage`.
    pub fn single_uses(&self, stage: Stage) -> SingleUses {
        let mut uses = SingleUses::default();
        for Blow { save, single_reroll, .. } in &self.against {
            if stage >= Stage::Unsaved {
                uses = uses | save.singles;
            }
            if stage >= Stage::Damage {
                uses = uses | save.negations | single_reroll.as_ref().map_or(uses, |reroll| reroll.uses);
            }
        }
        uses
    }

    /// One point, which only Feel No Pain stops.
    pub(crate) fn mortal(
        kind: WoundKind,
        has_precision: bool,
        rules: &InForce,
        assumptions: &mut Assumptions,
    ) -> Self {
        let against = rules.facts.target.groups.iter().map(|group| Blow {
            save: SavingThrow::default(),
            single_reroll: None,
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
