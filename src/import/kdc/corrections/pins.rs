//! A checksum of the facts in each record of the data set. They are taken from its JSON as it stands, so that a
//! change to our reader leaves them alone.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::table::Kind;
use crate::import::store::key;

/// By the keys of the faction's name and of the record's. Namesakes share one.
#[derive(Default)]
pub(in crate::import::kdc) struct Pins(HashMap<(Kind, String, String), u32>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Bundle {
    factions: Vec<Record>,
    units: Vec<Record>,
    #[serde(alias = "unitCompositions")]
    unit_compositions: Vec<Record>,
    weapons: Vec<Record>,
    abilities: Vec<Record>,
    detachments: Vec<Record>,
    enhancements: Vec<Record>,
    stratagems: Vec<Record>,
}

/// The keys that count, of a record of any table. Points, base sizes and effect trees do not.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    id: Option<String>,
    ability_id: Option<String>,
    unit_id: Option<String>,
    faction_id: Option<String>,
    name: Option<String>,
    game_version: Value,
    source_digest: Value,
    profiles: Value,
    keywords: Value,
    models: Value,
    weapon_ids: Value,
    ability_ids: Value,
    faction_rule_ids: Value,
    detachment_rule_id: Value,
    detachment_rule_ids: Value,
    enhancement_ids: Value,
    stratagem_ids: Value,
}

/// By id, which is unique only within a faction.
struct Table<'a>(HashMap<&'a str, Vec<&'a Record>>);

impl Pins {
    /// A file with another layout has none, so nothing in it is corrected.
    pub fn of(json: &str) -> Self {
        let bundle: Bundle = serde_json::from_str(json).unwrap_or_default();
        let factions = Table::new(&bundle.factions, |it| &it.id);
        let compositions = Table::new(&bundle.unit_compositions, |it| &it.unit_id);
        let weapons = Table::new(&bundle.weapons, |it| &it.id);
        let abilities = Table::new(&bundle.abilities, |it| &it.ability_id);
        let enhancements = Table::new(&bundle.enhancements, |it| &it.id);
        let stratagems = Table::new(&bundle.stratagems, |it| &it.id);
        let rule_of = |it: &Record| json!([it.ability_id.as_ref().or(it.id.as_ref())]);

        let mut pins = Self::default();
        let mut add = |kind, faction: &Option<String>, record: &Record, parts: Vec<&Record>| {
            let faction = factions.find(&json!([faction]), &None).first().and_then(|it| it.name.as_deref());
            let place =
                (kind, key(faction.unwrap_or_default()), key(record.name.as_deref().unwrap_or_default()));
            let pin = pins.0.entry(place).or_default();
            // The sum is the same in whatever order the records come.
            *pin = parts.into_iter().chain([record]).map(Record::checksum).fold(*pin, u32::wrapping_add);
        };
        for faction in &bundle.factions {
            add(Kind::Army, &faction.id, faction, abilities.find(&faction.faction_rule_ids, &faction.id));
        }
        for unit in &bundle.units {
            let faction = &unit.faction_id;
            let mut parts = compositions.find(&json!([unit.id]), faction);
            parts.extend(weapons.find(&unit.weapon_ids, faction));
            parts.extend(abilities.find(&unit.ability_ids, faction));
            add(Kind::Unit, faction, unit, parts);
        }
        for detachment in &bundle.detachments {
            let faction = &detachment.faction_id;
            let mut parts = abilities.find(&detachment.detachment_rule_ids, faction);
            parts.extend(abilities.find(&json!([detachment.detachment_rule_id]), faction));
            for stratagem in stratagems.find(&detachment.stratagem_ids, &None) {
                parts.extend(abilities.find(&rule_of(stratagem), faction).into_iter().chain([stratagem]));
            }
            add(Kind::Detachment, faction, detachment, parts);
            for enhancement in enhancements.find(&detachment.enhancement_ids, &None) {
                add(Kind::Enhancement, faction, enhancement, abilities.find(&rule_of(enhancement), faction));
            }
        }
        pins
    }

    pub(super) fn get(&self, kind: Kind, faction: &str, name: &str) -> Option<u32> {
        self.0.get(&(kind, key(faction), key(name))).copied()
    }
}

impl Record {
    fn checksum(&self) -> u32 {
        let mut facts = json!([
            [self.id, self.ability_id, self.name],
            [self.game_version, self.source_digest, self.profiles, self.keywords, self.models],
            [self.weapon_ids, self.ability_ids, self.faction_rule_ids],
            [self.detachment_rule_id, self.detachment_rule_ids, self.stratagem_ids],
        ]);
        facts.sort_all_objects();
        crc32fast::hash(facts.to_string().as_bytes())
    }
}

impl<'a> Table<'a> {
    fn new(records: &'a [Record], id: fn(&Record) -> &Option<String>) -> Self {
        let mut table: HashMap<_, Vec<_>> = HashMap::new();
        for record in records {
            table.entry(id(record).as_deref().unwrap_or_default()).or_default().push(record);
        }
        Self(table)
    }

    /// For each of the `ids`, the faction's own record, or else the first.
    fn find(&self, ids: &Value, faction: &Option<String>) -> Vec<&'a Record> {
        let mut found = Vec::new();
        for id in ids.as_array().into_iter().flatten() {
            let all = id.as_str().or(id["id"].as_str()).and_then(|id| self.0.get(id));
            let Some(all) = all else { continue };
            found
                .extend(all.iter().take(MOST_NAMESAKES).find(|it| it.faction_id == *faction).or(all.first()));
        }
        found
    }
}

/// No id is shared by more factions.
const MOST_NAMESAKES: usize = 100;
