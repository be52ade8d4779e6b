//! An imported army as `.odds` text, which parses back to the same army. What only explains it is in comments.

use std::ops::Range;

use super::army::{ImportedArmy, Member};
use super::convert::Notes;
use super::names::name_or;
use crate::error::{Diagnostic, Severity, printable};
use crate::notation::{Remark, joined, quote};
use crate::systems::wh40k::{Ability, Omission, Unit};

/// The text, with the bytes at which a diagnostic may point.
#[derive(Default)]
pub(crate) struct Printed {
    pub text: String,
    pub edition: Range<usize>,
    pub name: Range<usize>,
    /// The name of each member that has stats.
    pub units: Vec<Range<usize>>,
}

pub(crate) fn print(army: &ImportedArmy) -> Printed {
    let mut out = Printed::default();
    let (edition, name) = (army.edition.number().to_string(), quote(&army.name));
    out.edition = out.next("edition ", &edition);
    out.lines(&format!("edition {edition}\n\n"));
    out.name = out.next("army ", &name);
    out.lines(&format!("army {name}  # {} pts", army.points));
    out.warnings(&army.notes.remarks.warnings, "");
    army.stats_sources().into_iter().for_each(|source| out.remark(&Remark::Source(source)));
    for member in army.members.iter().filter(|member| !member.has_stats()) {
        out.warnings(&member.notes.remarks.warnings, &format!("`{}`: ", member.unit.name));
    }
    out.rules(&army.abilities, &army.unapplied, &army.notes);

    for Member { unit, notes, .. } in army.playable() {
        out.text.push('\n');
        out.units.push(out.next("unit ", &quote(&unit.name)));
        out.lines(&Unit { abilities: Vec::new(), unapplied: Vec::new(), ..unit.clone() }.to_string());
        out.warnings(&notes.remarks.warnings, "");
        out.rules(&unit.abilities, &unit.unapplied, notes);
    }
    out
}

impl Printed {
    /// Where `word` will be, if the next line opens with `keyword` and then has it.
    fn next(&self, keyword: &str, word: &str) -> Range<usize> {
        let start = self.text.len() + keyword.len();
        start..start + printable(word).len()
    }

    /// The text may be shown in a terminal, so it has no control characters.
    fn lines(&mut self, lines: &str) {
        for line in lines.lines() {
            self.text += &printable(line);
            self.text.push('\n');
        }
    }

    fn comment(&mut self, comment: &str) {
        self.lines(&format!("  # {}", name_or(comment, "")));
    }

    fn remark(&mut self, remark: &Remark) {
        self.lines(&format!("  {remark}"));
    }

    /// Whoever edits the text later has not seen what the import said.
    fn warnings(&mut self, warnings: &[Diagnostic], about: &str) {
        for warning in warnings {
            let kind = if warning.severity() == Severity::Note { "note" } else { "warning" };
            self.comment(&format!("{kind}: {about}{}", warning.message()));
        }
    }

    fn rules(&mut self, abilities: &[Ability], unapplied: &[Omission], notes: &Notes) {
        for line in abilities.iter().flat_map(Ability::lines) {
            self.lines(&format!("  {line}"));
        }
        for ability in notes.readings() {
            if let Some(note) = &ability.note {
                self.comment(&format!("note: `{}`: {note}", ability.name));
            }
            for part in ability.left_out.iter().filter(|part| **part != ability.name) {
                self.comment(&format!("left out of `{}`: {part}", ability.name));
            }
        }
        for omission in unapplied {
            self.remark(&Remark::Omission(omission.clone()));
        }
        if !notes.harmless.is_empty() {
            self.comment(&format!("no effect on these odds: {}", joined(&notes.harmless, "; ")));
        }
    }
}
