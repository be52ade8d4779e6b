//! What becomes of the 40kdc data set's trees, in the shapes of its versions 1.4 and 1.5.

use serde_json::{Value, json};

use crate::kdc::shown_after;

const NOT_MODELLED: &str = "# not applied: Omen";
const NO_EFFECT: &str = "# no effect on these odds: Omen";

/// The lines that name a leader's one ability, whose record has these keys.
fn read(keys: Value) -> String {
    let text = shown_after("Fog Seer", |bundle| {
        bundle["units"][3]["ability_ids"] = json!(["omen"]);
        bundle["abilities"][1].as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    });
    text.lines().filter(|line| line.contains("Omen")).map(str::trim).collect::<Vec<_>>().join("\n")
}

fn of_tree(tree: Value) -> String {
    read(json!({"effect": tree})).replace("option Omen [unchecked]: ", "")
}

fn leaf(kind: &str, target: impl Into<Value>, modifier: Value) -> Value {
    json!({"type": kind, "target": target.into(), "modifier": modifier})
}

fn to_hit(target: impl Into<Value>) -> Value {
    leaf("roll-modifier", target, json!({"roll": "hit", "operation": "add", "value": 1}))
}

fn test(kind: &str, parameters: Value) -> Value {
    json!({"type": kind, "parameters": parameters})
}

fn not(condition: Value) -> Value {
    json!({"operator": "not", "operands": [condition]})
}

fn when(condition: Value, effect: Value) -> Value {
    json!({"type": "conditional", "condition": condition, "effect": effect})
}

#[test]
fn a_target_says_whom_it_reaches() {
    let walkers = json!({"owner": "friendly", "all_of": ["Walker"], "within": {"range": {"inches": 6}}});
    let selected = json!({"type": "select-units", "selector": walkers, "effect": to_hit("selected-unit")});
    let leading = test("attachment", json!({"subject": "this-model", "role": "leading"}));
    let cases = [
        (to_hit("self"), "[+1 to hit]"),
        (to_hit("this-model"), "[+1 to hit]"),
        (to_hit("unit"), "unit [+1 to hit]"),
        (to_hit("this-unit"), "unit [+1 to hit]"),
        (when(leading, to_hit("this-unit")), "led unit [+1 to hit]"),
        (to_hit(walkers), "army Walker [+1 to hit]"),
        (selected, "army Walker [+1 to hit]"),
    ];
    for (tree, line) in cases {
        assert_eq!(of_tree(tree), line);
    }
    for target in [json!("selected-unit"), json!("defender"), json!("the-moon"), json!({"owner": "enemy"})] {
        assert_eq!(of_tree(to_hit(target.clone())), NOT_MODELLED, "{target}");
    }
}

#[test]
fn a_condition_is_kept() {
    let target_is = |keyword| test("target-has-keyword", json!({"keyword": keyword}));
    let weaker = json!({"attacker_stat": "S", "comparison": "less-than", "target_stat": "T"});
    let sides = [json!({"of": "attacker", "stat": "S"}), json!({"of": "defender", "stat": "T"})];
    let charge = json!({"event": "move-ended", "window": "turn", "filter": {"move_types": ["charge"]}});
    let cases = [
        (target_is("Monster"), "Monster"),
        (
            json!({"type": "target-has-keyword", "parameters": {"keyword": "Monster"}, "negated": true}),
            "non-Monster",
        ),
        (target_is("SPOTTED"), "when target spotted"),
        (target_is("below-half-strength"), "when target below half strength"),
        (test("attack-stat-compare", weaker.clone()), "S < T"),
        (not(test("attack-stat-compare", weaker)), "S >= T"),
        (
            test(
                "attack-compare",
                json!({"left": sides[0], "comparison": "greater-than", "right": sides[1]}),
            ),
            "S > T",
        ),
        (test("attack-is", json!({"attack_type": "melee"})), "melee"),
        (
            test("has-keyword", json!({"subject": "defender", "any_of": ["Monster", "Vehicle"]})),
            "Monster/Vehicle",
        ),
        (not(test("has-keyword", json!({"subject": "defender", "all_of": ["Fly"]}))), "non-Fly"),
        (test("strength", json!({"below": "starting"})), "when below starting strength"),
        (test("happened", charge), "charged"),
    ];
    for (condition, written) in cases {
        assert_eq!(of_tree(when(condition, to_hit("this-model"))), format!("[+1 to hit: {written}]"));
    }
}

#[test]
fn a_line_never_lacks_a_condition() {
    let conditions = [
        test("moon-is-full", json!({})),
        test("attack-is", json!({"attack_type": "melee", "only_at": "dusk"})),
        test("timing-is", json!({"timing": "on-critical-hit"})),
        test("target-has-keyword", json!({"keyword": "A"})),
        test("has-keyword", json!({"all_of": ["Walker"]})),
        json!({"type": "charged-this-turn", "negated": true}),
        not(test("attack-is", json!({"attack_type": "melee"}))),
        json!({"operator": "or", "operands": [{"type": "charged-this-turn"}, {"type": "remained-stationary"}]}),
    ];
    for condition in conditions {
        assert_eq!(of_tree(when(condition.clone(), to_hit("this-unit"))), NOT_MODELLED, "{condition}");
    }
    let mut scaled = to_hit("this-unit");
    scaled["scaling"] = json!({"per": 5});
    assert_eq!(of_tree(scaled), NOT_MODELLED);
    assert_eq!(
        of_tree(leaf("feel-no-pain", "unit", json!({"threshold": 5, "only_at": "dusk"}))),
        NOT_MODELLED
    );
    assert_eq!(read(json!({"trigger": {"event": "critical-wound"}})), NOT_MODELLED);
}

#[test]
fn the_leaves_of_version_1_5_are_read() {
    let own = |kind, modifier| of_tree(leaf(kind, "this-model", modifier));
    let granted = json!({"abilities": ["Lethal Hits"], "weapon_type": "ranged"});
    assert_eq!(own("weapon-ability-grant", granted), "[Lethal Hits: ranged]");
    let incoming = json!({"roll": "hit", "operation": "subtract", "value": 1, "incoming": true});
    assert_eq!(own("roll-modifier", incoming), "[-1 to be hit]");
    assert_eq!(own("roll-result", json!({"roll": "hit", "critical_on": 5})), "[critical hits 5+]");
    let once = json!({"roll": "wound", "result_scope": "any-result", "count": 1});
    assert_eq!(own("re-roll", once), "[re-roll one wound]");
    assert_eq!(
        own("feel-no-pain", json!({"threshold": 4, "against": "psychic"})),
        "[FNP 4+ against psychic]"
    );
    assert_eq!(own("summon-fog", json!({})), NOT_MODELLED);
}

#[test]
fn the_options_of_a_choice_stay_apart() {
    let lethal = leaf("keyword-grant", "self", json!({"keywords": ["Lethal Hits"]}));
    let mut choice = json!({"type": "choice", "options": [to_hit("self"), lethal]});
    assert_eq!(of_tree(choice.clone()), "[+1 to hit] or [Lethal Hits]");
    assert_eq!(of_tree(json!({"type": "sequence", "steps": [choice]})), NOT_MODELLED);
    choice["max_choices"] = json!(2);
    assert_eq!(of_tree(choice), NOT_MODELLED);
}

#[test]
fn what_touches_no_dice_has_no_effect_unless_it_is_a_stub() {
    let heal = leaf("heal", "this-model", json!({"amount": 1}));
    let harmless = [
        json!({"type": "dice-gated", "dice": "D6", "threshold": 4, "on_success": heal, "on_fail": null}),
        when(test("moon-is-full", json!({})), leaf("stat-modifier", "unit", json!({"stat": "M"}))),
        leaf("ability-grant", "unit", json!({"grant_type": "charge-after-advance"})),
        json!({"type": "no-effect"}),
    ];
    for tree in harmless {
        assert_eq!(of_tree(tree.clone()), NO_EFFECT, "{tree}");
    }
    assert_eq!(of_tree(leaf("ability-grant", "unit", json!({"grant_type": "shoot-again"}))), NOT_MODELLED);
    assert_eq!(read(json!({"stub": true, "effect": {"type": "no-effect"}})), NOT_MODELLED);
}
