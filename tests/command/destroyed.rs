//! Units that an amendment leaves with nothing.

use crate::{Desk, assert_has, questions, results};

const GAME: &str = "army Blue
unit Squad (50 pts)
  3x T4 Sv4+ W1
  3x Rifle: 1 @ BS4+ S4
unit Chief (50 pts) leads Squad
  T4 Sv3+ W3
  Pistol gun: 1 @ BS2+ S5
  ability Banner: army [+1 to hit]
unit Chief in Armour (90 pts)
  T5 Sv2+ W6
amend Chief
  0 wounds left
";

fn ask(question: &str) -> crate::Ran {
    Desk::with("game.odds", GAME).run(&format!("--load game.odds '{question}'"))
}

#[test]
fn its_name_means_no_other_unit() {
    for question in ["Chief vs MEQ", "Squad vs Chief", "Chief vs Blue", "the chief into marines"] {
        ask(question).refused("`Chief` is destroyed");
    }
    ask("Chief (2 wounds left) vs MEQ").answered();
}

#[test]
fn a_joined_unit_and_a_plan_go_on_without_it() {
    for question in ["Squad and Chief vs MEQ", "plan Squad, Chief vs MEQ except Chief vs MEQ"] {
        let ran = ask(question);
        assert_has(&ran.stderr, "`Chief` is destroyed, so it is left out");
        assert_has(&ran.answered(), "0.17 (1/6)");
    }
}

#[test]
fn its_army_lacks_it_and_its_aura() {
    let answers = results(&format!("{GAME}Blue vs T4 Sv7+ W9"));
    assert_eq!(questions(&answers), ["Squad vs T4 Sv7+ W9"]);
    assert_eq!(answers[0]["damage"]["mean"], "3/4");
}

#[test]
fn a_unit_that_is_named_alone_is_told_of_a_leader_that_lives() {
    assert!(!ask("Squad vs MEQ").stderr.contains("leader"));
    let whole = Desk::with("game.odds", GAME.split("amend").next().unwrap());
    assert_has(&whole.run("--load game.odds 'Squad vs MEQ'").stderr, "write `Squad and Chief`");
    assert!(!whole.run("--load game.odds 'Squad and Chief vs MEQ'").stderr.contains("leader"));
}
