//! A weapon of the data set as a stored one.

use super::bundle::{self, Keyword, Mode, Stat};
use super::tables::Tables;
use crate::dice::Dice;
use crate::import::names::name_or;
use crate::import::remarks::push_new;
use crate::import::store::StoredWeapon;
use crate::notation::bracketed;
use crate::notation::wh40k::weapon_trait;
use crate::systems::wh40k::{
    Characteristics, Deals, Effect, Omission, Phase, Rule, Stage, Value, Weapon, WeaponTrait,
};

/// One for each phase that it attacks in. A mode whose stats cannot be read is added to `unapplied`.
pub(super) fn stored(
    weapon: &bundle::Weapon,
    tables: &Tables,
    unapplied: &mut Vec<String>,
) -> Vec<StoredWeapon> {
    let (melee, ranged): (Vec<_>, Vec<_>) = weapon.profiles.iter().partition(|mode| is_melee(mode));
    let mut stored = Vec::new();
    for modes in [ranged, melee].into_iter().filter(|modes| !modes.is_empty()) {
        let mut lines = Vec::new();
        for mode in &modes {
            let name = if modes.len() == 1 { weapon.name.clone() } else { mode_name(&weapon.name, mode) };
            let Some(profile) = profile(mode) else {
                push_new(unapplied, Omission::LeftOut(name_or(&name, "Weapon")).to_string());
                continue;
            };
            let (effects, unknown) = effects(mode, tables);
            let profile = Weapon { name: Some(name_or(&name, "Weapon")), effects, ..profile };
            // The unknown abilities stay in the line, so that whoever reads it is told of them.
            lines.push(format!("{profile}{}", bracketed(unknown)));
        }
        stored.push(StoredWeapon { name: weapon.name.clone(), modes: lines, ..StoredWeapon::default() });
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

fn dice(stat: &Stat) -> Option<Dice> {
    match stat {
        Stat::Number(number) => Some((*number).into()),
        Stat::Text(text) => text.parse().ok(),
    }
}

fn profile(mode: &Mode) -> Option<Weapon> {
    let stats = &mode.stats;
    let (phase, range, skill) = if is_melee(mode) {
        (Phase::Melee, None, stats.weapon_skill.or(stats.ballistic_skill))
    } else {
        let inches = dice(&mode.range)?.fixed()?.try_into().ok()?;
        (Phase::Shooting, Some(inches), stats.ballistic_skill.or(stats.weapon_skill))
    };
    let characteristics = Characteristics {
        start: Stage::Attacks,
        skill: skill.map(u8::try_from).transpose().ok()?,
        strength: Some(dice(&stats.strength)?),
        ap: stats.ap.unsigned_abs(),
        damage: dice(&stats.damage)?,
    };
    Some(Weapon { phase, range, ..Weapon::new(dice(&stats.attacks)?, Deals::Attacks(characteristics)) })
}

/// Those that are understood, and the names of the rest.
fn effects(mode: &Mode, tables: &Tables) -> (Vec<Effect>, Vec<String>) {
    // Each `hunter` names one more of the targets that it may attack.
    let (hunters, others): (Vec<_>, Vec<_>) = mode.keywords.iter().partition(|it| it.keyword_id == "hunter");
    let targets = match &mode.target_restrictions {
        Some(restriction) => restriction.required_keywords_any.clone(),
        None => hunters.iter().filter_map(|it| it.parameters.target_keyword.clone()).collect(),
    };
    let (mut effects, mut unknown) = (Vec::new(), Vec::new());
    if !targets.is_empty() {
        effects.push(Effect::from(Rule::Hunter).against(each_keyword(&targets)));
    }
    for keyword in others {
        let id = keyword.keyword_id.as_str();
        let name = tables.weapon_keywords.get(id).copied().unwrap_or(id);
        match effect(name, keyword) {
            Some(effect) => push_new(&mut effects, effect),
            None => push_new(&mut unknown, keyword_title(name, keyword)),
        }
    }
    (effects, unknown)
}

/// An ability with parameters is marked, or its bare name might be read back as one that is known.
fn keyword_title(name: &str, Keyword { parameters, .. }: &Keyword) -> String {
    let is_bare =
        parameters.value.is_none() && parameters.threshold.is_none() && parameters.target_keyword.is_none();
    if is_bare { name.into() } else { format!("{name} with unknown values") }
}

/// One keyword of the data set may be several, as `MONSTER/VEHICLE` is.
fn each_keyword(keywords: &[String]) -> impl Iterator<Item = &str> {
    keywords.iter().flat_map(|keyword| keyword.split('/'))
}

fn effect(name: &str, Keyword { keyword_id, parameters }: &Keyword) -> Option<Effect> {
    let mut effect: Effect = match (&parameters.target_keyword, parameters.threshold, &parameters.value) {
        (Some(target), Some(roll), None) if keyword_id == "anti" => {
            Effect::from(Rule::Anti(roll.try_into().ok()?)).against(target.split('/'))
        }
        (None, None, Some(value)) => ability_named(name, dice(value)?)?.into(),
        (None, None, None) => name.parse().ok()?,
        _ => return None,
    };
    let (required, excluded) =
        (&parameters.required_target_keywords_any, &parameters.excluded_target_keywords);
    if !required.is_empty() && parameters.target_keyword != Some(required.join("/")) {
        effect = effect.against(each_keyword(required));
    }
    if !excluded.is_empty() {
        effect = effect.except_against(each_keyword(excluded));
    }
    effect.check().ok().map(|()| effect)
}

/// The weapon ability that has this name and takes a value.
pub(super) fn ability_named(name: &str, value: Dice) -> Option<Rule> {
    let WeaponTrait::With(rule) = weapon_trait(name)? else { return None };
    let value = match rule.value()? {
        Value::Number(_) => Value::Number(value.fixed()?),
        Value::Dice(_) => Value::Dice(value),
    };
    (rule.entry().build)(Some(value))
}
