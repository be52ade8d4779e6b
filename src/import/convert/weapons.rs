//! A datasheet's weapons as the lines of a unit.

use crate::import::datasheet::{Datasheet, Models};
use crate::import::remarks::Remarks;
use crate::systems::wh40k::{Choice, Loadout, Model, Phase};

/// Shooting comes first, and like choices of several models are one. `models` has one for each of the sheet's groups.
pub(super) fn choices(sheet: &Datasheet, models: &[Option<Model>], remarks: &mut Remarks) -> Vec<Choice> {
    let mut lines: Vec<(Choice, u32)> = Vec::new();
    for (group, model) in sheet.models.iter().zip(models) {
        let loadout = Loadout::new(carried_by_one(group, sheet), model.as_ref());
        for name in loadout.left_out.iter().filter_map(|weapon| weapon.name()) {
            remarks.leave_out(&format!("`{name}`"), "one model has too many weapons with several profiles");
        }
        for choice in loadout.choices {
            match lines.iter_mut().find(|(like, _)| *like == choice) {
                Some((_, bearers)) => *bearers += group.count,
                None => lines.push((choice, group.count)),
            }
        }
    }
    lines.sort_by_key(|(choice, _)| choice.0[0][0].phase == Phase::Melee);
    let for_all = |(mut choice, bearers): (Choice, u32)| {
        for weapon in choice.0.iter_mut().flatten() {
            weapon.count = weapon.count.saturating_mul(bearers);
        }
        choice
    };
    lines.into_iter().map(for_all).collect()
}

/// Each weapon of one model, as a choice of its modes.
fn carried_by_one(group: &Models, sheet: &Datasheet) -> Vec<Choice> {
    let modes = |(&index, &count): (&usize, &u32)| {
        Choice(sheet.weapons[index].modes.iter().map(|mode| vec![mode.weapon.clone().count(count)]).collect())
    };
    group.weapons.iter().map(modes).collect()
}
