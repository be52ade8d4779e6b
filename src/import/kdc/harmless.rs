//! Telling that a tree touches no roll of an attack.

use serde_json::Value;

use super::fields::items;

/// Those of 1.4 and of 1.5. To heal or bring back a model is no part of an attack.
pub(super) const LEAVES: &[&str] = &[
    "add-unit",
    "army-rule",
    "battle-shock-test",
    "charge-roll-modifier",
    "cost-modifier",
    "cp-gain",
    "cp-on-destroy",
    "cp-refund",
    "deep-strike",
    "detection-range-modifier",
    "disembark",
    "disembark-after-move",
    "engagement-passthrough",
    "fallback-and-act",
    "heal",
    "heal-wounds",
    "leadership-modifier",
    "marker",
    "move",
    "move-modifier",
    "movement-modifier",
    "no-effect",
    "objective-control-modifier",
    "objective-sticky",
    "objective-tag",
    "pool-add-die",
    "remove-battle-shock",
    "resource-gain",
    "resurrection",
    "return-models",
    "set-battle-shock",
    "set-up",
    "split-unit",
    "state-change",
    "stratagem-cost-modifier",
    "stratagem-targeting-permission",
    "strategic-reserves-arrival",
    "test",
    "test-exemption",
    "transport-capacity",
    "transport-capacity-conversion",
    "unit-attachment",
    "unit-division",
];

/// The nodes that only say when, to whom or on what roll the effects inside them apply.
pub(super) const BRANCHES: &[&str] = &[
    "ability-part",
    "aura",
    "choice",
    "conditional",
    "dice-gated",
    "dice-table",
    "for-each-unit",
    "named-effect",
    "rules-bundle",
    "select-units",
    "sequence",
    "stance-select",
];

const ROLLS: &[&str] = &["advance", "battle-shock", "charge", "desperate-escape", "leadership", "surge"];
const STATS: &[&str] = &["M", "Ld", "OC", "detection-range"];

/// What is granted or forbidden has an id in free words, such as `charge-after-advance`. It is harmless if it
/// has a word of the first list, and otherwise only words of the second.
const TOPICS: &[&str] = &[
    "advance",
    "army",
    "back",
    "charge",
    "deploy",
    "deployment",
    "detection",
    "disembark",
    "embark",
    "enhancements",
    "fallback",
    "heal",
    "hover",
    "infiltrators",
    "ingress",
    "leader",
    "lone",
    "move",
    "redeploy",
    "reinforcement",
    "reinforcements",
    "reserve",
    "reserves",
    "scouts",
    "shock",
    "strike",
    "support",
    "walker",
    "warlord",
];
const OTHER_WORDS: &[&str] = &[
    "act",
    "after",
    "and",
    "any",
    "at",
    "battle",
    "be",
    "cannot",
    "composition",
    "constraint",
    "deck",
    "deep",
    "denial",
    "end",
    "enter",
    "exempt",
    "fall",
    "heavy",
    "in",
    "into",
    "limit",
    "modifier",
    "must",
    "no",
    "of",
    "operative",
    "or",
    "perform",
    "place",
    "prevent",
    "range",
    "reactive",
    "receive",
    "remove",
    "rule",
    "setup",
    "shoot",
    "start",
    "strategic",
    "super",
    "test",
    "to",
    "turns",
    "wounds",
];

pub(super) fn is_harmless(node: &Value) -> bool {
    let is_among = |value: &Value, names: &[&str]| value.as_str().is_some_and(|it| names.contains(&it));
    let modifier = &node["modifier"];
    if is_among(&node["type"], BRANCHES) {
        let inner = inside(node);
        return !inner.is_empty() && inner.into_iter().all(is_harmless);
    }
    match node["type"].as_str().unwrap_or_default() {
        "roll-modifier" | "re-roll" | "roll-result" | "auto-result" => is_among(&modifier["roll"], ROLLS),
        "stat-modifier" => is_among(&modifier["stat"], STATS),
        "permission" => {
            modifier["as_if"].is_null()
                && (modifier["after"].is_array() || is_harmless_id(&modifier["activity"]))
        }
        "ability-grant" | "attack-restriction" | "rule-state" | "unit-keyword" => {
            let keys = ["ability", "ability_id", "grant_type", "keyword_id", "restriction", "rule"];
            keys.iter().find_map(|key| modifier.get(key)).is_some_and(is_harmless_id)
        }
        kind => LEAVES.contains(&kind),
    }
}

/// The effects in a branch. An option or an outcome may have a name beside its effect.
pub(super) fn inside(branch: &Value) -> Vec<&Value> {
    let mut inner =
        vec![&branch["effect"], &branch["on_success"], &branch["on_fail"], &branch["modifier"]["effect"]];
    inner.retain(|node| !node.is_null());
    for item in ["steps", "options", "outcomes"].iter().flat_map(|key| items(&branch[key])) {
        inner.push(if item["type"].is_null() { &item["effect"] } else { item });
    }
    inner
}

fn is_harmless_id(id: &Value) -> bool {
    let words: Vec<_> = id.as_str().unwrap_or_default().split('-').collect();
    let is_known =
        |word: &&str| TOPICS.contains(word) || OTHER_WORDS.contains(word) || word.parse::<u8>().is_ok();
    words.iter().any(|word| TOPICS.contains(word)) && words.iter().all(is_known)
}
