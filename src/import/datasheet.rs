//! What an army is made of, as its source tells it. Every importer fills these types, and applies no rule.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::readings;
use super::remarks::Remarks;
use super::store::{About, Stored, Stratagem};
use crate::error::Limits;
use crate::notation::english::wh40k::prose::Owner;
use crate::notation::read_alone;
use crate::notation::wh40k::read_ability_line;
use crate::systems::Name;
use crate::systems::wh40k::{self, Edition, Model, Phase, Weapon};

pub(super) struct ArmyList {
    pub name: Name,
    /// Empty if it is not known.
    pub faction: String,
    pub edition: Edition,
    pub points: i64,
    pub datasheets: Vec<Datasheet>,
    /// The army's and the detachment's.
    pub abilities: Vec<Ability>,
    /// The stratagems of its detachments. A roster gets them from the datasheets.
    pub stratagems: Vec<Stratagem>,
    /// The stored sources that gave its stats.
    pub sources: Vec<About>,
    pub remarks: Remarks,
}

/// One unit, as it was picked.
#[derive(Clone, Debug)]
pub(super) struct Datasheet {
    /// Several units of a list may share it.
    pub name: Name,
    /// What the player has called it.
    pub custom_name: Option<Name>,
    pub points: i64,
    /// Those that every model has.
    pub keywords: Vec<Name>,
    pub models: Vec<Models>,
    pub weapons: Vec<Armament>,
    pub abilities: Vec<Ability>,
    /// The index in the list of the unit that it joins.
    pub leads: Option<usize>,
    /// The same, where the source is silent and leaves one choice.
    pub likely_leads: Option<usize>,
    /// The wargear that a text list names and no datasheet has, with how many there are.
    pub unresolved: Vec<(Name, u32)>,
    /// The stored datasheet that it was picked from, which has its sizes and wargear options.
    pub stored: Option<Stored>,
    pub remarks: Remarks,
}

/// Models that are alike in everything, wargear included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Models {
    pub name: Name,
    pub count: u32,
    /// Beside the datasheet's.
    pub keywords: Vec<Name>,
    /// `None` if they have none that can be read. Their weapons still attack.
    pub profile: Option<Profile>,
    /// How many each model carries, by index into the datasheet's weapons.
    pub weapons: BTreeMap<usize, u32>,
    /// Those that they bear, by index into the datasheet's abilities.
    pub abilities: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Profile {
    /// One model, with no name and no keywords.
    pub stats: Model,
    /// An invulnerable save such as `5+*`, whose condition is in an ability.
    pub starred_save: Option<String>,
}

/// One weapon. Its modes are all of one phase, and it has at least one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Armament {
    pub modes: Vec<Mode>,
    /// The names of any sets of weapons that it is listed in, by which an ability may refer to it.
    pub headings: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mode {
    /// As the source prints it, which may be with a restriction that `weapon` has as an effect.
    pub name: Name,
    pub weapon: Weapon,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ability {
    pub name: Name,
    /// In full, as the source has it. A text list has none.
    pub text: String,
    pub origin: Origin,
    /// Ready ability lines, which stand in for the text. An empty list says that it touches no dice.
    pub lines: Option<Vec<wh40k::Ability>>,
    /// What the source says of it and the `lines` do not.
    pub left_out: Vec<String>,
    /// Whether a list builder may have added its changes to the stats already.
    pub may_be_in_stats: bool,
    /// The entry in the table of readings that gave its `lines`.
    pub reading: Option<&'static readings::Entry<'static>>,
}

/// A datasheet store holds these, so a variant keeps its name and its meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    #[default]
    Datasheet,
    Wargear,
    Enhancement,
    /// The text that says which units it can join.
    Leader,
    /// One of several under this heading, such as aspects to pick from. Its condition is in another ability.
    Under(String),
    CoreRule,
    DetachmentRule,
    ArmyRule,
}

impl ArmyList {
    /// Whether no unit has any stats.
    pub fn is_empty(&self) -> bool {
        self.datasheets.iter().all(Datasheet::is_empty)
    }
}

impl Datasheet {
    /// A unit of which only the name and the cost are known.
    pub fn new(name: Name, points: i64) -> Self {
        let (keywords, models, weapons, abilities, remarks) = Default::default();
        Self {
            name,
            custom_name: None,
            points,
            keywords,
            models,
            weapons,
            abilities,
            leads: None,
            likely_leads: None,
            unresolved: Vec::new(),
            stored: None,
            remarks,
        }
    }

    /// Whether it has nothing to attack with or to be attacked.
    pub fn is_empty(&self) -> bool {
        self.weapons.is_empty() && self.models.iter().all(|models| models.profile.is_none())
    }

    pub fn add_unresolved(&mut self, name: Name, count: u32) {
        match self.unresolved.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total = total.saturating_add(count),
            None => self.unresolved.push((name, count)),
        }
    }

    /// The indices of the models that bear an ability. There are none if the source does not say who does.
    pub fn bearers(&self, ability: usize) -> Vec<usize> {
        (0..self.models.len()).filter(|&index| self.models[index].abilities.contains(&ability)).collect()
    }

    /// How many of a weapon the whole unit carries.
    pub fn carried(&self, weapon: usize) -> u32 {
        let of_models =
            |models: &Models| models.weapons.get(&weapon).unwrap_or(&0).saturating_mul(models.count);
        self.models.iter().map(of_models).fold(0, u32::saturating_add)
    }
}

impl Armament {
    pub fn phase(&self) -> Phase {
        self.modes[0].weapon.phase
    }
}

impl Ability {
    /// A text that has lines written for it in the table of readings gets those.
    pub fn new(name: Name, text: String, origin: Origin) -> Self {
        let written = readings::written(&text, name.as_ref());
        let (lines, left_out, reading) = Default::default();
        let ability = Self { name, text, origin, lines, left_out, may_be_in_stats: true, reading };
        match written {
            Some(entry) => ability.with_reading(entry),
            None => ability,
        }
    }

    pub fn with_reading(self, entry: &'static readings::Entry<'static>) -> Self {
        Self { reading: Some(entry), ..self.with_lines(&entry.lines, &entry.left_out) }
    }

    /// The `lines` take its name. One that can no longer be read is listed as left out.
    pub fn with_lines(self, lines: &[impl AsRef<str>], left_out: &[impl AsRef<str>]) -> Self {
        let is_the_armys = matches!(self.origin, Origin::ArmyRule | Origin::DetachmentRule);
        let owner = if is_the_armys { Owner::Army } else { Owner::Unit };
        let mut left_out: Vec<_> = left_out.iter().map(|part| part.as_ref().to_owned()).collect();
        let mut read = Vec::new();
        for line in lines.iter().map(AsRef::as_ref) {
            match read_alone(line, &Limits::default(), |cursor, notes, text| {
                read_ability_line(cursor, notes, text, owner)
            }) {
                Ok(((lines, _), _)) => read.extend(lines),
                Err(_) => left_out.push(line.into()),
            }
        }
        // A rule may have been read under another name, as several share a wording.
        if read.iter().all(|line| line.name == read[0].name) {
            read.iter_mut().for_each(|line| line.name = self.name.clone());
        }
        Self { lines: Some(read), left_out, ..self }
    }

    /// A source may list one ability for each of its bearers.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }

    /// Whether its text is a general one, which a datasheet only refers to by name.
    pub fn is_rule(&self) -> bool {
        matches!(self.origin, Origin::CoreRule | Origin::DetachmentRule | Origin::ArmyRule)
    }
}
