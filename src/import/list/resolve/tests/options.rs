//! Loadouts that a datasheet's own models and wargear options settle.

use serde_json::json;

use super::{Pasted, army, assert_says, counts};
use crate::import::store::{About, StoredSource};
use crate::{Datasheets, Import, Options};

const APP: &str = "Dawn (500 Points)\n\nMistborn\nStrike Force (2,000 Points)\n\nOTHER DATASHEETS\n\n";
const RECRUIT: &str = "+++++\n+ FACTION KEYWORD: Mistborn\n+++++\n\n";

/// A Walker may swap its rifle for a Hail gun, and its knife for a hook. A Barge may add two Spray pods.
fn datasheets() -> Datasheets {
    let weapon = |name: &str, stats: &str| json!({"name": name, "modes": [format!("{name}: {stats}")]});
    let weapons = json!([
        weapon("Fog rifle", "2 @ 24\" BS3+ S4"),
        weapon("Knife", "2 @ WS3+ S3"),
        weapon("Hail gun", "1 @ 12\" BS3+ S8"),
        weapon("Hook, chain and claw", "3 @ WS3+ S5"),
        weapon("Spray pod", "2 @ 6\" BS3+ S3"),
        weapon("The Cloud Barge", "6 @ 36\" BS3+ S9"),
        weapon("Knife", "4 @ WS2+ S3"),
    ]);
    let model = |name: &str, weapons: &[usize]| {
        let weapons: std::collections::BTreeMap<_, _> = weapons.iter().map(|&weapon| (weapon, 1)).collect();
        json!({"name": name, "profile": "T4 Sv4+ W2", "weapons": weapons, "abilities": [0]})
    };
    let gear = |weapons: &[usize]| weapons.iter().map(|it| json!({"weapon": it})).collect::<Vec<_>>();
    let option = |models: &[usize], replaces: &[usize], gains: &[usize]| json!({"models": models, "replaces": gear(replaces), "choices": [gear(gains)], "per_model": 1});
    let unit = |name: &str, size: &[u32], models, options| {
        json!({
            "name": name, "factions": ["Mistborn"], "sizes": [{"points": 90, "models": size}],
            "models": models, "weapons": weapons, "wargear": {"options": options},
            "abilities": [{"name": "Feel No Pain 5+", "origin": "core_rule"}],
        })
    };
    let units = json!([
        unit(
            "Mist Guard",
            &[1, 4, 0],
            json!([model("Elder", &[0, 6]), model("Walker", &[0, 1]), model("Lamp Bearer", &[0, 1, 4])]),
            json!([option(&[1], &[0], &[2]), option(&[1], &[1], &[3])]),
        ),
        unit(
            "Cloud Barge",
            &[1],
            json!([model("Cloud Barge", &[1, 5])]),
            json!([option(&[0], &[], &[4, 4])])
        ),
    ]);
    let rule = |name: &str| json!({"name": name, "lines": [format!("option {name} [+1 to hit]")]});
    let detachments =
        [("Low Raid", "Ebb"), ("Smoke and Mirrors", "Haze"), ("Order Grey, Eel Hunters", "Lore")];
    let factions = json!([{
        "name": "Mistborn",
        "detachments": detachments.map(|(name, own)| json!({"name": name, "rules": [rule(own)]})),
        "enhancements": [{"points": 10, "ability": rule("Mantle")}],
    }]);
    let mut datasheets = Datasheets::default();
    datasheets.insert(StoredSource {
        about: About { name: "Almanac".into(), edition: 11, ..About::default() },
        factions: serde_json::from_value(factions).unwrap(),
        units: serde_json::from_value(units).unwrap(),
    });
    datasheets
}

fn import(header: &str, units: &str) -> Import {
    crate::import("list.txt", &Options::default(), &Pasted(format!("{header}{units}"), datasheets())).unwrap()
}

/// The first unit's `models` or `weapons`, with one count for each name, in the order of the names.
fn totals(import: &Import, of: &str) -> String {
    let mut totals = std::collections::BTreeMap::<_, u64>::new();
    for row in army(import)["units"][0][of].as_array().unwrap() {
        *totals.entry(row["name"].as_str().unwrap().to_owned()).or_default() +=
            row["count"].as_u64().unwrap();
    }
    totals.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_weapons(header: &str, units: &str, weapons: &str) {
    assert_eq!(totals(&import(header, units), "weapons"), weapons, "{units}");
}

#[test]
fn a_model_that_swaps_a_weapon_keeps_its_abilities() {
    let import = import(RECRUIT, "5x Mist Guard (90 pts)\n• 1x Elder\n• 4x Walker: 2 with Hail gun");
    for model in army(&import)["units"][0]["models"].as_array().unwrap() {
        assert_eq!(model["feel_no_pain"], 5, "{}", import.text);
    }
    assert_eq!(totals(&import, "weapons"), "3 Fog rifle; 2 Hail gun; 5 Knife");
}

#[test]
fn of_two_weapons_with_one_name_a_model_has_its_own() {
    let import = import(APP, "Mist Guard (90 Points)\n• 1x Elder\n◦ 1x Knife\n• 4x Walker\n◦ 4x Knife");
    assert_says(&import, "1x Knife: 4 @ WS2+");
    assert_says(&import, "4x Knife: 2 @ WS3+");
    assert_eq!(totals(&import, "weapons"), "5 Knife");
}

#[test]
fn an_addition_removes_nothing() {
    assert_weapons(
        RECRUIT,
        "1x Cloud Barge (90 pts): 2 Spray pods",
        "1 Knife; 2 Spray pod; 1 The Cloud Barge",
    );
}

#[test]
fn nothing_is_added_to_a_list_that_names_every_weapon() {
    assert_weapons(APP, "Cloud Barge (90 Points)\n• 2x Spray pod\n• 1x Knife", "1 Knife; 2 Spray pod");
    let lamp = "1x Mist Guard (90 pts)\n• 1x Lamp Bearer: Fog rifle, Knife";
    assert_weapons(RECRUIT, lamp, "1 Fog rifle; 1 Knife");
    let walkers = "2x Mist Guard (90 pts)\n• 2x Walker: 2 with Spray pod, Knife";
    assert_weapons(RECRUIT, walkers, "2 Knife; 2 Spray pod");
}

#[test]
fn a_companion_that_the_datasheet_lacks_is_no_copy_of_its_one_model() {
    let import = import(RECRUIT, "2x Cloud Barge (90 pts)\n• 1x Cloud Barge: Knife\n• 1x Wisp: Sting, Spark");
    assert_eq!(totals(&import, "models"), "1 Cloud Barge");
    assert_says(&import, "`Wisp` is left out");
}

#[test]
fn a_labelled_choice_is_no_model() {
    let models = "• 1x Elder\n◦ 1x Knife\n• 4x Walker\n◦ 4x Knife";
    for models in [models.to_owned(), models.replace('◦', "•")] {
        let import = import(
            APP,
            &format!("Mist Guard (90 Points)\n• Mark of Tides: Ebb\n• Raid Keyword: Character\n{models}"),
        );
        assert_eq!(totals(&import, "models"), "1 Elder; 4 Walker");
        assert_says(&import, "not applied: Mark of Tides: Ebb");
        assert_says(&import, "[Character]");
    }
}

#[test]
fn a_choice_with_a_count_is_no_model() {
    let import = import(RECRUIT, "Mist Guard (90 pts)\n• 1x Mark: Ebb\n• 1x Elder: Knife\n• 4x Walker");
    assert_eq!(totals(&import, "models"), "1 Elder; 4 Walker");
    assert_says(&import, "not applied: Mark: Ebb");
}

#[test]
fn a_model_that_only_the_title_of_a_choice_counts_is_kept() {
    let unit =
        |title: &str, walkers: &str| format!("Mist Guard [90pts]\n. Elder\n. B: {title}\n. . {walkers}");
    let unlisted = unit("1 hail gun, 3 fog rifles", "3x Walker: 3x Fog rifle, 3x Knife");
    assert_eq!(totals(&import(RECRUIT, &unlisted), "models"), "1 Elder; 4 Walker");
    assert_weapons(RECRUIT, &unlisted, "4 Fog rifle; 1 Hail gun; 5 Knife");
    for listed in [
        unit("4 fog rifles, 4 knives", "4x Walker: 4x Fog rifle"),
        unit("1 hail gun, 4 knives", "4x Walker: 3x Fog rifle, Hail gun, 4x Knife"),
    ] {
        assert_eq!(totals(&import(RECRUIT, &listed), "models"), "1 Elder; 4 Walker");
    }
}

#[test]
fn a_weapon_in_a_models_name_counts_once_and_only_if_it_was_kept() {
    let walkers = "4x Mist Guard (90 pts)\n• 4x Walker with Fog rifle";
    assert_weapons(RECRUIT, &format!("{walkers}: 4 with Hail gun"), "4 Hail gun; 4 Knife");
    assert_weapons(RECRUIT, "4x Mist Guard (90 pts)\n• 4x Walker w/ hail gun", "4 Hail gun; 4 Knife");
    let with_totals =
        "Mist Guard [90 pts]\n3x Walker\n1x Walker w/ hail gun\nWeapons: Fog rifle x3, Hail gun, Knife x4";
    assert_weapons(APP, with_totals, "3 Fog rifle; 1 Hail gun; 4 Knife");
}

#[test]
fn a_renamed_melee_weapon_leaves_the_default_one() {
    let import = import(APP, "Mist Guard (90 Points)\n• 4x Walker\n◦ 4x Fog rifle\n◦ 4x Dirk");
    assert_eq!(counts(&import, "weapons"), "4 Fog rifle, 4 Knife, 4 Dirk");
    assert_eq!(army(&import)["unresolved"], json!(["Dirk"]));
}

#[test]
fn a_squads_weapon_that_is_named_once_is_each_models() {
    let models = "\n• 4x Walker\n• 1x Elder: Knife";
    assert_weapons(RECRUIT, &format!("5x Mist Guard (90 pts): Fog rifle{models}"), "4 Fog rifle; 5 Knife");
    assert_weapons(RECRUIT, &format!("5x Mist Guard (90 pts): Hail gun{models}"), "4 Hail gun; 5 Knife");
    assert_weapons(RECRUIT, "5x Mist Guard (90 pts): 1 with Hail gun", "4 Fog rifle; 1 Hail gun; 5 Knife");
}

#[test]
fn a_name_may_lack_its_the_hold_a_comma_or_be_its_bearers() {
    assert_weapons(
        APP,
        "The Cloud Barge (90 Points)\n• 1x Cloud barge\n• 1x Knife",
        "1 Knife; 1 The Cloud Barge",
    );
    let hooks = "Mist Guard (90 Points)\n• 4x Walker\n◦ 3x Hook, chain and claw\n◦ 1x Knife";
    assert_weapons(APP, hooks, "3 Hook, chain and claw; 1 Knife");
}

#[test]
fn the_datasheet_tells_models_from_weapons_where_indentation_is_lost() {
    let lines = "1x Elder|1x Knife|1x Lamp Bearer|1x Knife|1x Spray pod|3x Walker|3x Hail gun|3x Knife";
    let import = import(APP, &format!("Mist Guard (90 Points)\n- {}", lines.replace('|', "\n- ")));
    assert_eq!(totals(&import, "models"), "1 Elder; 1 Lamp Bearer; 3 Walker");
    assert_eq!(totals(&import, "weapons"), "3 Hail gun; 5 Knife; 1 Spray pod");
}

#[test]
fn points_after_wargear_take_only_the_enhancement_out_of_it() {
    for line in
        ["Knife and Mantle [+10 points]", "Mantle [+10 points] and Knife", "Mantle, Knife [+5 points]"]
    {
        let import = import(APP, &format!("Cloud Barge [100 points]\n• {line}"));
        assert_eq!(totals(&import, "weapons"), "1 Knife", "{line}");
        assert_says(&import, "option Mantle");
    }
}

#[test]
fn detachments_are_told_apart_by_their_names() {
    for names in [
        "Low Raid, Smoke and Mirrors, and Order Grey, Eel Hunters (3 Detachment Points)",
        "Order Grey, Eel Hunters, Low Raid and Smoke and Mirrors",
        "Detachments: Smoke and Mirrors and Order Grey, Eel Hunters & Low Raid",
        "Low Raid (1DP) + Smoke and Mirrors (1DP) + Order Grey, Eel Hunters (1DP)",
    ] {
        let import =
            import(&APP.replace("Mistborn\n", &format!("Mistborn\n{names}\n")), "Cloud Barge (90 Points)");
        for rule in ["Ebb", "Haze", "Lore"] {
            assert_says(&import, &format!("option {rule}"));
        }
        assert!(!import.text.contains("no source has it"), "{}", import.text);
    }
}
