//! One attack once every effect is applied, with nothing left of how it was written.

use super::wound::Wound;
use crate::dist::{Poly, UNCAPPED};
use crate::error::Result;
use crate::systems::wh40k::effects::in_force::{InForce, Source};
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::steps::{self, Context, HitRoll, SingleUses, WoundKind, WoundRoll};
use crate::systems::wh40k::{Assumption, Critical, Effect, Phase, Rule, Stage};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attack {
    /// `None` needs no roll.
    pub hit: Option<HitRoll>,
    /// `None` needs no roll.
    pub wound_roll: Option<WoundRoll>,
    /// The kinds of wound that it can inflict, in the order that they land. The first is the ordinary one.
    pub wounds: Vec<Wound>,
    pub inflicts: Inflicts,
    /// Attacks that differ in these are rolled apart, even against a target to which it is all the same.
    profile: Option<(Phase, i64, Poly)>,
}

/// What critical rolls make of an attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Inflicts {
    /// Which of its wounds it is after a critical hit, after a critical wound, and after both.
    pub critical_hit: usize,
    pub critical_wound: usize,
    pub both: usize,
    /// How many of its last kind of wound come as well.
    pub extra_on_hit: Option<Box<Poly>>,
    pub extra_on_wound: Option<Box<Poly>>,
}

impl Attack {
    /// The context's rules were made from these `effects`.
    pub(in crate::systems::wh40k) fn new<'a>(
        context: &mut Context<'a>,
        effects: &[&'a Effect],
    ) -> Result<Self> {
        let shared = context.rules.clone();
        let (roll, bonus) = (steps::damage_roll(context, &shared)?, steps::damage_bonus(context, &shared)?);
        let mut wounds = vec![Wound::new(context, &shared, &roll)?];
        let inflicts = Inflicts::new(context, effects, &mut wounds)?;
        let hit = steps::hit_roll(context, inflicts.critical_hits_differ())?;
        let wound_roll = context.stats.strength.is_some().then(|| steps::wound_roll(context));

        let damage =
            if bonus.certainty() == Some(0) { roll.usual } else { roll.usual.times(&bonus, UNCAPPED) };
        let profile = Some((context.weapon.phase, steps::ap(context, &shared), damage));
        let attack = Self { hit, wound_roll, wounds, inflicts, profile };
        let single_uses = attack.single_uses() | attack.later_single_uses(Stage::Damage);
        let [rerolls, others] = single_uses.rerolls_and_others();
        context.assumptions.add_if(!rerolls.is_empty(), Assumption::SingleRerollAtFirstChance);
        context.assumptions.add_if(!others.is_empty(), Assumption::SingleUseAtFirstChance);
        Ok(attack)
    }

    /// One plain mortal wound. It is no attack, so what its unit's attacks have does not aim it.
    pub(crate) fn mortal_wound(rules: &InForce, assumptions: &mut Assumptions) -> Self {
        let has_precision = rules.has_from(Source::Weapon, Rule::Precision);
        let wounds = vec![Wound::mortal(WoundKind::Ordinary, has_precision, rules, assumptions)];
        Self { hit: None, wound_roll: None, wounds, inflicts: Inflicts::default(), profile: None }
    }

    /// It leaves out the wound roll, which depends on the Toughness that it meets.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let Self { hit, wound_roll: _, wounds, inflicts, profile } = other;
        (&self.hit, &self.wounds, &self.inflicts, &self.profile) == (hit, wounds, inflicts, profile)
    }

    pub fn most_hits(&self) -> i64 {
        self.hit.as_ref().map_or(1, HitRoll::most_hits)
    }

    /// The most mortal wounds that one attack can add.
    pub fn most_extra(&self) -> i64 {
        let most = |count: &Option<Box<Poly>>| count.as_deref().map_or(0, Poly::highest);
        most(&self.inflicts.extra_on_hit) + self.most_hits() * most(&self.inflicts.extra_on_wound)
    }

    pub fn has_precision(&self) -> bool {
        self.wounds.iter().any(|wound| wound.precision)
    }

    /// The abilities that its hit and wound rolls may use up.
    pub fn single_uses(&self) -> SingleUses {
        let of_hits = self.hit.as_ref().map(|hit| hit.check.rerolls.single_uses());
        let of_wounds = self.wound_roll.map(|roll| roll.rerolls.single_uses());
        of_hits.unwrap_or_default() | of_wounds.unwrap_or_default()
    }

    /// The abilities that its wounds may use up by the end of a `stage`.
    pub fn later_single_uses(&self, stage: Stage) -> SingleUses {
        self.wounds.iter().fold(SingleUses::default(), |all, wound| all | wound.single_uses(stage))
    }

    /// The most that it can add to the count at a `stage`.
    pub fn most_at(&self, stage: Stage) -> i64 {
        let blows = self.wounds.iter().flat_map(|wound| &wound.against);
        let each_hit = blows.map(|blow| blow.harm.damage.highest()).fold(1, i64::max);
        if stage == Stage::Damage {
            self.most_hits() * each_hit + self.most_extra()
        } else {
            self.most_hits()
        }
    }
}

impl Inflicts {
    /// Adds each further kind of wound to the ordinary one in `wounds`.
    fn new<'a>(context: &mut Context<'a>, effects: &[&'a Effect], wounds: &mut Vec<Wound>) -> Result<Self> {
        if context.stats.strength.is_none() {
            return Ok(Self::default());
        }
        let shared = context.rules.clone();
        let is_asked = effects
            .iter()
            .copied()
            .chain(shared.facts.target.models_effects())
            .any(Effect::waits_for_a_critical);
        let rolls_to_hit = steps::rolls_to_hit(context);
        let mut kind_after = |criticals| -> Result<usize> {
            let rules = shared.after(criticals, effects);
            let roll = steps::damage_roll(context, &rules)?;
            let wound = Wound::new(context, &rules, &roll)?;
            if !wounds.contains(&wound) {
                wounds.push(wound.clone());
            }
            Ok(wounds.iter().position(|known| *known == wound).unwrap_or_default())
        };
        let mut inflicts = Self::default();
        if is_asked && rolls_to_hit {
            inflicts.critical_hit = kind_after(&[Critical::Hit])?;
        }
        if is_asked || shared.has(Rule::DevastatingWounds) {
            inflicts.critical_wound = kind_after(&[Critical::Wound])?;
        }
        inflicts.both = if is_asked && rolls_to_hit {
            kind_after(&[Critical::Hit, Critical::Wound])?
        } else {
            inflicts.critical_wound
        };

        if rolls_to_hit {
            inflicts.extra_on_hit = steps::mortal_wounds(context, Rule::MortalWoundsOnCriticalHits)?;
        }
        inflicts.extra_on_wound = steps::mortal_wounds(context, Rule::MortalWoundsOnCriticalWounds)?;
        if inflicts.extra_on_hit.is_some() || inflicts.extra_on_wound.is_some() {
            let with =
                if inflicts.extra_on_hit.is_some() { inflicts.critical_hit } else { inflicts.critical_wound };
            wounds.push(Wound::mortal(
                WoundKind::Extra,
                wounds[with].precision,
                &shared,
                context.assumptions,
            ));
        }
        Ok(inflicts)
    }

    fn critical_hits_differ(&self) -> bool {
        self.critical_hit != 0 || self.both != self.critical_wound || self.extra_on_hit.is_some()
    }

    pub fn critical_wounds_differ(&self) -> bool {
        self.critical_wound != 0 || self.both != self.critical_hit || self.extra_on_wound.is_some()
    }
}
