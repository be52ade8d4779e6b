//! Lists against datasheets, both of our own invention.

mod options;
mod out_of_date;

use serde_json::{Value, json};

use crate::import::store::testing::Pasted;
use crate::import::store::{About, StoredSource};
use crate::{Advice, Datasheets, Import, Options, Result};

fn datasheet(name: &str, faction: &str, toughness: u8) -> Value {
    let weapon = |name: &str, stats: &str| json!({"name": name, "modes": [format!("{name}: {stats}")]});
    let model = |name: &str, wounds: u8| json!({"name": name, "profile": format!("T{toughness} Sv4+ W{wounds}"), "weapons": {"0": 1, "1": 1}});
    json!({
        "name": name,
        "factions": [faction],
        "sizes": [{"points": 90, "models": [1, 4]}, {"points": 170, "models": [1, 9]}],
        "models": [model("Mist Chief", 2), model("Mist Walker", 1)],
        "weapons": [
            weapon("Fog rifle", "2 @ 24\" BS3+ S4"),
            weapon("Knife", "2 @ WS3+ S3"),
            weapon("Hail gun", "1 @ 12\" BS3+ S8"),
            weapon("Hook and chain", "3 @ WS3+ S5"),
        ],
    })
}

fn datasheets(edition: u8) -> Datasheets {
    let mut seer = datasheet("Fog Seer", "Mistborn", 4);
    seer["sizes"] = json!([{"points": 80, "models": [1, 0]}]);
    seer["leads"] = json!(["Mist Guard"]);
    let units = json!([
        datasheet("Mist Guard", "Dustborn", 6),
        datasheet("Mist Guard", "Mistborn", 4),
        datasheet("Dune Riders", "Dustborn", 7),
        seer,
    ]);
    let rule =
        |name: &str, effect: &str| json!({"name": name, "lines": [format!("ability {name} [{effect}]")]});
    let factions = json!([
        {"name": "Dustborn"},
        {"name": "Grey Veil", "parent": "Mistborn"},
        {
            "name": "Mistborn",
            "detachments": [{"name": "Smoke and Mirrors", "rules": [rule("Haze", "re-roll hit 1s")]}],
            "enhancements": [{"points": 10, "ability": rule("Mantle", "+1 strength")}],
        },
    ]);
    let (name, date, credit) = ("Almanac".into(), "2026-01-02".into(), Some("By the testers".into()));
    let mut datasheets = Datasheets::default();
    datasheets.insert(StoredSource {
        about: About { name, date, edition, credit, ..About::default() },
        factions: serde_json::from_value(factions).unwrap(),
        units: serde_json::from_value(units).unwrap(),
    });
    datasheets
}

fn list(units: &str, edition: u8, datasheets: Datasheets) -> Result<Import> {
    let version = edition - 9;
    let text = format!(
        "+++++\n+ FACTION KEYWORD: Grey Veil\n+ DETACHMENT: Smoke and Mirrors\n+++++\n\n{units}\n\n\
         Exported with App Version: v{version}.1.0"
    );
    crate::import("list.txt", &Options::default(), &Pasted(text, datasheets))
}

fn import(units: &str) -> Import {
    list(units, 11, datasheets(11)).unwrap()
}

fn army(import: &Import) -> Value {
    serde_json::from_str(import.json.as_ref().unwrap()).unwrap()
}

/// The first unit's `models` or `weapons`.
fn counts(import: &Import, of: &str) -> String {
    let row = |row: &Value| format!("{} {}", row["count"], row["name"].as_str().unwrap());
    army(import)["units"][0][of].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_says(import: &Import, words: &str) {
    assert!(import.text.contains(words), "`{words}` is not in:\n{}", import.text);
}

#[test]
fn a_unit_is_of_the_lists_faction_before_any_other() {
    let import =
        import("Mist Guard (90 points)\n\nDune Riders (90 points)\n\nMistborn Mist Guard (90 points)");
    let toughness = |unit: usize| army(&import)["units"][unit]["models"][0]["toughness"].clone();
    assert_eq!([0, 1, 2].map(toughness), [4, 7, 4]);
    assert_says(&import, "ally from Dustborn");
    for part in ["Almanac", "2026-01-02", "By the testers"] {
        assert!(import.warnings.iter().any(|note| note.message().contains(part)), "{part}");
    }
}

#[test]
fn a_near_miss_is_named_and_left_out() {
    let import = import("Mist Guards Elite (90 points)\n\nMost Guard (90 points)\n\nFog Seer (80 points)");
    assert_eq!(army(&import)["unresolved"], json!(["Mist Guards Elite", "Most Guard"]));
    assert_says(
        &import,
        "`Most Guard`: it is left out, as it has no 11th edition datasheet; the nearest is `Mist Guard`",
    );
    assert_says(&import, "unit Fog Seer");
}

#[test]
fn weapons_go_to_the_models_that_the_list_names() {
    let import = import(
        "Mist Guard (90 points)\n  • 1x Mist Chief\n     ◦ 1x Hail gun\n     ◦ 1x Hail gun\n     ◦ 1x Knife\n  \
         • 4x Mist Walker\n     ◦ 4x Fog rifle\n     ◦ 4x Knife\n     ◦ 1x Grey Banner\n     ◦ 1x Hail cannon",
    );
    assert_eq!(counts(&import, "models"), "4 Mist Walker, 1 Mist Chief");
    assert_eq!(counts(&import, "weapons"), "4 Fog rifle, 5 Knife, 2 Hail gun, 1 Hail cannon");
    assert_eq!(army(&import)["unresolved"], json!(["Hail cannon"]));
    assert_says(&import, "nearest weapon is `Hail gun`");
    assert_says(&import, "not applied: Grey Banner");
}

#[test]
fn a_units_totals_leave_no_model_with_two_melee_weapons() {
    let import = import("Mist Guard ×5 (90 pts)\n   · 4× Fog Rifle, Hail Gun, 3× Knife, 2× Hook and Chain");
    assert_eq!(counts(&import, "weapons"), "4 Fog rifle, 3 Knife, 1 Hail gun, 2 Hook and chain");
    assert!(!import.text.contains("\n  or "), "{}", import.text);
}

#[test]
fn what_a_list_leaves_out_is_the_default_and_is_said() {
    let import = import("Mist Guard (90 pts)\n• 4x Mist Walker (Hail gun)");
    assert_eq!(counts(&import, "models"), "4 Mist Walker, 1 Mist Chief");
    assert_eq!(counts(&import, "weapons"), "1 Fog rifle, 5 Knife, 4 Hail gun");
    assert_says(&import, "from the datasheet: 1x Mist Chief");
    assert_says(&import, "the default ones: Fog rifle, Knife");
    assert_eq!(counts(&self::import("Mist Guard (170 pts)"), "models"), "9 Mist Walker, 1 Mist Chief");
}

#[test]
fn an_entry_may_hold_weapons() {
    for (entry, weapons) in [
        ("2x 2 Hail guns", "1 Knife, 4 Hail gun"),
        ("1x Hail gun & Hook and chain", "1 Hail gun, 1 Hook and chain"),
        ("1x Wisp Drone (Hail gun)", "1 Knife, 1 Hail gun"),
        ("1x Mantle upgradeHail gun", "1 Knife, 1 Hail gun"),
        ("1x Mistborn hail gun", "1 Knife, 1 Hail gun"),
        ("1x Hail gun - focused", "1 Knife, 1 Hail gun"),
    ] {
        assert_eq!(counts(&import(&format!("Fog Seer (80 pts)\n• {entry}")), "weapons"), weapons, "{entry}");
    }
}

#[test]
fn stats_after_a_weapon_are_a_remark() {
    for entry in ["Hail gun STR 12 ouch", "Hail gun (ouch on 4+)"] {
        let import = import(&format!("Fog Seer (80 pts)\n• 1x {entry}"));
        assert_eq!(counts(&import, "weapons"), "1 Knife, 1 Hail gun", "{entry}");
        assert!(!import.text.contains("ouch"), "{}", import.text);
    }
}

#[test]
fn wargear_with_a_word_of_the_units_name_is_no_model() {
    let import = import("Fog Seer (80 pts)\n• 1x Hail gun & Banner of fog");
    assert_eq!(counts(&import, "weapons"), "1 Knife, 1 Hail gun");
}

#[test]
fn enhancements_and_detachments_bring_their_rules() {
    for seer in ["Fog Seer (90 pts)\n• Enhancement: Mantle", "Fog Seer (90 pts): Mantle, Knife"] {
        let import = import(seer);
        assert_says(&import, "ability Mantle [+1 strength]");
        assert_says(&import, "ability Haze [re-roll hit 1s]");
    }
    assert_says(&import("Fog Seer (90 pts)\n• Enhancement: Crown"), "not applied: Crown");
}

#[test]
fn only_a_tenth_edition_leader_is_attached_unasked() {
    let leads = |edition| {
        let import = list("Fog Seer (80 pts)\n\nMist Guard (90 pts)", edition, datasheets(edition)).unwrap();
        army(&import)["units"][0]["leads"].clone()
    };
    assert_eq!([10, 11].map(leads), [json!("Mist Guard"), Value::Null]);
}

#[test]
fn a_list_keeps_its_counts_with_no_datasheets_of_its_edition() {
    let units = "Mist Guard (90 points)\n  • 5x Mist Walker\n     ◦ 5x Fog rifle";
    for datasheets in [Datasheets::default(), datasheets(10)] {
        let import = list(units, 11, datasheets).unwrap();
        assert_eq!(counts(&import, "models"), "5 Mist Walker");
        assert_eq!(counts(&import, "weapons"), "5 Fog rifle");
        assert_eq!(army(&import)["units"][0]["models"][0]["toughness"], Value::Null);
        assert_eq!(army(&import)["unresolved"], json!(["Mist Guard"]));
        let refusal = import.check_stats().unwrap_err();
        assert_eq!(refusal.diagnostics()[0].advice(), Some(&Advice::AddDatasheets));
    }
}

#[test]
fn a_unit_beyond_the_limit_is_refused() {
    let refusal =
        list("Mist Guard (90 pts)\n• 900x Mist Walker\n  • 900x Knife", 11, datasheets(11)).unwrap_err();
    assert!(refusal.to_string().contains("limit"), "{refusal}");
}
