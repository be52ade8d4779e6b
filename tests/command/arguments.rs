//! Flags, exit statuses and the terminal.

use std::process::Stdio;

use crate::{Desk, SKIRMISH, assert_has, questions};

#[test]
fn flags_go_anywhere_and_add_up() {
    let desk = Desk::with("a.odds", "2 @ BS3+ S4 vs T4 Sv4+");
    let results = desk.results("--with cover --edition 10 report a.odds --with '-1 to hit'");
    assert_eq!(questions(&results), ["2 @ BS3+ S4 AP0 D1 vs T4 Sv4+ with cover, -1 to hit"]);
    assert_eq!(results[0]["damage"]["mean"], "1/6");
}

#[test]
fn a_minus_sign_is_not_a_flag() {
    let desk = Desk::new();
    assert_eq!(desk.results("-d6 + 10")[0]["total"]["mean"], "13/2");
    assert_eq!(desk.results("1 @ BS3+ S4 AP -1 vs T4 Sv6+ with -1 to hit")[0]["damage"]["mean"], "1/4");
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "",
        "--format json",
        "d6 --edition 9",
        "d6 --format pdf",
        "d6 --nonsense",
        "report",
        "d6 -o sheet.pdf",
        "d6 --limit dice",
        "embed a.md --exact",
        "import a --with cover",
    ] {
        assert_eq!(Desk::new().run(arguments).code, Some(2), "{arguments}");
    }
}

#[test]
fn strict_refuses_warnings_but_not_the_note_on_d3() {
    let desk = Desk::new();
    assert_has(&desk.run("'2 @ BS3+ S4 [Lethal Hist] vs MEQ'").answered(), "Not modelled\n• Lethal Hist");
    desk.run("'2 @ BS3+ S4 [Lethal Hist] vs MEQ' --strict").refused("did you mean `Lethal Hits`?");
    let ran = desk.run("2 @ BS3+ S4 D3 and 1 @ BS3+ S9 D3 vs MEQ --strict");
    assert_eq!(ran.stderr.matches("`D=D3`").count(), 1);
    assert_eq!(ran.answered().matches("D=D3").count(), 1);
}

#[test]
fn load_gives_names_and_swap_turns_them_round() {
    let desk = Desk::with("a.odds", format!("{SKIRMISH}Home vs Away"));
    assert_eq!(questions(&desk.results("--load a.odds walker vs buggy")), ["Walker vs Buggy"]);
    assert_eq!(questions(&desk.results("--load a.odds walker vs buggy --swap")), ["Buggy vs Walker"]);
}

#[test]
fn a_file_without_report_gets_a_hint() {
    Desk::with("a.odds", "d6").run("a.odds").refused("oddsmith report a.odds");
}

#[test]
fn exact_shows_long_fractions() {
    let desk = Desk::new();
    assert!(!desk.run("10d6").answered().contains('/'));
    assert_has(&desk.run("10d6 --exact").answered(), "1/60466176");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk
        .command()
        .args(["300d6", "--format", "json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn help_has_examples_and_completions_have_flags() {
    assert_has(&Desk::new().run("--help").answered(), "oddsmith D6+3 @ BS3+ S10 vs T12 Sv2+");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&Desk::new().run(&format!("completions {shell}")).answered(), "edition");
    }
}
