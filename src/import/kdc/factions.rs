//! The factions of the data set, with their army rules, detachments, enhancements and stratagems.

use std::collections::HashMap;

use super::abilities::{self, Holder};
use super::bundle::{self, Bundle};
use super::dates;
use super::tables::Tables;
use super::tree::Owner;
use crate::import::datasheet::Origin;
use crate::import::store::{Detachment, Enhancement, Faction, StoredAbility, Stratagem, key};
use crate::order::Sorting;

pub(super) fn stored(bundle: &Bundle, tables: &Tables) -> Vec<Faction> {
    let mut factions = Vec::new();
    let mut places = HashMap::new();
    for faction in &bundle.factions {
        let parent = faction.parent_faction_id.as_deref().and_then(|id| tables.factions.get(id));
        let holder = Holder { owner: Owner::Army, faction: &faction.id, name: None };
        let rule = |id: &String| rule(id, Origin::ArmyRule, holder, tables);
        places.insert(&faction.id, factions.len());
        factions.push(Faction {
            name: faction.name.clone(),
            aliases: faction.aliases.clone(),
            parent: parent.map(|parent| parent.name.clone()),
            rules: faction.faction_rule_ids.iter().map(rule).collect(),
            date: dates::of_rules(&faction.id, &Vec::from_iter(&faction.faction_rule_ids), None, tables),
            ..Faction::default()
        });
    }
    let enhancements: HashMap<_, _> = bundle.enhancements.iter().map(|it| (&it.id, it)).collect();
    for detachment in detachments(bundle, tables) {
        let Some(&place) = places.get(&detachment.faction_id) else { continue };
        let holder =
            Holder { owner: Owner::Army, faction: &detachment.faction_id, name: Some(&detachment.name) };
        let rules =
            detachment.rule_ids().into_iter().map(|id| rule(id, Origin::DetachmentRule, holder, tables));
        let stratagems = tables.stratagems(detachment).into_iter().map(|it| stratagem(it, holder, tables));
        factions[place].detachments.push(Detachment {
            name: detachment.name.clone(),
            rules: rules.collect(),
            stratagems: stratagems.collect(),
            date: dates::of_rules(
                holder.faction,
                &detachment.rule_ids(),
                Some(&detachment.game_version),
                tables,
            ),
        });
        for enhancement in detachment.enhancement_ids.iter().filter_map(|id| enhancements.get(id)) {
            let record =
                tables.ability(holder.faction, enhancement.ability_id.as_ref().unwrap_or(&enhancement.id));
            let bearer = Holder { owner: Owner::Leader, ..holder };
            let ability = abilities::stored(&enhancement.name, record, Origin::Enhancement, bearer, tables);
            factions[place].enhancements.push(Enhancement { points: enhancement.cost.into(), ability });
        }
    }
    factions
}

/// A chapter has its parent's already, so its copies with no rule are left out. Combat Patrol's come last, so
/// that a name which they share finds the other.
fn detachments<'a>(bundle: &'a Bundle, tables: &Tables) -> Vec<&'a bundle::Detachment> {
    let by_name: HashMap<_, _> =
        bundle.detachments.iter().map(|it| ((&it.faction_id, key(&it.name)), it)).collect();
    let is_a_copy = |own: &bundle::Detachment| {
        let parent =
            tables.factions.get(own.faction_id.as_str()).and_then(|it| it.parent_faction_id.as_ref());
        let original = parent.and_then(|parent| by_name.get(&(parent, key(&own.name))));
        original.is_some_and(|it| own.rule_ids().is_empty() || own.rule_ids() == it.rule_ids())
    };
    let mut all: Vec<_> = bundle.detachments.iter().filter(|it| !is_a_copy(it)).collect();
    all.order_by_key(|it| it.game_modes.is_combat_patrol());
    all
}

fn rule(id: &str, origin: Origin, holder: Holder, tables: &Tables) -> StoredAbility {
    let record = tables.ability(holder.faction, id);
    let name = record.map_or_else(|| id.replace('-', " "), |record| record.name.clone());
    abilities::stored(&name, record, origin, holder, tables)
}

fn stratagem(stratagem: &bundle::Stratagem, holder: Holder, tables: &Tables) -> Stratagem {
    let record = tables.ability(holder.faction, stratagem.ability_id.as_ref().unwrap_or(&stratagem.id));
    let users = stratagem.users();
    Stratagem {
        command_points: stratagem.cp_cost,
        phases: stratagem.phases.clone(),
        turn: stratagem.player_turn,
        all_keywords: users.required_keywords,
        any_keywords: users.required_keywords_any,
        barred_keywords: users.excluded_keywords,
        ability: abilities::stored(&stratagem.name, record, Origin::DetachmentRule, holder, tables),
    }
}
