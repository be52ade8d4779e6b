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

pub(crate) use ability::{ReadAbility, ability_in_words, is_ability_line, read_ability_line};
pub(crate) use amendment::{Amendment, amended, read_amendment};
pub(crate) use decision::{Choosing, read_choosing};
pub(crate) use effect::{effect_as_written, read_effect};
pub(crate) use effect_list::{Listed, read_effects, read_situation};
pub(crate) use line::is_model_or_weapon;
pub(crate) use matchup::{Asked, Party, read_asked};
pub(crate) use place::Place;
pub(super) use print::items;
pub(crate) use print::stat_line;
pub(crate) use profile::{checked_count, is_model_stats, read_model, read_weapon};
pub(crate) use switch::{AbilityNames, learn_switches, written_switch};
pub use terms::{Term, vocabulary};
pub(crate) use unit::{heading_effects, read_unit};
pub(crate) use without::split_without;
