//! Decisions and sweeps, as they are written and shown.

use serde_json::json;

use crate::{Desk, assert_has, questions, results};

const UNITS: &str = "\
unit Gun (50 pts)\nT4 Sv3+ W2\nLance: 1 @ BS3+ S12 AP-3 D=6\nFlamer: 6 @ S4 [Torrent]
option Aim: [+1 to hit]
unit Truck (100 pts)\nT10 Sv2+ W6
unit Mob (60 pts)\n6x T3 Sv7+ W1\n6x 1 @ WS4+ S3
";

fn desk() -> Desk {
    Desk::with("units.odds", UNITS)
}

fn ask(question: &str) -> serde_json::Value {
    results(&format!("{UNITS}{question}")).remove(0)
}

#[test]
fn names_keep_their_meaning() {
    let units =
        "unit Plan B\n2 @ BS3+ S4\nunit Cheapest option\n2 @ BS3+ S4\nunit Team {a, b}\n2 @ BS3+ S4\n";
    let lines = [
        "Plan B vs MEQ",
        "Cheapest option vs MEQ",
        "Team {a, b} vs MEQ",
        "Plan C {1, 2}: 2 @ BS3+ S4 vs MEQ",
    ];
    let answers = results(&format!("{units}{}", lines.join("\n")));
    assert_eq!(answers.len(), lines.len());
    assert!(
        answers.iter().all(|answer| answer["damage"] == answers[0]["damage"] && answer["damage"].is_object())
    );
    assert_eq!(
        results(&format!("{units}plan Plan B vs MEQ"))[0]["fixed"]["targets"],
        json!({"Plan B": "MEQ"})
    );
}

#[test]
fn split_fire_sends_each_line_where_it_does_most() {
    let fixed = &ask("plan Gun vs Truck, Mob with split fire")["fixed"];
    assert_eq!(fixed["targets"], json!({"Gun (Lance)": "Truck", "Gun (Flamer)": "Mob"}));
    // 100 × 2/3 × 2/3 × 2/3, and 10 × 4.
    assert_eq!(fixed["points"], "1880/27");
}

#[test]
fn lines_with_one_target_fire_together() {
    let unit = "unit Battery\n4 @ S9 [Torrent]\n1 @ S9 [Torrent, Blast]\n";
    let [whole, split] =
        ["", " with split fire"].map(|ending| ask(&format!("{unit}plan Battery vs Mob{ending}")));
    assert_eq!(whole["fixed"]["points"], split["fixed"]["points"]);
}

#[test]
fn players_own_words_are_read() {
    for (said, written) in [
        ("how many Gun do I need to kill 5 Mob?", "how many Gun vs Mob (5 models)"),
        ("plan 2x Gun into Truck, Mob except Gun into Mob", "plan 2x Gun vs Truck, Mob except Gun vs Mob"),
        ("plan 3 Mob, Mob in melee vs Gun", "plan Mob (3 models), Mob vs Gun in melee"),
    ] {
        assert_eq!(ask(said)["advice"].as_str().unwrap(), ask(written)["advice"], "{said}");
    }
}

#[test]
fn csv_has_columns_for_decisions() {
    let csv = desk().run("--load units.odds how many Gun vs Truck --format csv").answered();
    assert_has(&csv, "not_modelled,plan_points,cheapest_points,needed,");
    assert!(csv.trim_end().ends_with(",,,4,,,"), "{csv}");
}

#[test]
fn copies_choose_apart_and_switches_count() {
    let plan = ask("plan 2x Gun vs Truck, Mob");
    assert_eq!(plan["fixed"]["targets"], json!({"Gun": "Truck", "Gun (2)": "Mob"}));
    assert_eq!(plan["switches_off"][0]["name"], "Aim");
    let aimed = ask("plan 2x Gun vs Truck, Mob with Aim");
    assert_eq!(aimed["abilities"][0]["name"], "Aim");
    assert_ne!(aimed["fixed"]["points"], plan["fixed"]["points"]);
}

#[test]
fn endings_go_in_any_order() {
    let lines = ["cheapest 3x Gun vs Truck at 50% with Aim", "CHEAPEST  3x Gun vs Truck with Aim at 50 %"];
    let [one, other] = lines.map(ask);
    assert_eq!(one["cheapest"]["points"], 100);
    assert_eq!(one["cheapest"], other["cheapest"]);
}

#[test]
fn without_points_a_plan_counts_wounds_and_says_so() {
    let plan = ask("plan Gun vs T3 Sv7+ W20");
    assert_eq!(plan["counts"], "wounds");
    assert_has(plan["notes"][0].as_str().unwrap(), "not every target has points");
}

#[test]
fn a_fight_names_what_it_does_not_apply() {
    let notes = ask("Mob vs Gun [Fights First: charged] with strike back")["notes"].to_string();
    assert_has(&notes, "“Fights First: charged” is not applied");
}

#[test]
fn mistakes_are_explained() {
    for (question, words) in [
        ("plan Gun vs Truck at 90%", "a plan takes no chance"),
        ("plan Gun vs Truck except Gun vs Mob", "`Mob` is not on this side"),
        ("plan Gun vs Truck except Gun vs Truck", "no attacker can reach"),
        ("plan Mob vs Truck", "add `in melee`"),
        ("plan 999x Gun vs Truck", "the limit is 200"),
        ("cheapest Gun vs Truck at 101%", "up to 100"),
        ("cheapest Gun vs Truck at 90", "per cent"),
        ("cheapest 2 @ BS3+ S4 vs Truck", "has no points"),
        ("how many 1 @ BS3+ S4 vs Truck at 99% --limit attacks=20", "20 are too few"),
        ("how many 1 @ 12in BS3+ S4 vs Truck with range 30in", "no number is enough"),
        ("Mob vs Gun with strike back, fight on death", "which side"),
        ("Gun vs Truck with split fire", "only for a plan"),
        ("2 @ WS3+ S4 vs Mob with strike back", "one named unit on each side"),
        ("2 @ BS3+ S{1..200} vs T{1..200} Sv3+", "combinations in a sweep"),
        ("2 @ BS3+ S{4, x} vs Mob", "`Sx` is not a stat"),
    ] {
        desk().run(&format!("--load units.odds {question}")).refused(words);
    }
}

#[test]
fn every_format_has_the_advice() {
    for format in ["text", "html", "md", "json", "csv"] {
        let report = desk().run(&format!("--load units.odds plan Gun vs Mob --format {format}")).answered();
        assert_has(&report, "Put Gun into Mob");
    }
}

#[test]
fn markers_hold_decisions_and_sweeps() {
    let desk = desk();
    let markers = [
        "how many Gun vs Truck",
        "Gun vs {Truck, Mob} | table",
        "Gun vs {Truck, Mob} | chart",
        "plan 2x Gun vs Truck, Mob",
        "plan 2x Gun vs Truck, Mob | table",
        "cheapest 3x Gun vs Truck at 50%",
        "cheapest Gun vs Truck at 99%",
        "Mob vs Gun with strike back",
        "Mob vs Gun with strike back | table",
    ];
    desk.write("a.md", markers.map(|marker| format!("<!-- odds: {marker} -->\n<!-- /odds -->\n\n")).concat());
    desk.run("embed a.md --load units.odds").answered();
    desk.run("embed a.md --check --load units.odds").answered();
    ["Bring 4 of", "| Truck ★ |", ".svg)"].iter().for_each(|words| assert_has(&desk.read("a.md"), words));
}

#[test]
fn a_sweep_has_each_combination_in_order() {
    let answers = results("{2..1}d6 >= {3, 5}");
    assert_eq!(questions(&answers), ["2D6 >= 3", "2D6 >= 5", "D6 >= 3", "D6 >= 5"]);
}

#[test]
fn a_sweep_warns_once() {
    let ran = desk().run("2 @ BS3+ S{4..8} [Lethal Hist] vs MEQ");
    assert_eq!(ran.stderr.matches("is not modelled").count(), 1, "{}", ran.stderr);
}

#[test]
fn csv_has_the_chance_of_at_least() {
    let csv = desk().run("2 @ S4 D2 [Torrent] vs 2x T{4, 8} Sv7+ W2 --format csv --at-least 2").answered();
    let ends: Vec<_> = csv.lines().map(|line| line.rsplitn(3, ',').take(2).collect::<Vec<_>>()).collect();
    assert_eq!(
        ends,
        [["slain_at_least_2", "damage_at_least_2"], ["0.250000", "0.750000"], ["0.027778", "0.305556"]]
    );
}

#[test]
fn how_many_ends_when_only_an_effect_does_any_harm() {
    let question = r#"how many 1 @ 12" BS3+ S4 vs MEQ with range 24", 1 mortal wounds"#;
    desk().run_with(&[question.into()], "").refused("no number is enough");
}

#[test]
fn except_bars_one_of_two_units_with_a_name() {
    let gun = "unit Gun (90 pts)\n2 @ BS3+ S12 AP-3 D=D6+1\n";
    let targets = "army C\nunit Truck (120 pts)\nT8 Sv4+ W8\nunit Mob (10 pts)\n10x T5 Sv5+ W1\n";
    let file = format!("army A\n{gun}army B\n{gun}{targets}plan A/Gun, B/Gun vs C except A/Gun vs Truck");
    let sheet = Desk::with("test.odds", file).run("report test.odds").answered();
    assert_has(&sheet, "Put Gun (2) into Truck");
}

#[test]
fn a_file_may_open_with_a_sweep_of_quoted_names() {
    assert_eq!(results("{\"A\", B} vs MEQ\nunit A\n1 @ BS3+ S4\nunit B\n2 @ BS3+ S4").len(), 2);
}

#[test]
fn only_what_flies_is_sent_to_fight_an_aircraft() {
    let units =
        "unit Jet (900 pts)\nT3 Sv7+ W1 [Aircraft]\nunit Kites (90 pts)\nT3 Sv7+ W1 [Fly]\n9 @ WS2+ S9\n";
    let plan = ask(&format!("{units}plan Mob, Kites vs Jet, Truck in melee"));
    assert_eq!(plan["fixed"]["targets"], json!({"Mob": "Truck", "Kites": "Jet"}));
    let cheapest = ask(&format!("{units}cheapest Mob, Kites vs Jet in melee at 50%"));
    assert_eq!(cheapest["attacker"], "Kites");
}
