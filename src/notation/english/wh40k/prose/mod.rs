//! Reads an ability from its rule in words. `docs/ability-text.md` says what is understood.
//!
//! A text is cut into sentences (`markup`), and each of those into phrases (`phrase`). Triggers and conditions
//! build up a `scope`, in which each change becomes a `grant`. The grants are gathered into `lines`.

mod abilities;
mod change;
mod choices;
mod conditions;
mod defences;
mod effects;

mod grant;
mod headings;
mod instead;
mod keywords;
mod limits;
mod lines;
mod markup;
mod mortal;
mod numbers;
mod party;
mod phrase;
mod re_rolls;
mod reading;
mod scope;
mod sentence;
mod status;
mod subjects;
#[cfg(test)]
mod tests;
mod text;
mod topics;
mod triggers;
mod unclear;
mod words;

pub(crate) use reading::{Context, Owner, Reading};
pub use status::AbilityStatus;
pub(crate) use text::read_ability;
