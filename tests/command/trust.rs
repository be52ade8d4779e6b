//! What a sheet says of how far its figures can be trusted: the marks, the first lines and the source.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

const ARMIES: &str = r#"army Blue
  # stats from: "Almanac 2", "2026-01-02", "By <the> testers (https://example.org/a_b), with thanks.", "It is small"
  # not applied: Blue Code
  option Oath [as played]: [+1 to hit]
unit Whole
  T4 Sv3+ W2
  1 @ BS3+ S4
  ability Drill: [+1 to wound]
unit Ruled
  T4 Sv3+ W2
  2 @ BS3+ S4
  ability Half: [+1 to hit]
  # not applied: Half (in part)
unit Guessed
  T4 Sv3+ W2
  3 @ BS3+ S4
  option Hunch [unchecked]: [+1 attacks]
unit Unarmed
  T4 Sv3+ W2
  4 @ BS3+ S4
  # not applied: Big gun (left out)
unit Flagged
  T4 Sv3+ W2
  5 @ BS3+ S4
  # not applied: banner (not known)
  # out of date: it costs more now
"#;

fn report(more: &str, flags: &str) -> String {
    Desk::with("a.odds", format!("{ARMIES}{more}")).run(&format!("report a.odds {flags}")).answered()
}

fn marks(more: &str) -> String {
    let desk = Desk::with("a.odds", format!("{ARMIES}{more}"));
    desk.write(
        "t.txt",
        "{% for row in sections[0].grids[0].rows %}{{ row.attacker.marks | join }};{% endfor %}",
    );
    desk.run("report a.odds --template t.txt").answered().trim().into()
}

#[test]
fn the_dagger_is_for_a_missing_rule_of_the_unit_and_nothing_else() {
    assert_eq!(marks(""), ";†;†;(!);°;");
    assert_eq!(marks("Blue vs standard targets with Hunch"), ";†;;(!);°;");
}

#[test]
fn a_mark_goes_once_the_player_has_mended_its_cause() {
    let mended = "amend Ruled\n ability Half: [+1 to wound]\namend Guessed\n option Hunch: [+1 attacks]\n\
        amend Unarmed\n Big gun: 1 @ BS3+ S9";
    assert_eq!(marks(mended), ";;;;°;");
    assert_eq!(marks("amend Ruled\n remove \"Half (in part)\""), ";;†;(!);°;");
}

#[test]
fn a_sheet_opens_with_what_its_figures_include() {
    let sheet = report("", "--format md");
    let (first, _) = sheet.split_once("## What to point at").unwrap();
    for line in [
        "The stats are from Almanac 2, of 2026-01-02.",
        "<https://example.org/a_b>",
        "As played would add: Oath.",
        "Army rules missing: Blue Code.",
        "Rules missing †: Half (in part), Hunch (unchecked).",
        "Left out (!): Big gun (Unarmed).",
        "Out of date °: Flagged.",
        "each aura is in range",
    ] {
        assert_has(first, line);
    }
    assert_has(&sheet, "banner (not known)");
    assert_has(&sheet, "Almanac 2: It is small.");
}

#[test]
fn the_credit_goes_wherever_the_figures_do() {
    let question = "Flagged vs MEQ";
    assert_has(
        &report(question, "--format html"),
        "By &lt;the&gt; testers (<a href=\"https://example.org/a_b\">https://example.org/a_b</a>), with thanks.",
    );
    for format in ["text", "csv"] {
        let answer = report(question, &format!("--format {format}"));
        assert_has(&answer, "Almanac 2");
        assert_has(&answer, "Flagged: it costs more now");
    }
    let answer: Value = serde_json::from_str(&report(question, "--format json")).unwrap();
    assert_eq!(answer["sources"][0]["date"], "2026-01-02");
    assert_eq!(answer["results"][0]["out_of_date"], json!(["Flagged: it costs more now"]));
    assert_eq!(answer["results"][0]["not_modelled"], json!(["Flagged: banner (not known)"]));
    assert!(!report("2 @ BS3+ S4 vs MEQ", "").contains("Almanac"));
}

#[test]
fn a_comment_of_the_players_own_is_no_source() {
    let file = "army A\n # stats from: my old book, page 4, I think\nunit B\n 1 @ BS3+ S4";
    assert!(!Desk::with("a.odds", file).run("report a.odds").answered().contains("old book"));
}
