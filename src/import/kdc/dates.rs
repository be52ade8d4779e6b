//! How new a unit's figures are. Each record names the version of the game that it was last checked against.

use super::bundle::{GameVersion, Unit};
use super::tables::Tables;

/// The versions that began as a copy of 10th edition. A later one has revised a faction as a whole.
const PROVISIONAL: &str = "pre-launch-provisional";
const LAUNCH: &str = "launch";

/// The date of its newest record, which is empty if none has one, and whether its figures are provisional.
pub(super) fn of(unit: &Unit, tables: &Tables) -> (String, bool) {
    let weapons = unit.weapon_ids.iter().filter_map(|id| tables.weapon(&unit.faction_id, id));
    let abilities = unit.ability_ids.iter().filter_map(|id| tables.ability(&unit.faction_id, id));
    let mut figures = vec![&unit.game_version];
    figures.extend(weapons.map(|weapon| &weapon.game_version));
    let mut all = figures.clone();
    all.extend(tables.composition(unit).map(|composition| &composition.game_version));
    all.extend(abilities.filter(|it| it.faction_id.is_some()).map(|ability| &ability.game_version));

    let date = |version: &GameVersion| tables.dates.get(version.dataslate.as_str()).copied();
    let newest = all.into_iter().filter_map(|it| Some((date(it)?, it.dataslate.as_str()))).max();
    let (date, dataslate) = newest.unwrap_or(("", PROVISIONAL));
    let is_revised = ![PROVISIONAL, LAUNCH].contains(&dataslate);
    (date.into(), !is_revised && figures.iter().any(|version| version.dataslate == PROVISIONAL))
}
