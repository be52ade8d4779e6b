//! A datasheet's columns, read by the parsers of our own notation.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::datasheet::{Mode, Profile};
use super::names::name_or;
use super::remarks::Remarks;
use crate::error::{Limits, Result, Source};
use crate::notation::english::wh40k::paste::{model_columns, weapon_columns};
use crate::notation::wh40k::{Listed, Place, read_effects};
use crate::notation::{Cursor, Notes, pattern, read_line};
use crate::systems::wh40k::Phase;
use crate::systems::{Name, fold};

/// From M, T, Sv, W, Ld, OC and InSv. What cannot be read is left out, with a remark.
pub(super) fn model(
    name: &Name,
    mut columns: [&str; 7],
    limits: &Limits,
    remarks: &mut Remarks,
) -> Option<Profile> {
    let mut starred_save = None;
    if columns[6].ends_with('*') {
        starred_save = Some(std::mem::take(&mut columns[6]).into());
    }
    let stats = read(name, "", limits, remarks, |cursor, notes, _| {
        model_columns(cursor, notes, None, columns, Listed::default())
    })?;
    Some(Profile { stats, starred_save })
}

/// From Range, A, skill, S, AP and D. What cannot be read is left out, with a remark.
pub(super) fn weapon(
    name: Name,
    phase: Phase,
    columns: [&str; 6],
    keywords: &str,
    limits: &Limits,
    remarks: &mut Remarks,
) -> Option<Mode> {
    static HUNTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\s*\((hunter\s*:[^)]*)\)"));
    let quarry =
        HUNTER.captures(name.as_ref()).and_then(|found| found.get(1)).map_or("", |found| found.as_str());
    let plain_name = name_or(&HUNTER.replace(name.as_ref(), ""), "Weapon");
    let [range, attacks, skill, strength, ap, damage] = columns;
    let [attacks, strength, damage] =
        [attacks, strength, damage].map(|value| real_dice(value, &name, remarks));
    let columns = [range, &attacks, skill, &strength, ap, &damage];
    let weapon = read(&name, "", limits, remarks, |cursor, notes, _| {
        let mut listed = read_effects(cursor, notes, &[quarry, keywords], Place::Weapon, false)?;
        // Keywords are sometimes repeated, and a modifier would then count twice.
        for effect in std::mem::take(&mut listed.effects) {
            if !listed.effects.contains(&effect) {
                listed.effects.push(effect);
            }
        }
        weapon_columns(cursor, notes, Some(plain_name), phase, columns, listed)
    })?;
    Some(Mode { name, weapon })
}

/// The game rolls only D3 and D6. A list builder that adds 1 to `D6` may print `D7`.
fn real_dice(value: &str, weapon: &Name, remarks: &mut Remarks) -> String {
    static ROLL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d*) ?d(\d{1,4})(?: ?\+ ?(\d{1,4}))?$"));
    let folded = fold(value);
    let Some(found) = ROLL.captures(&folded) else { return value.into() };
    let number = |group| found.get(group).and_then(|digits| digits.as_str().parse::<u32>().ok()).unwrap_or(0);
    let doubt = format!("on `{weapon}`, `{value}` is no roll in this game");
    let die = match number(2) {
        3 | 6 => return value.into(),
        4..=5 => 3,
        7..=12 => 6,
        _ => {
            remarks.warn(format!("{doubt}, but it is read as written; check the datasheet"));
            return value.into();
        }
    };
    let meant = format!("{}D{die}+{}", &found[1], number(2) - die + number(3));
    remarks.warn(format!("{doubt}, so it is read as `{meant}`, with a bonus built in; check the datasheet"));
    meant
}

/// What cannot be read from `text` is left out, with a remark.
pub(super) fn read<T>(
    what: &Name,
    text: &str,
    limits: &Limits,
    remarks: &mut Remarks,
    read: impl FnOnce(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Option<T> {
    let (read, notes) = read_line(&Source::span(None, text), limits, read);
    for warning in &notes.warnings {
        remarks.warn(format!("on `{what}`, {}", warning.message()));
    }
    for word in &notes.unmodelled {
        remarks.not_applied(&format!("{word} ({what})"));
    }
    read.map_err(|error| remarks.leave_out(&format!("`{what}`"), error.diagnostics()[0].message())).ok()
}
