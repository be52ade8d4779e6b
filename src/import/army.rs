//! The army that a roster, a text list or a stored datasheet comes to. A workbook takes it as it is, and
//! `.odds` text and JSON are printed from it.

use std::collections::HashMap;

use super::convert::Notes;
use super::datasheet::Datasheet;
use super::names::is_default;
use super::remarks::push_new;
use super::result::UnitReading;
use super::store::{About, Stratagem};
use crate::error::{Advice, Code, Diagnostic, Error, Fix, Help, Severity, printable};
use crate::notation::joined;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Edition, Omission, StatsSource, Unit};

#[derive(Clone, Debug)]
pub(crate) struct ImportedArmy {
    pub name: Name,
    pub edition: Edition,
    /// The rules of the army and its detachments.
    pub abilities: Vec<Ability>,
    /// What may change the odds and is in no unit, such as a rule that was not understood.
    pub unapplied: Vec<Omission>,
    /// Every unit that the source names, even one with no stats.
    pub members: Vec<Member>,
    /// The name of the file that it came from.
    pub file: String,
    /// Why a text list cannot be played, if none of its units has a datasheet.
    pub lack_of_stats: Option<Error>,
    /// Empty if it is not known.
    pub(super) faction: String,
    pub(super) points: i64,
    /// The stored sources that gave its stats, with their dates. A roster has its own stats.
    pub(super) sources: Vec<About>,
    pub(super) stratagems: Vec<Stratagem>,
    pub(super) notes: Notes,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// Its name is unique in the army, and each ability line says whom it reaches.
    pub unit: Unit,
    /// What the source told: each model's wargear, the abilities that it bears, and its options.
    pub(super) sheet: Datasheet,
    pub(super) notes: Notes,
}

impl Member {
    pub fn has_stats(&self) -> bool {
        !self.sheet.is_empty() || self.sheet.stored.as_ref().is_some_and(|it| it.written.is_some())
    }

    pub fn reading(&self) -> UnitReading {
        UnitReading { name: self.unit.name.to_string(), abilities: self.notes.readings() }
    }
}

impl ImportedArmy {
    /// The members that can be played.
    pub fn playable(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.has_stats())
    }

    /// Its faction, if it has an app's default name.
    pub fn better_name(&self) -> Option<String> {
        (is_default(self.name.as_ref()) && !self.faction.is_empty()).then(|| printable(&self.faction))
    }

    /// What is said of each unit, and then of the army.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        [self.member_warnings().concat(), self.own_warnings()].concat()
    }

    /// What is said of each member. The first to have a plain note has it for all that share it.
    pub fn member_warnings(&self) -> Vec<Vec<Diagnostic>> {
        let is_plain = |it: &Diagnostic| it.severity == Severity::Note && it.code().is_none();
        let mut sharers = HashMap::<_, Vec<_>>::new();
        for member in &self.members {
            for note in member.notes.remarks.warnings.iter().filter(|it| is_plain(it)) {
                sharers.entry(note.message()).or_default().push(&member.unit.name);
            }
        }
        let mut of_member = |member: &Member, it: &Diagnostic| {
            let names = if is_plain(it) { sharers.remove(it.message())? } else { vec![&member.unit.name] };
            let names = joined(names.iter().map(|name| format!("`{name}`")), ", ");
            Some(it.clone().with_message(format!("{}: {names}: {}", self.file, it.message())))
        };
        let all = self.members.iter().map(|member| {
            member.notes.remarks.warnings.iter().filter_map(|it| of_member(member, it)).collect()
        });
        all.collect()
    }

    /// What is said of the army itself, and then the credit of each source.
    pub fn own_warnings(&self) -> Vec<Diagnostic> {
        let credit = |source: &About| Diagnostic::note(format!("its {}", source.note())).coded(Code::Source);
        let credits = Vec::from_iter(self.sources.iter().map(credit));
        placed(&self.file, &[&self.notes.remarks.warnings, self.mending().as_slice(), &credits].concat())
    }

    /// Says how to mend a missing rule. A roster has its rules' texts already.
    fn mending(&self) -> Option<Diagnostic> {
        let of_units = self.playable().map(|member| (&member.sheet.name, &member.notes));
        let mut missing = Vec::new();
        for (owner, notes) in of_units.chain([(&Name::new(&self.faction), &self.notes)]) {
            for outcome in notes.outcomes.iter().filter(|it| !it.left_out.is_empty()) {
                let of_owner = if owner.key().is_empty() { String::new() } else { format!(" of `{owner}`") };
                push_new(&mut missing, format!("`{}`{of_owner}", outcome.source.name));
            }
        }
        let message = match &missing[..] {
            [first] => format!("{first} is not wholly modelled"),
            [first, ..] => format!("{} rules are not wholly modelled, such as {first}", missing.len()),
            [] => return None,
        };
        let help = Help { text: Advice::PasteRule.to_string(), fix: Some(Fix::Setting(Advice::PasteRule)) };
        (!self.sources.is_empty()).then(|| Diagnostic::note(message).helped(help))
    }

    pub fn stats_sources(&self) -> Vec<StatsSource> {
        let source = |about: &About| StatsSource {
            name: joined([&about.name].into_iter().chain(&about.version), " "),
            date: about.date.clone(),
            credit: about.credit.clone().unwrap_or_default(),
            caveats: about.caveats(),
        };
        self.sources.iter().map(source).collect()
    }

    /// How its own rules were read, under this `name`.
    pub fn reading(&self, name: String) -> UnitReading {
        UnitReading { name, abilities: self.notes.readings() }
    }
}

fn placed(place: &str, warnings: &[Diagnostic]) -> Vec<Diagnostic> {
    let with_place = |it: &Diagnostic| it.clone().with_message(format!("{place}: {}", it.message()));
    warnings.iter().map(with_place).collect()
}
