//! Questions in a player's own words.

use crate::{Desk, Ran, assert_has, questions, results};

fn ask(line: &str) -> Ran {
    Desk::new().run_with(&[line, "--format", "json"].map(String::from), "")
}

fn answer(line: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&ask(line).answered()).unwrap()["results"][0].take()
}

/// Each line is `words => notation`, or `words !! part of the error`.
#[test]
fn each_is_echoed_in_the_notation_or_refused() {
    for case in include_str!("../cases/talk.txt").lines() {
        if let Some((words, error)) = case.split_once(" !! ") {
            ask(words).refused(error);
            continue;
        }
        let (words, notation) = case.split_once(" => ").unwrap();
        let answered = answer(words);
        assert_eq!(answered["question"], notation, "{words}");
        assert_eq!(answer(notation), answered, "{words}");
    }
}

#[test]
fn a_mistake_is_shown_in_the_players_words() {
    let error = ask("20 shots hitting on 7s s4 into MEQ").refused("from 2+ to 6+");
    assert_has(&error, "1 | 20 shots hitting on 7s s4 into MEQ\n  |          ^^^^^^^^^^^^^\n");
}

#[test]
fn what_was_assumed_is_said() {
    let notes = [
        ("6 mortals into marines", "`marines` is read as the standard target MEQ, which is 5x T5 Sv3+ W2"),
        ("5 cannons bs3 s9 into Tank", "`cannons` is read as a name"),
        ("6 mortals into veterans T4 3+ 2W", "no number of `veterans` is given, so there is 1"),
        ("5 cannons bs3 s9 into Tank", "each weapon makes 1"),
        ("9 shots bs3 wounding on 3s into Tank", "is read as S13 against T12"),
        ("20 shots bs3 s4 rapid fire 1 into GEQ at half range", "extra attacks are added once"),
        ("9 shots bs3 s4 sustained into MEQ", "`sustained` is read as Sustained Hits 1"),
        ("can a tank survive 6 mortals?", "it survives the rest of the time"),
        ("6 shots bs3 s4 into a stationary tank", "`stationary` is said of the target"),
        ("2 @ BS3+ S4 vs MEQ and TEQ", "neither leads the other"),
        ("2 @ BS3+ S4 [-1 to save] vs MEQ", "did you mean `improve AP by 1`?"),
    ];
    for (line, note) in notes {
        assert_has(&ask(line).stderr, note);
    }
}

const UNITS: &str = "unit Line Assault Squad
  5x T4 Sv3+ W2
  5x Sidearm: 1 @ BS3+ S4 [Pistol]
  5x Leap into battle: 3 @ WS3+ S4
  Blow against fate Melee 4 3+ 5 -1 1
  Invulnerable Save 5+ against ranged
unit Line Marines
  5x T4 Sv3+ W2
unit Tank Hunters leads Line Marines
  T4 Sv3+ W4
";

#[test]
fn a_file_tells_questions_from_the_lines_of_a_unit() {
    let file = format!("{UNITS}line assault charging into marines\ncan 6 mortals kill a tank?\n9\" charge");
    assert_eq!(
        questions(&results(&file)),
        ["Line Assault Squad in melee vs Line Marines with charged", "6 mortal wounds vs Tank", "2D6 >= 9"]
    );
}

#[test]
fn words_that_several_units_have_are_refused() {
    Desk::with("a.odds", format!("{UNITS}6 mortal wounds vs line"))
        .run("report a.odds")
        .refused("write `Line Assault Squad` or `Line Marines`");
}

#[test]
fn only_a_unit_that_is_left_with_pistols_gets_a_hint() {
    let hints =
        |question: &str| Desk::with("a.odds", format!("{UNITS}{question}")).run("report a.odds").stderr;
    assert_has(&hints("line assault vs MEQ"), "add `in melee`");
    assert!(!hints("line assault in melee vs Line Marines and Tank Hunters").contains("note"));
}

#[test]
fn markers_and_the_library_take_them_too() {
    let desk = Desk::with("a.md", "<!-- odds: 6 mortals into MEQ | mean damage | exact --><!-- /odds -->");
    desk.run("embed a.md").answered();
    assert_has(&desk.read("a.md"), "-->6<!--");
    let matchup: oddsmith::wh40k::Matchup = "2 shots bs3 s4 lethals into 3 models T4 3+ 2W".parse().unwrap();
    assert_eq!(matchup.to_string(), "2 @ BS3+ S4 AP0 D1 [Lethal Hits] vs 3x T4 Sv3+ W2");
}

#[test]
fn switches_are_heard_and_win_over_slang() {
    let unit = "unit Squad
  T4 Sv3+ W2
  2 @ BS3+ S4
  option Twin: [+1 to hit]
  option Marked for Death: [+1 to wound]
  ability Drill: [Lethal Hits: when target on objective]
";
    let asked = "Squad with Marked for Death and twin into 10 marines on objective\nSquad into MEQ in cover without Drill";
    assert_eq!(
        questions(&results(&format!("{unit}{asked}"))),
        [
            "Squad vs MEQ (10 models) with Marked for Death, Twin, target on objective",
            "Squad vs MEQ with cover without Drill"
        ]
    );
}

#[test]
fn cover_beside_an_attacking_unit_is_its_own() {
    let asked = "line assault in cover into GEQ\nline assault into GEQ in cover";
    assert_eq!(
        questions(&results(&format!("{UNITS}{asked}"))),
        ["Line Assault Squad in melee vs GEQ", "Line Assault Squad vs GEQ with cover"]
    );
}
