//! One leaf of an encoded effect.

use serde_json::Value;

use super::conditions::{items, keyword, phase};
use super::weapons::ability_named;
use crate::notation::wh40k::weapon_trait;
use crate::systems::wh40k::Rule::{self, *};
use crate::systems::wh40k::{Condition, Effect, Kind, WeaponTest};

/// The kinds of leaf that touch no roll of an attack.
const HARMLESS: [&str; 16] = [
    "battle-shock-test",
    "charge-roll-modifier",
    "cp-gain",
    "cp-on-destroy",
    "cp-refund",
    "deep-strike",
    "disembark",
    "disembark-after-move",
    "fallback-and-act",
    "leadership-modifier",
    "movement-modifier",
    "objective-control-modifier",
    "remove-battle-shock",
    "strategic-reserves-arrival",
    "stratagem-cost-modifier",
    "unit-attachment",
];

/// The keys of a modifier that are heeded. Any other may narrow the effect.
const KNOWN_KEYS: [&str; 16] = [
    "ability_id",
    "attack_type",
    "invuln_sv",
    "keyword",
    "keywords",
    "operation",
    "reduction",
    "roll",
    "scope",
    "stat",
    "subset",
    "threshold",
    "value",
    "weapon_keyword",
    "weapon_name",
    "weapon_type",
];

pub(super) fn is_harmless(leaf: &Value) -> bool {
    let is_among = |value: &Value, names: &[&str]| value.as_str().is_some_and(|it| names.contains(&it));
    let modifier = &leaf["modifier"];
    is_among(&leaf["type"], &HARMLESS)
        || is_among(&modifier["roll"], &["advance", "battle-shock", "charge", "leadership"])
        || is_among(&modifier["stat"], &["Ld", "OC"])
        || is_among(&modifier["keyword_id"], &["hover", "infiltrators"])
}

/// Each with its own conditions. `None` if it is not understood.
pub(super) fn of(leaf: &Value) -> Option<Vec<Effect>> {
    let modifier = &leaf["modifier"];
    if modifier.as_object().into_iter().flatten().any(|(key, _)| !KNOWN_KEYS.contains(&key.as_str())) {
        return None;
    }
    let mut effects = match (leaf["type"].as_str()?, leaf["target"].as_str()?) {
        (kind, "attacker") => vec![on_attacker(kind, modifier)?.into()],
        (_, "defender" | "enemy-within-aura" | "all-enemy") => return None,
        ("keyword-grant", _) => granted(modifier)?,
        (kind, _) => vec![on_friend(kind, modifier)?.into()],
    };
    for effect in &mut effects {
        effect.conditions.extend(narrowing(modifier)?);
    }
    Some(effects)
}

fn narrowing(modifier: &Value) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    for kind in ["attack_type", "weapon_type"].into_iter().filter_map(|key| modifier.get(key)) {
        conditions.push(Condition::Phase(phase(kind)?));
    }
    if let Some(ability) = modifier.get("weapon_keyword") {
        let any_of = vec![weapon_trait(ability.as_str()?)?];
        conditions.push(Condition::Weapon(WeaponTest { any_of, negated: false }));
    }
    if let Some(name) = modifier.get("weapon_name") {
        conditions.push(Condition::weapon_named(keyword(name)?));
    }
    Some(conditions)
}

/// A name may have its number in it, as `Anti-Infantry 4+` has. A mark such as `Spotted` is no effect.
fn granted(modifier: &Value) -> Option<Vec<Effect>> {
    let mut effects = Vec::new();
    for name in items(&modifier["keywords"]).iter().chain(modifier.get("keyword")) {
        let effect: Effect = match modifier.get("value") {
            Some(_) => ability_named(name.as_str()?, number::<u32>(modifier, "value")?.into())?.into(),
            None => name.as_str()?.parse().ok()?,
        };
        if effect.rule.entry().kind == Kind::Situation {
            return None;
        }
        effects.push(effect);
    }
    (!effects.is_empty()).then_some(effects)
}

fn number<T: TryFrom<u64>>(modifier: &Value, key: &str) -> Option<T> {
    modifier[key].as_u64()?.try_into().ok()
}

/// What the unit does to those who attack it.
fn on_attacker(kind: &str, modifier: &Value) -> Option<Rule> {
    let subject = modifier.get("roll").or(modifier.get("stat"))?.as_str()?;
    let value: i32 = number(modifier, "value")?;
    Some(match (kind, subject, modifier["operation"].as_str()?) {
        ("roll-modifier", "hit", "subtract") => ToBeHit(-value),
        ("roll-modifier", "wound", "subtract") => ToBeWounded(-value),
        ("stat-modifier", "D", "subtract") => ReduceDamage(value.unsigned_abs()),
        ("stat-modifier", "AP", "worsen") => WorsenEnemyAp(value.unsigned_abs()),
        _ => return None,
    })
}

fn on_friend(kind: &str, modifier: &Value) -> Option<Rule> {
    let text = |key: &str| modifier[key].as_str();
    Some(match kind {
        "stat-modifier" => {
            stat(text("stat")?, text("operation")?, modifier["value"].as_i64()?.try_into().ok()?)?
        }
        "roll-modifier" => match (text("roll")?, text("operation")?) {
            ("hit", "add") => ToHit(number(modifier, "value")?),
            ("wound", "add") => ToWound(number(modifier, "value")?),
            ("hit", "crit-on") => CriticalHits(number(modifier, "value")?),
            ("wound", "crit-on") => CriticalWounds(number(modifier, "value")?),
            ("hit", "ignore-modifiers") => IgnoreHitModifiers,
            _ => return None,
        },
        "re-roll" => match (text("roll")?, text("subset")?) {
            ("hit", "ones") => RerollHitOnes,
            ("wound", "ones") => RerollWoundOnes,
            ("damage", "ones") => RerollDamageOnes,
            ("hit", "all-failures") => RerollHits,
            ("wound", "all-failures") => RerollWounds,
            ("damage", "all-failures") => RerollDamage,
            _ => return None,
        },
        "feel-no-pain" => match text("scope") {
            None => FeelNoPain(number(modifier, "threshold")?),
            Some("mortal") => FeelNoPainAgainstMortals(number(modifier, "threshold")?),
            Some("psychic") => FeelNoPainAgainstPsychic(number(modifier, "threshold")?),
            Some(_) => return None,
        },
        "invulnerable-save" => Invulnerable(number(modifier, "invuln_sv").or(number(modifier, "threshold"))?),
        "damage-reduction" if text("reduction") == Some("half") => HalfDamage,
        "damage-reduction" => ReduceDamage(number(modifier, "reduction")?),
        "ability-grant" if text("ability_id") == Some("benefit-of-cover") => BenefitOfCover,
        "fight-first" => FightsFirst,
        _ => return None,
    })
}

/// The encodings do not agree on what adding to AP, or subtracting from it, means unless the number is negative.
fn stat(stat: &str, operation: &str, value: i32) -> Option<Rule> {
    let size = value.unsigned_abs();
    Some(match (stat, operation, value) {
        ("A", "add" | "improve", 1..) => Attacks(value),
        ("S", "add" | "improve", 1..) => Strength(value),
        ("D", "add" | "improve", 1..) => Damage(size),
        ("T", "add" | "improve", 1..) => Toughness(size),
        ("W", "add" | "improve", 1..) => Wounds(size),
        ("BS", "improve", 1..) => BallisticSkill(value),
        ("WS", "improve", 1..) => WeaponSkill(value),
        ("AP", "add", ..0) | ("AP", "improve", _) => ImproveAp(size),
        ("W", "set", 1..) => SetWounds(size),
        ("Sv", "set", 1..) => Save(value.try_into().ok()?),
        _ => return None,
    })
}
