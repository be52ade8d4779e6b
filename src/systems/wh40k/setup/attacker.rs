//! An attacking unit, put together from its parts.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::systems::wh40k::effects::facts::Bearer;
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::units::deployed::still_carried;
use crate::systems::wh40k::{Assumption, Condition, Deployed, Effect, Part, Rule, Side, Target, Weapon};

/// A weapon in the hands of a unit.
#[derive(Clone)]
pub(crate) struct Armed<'a> {
    pub weapon: Cow<'a, Weapon>,
    pub bearer: Bearer<'a>,
    /// From its unit, army and leaders.
    pub effects: Vec<&'a Effect>,
    /// The effect that it stands for, if it is that effect's mortal wounds.
    pub cause: Option<&'a Effect>,
}

impl Armed<'_> {
    /// All that may bear on its attacks, but for the effects of the target's single models.
    pub fn effects_against<'a>(&'a self, target: &'a Target, situation: &'a [Effect]) -> Vec<&'a Effect> {
        let own = self.weapon.effects.iter().chain(self.effects.iter().copied());
        own.filter(|effect| !effect.rule.is_defence()).chain(situation).chain(&target.effects).collect()
    }

    pub fn comes_after_all(&self) -> bool {
        self.cause.is_some_and(|effect| matches!(effect.rule, Rule::MortalWoundsAfter(_)))
    }

    /// Its weapon, as many times as any effect that it stands for counts. `None` if that does not hold.
    pub fn as_dealt(
        &self,
        rules: &InForce,
        assumptions: &mut Assumptions,
    ) -> Result<Option<Cow<'_, Weapon>>> {
        if let Some(effect) = self.weapon.effects.iter().find(|effect| effect.rule.is_dealt_by_the_unit()) {
            return Err(misplaced(effect));
        }
        let Some(cause) = self.cause else { return Ok(Some(Cow::Borrowed(&self.weapon))) };
        if !rules.holds(cause) {
            rules.unsaid(cause).into_iter().for_each(|unsaid| assumptions.add(unsaid));
            return Ok(None);
        }
        let times = rules.times(cause).try_into().unwrap_or(u32::MAX);
        let mut weapon = Weapon::clone(&self.weapon).count(times);
        for condition in &cause.conditions {
            if let Condition::AtMost(most) = *condition {
                weapon.attacks = weapon.attacks.capped_sum(std::mem::replace(&mut weapon.count, 1), most);
            }
        }
        Ok(Some(Cow::Owned(weapon)))
    }
}

/// Sets of weapons, of which one attacks.
pub(crate) type Alternatives<'a> = Vec<Vec<Armed<'a>>>;

/// The weapons for one of the activations of a `side`, in order.
pub(crate) fn arm<'a>(
    side: &'a Side,
    activation: u32,
    assumptions: &mut Assumptions,
) -> Result<Vec<Alternatives<'a>>> {
    let mut choices = Vec::new();
    for part in &side.parts {
        match part {
            Part::Weapon(weapon) if activation == 0 => {
                let bearer = Bearer { side, unit: None };
                let armed = Armed {
                    weapon: Cow::Borrowed(weapon),
                    bearer,
                    effects: side.grants().collect(),
                    cause: None,
                };
                choices.push(vec![vec![armed]]);
            }
            Part::Unit(deployed) if activation < deployed.count => {
                choices.extend(arm_unit(side, deployed, assumptions)?);
            }
            _ => {}
        }
    }
    Ok(choices)
}

fn arm_unit<'a>(
    side: &'a Side,
    deployed: &'a Deployed,
    assumptions: &mut Assumptions,
) -> Result<Vec<Alternatives<'a>>> {
    let (unit, phase) = (&*deployed.unit, side.phase_in_use());
    for bearer in unit.all_weapons().filter_map(|weapon| weapon.bearer.as_ref()) {
        if !unit.models.iter().any(|model| model.name.as_ref() == Some(bearer)) {
            let error = Error::invalid(format!("`{}` has no model called `{bearer}`", unit.name));
            return Err(error.help("after `carried by`, write the name on one of its model lines"));
        }
    }
    let survivors = match deployed.remaining {
        Some(_) => Cow::Owned(deployed.survivors(1, side.fixed_grants())?),
        None => Cow::Borrowed(&unit.models),
    };
    let models_left: u64 = survivors.iter().map(|model| u64::from(model.count)).sum();
    assumptions.add_if(models_left != unit.model_count(), Assumption::WeaponsLostWithModels);

    let effects: Vec<_> = unit.effects.iter().chain(&deployed.effects).chain(side.grants()).collect();
    let bearer = Bearer { side, unit: Some(deployed) };
    let arm = |weapon| Armed {
        weapon: still_carried(weapon, unit, &survivors),
        bearer,
        effects: effects.clone(),
        cause: None,
    };
    let arm_set = |set: &'a Vec<Weapon>| -> Vec<_> {
        set.iter().filter(|weapon| weapon.phase == phase).map(arm).collect()
    };
    let choices = unit.weapons.iter();
    Ok(choices.map(|choice| choice.0.iter().map(arm_set).filter(|set| !set.is_empty()).collect()).collect())
}

fn misplaced(effect: &Effect) -> Error {
    Error::invalid(format!("`{}` is dealt by a unit, and not by a weapon", effect.rule))
        .help("give the mortal wounds a line of their own, or add `on critical wounds`")
}
