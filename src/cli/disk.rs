//! Reading real files.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use oddsmith::{Datasheets, Limits, Loader, Options, PastedRule, Result};
use same_file::Handle;

use crate::arguments::Flags;
use crate::failure::io_error;
use crate::store;

/// The file system, with `-` for standard input. It remembers what was read.
pub struct Disk {
    /// Sources of datasheets for this run only, and how to read them.
    more_datasheets: (Vec<PathBuf>, Options),
    datasheets: RefCell<Option<Datasheets>>,
    inputs: RefCell<Vec<Input>>,
}

struct Input {
    path: PathBuf,
    /// From just before it was read. None if it was missing.
    stamp: Option<Stamp>,
    /// None if it could not be read.
    checksum: Option<u32>,
}

/// What changes when a file is saved.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok()?;
        Some(Self { length: found.len(), created: found.created().ok(), modified: found.modified().ok() })
    }
}

impl Disk {
    pub fn new(flags: &Flags) -> Self {
        let (datasheets, inputs) = Default::default();
        Self { more_datasheets: (flags.datasheets.clone(), flags.options()), datasheets, inputs }
    }

    pub fn forget_inputs(&self) {
        self.datasheets.take();
        self.inputs.take();
    }

    /// Whether an input has been saved, made or removed since it was asked for.
    pub fn has_changed(&self) -> bool {
        self.inputs.borrow().iter().any(|input| Stamp::of(&input.path) != input.stamp)
    }

    /// Whether `path` still holds the bytes that were first read from it.
    pub fn is_as_read(&self, path: &Path) -> bool {
        let inputs = self.inputs.borrow();
        let then = inputs.iter().find(|input| input.path == path).and_then(|input| input.checksum);
        fs::read(path).is_ok_and(|now| Some(crc32fast::hash(&now)) == then)
    }

    /// Whether `path` is a file that was read, under any name or as standard input.
    pub fn is_input(&self, path: &Path) -> bool {
        // Opening a pipe would wait for its other end.
        let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
        let Some(file) = open(path) else { return false };
        self.inputs.borrow().iter().any(|input| {
            let read = if input.path == Path::new("-") { Handle::stdin().ok() } else { open(&input.path) };
            read.as_ref() == Some(&file)
        })
    }
}

pub fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let failed = |cause| io_error("read", path, &cause);
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(failed)?;
        limits.check_file(&path.display().to_string(), file.metadata().map_err(failed)?.len())?;
        Box::new(file)
    };
    // A pipe has no size to check, so reading stops just past the limit.
    let mut bytes = Vec::new();
    source.take(limits.file_bytes().saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

impl Loader for Disk {
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
        let stamp = Stamp::of(path);
        let bytes = read(path, limits);
        let checksum = bytes.as_deref().ok().map(crc32fast::hash);
        self.inputs.borrow_mut().push(Input { path: path.into(), stamp, checksum });
        bytes
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|cause| io_error("read", folder, &cause))?;
        paths.retain(|path| path.is_file());
        Ok(paths)
    }

    fn datasheets(&self) -> Result<Datasheets> {
        if let Some(loaded) = self.datasheets.borrow().clone() {
            return Ok(loaded);
        }
        let (mut datasheets, (files, options)) = (store::load()?, &self.more_datasheets);
        // A source that is being added may include a text list, which gets only what is stored.
        self.datasheets.replace(Some(datasheets.clone()));
        let added = store::add(&mut datasheets, files, options, self);
        self.datasheets.replace(added.is_ok().then(|| datasheets.clone()));
        added.map(|_| datasheets)
    }

    fn pasted_rules(&self) -> Result<Vec<PastedRule>> {
        Ok(store::own()?.pasted_rules().to_vec())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
    }
}
