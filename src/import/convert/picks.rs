//! Guns of which an ability lets a model fire only some, as in "pick two of these three".

use crate::import::datasheet::{Ability, Armament, Datasheet};
use crate::notation::english::wh40k::prose::WeaponPick;
use crate::systems::wh40k::Phase;

pub(super) struct Pick {
    /// These two are indices into the datasheet's.
    pub ability: usize,
    pub weapons: Vec<usize>,
    /// How many of them fire.
    pub most: usize,
}

/// No weapon is in two of them.
pub(super) fn of(sheet: &Datasheet) -> Vec<Pick> {
    let mut picks: Vec<Pick> = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate().filter(|(_, ability)| !ability.is_rule()) {
        let Some((most, weapons)) = read(ability, &sheet.weapons) else { continue };
        let is_taken = |weapon| picks.iter().any(|pick| pick.weapons.contains(weapon));
        if weapons.len() > most && !weapons.iter().any(is_taken) {
            picks.push(Pick { ability: index, weapons, most });
        }
    }
    picks
}

fn read(ability: &Ability, weapons: &[Armament]) -> Option<(usize, Vec<usize>)> {
    let pick = WeaponPick::read(&ability.text)?;
    let is_meant = |weapon: &Armament| {
        let mut names = weapon.headings.iter().chain(weapon.modes.iter().map(|mode| &mode.name));
        names.any(|name| pick.names(name))
            || (pick.is_of_its_own_list && weapon.headings.contains(&ability.name))
    };
    let guns = (0..weapons.len()).filter(|&index| weapons[index].phase() == Phase::Shooting);
    Some((pick.most, guns.filter(|&index| is_meant(&weapons[index])).collect()))
}
