//! `wounding on 4s` and `saving on 5s`, as the stats that give those rolls.

use super::part::Part;
use super::phrases::Phrase;
use super::words::Meaning::{self, *};
use crate::error::{Help, Result};
use crate::notation::{Cursor, Notes};
use crate::systems::wh40k::{Unit, wound_roll_needed};

/// When neither Strength nor Toughness is given. Every wound roll is possible against it.
const PLAIN_TOUGHNESS: i64 = 4;

fn number(part: &Part, meaning: Meaning) -> Option<i64> {
    part.all(|other| other == meaning).next()?.text.parse::<u16>().ok().map(i64::from)
}

/// Gives the `weapon` a Strength or the `target` a Toughness. `unit` is the one that the target names.
pub(super) fn settle_wound_roll<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    weapon: &mut Part<'a>,
    target: &mut Part<'a>,
    unit: Option<&Unit>,
) -> Result<()> {
    let Some(said) =
        weapon.one(cursor, "the wound roll", |meaning| meaning == WoundsOn)?.map(|roll| roll.said)
    else {
        return Ok(());
    };
    let roll = number(weapon, WoundsOn);
    let of_unit = unit.and_then(|unit| unit.models.first()).map(|model| i64::from(model.toughness));
    let (strength, toughness) = (number(weapon, Strength), number(target, Toughness).or(of_unit));
    let near =
        |stat: i64| [stat, stat + 1, stat - 1, stat * 2, stat / 2].into_iter().filter(|&other| other > 0);
    let pairs: Vec<_> = match (strength, toughness) {
        (Some(strength), Some(toughness)) => vec![(strength, toughness)],
        (Some(strength), None) => near(strength).map(|toughness| (strength, toughness)).collect(),
        (None, _) => {
            let toughness = toughness.unwrap_or(PLAIN_TOUGHNESS);
            near(toughness).map(|strength| (strength, toughness)).collect()
        }
    };
    let Some(&(s, t)) = pairs.iter().find(|&&(s, t)| Some(wound_roll_needed(s, t)) == roll) else {
        let (s, t) = pairs.first().copied().unwrap_or((1, 1));
        return Err(cursor
            .error(said, format!("`{said}` does not fit: S{s} wounds T{t} on {}+", wound_roll_needed(s, t)))
            .help("give the roll or the Strength, and any modifier as in `+1 to wound`"));
    };
    let stat = |meaning, value: i64| Phrase::new(said, meaning, value.to_string());
    weapon.phrases.extend(strength.is_none().then(|| stat(Strength, s)));
    target.phrases.extend(toughness.is_none().then(|| stat(Toughness, t)));
    if strength.is_none() || toughness.is_none() {
        notes.hint(
            cursor.span(said),
            format!("`{said}` is read as S{s} against T{t}"),
            "modifiers to the wound roll are added to that",
        );
    }
    Ok(())
}

/// Mortal wounds and unsaved wounds make no wound roll, so their `target` needs no Toughness.
pub(super) fn settle_idle_toughness(
    cursor: &Cursor,
    notes: &mut Notes,
    weapons: &[&Part],
    target: &mut Part,
) {
    let is_past_saves = |weapon: &&Part| {
        let mut landed = weapon.all(|meaning| meaning == Landed);
        landed.any(|landed| landed.text.ends_with("mortal wounds") || landed.text.ends_with("unsaved"))
    };
    let Some(said) = target.all(|meaning| meaning == Wounds).next().map(|wounds| wounds.said) else { return };
    if weapons.iter().all(is_past_saves) && !target.has(|meaning| meaning == Toughness) {
        target.phrases.push(Phrase::new(said, Toughness, PLAIN_TOUGHNESS.to_string()));
        let message = format!("no Toughness is given, so the answer shows T{PLAIN_TOUGHNESS}");
        notes.hint(cursor.span(said), message, "it changes nothing, as there is no wound roll");
    }
}

/// `saving on 5s` is the roll after AP to some players, and before it to others.
pub(super) fn check_save_roll(cursor: &Cursor, weapons: &[&Part], target: &Part) -> Result<()> {
    let has_ap =
        |weapon: &&Part| weapon.all(|meaning| matches!(meaning, Ap | SignedAp)).any(|ap| ap.text != "0");
    match target.all(|meaning| meaning == SavesOn).next() {
        Some(roll) if weapons.iter().any(has_ap) => Err(cursor
            .error(roll.said, format!("`{}` could be before AP or after it", roll.said))
            .help(Help::offering(
                format!("write `Sv{}+` for the Save before AP, or leave out the AP", roll.text),
                [format!("Sv{}+", roll.text)],
            ))),
        _ => Ok(()),
    }
}
