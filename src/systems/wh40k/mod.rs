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

mod ability;
mod activation;
mod amendment;
mod army;
mod assumption;
mod attack;
mod attacker;
mod batch;
mod best_set;
mod by_strength;
mod choose;
mod condition;
mod counted;
pub(crate) mod decide;
mod depletion;
mod deployed;
mod edition;
mod effect;
mod engine;
mod facts;
mod in_force;
mod keyword;
mod loadout;
mod matchup;
mod mortal_wounds;
mod odds;
mod offer;
mod plan;
mod profile;
mod repeats;
mod resolve;
mod roll_needed;
mod rule;
mod sequence;
mod settle;
mod shares;
mod size;
mod slot;
mod stages;
mod steps;
mod switched;
mod switches;
mod table;
mod target;
mod unit;
mod vocabulary;
mod wound;

pub(crate) use ability::{Ability, Clause, Reach, Start};
pub use army::Army;
pub(crate) use army::{Force, Pairing};
pub(crate) use assumption::Assumption;
pub(crate) use choose::MOST_COMBINATIONS;
pub(crate) use condition::{Condition, Critical, Per, SHARED_STATES, WeaponTest, WeaponTrait, Whose};
pub(crate) use counted::Held;
pub(crate) use depletion::Depletion;
pub(crate) use deployed::Deployed;
pub use edition::Edition;
pub use effect::Effect;
pub(crate) use keyword::{Test, has_keyword, is_same_keyword};
pub(crate) use loadout::Loadout;
pub use matchup::Matchup;
pub(crate) use matchup::{Part, Side};
pub use odds::{Fate, Odds};
pub(crate) use profile::{Characteristics, Deals};
pub use profile::{Model, Weapon};
pub(crate) use roll_needed::RollNeeded;
pub use sequence::{Phase, Stage};
pub(crate) use settle::Search;
pub use shares::Share;
pub(crate) use slot::Role;
pub(crate) use stages::Needs;
pub(crate) use steps::wound_roll_needed;
pub(crate) use switches::{Switch, Switches, shared_state};
pub(crate) use target::Target;
pub use unit::Unit;
pub(crate) use unit::{Choice, Remaining};
pub use vocabulary::Rule;
pub(crate) use vocabulary::{Kind, VOCABULARY, Value};
