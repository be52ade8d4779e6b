//! A weapon of the data set as lines of our notation.

use super::bundle::{Keyword, Mode, Stat, Weapon};
use super::tables::Tables;
use crate::import::remarks::push_new;
use crate::import::store::StoredWeapon;

/// One for each phase that it attacks in.
pub(super) fn stored(weapon: &Weapon, tables: &Tables) -> Vec<StoredWeapon> {
    let (melee, ranged): (Vec<_>, Vec<_>) = weapon.profiles.iter().partition(|mode| is_melee(mode));
    let mut stored = Vec::new();
    for modes in [ranged, melee].into_iter().filter(|modes| !modes.is_empty()) {
        let name = |mode| if modes.len() == 1 { weapon.name.clone() } else { mode_name(&weapon.name, mode) };
        let modes = modes.iter().map(|mode| line(&name(mode), mode, tables)).collect();
        stored.push(StoredWeapon { name: weapon.name.clone(), modes, ..StoredWeapon::default() });
    }
    stored
}

pub(super) fn is_melee(mode: &Mode) -> bool {
    matches!(&mode.range, Stat::Text(range) if range.eq_ignore_ascii_case("melee"))
}

/// A mode's own name may repeat the weapon's.
fn mode_name(weapon: &str, mode: &Mode) -> String {
    let own = match mode.name.split_at_checked(weapon.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(weapon) => rest.trim_start_matches([' ', '-', '–']),
        _ => &mode.name,
    };
    format!("{weapon} - {}", if own.is_empty() { "standard" } else { own })
}

fn line(name: &str, mode: &Mode, tables: &Tables) -> String {
    let stats = &mode.stats;
    let (range, title, skill) = if is_melee(mode) {
        ("melee".into(), "WS", stats.weapon_skill.or(stats.ballistic_skill))
    } else {
        (format!("{}\"", mode.range), "BS", stats.ballistic_skill.or(stats.weapon_skill))
    };
    let skill = skill.map(|skill| format!(" {title}{skill}+")).unwrap_or_default();
    let (attacks, strength, ap, damage) = (&stats.attacks, &stats.strength, stats.ap, &stats.damage);
    let line = format!("{name}: {attacks} @ {range}{skill} S={strength} AP{ap} D={damage}");
    let effects = effects(mode, tables);
    if effects.is_empty() { line } else { format!("{line} [{}]", effects.join(", ")) }
}

fn effects(mode: &Mode, tables: &Tables) -> Vec<String> {
    // Each `hunter` names one more of the targets that it may attack.
    let (hunters, others): (Vec<_>, Vec<_>) = mode.keywords.iter().partition(|it| it.keyword_id == "hunter");
    let targets = match &mode.target_restrictions {
        Some(restriction) => restriction.required_keywords_any.clone(),
        None => hunters.iter().filter_map(|it| it.parameters.target_keyword.clone()).collect(),
    };
    let mut effects = Vec::new();
    if !targets.is_empty() {
        effects.push(format!("Hunter: {}", targets.join("/")));
    }
    for keyword in others {
        push_new(&mut effects, effect(keyword, tables));
    }
    effects
}

fn effect(Keyword { keyword_id, parameters }: &Keyword, tables: &Tables) -> String {
    let mut effect =
        tables.weapon_keywords.get(keyword_id.as_str()).copied().unwrap_or(keyword_id).to_owned();
    if let Some(target) = &parameters.target_keyword {
        effect += &format!("-{target}");
    }
    if let Some(value) = &parameters.value {
        effect += &format!(" {value}");
    }
    if let Some(roll) = parameters.threshold {
        effect += &format!(" {roll}+");
    }
    let required = parameters.required_target_keywords_any.join("/");
    if !required.is_empty() && parameters.target_keyword.as_ref() != Some(&required) {
        effect += &format!(": {required}");
    }
    if !parameters.excluded_target_keywords.is_empty() {
        effect += &format!(": non-{}", parameters.excluded_target_keywords.join("/"));
    }
    effect
}
