//! Rosters, and each trap that real exports hold.

use serde_json::{Value, json};

use crate::roster_builder::*;
use crate::{Desk, assert_has, questions};

const WATCH: &str = include_str!("../fixtures/watch.json");
const RAIDERS: &str = include_str!("../fixtures/raiders.ros");

#[test]
fn every_form_is_told_by_its_content() {
    let desk = Desk::with("a.rosz", WATCH);
    desk.write("b.json", zipped(RAIDERS.as_bytes()));
    desk.write("c.odds", "include \"b.json\"\nReavers vs MEQ");
    let asked = [
        "Sentries and Reeve vs Reavers",
        "Sentries and Reeve in melee vs Reavers",
        "Reavers in melee vs Sentries and Reeve",
    ];
    assert_eq!(questions(&desk.results("report a.rosz b.json")), asked);
    assert_eq!(desk.results("report c.odds"), desk.results("--load b.json Reavers vs MEQ"));
    assert_eq!(desk.results("report a.rosz a.rosz").len(), 4);
    insta::assert_snapshot!(
        desk.run("import a.rosz").answered() + &desk.run("import b.json --format json").answered()
    );
}

#[test]
fn totals_do_not_multiply_and_repeated_names_are_numbered() {
    let squad = || {
        let troopers = model(
            4,
            "Trooper",
            vec![points(10), upgrade(4, "Kit", vec![carried(4, gun("Rifle", "24\"|2|3+|4|0|1|-"))])],
        );
        unit("Squad", vec![points(50), stats("Squad", "4|3+|2"), upgrade(1, "Five models", vec![troopers])])
    };
    let desk = Desk::with(
        "list",
        roster(TENTH, vec![upgrade(1, "Battle size", vec![]), squad(), squad()]).to_string(),
    );
    let import: Value = serde_json::from_str(&desk.run("import list --format json").answered()).unwrap();
    assert_eq!(
        [&import["edition"], &import["points"], &import["units"][1]["name"]],
        [&json!(10), &json!(120), &json!("Squad 2")]
    );
    assert_eq!(
        [&import["units"][0]["models"][0]["count"], &import["units"][0]["weapons"][0]["count"]],
        [4, 4]
    );
}

#[test]
fn models_find_their_profiles_and_their_order() {
    let members = vec![
        category("Faction: Testers"),
        category("Character"),
        stats("Troopers", "3|5+|1"),
        stats("Heavy Trooper", "3||2"),
        model(1, "Chief", vec![category("Character"), stats("Chief", "4|3+|4")]),
        model(1, "Heavy Trooper w/ cannon", vec![]),
        model(1, "Trooper w/ flag", vec![]),
        model(3, "Trooper", vec![]),
        model(-1, "Trooper", vec![]),
    ];
    let (lines, warnings) = imported(TENTH, vec![unit("Troopers", members)]);
    let wanted = [
        "2x Trooper: T3 Sv5+ W1 [Testers]",
        "1x Trooper w/ flag: T3 Sv5+ W1 [Testers]",
        "1x Heavy Trooper w/ cannon: T3 Sv7+ W2 [Testers]",
    ];
    assert_eq!(lines[1..4], wanted);
    assert_eq!(lines[4], "1x Chief: T4 Sv3+ W4 [Testers, Character]");
    assert_has(&warnings, "-1 of `Trooper`");
}

#[test]
fn a_model_uses_a_legal_set_of_weapons() {
    let weapons = || {
        vec![
            carried(1, gun("Pistol", "12\"|1|3|4|-|1|PISTOL")),
            upgrade(
                1,
                "2 Launchers",
                vec![gun("Launcher", "18\"|D6+0|N/A|8+|4|D3|Torrent, Twin Linked, torrent")],
            ),
            upgrade(
                1,
                "Axe",
                vec![blade("Axe - strike", "2|3+|8|-2|2|"), blade("Axe - sweep", "4|3+|4|0|1|")],
            ),
            upgrade(
                1,
                "Pick",
                vec![blade("➤ Pick (Hunter: MONSTER/VEHICLE)", "1|3+|2D6|0|1|Anti Epic Hero 2")],
            ),
            carried(1, blade("Tail", "1|4+|4|0|1|Extra Attacks")),
        ]
    };
    let wanted = [
        "2x Launcher: D6+0 @ 18\" S8 AP-4 D=D3 [Torrent, Twin-linked]",
        "or 1x Pistol: 1 @ 12\" BS3+ S4 AP0 D1 [Pistol]",
        "1x Axe - strike: 2 @ WS3+ S8 AP-2 D2",
        "or 1x Axe - sweep: 4 @ WS3+ S4 AP0 D1",
        "or 1x Pick: 1 @ WS3+ S=2D6 AP0 D1 [Hunter: MONSTER/VEHICLE, Anti-Epic Hero 2+]",
        "1x Tail: 1 @ WS4+ S4 AP0 D1 [Extra Attacks]",
    ];
    assert_eq!(lone(ELEVENTH, weapons())[1..], wanted);
    assert_eq!(
        lone(ELEVENTH, [weapons(), vec![category("Vehicle")]].concat())[1..3],
        [&wanted[1][3..], wanted[0]]
    );
}

#[test]
fn weapons_off_the_unit_go_to_different_models() {
    let members = vec![
        stats("Squad", "4|3+|2"),
        model(5, "Trooper", vec![]),
        carried(3, blade("Sword", "2|3+|4|0|1|")),
        carried(2, blade("Axe", "1|3+|6|0|1|")),
    ];
    assert_eq!(
        imported(TENTH, vec![unit("Squad", members)]).0[2..],
        ["3x Sword: 2 @ WS3+ S4 AP0 D1", "2x Axe: 1 @ WS3+ S6 AP0 D1"]
    );
}

#[test]
fn defences_that_always_hold_are_applied() {
    let save = |text| vec![ability("Invulnerable Save", text)];
    let wordings = [
        (save("4+"), "Inv4+ W2"),
        (save("This\u{a0}model has a **^^5+^^** invulnerable save."), "Inv5+ W2"),
        (save("This model has a 5+ invulnerable save against ranged attacks."), "W2 [Inv 5+ against ranged]"),
        (
            save(
                "Models in this unit have a 6+ invulnerable save, and a 4+ invulnerable save against melee attacks.",
            ),
            "Inv6+ W2 [Inv 4+ against melee]",
        ),
        (vec![ability("Invulnerable Save (3+)", "")], "Inv3+ W2"),
        (vec![carried(1, ability("Shield", "The bearer has a 4+ invulnerable save."))], "Inv4+ W2"),
        (vec![rule("Feel No Pain 5+")], "W2 FNP5+"),
        (vec![ability("Hardy", "It glows. This model has a 4++ and a 6+++.")], "Inv4+ W2 FNP6+"),
        (save("4+*\n* Against melee attacks only"), "W2 [Inv 4+ against melee]"),
        (
            vec![ability("Hardy", "This model has a 4+ invulnerable save. It does not work in melee.")],
            "W2 [Inv 4+ against ranged]",
        ),
        (vec![ability("Invulnerable Save (Ranged)", "5+")], "W2 [Inv 5+ against ranged]"),
        (
            save("This model has a 5+ invulnerable save (4+ against melee attacks)."),
            "Inv5+ W2 [Inv 4+ against melee]",
        ),
        (
            vec![ability(
                "Grit",
                "Each time this model would lose a wound, roll one D6: on a 5+, that wound is not lost.",
            )],
            "W2 FNP5+",
        ),
        (vec![ability("Tough", "This model has the Feel No Pain 6+ ability.")], "W2 FNP6+"),
        (
            vec![
                rule("Feel No Pain 4+"),
                ability("Ward", "This model has the Feel No Pain 4+ ability against Psychic Attacks."),
            ],
            "W2 [FNP 4+ against psychic]",
        ),
    ];
    for (members, wanted) in wordings {
        assert_eq!(lone(TENTH, members), [format!("1x A: T4 Sv3+ {wanted}")]);
    }
}

#[test]
fn conditional_defences_stay_out_of_the_profile() {
    let wordings = [
        vec![ability(
            "X",
            "Whilst this model is leading a unit, models in that unit have a 4+ invulnerable save.",
        )],
        vec![ability("X", "This model has a 4+ invulnerable save while it is on a hill.")],
        vec![ability(
            "X",
            "This model has a 2+ invulnerable save. The first time it fails, it no longer has one.",
        )],
        vec![ability("X", "Once per battle, pray. This model has a 3+ invulnerable save.")],
        vec![
            rule("Feel No Pain 5+"),
            ability("X", "Friendly units within 6\" have the Feel No Pain 5+ ability."),
        ],
        vec![ability("X", "Add 1 to the Strength of this model's weapons.")],
        vec![ability("X", "If it stood still, its cannon has the [LETHAL HITS] ability.")],
        vec![ability("X", "This model has a 4+ invulnerable save (in your turn).")],
        vec![ability("X", "This model has a 4+ invulnerable save. This can be used once per game.")],
        vec![ability("Invulnerable Save", "4+*")],
        vec![ability("Invulnerable Save", "4+. It is lost at dusk.")],
    ];
    for members in wordings {
        let lines = lone(TENTH, members);
        assert_eq!(lines[0], "1x A: T4 Sv3+ W2");
        assert!(!lines[1].starts_with("ability X: [Inv") && !lines[1].contains("no effect"), "{lines:?}");
    }
    let warning = "# warning: `Feel No Pain` is not applied, since it is not clear that it always holds";
    assert_eq!(
        lone(TENTH, vec![rule("Feel No Pain")]),
        ["1x A: T4 Sv3+ W2", warning, "# not applied: Feel No Pain"]
    );
    assert_eq!(
        lone(TENTH, vec![ability("Swift", "Add 2 to this model's Move.")])[1],
        "# no effect on these odds: Swift"
    );
}

#[test]
fn a_defence_covers_only_those_that_it_names() {
    let members = vec![
        stats("Squad", "4|3+|2"),
        ability("Invulnerable Save", "The CHIEF model has a 4+ invulnerable save."),
        model(1, "Chief", vec![]),
        model(
            3,
            "Trooper",
            vec![
                carried(1, ability("Shield", "The bearer has a 5+ invulnerable save.")),
                carried(1, ability("Cloak", "The bearer has the Stealth ability.")),
            ],
        ),
        carried(1, ability("Kit", "Models in the bearer’s unit have Feel No Pain 6+.")),
    ];
    let wanted = [
        "2x Trooper: T4 Sv3+ W2 FNP6+",
        "1x Chief: T4 Sv3+ Inv4+ W2 FNP6+",
        "1x Trooper: T4 Sv3+ Inv5+ W2 FNP6+",
        "ability Kit: unit [FNP 6+]",
        "# not applied: Stealth (not on every model)",
    ];
    assert_eq!(imported(TENTH, vec![unit("Squad", members)]).0[1..], wanted);
}

#[test]
fn the_invulnerable_column_of_11th() {
    let with = |column: &str, more: Vec<Member>| {
        imported(
            ELEVENTH,
            vec![model(1, "A", [vec![stats("A", &format!("4|3+|2|{column}"))], more].concat())],
        )
    };
    assert_eq!(with("-", vec![]).0[1], "1x A: T4 Sv3+ W2");
    assert_eq!(with("5+ (Ranged)", vec![]).0[1], "1x A: T4 Sv3+ W2 [Inv 5+ against ranged]");
    let explained =
        vec![ability("Invulnerable Save", "This model has a 5+ invulnerable save against melee attacks.")];
    assert_eq!(with("5+*", explained).0[1..], ["1x A: T4 Sv3+ W2 [Inv 5+ against melee]"]);
    let footnote = |text| with("5+*", vec![ability("Invulnerable Save", text)]).0.split_off(1);
    assert_eq!(footnote("* Against ranged attacks only"), ["1x A: T4 Sv3+ W2 [Inv 5+ against ranged]"]);
    assert_eq!(footnote("* You cannot re-roll this save."), ["1x A: T4 Sv3+ Inv5+ W2"]);
    let (lines, warnings) = with("5+*", vec![]);
    assert_eq!(lines[1], "1x A: T4 Sv3+ W2");
    assert_has(&warnings, "`5+*`");
}

#[test]
fn leaders_and_their_support_join_one_unit() {
    let one = |name: &str, mut members: Vec<Member>| {
        members.push(stats(name, "4|3+|2"));
        model(1, name, members)
    };
    let lines = imported(
        ELEVENTH,
        vec![
            one("Aide", vec![link("Supporting", "Chief")]),
            one("Chief", vec![link("Leading", "Squad")]),
            one("Squad", vec![]),
        ],
    )
    .0;
    assert_eq!(
        [&lines[0], &lines[2], &lines[4]],
        ["unit Aide leads Squad", "unit Chief leads Squad", "unit Squad"]
    );
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_goes_on() {
    let odd = vec![
        stats("A", "4|3+|2"),
        carried(1, gun("Vortex", "12\"|1|2+|*|0|1|")),
        carried(1, gun("Bubbler", "12\"|1|2+|4|0|1|Froth")),
        upgrade(1, "Nameless gun", vec![]),
    ];
    let (lines, warnings) = imported(TENTH, vec![model(1, "A", odd), model(1, "Ghost", vec![])]);
    [
        "`Vortex` is left out: `*` cannot be read as Strength",
        "`Froth` is not modelled",
        "`Ghost` is left out",
    ]
    .iter()
    .for_each(|words| assert_has(&warnings, words));
    assert_has(&lines.join("\n"), "# not applied: Vortex (left out)\n# not applied: Froth (Bubbler)");
    assert_has(&lines.join("\n"), "1x Bubbler: 1 @ 12\" BS2+ S4 AP0 D1\n");
}

#[test]
fn reports_list_what_was_not_applied() {
    assert_has(&Desk::with("a", WATCH).run("report a").answered(), "Not modelled\n• Night Watch: Vigil");
}

#[test]
fn files_that_are_no_use_say_what_to_export() {
    let zip = zipped(RAIDERS.as_bytes());
    let files: [(Vec<u8>, &str); 6] = [
        (roster(TENTH, vec![model(1, "A", vec![])]).to_string().into(), "no profiles"),
        (roster("other", vec![]).to_string().into(), "Age of Skirmish"),
        (WATCH.as_bytes()[..900].into(), "cut off"),
        (RAIDERS.as_bytes()[..RAIDERS.find("</force>").unwrap()].into(), "cut off"),
        (zip[..zip.len() / 2].into(), "cut off"),
        ("<catalogue name=\"x\"/>".into(), "a data file"),
    ];
    for (contents, words) in files {
        assert_has(&Desk::with("a", contents).run("report a").refused(words), "export");
    }
}

#[test]
fn two_editions_need_the_flag() {
    let desk = Desk::with("a", WATCH);
    desk.write("b", RAIDERS.replace(ELEVENTH, TENTH));
    desk.run("report a b").refused("--edition");
    assert_eq!(desk.results("report a b --edition 10")[0]["edition"], 10);
}

#[test]
fn size_and_depth_limits_hold() {
    Desk::with("a", zipped(&vec![b' '; 3 << 20]))
        .run("report a --limit file-mb=1")
        .refused("3 MB in `a`, and the limit is 1");
    for nested in
        [format!("<roster>{}", "<forces>".repeat(50_000)), format!("{{\"roster\":{}", "[".repeat(50_000))]
    {
        Desk::with("a", nested).run("import a").refused("levels of nesting, and the limit is 64");
    }
}

#[test]
fn import_overwrites_only_with_force() {
    let desk = Desk::with("a", WATCH);
    desk.write("a.odds", "my edits");
    desk.run("import a -o a.odds").refused("--force");
    assert_eq!(desk.read("a.odds"), "my edits");
    desk.run("import a -o a.odds --force").answered();
    assert_has(&desk.read("a.odds"), "unit Reeve (60 pts) leads Sentries");
    desk.run("import a -o a --force").refused("also an input");
}

#[test]
fn each_way_to_single_out_a_model() {
    let saves = |name: &str, text: &str| {
        let members = vec![
            stats("Squad", "4|3+|2"),
            ability(name, text),
            model(1, "Chief", vec![]),
            model(3, "Trooper", vec![]),
        ];
        let lines = imported(TENTH, vec![unit("Squad", members)]).0;
        lines[1..3]
            .iter()
            .map(|line| line.split_once("Inv").map_or("-", |(_, save)| &save[..1]))
            .collect::<String>()
    };
    assert_eq!(saves("Invulnerable Save (Chief)", "4+"), "-4");
    assert_eq!(saves("Invulnerable Save", "4+ (Chief only)"), "-4");
    assert_eq!(
        saves("Invulnerable Save", "Models in this unit (excluding the Chief) have a 5+ invulnerable save."),
        "5-"
    );
    assert_eq!(
        saves(
            "Invulnerable Save",
            "The Chief has a 4+ invulnerable save. All other models in this unit have an invulnerable save of 5+."
        ),
        "54"
    );
    assert_eq!(
        saves("Ward", "This unit's Chief model has a 4++. Trooper models in this unit have a 6++."),
        "64"
    );
    assert_eq!(saves("Ward", "At dusk, the Chief has a 4+ invulnerable save."), "--");
    assert_eq!(saves("Ward", "Chief model only. The bearer has a 4+ invulnerable save."), "--");
    assert_eq!(saves("Invulnerable Save: Mascot", "2+"), "--");
    assert_eq!(saves("Invulnerable Save*", "5+"), "--");
}

#[test]
fn a_profile_goes_to_the_model_that_it_names_last() {
    let wounds = |unit_name: &str, chief: &str, others: &str| {
        let members = vec![
            stats("Chief", "4|3+|3"),
            stats("Night Guards", "4|3+|1"),
            model(1, chief, vec![]),
            model(4, others, vec![]),
        ];
        imported(TENTH, vec![unit(unit_name, members)]).0[1..]
            .iter()
            .map(|line| &line[line.len() - 1..])
            .collect::<String>()
    };
    assert_eq!(wounds("Night Guards", "Night Guard Chief w/ axe", "Night Guard"), "13");
    assert_eq!(wounds("Watch", "Chief", "Trooper w/ gun"), "13");
}
