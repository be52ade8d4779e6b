//! Questions, read and answered.

use oddsmith::form::Form;
use oddsmith::{View, Workbook};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::inputs::{Files, Inputs};
use crate::problem::{Origin, Outcome, Problem};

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

impl Asked {
    pub fn open(&self) -> Outcome<(Workbook, Files)> {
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
