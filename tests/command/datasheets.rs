//! The player's own datasheets: the store, and names that are looked up in it.

use serde_json::Value;

use crate::roster_builder::*;
use crate::{Desk, assert_has};

const STORE: &str = "data/datasheets.txt";
const MIST: &str = "army Mist Host
  option Thick Fog: army [+1 to wound]
unit Mist Guard (90 pts)
  5x T4 Sv3+ W2
  5x Fog rifle: 2 @ BS3+ S4
unit Marines
  T9 Sv7+ W40
unit Wisp
  T3 Sv7+ W1
army Dew Host
unit Wisp
  T8 Sv7+ W9
";

fn stocked() -> Desk {
    let desk = Desk::with("mist.odds", MIST);
    desk.run("datasheets add mist.odds").answered();
    desk
}

/// Sizes of 5 and 10, whose chief alone has the maul.
fn with_roster(game: &str) -> Desk {
    let band = |models: i64, cost| {
        let raiders = model(models - 1, "Raider", vec![carried(models - 1, blade("Hook", "1|4+|4|0|1|-"))]);
        let chief = model(1, "Chief", vec![carried(1, blade("Maul", "6|4+|4|0|1|-"))]);
        unit("Reef Band", vec![stats("Reef Band", "4|6+|1|"), category("Orks"), points(cost), raiders, chief])
    };
    let desk = Desk::with("reef.json", roster(game, vec![band(10, 110), band(5, 60)]).to_string());
    desk.run("datasheets add reef.json").answered();
    desk
}

/// Everything in the answers but their words, which is alike only if the odds are.
fn figures(desk: &Desk, arguments: &str) -> Vec<String> {
    let csv = desk.run(&format!("{arguments} --format csv")).answered();
    csv.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().into()).collect()
}

#[test]
fn a_stored_unit_gives_the_odds_that_its_file_does() {
    let desk = stocked();
    for question in ["Mist Guard vs Mist Guard", "Mist Guard vs MEQ with Thick Fog", "3 Mist Guard into GEQ"]
    {
        assert_eq!(figures(&desk, question), figures(&desk, &format!("--load mist.odds {question}")));
    }
    assert_eq!(figures(&desk, "MIST-guards vs T4 Sv7+"), ["3.333333"]);
    assert_eq!(figures(&desk, "Mist Guard vs T4 Sv7+ with Thick Fog"), ["4.444444"]);
}

#[test]
fn files_come_first_and_inexact_names_last() {
    let desk = stocked();
    desk.write("own.odds", "unit Mist Guard\n 6 @ BS4+ S4\nunit Old Marines\n T1 Sv7+ W40");
    assert_eq!(figures(&desk, "--load own.odds Mist Guard vs T4 Sv7+"), ["1.500000"]);
    for question in ["--load own.odds 12 @ BS4+ S4 vs Marines", "12 shots BS4+ S4 into marines"] {
        assert_eq!(figures(&desk, question), ["1.000000"], "{question}");
    }
}

#[test]
fn the_newest_source_wins_until_it_is_removed() {
    let desk = stocked();
    desk.write("newer.odds", "unit Mist Guard\n 6 @ BS4+ S4");
    assert_eq!(figures(&desk, "--datasheets newer.odds Mist Guard vs T4 Sv7+"), ["1.500000"]);
    assert_eq!(figures(&desk, "Mist Guard vs T4 Sv7+"), ["3.333333"]);
    desk.run("datasheets add newer.odds newer.odds").answered();
    assert_eq!(figures(&desk, "Mist Guard vs T4 Sv7+"), ["1.500000"]);
    assert_eq!(figures(&desk, "Mist Host/Mist Guard vs T4 Sv7+"), ["3.333333"]);
    desk.run("datasheets remove older").refused("the sources are `mist.odds`, `newer.odds`");
    desk.run("datasheets remove newer").answered();
    assert_eq!(figures(&desk, "Mist Guard vs T4 Sv7+"), ["3.333333"]);
}

#[test]
fn a_doubtful_name_is_refused() {
    let desk = stocked();
    desk.run("Mist Gaurd vs MEQ").refused("did you mean `Mist Guard`?");
    desk.run("Mist Guard vs 10 Wisq").refused("did you mean `Wisp`?");
    desk.run("datasheets show Mist Gaurd").refused("did you mean `Mist Guard`?");
    desk.run("Mist Guard vs Wisp").refused("write `Mist Host/Wisp` or `Dew Host/Wisp`");
    assert_has(&desk.run("Mist Guard vs dew host/wisp").answered(), "T8");
    desk.run("Mist Guard vs MEQ --edition 10").refused("is for 11th edition");
    with_roster(TENTH).run("Reef Band vs MEQ in melee").refused("is for 10th edition");
}

#[test]
fn a_count_picks_a_size() {
    let desk = with_roster(ELEVENTH);
    for (count, damage, loadout) in [
        ("", "2.500000", "(5 models, 60 pts) has its default loadout in `reef.json`: 4x Hook, 1x Maul"),
        ("10", "3.750000", "(10 models, 110 pts)"),
        ("7", "3.000000", "(7 models, 110 pts)"),
        ("15", "5.000000", "(15 models)"),
        ("3", "2.000000", "(5 models, 60 pts)"),
    ] {
        let question = format!("{count} Reef Band vs T4 Sv7+ in melee");
        assert_eq!(figures(&desk, &question), [damage], "{question}");
        assert_has(&desk.run(&question).stderr, loadout);
    }
}

#[test]
fn a_stored_unit_has_its_army_rule_and_can_be_amended_at_any_size() {
    let desk = with_roster(ELEVENTH);
    assert_eq!(figures(&desk, "Reef Band vs T4 Sv7+ in melee with Waaagh!"), ["5.000000"]);
    let questions = "Reef Band vs T4 Sv7+ in melee\n10 Testers/Reef Band vs T4 Sv7+ in melee";
    desk.write("plan.odds", format!("amend reef bands\n  remove Maul\n{questions}"));
    assert_eq!(figures(&desk, "report plan.odds"), ["1.000000", "2.250000"]);
}

#[test]
fn every_format_names_the_source_and_its_date() {
    let desk = Desk::with("mist.odds", MIST);
    let saved = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    std::fs::File::options().write(true).open(desk.path("mist.odds")).unwrap().set_modified(saved).unwrap();
    desk.run("datasheets add mist.odds").answered();
    let source = "from mist.odds, of 2001-09-09";
    for format in ["text", "html", "md", "json", "csv"] {
        assert_has(&desk.run(&format!("Mist Guard vs MEQ --format {format}")).answered(), source);
    }
    desk.write("notes.md", "<!-- odds: Mist Guard vs MEQ | table -->\n<!-- /odds -->\n");
    desk.run("embed notes.md").answered();
    assert_has(&desk.read("notes.md"), source);
    assert!(!desk.run("2 shots BS3+ S4 into terminators").answered().contains("mist.odds"));
}

#[test]
fn datasheets_are_listed_and_shown() {
    let desk = with_roster(ELEVENTH);
    desk.write("mist.odds", MIST);
    desk.run("datasheets add mist.odds").answered();
    let listed = desk.run("datasheets list testers reef").answered();
    assert_has(&listed, "Reef Band  Testers  60 (5), 110 (10)  reef.json");
    assert!(!listed.contains("Mist"));
    desk.write("shown.odds", desk.run("datasheets show reef band").answered());
    assert_eq!(figures(&desk, "--load shown.odds Reef Band vs T4 Sv7+ in melee"), ["2.500000"]);
    let json = desk.run("datasheets show Mist Guard --format json").answered();
    let shown: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(shown["units"][0]["points"], 90);
}

#[test]
fn a_damaged_or_newer_store_is_left_alone() {
    let desk = stocked();
    let whole = desk.read(STORE);
    let spoilt = [
        (whole.replace("T4", "T5"), "damaged"),
        (whole[..whole.len() / 2].into(), "damaged"),
        (String::new(), "damaged"),
        (whole.replace("datasheets 1", "datasheets 3"), "newer"),
    ];
    for (text, cause) in spoilt {
        desk.write(STORE, &text);
        for command in ["datasheets add mist.odds", "datasheets remove mist", "Mist Guard vs MEQ"] {
            desk.run(command).refused(cause);
        }
        assert_eq!(desk.run("2 @ BS3+ S4 vs MEQ").stderr, "");
        desk.run("2 shots BS3+ S4 into terminators").answered();
        assert_eq!(desk.read(STORE), text);
    }
    desk.write(STORE, whole.replace('\n', "\r\n"));
    desk.run("Mist Guard vs MEQ").answered();
}

#[test]
fn a_faulty_file_adds_nothing() {
    let desk = stocked();
    let before = desk.read(STORE);
    desk.write("good.odds", "unit Good\n T4 Sv3+ W1");
    desk.write("empty.odds", "2d6");
    desk.run("datasheets add good.odds empty.odds").refused("has no units to add");
    assert_eq!(desk.read(STORE), before);
}

#[test]
fn commands_at_once_lose_nothing() {
    let desk = Desk::new();
    let start = |n| {
        let file = format!("{n}.odds");
        desk.write(&file, format!("unit Kind{n}\n T4 Sv3+ W1"));
        desk.command().args(["datasheets", "add", &file]).stderr(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut command in (0..8).map(start).collect::<Vec<_>>() {
        assert!(command.wait().unwrap().success());
    }
    assert_eq!(desk.run("datasheets list").answered().matches("Kind").count(), 8);
}

#[test]
fn a_very_long_name_is_listed() {
    use crate::roster_builder::{ELEVENTH, model, roster, stats};
    let name = "N".repeat(70_000);
    let long = roster(ELEVENTH, vec![model(1, &name, vec![stats("Long", "4|3+|2")])]);
    let listed =
        Desk::with("long.json", long.to_string()).run("datasheets list --datasheets long.json").answered();
    assert!(listed.contains(&name[..100]));
}

#[test]
fn two_files_of_one_name_are_both_kept() {
    let desk = Desk::with("a/army.odds", "unit Wisp\n T3 Sv7+ W1\nunit Elder\n T4 Sv3+ W1");
    desk.write("b/army.odds", "unit Wisp\n T3 Sv7+ W1\nunit Younger\n T4 Sv3+ W1");
    desk.run("datasheets add a/army.odds b/army.odds").answered();
    assert_has(&desk.run("datasheets list younger").answered(), "army.odds (2)");

    // Each is still replaced by a new version of itself, and by nothing else.
    desk.write("b/army.odds", "unit Youngest\n T4 Sv3+ W1");
    desk.run("datasheets add b/army.odds").answered();
    let listed = desk.run("datasheets list").answered();
    let has = ["Elder", "Younger", "Youngest", "(3)"].map(|word| listed.contains(word));
    assert_eq!(has, [true, false, true, false], "{listed}");
    desk.run("datasheets remove army.odds").answered();
    desk.write("b/army.odds", "unit Last\n T4 Sv3+ W1");
    desk.run("datasheets add b/army.odds").answered();
    let listed = desk.run("datasheets list").answered();
    assert_eq!(["Elder", "Youngest", "Last"].map(|word| listed.contains(word)), [false, false, true]);
}

#[test]
fn a_datasheet_is_found_beside_stats() {
    let desk = stocked();
    for question in [
        "plan Mist Guard, 2 @ BS3+ S4 vs MEQ",
        "plan 10 @ BS3+ S4 vs T4 Sv3+ W2, Dew Host/Wisp",
        "10 @ BS3+ S4 vs T4 Sv3+ W2 + Marines",
        "10 @ BS3+ S4 vs MEQ [cover] and Marines",
        "10 @ BS3+ S4 vs {T4 Sv3+ W2, Marines}",
    ] {
        assert_has(&desk.run_with(&[question.into()], "").stderr, "stats are from mist.odds");
    }
}

#[test]
fn a_datasheet_leads_nobody() {
    let desk = stocked();
    desk.write("alone.odds", "amend Mist Guard leads nobody\nMist Guard vs T4 Sv7+");
    assert_eq!(figures(&desk, "report alone.odds"), ["3.333333"]);
    desk.write("led.odds", "amend Mist Guard leads Marines\nMist Guard vs T4 Sv7+");
    desk.run("report led.odds").refused("join the two units with `and`");
}

#[test]
fn a_name_may_open_with_an_apostrophe() {
    let desk = Desk::with("mob.odds", "unit ’Eavy Lads\n 6 @ BS4+ S4\n option Yell: [+1 to hit]");
    desk.run("datasheets add mob.odds").answered();
    for name in ["’Eavy Lads", "'Eavy Lads", "eavy lads", "\"’Eavy Lads\""] {
        desk.write("ask.odds", format!("{name} vs T4 Sv7+\n{name} vs T4 Sv7+ with Yell"));
        assert_eq!(figures(&desk, "report ask.odds"), ["1.500000", "2.000000"], "{name}");
    }
}

#[test]
fn a_shown_datasheet_has_no_control_characters() {
    let unit = "unit Wisp\n Pale\u{1b}c\u{7} one\u{9b}: T3 Sv7+ W1\n note \u{1b}c\u{202e}gone";
    let desk = Desk::with("wisp.odds", unit);
    desk.run("datasheets add wisp.odds").answered();
    for format in ["text", "json"] {
        let shown = desk.run(&format!("datasheets show Wisp --format {format}")).answered();
        assert_has(&shown, "Pale");
        assert!(!shown.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

/// It has the data set, a roster of September, one of July, and an `.odds` file, in that order.
fn released() -> Desk {
    Desk::with(STORE, include_str!("../released/datasheets.txt"))
}

#[test]
fn a_released_store_keeps_its_order_until_a_source_is_added() {
    let desk = released();
    assert_eq!(desk.run("datasheets list").answered().matches(" datasheet").count(), 4);
    assert_eq!(figures(&desk, "Wisp vs Reef Band"), ["2.000000"]);
    desk.run("datasheets remove 40kdc").answered();
    assert_eq!(figures(&desk, "Wisp vs Reef Band"), ["2.000000"]);
    desk.write("mist.odds", "unit Stray\n T4 Sv3+ W1");
    desk.run("datasheets add mist.odds").answered();
    assert_eq!(figures(&desk, "Wisp vs Reef Band"), ["1.000000"]);
}

#[test]
fn a_released_copy_of_the_data_set_has_nothing_on_unasked() {
    let shown = released().run("datasheets show Fog Seer").answered();
    assert_has(&shown, "option Veil [unchecked]: led unit [Inv 4+]");
    assert_has(&shown, "add the data set again");
}

#[test]
fn a_pasted_rule_is_shown_used_and_removed() {
    let desk = with_roster(ELEVENTH);
    let rule = |more: &[&str], stdin: &str| {
        let words = ["datasheets", "rule", "reef band", "Keen"].iter().chain(more);
        desk.run_with(&words.map(|&word| word.into()).collect::<Vec<_>>(), stdin)
    };
    let text = "Each time a model in this unit makes an attack,\r\nadd 1 to the Hit roll.\r\n";
    assert_has(&rule(&["-"], text).answered(), "[+1 to hit]");
    assert_has(&desk.run("datasheets rule").answered(), "Keen, an ability of Testers/Reef Band");
    desk.run("datasheets add reef.json").answered();
    let questions = ["Reef Band vs T4 Sv7+ in melee", "--load reef.json Reef Band 2 vs T4 Sv7+ in melee"];
    for question in questions {
        assert_eq!(figures(&desk, question), ["3.333333"], "{question}");
    }
    rule(&["[+1 to hti]"], "").refused("hti");
    assert_has(&rule(&[], "").answered(), "add 1 to the Hit roll");
    rule(&["--remove"], "").answered();
    rule(&["--remove"], "").refused("no rule called `Keen` has been pasted");
    assert_eq!(figures(&desk, questions[0]), ["2.500000"]);
}

#[test]
fn a_missing_rule_comes_with_how_to_mend_it() {
    let odd = ability("Whirl", "Its attacks go round in circles, and add that to the Hit roll.");
    let band = unit("Reef Band", vec![stats("Reef Band", "4|6+|1|"), odd, model(1, "Raider", vec![])]);
    let desk = Desk::with("reef.json", roster(ELEVENTH, vec![band]).to_string());
    let ran = desk.run("--datasheets reef.json 2 @ BS3+ S4 vs Reef Band");
    assert_has(&ran.stderr, "`Whirl`");
    assert_has(&ran.stderr, "oddsmith datasheets rule UNIT RULE TEXT");
}
