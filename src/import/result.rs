//! What an import gives.

use serde::Serialize;

use super::army::{ImportedArmy, Member};
use super::json;
use super::print::print;
use super::store::{RuleHolder, RuleKind};
use crate::error::{Diagnostic, Result};
use crate::notation::english::wh40k::prose::AbilityStatus;
use crate::notation::wh40k::ReadAbility;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Tag};

/// Another program's file, converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The `.odds` text.
    pub text: String,
    /// A roster's units, models and weapons as JSON. The duel data has none.
    pub json: Option<String>,
    /// What could not be read, by name.
    pub warnings: Vec<Diagnostic>,
    /// How the rules of a roster's army and detachment were read. Bare profiles have none.
    pub army_rules: Vec<AbilityReading>,
    /// How the abilities of a roster's units were read.
    pub units: Vec<UnitReading>,
    /// The duel data has none.
    army: Option<Box<ImportedArmy>>,
    name: Option<String>,
}

impl Import {
    pub(super) fn of_army(army: ImportedArmy) -> Self {
        Self {
            text: print(&army).text,
            json: Some(json::army(&army)),
            warnings: army.warnings(),
            army_rules: army.notes.readings(),
            units: army.members.iter().map(Member::reading).collect(),
            name: Some(army.better_name().unwrap_or(army.name.to_string())),
            army: Some(Box::new(army)),
        }
    }

    pub(super) fn of_text(text: String) -> Self {
        let (json, warnings, army_rules, units, army, name) = Default::default();
        Self { text, json, warnings, army_rules, units, army, name }
    }

    /// What a roster or a text list is best called: its own name, or its faction if that is a default one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Gives the army of a roster or a text list another name, in the `text`.
    pub fn rename(&mut self, name: &str) {
        let Some(army) = &mut self.army else { return };
        army.name = Name::new(name);
        (self.text, self.name) = (print(army).text, Some(army.name.to_string()));
    }

    /// Gives each unit the name that `rename` has for its own. The new names must all differ.
    pub fn rename_units(&mut self, rename: impl Fn(&str) -> String) {
        let Some(mut army) = self.army.take() else { return };
        for Member { unit, .. } in &mut army.members {
            unit.name = Name::new(&rename(unit.name.as_ref()));
            unit.leads = unit.leads.as_ref().map(|led| Name::new(&rename(led.as_ref())));
        }
        *self = Self { name: self.name.take(), ..Self::of_army(*army) };
    }

    /// Its faction, if that is known.
    pub fn faction(&self) -> Option<&str> {
        self.army.as_ref().map(|army| &*army.faction).filter(|faction| !faction.is_empty())
    }

    /// The [`warnings`](Self::warnings) of a roster or a text list, without their place, and each with the name
    /// of the unit that it is about, if it is about one.
    pub fn warnings_by_unit(&self) -> Vec<(Option<String>, Diagnostic)> {
        let Some(army) = &self.army else { return Vec::new() };
        let mut all = Vec::new();
        for Member { unit, notes, .. } in &army.members {
            all.extend(notes.remarks.warnings.iter().map(|it| (Some(unit.name.to_string()), it.clone())));
        }
        all.extend(army.notes.remarks.warnings.iter().map(|it| (None, it.clone())));
        all
    }

    /// Where a text would be kept that is pasted for one of the [`units`](Self::units)' abilities, or with no
    /// `unit` for one of the [`army_rules`](Self::army_rules).
    pub fn holder(&self, unit: Option<&str>, ability: &str) -> Option<RuleHolder> {
        let army = self.army.as_ref()?;
        let member = match unit {
            Some(name) => {
                Some(army.members.iter().find(|it| it.unit.name.as_ref() == name && it.has_stats())?)
            }
            None => None,
        };
        let outcomes = &member.map_or(&army.notes, |it| &it.notes).outcomes;
        let rule = &outcomes.iter().find(|it| it.source.name.as_ref() == ability)?.source;
        let (kind, stored) =
            (RuleKind::of(rule, member.is_some()), member.and_then(|it| it.sheet.stored.as_ref()));
        let (faction, unit) = match (stored, member) {
            (Some(stored), _) if kind.is_a_datasheets() => {
                (stored.factions.first().map_or("", String::as_str), &*stored.name)
            }
            (_, member) => (&*army.faction, member.map_or("", |it| it.sheet.name.as_ref())),
        };
        Some(RuleHolder::new(army.edition, faction, unit, kind))
    }

    /// Fails for a text list none of whose units has a datasheet. Its `json` still has its names and
    /// counts, but its `text` has no units.
    pub fn check_stats(&self) -> Result<()> {
        self.army.as_ref().and_then(|army| army.lack_of_stats.clone()).map_or(Ok(()), Err)
    }
}

/// The abilities of one unit, or of an army itself.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct UnitReading {
    /// As the `.odds` text has it.
    pub name: String,
    /// In the order of the roster.
    pub abilities: Vec<AbilityReading>,
}

/// How one ability was read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AbilityReading {
    /// As the roster has it.
    pub name: String,
    /// Its rule in words, as the roster has it.
    pub text: String,
    /// What became of it.
    pub status: AbilityStatus,
    /// Its ability lines. It has none if it is all in the lines of models or weapons.
    pub effects: Vec<String>,
    /// The parts that may touch the dice, and are not in the odds.
    pub left_out: Vec<String>,
    /// What was assumed.
    pub note: Option<String>,
    /// Whether its lines have not been held against the rule's text.
    pub is_unchecked: bool,
}

impl AbilityReading {
    pub(crate) fn of(ReadAbility { name, text, reading }: ReadAbility) -> Self {
        let status = reading.status;
        let (effects, is_unchecked) = (reading.lines(), reading.abilities.iter().any(is_unchecked));
        Self {
            name: name.to_string(),
            text,
            status,
            effects,
            left_out: reading.left_out,
            note: None,
            is_unchecked,
        }
    }
}

pub(super) fn is_unchecked(line: &Ability) -> bool {
    line.tag == Some(Tag::Unchecked)
}
