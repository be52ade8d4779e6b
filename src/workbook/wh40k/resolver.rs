//! Finds the names that no file has among the player's datasheets.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::outfitter::{DatasheetOutfitter, made};
use crate::error::{Diagnostic, Result};
use crate::import::{Called, DatasheetId, Datasheets, Titles, key};
use crate::notation::english::wh40k::talk::is_nickname;
use crate::notation::wh40k::{AbilityNames, Amendment, read_amendment};
use crate::notation::{Block, Candidate, Catalog, Notes, Order, Resolved, Resolver, read_heading};
use crate::options::Options;
use crate::systems::wh40k::decide::Outfitter;
use crate::systems::wh40k::{Edition, Unit, Weapon};
use crate::systems::{Name, Origin, UnitId};

/// The most words in `Faction/Unit`.
const MOST_WORDS: usize = 16;
/// The most in a player's own name for a unit.
const MOST_SPOKEN_WORDS: usize = 5;

/// A datasheet, its number of models unless that is the usual one, and its wargear as it was asked for.
type Choice = (Called, Option<u32>, Vec<(Option<u32>, String)>);

pub(super) struct DatasheetResolver {
    datasheets: Arc<Datasheets>,
    edition: Edition,
    options: Options,
    /// Those of both editions, each with whether it is only built in. A parser asks about many stretches of a
    /// line, and few are names.
    keys: HashMap<String, bool>,
    /// Whether the questions are kept in a file or a document.
    is_for_files: bool,
    titles: OnceCell<Titles>,
    amendments: HashMap<DatasheetId, Vec<Arc<Amendment>>>,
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
        let (titles, amendments, units) = Default::default();
        Self {
            datasheets: datasheets.into(),
            edition,
            options: options.clone(),
            keys,
            is_for_files,
            titles,
            amendments,
            units,
        }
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
            let read = found.and_then(|called| Ok((called, read_amendment(block, &limits)?)));
            if let Some((called, amendment)) = notes.or_fail(read.map_err(|error| error.at(&heading.place))) {
                let amendment = notes.keep(amendment);
                abilities.add_unit(&amendment.changes);
                self.amendments.entry(called.id).or_default().push(amendment.into());
                amended.push(called);
            }
            false
        });
        // A mistake in an amendment is reported even if no question names its unit.
        for called in amended {
            if self.amendments.contains_key(&called.id)
                && notes.or_fail(self.unit(&called, &Order::default())).is_none()
            {
                self.amendments.remove(&called.id);
            }
        }
        notes
    }

    /// Adds the abilities of the datasheets that a `question` may name, since its `with` is read first.
    pub fn add_abilities(&self, question: &str, catalog: &Catalog<Unit>, abilities: &mut AbilityNames) {
        // A name that is a part of a longer one is not meant.
        let mut taken: Vec<&str> = Vec::new();
        for run in runs_of_words(question) {
            let is_inside = |longer: &&str| longer.as_bytes().as_ptr_range().contains(&run.as_ptr());
            let name = Name::new(run);
            let resolved = match self.find(&name) {
                _ if catalog.has_name(&name) => None,
                Some(found) => found.and_then(|called| self.unit(&called, &Order::default())).ok(),
                None if taken.iter().any(is_inside) || run.split(' ').count() > MOST_SPOKEN_WORDS => None,
                None => self.likeliest(run),
            };
            taken.extend(resolved.is_some().then_some(run));
            resolved.inspect(|it| abilities.add_unit(&it.unit));
        }
    }

    fn likeliest(&self, words: &str) -> Option<Rc<Resolved<Unit>>> {
        let all = self.candidates(words);
        let best = Candidate::likeliest(words, &all)
            .into_iter()
            .next()
            .filter(|it| it.fit.is_close() || all.len() == 1)?;
        self.resolve(&best.full_name(), &Order::default())?.ok()
    }

    fn titles(&self) -> &Titles {
        self.titles.get_or_init(|| self.datasheets.titles(self.edition))
    }

    fn find(&self, name: &Name) -> Option<Result<Called>> {
        let written = name.as_ref();
        // A key has no punctuation, but `+ Guard` and `Guard,` are more than a name.
        let opens = written.starts_with(|c: char| c.is_alphanumeric() || "'‘’\"“".contains(c));
        let closes = written.ends_with(|c: char| c.is_alphanumeric() || "])!'’\"”".contains(c));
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

    fn unit(&self, called: &Called, order: &Order) -> Result<Rc<Resolved<Unit>>> {
        let wargear = order.wargear.iter().map(|it| (it.count, it.name.key().into())).collect();
        let choice = (called.clone(), order.models, wargear);
        if let Some(made) = self.units.borrow().get(&choice) {
            return Ok(made.clone());
        }
        let (id, picked) = (called.id, self.datasheets.pick(called, self.edition)?);
        let resolved = if order.models.is_some_and(|models| !picked.has_size(models)) {
            self.unit(called, &Order { models: None, ..order.clone() })?
        } else {
            let amendments = self.amendments.get(&id).map_or(&[][..], Vec::as_slice);
            let (unit, army) = made(&picked, order, &self.options, amendments)?;
            Rc::new(Resolved {
                id: UnitId { origin: Origin::Datasheets, index: self.units.borrow().len() },
                unit: Arc::new(unit),
                warnings: picked.notes(&army),
                unmodelled: army.unapplied.iter().map(|name| format!("{}: {name}", army.name)).collect(),
            })
        };
        self.units.borrow_mut().insert(choice, resolved.clone());
        Ok(resolved)
    }
}

impl Resolver<Unit> for DatasheetResolver {
    fn resolve(&self, name: &Name, order: &Order) -> Option<Result<Rc<Resolved<Unit>>>> {
        Some(self.find(name)?.and_then(|called| self.unit(&called, order)))
    }

    fn is_built_in(&self, name: &Name) -> bool {
        self.keys.get(&key(name.as_ref())) == Some(&true)
    }

    fn is_for_files(&self) -> bool {
        self.is_for_files
    }

    fn may_have(&self, words: &str) -> bool {
        self.datasheets.may_have(words, self.titles())
    }

    fn candidates(&self, words: &str) -> Vec<Candidate> {
        self.datasheets.candidates(words, self.titles())
    }

    fn has_wargear(&self, name: &Name, words: &str) -> bool {
        let Some(Ok(called)) = self.find(name) else { return false };
        self.datasheets
            .pick(&called, self.edition)
            .is_ok_and(|picked| picked.has_wargear(words, &self.options.limits))
    }

    fn weapon(&self, words: &str) -> Option<(Weapon, Diagnostic)> {
        let (_, weapon, about) =
            self.datasheets.commonest_weapon(words, None, self.edition, &self.options.limits)?;
        Some((weapon, about.credit_note()))
    }

    fn outfitter(&self, name: &Name) -> Option<Arc<dyn Outfitter>> {
        let called = self.datasheets.find(name.as_ref(), self.edition)?.ok()?;
        Some(Arc::new(DatasheetOutfitter {
            datasheets: self.datasheets.clone(),
            name: self.datasheets.name_of(&called),
            edition: self.edition,
            options: self.options.clone(),
            amendments: self.amendments.get(&called.id).cloned().unwrap_or_default(),
            called,
        }))
    }

    fn faction(&self, words: &str) -> Option<(Name, Vec<Name>)> {
        self.datasheets.of_faction(words, self.edition)
    }

    fn faction_with(&self, units: &[Name]) -> Option<Name> {
        self.datasheets.faction_with(units, self.edition)
    }

    fn suggestion(&self, words: &str) -> Option<Name> {
        self.datasheets.nearest(words, self.edition).map(|unit| Name::new(unit.name()))
    }
}

/// Every stretch of whole words in a line that could be a name. Of those with one start, the longest is first.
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
        runs.extend(ends[first..].iter().take(MOST_WORDS).rev().map(|&end| &line[start..end]));
    }
    runs
}
