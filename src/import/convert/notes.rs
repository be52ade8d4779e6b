//! What is said beside a unit or an army: its warnings, and the abilities that are not applied.

use super::outcome::Outcome;
use crate::import::datasheet::Ability;
use crate::import::remarks::{Remarks, push_new};
use crate::import::result::AbilityReading;
use crate::notation::english::wh40k::prose::{self, AbilityStatus};
use crate::systems::Name;

/// Core rules whose text speaks of attacks, but which change no odds of one.
const HARMLESS: [&str; 10] = [
    "leader",
    "support",
    "deadly demise",
    "deep strike",
    "firing deck",
    "fights first",
    "lone operative",
    "infiltrators",
    "scouts",
    "transport",
];

#[derive(Clone, Debug)]
pub(crate) struct Notes {
    pub remarks: Remarks,
    /// The abilities that change no odds.
    pub harmless: Vec<Name>,
    pub outcomes: Vec<Outcome>,
}

impl Notes {
    pub fn new(of_source: &Remarks) -> Self {
        Self { remarks: of_source.clone(), harmless: Vec::new(), outcomes: Vec::new() }
    }

    pub fn record(&mut self, outcomes: Vec<Outcome>) {
        for outcome in &outcomes {
            let name = &outcome.source.name;
            match outcome.status() {
                AbilityStatus::NoEffect if outcome.note.is_some() => {}
                AbilityStatus::NoEffect => push_new(&mut self.harmless, name.clone()),
                AbilityStatus::NotModelled => push_new(&mut self.remarks.unapplied, name.clone()),
                _ if outcome.left_out.is_empty() => {}
                _ => self.remarks.not_applied(&format!("{name} (in part)")),
            }
        }
        self.outcomes = outcomes;
    }

    /// For bare profiles, which take none of the lines.
    pub fn record_bare(&mut self, outcomes: Vec<Outcome>) {
        for outcome in outcomes.into_iter().filter(|outcome| !outcome.is_all_in_profiles()) {
            let is_harmless = outcome.status() == AbilityStatus::NoEffect;
            push_new(
                if is_harmless { &mut self.harmless } else { &mut self.remarks.unapplied },
                outcome.source.name,
            );
        }
    }

    pub fn readings(&self) -> Vec<AbilityReading> {
        self.outcomes.iter().map(Outcome::reading).collect()
    }

    /// Lists an ability that is not applied, as one that may change the odds or one that cannot.
    pub fn pass_over(&mut self, ability: &Ability) {
        let names = if may_change_odds(ability) { &mut self.remarks.unapplied } else { &mut self.harmless };
        push_new(names, ability.name.clone());
    }
}

pub(super) fn may_change_odds(ability: &Ability) -> bool {
    let name = ability.name.key();
    // A value such as `D3` may follow the name.
    let is_value = |rest: &str| !rest.contains(|c: char| c.is_alphabetic() && c != 'd');
    let is_harmless = HARMLESS.iter().any(|rule| name.strip_prefix(rule).is_some_and(is_value));
    !is_harmless && (ability.text.trim().is_empty() || prose::may_change_odds(&ability.name, &ability.text))
}
