//! The notation of Warhammer 40,000. `grammar/` has the grammar.

mod ability;
mod advice;
mod amendment;
pub(super) mod condition;
mod decision;
mod effect;
mod effect_list;
mod line;
mod matchup;
mod phase;
mod place;
mod print;
pub(super) mod profile;
pub(super) mod slips;
mod spelling;
mod start;
pub(super) mod stats;
mod switch;
mod terms;
mod unit;
mod without;

pub(crate) use ability::{ReadAbility, is_ability_line};
pub(crate) use amendment::{Amendment, amended};
pub(crate) use decision::Choosing;
pub(crate) use effect_list::Listed;
pub(crate) use line::is_model_or_weapon;
pub(crate) use matchup::{Asked, Party};
pub(crate) use place::Place;
pub(super) use print::items;
pub(crate) use print::stat_line;
pub(crate) use profile::is_model_stats;
pub(crate) use switch::{AbilityNames, written_switch};
pub use terms::{Term, vocabulary};
