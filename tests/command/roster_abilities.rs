//! A roster's abilities, as lines.

use serde_json::Value;

use crate::roster_builder::*;
use crate::{Desk, assert_has};

const STRONGER: &str = "Add 1 to the Strength characteristic of the bearer's melee weapons.";

fn fighter(name: &str, more: Vec<Member>) -> Member {
    model(1, name, [vec![stats(name, "4|3+|2"), carried(1, blade("Club", "6|4+|4|0|1|"))], more].concat())
}

fn mean(selections: Vec<Member>, question: &str) -> String {
    let desk = Desk::with("list", roster(TENTH, selections).to_string());
    let json = desk.run(&format!("--load list --format json {question}")).answered();
    serde_json::from_str::<Value>(&json).unwrap()["results"][0]["damage"]["mean"].as_str().unwrap().into()
}

#[test]
fn an_ability_counts_unless_the_profiles_are_bare() {
    let drill = || {
        vec![fighter(
            "A",
            vec![ability("Drill", "Whenever this model makes an attack, add 1 to the Hit roll.")],
        )]
    };
    assert_eq!(mean(drill(), "A vs T4 Sv7+"), "2");
    assert_eq!(mean(drill(), "A vs T4 Sv7+ --bare"), "3/2");
}

#[test]
fn bare_profiles_keep_the_defences_that_the_same_reading_finds() {
    let ward = "Reeve model only. The bearer has a 4+ invulnerable save.";
    let list = || vec![fighter("A", vec![ability("Ward", ward)])];
    for flag in ["", "--bare"] {
        assert_eq!(mean(list(), &format!("1 @ S8 AP-6 [Torrent] vs A {flag}")), "5/12");
    }
}

#[test]
fn wargear_that_changes_a_characteristic_is_in_the_stats_already() {
    let list = || vec![fighter("A", vec![carried(1, ability("Belt", STRONGER))])];
    assert_eq!(mean(list(), "A vs T4 Sv7+"), "3/2");
    assert_has(
        &Desk::with("list", roster(TENTH, list()).to_string()).run("import list --format json").answered(),
        "in the stats already",
    );
}

#[test]
fn one_aura_from_two_units_counts_once() {
    let text = "While a friendly unit is within 6\" of this model, add 1 to the Attacks characteristic of melee weapons equipped by models in that unit.";
    let list = || ["A", "B"].map(|name| fighter(name, vec![ability("Drum", text)])).into();
    assert_eq!(mean(list(), "A vs T4 Sv7+"), "7/4");
    assert_eq!(mean(list(), "A vs T4 Sv7+ with Drum"), "7/4");
}

#[test]
fn what_one_model_bears_reaches_only_its_weapons() {
    let charm =
        carried(1, ability("Charm", "Each time the bearer makes a melee attack, add 1 to the Hit roll."));
    let chief = model(1, "Chief", vec![carried(1, blade("Maul", "6|4+|4|0|1|")), charm]);
    let trooper = model(1, "Trooper", vec![carried(1, blade("Club", "6|4+|4|0|1|"))]);
    assert_eq!(mean(vec![unit("A", vec![stats("A", "4|3+|2"), chief, trooper])], "A vs T4 Sv7+"), "7/2");
}

#[test]
fn an_army_rule_with_no_text_comes_from_the_table_as_an_option() {
    let list = || vec![fighter("A", vec![rule("Synapse")])];
    assert_eq!(mean(list(), "A vs T4 Sv7+"), "3/2");
    assert_eq!(mean(list(), "A vs T4 Sv7+ with Synapse"), "2");
}

#[test]
fn an_army_rules_own_text_comes_before_the_table() {
    let text = "Each time a model from your army makes an attack, you can re-roll the Hit roll.";
    let list = vec![fighter("A", vec![marked(rule("Synapse"), "description", text)])];
    assert_eq!(mean(list, "A vs T4 Sv7+ with Synapse"), "9/4");
}

#[test]
fn abilities_under_a_heading_are_one_choice_if_a_rule_picks_one() {
    let with_moods = |rule: &str| {
        let mood = |name, text| profile("Wild Moods", name, &["Effect"], text);
        let keen = mood("Keen", "Whenever this model makes an attack, add 1 to the Hit roll.");
        let cruel = mood("Cruel", "Whenever this model makes an attack, re-roll the Wound roll.");
        vec![fighter("A", vec![ability("Temper", rule), keen, cruel])]
    };
    let one = "At dawn, pick one Wild Mood, which this model has until dusk.";
    assert_eq!(mean(with_moods(one), "A vs T4 Sv7+ with all options"), "9/4");
    assert_eq!(mean(with_moods(one), "A vs T4 Sv7+ with all options, Keen"), "2");
    let two = "At dawn, pick two Wild Moods, which this model has until dusk.";
    assert_eq!(mean(with_moods(two), "A vs T4 Sv7+ with all options"), "3");
    assert_has(
        &imported(TENTH, with_moods(one)).0.join("\n"),
        "option Keen [one of Wild Moods]: [+1 to hit]",
    );
}
