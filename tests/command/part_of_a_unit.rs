//! Effects that only some of a unit's models have.

use serde_json::Value;

use crate::roster_builder::*;
use crate::{Desk, Ran, assert_has};

/// Each attack hits and wounds T4 half the time, so the unit deals 3 and its leader 1.
const PACK: &str = "unit Pack
  4x Hound: T4 Sv7+ W1 [Beast]
  1x Pack Handler: T4 Sv7+ W2 [Character]
  4x Jaws: 2 @ WS4+ S4 [carried by Hound]
  1x Jaws: 4 @ WS4+ S4 [carried by Pack Handler]
  @Pack
unit Reeve leads Pack
  T4 Sv7+ W2
  Rod: 4 @ WS4+ S4
  @Reeve
";

fn run(owner: &str, body: &str, question: &str) -> Ran {
    let file = PACK.replace(&format!("@{owner}"), &format!("ability Trick: {body}"));
    let file = file.replace("@Pack", "").replace("@Reeve", "");
    Desk::with("a.odds", file).run(&format!("--load a.odds --format json '{question}'"))
}

fn mean(ran: Ran) -> String {
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["results"][0]["damage"]["mean"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn attacks_have_it_by_the_model_that_makes_them() {
    for (owner, body, wanted) in [
        ("Pack", "unit [+1 attacks: on Beast models]", "5"),
        ("Pack", "unit [+1 attacks: on Character models]", "9/2"),
        ("Pack", "[+1 attacks: on Character models]", "17/4"),
        ("Pack", "unit [+1 attacks: on the bearer]", "17/4"),
        ("Pack", "[+1 attacks: on \"Handler\" models]", "17/4"),
        ("Pack", "[+1 attacks: on non-\"Hounds\" models]", "17/4"),
        ("Pack", "[+1 attacks: on Hound models]", "5"),
        ("Reeve", "led unit [+1 attacks: on other models]", "21/4"),
        ("Reeve", "led unit [+1 attacks: on Bodyguard models]", "21/4"),
        ("Pack", "unit [1 mortal wound per model: melee: on Beast models]", "8"),
    ] {
        assert_eq!(mean(run(owner, body, "Pack and Reeve in melee vs T4 Sv7+")), wanted, "{body}");
    }
}

#[test]
fn survivors_keep_it_when_they_strike_back() {
    let question = "Reeve in melee vs Pack with strike back";
    let ran = run("Pack", "[+4 attacks: on Beast models]", question).stdout;
    assert!(!ran.contains("carried by"), "{ran}");
    let reply = |json: &str| serde_json::from_str::<Value>(json).unwrap()["results"][0].to_string();
    assert_ne!(reply(&ran), reply(&run("Pack", "[+4 attacks: on Vehicle models]", question).stdout));
}

#[test]
fn a_defence_of_the_whole_unit_needs_every_model() {
    let shots = "4 @ BS4+ S4 vs Pack";
    assert_eq!(mean(run("Pack", "[-1 to be hit: on Beast models]", shots)), "1");
    assert_eq!(mean(run("Pack", "[-1 to be hit: on Beast/Character models]", shots)), "2/3");
}

#[test]
fn toughness_goes_into_the_lines_of_those_models() {
    let shots = "4 @ BS4+ S4 vs Pack and Reeve";
    assert_eq!(mean(run("Reeve", "led unit [+1 toughness: on Bodyguard models]", shots)), "2/3");
    assert_eq!(mean(run("Reeve", "led unit [+1 toughness: on Character models]", shots)), "1");
}

#[test]
fn what_cannot_be_placed_is_said() {
    assert_has(&run("Pack", "[+1 attacks: on \"Crow\" models]", "Pack vs MEQ").stderr, "has no such model");
    let file =
        PACK.replace(" [carried by Hound]", "").replace("@Pack", "ability Trick: [+1 A: on Beast models]");
    let desk = Desk::with("a.odds", file.replace("@Reeve", ""));
    assert_has(&desk.run("--load a.odds 'Pack vs MEQ'").answered(), "is not counted for 4x Jaws");
}

fn club() -> Member {
    carried(1, blade("Club", "6|4+|4|0|1|"))
}

#[test]
fn a_bearer_is_told_from_its_namesakes() {
    let charm = carried(1, ability("Charm", "Whenever the bearer makes an attack, add 1 to the Hit roll."));
    let models = vec![
        stats("A", "4|3+|2"),
        model(1, "Trooper", vec![club(), charm]),
        model(1, "Trooper", vec![club()]),
    ];
    let (lines, _) = imported(TENTH, vec![unit("A", models)]);
    let file = lines.join("\n");
    assert_has(&file, "ability Charm: [+1 to hit: on \"Trooper with Charm\" models]");
    assert_eq!(mean(Desk::with("a.odds", file).run("--load a.odds --format json 'A vs T4 Sv7+'")), "7/2");
}

#[test]
fn what_is_for_one_model_goes_to_the_only_character() {
    let vow = ability("Vow", "Reeve model only. Whenever the bearer makes an attack, add 1 to the Hit roll.");
    let reeve = model(1, "Reeve", vec![club(), category("Character")]);
    let members = vec![stats("A", "4|3+|2"), vow, reeve, model(1, "Page", vec![club()])];
    let desk = Desk::with("list", roster(TENTH, vec![unit("A", members)]).to_string());
    assert_eq!(mean(desk.run("--load list --format json 'A vs T4 Sv7+'")), "7/2");
}
