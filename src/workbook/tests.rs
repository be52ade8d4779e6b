//! A workbook takes an imported army as a value. Its printed text must parse back to that same army.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::Workbook;
use crate::{Options, import};

/// Most of these mean something in the notation.
const NAMES: [&str; 16] = [
    "Guard",
    "Rank and File",
    "Mark",
    "unit of ’Ard lads",
    "Fire: at will",
    "Gun [old]",
    "2x Blades",
    "Hawk vs Dove",
    "No. #1",
    "Warden (90 pts)",
    "The \"Tall\" one",
    "Kâhl leads them",
    "or",
    "T4",
    "Option A",
    "Lance, Heavy",
];
const WEAPON_KEYWORDS: [&str; 6] =
    ["-", "Pistol", "Blast, Heavy", "Anti-Infantry 4+, Extra Attacks", "Sustained Hits D3", "Glitter"];

fn profile(kind: &str, name: &str, columns: &[(&str, &str)]) -> Value {
    let columns: Vec<_> = columns.iter().map(|(title, text)| json!({"name": title, "$text": text})).collect();
    json!({"name": name, "typeName": kind, "characteristics": columns})
}

fn name() -> impl Strategy<Value = &'static str> {
    select(&NAMES[..])
}

fn text() -> impl Strategy<Value = &'static str> {
    let lines = include_str!("../../tests/cases/ability-text.txt").lines();
    select(lines.filter(|line| line.starts_with(char::is_alphabetic)).collect::<Vec<_>>())
}

fn abilities() -> impl Strategy<Value = Vec<Value>> {
    vec((name(), text()).prop_map(|(name, text)| profile("Abilities", name, &[("Description", text)])), 0..3)
}

fn weapon() -> impl Strategy<Value = Value> {
    let amount = || select(&["1", "3", "6", "D3", "2D6+1"][..]);
    let kind = select(&[("Ranged Weapons", "24\"", "BS"), ("Melee Weapons", "Melee", "WS")][..]);
    (name(), kind, amount(), amount(), select(&WEAPON_KEYWORDS[..])).prop_map(
        |(name, (kind, range, skill), attacks, damage, keywords)| {
            let columns = [
                ("Range", range),
                ("A", attacks),
                (skill, "3+"),
                ("S", "4"),
                ("AP", "-1"),
                ("D", damage),
                ("Keywords", keywords),
            ];
            json!({"name": name, "type": "upgrade", "number": 2, "profiles": [profile(kind, name, &columns)]})
        },
    )
}

fn model() -> impl Strategy<Value = Value> {
    let stats = (select(&["6\"", "20+\"", "-"][..]), select(&["3", "5"][..]), select(&["", "4+", "5+*"][..]));
    (name(), 1..3, stats, vec(weapon(), 0..3), abilities()).prop_map(
        |(name, count, (movement, toughness, invulnerable), weapons, mut profiles)| {
            let columns = [
                ("M", movement),
                ("T", toughness),
                ("SV", "3+"),
                ("W", "2"),
                ("LD", "6+"),
                ("OC", "2"),
                ("InSv", invulnerable),
            ];
            profiles.push(profile("Unit", name, &columns));
            json!({"name": name, "type": "model", "number": count, "profiles": profiles, "selections": weapons})
        },
    )
}

fn unit() -> impl Strategy<Value = Value> {
    let keyword = select(&["Infantry", "Character", "Heavy", "Faction: Mist Host"][..]);
    (name(), vec(model(), 1..3), abilities(), keyword, 0..200).prop_map(
        |(name, models, abilities, keyword, points)| {
            json!({
                "name": name, "type": "unit", "selections": models, "profiles": abilities,
                "categories": [{"name": keyword}], "costs": [{"name": "pts", "value": points}],
            })
        },
    )
}

fn roster() -> impl Strategy<Value = String> {
    (name(), vec(unit(), 1..4), any::<bool>(), (name(), text())).prop_map(
        |(name, mut units, is_led, rule)| {
            units[0]["id"] = "first".into();
            if let Some(leader) = units.get_mut(1).filter(|_| is_led) {
                leader["associations"] = json!([{"type": "outgoing", "name": "Leading", "to": "first"}]);
            }
            let force = json!({"selections": units, "rules": [{"name": rule.0, "description": rule.1}]});
            json!({"roster": {"name": name, "gameSystemId": "sys-352e-adc2-7639-d610", "forces": [force]}})
                .to_string()
        },
    )
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(40_000),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::with_cases(100)
    })]

    #[test]
    fn a_printed_army_parses_back(roster in roster()) {
        let (options, mut files) = (Options::default(), BTreeMap::from([("roster", roster)]));
        files.insert("printed", import("roster", &options, &files).unwrap().text);
        let [typed, parsed] = ["roster", "printed"].map(|file| Workbook::open_any(&[file], &options, &files));
        let (typed, parsed) = (typed.unwrap(), parsed.unwrap());

        prop_assert_eq!((typed.edition, &typed.unmodelled), (parsed.edition, &parsed.unmodelled));
        prop_assert_eq!(typed.units.len(), parsed.units.len());
        for (typed, parsed) in typed.units.iter().zip(&parsed.units) {
            prop_assert_eq!(&typed.profile, &parsed.profile, "{}", files["printed"]);
            prop_assert_eq!((&typed.army, &typed.leads), (&parsed.army, &parsed.leads));
            prop_assert_eq!(&typed.place.range, &parsed.place.range);
        }
    }
}
