//! The units that a workbook takes from the player's datasheets.
//!
//! Each is read as a roster of one unit is, with the amendments that name it.

use std::collections::HashSet;

use crate::error::{Error, Limits, Result, Source, Span};
use crate::import::{Datasheets, Picked, key};
use crate::notation::{
    Block, Catalog, Entry, Noted, Notes, StoredName, StoredNames, StoredUnit, outline, quoted, read_heading,
    unquote,
};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::Edition;
use crate::workbook::files::{File, Role};

/// In `Faction/Unit`.
const MOST_WORDS: usize = 16;

/// Reads the units of some files.
type Define<U> = fn(&[File], &Limits) -> Noted<Catalog<U>>;

/// The datasheets, with the questions that may name them.
pub(crate) struct Lookup<'a> {
    pub datasheets: &'a Datasheets,
    pub questions: &'a [Span],
    pub options: &'a Options,
    pub edition: Edition,
}

/// One datasheet, with all that it takes to make a unit of it.
struct Recipe {
    picked: Picked,
    amendments: Vec<Block>,
    /// What those amendments call it.
    spellings: Vec<String>,
    options: Options,
}

impl Lookup<'_> {
    /// The datasheets that are named, and that the `catalog` lacks. It takes the `amendments` that are for those.
    pub fn names<U: 'static>(
        &self,
        catalog: &Catalog<U>,
        amendments: &mut Vec<&Block>,
        define: Define<U>,
    ) -> Noted<StoredNames<U>> {
        let mut names = StoredNames::default();
        let units =
            || [Edition::Tenth, Edition::Eleventh].into_iter().flat_map(|it| self.datasheets.units(it));
        names.all_names = self.datasheets.units(self.edition).map(|unit| Name::new(unit.name())).collect();
        let keys: HashSet<_> = units().map(|unit| unit.key()).collect();

        let mut recipes: Vec<(Recipe, Vec<String>)> = Vec::new();
        let mut recipe_of = |written: &str| {
            let picked = match self.datasheets.pick(written, self.edition)? {
                Ok(picked) => picked,
                Err(error) => {
                    names.add_spelling(written, Err(error));
                    return None;
                }
            };
            let is_same = |other: &Picked| (&other.about, &other.stored) == (&picked.about, &picked.stored);
            let at = recipes.iter().position(|(recipe, _)| is_same(&recipe.picked)).unwrap_or(recipes.len());
            if at == recipes.len() {
                let (amendments, spellings) = Default::default();
                recipes.push((
                    Recipe { picked, amendments, spellings, options: self.options.clone() },
                    Vec::new(),
                ));
            }
            recipes[at].1.push(written.into());
            Some(at)
        };
        let mut taken = Vec::new();
        amendments.retain(|&block| {
            let Ok(heading) = read_heading(&block.heading, &self.options.limits) else { return true };
            let written = heading.place.text();
            let at = if catalog.knows(written) { None } else { recipe_of(&unquote(written)) };
            taken.extend(at.map(|at| (at, block.clone(), heading.name.to_string())));
            at.is_none()
        });
        let mut seen = HashSet::new();
        for run in self.questions.iter().flat_map(|line| runs_of_words(line.text())) {
            let unit = run.rsplit('/').next().unwrap_or(run);
            if seen.insert(run)
                && (keys.contains(&*key(unit)) || keys.contains(&*key(run)))
                && !catalog.knows(run)
            {
                recipe_of(&run.replace(['"', '“', '”'], ""));
            }
        }
        for (at, block, spelling) in taken {
            recipes[at].0.amendments.push(block);
            recipes[at].0.spellings.push(spelling);
        }
        let mut notes = Notes::default();
        for (recipe, spellings) in recipes {
            let id = recipe.into_name(define).map(|datasheet| names.add(notes.keep(datasheet)));
            spellings.iter().for_each(|written| names.add_spelling(written, id.clone()));
        }
        (names, notes)
    }
}

impl Recipe {
    /// The notes are on its amendments. They are the same at every size, so they are given once.
    fn into_name<U: 'static>(self, define: Define<U>) -> Result<Noted<StoredName<U>>> {
        let (usual, notes) = self.unit(None, define)?;
        let sized =
            move |models| self.picked.has_size(models).then(|| Ok(self.unit(Some(models), define)?.0));
        Ok((StoredName { usual, sized: Box::new(sized) }, notes))
    }

    fn unit<U>(&self, models: Option<u32>, define: Define<U>) -> Result<Noted<StoredUnit<U>>> {
        let limits = &self.options.limits;
        let (name, source) = (&self.picked.stored.name, &self.picked.about.name);
        let import = self.picked.import(models, &self.options);
        let mut text = import.text;
        self.spellings.iter().for_each(|spelling| text += &format!("  also called {}\n", quoted(spelling)));
        let entries = outline(Source::span(Some(&format!("{name} (from {source})")), &text).lines(), limits)?;
        let unreadable =
            || Error::invalid(format!("the datasheet of `{name}` has no profiles that can be read"));
        if !entries.iter().any(|entry| matches!(entry, Entry::Unit(_))) {
            return Err(unreadable());
        }
        let amendments = self.amendments.iter().cloned().map(Entry::Amend).collect();
        let files = [
            File { is_imported: true, ..File::written(entries, Role::Loaded) },
            File::written(amendments, Role::Main),
        ];
        let (catalog, mut notes) = define(&files, limits);
        let unit = catalog.units().next().ok_or_else(unreadable)?.1.clone();
        let unmodelled = std::mem::take(&mut notes.unmodelled);
        Ok((StoredUnit { unit, warnings: import.warnings, unmodelled }, notes))
    }
}

/// Every stretch of a line that could be a name: whole words, with any mark that closes the last.
fn runs_of_words(line: &str) -> Vec<&str> {
    let (mut starts, mut ends, mut in_word) = (Vec::new(), Vec::new(), false);
    for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
        match (std::mem::replace(&mut in_word, c.is_alphanumeric()), c.is_alphanumeric()) {
            (false, true) => starts.push(at),
            (true, false) => ends.push((at, "])!'’".contains(c).then_some(at + c.len_utf8()))),
            _ => {}
        }
    }
    let mut runs = Vec::new();
    for (first, &start) in starts.iter().enumerate() {
        for &(end, after_mark) in ends[first..].iter().take(MOST_WORDS) {
            runs.extend([end].into_iter().chain(after_mark).map(|end| &line[start..end]));
        }
    }
    runs
}
