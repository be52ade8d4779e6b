//! The 40kdc data set as a source of datasheets, on an invented bundle.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use oddsmith::{Datasheets, ErrorKind, Options};
use serde_json::{Value, json};

const BUNDLE: &str = include_str!("../../fuzz/inputs/datasheets/bundle");

fn added(path: &str, file: &str, bytes: &[u8], options: &Options) -> oddsmith::Result<Datasheets> {
    let mut datasheets = Datasheets::default();
    datasheets.add(path, "2026-01-01", options, &BTreeMap::from([(file, bytes)])).map(|_| datasheets)
}

fn from_json(json: &str) -> oddsmith::Result<Datasheets> {
    added("b.json", "b.json", json.as_bytes(), &Options::default())
}

pub fn shown_after(name: &str, change: impl FnOnce(&mut Value)) -> String {
    let mut bundle = serde_json::from_str(BUNDLE).unwrap();
    change(&mut bundle);
    from_json(&bundle.to_string()).unwrap().show(name, &Options::default()).unwrap().text
}

#[track_caller]
fn assert_shows(name: &str, parts: &[&str]) {
    let text = shown_after(name, |_| {});
    for part in parts {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
}

fn wheel(json: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("wh40kdc/_version.py", "__version__ = \"9.8.7\""), ("wh40kdc/_bundle.json", json)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const SCRIPT: &str = "package/dist/data/bundle.generated.js";
const MANIFEST: (&str, &str) = ("package/package.json", r#"{"name": "data", "version": "9.8.7"}"#);

fn script(json: &str) -> String {
    let mut json = json.to_owned();
    for table in
        ["unit_Compositions", "leader_Attachments", "wargear_Options", "weapon_Keywords", "game_Versions"]
    {
        json = json.replace(&table.to_lowercase(), &table.replace('_', ""));
    }
    format!("const JSON_TEXT = {};\nexport const RAW_DATA = JSON.parse(JSON_TEXT);\n", json!(json))
}

fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, text) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn tgz(files: &[(&str, &str)]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&tar(files)).unwrap();
    packed.finish().unwrap()
}

#[test]
fn both_packages_give_one_store_packed_or_unpacked() {
    let (options, script) = (Options::default(), script(BUNDLE));
    let files = [(SCRIPT, script.as_str()), MANIFEST];
    let wanted = added("a.whl", "a.whl", &wheel(BUNDLE), &options).unwrap();
    let source = wanted.sources().remove(0);
    assert_eq!((source.name.as_str(), source.edition, source.datasheets), ("40kdc", 11, 4));
    assert!(source.note.contains("40kdc 9.8.7, of 2026-06-20"), "{}", source.note);
    for archive in [tgz(&files), tar(&files)] {
        assert_eq!(added("a", "a", &archive, &options).unwrap().to_text(), wanted.to_text());
    }
    let mut unpacked = BTreeMap::from(files.map(|(path, text)| (format!("a/{path}"), text)));
    unpacked.insert("a/notes.txt".into(), "");
    for folder in ["a", "a/package"] {
        let mut datasheets = Datasheets::default();
        datasheets.add(folder, "", &options, &unpacked).unwrap();
        assert_eq!(datasheets.to_text(), wanted.to_text());
    }
}

#[test]
fn the_file_that_has_the_data_is_enough() {
    let forms = [
        ("a/wh40kdc", "a/wh40kdc/_bundle.json", BUNDLE.into()),
        ("_bundle.json", "_bundle.json", format!("\u{feff}{BUNDLE}")),
        ("bundle.js", "bundle.js", script(BUNDLE)),
    ];
    for (path, file, text) in forms {
        let datasheets = added(path, file, text.as_bytes(), &Options::default()).unwrap();
        assert_eq!(datasheets.to_text(), from_json(BUNDLE).unwrap().to_text());
    }
}

#[test]
fn an_archive_is_held_to_the_size_limit_once_unpacked() {
    let mut options = Options::default();
    options.limits.file_megabytes = 1;
    let large = format!("{BUNDLE}{}", " ".repeat(2_000_000));
    let beside_the_data = tgz(&[(SCRIPT, &script(BUNDLE)), ("package/more", &large.repeat(3))]);
    for archive in [wheel(&large), tgz(&[(SCRIPT, &script(&large))]), beside_the_data] {
        assert_eq!(added("a", "a", &archive, &options).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn an_archive_that_is_cut_off_or_of_something_else_is_refused() {
    let whole = tgz(&[(SCRIPT, &script(BUNDLE))]);
    let refusal = |bytes: &[u8]| added("a", "a", bytes, &Options::default()).unwrap_err().to_string();
    for length in [2, whole.len() / 2, whole.len() - 1] {
        assert!(refusal(&whole[..length]).contains("cut off or damaged"), "{length}");
    }
    assert!(refusal(&tgz(&[MANIFEST])).contains("does not hold the 40kdc data set"));
}

#[test]
fn a_unit_is_dated_by_its_own_records() {
    let dated = |unit: &str, weapon: &str| {
        let mut bundle: Value = serde_json::from_str(BUNDLE).unwrap();
        bundle["game_versions"] = json!([
            {"dataslate": "pre-launch-provisional", "effective_date": "2026-05-01"},
            {"dataslate": "launch", "effective_date": "2026-06-01"},
            {"dataslate": "codex-mist", "effective_date": "2026-09-01"},
        ]);
        bundle["units"][2]["game_version"] = json!({"dataslate": unit});
        bundle["weapons"][0]["game_version"] = json!({"dataslate": weapon});
        let cart = record_in(&bundle.to_string(), "mistcart");
        (cart["date"].as_str().unwrap().to_owned(), cart["is_provisional"] == true)
    };
    assert_eq!(dated("launch", "launch"), ("2026-06-01".into(), false));
    assert_eq!(dated("launch", "pre-launch-provisional"), ("2026-06-01".into(), true));
    assert_eq!(dated("codex-mist", "pre-launch-provisional"), ("2026-09-01".into(), false));
    assert_eq!(dated("launch", "codex-mist"), ("2026-09-01".into(), false));
}

#[test]
fn a_missing_key_is_refused_by_name() {
    for key in ["Sv", "weapons", "unit_compositions", "eligible_bodyguard_ids"] {
        let error = from_json(&BUNDLE.replace(&format!("\"{key}\""), "\"other\"")).unwrap_err();
        assert!(error.to_string().contains(&format!("missing field `{key}`")), "{error}");
    }
}

#[test]
fn sizes_have_the_first_copys_points_and_the_default_loadout() {
    let listed = from_json(BUNDLE).unwrap().list("mist guard").unwrap();
    let guard = listed.iter().find(|entry| entry.faction.as_deref() == Some("Mist Host")).unwrap();
    assert_eq!(guard.sizes, [(3, 50), (4, 95), (6, 95)]);
    assert_shows("Mist Host/Mist Guard", &["(50 pts)", "2x Fog rifle"]);
}

#[test]
fn an_id_is_looked_up_in_its_own_faction() {
    assert_shows("Mist Host/Mist Guard", &["2 @ 24\" BS3+ S4", "Lethal Hits: non-Monster/Vehicle"]);
    assert_shows("Ash Court/Mist Guard", &["D6 @ 12\" S7", "Torrent"]);
}

#[test]
fn profiles_modes_and_keywords_are_kept() {
    let parts =
        ["W3", "Inv 5+ against ranged", "Dew lance - focused", "Hunter: Monster/Vehicle", "Anti-Fly 2+"];
    assert_shows("Mist Host/Mist Guard", &parts);
}

#[test]
fn the_ability_of_optional_wargear_is_off_even_if_their_ids_differ() {
    let text = shown_after("Mist Host/Mist Guard", |bundle| {
        bundle["wargear"] = json!([{"id": "the-omen", "name": "Omen"}]);
        bundle["units"][0]["ability_ids"] = json!(["omen", "veil"]);
        bundle["wargear_options"][0]["replacement_choice"][0] = json!(["the-omen"]);
    });
    assert!(
        text.contains("Veil") && text.lines().all(|it| it.contains("# wargear") || !it.contains("Omen")),
        "{text}"
    );
}

#[test]
fn move_control_and_leadership_are_kept() {
    assert_shows("Mist Cart", &["M10\" OC3 Ld7+"]);
}

#[test]
fn a_unit_with_no_composition_says_what_it_was_given() {
    assert_shows("Mist Cart", &["Fog rifle", "gives it no loadout"]);
    assert!(!shown_after("Mist Cart", |_| {}).contains("Hail gun"));
}

#[test]
fn a_chapter_has_its_parents_units_but_not_the_reverse() {
    let datasheets = from_json(BUNDLE).unwrap();
    assert_eq!(datasheets.list("seer").unwrap()[0].faction.as_deref(), Some("Dawn Mist"));
    assert_eq!(datasheets.list("cart").unwrap()[0].faction.as_deref(), Some("Mist Host"));
    assert_shows("Dawn Mist/Mist Guard", &["2 @ 24\" BS3+ S4"]);
}

#[test]
fn a_tree_is_an_unchecked_option_and_a_core_rule_is_known_by_name() {
    let parts = [
        "option Veil [unchecked]: led unit [Inv 4+]",
        "option Omen [unchecked]: led unit [re-roll hit 1s: melee]",
        "[Damaged 2]",
        "FNP5+",
    ];
    assert_shows("Fog Seer", &parts);
}

/// The faction, the unit, the name and the digest of some rule that our table reads as `[re-roll hit 1s]`.
pub fn known_rule() -> [&'static str; 4] {
    let lines: Vec<_> = include_str!("../../data/readings.txt").lines().collect();
    let mut faction = "";
    for window in lines.windows(3) {
        faction = window[0].strip_prefix("faction ").unwrap_or(faction);
        let heading = window[0].strip_prefix("read ").and_then(|rest| rest.split_once(' '));
        if let Some((digest, names)) = heading
            && let [name, unit, ..] = names.split(" | ").collect::<Vec<_>>()[..]
            && window[1] == format!("  ability {name}: unit [re-roll hit 1s]")
            && !window[2].starts_with(' ')
        {
            return [faction, unit, name, digest];
        }
    }
    panic!("the table has no such rule");
}

#[test]
fn our_reading_beats_a_tree_and_is_on_only_for_its_very_wording() {
    let [faction, unit, name, digest] = known_rule();
    let shown = |digest: &str| {
        shown_after(unit, |bundle| {
            (bundle["factions"][0]["name"], bundle["units"][3]["name"]) = (json!(faction), json!(unit));
            bundle["abilities"][0]["name"] = json!(name);
            bundle["abilities"][0]["source_digest"] = json!(format!("{digest:0<64}"));
        })
    };
    assert!(shown(digest).contains(&format!("ability {name}: unit [re-roll hit 1s]")), "{}", shown(digest));
    assert!(
        shown("0").contains(&format!("option {name} [unchecked]: unit [re-roll hit 1s]")),
        "{}",
        shown("0")
    );
}

#[test]
fn a_tree_never_replaces_an_army_rule_of_ours() {
    let text = shown_after("Mist Cart", |bundle| {
        bundle["factions"][0]["faction_rule_ids"] = json!(["omen"]);
        bundle["abilities"][1]["name"] = json!("Dark Pacts");
        bundle["abilities"][1]["effect"] = bundle["abilities"][1]["effect"]["effect"].clone();
    });
    assert!(text.contains("Sustained Hits 1") && !text.contains("re-roll"), "{text}");
}

#[test]
fn a_units_own_army_rule_is_on_those_that_have_it() {
    let shown = |keyword: &str| {
        shown_after("Mist Cart", |bundle| {
            bundle["factions"][0]["faction_rule_ids"] = json!(["omen"]);
            bundle["abilities"][1]["name"] = json!("Martial Ka’tah");
            bundle["units"][2]["keywords"] = json!([keyword]);
        })
    };
    assert!(shown("Infantry").contains("ability Martial Ka’tah"), "{}", shown("Infantry"));
    assert!(!shown("Anathema Psykana").contains("ability Martial Ka’tah"));
}

#[test]
fn a_combat_patrols_copy_never_beats_the_datasheet() {
    let text = shown_after("Mist Cart", |bundle| {
        let mut copy = bundle["units"][2].clone();
        (copy["id"], copy["game_modes"]) = (json!("patrol-cart"), json!(["combat-patrol"]));
        copy["profiles"][0]["T"] = json!(9);
        bundle["units"].as_array_mut().unwrap().insert(0, copy);
    });
    assert!(text.contains("T4") && !text.contains("T9"), "{text}");
}

#[test]
fn a_chapters_empty_copy_of_a_detachment_is_left_out() {
    let mut bundle: Value = serde_json::from_str(BUNDLE).unwrap();
    for name in ["Grey March", "First Light"] {
        bundle["detachments"].as_array_mut().unwrap().push(json!({"name": name, "faction_id": "dawn"}));
    }
    let chapter = record_in(&bundle.to_string(), "dawnmist");
    let names: Vec<_> = chapter["detachments"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["First Light"]);
}

#[test]
fn every_price_is_kept() {
    let guard = record("mistguard");
    assert_eq!(guard["prices"][0], json!({"models": 3, "points": 60, "after_copies": 2}));
    assert_eq!(guard["prices"][2]["models"], 6);
    assert_eq!(guard["wargear_prices"], json!([["Hail gun", 5]]));
}

/// The bundle with the ids, ratings and dates of version 1.5.
fn in_version_1_5(bundle: &mut Value) {
    let rated = |id: &str, name: &str| json!({"ability_id": id, "name": name, "ability_type": "core", "effect": {"type": "other"}});
    let leaf = json!({"type": "invulnerable-save", "target": "this-model", "modifier": {"invuln_sv": 4}});
    bundle["abilities"] = json!([
        rated("feel-no-pain", "Feel No Pain"),
        rated("damaged", "Damaged"),
        rated("damaged-objective-control", "Damaged"),
        {"ability_id": "ward-ash", "name": "Ward", "faction_id": "ash", "ability_type": "unit", "effect": leaf},
    ]);
    bundle["units"][0]["game_version"] = json!({"edition": "11th", "dataslate": "2026-10-14"});
    bundle["units"][0]["profiles"][0]["OC"] = Value::Null;
    bundle["units"][0]["ability_ids"] = json!([
        {"id": "feel-no-pain", "value": 6},
        {"id": "damaged", "value": 1},
        {"id": "damaged-objective-control", "value": 2},
        {"id": "ward-ash", "wargear": "lance"},
    ]);
    bundle["unit_compositions"][0]["loadout"] = json!({"stock": [], "slots": []});
    bundle["stratagems"][0]["target_restrictions"] = json!([
        {"name": "foe", "side": "enemy", "required_keywords": ["Monster"]},
        {"name": "user", "side": "your-army", "required_keywords": ["Infantry"]},
    ]);
}

#[test]
fn version_1_5_has_ratings_and_the_abilities_of_wargear() {
    let text = shown_after("Mist Host/Mist Guard", in_version_1_5);
    for part in ["FNP6+", "[Damaged 1]", "option Ward [unchecked]"] {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
    assert!(!text.contains("Damaged 2"), "{text}");
    let text = shown_after("Mist Host/Mist Guard", |bundle| {
        in_version_1_5(bundle);
        bundle["units"][0]["ability_ids"][3]["wargear"] = json!("hail");
    });
    assert!(!text.contains("Ward ["), "{text}");
}

#[test]
fn version_1_5_has_dates_for_versions_and_several_targets_for_a_stratagem() {
    let mut bundle = serde_json::from_str(BUNDLE).unwrap();
    in_version_1_5(&mut bundle);
    assert_eq!(record_in(&bundle.to_string(), "mistguard")["date"], "2026-10-14");
    let hush = &record_in(&bundle.to_string(), "misthost")["detachments"][0]["stratagems"][0];
    assert_eq!(hush["all_keywords"], json!(["Infantry"]));
}

#[test]
fn a_weapon_names_what_is_not_understood_of_it() {
    let with_rifle = |place: &str, value| {
        shown_after("Mist Cart", |bundle| *bundle["weapons"][0].pointer_mut(place).unwrap() = value)
    };
    let text =
        with_rifle("/profiles/0/keywords", json!([{"keyword_id": "heavy"}, {"keyword_id": "fizzing"}]));
    assert!(text.contains("[Heavy]") && text.contains("not applied: fizzing"), "{text}");
    let text = with_rifle("/profiles/0/stats/S", json!("*"));
    assert!(text.contains("Fog rifle (left out)"), "{text}");
}

/// The JSON of the first record that has this key.
fn record(key: &str) -> Value {
    record_in(BUNDLE, key)
}

fn record_in(bundle: &str, key: &str) -> Value {
    let text = from_json(bundle).unwrap().to_text();
    let line = text.lines().find(|line| line.split('\t').nth(1) == Some(key)).unwrap();
    serde_json::from_str(line.rsplit('\t').next().unwrap()).unwrap()
}

#[test]
fn wargear_options_are_kept_with_their_limits_and_prices() {
    let wargear = &record("mistguard")["wargear"];
    let option = json!({
        "models": [1],
        "replaces": [{"weapon": 0}],
        "choices": [[{"weapon": 3}], [{"weapon": 1}, {"weapon": 2}]],
        "per_model": 1,
        "per_unit": [{"count": 1, "per_models": 3}],
        "points": 0,
    });
    assert_eq!(wargear["options"], json!([option]));
    assert_eq!(
        wargear["limits"],
        json!([{"gear": [{"weapon": 1}], "allowance": {"count": 2, "per_models": null}}])
    );
    assert_eq!(wargear["prices"], json!([[{"weapon": 3}, 5]]));
}

#[test]
fn a_detachment_keeps_its_stratagems() {
    let mut bundle: Value = serde_json::from_str(BUNDLE).unwrap();
    bundle["abilities"][1]["effect"] = bundle["abilities"][1]["effect"]["effect"].clone();
    let hush = &record_in(&bundle.to_string(), "misthost")["detachments"][0]["stratagems"][0];
    assert_eq!((&hush["command_points"], &hush["phases"]), (&json!(2), &json!(["fight"])));
    assert_eq!((&hush["turn"], &hush["all_keywords"]), (&json!("your-turn"), &json!(["Infantry"])));
    assert!(hush["ability"]["lines"][0].as_str().unwrap().starts_with("option Hush [unchecked]: "));
}

#[test]
fn a_price_is_not_stretched_over_sizes_that_cost_more_or_do_not_exist() {
    let sizes = |points: Value| {
        let mut bundle: Value = serde_json::from_str(BUNDLE).unwrap();
        let units = bundle["units"].as_array_mut().unwrap().iter_mut();
        units.filter(|unit| unit["name"] == "Mist Guard").for_each(|unit| unit["points"] = points.clone());
        let listed = from_json(&bundle.to_string()).unwrap().list("mist guard").unwrap();
        listed.into_iter().find(|entry| entry.faction.as_deref() == Some("Mist Host")).unwrap().sizes
    };
    let stretched =
        serde_json::json!([{"cost": 50, "models": 3, "models_max": 5}, {"cost": 95, "models": 6}]);
    assert_eq!(sizes(stretched), [(3, 50), (4, 95), (6, 95)]);
    let added_up = serde_json::json!([{"cost": 70, "models": 4}, {"cost": 70, "models": 3, "models_max": 6}]);
    assert_eq!(sizes(added_up), [(3, 70), (4, 70)]);
}
