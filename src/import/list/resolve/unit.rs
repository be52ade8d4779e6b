//! A listed unit as a datasheet that has been picked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::super::listed::{Item, ListedUnit};
use super::army::Army;
use super::loadout::{Armed, Armoury};
use super::muster::{self, Group, Muster};
use super::wargear::{self, Piece, Thing};
use crate::error::{Limits, Result, beyond, nearest};
use crate::import::datasheet::{Ability, Armament, Datasheet, Models, Origin};
use crate::import::names::name_or;
use crate::import::remarks::Remarks;
use crate::import::store::{Enhancement, Size, Stored, key};
use crate::notation::joined;

/// A unit with no datasheet has the list's own names and counts.
pub(super) fn without_stats(unit: &ListedUnit) -> Datasheet {
    let mut sheet = Datasheet::new(name_or(&unit.name, "Unit"), unit.points.into());
    let muster = Muster::of(unit, &Stored::default());
    let mut counts: Vec<_> = muster.groups.iter().map(|it| (it.name.unwrap_or(""), it.count)).collect();
    counts.push((&unit.name, unit.models.saturating_sub(muster.models())));
    for (name, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
        let (name, (keywords, profile, weapons, abilities)) = (name_or(name, "Model"), Default::default());
        sheet.models.push(Models { name, count, keywords, profile, weapons, abilities });
    }
    for item in muster.groups.iter().flat_map(|group| &group.wargear).chain(&muster.wargear) {
        sheet.add_unresolved(name_or(&item.name, "Wargear"), item.count);
    }
    for name in &unit.enhancements {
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
    let mut sheet = stored.blank(unit.points.into());
    sheet.name = name_or(&unit.name, "Unit");
    let mut muster = Muster::of(unit, stored);
    let enhancements = enhancements(unit, &mut muster, stored, army);
    let extra: i64 = enhancements.iter().map(|it| it.points).fold(0, i64::saturating_add);
    muster.complete(unit, sheet.points.saturating_sub(extra), stored, &mut sheet.remarks);
    muster.groups.retain(|group| group.count > 0);
    beyond("models in a unit", muster.models().into(), limits.models)?;

    // Only a weapon that is carried gets its remarks.
    let read = stored.weapons.iter().map(|weapon| weapon.armament(limits, &mut Remarks::default()));
    let phases = read.map(|weapon| weapon.as_ref().map(Armament::phase)).collect();
    let mut outfit = Outfit { armoury: Armoury { stored, phases }, models: Vec::new(), sheet };
    outfit.equip(&muster);
    let mut sheet = outfit.into_datasheet(limits);
    for enhancement in enhancements {
        let mut ability = enhancement.ability.ability();
        // Unlike a roster's, these stats do not hold an enhancement's changes already.
        let is_alone = muster.models() == 1;
        ability.origin = if is_alone { Origin::Datasheet } else { Origin::Enhancement };
        sheet.abilities.push(ability);
    }
    Ok(sheet)
}

/// Takes those that look like wargear out of the `muster`. One that no source has keeps only its name.
fn enhancements(unit: &ListedUnit, muster: &mut Muster, stored: &Stored, army: &Army) -> Vec<Enhancement> {
    let mut names = unit.enhancements.clone();
    muster.wargear.retain(|item| {
        let name = item.name.trim_end_matches(" upgrade");
        let is_enhancement = !wargear::is_named(name, stored) && army.enhancement(name).is_some();
        if is_enhancement && names.iter().all(|known| key(known) != key(name)) {
            names.push(name.into());
        }
        !is_enhancement
    });
    let found = |name: String| {
        let mut unknown = Enhancement::default();
        unknown.ability.name.clone_from(&name);
        army.enhancement(&name).cloned().unwrap_or(unknown)
    };
    names.into_iter().map(found).collect()
}

/// A unit that is being given its wargear.
struct Outfit<'a> {
    armoury: Armoury<'a>,
    models: Vec<Armed>,
    sheet: Datasheet,
}

impl Outfit<'_> {
    fn equip(&mut self, muster: &Muster) {
        let mut ranges = Vec::new();
        for group in &muster.groups {
            let start = self.models.len();
            let model = Armed { kind: group.kind, ..Armed::default() };
            self.models.resize(start + group.count as usize, model);
            self.check_kind(group);
            let pieces = self.pieces_of(group);
            self.share(pieces, start..self.models.len());
            ranges.push(start..self.models.len());
        }
        let pieces = self.pieces(&muster.wargear);
        let of_unit = self.share(pieces, 0..self.models.len());

        let mut fixed = BTreeSet::new();
        for range in ranges {
            let models = &mut self.models[range];
            let mut listed = of_unit.clone();
            listed.extend(models.iter().flat_map(|model| model.weapons.keys()));
            for model in models {
                fixed.extend(self.armoury.add_fixed(model, &listed));
            }
        }
        let names: BTreeSet<_> = fixed.iter().map(|&it| &self.armoury.stored.weapons[it].name).collect();
        if !names.is_empty() {
            let names = joined(names, ", ");
            self.sheet
                .remarks
                .note(format!("weapons that the list leaves out are the default ones: {names}"));
        }
    }

    /// Says which kind a model was taken for, if that is in doubt and matters.
    fn check_kind(&mut self, group: &Group) {
        let kinds = &self.armoury.stored.models;
        let kind = &kinds[group.kind];
        if let Some(name) = group.name.filter(|name| !muster::is_sure(name, &kind.name))
            && kinds.iter().any(|other| other.profile != kind.profile)
        {
            self.sheet.remarks.warn(format!("`{name}` is given the profile of `{}`", kind.name));
        }
    }

    /// Each with its total. A list may repeat a weapon's count for each of its modes.
    fn pieces(&self, items: &[&Item]) -> Vec<(Piece, u32)> {
        let (mut pieces, mut modes) = (Vec::new(), BTreeMap::new());
        for item in items {
            let mode = name_or(&item.name, "");
            if let Some((weapon, _)) = mode.key().split_once(" - ")
                && *modes.entry(key(weapon)).or_insert(key(&item.name)) != key(&item.name)
            {
                continue;
            }
            let read = wargear::read(&item.name, self.armoury.stored);
            pieces.extend(read.into_iter().map(|piece| (piece, item.count)));
        }
        pieces
    }

    /// With those that only the models' name gives.
    fn pieces_of(&self, group: &Group) -> Vec<(Piece, u32)> {
        let mut pieces = self.pieces(&group.wargear);
        let in_name = wargear::read(muster::split(group.name.unwrap_or("")).1, self.armoury.stored);
        for piece in in_name {
            let is_known = matches!(piece.thing, Thing::Weapon(_) | Thing::Ability(_));
            let is_wanted = is_known || group.wargear.is_empty();
            if is_wanted && pieces.iter().all(|(listed, _)| listed.thing != piece.thing) {
                pieces.push((piece, group.count));
            }
        }
        pieces
    }

    /// Returns the weapons among them.
    fn share(&mut self, pieces: Vec<(Piece, u32)>, among: Range<usize>) -> Vec<usize> {
        let (mut weapons, mut others) = (BTreeMap::<usize, u32>::new(), Vec::new());
        for (Piece { thing, each, guessed_from }, count) in pieces {
            let count = count.saturating_mul(each);
            let Thing::Weapon(weapon) = thing else {
                others.push((thing, count));
                continue;
            };
            let total = weapons.entry(weapon).or_default();
            *total = total.saturating_add(count);
            if let Some(listed) = guessed_from {
                let name = &self.armoury.stored.weapons[weapon].name;
                self.sheet.remarks.warn(format!("`{listed}` is taken for `{name}`"));
            }
        }
        let listed = weapons.keys().copied().collect();
        if !among.is_empty() {
            self.armoury.share(weapons, &mut self.models[among.clone()]);
        }
        for (thing, count) in others {
            self.hand_out(&thing, count, among.clone());
        }
        listed
    }

    /// What is not a known weapon goes to those who lack one, since it may be what they have instead.
    fn hand_out(&mut self, thing: &Thing, count: u32, among: Range<usize>) {
        let mut bearers: Vec<_> = among.collect();
        bearers.sort_by_key(|&model| -self.armoury.lack(&self.models[model], None));
        for &bearer in bearers.iter().take(count as usize) {
            let model = &mut self.models[bearer];
            match thing {
                Thing::Ability(ability) => model.abilities.push(*ability),
                Thing::Token(_) => model.has_token = true,
                Thing::Unknown(_) => model.has_unknown = true,
                Thing::Weapon(_) | Thing::Remark => {}
            }
        }
        match thing {
            Thing::Token(name) => self.sheet.remarks.not_applied(name),
            Thing::Unknown(name) => self.leave_out(name, count),
            Thing::Remark => self.sheet.remarks.note("a remark after a weapon's name is passed over".into()),
            Thing::Ability(_) | Thing::Weapon(_) => {}
        }
    }

    fn leave_out(&mut self, name: &str, count: u32) {
        let close = nearest(name, self.armoury.stored.weapons.iter().map(|weapon| &weapon.name));
        let close = close.map_or(String::new(), |(close, _)| format!(", whose nearest weapon is `{close}`"));
        self.sheet.remarks.leave_out(&format!("`{name}`"), &format!("it is not on the datasheet{close}"));
        self.sheet.add_unresolved(name_or(name, "Wargear"), count);
    }

    /// The datasheet with these models in place of its own, so that it is picked as any other is.
    fn into_datasheet(self, limits: &Limits) -> Datasheet {
        let stored = self.armoury.stored;
        let (mut kinds, mut size) = (Vec::new(), Size::default());
        for model in self.models {
            let mut kind = stored.models[model.kind].clone();
            let is_unchanged = model.abilities.is_empty() && model.weapons == kind.weapons;
            if !is_unchanged {
                kind.abilities = model.abilities;
            }
            kind.weapons = model.weapons;
            match kinds.iter().position(|known| *known == kind) {
                Some(known) => size.models[known] += 1,
                None => {
                    kinds.push(kind);
                    size.models.push(1);
                }
            }
        }
        let picked = Stored { models: kinds, unapplied: Vec::new(), notes: Vec::new(), ..stored.clone() };
        let Datasheet { models, weapons, abilities, remarks, .. } = picked.datasheet(&size, limits);
        let mut sheet = Datasheet { models, weapons, abilities, ..self.sheet };
        sheet.remarks.warnings.extend(remarks.warnings);
        sheet.remarks.unapplied.extend(remarks.unapplied);
        sheet
    }
}
