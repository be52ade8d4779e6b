//! Telling what kind of source a file is, and reading it.

use std::path::Path;

use super::store::StoredSource;
use super::{kdc, list, roster};
use crate::error::{Error, Result, decode};
use crate::import::loader::{Loader, display_name, read};
use crate::options::Options;

/// A roster or a data set. `None` is for an `.odds` file, which a workbook has to read.
pub(crate) fn read_source(
    path: &Path,
    options: &Options,
    loader: &dyn Loader,
) -> Result<Option<StoredSource>> {
    let (name, limits) = (display_name(path), &options.limits);
    if loader.is_folder(path) {
        return kdc::read_folder(path, limits, loader).map(Some);
    }
    let bytes = read(loader, path, limits)?;
    if let Some(source) = kdc::read(&name, &bytes, limits)? {
        return Ok(Some(source));
    }
    let text = decode(&name, &roster::unzipped(&name, bytes, limits)?)?;
    let Some(mut list) = roster::read(&name, &text, limits)? else {
        if list::read::read(&text, limits)?.is_some() {
            return Err(Error::invalid(format!("`{name}` is a text list, which has no stats to add"))
                .help(roster::EXPORT));
        }
        return Ok(None);
    };
    list.edition = options.edition.unwrap_or(list.edition);
    Ok(Some(StoredSource::of_roster(&list, &roster::catalogue(&name, &text, limits)?)))
}
