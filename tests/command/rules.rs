//! Points of the 40k rules that are easy to get wrong, each worked out by hand.

use serde_json::Value;

use crate::{Desk, assert_has, results};

pub fn means(file: &str) -> Vec<String> {
    results(file).iter().map(|result| result["damage"]["mean"].as_str().unwrap().into()).collect()
}

pub fn notes(result: &Value) -> String {
    result["notes"].to_string()
}

#[test]
fn a_range_as_a_condition_means_within_it() {
    let ask = |with| format!("6 @ 36\" BS4+ S4 [+1 to hit: range 12\"] vs T4 Sv7+ {with}\n");
    let file = ["with range 12\"", "with range 13\"", ""].map(ask).concat();
    assert_eq!(means(&file), ["2", "3/2", "3/2"]);
    assert_has(&notes(&results(&file)[2]), "No distance is given");
}

#[test]
fn a_situation_that_an_effect_waits_for_is_named() {
    let result = &results("6 @ BS4+ S4 [Lethal Hits: stationary] vs MEQ")[0];
    assert_has(&notes(result), "with stationary");
}

#[test]
fn keywords_match_in_the_singular_and_the_plural() {
    for (wanted, had) in [("Beasts", "Beast"), ("Epic Hero", "Epic Heroes"), ("Battery", "Batteries")] {
        assert_eq!(means(&format!("6 @ S1 [Torrent, Anti-{wanted} 2+] vs T8 Sv7+ [{had}]")), ["5"]);
    }
}

#[test]
fn stealth_needs_both_leader_and_unit_unless_it_is_granted() {
    let with = |squad: &str, chief: &str, question: &str| {
        let units = format!("unit Squad\nT4 Sv7+ W30 {squad}\nunit Chief leads Squad\nT4 Sv7+ W1 {chief}");
        means(&format!("edition 10\n{units}\n6 @ BS3+ S4 vs Squad and Chief {question}")).remove(0)
    };
    let (seen, hidden) = ("2", "3/2");
    assert_eq!(with("[Stealth]", "", ""), seen);
    assert_eq!(with("[Stealth]", "[Stealth]", ""), hidden);
    assert_eq!(with("", "\ngrants [Stealth]", ""), hidden);
    assert_eq!(with("", "", "[Stealth]"), hidden);
    assert_eq!(with("[Stealth]", "[Stealth: stationary]", ""), seen);
    assert_eq!(with("[Stealth]", "[Stealth: stationary]", "with stationary"), hidden);
}

#[test]
fn what_a_leader_grants_lasts_until_the_unit_that_killed_him_has_finished() {
    let units = "unit Squad\nT4 Sv7+ W30\nunit Chief leads Squad\nT4 Sv7+ W1\ngrants [Inv 4+]\n";
    let ask = |joiner| format!("2 mortal wounds [Precision] {joiner} 4 @ S4 [Torrent] vs Squad and Chief\n");
    assert_eq!(means(&[units, &ask("and"), &ask("then")].concat()), ["3", "4"]);
}

#[test]
fn a_datasheet_with_its_own_character_can_use_its_highest_toughness() {
    let unit =
        |effect| format!("unit Pack {effect}\nT3 Sv7+ W30\nT6 Sv7+ W1 [Character]\n6 @ S4 [Torrent] vs Pack");
    assert_eq!([means(&unit("")), means(&unit("[highest Toughness]"))], [["4"], ["2"]]);
}

#[test]
fn a_weapon_is_lost_with_the_models_that_carry_it() {
    let unit = |bearer| {
        format!(
            "unit Team\n2x Gunner: T4 Sv3+ W1\n3x Loader: T4 Sv3+ W1\n2x Gun: 6 @ S4 [Torrent{bearer}]\n\
            Team (4 models) vs T4 Sv7+\nTeam (3 models) vs T4 Sv7+"
        )
    };
    assert_eq!(means(&unit("")), ["6", "6"]);
    assert_eq!(means(&unit(", carried by Gunner")), ["3", "0"]);
    Desk::with("a.odds", unit(", carried by Gunnner"))
        .run("report a.odds")
        .refused("no model called `Gunnner`");
}

#[test]
fn amending_one_bearers_weapon_leaves_the_others_alone() {
    let file = "unit Team\n4x Hand: T4 Sv3+ W1\nBoss: T4 Sv3+ W1\n\
        Gun: 6 @ S4 [Torrent, carried by Boss]\n4x Gun: 6 @ S4 [Torrent, carried by Hand]\n\
        amend Team\n2x Gun: 12 @ S4 [Torrent, carried by Boss]\n\
        Team vs T4 Sv7+\nTeam (1 model) vs T4 Sv7+";
    assert_eq!(means(file), ["24", "12"]);
}

#[test]
fn abilities_in_round_brackets_get_advice() {
    Desk::with("a.odds", "unit Squad\n2 @ BS3+ S4 (Lethal Hits, Heavy)")
        .run("report a.odds")
        .refused("write `[Lethal Hits, Heavy]`");
}

#[test]
fn a_word_like_no_effect_gets_no_suggestion() {
    let ran = Desk::new().run("'2 @ BS3+ S4 [Quantum Bananas] vs MEQ'");
    assert_has(&ran.stderr, "help: it is left out of the odds\n");
}

#[test]
fn a_led_unit_of_characters_keeps_its_own_toughness() {
    let units = "unit Foe [highest Toughness]\nT3 Sv3+ W1 [Character]\nunit Chief leads Foe\nT4 Sv3+ W1";
    assert_eq!(means(&format!("{units}\n1 @ WS2+ S4 vs Foe and Chief")), ["5/27"]);
}

#[test]
fn rules_for_guns_do_nothing_in_melee_and_the_reverse() {
    let gun_rules = "Heavy, Melta 2, Rapid Fire 1, Conversion, +1 BS, +1 attacks: weapon Heavy";
    let table = "stationary, half range, range 18\", Sustained Hits 1";
    let file = format!(
        "6 @ WS4+ S4 vs T4 Sv7+ with {table}, {gun_rules}\n6 @ WS4+ S4 [{gun_rules}] vs T4 Sv7+ with {table}"
    );
    assert_eq!(means(&file), ["2", "2"]);
    assert!(!notes(&results("6 @ WS4+ S4 [Heavy, Melta 2] vs MEQ")[0]).contains("adds nothing"));
    assert_eq!(means("edition 10\n5 @ BS4+ S4 [Extra Attacks] vs T4 Sv7+ with +1 attacks, +1 WS"), ["3/2"]);
}

#[test]
fn an_engaged_target_is_harder_to_shoot_or_cannot_be_shot() {
    let mean = |weapon: &str, keywords: &str, more: &str| {
        means(&format!("12 @ {weapon} vs T4 Sv7+ {keywords} with target engaged{more}")).remove(0)
    };
    assert_eq!(mean("BS3+ S4", "[Vehicle]", ""), "3");
    assert_eq!(mean("BS3+ S4", "", ""), "3");
    assert_eq!(mean("WS3+ S4", "[Vehicle]", ""), "4");
    assert_eq!(mean("BS3+ S4 [Blast]", "[Monster]", ""), "0");
    assert_eq!(mean("BS3+ S4", "[Infantry]", ""), "0");
    assert_eq!(mean("BS3+ S4 [Pistol]", "[Infantry]", ", engaged"), "4");
    assert_eq!(mean("BS3+ S4 [Pistol]", "[Vehicle]", ", engaged"), "4");
    let refused = &results("2 @ BS3+ S4 vs MEQ with target engaged")[0];
    assert_has(&notes(refused), "Cannot fire at this target while it is engaged");
}

/// The Seer is the only Psyker, and the Acolytes the only Infantry.
const COVEN: &str =
    "unit Acolytes\n9x T4 Sv3+ W2 [Infantry]\nunit Seer leads Acolytes\nT4 Sv7+ W1 [Psyker]\n";

#[test]
fn in_11th_a_keyword_goes_with_its_last_model() {
    let ask = |edition, joiner| {
        let hunters = "6 @ S1 AP-6 [Torrent, Anti-Psyker 2+]";
        format!(
            "edition {edition}\n{COVEN}1 mortal wound [Precision] {joiner} {hunters} vs Acolytes and Seer"
        )
    };
    // The Seer dies, and then six shots wound on 6+, or on 2+ while his keyword lasts.
    for (edition, joiner, mean) in [(11, "and", "2"), (11, "then", "2"), (10, "and", "6"), (10, "then", "6")]
    {
        assert_eq!(means(&ask(edition, joiner)), [mean], "{edition} {joiner}");
    }
    assert_has(&notes(&results(&ask(11, "and"))[0]), "a keyword goes with the last model");
}

#[test]
fn a_plan_knows_that_a_keyword_is_lost() {
    let attackers =
        "unit Sniper\n1 mortal wound [Precision]\nunit Hunters\n6 @ S1 AP-6 [Torrent, Anti-Psyker 2+]\n";
    let plan = &results(&format!("{COVEN}{attackers}plan Sniper, Hunters vs Acolytes and Seer"))[0];
    assert_eq!(plan["fixed"]["points"], "2");
}

#[test]
fn an_army_ability_ends_with_the_keyword_that_it_needs() {
    let file = format!(
        "army Cult\nability Ward: army Psyker [Inv 4+]\n{COVEN}6 wounds AP-6 vs Acolytes and Seer\n\
         1 mortal wound [Precision] then 6 wounds AP-6 [no precision] vs Acolytes and Seer"
    );
    assert_eq!(means(&file), ["3", "7"]);
}

#[test]
fn an_attackers_dead_models_lend_no_keyword() {
    let crew =
        "unit Crew\nSpotter: T4 Sv3+ W1 [Scout]\nGunner: T4 Sv3+ W1\n6 @ BS4+ S4 [carried by Gunner]\n";
    for aid in ["ability Aid: army Scout [+1 to hit]", "ability Aid: [+1 to hit: attacker Scout]"] {
        let file = format!("{crew}{aid}\nCrew vs T4 Sv7+\nCrew (1 model) vs T4 Sv7+");
        assert_eq!(means(&file), ["2", "3/2"], "{aid}");
    }
}
