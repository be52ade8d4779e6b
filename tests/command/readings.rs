//! The command that shows how abilities were read, and the hint that a typed effect repeats one.

use serde_json::Value;

use crate::{Desk, assert_has};

const ARMY: &str = "army Blue
option Mark: army [re-roll hits]
unit Squad
5x T4 Sv3+ W2
5x Rifle: 2 @ BS3+ S4
ability Drill: Each time a model in this unit makes a ranged attack, add 1 to the Hit roll.
ability Quick <b>: This unit can re-roll Advance rolls.
ability Odd: Each time this model makes an attack, swap the Hit roll with the Wound roll.
";

fn statuses(json: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(json).unwrap();
    let units = report["units"].as_array().unwrap().iter();
    let all = units.flat_map(|unit| unit["abilities"].as_array().unwrap());
    all.map(|ability| ability["status"].as_str().unwrap().into()).collect()
}

#[test]
fn each_ability_of_a_file_has_a_status() {
    let desk = Desk::with("a.odds", ARMY);
    let json = desk.run("abilities a.odds --format json").answered();
    assert_eq!(statuses(&json), ["option", "applied", "no effect", "not modelled"]);
    assert_has(
        &desk.run("abilities a.odds --format md").answered(),
        r"ability Drill: unit \[+1 to hit: ranged\]",
    );
    assert_has(&desk.run("abilities a.odds --format html").answered(), "Quick &lt;b&gt;");
    for _ in 0..2 {
        desk.run("abilities a.odds -o read.txt").answered();
    }
}

#[test]
fn a_roster_shows_its_texts() {
    let desk = Desk::with("a.json", include_str!("../cases/exports/a2-leader-fnp.json"));
    assert!(statuses(&desk.run("abilities a.json --format json").answered()).contains(&"applied".into()));
}

#[test]
fn one_text_is_read() {
    let ran = Desk::new().run("abilities --text 'This model has a 4+ invulnerable save.'");
    assert_has(&ran.answered(), "ability Pasted: [Inv 4+]");
}

#[test]
fn a_unit_may_be_called_abilities() {
    let desk = Desk::with("a.odds", "unit Abilities\n2 @ BS3+ S4");
    assert_has(&desk.run("abilities vs MEQ --load a.odds").answered(), "Abilities vs MEQ");
}

#[test]
fn a_typed_effect_that_an_ability_gives_gets_a_hint() {
    let desk = Desk::with("a.odds", ARMY);
    let hint = |question: &str| desk.run(&format!("'{question}' --load a.odds --strict")).stderr;
    assert_has(&hint("Squad [+1 to hit] vs MEQ"), "`Drill` gives `+1 to hit: ranged` already");
    assert_has(&hint("Blue vs MEQ with +1 to hit"), "`Drill` gives");
    for question in ["Squad vs MEQ with re-roll hits", "Squad vs MEQ with +1 to hit without Drill"] {
        assert!(!hint(question).contains("already"), "{question}");
    }
}
