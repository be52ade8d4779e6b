//! Telling what kind of source a file is, and reading it.

use std::path::Path;

use super::store::StoredSource;
use super::{cards, kdc, list, roster};
use crate::error::{Error, ErrorKind, Limits, Result, decode};
use crate::import::loader::{Loader, display_name, read};
use crate::options::Options;

/// A roster, card files or the data set. `None` is for an `.odds` file, which a workbook has to read.
pub(crate) fn read_source(
    path: &Path,
    options: &Options,
    loader: &dyn Loader,
) -> Result<Option<StoredSource>> {
    let (name, limits) = (display_name(path), &options.limits);
    if loader.is_folder(path) {
        return read_folder(path, limits, loader).map(Some);
    }
    let bytes = read(loader, path, limits)?;
    if let Some(source) = kdc::read(&name, &bytes, limits)? {
        return Ok(Some(source));
    }
    let text = decode(&name, &roster::unzipped(&name, bytes, limits)?)?;
    if let Some(source) = cards::read(&name, &text, limits)? {
        return Ok(Some(source));
    }
    let Some((mut list, _)) = roster::read(&name, &text, limits)? else {
        if list::read::read(&text, limits)?.is_some() {
            return Err(Error::invalid(format!("`{name}` is a text list, which has no stats to add"))
                .help(roster::EXPORT));
        }
        return Ok(None);
    };
    list.edition = options.edition.unwrap_or(list.edition);
    Ok(Some(StoredSource::of_roster(&list, &roster::catalogue(&name, &text, limits)?)))
}

fn read_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<StoredSource> {
    if let Some(source) = cards::joined(folder, cards::read_folder(folder, limits, loader)?)? {
        return Ok(source);
    }
    kdc::read_folder(folder, limits, loader).map_err(|error| match error.kind() {
        ErrorKind::Io => error.help("a folder must hold the 40kdc data set, or a card file for each faction"),
        _ => error,
    })
}
