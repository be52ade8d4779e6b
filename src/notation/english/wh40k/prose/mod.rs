//! Reads an ability from its rule in words. `docs/ability-text.md` says what is understood.
//!
//! A text is cut into sentences (`markup`), and each of those into phrases (`phrase`). Triggers and conditions
//! build up a `scope`, in which each change becomes a `grant`. The grants are gathered into `lines`.
//!
//! Nothing else reads the words of a rule. Importers take what they need as types: a `Reading`, a `Footnote`,
//! a `WeaponPick` or a `LeaderText`.

mod abilities;
mod change;
mod choices;
mod conditions;
mod defences;
mod effects;
mod grant;
mod headings;
mod holders;
mod instead;
mod keywords;
mod leader;
mod limits;
mod lines;
mod lists;
mod markup;
mod mentions;
mod merge;
mod mortal;
mod numbers;
mod parts;
mod party;
mod phrase;
mod pick;
mod picking;
mod played;
mod re_rolls;
mod reading;
mod scope;
mod selection;
mod sentence;
mod status;
mod stratagem;
mod subjects;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod topics;
mod triggers;
mod unclear;
mod usual;
mod words;

pub(crate) use leader::{LeaderText, Permission};
pub(crate) use limits::{Footnote, footnote};
pub(crate) use mentions::{
    allows_one_of, gives_to_a_unit, is_army_rule, may_change_odds, names_rule, says_which_toughness,
    speaks_of_bearer,
};
pub(crate) use pick::WeaponPick;
pub(crate) use played::is_aura;
pub(crate) use reading::{Context, Owner, Reading};
pub use status::AbilityStatus;
pub(crate) use text::read_ability;
pub(crate) use title::is_named_for_a_defence;
