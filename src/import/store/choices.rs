//! What a player may choose for a datasheet.

use serde::Serialize;

use super::Datasheets;
use super::key::{faction_key, key};
use super::lookup::is_legends;
use crate::error::Result;
use crate::import::wargear;
use crate::options::Options;

/// What a question may ask of one of the [`Datasheets`].
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DatasheetChoices {
    /// Its numbers of models, smallest first.
    pub sizes: Vec<u32>,
    /// What its options can give it, as a question names that.
    pub wargear: Vec<String>,
    /// Those of its faction that may join it: each one's name, and how a question is sure to name it.
    pub leaders: Vec<(String, String)>,
}

impl Datasheets {
    /// For the datasheet with this whole name or `Faction/Unit`, if there is one. Of the `options`, it heeds the
    /// edition and the limits.
    pub fn choices(&self, name: &str, options: &Options) -> Result<Option<DatasheetChoices>> {
        let edition = options.edition.unwrap_or_default();
        let Some(called) = self.find(&name.replace('"', ""), edition).transpose()? else { return Ok(None) };
        let stored = self.unit(self.found(called.id), edition)?.stored;
        let faction = |factions: &[String]| factions.first().map(|it| faction_key(it));
        let mut leaders: Vec<(String, String)> = Vec::new();
        for other in self.units(edition).filter(|it| faction(it.factions()) == faction(&stored.factions)) {
            let read = other.read()?;
            if read.leads.iter().any(|led| key(led) == key(&stored.name))
                && !(read.is_combat_patrol || is_legends(&read.name))
                && leaders.iter().all(|(known, _)| key(known) != other.key())
            {
                leaders.push((read.name, other.full_name()));
            }
        }
        leaders.sort();
        // Nobody takes a size that costs what the next one does.
        let by_cost = stored.sizes.chunk_by(|a, b| a.points == b.points).filter_map(<[_]>::last);
        let mut sizes: Vec<_> = stored.sizes[..1].iter().chain(by_cost).map(|size| size.total()).collect();
        sizes.dedup();
        Ok(Some(DatasheetChoices { sizes, wargear: wargear::offered(&stored, &options.limits), leaders }))
    }
}
