//! The conditions and effects that abilities need, each worked out by hand.

use crate::rules::{means, notes};
use crate::{Desk, assert_has, results};

/// Six hits that wound on 4+, against no save: 3 on average.
fn flames(effects: &str, target: &str) -> String {
    means(&format!("Flamer: 6 @ 12\" S4 [Torrent, {effects}] vs T4 Sv7+ {target}")).remove(0)
}

#[test]
fn each_condition_holds_when_it_should() {
    let holds = |condition: &str, target: &str| flames(&format!("+1 to wound: {condition}"), target) == "4";
    for (condition, target) in [
        ("S >= T", ""),
        ("S <= T", ""),
        ("S = T", ""),
        ("weapon \"flamers\"", ""),
        ("weapon non-\"Rifle\"", ""),
        ("weapon Melta/Torrent", ""),
        ("Damage 1", ""),
        ("beyond 6\"", "with range 7\""),
        ("Fly & Psyker/Monster", "[Psyker, Fly]"),
        ("attacker non-Vehicle", ""),
    ] {
        assert!(holds(condition, target), "{condition}");
    }
    for (condition, target) in [
        ("S < T", ""),
        ("weapon \"Rifle\"", ""),
        ("weapon Psychic", ""),
        ("Damage 2", ""),
        ("beyond 6\"", "with range 6\""),
        ("beyond 6\"", ""),
        ("Fly & Psyker/Monster", "[Psyker]"),
        ("attacker Vehicle", ""),
    ] {
        assert!(!holds(condition, target), "{condition}");
    }
}

#[test]
fn a_condition_sees_what_other_effects_give() {
    assert_eq!(flames("+1 to wound: weapon Psychic", "with Psychic"), "4");
    assert_eq!(flames("+1 D", "[-1 to be wounded: Damage 1]"), "6");
    assert_eq!(flames("+1 to wound: S > T, -1 toughness", ""), "5");
}

#[test]
fn a_characteristic_is_set_before_it_is_modified() {
    assert_eq!(flames("+1 A, set attacks to 11", ""), "6");
    assert_eq!(flames("+1 S, set strength to 7", ""), "5");
    assert_eq!(flames("+1 D, set damage to 3", "[set enemy damage to 1]"), "6");
    assert_eq!(flames("+1 D", "[set enemy damage to 0]"), "0");
    assert_eq!(flames("Assault", "[+1 toughness, set toughness to 7]"), "1");
    assert_eq!(means("6 @ BS6+ S4 [set skill to 3+, set AP to -3] vs T4 Sv4+ [-1 enemy skill]"), ["3/2"]);
}

#[test]
fn more_wounds_count_before_what_is_left() {
    let file = "unit Beast [+2 wounds]\nT4 Sv7+ W3\n9 mortal wounds vs Beast\n9 mortal wounds vs Beast (4 wounds left)";
    assert_eq!(means(file), ["5", "4"]);
}

#[test]
fn a_longer_range_moves_half_range_too() {
    assert_eq!(flames("+6\" range, Melta 1", "with range 9\""), "6");
    assert_eq!(flames("+6\" range", "with range 18\""), "3");
}

#[test]
fn a_bonus_counts_models() {
    let squad = "unit Squad [+1 A per 5 models]\n10x T4 Sv7+ W1\n2 @ S4 [Torrent]";
    assert_eq!(means(&format!("{squad}\nSquad vs T4 Sv7+\nSquad (9 models) vs T4 Sv7+")), ["2", "3/2"]);
    assert_eq!(means("2 @ S4 [Torrent, +1 A per target model up to 4 times] vs 9x T4 Sv7+ W1"), ["3"]);
}

#[test]
fn each_attacker_looks_at_the_targets_strength_again() {
    let finisher = "6 @ S4 [Torrent, +1 to wound: when target below half strength]";
    let ask = |first| format!("{first} mortal wounds then {finisher} vs T4 Sv7+ W20\n");
    assert_eq!(means(&(ask(10) + &ask(11))), ["13", "15"]);
}

#[test]
fn mortal_wounds_after_the_attacks_follow_held_wounds() {
    // Coming first, they are lost in the Devastating Wound's overkill.
    let ask = |when| {
        format!(
            "1 @ S4 D=3 [Torrent, Devastating Wounds, critical wounds 2+] vs 2x T4 Sv7+ W3 with 2 mortal wounds{when}\n"
        )
    };
    assert_eq!(means(&format!("edition 10\n{}{}", ask(""), ask(" after the attacks"))), ["17/6", "9/2"]);
}

#[test]
fn a_critical_hit_can_change_its_own_wound() {
    // A sixth of the attacks do 3 damage, and a sixth more do 1; half of each wound.
    assert_eq!(means("6 @ BS5+ S4 [+2 D: critical hit] vs T4 Sv7+"), ["2"]);
    assert_eq!(means("6 @ BS5+ S4 [+2 D: critical hit, all hits are critical] vs T4 Sv7+"), ["3"]);
    let result = &results("6 @ BS5+ S4 [+2 D: critical hit] vs MEQ")[0];
    assert_has(&notes(result), "land after the others");
}

#[test]
fn an_attack_is_negated_once_a_matchup() {
    assert_eq!(
        means("1 unsaved D2 then 1 unsaved D=3 then 1 unsaved D4 vs T4 Sv7+ W20 [negate one attack]"),
        ["7"]
    );
}

#[test]
fn the_stages_start_where_the_question_does() {
    let stages = &results("4 wounds AP-1 vs T4 Sv3+")[0]["stages"];
    assert_eq!(stages.as_object().unwrap().keys().collect::<Vec<_>>(), ["wounds", "unsaved"]);
    assert_eq!(stages["unsaved"]["mean"], "2");
}

#[test]
fn a_weapon_does_not_deal_a_units_mortal_wounds() {
    Desk::new().run("2 @ BS3+ S4 [D3 mortal wounds] vs MEQ").refused("a line of their own");
}

#[test]
fn a_slip_for_a_condition_or_a_useless_effect_is_pointed_out() {
    for (effect, words) in [
        ("+1 AP: critical wund", "did you mean `critical wound`?"),
        ("+1 AP: closest targt", "did you mean `when closest target`?"),
        ("+1 wounds", "did you mean `+1 to wound`?"),
        ("FNP 5+", "put it on the target"),
        ("+1 WS", "a gun has BS"),
    ] {
        assert_has(&Desk::new().run(&format!("'2 @ BS3+ S4 [{effect}] vs MEQ'")).stderr, words);
    }
}

#[test]
fn an_ability_for_a_roll_that_is_not_made_does_not_count() {
    let unit = "unit A\n2 @ S4 [Torrent]\nability Aim: [+1 to hit]\nability Heat: [+1 to wound]";
    let counted = results(&format!("{unit}\nA vs MEQ"))[0]["abilities"].to_string();
    assert!(counted.contains("Heat") && !counted.contains("Aim"), "{counted}");
}

#[test]
fn what_the_question_sets_comes_before_a_models_own_modifier() {
    // T3 and then T4, so that six hits wound on 4+.
    assert_eq!(means("6 @ S4 [Torrent] vs T8 Sv7+ [+1 toughness] with set toughness to 3"), ["3"]);
    assert_eq!(means("9 mortal wounds vs T4 Sv7+ W1 [+1 wounds] with set wounds to 2"), ["3"]);
}

#[test]
fn a_unit_that_is_led_leads_nothing() {
    let ability = "ability Drill: led unit [+1 to wound]\n";
    let file = |of_squad, of_chief| {
        let squad = format!("unit Squad\nT4 Sv3+ W1\n6 @ S4 [Torrent]\n{of_squad}");
        format!("{squad}unit Chief leads Squad\nT4 Sv3+ W1\n{of_chief}Squad and Chief vs T4 Sv7+")
    };
    assert_eq!(means(&file(ability, "")), ["3"]);
    assert_eq!(means(&file("", ability)), ["4"]);
}

#[test]
fn damage_that_is_replaced_uses_up_no_re_roll() {
    // The first model takes 1, and the second a D6 that is re-rolled under 4.
    let target = "T4 Sv7+ W1 [set enemy damage to 1] and T4 Sv7+ W6";
    assert_eq!(means(&format!("2 unsaved D=D6 [re-roll one damage] vs {target}")), ["21/4"]);
}
