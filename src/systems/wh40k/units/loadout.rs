//! Which of its weapons a model may use together.
//!
//! It fights with one melee weapon and those with Extra Attacks. Unless it is a Monster or a
//! Vehicle, it shoots its pistols or its other guns.

use crate::systems::wh40k::{Choice, Model, Phase, Rule, Weapon};

/// Guns with several modes multiply the sets that a pistol is compared with.
const MOST_SETS: usize = 32;

/// What one model attacks with.
#[derive(Default)]
pub(crate) struct Loadout {
    /// One set of each attacks.
    pub choices: Vec<Choice>,
    /// Modes that would have made too many sets.
    pub left_out: Vec<Weapon>,
}

impl Loadout {
    /// Each of `carried` is one weapon with its modes. The `model` may be unknown.
    pub fn new(carried: Vec<Choice>, model: Option<&Model>) -> Self {
        let (blades, guns) =
            carried.into_iter().partition(|choice| all(choice, |mode| mode.phase == Phase::Melee));
        let mut loadout = Self::default();
        loadout.shoot(guns, model);
        loadout.fight(blades);
        loadout
    }

    fn shoot(&mut self, guns: Vec<Choice>, model: Option<&Model>) {
        let (pistols, others): (Vec<_>, Vec<_>) = guns.iter().partition(|gun| all(gun, Weapon::is_sidearm));
        if pistols.is_empty() || others.is_empty() || model.is_some_and(Model::is_monster_or_vehicle) {
            self.choices.extend(guns);
        } else {
            let sets = [self.ways_to_fire(&others), self.ways_to_fire(&pistols)].concat();
            self.choices.push(Choice(sets));
        }
    }

    fn fight(&mut self, blades: Vec<Choice>) {
        let (extra, main): (Vec<_>, Vec<_>) =
            blades.into_iter().partition(|blade| all(blade, |mode| mode.has(Rule::ExtraAttacks)));
        if !main.is_empty() {
            let modes = main.into_iter().flat_map(|blade| blade.0).flatten();
            self.choices.push(Choice(modes.map(|mode| vec![mode.count(1)]).collect()));
        }
        self.choices.extend(extra);
    }

    /// Every way to fire all of `guns`.
    fn ways_to_fire(&mut self, guns: &[&Choice]) -> Vec<Vec<Weapon>> {
        let mut sets = vec![Vec::new()];
        for Choice(modes) in guns {
            let room = (MOST_SETS / sets.len()).clamp(1, modes.len());
            self.left_out.extend(modes[room..].iter().flatten().cloned());
            let mut longer = Vec::new();
            for set in &sets {
                longer.extend(modes[..room].iter().map(|mode| [set.as_slice(), mode].concat()));
            }
            sets = longer;
        }
        sets
    }
}

impl Choice {
    /// Every way to use `count` of some `weapons`, each in one of its modes. `None` if there are too many.
    pub fn any(count: usize, weapons: &[Self]) -> Option<Self> {
        if count == 0 {
            return Some(Self(vec![Vec::new()]));
        }
        let mut sets = Vec::new();
        for first in 0..(weapons.len() + 1).saturating_sub(count) {
            let rest = Self::any(count - 1, &weapons[first + 1..])?;
            for mode in &weapons[first].0 {
                sets.extend(rest.0.iter().map(|others| [mode.as_slice(), others].concat()));
                if sets.len() > MOST_SETS {
                    return None;
                }
            }
        }
        Some(Self(sets))
    }
}

fn all(choice: &Choice, test: impl Fn(&Weapon) -> bool) -> bool {
    choice.0.iter().flatten().all(test)
}
