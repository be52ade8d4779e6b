//! The armies and units that the files define, read in the same way for every system.

use std::sync::Arc;

use super::files::{File, Role};
use super::rules::{Enlisted, Rules, Standing};
use super::wh40k::stored::Lookup;
use crate::error::{Limits, Result, Source, Span, beyond};
use crate::import::{AbilityReading, UnitReading};
use crate::notation::{Block, Catalog, Cursor, Entry, Notes, outline, read_heading};
use crate::systems::wh40k::Edition;

const MOST_LINES: u64 = 10_000;

pub(super) struct Definitions<R: Rules> {
    pub rules: R,
    pub catalog: Catalog<R::Unit>,
    /// Those of the main files, each with the index of its file.
    pub armies: Vec<(usize, usize)>,
    /// Those of the main files that are in no army.
    pub loose_units: Vec<Arc<R::Unit>>,
    /// How the abilities that were written in the files were read.
    pub readings: Vec<UnitReading>,
    /// For armies that have a default name: that name, and what a sheet calls them.
    better_names: Vec<(String, String)>,
    units: Vec<Enlisted<R::Unit>>,
}

/// The army that lines belong to, until the next one or the end of the file.
struct Enlisting<E> {
    army: Option<usize>,
    effects: Vec<E>,
    has_units: bool,
}

/// A file has the last word over those that it includes or loads.
fn amendments(files: &[File]) -> Vec<&Block> {
    let mut order: Vec<_> = files.iter().collect();
    order.sort_by_key(|file| (file.role == Role::Main, file.finished_after));
    let entries = order.into_iter().flat_map(|file| &file.entries);
    entries.filter_map(|entry| if let Entry::Amend(block) = entry { Some(block) } else { None }).collect()
}

impl<R: Rules> Definitions<R> {
    pub fn read(
        cursor: &Cursor,
        notes: &mut Notes,
        files: &[File],
        edition: Edition,
        lookup: Option<&Lookup>,
    ) -> Self {
        let mut definitions = Self::unrevised(cursor, notes, files);
        let built_in = R::standard_targets(edition).map(|text| {
            let limits = Limits::default();
            let entries =
                outline(Source::span(None, text).lines(), &limits).expect("the built-in file is short");
            let file = File::written(entries, Role::Loaded);
            Box::new(Self::of_files(&Cursor::new(&limits), &mut Notes::default(), &[file]).catalog)
        });
        let mut amendments = amendments(files);
        let mut stored = Default::default();
        definitions.catalog.built_in = built_in;
        if let Some(lookup) = lookup {
            let define = |cursor: &Cursor, notes: &mut Notes, files: &[File]| {
                Self::of_files(cursor, notes, files).catalog
            };
            stored = lookup.names(cursor, notes, &definitions.catalog, &mut amendments, define);
        }
        // Only the files' own units can be amended here, or led.
        let built_in = definitions.catalog.built_in.take();
        definitions.revise(cursor, notes, &amendments);
        (definitions.catalog.built_in, definitions.catalog.stored) = (built_in, stored);
        definitions
    }

    /// What a sheet calls the two sides that a question has these `names` for.
    pub fn headings(&self, names: &[String; 2]) -> [String; 2] {
        let [ours, theirs] = names.each_ref().map(|name| {
            self.better_names.iter().find(|(own, _)| own == name).map_or(name, |(_, better)| better).clone()
        });
        let theirs = if ours == theirs && names[0] != names[1] { format!("{theirs} 2") } else { theirs };
        [ours, theirs]
    }

    fn of_files(cursor: &Cursor, notes: &mut Notes, files: &[File]) -> Self {
        let mut definitions = Self::unrevised(cursor, notes, files);
        definitions.revise(cursor, notes, &amendments(files));
        definitions
    }

    fn unrevised(cursor: &Cursor, notes: &mut Notes, files: &[File]) -> Self {
        let (rules, catalog, armies, loose_units, readings, better_names, units) = Default::default();
        let mut definitions = Self { rules, catalog, armies, loose_units, readings, better_names, units };
        // Written files go first, so that a roster's army is the one renamed in a clash.
        let mut order: Vec<_> = files.iter().enumerate().collect();
        order.sort_by_key(|(_, file)| file.is_imported);
        order.into_iter().for_each(|(index, file)| definitions.file(cursor, notes, index, file));
        definitions.armies.sort_unstable();
        definitions
    }

    fn revise(&mut self, cursor: &Cursor, notes: &mut Notes, amendments: &[&Block]) {
        self.rules.revise(cursor, notes, amendments, &self.catalog, &mut self.units);
        self.take_readings(cursor, notes, "Amendments");

        self.catalog.clear_units();
        let mut headings = Vec::new();
        for enlisted in std::mem::take(&mut self.units) {
            let added = self.add(&enlisted);
            notes.keep(added);
            self.loose_units.extend(enlisted.is_loose.then_some(enlisted.unit));
            headings.push((enlisted.army, enlisted.heading));
        }
        self.rules.finish(cursor, notes, &self.catalog, &headings);
    }

    fn add(&mut self, Enlisted { army, heading, unit, .. }: &Enlisted<R::Unit>) -> Result<()> {
        self.catalog.add_unit(heading.name.clone(), &heading.place, *army, unit.clone())?;
        R::second_names(unit).iter().for_each(|name| self.catalog.also_call(name));
        Ok(())
    }

    fn file(&mut self, cursor: &Cursor, notes: &mut Notes, index: usize, file: &File) {
        let mut enlisting = Enlisting { army: None, effects: Vec::new(), has_units: false };
        let (warnings, keywords) = (notes.warnings.len(), notes.rare_keywords.len());
        for entry in &file.entries {
            let defined = match entry {
                Entry::Army(line) => self.army(cursor, notes, line, index, file).map(|next| enlisting = next),
                Entry::Unit(block) => {
                    enlisting.has_units = true;
                    self.unit(cursor, notes, block, file, &enlisting)
                }
                Entry::Loose(line) => {
                    let standing = match enlisting.army {
                        _ if enlisting.has_units => Standing::AmongUnits,
                        Some(army) => Standing::Army(&self.catalog.army(army).name),
                        None => Standing::Top,
                    };
                    cursor.on(line, |cursor, text| self.rules.loose_line(cursor, notes, text, standing))
                }
                Entry::Unapplied(ability) => {
                    let owner = enlisting.army.map(|army| format!("{}: ", self.catalog.army(army).name));
                    notes.unknown.push(owner.unwrap_or_default() + ability);
                    Ok(())
                }
                _ => Ok(()),
            };
            notes.keep(defined);
            if file.is_imported {
                // The importer has the texts.
                notes.readings.clear();
            } else if !notes.readings.is_empty() {
                let owner = match (entry, self.units.last(), enlisting.army) {
                    (Entry::Unit(_), Some(unit), _) => unit.heading.name.to_string(),
                    (.., Some(army)) => self.catalog.army(army).name.to_string(),
                    _ => "Any unit".into(),
                };
                self.take_readings(cursor, notes, &owner);
            }
        }
        if file.is_imported {
            // The importer has given its own warnings, and these would point at text that nobody wrote.
            notes.warnings.truncate(warnings);
            notes.rare_keywords.truncate(keywords);
        }
    }

    fn take_readings(&mut self, cursor: &Cursor, notes: &mut Notes, owner: &str) {
        let abilities = notes.readings.drain(..).map(AbilityReading::of);
        match self.readings.last_mut() {
            Some(last) if last.name == owner => last.abilities.extend(abilities),
            _ => self.readings.push(UnitReading { name: owner.into(), abilities: abilities.collect() }),
        }
    }

    fn army(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &Span,
        index: usize,
        file: &File,
    ) -> Result<Enlisting<R::Effect>> {
        let heading = cursor.on(line, read_heading)?;
        let name = if file.is_imported {
            self.catalog.unused_army_name(&heading.name)
        } else {
            heading.name.clone()
        };
        self.better_names.extend(file.better_name.clone().map(|better| (name.to_string(), better)));
        let army = self.catalog.add_army(name, &heading.place)?;
        self.armies.extend((file.role == Role::Main).then_some((index, army)));
        let effects = R::army_effects(cursor, notes, &heading);
        Ok(Enlisting { army: Some(army), effects: notes.keep(effects).unwrap_or_default(), has_units: false })
    }

    fn unit(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        block: &Block,
        file: &File,
        enlisting: &Enlisting<R::Effect>,
    ) -> Result<()> {
        let (heading, army) = (cursor.on(&block.heading, read_heading)?, enlisting.army);
        beyond("lines in a unit", block.body.len() as u64, MOST_LINES)
            .map_err(|error| error.at(&heading.place))?;
        let unit = Arc::new(self.rules.unit(cursor, notes, &heading, block, &enlisting.effects));
        let enlisted = Enlisted { army, heading, unit, is_loose: army.is_none() && file.role == Role::Main };
        self.add(&enlisted)?;
        self.units.push(enlisted);
        Ok(())
    }
}
