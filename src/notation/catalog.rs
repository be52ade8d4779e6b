//! The units and armies that questions can name.

use std::collections::HashMap;
use std::sync::Arc;

use super::reader::Reader;
use super::scan::{self, outside, quote};
use crate::error::{Error, Result, Span, nearest};
use crate::systems::Name;

/// Suggestions compare a name with every other, so a file full of mistakes gets only the first few.
const MOST_SUGGESTIONS: usize = 200;

/// An army.
pub(crate) struct Group<U> {
    pub name: Name,
    pub units: Vec<Arc<U>>,
}

pub(crate) enum Named<'a, U> {
    Unit(&'a Arc<U>),
    Group(&'a Group<U>),
}

struct Definition<U> {
    name: Name,
    place: Span,
    army: Option<usize>,
    unit: Arc<U>,
}

pub(crate) struct Catalog<U> {
    armies: Vec<(Group<U>, Span)>,
    army_index: HashMap<String, usize>,
    units: Vec<Definition<U>>,
    unit_index: HashMap<String, Vec<usize>>,
    /// Asked only for names that this one does not have.
    pub built_in: Option<Box<Self>>,
}

impl<U> Default for Catalog<U> {
    fn default() -> Self {
        Self {
            armies: Vec::new(),
            army_index: HashMap::new(),
            units: Vec::new(),
            unit_index: HashMap::new(),
            built_in: None,
        }
    }
}

pub(crate) fn defined_twice(name: &Name, first: &Span, again: &Span) -> Error {
    Error::invalid(format!("`{name}` is defined twice")).at_both(first, again).help("rename one of them")
}

impl<U> Catalog<U> {
    pub fn add_army(&mut self, name: Name, place: &Span) -> Result<usize> {
        if let Some(&first) = self.army_index.get(name.key()) {
            return Err(defined_twice(&name, &self.armies[first].1, place));
        }
        self.army_index.insert(name.key().into(), self.armies.len());
        self.armies.push((Group { name, units: Vec::new() }, place.clone()));
        Ok(self.armies.len() - 1)
    }

    /// Two armies may share a name for a unit, since `Army/Unit` tells them apart.
    pub fn add_unit(&mut self, name: Name, place: &Span, army: Option<usize>, unit: Arc<U>) -> Result<()> {
        if let Some(first) =
            self.namesakes(&name).find(|other| other.army == army || other.army.is_none() || army.is_none())
        {
            return Err(defined_twice(&name, &first.place, place));
        }
        if let Some(army) = army {
            self.enlist(army, unit.clone());
        }
        self.unit_index.entry(name.key().into()).or_default().push(self.units.len());
        self.units.push(Definition { name, place: place.clone(), army, unit });
        Ok(())
    }

    pub fn enlist(&mut self, army: usize, unit: Arc<U>) {
        self.armies[army].0.units.push(unit);
    }

    pub fn army(&self, index: usize) -> &Group<U> {
        &self.armies[index].0
    }

    /// `name`, with a number after it if an army has it already.
    pub fn unused_army_name(&self, name: &Name) -> Name {
        let numbered = (2..).map(|number| Name::new(&format!("{name} {number}")));
        [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !self.army_index.contains_key(name.key()))
            .unwrap_or_else(|| name.clone())
    }

    pub fn member(&self, army: Option<usize>, name: &Name) -> Option<&Arc<U>> {
        self.namesakes(name).find(|definition| definition.army == army).map(|definition| &definition.unit)
    }

    fn namesakes(&self, name: &Name) -> impl Iterator<Item = &Definition<U>> + use<'_, U> {
        self.unit_index.get(name.key()).into_iter().flatten().map(|&index| &self.units[index])
    }

    pub fn knows(&self, text: &str) -> bool {
        self.lookup(text).is_some()
    }

    pub fn find(&self, reader: &Reader, text: &str) -> Result<Named<'_, U>> {
        self.lookup(text)
            .unwrap_or_else(|| Err(self.unknown(reader, text)))
            .map_err(|error| error.at(&reader.span(text)))
    }

    /// The error for a name that nothing has.
    pub fn unknown(&self, reader: &Reader, text: &str) -> Error {
        let suggestion =
            (reader.errors.len() < MOST_SUGGESTIONS).then(|| self.resembling(text, 0.4)).flatten();
        let help = match suggestion {
            Some(name) => format!("did you mean `{}`?", quote(&name)),
            None if text.contains('+') => {
                "if these are stats, write them as in `5x Rifle: 2 @ BS3+ S4` or `10x T4 Sv3+ W2`".into()
            }
            None => "define it with a `unit` line, or `--load` the file that does".into(),
        };
        Error::invalid(format!("there is no unit or army called `{}`", scan::name(text))).help(help)
    }

    /// The name nearest to `text`, if it is at least this `alike`. A longer name that holds `text` counts.
    pub fn resembling(&self, text: &str, alike: f64) -> Option<Name> {
        let names = || {
            let catalogs = [self].into_iter().chain(self.built_in.as_deref());
            catalogs.flat_map(|all| {
                all.units.iter().map(|unit| &unit.name).chain(all.armies.iter().map(|army| &army.0.name))
            })
        };
        let written = scan::name(text);
        let (closest, likeness) = nearest(written.as_ref(), names())?;
        let longer = || names().find(|name| written.key().len() > 3 && name.key().starts_with(written.key()));
        if likeness >= 0.75 {
            Some(closest)
        } else {
            longer().or(Some(closest).filter(|_| likeness >= alike))
        }
        .cloned()
    }

    fn lookup(&self, text: &str) -> Option<Result<Named<'_, U>>> {
        let name = scan::name(text);
        if let Some(&army) = self.army_index.get(name.key()) {
            return Some(Ok(Named::Group(self.army(army))));
        }
        match self.namesakes(&name).collect::<Vec<_>>()[..] {
            [only] => return Some(Ok(Named::Unit(&only.unit))),
            [] => {}
            ref several => {
                let armies = several.iter().filter_map(|definition| definition.army);
                let choices =
                    armies.map(|army| format!("`{}/{}`", quote(&self.army(army).name), quote(&name)));
                let error = Error::invalid(format!("more than one army has a unit called `{name}`"));
                return Some(Err(error.help(format!("write {}", super::joined(choices, " or ")))));
            }
        }
        let plain = scan::unquote(text);
        let qualified = outside(&plain).filter(|&(_, c)| c == '/').take(8).find_map(|(at, _)| {
            let army = *self.army_index.get(scan::name(plain[..at].trim()).key())?;
            self.member(Some(army), &scan::name(plain[at + 1..].trim()))
        });
        qualified.map(|unit| Ok(Named::Unit(unit))).or_else(|| self.built_in.as_ref()?.lookup(text))
    }
}
