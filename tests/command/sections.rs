//! The briefing and grids of two sides that meet.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

/// Every attack hits, wounds on a 2+ and cannot be saved, so each removes 5/6 of a wound.
const ARMIES: &str = "army Blue
unit Gunners 1 (50 pts)
  T4 Sv7+ W6
  6 @ S9 [Torrent]
unit Gunners 2 (50 pts)
  T4 Sv7+ W6
  6 @ S9 [Torrent]
unit Giant (200 pts)
  T4 Sv7+ W60
  12 @ S9 [Torrent]
  6 @ WS2+ S9
  option Fury [as played]: [+6 attacks: ranged]
  note Stomp
army Red
unit Mob (100 pts)
  20x T4 Sv7+ W1
  20x 1 @ WS4+ S4
unit Fort (300 pts)
  T20 Sv2+ W40
";

/// Writes any part of the context as JSON.
const TO_JSON: &str = r#"{% macro json(it) %}
{%- if it is none %}null{% elif it is string %}"{{ it }}"
{%- elif it is mapping %}{ {% for key in it %}"{{ key }}":{{ json(it[key]) }}{{ "," if not loop.last }}{% endfor %} }
{%- elif it is sequence %}[{% for each in it %}{{ json(each) }}{{ "," if not loop.last }}{% endfor %}]
{%- else %}{{ it | lower }}{% endif %}{% endmacro %}{{ json(sections[0]) }}"#;

fn section(file: &str) -> Value {
    let desk = Desk::with("a.odds", file);
    desk.write("t.txt", TO_JSON);
    serde_json::from_str(&desk.run("report a.odds --template t.txt").answered()).unwrap()
}

fn names(rows: &Value) -> Vec<&Value> {
    rows.as_array().unwrap().iter().map(|row| &row["attacker"]["name"]).collect()
}

#[test]
fn the_briefing_names_the_best_answer_and_the_activations_that_it_takes() {
    let brief = &section(ARMIES)["briefing"][0];
    let (mob, fort) = (&brief["rows"][0]["picks"], &brief["rows"][1]["picks"]);
    assert_eq!((&mob[0]["name"], &mob[0]["figure"]), (&json!("Giant"), &json!("10.0 wounds")));
    // At least 20 of 24 attacks wound with a chance of 0.629.
    assert_eq!(mob[0]["reasons"], json!(["2 activations (63%)"]));
    assert_eq!(fort[0]["reasons"], json!(["over 10 activations"]));
    assert_eq!((&mob[3]["name"], &mob[3]["reasons"]), (&json!("2 x Gunners"), &json!(["10 per 100 pts"])));
}

/// What one brief has for a unit, under a column's title.
fn picked(section: &Value, brief: usize, row: usize, column: &str) -> Value {
    let brief = &section["briefing"][brief];
    let at = brief["columns"].as_array().unwrap().iter().position(|title| title == column).unwrap();
    brief["rows"][row]["picks"][at].clone()
}

#[test]
fn the_briefing_says_what_is_enough_and_what_to_keep_a_unit_for() {
    let section = section(&ARMIES.replace("20x T4", "4x T4").replace("12 @ S9", "12 @ S20"));
    // At least 4 of the Gunners' 6 attacks wound with a chance of 0.938.
    let enough = picked(&section, 0, 0, "Cheapest that is enough");
    assert_eq!((&enough["name"], &enough["reasons"]), (&json!("2 x Gunners"), &json!(["kill 94%"])));
    assert_eq!(picked(&section, 0, 0, "Best shooting")["name"], "Giant");
    assert_eq!(picked(&section, 0, 1, "Cheapest that is enough"), Value::Null);
    assert_eq!(picked(&section, 1, 0, "Keep it for")["name"], "Mob");
    assert_eq!(picked(&section, 1, 1, "Keep it for")["name"], "Fort");
}

#[test]
fn a_twin_is_not_the_next_best() {
    let section = section(&ARMIES.replacen("6 @ S9", "20 @ S9", 1).replacen("  6 @ S9", "  19 @ S9", 1));
    assert_eq!(picked(&section, 0, 0, "Best shooting")["name"], "Gunners 1");
    assert_eq!(picked(&section, 0, 0, "Next best shooting")["name"], "Giant");
}

#[test]
fn only_a_unit_that_flies_is_sent_to_fight_an_aircraft() {
    let armies = ARMIES.replace("T20 Sv2+ W40", "T4 Sv7+ W40 [Aircraft, Fly]");
    let grounded = section(&armies);
    assert_eq!(picked(&grounded, 0, 1, "Best in melee"), Value::Null);
    assert_eq!(grounded["grids"][0]["rows"][1]["cells"][3]["place_in_row"], Value::Null);
    let flying = section(&armies.replace("W60", "W60 [Fly]"));
    assert_eq!(picked(&flying, 0, 1, "Best in melee")["name"], "Giant");
}

#[test]
fn an_armys_switches_are_said_once_and_a_cell_asks_only_for_its_own() {
    let section = section(&format!("{ARMIES}Blue [Fury] vs Red"));
    let rows = &section["grids"][0]["rows"];
    assert_eq!(section["title"], "Blue [Fury] vs Red");
    assert_eq!(names(rows), ["2 x Gunners", "Giant"]);
    assert_eq!(rows[0]["cells"][0]["question"], "Gunners 1 vs Mob");
    assert_eq!(rows[1]["cells"][0]["question"], "Giant [Fury] vs Mob");
}

#[test]
fn like_units_share_a_row_unless_a_figure_tells_them_apart() {
    assert_eq!(names(&section(ARMIES)["grids"][0]["rows"]), ["2 x Gunners", "Giant"]);
    let unlike = ARMIES.replacen("6 @ S9", "5 @ S9", 1);
    assert_eq!(names(&section(&unlike)["grids"][0]["rows"]), ["Gunners 1", "Gunners 2", "Giant"]);
}

#[test]
fn a_cell_has_only_what_is_worth_reading() {
    let giant = &section(ARMIES)["grids"][0]["rows"][1];
    let (shooting, melee) = giant["cells"].as_array().unwrap().split_at(2);
    assert_eq!([&shooting[1]["phase"], &melee[0]["phase"]], ["shooting", "melee"]);
    assert_eq!([&shooting[0]["mean"], &shooting[1]["mean"]], ["10 slain", "0.3 wounds"]);
    assert_eq!([&shooting[0]["figure"], &shooting[0]["with_options"]], ["10.0", "15.0"]);
    assert_eq!([&shooting[0]["chance"], &melee[0]["with_options"]], ["", ""]);
    // 25/6 of the 20 are slain, and each of the rest deals 1/4.
    assert_eq!(melee[0]["asides"], json!(["back 4.0"]));
    assert_eq!(giant["attacker"]["not_modelled"], json!(["Stomp"]));

    let feeble = section(&ARMIES.replace("6 @ S9", "1 @ S9"));
    assert_eq!(feeble["grids"][0]["rows"][0]["cells"][1]["figure"], "");
}

#[test]
fn switches_come_with_their_gain_and_abilities_by_unit() {
    let section = section(ARMIES);
    let switch = &section["switches"]["rows"][0];
    assert_eq!([&switch[0], &switch[2]], ["Fury (as played)", "Giant vs Mob, shooting"]);
    assert_eq!(switch[3], "+5 (10 off, 15 on)");
    assert_eq!(section["armies"][0]["rows"], json!([["Giant", "Fury (as played)", "Stomp"]]));
}

#[test]
fn standard_targets_give_damage_for_points() {
    let section = section(&format!("{ARMIES}Blue vs standard targets"));
    assert_has(&section["grids"][0]["rows"][0]["cells"][0]["asides"].to_string(), "6.7 per 100");
}

#[test]
fn damaged_counts_only_when_the_unit_is() {
    let counted = |left: &str| {
        let file =
            format!("unit Tank\nT9 Sv3+ W12\n1 @ BS3+ S9\nability Worn: [Damaged 4]\nTank {left} vs MEQ");
        crate::results(&file)[0]["abilities"].as_array().unwrap().len()
    };
    assert_eq!([counted(""), counted("(5 wounds left)"), counted("(4 wounds left)")], [0, 0, 1]);
}

#[test]
fn a_default_name_gives_way_to_the_faction() {
    let roster = include_str!("../fixtures/raiders.ros");
    let named = regex_lite::Regex::new(r#"(<roster[^>]*? name=")[^"]*"#).unwrap();
    let heading = |name: &str| {
        let desk = Desk::with("a.ros", &*named.replace(roster, format!("${{1}}{name}")));
        desk.run("report a.ros").answered().lines().next().unwrap().to_owned()
    };
    assert_eq!(heading("Dawn raid"), "Dawn raid vs standard targets");
    assert_eq!(heading("New Roster"), "Raiders vs standard targets");
}

#[test]
fn losses_under_amend_count_in_an_armys_grids() {
    let hurt = format!("{ARMIES}amend Mob\n  4 models left\namend Fort\n  1 wound left\n");
    let in_grid = &crate::results(&format!("{hurt}Blue vs Red"))[4];
    let alone = &crate::results(&format!("{ARMIES}Giant vs Mob (4 models)"))[0];
    assert_eq!((&in_grid["target"], &in_grid["damage"]), (&json!("Mob (4 models)"), &alone["damage"]));
    // The Mob loses 5 points a wound, and the Fort 7.5 for its only one.
    assert_eq!(section(&hurt)["briefing"][1]["rows"][1]["picks"][1]["name"], "Mob (4 models)");
    assert_eq!(crate::results(&format!("{hurt}Giant vs Mob (20 models)"))[0]["damage"]["mean"], "10");
}

#[test]
fn a_comparison_has_a_column_for_every_figure_of_its_rows() {
    let file = format!("{ARMIES}Giant vs Mob\nGiant in melee vs Mob with strike back");
    let report = Desk::with("a.odds", file).run("report a.odds --format md").answered();
    assert_has(&report, "| Attacker | Mean damage | Mean slain | Destroyed | Mean lost | Mean trade |");
    assert_has(&report, "| Giant | 10 | 10 | 0% | – | – |");
}
