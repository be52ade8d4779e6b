//! One side of a duel: who fights, using what.

use std::sync::Arc;

use super::Armoury;
use super::effect::{Place, duel_effects};
use crate::error::Result;
use crate::notation::brackets::split_brackets;
use crate::notation::scan::{name, split_at_words};
use crate::notation::{Catalog, Cursor, Named, Notes};
use crate::systems::Name;
use crate::systems::duel::{Combatant, Fighter, Item, ItemKind};

/// The fighters on one side, who each fight alone, and their army if the side is one.
pub(crate) fn read_combatants(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    catalog: &Catalog<Fighter>,
    armoury: &Armoury,
) -> Result<(Option<Name>, Vec<Combatant>)> {
    let parts = split_brackets(cursor, text)?;
    let effects = duel_effects(cursor, notes, &parts.lists, Place::Fighter)?;
    let (mut names, mut items) = (Vec::new(), Vec::new());
    for (word, piece) in parts.plain.iter().flat_map(|stretch| split_at_words(stretch, &["and", "using"])) {
        let is_item = !items.is_empty() || word.eq_ignore_ascii_case("using");
        match piece {
            "" if word.is_empty() => {}
            "" => return Err(cursor.error(word, format!("a name is missing after `{word}`"))),
            _ if is_item => items.push(piece),
            _ => names.push(piece),
        }
    }
    let (mut army, mut fighters) = (None, Vec::new());
    for written in &names {
        match catalog.find(cursor, written)? {
            Named::Unit(_, fighter) => fighters.push(fighter),
            Named::Army(group) => {
                army = Some(group.name.clone()).filter(|_| names.len() == 1);
                fighters.extend(group.units.iter().map(|(_, fighter)| fighter.clone()));
            }
        }
    }
    if names.is_empty() {
        return Err(cursor.error(text, "a name is missing"));
    }
    let arm = |fighter: &Arc<Fighter>| {
        Ok(Combatant {
            fighter: fighter.clone(),
            using: used_items(cursor, &items, fighter, armoury)?,
            effects: effects.clone(),
        })
    };
    Ok((army, fighters.iter().map(arm).collect::<Result<_>>()?))
}

fn used_items(cursor: &Cursor, names: &[&str], user: &Fighter, armoury: &Armoury) -> Result<Vec<Arc<Item>>> {
    let mut items: Vec<Arc<Item>> = Vec::new();
    for written in names {
        let item = armoury.find(&name(written), user).map_err(|error| error.at(&cursor.span(written)))?;
        let clashes = |other: &&Arc<Item>| {
            other.kind == item.kind || [other.kind, item.kind].contains(&ItemKind::Gambit)
        };
        if let Some(other) = items.iter().find(clashes) {
            let error =
                cursor.error(written, format!("`{}` cannot be used with `{}`", item.name, other.name));
            return Err(error.help("use one weapon and one art, or a gambit by itself"));
        }
        items.push(item);
    }
    Ok(items)
}
