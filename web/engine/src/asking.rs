//! Questions, read and answered.

use std::collections::BTreeMap;

use oddsmith::form::Form;
use oddsmith::{DatasheetChoices, Error, Loader, View, Workbook};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::inputs::{Files, Inputs, options};
use crate::problem::{Origin, Outcome, Problem};

const QUESTIONS: &str = "the questions";

#[derive(Clone, Deserialize, TS)]
pub struct Asked {
    pub inputs: Inputs,
    pub question: Wording,
}

#[derive(Clone, Deserialize, TS)]
#[serde(untagged)]
pub enum Wording {
    /// One line, or `.odds` text of several.
    Typed(String),
    Forms(Vec<Form>),
}

#[derive(Default, Serialize, TS)]
pub struct Read {
    is_readable: bool,
    /// Not every question fits one.
    form: Option<Form>,
    /// Who attacks whom, for the systems that have no form.
    names: Option<[String; 2]>,
    /// The attackers' and the targets', by their names in the `form`.
    units: [BTreeMap<String, NamedUnit>; 2],
    problems: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct NamedUnit {
    profile: oddsmith::answer::Profile,
    /// Only a datasheet has them.
    choices: Option<DatasheetChoices>,
}

#[derive(Serialize, TS)]
pub struct Viewed {
    view: View,
    /// Why some of it has no answer.
    problems: Vec<Problem>,
}

impl Wording {
    pub fn text(&self) -> String {
        match self {
            Self::Typed(text) => text.trim_end().into(),
            Self::Forms(forms) => forms.iter().map(Form::to_string).collect::<Vec<_>>().join("\n"),
        }
    }

    fn is_one_line(&self) -> bool {
        !self.text().trim_start().contains('\n')
    }
}

impl Asked {
    pub fn open(&self) -> Outcome<(Workbook, Files)> {
        let ((mut files, options), text) = (self.inputs.files(), self.question.text());
        let opened = if self.question.is_one_line() {
            Workbook::ask(&text, &options, &files)
        } else {
            files.add(QUESTIONS, Origin::Question, text.as_bytes());
            Workbook::open(&[QUESTIONS], &options, &files)
        };
        let mut workbook = opened.map_err(|error| files.problems(error.diagnostics(), &text))?;
        for note in self.inputs.sources.iter().flat_map(|source| &source.notes) {
            workbook.add_note(&note.about, &note.text);
        }
        Ok((workbook, files))
    }

    /// It works out no odds.
    pub fn read(&self) -> Read {
        let (workbook, files) = match self.open() {
            Ok(opened) => opened,
            Err(problems) => return Read { problems, ..Read::default() },
        };
        let problems = files.problems(workbook.warnings(), &self.question.text());
        // A change to the form replaces the whole text, so that must be its line alone.
        if !self.question.is_one_line() {
            return Read { is_readable: true, problems, ..Read::default() };
        }
        let (question, units, standard) =
            (workbook.questions().remove(0), workbook.units(), workbook.standard_targets());
        let choices = |name: &String| {
            if standard.contains(name) || units.iter().any(|unit| unit.short == *name) {
                return None;
            }
            files.datasheets().ok()?.choices(name, &options(self.inputs.rules)).ok()?
        };
        let units = workbook.profiles_asked().map(|side| {
            let with_choices = |(name, profile)| {
                let choices = choices(&name);
                (name, NamedUnit { profile, choices })
            };
            side.into_iter().map(with_choices).collect()
        });
        let names = match &question.cells[..] {
            [only] => Some([only.attacker.clone(), only.target.clone()]),
            _ => None,
        };
        Read { is_readable: true, form: question.form, names, units, problems }
    }

    /// With one of the workbook's views.
    pub fn view(
        &self,
        view: impl Fn(&Workbook) -> oddsmith::Result<(View, Option<Error>)>,
    ) -> Outcome<Viewed> {
        let (workbook, files) = self.open()?;
        let problems = |error: Error| files.problems(error.diagnostics(), &self.question.text());
        let (view, failure) = view(&workbook).map_err(problems)?;
        Ok(Viewed { view, problems: failure.map(problems).unwrap_or_default() })
    }
}
