//! From lines to questions, in the same way for every system.

use super::defaults::default_questions;
use super::defined::Defined;
use super::definitions::Definitions;
use super::files::Files;
use super::question::{Case, Grid, Question, Shape};
use super::rules::{Lookup, Rules};
use crate::error::{Diagnostic, Error, Result, Source, Span, within};
use crate::import::UnitReading;
use crate::notation::{
    Cursor, Noted, Notes, Rolls, Versus, is_worded_expression, read_dice, read_line, read_sweep,
};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::Edition;

pub(super) struct Contents {
    pub units: Vec<Defined>,
    pub standard_targets: Vec<Defined>,
    /// Of the abilities that are written in the files.
    pub readings: Vec<UnitReading>,
    pub questions: Vec<Question>,
}

struct Asker<'a, R: Rules> {
    definitions: Definitions<R>,
    /// What the `options` give for every question.
    situation: Vec<R::Given>,
    options: &'a Options,
    rolls: &'a Rolls,
}

/// The notes have every mistake, and those words that are not modelled and are in no one unit or question.
pub(super) fn questions<R: Rules>(files: &Files, options: &Options, edition: Edition) -> Noted<Contents> {
    let limits = &options.limits;
    let lookup = Lookup { loader: files.loader, questions: &files.questions, options };
    let (mut definitions, mut notes) = Definitions::<R>::read(&files.all, edition, Some(&lookup), limits);
    files.questions.iter().for_each(|line| definitions.rules.learn_question(line.text()));
    let mut situation = Vec::new();
    for list in &options.with {
        definitions.rules.learn_question(list);
        let line = Source::span(Some(options.with_name.unwrap_or("the effects for every matchup")), list);
        let given =
            read_line(&line, limits, |cursor, notes, text| definitions.rules.situation(cursor, notes, text));
        situation.extend(notes.keep_or_fail(given).unwrap_or_default());
    }
    let is_default = files.questions.is_empty() && files.wants_defaults;
    let lines = if is_default {
        default_questions(&mut notes, &mut definitions, limits)
    } else {
        Ok(files.questions.clone())
    };

    let mut asker = Asker { definitions, situation, options, rolls: &files.rolls };
    let (mut questions, mut matchups) = (Vec::new(), 0);
    for line in notes.or_fail(lines).unwrap_or_default() {
        asker.definitions.catalog.limit_suggestions(notes.errors.len());
        let Some(question) = notes.keep_or_fail(asker.question(&line, questions.last_mut())) else {
            continue;
        };
        let cases = question.shape.cases().len();
        matchups += cases as u64;
        if let Err(error) = within("matchups", matchups, limits.matchups) {
            notes.fail(error.at(&line));
            break;
        } else if cases > 0 {
            questions.push(question);
        } else if !is_default {
            let error = Error::invalid("nothing here can attack, or nothing can be attacked");
            notes.fail(error.help("attackers need weapons, and targets need models").at(&line));
        }
    }
    let Definitions { rules, draft, units, standard_targets, lookup_failure, .. } = asker.definitions;
    // Without the datasheets, an answer is still right if every name was found elsewhere.
    match lookup_failure {
        Some(error) if notes.errors.is_empty() => {
            notes.warnings.push(Diagnostic::warning(error.diagnostics()[0].message()));
        }
        Some(error) => notes.fail(error),
        None => {}
    }
    notes.warnings.extend(rules.review(&questions, &asker.situation, &notes.rare_keywords));
    (Contents { units, standard_targets, readings: draft.readings, questions }, notes)
}

impl<R: Rules> Asker<'_, R> {
    fn question(&self, line: &Span, previous: Option<&mut Question>) -> Noted<Result<Question>> {
        let (shape, mut notes) = self.shape(line, self.options.swap);
        let mut unknown = std::mem::take(&mut notes.unmodelled);
        unknown.extend(std::mem::take(&mut notes.unmodelled_of_datasheets));
        let question = shape.map(|shape| {
            let (headings, reverse) = Default::default();
            let mut question =
                Question { line: line.clone(), shape, headings, unknown, reverse, answers_back: false };
            self.lay_out_grids(&mut question, previous);
            question
        });
        (question, notes)
    }

    /// Gives a question with grids its headings, and its reverse unless that is the `previous` question.
    fn lay_out_grids(&self, question: &mut Question, previous: Option<&mut Question>) {
        let Shape::Grids(names @ [ours, theirs], _) = &question.shape else { return };
        question.headings = self.definitions.headings(names);
        let is_its_reverse = |other: &&mut Question| {
            !other.answers_back && matches!(&other.shape, Shape::Grids([a, b], _) if (a, b) == (theirs, ours))
        };
        if let Some(previous) = previous.filter(is_its_reverse) {
            (previous.reverse, question.answers_back) = (Vec::new(), true);
        } else if R::SHOWS_THREATS && self.definitions.catalog.has_name(&Name::new(theirs)) {
            question.reverse = self.reverse(&question.line);
        }
    }

    /// Not every question can be turned round, and its warnings have been given, so the notes are dropped.
    fn reverse(&self, line: &Span) -> Vec<Grid> {
        match self.shape(line, !self.options.swap) {
            (Ok(Shape::Grids(_, grids)), _) => grids,
            _ => Vec::new(),
        }
    }

    fn shape(&self, line: &Span, swap: bool) -> Noted<Result<Shape>> {
        let Definitions { rules, catalog, .. } = &self.definitions;
        let read = |cursor: &Cursor, notes: &mut Notes, text: &str| {
            let versus = match Versus::split(cursor, text, |stats| R::is_stats(stats, cursor.limits)) {
                Err(_) if !Versus::is_in(text) && !Versus::lacks_target(text, catalog) => {
                    return Ok(Shape::Single(Case::Dice(read_dice(cursor, notes, text, self.rolls)?)));
                }
                versus => versus?,
            };
            let mut situation =
                versus.situation.map_or(Ok(Vec::new()), |text| rules.situation(cursor, notes, text))?;
            situation.extend_from_slice(&self.situation);
            rules.matchup(cursor, notes, if swap { versus.swapped() } else { versus }, catalog, &situation)
        };
        let read_one = |cursor: &Cursor, notes: &mut Notes, text: &str| {
            if is_worded_expression(text, self.rolls, cursor.limits) && !Versus::is_in(text) {
                return Ok(Shape::Single(Case::Dice(read_dice(cursor, notes, text, self.rolls)?)));
            }
            let decision = rules.decision(cursor, notes, text, catalog, &self.situation, swap);
            decision.unwrap_or_else(|| rules.in_any_words(cursor, notes, text, catalog, read))
        };
        let read_choice =
            |cursor: &Cursor, notes: &mut Notes, text: &str| match read_one(cursor, notes, text)? {
                Shape::Single(case) => Ok(case),
                _ => {
                    Err(Error::invalid("a sweep cannot have an army in it").help("list its units in braces"))
                }
            };
        read_line(line, &self.options.limits, |cursor, notes, text| {
            match read_sweep(cursor, notes, text, catalog, read_choice)? {
                Some((axes, cases)) => Ok(Shape::Sweep(axes, cases)),
                None => read_one(cursor, notes, text),
            }
        })
    }
}
