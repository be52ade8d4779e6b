//! Suggestions that concern a setting, which each program offers in its own way.

use std::fmt;

use serde::Serialize;

/// A setting that would mend a mistake. `Display` gives words that suit any program; one that has a
/// flag or a button for the setting can name that instead, with
/// [`Diagnostic::with_help`](crate::Diagnostic::with_help).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advice {
    /// Raise one of the [`Limits`](crate::Limits).
    RaiseLimit,
    /// Turn off [`Style::details`](crate::Style::details).
    LeaveOutDetails,
    /// Add the file that defines a name to [`Options::load`](crate::Options::load).
    LoadFile,
    /// Give the [`Loader`](crate::Loader) some [`Datasheets`](crate::Datasheets).
    AddDatasheets,
    /// Give a rule its text, with [`Datasheets::paste_rule`](crate::Datasheets::paste_rule).
    PasteRule,
    /// Set [`Options::edition`](crate::Options::edition).
    ChooseEdition,
    /// Set [`Options::system`](crate::Options::system).
    ChooseSystem {
        /// The name of the [`System`](crate::System) that the stats belong to.
        system: String,
    },
    /// Clear [`Options::system`](crate::Options::system), since a file is for another.
    UnsetSystem {
        /// The name of the system that is set.
        asked: String,
        /// The name of the file's.
        written: String,
    },
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RaiseLimit => f.write_str("ask for less, or raise the limit"),
            Self::LeaveOutDetails => f.write_str("do without details, or ask about fewer units"),
            Self::LoadFile => f.write_str("define it with a `unit` line, or load the file that does"),
            Self::AddDatasheets => {
                f.write_str("add datasheets: a roster with these units, or the 40kdc data set")
            }
            Self::PasteRule => f.write_str("paste a rule's text once, and it is kept for every list"),
            Self::ChooseEdition => f.write_str("choose the rules of 10th or 11th edition"),
            Self::ChooseSystem { system } => {
                write!(f, "choose the {system} system, or put `system {system}` at the top of the file")
            }
            Self::UnsetSystem { .. } => f.write_str("leave the choice of system to the file"),
        }
    }
}
