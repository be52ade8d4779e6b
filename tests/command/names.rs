//! Second names, and what is suggested for a name or a line that is not known.

use crate::{Desk, assert_has, results};

const FLOCKS: &str = "army Home
unit Guard
  also called The Gulls
  Also  Called: Birds
  2 @ BS3+ S4
unit Scouts
  also called Birds
  also called Guard
  also called Tank
  4 @ BS3+ S4
army Away
unit Scouts
  also called Birds
  6 @ BS3+ S4
";

fn attacks(attacker: &str) -> String {
    let results = results(&format!("{FLOCKS}{attacker} vs MEQ"));
    results[0]["stages"]["attacks"]["mean"].as_str().unwrap().into()
}

fn refusal(file: &str) -> String {
    Desk::with("a.odds", file).run("report a.odds").refused("error")
}

#[test]
fn a_unit_answers_to_both_names() {
    assert_eq!(["the gulls", "Home/The Gulls", "Away/Birds"].map(attacks), ["2", "2", "6"]);
}

#[test]
fn a_real_name_wins() {
    assert_eq!(attacks("Guard"), "2");
    assert_eq!(results(&format!("{FLOCKS}Guard vs Tank"))[0]["damage"]["mean"], "1/27");
}

#[test]
fn a_shared_second_name_is_refused_with_the_choices() {
    assert_has(&refusal(&format!("{FLOCKS}Birds vs MEQ")), "`Guard` or `Home/Scouts` or `Away/Scouts`");
    assert_has(&refusal(&format!("{FLOCKS}Home/Birds vs MEQ")), "write `Guard` or `Home/Scouts`\n");
}

#[test]
fn a_leader_joins_by_a_second_name() {
    let led =
        |name: &str| FLOCKS.replace("army Away", &format!("unit Chief leads {name}\nT4 Sv3+ W4\narmy Away"));
    assert_eq!(results(&(led("The Gulls") + "Home vs MEQ"))[0]["question"], "Guard and Chief vs MEQ");
    assert_has(&refusal(&led("Birds")), "write `Guard` or `Scouts`");
}

#[test]
fn a_weapon_may_still_have_such_a_name() {
    let file = "unit A\nAlso called Ruin: 2 @ BS3+ S4\nAlso called Doom 12\" 3 3+ 4 0 1\nA vs MEQ";
    assert_eq!(results(file)[0]["stages"]["attacks"]["mean"], "5");
}

#[test]
fn only_near_names_are_suggested() {
    for (written, meant) in
        [("Gaurd", "Guard"), ("Gulls", "The Gulls"), ("MQE", "MEQ"), ("Dock Guard", "Guard")]
    {
        assert_has(&refusal(&format!("{FLOCKS}{written} vs GEQ")), &format!("did you mean `{meant}`?"));
    }
    for written in ["Hunter", "Spores", "Tyrant", "Wights"] {
        assert!(!refusal(&format!("{FLOCKS}{written} vs GEQ")).contains("did you mean"), "{written}");
    }
}

#[test]
fn only_near_keywords_are_suggested() {
    assert_has(&refusal("uint Squad"), "did you mean `unit`?");
    assert!(!refusal("Rifle 24\" 2 3+ 4 0 1").contains("did you mean"));
}

#[test]
fn a_forgotten_unit_line_is_no_text_list() {
    for stats in ["5x T4 Sv3+ W2", "5x Rifle: 2 @ BS3+ S4 # bolt", "Trooper 6\" 4 3+ 2 6+ 2"] {
        assert_has(&refusal(&format!("Squad (90 pts)\n  {stats}")), "put `unit` before its name");
    }
    assert_has(&refusal("Squad (90 pts)\n• 5x Trooper: Rifle, Knife\nSent by @someone"), "text list");
}
