//! Other programs' files, as `.odds` text. Reports read that same text, so both give the same numbers.
//!
//! A reader, such as [`roster`], fills the types in [`datasheet`]. [`convert`] makes units of those.

mod army_rules;
mod columns;
mod convert;
mod datasheet;
mod duel_data;
mod kdc;
mod leader_text;
mod leaders;
#[allow(dead_code)]
mod list;
mod names;
mod remarks;
mod result;
mod roster;
mod squad;
mod store;
mod text_list;

use std::path::Path;

use crate::error::{Error, Result, decode};
use crate::loader::{Loader, display_name, read};
use crate::options::Options;
use crate::systems::wh40k::Edition;
use datasheet::Datasheet;
pub(crate) use leaders::offers_to_attach;
pub use result::{AbilityReading, AbilityStatus, Import, UnitReading};
use roster::EXPORT;
pub use store::Datasheets;

/// Converts a BattleScribe or New Recruit roster, or a folder of duel data. Of the `options`, it
/// heeds the edition, the limits, `bare` and `strict`.
///
/// ```
/// let files = std::collections::BTreeMap::from([("list.txt", "Captain (80 points)")]);
/// let refusal = oddsmith::import("list.txt", &oddsmith::Options::default(), &files).unwrap_err();
/// assert!(refusal.to_string().contains("has no stats"));
/// ```
pub fn import(path: impl AsRef<Path>, options: &Options, loader: &dyn Loader) -> Result<Import> {
    match open(path.as_ref(), options.edition, options, loader)? {
        Opened::Imported(import) if options.strict => {
            Error::check_strictly(&import.warnings).map(|()| import)
        }
        Opened::Imported(import) => Ok(import),
        Opened::Text(_) => {
            Err(Error::invalid(format!("`{}` is not a roster", display_name(path.as_ref()))).help(EXPORT))
        }
    }
}

pub(crate) enum Opened {
    Text(String),
    Imported(Import),
}

/// Reads any file, telling its kind by its content. An `edition` overrides a roster's own.
pub(crate) fn open(
    path: &Path,
    edition: Option<Edition>,
    options: &Options,
    loader: &dyn Loader,
) -> Result<Opened> {
    let limits = &options.limits;
    if loader.is_folder(path) {
        return duel_data::convert(path, limits, loader).map(Opened::Imported);
    }
    let name = display_name(path);
    let text = decode(&name, &roster::unzipped(&name, read(loader, path, limits)?, limits)?)?;
    let Some(mut list) = roster::read(&name, &text, limits)? else {
        if text_list::is_text_list(&text, limits) {
            return Err(
                Error::invalid(format!("`{name}` is a pasted text list, which has no stats")).help(EXPORT)
            );
        }
        return Ok(Opened::Text(text));
    };
    // In an 11th edition roster, a leader that is not attached is meant to be alone.
    if list.edition == Edition::Tenth && !options.bare {
        leaders::attach(&mut list);
    }
    list.edition = edition.unwrap_or(list.edition);
    let import =
        convert::list(&list, &Path::new(&name).file_name().unwrap_or_default().to_string_lossy(), options);
    if list.datasheets.iter().all(Datasheet::is_empty) {
        let unread = Error::invalid(format!("`{name}` has no profiles that can be read")).help(EXPORT);
        Error::check([unread.into_diagnostics(), import.warnings.clone()].concat())?;
    }
    Ok(Opened::Imported(import))
}
