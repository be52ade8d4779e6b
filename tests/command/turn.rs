//! Stratagems, marks, distances and objectives, as a player asks about them.

use serde_json::{Value, json};

use crate::{Desk, assert_has, results};

const FIELD: &str = "army Home
  stratagem Aim (1 CP): [+1 to hit]
  stratagem Hard Rounds (2 CP): Vehicle [+2 to wound, +1 damage]
  stratagem Last Word (1 CP) [now and then]: [+3 attacks]
  mark Quarry: [re-roll hits]
  option Rally: army [+1 S]
unit Tank (100 pts)
  M10\" T9 Sv3+ W9 OC3 [Vehicle]
  2 @ 24\" BS4+ S8 AP-3 D=D6
unit Riders (80 pts)
  4x M8\" T4 Sv3+ W2 OC2 Ld7+ [Grenades]
  4x 2 @ 24\" BS4+ S4
  4x 3 @ WS3+ S4
army Away
  stratagem Duck (2 CP): [-1 to be hit]
unit Truck (150 pts)
  M12\" T9 Sv3+ W6 OC2
  2 @ WS4+ S6
unit Mob (60 pts)
  6x M6\" T3 Sv5+ W1 OC2 Ld8+
  6x 1 @ WS4+ S3
";

fn ask(question: &str) -> Value {
    results(&format!("{FIELD}{question}")).remove(0)
}

fn said(question: &str) -> crate::Ran {
    Desk::with("field.odds", FIELD).run(&format!("--load field.odds '{question}'"))
}

fn words(question: &str) -> String {
    said(question).answered().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn without_command_points_only_what_is_named_is_used_and_once() {
    assert_eq!(ask("plan Home vs Away")["fixed"]["stratagems"], json!({}));
    assert_eq!(ask("plan Home vs Away with all options")["fixed"]["stratagems"], json!({}));
    let on = |unit: &str| ask(&format!("plan {unit} vs Away"))["fixed"]["points"].clone();
    let named = ask("plan Home vs Away with Aim")["fixed"]["points"].clone();
    assert!([on("Tank [Aim], Riders"), on("Tank, Riders [Aim]")].contains(&named));
    assert_eq!(on("Home [Aim]"), named);
}

#[test]
fn a_stratagem_on_a_name_is_used_there_and_paid_for() {
    let plan = ask("plan Tank, Riders [Aim] vs Away with 2 CP");
    assert_eq!(plan["fixed"]["stratagems"], json!({"Aim": "Riders", "Command Re-roll": "Tank"}));
    said("plan Tank [Hard Rounds], Riders vs Away with 1 CP").refused("cost 2 CP, and there are 1");
    said("plan Tank [Hard Rounds, Aim], Riders vs Away").refused("has two stratagems");
    said("Tank vs Truck with 1 CP").refused("only for a plan");
}

#[test]
fn a_mark_is_on_one_target_and_stays_where_it_is_put() {
    assert_eq!(ask("plan Home vs Away with Quarry")["fixed"], ask("plan Home vs Away")["fixed"]);
    for target in ["Truck", "Mob"] {
        let targets = "Truck, Mob".replace(target, &format!("{target} [Quarry]"));
        assert_eq!(ask(&format!("plan Home vs {targets}"))["fixed"]["marks"], json!({"Quarry": target}));
    }
    assert_eq!(ask("plan Home vs Away without Quarry")["fixed"]["marks"], json!({}));
    assert_eq!(ask("Tank vs Truck [Quarry]")["damage"], ask("Tank vs Truck with re-roll hits")["damage"]);
}

#[test]
fn grenades_go_by_either_name() {
    assert_eq!(ask("plan Riders vs Truck with 1 CP")["fixed"]["stratagems"], json!({"Explosives": "Riders"}));
    for name in ["Grenade", "Explosives"] {
        let plan = ask(&format!("plan Riders vs Truck with 1 CP without {name}, Command Re-roll"));
        assert_eq!(plan["fixed"]["stratagems"], json!({"Aim": "Riders"}));
    }
}

#[test]
fn a_plan_says_what_it_spends_what_it_passes_over_and_what_counts_for_everyone() {
    let text = words("plan Tank vs Truck with 1 CP, Rally");
    for part in [
        "Spend 1 CP:",
        "Use Quarry on Truck.",
        "It would buy Hard Rounds for Tank",
        "Last Word (now and then)",
        "may not allow: Rally.",
    ] {
        assert_has(&text, part);
    }
    assert!(!words("plan Tank [Rally], Riders vs Truck").contains("may not allow"));
}

#[test]
fn one_matchup_ranks_both_sides_stratagems() {
    let text = words("Tank vs Truck");
    let places =
        ["Last Word (1 CP) the attacker", "Hard Rounds (2 CP)", "Aim (1 CP)", "Duck (2 CP) the target"];
    assert!(places.map(|row| text.find(row).unwrap()).is_sorted(), "{text}");
}

#[test]
fn a_plan_takes_a_distance_for_a_target_or_a_pair() {
    let destroyed = |question: &str| ask(question)["fixed"]["destroyed"]["Mob"].clone();
    let alone = ask("Riders vs Mob in melee with distance 15\"")["destroyed"].clone();
    assert_eq!(destroyed("plan Riders vs Mob [distance 15\"] in melee without Quarry"), alone);
    assert_eq!(
        destroyed(
            "plan Riders vs Mob in melee with distance 9\" without Quarry except Riders vs Mob at 15\""
        ),
        alone
    );
    said("2 @ WS3+ S4 vs Mob with distance 9\"").refused("has no M");
}

#[test]
fn the_turn_is_asked_in_words() {
    let same = |words: &str, line: &str, key: &str| assert_eq!(ask(words)[key], ask(line)[key], "{words}");
    same("2 CP, who gets what?", "plan Home vs Away with 2 CP", "fixed");
    same("who fights what with 1cp?", "plan Home vs Away in melee with 1 CP", "fixed");
    same("riders charge the mob from 15 inches?", "Riders vs Mob in melee with distance 15\"", "damage");
    let line = "Riders vs Mob with distance 14\", on objective, target on objective, strike back";
    same("can my riders take the objective off the mob from 14 inches?", line, "control");
    let against_each = results(&format!("{FIELD}can my riders take the objective from 14 inches?"));
    assert_eq!(against_each[1]["control"], ask(line)["control"]);
    assert_has(&words(line), "fails its battle-shock test 58.3% of the time");
}

#[test]
fn a_sheet_has_the_best_stratagems_and_threat_ranges() {
    let sheet = words("Home vs Away");
    assert_has(&sheet, "Best stratagems");
    assert_has(&sheet, "Riders Home 15\" 12\"");
    let csv = Desk::with("field.odds", FIELD)
        .run("--load field.odds --format csv 'Riders vs Mob in melee with distance 15\"'")
        .answered();
    assert_has(&csv, "reaches,attacker_holds");
    assert_has(&csv, ",0.583333,,,");
}

#[test]
fn a_rule_that_selects_one_friend_or_one_enemy_is_handed_out() {
    let rules = "army Home
  ability Feud: At the start of your Command phase, select one unit from your opponent's army. Until your next Command phase, \
each time a model from your army makes an attack that targets that unit, you can re-roll the Hit roll.
unit Smith
  T4 Sv3+ W4
  ability Tune: In your Command phase, select one friendly VEHICLE model within 3\" of this model. Until the start of your \
next Command phase, each time that VEHICLE model makes an attack, add 1 to the Hit roll.
unit Tank
  T9 Sv3+ W9 [Vehicle]
  2 @ BS4+ S8 D3
plan 2x Tank vs MEQ, TEQ";
    let bonuses = results(rules).remove(0)["fixed"]["bonuses"].clone();
    let kinds = bonuses.as_array().unwrap().iter().map(|it| format!("{} {}", it["name"], it["kind"]));
    assert_eq!(Vec::from_iter(kinds), [r#""Tune" "gift""#, r#""Feud" "mark""#]);
}

#[test]
fn explosives_are_not_thrown_from_beyond_their_range() {
    let bought = |inches: u32| {
        let plan = ask(&format!("plan Riders vs Truck with 1 CP except Riders vs Truck at {inches}\""));
        plan["fixed"]["stratagems"].get("Explosives").is_some()
    };
    assert_eq!([16, 17].map(bought), [true, false]);
}

#[test]
fn wounds_from_an_ability_do_not_add_to_a_targets_points() {
    let file = "unit Guard (100 pts)\n 2x T4 Sv7+ W2\n ability Drone: unit [+1 W]\n";
    let won = |target: &str| {
        results(&format!("{file}plan 3 mortal wounds vs {target}"))[0]["fixed"]["points"].clone()
    };
    assert_eq!([won("Guard"), won("Guard (3 wounds left)")], ["50", "50"]);
}
