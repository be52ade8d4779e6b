//! The tables of the data set, with only the keys that are used.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use crate::import::remarks::push_new;
use crate::import::store::{GamePhase, Turn};

/// The npm package has the names of its tables in camel case.
#[derive(Deserialize)]
pub(super) struct Bundle {
    pub units: Vec<Unit>,
    pub weapons: Vec<Weapon>,
    #[serde(alias = "unitCompositions")]
    pub unit_compositions: Vec<Composition>,
    #[serde(alias = "leaderAttachments")]
    pub leader_attachments: Vec<Attachment>,
    pub factions: Vec<Faction>,
    pub detachments: Vec<Detachment>,
    pub enhancements: Vec<Enhancement>,
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub wargear: Vec<Named>,
    #[serde(alias = "wargearOptions")]
    pub wargear_options: Option<Vec<WargearOption>>,
    #[serde(default)]
    pub stratagems: Vec<Stratagem>,
    #[serde(default, alias = "weaponKeywords")]
    pub weapon_keywords: Vec<Named>,
    #[serde(default, alias = "gameVersions")]
    pub game_versions: Vec<Release>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
pub(super) struct Release {
    #[serde(default)]
    pub dataslate: String,
    pub effective_date: String,
    pub label: Option<String>,
}

#[derive(Default, Deserialize)]
pub(super) struct GameVersion {
    pub dataslate: String,
}

#[derive(Deserialize)]
pub(super) struct Faction {
    pub id: String,
    pub name: String,
    pub parent_faction_id: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub faction_rule_ids: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Detachment {
    pub id: Option<String>,
    pub name: String,
    pub faction_id: String,
    detachment_rule_id: Option<String>,
    #[serde(default)]
    detachment_rule_ids: Vec<String>,
    #[serde(default)]
    pub enhancement_ids: Vec<String>,
    #[serde(default)]
    pub stratagem_ids: Vec<String>,
    #[serde(default)]
    pub game_modes: GameModes,
    #[serde(default)]
    pub game_version: GameVersion,
}

#[derive(Deserialize)]
pub(super) struct Stratagem {
    pub id: String,
    pub name: String,
    pub detachment_id: Option<String>,
    pub cp_cost: u32,
    pub phases: Vec<GamePhase>,
    #[serde(default)]
    pub player_turn: Turn,
    /// One restriction, or in 1.5 one for each of several targets.
    #[serde(default)]
    target_restrictions: Value,
    pub ability_id: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Enhancement {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub cost: u32,
    pub ability_id: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Unit {
    pub id: String,
    pub name: String,
    pub faction_id: String,
    pub profiles: Vec<Profile>,
    #[serde(default)]
    pub keywords: Vec<String>,
    pub model_count: Option<Range>,
    #[serde(default)]
    pub faction_keywords: Vec<String>,
    #[serde(default)]
    pub excluded_faction_keywords: Option<Vec<String>>,
    #[serde(default)]
    pub points: Vec<Price>,
    #[serde(default)]
    pub allied_points: Vec<Price>,
    #[serde(default)]
    pub weapon_ids: Vec<String>,
    #[serde(default)]
    pub ability_ids: Vec<AbilityId>,
    #[serde(default)]
    pub game_modes: GameModes,
    #[serde(default)]
    pub wargear_budgets: Vec<Budget>,
    #[serde(default)]
    pub wargear_costs: Vec<ItemCost>,
    #[serde(default)]
    pub game_version: GameVersion,
}

/// In 1.5 a unit may add the rating of a rule, or the wargear that has it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "an ability of a unit is neither an id nor an object with one")]
pub(super) enum AbilityId {
    Plain(String),
    Detailed { id: String, value: Option<Stat>, wargear: Option<String> },
}

/// With none, it is for matched play.
#[derive(Default, Deserialize)]
pub(super) struct GameModes(Vec<String>);

#[derive(Deserialize)]
pub(super) struct Budget {
    pub items: Vec<String>,
    pub count: u32,
    pub per_models: u32,
    pub duplicate_limit: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct ItemCost {
    pub item_id: String,
    pub cost: u32,
}

#[derive(Deserialize)]
pub(super) struct WargearOption {
    pub unit_id: String,
    pub faction_id: String,
    pub model_constraint: Option<Constraint>,
    #[serde(default)]
    pub replaces: Vec<String>,
    replacement: Option<Vec<String>>,
    #[serde(default)]
    replacement_choice: Vec<Vec<String>>,
    pub additional_cost: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Constraint {
    pub model_name: Option<String>,
    pub any_number: bool,
    pub per_n_models: Option<u32>,
    /// For each model with `any_number`, and otherwise for the unit.
    pub max_count: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Profile {
    #[serde(default)]
    pub name: String,
    #[serde(rename = "T")]
    pub toughness: u32,
    #[serde(rename = "Sv")]
    pub save: u8,
    #[serde(rename = "W")]
    pub wounds: u32,
    #[serde(rename = "M")]
    pub movement: Option<Stat>,
    #[serde(rename = "OC")]
    pub objective_control: Option<u32>,
    #[serde(rename = "Ld")]
    pub leadership: Option<u8>,
    pub invuln_sv: Option<u8>,
    pub invuln_sv_ranged: Option<u8>,
    pub invuln_sv_melee: Option<u8>,
}

#[derive(Deserialize)]
pub(super) struct Price {
    pub cost: u32,
    pub models: u32,
    pub models_max: Option<u32>,
    /// From which copy of the unit in an army it holds.
    pub unit_count_min: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Range {
    pub min: u16,
    pub max: u16,
}

#[derive(Deserialize)]
pub(super) struct Composition {
    pub unit_id: String,
    pub faction_id: String,
    pub models: Vec<Kind>,
    #[serde(default)]
    pub tiers: Vec<Tier>,
    #[serde(default)]
    pub game_version: GameVersion,
}

#[derive(Deserialize)]
pub(super) struct Tier {
    pub models: Vec<Kind>,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Kind {
    pub name: String,
    #[serde(flatten)]
    pub count: Range,
    pub profile_name: Option<String>,
    /// Of weapons and of other wargear, each once for every copy.
    #[serde(default)]
    pub default_weapon_ids: Vec<String>,
    #[serde(default)]
    pub loadout_variants: Vec<Variant>,
    #[serde(default)]
    pub loadout_variant_budgets: Vec<VariantBudget>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Variant {
    pub name: String,
    pub weapon_ids: Vec<String>,
    pub max_count: Option<u32>,
}

#[derive(Clone, Deserialize)]
pub(super) struct VariantBudget {
    pub variant_names: Vec<String>,
    pub count: u32,
    pub per_models: u32,
    pub scope: String,
}

#[derive(Deserialize)]
pub(super) struct Attachment {
    pub leader_id: String,
    pub eligible_bodyguard_ids: Vec<String>,
    #[serde(default)]
    pub eligible_bodyguard_keywords: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Weapon {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub faction_id: String,
    pub profiles: Vec<Mode>,
    #[serde(default)]
    pub game_version: GameVersion,
}

#[derive(Deserialize)]
pub(super) struct Mode {
    pub name: String,
    /// Inches, or `Melee`.
    pub range: Stat,
    pub stats: Stats,
    #[serde(default)]
    pub keywords: Vec<Keyword>,
    pub target_restrictions: Option<Restriction>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Restriction {
    pub required_keywords: Vec<String>,
    pub required_keywords_any: Vec<String>,
    pub excluded_keywords: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Stats {
    #[serde(rename = "A")]
    pub attacks: Stat,
    #[serde(rename = "BS")]
    pub ballistic_skill: Option<u32>,
    #[serde(rename = "WS")]
    pub weapon_skill: Option<u32>,
    #[serde(rename = "S")]
    pub strength: Stat,
    #[serde(rename = "AP")]
    pub ap: i32,
    #[serde(rename = "D")]
    pub damage: Stat,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a stat is neither a whole number nor text")]
pub(super) enum Stat {
    Number(u32),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Keyword {
    pub keyword_id: String,
    #[serde(default)]
    pub parameters: Parameters,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Parameters {
    pub value: Option<Stat>,
    pub target_keyword: Option<String>,
    pub threshold: Option<u32>,
    pub required_target_keywords_any: Vec<String>,
    pub excluded_target_keywords: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Ability {
    pub ability_id: String,
    pub name: String,
    pub faction_id: Option<String>,
    #[serde(default)]
    pub ability_type: String,
    /// The SHA-256 of the rule's text, in hexadecimal.
    pub source_digest: Option<String>,
    pub effect: Value,
    #[serde(default)]
    pub applies_to: Value,
    #[serde(default)]
    pub trigger: Value,
    stub: Option<bool>,
    disputed: Option<bool>,
    community_notes: Option<String>,
    #[serde(default)]
    pub game_version: GameVersion,
}

impl WargearOption {
    pub fn choices(&self) -> impl Iterator<Item = &Vec<String>> {
        self.replacement.iter().chain(&self.replacement_choice)
    }
}

impl Ability {
    /// Whether its authors say that the tree is not the whole rule.
    pub fn is_doubted(&self) -> bool {
        let notes = self.community_notes.as_deref().unwrap_or_default().to_lowercase();
        [self.disputed, self.stub].contains(&Some(true))
            || ["approx", "partial", "stub"].iter().any(|word| notes.contains(word))
    }
}

impl AbilityId {
    pub fn id(&self) -> &str {
        let (Self::Plain(id) | Self::Detailed { id, .. }) = self;
        id
    }
}

impl Detachment {
    pub fn rule_ids(&self) -> Vec<&String> {
        let mut ids = Vec::new();
        self.detachment_rule_id.iter().chain(&self.detachment_rule_ids).for_each(|id| push_new(&mut ids, id));
        ids
    }
}

impl Stratagem {
    /// What is asked of its first target that is not an enemy.
    pub fn users(&self) -> Restriction {
        let targets = &self.target_restrictions;
        let targets = targets.as_array().map_or(std::slice::from_ref(targets), Vec::as_slice);
        let own = targets.iter().find(|target| target["side"] != "enemy");
        own.and_then(|target| Restriction::deserialize(target).ok()).unwrap_or_default()
    }
}

impl GameModes {
    pub fn is_combat_patrol(&self) -> bool {
        self.0 == ["combat-patrol"]
    }
}

impl GameVersion {
    /// Whether it was carried over from 10th edition.
    pub fn is_provisional(&self) -> bool {
        self.dataslate == "pre-launch-provisional"
    }

    /// Whether it is later than the edition's first version, which began as a copy of 10th edition.
    pub fn is_revised(&self) -> bool {
        let is_of_10th = self.dataslate.starts_with("2025");
        !(self.is_provisional() || is_of_10th || ["launch", ""].contains(&self.dataslate.as_str()))
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
