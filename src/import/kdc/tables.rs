//! The data set's records by id. An id is unique only within a faction.

use std::collections::HashMap;

use super::bundle::{
    Ability, Attachment, Bundle, Composition, Detachment, Faction, GameVersion, Named, Stratagem, Unit,
    WargearOption, Weapon,
};
use crate::import::remarks::push_new;

pub(super) struct Tables<'a> {
    pub factions: HashMap<&'a str, &'a Faction>,
    /// The chapters of each faction.
    pub chapters: HashMap<&'a str, Vec<&'a Faction>>,
    pub units: HashMap<&'a str, Vec<&'a Unit>>,
    /// By the id of the leader.
    pub attachments: HashMap<&'a str, Vec<&'a Attachment>>,
    pub wargear: HashMap<&'a str, &'a str>,
    pub weapon_keywords: HashMap<&'a str, &'a str>,
    /// From when each version of the game holds.
    dates: HashMap<&'a str, &'a str>,
    /// The names and the keywords that each faction and its chapters go by.
    faction_names: HashMap<&'a str, Vec<&'a str>>,
    weapons: HashMap<(&'a str, &'a str), &'a Weapon>,
    compositions: HashMap<(&'a str, &'a str), &'a Composition>,
    abilities: HashMap<(&'a str, &'a str), &'a Ability>,
    abilities_by_id: HashMap<&'a str, Vec<&'a Ability>>,
    /// By the id of the unit. A data set may have no such table.
    options: Option<HashMap<&'a str, Vec<&'a WargearOption>>>,
    stratagems: HashMap<&'a str, &'a Stratagem>,
    stratagems_by_detachment: HashMap<&'a str, Vec<&'a Stratagem>>,
}

/// In place of the faction of a record that all factions share.
const SHARED: &str = "";

/// A faction with its chapters has about a dozen, and each is tried in turn.
const MOST_NAMES: usize = 32;

impl<'a> Tables<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        let names = |all: &'a [Named]| all.iter().map(|it| (&*it.id, &*it.name)).collect();
        let ability = |it: &'a Ability| ((it.faction_id.as_deref().unwrap_or(SHARED), &*it.ability_id), it);
        let composition = |it: &'a Composition| ((&*it.faction_id, &*it.unit_id), it);
        let dated = bundle.game_versions.iter().filter(|it| !it.dataslate.is_empty());
        Self {
            faction_names: faction_names(bundle),
            factions: bundle.factions.iter().map(|it| (&*it.id, it)).collect(),
            chapters: grouped(&bundle.factions, |it| it.parent_faction_id.as_deref().unwrap_or(SHARED)),
            units: grouped(&bundle.units, |it| &it.id),
            attachments: grouped(&bundle.leader_attachments, |it| &it.leader_id),
            wargear: names(&bundle.wargear),
            weapon_keywords: names(&bundle.weapon_keywords),
            dates: dated.map(|it| (&*it.dataslate, &*it.effective_date)).collect(),
            weapons: bundle.weapons.iter().map(|it| ((&*it.faction_id, &*it.id), it)).collect(),
            compositions: bundle.unit_compositions.iter().map(composition).collect(),
            abilities: bundle.abilities.iter().map(ability).collect(),
            abilities_by_id: grouped(&bundle.abilities, |it| &it.ability_id),
            options: bundle.wargear_options.as_ref().map(|all| grouped(all, |it| &it.unit_id)),
            stratagems: bundle.stratagems.iter().map(|it| (&*it.id, it)).collect(),
            stratagems_by_detachment: grouped(&bundle.stratagems, |it| {
                it.detachment_id.as_deref().unwrap_or(SHARED)
            }),
        }
    }

    /// In 1.5 a version may be named for its date.
    pub fn date<'b>(&'b self, version: &'b GameVersion) -> Option<&'b str> {
        let name = version.dataslate.as_str();
        let is_a_date = name.len() == 10 && name.chars().all(|it| it.is_ascii_digit() || it == '-');
        self.dates.get(name).copied().or(is_a_date.then_some(name))
    }

    /// Those under which our readings may have its rules, its own first.
    pub fn faction_names(&self, faction: &str) -> Vec<&'a str> {
        let parent = self.factions.get(faction).and_then(|it| it.parent_faction_id.as_deref());
        [Some(faction), parent]
            .iter()
            .filter_map(|id| self.faction_names.get((*id)?))
            .flatten()
            .copied()
            .collect()
    }

    pub fn weapon(&self, faction: &str, id: &str) -> Option<&'a Weapon> {
        self.find(&self.weapons, faction, id)
    }

    pub fn composition(&self, unit: &Unit) -> Option<&'a Composition> {
        self.find(&self.compositions, &unit.faction_id, &unit.id)
    }

    /// In 1.5 an id ends in that of its faction, and any unit may name it.
    pub fn ability(&self, faction: &str, id: &str) -> Option<&'a Ability> {
        let says_whose = |it: &&Ability| it.faction_id.as_ref().is_some_and(|own| id.ends_with(own));
        let of_another = || self.abilities_by_id.get(id)?.iter().copied().find(says_whose);
        self.find(&self.abilities, faction, id).or_else(of_another)
    }

    /// There are none, and not an empty list, if the data set does not have wargear options.
    pub fn options(&self, unit: &Unit) -> Option<Vec<&'a WargearOption>> {
        let of_id = self.options.as_ref()?.get(unit.id.as_str()).into_iter().flatten();
        Some(of_id.copied().filter(|option| option.faction_id == unit.faction_id).collect())
    }

    /// Those that it names, or else those that name it.
    pub fn stratagems(&self, detachment: &Detachment) -> Vec<&'a Stratagem> {
        if detachment.stratagem_ids.is_empty() {
            let own = detachment.id.as_deref().and_then(|id| self.stratagems_by_detachment.get(id));
            return own.cloned().unwrap_or_default();
        }
        detachment.stratagem_ids.iter().filter_map(|id| self.stratagems.get(id.as_str()).copied()).collect()
    }

    /// The faction's own, or else its parent's, or else a shared one; never another faction's.
    fn find<T>(&self, table: &HashMap<(&str, &str), &'a T>, faction: &str, id: &str) -> Option<&'a T> {
        let parent = self.factions.get(faction).and_then(|it| it.parent_faction_id.as_deref());
        [faction, parent.unwrap_or(SHARED), SHARED].into_iter().find_map(|of| table.get(&(of, id)).copied())
    }
}

fn faction_names(bundle: &Bundle) -> HashMap<&str, Vec<&str>> {
    let mut names: HashMap<&str, Vec<&str>> = HashMap::new();
    let own = bundle.factions.iter().map(|it| (&it.id, &it.name));
    let keywords =
        bundle.units.iter().flat_map(|it| it.faction_keywords.iter().map(|name| (&it.faction_id, name)));
    for (faction, name) in own.chain(keywords) {
        let known = names.entry(faction).or_default();
        if known.len() < MOST_NAMES {
            push_new(known, name);
        }
    }
    names
}

fn grouped<'a, T>(all: &'a [T], key: impl Fn(&'a T) -> &'a str) -> HashMap<&'a str, Vec<&'a T>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for item in all {
        groups.entry(key(item)).or_default().push(item);
    }
    groups
}
