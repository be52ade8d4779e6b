use super::*;
use crate::systems::Name;

/// Its lines without their name, then `+ rest` if something was left out. A `¶` breaks a line of the text.
fn read(text: &str, context: Context) -> String {
    let reading = read_ability(&Name::new("X"), &text.replace('¶', "\n"), context);
    let lines = reading.lines().join("; ").replace("option X:", "option").replace("ability X:", "ability");
    let lines = lines.replace("option X [", "option [").replace("mark X [", "mark [").replace("]: ", "] ");

    match reading.status {
        AbilityStatus::NoEffect => "no effect".into(),
        AbilityStatus::NotModelled => "not modelled".into(),
        _ if reading.left_out.is_empty() => lines,
        _ => format!("{lines} + rest"),
    }
}

fn check(cases: &str, context: Context) {
    let cases: Vec<_> = cases.lines().filter(|line| !line.is_empty()).collect();
    let mut faults = String::new();
    for case in cases.chunks(2) {
        let (found, wanted) = (read(case[0], context), case[1].trim());
        if found != wanted {
            faults += &format!("{}\n  wanted {wanted}\n  found  {found}\n", case[0]);
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn texts_become_their_lines() {
    check(include_str!("../../../../../tests/cases/ability-text.txt"), Context::default());
}

#[test]
fn auras_and_gifts_of_each_turn_are_as_played() {
    check(include_str!("../../../../../tests/cases/gift-text.txt"), Context::default());
}

#[test]
fn army_rules_and_stratagems_become_their_lines() {
    let context = Context { owner: Owner::Army, ..Context::default() };
    check(include_str!("../../../../../tests/cases/army-rule-text.txt"), context);
}

#[test]
fn the_context_settles_reach_and_keywords() {
    let keywords = [Name::new("Marsh Clan"), Name::new("Levy")];
    let context =
        Context { start: crate::systems::wh40k::Start::Off, owner: Owner::Army, keywords: &keywords };
    let lines = |text| read_ability(&Name::new("X"), text, context).lines();
    assert_eq!(lines("This unit has Stealth."), ["option X: army [Stealth]"]);
    assert_eq!(
        lines("Friendly MARSH CLAN LEVY units have Stealth."),
        ["option X: army MARSH CLAN & LEVY [Stealth]"]
    );
}

#[test]
fn long_and_nested_texts_are_cut_short() {
    for piece in [
        "( ",
        "if this unit is ",
        "[Lance] ",
        "This unit has +1 T. ",
        "- A: ",
        "It can re-roll:\n■ Hit rolls.\n",
        "when: effect ",
    ] {
        let reading = read_ability(&Name::new("X"), &piece.repeat(5_000), Context::default());
        assert!(reading.abilities.iter().flat_map(|ability| ability.effects()).count() < 100);
    }
}
