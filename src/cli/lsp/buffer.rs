//! One open text: what was last read of it, and the answers that have come so far.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use oddsmith::editor::{Document, Language, Question, Stale};
use oddsmith::{Diagnostic, Options, Result};

use super::files::Files;
use super::lanes::Switch;

pub struct Buffer {
    pub path: PathBuf,
    pub language: Language,
    pub version: i64,
    pub document: Arc<Document>,
    pub questions: Vec<Question>,
    /// One for each question, once it has come.
    pub answers: Vec<Option<Result<String>>>,
    pub stale: Vec<Stale>,
    /// Why the markers could not be filled.
    pub of_markers: Vec<Diagnostic>,
    /// The identities of the files that it includes.
    pub includes: Vec<PathBuf>,
    /// A hash of all but its questions. While that is the same, so is the answer to the same words.
    context: u64,
    /// For the work on this version.
    pub switch: Switch,
}

impl Buffer {
    /// `stamp` is anything else on which its answers depend.
    pub fn read(
        path: PathBuf,
        language: Language,
        (version, text): (i64, &str),
        options: &Options,
        files: Files,
        stamp: impl Hash,
    ) -> Self {
        let document = Arc::new(Document::read(&path, text, language, options, &files));
        let (questions, (includes, included)) = (document.questions(), files.into_read());
        let mut hasher = DefaultHasher::new();
        (included, stamp).hash(&mut hasher);
        let (mut places, mut done) = (Vec::from_iter(questions.iter().map(|it| it.bytes.clone())), 0);
        places.sort_by_key(|bytes| bytes.start);
        for bytes in places.into_iter().chain(Some(text.len()..text.len())) {
            let lines = text[done..bytes.start].lines().map(str::trim).filter(|line| !line.is_empty());
            lines.for_each(|line| line.hash(&mut hasher));
            done = bytes.end;
        }
        let answers = Vec::from_iter(questions.iter().map(|_| None));
        let (stale, of_markers, switch) = Default::default();
        Self {
            path,
            language,
            version,
            document,
            questions,
            answers,
            stale,
            of_markers,
            includes,
            context: hasher.finish(),
            switch,
        }
    }

    /// Keeps the answers of an `earlier` version, if they still hold.
    pub fn follow(&mut self, earlier: &Self) {
        if earlier.context != self.context {
            return;
        }
        let known: HashMap<_, _> =
            earlier.questions.iter().zip(&earlier.answers).map(|it| (earlier.words(it.0), it)).collect();
        let kept = |question: &Question| {
            let &(before, answer) = known.get(self.words(question))?;
            // A refusal has its place in it.
            answer.clone().filter(|answer| answer.is_ok() || before.bytes == question.bytes)
        };
        self.answers = self.questions.iter().map(kept).collect();
    }

    /// The questions with no answer yet. Those that an `earlier` version lacks are being typed, and come first.
    pub fn unanswered(&self, earlier: Option<&Self>) -> Vec<usize> {
        let old: HashSet<_> =
            earlier.iter().flat_map(|earlier| earlier.questions.iter().map(|it| earlier.words(it))).collect();
        let mut left: Vec<_> = (0..self.questions.len()).filter(|&at| self.answers[at].is_none()).collect();
        left.sort_by_key(|&at| old.contains(self.words(&self.questions[at])));
        left
    }

    fn words(&self, question: &Question) -> &str {
        &self.document.text()[question.bytes.clone()]
    }

    /// Those of its text, and then the reasons why some questions have no answer.
    pub fn diagnostics(&self) -> Vec<&Diagnostic> {
        let refusals: Vec<_> = self
            .answers
            .iter()
            .flatten()
            .filter_map(|answer| answer.as_ref().err())
            .flat_map(|error| error.diagnostics())
            .collect();
        let is_new = |own: &&Diagnostic| refusals.iter().all(|other| other.message() != own.message());
        let of_markers: Vec<_> = self.of_markers.iter().filter(is_new).collect();
        self.document.diagnostics().iter().chain(refusals).chain(of_markers).collect()
    }
}
