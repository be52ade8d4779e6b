//! What a datasheet's models may take in place of their default wargear, or beside it.
//! Users' files hold these as JSON, so a field keeps its name and its meaning.

use serde::{Deserialize, Serialize};

/// A weapon or other wargear, by index into the datasheet's weapons or abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gear {
    Weapon(usize),
    Ability(usize),
}

/// A model starts with its default wargear or with a variant, and then takes options.
///
/// What a model gains or loses has an entry for each copy, and both halves of a weapon that shoots and
/// fights. Limits and prices name only the first half, so that such a weapon counts once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WargearRules {
    pub options: Vec<WargearOption>,
    pub variants: Vec<Variant>,
    pub variant_limits: Vec<VariantLimit>,
    pub limits: Vec<GearLimit>,
    /// The points for each copy that the unit ends up with, default ones too.
    pub prices: Vec<(Gear, i64)>,
}

/// A swap, or an addition if it replaces nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WargearOption {
    /// Who may take it, by index into the datasheet's models.
    pub models: Vec<usize>,
    pub replaces: Vec<Gear>,
    /// A model that takes the option gains all of one of these.
    pub choices: Vec<Vec<Gear>>,
    /// How often one model may take it.
    pub per_model: u32,
    /// How often the whole unit may take it. Each of these must hold.
    pub per_unit: Vec<Allowance>,
    /// For each time that it is taken.
    pub points: i64,
}

/// So many in all, or so many for every so many models, rounded down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Allowance {
    pub count: u32,
    pub per_models: Option<u32>,
}

/// A whole set of wargear that a kind of model may have in place of its default one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Variant {
    /// As in `Walker w/ Banner`.
    pub name: String,
    /// An index into the datasheet's models.
    pub model: usize,
    pub gear: Vec<Gear>,
}

/// How many models may have any of some variants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct VariantLimit {
    /// Indices into the variants, which are all of one kind of model.
    pub variants: Vec<usize>,
    pub allowance: Allowance,
    /// Whether the allowance goes by the number of models of that kind, and not by the unit's size.
    pub is_by_kind: bool,
}

/// How many of some wargear the whole unit may end up with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GearLimit {
    pub gear: Vec<Gear>,
    pub allowance: Allowance,
}

impl Allowance {
    /// How many it allows among so many models.
    pub fn of(self, models: u32) -> u32 {
        match self.per_models {
            Some(per_models) => models.saturating_mul(self.count) / per_models.max(1),
            None => self.count,
        }
    }
}

impl WargearRules {
    /// Whether every index is within a datasheet that has so many of each.
    pub fn fits(&self, models: usize, weapons: usize, abilities: usize) -> bool {
        let is_known = |gear: &Gear| match *gear {
            Gear::Weapon(index) => index < weapons,
            Gear::Ability(index) => index < abilities,
        };
        let option_fits = |option: &WargearOption| {
            option.models.iter().all(|&model| model < models)
                && option.choices.iter().flatten().chain(&option.replaces).all(is_known)
        };
        self.options.iter().all(option_fits)
            && self.variants.iter().all(|it| it.model < models && it.gear.iter().all(is_known))
            && self.variant_limits.iter().flat_map(|it| &it.variants).all(|&it| it < self.variants.len())
            && self.limits.iter().flat_map(|it| &it.gear).all(is_known)
            && self.prices.iter().all(|(gear, _)| is_known(gear))
    }
}
