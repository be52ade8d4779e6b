//! The switch `as played`, and unchecked options. Each option here adds its own number of sure wounds.

use serde_json::{Value, json};

use crate::{Desk, assert_has, results};

const ARMIES: &str = "option Trick: [+64 attacks]
army Blue
  option Oath [as played]: [+1 attacks]
  option Oath: [+32 attacks]
  option Steady [as played, one of Stances]: [+2 attacks]
  option Fierce [as played, one of Stances]: [+4 attacks]
  option Guess [unchecked]: [+128 attacks]
unit Gun
  T4 Sv7+ W500
  Gun: 1 @ S9 [Torrent, Anti-Beast 2+]
unit Seer
  T4 Sv7+ W1
  option Blessing [as played]: army [+8 attacks]
  option Last Gasp: army [+16 attacks]
army Red
  option Ward [as played]: [FNP 4+]
unit Wall
  T4 Sv7+ W500 [Beast]
";

/// The attacks that the question makes, or half of them where `Ward` holds.
#[track_caller]
fn attacks(more: &str) -> String {
    let mean = results(&format!("{ARMIES}{more}"))[0]["damage"]["mean"].as_str().unwrap().to_owned();
    let five_sixths = num_rational::BigRational::new(5.into(), 6.into());
    (mean.parse::<num_rational::BigRational>().unwrap() / five_sixths).to_string()
}

#[test]
fn it_turns_on_the_tagged_lines_and_the_best_of_a_set() {
    assert_eq!(attacks("Gun vs Wall"), "1");
    assert_eq!(attacks("Gun [as played] vs Wall"), "14");
    assert_eq!(attacks("Blue [As Played] vs Red"), "14");
    assert_eq!(attacks("Gun [as played, Steady] vs Wall"), "12");
    assert_eq!(attacks("Gun [as played, Oath] vs Wall"), "46");
    assert_eq!(attacks("Gun [as played] vs Wall without Blessing, Fierce"), "4");
    assert_eq!(attacks("Gun [all options] vs Wall"), "254");
}

#[test]
fn it_is_for_one_side_or_for_both() {
    assert_eq!(attacks("Gun vs Wall [as played]"), "1/2");
    assert_eq!(attacks("Gun vs Wall with as played"), "7");
    assert_eq!(attacks("Gun as played into Wall"), "14");
    assert_eq!(attacks("Gun into Wall, as played"), "7");
    let by_flag = Desk::with("a.odds", ARMIES).run_with(
        &["Gun vs Wall", "--load", "a.odds", "--with", "as played", "--format", "csv"].map(Into::into),
        "",
    );
    assert_has(&by_flag.answered(), "Gun,Wall,shooting,5.833333");
}

#[test]
fn a_gift_needs_its_giver() {
    assert_eq!(attacks("amend Blue\n remove Seer\nGun [as played] vs Wall"), "6");
}

#[test]
fn what_waits_for_an_option_follows_it() {
    assert_eq!(
        attacks("amend Gun\n ability Zeal: [+100 attacks: when Oath]\nGun [as played] vs Wall"),
        "114"
    );
}

#[test]
fn a_player_changes_what_it_includes() {
    let asked = |lines: &str| attacks(&format!("{lines}\nGun [as played] vs Wall"));
    assert_eq!(asked("amend Blue\n as played without Oath, Blessing"), "5");
    assert_eq!(asked("amend Seer\n as played with Last Gasp"), "30");
    assert_eq!(asked("amend Blue\n option Into Ruin: [+9 attacks]\n as played with Into Ruin"), "23");
    let refusal =
        |line: &str| Desk::with("a.odds", format!("{ARMIES}amend Blue\n {line}")).run("report a.odds").stderr;
    assert_has(&refusal("as played with Guess"), "`Guess` is unchecked");
    assert_has(&refusal("as played without Oaht"), "`Blue` has no option called `Oaht`");
    assert_has(&refusal("as played without"), "a name is missing");
}

#[test]
fn a_name_in_a_file_keeps_its_meaning() {
    assert_eq!(attacks("amend Gun\n option As played: [+2 attacks]\nGun vs Wall with as played"), "3");
    assert_eq!(attacks("unit As played\n T4 Sv7+ W9\nGun into as played"), "1");
}

#[test]
fn nothing_is_guessed_of_a_file_with_no_tags() {
    let file = "army A\n option Oath: [+1 attacks]\nunit B\n 1 @ S9 [Torrent]\nB vs T4 Sv7+ with as played";
    let report = Desk::with("a.odds", file).run("report a.odds --strict --format json").answered();
    assert_has(&report, "no option here is part of `as played`");
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["results"][0]["damage"]["mean"], "5/6");
}

#[test]
fn an_answer_says_what_was_assumed_and_what_is_unchecked() {
    let tags = |rows: &Value, name: &str| {
        let row = rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        json!([row["as_played"], row["unchecked"]])
    };
    let answers = results(&format!(
        "{ARMIES}Gun vs Wall\nGun vs Wall with as played, Guess\n2x Gun [as played] vs Wall"
    ));
    assert_eq!(tags(&answers[0]["switches_off"], "Blessing"), json!([true, false]));
    assert_eq!(tags(&answers[0]["switches_off"], "Guess"), json!([false, true]));
    assert_eq!(tags(&answers[1]["abilities"], "Blessing"), json!([true, false]));
    assert_eq!(tags(&answers[1]["abilities"], "Guess"), json!([false, true]));
    let notes = |at: usize| answers[at]["notes"].to_string();
    assert_has(&notes(1), "each aura is in range");
    assert_has(&notes(1), "Guess is unchecked");
    assert!(!notes(0).contains("aura") && !notes(1).contains("one turn may not allow"));
    assert_has(&notes(2), "one turn may not allow");
}

#[test]
fn a_sheet_brackets_both_sides_as_played() {
    let sheet =
        |question: &str| Desk::with("a.odds", format!("{ARMIES}{question}")).run("report a.odds").answered();
    assert_has(&sheet("Blue vs Red"), "0.8 (5.8)");
    assert_has(&sheet("Blue vs Red"), "Guess (unchecked)");
    assert_has(&sheet("Blue [as played] vs Red"), "11.7 (5.8)");
    assert!(!sheet("Blue vs Red with as played").contains("In brackets"));
}
