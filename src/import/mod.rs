//! Other programs' files, as `.odds` text. Reports read that same text, so both give the same numbers.

mod duel_data;
mod roster;

use std::collections::HashSet;
use std::path::Path;

use crate::error::{Diagnostic, Error, Limits, Result, decode};
use crate::loader::{Loader, display_name, read};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::Edition;

/// Another program's file, converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The `.odds` text.
    pub text: String,
    /// A roster's units, models and weapons as JSON. The duel data has none.
    pub json: Option<String>,
    /// What could not be read, by name.
    pub warnings: Vec<Diagnostic>,
}

/// Converts a BattleScribe or New Recruit roster, or a folder of duel data. Of the `options`, it
/// heeds the edition, the limits and `strict`.
///
/// ```
/// let files = std::collections::BTreeMap::from([("list.txt", "Captain (80 points)")]);
/// let refusal = oddsmith::import("list.txt", &oddsmith::Options::default(), &files).unwrap_err();
/// assert!(refusal.to_string().contains("has no stats"));
/// ```
pub fn import(path: impl AsRef<Path>, options: &Options, loader: &dyn Loader) -> Result<Import> {
    match open(path.as_ref(), options.edition, &options.limits, loader)? {
        Opened::Imported(import) if options.strict => {
            Error::check_strictly(&import.warnings).map(|()| import)
        }
        Opened::Imported(import) => Ok(import),
        Opened::Text(_) => {
            Err(Error::invalid(format!("`{}` is not a roster", display_name(path.as_ref())))
                .help(roster::EXPORT))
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
    limits: &Limits,
    loader: &dyn Loader,
) -> Result<Opened> {
    if loader.is_folder(path) {
        return duel_data::convert(path, limits, loader).map(Opened::Imported);
    }
    let name = display_name(path);
    let text = decode(&name, &roster::unzipped(&name, read(loader, path, limits)?, limits)?)?;
    Ok(roster::convert(&name, &text, edition, limits)?.map_or(Opened::Text(text), Opened::Imported))
}

/// The names, with a number after each that repeats.
fn numbered(names: &[Name]) -> Vec<Name> {
    let mut seen = HashSet::new();
    let repeated: HashSet<_> = names.iter().map(Name::key).filter(|key| !seen.insert(*key)).collect();
    let mut next = std::collections::HashMap::new();
    let unique = |name: &Name| {
        let mut unique = name.clone();
        while repeated.contains(name.key()) && seen.contains(unique.key()) {
            let number = next.entry(name.key().to_owned()).and_modify(|number| *number += 1).or_insert(1);
            unique = Name::new(&format!("{name} {number}"));
        }
        unique
    };
    names.iter().map(unique).collect()
}
