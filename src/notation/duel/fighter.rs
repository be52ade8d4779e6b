//! The lines of a fighter, and of weapons, arts and gambits.

use std::sync::Arc;

use super::Armoury;
use super::effect::Place;
use super::stats::{FIGHTER, ITEM};
use crate::error::{Result, Span};
use crate::notation::lex::after_keyword;
use crate::notation::scan::{name, split_once, unquote};
use crate::notation::stats::Stats;
use crate::notation::{Block, Heading, Reader};
use crate::systems::duel::{Effect, Fighter, Item, ItemKind, Quantity};

pub(super) const KINDS: [(&str, ItemKind); 3] =
    [("weapon", ItemKind::Weapon), ("art", ItemKind::Art), ("gambit", ItemKind::Gambit)];

fn split_kind(text: &str) -> Option<(ItemKind, &str)> {
    KINDS.iter().find_map(|&(keyword, kind)| Some((kind, after_keyword(text, keyword)?)))
}

impl Reader<'_> {
    /// The effects on a `unit` or `army` line.
    pub fn fighter_effects(&mut self, heading: &Heading) -> Result<Vec<Effect>> {
        let lists: Vec<_> = heading.lists.iter().map(Span::text).collect();
        self.on(&heading.place, |reader, _| reader.duel_effects(&lists, Place::Fighter))
    }

    /// Mistakes are set aside, so that the fighter's name is known in spite of them.
    pub fn fighter(
        &mut self,
        heading: &Heading,
        block: &Block,
        of_army: &[Effect],
        armoury: &mut Armoury,
    ) -> Fighter {
        let errors = self.errors.len();
        let own = self.fighter_effects(heading);
        let mut effects = [self.keep(own).as_deref().unwrap_or_default(), of_army].concat();
        let (mut stats, mut notes, mut items) = (Stats::default(), Vec::new(), Vec::<(Item, Span)>::new());
        for line in &block.body {
            let read = self.on(line, |reader, text| {
                if let Some(note) = after_keyword(text, "note") {
                    // A note under an art or a gambit is about that.
                    let item =
                        items.last_mut().map(|(item, _)| item).filter(|item| item.kind != ItemKind::Weapon);
                    item.map_or(&mut notes, |item| &mut item.notes).push(unquote(note));
                } else if let Some((kind, rest)) = split_kind(text) {
                    items.push(reader.item(kind, rest)?);
                } else {
                    let parts = reader.brackets(text)?;
                    parts.plain.iter().try_for_each(|stretch| stats.read(reader, &FIGHTER, stretch))?;
                    effects.extend(reader.duel_effects(&parts.lists, Place::Fighter)?);
                }
                Ok(())
            });
            self.keep(read);
        }
        if let Some(stat) =
            FIGHTER.iter().find(|stat| stats.value(stat).is_none()).filter(|_| self.errors.len() == errors)
        {
            self.fail(stat.missing().at(&heading.place));
        }
        let items: Vec<_> = items.into_iter().map(|(item, place)| (Arc::new(item), place)).collect();
        let stocked = armoury.add_owned(&items);
        self.keep(stocked);
        let items = items.into_iter().map(|(item, _)| item).collect();
        Fighter {
            name: heading.name.clone(),
            stats: FIGHTER.map(|stat| stats.number(stat).unwrap_or(1)),
            effects,
            items,
            notes,
        }
    }

    /// A line outside any unit: a weapon, an art, a gambit, or a note on the last of those.
    pub fn common_line(&mut self, text: &str, armoury: &mut Armoury) -> Result<()> {
        if let Some((kind, rest)) = split_kind(text) {
            let (item, place) = self.item(kind, rest)?;
            return armoury.add_common(item, place);
        }
        let (note, item) =
            after_keyword(text, "note").zip(armoury.last_common()).ok_or_else(|| self.stray(text))?;
        item.notes.push(unquote(note));
        Ok(())
    }

    fn item(&mut self, kind: ItemKind, text: &str) -> Result<(Item, Span)> {
        let (label, body) =
            split_once(text, ':').filter(|(label, _)| !label.is_empty()).ok_or_else(|| {
                self.error(text, "a name and a colon are missing")
                    .help("write it as in `weapon Blade: Mt5 Hit70 Crit10 Wt5`")
            })?;
        let (parts, mut stats) = (self.brackets(body)?, Stats::default());
        parts.plain.iter().try_for_each(|stretch| stats.read(self, &ITEM, stretch))?;
        let needed = [Quantity::Mt, Quantity::Hit].map(|quantity| ITEM[quantity as usize]);
        if let Some(stat) = needed.iter().find(|stat| stats.value(stat).is_none() && kind != ItemKind::Art) {
            return Err(self.missing(stat, body));
        }
        let numbers = ITEM.map(|stat| stats.number(stat).unwrap_or(0));
        let effects = self.duel_effects(&parts.lists, Place::Item)?;
        Ok((Item { kind, name: name(label), numbers, effects, notes: Vec::new() }, self.span(label)))
    }
}
