//! What the import marks on a unit and its weapons, and what it says of them.

use crate::roster_builder::*;
use crate::{Desk, assert_has};

#[test]
fn a_model_fires_only_the_guns_that_it_picks() {
    let lines = |text: &str| {
        let hymns = ["Dirge", "Psalm", "Round"].map(|name| gun(name, "24\"|1|3+|4|0|1|"));
        let horn = carried(1, marked(gun("Horn", "24\"|1|3+|4|0|1|"), "typeName", "Ranged Weapons"));
        let worn = ability("Worn", "While this model is hurt, you can only select one of the Hymns weapons.");
        let lines = lone(TENTH, vec![worn, ability("Choir", text), horn, upgrade(1, "Hymns", hymns.into())]);
        let kept: Vec<_> =
            lines[1..].iter().filter(|line| !line.starts_with("# left out")).cloned().collect();
        kept.join("; ").replace(": 1 @ 24\" BS3+ S4 AP0 D1", "").replace("1x ", "")
    };
    let two = "Horn; Dirge and Psalm; or Dirge and Round; or Psalm and Round; # not applied: Worn";
    for text in [
        "Before it shoots, select up to 2 different **Hymns** weapons. It cannot use the rest.",
        "Each turn, pick two of its three Odd Powers.",
        "This model can only shoot with two of the following: Dirge, Psalm or Round.",
    ] {
        assert_eq!(lines(text), two, "{text}");
    }
    assert_has(&lines("Choose one of the Hymn weapons to sing."), "Horn; Dirge; or Psalm; or Round;");
    for text in [
        "Select one of the Hymns weapons; it has [LETHAL HITS].",
        "Select one enemy unit that was hit by Hymns.",
    ] {
        assert_has(&lines(text), "Horn; Dirge; Psalm; Round;");
    }
}

#[test]
fn a_tougher_character_of_its_own_counts() {
    let import = |toughness: &str, more: Vec<Member>| {
        let king = model(1, "King", vec![category("Character"), stats("King", &format!("{toughness}|3+|4"))]);
        let pages = model(2, "Page", vec![stats("Page", "3|3+|1")]);
        imported(TENTH, vec![unit("Court", [vec![king, pages], more].concat())])
    };
    assert_eq!(import("6", vec![]).0[0], "unit Court [highest Toughness]");
    assert_eq!(import("3", vec![]).0[0], "unit Court");
    let (lines, warnings) = import("6", vec![ability("Crowd", "While it has Pages, use their Toughness.")]);
    assert_eq!(lines[0], "unit Court");
    assert_has(&warnings, "`Crowd` may say which Toughness");
}

#[test]
fn a_weapon_of_one_kind_of_model_is_marked() {
    let rifles = |number| carried(number, gun("Rifle", "24\"|1|3+|4|0|1|"));
    let members = vec![
        stats("Mob", "4|3+|2"),
        model(1, "Boss, the Big", vec![rifles(1), carried(1, blade("Claw", "2|3+|8|0|1|"))]),
        model(4, "Lad", vec![rifles(4)]),
    ];
    assert_eq!(
        imported(TENTH, vec![unit("Mob", members)]).0[3..],
        ["5x Rifle: 1 @ 24\" BS3+ S4 AP0 D1", "1x Claw: 2 @ WS3+ S8 AP0 D1 [carried by \"Boss, the Big\"]"]
    );
}

#[test]
fn a_die_that_the_game_lacks_is_a_bonus_built_in() {
    let lines = lone(TENTH, vec![carried(1, gun("Rod", "12\"|d5|3+|2D7|0|D8+1|"))]);
    assert_eq!(lines[1], "1x Rod: D3+2 @ 12\" BS3+ S=2D6+1 AP0 D=D6+3");
    assert_has(&lines[2], "# warning: on `Rod`, `d5` is no roll in this game, so it is read as `D3+2`");
    let lines = lone(TENTH, vec![carried(1, gun("Rod", "12\"|D20|3+|4|0|1|"))]);
    assert_has(&lines.join("\n"), "Rod: D20 @ 12\" BS3+ S4 AP0 D1\n# warning: on `Rod`, `D20` is no roll");
}

#[test]
fn every_warning_is_in_the_text() {
    let odd = vec![stats("A", "4|3+|2"), points(10), carried(1, gun("Bubbler", "12\"|1|2+|4|0|1|Froth"))];
    let mut list = roster(TENTH, vec![model(1, "A", odd), model(1, "Ghost\nunit X", vec![])]);
    list["roster"]["costs"] = serde_json::json!([{"name": "pts", "value": 99}]);
    let ran = Desk::with("list", list.to_string()).run("import list");
    assert_eq!(ran.stderr.matches("warning:").count(), 3, "{}", ran.stderr);
    for comment in [
        "\n  # warning: the roster's total is 99 points",
        "\n  # warning: `Ghost unit X`: the model `Ghost unit X` is left out",
        "\n  # warning: on `Bubbler`, `Froth` is not modelled",
    ] {
        assert_has(&ran.stdout, comment);
    }
}

#[test]
fn stealth_is_passed_on_as_each_unit_has_it() {
    let squad = model(1, "Squad", vec![stats("Squad", "4|3+|2"), rule("Stealth")]);
    let chief = model(1, "Chief", vec![stats("Chief", "4|3+|2"), link("Leading", "Squad")]);
    let lines = imported(ELEVENTH, vec![squad, chief]).0;
    assert_eq!([&lines[0], &lines[2]], ["unit Squad [Stealth]", "unit Chief leads Squad"]);
}
