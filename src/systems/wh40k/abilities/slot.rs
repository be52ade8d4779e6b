//! The places in a matchup where an ability's effects can go.

use std::sync::Arc;

use crate::systems::Name;
use crate::systems::wh40k::{Effect, Part, Side, Weapon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The number is its turn, from 0.
    Attacker(usize),
    Target,
}

/// Where on a side effects go. Each number is the index of a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Own(usize),
    Shares(usize),
    Grants(usize),
    Whole,
}

impl Slot {
    /// The part whose ability it is. `None` is an army or a stratagem.
    pub fn part(self) -> Option<usize> {
        match self {
            Self::Own(part) | Self::Shares(part) | Self::Grants(part) => Some(part),
            Self::Whole => None,
        }
    }
}

pub(crate) fn give(side: &mut Side, slot: Slot, effects: &[Effect]) {
    let unit = match slot.part().map(|part| &mut side.parts[part]) {
        Some(Part::Unit(deployed)) => Some(Arc::make_mut(&mut deployed.unit)),
        _ => None,
    };
    let list = match (slot, unit) {
        (Slot::Own(_), Some(unit)) => &mut unit.effects,
        (Slot::Shares(_), Some(unit)) => &mut unit.shares,
        (Slot::Grants(_), Some(unit)) => &mut unit.grants,
        _ => &mut side.effects,
    };
    list.extend_from_slice(effects);
}

/// Every list of effects that is written on a `side`.
pub(crate) fn effect_lists(side: &mut Side) -> Vec<(Slot, &mut Vec<Effect>)> {
    let mut lists = vec![(Slot::Whole, &mut side.effects)];
    for (index, part) in side.parts.iter_mut().enumerate() {
        let own = Slot::Own(index);
        match part {
            Part::Weapon(weapon) => lists.push((own, &mut weapon.effects)),
            Part::Model(model) => lists.push((own, &mut model.effects)),
            Part::Unit(deployed) => {
                let unit = Arc::make_mut(&mut deployed.unit);
                lists.extend([(own, &mut deployed.effects), (own, &mut unit.effects)]);
                lists.push((Slot::Grants(index), &mut unit.grants));
                lists.extend(unit.models.iter_mut().map(|model| (own, &mut model.effects)));
                let weapons = unit.weapons.iter_mut().flat_map(|choice| choice.0.iter_mut().flatten());
                lists.extend(weapons.map(|weapon| (own, &mut weapon.effects)));
            }
        }
    }
    lists
}

/// The weapons in use that can be chosen for a `slot`. One that has no name is given one.
pub(crate) fn name_weapons(side: &mut Side, slot: Slot) -> Vec<Name> {
    let (phase, mut number, mut names) = (side.phase_in_use(), 0, Vec::new());
    for (index, part) in side.parts.iter_mut().enumerate() {
        let weapons: Vec<&mut Weapon> = match part {
            Part::Weapon(weapon) => vec![weapon],
            Part::Model(_) => Vec::new(),
            Part::Unit(deployed) => {
                let choices = Arc::make_mut(&mut deployed.unit).weapons.iter_mut();
                let all = choices.flat_map(|choice| choice.0.iter_mut().flatten());
                all.filter(|weapon| weapon.phase == phase).collect()
            }
        };
        for weapon in weapons.into_iter().filter(|weapon| weapon.characteristics().is_some()) {
            number += 1;
            if !matches!(slot, Slot::Own(part) if part != index) {
                let name = weapon.name.get_or_insert_with(|| Name::new(&format!("Weapon {number}")));
                names.push(name.clone());
            }
        }
    }
    names
}

pub(crate) fn forget_abilities(side: &mut Side) {
    for part in &mut side.parts {
        if let Part::Unit(deployed) = part {
            let unit = Arc::make_mut(&mut deployed.unit);
            (unit.abilities, unit.of_army, deployed.switches) = Default::default();
        }
    }
}
