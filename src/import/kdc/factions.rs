//! The factions of the data set, with their army rules, detachments and enhancements.

use std::collections::{HashMap, HashSet};

use super::abilities::{self, Holder};
use super::bundle::Bundle;
use super::stratagems;
use super::tables::Tables;
use crate::import::datasheet::Origin;
use crate::import::store::{Detachment, Enhancement, Faction, StoredAbility};

pub(super) fn stored(bundle: &Bundle, tables: &Tables) -> Vec<Faction> {
    let mut factions = Vec::new();
    let mut places = HashMap::new();
    for faction in &bundle.factions {
        let parent = faction.parent_faction_id.as_deref().and_then(|id| tables.factions.get(id));
        let rule = |id: &String| rule(&faction.id, id, Origin::ArmyRule, tables);
        places.insert(&faction.id, factions.len());
        factions.push(Faction {
            name: faction.name.clone(),
            aliases: faction.aliases.clone(),
            parent: parent.map(|parent| parent.name.clone()),
            rules: faction.faction_rule_ids.iter().map(rule).collect(),
            ..Faction::default()
        });
    }
    let enhancements: HashMap<_, _> = bundle.enhancements.iter().map(|it| (&it.id, it)).collect();
    for detachment in &bundle.detachments {
        let Some(&place) = places.get(&detachment.faction_id) else { continue };
        let mut seen = HashSet::new();
        let ids = detachment.detachment_rule_id.iter().chain(&detachment.detachment_rule_ids);
        let rule = |id: &String| rule(&detachment.faction_id, id, Origin::DetachmentRule, tables);
        let rules = ids.filter(|id| seen.insert(*id)).map(rule).collect();
        let stratagems = stratagems::of(detachment, tables);
        factions[place].detachments.push(Detachment {
            name: detachment.name.clone(),
            rules,
            stratagems,
            ..Detachment::default()
        });
        for enhancement in detachment.enhancement_ids.iter().filter_map(|id| enhancements.get(id)) {
            let id = enhancement.ability_id.as_ref().unwrap_or(&enhancement.id);
            let ability = match tables.ability(&detachment.faction_id, id) {
                Some(encoded) => {
                    abilities::stored(&enhancement.name, encoded, Origin::Enhancement, Holder::Leader, tables)
                }
                None => abilities::unencoded(&enhancement.name, Origin::Enhancement),
            };
            factions[place].enhancements.push(Enhancement { points: enhancement.cost.into(), ability });
        }
    }
    factions
}

fn rule(faction: &str, id: &str, origin: Origin, tables: &Tables) -> StoredAbility {
    match tables.ability(faction, id) {
        Some(encoded) => abilities::stored(&encoded.name, encoded, origin, Holder::Army, tables),
        None => abilities::unencoded(&id.replace('-', " "), origin),
    }
}
