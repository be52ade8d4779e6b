//! Finds the names that no file has among the player's datasheets.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::amending::amend_unit;
use crate::error::{Error, Result};
use crate::import::{DatasheetId, Datasheets, key};
use crate::notation::english::wh40k::talk::is_nickname;
use crate::notation::wh40k::{AbilityNames, Amendment, read_amendment};
use crate::notation::{Block, Catalog, Notes, Resolved, Resolver, read_heading, unquote};
use crate::options::Options;
use crate::systems::wh40k::{Ability, ArmyNotes, Edition, Unit};
use crate::systems::{Name, Origin, UnitId};

/// The most words in `Faction/Unit`.
const MOST_WORDS: usize = 16;

/// A datasheet, and its number of models unless that is the usual one.
type Choice = (DatasheetId, Option<u32>);

pub(super) struct DatasheetResolver {
    datasheets: Datasheets,
    edition: Edition,
    options: Options,
    /// Those of both editions, each with whether it is only built in. A parser asks about many stretches of a
    /// line, and few are names.
    keys: HashMap<String, bool>,
    /// Whether the questions are kept in a file or a document.
    is_for_files: bool,
    names: OnceCell<Vec<Name>>,
    amendments: HashMap<DatasheetId, Vec<Amendment>>,
    /// Each unit is made once, so that it is the same unit wherever it is named.
    units: RefCell<HashMap<Choice, Rc<Resolved<Unit>>>>,
}

impl DatasheetResolver {
    pub fn new(datasheets: Datasheets, edition: Edition, options: &Options, is_for_files: bool) -> Self {
        let all = [Edition::Tenth, Edition::Eleventh].into_iter().flat_map(|it| datasheets.units(it));
        let mut keys = HashMap::new();
        for unit in all {
            *keys.entry(unit.key().into()).or_insert(true) &= unit.about().is_built_in;
        }
        let (names, amendments, units) = Default::default();
        Self { datasheets, edition, options: options.clone(), keys, is_for_files, names, amendments, units }
    }

    /// Takes from the `blocks` those that amend a datasheet, and so nothing in the `catalog`.
    pub fn take_amendments(
        &mut self,
        blocks: &mut Vec<&Block>,
        catalog: &Catalog<Unit>,
        abilities: &mut AbilityNames,
    ) -> Notes {
        let (limits, mut notes, mut amended) = (self.options.limits.clone(), Notes::default(), Vec::new());
        blocks.retain(|block| {
            let Ok(heading) = read_heading(&block.heading, &limits) else { return true };
            let has_its_words = || self.is_built_in(&heading.name) && catalog.has_words(heading.place.text());
            if catalog.has_name(&heading.name) || has_its_words() {
                return true;
            }
            let Some(found) = self.find(&heading.name) else { return true };
            let read = found.and_then(|id| Ok((id, read_amendment(block, &limits)?)));
            if let Some((id, amendment)) = notes.or_fail(read.map_err(|error| error.at(&heading.place))) {
                let amendment = notes.keep(amendment);
                abilities.add_unit(&amendment.changes);
                self.amendments.entry(id).or_default().push(amendment);
                amended.push(id);
            }
            false
        });
        // A mistake in an amendment is reported even if no question names its unit.
        for id in amended {
            if self.amendments.contains_key(&id) && notes.or_fail(self.unit(id, None)).is_none() {
                self.amendments.remove(&id);
            }
        }
        notes
    }

    /// Adds the abilities of the datasheets that a `question` may name, since its `with` is read first.
    pub fn add_abilities(&self, question: &str, catalog: &Catalog<Unit>, abilities: &mut AbilityNames) {
        for name in runs_of_words(question).into_iter().map(Name::new) {
            if let Some(Ok(resolved)) = self.resolve(&name, None)
                && !catalog.has_name(&name)
            {
                abilities.add_unit(&resolved.unit);
            }
        }
    }

    fn find(&self, name: &Name) -> Option<Result<DatasheetId>> {
        let written = name.as_ref();
        // A key has no punctuation, but `+ Guard` and `Guard,` are more than a name.
        let opens = written.starts_with(|c: char| c.is_alphanumeric() || "'‘’".contains(c));
        let closes = written.ends_with(|c: char| c.is_alphanumeric() || "])!'’".contains(c));
        if !opens || !closes {
            return None;
        }
        let mut endings = written.match_indices('/').map(|(at, _)| &written[at + 1..]).chain([written]);
        if !endings.any(|ending| self.keys.contains_key(&key(ending))) {
            return None;
        }
        let found = self.datasheets.find(written, self.edition)?;
        // A built-in name does not change what slang such as `rhino` means in a file, or turn it into an error.
        let yields = self.is_built_in(name) && (self.is_for_files || found.is_err());
        if yields && is_nickname(written, &self.options.limits) { None } else { Some(found) }
    }

    fn unit(&self, id: DatasheetId, models: Option<u32>) -> Result<Rc<Resolved<Unit>>> {
        if let Some(made) = self.units.borrow().get(&(id, models)) {
            return Ok(made.clone());
        }
        let picked = self.datasheets.pick(id, self.edition)?;
        let resolved = if models.is_some_and(|models| !picked.has_size(models)) {
            self.unit(id, None)?
        } else {
            let army = picked.army(models, &self.options)?;
            let mut unit = army.members[0].unit.clone();
            unit.of_army = army.abilities.clone().into();
            for amendment in self.amendments.get(&id).into_iter().flatten() {
                refuse_leading(amendment)?;
                amend_unit(&mut unit, amendment)?;
            }
            unit.leads = None;
            unit.army_notes =
                ArmyNotes { omissions: army.unapplied.clone(), sources: army.stats_sources() }.into();
            let for_the_army = unit.abilities.iter().filter_map(Ability::for_the_army);
            let for_the_army = for_the_army.filter(|ability| !unit.of_army.contains(ability));
            unit.of_army = unit.of_army.iter().cloned().chain(for_the_army).collect();
            Rc::new(Resolved {
                id: UnitId { origin: Origin::Datasheets, index: self.units.borrow().len() },
                unit: Arc::new(unit),
                warnings: picked.notes(&army),
                unmodelled: army.unapplied.iter().map(|name| format!("{}: {name}", army.name)).collect(),
            })
        };
        self.units.borrow_mut().insert((id, models), resolved.clone());
        Ok(resolved)
    }
}

impl Resolver<Unit> for DatasheetResolver {
    fn resolve(&self, name: &Name, models: Option<u32>) -> Option<Result<Rc<Resolved<Unit>>>> {
        Some(self.find(name)?.and_then(|id| self.unit(id, models)))
    }

    fn is_built_in(&self, name: &Name) -> bool {
        self.keys.get(&key(name.as_ref())) == Some(&true)
    }

    fn names(&self) -> &[Name] {
        self.names
            .get_or_init(|| self.datasheets.units(self.edition).map(|it| Name::new(it.name())).collect())
    }
}

fn refuse_leading(amendment: &Amendment) -> Result<()> {
    match &amendment.heading.leads {
        Some(led) if !Name::new(&unquote(led.text())).is("nobody") => {
            Err(Error::invalid("a datasheet is in no army, so it cannot be attached as a leader")
                .help("join the two units with `and` in the question")
                .at(led))
        }
        _ => Ok(()),
    }
}

/// Every stretch of whole words in a line that could be a name.
fn runs_of_words(line: &str) -> Vec<&str> {
    let (mut starts, mut ends, mut in_word) = (Vec::new(), Vec::new(), false);
    for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
        match (std::mem::replace(&mut in_word, c.is_alphanumeric()), c.is_alphanumeric()) {
            (false, true) => starts.push(at),
            // A closing bracket belongs to a name such as `Walker [Legends]`.
            (true, false) => ends.push(at + usize::from("])".contains(c))),
            _ => {}
        }
    }
    let mut runs = Vec::new();
    for (first, &start) in starts.iter().enumerate() {
        runs.extend(ends[first..].iter().take(MOST_WORDS).map(|&end| &line[start..end]));
    }
    runs
}
