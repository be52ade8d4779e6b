//! One leaf of an encoded effect, in our notation.

use serde_json::Value;

use super::conditions::{items, phase};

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
pub(super) fn of(leaf: &Value) -> Option<Vec<String>> {
    let modifier = &leaf["modifier"];
    if modifier.as_object().into_iter().flatten().any(|(key, _)| !KNOWN_KEYS.contains(&key.as_str())) {
        return None;
    }
    let effects = match (leaf["type"].as_str()?, leaf["target"].as_str()?) {
        (kind, "attacker") => vec![on_attacker(kind, modifier)?],
        (_, "defender" | "enemy-within-aura" | "all-enemy") => return None,
        ("keyword-grant", _) => granted(modifier)?,
        (kind, _) => vec![on_friend(kind, modifier)?],
    };
    let narrowing = narrowing(modifier)?;
    Some(effects.into_iter().map(|effect| effect + &narrowing).collect())
}

fn narrowing(modifier: &Value) -> Option<String> {
    let mut conditions = String::new();
    for kind in ["attack_type", "weapon_type"].into_iter().filter_map(|key| modifier.get(key)) {
        conditions += &format!(": {}", phase(kind)?);
    }
    if let Some(keyword) = modifier.get("weapon_keyword") {
        conditions += &format!(": weapon {}", keyword.as_str()?);
    }
    if let Some(name) = modifier.get("weapon_name") {
        conditions += &format!(": weapon \"{}\"", super::conditions::keyword(name)?);
    }
    Some(conditions)
}

fn granted(modifier: &Value) -> Option<Vec<String>> {
    let value = modifier.get("value").map(|value| format!(" {value}")).unwrap_or_default();
    let names = items(&modifier["keywords"]).iter().chain(modifier.get("keyword"));
    let effects: Option<Vec<_>> = names.map(|name| Some(format!("{}{value}", name.as_str()?))).collect();
    effects.filter(|effects| !effects.is_empty())
}

/// What the unit does to those who attack it.
fn on_attacker(kind: &str, modifier: &Value) -> Option<String> {
    let subject = modifier.get("roll").or(modifier.get("stat"))?.as_str()?;
    let value = modifier["value"].as_u64()?;
    Some(match (kind, subject, modifier["operation"].as_str()?) {
        ("roll-modifier", "hit", "subtract") => format!("-{value} to be hit"),
        ("roll-modifier", "wound", "subtract") => format!("-{value} to be wounded"),
        ("stat-modifier", "D", "subtract") => format!("-{value} damage"),
        ("stat-modifier", "AP", "worsen") => format!("worsen enemy AP by {value}"),
        _ => return None,
    })
}

fn on_friend(kind: &str, modifier: &Value) -> Option<String> {
    let text = |key: &str| modifier[key].as_str();
    let number = |key: &str| modifier[key].as_u64();
    Some(match kind {
        "stat-modifier" => stat(text("stat")?, text("operation")?, modifier["value"].as_i64()?)?,
        "roll-modifier" => match (text("roll")?, text("operation")?) {
            (roll @ ("hit" | "wound"), "add") => format!("+{} to {roll}", number("value")?),
            (roll @ ("hit" | "wound"), "crit-on") => format!("critical {roll}s {}+", number("value")?),
            ("hit", "ignore-modifiers") => "ignore hit modifiers".into(),
            _ => return None,
        },
        "re-roll" => match (text("roll")?, text("subset")?) {
            (roll @ ("hit" | "wound" | "damage"), "ones") => format!("re-roll {roll} 1s"),
            (roll @ ("hit" | "wound"), "all-failures") => format!("re-roll {roll}s"),
            ("damage", "all-failures") => "re-roll damage".into(),
            _ => return None,
        },
        "feel-no-pain" => match text("scope") {
            None => format!("FNP {}+", number("threshold")?),
            Some("mortal") => format!("FNP {}+ against mortal wounds", number("threshold")?),
            Some("psychic") => format!("FNP {}+ against psychic", number("threshold")?),
            Some(_) => return None,
        },
        "invulnerable-save" => format!("Inv {}+", number("invuln_sv").or(number("threshold"))?),
        "damage-reduction" if text("reduction") == Some("half") => "half damage".into(),
        "damage-reduction" => format!("-{} damage", number("reduction")?),
        "ability-grant" if text("ability_id") == Some("benefit-of-cover") => "benefit of cover".into(),
        "fight-first" => "Fights First".into(),
        _ => return None,
    })
}

/// The encodings do not agree on what adding to AP, or subtracting from it, means unless the number is negative.
fn stat(stat: &str, operation: &str, value: i64) -> Option<String> {
    Some(match (stat, operation, value) {
        ("A" | "S" | "D" | "T" | "W", "add" | "improve", 1..) => format!("+{value} {stat}"),
        ("BS" | "WS", "improve", 1..) => format!("+{value} {stat}"),
        ("AP", "add", ..0) | ("AP", "improve", _) => format!("improve AP by {}", value.unsigned_abs()),
        ("W", "set", 1..) => format!("set wounds to {value}"),
        ("Sv", "set", 1..) => format!("Sv {value}+"),
        _ => return None,
    })
}
