//! Which of a listed unit's items are its models, and which of the datasheet's kinds each of those is.

use super::super::listed::{Item, ItemKind, ListedUnit};
use super::wargear;
use crate::import::remarks::Remarks;
use crate::import::store::{Stored, key, words};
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
pub(super) struct Muster<'a> {
    pub groups: Vec<Group<'a>>,
    /// What the list gives to the unit as a whole.
    pub wargear: Vec<&'a Item>,
}

impl<'a> Muster<'a> {
    /// An empty datasheet leaves it to the list to say what is a model.
    pub fn of(unit: &'a ListedUnit, stored: &Stored) -> Self {
        let mut muster = Self::default();
        muster.add(&unit.items, stored);
        muster
    }

    fn add(&mut self, items: &'a [Item], stored: &Stored) {
        // Where indentation is lost, wargear follows its model.
        let mut bearer = None;
        for item in items {
            if item.items.iter().any(|inner| inner.kind == ItemKind::Model) {
                self.add(&item.items, stored);
            } else if is_model(item, stored) {
                let mut wargear = Vec::new();
                item.items.iter().for_each(|inner| unwrap(inner, stored, &mut wargear));
                let (name, kind) = (Some(&*item.name), kind(&item.name, item.count, stored));
                bearer = (item.kind == ItemKind::Wargear && wargear.is_empty()).then_some(self.groups.len());
                self.groups.push(Group { name, kind, count: item.count, wargear });
            } else {
                unwrap(item, stored, bearer.map_or(&mut self.wargear, |at| &mut self.groups[at].wargear));
            }
        }
    }

    pub fn models(&self) -> u32 {
        self.groups.iter().map(|group| group.count).fold(0, u32::saturating_add)
    }

    /// Adds the models that the list does not name. The unit costs `points` without its enhancements.
    pub fn complete(&mut self, unit: &ListedUnit, points: i64, stored: &Stored, remarks: &mut Remarks) {
        // A lone name for a whole unit, as in `10x Walkers`, covers its leader too.
        if let [group] = &mut self.groups[..]
            && group.name.is_some_and(|name| key(name) == key(&stored.name))
            && group.count >= stored.sizes[0].total()
        {
            self.wargear.append(&mut group.wargear);
            let size = stored.size(Some(group.count));
            self.groups.clear();
            return self.add_unnamed(&size.models, size.total());
        }
        let named = self.models();
        let by_cost = stored.sizes.iter().find(|size| size.points == points).filter(|_| named == 0);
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

/// An option's name stands for nothing beside its contents.
fn unwrap<'a>(item: &'a Item, stored: &Stored, wargear: &mut Vec<&'a Item>) {
    let is_repeated = item.items.iter().any(|inner| key(&inner.name) == key(&item.name));
    let stands_alone = item.items.is_empty() || (wargear::is_named(&item.name, stored) && !is_repeated);
    if stands_alone && (wargear::is_named(&item.name, stored) || !names_a_model(&item.name, stored)) {
        wargear.push(item);
    }
    item.items.iter().for_each(|inner| unwrap(inner, stored, wargear));
}

fn is_model(item: &Item, stored: &Stored) -> bool {
    let is_wargear = wargear::is_named(&item.name, stored);
    match item.kind {
        ItemKind::Model => {
            !item.items.is_empty()
                || names_a_model(&item.name, stored)
                || !(is_wargear || wargear::holds_a_weapon(split(&item.name).0, stored))
        }
        ItemKind::Wargear => !is_wargear && names_a_model(&item.name, stored),
    }
}

fn names_a_model(name: &str, stored: &Stored) -> bool {
    let name = key(split(name).0);
    stored.models.iter().any(|model| key(split(&model.name).0) == name)
}

/// A model's own name, and the wargear that follows it, as in `Walker with Banner (Rifle)`.
pub(super) fn split(name: &str) -> (&str, &str) {
    let marks = [" with ", " With ", " w/", " W/", "("];
    let found = marks.iter().filter_map(|mark| Some((name.find(mark)?, mark.len()))).min();
    found.map_or((name, ""), |(at, length)| (&name[..at], &name[at + length..]))
}

/// The kind with this name, or else with its last word and the most others. Where names settle nothing,
/// several models are of the most numerous kind.
fn kind(name: &str, count: u32, stored: &Stored) -> usize {
    let (whole, own) = (key(name), words(split(name).0));
    let fit = |&index: &usize| {
        let model = &stored.models[index].name;
        let theirs = words(split(model).0);
        let shared = theirs.iter().filter(|word| own.contains(word)).count();
        let most = stored.sizes.iter().map(|size| size.models[index]).max().unwrap_or(0);
        let is_plain = split(model).1.is_empty();
        (
            key(model) == whole,
            theirs == own,
            theirs.last() == own.last(),
            most >= count,
            shared,
            is_plain,
            most,
        )
    };
    (0..stored.models.len()).rev().max_by_key(fit).unwrap_or(0)
}

/// Whether the list's name for a model has the last word of the kind that it was taken for.
pub(super) fn is_sure(name: &str, kind: &str) -> bool {
    words(split(name).0).last() == words(split(kind).0).last()
}
