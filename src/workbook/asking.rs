//! From lines to questions, in the same way for every system.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::defaults::default_questions;
use super::defined::Defined;
use super::definitions::Definitions;
use super::files::Files;
use super::question::{Case, Grid, Question, Shape};
use super::rules::Rules;
use super::wh40k::stored::Lookup;
use crate::error::{Error, Result, Source, Span, within};
use crate::import::{Datasheets, UnitReading};
use crate::notation::{Cursor, Notes, Versus, quoted, read_dice, read_sweep};
use crate::options::Options;
use crate::systems::wh40k::{Edition, Unit};

/// A file that is full of mistakes gets suggestions for only the first few.
const MOST_SUGGESTIONS: usize = 200;

pub(super) struct Contents {
    pub units: Vec<Defined>,
    pub standard_targets: Vec<Arc<Unit>>,
    /// Of the abilities that are written in the files.
    pub readings: Vec<UnitReading>,
    pub questions: Vec<Question>,
}

struct Asker<R: Rules> {
    definitions: Definitions<R>,
    /// From the options.
    situation: Vec<R::Given>,
    swap: bool,
}

/// Mistakes are left with the `reader`, and so are the unknown words that are in no one question.
pub(super) fn questions<R: Rules>(
    cursor: &Cursor,
    notes: &mut Notes,
    files: &Files,
    options: &Options,
    edition: Edition,
    datasheets: Option<&Datasheets>,
) -> Contents {
    let lookup =
        datasheets.map(|datasheets| Lookup { datasheets, questions: &files.questions, options, edition });
    let mut asker = Asker {
        definitions: Definitions::<R>::read(cursor, notes, &files.all, edition, lookup.as_ref()),
        situation: Vec::new(),
        swap: options.swap,
    };
    files.questions.iter().for_each(|line| R::foresee(cursor, notes, line.text()));
    for list in &options.with {
        let effects = cursor.on(
            &Source::span(Some(options.with_name.unwrap_or("the effects for every matchup")), list),
            |cursor, text| R::situation(cursor, notes, text),
        );
        asker.situation.extend(notes.keep(effects).unwrap_or_default());
    }
    let is_default = files.questions.is_empty() && files.wants_defaults;
    let lines = if is_default {
        default_questions(cursor, notes, &mut asker.definitions)
    } else {
        Ok(files.questions.clone())
    };

    let (mut questions, mut matchups) = (Vec::new(), 0);
    for line in notes.keep(lines).unwrap_or_default() {
        asker.definitions.catalog.suggests = notes.errors.len() < MOST_SUGGESTIONS;
        let asked = asker.question(cursor, notes, &line, questions.last_mut());
        let Some(question) = notes.keep(asked) else { continue };
        let cases = question.shape.cases().len();
        matchups += cases as u64;
        if let Err(error) = within("matchups", matchups, options.limits.matchups) {
            notes.fail(error.at(&line));
            break;
        } else if cases > 0 {
            questions.push(question);
        } else if !is_default {
            let error = Error::invalid("nothing here can attack, or nothing can be attacked");
            notes.fail(error.help("attackers need weapons, and targets need models").at(&line));
        }
    }
    asker.definitions.rules.review(cursor, notes, &questions, &asker.situation);
    let Definitions { rules, catalog, readings, .. } = asker.definitions;
    Contents {
        units: rules.into_units(),
        standard_targets: R::standard_profiles(&catalog),
        readings,
        questions,
    }
}

impl<R: Rules> Asker<R> {
    fn question(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &Span,
        previous: Option<&mut Question>,
    ) -> Result<Question> {
        let known = notes.unknown.len();
        let shape = self.shape(cursor, notes, line, self.swap)?;
        let mut unknown = notes.unknown.split_off(known);
        let of_datasheets: BTreeSet<_> = notes.unmodelled_of_datasheets.drain(..).collect();
        unknown.extend(of_datasheets);
        let (headings, reverse) = Default::default();
        let mut question =
            Question { line: line.clone(), shape, headings, unknown, reverse, answers_back: false };
        let Shape::Grids(names @ [ours, theirs], _) = &question.shape else { return Ok(question) };
        question.headings = self.definitions.headings(names);
        let is_its_reverse = |other: &&mut Question| {
            !other.answers_back && matches!(&other.shape, Shape::Grids([a, b], _) if (a, b) == (theirs, ours))
        };
        if let Some(previous) = previous.filter(is_its_reverse) {
            (previous.reverse, question.answers_back) = (Vec::new(), true);
        } else if R::SHOWS_THREATS && self.definitions.catalog.knows(&quoted(theirs)) {
            question.reverse = self.reverse(cursor, notes, line);
        }
        Ok(question)
    }

    /// Not every question can be turned round, and its warnings have been given, so this reader is thrown away.
    fn reverse(&self, cursor: &Cursor, notes: &Notes, line: &Span) -> Vec<Grid> {
        match self.shape(cursor, &mut notes.aside(), line, !self.swap) {
            Ok(Shape::Grids(_, grids)) => grids,
            _ => Vec::new(),
        }
    }

    fn shape(&self, cursor: &Cursor, notes: &mut Notes, line: &Span, swap: bool) -> Result<Shape> {
        let Definitions { rules, catalog, .. } = &self.definitions;
        let read = |cursor: &Cursor, notes: &mut Notes, text: &str| {
            let versus = match Versus::split(cursor, text, |stats| R::is_stats(cursor, stats)) {
                Err(_) if !Versus::is_in(text) && !Versus::lacks_target(text, catalog) => {
                    return Ok(Shape::Single(Case::Dice(read_dice(cursor, notes, text)?)));
                }
                versus => versus?,
            };
            let mut situation =
                versus.situation.map_or(Ok(Vec::new()), |text| R::situation(cursor, notes, text))?;
            situation.extend_from_slice(&self.situation);
            rules.matchup(cursor, notes, if swap { versus.swapped() } else { versus }, catalog, &situation)
        };
        let read_one = |cursor: &Cursor, notes: &mut Notes, text: &str| {
            let decision = rules.decision(cursor, notes, text, catalog, &self.situation, swap);
            decision.unwrap_or_else(|| R::in_any_words(cursor, notes, text, catalog, read))
        };
        let read_choice =
            |cursor: &Cursor, notes: &mut Notes, text: &str| match read_one(cursor, notes, text)? {
                Shape::Single(case) => Ok(case),
                _ => {
                    Err(Error::invalid("a sweep cannot have an army in it").help("list its units in braces"))
                }
            };
        cursor.on(line, |cursor, text| match read_sweep(cursor, notes, text, catalog, read_choice)? {
            Some((axes, cases)) => Ok(Shape::Sweep(axes, cases)),
            None => read_one(cursor, notes, text),
        })
    }
}
