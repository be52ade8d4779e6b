//! From outlines to questions, in the same way for every system.

use std::sync::Arc;

use super::files::{File, Files, Role};
use super::question::{Case, Question, Shape};
use super::{Options, Workbook};
use crate::error::{Error, Result, Source, Span, beyond, within};
use crate::notation::{Block, Catalog, Entry, Heading, Reader, System, Versus, quoted, unquote};
use crate::systems::Name;
use crate::systems::wh40k::Edition;

const MOST_LINES: u64 = 10_000;

/// What a system adds to the shape of a file: its units and its matchups.
pub(super) trait Rules: Default {
    type Unit;
    type Effect: Clone;

    /// The army that units meet when there is no other, as the text of a file.
    fn standard_targets(_: Edition) -> Option<&'static str> {
        None
    }

    /// Whether `text` starts like the stats of a target.
    fn is_stats(_: &Reader, _text: &str) -> bool {
        false
    }

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Self::Effect>>;

    /// The effects after `with`.
    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Self::Effect>>;

    fn unit(
        &mut self,
        reader: &mut Reader,
        heading: &Heading,
        block: &Block,
        of_army: &[Self::Effect],
    ) -> Self::Unit;

    /// A line outside any unit.
    fn loose_line(&mut self, reader: &mut Reader, text: &str) -> Result<()> {
        Err(reader.stray(text))
    }

    /// Called once every unit is defined, with each one's army and heading.
    fn finish(&mut self, _: &mut Reader, _: &Catalog<Self::Unit>, _units: &[(Option<usize>, Heading)]) {}

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Self::Unit>,
        situation: &[Self::Effect],
    ) -> Result<Shape>;
}

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub options: &'a Options,
    pub system: System,
    pub edition: Edition,
    /// Whether armies meet when the files ask nothing.
    pub with_defaults: bool,
}

struct Reading<'a, R: Rules> {
    setting: Setting<'a>,
    reader: Reader<'a>,
    rules: R,
    catalog: Catalog<R::Unit>,
    headings: Vec<(Option<usize>, Heading)>,
    /// Those of the main files.
    armies: Vec<usize>,
    loose_units: Vec<Arc<R::Unit>>,
    situation: Vec<R::Effect>,
}

pub(super) fn read<R: Rules>(files: Files, setting: Setting) -> Result<Workbook> {
    let mut reading = Reading::<R>::new(setting);
    (reading.reader.errors, reading.reader.warnings) = (files.errors, files.warnings);
    // Written files go first, so that a roster's army is the one renamed in a clash.
    let (mut order, mut armies): (Vec<_>, Vec<_>) =
        (files.all.iter().enumerate().collect(), vec![Vec::new(); files.all.len()]);
    order.sort_by_key(|(_, file)| file.is_imported);
    for (index, file) in order {
        reading.define(file);
        armies[index] = std::mem::take(&mut reading.armies);
    }
    reading.armies = armies.concat();
    reading.rules.finish(&mut reading.reader, &reading.catalog, &reading.headings);
    reading.catalog.built_in =
        R::standard_targets(setting.edition).map(|text| Box::new(Reading::<R>::built_in(text, setting)));
    for list in &setting.options.with {
        let effects = reading.reader.on(&Source::span(Some("--with"), list), R::situation);
        reading.situation.extend(reading.reader.keep(effects).unwrap_or_default());
    }

    let is_default = files.questions.is_empty() && setting.with_defaults;
    let lines = if is_default { reading.default_questions() } else { files.questions };
    let questions = reading.questions(&lines, is_default);
    let Reader { mut errors, warnings, unknown: mut unmodelled, .. } = reading.reader;
    errors.sort_by_cached_key(|error| {
        error.labels.first().map(|(span, _)| (span.source.name.clone(), span.range.start))
    });
    Error::check(errors)?;

    let mut seen = std::collections::HashSet::new();
    unmodelled.retain(|word| seen.insert(Name::new(word).key().to_owned()));
    let mut of_main = files
        .all
        .iter()
        .filter(|file| file.role == Role::Main && file.included_by.is_none())
        .flat_map(|file| &file.entries);
    let title = of_main
        .find_map(|entry| if let Entry::Title(title) = entry { Some(unquote(title.text())) } else { None });
    let Setting { system, edition, .. } = setting;
    Ok(Workbook {
        title,
        system,
        edition,
        limits: setting.options.limits.clone(),
        questions,
        unmodelled,
        is_one_line: false,
        warnings,
    })
}

impl<'a, R: Rules> Reading<'a, R> {
    fn new(setting: Setting<'a>) -> Self {
        let (rules, catalog, headings, armies, loose_units, situation) = Default::default();
        Self {
            setting,
            reader: Reader::new(&setting.options.limits),
            rules,
            catalog,
            headings,
            armies,
            loose_units,
            situation,
        }
    }

    fn built_in(text: &str, setting: Setting<'a>) -> Catalog<R::Unit> {
        let mut reading = Self::new(setting);
        let entries = crate::notation::outline(Source::span(None, text).lines(), reading.reader.limits);
        reading.define(&File { entries, role: Role::Loaded, included_by: None, is_imported: false });
        reading.catalog
    }

    /// An army lasts until the next one, or the end of its file.
    fn define(&mut self, file: &File) {
        let (mut army, mut of_army) = (None, Vec::new());
        let (errors, warnings) = (self.reader.errors.len(), self.reader.warnings.len());
        for entry in &file.entries {
            let defined = match entry {
                Entry::Army(line) => self.army(line, file).map(|defined| (army, of_army) = defined),
                Entry::Unit(block) => self.unit(block, file, army, &of_army),
                Entry::Loose(line) => {
                    self.reader.on(line, |reader, text| self.rules.loose_line(reader, text))
                }
                Entry::Unapplied(ability) => {
                    let owner = army.map(|army| format!("{}: ", self.catalog.army(army).name));
                    self.reader.unknown.push(owner.unwrap_or_default() + ability);
                    Ok(())
                }
                _ => Ok(()),
            };
            self.reader.keep(defined);
        }
        self.name_other_systems(errors);
        if file.is_imported {
            // The importer has given its own warnings, and these would point at text that nobody wrote.
            self.reader.warnings.truncate(warnings);
        }
    }

    fn army(&mut self, line: &Span, file: &File) -> Result<(Option<usize>, Vec<R::Effect>)> {
        let heading = self.reader.on(line, Reader::heading)?;
        let name = if file.is_imported {
            self.catalog.unused_army_name(&heading.name)
        } else {
            heading.name.clone()
        };
        let army = self.catalog.add_army(name, &heading.place)?;
        self.armies.extend((file.role == Role::Main).then_some(army));
        let effects = R::army_effects(&mut self.reader, &heading);
        Ok((Some(army), self.reader.keep(effects).unwrap_or_default()))
    }

    fn unit(&mut self, block: &Block, file: &File, army: Option<usize>, of_army: &[R::Effect]) -> Result<()> {
        let heading = self.reader.on(&block.heading, Reader::heading)?;
        beyond("lines in a unit", block.body.len() as u64, MOST_LINES)
            .map_err(|error| error.at(&heading.place))?;
        let unit = Arc::new(self.rules.unit(&mut self.reader, &heading, block, of_army));
        self.catalog.add_unit(heading.name.clone(), &heading.place, army, unit.clone())?;
        self.loose_units.extend((army.is_none() && file.role == Role::Main).then_some(unit));
        self.headings.push((army, heading));
        Ok(())
    }

    /// Where a line since the first `errors` has another system's stats, that is the real mistake.
    fn name_other_systems(&mut self, errors: usize) {
        for error in &mut self.reader.errors[errors..] {
            let Some((place, _)) = error.labels.first() else { continue };
            if let Some(better) = self.setting.system.mistaken_for(place.within_line().0) {
                *error = better.at(place).into_diagnostics().remove(0);
            }
        }
    }

    /// Armies meet each other, both ways. One army, or loose units, meet the standard targets.
    fn default_questions(&mut self) -> Vec<Span> {
        self.armies.retain(|&army| !self.catalog.army(army).units.is_empty());
        let mut names: Vec<_> =
            self.armies.iter().map(|&army| quoted(self.catalog.army(army).name.as_ref())).collect();
        let has_standard = self.catalog.built_in.is_some();
        let meet_each_other = names.len() > 1 || !has_standard;
        if !self.loose_units.is_empty() && names.len() < 2 {
            let name = self.catalog.unused_army_name(&Name::new("Your units"));
            names.push(quoted(name.as_ref()));
            if let Ok(army) = self.catalog.add_army(name, &Source::span(None, "")) {
                self.loose_units.drain(..).for_each(|unit| self.catalog.enlist(army, unit));
            }
        }
        self.reader
            .unknown
            .extend((!self.loose_units.is_empty()).then(|| "the units that are in no army".into()));
        let mut lines = Vec::new();
        for (index, ours) in names.iter().enumerate() {
            if !meet_each_other || names.len() == 1 {
                lines.push(format!("{ours} vs {}", if has_standard { "standard targets" } else { ours }));
                continue;
            }
            let later = names[index + 1..].iter().take(
                self.reader.limits.matchups as usize - lines.len().min(self.reader.limits.matchups as usize),
            );
            lines.extend(
                later
                    .flat_map(|theirs| [format!("{ours} vs {theirs}"), format!("{theirs} vs {ours}")])
                    .collect::<Vec<_>>(),
            );
        }
        lines.iter().map(|line| Source::span(None, line)).collect()
    }

    fn questions(&mut self, lines: &[Span], is_default: bool) -> Vec<Question> {
        let (mut questions, mut matchups) = (Vec::<Question>::new(), 0);
        let errors = self.reader.errors.len();
        for line in lines {
            let unknown = self.reader.unknown.len();
            let shape = self.shape(line, self.setting.options.swap);
            let Some(shape) = self.reader.keep(shape) else { continue };
            matchups += shape.cases().len() as u64;
            if self
                .reader
                .keep(
                    within("matchups", matchups, self.reader.limits.matchups).map_err(|error| error.at(line)),
                )
                .is_none()
            {
                break;
            }
            if shape.cases().is_empty() {
                let empty = Error::invalid("nothing here can attack, or nothing can be attacked")
                    .help("attackers need weapons, and targets need models");
                self.reader.keep(if is_default { Ok(()) } else { Err(empty.at(line)) });
                continue;
            }
            let mut question = Question {
                line: line.clone(),
                shape,
                unknown: self.reader.unknown[unknown..].to_vec(),
                reverse: Vec::new(),
                answers_back: false,
            };
            self.pair_with_reverse(&mut question, questions.last_mut());
            questions.push(question);
        }
        self.name_other_systems(errors);
        questions
    }

    fn pair_with_reverse(&mut self, question: &mut Question, previous: Option<&mut Question>) {
        let Shape::Grids([ours, theirs], _) = &question.shape else { return };
        let is_reverse = |other: &&mut Question| {
            !other.answers_back && matches!(&other.shape, Shape::Grids([a, b], _) if (a, b) == (theirs, ours))
        };
        if let Some(previous) = previous.filter(is_reverse) {
            (previous.reverse, question.answers_back) = (Vec::new(), true);
        } else if self.setting.system == System::Wh40k && self.catalog.knows(&quoted(theirs)) {
            // Not every question can be turned round, and what it has to say has been said.
            let said = (self.reader.warnings.len(), self.reader.unknown.len());
            if let Ok(Shape::Grids(_, grids)) = self.shape(&question.line, !self.setting.options.swap) {
                question.reverse = grids;
            }
            self.reader.warnings.truncate(said.0);
            self.reader.unknown.truncate(said.1);
        }
    }

    fn shape(&mut self, line: &Span, swap: bool) -> Result<Shape> {
        self.reader.on(line, |reader, text| {
            if !Versus::is_in(text) && !Versus::lacks_target(text, &self.catalog) {
                return Ok(Shape::Single(Case::Dice(reader.dice(text)?)));
            }
            let versus = Versus::split(reader, text, |stats| R::is_stats(reader, stats))?;
            let mut situation = versus.situation.map_or(Ok(Vec::new()), |text| R::situation(reader, text))?;
            situation.extend_from_slice(&self.situation);
            self.rules.matchup(
                reader,
                if swap { versus.swapped() } else { versus },
                &self.catalog,
                &situation,
            )
        })
    }
}
