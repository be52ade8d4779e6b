//! What a Warhammer 40,000 unit has, for a player to look over and correct.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::omissions::not_modelled;
use crate::notation::wh40k::form::{AbilityFields, Part};
use crate::notation::wh40k::written_switch;
use crate::systems::wh40k::{Ability, Condition, Matchup, Model, Phase, Start, Switches, Tag, Unit, Weapon};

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
    /// Those of them that have effects, as the fields of a form.
    pub rules: Vec<AbilityFields>,
    /// What it has that is not in the odds.
    pub not_modelled: Vec<String>,
    /// Why its stats may be older than its list.
    pub out_of_date: Option<String>,
    /// Whether it has a Character, or leads a unit.
    pub is_character: bool,
    /// The wounds that it has with one model left, with two, and so on. It is empty if one has no
    /// Wounds, or there are over 500.
    pub strengths: Vec<u32>,
}

/// Something of an army's that is off until a question asks for it.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Switch {
    /// As `with` takes it.
    pub written: String,
    /// The ability lines that wait for it.
    pub lines: Vec<String>,
    /// Whether it is the name of an `option`, and so may be made part of `as played`.
    pub is_option: bool,
    /// Whether `as played` turns it on.
    pub as_played: bool,
    /// Whether its effects have not been held against its rule's text.
    pub unchecked: bool,
}

impl Switch {
    /// In order of name.
    pub(crate) fn all<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<Self> {
        let mut found = BTreeMap::<_, (Self, BTreeSet<_>)>::new();
        let mut units = units.peekable();
        let of_army = units.peek().map_or(&[][..], |unit| &unit.of_army);
        for ability in units.flat_map(|unit| &unit.abilities).chain(of_army) {
            let conditions = ability.effects().flat_map(|effect| &effect.conditions);
            let own = (ability.start == Start::Off && ability.is_modelled()).then(|| ability.name.clone());
            for name in conditions.filter_map(Condition::switch).chain(own) {
                let (switch, lines) = found.entry(written_switch(&name)).or_default();
                lines.extend(ability.lines());
                if name == ability.name && ability.start == Start::Off {
                    switch.is_option = true;
                    switch.as_played |= ability.tag == Some(Tag::AsPlayed);
                    switch.unchecked |= ability.is_unchecked();
                }
            }
        }
        let whole = |(written, (switch, lines))| Self { written, lines: Vec::from_iter(lines), ..switch };
        found.into_iter().map(whole).collect()
    }
}

impl Profile {
    pub(crate) fn of(unit: &Unit) -> Self {
        let alone = Matchup::new([unit], Phase::Shooting, [unit]);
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
            rules: unit.abilities.iter().flat_map(AbilityFields::of).collect(),
            not_modelled: not_modelled(unit, &Switches::default()),
            out_of_date: unit.out_of_date.clone(),
            is_character: unit.leads.is_some() || unit.models.iter().any(Model::is_character),
            strengths: strengths(&alone.target_models()[0]).unwrap_or_default(),
        }
    }
}

/// The `models` are in the order that they die.
pub(crate) fn strengths(models: &[Model]) -> Option<Vec<u32>> {
    let (mut strengths, mut wounds) = (Vec::new(), 0_u32);
    for model in models.iter().rev().flat_map(|model| std::iter::repeat_n(model, model.count as usize)) {
        if strengths.len() == MOST_MODELS {
            return None;
        }
        wounds = wounds.checked_add(model.wounds?)?;
        strengths.push(wounds);
    }
    Some(strengths)
}
