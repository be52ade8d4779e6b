//! What a player may choose for a datasheet.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Serialize;

use super::key::{faction_key, key};
use super::lookup::is_legends;
use super::meaning::faction_called;
use super::naming::Picked;
use super::{Datasheets, Found, Stored, StoredAbility};
use crate::error::{Limits, Result, beyond};
use crate::import::wargear::table::WargearTable;
use crate::import::wargear::{self, Search};
use crate::notation::Order;
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::decide::{Score, Wanted};
use crate::systems::wh40k::{Condition, Edition, Phase, WeaponTrait};

/// What a question may ask of one of the [`Datasheets`].
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DatasheetChoices {
    /// Its numbers of models, smallest first.
    pub sizes: Vec<u32>,
    /// What its options can give it, as a question names that.
    pub wargear: Vec<String>,
    /// Those of its faction that may join it: each one's name, and how a question is sure to name it.
    pub leaders: Vec<(String, String)>,
}

impl Datasheets {
    /// For the datasheet with this whole name or `Faction/Unit`, if there is one. Of the `options`, it heeds the
    /// edition and the limits.
    pub fn choices(&self, name: &str, options: &Options) -> Result<Option<DatasheetChoices>> {
        let edition = options.edition.unwrap_or_default();
        let Some(called) = self.find(&name.replace('"', ""), edition).transpose()? else { return Ok(None) };
        let stored = self.unit(self.found(called.id), edition)?.stored;
        let faction = |factions: &[String]| factions.first().map(|it| faction_key(it));
        let mut leaders: Vec<(String, String)> = Vec::new();
        for other in self.units(edition).filter(|it| faction(it.factions()) == faction(&stored.factions)) {
            let read = other.read()?;
            if read.leads.iter().any(|led| key(led) == key(&stored.name))
                && !(read.is_combat_patrol || is_legends(&read.name))
                && leaders.iter().all(|(known, _)| key(known) != other.key())
            {
                leaders.push((read.name, other.full_name()));
            }
        }
        leaders.sort();
        let (sizes, wargear) = (stored.usual_sizes(), wargear::offered(&stored, &options.limits));
        Ok(Some(DatasheetChoices { sizes, wargear, leaders }))
    }

    /// The name of the faction that some `words` mean, and each datasheet that it may take, as `Faction/Unit`.
    pub(crate) fn of_faction(&self, words: &str, edition: Edition) -> Option<(Name, Vec<Name>)> {
        let mut keys = self.faction_keys(words, edition);
        keys.push(faction_called(words));
        let mut all = self.units(edition).flat_map(|unit| unit.factions());
        let faction = all.find(|name| keys.contains(&faction_key(name)))?;
        let (mut seen, mut names) = (HashSet::new(), Vec::new());
        // A chapter may take its parent's units, and the parent has more of its own.
        let size =
            |own: &String| self.units(edition).filter(|unit| unit.factions().first() == Some(own)).count();
        let owners =
            self.units(edition).filter(|it| it.factions().contains(faction)).map(|it| &it.factions()[0]);
        let mut owners = BTreeSet::from_iter(owners);
        owners.retain(|&owner| size(owner) >= size(faction));
        let is_open =
            |unit: &Found| unit.factions().contains(faction) && owners.contains(&unit.factions()[0]);
        for unit in self.units(edition).filter(is_open) {
            let is_current = !is_legends(unit.name()) && unit.read().is_ok_and(|read| !read.is_combat_patrol);
            if is_current && seen.insert(unit.key()) {
                names.push(Name::new(&format!("{faction}/{}", unit.name())));
            }
        }
        Some((Name::new(faction), names))
    }

    /// The faction that has datasheets for most of some `units`, and at least half. A parent comes before its chapters.
    pub(crate) fn faction_with(&self, units: &[Name], edition: Edition) -> Option<Name> {
        let mut counts = BTreeMap::<&str, (usize, usize)>::new();
        for unit in units {
            let namesakes = self.namesakes(&key(unit.as_ref()), edition);
            for faction in BTreeSet::from_iter(namesakes.iter().flat_map(|it| it.factions())) {
                let (has, owns) = counts.entry(faction).or_default();
                *has += 1;
                *owns += usize::from(namesakes.iter().any(|it| it.factions().first() == Some(faction)));
            }
        }
        let (faction, (has, _)) = counts.into_iter().max_by_key(|(_, counts)| *counts)?;
        (2 * has >= units.len()).then(|| Name::new(faction))
    }
}

impl Stored {
    /// Its numbers of models, smallest first. Of those with one price, it is the largest. But the lowest price
    /// is only for the first size that it names, since the data set stretches that one over sizes that cost more.
    pub(super) fn usual_sizes(&self) -> Vec<u32> {
        let mut by_cost = self.sizes.chunk_by(|a, b| a.points == b.points);
        let cheapest = by_cost.next().unwrap_or_default();
        let named = cheapest.iter().find(|size| self.prices.iter().any(|price| price.models == size.total()));
        let sizes = named.or(cheapest.first()).into_iter().chain(by_cost.filter_map(<[_]>::last));
        sizes.map(|size| size.total()).collect()
    }
}

impl Picked<'_> {
    /// Whether it has a gun, or may take one.
    pub fn shoots(&self, limits: &Limits) -> bool {
        let table = WargearTable::new(&self.unit.stored, limits);
        table.entries.iter().flat_map(|entry| &entry.modes).any(|mode| mode.phase == Phase::Shooting)
    }

    /// As [`Outfitter::search`](crate::systems::wh40k::decide::Outfitter::search). The stats of its weapons do not
    /// rank them if it `is_amended`.
    pub fn search(
        &self,
        wanted: Wanted,
        is_amended: bool,
        limits: &Limits,
        score: &mut Score<Order>,
    ) -> Result<bool> {
        let stored = &self.unit.stored;
        if stored.written.is_some() {
            return score(Order::default()).map(|_| true);
        }
        let is_by_name = |condition: &Condition| match condition {
            Condition::Weapon(test) => test.any_of.iter().any(|it| matches!(it, WeaponTrait::Named(_))),
            _ => false,
        };
        let may_name_a_weapon = |ability: &StoredAbility| {
            ability.ability().lines.is_none_or(|lines| {
                lines.iter().flat_map(|it| it.effects()).flat_map(|it| &it.conditions).any(is_by_name)
            })
        };
        let goes_by_stats = wanted.most > 0
            && !is_amended
            && !stored.abilities.iter().chain(&self.faction.rules).any(may_name_a_weapon);
        let prices = self.unit.wargear_prices.as_deref().unwrap_or_default();
        let (search, mut is_proved) =
            (Search::new(stored, prices, wanted.phase, goes_by_stats, limits), true);
        for models in wanted.models.map_or_else(|| stored.usual_sizes(), |models| vec![models]) {
            beyond("models in a unit", models.into(), limits.models)?;
            let models = Some(models).filter(|&models| self.has_size(models));
            is_proved &= search
                .run(&stored.size(models), wanted.most, &mut |wargear| score(Order { models, wargear }))?;
        }
        Ok(is_proved)
    }
}
