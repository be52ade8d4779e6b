//! A text list works wherever a roster does.

use serde_json::{Value, json};

use crate::roster_builder::{ELEVENTH, gun, model, roster, stats, unit, upgrade};
use crate::{Desk, assert_has};

const LIST: &str = "Mist Guard (90 points)\n  • 3x Mist Walker\n     ◦ 3x Fog rifle\n";

fn desk() -> Desk {
    let rifles = upgrade(5, "Fog rifle", vec![gun("Fog rifle", "24\"|2|3+|4|0|1|-")]);
    let walkers = model(5, "Mist Walker", vec![stats("Mist Walker", "4|3+|1|"), rifles]);
    let desk = Desk::with("old.json", roster(ELEVENTH, vec![unit("Mist Guard", vec![walkers])]).to_string());
    desk.write("mine.txt", LIST);
    desk
}

#[test]
fn a_list_can_be_loaded_included_or_piped() {
    let desk = desk();
    desk.write("ask.odds", "include \"mine.txt\"\nMist Guard vs GEQ");
    for arguments in ["--load mine.txt Mist Guard vs GEQ", "report ask.odds"] {
        let results = desk.results(&format!("{arguments} --datasheets old.json"));
        // The list's three rifles, and not the roster's five.
        assert_eq!(results[0]["stages"]["attacks"]["mean"], "6", "{arguments}");
    }
    let piped =
        desk.run_with(&["report", "-", "--datasheets", "old.json"].map(String::from), LIST).answered();
    assert_has(&piped, "Mist Guard");
    assert_has(&piped, "stats are from");
}

#[test]
fn two_lists_make_a_sheet_that_names_its_source() {
    let desk = desk();
    desk.write("theirs.txt", format!("{LIST}\nMost Guard (90 points)\n  • 1x Fog rifle\n"));
    desk.run("report mine.txt theirs.txt --datasheets old.json -o sheet.html").answered();
    assert_has(&desk.read("sheet.html"), "stats are from old");
    assert_has(&desk.read("sheet.html"), "the nearest is");
}

#[test]
fn a_list_may_start_as_xml_or_json_does_but_a_broken_roster_is_no_list() {
    let desk = desk();
    for title in ["[GT] Dawn", "<3 Dawn", "[03/01/2027, 19:05:11] Jo: Dawn"] {
        desk.write("titled.txt", format!("{title} (500 points)\n\n{LIST}"));
        assert_has(&desk.run("import titled.txt --datasheets old.json").answered(), "3x Fog rifle");
    }
    for opening in ["<roster name=", "<?xml?><roster><force", "{\"roster\": {", "[{"] {
        desk.write("broken.txt", format!("{opening}\n\n{LIST}"));
        desk.run("import broken.txt --datasheets old.json").refused("export the list from New Recruit");
    }
}

#[test]
fn with_no_datasheets_only_json_is_given() {
    let desk = desk();
    desk.run("report mine.txt").refused("oddsmith datasheets add");
    desk.run("import mine.txt").refused("oddsmith datasheets add");
    let army: Value = serde_json::from_str(&desk.run("import mine.txt --format json").answered()).unwrap();
    assert_eq!(army["unresolved"], json!(["Mist Guard"]));
    assert_eq!(army["units"][0]["models"][0]["count"], 3);
}

#[test]
fn two_lists_in_one_file_are_not_taken_for_one_army() {
    let desk = desk();
    desk.write("both.txt", format!("Faction: Mistborn\n\n{LIST}\n").repeat(2));
    desk.run("report both.txt --datasheets old.json").refused("another begins on line 7");
}
