//! Finding datasheets by name. The source that was added last wins, and editions never mix.

use super::Datasheets;
use super::index::{Found, Indexed};
use super::key::key;
use super::record::{About, Faction};
use crate::error::{Result, nearest};
use crate::systems::wh40k::Edition;

/// A suggestion has at least two letters in three right.
const ALIKE: f64 = 0.66;

impl Datasheets {
    /// Each has its place in the store. The last to be added comes first.
    fn of_edition(&self, edition: Edition) -> impl Iterator<Item = (usize, &Indexed)> {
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

    /// Those of this name, and of this `faction` alone if one is given, in the last source that has any.
    /// More than one means that the name is shared.
    pub(crate) fn named(&self, name: &str, faction: Option<&str>, edition: Edition) -> Vec<Found<'_>> {
        let (wanted, faction) = (key(name), faction.map(key));
        for (at, source) in self.of_edition(edition) {
            let mut found: Vec<_> = source.units(at).filter(|unit| unit.row.key == wanted).collect();
            if let Some(faction) = &faction {
                let record = source.factions.iter().find(|row| row.has_other(faction));
                let names: Vec<_> = [faction].into_iter().chain(record.map(|row| &row.key)).collect();
                found.retain(|unit| names.iter().any(|name| unit.row.has_other(name)));
                prefer(&mut found, |unit| names.contains(&&key(&unit.factions()[0])));
            }
            // A withdrawn datasheet has the key of its twin.
            let is_legends = |name: &str| name.to_lowercase().contains("legends");
            prefer(&mut found, |unit| is_legends(unit.name()) == is_legends(name));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// The datasheet whose name is nearly this one, or else holds it. It is only ever a suggestion.
    pub(crate) fn nearest(&self, name: &str, edition: Edition) -> Option<Found<'_>> {
        let wanted = key(name);
        let close = nearest(&wanted, self.units(edition).map(|unit| &unit.row.key));
        match close.filter(|(_, likeness)| *likeness >= ALIKE) {
            Some((close, _)) => self.units(edition).find(|unit| unit.row.key == *close),
            None => {
                let holding =
                    self.units(edition).filter(|it| wanted.len() > 3 && it.row.key.contains(&wanted));
                holding.min_by_key(|unit| unit.row.key.len())
            }
        }
    }

    /// The records of a faction, by its name or an alias, the last source's first.
    pub(crate) fn faction(&self, name: &str, edition: Edition) -> Result<Vec<(&About, Faction)>> {
        let mut records = Vec::new();
        for (_, source) in self.of_edition(edition) {
            records.extend(source.faction(name)?.map(|faction| (&source.about, faction)));
        }
        Ok(records)
    }
}

/// Keeps only those that pass, if any do.
fn prefer<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if items.iter().any(&passes) {
        items.retain(passes);
    }
}
