//! Walks an encoded effect, and gives each leaf the conditions above it.

use serde_json::Value;

use super::conditions::{Conditions, items};
use super::effects;
use crate::systems::wh40k::Effect;

/// Effects that hold under the same conditions.
pub(super) struct Leaf<'a> {
    pub kind: &'a str,
    pub target: &'a str,
    pub conditions: Conditions,
    pub effects: Vec<Effect>,
}

/// Those that touch dice. `None` if any part may do so in a way that is not understood.
pub(super) fn leaves<'a>(node: &'a Value, above: &Conditions) -> Option<Vec<Leaf<'a>>> {
    match node["type"].as_str()? {
        "conditional" => {
            let mut conditions = above.clone();
            conditions.add(&node["condition"]);
            leaves(&node["effect"], &conditions)
        }
        "sequence" => {
            let steps: Option<Vec<_>> =
                items(&node["steps"]).iter().map(|step| leaves(step, above)).collect();
            steps.map(|steps| steps.into_iter().flatten().collect())
        }
        _ if effects::is_harmless(node) => Some(Vec::new()),
        kind => {
            let effects = effects::of(node)?.into_iter().map(|effect| under(effect, above));
            let effects = effects.collect::<Option<_>>()?;
            Some(vec![Leaf { kind, target: node["target"].as_str()?, conditions: above.clone(), effects }])
        }
    }
}

fn under(mut text: String, conditions: &Conditions) -> Option<Effect> {
    let is_defence = text.parse::<Effect>().ok()?.rule.is_defence();
    // On a defence, the encodings mean now the attacker and now the unit itself.
    if is_defence && !conditions.tests.is_empty() {
        return None;
    }
    for condition in conditions.phase.into_iter().chain(conditions.tests.iter().map(String::as_str)) {
        let condition = format!(": {condition}");
        if !text.contains(&condition) {
            text += &condition;
        }
    }
    text.parse().ok()
}
