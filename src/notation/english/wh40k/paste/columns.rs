//! Stats from columns, where a column's place says which stat it is.

use nom::character::complete::one_of;
use nom::combinator::opt;

use super::cell::is_blank;
use crate::error::Result;
use crate::notation::lex::{roll, whole};
use crate::notation::stats::Stats;
use crate::notation::wh40k::Listed;
use crate::notation::wh40k::condition::phase;
use crate::notation::wh40k::profile::{model_of, weapon_of};
use crate::notation::wh40k::stats::{
    AP, ATTACKS, BALLISTIC_SKILL, CONTROL, DAMAGE, INVULNERABLE, LEADERSHIP, MOVE, RANGE, SAVE, STRENGTH,
    TOUGHNESS, WEAPON_SKILL, WOUNDS,
};
use crate::notation::{Cursor, Notes};
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Model, Phase, RollNeeded, Rule, Stage, Weapon};

/// From Range, A, skill, S, AP and D. Here `D3` is a roll.
pub(crate) fn weapon_columns(
    cursor: &Cursor,
    notes: &mut Notes,
    name: Option<Name>,
    phase: Phase,
    columns: [&str; 6],
    listed: Listed,
) -> Result<Weapon> {
    let [range, attacks, skill, strength, ap, damage] = columns;
    let mut stats = Stats::default();
    let optional = [
        (&RANGE, if phase == Phase::Melee { "" } else { range }),
        (if phase == Phase::Melee { &WEAPON_SKILL } else { &BALLISTIC_SKILL }, skill),
        (&AP, ap),
    ];
    let given = optional.into_iter().filter(|(_, column)| !is_blank(column));
    for (stat, column) in
        [(&ATTACKS, attacks), (&STRENGTH, strength), (&DAMAGE, damage)].into_iter().chain(given)
    {
        stats.column(cursor, stat, column)?;
    }
    weapon_of(cursor, notes, name, Stage::Attacks, &stats, Listed { phase: Some(phase), ..listed }, skill)
}

/// From M, T, Sv, W, Ld, OC and InSv.
pub(crate) fn model_columns(
    cursor: &Cursor,
    notes: &mut Notes,
    name: Option<Name>,
    columns: [&str; 7],
    mut listed: Listed,
) -> Result<Model> {
    let [movement, toughness, save, wounds, leadership, control, invulnerable] = columns;
    let mut stats = Stats::default();
    for (stat, column) in
        [(&TOUGHNESS, toughness), (&SAVE, if is_blank(save) { "7+" } else { save }), (&WOUNDS, wounds)]
    {
        stats.column(cursor, stat, column)?;
    }
    for (stat, column) in [(&MOVE, movement), (&LEADERSHIP, leadership), (&CONTROL, control)] {
        // An attack needs none of these, so one such as `20+"` or `-` is only left unknown.
        stats.column(cursor, stat, column).ok();
    }
    if invulnerable.contains(['(', '*']) {
        listed.effects.extend(invulnerable_save(cursor, notes, invulnerable)?);
    } else if !is_blank(invulnerable) {
        stats.column(cursor, &INVULNERABLE, invulnerable)?;
    }
    model_of(cursor, notes, name, &stats, listed, toughness)
}

/// `4+` or `4+ (Ranged)`. `None` if it has any other condition.
pub(super) fn invulnerable_save(cursor: &Cursor, notes: &mut Notes, save: &str) -> Result<Option<Effect>> {
    let (needed, condition) = save.split_at(save.find(['(', '*']).unwrap_or(save.len()));
    let Some((roll, _)) = whole((roll, opt(one_of("+"))), needed) else {
        return Err(cursor.error(save, format!("`{save}` cannot be read as an invulnerable save")));
    };
    let only = phase(condition.trim_matches(|c| "()* ".contains(c)));
    if only.is_none() && !condition.is_empty() {
        limited_save(cursor, notes, save);
        return Ok(None);
    }
    let roll = RollNeeded::new(roll).map_err(|error| error.at(&cursor.span(needed)))?;
    let effect = Effect::from(Rule::Invulnerable(roll.get()));
    Ok(Some(match only {
        Some(phase) => effect.during(phase),
        None => effect,
    }))
}

pub(super) fn limited_save(cursor: &Cursor, notes: &mut Notes, save: &str) {
    let help = "if it holds against shooting alone, write `[Inv 5+ against ranged]`";
    notes.warn(
        cursor.span(save),
        format!("the invulnerable save `{save}` has a condition, so it is not applied"),
        help,
    );
    notes.unmodelled.push(format!("invulnerable save {save}"));
}
