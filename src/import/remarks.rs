//! What an import has to say about a unit or an army, beside its stats.

use super::names::name_or;
use crate::error::Diagnostic;
use crate::systems::Name;

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Diagnostic>,
    /// What may change the odds, and is not in them. Reports list it as not modelled.
    pub unapplied: Vec<Name>,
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

    pub fn not_applied(&mut self, what: &str) {
        push_new(&mut self.unapplied, name_or(what, ""));
    }

    /// Warns that `what` is left out, and lists it as not applied.
    pub fn leave_out(&mut self, what: &str, cause: &str) {
        self.warn(format!("{what} is left out: {cause}"));
        self.not_applied(&format!("{} (left out)", what.replace('`', "")));
    }
}

/// Repeats come close together, and looking no further back keeps the search for them linear.
const RECENT: usize = 200;

pub(super) fn push_new<T: PartialEq>(names: &mut Vec<T>, name: T) {
    if !names.iter().rev().take(RECENT).any(|known| *known == name) {
        names.push(name);
    }
}
