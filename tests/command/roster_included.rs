//! Bonuses that a list builder has put into a roster's stats already.

use serde_json::{Value, json};

use crate::roster_builder::*;
use crate::{Desk, assert_has};

const DRILL: &str = "Whilst this model is leading a unit, add 1 to the Attacks characteristic of melee weapons \
    equipped by models in that unit.";
const BANNER: &str =
    "Add 1 to the Attacks characteristic of melee weapons equipped by models in the bearer's unit.";

/// Its plain pike has 4 attacks, of which a quarter wound.
fn fighter(name: &str, attacks: u32, more: Vec<Member>) -> Member {
    let own = vec![stats(name, "4|3+|2"), carried(1, blade("Pike", &format!("{attacks}|4+|4|0|1|")))];
    model(1, name, [own, more].concat())
}

fn led(game: &str, attacks: [u32; 2], gift: Member, others: Vec<Member>) -> Desk {
    let tie = match game {
        ELEVENTH => link("Leading", "Guard"),
        _ => ability("Leader", "It can be attached to the following units: Guard"),
    };
    let pair = vec![fighter("Guard", attacks[0], vec![]), fighter("Reeve", attacks[1], vec![gift, tie])];
    Desk::with("list", roster(game, [pair, others].concat()).to_string())
}

fn add_cards(desk: &Desk) {
    let card = |name| {
        let pike = json!({"name": "Pike", "range": "Melee", "attacks": "4", "skill": "4+", "strength": "4", "ap": "0", "damage": "1"});
        json!({"name": name, "source": "40k-11e", "stats": [{"name": name, "t": "4", "sv": "3+", "w": "2"}],
            "meleeWeapons": [{"profiles": [pike]}], "composition": [format!("1 {name}")], "points": [{"cost": "10", "models": "1"}]})
    };
    let cards = json!({"name": "Testers", "updated": "2026-07-23T00:00:00Z", "datasheets": [card("Guard"), card("Reeve")]});
    desk.write("cards.json", cards.to_string());
    desk.run("datasheets add cards.json").answered();
}

fn mean(desk: &Desk, attackers: &str) -> String {
    let ran = desk.run(&format!("--load list --format json '{attackers} vs T4 Sv7+'"));
    let json: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    json["results"][0]["damage"]["mean"].as_str().unwrap().into()
}

#[test]
fn a_leaders_bonus_counts_once_whichever_stats_have_it() {
    for attacks in [[4, 4], [5, 4], [4, 5], [5, 5]] {
        let desk = led(ELEVENTH, attacks, ability("Drill", DRILL), vec![]);
        add_cards(&desk);
        assert_eq!(mean(&desk, "Guard and Reeve"), "5/2", "{attacks:?}");
    }
}

#[test]
fn a_like_unit_with_no_leader_shows_the_plain_stats() {
    for attacks in [4, 5] {
        let twin = marked(fighter("Guard", 4, vec![]), "id", "twin");
        let desk = led(ELEVENTH, [attacks; 2], ability("Drill", DRILL), vec![twin]);
        assert_eq!(mean(&desk, "Guard 1 and Reeve"), "5/2", "{attacks}");
    }
}

#[test]
fn with_nothing_to_compare_it_is_taken_as_included() {
    let desk = led(ELEVENTH, [5, 5], ability("Drill", DRILL), vec![]);
    assert_eq!(mean(&desk, "Guard and Reeve"), "5/2");
    assert_has(&desk.run("import list").stdout, "`Drill` is taken to be in the stats of `Guard` already");
}

#[test]
fn an_export_that_knows_no_leaders_has_a_bonus_only_in_its_bearers_stats() {
    assert_eq!(mean(&led(TENTH, [4, 4], ability("Drill", DRILL), vec![]), "Guard and Reeve"), "5/2");
    assert_eq!(
        mean(&led(TENTH, [4, 5], carried(1, ability("Banner", BANNER)), vec![]), "Guard and Reeve"),
        "5/2"
    );
}

#[test]
fn a_detachments_bonus_counts_once() {
    let text = "Add 1 to the Attacks characteristic of melee weapons equipped by models from your army.";
    for attacks in [4, 5] {
        let detachment = upgrade(1, "Detachment", vec![upgrade(1, "Host", vec![ability("Fury", text)])]);
        let desk = Desk::with(
            "list",
            roster(ELEVENTH, vec![detachment, fighter("Guard", attacks, vec![])]).to_string(),
        );
        add_cards(&desk);
        assert_eq!(mean(&desk, "Guard"), "5/4", "{attacks}");
    }
}

#[test]
fn an_aura_covers_its_giver_unasked_and_counts_once_as_played() {
    let aura = |keyword: &str| {
        let text = format!(
            "While a friendly {keyword} unit is within 6\" of this model, add 1 to the Attacks characteristic \
             of melee weapons equipped by models in that unit."
        );
        let units = vec![fighter("Guard", 4, vec![]), fighter("Reeve", 4, vec![ability("Drum", &text)])];
        Desk::with("list", roster(ELEVENTH, units).to_string())
    };
    let desk = aura("");
    assert_eq!([mean(&desk, "Reeve"), mean(&desk, "Reeve [as played]")], ["5/4", "5/4"]);
    assert_eq!([mean(&desk, "Guard"), mean(&desk, "Guard [as played]")], ["1", "5/4"]);
    assert_eq!(mean(&aura("SWARM"), "Reeve"), "1");
}
