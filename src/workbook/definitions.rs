//! The armies and units that the files define, read in the same way for every system.

use std::sync::Arc;

use super::defined::Defined;
use super::draft::{Draft, DraftUnit};
use super::files::{File, FileArmy, Role};
use super::rules::{Lookup, Rules, Standing};
use crate::error::{Error, Limits, Result, Source, Span, beyond};
use crate::notation::{
    ArmyId, Block, Catalog, Entry, Heading, Named, Noted, Notes, Remark, noted, outline, quote, read_heading,
    read_line, unquote,
};
use crate::order::Sorting;
use crate::systems::wh40k::{Edition, Omission};
use crate::systems::{Name, Origin, UnitId};

const MOST_LINES: u64 = 10_000;

pub(super) struct Definitions<R: Rules> {
    pub rules: R,
    pub catalog: Catalog<R::Unit>,
    pub draft: Draft<R::Unit>,
    /// Those of the files, as amended. A unit's id is its place here.
    pub units: Vec<Defined>,
    pub standard_targets: Vec<Defined>,
    /// Those of the main files, each after the index of its file.
    pub armies: Vec<(usize, ArmyId)>,
    /// Those of the main files that are in no army.
    pub loose_units: Vec<UnitId>,
    /// Why the datasheets could not be loaded, if a name may have needed them.
    pub lookup_failure: Option<Error>,
    /// For armies that have a default name: that name, and what a sheet calls them.
    better_names: Vec<(String, String)>,
}

/// The army that lines belong to, until the next one or the end of the file.
struct Section<E> {
    army: Option<ArmyId>,
    effects: Vec<E>,
    has_units: bool,
}

/// A file has the last word over those that it includes or loads.
fn amendments(files: &[File]) -> Vec<&Block> {
    let mut order: Vec<_> = files.iter().collect();
    order.order_by_key(|file| (file.role == Role::Main, file.finished_after));
    let entries = order.into_iter().flat_map(|file| &file.entries);
    entries.filter_map(|entry| if let Entry::Amend(block) = entry { Some(block) } else { None }).collect()
}

impl<R: Rules> Definitions<R> {
    pub fn read(files: &[File], edition: Edition, lookup: Option<&Lookup>, limits: &Limits) -> Noted<Self> {
        let (mut definitions, mut notes) = Self::unrevised(files, Origin::Files, limits);
        if let Some(text) = R::standard_targets(edition) {
            let limits = Limits::default();
            let entries =
                outline(Source::span(None, text).lines(), &limits).expect("the built-in file is short");
            let (targets, _) =
                Self::of_files(&[File::written(entries, Role::Loaded)], Origin::StandardTargets, &limits);
            definitions.standard_targets = targets.units;
            definitions.catalog.built_in = Some(Box::new(targets.catalog));
        }
        let mut amendments = amendments(files);
        if let Some(lookup) = lookup {
            match definitions.rules.add_resolver(lookup, edition, &mut definitions.catalog, &mut amendments) {
                Ok(of_amendments) => notes.append(of_amendments),
                Err(error) => definitions.lookup_failure = Some(error),
            }
        }
        // Only the files' own units can be amended here, or led.
        let others = (definitions.catalog.built_in.take(), definitions.catalog.resolver.take());
        notes.append(definitions.revise(&amendments, limits));
        (definitions.catalog.built_in, definitions.catalog.resolver) = others;
        notes.warnings.splice(0..0, definitions.draft.import_notes.drain(..).map(|(_, note)| note));
        (definitions, notes)
    }

    /// What a sheet calls the two sides that a question has these `names` for.
    pub fn headings(&self, names: &[String; 2]) -> [String; 2] {
        let [ours, theirs] = names.each_ref().map(|name| {
            self.better_names.iter().find(|(own, _)| own == name).map_or(name, |(_, better)| better).clone()
        });
        let theirs = if ours == theirs && names[0] != names[1] { format!("{theirs} 2") } else { theirs };
        [ours, theirs]
    }

    fn of_files(files: &[File], origin: Origin, limits: &Limits) -> Noted<Self> {
        let (mut definitions, mut notes) = Self::unrevised(files, origin, limits);
        notes.append(definitions.revise(&amendments(files), limits));
        (definitions, notes)
    }

    fn unrevised(files: &[File], origin: Origin, limits: &Limits) -> Noted<Self> {
        let (catalog, draft) = (Catalog::new(origin), Draft::new());
        let (rules, units, standard_targets, armies, loose_units, lookup_failure, better_names) =
            Default::default();
        let mut definitions = Self {
            rules,
            catalog,
            draft,
            units,
            standard_targets,
            armies,
            loose_units,
            lookup_failure,
            better_names,
        };
        // Written files go first, so that a roster's army is the one renamed in a clash.
        let mut order: Vec<_> = files.iter().enumerate().collect();
        order.order_by_key(|(_, file)| file.is_imported);
        let mut notes = Notes::default();
        for (index, file) in order {
            if let Some(army) = &file.army {
                notes.or_fail(definitions.add_imported(army, index, file));
                continue;
            }
            let of_file = definitions.read_file(index, file, limits);
            if file.is_imported {
                // The warnings on duel data would point at text that nobody wrote.
                notes.errors.extend(of_file.errors);
            } else {
                notes.append(of_file);
            }
        }
        definitions.armies.sort_unstable();
        (definitions, notes)
    }

    /// Applies the `amendments`, and fills the catalog again with the units as they then are.
    fn revise(&mut self, amendments: &[&Block], limits: &Limits) -> Notes {
        let mut notes = self.rules.revise(amendments, &self.catalog, &mut self.draft, limits);
        notes.unmodelled.extend(self.draft.unmodelled.iter().map(ToString::to_string));

        self.catalog.clear_units();
        let units = std::mem::take(&mut self.draft.units);
        for drafted in &units {
            if let Some(id) = notes.or_fail(self.catalogue(drafted))
                && drafted.is_loose
            {
                self.loose_units.push(id);
            }
        }
        for drafted in &units {
            self.catalog.limit_suggestions(notes.errors.len());
            if let Some(led) = &drafted.heading.leads
                && let Some((id, unit)) = self.catalog.member(drafted.army, &Name::new(&unquote(led.text())))
            {
                led.means(|| self.catalog.meaning(&Named::Unit(id, unit.clone())));
            }
            notes.or_fail(R::check_unit(drafted, &self.catalog));
            self.units.push(Defined::new::<R>(&self.catalog, drafted));
        }
        notes
    }

    /// Takes in a finished unit, from any source.
    fn add_unit(&mut self, drafted: DraftUnit<R::Unit>) -> Result<UnitId> {
        self.rules.learn_unit(&drafted.unit);
        let id = self.catalogue(&drafted)?;
        self.draft.units.push(drafted);
        Ok(id)
    }

    /// An imported army gives way to any other of its name.
    fn add_army(&mut self, name: &Name, place: &Span, index: usize, file: &File) -> Result<ArmyId> {
        let name = if file.is_imported { self.catalog.unused_army_name(name) } else { name.clone() };
        let army = self.catalog.add_army(name, place)?;
        self.armies.extend((file.role == Role::Main).then_some((index, army)));
        Ok(army)
    }

    fn add_imported(&mut self, imported: &FileArmy, index: usize, file: &File) -> Result<()> {
        let FileArmy { army, is_repeat, .. } = imported;
        let id = self.add_army(&army.name, &imported.name, index, file)?;
        let name = self.catalog.army(id).name.clone();
        self.better_names.extend(army.better_name().map(|better| (name.to_string(), better)));
        self.draft.add_unmodelled(Some(&name), army.unapplied.clone());
        self.draft.sources.extend(army.stats_sources().into_iter().map(|source| (id, source)));

        let mut units = self.rules.imported_units(army, id).into_iter().zip(&imported.units);
        let mut notes = Vec::new();
        for (member, warnings) in army.members.iter().zip(army.member_warnings()) {
            let mut unit_id = None;
            if member.has_stats()
                && let Some((unit, place)) = units.next()
            {
                let heading = Heading {
                    name: member.unit.name.clone(),
                    place: place.clone(),
                    points: member.unit.points,
                    leads: member.unit.leads.as_ref().map(|led| Source::span(None, &quote(led))),
                    lists: Vec::new(),
                };
                let drafted = DraftUnit { army: Some(id), heading, unit: Arc::new(unit), is_loose: false };
                unit_id = Some(self.add_unit(drafted)?);
            }
            notes.extend(warnings.into_iter().map(|note| (unit_id, note)));
        }
        notes.extend(army.own_warnings().into_iter().map(|note| (None, note)));
        if !is_repeat {
            self.draft.import_notes.append(&mut notes);
        }
        Ok(())
    }

    fn catalogue(&mut self, DraftUnit { army, heading, unit, .. }: &DraftUnit<R::Unit>) -> Result<UnitId> {
        let id = self.catalog.add_unit(heading.name.clone(), &heading.place, *army, unit.clone())?;
        R::second_names(unit).iter().for_each(|name| self.catalog.also_call(id, name));
        Ok(id)
    }

    fn read_file(&mut self, index: usize, file: &File, limits: &Limits) -> Notes {
        let mut section = Section { army: None, effects: Vec::new(), has_units: false };
        let mut of_file = Notes::default();
        for entry in &file.entries {
            let (read, mut notes) = noted(|notes| {
                match entry {
                    Entry::Army(line) => section = self.read_army(notes, line, index, file, limits)?,
                    Entry::Unit(block) => {
                        section.has_units = true;
                        self.read_unit(notes, block, file, &section, limits)?;
                    }
                    Entry::Loose(line) => self.read_loose_line(notes, line, &section, limits)?,
                    Entry::Remark(Remark::Omission(omission)) => {
                        let army = section.army.map(|army| &self.catalog.army(army).name);
                        self.draft.add_unmodelled(army, [omission.clone()]);
                    }
                    Entry::Remark(Remark::Source(source)) => {
                        self.draft.sources.extend(section.army.map(|army| (army, source.clone())));
                    }
                    _ => {}
                }
                Ok(())
            });
            self.draft.add_unmodelled(
                None,
                notes.unmodelled.drain(..).map(|word| Omission::Rule(Name::new(&word))),
            );
            of_file.keep_or_fail((read, notes));
        }
        of_file
    }

    fn read_army(
        &mut self,
        notes: &mut Notes,
        line: &Span,
        index: usize,
        file: &File,
        limits: &Limits,
    ) -> Result<Section<R::Effect>> {
        let heading = read_heading(line, limits)?;
        let army = self.add_army(&heading.name, &heading.place, index, file)?;
        let effects = notes.keep_or_fail(R::army_effects(&heading, limits)).unwrap_or_default();
        Ok(Section { army: Some(army), effects, has_units: false })
    }

    fn read_unit(
        &mut self,
        notes: &mut Notes,
        block: &Block,
        file: &File,
        section: &Section<R::Effect>,
        limits: &Limits,
    ) -> Result<()> {
        let (heading, army) = (read_heading(&block.heading, limits)?, section.army);
        beyond("lines in a unit", block.body.len() as u64, MOST_LINES)
            .map_err(|error| error.at(&heading.place))?;
        let (unit, readings) = notes.keep(match &file.remembered {
            Some(file) => self.rules.remembered_unit(file, &heading, block, &section.effects, limits),
            None => self.rules.unit(&heading, block, &section.effects, limits),
        });
        self.draft.add_readings(heading.name.as_ref(), readings);
        let is_loose = army.is_none() && file.role == Role::Main;
        self.add_unit(DraftUnit { army, heading, unit: Arc::new(unit), is_loose }).map(drop)
    }

    fn read_loose_line(
        &mut self,
        notes: &mut Notes,
        line: &Span,
        section: &Section<R::Effect>,
        limits: &Limits,
    ) -> Result<()> {
        let standing = match section.army {
            _ if section.has_units => Standing::AmongUnits,
            Some(army) => Standing::Army(army),
            None => Standing::Top,
        };
        let read = read_line(line, limits, |cursor, notes, text| {
            self.rules.loose_line(cursor, notes, text, standing)
        });
        let readings = notes.keep(read)?;
        let owner = section.army.map_or("Any unit", |army| self.catalog.army(army).name.as_ref());
        self.draft.add_readings(owner, readings);
        Ok(())
    }
}
