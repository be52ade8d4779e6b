//! Every weapon, art and gambit in the files, by name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::{Error, Help, Result, Span, nearest};
use crate::notation::{defined_twice, quote};
use crate::systems::Name;
use crate::systems::duel::{Fighter, Item, ItemKind};

#[derive(Default)]
pub(crate) struct Armoury {
    /// Those outside any unit.
    common: Vec<Arc<Item>>,
    places: HashMap<String, Span>,
    owned: Vec<Arc<Item>>,
}

impl Armoury {
    pub(super) fn add_common(&mut self, item: Item, place: Span) -> Result<()> {
        if let Some(first) = self.places.get(item.name.key()) {
            return Err(defined_twice(&item.name, first, &place));
        }
        self.places.insert(item.name.key().into(), place);
        self.common.push(item.into());
        Ok(())
    }

    pub(super) fn last_common(&mut self) -> Option<&mut Item> {
        self.common.last_mut().map(Arc::make_mut)
    }

    /// Adds all that one fighter has.
    pub(super) fn add_owned(&mut self, items: &[(Arc<Item>, Span)]) -> Result<()> {
        self.owned.extend(items.iter().map(|(item, _)| item.clone()));
        let mut places = HashMap::new();
        items.iter().try_for_each(|(item, place)| {
            places
                .insert(item.name.key(), place)
                .map_or(Ok(()), |first| Err(defined_twice(&item.name, first, place)))
        })
    }

    /// What any fighter may pick up: every art and gambit, and the weapons that no unit holds.
    pub fn open_to_all(&self) -> Arc<[Arc<Item>]> {
        let mut seen = std::collections::HashSet::new();
        let learnt = self.owned.iter().filter(|item| item.kind != ItemKind::Weapon);
        self.common.iter().chain(learnt).filter(|item| seen.insert(item.name.key())).cloned().collect()
    }

    /// A fighter's own wins a clash of names, and then one that belongs to nobody.
    pub(super) fn find(&self, name: &Name, user: &Fighter) -> Result<Arc<Item>> {
        if let Some(item) = user.items.iter().chain(&self.common).find(|item| item.name == *name) {
            return Ok(item.clone());
        }
        let mut others = self.owned.iter().filter(|item| item.name == *name);
        let Some(first) = others.next() else {
            let error = Error::invalid(format!("there is no weapon, art or gambit called `{name}`"));
            let names = self.common.iter().chain(&self.owned).map(|item| &item.name);
            return Err(match nearest(name.as_ref(), names) {
                Some((meant, _)) => error.help(Help::meant(quote(meant))),
                None => error,
            });
        };
        if others.any(|other| other != first) {
            return Err(Error::invalid(format!("other units have different things called `{name}`"))
                .help(format!("give `{}` its own", user.name)));
        }
        Ok(first.clone())
    }
}
