//! Lists that disagree with their sources.

use serde_json::json;

use crate::Datasheets;
use crate::import::store::testing::*;

fn marks(datasheets: &Datasheets, units: &str, version: u32) -> Vec<String> {
    let text = listed(datasheets, units, version);
    text.lines().filter_map(|line| Some(line.trim().strip_prefix("# out of date: ")?.into())).collect()
}

fn squad(points: u32, hail_guns: u32) -> String {
    let guns = if hail_guns > 0 { format!("\n  ◦ {hail_guns}x Hail gun") } else { String::new() };
    format!(
        "Mist Guard ({points} points)\n• 1x Mist Chief\n  ◦ 1x Fog rifle\n• 4x Mist Walker\n  ◦ {}x Fog rifle{guns}\n\n",
        4 - hail_guns
    )
}

#[test]
fn points_are_held_against_every_price_that_may_apply() {
    let all = store([&data_set()]);
    let enhanced = |points, name: &str| squad(points, 1).trim_end().to_owned() + "\n• Enhancement: " + name;
    for agreeing in [
        squad(90, 0),
        squad(100, 2),
        enhanced(105, "Mantle"),
        enhanced(130, "Unheard"),
        squad(90, 0).repeat(2) + &squad(105, 0),
    ] {
        assert_eq!(marks(&all, &agreeing, 0), [""; 0], "{agreeing}");
    }
    assert_eq!(marks(&all, &squad(95, 2), 0), ["listed at 95 pts, but 100 in set"]);
    assert_eq!(marks(&all, &(squad(90, 0) + &squad(105, 0)), 0), ["listed at 105 pts, but 90 in set"]);
}

#[test]
fn a_rosters_cost_is_that_of_its_own_loadout() {
    let mut unit = guard();
    (unit["prices"], unit["wargear_prices"], unit["sizes"][0]["points"]) = (json!([]), json!([]), json!(120));
    let roster = source("mine", "roster", "2026-09-01", [unit]);
    let (alone, both) = (store([&roster]), store([&data_set(), &roster]));
    assert_eq!(marks(&alone, &squad(90, 0), 0), ["listed at 90 pts, but 120 in mine"]);
    assert_eq!(marks(&alone, &squad(140, 2), 0), [""; 0]);
    assert_eq!(marks(&both, &squad(130, 2), 0), [""; 0]);
    assert_eq!(marks(&both, &squad(140, 2), 0), ["listed at 140 pts, but 130 in mine"]);
}

/// Its units have the keyword of a real faction, and it has the `rule` of that faction.
fn of_faction(keyword: &str, rule: &str, version: u32) -> Datasheets {
    let mut set = data_set();
    set.about.data_version = Some(version);
    set.units[0].keywords.push(keyword.into());
    set.factions.iter_mut().for_each(|faction| {
        faction.rules = vec![serde_json::from_value(json!({"name": rule, "origin": "army_rule"})).unwrap()]
    });
    store([&set])
}

#[test]
fn a_later_version_is_said_once_and_marks_only_what_it_is_known_to_change() {
    let (theirs, others) =
        (of_faction("Adeptus Astartes", "Old Vow", 946), of_faction("Necrons", "Old Vow", 946));
    assert_eq!(marks(&theirs, &squad(90, 0), 972), ["data version 963 changed most units like it"]);
    assert_eq!(marks(&theirs, &squad(90, 0), 946), [""; 0]);
    assert_eq!(marks(&of_faction("Adeptus Astartes", "Old Vow", 963), &squad(90, 0), 972), [""; 0]);
    assert_eq!(marks(&others, &squad(90, 0), 972), [""; 0]);
    assert_eq!(
        listed(&others, &squad(90, 0).repeat(2), 972).matches("data version 972, and `set` of 946").count(),
        1
    );
}

#[test]
fn an_army_rule_that_its_version_lost_is_not_offered() {
    let all = of_faction("Adeptus Astartes", "Oath of Moment", 946);
    assert_has(&listed(&all, &squad(90, 0), 946), "mark Oath of Moment");
    let later = listed(&all, &squad(90, 0), 963);
    assert_has(&later, "`Oath of Moment` is not offered, as data version 963 replaced it");
    assert!(!later.contains("option Oath"), "{later}");

    let all = of_faction("Adeptus Custodes", "Martial Ka'tah", 946);
    assert_has(&listed(&all, &squad(90, 0), 972), "Sustained Hits");
    let later = listed(&all, &squad(90, 0), 981);
    assert_eq!(
        ["Sustained Hits", "not applied: Martial Ka'tah"].map(|it| later.contains(it)),
        [false, true],
        "{later}"
    );
}

#[test]
fn the_table_of_army_rules_fills_in_only_where_no_source_says() {
    assert!(!listed(&of_faction("Adeptus Astartes", "New Creed", 963), &squad(90, 0), 0).contains("Oath"));
    let mut unit = guard();
    unit["keywords"] = json!(["Adeptus Astartes"]);
    let silent = store([&source("mine", "roster", "2026-07-01", [unit])]);
    assert_has(&listed(&silent, &squad(90, 0), 0), "mark Oath of Moment");
    assert!(!listed(&silent, &squad(90, 0), 963).contains("option Oath"));
}
