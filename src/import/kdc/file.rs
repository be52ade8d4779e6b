//! Finds the data set's one JSON file: in the wheel, in a folder, or by itself.

use std::io::Cursor;
use std::path::Path;

use crate::error::{Limits, Result};
use crate::import::loader::{Loader, read};
use crate::import::zipped;

const IN_WHEEL: &str = "wh40kdc/_bundle.json";

/// From the unpacked wheel, or from the package's folder in it.
pub(super) fn in_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<Vec<u8>> {
    let is_wheel = loader.is_folder(&folder.join("wh40kdc"));
    read(loader, &folder.join(if is_wheel { IN_WHEEL } else { "_bundle.json" }), limits)
}

/// `None` unless these `bytes` are a zip that holds it.
pub(super) fn in_wheel(name: &str, bytes: &[u8], limits: &Limits) -> Result<Option<Vec<u8>>> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    let Some(index) = archive.index_for_name(IN_WHEEL) else { return Ok(None) };
    let entry = archive.by_index(index).map_err(|cause| zipped::damaged(name, cause))?;
    zipped::contents(name, entry.size(), entry, limits).map(Some)
}

/// Whether this is a JSON object with one of the tables that no other kind of file has.
pub(super) fn is_bundle(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
        && ["\"unit_compositions\"", "\"leader_attachments\"", "\"ability_id\""]
            .iter()
            .any(|key| text.contains(key))
}
