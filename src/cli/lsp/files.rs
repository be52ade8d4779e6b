//! The files as an editor has them: what is typed comes before what is saved.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oddsmith::{Datasheets, Limits, Loader, Result};

use crate::disk::{self, Disk};

/// The texts that are open, by the identity of their files.
pub type Unsaved = HashMap<PathBuf, Arc<str>>;

pub struct Files<'a> {
    /// It keeps the datasheets from one key to the next.
    disk: &'a Disk,
    unsaved: &'a Unsaved,
    read: RefCell<(Vec<PathBuf>, DefaultHasher)>,
}

impl<'a> Files<'a> {
    pub fn new(disk: &'a Disk, unsaved: &'a Unsaved) -> Self {
        Self { disk, unsaved, read: RefCell::default() }
    }

    /// The identity of each file that was asked for, and a hash of all that they held.
    pub fn into_read(self) -> (Vec<PathBuf>, u64) {
        let (paths, hasher) = self.read.into_inner();
        (paths, hasher.finish())
    }
}

impl Loader for Files<'_> {
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
        let identity = self.identity(path);
        let bytes = self
            .unsaved
            .get(&identity)
            .map_or_else(|| Saved.read(path, limits), |text| Ok(text.as_bytes().into()));
        let (paths, hasher) = &mut *self.read.borrow_mut();
        bytes.as_ref().ok().hash(hasher);
        paths.push(identity);
        bytes
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.disk.is_folder(path)
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.disk.files_in(folder)
    }

    fn datasheets(&self) -> Result<Datasheets> {
        self.disk.datasheets()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }
}

/// Only what is saved, and only ordinary files: a pipe or standard input would hold the server up.
pub struct Saved;

impl Loader for Saved {
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
        if path == "-" || (path.exists() && !path.is_file()) {
            return Err(oddsmith::Error::new(
                oddsmith::ErrorKind::Io,
                format!("`{}` is not a file", path.display()),
            ));
        }
        disk::read(path, limits)
    }
}
