//! A listed unit as a datasheet that has been picked.

use super::super::listed::{Item, ItemKind, ListedUnit};
use super::army::Army;
use super::equip::Equipper;
use super::groups::{Group, Groups};
use super::{kinds, name_key, wargear};
use crate::error::{Limits, Result, beyond};
use crate::import::datasheet::{Ability, Datasheet, Models, Origin};
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{Enhancement, Stored, words};
use crate::import::wargear::table::WargearTable;
use crate::import::wargear::with_models;

/// A unit with no datasheet has the list's own names and counts.
pub(super) fn without_stats(unit: &ListedUnit) -> Datasheet {
    let mut sheet = Datasheet::new(name_or(&unit.name, "Unit"), unit.points.into());
    let groups = Groups::of(unit, &WargearTable::new(&Stored::default(), &Limits::default()));
    let mut counts: Vec<_> = groups.groups.iter().map(|it| (it.name.unwrap_or(""), it.count)).collect();
    counts.push((&unit.name, unit.models.saturating_sub(groups.models())));
    for (name, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
        let (name, (keywords, profile, weapons, abilities)) = (name_or(name, "Model"), Default::default());
        sheet.models.push(Models { name, count, keywords, profile, weapons, abilities });
    }
    let mut enhancements: Vec<_> = unit.enhancements.iter().collect();
    for item in groups.groups.iter().flat_map(|group| &group.wargear).chain(&groups.wargear) {
        if item.kind == ItemKind::Priced {
            enhancements.push(&item.name);
        } else {
            sheet.add_unresolved(name_or(&item.name, "Wargear"), item.count);
        }
    }
    for name in enhancements {
        sheet.abilities.push(Ability::new(name_or(name, "Enhancement"), String::new(), Origin::Enhancement));
    }
    sheet
}

pub(super) fn with_stats(
    unit: &ListedUnit,
    stored: &Stored,
    army: &Army,
    limits: &Limits,
) -> Result<Datasheet> {
    let table = WargearTable::new(stored, limits);
    let mut sheet = stored.blank(unit.points.into());
    sheet.name = name_or(&unit.name, "Unit");
    for keyword in &unit.keywords {
        push_new(&mut sheet.keywords, name_or(keyword, ""));
    }
    let (mut unit, names_every_weapon) = (unit.clone(), unit.names_every_weapon);
    wargear::rejoin_names(&mut unit.items, &table);
    let enhancements = take_enhancements(&mut unit, &table, army);
    let extra: i64 = enhancements.iter().map(|it| it.points).fold(0, i64::saturating_add);

    let mut groups = Groups::of(&unit, &table);
    groups.split_lone_name(stored);
    // A format that names every weapon names every model too, if it names any.
    if !names_every_weapon || groups.groups.is_empty() || unit.stated_models.is_some() {
        groups.complete(&unit, sheet.points.saturating_sub(extra), stored, &mut sheet.remarks);
    }
    groups.leave_out_companions(stored, &mut sheet.remarks);
    beyond("models in a unit", groups.models().into(), limits.models)?;
    for group in &groups.groups {
        warn_of_kind(group, stored, &mut sheet.remarks);
    }
    groups.choices.iter().for_each(|choice| sheet.remarks.unknown(choice));

    let models = Equipper { table: &table, names_every_weapon, sheet: &mut sheet }.equip(&groups);
    let mut sheet = with_models(sheet, &models, &table, limits);
    for enhancement in enhancements {
        // Unlike a roster's, these stats do not hold an enhancement's changes already.
        let ability = enhancement.ability.ability();
        sheet.abilities.push(Ability { origin: Origin::Enhancement, may_be_in_stats: false, ..ability });
    }
    Ok(sheet)
}

/// Takes those that look like wargear out of the unit's items. One that no source has keeps only its name.
fn take_enhancements(unit: &mut ListedUnit, table: &WargearTable, army: &Army) -> Vec<Enhancement> {
    let mut names = unit.enhancements.clone();
    take_from(&mut unit.items, &mut names, table, army);
    let mut enhancements: Vec<Enhancement> = Vec::new();
    for name in names {
        let mut unknown = Enhancement::default();
        unknown.ability.name.clone_from(&name);
        let found = army.faction.enhancement(&name).unwrap_or(unknown);
        if enhancements.iter().all(|known| name_key(&known.ability.name) != name_key(&found.ability.name)) {
            enhancements.push(found);
        }
    }
    enhancements
}

fn take_from(items: &mut Vec<Item>, names: &mut Vec<String>, table: &WargearTable, army: &Army) {
    let is_wargear = |name: &str| wargear::read(name, table).iter().all(|piece| piece.entry().is_some());
    items.retain_mut(|item| {
        take_from(&mut item.items, names, table, army);
        let name = item.name.trim_end_matches(" upgrade");
        if item.kind == ItemKind::Model || !item.items.is_empty() || table.named(name).is_some() {
            return true;
        }
        let is_priced = item.kind == ItemKind::Priced;
        if army.faction.enhancement(name).is_none() {
            if !is_priced || is_wargear(name) {
                return true;
            }
            // As in `Knife and Mantle [+10 points]`.
            let mut splits =
                name.rmatch_indices(" and ").map(|(at, and)| (&name[..at], &name[at + and.len()..]));
            let is_right =
                |(first, last): &(&str, &str)| army.faction.enhancement(last).is_some() || is_wargear(first);
            if let Some((first, last)) = splits.by_ref().take(MOST_SPLITS).find(is_right) {
                names.push(last.into());
                item.name = first.into();
                return true;
            }
        }
        names.push(name.into());
        false
    });
}

/// No enhancement's name has `and` more often.
const MOST_SPLITS: usize = 3;

/// Says which kind a model was taken for, if that is in doubt and may matter.
fn warn_of_kind(group: &Group, stored: &Stored, remarks: &mut Remarks) {
    let kind = &stored.models[group.kind];
    let Some(name) = group.name.filter(|name| !kinds::have_one_noun(name, &kind.name)) else { return };
    let known = [words(&kind.name), words(&stored.name)].concat();
    let is_foreign = words(name).iter().all(|word| !known.contains(word));
    if is_foreign || stored.models.iter().any(|other| other.profile != kind.profile) {
        remarks.warn(format!("`{name}` is given the profile of `{}`", kind.name));
    }
}
