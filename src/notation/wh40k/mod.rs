//! The notation of Warhammer 40,000. `grammar/` has the grammar.

mod ability;
mod advice;
mod amendment;
mod condition;
mod decision;
mod effect;
mod effect_list;
mod matchup;
mod paste;
mod print;
mod profile;
mod prose;
mod spelling;
mod start;
mod stats;
mod switch;
mod talk;
mod terms;
mod unit;
mod without;

pub(crate) use ability::{ReadAbility, is_ability_line};
pub(crate) use amendment::{Amendment, amended};
pub(crate) use decision::Choosing;
pub(crate) use effect_list::{Listed, Place};
pub(crate) use matchup::{Asked, Party};
pub(crate) use paste::continues_paste;
pub(super) use print::items;
pub(crate) use print::stat_line;
pub(crate) use profile::is_model_stats;
pub(crate) use prose::{Context, Owner, Status, read_ability};
pub(crate) use switch::{AbilityNames, written_switch};
pub(super) use talk::is_asked_in_words;
pub use terms::{Term, vocabulary};
pub(crate) use unit::is_model_or_weapon;
