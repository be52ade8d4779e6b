//! Which of a listed unit's items are its models, and whose wargear the others are.

use super::super::listed::{Item, ItemKind, ListedUnit};
use super::{kinds, name_key, wargear};
use crate::import::remarks::Remarks;
use crate::import::store::Stored;
use crate::import::wargear::table::WargearTable;
use crate::notation::joined;

/// Models that the list names together.
pub(super) struct Group<'a> {
    /// As the list has it. There is none if it leaves them out.
    pub name: Option<&'a str>,
    /// An index into the datasheet's models.
    pub kind: usize,
    pub count: u32,
    pub wargear: Vec<&'a Item>,
}

#[derive(Default)]
pub(super) struct Groups<'a> {
    pub groups: Vec<Group<'a>>,
    /// What the list gives to the unit as a whole.
    pub wargear: Vec<&'a Item>,
    /// Such as `Mark: Ebb`, where that is no wargear.
    pub choices: Vec<String>,
    /// Whether the lines that follow are the last group's.
    is_open: bool,
    is_flat: bool,
}

impl<'a> Groups<'a> {
    /// An empty datasheet leaves it to the list to say what is a model.
    pub fn of(unit: &'a ListedUnit, table: &WargearTable) -> Self {
        let mut groups = Self { is_flat: unit.is_flat, ..Self::default() };
        groups.read(&unit.items, table);
        groups.groups.retain(|group| group.count > 0);
        for group in &mut groups.groups {
            let weapons: Vec<_> =
                group.wargear.iter().flat_map(|item| wargear::weapons_in(&item.name, table)).collect();
            group.kind = kinds::find(group.name.unwrap_or_default(), group.count, &weapons, table);
        }
        groups
    }

    fn read(&mut self, items: impl IntoIterator<Item = &'a Item>, table: &WargearTable) {
        for item in items {
            if item.items.iter().any(|inner| inner.kind == ItemKind::Model) {
                self.read(&item.items, table);
                continue;
            }
            let is_model = self.is_model(item, table);
            if is_model {
                let name = Some(&*item.name);
                self.groups.push(Group { name, kind: 0, count: item.count, wargear: Vec::new() });
                self.is_open = true;
            }
            if self.is_flat && !table.stored.models.is_empty() && item.kind != ItemKind::Choice {
                // The list does not show what is under what, so each line is judged by itself.
                if !is_model {
                    self.keep(item, table);
                }
                let is_no_repeat =
                    |inner: &&Item| inner.name != item.name || table.named(&item.name).is_some();
                self.read(item.items.iter().filter(is_no_repeat).collect::<Vec<_>>(), table);
            } else if is_model {
                item.items.iter().for_each(|inner| self.unwrap(inner, table));
                self.is_open = item.items.is_empty();
            } else {
                self.unwrap(item, table);
            }
        }
    }

    fn is_model(&self, item: &Item, table: &WargearTable) -> bool {
        let (name, stored) = (&*item.name, table.stored);
        if stored.models.is_empty() || matches!(item.kind, ItemKind::OfUnit | ItemKind::Priced) {
            return item.kind == ItemKind::Model;
        }
        let is_wargear = table.named(name).is_some_and(|entry| table.is_wargear(entry));
        let (is_a_squad, has_items) = (stored.is_a_squad(), !self.is_flat && !item.items.is_empty());
        if kinds::is_named(name, stored) {
            // A model's weapon may have its name, and then comes after it.
            let last = self.groups.last().and_then(|last| last.name);
            let is_repeated = self.is_open && last.is_some_and(|last| name_key(last) == name_key(name));
            return !is_wargear || has_items || (is_a_squad && !is_repeated);
        }
        let has_weapons = |item: &Item| !wargear::weapons_in(kinds::split(&item.name).0, table).is_empty();
        if is_wargear || has_weapons(item) {
            // Some builders call a model by its weapons.
            let holds_only_itself = item.items.iter().any(|inner| name_key(&inner.name) == name_key(name));
            let is_called_so = !is_wargear && item.items.iter().any(has_weapons) || holds_only_itself;
            return is_a_squad && item.kind == ItemKind::Model && is_called_so;
        }
        let is_one = item.is_counted && item.count == 1;
        // As in `1x Mark: Ebb`.
        let is_a_choice =
            has_items && item.count == 1 && item.items.len() == 1 && !holds_known_wargear(item, table);
        match item.kind {
            ItemKind::Model if !is_a_choice => {
                is_a_squad || (has_items && (is_one || item.items.iter().any(has_weapons)))
            }
            _ => is_a_squad && kinds::is_akin(name, stored),
        }
    }

    /// An option's name stands for nothing beside its contents.
    fn unwrap(&mut self, item: &'a Item, table: &WargearTable) {
        let is_a_label = matches!(item.kind, ItemKind::Choice | ItemKind::Model) && !item.items.is_empty();
        if is_a_label && table.named(&item.name).is_none() && !holds_known_wargear(item, table) {
            let values = joined(item.items.iter().map(|value| &value.name), ", ");
            return self.choices.push(format!("{}: {values}", item.name));
        }
        let is_repeated = item.items.iter().any(|inner| name_key(&inner.name) == name_key(&item.name));
        if item.items.is_empty() || (table.named(&item.name).is_some() && !is_repeated) {
            self.keep(item, table);
        }
        item.items.iter().for_each(|inner| self.unwrap(inner, table));
    }

    /// New Recruit may repeat the name of a model or of its unit among the wargear.
    fn keep(&mut self, item: &'a Item, table: &WargearTable) {
        let (name, stored) = (&item.name, table.stored);
        let is_an_owner = kinds::is_named(name, stored) || name_key(name) == name_key(&stored.name);
        if is_an_owner && table.named(name).is_none() {
            return;
        }
        match self.groups.last_mut() {
            Some(group) if self.is_open && item.kind != ItemKind::OfUnit => group.wargear.push(item),
            _ => self.wargear.push(item),
        }
    }

    pub fn models(&self) -> u32 {
        self.groups.iter().map(|group| group.count).fold(0, u32::saturating_add)
    }

    /// A datasheet of one model has no profile for a companion, who would otherwise be a copy of that model.
    pub fn leave_out_companions(&mut self, stored: &Stored, remarks: &mut Remarks) {
        let is_known = |group: &Group| group.name.is_none_or(|name| kinds::is_named(name, stored));
        if !stored.is_a_squad() && self.groups.iter().any(is_known) {
            for group in self.groups.extract_if(.., |group| !is_known(group)) {
                let name = group.name.unwrap_or_default();
                remarks.leave_out(&format!("`{name}`"), "the datasheet has no such model");
            }
        }
    }

    /// Takes a lone name for a whole unit, as in `10x Walkers`, to cover its leader too.
    pub fn split_lone_name(&mut self, stored: &Stored) {
        if let [group] = &mut self.groups[..]
            && group.name.is_some_and(|name| name_key(name) == name_key(&stored.name))
            && group.count >= stored.sizes[0].total()
        {
            self.wargear.append(&mut group.wargear);
            let size = stored.size(Some(group.count));
            self.groups.clear();
            self.add_unnamed(&size.models, size.total());
        }
    }

    /// Adds the models that the list does not name. The unit costs `points` without its enhancements.
    pub fn complete(&mut self, unit: &ListedUnit, points: i64, stored: &Stored, remarks: &mut Remarks) {
        let named = self.models();
        // A format that names every weapon has no line for a lone model.
        let is_lone = unit.names_every_weapon && !self.wargear.is_empty() && stored.sizes[0].total() == 1;
        let goes_by_cost = named == 0 && !is_lone;
        // Wargear, or being a later copy in the army, may add a little to the cost.
        let by_cost = stored.sizes.iter().filter(|size| goes_by_cost && (1..=points).contains(&size.points));
        let by_cost = by_cost.rev().max_by_key(|size| size.points);
        let wanted = unit.stated_models.unwrap_or(by_cost.unwrap_or(&stored.sizes[0]).total());
        let (mut counts, before) = (stored.size(Some(wanted)).models, self.groups.len());
        for group in &self.groups {
            let count = &mut counts[group.kind];
            *count = if unit.stated_models.is_some() { count.saturating_sub(group.count) } else { 0 };
        }
        self.add_unnamed(&counts, wanted.saturating_sub(named));
        if unit.stated_models.is_none() && self.models() > named.max(1) {
            let added = self.groups[before..].iter();
            let added = added.map(|group| format!("{}x {}", group.count, stored.models[group.kind].name));
            remarks.note(format!(
                "models that the list leaves out are from the datasheet: {}",
                joined(added, ", ")
            ));
        }
    }

    fn add_unnamed(&mut self, counts: &[u32], mut most: u32) {
        for (kind, &count) in counts.iter().enumerate() {
            let count = count.min(most);
            most -= count;
            self.groups.extend((count > 0).then(|| Group { name: None, kind, count, wargear: Vec::new() }));
        }
    }
}

fn holds_known_wargear(item: &Item, table: &WargearTable) -> bool {
    item.items.iter().flat_map(|inner| wargear::read(&inner.name, table)).any(|piece| piece.entry().is_some())
}
