//! What an import has to say about a unit or an army, beside its stats.

use super::names::name_or;
use crate::error::Diagnostic;
use crate::systems::wh40k::Omission;

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Diagnostic>,
    /// What may change the odds, and is not in them.
    pub unapplied: Vec<Omission>,
    /// Why the stats may be older than the list, in a few words. An army's is for each of its units.
    pub out_of_date: Option<String>,
}

impl Remarks {
    pub fn warn(&mut self, message: impl Into<String>) {
        let message = message.into();
        if !self.warnings.iter().rev().take(RECENT).any(|earlier| earlier.message() == message) {
            self.warnings.push(Diagnostic::warning(message));
        }
    }

    /// Says how something was read, where there is no doubt of it.
    pub fn note(&mut self, message: String) {
        self.warnings.push(Diagnostic::note(message));
    }

    pub fn omit(&mut self, omission: Omission) {
        push_new(&mut self.unapplied, omission);
    }

    /// Lists a `rule` that may touch the dice as missing.
    pub fn not_applied(&mut self, rule: &str) {
        self.omit(Omission::Rule(name_or(rule, "")));
    }

    /// Lists a `name` that has neither stats nor a rule.
    pub fn unknown(&mut self, name: &str) {
        self.omit(Omission::Unknown(name_or(name, "")));
    }

    /// Warns that `what` is left out, and lists it so.
    pub fn leave_out(&mut self, what: &str, cause: &str) {
        self.warn(format!("{what} is left out: {cause}"));
        self.omit(Omission::LeftOut(name_or(&what.replace('`', ""), "")));
    }
}

/// Repeats come close together, and looking no further back keeps the search for them linear.
const RECENT: usize = 200;

pub(super) fn push_new<T: PartialEq>(names: &mut Vec<T>, name: T) {
    if !names.iter().rev().take(RECENT).any(|known| *known == name) {
        names.push(name);
    }
}
