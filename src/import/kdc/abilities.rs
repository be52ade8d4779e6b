//! An encoded ability as ability lines. Encodings drop conditions, so most become options.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::bundle::Ability;
use super::conditions::{Conditions, items, keyword};
use super::tree::{Leaf, leaves};
use crate::import::names::name_or;
use crate::import::store::{StoredAbility, StoredOrigin};
use crate::notation::pattern;
use crate::systems::wh40k::{self, Clause, Effect, Reach, Rule, Start, Test};

/// Who has an ability.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Army,
    /// A unit that may join another.
    Leader,
    Unit,
}

pub(super) fn origin(ability: &Ability) -> StoredOrigin {
    match ability.ability_type.as_str() {
        "core" => StoredOrigin::CoreRule,
        "faction" => StoredOrigin::ArmyRule,
        _ => StoredOrigin::Datasheet,
    }
}

pub(super) fn stored(name: &str, ability: &Ability, origin: StoredOrigin, holder: Holder) -> StoredAbility {
    let lines = |(start, clause)| {
        wh40k::Ability { name: name_or(name, "Ability"), start, text: None, clauses: vec![clause] }.lines()
    };
    let lines = if touches_no_dice(ability) {
        Some(Vec::new())
    } else if origin == StoredOrigin::CoreRule {
        // It is known by its name, which is surer than its encoding.
        None
    } else {
        by_name(ability).map(|clause| (Start::On, clause)).or_else(|| encoded(ability, holder)).map(lines)
    };
    StoredAbility { lines, ..unencoded(name, origin) }
}

/// One of which only the name is known.
pub(super) fn unencoded(name: &str, origin: StoredOrigin) -> StoredAbility {
    StoredAbility { name: name.into(), origin, ..StoredAbility::default() }
}

fn touches_no_dice(ability: &Ability) -> bool {
    !ability.is_doubted()
        && leaves(&ability.effect, &Conditions::default()).is_some_and(|leaves| leaves.is_empty())
}

/// Where the name says what the encoding has lost.
fn by_name(ability: &Ability) -> Option<Clause> {
    static DAMAGED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^damaged:? 1\D(\d+) wounds"));
    let effect = match DAMAGED.captures(&ability.name) {
        Some(found) if ability.effect.to_string().contains("\"hit\"") => format!("Damaged {}", &found[1]),
        None if ability.name.eq_ignore_ascii_case("Fights First") => ability.name.clone(),
        _ => return None,
    };
    Some(Clause { reach: Reach::Own, choices: vec![vec![effect.parse().ok()?]] })
}

fn encoded(ability: &Ability, holder: Holder) -> Option<(Start, Clause)> {
    let is_a_choice = ability.effect["type"] == "choice";
    let trees =
        if is_a_choice { items(&ability.effect["options"]) } else { std::slice::from_ref(&ability.effect) };
    let choices: Vec<_> =
        trees.iter().map(|tree| leaves(tree, &Conditions::default())).collect::<Option<_>>()?;
    let all: Vec<_> = choices.iter().flatten().collect();
    let reach = reach(all.first()?, ability, holder);
    if all.iter().any(|leaf| self::reach(leaf, ability, holder) != reach) {
        return None;
    }
    let is_a_gift = reach == Reach::LedUnit && !is_a_choice && ability.is_always_on();
    let is_on = is_a_gift && all.iter().all(|leaf| is_trusted(leaf));
    let effects =
        |leaves: &Vec<Leaf>| leaves.iter().flat_map(|leaf| leaf.effects.clone()).collect::<Vec<Effect>>();
    let choices = choices.iter().map(effects).filter(|effects| !effects.is_empty()).collect();
    Some((if is_on { Start::On } else { Start::Off }, Clause { reach, choices }))
}

fn reach(leaf: &Leaf, ability: &Ability, holder: Holder) -> Reach {
    if holder == Holder::Army || ["all-friendly", "friendly-within-aura"].contains(&leaf.target) {
        let mut keywords = leaf.conditions.holders.clone();
        if keywords.is_empty() && holder == Holder::Army {
            keywords.extend(items(&ability.applies_to["required_keywords"]).iter().filter_map(keyword));
        }
        let all: Vec<_> = keywords.iter().map(|keyword| name_or(keyword, "")).collect();
        return Reach::Army((!all.is_empty()).then(|| Test { any_of: vec![all], negated: false }));
    }
    match holder {
        _ if !leaf.conditions.is_attached || ["self", "bearer"].contains(&leaf.target) => Reach::Own,
        Holder::Leader => Reach::LedUnit,
        _ => Reach::Unit,
    }
}

/// Only these gifts of a leader keep their conditions. A bonus to attacks often loses its phase, and Feel No
/// Pain what it is against.
fn is_trusted(leaf: &Leaf) -> bool {
    let is_plain_defence = matches!(
        (leaf.kind, leaf.target, &leaf.effects[..]),
        ("invulnerable-save", "unit", _)
            | ("roll-modifier", "attacker", [Effect { rule: Rule::ToBeHit(_), .. }])
    );
    is_plain_defence && !leaf.conditions.is_incomplete
}
