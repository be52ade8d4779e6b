//! An invented data set that is corrected by an invented card.

use serde_json::{Value, json};

use super::remake::remake;
use super::{Pins, TABLE, apply, complete_from, table};
use crate::error::Limits;
use crate::import::cards;
use crate::import::datasheet::Origin;
use crate::import::kdc::{file, uncorrected};
use crate::import::readings::Digest;
use crate::import::store::{Stored, StoredSource};

const CHILL: &str = "The air about it is cold.";

const WRITTEN: &str = "faction Mist Host\nwritten ? unit Mist Guard\n  only Warden | Character\n  \
    brings Hail Drone | Hail pod: 2 @ 20\" BS5+ S5 AP0 D1\n";

fn bundle() -> Value {
    let stats = json!({"A": 1, "BS": 3, "S": 4, "AP": 0, "D": 1});
    let kind =
        |name, count| json!({"name": name, "min": count, "max": count, "default_weapon_ids": ["rifle"]});
    let ability = |id, name| json!({"ability_id": id, "name": name, "faction_id": "mist", "ability_type": "unit", "effect": {}, "source_digest": "0123456789ab"});
    json!({
        "factions": [{"id": "mist", "name": "Mist Host"}],
        "units": [{"id": "guard", "name": "Mist Guard", "faction_id": "mist", "keywords": ["Character", "Fly"],
            "profiles": [{"T": 4, "Sv": 3, "W": 2}], "weapon_ids": ["rifle"], "ability_ids": ["thaw", "chill"],
            "points": [{"cost": 80, "models": 5}]}],
        "unit_compositions": [{"unit_id": "guard", "faction_id": "mist", "models": [kind("Warden", 1), kind("Walker", 4)]}],
        "weapons": [{"id": "rifle", "name": "Fog rifle", "faction_id": "mist", "profiles": [{"name": "Fog rifle", "range": 24, "stats": stats}]}],
        "abilities": [ability("thaw", "Thaw"), ability("chill", "Chill")],
        "detachments": [{"id": "bank", "name": "Fog Bank", "faction_id": "mist", "enhancement_ids": ["cloak"]}],
        "enhancements": [{"id": "cloak", "name": "Cloak", "cost": 10}],
        "leader_attachments": [],
    })
}

fn card_file() -> StoredSource {
    let weapon = |name, range, attacks| json!({"profiles": [{"name": name, "range": range, "attacks": attacks, "skill": "3+", "strength": "4", "ap": "0", "damage": "1"}]});
    let rule = |name| json!({"name": name, "description": CHILL});
    let file = json!({
        "name": "Mist Host", "source": "40k-11e", "updated": "2026-07-23", "enhancements": [rule("Cloak")],
        "rules": {"detachment": [{"detachment": "Fog Bank", "rules": [{"name": "Weather", "rules": [{"text": CHILL}]}]}]},
        "datasheets": [{
            "name": "Mist Guard", "keywords": ["Character"], "stats": [{"name": "Walker", "t": "4", "sv": "3+", "w": "2"}],
            "rangedWeapons": [weapon("Fog rifle", "24\"", "2")], "meleeWeapons": [weapon("Hook", "Melee", "3")],
            "composition": ["1 Warden", "4 Walkers"],
            "loadout": "The Warden is equipped with: 2 fog rifles; hail drone.\nOne Walker is equipped with: hook.\n\
                Every other Walker is equipped with: fog rifle.",
            "abilities": {"other": [rule("Chill")], "wargear": [rule("Hail Drone")], "invul": {"value": "5+"}},
        }],
    });
    let mut cards = cards::read("mist.json", &file.to_string(), &Limits::default()).unwrap().unwrap();
    complete_from(&table::parse(WRITTEN).unwrap(), &mut cards.units);
    cards
}

fn read_file(bytes: &[u8]) -> (StoredSource, Pins) {
    let package =
        file::in_file("the data set", bytes, &Limits::default()).unwrap().expect("it is the data set");
    (uncorrected("the data set", &package).unwrap(), Pins::of(&package.json))
}

fn read(bundle: &Value) -> (StoredSource, Pins) {
    read_file(bundle.to_string().as_bytes())
}

fn remade(old: &str, bundle: &Value) -> String {
    let (data_set, pins) = read(bundle);
    remake(old, data_set, &pins, &card_file()).unwrap()
}

/// This data set, with the table that was made for the usual one.
fn corrected(bundle: &Value) -> StoredSource {
    let entries = table::parse(&remade(WRITTEN, &self::bundle())).unwrap();
    let (mut data_set, pins) = read(bundle);
    apply(&Vec::from_iter(&entries), &mut data_set, &pins);
    data_set
}

fn carried(unit: &Stored, kind: usize) -> Vec<(u32, &str)> {
    unit.models[kind].weapons.iter().map(|(&at, &count)| (count, &*unit.weapons[at].modes[0])).collect()
}

#[test]
fn a_corrected_unit_is_that_of_its_card() {
    let unit = &corrected(&bundle()).units[0];
    let rifle = "Fog rifle: 2 @ 24\" BS3+ S4 AP0 D1";
    assert_eq!(unit.sizes[0].models, [1, 3, 1]);
    assert_eq!(carried(unit, 0), [(2, rifle), (1, "Hail pod: 2 @ 20\" BS5+ S5 AP0 D1")]);
    assert_eq!(
        (carried(unit, 1), carried(unit, 2)),
        (vec![(1, rifle)], vec![(1, "Hook: 3 @ WS3+ S4 AP0 D1")])
    );
    assert!(unit.models.iter().all(|it| it.profile.as_deref() == Some("T4 Sv3+ Inv5+ W2")));
    assert!(unit.keywords.is_empty() && unit.models[1].keywords.is_empty());
    assert_eq!(unit.models[0].keywords, ["Character"]);
    let rules: Vec<_> = unit.abilities.iter().map(|it| (&*it.name, it.digest)).collect();
    assert_eq!(rules, [("Chill", Some(Digest::of(CHILL))), ("Hail Drone", None)]);
    assert_eq!(unit.notes, ["oddsmith corrects the data set's keywords, loadout, rules, stats, weapons"]);
}

#[test]
fn a_faction_gains_the_digests_of_its_rules() {
    let faction = &corrected(&bundle()).factions[0];
    let (rule, cloak) = (&faction.detachments[0].rules[0], &faction.enhancements[0]);
    assert_eq!(
        (&*rule.name, &rule.origin, rule.digest),
        ("Weather", &Origin::DetachmentRule, Some(Digest::of(CHILL)))
    );
    assert_eq!((cloak.points, cloak.ability.digest), (10, Some(Digest::of(CHILL))));
}

#[test]
fn a_correction_falls_away_when_its_record_changes() {
    let is_corrected = |place: &str, value: Value| {
        let mut bundle = bundle();
        *bundle.pointer_mut(place).unwrap() = value;
        corrected(&bundle).units != read(&bundle).0.units
    };
    assert!(!is_corrected("/units/0/profiles/0/T", json!(5)));
    assert!(!is_corrected("/weapons/0/profiles/0/stats/A", json!(3)));
    assert!(!is_corrected("/unit_compositions/0/models/1/max", json!(9)));
    assert!(!is_corrected("/abilities/1/source_digest", json!("ba9876543210")));
    assert!(is_corrected("/units/0/points/0/cost", json!(90)));
    assert!(is_corrected("/units/0/profiles/0", json!({"W": 2, "Sv": 3, "T": 4})));
}

#[test]
fn what_was_written_survives_and_no_sentence_is_kept() {
    let text = remade(&format!("{WRITTEN}  keep Fog rifle\n  keep Thaw\n"), &bundle());
    assert!(
        text.contains("only Warden | Character") && !text.contains('?') && !text.contains("cold"),
        "{text}"
    );
    assert!(!text.contains("weapon Fog rifle") && !text.contains("drop Thaw"), "{text}");
    assert_eq!(remade(&text, &bundle()), text);
}

#[test]
fn a_faction_that_is_newer_than_the_cards_is_left_alone() {
    let mut bundle = bundle();
    bundle["game_versions"] = json!([{"dataslate": "new-book", "effective_date": "2026-08-20"}]);
    bundle["units"][0]["game_version"] = json!({"dataslate": "new-book"});
    assert!(!remade("", &bundle).contains("made"));
}

#[test]
fn a_faction_that_lacks_a_shared_unit_gets_a_copy() {
    let (mut bundle, mut cards) = (bundle(), card_file());
    bundle["factions"].as_array_mut().unwrap().push(json!({"id": "rain", "name": "Rain Kin"}));
    cards.units[0].factions = vec!["Rain Kin".into()];
    let (mut data_set, pins) = read(&bundle);
    let entries = table::parse(&remake("", data_set.clone(), &pins, &cards).unwrap()).unwrap();
    apply(&Vec::from_iter(&entries), &mut data_set, &pins);
    let [original, copy] = &data_set.units[..] else { panic!("there should be two") };
    assert_eq!((&copy.factions[..], copy.weapons.len()), (&["Rain Kin".into()][..], 3));
    assert_eq!(original, &read(&bundle).0.units[0]);
}

#[test]
fn every_entry_of_the_table_is_pinned() {
    assert!(TABLE.len() > 100 && TABLE.iter().all(|entry| entry.pin.is_some()));
}

/// `data/remake` runs it.
#[test]
#[ignore = "it needs the card files and the data set, and rewrites the table"]
fn remake_the_tables_of_corrections() {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use crate::import::loader::Disk;

    let [folder, data_set] = ["CARDS", "DATA_SET"].map(|name| PathBuf::from(env::var_os(name).expect(name)));
    let (table, limits) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("data/corrections.txt"), Limits::default());
    let cards =
        cards::joined(&folder, cards::read_folder(&folder, &limits, &Disk).unwrap()).unwrap().unwrap();
    let (data_set, pins) = read_file(&fs::read(data_set).unwrap());
    fs::write(&table, remake(&fs::read_to_string(&table).unwrap(), data_set, &pins, &cards).unwrap())
        .unwrap();
}

#[test]
fn a_limit_that_only_the_cards_have_is_added_once() {
    use serde_json::json;

    let squad = |per_unit: serde_json::Value| -> crate::import::store::Stored {
        let mut unit = crate::import::store::testing::guard();
        let option = json!({"models": [1], "replaces": [{"weapon": 0}], "choices": [[{"weapon": 1}]], "per_model": 1, "per_unit": per_unit});
        unit["wargear"] = json!({"options": [option]});
        serde_json::from_value(unit).unwrap()
    };
    let (mut own, card) = (squad(json!([])), squad(json!([{"count": 1, "per_models": 5}])));
    let names = ["Fog rifle".into(), "Hail gun".into()];
    let fixes = super::limits::missing(own.clone(), &card, &names);
    assert_eq!(Vec::from_iter(fixes.iter().map(ToString::to_string)), ["most 1 in 5 | Hail gun"]);
    assert_eq!(
        super::table::parse("made ? unit Mist Guard\n  most 1 in 5 | Hail gun").unwrap()[0].fixes,
        fixes
    );
    super::mend::unit(&mut own, &fixes[0]).unwrap();
    assert_eq!(super::limits::missing(own, &card, &names), []);
}
