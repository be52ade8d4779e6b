//! What a report assumed, chose and left out, each said once.

use std::collections::{BTreeSet, HashSet};

use super::answers::reason;
use super::entry::{Answered, Entry};
use super::sweep;
use super::view::Notes;
use crate::answer::{About, Topic};
use crate::error::Severity;
use crate::notation::joined;
use crate::workbook::{Case, Question, Workbook};

pub(super) const ABOUT_THE_INPUT: &str = "About the input";

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Unanswered,
    Assumed(Topic),
    Counted,
    Off,
    Unmodelled,
    Input,
}

const HEADINGS: [(Heading, &str); 9] = [
    (Heading::Unanswered, "Not answered, and so in no ranking"),
    (Heading::Assumed(Topic::Situation), "Situation"),
    (Heading::Assumed(Topic::Reading), "Readings of the rules"),
    (Heading::Assumed(Topic::Policy), "Chosen for you"),
    (Heading::Assumed(Topic::Weapons), "Weapons used"),
    (Heading::Counted, "Abilities that counted"),
    (Heading::Off, "Switches that are off"),
    (Heading::Unmodelled, "Not modelled"),
    (Heading::Input, ABOUT_THE_INPUT),
];

#[derive(Default)]
pub(super) struct Notebook {
    notes: Vec<(Heading, String)>,
    /// The places of those that a pairing gives by unit.
    by_unit: HashSet<usize>,
    seen: HashSet<String>,
    switches_off: BTreeSet<String>,
    switches_off_by_unit: BTreeSet<String>,
}

impl Notebook {
    pub fn new(workbook: &Workbook, questions: &[Question]) -> Self {
        let mut notebook = Self::default();
        let unknown =
            workbook.unmodelled.iter().chain(questions.iter().flat_map(|question| &question.unknown));
        unknown.for_each(|word| notebook.add(Heading::Unmodelled, word));
        // A terminal has just shown the warnings, but a note is about the answer itself.
        let shown = workbook
            .warnings()
            .iter()
            .filter(|warning| !workbook.is_one_line || warning.severity == Severity::Note);
        shown.for_each(|warning| notebook.add(Heading::Input, &warning.in_words()));
        notebook
    }

    fn add(&mut self, heading: Heading, text: &str) {
        if !self.seen.contains(text) {
            self.seen.insert(text.into());
            self.notes.push((heading, text.into()));
        }
    }

    fn add_by_unit(&mut self, heading: Heading, text: &str) {
        let place = self.notes.len();
        self.add(heading, text);
        self.by_unit.extend(place..self.notes.len());
    }

    pub fn left_out(&mut self, text: String) {
        self.add(Heading::Input, &text);
    }

    /// A matchup that `has_detail` gives its own assumptions there.
    pub fn add_single(&mut self, about: &About, has_detail: bool) {
        about.not_modelled.iter().for_each(|text| self.add(Heading::Unmodelled, text));
        if !has_detail {
            if !about.abilities.is_empty() {
                let names = joined(about.abilities.iter().map(|ability| &ability.name), ", ");
                self.add(
                    Heading::Counted,
                    &format!("{} vs {}: {names}.", about.attacker.name, about.target.name),
                );
            }
            self.switches_off.extend(about.switches_off.iter().map(|switch| switch.name.clone()));
        }
        for note in about.notes.iter().filter(|_| !has_detail) {
            let whose = if note.topic == Topic::Weapons {
                format!("{} vs {}: ", about.attacker.name, about.target.name)
            } else {
                String::new()
            };
            self.add(Heading::Assumed(note.topic), &(whose + &note.text));
        }
    }

    pub fn add_sweep(&mut self, cases: &[Case], entries: &[Entry]) {
        self.add(Heading::Assumed(Topic::Policy), &sweep::note(entries));
        self.add_failures(cases, entries);
        entries.iter().for_each(|entry| self.add_single(&entry.about, false));
    }

    fn add_failures(&mut self, cases: &[Case], entries: &[Entry]) {
        for (case, entry) in cases.iter().zip(entries) {
            if let Some(error) = &entry.failure {
                self.add(Heading::Unanswered, &format!("{}: {}", case.title(), reason(error)));
            }
        }
    }

    pub fn add_grid(&mut self, grid: &Answered) {
        let situation = &grid.entries[0].about.situation;
        if !situation.is_empty() {
            self.add(Heading::Assumed(Topic::Situation), &format!("With {situation}."));
        }
        self.add_failures(&grid.grid.cases, grid.entries);
        for about in grid.entries.iter().map(|entry| &entry.about) {
            about.not_modelled.iter().for_each(|text| self.add_by_unit(Heading::Unmodelled, text));
            about
                .notes
                .iter()
                .filter(|note| note.topic != Topic::Weapons)
                .for_each(|note| self.add(Heading::Assumed(note.topic), &note.text));
        }
        grid.rows()
            .filter_map(weapons_used)
            .for_each(|text| self.add_by_unit(Heading::Assumed(Topic::Weapons), &text));
        self.add_abilities(grid);
    }

    /// An attacker's are listed for its row, and a target's for its column.
    fn add_abilities(&mut self, grid: &Answered) {
        for row in grid.rows() {
            let About { attacker, phase, .. } = &row[0].about;
            if let Some(names) = counted(row.iter(), false) {
                self.add_by_unit(Heading::Counted, &format!("{} ({phase}): {names}.", attacker.name));
            }
        }
        for (column, first) in grid.entries[..grid.grid.columns].iter().enumerate() {
            let About { target, phase, .. } = &first.about;
            if let Some(names) = counted(grid.rows().map(|row| &row[column]), true) {
                self.add_by_unit(Heading::Counted, &format!("{} (against {phase}): {names}.", target.name));
            }
        }
        for switch in grid.entries.iter().flat_map(|entry| &entry.about.switches_off) {
            self.switches_off_by_unit.insert(switch.name.clone());
        }
    }

    /// All of them, and then those that no pairing gives by unit.
    pub fn finish(self) -> [Vec<Notes>; 2] {
        let off = |names: &BTreeSet<String>| {
            names.first().map(|first| format!("{}. Switch one on as in “with {first}”.", joined(names, ", ")))
        };
        let how =
            self.switches_off_by_unit.first().map(|first| format!("Switch one on as in “with {first}”."));
        [
            self.grouped(|_| true, off(&(&self.switches_off | &self.switches_off_by_unit))),
            self.grouped(|place| !self.by_unit.contains(&place), off(&self.switches_off).or(how)),
        ]
    }

    fn grouped(&self, is_wanted: impl Fn(usize) -> bool, off: Option<String>) -> Vec<Notes> {
        let under = |(heading, title)| {
            let own =
                self.notes.iter().enumerate().filter(|(place, note)| note.0 == heading && is_wanted(*place));
            let off = off.iter().filter(|_| heading == Heading::Off);
            Notes { title, items: own.map(|(_, note)| &note.1).chain(off).cloned().collect() }
        };
        HEADINGS.into_iter().map(under).filter(|notes| !notes.items.is_empty()).collect()
    }
}

/// The abilities of one side that counted in any of the `entries`.
fn counted<'a>(entries: impl Iterator<Item = &'a Entry>, defends: bool) -> Option<String> {
    let mut names = Vec::new();
    for ability in entries.flat_map(|entry| &entry.about.abilities) {
        if ability.defends == defends && !names.contains(&&ability.name) {
            names.push(&ability.name);
        }
    }
    (!names.is_empty()).then(|| joined(names, ", "))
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
        let (with, without): (Vec<_>, Vec<_>) = row
            .iter()
            .filter(|entry| entry.failure.is_none())
            .partition(|entry| entry.about.notes.iter().any(|note| note.text == *text));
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
