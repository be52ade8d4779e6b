//! The conditions of an encoded effect.

use serde_json::Value;

use super::tables::Tables;
use crate::import::names::name_or;
use crate::import::remarks::push_new;
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Phase, Rule, Test, shared_state};

/// All that must hold at one place in a tree.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    pub phase: Option<Phase>,
    /// On the target, or on what the attacker has done.
    pub tests: Vec<Condition>,
    /// The keywords of those who have the effect.
    pub holders: Vec<Name>,
    pub is_attached: bool,
    /// The data set's names for those that are not understood.
    pub unknown: Vec<String>,
}

impl Conditions {
    pub fn add(&mut self, condition: &Value, tables: &Tables) {
        if condition["operator"] == "and" {
            items(&condition["operands"]).iter().for_each(|operand| self.add(operand, tables));
        } else if let Some(test) = target_keywords(condition, tables) {
            self.tests.push(Condition::Target(test));
        } else if condition["negated"] == true || self.add_plain(condition).is_none() {
            push_new(&mut self.unknown, title(condition).into());
        }
    }

    fn add_plain(&mut self, condition: &Value) -> Option<()> {
        let parameters: Vec<_> = condition["parameters"].as_object().into_iter().flatten().collect();
        match (condition["type"].as_str()?, &parameters[..]) {
            ("phase-is" | "attack-is-type", [(_, kind)]) => {
                self.phase =
                    Some(phase(kind).filter(|&phase| self.phase.is_none_or(|above| above == phase))?);
            }
            ("is-attached" | "model-is-leader", []) => self.is_attached = true,
            ("charged-this-turn", []) => self.tests.push(Condition::Situation(Rule::Charged)),
            ("remained-stationary", []) => self.tests.push(Condition::Situation(Rule::Stationary)),
            ("unit-has-keyword", [(_, name)]) => self.holders.push(keyword(name)?),
            ("target-has-keyword", [(_, name)]) => self.tests.push(mark(name)?),
            _ => return None,
        }
        Some(())
    }
}

/// The type of a condition, or of the first in a group.
fn title(condition: &Value) -> &str {
    condition["type"].as_str().or(items(&condition["operands"]).first().map(title)).unwrap_or("unnamed")
}

pub(super) fn phase(kind: &Value) -> Option<Phase> {
    match kind.as_str()? {
        "shooting" | "ranged" => Some(Phase::Shooting),
        "fight" | "melee" => Some(Phase::Melee),
        _ => None,
    }
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A test of keywords that some datasheet has.
fn target_keywords(condition: &Value, tables: &Tables) -> Option<Test> {
    let test = match (condition["operator"].as_str(), items(&condition["operands"])) {
        (Some("not"), [operand]) => target_keywords(operand, tables).map(negated)?,
        (Some("or"), operands @ [_, ..]) => {
            let mut any_of = Vec::new();
            for operand in operands {
                any_of.extend(target_keywords(operand, tables).filter(|test| !test.negated)?.any_of);
            }
            Test { any_of, negated: false }
        }
        _ if condition["type"] == "target-has-keyword" => {
            let name = keyword(&condition["parameters"]["keyword"]).filter(|name| tables.is_keyword(name))?;
            Test::any([name.as_ref()])
        }
        _ => return None,
    };
    Some(if condition["negated"] == true { negated(test) } else { test })
}

fn negated(test: Test) -> Test {
    Test { negated: !test.negated, ..test }
}

/// The encodings give a target's passing state, such as `SPOTTED`, as a keyword. It becomes a switch.
fn mark(name: &Value) -> Option<Condition> {
    let state = |name: &str| format!("target {}", name.to_lowercase());
    let shared =
        name.as_str().and_then(|id| shared_state(&state(id)).or(shared_state(&state(&id.replace('-', " ")))));
    shared.or_else(|| Some(Name::new(&state(keyword(name)?.as_ref())))).map(Condition::when)
}

/// Some encodings have taken the word "a" for a keyword, and some have an id in its place.
pub(super) fn keyword(name: &Value) -> Option<Name> {
    let is_an_id = |name: &str| name.contains('-') && !name.contains(char::is_uppercase);
    name.as_str().filter(|name| name.trim().len() > 2 && !is_an_id(name)).map(|name| name_or(name, ""))
}
