//! Units, armies, includes and the questions that files ask.

use crate::{Desk, SKIRMISH, assert_has, questions, results};

fn damage(file: &str) -> serde_json::Value {
    results(file)[0]["damage"].clone()
}

#[test]
fn two_armies_meet_both_ways_with_leaders_joined() {
    let results = results(SKIRMISH);
    let asked = questions(&results);
    assert_eq!(
        asked[..3],
        ["Squad and Captain’s aide vs Mob", "Squad and Captain’s aide vs Buggy", "Walker vs Mob"]
    );
    assert_eq!(
        asked[6..],
        [
            "Buggy vs Squad and Captain’s aide",
            "Buggy vs Walker",
            "Mob in melee vs Squad and Captain’s aide",
            "Mob in melee vs Walker"
        ]
    );
}

#[test]
fn the_example_armies_give_every_unit_against_every_unit() {
    let desk = Desk::with("a.odds", include_str!("../../examples/wardens.odds"));
    desk.write("b.odds", include_str!("../../examples/tide.odds"));
    let csv = desk.run("report a.odds b.odds --format csv --strict").answered();
    // 12 units shoot and 10 fight, at 11 targets; 9 shoot and 8 fight back, at 12.
    assert_eq!(csv.lines().count(), 1 + (12 + 10) * 11 + (9 + 8) * 12);
}

#[test]
fn loose_units_meet_the_standard_targets_of_their_edition() {
    let guns = "unit Guns\n9 @ BS3+ S4";
    let targets = ["GEQ", "Horde", "MEQ", "TEQ", "Transport", "Tank", "Monster", "Knight"];
    assert_eq!(questions(&results(guns)), targets.map(|target| format!("Guns vs {target}")));
    assert_eq!(results(guns)[2]["damage"]["mean"], "2/3");
    assert_eq!(results(&format!("edition 10\n{guns}"))[2]["damage"]["mean"], "1");
    assert_eq!(damage("unit meq\nT2 Sv7+ W9\n9 @ BS3+ S4 vs MEQ")["mean"], "5");
}

#[test]
fn the_better_alternative_is_used_and_named() {
    let notes = |target: &str| results(&format!("{SKIRMISH}Squad vs {target}"))[0]["notes"].to_string();
    assert_has(&notes("Buggy"), "Picks Overcharge.");
    assert_has(&notes("10x T3 Sv7+ W1"), "Picks Plasma.");
    assert_eq!(damage("unit A\n3x 1 @ BS3+ S1\nor 1 @ BS3+ S8\nA vs MEQ"), damage("3x 1 @ BS3+ S8 vs MEQ"));
}

#[test]
fn pasted_profiles_with_arrows_are_alternatives() {
    let pasted = "unit A\nRANGED WEAPONS RANGE A BS S AP D\n➤ Gun – weak 24\" 1 3+ 2 0 1\n➤ Gun – strong\t24\"\t1\t3+\t9\t-2\tD3\tLethal Hits\nA vs MEQ";
    assert_eq!(damage(pasted), damage("1 @ BS3+ S9 AP-2 D=D3 [Lethal Hits] vs MEQ"));
}

#[test]
fn effects_follow_their_place() {
    let plain = damage("4 @ BS3+ S4 [re-roll hits] vs T4 Sv4+ W9 FNP5+");
    assert_eq!(damage("army X [re-roll hits, FNP 5+]\nunit A\nT4 Sv4+ W9\n4 @ BS3+ S4\nA vs A"), plain);
    assert_eq!(damage("unit A\nT4 Sv4+ W9\n4 @ BS3+ S4\nA vs A [re-roll hits, FNP 5+]"), plain);
    let leader = "unit B\nT4 Sv4+ W1\nunit A leads B\nT4 Sv4+ W9\n4 @ BS3+ S4\ngrants [re-roll hits]\n";
    assert_eq!(damage(&format!("{leader}A vs T4 Sv4+ W9")), damage("4 @ BS3+ S4 vs T4 Sv4+ W9"));
    assert_eq!(damage(&format!("{leader}A and B vs T4 Sv4+ W9 FNP5+")), plain);
}

#[test]
fn a_unit_can_attack_twice_or_be_hurt() {
    assert_eq!(
        damage(&format!("{SKIRMISH}2x Walker vs Mob")),
        damage(&format!("{SKIRMISH}Walker then Walker vs Mob"))
    );
    assert_eq!(
        damage(&format!("{SKIRMISH}Walker vs Mob (1 model)")),
        damage(&format!("{SKIRMISH}Walker vs T5 Sv5+ W1"))
    );
    assert_eq!(damage(&format!("{SKIRMISH}Mob (2 models) vs MEQ")), damage("2x 3 @ WS3+ S4 AP-1 vs MEQ"));
}

#[test]
fn an_army_settles_a_shared_name() {
    let desk = Desk::with("a.odds", "army X\nunit Guns\n1 @ BS3+ S4\narmy Y\nunit Guns\n9 @ BS3+ S4");
    desk.run("--load a.odds Guns vs MEQ").refused("write `X/Guns` or `Y/Guns`");
    assert_eq!(desk.results("--load a.odds y/guns vs MEQ")[0]["damage"]["mean"], "2/3");
}

#[test]
fn includes_are_relative_and_read_once() {
    let desk = Desk::with("main.odds", "include \"lists/a.odds\"\ninclude lists/b.odds\nGuns vs MEQ");
    desk.write("lists/a.odds", "include \"b.odds\"\nd6");
    desk.write("lists/b.odds", "edition 10\nunit Guns\n9 @ BS3+ S4");
    let results = desk.results("report main.odds");
    assert_eq!(questions(&results), ["D6", "Guns vs MEQ"]);
    assert_eq!(results[1]["edition"], 10);
    assert_eq!(desk.results("report main.odds --edition 11")[1]["edition"], 11);
}

#[test]
fn an_include_cycle_is_an_error() {
    let desk = Desk::with("a.odds", "include \"b.odds\"");
    desk.write("b.odds", "include \"./a.odds\"");
    desk.run("report a.odds").refused("cycle: a.odds → b.odds → ./a.odds");
}

#[test]
fn results_give_shares_characters_and_hazard() {
    let result = &results(
        "1 @ S9 [Torrent, Precision, Hazardous] and 1 mortal wound vs T1 Sv7+ W1 and Boss: T1 Sv7+ W1 [Character]",
    )[0];
    assert_eq!([&result["weapons"][0]["mean_damage"], &result["weapons"][1]["mean_damage"]], ["5/6", "1"]);
    assert_eq!(result["characters"], serde_json::json!([{"name": "Boss", "dies": "5/6"}]));
    assert_eq!(result["hazard"]["mean"], "1/3");
}

#[test]
fn repeated_activations_carry_damage_and_use_one_shot_once() {
    let text =
        Desk::new().run("'1 mortal wound and 2 mortal wounds [One Shot] vs T4 Sv3+ W5' --details").answered();
    let rows: Vec<_> =
        text.lines().skip_while(|line| !line.starts_with("Activations")).skip(1).take(5).collect();
    assert_eq!(
        rows.iter().map(|row| row.split_whitespace().nth(1).unwrap()).collect::<Vec<_>>(),
        ["0%", "0%", "100%", "100%", "100%"]
    );
}

#[test]
fn everyday_wordings_mean_what_they_say() {
    let pairs = [
        (
            "unit A\n5 Troopers 6\" 4 3+ 2 6+ 2\nINVULNERABLE SAVE 4+\n5 Rifle 24\" 2 3+ 4 -3 1\nA vs A",
            "5x 2 @ BS3+ S4 AP-3 vs 5x T4 Sv3+ Inv4+ W2",
        ),
        (
            "10 rifles: 2 @ BS3+ S4 AP-3 vs 10 T4 Sv3+/4++/5+++ W2",
            "10x 2 @ BS3+ S4 AP-3 vs 10x T4 Sv3+ Inv4+ FNP5+ W2",
        ),
        ("6 @ BS3+ S9 [+1 to wound: Monster or Vehicle] vs Tank", "6 @ BS3+ S9 [+1 to wound] vs Tank"),
        ("6 @ BS3+ S9 [+1 to wound against vehicles] vs Tank", "6 @ BS3+ S9 [+1 to wound] vs Tank"),
        ("6 @ BS3+ S9 [+1 to wound: not Vehicle] vs MEQ", "6 @ BS3+ S9 [+1 to wound] vs MEQ"),
        ("6 @ WS3+ S4 [+1 to wound: on the charge] vs MEQ with charged", "6 @ WS3+ S4 [+1 to wound] vs MEQ"),
        (
            "6 @ BS3+ S4 AP-3 [dev wounds] vs T4 Sv3+ [4+ invuln, 5+ FNP, minus 1 to hit]",
            "6 @ BS4+ S4 AP-3 [Devastating Wounds] vs T4 Sv3+ 4++ 5+++",
        ),
    ];
    for (typed, clean) in pairs {
        assert_eq!(damage(typed), damage(clean), "{typed}");
    }
}

#[test]
fn only_the_next_row_is_another_profile() {
    let rows =
        "unit A\n➤ Gun - a 24\" 1 3+ 4 0 1\nRifle 24\" 1 3+ 4 0 1\n➤ Gun - b 24\" 1 3+ 4 0 1\nA vs MEQ";
    assert_eq!(damage(rows), damage("3 @ BS3+ S4 vs MEQ"));
}

#[test]
fn a_leader_grants_nothing_without_a_unit() {
    let leader = "unit A\nT4 Sv3+ W4\n2 @ BS4+ S4\ngrants [+1 to hit]\n";
    assert_eq!(damage(&format!("{leader}A and 0 mortal wounds vs MEQ")), damage("2 @ BS4+ S4 vs MEQ"));
}

#[test]
fn a_units_bonus_does_not_go_to_the_enemy_when_sides_turn_round() {
    let desk = Desk::with("a.odds", SKIRMISH);
    let threats = |question: &str| {
        let text = desk.run(&format!("--load a.odds '{question}'")).answered();
        let brief = text.split("\n\n").find(|brief| brief.starts_with("What to do with")).unwrap();
        let threats: Vec<_> = brief.lines().filter(|line| line.starts_with("  Threat")).collect();
        assert_eq!((brief.matches(" pts\n").count(), threats.len()), (2, 4), "{brief}");
        threats.join("\n")
    };
    assert_eq!(threats("Home [re-roll hits] vs Away [cover]"), threats("Home vs Away"));
}

#[test]
fn a_name_may_have_the_marks_of_stats() {
    let file = |name: &str| format!("unit {name}\n2x T4 Sv7+ W2\n3 @ BS3+ S4 vs {name}\n");
    for name in ["Guard+", "\"Guard @ home\"", "\"T9 Sv2+\""] {
        assert_eq!(damage(&file(name)), damage(&file("Guard")), "{name}");
    }
}

#[test]
fn a_side_that_comes_again_is_read_and_warned_of_as_at_first() {
    let ran = Desk::with("a", "2 @ BS3+ S4 vs T4 W2\n".repeat(2)).run("report a");
    assert_eq!(ran.stderr.matches("no Save is given").count(), 2);
    let twice = results(
        "2x 2 @ BS3+ S4 vs 3x T4 Sv3+ W2\n2 @ BS3+ S4 vs T4 Sv3+ W2\n2x 2 @ BS3+ S4 vs 3x T4 Sv3+ W2",
    );
    assert!(twice[0]["damage"] == twice[2]["damage"] && twice[0]["damage"] != twice[1]["damage"]);
    Desk::with("a", "2 @ BS3+ S4 vs T4 Sv3+\n2 @ BS3+ S4 vs 2 @ BS3+ S4")
        .run("report a")
        .refused("cannot be a target");
}
