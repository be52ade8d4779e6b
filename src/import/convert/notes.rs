//! What is said beside a unit or an army: its warnings, and the abilities that are not applied.

use super::outcome::Outcome;
use crate::import::datasheet::Ability;
use crate::import::remarks::{Remarks, push_new};
use crate::import::result::AbilityReading;
use crate::notation::english::wh40k::core_rules::is_harmless_core_rule;
use crate::notation::english::wh40k::prose::{self, AbilityStatus};
use crate::systems::Name;
use crate::systems::wh40k::Omission;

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
                AbilityStatus::NotModelled => self.remarks.omit(Omission::Rule(name.clone())),
                _ if outcome.left_out.is_empty() => {}
                _ => self.remarks.omit(Omission::PartOfRule(name.clone())),
            }
        }
        self.outcomes = outcomes;
    }

    /// For bare profiles, which take none of the lines.
    pub fn record_bare(&mut self, outcomes: Vec<Outcome>) {
        for outcome in outcomes.into_iter().filter(|outcome| !outcome.is_all_in_profiles()) {
            self.list(&outcome.source.name, outcome.status() != AbilityStatus::NoEffect);
        }
    }

    pub fn readings(&self) -> Vec<AbilityReading> {
        self.outcomes.iter().map(Outcome::reading).collect()
    }

    /// Lists an ability that is not applied, as one that may change the odds or one that cannot.
    pub fn pass_over(&mut self, ability: &Ability) {
        self.list(&ability.name, may_change_odds(ability));
    }

    fn list(&mut self, name: &Name, may_change_odds: bool) {
        if may_change_odds {
            self.remarks.omit(Omission::Rule(name.clone()));
        } else {
            push_new(&mut self.harmless, name.clone());
        }
    }
}

pub(super) fn may_change_odds(ability: &Ability) -> bool {
    let is_harmless = is_harmless_core_rule(&ability.name) || ability.name.is("fights first");
    !is_harmless && (ability.text.trim().is_empty() || prose::may_change_odds(&ability.name, &ability.text))
}
