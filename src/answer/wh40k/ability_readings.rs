//! How abilities were read: those of a workbook, or one text.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use crate::error::Result;
use crate::import::loader::Loader;
use crate::import::{AbilityReading, UnitReading};
use crate::notation::english::wh40k::prose::{Context, read_ability};
use crate::notation::wh40k::ReadAbility;
use crate::options::Options;
use crate::systems::Name;
use crate::workbook::Workbook;

/// Abilities, each with its text and the lines that it became.
///
/// ```
/// use oddsmith::{AbilityStatus, answer::Abilities};
///
/// let read = Abilities::of_text("Drill", "Each time this model makes an attack, add 1 to the Hit roll.");
/// let ability = &read.units[0].abilities[0];
/// assert_eq!(ability.status, AbilityStatus::Applied);
/// assert_eq!(ability.effects, ["ability Drill: [+1 to hit]"]);
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Abilities {
    /// Those of rosters, and then those that are written in files.
    pub units: Vec<UnitReading>,
    /// What must be said of the sources of their datasheets.
    pub credits: Vec<String>,
}

impl Abilities {
    /// Those of some rosters and `.odds` files, which need ask nothing.
    pub fn open(paths: &[impl AsRef<Path>], options: &Options, loader: &dyn Loader) -> Result<Self> {
        Ok(Workbook::open_any(paths, options, loader)?.abilities())
    }

    /// One rule in words, read as a unit's own ability of that `name`.
    pub fn of_text(name: &str, text: &str) -> Self {
        let (name, text) = (Name::new(name), text.trim().to_owned());
        let reading = read_ability(&name, &text, Context::default());
        let abilities = vec![AbilityReading::of(ReadAbility { name, text, reading })];
        Self { units: vec![UnitReading { name: String::new(), abilities }], credits: Vec::new() }
    }
}

impl Workbook {
    /// How the abilities of its files were read.
    pub fn abilities(&self) -> Abilities {
        let units = self.units.iter().filter_map(|unit| unit.profile.as_ref());
        let sources = units.flat_map(|unit| &unit.army_notes.sources);
        let credits: BTreeSet<_> = sources.map(|it| it.credit.clone()).filter(|it| !it.is_empty()).collect();
        Abilities { units: self.readings.clone(), credits: Vec::from_iter(credits) }
    }
}
