//! An attacking unit, put together from its parts.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::systems::wh40k::effects::facts::Bearer;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::units::deployed::still_carried;
use crate::systems::wh40k::{Assumption, Deployed, Effect, Model, Part, Side, Target, Weapon};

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
}

/// Sets of weapons, of which one attacks.
pub(crate) type Alternatives<'a> = Vec<Vec<Armed<'a>>>;

impl Side {
    /// How many times it attacks: `2x Name` attacks twice.
    pub(crate) fn activations(&self) -> u32 {
        self.units().map(|deployed| deployed.count).max().unwrap_or(1)
    }

    /// The weapons for one of its activations, in order.
    pub(crate) fn arm(
        &self,
        activation: u32,
        assumptions: &mut Assumptions,
    ) -> Result<Vec<Alternatives<'_>>> {
        let mut choices = Vec::new();
        for part in &self.parts {
            match part {
                Part::Weapon(weapon) if activation == 0 => {
                    let bearer = Bearer { side: self, unit: None };
                    let armed = Armed {
                        weapon: Cow::Borrowed(weapon),
                        bearer,
                        effects: self.grants().collect(),
                        cause: None,
                    };
                    choices.push(vec![vec![armed]]);
                }
                Part::Unit(deployed) if activation < deployed.count => {
                    choices.extend(self.arm_unit(deployed, assumptions)?);
                }
                _ => {}
            }
        }
        Ok(choices)
    }

    fn arm_unit<'a>(
        &'a self,
        deployed: &'a Deployed,
        assumptions: &mut Assumptions,
    ) -> Result<Vec<Alternatives<'a>>> {
        let (unit, phase) = (&*deployed.unit, self.phase_in_use());
        for bearer in unit.all_weapons().filter_map(|weapon| weapon.bearer.as_ref()) {
            if !unit.models.iter().any(|model| model.name.as_ref() == Some(bearer)) {
                let error = Error::invalid(format!("`{}` has no model called `{bearer}`", unit.name));
                return Err(error.help("after `carried by`, write the name on one of its model lines"));
            }
        }
        let survivors = match deployed.remaining {
            Some(_) => Cow::Owned(deployed.survivors(1, self.fixed_grants())?),
            None => Cow::Borrowed(&unit.models),
        };
        let models_left: u64 = survivors.iter().map(|model| u64::from(model.count)).sum();
        assumptions.add_if(models_left != unit.model_count(), Assumption::WeaponsLostWithModels);

        let effects: Vec<_> = unit.effects.iter().chain(&deployed.effects).chain(self.grants()).collect();
        let bearer = Bearer { side: self, unit: Some(deployed) };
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
        Ok(choices
            .map(|choice| choice.0.iter().map(arm_set).filter(|set| !set.is_empty()).collect())
            .collect())
    }

    pub(crate) fn is_all_monsters_or_vehicles(&self) -> bool {
        let mut written = self.units().flat_map(|deployed| &deployed.unit.models);
        written.any(Model::is_monster_or_vehicle)
            && self.living_models().iter().all(Model::is_monster_or_vehicle)
    }
}
