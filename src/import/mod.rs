//! Other programs' files, as typed armies.
//!
//! A reader, such as [`roster`], fills the types in [`datasheet`]. [`convert`] makes an [`ImportedArmy`] of those.

mod adding;
mod army;
mod army_rules;
mod cards;
mod columns;
mod convert;
mod datasheet;
mod duel_data;
mod json;
mod kdc;
mod leaders;
mod list;
pub(crate) mod loader;
mod names;
mod print;
mod readings;
mod remarks;
mod result;
mod roster;
mod squad;
mod store;
mod table_lines;
mod wargear;
mod zipped;

use std::path::Path;

use crate::error::{Error, Result, decode};
pub use crate::notation::english::wh40k::prose::AbilityStatus;
use crate::options::Options;
use crate::systems::wh40k::Edition;
pub(crate) use adding::read_source;
pub(crate) use army::{ImportedArmy, Member};
use convert::included;
use datasheet::ArmyList;
pub use list::read::split_lists;
use loader::{Loader, display_name, read};
pub(crate) use print::{Printed, print};
pub use result::{AbilityReading, Import, UnitReading};
use roster::EXPORT;
pub(crate) use store::{Called, DatasheetId, Picked, StoredSource, Titles, key};
pub use store::{
    DatasheetChoices, DatasheetEntry, DatasheetSource, Datasheets, PastedRule, RuleHolder, RuleKind,
};

/// Converts a BattleScribe or New Recruit roster, a text list, or a folder of duel data. Of the
/// `options`, it heeds the edition, the limits, `bare` and `strict`. A text list gets its stats from
/// the loader's datasheets, and has its names and counts even with none: see [`Import::check_stats`].
///
/// ```
/// let files = std::collections::BTreeMap::from([("list.txt", "Captain (80 points)")]);
/// let list = oddsmith::import("list.txt", &oddsmith::Options::default(), &files).unwrap();
/// assert!(list.check_stats().unwrap_err().to_string().contains("has no stats"));
/// assert!(list.json.unwrap().contains("Captain"));
/// ```
pub fn import(path: impl AsRef<Path>, options: &Options, loader: &dyn Loader) -> Result<Import> {
    match open_file(path.as_ref(), options, loader)? {
        Opened::Imported(import) if options.strict => {
            Error::check_strictly(&import.warnings).map(|()| import)
        }
        Opened::Imported(import) => Ok(import),
        Opened::Text(_) => {
            Err(Error::invalid(format!("`{}` is not a roster or a text list", display_name(path.as_ref())))
                .help(format!("{EXPORT}; a text list has points in brackets, as in `Guard (90 points)`")))
        }
    }
}

/// Reads an `.odds` file, or converts one that [`import`] takes. The kind is told by the content.
pub fn open_file(path: impl AsRef<Path>, options: &Options, loader: &dyn Loader) -> Result<Opened> {
    Ok(match open(path.as_ref(), options.edition, options, loader)? {
        Contents::Written(text) => Opened::Text(text),
        Contents::Army(army) => Opened::Imported(Import::of_army(*army)),
        Contents::DuelData(text) => Opened::Imported(Import::of_text(text)),
    })
}

/// What [`open_file`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opened {
    /// The text of an `.odds` file, not yet checked.
    Text(String),
    /// Another program's file.
    Imported(Import),
}

/// What a file or a folder holds.
pub(crate) enum Contents {
    /// The text of an `.odds` file.
    Written(String),
    Army(Box<ImportedArmy>),
    DuelData(String),
}

/// Reads any file, telling its kind by its content. An `edition` overrides a roster's own.
pub(crate) fn open(
    path: &Path,
    edition: Option<Edition>,
    options: &Options,
    loader: &dyn Loader,
) -> Result<Contents> {
    let limits = &options.limits;
    if loader.is_folder(path) {
        return duel_data::convert(path, limits, loader).map(Contents::DuelData);
    }
    let name = display_name(path);
    let text = decode(&name, &roster::unzipped(&name, read(loader, path, limits)?, limits)?)?;
    if let Some((mut list, detachments)) = roster::read(&name, &text, limits)? {
        attach_leaders(&mut list, options);
        list.edition = edition.unwrap_or(list.edition);
        match loader.pasted_rules() {
            Ok(rules) => store::mend_roster(&mut list, &rules),
            Err(error) => {
                list.remarks.warn(format!("no pasted rule is applied: {}", error.diagnostics()[0].message()))
            }
        }
        if !detachments.is_empty() && !options.bare {
            // A store that cannot be read has had its warning.
            list::resolve::add_stratagems(&mut list, &detachments, &loader.datasheets().unwrap_or_default());
        }
        let mut army = convert::army(list, &file_name(&name), options);
        if included::may_hold_gifts(&army) {
            included::drop_gifts(&mut army, &loader.datasheets().unwrap_or_default(), limits);
        }
        if army.playable().next().is_none() {
            let unread = Error::invalid(format!("`{name}` has no profiles that can be read")).help(EXPORT);
            Error::check([unread.into_diagnostics(), army.warnings()].concat())?;
        }
        return Ok(Contents::Army(Box::new(army)));
    }
    let Some(listed) = list::read::read(&text, limits)? else { return Ok(Contents::Written(text)) };
    if let Some(line) = listed.second_list {
        let error = Error::invalid(format!("`{name}` has more than one list: another begins on line {line}"));
        return Err(error.help("give each list by itself; if this is all one list, delete the heading there"));
    }
    let datasheets = loader.datasheets()?;
    let mut list = list::resolve::army(&listed, &datasheets, options)?;
    if listed.edition != Some(Edition::Eleventh) {
        attach_leaders(&mut list, options);
    }
    let lack_of_stats = list.is_empty().then(|| list::resolve::lack_of_stats(&name, &list, &datasheets));
    let army = ImportedArmy { lack_of_stats, ..convert::army(list, &file_name(&name), options) };
    Ok(Contents::Army(Box::new(army)))
}

/// In 11th edition, a leader that is not attached is meant to be alone.
fn attach_leaders(list: &mut ArmyList, options: &Options) {
    if list.edition == Edition::Tenth && !options.bare {
        leaders::attach(list);
    }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into()
}
