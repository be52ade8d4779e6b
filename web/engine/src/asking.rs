//! Questions, read and answered.

use oddsmith::form::{Form, Part, quote};
use oddsmith::{View, Workbook};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::inputs::{Files, Inputs};
use crate::problem::{Origin, Outcome, Problem};
use crate::stored::Loss;

const QUESTIONS: &str = "the questions";

#[derive(Clone, Deserialize, TS)]
pub struct Asked {
    pub inputs: Inputs,
    /// One line, or `.odds` text that has a line end.
    pub text: String,
}

#[derive(Serialize, TS)]
pub struct Read {
    is_readable: bool,
    /// Not every question fits one.
    form: Option<Form>,
    problems: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct Viewed {
    view: View,
    /// Why some of it has no answer.
    problems: Vec<Problem>,
}

/// The units of its one matchup or decision, each with its army if it is from a list.
fn units_named(workbook: &Workbook) -> Option<Vec<String>> {
    let (form, units) = (workbook.questions().pop()?.form?, workbook.units());
    let parts = form.attackers.into_iter().chain(form.targets).flat_map(|side| side.parts);
    let names = parts.filter_map(|part| if let Part::Unit(unit) = part { Some(unit.name) } else { None });
    let in_full =
        |name| units.iter().find(|unit| unit.short == name).map_or(name, |unit| unit.written.clone());
    Some(names.map(in_full).collect())
}

impl Asked {
    pub fn open(&self) -> Outcome<(Workbook, Files)> {
        let opened = self.open_as_it_stands();
        match self.destroyed_unit(opened.as_ref().ok().map(|(workbook, _)| workbook)) {
            Some(name) => {
                Err(Problem::of(format!("`{name}` is destroyed in this game; bring it back under Battle")))
            }
            None => opened,
        }
    }

    /// One that the question names, and whose name would now find nothing, or else a datasheet or a like unit.
    fn destroyed_unit(&self, now: Option<&Workbook>) -> Option<String> {
        let destroyed: Vec<_> = self.inputs.losses().filter(|loss| loss.wounds_left == 0).collect();
        destroyed.first()?;
        let found = if let Some(workbook) = now { Some(units_named(workbook)?) } else { None };
        let whole = Self { inputs: self.inputs.unhurt(), text: self.text.clone() };
        let meant = units_named(&whole.open_as_it_stands().ok()?.0)?;
        if found.is_some_and(|found| found.iter().all(|name| meant.contains(name))) {
            return None;
        }
        let is_meant = |loss: &&Loss| meant.contains(&format!("{}/{}", quote(&loss.army), quote(&loss.unit)));
        destroyed.into_iter().find(is_meant).map(|loss| loss.unit.clone())
    }

    fn open_as_it_stands(&self) -> Outcome<(Workbook, Files)> {
        let (mut files, options) = self.inputs.files();
        let opened = if self.text.contains('\n') {
            files.add(QUESTIONS, Origin::Question, self.text.as_bytes());
            Workbook::open(&[QUESTIONS], &options, &files)
        } else {
            Workbook::ask(&self.text, &options, &files)
        };
        Ok((opened.map_err(|error| files.problems(error.diagnostics(), &self.text))?, files))
    }

    /// It works out no odds.
    pub fn read(&self) -> Read {
        match self.open() {
            Ok((workbook, files)) => Read {
                is_readable: true,
                // A change to the form replaces the whole text, so that must be its line alone.
                form: if self.text.contains('\n') { None } else { workbook.questions().remove(0).form },
                problems: files.problems(workbook.warnings(), &self.text),
            },
            Err(problems) => Read { is_readable: false, form: None, problems },
        }
    }

    pub fn view(&self) -> Outcome<Viewed> {
        let (workbook, files) = self.open()?;
        let problems = |error: oddsmith::Error| files.problems(error.diagnostics(), &self.text);
        let (view, failure) = workbook.view(&crate::progress).map_err(problems)?;
        Ok(Viewed { view, problems: failure.map(problems).unwrap_or_default() })
    }
}
