//! An attacking unit, put together from its parts.

use std::borrow::Cow;

use super::{Deployed, Effect, Model, Part, Side, Weapon};
use crate::error::Result;

/// A weapon in the hands of a unit.
#[derive(Clone)]
pub(super) struct Armed<'a> {
    pub weapon: Cow<'a, Weapon>,
    /// From its unit, army and leaders.
    pub effects: Vec<&'a Effect>,
}

/// Sets of weapons, of which one attacks.
pub(super) type Options<'a> = Vec<Vec<Armed<'a>>>;

impl Side {
    /// How many times it attacks: `2x Name` attacks twice.
    pub(super) fn activations(&self) -> u32 {
        self.units().map(|deployed| deployed.count).max().unwrap_or(1)
    }

    /// The weapons for one of its activations, in order.
    pub(super) fn arm(&self, activation: u32) -> Result<Vec<Options<'_>>> {
        let phase = self.phase_in_use();
        let mut choices = Vec::new();
        for part in &self.parts {
            match part {
                Part::Weapon(weapon) if activation == 0 => {
                    choices.push(vec![vec![Armed {
                        weapon: Cow::Borrowed(weapon),
                        effects: self.grants().collect(),
                    }]]);
                }
                Part::Unit(deployed) if activation < deployed.count => {
                    let effects: Vec<_> =
                        deployed.unit.effects.iter().chain(&deployed.effects).chain(self.grants()).collect();
                    let (full, left) = (deployed.unit.model_count(), deployed.models_left()?);
                    let arm =
                        |weapon| Armed { weapon: carried_by(weapon, full, left), effects: effects.clone() };
                    for choice in &deployed.unit.weapons {
                        let sets = choice
                            .0
                            .iter()
                            .map(|set| set.iter().filter(|weapon| weapon.phase == phase).map(arm).collect());
                        choices.push(sets.filter(|set: &Vec<_>| !set.is_empty()).collect());
                    }
                }
                _ => {}
            }
        }
        Ok(choices)
    }

    pub(super) fn is_all_monsters_or_vehicles(&self) -> bool {
        self.has_models()
            && self.units().flat_map(|deployed| &deployed.unit.models).all(Model::is_monster_or_vehicle)
    }
}

impl Deployed {
    pub(super) fn models_left(&self) -> Result<u64> {
        if self.remaining.is_none() {
            return Ok(self.unit.model_count());
        }
        let one = Self { count: 1, ..self.clone() };
        Ok(one.groups(0)?.iter().map(|group| u64::from(group.model.count)).sum())
    }
}

/// A weapon that most of the unit carries comes and goes with its models; a special one stays while any are left.
fn carried_by(weapon: &Weapon, full: u64, left: u64) -> Cow<'_, Weapon> {
    if full == left || full == 0 {
        return Cow::Borrowed(weapon);
    }
    let count = u64::from(weapon.count);
    let count = match count.div_ceil(full) {
        each if 2 * count > full => (count + each * left).saturating_sub(each * full),
        _ => count.min(left),
    };
    Cow::Owned(weapon.clone().count(count.try_into().unwrap_or(u32::MAX)))
}
