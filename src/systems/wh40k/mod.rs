//! Warhammer 40,000, 11th and 10th edition: profiles in, exact distributions out.
//!
//! A [`Matchup`] comes from text:
//!
//! ```
//! use oddsmith::wh40k::{Edition, Matchup};
//!
//! let volley: Matchup = "10 @ BS3+ S4 AP-1 vs 10x T5 Sv5+ W1".parse()?;
//! let odds = volley.resolve(Edition::Eleventh)?;
//! assert_eq!(odds.damage().mean().to_string(), "50/27");
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! or from units and armies built in Rust:
//!
//! ```
//! use oddsmith::wh40k::{Army, Edition, Model, Rule, Unit, Weapon};
//!
//! let squad = Unit::new("Line squad")
//!     .model(Model::new(4, 3).wounds(2).count(5))
//!     .weapon(Weapon::ranged(2, 3, 4).ap(1).count(5));
//! let captain = Unit::new("Captain").model(Model::new(4, 3).wounds(5)).leads("Line squad").grants(Rule::LethalHits);
//! let ours = Army::new("Second Company").unit(squad).unit(captain);
//! let theirs = Army::new("Green Tide").unit(Unit::new("Mob").model(Model::new(5, 5).wounds(1).count(10)));
//!
//! let matchups = ours.against(&theirs);
//! assert_eq!(matchups[0].to_string(), "Line squad and Captain vs Mob");
//! assert_eq!(matchups[0].resolve(Edition::Eleventh)?.damage().mean().to_string(), "25/9");
//! # Ok::<(), oddsmith::Error>(())
//! ```

mod abilities;
pub(crate) mod decide;
mod edition;
mod effects;
mod engine;
mod matchup;
mod results;
mod sequence;
mod setup;
mod side;
mod steps;
mod units;

pub(crate) use abilities::ability::{Ability, Clause, Limit, Reach, Start, Tag};
pub(crate) use abilities::core::{COMMAND_RE_ROLL, GRENADES};
pub(crate) use abilities::counted::AppliedAbility;
pub(crate) use abilities::search::{MOST_COMBINATIONS, Search};
pub(crate) use abilities::slot::Role;
pub(crate) use abilities::switches::{MOST_COMMAND_POINTS, Rolled, Switch, Switches};
pub use edition::Edition;
pub(crate) use effects::condition::{Condition, Critical, Per, WeaponTest, WeaponTrait, Whose};
pub use effects::effect::Effect;
pub(crate) use effects::some_models::SomeModels;
pub(crate) use effects::state::{BATTLE_SHOCKED, SHARED_STATES, shared_state};
pub use effects::vocabulary::Rule;
pub(crate) use effects::vocabulary::{Entry, Kind, VOCABULARY, Value};
pub use matchup::Matchup;
pub(crate) use results::assumption::Assumption;
pub use results::odds::{Fate, Odds};
pub(crate) use results::roll_needed::RollNeeded;
pub use results::shares::Share;
pub(crate) use results::stages::RollsNeeded;
pub use sequence::{Phase, Stage};
pub(crate) use setup::approach::Charger;
pub(crate) use setup::target::Target;
pub(crate) use side::{Part, PhasePick, Side};
pub(crate) use steps::wound_roll_needed;
pub use units::army::Army;
pub(crate) use units::army::{Force, Pairing};
pub(crate) use units::depletion::Depletion;
pub(crate) use units::deployed::Deployed;
pub(crate) use units::keyword::{Test, has_keyword, is_same_keyword};
pub(crate) use units::loadout::Loadout;
pub(crate) use units::profile::{Characteristics, Deals};
pub use units::profile::{Model, Weapon};
pub(crate) use units::provenance::{ArmyNotes, Omission, StatsSource};
pub use units::unit::Unit;
pub(crate) use units::unit::{Choice, Remaining, Wargear};
