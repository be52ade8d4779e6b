//! One leaf of a tree, under the names of both 1.4 and 1.5.

use serde_json::Value;

use super::fields::{Fields, items};
use super::weapons::ability_named;
use crate::systems::wh40k::Rule::{self, *};
use crate::systems::wh40k::{Effect, Kind};

/// What a unit does to those who attack it.
pub(super) fn on_attackers(kind: &str, modifier: &mut Fields) -> Option<Vec<Effect>> {
    let subject = modifier.text("roll").or_else(|| modifier.text("stat"))?;
    let value = i32::from(modifier.number::<u8>("value")?);
    let rule = match (kind, subject, modifier.text("operation")?) {
        ("roll-modifier", "hit", "subtract") => ToBeHit(-value),
        ("roll-modifier", "wound", "subtract") => ToBeWounded(-value),
        ("stat-modifier", "D", "subtract") => ReduceDamage(value.unsigned_abs()),
        ("stat-modifier", "AP", "worsen") => WorsenEnemyAp(value.unsigned_abs()),
        _ => return None,
    };
    Some(vec![rule.into()])
}

/// What a unit gains.
pub(super) fn on_friends(kind: &str, modifier: &mut Fields) -> Option<Vec<Effect>> {
    let rule = match kind {
        "keyword-grant" | "weapon-ability-grant" => return weapon_abilities(modifier),
        "feel-no-pain" => return feel_no_pain(modifier),
        "stat-modifier" => {
            stat(modifier.text("stat")?, modifier.text("operation")?, modifier.number("value")?)?
        }
        "roll-modifier" => match (modifier.text("roll")?, modifier.text("operation")?) {
            ("hit", "add") => ToHit(modifier.number::<u8>("value")?.into()),
            ("wound", "add") => ToWound(modifier.number::<u8>("value")?.into()),
            ("hit", "ignore-modifiers") => IgnoreHitModifiers,
            (roll, "crit-on") => critical(roll, modifier.number("value")?)?,
            _ => return None,
        },
        "roll-result" => critical(modifier.text("roll")?, modifier.number("critical_on")?)?,
        "re-roll" => re_roll(modifier)?,
        "invulnerable-save" => {
            Invulnerable(modifier.number("invuln_sv").or_else(|| modifier.number("threshold"))?)
        }
        "damage-reduction" => match modifier.number("reduction") {
            Some(amount) => ReduceDamage(amount),
            None if modifier.text("reduction")? == "half" => HalfDamage,
            None => return None,
        },
        "ability-grant" => {
            match ["ability", "ability_id", "grant_type"].iter().find_map(|key| modifier.text(key))? {
                "benefit-of-cover" => BenefitOfCover,
                "fights-first" => FightsFirst,
                "stealth" => Stealth,
                _ => return None,
            }
        }
        "fight-first" => FightsFirst,
        _ => return None,
    };
    Some(vec![rule.into()])
}

/// A name may have its number in it, as `Anti-Infantry 4+` has. A mark such as `Spotted` is no effect.
fn weapon_abilities(modifier: &mut Fields) -> Option<Vec<Effect>> {
    let names = ["abilities", "keywords", "keyword"].iter().find_map(|key| modifier.value(key))?;
    let names = if names.is_array() { items(names) } else { std::slice::from_ref(names) };
    let value = modifier.number::<u32>("value");
    let mut effects = Vec::new();
    for name in names.iter().map(Value::as_str) {
        let effect: Effect = match value {
            Some(value) => ability_named(name?, value.into())?.into(),
            None => name?.parse().ok()?,
        };
        if matches!(effect.rule.entry().kind, Kind::Situation | Kind::Choice) {
            return None;
        }
        effects.push(effect);
    }
    (!effects.is_empty()).then_some(effects)
}

fn feel_no_pain(modifier: &mut Fields) -> Option<Vec<Effect>> {
    let roll = modifier.number("threshold")?;
    let rules = match modifier.text("against").or_else(|| modifier.text("scope")) {
        None => vec![FeelNoPain(roll)],
        Some("mortal") => vec![FeelNoPainAgainstMortals(roll)],
        Some("psychic") => vec![FeelNoPainAgainstPsychic(roll)],
        Some("psychic-and-mortal") => vec![FeelNoPainAgainstPsychic(roll), FeelNoPainAgainstMortals(roll)],
        Some(_) => return None,
    };
    Some(rules.into_iter().map(Effect::from).collect())
}

fn critical(roll: &str, least: u8) -> Option<Rule> {
    match roll {
        "hit" => Some(CriticalHits(least)),
        "wound" => Some(CriticalWounds(least)),
        _ => None,
    }
}

fn re_roll(modifier: &mut Fields) -> Option<Rule> {
    let (all, ones, one) = match modifier.text("roll")? {
        "hit" => (RerollHits, RerollHitOnes, RerollOneHit),
        "wound" => (RerollWounds, RerollWoundOnes, RerollOneWound),
        "damage" => (RerollDamage, RerollDamageOnes, RerollOneDamage),
        _ => return None,
    };
    match (modifier.text("subset").or_else(|| modifier.text("result_scope"))?, modifier.number::<u8>("count"))
    {
        ("ones", None) => Some(ones),
        ("all-failures" | "any-result", None) => Some(all),
        ("all-failures" | "any-result", Some(1)) => Some(one),
        _ => None,
    }
}

/// The trees do not agree on what adding to AP, or subtracting from it, means unless the number is negative.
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
