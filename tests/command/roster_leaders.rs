//! Leaders in a roster that does not say whom they lead.

use serde_json::Value;

use crate::Desk;
use crate::roster_builder::*;

const BESIDE: &str = "Can be attached to the following units:\n■ Pikes\nYou may do so even if one \
    ^^**Noble**^^ or Abbot model has already joined it.";

fn squad(name: &str, size: i64) -> Member {
    unit(name, vec![model(size, "Trooper", vec![stats("Trooper", "3|5+|1")])])
}

fn leader(name: &str, text: &str) -> Member {
    model(1, name, vec![stats(name, "4|3+|4"), ability("Leader", text), category("Noble")])
}

fn of(name: &str, units: &str) -> Member {
    leader(name, &format!("It can be attached to the following units:{units}"))
}

fn desk(game: &str, selections: Vec<Member>) -> Desk {
    Desk::with("list", roster(game, selections).to_string())
}

fn pairs_in(desk: &Desk, flags: &str) -> Vec<String> {
    let ran = desk.run(&format!("import list --strict --format json {flags}"));
    let army: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    let pair = |unit: &Value| Some(format!("{}>{}", unit["name"].as_str()?, unit["leads"].as_str()?));
    army["units"].as_array().unwrap().iter().filter_map(pair).collect()
}

fn pairs(selections: Vec<Member>) -> String {
    pairs_in(&desk(TENTH, selections), "").join(", ")
}

#[test]
fn names_are_found_however_they_are_listed() {
    for units in [
        "\n■ MARSH HARPIES\n■ OTTERS",
        "\r\n- Otters\r\n- marsh\u{a0}harpy",
        " ^^**Otters, Marsh Harpies^^**.\n\n*You can rest.*",
        " Otters and Marsh Harpies.",
        " • Otters • Marsh Harpies",
    ] {
        let others = [squad("Harpies", 5), squad("Elder Marsh Harpies", 5), squad("Marsh Harpies", 5)];
        assert_eq!(pairs([&[of("Reeve", units)], &others[..]].concat()), "Reeve>Marsh Harpies", "{units}");
    }
}

#[test]
fn only_one_choice_is_taken() {
    let (reeve, abbot, pikes) = (of("Reeve", " Pikes, Bows"), of("Abbot", " Pikes"), squad("Pikes", 5));
    let with = |more: &[&Member]| pairs([&reeve, &pikes].iter().chain(more).copied().cloned().collect());
    assert_eq!(with(&[&pikes]), "Reeve>Pikes 1");
    assert_eq!(with(&[&pikes, &abbot]), "Reeve>Pikes 1, Abbot>Pikes 2");
    assert_eq!(with(&[&squad("Pikes", 10)]), "");
    assert_eq!(with(&[&squad("Bows", 5)]), "");
    assert_eq!(with(&[&abbot]), "");
    assert_eq!(with(&[&leader("Page", BESIDE)]), "Reeve>Pikes, Page>Pikes");
    assert_eq!(with(&[&leader("Page", BESIDE), &abbot]), "");
    assert_eq!(with(&[&leader("Page", &BESIDE.replace("Noble", "Bishop"))]), "");
    assert_eq!(pairs(vec![of("Reeve", "\n■ Pikes*\n* This model cannot join Pikes on foot."), pikes]), "");
}

#[test]
fn bare_profiles_and_rosters_that_record_leaders_are_left_alone() {
    let list = || vec![of("Reeve", " Pikes"), squad("Pikes", 5)];
    assert_eq!(pairs_in(&desk(TENTH, list()), "--edition 11"), ["Reeve>Pikes"]);
    assert!(pairs_in(&desk(TENTH, list()), "--bare").is_empty());
    assert!(pairs_in(&desk(ELEVENTH, list()), "").is_empty());
}

#[test]
fn the_lines_that_are_offered_work() {
    let list = vec![of("Reeve", " Pikes"), of("Abbot", " Bows, Slings"), squad("Pikes", 5), squad("Bows", 5)];
    let desk = desk(TENTH, [list, vec![squad("Slings", 5)]].concat());
    let report = |lines: &str| {
        desk.write("mine.odds", format!("include list\n{lines}\n4 @ BS3+ S4 vs Test\n"));
        let ran = desk.run("report mine.odds --strict --format csv");
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        ran.stdout
    };
    let text = desk.run("import list").stdout;
    assert!(text.contains("# note: attached to `Pikes`") && text.contains("`amend Reeve leads nobody`"));
    assert!(text.contains("`amend Abbot leads Bows` or `amend Abbot leads Slings`"));
    assert!(report("").contains("Pikes and Reeve"), "{}", report(""));
    assert!(report("amend Abbot leads Slings").contains("Slings and Abbot"));
    assert!(report("amend Reeve leads Bows").contains("Bows and Reeve"));
    for undone in ["amend Reeve leads nobody", "amend Reeve\n  leads Nobody"] {
        assert!(!report(undone).contains("and Reeve"));
    }
    let notes = |lines: &str| {
        desk.write("mine.odds", format!("include list\n{lines}\n"));
        let report = desk.run("report mine.odds --format md").stdout;
        ["attached to", "not attached"].map(|words| report.contains(words))
    };
    assert_eq!(notes("4 @ BS3+ S4 vs Test"), [true, true]);
    assert_eq!(notes("amend Abbot leads Bows\n4 @ BS3+ S4 vs Test"), [true, false]);
    assert_eq!(notes("amend Reeve leads nobody\n4 @ BS3+ S4 vs Test"), [false, true]);
    let asked =
        |flag: &str| desk.run(&format!("--load list '4 @ BS3+ S4 vs Pikes' --format csv {flag}")).stdout;
    assert!(asked("").contains("Pikes") && asked("") == asked("--bare"));
}
