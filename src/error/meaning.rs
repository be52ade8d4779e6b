//! What the parsers took each stretch of a text for, which is kept only for an editor.

use std::any::Any;
use std::sync::Arc;

use super::Span;

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Keyword,
    Comment,
    /// A title, or the name of a file.
    Text,
    /// A stat or a roll.
    Value,
    /// The name of a weapon, a model or an ability, where it is defined.
    Label,
    /// With what it does.
    Effect(&'static str),
    /// With its name.
    Switch(String),
    /// With where it is defined, and the unit of whichever system is in use.
    Unit(Option<Span>, Arc<dyn Any + Send + Sync>),
    Army(Span),
    /// A `let` or a named roll, with where the latter is defined.
    Roll(Option<Span>),
}
