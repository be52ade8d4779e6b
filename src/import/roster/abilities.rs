//! The abilities and rules on a node, and where each comes from.

use super::selection::own_points;
use super::tree::Node;
use super::weapons::{holds_weapons, is_weapon};
use crate::import::datasheet::{Ability, Origin};
use crate::import::names::name_or;
use crate::notation::english::wh40k::prose::names_rule;
use crate::systems::fold;
use crate::systems::wh40k::VOCABULARY;

/// A roster links these in the same way as its army's rules.
pub(super) const CORE_RULES: [&str; 12] = [
    "deadly demise",
    "deep strike",
    "feel no pain",
    "fights first",
    "firing deck",
    "hover",
    "infiltrators",
    "leader",
    "lone operative",
    "scouts",
    "stealth",
    "support",
];

pub(super) fn of_army(forces: &[&Node], set_up: &[&Node]) -> Vec<Ability> {
    let mut all: Vec<_> =
        forces.iter().flat_map(|force| on(force, Origin::ArmyRule, Origin::ArmyRule)).collect();
    for choice in set_up {
        let origin = if fold(choice.name()).contains("detachment") {
            Origin::DetachmentRule
        } else {
            Origin::ArmyRule
        };
        for node in choice.and_below("selections") {
            all.extend(on(node, origin.clone(), origin.clone()));
        }
    }
    all
}

/// Those on a unit or a model itself.
pub(super) fn of_datasheet(node: &Node) -> Vec<Ability> {
    without_restatements(on(node, Origin::Datasheet, Origin::ArmyRule))
}

pub(super) fn of_wargear(node: &Node) -> Vec<Ability> {
    // BattleScribe does not name the group, but there an ability that costs points is an enhancement.
    let is_enhancement =
        fold(node.get("group")).contains("enhancement") || (own_points(node) > 0 && !holds_weapons(node));
    let origin = if is_enhancement { Origin::Enhancement } else { Origin::Wargear };
    let mut abilities = on(node, origin, Origin::ArmyRule);
    // The rules beside a weapon only explain its keywords.
    if holds_weapons(node) {
        abilities.retain(|ability| !ability.is_rule());
    }
    without_restatements(abilities)
}

/// Each has the origin that is given for profiles or for rules, unless it shows another.
fn on(node: &Node, of_profiles: Origin, of_rules: Origin) -> Vec<Ability> {
    let mut abilities = Vec::new();
    for profile in node.shown("profiles") {
        if is_weapon(profile) || profile.characteristic(&["T"]).is_some() {
            continue;
        }
        let name = name_or(profile.name(), "Ability");
        let origin = match profile.get("typeName") {
            "Abilities" if name.is("leader") || name.is("support") => Origin::Leader,
            "Abilities" => of_profiles.clone(),
            heading => Origin::Under(heading.into()),
        };
        let text = profile.list("characteristics").map(Node::text).collect::<Vec<_>>().join(" ");
        abilities.push(Ability::new(name, text, origin));
    }
    for rule in node.shown("rules") {
        let name = name_or(rule.name(), "Ability");
        let is_core = CORE_RULES.iter().any(|core| name.key().starts_with(core)) || is_effect(name.key());
        let origin = if is_core { Origin::CoreRule } else { of_rules.clone() };
        abilities.push(Ability::new(name, rule.text().into(), origin));
    }
    abilities
}

/// A rule such as Stealth is linked wherever an ability mentions it, and only that ability says when it holds.
fn without_restatements(mut abilities: Vec<Ability>) -> Vec<Ability> {
    let texts: Vec<_> =
        abilities.iter().filter(|ability| !ability.is_rule()).map(|it| it.text.clone()).collect();
    abilities.retain(|ability| {
        let name = ability.name.key().trim_end_matches('*');
        !(ability.is_rule() && texts.iter().any(|text| names_rule(text, &ability.name)) && is_effect(name))
    });
    abilities
}

/// Whether a rule is one that the notation has an effect for.
fn is_effect(name: &str) -> bool {
    let starts_name = |spelling: &&str| {
        let words = fold(spelling.split('{').next().unwrap_or_default());
        !words.is_empty() && name.starts_with(&words)
    };
    name.starts_with("feel no pain") || VOCABULARY.iter().flat_map(|entry| entry.spellings).any(starts_name)
}
