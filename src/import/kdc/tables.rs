//! The data set's records by id. An id is unique only within a faction.

use std::collections::{HashMap, HashSet};

use super::bundle::{
    Ability, Attachment, Bundle, Composition, Detachment, Faction, Named, Stratagem, Unit, WargearOption,
    Weapon,
};
use crate::notation::wh40k::is_common_keyword;
use crate::systems::{Name, fold};
use crate::words::is_same_word;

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
    pub dates: HashMap<&'a str, &'a str>,
    /// Every unit's keywords and its name, folded.
    keywords: HashSet<String>,
    weapons: HashMap<(&'a str, &'a str), &'a Weapon>,
    compositions: HashMap<(&'a str, &'a str), &'a Composition>,
    abilities: HashMap<(&'a str, &'a str), &'a Ability>,
    /// By the id of the unit. A data set may have no such table.
    options: Option<HashMap<&'a str, Vec<&'a WargearOption>>>,
    stratagems: HashMap<&'a str, &'a Stratagem>,
    stratagems_by_detachment: HashMap<&'a str, Vec<&'a Stratagem>>,
}

/// In place of the faction of a record that all factions share.
const SHARED: &str = "";

impl<'a> Tables<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        let names = |all: &'a [Named]| all.iter().map(|it| (&*it.id, &*it.name)).collect();
        let ability = |it: &'a Ability| ((it.faction_id.as_deref().unwrap_or(SHARED), &*it.ability_id), it);
        let composition = |it: &'a Composition| ((&*it.faction_id, &*it.unit_id), it);
        let keywords = |it: &'a Unit| it.keywords.iter().chain(&it.faction_keywords).chain([&it.name]);
        let dated = bundle.game_versions.iter().filter(|it| !it.dataslate.is_empty());
        Self {
            keywords: bundle.units.iter().flat_map(keywords).map(|keyword| fold(keyword)).collect(),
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
            options: bundle.wargear_options.as_ref().map(|all| grouped(all, |it| &it.unit_id)),
            stratagems: bundle.stratagems.iter().map(|it| (&*it.id, it)).collect(),
            stratagems_by_detachment: grouped(&bundle.stratagems, |it| {
                it.detachment_id.as_deref().unwrap_or(SHARED)
            }),
        }
    }

    pub fn is_keyword(&self, name: &Name) -> bool {
        is_common_keyword(name.key()) || self.keywords.iter().any(|keyword| is_same_word(keyword, name.key()))
    }

    pub fn weapon(&self, faction: &str, id: &str) -> Option<&'a Weapon> {
        self.find(&self.weapons, faction, id)
    }

    pub fn composition(&self, unit: &Unit) -> Option<&'a Composition> {
        self.find(&self.compositions, &unit.faction_id, &unit.id)
    }

    pub fn ability(&self, faction: &str, id: &str) -> Option<&'a Ability> {
        self.find(&self.abilities, faction, id)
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

fn grouped<'a, T>(all: &'a [T], key: impl Fn(&'a T) -> &'a str) -> HashMap<&'a str, Vec<&'a T>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for item in all {
        groups.entry(key(item)).or_default().push(item);
    }
    groups
}
