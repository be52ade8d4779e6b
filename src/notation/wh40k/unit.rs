//! The lines of a `unit`.

use super::ability::{ReadAbility, check_not_ability, read_ability_line};
use super::advice::{check_loadout, check_models};
use super::effect::read_effect;
use super::effect_list::read_effects;
use super::line::{row_or_profile, split_line_count};
use super::profile::{Profile, checked_count, is_profile};
use super::{Place, is_ability_line};
use crate::error::{Error, Limits, Result};
use crate::notation::brackets::split_brackets;
use crate::notation::english::wh40k::paste::{Row, Sheet, read_row, row_count};
use crate::notation::english::wh40k::prose::Owner;
use crate::notation::lex::{after_keyword, phrase, through};
use crate::notation::scan::{name, split_at_words, unquote};
use crate::notation::{Block, Cursor, Heading, Noted, Notes, Remark, read_line};
use crate::systems::Name;
use crate::systems::wh40k::{Choice, Effect, Omission, Unit, Weapon};

/// A unit as far as it has been read.
struct Draft {
    unit: Unit,
    /// Whether the line above was a weapon's.
    takes_or: bool,
    /// The weapon whose mode the row above was.
    mode_of: Option<Name>,
}

pub(crate) struct ReadUnit {
    pub unit: Unit,
    /// How each of its abilities was read.
    pub abilities: Vec<ReadAbility>,
}

/// The effects on a `unit` or `army` line.
pub(crate) fn heading_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Effect>>> {
    let lists: Vec<_> = heading.lists.iter().map(|list| list.text()).collect();
    read_line(&heading.place, limits, |cursor, notes, _| {
        Ok(read_effects(cursor, notes, &lists, Place::Attacker, true)?.effects)
    })
}

/// Mistakes are set aside, so that the unit's name is known in spite of them.
pub(crate) fn read_unit(
    heading: &Heading,
    block: &Block,
    of_army: &[Effect],
    limits: &Limits,
) -> Noted<ReadUnit> {
    let (read, mut notes) = unit_lines(heading, block, of_army, limits);
    let unit = &read.unit;
    let is_empty = unit.models.is_empty()
        && unit.weapons.is_empty()
        && unit.grants.is_empty()
        && unit.abilities.is_empty();
    if is_empty && notes.errors.is_empty() {
        let error = Error::invalid(format!("`{}` has no models and no weapons", unit.name));
        notes.fail(error.help("put their lines below it").at(&heading.place));
    }
    check_loadout(&mut notes, &heading.place, unit);
    check_models(&mut notes, &heading.place, unit);
    (read, notes)
}

/// The unit as its lines have it, even if that is not a whole one.
pub(super) fn unit_lines(
    heading: &Heading,
    block: &Block,
    of_army: &[Effect],
    limits: &Limits,
) -> Noted<ReadUnit> {
    let mut notes = Notes::default();
    let (ability_lines, body): (Vec<_>, Vec<_>) =
        block.body.iter().cloned().partition(|line| is_ability_line(line.text(), limits));
    let own = notes.keep_or_fail(heading_effects(heading, limits)).unwrap_or_default();
    let mut unit = Unit {
        name: heading.name.clone(),
        points: heading.points,
        leads: heading.leads.as_ref().map(|led| name(led.text())),
        effects: [&own, of_army].concat(),
        ..Unit::new("")
    };
    for remark in block.remarks.iter().cloned() {
        match remark {
            Remark::Omission(omission) => unit.unapplied.push(omission),
            Remark::OutOfDate(reason) => unit.out_of_date = Some(reason),
            Remark::Source(_) => {}
        }
    }
    let mut draft = Draft { unit, takes_or: false, mode_of: None };
    let sheet = notes.keep(Sheet::gather(&heading.name, &body, limits));
    for (line, row) in &sheet.lines {
        let read = read_line(line, limits, |cursor, notes, text| match row {
            Some(row) => pasted_row(cursor, notes, row, text, &mut draft),
            None => unit_line(cursor, notes, text, &mut draft),
        });
        draft.takes_or |= notes.keep_or_fail(read).is_none();
    }
    let mut unit = draft.unit;
    let mut abilities = notes.keep(sheet.complete(&mut unit, limits));
    for line in &ability_lines {
        let read = read_line(line, limits, |cursor, notes, text| {
            read_ability_line(cursor, notes, text, Owner::Unit)
        });
        if let Some((lines, ability)) = notes.keep_or_fail(read) {
            unit.abilities.extend(lines);
            abilities.push(ability);
        }
    }
    unit.unapplied.extend(notes.unmodelled.drain(..).map(|word| Omission::Rule(Name::new(&word))));
    (ReadUnit { unit, abilities }, notes)
}

fn unit_line(cursor: &Cursor, notes: &mut Notes, text: &str, draft: &mut Draft) -> Result<()> {
    if let Some(note) = after_keyword(text, "note") {
        draft.unit.unapplied.push(Omission::read(&unquote(note)));
    } else if let Some(list) = after_keyword(text, "grants") {
        let parts = split_brackets(cursor, list)?;
        draft.unit.grants.extend(
            read_effects(cursor, notes, &[&parts.plain[..], &parts.lists].concat(), Place::Attacker, true)?
                .effects,
        );
    } else if let Some(second) = second_name(cursor, text) {
        let second = name(split_brackets(cursor, second)?.single(cursor, text)?);
        draft.unit.also_called.push(second);
    } else if let Some(save) = pasted_save(cursor, notes, text)? {
        draft.unit.effects.push(save);
    } else {
        check_not_ability(cursor, notes, text)?;
        profile_line(cursor, notes, text, draft)?;
    }
    Ok(())
}

/// What follows `also called`. A line with stats is a weapon or a model, whatever its name.
fn second_name<'a>(cursor: &Cursor, text: &'a str) -> Option<&'a str> {
    let second = after_keyword(after_keyword(text, "also")?, "called")?;
    let has_stats =
        [text, second].iter().all(|part| is_profile(part, cursor.limits)) || Row::cut(text).is_some();
    if has_stats { None } else { Some(second) }
}

/// A datasheet gives `Invulnerable Save 4+` a line of its own.
fn pasted_save(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    if phrase("Invulnerable Save")(text).is_ok() { read_effect(cursor, notes, text) } else { Ok(None) }
}

fn profile_line(cursor: &Cursor, notes: &mut Notes, text: &str, draft: &mut Draft) -> Result<()> {
    let alternative = after_keyword(text, "or");
    if alternative.is_some() && !draft.takes_or {
        return Err(cursor.error(&text[..2], "`or` needs a weapon on the line above"));
    }
    let written = alternative.unwrap_or(text);
    draft.mode_of = Row::cut(split_line_count(written, cursor.limits).1).and_then(|row| row.weapon_of_mode());

    let unit = &mut draft.unit;
    let above = unit.weapons.last_mut().filter(|_| alternative.is_some());
    let usual_count = above.as_ref().and_then(|choice| Some(choice.0.last()?.first()?.count.into()));
    let mut weapons: Vec<Weapon> = Vec::new();
    for piece in split_profiles(cursor, written) {
        let (count, body) = split_line_count(piece, cursor.limits);
        let count = Row::cut(body).map_or(Ok(count), |row| row_count(cursor, &row, count))?;
        let count = checked_count(cursor, count.or(usual_count), piece)?;
        match row_or_profile(cursor, notes, body)? {
            Profile::Weapon(weapon) => weapons.push(weapon.count(count)),
            Profile::Model(_) if above.is_some() => {
                return Err(cursor.error(piece, "only weapons can follow `or`"));
            }
            Profile::Model(model) => unit.models.push(model.count(count)),
        }
    }
    draft.takes_or = !weapons.is_empty();
    let shares_a_phase = |first: &Weapon| weapons.iter().any(|other| other.phase == first.phase);
    match above {
        Some(choice) if choice.0[0].iter().any(shares_a_phase) => choice.0.push(weapons),
        Some(_) => {
            let error =
                cursor.error(text, "one of these shoots and the other fights, so there is nothing to choose");
            return Err(error.help("leave out `or`"));
        }
        None => unit.weapons.extend(draft.takes_or.then(|| Choice(vec![weapons]))),
    }
    Ok(())
}

/// The profiles of one weapon are alternatives, unless one shoots and the other fights.
fn pasted_row(cursor: &Cursor, notes: &mut Notes, row: &Row, at: &str, draft: &mut Draft) -> Result<()> {
    let mode_above = std::mem::replace(&mut draft.mode_of, row.weapon_of_mode());
    let is_next_mode = mode_above.is_some() && mode_above == draft.mode_of;
    let (count, profile) = (row_count(cursor, row, None)?, read_row(cursor, notes, row)?);
    draft.takes_or = matches!(profile, Profile::Weapon(_));
    match (profile, draft.unit.weapons.last_mut().filter(|_| is_next_mode)) {
        (Profile::Model(model), _) => draft.unit.models.push(model.count(checked_count(cursor, count, at)?)),
        (Profile::Weapon(weapon), Some(Choice(modes))) if modes[0][0].phase == weapon.phase => {
            let usual = modes[modes.len() - 1][0].count.into();
            modes.push(vec![weapon.count(checked_count(cursor, count.or(Some(usual)), at)?)]);
        }
        (Profile::Weapon(weapon), _) => {
            draft.unit.weapons.push(Choice(vec![vec![weapon.count(checked_count(cursor, count, at)?)]]));
        }
    }
    Ok(())
}

/// The weapons or models that `and` joins. One that has no stats yet is part of a name.
fn split_profiles<'a>(cursor: &Cursor, text: &'a str) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), None);
    for (_, piece) in split_at_words(text, &["and"]) {
        let body = split_line_count(piece, cursor.limits).1;
        let first = *start.get_or_insert(piece);
        if is_profile(body, cursor.limits) || Row::cut(body).is_some() {
            pieces.push(through(text, first, piece));
            start = None;
        }
    }
    pieces.extend(start.map(|first| through(text, first, text)));
    pieces
}
