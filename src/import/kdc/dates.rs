//! How new the data is. Each record names the version of the game that it was last checked against.

use super::bundle::{Bundle, GameVersion, Unit};
use super::tables::Tables;

/// The date of its newest record, which is empty if none has one, and whether its figures are provisional.
pub(super) fn of_unit(unit: &Unit, tables: &Tables) -> (String, bool) {
    let weapons = unit.weapon_ids.iter().filter_map(|id| tables.weapon(&unit.faction_id, id));
    let abilities = unit.ability_ids.iter().filter_map(|it| tables.ability(&unit.faction_id, it.id()));
    let mut figures = vec![&unit.game_version];
    figures.extend(weapons.map(|weapon| &weapon.game_version));
    let mut all = figures.clone();
    all.extend(tables.composition(unit).map(|composition| &composition.game_version));
    all.extend(abilities.filter(|it| it.faction_id.is_some()).map(|ability| &ability.game_version));

    let date = all.iter().filter_map(|version| tables.date(version)).max().unwrap_or_default();
    // A revised faction keeps the records that did not change.
    let is_revised = all.iter().any(|version| version.is_revised());
    (date.into(), !is_revised && figures.iter().any(|version| version.is_provisional()))
}

/// The date of the newest of some rules and of their `own` record. It is empty if all are provisional.
pub(super) fn of_rules(faction: &str, ids: &[&String], own: Option<&GameVersion>, tables: &Tables) -> String {
    let rules = ids.iter().filter_map(|id| tables.ability(faction, id)).map(|rule| &rule.game_version);
    let checked = rules.chain(own).filter(|version| !version.is_provisional());
    checked.filter_map(|version| tables.date(version)).max().unwrap_or_default().into()
}

/// The data version of the game's app that the newest version follows, if that is known.
pub(super) fn data_version(bundle: &Bundle) -> Option<u32> {
    let newest = bundle.game_versions.iter().max_by_key(|release| &release.effective_date)?;
    match newest.dataslate.as_str() {
        "launch" => Some(879),
        "codex-orks" => Some(946),
        _ => {
            let (_, rest) = newest.label.as_ref()?.split_once("data_version ")?;
            rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
        }
    }
}
