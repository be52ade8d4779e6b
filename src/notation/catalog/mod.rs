//! The units and armies that questions can name.

mod resolver;
mod unknown;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use super::cursor::Cursor;
use super::notes::Notes;
use super::scan::{self, outside, quote};
use crate::error::{Error, Help, Meaning, Result, Span};
use crate::systems::{Name, Origin, UnitId};
use crate::words::singular;
pub(crate) use resolver::{Candidate, Order, Resolved, Resolver};

/// A unit of some system. An editor can ask which.
pub(crate) trait AnyUnit: Send + Sync + 'static {}

impl<U: Send + Sync + 'static> AnyUnit for U {}

/// An army's place in its catalog.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ArmyId(usize);

pub(crate) struct Army<U> {
    pub id: ArmyId,
    pub name: Name,
    pub units: Vec<(UnitId, Arc<U>)>,
    pub place: Span,
}

pub(crate) enum Named<'a, U> {
    Unit(UnitId, Arc<U>),
    Army(&'a Army<U>),
}

struct Definition<U> {
    id: UnitId,
    name: Name,
    place: Span,
    army: Option<ArmyId>,
    unit: Arc<U>,
}

impl<U> Definition<U> {
    fn named(&self) -> Named<'_, U> {
        Named::Unit(self.id, self.unit.clone())
    }
}

pub(crate) struct Catalog<U> {
    origin: Origin,
    armies: Vec<Army<U>>,
    army_index: HashMap<String, ArmyId>,
    units: Vec<Definition<U>>,
    unit_index: HashMap<String, Vec<usize>>,
    /// These give way to any real name, and several units may share one.
    second_names: BTreeMap<String, (Name, Vec<usize>)>,

    /// Asked only for names that this one does not have.
    pub built_in: Option<Box<Self>>,
    /// Asked last of all, and only for whole names.
    pub resolver: Option<Box<dyn Resolver<U>>>,
    /// Whether an unknown name gets a suggestion, which takes a comparison with every other name.
    suggests: bool,
}

impl<U> Default for Catalog<U> {
    fn default() -> Self {
        Self {
            origin: Origin::default(),
            armies: Vec::new(),
            army_index: HashMap::new(),
            units: Vec::new(),
            unit_index: HashMap::new(),
            second_names: BTreeMap::new(),

            built_in: None,
            resolver: None,
            suggests: true,
        }
    }
}

pub(crate) fn defined_twice(name: &Name, first: &Span, again: &Span) -> Error {
    Error::invalid(format!("`{name}` is defined twice")).at_both(first, again).help("rename one of them")
}

fn shared(second_name: &Name, choices: impl Iterator<Item = String>) -> Error {
    Error::invalid(format!("more than one unit is also called `{second_name}`")).help(Help::one_of(choices))
}

/// The words of a name, without the `s` of a plural.
fn words(name: &Name) -> impl Iterator<Item = &str> {
    let words = name.key().split(|c: char| c.is_whitespace() || "-(),".contains(c));
    words.filter(|word| !matches!(*word, "" | "s")).map(singular)
}

impl<U: AnyUnit> Catalog<U> {
    pub fn new(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    pub fn add_army(&mut self, name: Name, place: &Span) -> Result<ArmyId> {
        if let Some(&first) = self.army_index.get(name.key()) {
            return Err(defined_twice(&name, &self.army(first).place, place));
        }
        let id = ArmyId(self.armies.len());
        place.means(|| Meaning::Army(place.clone()));
        self.army_index.insert(name.key().into(), id);
        self.armies.push(Army { id, name, units: Vec::new(), place: place.clone() });
        Ok(id)
    }

    /// Two armies may share a name for a unit, since `Army/Unit` tells them apart.
    pub fn add_unit(
        &mut self,
        name: Name,
        place: &Span,
        army: Option<ArmyId>,
        unit: Arc<U>,
    ) -> Result<UnitId> {
        if let Some(first) =
            self.namesakes(&name).find(|other| other.army == army || other.army.is_none() || army.is_none())
        {
            return Err(defined_twice(&name, &first.place, place));
        }
        let id = UnitId { origin: self.origin, index: self.units.len() };

        place.means(|| Meaning::Unit(Some(place.clone()), unit.clone()));
        self.unit_index.entry(name.key().into()).or_default().push(self.units.len());
        self.units.push(Definition { id, name, place: place.clone(), army, unit });
        if let Some(army) = army {
            self.enlist(army, id);
        }
        Ok(id)
    }

    /// Lets a unit answer to this name as well.
    pub fn also_call(&mut self, unit: UnitId, name: &Name) {
        let (_, units) = self.second_names.entry(name.key().into()).or_insert((name.clone(), Vec::new()));
        if !units.ends_with(&[unit.index]) {
            units.push(unit.index);
        }
    }

    /// Keeps the armies, so that their units can be added again.
    pub fn clear_units(&mut self) {
        self.armies.iter_mut().for_each(|army| army.units.clear());
        (self.units, self.unit_index, self.second_names) = Default::default();
    }

    pub fn enlist(&mut self, army: ArmyId, unit: UnitId) {
        self.armies[army.0].units.push((unit, self.units[unit.index].unit.clone()));
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.units.iter().map(|each| each.id)
    }

    /// The `id` is one of its own.
    pub fn unit(&self, id: UnitId) -> &U {
        &self.units[id.index].unit
    }

    pub fn army_of(&self, id: UnitId) -> Option<ArmyId> {
        self.units[id.index].army
    }

    /// The units of the army that has this one, if it is in one.
    pub fn army_with(&self, id: UnitId) -> impl Iterator<Item = &U> {
        let has_it = move |army: &&Army<U>| army.units.iter().any(|(own, _)| *own == id);
        self.armies.iter().filter(has_it).flat_map(|army| &army.units).map(|(_, unit)| &**unit)
    }

    /// Each with its units.
    pub fn armies(&self) -> impl Iterator<Item = (&Name, Vec<&U>)> {
        self.armies.iter().map(|army| (&army.name, army.units.iter().map(|(_, unit)| &**unit).collect()))
    }

    /// Each with the name of its army.
    pub fn units(&self) -> impl Iterator<Item = (Option<&Name>, &Arc<U>)> {
        self.units.iter().map(|each| (each.army.map(|army| &self.army(army).name), &each.unit))
    }

    pub fn army(&self, id: ArmyId) -> &Army<U> {
        &self.armies[id.0]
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

    /// The unit of an army with this name, or else its only one with this second name.
    pub fn member(&self, army: Option<ArmyId>, name: &Name) -> Option<(UnitId, &Arc<U>)> {
        let called: Vec<_> = self.also_called(name).into_iter().filter(|unit| unit.army == army).collect();
        let member = match (self.member_named(army, name), &called[..]) {
            (None, [only]) => only,
            (named, _) => named?,
        };
        Some((member.id, &member.unit))
    }

    /// The error for a second name that several units of an army have.
    pub fn shared_in(&self, army: Option<ArmyId>, name: &Name) -> Option<Error> {
        let called: Vec<_> = self.also_called(name).into_iter().filter(|unit| unit.army == army).collect();
        (called.len() > 1).then(|| shared(name, called.iter().map(|unit| quote(&unit.name))))
    }

    fn also_called(&self, name: &Name) -> Vec<&Definition<U>> {
        let indices = self.second_names.get(name.key()).into_iter().flat_map(|(_, units)| units);
        indices.map(|&index| &self.units[index]).collect()
    }

    fn member_named(&self, army: Option<ArmyId>, name: &Name) -> Option<&Definition<U>> {
        self.namesakes(name).find(|definition| definition.army == army)
    }

    fn namesakes(&self, name: &Name) -> impl Iterator<Item = &Definition<U>> + use<'_, U> {
        self.unit_index.get(name.key()).into_iter().flatten().map(|&index| &self.units[index])
    }

    pub fn knows(&self, text: &str) -> bool {
        self.lookup(&scan::name(text), text).is_some()
    }

    pub fn has_name(&self, name: &Name) -> bool {
        self.lookup(name, name.as_ref()).is_some()
    }

    /// Whether some unit's name has all the words of `text`.
    pub fn has_words(&self, text: &str) -> bool {
        self.by_words(text).is_some()
    }

    /// Whether the `text` may be a player's own words for one of the resolver's units.
    pub fn may_mean(&self, text: &str) -> bool {
        self.resolver.as_ref().is_some_and(|resolver| resolver.may_have(text))
    }

    pub fn find(&self, cursor: &Cursor, text: &str) -> Result<Named<'_, U>> {
        self.lookup(&scan::name(text), text)
            .or_else(|| self.by_words(text))
            .unwrap_or_else(|| Err(self.unknown(text)))
            .inspect(|named| cursor.means(text, || self.meaning(named)))
            .map_err(|error| error.at(&cursor.span(text)))
    }

    /// What a name for it means to an editor.
    pub fn meaning(&self, named: &Named<U>) -> Meaning {
        match named {
            Named::Army(army) => Meaning::Army(army.place.clone()),
            Named::Unit(id, unit) => Meaning::Unit(
                (id.origin == self.origin).then(|| self.units[id.index].place.clone()),
                unit.clone(),
            ),
        }
    }

    /// The same, for a question to use. A unit from the resolver comes as it is in the `order`, and
    /// with `notes` on where it is from.
    pub fn take(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        order: &Order,
    ) -> Result<Named<'_, U>> {
        let name = scan::name(text);
        // A list may be named after its faction, and only a datasheet has wargear to choose from.
        let is_a_datasheet = !order.wargear.is_empty() && text.contains('/');
        let resolved =
            if is_a_datasheet || self.own(&name).is_none() { self.resolve(&name, text, order) } else { None };
        let Some(resolved) = resolved else {
            let named = self.find(cursor, text)?;
            if order.wargear.is_empty() {
                return Ok(named);
            }
            return Err(cursor
                .error(text, format!("`{name}` is not a datasheet, so it has no wargear to choose from"))
                .help("pick a mode by its whole name, change its weapons with `amend`, or name a datasheet as `Faction/Unit`"));
        };
        let resolved = resolved.map_err(|error| error.at(&cursor.span(text)))?;
        resolved.warnings.iter().for_each(|warning| notes.say_once(warning.clone()));
        notes.unmodelled_of_datasheets.extend(resolved.unmodelled.iter().cloned());
        cursor.means(text, || Meaning::Unit(None, resolved.unit.clone()));
        Ok(Named::Unit(resolved.id, resolved.unit.clone()))
    }

    /// Some words of a file's name come before what is built in, so that a file means the same in any version.
    fn resolve(&self, name: &Name, written: &str, order: &Order) -> Option<Result<Rc<Resolved<U>>>> {
        let resolver = self.resolver.as_ref()?;
        if resolver.is_built_in(name) && self.has_words(written) {
            return None;
        }
        resolver.resolve(name, order)
    }

    fn lookup(&self, name: &Name, written: &str) -> Option<Result<Named<'_, U>>> {
        let resolved = || {
            let resolved = self.resolve(name, written, &Order::default())?;
            Some(resolved.map(|it| Named::Unit(it.id, it.unit.clone())))
        };
        self.own(name).or_else(resolved)
    }

    /// What the files or the standard targets have under this whole name.
    pub fn own(&self, name: &Name) -> Option<Result<Named<'_, U>>> {
        self.by_real_name(name).or_else(|| self.by_second_name(name))
    }

    fn by_real_name(&self, name: &Name) -> Option<Result<Named<'_, U>>> {
        if let Some(&army) = self.army_index.get(name.key()) {
            return Some(Ok(Named::Army(self.army(army))));
        }
        match self.namesakes(name).collect::<Vec<_>>()[..] {
            [only] => return Some(Ok(only.named())),
            [] => {}
            ref several => {
                let armies = several.iter().filter_map(|definition| definition.army);
                let choices = armies.map(|army| format!("{}/{}", quote(&self.army(army).name), quote(name)));
                let error = Error::invalid(format!("more than one army has a unit called `{name}`"));
                return Some(Err(error.help(Help::one_of(choices))));
            }
        }
        let member =
            self.qualified(name).into_iter().find_map(|(army, name)| self.member_named(Some(army), &name));
        member.map(|unit| Ok(unit.named())).or_else(|| self.built_in.as_ref()?.by_real_name(name))
    }

    fn by_second_name(&self, name: &Name) -> Option<Result<Named<'_, U>>> {
        let mut units = self.also_called(name);
        if units.is_empty() {
            for (army, name) in self.qualified(name) {
                units.extend(self.also_called(&name).into_iter().filter(|unit| unit.army == Some(army)));
            }
        }
        match units[..] {
            [] => None,
            [only] => Some(Ok(only.named())),
            _ => Some(Err(shared(name, units.iter().map(|unit| self.sure_name(unit.army, &unit.name))))),
        }
    }

    /// The one unit whose name has every word of `text`. A name in quotes is meant whole.
    fn by_words(&self, text: &str) -> Option<Result<Named<'_, U>>> {
        let written = scan::name(text);
        let wanted: Vec<_> = words(&written).collect();
        if wanted.is_empty() || scan::is_quoted(text) {
            return None;
        }
        let has_all =
            |unit: &&Definition<U>| wanted.iter().all(|wanted| words(&unit.name).any(|word| word == *wanted));
        match self.units.iter().filter(has_all).collect::<Vec<_>>()[..] {
            [] => self.built_in.as_ref()?.by_words(text),
            [only] => Some(Ok(only.named())),
            ref several => {
                let help = Help::one_of(several.iter().map(|unit| self.sure_name(unit.army, &unit.name)));
                Some(
                    Err(Error::invalid(format!("more than one unit has `{written}` in its name")).help(help)),
                )
            }
        }
    }

    /// Its name, with its army's in front if it needs that.
    pub fn sure_name(&self, army: Option<ArmyId>, name: &Name) -> String {
        let is_shared = self.namesakes(name).nth(1).is_some() || self.army_index.contains_key(name.key());
        match army {
            Some(army) if is_shared => format!("{}/{}", quote(&self.army(army).name), quote(name)),
            _ => quote(name),
        }
    }

    /// The ways to read `name` as `Army/Unit`.
    fn qualified(&self, name: &Name) -> Vec<(ArmyId, Name)> {
        let plain = name.as_ref();
        let cut = |(at, _): (usize, char)| {
            let army = *self.army_index.get(scan::name(plain[..at].trim()).key())?;
            Some((army, scan::name(plain[at + 1..].trim())))
        };
        outside(plain).filter(|&(_, c)| c == '/').take(8).filter_map(cut).collect()
    }
}
