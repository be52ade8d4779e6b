//! The stratagems of a detachment.

use super::abilities::{self, Holder};
use super::bundle::{self, Detachment};
use super::tables::Tables;
use crate::import::datasheet::Origin;
use crate::import::store::Stratagem;

pub(super) fn of(detachment: &Detachment, tables: &Tables) -> Vec<Stratagem> {
    let all = tables.stratagems(detachment).into_iter();
    all.map(|stratagem| stored(stratagem, &detachment.faction_id, tables)).collect()
}

fn stored(stratagem: &bundle::Stratagem, faction: &str, tables: &Tables) -> Stratagem {
    let (name, origin) = (&stratagem.name, Origin::DetachmentRule);
    let ability = match tables.ability(faction, stratagem.ability_id.as_ref().unwrap_or(&stratagem.id)) {
        Some(encoded) => abilities::stored(name, encoded, origin, Holder::Army, tables),
        None => abilities::unencoded(name, origin),
    };
    let users = stratagem.target_restrictions.clone().unwrap_or_default();
    Stratagem {
        command_points: stratagem.cp_cost,
        phases: stratagem.phases.clone(),
        turn: stratagem.player_turn,
        all_keywords: users.required_keywords,
        any_keywords: users.required_keywords_any,
        barred_keywords: users.excluded_keywords,
        ability,
    }
}
