//! What a report assumed, chose and left out, each said once.

use std::collections::{BTreeMap, HashSet};

use super::answered::Answered;
use super::answers::reason;
use super::digest::Digest;
use super::sweep;
use super::view::{NoteKind, Notes};
use crate::answer::{About, Counted, SwitchOff, Topic};
use crate::error::{Code, Severity};
use crate::notation::joined;
use crate::workbook::{Case, Question, Shape, Workbook, stats_sources};

/// Of the notes on the input.
const MOST_IN_A_REVIEW: usize = 10;

const TITLES: [(NoteKind, &str); 11] = [
    (NoteKind::Unanswered, "Not answered, and so in no ranking"),
    (NoteKind::Situation, "Situation"),
    (NoteKind::Reading, "Readings of the rules"),
    (NoteKind::Policy, "Chosen for you"),
    (NoteKind::Weapons, "Weapons used"),
    (NoteKind::Counted, "Abilities that counted"),
    (NoteKind::Off, "Switches that are off"),
    (NoteKind::NotModelled, "Not modelled"),
    (NoteKind::OutOfDate, "Out of date"),
    (NoteKind::Input, "About the input"),
    (NoteKind::Source, "Source"),
];

fn kind(topic: Topic) -> NoteKind {
    match topic {
        Topic::Situation => NoteKind::Situation,
        Topic::Reading => NoteKind::Reading,
        Topic::Policy => NoteKind::Policy,
        Topic::Weapons => NoteKind::Weapons,
    }
}

fn by_name(switch: &SwitchOff) -> (String, String) {
    (switch.name.clone(), switch.tagged())
}

/// The notes at the end of a sheet. They leave out what a section's tables say of each unit.
#[derive(Default)]
pub(super) struct NoteList {
    notes: Vec<(NoteKind, String)>,
    seen: HashSet<String>,
    /// By name, each with its tag.
    switches_off: BTreeMap<String, String>,
    switches_off_in_grids: BTreeMap<String, String>,
}

impl NoteList {
    pub fn new(workbook: &Workbook, questions: &[Question]) -> Self {
        let mut list = Self::default();
        for word in
            workbook.not_modelled().iter().chain(questions.iter().flat_map(|question| &question.unknown))
        {
            list.add(NoteKind::NotModelled, word);
        }
        for source in stats_sources(questions.iter().flat_map(|question| question.shape.cases())) {
            list.add(NoteKind::Source, &source.to_string());
            for caveat in &source.caveats {
                list.add(NoteKind::Input, &format!("{}: {}.", source.name, caveat.trim_end_matches('.')));
            }
        }
        let mut warnings =
            Vec::from_iter(workbook.warnings().iter().filter(|it| it.code() != Some(Code::Source)));
        // Those of a whole field would be many times the length of its review.
        let is_review = |it: &Question| matches!(&it.shape, Shape::Single(case) if case.is_review());
        if warnings.len() > MOST_IN_A_REVIEW && questions.iter().all(is_review) {
            let count = warnings.drain(..).count();
            list.left_out(format!(
                "There are {count} notes on how the lists were read. A sheet of two lists has theirs."
            ));
        }
        for warning in warnings {
            // A terminal has just shown the warnings, but a note is about the answer itself.
            if !workbook.is_one_line || warning.severity == Severity::Note {
                list.add(NoteKind::Input, &warning.in_words());
            }
        }
        list
    }

    fn add(&mut self, kind: NoteKind, text: &str) {
        if !self.seen.contains(text) {
            self.seen.insert(text.into());
            self.notes.push((kind, text.into()));
        }
    }

    /// Takes out a note that the sheet has elsewhere.
    pub fn drop(&mut self, text: &str) {
        self.notes.retain(|(_, note)| note != text);
    }

    pub fn left_out(&mut self, text: String) {
        self.add(NoteKind::Input, &text);
    }

    /// A matchup that `has_detail` gives its own assumptions there.
    pub fn add_single(&mut self, about: &About, has_detail: bool) {
        about.not_modelled.iter().for_each(|text| self.add(NoteKind::NotModelled, text));
        about.out_of_date.iter().for_each(|text| self.add(NoteKind::OutOfDate, text));
        if has_detail {
            return;
        }
        let whose = format!("{} vs {}: ", about.attacker.name, about.target.name);
        if !about.abilities.is_empty() {
            let names = joined(about.abilities.iter().map(Counted::tagged), ", ");
            self.add(NoteKind::Counted, &format!("{whose}{names}."));
        }
        self.switches_off.extend(about.switches_off.iter().map(by_name));
        for note in &about.notes {
            let whose = if note.topic == Topic::Weapons { &whose } else { "" };
            self.add(kind(note.topic), &format!("{whose}{}", note.text));
        }
    }

    pub fn add_sweep(&mut self, cases: &[Case], digests: &[Digest]) {
        self.add(NoteKind::Policy, &sweep::note(digests));
        self.add_failures(cases, digests);
        digests.iter().for_each(|digest| self.add_single(&digest.about, false));
    }

    fn add_failures(&mut self, cases: &[Case], digests: &[Digest]) {
        for (case, digest) in cases.iter().zip(digests) {
            if let Some(error) = &digest.failure {
                self.add(NoteKind::Unanswered, &format!("{}: {}", case.title(), reason(error)));
            }
        }
    }

    pub fn add_grid(&mut self, grid: &Answered) {
        let situation = &grid.digests[0].about.situation;
        if !situation.is_empty() {
            self.add(NoteKind::Situation, &format!("With {situation}."));
        }
        self.add_failures(&grid.grid.cases, grid.digests);
        for Digest { about, .. } in grid.digests {
            self.seen.extend(about.not_modelled.iter().cloned());
            for note in about.notes.iter().filter(|note| note.topic != Topic::Weapons) {
                self.add(kind(note.topic), &note.text);
            }
            self.switches_off_in_grids.extend(about.switches_off.iter().map(by_name));
        }
    }

    pub fn finish(mut self) -> Vec<Notes> {
        if let Some(first) = self.switches_off.keys().chain(self.switches_off_in_grids.keys()).next() {
            let names = joined(self.switches_off.values(), ", ");
            let names = if names.is_empty() { names } else { names + ". " };
            self.notes.push((NoteKind::Off, format!("{names}Switch one on as in “with {first}”.")));
        }
        let group = |(kind, title)| {
            let items = self.notes.iter().filter(|note| note.0 == kind).map(|note| note.1.clone());
            Notes { kind, title, items: items.collect() }
        };
        TITLES.into_iter().map(group).filter(|notes| !notes.items.is_empty()).collect()
    }
}
