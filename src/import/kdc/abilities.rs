//! An encoded ability as ability lines. Encodings drop conditions, so most become options.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::bundle::Ability;
use super::conditions::{Conditions, items, keyword};
use super::tables::Tables;
use super::tree::{Leaf, leaves};
use crate::import::datasheet::Origin;
use crate::import::names::name_or;
use crate::import::remarks::push_new;
use crate::import::store::StoredAbility;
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

pub(super) fn origin(ability: &Ability) -> Origin {
    match ability.ability_type.as_str() {
        "core" => Origin::CoreRule,
        "faction" => Origin::ArmyRule,
        _ => Origin::Datasheet,
    }
}

/// What is understood of an ability.
struct Decoded {
    start: Start,
    clause: Clause,
    /// The data set's names for the conditions that the clause lacks.
    unsaid: Vec<String>,
}

pub(super) fn stored(
    name: &str,
    ability: &Ability,
    origin: Origin,
    holder: Holder,
    tables: &Tables,
) -> StoredAbility {
    let mut stored = unencoded(name, origin);
    if touches_no_dice(ability, tables) {
        stored.lines = Some(Vec::new());
    } else if stored.origin == Origin::CoreRule {
        // It is known by its name, which is surer than its encoding.
    } else if let Some(Decoded { start, clause, unsaid }) =
        by_name(ability).or_else(|| encoded(ability, holder, tables))
    {
        let line = wh40k::Ability::new(name_or(name, "Ability"), start, vec![clause]);
        stored.lines = Some(line.lines());
        stored.left_out = unsaid.iter().map(|condition| format!("its condition `{condition}`")).collect();
    }
    stored
}

/// One of which only the name is known.
pub(super) fn unencoded(name: &str, origin: Origin) -> StoredAbility {
    StoredAbility { name: name.into(), origin, ..StoredAbility::default() }
}

fn touches_no_dice(ability: &Ability, tables: &Tables) -> bool {
    !ability.is_doubted()
        && leaves(&ability.effect, &Conditions::default(), tables).is_some_and(|leaves| leaves.is_empty())
}

/// Where the name says what the encoding has lost.
fn by_name(ability: &Ability) -> Option<Decoded> {
    static DAMAGED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^damaged:? 1\D(\d+) wounds"));
    let rule = match DAMAGED.captures(&ability.name) {
        Some(found) if ability.effect.to_string().contains("\"hit\"") => {
            Rule::Damaged(found[1].parse().ok()?)
        }
        None if ability.name.eq_ignore_ascii_case("Fights First") => Rule::FightsFirst,
        _ => return None,
    };
    let clause = Clause { reach: Reach::Own, choices: vec![vec![rule.into()]] };
    Some(Decoded { start: Start::On, clause, unsaid: Vec::new() })
}

fn encoded(ability: &Ability, holder: Holder, tables: &Tables) -> Option<Decoded> {
    let is_a_choice = ability.effect["type"] == "choice";
    let trees =
        if is_a_choice { items(&ability.effect["options"]) } else { std::slice::from_ref(&ability.effect) };
    let choices: Vec<_> =
        trees.iter().map(|tree| leaves(tree, &Conditions::default(), tables)).collect::<Option<_>>()?;
    let all: Vec<_> = choices.iter().flatten().collect();
    let reach = reach(all.first()?, ability, holder);
    if all.iter().any(|leaf| self::reach(leaf, ability, holder) != reach) {
        return None;
    }
    let mut unsaid = Vec::new();
    for condition in all.iter().flat_map(|leaf| unsaid_by(&reach, &leaf.conditions)) {
        push_new(&mut unsaid, condition.to_owned());
    }
    let is_for_led_unit = reach == Reach::LedUnit && !is_a_choice && ability.is_always_on();
    let is_on = is_for_led_unit && unsaid.is_empty() && all.iter().all(|leaf| is_trusted(leaf));
    let effects =
        |leaves: &Vec<Leaf>| leaves.iter().flat_map(|leaf| leaf.effects.clone()).collect::<Vec<Effect>>();
    let choices = choices.iter().map(effects).filter(|effects| !effects.is_empty()).collect();
    Some(Decoded {
        start: if is_on { Start::On } else { Start::Off },
        clause: Clause { reach, choices },
        unsaid,
    })
}

/// The conditions that are neither on the effects nor in their `reach`.
fn unsaid_by<'a>(reach: &Reach, conditions: &'a Conditions) -> Vec<&'a str> {
    let mut unsaid: Vec<_> = conditions.unknown.iter().map(String::as_str).collect();
    if !conditions.holders.is_empty() && !matches!(reach, Reach::Army(_)) {
        unsaid.push("unit-has-keyword");
    }
    if conditions.is_attached && *reach != Reach::LedUnit {
        unsaid.push("is-attached");
    }
    unsaid
}

fn reach(leaf: &Leaf, ability: &Ability, holder: Holder) -> Reach {
    if holder == Holder::Army || ["all-friendly", "friendly-within-aura"].contains(&leaf.target) {
        let mut keywords = leaf.conditions.holders.clone();
        if keywords.is_empty() && holder == Holder::Army {
            keywords.extend(items(&ability.applies_to["required_keywords"]).iter().filter_map(keyword));
        }
        return Reach::Army((!keywords.is_empty()).then(|| Test { any_of: vec![keywords], negated: false }));
    }
    match holder {
        _ if !leaf.conditions.is_attached || ["self", "bearer"].contains(&leaf.target) => Reach::Own,
        Holder::Leader => Reach::LedUnit,
        _ => Reach::Unit,
    }
}

/// Only these effects of a leader keep their conditions. A bonus to attacks often loses its phase, and Feel No
/// Pain what it is against.
fn is_trusted(leaf: &Leaf) -> bool {
    matches!(
        (leaf.kind, leaf.target, &leaf.effects[..]),
        ("invulnerable-save", "unit", _)
            | ("roll-modifier", "attacker", [Effect { rule: Rule::ToBeHit(_), .. }])
    )
}
