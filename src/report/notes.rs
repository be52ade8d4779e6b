//! What a report assumed, chose and left out, each said once.

use std::collections::HashSet;

use super::answers::{About, Topic};
use super::sheet::{Answered, Entry};
use super::view::Notes;
use crate::error::Severity;
use crate::notation::joined;
use crate::workbook::{Question, Workbook};

pub(super) const ABOUT_THE_INPUT: &str = "About the input";

const HEADINGS: [(Topic, &str); 6] = [
    (Topic::Situation, "Situation"),
    (Topic::Reading, "Readings of the rules"),
    (Topic::Policy, "Chosen for you"),
    (Topic::Weapons, "Weapons used"),
    (Topic::Unmodelled, "Not modelled"),
    (Topic::Input, ABOUT_THE_INPUT),
];

#[derive(Default)]
pub(super) struct Notebook {
    notes: Vec<(Topic, String)>,
    seen: HashSet<String>,
}

impl Notebook {
    pub fn new(workbook: &Workbook, questions: &[Question]) -> Self {
        let mut notebook = Self::default();
        let unknown =
            workbook.unmodelled.iter().chain(questions.iter().flat_map(|question| &question.unknown));
        unknown.for_each(|word| notebook.add(Topic::Unmodelled, word));
        // A terminal has just shown the warnings, but a note is about the answer itself.
        let shown = workbook
            .warnings()
            .iter()
            .filter(|warning| !workbook.is_one_line || warning.severity == Severity::Note);
        shown.for_each(|warning| notebook.add(Topic::Input, &warning.in_words()));
        notebook
    }

    fn add(&mut self, topic: Topic, text: &str) {
        if !self.seen.contains(text) {
            self.seen.insert(text.into());
            self.notes.push((topic, text.into()));
        }
    }

    pub fn left_out(&mut self, text: String) {
        self.add(Topic::Input, &text);
    }

    /// A matchup that `has_detail` gives its own assumptions there.
    pub fn add_single(&mut self, about: &About, has_detail: bool) {
        about.unmodelled.iter().for_each(|text| self.add(Topic::Unmodelled, text));
        for note in about.notes.iter().filter(|_| !has_detail) {
            let whose = if note.topic == Topic::Weapons {
                format!("{} vs {}: ", about.attacker.name, about.target.name)
            } else {
                String::new()
            };
            self.add(note.topic, &(whose + &note.text));
        }
    }

    pub fn add_grid(&mut self, grid: &Answered) {
        let situation = &grid.entries[0].about.situation;
        if !situation.is_empty() {
            self.add(Topic::Situation, &format!("With {situation}."));
        }
        for about in grid.entries.iter().map(|entry| &entry.about) {
            about.unmodelled.iter().for_each(|text| self.add(Topic::Unmodelled, text));
            about
                .notes
                .iter()
                .filter(|note| note.topic != Topic::Weapons)
                .for_each(|note| self.add(note.topic, &note.text));
        }
        grid.rows().filter_map(weapons_used).for_each(|text| self.add(Topic::Weapons, &text));
    }

    pub fn finish(self) -> Vec<Notes> {
        let under = |(topic, title)| Notes {
            title,
            items: self.notes.iter().filter(|note| note.0 == topic).map(|note| note.1.clone()).collect(),
        };
        HEADINGS.into_iter().map(under).filter(|notes| !notes.items.is_empty()).collect()
    }
}

/// What one attacker does with its weapons, and against which targets.
fn weapons_used(row: &[Entry]) -> Option<String> {
    let mut texts: Vec<&str> = Vec::new();
    for note in row.iter().flat_map(|entry| &entry.about.notes).filter(|note| note.topic == Topic::Weapons) {
        if !texts.contains(&note.text.as_str()) {
            texts.push(&note.text);
        }
    }
    let with_targets = |text: &&str| {
        let (with, without): (Vec<_>, Vec<_>) =
            row.iter().partition(|entry| entry.about.notes.iter().any(|note| note.text == *text));
        let names = |entries: Vec<&Entry>| joined(entries.iter().map(|entry| &entry.about.target.name), ", ");
        match text.trim_end_matches('.') {
            text if without.is_empty() => format!("{text}."),
            text if without.len() < with.len() => format!("{text}, against all but {}.", names(without)),
            text => format!("{text}, against {}.", names(with)),
        }
    };
    let about = &row[0].about;
    (!texts.is_empty()).then(|| {
        format!("{} ({}): {}", about.attacker.name, about.phase, joined(texts.iter().map(with_targets), " "))
    })
}
