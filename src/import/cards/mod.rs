//! Game Datacards files, one for each faction, as a source of stored datasheets.

mod abilities;
mod composition;
mod factions;
mod file;
mod gear;
mod loadout;
mod options;
mod profiles;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod weapons;

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::kdc::corrections;
use super::loader::{self, Loader, display_name};
use super::store::{About, SourceKind, StoredSource};
use crate::error::{Error, Limits, Result, beyond, decode};
use crate::notation::pattern;
use file::CardFile;
#[cfg(test)]
pub(super) use text::find_name;

const MOST_PARTS: u64 = 500_000;
const MOST_FILES: u64 = 200;

/// Each faction's file in a folder, in the order of their names. Its other files are passed over.
pub(super) fn read_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<Vec<StoredSource>> {
    let mut paths = loader.files_in(folder)?;
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")));
    // Some systems keep a hidden file of their own beside each of the user's.
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    beyond("JSON files in a folder", paths.len() as u64, MOST_FILES)?;
    let mut sources = Vec::new();
    for path in paths {
        let name = display_name(&path);
        sources.extend(read(&name, &decode(&name, &loader::read(loader, &path, limits)?)?, limits)?);
    }
    Ok(sources)
}

/// The files of one folder as one source, which is as old as the oldest of them. `None` if there are none.
pub(super) fn joined(folder: &Path, sources: Vec<StoredSource>) -> Result<Option<StoredSource>> {
    let mut sources = sources.into_iter();
    let Some(mut all) = sources.next() else { return Ok(None) };
    for StoredSource { about, factions, units } in sources {
        if about.edition != all.about.edition {
            return Err(Error::invalid(format!("`{}` has card files of two editions", display_name(folder)))
                .help("add its files one by one, or keep a folder for each edition"));
        }
        if all.about.date.is_empty() || (!about.date.is_empty() && about.date < all.about.date) {
            all.about.date = about.date;
        }
        all.about.data_version = all.about.data_version.into_iter().chain(about.data_version).min();
        all.factions.extend(factions);
        all.units.extend(units);
    }
    Ok(Some(all))
}

/// `None` unless this is a faction's file.
pub(super) fn read(name: &str, json: &str, limits: &Limits) -> Result<Option<StoredSource>> {
    // The datasheets come last, so a file that was cut short is known by an earlier key.
    let has_key = |key: &str| {
        json.match_indices(key).any(|(at, _)| json[at + key.len()..].trim_start().starts_with(':'))
    };
    if !json.trim_start().starts_with('{') || !(has_key("\"datasheets\"") || has_key("\"parent_id\"")) {
        return Ok(None);
    }
    // Each part takes far more memory than its text, and follows one of these.
    beyond("parts in a card file", json.matches([',', '[', '{']).count() as u64, MOST_PARTS)?;
    let file: CardFile = serde_json::from_str(json).map_err(|cause| {
        Error::invalid(format!("`{name}` cannot be read as a card file: {cause}"))
            .help("it should be one faction's JSON file for Game Datacards, whole and unchanged")
    })?;
    // A file may hold a page of shared wargear, which is no unit.
    let cards: Vec<_> = file.datasheets.iter().filter(|card| !card.stats.is_empty()).collect();
    if cards.is_empty() {
        return Ok(None);
    }
    let about = about(name, &file)?;
    let factions = factions::stored(&file);
    let mut units = Vec::new();
    for card in cards {
        card.check_size()?;
        units.push(units::stored(card, &factions, limits));
    }
    corrections::complete(&mut units);
    Ok(Some(StoredSource { about, factions, units }))
}

fn about(name: &str, file: &CardFile) -> Result<About> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d{4}-\d\d-\d\d"));
    let stated = file.datasheets.iter().map(|card| &*card.source).chain([&*file.source]);
    let mut games: Vec<_> = stated.filter(|game| !game.is_empty()).collect();
    games.dedup();
    let edition = match games[..] {
        ["40k-10e"] => 10,
        ["40k-11e"] => 11,
        _ => {
            return Err(Error::invalid(format!("`{name}` is not for one edition of Warhammer 40,000"))
                .help("each `source` in it must be `40k-11e`, or each `40k-10e`"));
        }
    };
    Ok(About {
        date: DATE.find(&file.updated).map_or("", |date| date.as_str()).into(),
        edition,
        kind: Some(SourceKind::Cards),
        data_version: file.data_version,
        ..About::default()
    })
}
