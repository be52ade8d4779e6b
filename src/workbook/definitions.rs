//! The armies and units that the files define, read in the same way for every system.

use std::sync::Arc;

use super::files::{File, Role};
use super::rules::Rules;
use crate::error::{Limits, Result, Source, Span, beyond};
use crate::notation::{Block, Catalog, Entry, Heading, Reader, outline};
use crate::systems::wh40k::Edition;

const MOST_LINES: u64 = 10_000;

pub(super) struct Definitions<R: Rules> {
    pub rules: R,
    pub catalog: Catalog<R::Unit>,
    /// Those of the main files, each with the index of its file.
    pub armies: Vec<(usize, usize)>,
    /// Those of the main files that are in no army.
    pub loose_units: Vec<Arc<R::Unit>>,
    headings: Vec<(Option<usize>, Heading)>,
}

/// The army that lines belong to, until the next one or the end of the file.
struct Enlisting<E> {
    army: Option<usize>,
    effects: Vec<E>,
}

impl<R: Rules> Definitions<R> {
    pub fn read(reader: &mut Reader, files: &[File], edition: Edition) -> Self {
        let mut definitions = Self::of_files(reader, files);
        definitions.catalog.built_in = R::standard_targets(edition).map(|text| {
            let limits = Limits::default();
            let entries =
                outline(Source::span(None, text).lines(), &limits).expect("the built-in file is short");
            let file = File { entries, role: Role::Loaded, included_by: None, is_imported: false };
            Box::new(Self::of_files(&mut Reader::new(&limits), &[file]).catalog)
        });
        definitions
    }

    fn of_files(reader: &mut Reader, files: &[File]) -> Self {
        let (rules, catalog, armies, loose_units, headings) = Default::default();
        let mut definitions = Self { rules, catalog, armies, loose_units, headings };
        // Written files go first, so that a roster's army is the one renamed in a clash.
        let mut order: Vec<_> = files.iter().enumerate().collect();
        order.sort_by_key(|(_, file)| file.is_imported);
        order.into_iter().for_each(|(index, file)| definitions.file(reader, index, file));
        definitions.armies.sort_unstable();
        definitions.rules.finish(reader, &definitions.catalog, &definitions.headings);
        definitions
    }

    fn file(&mut self, reader: &mut Reader, index: usize, file: &File) {
        let mut enlisting = Enlisting { army: None, effects: Vec::new() };
        let warnings = reader.warnings.len();
        for entry in &file.entries {
            let defined = match entry {
                Entry::Army(line) => self.army(reader, line, index, file).map(|next| enlisting = next),
                Entry::Unit(block) => self.unit(reader, block, file, &enlisting),
                Entry::Loose(line) => reader.on(line, |reader, text| self.rules.loose_line(reader, text)),
                Entry::Unapplied(ability) => {
                    let owner = enlisting.army.map(|army| format!("{}: ", self.catalog.army(army).name));
                    reader.unknown.push(owner.unwrap_or_default() + ability);
                    Ok(())
                }
                _ => Ok(()),
            };
            reader.keep(defined);
        }
        if file.is_imported {
            // The importer has given its own warnings, and these would point at text that nobody wrote.
            reader.warnings.truncate(warnings);
        }
    }

    fn army(
        &mut self,
        reader: &mut Reader,
        line: &Span,
        index: usize,
        file: &File,
    ) -> Result<Enlisting<R::Effect>> {
        let heading = reader.on(line, Reader::heading)?;
        let name = if file.is_imported {
            self.catalog.unused_army_name(&heading.name)
        } else {
            heading.name.clone()
        };
        let army = self.catalog.add_army(name, &heading.place)?;
        self.armies.extend((file.role == Role::Main).then_some((index, army)));
        let effects = R::army_effects(reader, &heading);
        Ok(Enlisting { army: Some(army), effects: reader.keep(effects).unwrap_or_default() })
    }

    fn unit(
        &mut self,
        reader: &mut Reader,
        block: &Block,
        file: &File,
        enlisting: &Enlisting<R::Effect>,
    ) -> Result<()> {
        let (heading, army) = (reader.on(&block.heading, Reader::heading)?, enlisting.army);
        beyond("lines in a unit", block.body.len() as u64, MOST_LINES)
            .map_err(|error| error.at(&heading.place))?;
        let unit = Arc::new(self.rules.unit(reader, &heading, block, &enlisting.effects));
        self.catalog.add_unit(heading.name.clone(), &heading.place, army, unit.clone())?;
        R::second_names(&unit).iter().for_each(|name| self.catalog.also_call(name));
        self.loose_units.extend((army.is_none() && file.role == Role::Main).then_some(unit));
        self.headings.push((army, heading));
        Ok(())
    }
}
