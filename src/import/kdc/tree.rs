//! Walks an encoded effect, and gives each leaf the conditions above it.

use serde_json::Value;

use super::conditions::{Conditions, items};
use super::effects;
use super::tables::Tables;
use crate::import::remarks::push_new;
use crate::systems::wh40k::{Condition, Effect};

/// Effects that hold under the same conditions.
pub(super) struct Leaf<'a> {
    pub kind: &'a str,
    pub target: &'a str,
    pub conditions: Conditions,
    pub effects: Vec<Effect>,
}

/// Those that touch dice. `None` if any part may do so in a way that is not understood.
pub(super) fn leaves<'a>(node: &'a Value, above: &Conditions, tables: &Tables) -> Option<Vec<Leaf<'a>>> {
    match node["type"].as_str()? {
        "conditional" => {
            let mut conditions = above.clone();
            conditions.add(&node["condition"], tables);
            leaves(&node["effect"], &conditions, tables)
        }
        "sequence" => {
            let steps: Option<Vec<_>> =
                items(&node["steps"]).iter().map(|step| leaves(step, above, tables)).collect();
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

fn under(mut effect: Effect, conditions: &Conditions) -> Option<Effect> {
    // On a defence, the encodings mean now the attacker and now the unit itself.
    if effect.rule.is_defence() && !conditions.tests.is_empty() {
        return None;
    }
    for condition in conditions.phase.map(Condition::Phase).iter().chain(&conditions.tests) {
        push_new(&mut effect.conditions, condition.clone());
    }
    effect.check().ok().map(|()| effect)
}
