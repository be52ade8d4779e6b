//! Where files come from. The library reads none by itself, so that it can run anywhere.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::store::{Datasheets, PastedRule};
use crate::error::{Error, ErrorKind, Limits, Result};

/// A source of files. A map from names to contents is one:
///
/// ```
/// use std::collections::BTreeMap;
/// use oddsmith::{Options, Workbook};
///
/// let files = BTreeMap::from([("charge.odds", "2d6 >= 9")]);
/// assert!(Workbook::open(&["charge.odds"], &Options::default(), &files).is_ok());
/// ```
pub trait Loader {
    /// The bytes of a file. [`Limits::check_file`] can refuse a large one before it is read.
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>>;

    /// Whether `path` is a folder.
    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// The paths of the files that are directly in a `folder`, in any order.
    fn files_in(&self, _folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    /// The player's own datasheets. They are asked for only when a question may have a name that is
    /// found nowhere else, or a text list is read.
    fn datasheets(&self) -> Result<Datasheets> {
        Ok(Datasheets::default())
    }

    /// The rules that the player has pasted, which a roster needs though it has its own stats. A loader that
    /// can give these more quickly than all its [`datasheets`](Self::datasheets) should.
    fn pasted_rules(&self) -> Result<Vec<PastedRule>> {
        Ok(self.datasheets()?.pasted_rules().to_vec())
    }

    /// The same for all paths to one file. It is how a file that includes itself is found out.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part != Component::ParentDir || plain.file_name().is_none() || !plain.pop() {
                plain.push(part);
            }
        }
        plain
    }
}

impl<Name: AsRef<Path>, Contents: AsRef<[u8]>> Loader for BTreeMap<Name, Contents> {
    fn read(&self, path: &Path, _: &Limits) -> Result<Vec<u8>> {
        let wanted = self.identity(path);
        let found = self.iter().find(|(name, _)| self.identity(name.as_ref()) == wanted);
        let missing =
            || Error::new(ErrorKind::Io, format!("cannot read `{}`: there is no such file", path.display()));
        found.map(|(_, contents)| contents.as_ref().to_vec()).ok_or_else(missing)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.keys().any(|name| name.as_ref().parent().is_some_and(|folder| folder == path))
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(self
            .keys()
            .map(AsRef::as_ref)
            .filter(|path| path.parent() == Some(folder))
            .map(Into::into)
            .collect())
    }
}

/// Reads a file, and holds it to the size limit whether or not the loader does.
pub(crate) fn read(loader: &dyn Loader, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let bytes = loader.read(path, limits)?;
    limits.check_file(&display_name(path), bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn display_name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}

/// The real files, for tests that read a data set or card files.
#[cfg(test)]
pub(super) struct Disk;

#[cfg(test)]
impl Loader for Disk {
    fn read(&self, path: &Path, _: &Limits) -> Result<Vec<u8>> {
        std::fs::read(path).map_err(|cause| Error::new(crate::ErrorKind::Io, cause.to_string()))
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect())
    }
}
