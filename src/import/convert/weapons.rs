//! A datasheet's weapons as the lines of a unit.

use super::picks::Pick;
use crate::import::datasheet::{Datasheet, Models};
use crate::import::remarks::Remarks;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Choice, Loadout, Model, Phase};

/// What one model may choose from, and all the models that have that choice.
struct Line<'a> {
    choice: Choice,
    bearers: Vec<&'a Models>,
}

/// Shooting comes first, and like choices of several models are one. `models` has one for each of the `groups`.
/// Where an effect may be on some models only, the weapons of each kind of model are kept `apart`.
pub(super) fn choices(
    sheet: &Datasheet,
    groups: &[Models],
    models: &[Option<Model>],
    picks: &[Pick],
    apart: bool,
    remarks: &mut Remarks,
) -> Vec<Choice> {
    let mut lines: Vec<Line> = Vec::new();
    for (group, model) in groups.iter().zip(models) {
        let loadout = Loadout::new(carried_by_one(group, sheet, picks, remarks), model.as_ref());
        for name in loadout.left_out.iter().filter_map(|weapon| weapon.name()) {
            remarks.leave_out(&format!("`{name}`"), "one model has too many weapons with several profiles");
        }
        for choice in loadout.choices {
            match lines
                .iter_mut()
                .find(|line| line.choice == choice && (!apart || line.bearers[0].name == group.name))
            {
                Some(line) => line.bearers.push(group),
                None => lines.push(Line { choice, bearers: vec![group] }),
            }
        }
    }
    lines.order_by_key(|line| line.choice.0[0][0].phase == Phase::Melee);
    lines.into_iter().map(|line| line.for_all(groups)).collect()
}

/// Each weapon of one model as a choice of its modes, but those that it picks from as one choice.
fn carried_by_one(group: &Models, sheet: &Datasheet, picks: &[Pick], remarks: &mut Remarks) -> Vec<Choice> {
    let modes = |index: &usize| {
        let count = *group.weapons.get(index)?;
        Some(Choice(
            sheet.weapons[*index].modes.iter().map(|mode| vec![mode.weapon.clone().count(count)]).collect(),
        ))
    };
    let is_free = |index: &&usize| picks.iter().all(|pick| !pick.weapons.contains(index));
    let mut carried: Vec<_> = group.weapons.keys().filter(is_free).filter_map(modes).collect();
    for pick in picks {
        let offered: Vec<_> = pick.weapons.iter().filter_map(modes).collect();
        if offered.len() <= pick.most {
            carried.extend(offered);
        } else if let Some(choice) = Choice::any(pick.most, &offered) {
            carried.push(choice);
        } else {
            let what = format!("each weapon of `{}`", sheet.abilities[pick.ability].name);
            remarks.leave_out(&what, "there are too many ways to pick them");
        }
    }
    carried
}

impl Line<'_> {
    fn for_all(mut self, groups: &[Models]) -> Choice {
        let models: u32 = self.bearers.iter().map(|group| group.count).sum();
        let bearer = self.sole_bearer(groups);
        for weapon in self.choice.0.iter_mut().flatten() {
            weapon.count = weapon.count.saturating_mul(models);
            weapon.bearer = bearer.clone();
        }
        self.choice
    }

    /// The name of its bearers, if they have but one, and the unit has other models.
    fn sole_bearer(&self, groups: &[Models]) -> Option<Name> {
        let name = &self.bearers[0].name;
        let is_theirs = self.bearers.iter().all(|group| group.name == *name && group.profile.is_some());
        let has_others = groups.iter().any(|group| group.name != *name && group.profile.is_some());
        (is_theirs && has_others).then(|| name.clone())
    }
}
