//! The 40kdc data set, as a source of stored datasheets.

mod abilities;
mod bundle;
mod conditions;
pub(super) mod corrections;
mod dates;
mod effects;
mod factions;
mod fields;
mod file;
mod harmless;
#[cfg(test)]
mod pinned;
mod profiles;
mod sizes;
mod tables;
mod tree;
mod units;
mod wargear;
mod weapons;

use std::path::Path;

use super::store::{About, SourceKind, StoredSource};
use crate::error::{Error, Limits, Result, beyond};
use crate::import::loader::{Loader, display_name};
pub(super) use abilities::unchecked;
use bundle::Bundle;
use corrections::Pins;
use file::Package;
use tables::Tables;

/// Its makers ask for the first words and their address, and the licence asks for the rest.
const CREDIT: &str = "Powered by 40kdc-data (https://40kdc.alpacasoft.dev), by Alpaca Software and the 40kdc \
    community contributors, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/), and changed for oddsmith";

const MOST_PARTS: u64 = 2_500_000;

/// An unpacked npm archive or wheel.
pub(super) fn read_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<StoredSource> {
    source(&display_name(folder), file::in_folder(folder, limits, loader)?)
}

/// The npm archive, the wheel, or the file of either that has the data. Any other file gives `None`.
pub(super) fn read(name: &str, bytes: &[u8], limits: &Limits) -> Result<Option<StoredSource>> {
    file::in_file(name, bytes, limits)?.map(|package| source(name, package)).transpose()
}

fn source(name: &str, package: Package) -> Result<StoredSource> {
    let mut source = uncorrected(name, &package)?;
    corrections::correct(&mut source, &Pins::of(&package.json));
    Ok(source)
}

fn uncorrected(name: &str, Package { json, version }: &Package) -> Result<StoredSource> {
    // Each part takes far more memory than its text, and follows one of these.
    let parts = json.bytes().filter(|byte| b",[{".contains(byte)).count();
    beyond("parts in a data set", parts as u64, MOST_PARTS)?;
    let bundle: Bundle = serde_json::from_str(json).map_err(|cause| {
        Error::invalid(format!("`{name}` cannot be read as the 40kdc data set: {cause}"))
            .help("the layouts that are known are those of its versions 1.4 and 1.5")
    })?;
    let tables = Tables::new(&bundle);
    let units = units::all(&bundle.units, &tables);
    let about = About {
        name: "40kdc".into(),
        version: version.clone(),
        date: bundle.game_versions.iter().map(|it| it.effective_date.clone()).max().unwrap_or_default(),
        edition: 11,
        kind: Some(SourceKind::DataSet),
        data_version: dates::data_version(&bundle),
        credit: Some(CREDIT.into()),
        ..About::default()
    };
    Ok(StoredSource { about, factions: factions::stored(&bundle, &tables), units })
}
