//! Gives a unit's models the wargear that the list names for them, and says what was assumed.

use std::collections::{BTreeMap, BTreeSet};

use super::super::listed::Item;
use super::groups::{Group, Groups};
use super::wargear::{self, Piece, Thing};
use super::{kinds, name_key};
use crate::error::nearest;
use crate::import::datasheet::Datasheet;
use crate::import::names::name_or;
use crate::import::wargear::loadout::{self, ArmedModel, Totals};
use crate::import::wargear::table::{Counts, Swap, WargearTable, add, count};
use crate::notation::joined;
use crate::order::Sorting;

pub(super) struct Equipper<'a> {
    pub table: &'a WargearTable<'a>,
    /// Whether the list's format leaves out no weapon.
    pub names_every_weapon: bool,
    pub sheet: &'a mut Datasheet,
}

impl Equipper<'_> {
    pub fn equip(&mut self, groups: &Groups) -> Vec<ArmedModel> {
        let mut of_unit = self.pieces(&groups.wargear);
        let (mut armed, mut unarmed, mut assumed) = (Vec::new(), Vec::new(), BTreeSet::new());
        for group in &groups.groups {
            let mut models = vec![ArmedModel::new(group.kind, self.table); group.count as usize];
            let mut pieces = self.pieces(&group.wargear);
            let is_complete = self.is_complete(&pieces, &models);
            pieces.extend(self.pieces_in_name(group, &pieces, is_complete, &of_unit));
            if pieces.is_empty() {
                unarmed.append(&mut models);
            } else {
                assumed.extend(self.arm(&mut models, pieces, is_complete, groups.models()));
                armed.append(&mut models);
            }
        }
        if unarmed.is_empty() {
            for (entry, count) in self.totals(of_unit) {
                loadout::give(entry, count, &mut armed, self.table);
            }
        } else {
            let is_for_each = self.give_to_each(&mut of_unit, &groups.wargear, &unarmed);
            let is_complete = !is_for_each && self.is_complete(&of_unit, &unarmed);
            assumed.extend(self.arm(&mut unarmed, of_unit, is_complete, groups.models()));
        }
        if !assumed.is_empty() {
            let names: BTreeSet<_> = assumed.iter().map(|&entry| self.table.entries[entry].name).collect();
            let names = joined(names, ", ");
            self.sheet
                .remarks
                .note(format!("weapons that the list leaves out are the default ones: {names}"));
        }
        armed.append(&mut unarmed);
        armed.order_by_key(|model| groups.groups.iter().position(|group| group.kind == model.kind));
        armed
    }

    /// Each with its total. A list may repeat a weapon's count for each of its modes.
    fn pieces(&self, items: &[&Item]) -> Vec<Piece> {
        let (mut pieces, mut first_modes) = (Vec::new(), BTreeMap::new());
        for item in items {
            if let Some((weapon, mode)) = name_or(&item.name, "").key().split_once(" - ")
                && *first_modes.entry(name_key(weapon)).or_insert(name_key(mode)) != name_key(mode)
            {
                continue;
            }
            for piece in wargear::read(&item.name, self.table) {
                pieces.push(Piece { count: piece.count.saturating_mul(item.count), ..piece });
            }
        }
        wargear::merge_brought(&mut pieces, self.table);
        pieces
    }

    fn weapons(&self, pieces: &[Piece]) -> Vec<usize> {
        pieces.iter().filter_map(Piece::entry).filter(|&entry| self.table.is_weapon(entry)).collect()
    }

    /// Whether these are all the weapons that the models have. In a format that may leave out fixed ones, they
    /// must include a melee weapon, and show in some other way that nothing was left out.
    fn is_complete(&self, pieces: &[Piece], models: &[ArmedModel]) -> bool {
        let (weapons, table) = (self.weapons(pieces), self.table);
        if self.names_every_weapon {
            return !weapons.is_empty();
        }
        if !weapons.iter().any(|&weapon| table.entries[weapon].is_main_melee) {
            return false;
        }
        if !table.knows_options() {
            let is_default = |entry: usize| models.iter().any(|model| model.wargear.contains_key(&entry));
            return !pieces.iter().filter_map(Piece::entry).all(is_default);
        }
        let is_fixed =
            |entry: usize| table.is_weapon(entry) && models.iter().any(|it| table.is_fixed(entry, it.kind));
        if !(0..table.entries.len()).any(is_fixed) {
            return weapons.iter().any(|&weapon| !table.is_melee(weapon));
        }
        let can_be_chosen = |weapon: usize| table.swaps.iter().any(|swap| swap.gains.contains_key(&weapon));
        weapons.iter().any(|&weapon| is_fixed(weapon) && !can_be_chosen(weapon))
    }

    /// The wargear in a name such as `Walker with Hail gun`, unless lines of wargear say it better.
    fn pieces_in_name(
        &self,
        group: &Group,
        own: &[Piece],
        is_complete: bool,
        of_unit: &[Piece],
    ) -> Vec<Piece> {
        let (table, name) = (self.table, group.name.unwrap_or_default());
        let is_default = [&table.stored.name, &table.stored.models[group.kind].name]
            .iter()
            .any(|known| name_key(known) == name_key(name));
        if is_default || (self.names_every_weapon && !self.weapons(of_unit).is_empty()) {
            return Vec::new();
        }
        let mut chosen = self.weapons(own);
        chosen.retain(|weapon| !table.is_fixed(*weapon, group.kind));
        let mut pieces = wargear::read(kinds::split(name).1, table);
        pieces.retain_mut(|piece| {
            piece.lengthen(0..table.entries.len(), table);
            piece.count = piece.count.saturating_mul(group.count);
            let Some(entry) = piece.entry() else { return own.is_empty() };
            let is_swapped = chosen.iter().any(|&weapon| self.may_replace(weapon, entry, group.kind));
            own.iter().all(|listed| listed.thing != piece.thing)
                && !(table.is_weapon(entry) && (is_complete || is_swapped))
        });
        pieces
    }

    /// Whether a model would have `weapon` in place of `other`, and not beside it.
    fn may_replace(&self, weapon: usize, other: usize, kind: usize) -> bool {
        let table = self.table;
        if !table.knows_options() {
            return table.share_a_phase(weapon, other) && !table.defaults[kind].contains_key(&weapon);
        }
        let giving = |entry: usize| table.swaps_for(kind).filter(move |swap| swap.gains.contains_key(&entry));
        giving(other).any(|swap| swap.loses.contains_key(&weapon))
            || giving(weapon).any(|swap| {
                let is_another_choice =
                    |its: &Swap| its.option == swap.option && !its.gains.contains_key(&weapon);
                swap.loses.contains_key(&other) || giving(other).any(is_another_choice)
            })
    }

    /// A squad's weapon that is named once, with no count, is carried by each model that has it by default, or
    /// that may freely swap for it. Returns whether there was one.
    fn give_to_each(&mut self, pieces: &mut [Piece], items: &[&Item], models: &[ArmedModel]) -> bool {
        if self.names_every_weapon || models.len() == 1 {
            return false;
        }
        let (table, mut is_any) = (self.table, false);
        let uncounted: Vec<_> = items.iter().copied().filter(|item| !item.is_counted).collect();
        let mut totals = Counts::new();
        for (entry, count) in pieces.iter().filter_map(|piece| Some((piece.entry()?, piece.count))) {
            add(&mut totals, entry, count);
        }
        let uncounted: Vec<_> = self.pieces(&uncounted).iter().filter_map(Piece::entry).collect();
        for piece in pieces {
            let Some(entry) = piece.entry().filter(|it| uncounted.contains(it) && count(&totals, *it) == 1)
            else {
                continue;
            };
            let share = |model: &ArmedModel| {
                let free =
                    table.swaps_for(model.kind).filter(|it| it.per_unit.is_empty() && !it.loses.is_empty());
                let gained = free.map(|swap| count(&swap.gains, entry)).find(|&gained| gained > 0);
                model.wargear.get(&entry).copied().or(gained).unwrap_or(0)
            };
            piece.count = models.iter().map(share).fold(0, u32::saturating_add).max(1);
            if piece.count > 1 {
                let name = table.entries[entry].name;
                self.sheet
                    .remarks
                    .note(format!("`{name}` has no count, so each model that can have it does"));
                is_any = true;
            }
        }
        is_any
    }

    /// Returns the weapons that they have though the list does not name them.
    fn arm(
        &mut self,
        models: &mut [ArmedModel],
        mut pieces: Vec<Piece>,
        is_complete: bool,
        unit_size: u32,
    ) -> Vec<usize> {
        let (table, listed) = (self.table, self.weapons(&pieces));
        let unlisted = |models: &[ArmedModel], listed: &[usize]| -> BTreeSet<usize> {
            let held = models.iter().flat_map(|model| model.wargear.keys().copied());
            held.filter(|entry| table.is_weapon(*entry) && !listed.contains(entry)).collect()
        };
        // An unknown name may be short for a default weapon, and two may be the halves of one weapon's name.
        let guesses = pieces.iter().filter(|piece| piece.guessed_from.is_some());
        let mut guessed: BTreeSet<_> = guesses.filter_map(Piece::entry).collect();
        let candidates = &unlisted(models, &listed) | &guessed;
        for piece in pieces.iter_mut().filter(|piece| piece.entry().is_none()) {
            piece.lengthen(candidates.iter().copied(), table);
            if piece.entry().is_some_and(|entry| !guessed.insert(entry)) {
                piece.count = 0;
            }
        }
        let listed = self.weapons(&pieces);
        let has_unknown = pieces.iter().any(|piece| matches!(piece.thing, Thing::Unknown(_)));
        let mut counts = self.totals(pieces);
        if let (false, [model]) = (is_complete, &*models) {
            count_fixed_too(&mut counts, model, table);
        }
        loadout::arm(models, &Totals { counts: &counts, is_complete, has_unknown, unit_size }, table);
        unlisted(models, &listed).into_iter().collect()
    }

    /// Adds up what the datasheet has, and reports the rest.
    fn totals(&mut self, pieces: Vec<Piece>) -> Counts {
        let mut totals = Counts::new();
        for Piece { thing, count, guessed_from } in pieces {
            let remarks = &mut self.sheet.remarks;
            match thing {
                Thing::Known(entry) => {
                    add(&mut totals, entry, count);
                    if let Some(listed) = guessed_from {
                        remarks.warn(format!("`{listed}` is taken for `{}`", self.table.entries[entry].name));
                    }
                }
                Thing::Token(name) => remarks.unknown(&name),
                Thing::Remark => remarks.note("a remark after a weapon's name is passed over".into()),
                Thing::Unknown(name) => {
                    let close = nearest(&name, self.table.stored.weapons.iter().map(|weapon| &weapon.name));
                    let close = close
                        .filter(|(_, likeness)| *likeness >= 0.4)
                        .map_or(String::new(), |(it, _)| format!(", whose nearest weapon is `{it}`"));
                    remarks.leave_out(&format!("`{name}`"), &format!("it is not on the datasheet{close}"));
                    self.sheet.add_unresolved(name_or(&name, "Wargear"), count);
                }
            }
        }
        totals
    }
}

/// Where a list names no other default weapon, an addition is beside any fixed weapon of the same name.
fn count_fixed_too(counts: &mut Counts, model: &ArmedModel, table: &WargearTable) {
    let defaults =
        counts.keys().filter(|entry| table.is_weapon(**entry) && model.wargear.contains_key(entry));
    if defaults.count() > 1 {
        return;
    }
    for (&entry, listed) in counts {
        let is_addition =
            table.swaps_for(model.kind).any(|it| it.loses.is_empty() && count(&it.gains, entry) == *listed);
        if is_addition && table.is_weapon(entry) && table.is_fixed(entry, model.kind) {
            *listed = listed.saturating_add(count(&model.wargear, entry));
        }
    }
}
