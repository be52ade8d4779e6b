//! Mortal wounds that an effect makes a unit deal, as lines before and after its weapons.

use std::borrow::Cow;

use super::attacker::Armed;
use super::batch::Setting;
use crate::systems::wh40k::effects::facts::Bearer;
use crate::systems::wh40k::{Rule, Side, Weapon};

/// Puts those lines around the `weapons` of one of the activations of a `side`.
pub(crate) fn add_mortal_wounds<'a>(
    side: &'a Side,
    weapons: &mut Vec<Armed<'a>>,
    activation: u32,
    setting: Setting<'a>,
) {
    let of_side =
        side.grants().chain(setting.effects).chain(&setting.target.effects).map(|effect| (None, effect));
    let of_units = side.units().filter(|part| activation < part.count).flat_map(|part| {
        part.unit.effects.iter().chain(&part.effects).map(move |effect| (Some(part), effect))
    });
    let mut before = 0;
    for (unit, effect) in of_units.chain(of_side) {
        let (Rule::MortalWounds(dice) | Rule::MortalWoundsAfter(dice)) = &effect.rule else { continue };
        let phase = effect.phase_of_mortal_wounds();
        if !side.uses(phase) {
            continue;
        }
        let own = unit.into_iter().flat_map(|part| part.unit.effects.iter().chain(&part.effects));
        let armed = Armed {
            weapon: Cow::Owned(Weapon::mortal_wounds(dice.clone()).during(phase)),
            bearer: Bearer { side, unit },
            effects: own.chain(side.grants()).collect(),
            cause: Some(effect),
        };
        if armed.comes_after_all() {
            weapons.push(armed);
        } else {
            weapons.insert(before, armed);
            before += 1;
        }
    }
}
