//! A weapon or a model, written as named stats.

use nom::Parser;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::peek;
use nom::sequence::terminated;

use super::Place;
use super::advice::check_save_modifier;
use super::effect::read_effect;
use super::effect_list::{Listed, read_effects};
use super::start::split_start;
use super::stats::{
    AP, ATTACKS, BALLISTIC_SKILL, CONTROL, DAMAGE, FEEL_NO_PAIN, INVULNERABLE, LEADERSHIP, MODEL, MOVE,
    RANGE, SAVE, STRENGTH, TOUGHNESS, WEAPON, WEAPON_SKILL, WOUNDS, flat_damage,
};
use crate::error::{Help, Limits, Meaning, Result, beyond};
use crate::notation::brackets::split_brackets;
use crate::notation::lex::{is_any, is_space, letters, number, spaced, through, trim};
use crate::notation::scan::{name, outside, split_at_char, split_at_words, split_once};
use crate::notation::stats::{Stats, starts_with};
use crate::notation::{Cursor, Notes};
use crate::systems::Name;
use crate::systems::wh40k::{Characteristics, Deals, Model, Phase, Rule, Stage, Weapon};

pub(crate) enum Profile {
    Weapon(Weapon),
    Model(Model),
}

pub(crate) fn is_model_stats(text: &str, limits: &Limits) -> bool {
    starts_with(text, &MODEL, limits)
}

/// The number of wounds in `D3 mortal wounds`.
fn mortal_wounds(text: &str) -> Option<&str> {
    let [(_, amount), (_, rest)] = split_at_words(text, &["mortal"])[..] else { return None };
    is_any(rest.split('[').next()?, &["wounds", "wound"]).then_some(amount)
}

/// Whether `text`, after any count, is a weapon or a model and not a name.
pub(crate) fn is_profile(text: &str, limits: &Limits) -> bool {
    split_once(text, '@').is_some()
        || is_model_stats(text, limits)
        || split_once(text, ':').is_some()
        || mortal_wounds(text).is_some()
        || starts_with(text, &WEAPON, limits)
        || split_start(text, limits).is_some()
}

/// The `5x` that `text` starts with, and the rest.
pub(crate) fn split_count(text: &str) -> (Option<i64>, &str) {
    let times = one_of("×")
        .or(terminated(one_of("xX"), peek(satisfy(|c| !c.is_lowercase() || "dtbwas".contains(c)))));
    terminated(number, spaced(times))
        .parse(text)
        .map_or((None, text), |(rest, count)| (Some(count), trim(rest)))
}

/// The same, but the `x` may be left out before a name and its colon, or before a model's stats.
pub(crate) fn split_any_count<'a>(text: &'a str, limits: &Limits) -> (Option<i64>, &'a str) {
    let bare = split_bare_count(text)
        .filter(|(_, rest)| split_once(rest, ':').is_some() || is_model_stats(rest, limits));
    bare.filter(|_| split_count(text).0.is_none())
        .map_or_else(|| split_count(text), |(count, rest)| (Some(count), rest))
}

/// The `5` of `5 Rifles`, and the rest.
pub(crate) fn split_bare_count(text: &str) -> Option<(i64, &str)> {
    let (rest, count) = terminated(number, satisfy(is_space)).parse(text).ok()?;
    trim(rest).starts_with(|c: char| c.is_alphabetic() || c == '➤').then(|| (count, trim(rest)))
}

pub(crate) fn checked_count(cursor: &Cursor, count: Option<i64>, at: &str) -> Result<u32> {
    let count = count.unwrap_or(1);
    if count == 0 {
        return Err(cursor.error(at, "a count is at least 1"));
    }
    beyond("of one thing", count as u64, u32::MAX.into())
        .map(|()| count as u32)
        .map_err(|error| error.at(&cursor.span(at)))
}

/// `text` has no count. Within a unit that is being `defined`, more is checked.
pub(crate) fn read_profile(cursor: &Cursor, notes: &mut Notes, text: &str, defined: bool) -> Result<Profile> {
    let (label, body) = split_once(text, ':').unwrap_or((&text[..0], text));
    let (label, mut parts) = (split_brackets(cursor, label)?, split_brackets(cursor, body)?);
    let name =
        (!label.plain.is_empty()).then(|| name(&label.plain.join(" "))).filter(|name| !name.key().is_empty());
    label.plain.iter().for_each(|words| cursor.means(words, || Meaning::Label));
    parts.lists = [label.lists, parts.lists].concat();
    let Some(&first) = parts.plain.first() else { return Err(cursor.error(text, "the stats are missing")) };

    if let Some(times) = label
        .plain
        .last()
        .and_then(|last| last.rsplit_once(" x"))
        .filter(|(_, times)| times.parse::<u32>().is_ok())
    {
        notes.warn(
            cursor.span(text),
            format!("`x{}` is read as part of the name", times.1),
            format!("a count goes first, as in `{}x {}`", times.1, times.0),
        );
    }

    check_round_brackets(cursor, notes, &parts.plain)?;

    let mut stats = Stats::default();
    if split_once(first, '@').is_none() && is_model_stats(first, cursor.limits) {
        parts.plain.iter().try_for_each(|stretch| stats.read(cursor, &MODEL, stretch))?;
        let listed = read_effects(cursor, notes, &parts.lists, Place::Model, defined)?;
        return Ok(Profile::Model(model_of(cursor, notes, name, &stats, listed, body)?));
    }
    let listed = read_effects(cursor, notes, &parts.lists, Place::Weapon, defined)?;
    if let Some(amount) = mortal_wounds(first) {
        parts.single(cursor, body)?;
        stats.column(cursor, &ATTACKS, amount)?;
        let wounds = Weapon::mortal_wounds(stats.dice(&ATTACKS).unwrap_or(1.into()));
        return Ok(Profile::Weapon(Weapon {
            name,
            effects: listed.effects,
            bearer: listed.bearer,
            ..wounds.during(listed.phase.unwrap_or(Phase::Shooting))
        }));
    }
    let mut start = Stage::Attacks;
    let of_attacks = || split_once(first, '@').map(|(attacks, rest)| (attacks, Stage::Attacks, rest));
    if let Some((number, stage, rest)) = split_start(first, cursor.limits).or_else(of_attacks) {
        stats.column(cursor, &ATTACKS, number)?;
        (start, parts.plain[0]) = (stage, rest);
    }
    parts.plain.iter().try_for_each(|stretch| stats.read(cursor, &WEAPON, stretch))?;
    if let Some(written) = stats.text(&DAMAGE).filter(|written| flat_damage(written) == Some(3)) {
        notes.hint_once(
            cursor.span(written),
            "`D3` among a weapon's stats is read as a flat 3 damage",
            Help::offering("write `D=3` for the flat 3, or `D=D3` for the roll", ["D=3", "D=D3"]),
        );
    }
    if let Some(written) = stats
        .text(&DAMAGE)
        .filter(|written| ["d1+", "d2+"].iter().any(|start| letters(start)(written).is_ok()))
    {
        notes.hint_once(
            cursor.span(written),
            "damage such as `D2+1` is read as a roll of a two-sided die",
            "for a flat 3, write `D=3`",
        );
    }
    Ok(Profile::Weapon(weapon_of(
        cursor,
        notes,
        name,
        start,
        &stats,
        listed,
        through(body, first, parts.plain[parts.plain.len() - 1]),
    )?))
}

/// A line that is one weapon, with no count.
pub(crate) fn read_weapon(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Weapon> {
    match read_profile(cursor, notes, text, true)? {
        Profile::Weapon(weapon) => Ok(weapon),
        Profile::Model(_) => Err(cursor.error(text, "this is a model, not a weapon")),
    }
}

/// A line that is one model, with no count.
pub(crate) fn read_model(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Model> {
    match read_profile(cursor, notes, text, true)? {
        Profile::Model(model) => Ok(model),
        Profile::Weapon(_) => Err(cursor.error(text, "this is a weapon, not a model")),
    }
}

/// Refuses `(Lethal Hits)`, which would otherwise be called a faulty stat.
fn check_round_brackets(cursor: &Cursor, notes: &mut Notes, stretches: &[&str]) -> Result<()> {
    for stretch in stretches {
        for (start, _) in outside(stretch).filter(|&(_, c)| c == '(') {
            let Some((inside, _)) = stretch[start + 1..].split_once(')') else { continue };
            if matches!(read_effect(cursor, notes, split_at_char(inside, |c| c == ',')[0]), Ok(Some(_))) {
                return Err(cursor
                    .error(
                        &stretch[start..start + inside.len() + 2],
                        "abilities go in square brackets, not round ones",
                    )
                    .help(Help::one_of([format!("[{inside}]")])));
            }
        }
    }
    Ok(())
}

pub(in crate::notation) fn weapon_of(
    cursor: &Cursor,
    notes: &mut Notes,
    name: Option<Name>,
    start: Stage,
    stats: &Stats,
    listed: Listed,
    at: &str,
) -> Result<Weapon> {
    if let Some((first, again)) = stats.text(&BALLISTIC_SKILL).zip(stats.text(&WEAPON_SKILL)) {
        return Err(cursor
            .given_twice("the skill", first, again)
            .help("a gun has BS, and a melee weapon has WS"));
    }
    check_save_modifier(cursor, notes, at, &listed.effects);
    let range = stats.number(&RANGE);
    let by_skill = stats
        .value(&WEAPON_SKILL)
        .map(|_| Phase::Melee)
        .or(stats.value(&BALLISTIC_SKILL).map(|_| Phase::Shooting));
    let phase =
        by_skill.or(listed.phase).unwrap_or(if range == Some(0) { Phase::Melee } else { Phase::Shooting });
    if listed.phase.is_some_and(|written| written != phase) {
        return Err(cursor
            .error(at, "the skill and the phase disagree")
            .help("a gun has BS, and a melee weapon has WS"));
    }
    let skill = stats.number(&BALLISTIC_SKILL).or(stats.number(&WEAPON_SKILL));
    let strength = || stats.dice(&STRENGTH).ok_or_else(|| STRENGTH.missing().at(&cursor.span(at)));
    let weapon = Weapon {
        name,
        count: 1,
        phase,
        attacks: stats.dice(&ATTACKS).unwrap_or(1.into()),
        range: range.filter(|&inches| inches > 0),
        deals: Deals::Attacks(Characteristics {
            start,
            skill: if start == Stage::Attacks { skill } else { None },
            strength: (start < Stage::Wounds).then(strength).transpose()?,
            ap: if start < Stage::Unsaved { stats.number(&AP).unwrap_or(0) } else { 0 },
            damage: stats.dice(&DAMAGE).unwrap_or(1.into()),
        }),
        effects: listed.effects,
        bearer: listed.bearer,
    };
    if start == Stage::Attacks && skill.is_none() && !weapon.has(Rule::Torrent) {
        return Err(cursor
            .error(at, "BS or WS is missing")
            .help("add it, as in `BS3+`; only a weapon with `[Torrent]` needs none"));
    }
    Ok(weapon)
}

pub(in crate::notation) fn model_of(
    cursor: &Cursor,
    notes: &mut Notes,
    name: Option<Name>,
    stats: &Stats,
    listed: Listed,
    at: &str,
) -> Result<Model> {
    let toughness = stats.number(&TOUGHNESS).ok_or_else(|| TOUGHNESS.missing().at(&cursor.span(at)))?;
    if stats.value(&SAVE).is_none() {
        notes.warn(
            cursor.span(at),
            "no Save is given, so the model has none",
            "add it, as in `Sv3+`, or write `Sv7+` for none",
        );
    }
    Ok(Model {
        name,
        count: 1,
        toughness,
        save: stats.number(&SAVE).unwrap_or(7),
        invulnerable: stats.number(&INVULNERABLE),
        wounds: stats.number(&WOUNDS),
        feel_no_pain: stats.number(&FEEL_NO_PAIN),
        movement: stats.number(&MOVE),
        objective_control: stats.number(&CONTROL),
        leadership: stats.number(&LEADERSHIP),
        keywords: listed.keywords,
        effects: listed.effects,
    })
}
