//! Errors and warnings, as a player sees them.

use crate::Desk;

#[test]
fn every_error_comes_in_one_run() {
    let file = "edition 12
unit Line squad
  4x Rifle: 2 @ BS3+ S4 AP-1 D1 AP-2
  Cannon: 1 @ BS3+ S9 D6
  5x T0 Sv3+ W2
unit line squad
  T4 Sv3+ W2
Line sqad vs MEQ
2d6r1
HP28 Str12 Mag9 Dex11 vs MEQ
";
    insta::assert_snapshot!(Desk::with("army.odds", file).run("report army.odds").refused("error"));
}

#[test]
fn likely_slips_get_warnings() {
    let file = "unit Guard [-1 to hit]
  T4 Sv3+ W2 [Infantry, Stelth, Charater, re-roll hits]
  Pistol: 1 @ BS3+ S4 [Pistol, Lethal Hits: stationry]
  Rifle: 2 @ BS3+ S4 [Bubble]
  Sword: 3 @ WS3+ S4
  Axe: 2 @ WS3+ S6
";
    let ran = Desk::with("army.odds", file).run("report army.odds");
    insta::assert_snapshot!(ran.stderr);
    crate::assert_has(&ran.answered(), "Bubble");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::with("a.odds", "title \x1b[31m\nunit A\x1bc\x07\n2 @ BS3+ S4 [\x1bc\x07]");
    let ran = desk.run("report a.odds");
    assert!(!ran.stderr.contains(['\x1b', '\x07']) && !ran.answered().contains(['\x1b', '\x07']));
}

#[test]
fn what_could_be_misread_is_refused() {
    let refusals = [
        ("6 @ BS3+ S4 -1 D2 vs MEQ", "`AP-1`"),
        ("6 @ BS3+ S4 [Lethal Hits: if on an objective] vs MEQ", "is not a condition"),
        ("6 @ BS3+ S8 [Hazardous: S > T] vs MEQ", "cannot wait for `S > T`"),
        ("6 @ BS3+ S4 vs MEQ with charged: ranged in melee", "before `with`"),
        ("6 @ BS3+ S4 vs Tnak # def 2", "did you mean `Tank`"),
    ];
    for (line, words) in refusals {
        Desk::with("a.odds", line).run("report a.odds").refused(words);
    }
}

#[test]
fn what_is_probably_misread_gets_a_warning() {
    let warnings = [
        ("unit A\nTube - frag: 1 @ BS3+ S4\nTube - krak: 1 @ BS3+ S9", "profiles of one weapon"),
        ("Rifle x10: 2 @ BS3+ S4 vs MEQ", "`10x Rifle`"),
        ("2 @ BS3+ S4 [reroll 1s] vs MEQ", "`re-roll hit 1s` or `re-roll wound 1s`"),
        ("2 @ BS3+ S4 [Sustaned Hits 2] vs MEQ", "`Sustained Hits 2`"),
        ("2 @ BS3+ S4 vs T4 Sv3+ [damage reduction]", "not modelled"),
    ];
    for (file, words) in warnings {
        Desk::with("a.odds", file).run("report a.odds --strict").refused(words);
    }
}
