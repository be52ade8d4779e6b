//! A workbook that is being typed, and so may have mistakes in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{FileArmy, Files};
use super::{Case, Workbook, settings};
use crate::error::{Diagnostic, Span};
use crate::import::loader::Loader;
use crate::notation::wh40k::is_ability_line;
use crate::notation::{Entry, Rolls};
use crate::options::Options;

pub(crate) struct Edited {
    /// It has only the document's own questions, and of those only the ones that no mistake could change.
    pub workbook: Workbook,
    pub errors: Vec<Diagnostic>,
    pub rolls: Rolls,
    /// The document's, and then those of the files that it reads.
    pub files: Vec<Contents>,
    /// Each `include`, with its path and any place among the `files`.
    pub includes: Vec<(Span, PathBuf, Option<usize>)>,
}

pub(crate) struct Contents {
    pub entries: Vec<Entry>,
    /// For a roster or a list, the names of its army and of its units.
    pub army: Option<(Span, Vec<Span>)>,
}

impl Edited {
    /// The `asked` questions come before any that the `lines` ask.
    pub fn read(
        path: &Path,
        lines: Vec<Span>,
        asked: Vec<Span>,
        options: &Options,
        loader: &dyn Loader,
    ) -> Self {
        let mut files = Files::new(options, loader);
        files.add_document(path, lines);
        files.finish();
        files.questions.retain(Span::is_edited);
        files.questions.splice(0..0, asked);
        files.wants_defaults = false;
        let rules = settings::settle(&mut files, options);
        let (mut workbook, mut errors) = Workbook::with_mistakes(&mut files, rules, options);
        if files.is_incomplete {
            errors = files.errors.clone();
        }

        // A mistake in a question or a stray line is its own. One anywhere else may have changed any unit.
        let line = |span: &Span| (Arc::as_ptr(&span.source), span.line_number());
        let strays = files.all.iter().flat_map(|file| &file.entries).filter_map(|entry| match entry {
            Entry::Loose(line) if !is_ability_line(line.text(), &options.limits) => Some(line),
            _ => None,
        });
        let apart: HashSet<_> = files.questions.iter().chain(strays).map(line).collect();
        let faulty: Vec<_> =
            errors.iter().map(|error| error.labels.first().map(|(span, _)| line(span))).collect();
        let is_sound =
            !files.is_incomplete && faulty.iter().all(|at| at.is_some_and(|at| apart.contains(&at)));
        let is_in = |question: &Span, error: &Diagnostic| {
            error
                .labels
                .first()
                .is_some_and(|(at, _)| at.is_edited() && question.range.contains(&at.range.start))
        };
        workbook.questions.retain(|question| {
            let is_dice = || question.shape.cases().iter().all(|case| matches!(case, Case::Dice(_)));
            (is_sound || is_dice()) && !errors.iter().any(|error| is_in(&question.line, error))
        });
        workbook
            .questions
            .iter_mut()
            .for_each(|question| (question.reverse, question.answers_back) = (Vec::new(), false));

        let names = |FileArmy { name, units, .. }| (name, units);
        Self {
            workbook,
            errors,
            rolls: files.rolls,
            files: files
                .all
                .into_iter()
                .map(|file| Contents { entries: file.entries, army: file.army.map(names) })
                .collect(),
            includes: files.includes.into_iter().map(|it| (it.written, it.path, it.file)).collect(),
        }
    }
}
