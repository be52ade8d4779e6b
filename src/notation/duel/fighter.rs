//! The lines of a fighter, and of weapons, arts and gambits.

use std::sync::Arc;

use super::Armoury;
use super::effect::{Place, duel_effects};
use super::stats::{FIGHTER, ITEM};
use crate::error::{Limits, Result, Span};
use crate::notation::brackets::split_brackets;
use crate::notation::lex::after_keyword;
use crate::notation::outline::stray_line;
use crate::notation::scan::{name, split_once, unquote};
use crate::notation::stats::Stats;
use crate::notation::{Block, Cursor, Heading, Noted, Notes, read_line};
use crate::systems::duel::{Effect, Fighter, Item, ItemKind, Quantity};

pub(super) const KINDS: [(&str, ItemKind); 3] =
    [("weapon", ItemKind::Weapon), ("art", ItemKind::Art), ("gambit", ItemKind::Gambit)];

fn split_kind(text: &str) -> Option<(ItemKind, &str)> {
    KINDS.iter().find_map(|&(keyword, kind)| Some((kind, after_keyword(text, keyword)?)))
}

/// The effects on a `unit` or `army` line.
pub(crate) fn fighter_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Effect>>> {
    let lists: Vec<_> = heading.lists.iter().map(Span::text).collect();
    read_line(&heading.place, limits, |cursor, notes, _| duel_effects(cursor, notes, &lists, Place::Fighter))
}

/// Mistakes are set aside, so that the fighter's name is known in spite of them.
pub(crate) fn read_fighter(
    heading: &Heading,
    block: &Block,
    of_army: &[Effect],
    armoury: &mut Armoury,
    limits: &Limits,
) -> Noted<Fighter> {
    let mut notes = Notes::default();
    let own = fighter_effects(heading, limits);
    let mut effects = [notes.keep_or_fail(own).as_deref().unwrap_or_default(), of_army].concat();
    let (mut stats, mut written_notes, mut items) =
        (Stats::default(), Vec::new(), Vec::<(Item, Span)>::new());
    for line in &block.body {
        let read = read_line(line, limits, |cursor, notes, text| {
            if let Some(note) = after_keyword(text, "note") {
                // A note under an art or a gambit is about that.
                let item =
                    items.last_mut().map(|(item, _)| item).filter(|item| item.kind != ItemKind::Weapon);
                item.map_or(&mut written_notes, |item| &mut item.notes).push(unquote(note));
            } else if let Some((kind, rest)) = split_kind(text) {
                items.push(read_item(cursor, notes, kind, rest)?);
            } else {
                let parts = split_brackets(cursor, text)?;
                parts.plain.iter().try_for_each(|stretch| stats.read(cursor, &FIGHTER, stretch))?;
                effects.extend(duel_effects(cursor, notes, &parts.lists, Place::Fighter)?);
            }
            Ok(())
        });
        notes.keep_or_fail(read);
    }
    if let Some(stat) =
        FIGHTER.iter().find(|stat| stats.value(stat).is_none()).filter(|_| notes.errors.is_empty())
    {
        notes.fail(stat.missing().at(&heading.place));
    }
    let items: Vec<_> = items.into_iter().map(|(item, place)| (Arc::new(item), place)).collect();
    let stocked = armoury.add_owned(&items);
    notes.or_fail(stocked);
    let items = items.into_iter().map(|(item, _)| item).collect();
    let fighter = Fighter {
        name: heading.name.clone(),
        stats: FIGHTER.map(|stat| stats.number(stat).unwrap_or(1)),
        effects,
        items,
        notes: written_notes,
    };
    (fighter, notes)
}

/// A line outside any unit: a weapon, an art, a gambit, or a note on the last of those.
pub(crate) fn common_line(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    armoury: &mut Armoury,
) -> Result<()> {
    if let Some((kind, rest)) = split_kind(text) {
        let (item, place) = read_item(cursor, notes, kind, rest)?;
        return armoury.add_common(item, place);
    }
    let (note, item) =
        after_keyword(text, "note").zip(armoury.last_common()).ok_or_else(|| stray_line(cursor, text))?;
    item.notes.push(unquote(note));
    Ok(())
}

fn read_item(cursor: &Cursor, notes: &mut Notes, kind: ItemKind, text: &str) -> Result<(Item, Span)> {
    let (label, body) = split_once(text, ':').filter(|(label, _)| !label.is_empty()).ok_or_else(|| {
        cursor
            .error(text, "a name and a colon are missing")
            .help("write it as in `weapon Blade: Mt5 Hit70 Crit10 Wt5`")
    })?;
    let (parts, mut stats) = (split_brackets(cursor, body)?, Stats::default());
    parts.plain.iter().try_for_each(|stretch| stats.read(cursor, &ITEM, stretch))?;
    let needed = [Quantity::Mt, Quantity::Hit].map(|quantity| ITEM[quantity as usize]);
    if let Some(stat) = needed.iter().find(|stat| stats.value(stat).is_none() && kind != ItemKind::Art) {
        return Err(stat.missing().at(&cursor.span(body)));
    }
    let numbers = ITEM.map(|stat| stats.number(stat).unwrap_or(0));
    let effects = duel_effects(cursor, notes, &parts.lists, Place::Item)?;
    Ok((Item { kind, name: name(label), numbers, effects, notes: Vec::new() }, cursor.span(label)))
}
