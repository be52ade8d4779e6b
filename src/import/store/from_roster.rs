//! A roster's units as stored datasheets.

use super::record::{
    About, Detachment, Enhancement, Faction, Size, SourceKind, Stored, StoredAbility, StoredModel,
    StoredSource, StoredWeapon,
};
use crate::import::convert::faction_rules;
use crate::import::datasheet::{Ability, Armament, ArmyList, Datasheet, Origin};
use crate::import::leaders;
use crate::import::names::factions;
use crate::import::squad::index_of;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{self, Model, Weapon};

impl StoredSource {
    /// Units of one name make one datasheet, which has all their weapons, and the first loadout of each size.
    pub(in crate::import) fn of_roster(list: &ArmyList, catalogue: &str) -> StoredSource {
        // As in `Alliance - Faction - Chapter`.
        let factions = factions(catalogue);
        let is_led = |index| list.datasheets.iter().any(|leader| leader.leads == Some(index));
        let mut sheets: Vec<_> =
            list.datasheets.iter().enumerate().filter(|(_, it)| !it.is_empty()).collect();
        // A list builder may add an enhancement's or a leader's changes to the stats.
        sheets.order_by_key(|&(index, sheet)| {
            (sheet.abilities.iter().any(|ability| ability.origin == Origin::Enhancement), is_led(index))
        });

        let mut units: Vec<Stored> = Vec::new();
        for (_, sheet) in sheets {
            let name = sheet.name.to_string();
            let at = units.iter().position(|unit| unit.name == name).unwrap_or_else(|| {
                let (factions, keywords) = (factions.clone(), texts(&sheet.keywords));
                units.push(Stored {
                    name,
                    factions,
                    keywords,
                    leads: led_by(sheet, list),
                    ..Stored::default()
                });
                units.len() - 1
            });
            merge(sheet, &mut units[at]);
        }
        let faction = factions.first().map(|name| faction(name, list));
        let about =
            About { edition: list.edition.number(), kind: Some(SourceKind::Roster), ..About::default() };
        Self { about, factions: faction.into_iter().collect(), units }
    }
}

/// A roster says neither what its enhancements cost nor what its detachments are called.
fn faction(name: &str, list: &ArmyList) -> Faction {
    let rules = faction_rules(list).into_iter().map(ability).collect();
    let mut faction = Faction { name: name.into(), rules, ..Faction::default() };
    let of_detachments = list.abilities.iter().filter(|rule| rule.origin == Origin::DetachmentRule);
    let rules: Vec<_> = of_detachments.map(ability).collect();
    if !rules.is_empty() {
        faction.detachments.push(Detachment { rules, ..Detachment::default() });
    }
    let of_units = list.datasheets.iter().flat_map(|sheet| &sheet.abilities);
    for enhancement in of_units.filter(|it| it.origin == Origin::Enhancement) {
        index_of(Enhancement { points: 0, ability: ability(enhancement) }, &mut faction.enhancements);
    }
    faction
}

fn texts(names: &[Name]) -> Vec<String> {
    names.iter().map(Name::to_string).collect()
}

/// The units of this list that a leader may join.
fn led_by(leader: &Datasheet, list: &ArmyList) -> Vec<String> {
    let Some(text) = leaders::text_of(leader) else { return Vec::new() };
    let led = list.datasheets.iter().filter(|unit| text.permission(&unit.name, &unit.keywords).is_some());
    let mut names: Vec<_> = led.map(|unit| unit.name.to_string()).collect();
    names.sort();
    names.dedup();
    names
}

fn merge(sheet: &Datasheet, unit: &mut Stored) {
    let weapons: Vec<_> = sheet.weapons.iter().map(|it| index_of(weapon(it), &mut unit.weapons)).collect();
    // A detachment is its list's choice, and no part of the datasheet.
    let mut keep = |it: &Ability| {
        let is_wanted =
            it.origin != Origin::DetachmentRule && (unit.sizes.is_empty() || ability(it).is_optional());
        let known = unit.abilities.iter().position(|known| *known == ability(it));
        known.or_else(|| is_wanted.then(|| index_of(ability(it), &mut unit.abilities)))
    };
    let abilities: Vec<_> = sheet.abilities.iter().map(&mut keep).collect();
    let total = sheet.models.iter().map(|group| group.count).fold(0, u32::saturating_add);
    if unit.sizes.iter().any(|size| size.total() == total) {
        return;
    }
    let is_borne_by_none =
        |index: &usize| sheet.bearers(*index).is_empty() && ability(&sheet.abilities[*index]).is_optional();
    let mut size = Size { points: sheet.points, models: Vec::new() };
    for group in &sheet.models {
        // Where the roster does not say who bears something, the whole unit is listed with it.
        let borne = group.abilities.iter().copied().chain((0..abilities.len()).filter(is_borne_by_none));
        let model = StoredModel {
            name: group.name.to_string(),
            keywords: texts(&group.keywords),
            profile: group.profile.as_ref().map(|profile| profile_line(&profile.stats)),
            starred_save: group.profile.as_ref().and_then(|profile| profile.starred_save.clone()),
            weapons: group.weapons.iter().map(|(&index, &count)| (weapons[index], count)).collect(),
            abilities: borne.filter_map(|index| abilities[index]).collect(),
        };
        let index = index_of(model, &mut unit.models);
        size.models.resize(unit.models.len(), 0);
        size.models[index] += group.count;
    }
    unit.sizes.push(size);
    unit.sizes.iter_mut().for_each(|size| size.models.resize(unit.models.len(), 0));
    unit.sizes.order_by_key(Size::total);
    for what in &sheet.remarks.unapplied {
        index_of(what.to_string(), &mut unit.unapplied);
    }
    for warning in &sheet.remarks.warnings {
        index_of(warning.message().into(), &mut unit.notes);
    }
}

/// Without its count, name and keywords.
pub(super) fn profile_line(model: &Model) -> String {
    Model { name: None, count: 1, keywords: Vec::new(), ..model.clone() }.to_string()
}

/// Without its count and bearer.
pub(super) fn mode_line(weapon: &Weapon) -> String {
    Weapon { count: 1, bearer: None, ..weapon.clone() }.to_string()
}

/// The name of a weapon, without that of its mode.
pub(in crate::import) fn without_mode(name: &Name) -> String {
    let name = name.as_ref();
    [" - ", " – ", " ("].iter().find_map(|mark| name.split_once(mark)).map_or(name, |(stem, _)| stem).into()
}

fn weapon(armament: &Armament) -> StoredWeapon {
    let first = &armament.modes[0].name;
    StoredWeapon {
        name: if armament.modes.len() > 1 { without_mode(first) } else { first.to_string() },
        modes: armament.modes.iter().map(|mode| mode_line(&mode.weapon)).collect(),
        headings: texts(&armament.headings),
    }
}

fn ability(ability: &Ability) -> StoredAbility {
    // A text is read anew by each version, so lines are kept only where there is none.
    let ready = ability.lines.as_ref().filter(|_| ability.text.is_empty());
    StoredAbility {
        name: ability.name.to_string(),
        origin: ability.origin.clone(),
        text: ability.text.clone(),
        lines: ready.map(|lines| lines.iter().flat_map(wh40k::Ability::lines).collect()),
        left_out: ready.map_or(Vec::new(), |_| ability.left_out.clone()),
        ..StoredAbility::default()
    }
}
