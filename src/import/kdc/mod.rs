//! The 40kdc data set, as a source of stored datasheets.

mod abilities;
mod bundle;
mod conditions;
mod effects;
mod factions;
mod file;
mod profiles;
mod sizes;
mod stratagems;
mod tables;
mod tree;
mod units;
mod wargear;
mod weapons;

use std::path::Path;

use super::store::{About, StoredSource};
use crate::error::{Error, Limits, Result, beyond, decode};
use crate::import::loader::{Loader, display_name};
use bundle::Bundle;
use tables::Tables;

const CREDIT: &str = "40kdc by Alpaca Software and its community: core data CC0, encoded abilities CC BY 4.0";

const MOST_PARTS: u64 = 2_500_000;

const OPTIONS: &str =
    "Its encoded abilities often lack a condition, so check an option before you switch it on";

/// The unpacked wheel, or the package's folder in it.
pub(super) fn read_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<StoredSource> {
    source(&display_name(folder), &file::in_folder(folder, limits, loader)?)
}

/// The wheel or its `_bundle.json`. Any other file gives `None`.
pub(super) fn read(name: &str, bytes: &[u8], limits: &Limits) -> Result<Option<StoredSource>> {
    match file::in_wheel(name, bytes, limits)? {
        Some(json) => source(name, &json).map(Some),
        None => file::is_bundle(bytes).then(|| source(name, bytes)).transpose(),
    }
}

fn source(name: &str, json: &[u8]) -> Result<StoredSource> {
    // Each part takes far more memory than its text, and follows one of these.
    beyond(
        "parts in a data set",
        json.iter().filter(|byte| b",[{".contains(byte)).count() as u64,
        MOST_PARTS,
    )?;
    let bundle: Bundle = serde_json::from_str(&decode(name, json)?).map_err(|cause| {
        Error::invalid(format!("`{name}` cannot be read as the 40kdc data set: {cause}"))
            .help("the layout that is known is that of wh40kdc 1.4.5")
    })?;
    let tables = Tables::new(&bundle);
    let units = bundle.units.iter().map(|unit| units::stored(unit, &tables)).collect();
    Ok(StoredSource { about: about(&bundle), factions: factions::stored(&bundle, &tables), units })
}

fn about(bundle: &Bundle) -> About {
    let weapons = bundle.weapons.iter().filter(|it| it.game_version.is_provisional()).count();
    let abilities = bundle.abilities.iter().filter(|it| it.game_version.is_provisional()).count();
    let caveat = format!(
        "{weapons} of its {} weapons and {abilities} of its {} abilities are marked pre-launch-provisional: \
         they are carried over from 10th edition, so a recent roster is the better source",
        bundle.weapons.len(),
        bundle.abilities.len()
    );
    About {
        name: "40kdc".into(),
        date: bundle.game_versions.iter().map(|it| it.effective_date.clone()).max().unwrap_or_default(),
        path_checksum: None,
        edition: 11,
        credit: Some(CREDIT.into()),
        caveats: (weapons + abilities > 0).then_some(caveat).into_iter().chain([OPTIONS.into()]).collect(),
    }
}
