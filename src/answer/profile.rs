//! What a Warhammer 40,000 unit has, for a player to look over and correct.

use serde::Serialize;

use crate::notation::form::Part;
use crate::systems::wh40k::{Ability, Model, Unit, Weapon};

/// No more can be attacked under the default limits.
const MOST_MODELS: usize = 500;

/// The lines of a Warhammer 40,000 unit, with its amendments made.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Profile {
    /// Its models, and then its weapons with all their alternatives.
    pub parts: Vec<Part>,
    /// The same, as text.
    pub lines: Vec<String>,
    /// Its own `ability` and `option` lines.
    pub abilities: Vec<String>,
    /// Whether it has a Character, or leads a unit.
    pub is_character: bool,
    /// The wounds that it has with one model left, with two, and so on. It is empty if one has no
    /// Wounds, or there are over 500.
    pub strengths: Vec<u32>,
}

impl Profile {
    pub(super) fn of(unit: &Unit) -> Self {
        Self {
            parts: unit
                .models
                .iter()
                .map(Part::of_model)
                .chain(unit.all_weapons().map(Part::of_weapon))
                .collect(),
            lines: unit
                .models
                .iter()
                .map(Model::to_string)
                .chain(unit.all_weapons().map(Weapon::to_string))
                .collect(),
            abilities: unit.abilities.iter().flat_map(Ability::lines).collect(),
            is_character: unit.leads.is_some() || unit.models.iter().any(Model::is_character),
            strengths: strengths(unit).unwrap_or_default(),
        }
    }
}

fn strengths(unit: &Unit) -> Option<Vec<u32>> {
    let mut dying: Vec<_> = unit.models.iter().collect();
    dying.sort_by_key(|model| model.is_character());
    let (mut strengths, mut wounds) = (Vec::new(), 0_u32);
    for model in dying.into_iter().rev().flat_map(|model| std::iter::repeat_n(model, model.count as usize)) {
        if strengths.len() == MOST_MODELS {
            return None;
        }
        wounds = wounds.checked_add(model.wounds?)?;
        strengths.push(wounds);
    }
    Some(strengths)
}
