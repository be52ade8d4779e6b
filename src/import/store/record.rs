//! What is kept of a source. Users' files hold these as JSON, so a field keeps its name and its meaning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wargear::WargearRules;
use crate::import::datasheet::Origin;
use crate::import::readings::Digest;

/// All that one file gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoredSource {
    pub about: About,
    pub factions: Vec<Faction>,
    pub units: Vec<Stored>,
}

/// What an answer says of the source that it used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    /// No other source in its store has it.
    pub name: String,
    /// The CRC-32 of its file's path, which tells two files of one name apart. A bare name has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path_checksum: Option<u32>,
    /// That of a data set's release, as in `1.4.5`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// As in `2026-07-31`. Left empty, it becomes the date of the file.
    pub date: String,
    /// 10 or 11.
    pub edition: u8,
    pub credit: Option<String>,
    pub caveats: Vec<String>,
    /// A source that was stored before sources were combined has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<SourceKind>,
    /// That of the game's app, where the source says which it follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_version: Option<u32>,
    /// Whether it came with the program, and so is no part of the player's store.
    #[serde(skip)]
    pub is_built_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SourceKind {
    /// An `.odds` file.
    Written,
    Roster,
    Cards,
    DataSet,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Faction {
    pub name: String,
    /// Other names that lists give it.
    pub aliases: Vec<String>,
    /// The faction whose units and rules it has too, as a chapter does.
    pub parent: Option<String>,
    pub rules: Vec<StoredAbility>,
    pub detachments: Vec<Detachment>,
    pub enhancements: Vec<Enhancement>,
    /// In a data set, the date of its army rules. It is empty if they are provisional.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub date: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Detachment {
    pub name: String,
    pub rules: Vec<StoredAbility>,
    pub stratagems: Vec<Stratagem>,
    /// As a faction's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub date: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stratagem {
    pub command_points: u32,
    pub phases: Vec<GamePhase>,
    pub turn: Turn,
    /// A unit that uses it has all of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub all_keywords: Vec<String>,
    /// It has one of these too, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub any_keywords: Vec<String>,
    /// It has none of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub barred_keywords: Vec<String>,
    /// It has the stratagem's name. Its lines may ask for further keywords.
    pub ability: StoredAbility,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GamePhase {
    Command,
    Movement,
    Shooting,
    Charge,
    Fight,
    #[serde(other)]
    Other,
}

/// In whose turn a stratagem is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Turn {
    #[serde(rename = "your-turn")]
    Yours,
    #[serde(rename = "opponent-turn")]
    Opponents,
    #[default]
    #[serde(other)]
    Either,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Enhancement {
    pub points: i64,
    /// It has the enhancement's name.
    pub ability: StoredAbility,
}

/// One datasheet, with all that may be picked from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stored {
    pub name: String,
    /// Its own comes first. Any of them can stand before the `/` of `Faction/Unit`.
    pub factions: Vec<String>,
    /// Those that every model has.
    pub keywords: Vec<String>,
    /// Smallest first. There is at least one.
    pub sizes: Vec<Size>,
    pub models: Vec<StoredModel>,
    /// All that it may carry.
    pub weapons: Vec<StoredWeapon>,
    /// A `Wargear` or `Enhancement` one counts only if a model bears it.
    pub abilities: Vec<StoredAbility>,
    /// What its models may take. There is none if the source does not say.
    pub wargear: Option<WargearRules>,
    /// The names of the units that it may join.
    pub leads: Vec<String>,
    /// What may change the odds, and could not be kept.
    pub unapplied: Vec<String>,
    /// What was assumed of this datasheet alone. It is said wherever the datasheet is used.
    pub notes: Vec<String>,
    /// For a unit from an `.odds` file: its whole block, which is what a question gets.
    pub written: Option<String>,
    /// The date of its own figures. It is empty where that is its source's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub date: String,
    /// Whether its source says that some of its figures are carried over from 10th edition.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_provisional: bool,
    /// Whether it is only for Combat Patrol.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_combat_patrol: bool,
    /// All that it may cost without its wargear. There are none if the source knows only the cost of its `sizes`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<Price>,
    /// What each copy of some wargear adds to those, by its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wargear_prices: Vec<(String, i64)>,
}

/// One size may have several, such as for a later copy in an army, for an ally or for a chapter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Price {
    /// The most that it pays for.
    pub models: u32,
    pub points: i64,
    /// How many other copies of the unit an army must have for it to hold.
    pub after_copies: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Size {
    pub points: i64,
    /// How many there are of each of the datasheet's `models`.
    pub models: Vec<u32>,
}

/// One kind of model, with its default wargear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredModel {
    pub name: String,
    /// Beside the datasheet's.
    pub keywords: Vec<String>,
    /// As in `T4 Sv3+ Inv5+ W2`.
    pub profile: Option<String>,
    /// An invulnerable save such as `5+*`, whose condition is in an ability.
    pub starred_save: Option<String>,
    /// How many each model carries, by index into the datasheet's weapons.
    pub weapons: BTreeMap<usize, u32>,
    /// Those that it bears, by index into the datasheet's abilities.
    pub abilities: Vec<usize>,
}

/// A weapon that both shoots and fights is two of these, with one name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredWeapon {
    /// As lists have it, without a mode.
    pub name: String,
    /// Each as a line with no count, as in `Fog rifle - focused: 2 @ 24" BS3+ S4 AP-1 D1 [Heavy]`.
    pub modes: Vec<String>,
    /// The names of any sets of weapons that it is listed in.
    pub headings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredAbility {
    pub name: String,
    pub origin: Origin,
    /// Its rule in words, if the source has that.
    pub text: String,
    /// Whole `ability` and `option` lines, which stand in for the text. An empty list says that it
    /// touches no dice. With no list and no text, it is not modelled.
    pub lines: Option<Vec<String>>,
    /// What the source says of it and the `lines` do not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// The fingerprint of a text that the source lacks. Our reading of that wording beats the `lines`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<Digest>,
    /// Whether its changes to characteristics are surely not in the source's stats. A roster's may be.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_beside_stats: bool,
}

impl Size {
    pub fn total(&self) -> u32 {
        self.models.iter().copied().fold(0, u32::saturating_add)
    }
}

impl About {
    pub fn is_data_set(&self) -> bool {
        self.kind == Some(SourceKind::DataSet) || self.is_old_data_set()
    }

    /// Whether it has whole datasheets as they are printed, and not only what a player picked or wrote.
    pub fn is_whole(&self) -> bool {
        self.kind == Some(SourceKind::Cards) || self.is_data_set()
    }
}
