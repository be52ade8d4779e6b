//! What an import gives.

use crate::error::Diagnostic;

/// Another program's file, converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The `.odds` text.
    pub text: String,
    /// A roster's units, models and weapons as JSON. The duel data has none.
    pub json: Option<String>,
    /// What could not be read, by name.
    pub warnings: Vec<Diagnostic>,
}
