//! Invented sources of each kind, put together.

use serde_json::{Value, json};

use crate::import::store::testing::*;
use crate::{Datasheets, Options};

fn shown(datasheets: &Datasheets, name: &str) -> String {
    datasheets.show(name, &Options::default()).unwrap().text
}

fn with_toughness(toughness: u8) -> Value {
    let mut unit = guard();
    for model in unit["models"].as_array_mut().unwrap() {
        model["profile"] = json!(format!("T{toughness} Sv3+ W2"));
    }
    unit
}

/// Three walkers with hail guns, and no chief.
fn picked(toughness: u8) -> Value {
    json!({
        "name": "Mist Guards",
        "factions": ["Grey Veil", "Mistborn"],
        "sizes": [{"points": 95, "models": [3]}],
        "models": [{"name": "Mist Walker w/ gun", "profile": format!("T{toughness} Sv3+ W2"), "weapons": {"0": 1}}],
        "weapons": [weapon("Hail gun", "1 @ 12\" BS3+ S9")],
        "abilities": [text("Steady", "Whenever a model in this unit makes an attack, re-roll a Wound roll of 1.")],
    })
}

#[test]
fn the_newest_stats_win_and_on_a_tie_the_last_added() {
    let cards = |name, date, toughness| source(name, "cards", date, [with_toughness(toughness)]);
    let (old, new, twin) =
        (cards("a", "2026-07-01", 5), cards("b", "2026-09-01", 6), cards("c", "2026-09-01", 7));
    assert_has(&shown(&store([&new, &old]), "Mist Guard"), "T6");
    assert_has(&shown(&store([&new, &twin, &old]), "Mist Guard"), "T7");
    assert_has(&shown(&store([&twin, &new]), "Mist Guard"), "T6");
}

#[test]
fn a_record_of_the_data_set_has_its_own_date() {
    let cards = source("cards", "cards", "2026-07-01", [with_toughness(6)]);
    for (date, is_provisional, toughness) in
        [("2026-06-20", false, "T6"), ("2026-08-20", false, "T4"), ("2026-08-20", true, "T6")]
    {
        let mut unit = guard();
        (unit["date"], unit["is_provisional"]) = (json!(date), json!(is_provisional));
        let data_set = source("set", "data_set", "2026-12-01", [unit]);
        assert_has(&shown(&store([&cards, &data_set]), "Mist Guard"), toughness);
    }
}

#[test]
fn a_roster_gives_its_stats_and_hides_nothing() {
    let all = store([&source("mine", "roster", "2026-09-01", [picked(6)]), &data_set()]);
    let text = shown(&all, "Mist Guard");
    for part in ["1x Mist Chief: T6", "4x Mist Walker: T6", "Fog rifle: 2 @", "re-roll wound 1s"] {
        assert_has(&text, part);
    }
    assert_has(&text, "it has its stats, rules from `mine`; sizes and loadouts from `set`");
    let list = listed(
        &all,
        "Mist Guard (90 points)\n• 1x Mist Chief\n  ◦ 1x Fog rifle\n• 4x Mist Walker\n  ◦ 4x Hail gun",
        0,
    );
    assert_has(&list, "Hail gun: 1 @ 12\" BS3+ S9");
    assert_has(&list, "Fog rifle: 2 @");
}

#[test]
fn a_rosters_stats_that_hold_its_wargear_are_not_taken() {
    let mut unit = picked(6);
    let mut pavise = text("Pavise", "Add 1 to the bearer's Wounds characteristic.");
    pavise["origin"] = json!("wargear");
    (unit["abilities"], unit["models"][0]["abilities"]) = (json!([pavise]), json!([0]));
    unit["models"][0]["profile"] = json!("T4 Sv3+ W3");
    let text = shown(&store([&source("mine", "roster", "2026-09-01", [unit]), &data_set()]), "Mist Guard");
    assert_has(&text, "4x Mist Walker: T4 Sv3+ W2");
}

#[test]
fn a_text_beats_a_newer_tree_and_a_lost_ability_goes() {
    let mut card = guard();
    card["abilities"] = json!([
        text("Steady (Aura)", "Whenever a model in this unit makes an attack, re-roll a Wound roll of 1."),
        text("Stubborn", "Each time a model in this unit makes an attack, add 1 to the Wound roll."),
    ]);
    let [older, newer] =
        ["2026-01-01", "2026-09-01"].map(|date| source("cards", "cards", date, [card.clone()]));
    let text = shown(&store([&older, &data_set()]), "Mist Guard");
    assert_eq!(
        ["re-roll wound 1s", "+1 to hit", "Stubborn", "Wary"].map(|it| text.contains(it)),
        [true, false, false, true]
    );
    let text = shown(&store([&newer, &data_set()]), "Mist Guard");
    assert_eq!(["re-roll wound 1s", "Stubborn", "Wary"].map(|it| text.contains(it)), [true, true, false]);

    // The wargear that came after the lost ability is still the same wargear.
    let list = listed(
        &store([&newer, &data_set()]),
        "Mist Guard (90 points)\n• 5x Mist Walker\n  ◦ 5x Fog rifle\n  ◦ 5x Lamp",
        0,
    );
    assert_has(&list, "Ignores Cover");
}

#[test]
fn a_unit_that_was_armed_anew_has_the_newer_loadout() {
    let mut card = guard();
    card["weapons"][0] = weapon("Sleet rifle", "3 @ 24\" BS3+ S5");
    let text = shown(&store([&source("cards", "cards", "2026-09-01", [card]), &data_set()]), "Mist Guard");
    assert_eq!(["Sleet rifle", "Fog rifle"].map(|it| text.contains(it)), [true, false]);
}

#[test]
fn another_factions_namesake_is_another_unit() {
    let mut theirs = with_toughness(9);
    for factions in [json!(["Dustborn"]), json!(["Pale Veil", "Mistborn"])] {
        theirs["factions"] = factions;
        let all = store([&data_set(), &source("cards", "cards", "2026-09-01", [theirs.clone()])]);
        assert_has(&shown(&all, "Mistborn/Mist Guard"), "T4");
        assert_has(&listed(&all, "Mist Guard (90 points)", 0), "T4");
        let notes = all.show("Mist Guard", &Options::default()).unwrap().warnings;
        assert!(notes.iter().any(|note| note.help().is_some_and(|it| it.contains("Mistborn/Mist Guard"))));
    }
}

#[test]
fn editions_never_mix() {
    let mut tenth = source("cards", "cards", "2026-09-01", [with_toughness(9)]);
    tenth.about.edition = 10;
    assert_has(&shown(&store([&data_set(), &tenth]), "Mist Guard"), "T4");
}

#[test]
fn a_faction_is_put_together() {
    let reroll = "Each time a model from your army makes an attack, re-roll a Hit roll of 1.";
    let rule = |name: &str, origin: &str, words: &str| json!({"name": name, "origin": origin, "text": words});
    let mut cards = source("cards", "cards", "2026-09-01", []);
    cards.factions = serde_json::from_value(json!([{
        "name": "Mistborn",
        "rules": [rule("New Creed", "army_rule", reroll)],
        "detachments": [{"name": "Smoke and Mirrors", "rules": [rule("Haze", "detachment_rule", reroll)]}],
    }]))
    .unwrap();
    let (before, after) = (store([&data_set()]), store([&cards, &data_set()]));
    let list = listed(&before, "Mist Guard (90 points)", 0);
    assert_eq!(["Old Vow", "New Creed", "Haze [unchecked]"].map(|it| list.contains(it)), [true, false, true]);
    let list = listed(&after, "Mist Guard (90 points)", 0);
    assert_eq!(
        ["Old Vow", "New Creed", "Haze [unchecked]"].map(|it| list.contains(it)),
        [false, true, false]
    );
    assert_has(&list, "ability Haze");
    let detachment = after.faction(&["Grey Veil"], Default::default()).unwrap().detachment(|_| true);
    assert_eq!(detachment.stratagems[0].ability.name, "Feint");
}

#[test]
fn an_older_copy_of_the_data_set_does_not_hide_the_built_in_one() {
    let mut copy = source("40kdc", "data_set", "2026-05-01", [with_toughness(9)]);
    assert_has(&shown(&store([&copy]).with_built_in(store([&data_set()])), "Mist Guard"), "T4");
    copy.about.date = "2026-06-20".into();
    assert_has(&shown(&store([&copy]).with_built_in(store([&data_set()])), "Mist Guard"), "T9");
    (copy.about.kind, copy.about.credit) = (None, Some("Its makers".into()));
    assert_has(&shown(&store([&copy]).with_built_in(store([&data_set()])), "Mist Guard"), "T4");
}

#[test]
fn what_is_built_in_is_neither_stored_nor_removed() {
    let own = store([&source("mine", "roster", "2026-09-01", [picked(6)])]);
    let mut all = own.clone().with_built_in(store([&data_set()]));
    assert_has(&all.remove("set").unwrap_err().to_string(), "cannot be removed");
    assert_eq!(all.to_text(), own.to_text());
}
