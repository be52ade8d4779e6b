//! The conditions of an encoded effect, in our notation.

use serde_json::Value;

/// All that must hold at one place in a tree.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    /// `ranged` or `melee`.
    pub phase: Option<&'static str>,
    /// On the target, or on what the attacker has done.
    pub tests: Vec<String>,
    /// The keywords of those who have the effect.
    pub holders: Vec<String>,
    pub is_attached: bool,
    /// One is not understood, so the player must say when the effect holds.
    pub is_incomplete: bool,
}

impl Conditions {
    pub fn add(&mut self, condition: &Value) {
        if condition["operator"] == "and" {
            items(&condition["operands"]).iter().for_each(|operand| self.add(operand));
        } else if let Some(keywords) = target_keywords(condition) {
            self.tests.push(keywords);
        } else if condition["negated"] == true || self.add_plain(condition).is_none() {
            self.is_incomplete = true;
        }
    }

    fn add_plain(&mut self, condition: &Value) -> Option<()> {
        let parameters: Vec<_> = condition["parameters"].as_object().into_iter().flatten().collect();
        match (condition["type"].as_str()?, &parameters[..]) {
            ("phase-is" | "attack-is-type", [(_, kind)]) => self.phase = Some(phase(kind)?),
            ("is-attached" | "model-is-leader", []) => self.is_attached = true,
            ("charged-this-turn", []) => self.tests.push("charged".into()),
            ("remained-stationary", []) => self.tests.push("stationary".into()),
            ("unit-has-keyword", [(_, name)]) => {
                self.holders.push(keyword(name)?);
                self.is_incomplete = true;
            }
            _ => return None,
        }
        Some(())
    }
}

pub(super) fn phase(kind: &Value) -> Option<&'static str> {
    match kind.as_str()? {
        "shooting" | "ranged" => Some("ranged"),
        "fight" | "melee" => Some("melee"),
        _ => None,
    }
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A test of the target's keywords, as in `non-Monster/Vehicle`.
fn target_keywords(condition: &Value) -> Option<String> {
    match (condition["operator"].as_str(), items(&condition["operands"])) {
        (Some("not"), [operand]) => any_of(operand).map(|keywords| format!("non-{keywords}")),
        _ => any_of(condition),
    }
}

fn any_of(condition: &Value) -> Option<String> {
    if condition["operator"] == "or" {
        let each: Option<Vec<_>> = items(&condition["operands"]).iter().map(any_of).collect();
        return each.map(|keywords| keywords.join("/"));
    }
    let is_plain = condition["type"] == "target-has-keyword" && condition["negated"] != true;
    keyword(&condition["parameters"]["keyword"]).filter(|_| is_plain)
}

/// Some encodings have taken the word "a" for a keyword, and some have an id in its place.
pub(super) fn keyword(name: &Value) -> Option<String> {
    let is_an_id = |name: &str| name.contains('-') && !name.contains(char::is_uppercase);
    name.as_str().filter(|name| name.len() > 2 && !is_an_id(name)).map(String::from)
}
