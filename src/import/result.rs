//! What an import gives.

use serde::Serialize;

use super::army::{ImportedArmy, Member};
use super::json;
use super::print::print;
use crate::error::{Diagnostic, Result};
use crate::notation::english::wh40k::prose::AbilityStatus;
use crate::notation::wh40k::ReadAbility;
use crate::systems::Name;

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
}

impl AbilityReading {
    pub(crate) fn of(ReadAbility { name, text, reading }: ReadAbility) -> Self {
        let status = reading.status;
        let effects = reading.lines();
        Self { name: name.to_string(), text, status, effects, left_out: reading.left_out, note: None }
    }
}
