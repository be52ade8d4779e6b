//! Finding datasheets by name. Editions never mix.

use std::cmp::Reverse;

use super::Datasheets;
use super::index::{Found, Indexed};
use super::key::{faction_key, key};
use super::record::SourceKind;
use crate::notation::english::wh40k::names::prefer;
use crate::order::Sorting;
use crate::systems::wh40k::Edition;

impl Datasheets {
    /// Each has its place in the store. The last to be added comes first.
    pub(super) fn of_edition(&self, edition: Edition) -> impl Iterator<Item = (usize, &Indexed)> {
        self.sources
            .iter()
            .map(AsRef::as_ref)
            .enumerate()
            .rev()
            .filter(move |(_, it)| it.about.edition == edition.number())
    }

    /// Every datasheet of an edition, the last source's first.
    pub(crate) fn units(&self, edition: Edition) -> impl Iterator<Item = Found<'_>> {
        self.of_edition(edition).flat_map(|(at, source)| source.units(at))
    }

    pub(super) fn namesakes(&self, key: &str, edition: Edition) -> Vec<Found<'_>> {
        self.units(edition).filter(|unit| unit.row.key == key).collect()
    }

    /// Those of this name, and of this `faction` alone if one is given. Each stands for all the sources'
    /// records of its unit, so more than one means that the name is shared.
    pub(crate) fn named(&self, name: &str, faction: Option<&str>, edition: Edition) -> Vec<Found<'_>> {
        let all = self.namesakes(&key(name), edition);
        if all.is_empty() {
            return all;
        }
        let (mut found, keeps_order) = (all.clone(), self.keeps_order());
        let faction = faction.map(|name| self.faction_keys(name, edition));
        if let Some(keys) = &faction {
            found.retain(|unit| unit.factions().iter().any(|it| keys.contains(&faction_key(it))));
        }
        if keeps_order {
            prefer(&mut found, |unit| !unit.about().is_old_data_set() || !self.has_built_in());
            keep_first_source(&mut found);
        }
        if let Some(keys) = &faction {
            prefer(&mut found, |unit| keys.contains(&unit.own_faction()));
        }
        // The player's own files say which faction's unit they mean. Cards and data sets do not.
        if found.iter().any(|unit| !unit.about().is_whole()) {
            found.retain(|unit| !unit.about().is_whole());
            let is_written = |unit: &Found| unit.about().kind == Some(SourceKind::Written);
            found.order_by_key(|unit| Reverse((is_written(unit), &unit.about().date)));
            keep_first_source(&mut found);
        }
        // A withdrawn datasheet has the key of its twin.
        prefer(&mut found, |unit| is_legends(unit.name()) == is_legends(name));

        let mut distinct: Vec<Found> = Vec::new();
        for unit in found {
            let unit = if keeps_order { unit } else { unit.most_general(&all) };
            if distinct.iter().all(|known| known.id != unit.id) {
                distinct.push(unit);
            }
        }
        distinct
    }

    /// The key of a faction's name, and that of any faction which has it as an alias.
    pub(super) fn faction_keys(&self, name: &str, edition: Edition) -> Vec<String> {
        let (wanted, mut keys) = (key(name), vec![faction_key(name)]);
        for (_, source) in self.of_edition(edition) {
            let rows = source.factions.iter().filter(|row| row.has_other(&wanted));
            keys.extend(rows.map(|row| faction_key(&row.name)));
        }
        keys
    }
}

/// How sure it is that two namesakes are one unit, the least sure first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    /// A roster files its allies under its own faction, and only their keywords say whose they are.
    Keyword,
    /// One is filed under a chapter, and the other under its parent.
    Chapter,
    Faction,
}

impl<'a> Found<'a> {
    fn own_faction(&self) -> String {
        self.factions().first().map_or(String::new(), |name| faction_key(name))
    }

    /// Itself, and the record of the same unit in each other source that has one among its `namesakes`.
    pub(super) fn records(self, namesakes: &[Self]) -> Vec<Self> {
        let mut records = Vec::new();
        for of_source in namesakes.chunk_by(|a, b| a.id.source == b.id.source) {
            if of_source[0].id.source == self.id.source {
                records.push(self);
            } else if let Some(other) = self.closest(of_source.iter().copied()) {
                // A chapter's own tank is not its parent's, where a source has both.
                let beside_it = namesakes.iter().copied().filter(|it| it.id.source == self.id.source);
                if other.closest(beside_it).is_some_and(|it| it.id == self.id) {
                    records.push(other);
                }
            }
        }
        records
    }

    /// The record by which its unit is known, however it was found: that of the source with most factions.
    fn most_general(self, namesakes: &[Self]) -> Self {
        let breadth = |it: &Self| (it.about().is_data_set(), it.about().is_whole(), it.id.source);
        self.records(namesakes).into_iter().max_by_key(breadth).unwrap_or(self)
    }

    fn closest(self, others: impl DoubleEndedIterator<Item = Self>) -> Option<Self> {
        let is_as_current = |other: Self| is_legends(other.name()) == is_legends(self.name());
        let akin = others.rev().filter_map(|it| Some(((self.kinship(it)?, is_as_current(it)), it)));
        akin.max_by_key(|(closeness, _)| *closeness).map(|(_, other)| other)
    }

    fn kinship(self, other: Self) -> Option<Kinship> {
        let (own, theirs) = (self.own_faction(), other.own_faction());
        if own.is_empty() || theirs.is_empty() {
            None
        } else if own == theirs {
            Some(Kinship::Faction)
        } else if self.may_be_of(&theirs) || other.may_be_of(&own) {
            // A chapter's card file has only the units that are the chapter's alone.
            let is_a_chapters =
                |it: Self, parent: &str| it.about().kind == Some(SourceKind::Cards) && it.may_be_of(parent);
            let is_apart = self.about().is_whole()
                && other.about().is_whole()
                && (is_a_chapters(self, &theirs) || is_a_chapters(other, &own));
            (!is_apart).then_some(Kinship::Chapter)
        } else {
            (self.has_keyword(&theirs) || other.has_keyword(&own)).then_some(Kinship::Keyword)
        }
    }

    fn may_be_of(self, faction: &str) -> bool {
        self.factions().iter().any(|name| faction_key(name) == faction)
    }

    fn has_keyword(self, faction: &str) -> bool {
        !self.about().is_whole()
            && self.read().is_ok_and(|unit| unit.keywords.iter().any(|it| faction_key(it) == faction))
    }
}

pub(super) fn is_legends(name: &str) -> bool {
    name.to_lowercase().contains("legends")
}

fn keep_first_source(found: &mut Vec<Found>) {
    let first = found.first().map(|unit| unit.id.source);
    found.retain(|unit| Some(unit.id.source) == first);
}
