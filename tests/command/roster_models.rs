//! Which selections of a roster are units and models, and whose each profile is.

use serde_json::{Value, json};

use crate::roster_builder::*;
use crate::{Desk, assert_has};

fn rifles(number: i64) -> Member {
    carried(number, gun("Rifle", "24\"|1|3+|4|0|1|"))
}

/// Its model lines.
fn models(selection: Member) -> Vec<String> {
    imported(TENTH, vec![selection]).0.into_iter().filter(|line| line.contains(" Sv")).collect()
}

#[test]
fn upgrades_that_are_models() {
    let chief = || model(1, "Chief", vec![stats("Chief", "4|3+|2")]);
    let wanted = ["4x Stoker: T4 Sv4+ W1", "1x Chief: T4 Sv3+ W2"];
    let stoker = || stats("Stoker", "4|4+|1");
    assert_eq!(models(unit("Gang", vec![chief(), upgrade(4, "Stoker", vec![stoker()])])), wanted);
    assert_eq!(models(unit("Gang", vec![chief(), stoker(), upgrade(4, "Stoker", vec![rifles(4)])])), wanted);
    let stokers = || upgrade(4, "Stoker", vec![stoker(), rifles(4)]);
    assert_eq!(models(upgrade(1, "Gang", vec![chief(), upgrade(1, "Crew", vec![stokers()])])), wanted);
    for kind in ["model", "unit", "upgrade"] {
        let master = model(1, "Chief", vec![stats("Chief", "4|3+|2"), rifles(1), stokers()]);
        assert_eq!(models(marked(master, "type", kind)), wanted, "{kind}");
    }
}

#[test]
fn upgrades_that_only_hold_a_profile_or_weapons() {
    let wanted = ["5x Stoker: T4 Sv4+ W1"];
    let stoker = || stats("Stoker", "4|4+|1");
    for name in ["Stoker", "Stats"] {
        assert_eq!(
            models(unit("Gang", vec![upgrade(1, name, vec![stoker()]), model(5, "Stoker", vec![])])),
            wanted
        );
        assert_eq!(
            models(unit("Gang", vec![model(5, "Stoker", vec![upgrade(5, name, vec![stoker()])])])),
            wanted
        );
    }
    for name in ["Stoker weapons", "5 Stokers"] {
        let members = vec![stoker(), model(5, "Stoker", vec![]), upgrade(1, name, vec![rifles(5)])];
        assert_eq!(models(unit("Gang", members)), wanted);
    }
}

#[test]
fn wargear_gives_its_profile_to_its_bearers_alone() {
    let ward = || stats("Door Ward", "5|2+|3");
    let pavises = || upgrade(2, "Pavise", vec![stats("Door Ward (pavise)", "5|2+|4")]);
    let wanted = ["3x Door Ward: T5 Sv2+ W3", "2x Door Ward: T5 Sv2+ W4"];
    assert_eq!(models(unit("Wards", vec![model(5, "Door Ward", vec![ward(), pavises()])])), wanted);
    assert_eq!(models(unit("Wards", vec![ward(), model(5, "Door Ward", vec![pavises()])])), wanted);
    assert_eq!(models(unit("Wards", vec![pavises(), model(5, "Door Ward", vec![ward()])])), wanted);

    let token = upgrade(1, "Charm", vec![stats("Sprite", "1|7+|1")]);
    let (lines, warnings) = imported(TENTH, vec![model(1, "Door Ward", vec![ward(), token])]);
    assert_eq!(lines[1], "1x Door Ward: T5 Sv2+ W3");
    assert_has(&warnings, "the profile `Sprite` is left out");
}

#[test]
fn one_profile_serves_each_model_that_it_lists() {
    for names in ["Ivy, Joss Fenn, Kit", "Ivy, Kit and Joss Fenn", "Kit/Ivy & Joss Fenn"] {
        let mut members = vec![stats("Fenn", "4|3+|4"), stats(names, "3|4+|2")];
        members.extend(["Fenn", "Ivy w/ oar", "Joss Fenn", "Kit"].map(|name| model(1, name, vec![])));
        let wounds: String =
            models(unit("Council", members)).iter().map(|line| &line[line.len() - 1..]).collect();
        assert_eq!(wounds, "2224", "{names}");
    }
}

#[test]
fn a_save_goes_to_the_models_in_its_name() {
    let saves = |name: &str, text: &str| {
        let mut members = vec![stats("Pack", "4|3+|2"), ability(name, text)];
        members
            .extend([(3, "Hound"), (2, "Crow"), (1, "Seer")].map(|(count, name)| model(count, name, vec![])));
        let saved = models(unit("Pack", members)).into_iter().filter(|line| line.contains("Inv4+"));
        saved.map(|line| line[..1].to_owned()).collect::<Vec<_>>().concat()
    };
    assert_eq!(saves("Invulnerable Save (4+) [Hounds]", ""), "3");
    assert_eq!(saves("Invulnerable Save [Seer]", "4+"), "1");
    assert_eq!(
        saves("Invulnerable Save (4+*) [Hound and Crow]", "This model has a 4+ invulnerable save."),
        "32"
    );
    assert_eq!(saves("Invulnerable Save (4+*) [Seer]", ""), "");
}

#[test]
fn what_is_hidden_does_not_apply() {
    let hidden = |member| marked(member, "hidden", true);
    let members = vec![
        hidden(stats("A", "9|2+|9")),
        hidden(rule("Feel No Pain 5+")),
        hidden(ability("Invulnerable Save", "4+")),
        carried(1, hidden(gun("Rifle", "24\"|1|3+|4|0|1|"))),
    ];
    assert_eq!(lone(TENTH, members), ["1x A: T4 Sv3+ W2"]);
}

#[test]
fn crusade_reserves_stay_out_of_the_army() {
    let one = |name: &str, cost| model(1, name, vec![stats(name, "4|3+|2"), points(cost)]);
    let crusade = |picked| {
        let mut list = roster(
            TENTH,
            vec![force("Crusade Force", vec![one("Spare", 30), force("Crusade Army", picked)])],
        );
        list["roster"]["costs"] = json!([{"name": "pts", "value": 80}]);
        Desk::with("list", list.to_string())
    };
    let text = crusade(vec![one("Picked", 50)]).run("import list --strict").answered();
    assert_has(
        &text,
        "# 50 pts\n  # note: the Crusade's reserves are not in its army, so they are left out: `Spare`",
    );
    assert!(text.contains("unit Picked") && !text.contains("unit Spare"));
    assert_has(&crusade(vec![]).run("import list").answered(), "unit Spare");
}

#[test]
fn the_name_of_the_game_stands_in_for_a_missing_id() {
    let import = |id: &str, game: &str| {
        let mut list = roster(id, vec![model(1, "A", vec![stats("A", "4|3+|2")])]);
        list["roster"]["gameSystemName"] = game.into();
        Desk::with("list", list.to_string()).run("import list")
    };
    assert_has(&import("", "Warhammer 40,000 10th Edition").answered(), "edition 10");
    assert_has(&import("", "WARHAMMER 40K (11th edition)").answered(), "edition 11");
    import("", "Warhammer 40,000 9th Edition").refused("no `gameSystemId`");
    import("", "").refused("no `gameSystemId`");
    import("other", "Warhammer 40,000 10th Edition").refused("unknown `gameSystemId` `other`");
}

#[test]
fn a_renamed_unit_answers_to_both_names() {
    let guard = |number| model(number, "Guard", vec![stats("Guard", "4|3+|2"), rifles(number)]);
    let custom = "Gulls: \"1 vs 2\" #3";
    let desk =
        Desk::with("list", roster(TENTH, vec![guard(2), marked(guard(3), "customName", custom)]).to_string());
    desk.run("import list -o list.odds").answered();
    for file in ["list", "list.odds"] {
        for name in ["Guard 2", "\"Gulls: \"\"1 vs 2\"\" #3\""] {
            let results = desk.results(&format!("--load {file} '{name} vs MEQ'"));
            assert_eq!(results[0]["stages"]["attacks"]["mean"], "3");
        }
    }
    let import: Value = serde_json::from_str(&desk.run("import list --format json").answered()).unwrap();
    assert_eq!(
        [&import["units"][0]["also_called"], &import["units"][1]["also_called"]],
        [&Value::Null, &json!(custom)]
    );
}
