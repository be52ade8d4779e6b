//! The conditions of a tree, under the names of both 1.4 and 1.5.

use serde_json::{Value, json};

use super::fields::{Fields, items, keyword, keywords};
use crate::dice::Comparison;
use crate::import::remarks::push_new;
use crate::notation::wh40k::{is_common_keyword, weapon_trait};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Phase, Rule, Test, WeaponTest, shared_state};

/// What 1.4 gives as a target's keyword, and is a passing state.
const MARKS: [&str; 2] = ["afflicted", "spotted"];

/// All that must hold at one place in a tree.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    pub on_effects: Vec<Condition>,
    /// The keywords of the units that have the effect.
    pub holders: Vec<Name>,
    pub is_leading: bool,
}

impl Conditions {
    /// `None` if it cannot be said whole.
    pub fn add(&mut self, condition: &Value) -> Option<()> {
        if let Some(test) = target_keywords(condition) {
            push_new(&mut self.on_effects, Condition::Target(test));
        } else if let Some(comparison) = strength(condition) {
            push_new(&mut self.on_effects, Condition::Strength(comparison));
        } else if condition["negated"] == true {
            return None;
        } else if condition["operator"] == "and" {
            items(&condition["operands"]).iter().try_for_each(|operand| self.add(operand))?;
        } else {
            let mut parameters = Fields::of(&condition["parameters"]);
            self.add_plain(condition["type"].as_str()?, &mut parameters)?;
            parameters.finish(())?;
        }
        Some(())
    }

    fn add_plain(&mut self, kind: &str, parameters: &mut Fields) -> Option<()> {
        let whose = match parameters.text("subject") {
            None | Some("self" | "this-model" | "this-unit" | "recipient") => "",
            Some("target" | "defender") => "target ",
            Some(_) => return None,
        };
        let state = |name: &str| shared_state(&format!("{whose}{name}")).map(Condition::when);
        let condition = match (kind, whose) {
            // The player who switches it on says that its moment has come.
            ("player-turn-is", "") => return parameters.text("turn").map(drop),
            ("timing-is", "") => return is_a_moment(parameters.text("timing")?).then_some(()),
            ("is-attached" | "model-is-leader" | "attachment", "") => {
                self.is_leading = kind != "attachment" || parameters.text("role")? == "leading";
                return self.is_leading.then_some(());
            }
            ("unit-has-keyword" | "has-keyword", "") => {
                self.holders.extend(parameters.take("keyword", keyword));
                self.holders.extend(parameters.take("all_of", keywords).into_iter().flatten());
                return Some(());
            }
            ("attack-is-type" | "attack-is", "") => return self.add_weapons(parameters),
            ("phase-is", "") => Condition::Phase(parameters.take("phase", phase)?),
            ("charged-this-turn", "") => Condition::Situation(Rule::Charged),
            ("remained-stationary", "") => Condition::Situation(Rule::Stationary),
            ("happened", "") => Condition::Situation(movement(parameters)?),
            ("unit-below-half-strength", _) => state("below half strength")?,
            ("unit-below-starting-strength", _) => state("below starting strength")?,
            ("strength", _) => state(&format!("below {} strength", parameters.text("below")?))?,
            ("is-battle-shocked", _) => state("battle-shocked")?,
            ("unit-state", _) => state(parameters.text("state")?)?,
            ("within-range-of-objective", _) => state("on objective")?,
            ("target-has-keyword", "") => mark(parameters.text("keyword")?)?,
            ("unit-has-tag" | "designated", "target ") => mark(parameters.text("tag")?)?,
            _ => return None,
        };
        self.push(condition)
    }

    /// Takes the keys that say which attacks or weapons are meant.
    pub fn add_weapons(&mut self, fields: &mut Fields) -> Option<()> {
        for key in ["attack_type", "weapon_type"] {
            fields.take(key, phase).map_or(Some(()), |phase| self.push(Condition::Phase(phase)))?;
        }
        if let Some(ability) = fields.take("weapon_keyword", |name| weapon_trait(name.as_str()?)) {
            self.push(Condition::Weapon(WeaponTest { any_of: vec![ability], negated: false }))?;
        }
        fields.take("weapon_name", keyword).map_or(Some(()), |name| self.push(Condition::weapon_named(name)))
    }

    /// No attack is in two phases.
    fn push(&mut self, condition: Condition) -> Option<()> {
        push_new(&mut self.on_effects, condition);
        (self.on_effects.iter().filter(|it| matches!(it, Condition::Phase(_))).count() < 2).then_some(())
    }
}

/// Whether an event is a time to use a rule. Any other, such as a critical hit, is a condition on an attack.
pub(super) fn is_a_moment(event: &str) -> bool {
    event.split('-').any(|word| ["selected", "start", "started", "once"].contains(&word))
}

fn phase(kind: &Value) -> Option<Phase> {
    match kind.as_str()? {
        "shooting" | "ranged" => Some(Phase::Shooting),
        "fight" | "melee" => Some(Phase::Melee),
        _ => None,
    }
}

fn movement(parameters: &mut Fields) -> Option<Rule> {
    if (parameters.text("event")?, parameters.text("window")?) != ("move-ended", "turn") {
        return None;
    }
    let filter = parameters.value("filter")?;
    let moves = [("charge", Rule::Charged), ("remain-stationary", Rule::Stationary)];
    moves.into_iter().find(|(kind, _)| *filter == json!({"move_types": [kind]})).map(|(_, rule)| rule)
}

/// A target's passing state becomes a switch.
fn mark(tag: &str) -> Option<Condition> {
    let tag = tag.to_lowercase();
    let shared = [&tag, &tag.replace('-', " ")].map(|name| shared_state(&format!("target {name}")));
    let own = MARKS.contains(&tag.as_str()).then(|| Name::new(&format!("target {tag}")));
    shared.into_iter().flatten().chain(own).next().map(Condition::when)
}

/// The condition inside any negations, and whether it is negated.
fn unnegated(condition: &Value) -> (&Value, bool) {
    let (inner, is_negated) = match (condition["operator"].as_str(), items(&condition["operands"])) {
        (Some("not"), [operand]) => {
            let (inner, is_negated) = unnegated(operand);
            (inner, !is_negated)
        }
        _ => (condition, false),
    };
    (inner, is_negated != (condition["negated"] == true))
}

/// Only a common keyword is taken, as a faction's is often that of the rule's own side.
fn target_keywords(condition: &Value) -> Option<Test> {
    let (condition, negated) = unnegated(condition);
    let mut any_of = Vec::new();
    let mut parameters = Fields::of(&condition["parameters"]);
    if condition["operator"] == "or" {
        for operand in items(&condition["operands"]) {
            any_of.extend(target_keywords(operand).filter(|test| !test.negated)?.any_of);
        }
    } else if condition["type"] == "target-has-keyword" {
        any_of.push(vec![parameters.take("keyword", keyword)?]);
    } else if condition["type"] == "has-keyword" && parameters.text("subject")? == "defender" {
        any_of = match parameters.take("all_of", keywords) {
            Some(all) => vec![all],
            None => parameters.take("any_of", keywords)?.into_iter().map(|name| vec![name]).collect(),
        };
    }
    let is_known = |all: &Vec<Name>| !all.is_empty() && all.iter().all(|name| is_common_keyword(name.key()));
    if any_of.is_empty() || !any_of.iter().all(is_known) {
        return None;
    }
    parameters.finish(Test { any_of, negated })
}

/// How the attack's Strength compares with the target's Toughness.
fn strength(condition: &Value) -> Option<Comparison> {
    let (condition, is_negated) = unnegated(condition);
    let mut parameters = Fields::of(&condition["parameters"]);
    let is_of_strength = match condition["type"].as_str()? {
        "attack-stat-compare" => {
            (parameters.text("attacker_stat")?, parameters.text("target_stat")?) == ("S", "T")
        }
        "attack-compare" => {
            *parameters.value("left")? == json!({"of": "attacker", "stat": "S"})
                && *parameters.value("right")? == json!({"of": "defender", "stat": "T"})
        }
        _ => false,
    };
    let comparison = match (parameters.text("comparison")?, is_negated) {
        _ if !is_of_strength => return None,
        ("less-than", false) | ("greater-or-equal", true) => Comparison::Less,
        ("less-or-equal", false) | ("greater-than", true) => Comparison::AtMost,
        ("greater-or-equal", false) | ("less-than", true) => Comparison::AtLeast,
        ("greater-than", false) | ("less-or-equal", true) => Comparison::Greater,
        _ => return None,
    };
    parameters.finish(comparison)
}
