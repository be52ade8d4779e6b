//! A Warhammer 40,000 question as the fields of a form. [`Form`] prints as a line, and
//! [`Question::form`](crate::answer::Question::form) is the way back.
//!
//! A field holds what a player typed, so it may be a roll, a list of choices to sweep, or a mistake.
//! An empty one is left out of the line.
//!
//! ```
//! let form: oddsmith::form::Form = serde_json::from_str(r#"{
//!     "attackers": [{"parts": [{"kind": "weapon", "attacks": "D6", "skill": "3", "strength": "4, 8"}]}],
//!     "targets": [{"parts": [{"kind": "unit", "name": "MEQ"}]}]
//! }"#).unwrap();
//! assert_eq!(form.to_string(), "D6 @ BS3+ S{4, 8} vs MEQ");
//! ```

mod fill;
mod print;
mod sweep;

use serde::{Deserialize, Serialize};

use crate::systems::Name;

/// One question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Form {
    /// What it asks.
    pub goal: Goal,
    /// They attack in turn, or are those that a decision chooses from.
    pub attackers: Vec<Side>,
    /// Only a plan has more than one.
    pub targets: Vec<Side>,
    /// The chance in per cent that `cheapest` and `how many` want.
    pub chance: String,
    /// Effects and switches, as `with` takes them.
    pub situation: Vec<String>,
    /// In a plan, the pairs that are out of reach or have a distance of their own.
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub pairs: Vec<Pair>,
}

/// An attacker and a target of a plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Pair {
    /// As a question names it. For a joined unit, one of its parts will do.
    pub attacker: String,
    /// The same.
    pub target: String,
    /// The inches between them. If it is empty, the pair is ruled out.
    pub distance: String,
}

/// What a [`Form`] asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// What happens.
    #[default]
    Odds,
    /// `how many`.
    HowMany,
    /// `cheapest`.
    Cheapest,
    /// `plan`.
    Plan,
    /// `plan ... for kills`.
    PlanForKills,
}

/// One unit on the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Side {
    /// What `and` joins.
    pub parts: Vec<Part>,
    /// Whether its named units fight, and do not shoot.
    pub in_melee: bool,
}

/// A part of a [`Side`]. It prints as it stands in a question, or as a line of a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// A weapon's stats.
    Weapon(WeaponFields),
    /// A model's stats.
    Model(ModelFields),
    /// A unit or an army, by name.
    Unit(UnitFields),
    /// What has no fields, such as mortal wounds.
    Text {
        /// In the notation.
        text: String,
    },
}

/// Some number of one weapon. A roll such as 3+ is `3`, and AP-1 is `1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the columns of a datasheet")]
pub struct WeaponFields {
    pub count: String,
    pub name: String,
    pub is_melee: bool,
    pub range: String,
    pub attacks: String,
    pub skill: String,
    pub strength: String,
    pub ap: String,
    pub damage: String,
    pub effects: Vec<String>,
}

/// Some number of one model. Its keywords are among its `effects`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the columns of a datasheet")]
pub struct ModelFields {
    pub count: String,
    pub name: String,
    pub toughness: String,
    pub save: String,
    pub invulnerable: String,
    pub wounds: String,
    pub feel_no_pain: String,
    pub effects: Vec<String>,
}

/// A named unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct UnitFields {
    /// How many of it there are.
    pub count: String,
    /// As a question names it, with any quotes.
    pub name: String,
    /// Where this is given, `models` is not used.
    pub wounds_left: String,
    /// How many models it has.
    pub models: String,
    /// What a datasheet has in place of its default loadout, each as in `2x Slag gun`.
    pub wargear: Vec<String>,
    /// With its switches.
    pub effects: Vec<String>,
}

/// One `ability`, `option`, `stratagem` or `mark` line. An ability may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct AbilityFields {
    /// Without quotes.
    pub name: String,
    /// Whether it is off until it is switched on.
    pub is_option: bool,
    /// An option's `as played`, `unchecked` or `now and then`.
    pub tag: String,
    /// An option may be a `stratagem` or a `mark`, or be for `one unit` or `one target`.
    pub limit: String,
    /// What a stratagem costs.
    pub command_points: String,
    /// The set of options that it is one of, as it is written.
    pub one_of: String,
    /// Who has its effects, such as `led unit`. If it is empty, its own unit's models do.
    pub reach: String,
    /// Sets of effects with their conditions, of which its player picks one.
    pub choices: Vec<Vec<String>>,
}

/// A name as the notation takes it, in quotes if it needs them.
pub fn quote(name: &str) -> String {
    crate::notation::quote(&Name::new(name))
}
