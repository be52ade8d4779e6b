//! The file in which the user's datasheets are kept, and the one that comes with the command.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use oddsmith::{DatasheetSource, Datasheets, Error, ErrorKind, Loader, Options, Result};

use crate::draft::{Draft, Existing};
use crate::failure::io_error;

const FILE: &str = "datasheets.txt";
const BUILT_IN: &str = "oddsmith-datasheets.txt";

pub fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("ODDSMITH_DATA").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("oddsmith")))
}

/// A release has it beside the command, which may have been started through a link.
pub fn built_in() -> Option<PathBuf> {
    let command = std::env::current_exe().ok()?;
    Some(command.canonicalize().unwrap_or(command).with_file_name(BUILT_IN)).filter(|path| path.is_file())
}

/// It needs no lock, since the file is only ever replaced whole.
pub fn load() -> Result<Datasheets> {
    Ok(own()?.with_built_in(read(built_in())?))
}

/// When the user's own were last changed.
pub fn saved_at() -> Option<SystemTime> {
    folder()?.join(FILE).metadata().ok()?.modified().ok()
}

/// Without the built-in ones.
pub fn own() -> Result<Datasheets> {
    read(folder().map(|folder| folder.join(FILE)))
}

fn read(path: Option<PathBuf>) -> Result<Datasheets> {
    let Some(path) = path else { return Ok(Datasheets::default()) };
    let bytes = match fs::read(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Datasheets::default()),
        bytes => bytes.map_err(|cause| io_error("read", &path, &cause))?,
    };
    Datasheets::from_text(&String::from_utf8_lossy(&bytes)).map_err(|error| {
        let mistake = &error.diagnostics()[0];
        let (message, help) = (mistake.message(), mistake.help().unwrap_or_default());
        Error::new(error.kind(), format!("{message}; `{}` is left as it is: {help}", path.display()))
    })
}

/// Saves what `edit` does to the store, unless it fails. Another command that changes it waits its turn.
pub fn change<T>(edit: impl FnOnce(&mut Datasheets) -> Result<T>) -> Result<T> {
    let folder = folder().ok_or_else(|| {
        Error::new(ErrorKind::Io, "there is no folder for your data; name one in `ODDSMITH_DATA`")
    })?;
    fs::create_dir_all(&folder).map_err(|cause| io_error("make", &folder, &cause))?;
    let lock_path = folder.join("datasheets.lock");
    let _lock = File::create(&lock_path)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|cause| io_error("lock", &lock_path, &cause))?;
    let mut datasheets = load()?;
    let value = edit(&mut datasheets)?;
    Draft::write(&folder.join(FILE), |out| out.write_all(datasheets.to_text().as_bytes()))?
        .save(Existing::Replace)?;
    Ok(value)
}

/// Each has the date on which it was last saved.
pub fn add(
    datasheets: &mut Datasheets,
    files: &[PathBuf],
    options: &Options,
    disk: &dyn Loader,
) -> Result<Vec<DatasheetSource>> {
    files.iter().map(|path| datasheets.add(path, &date_of(path).unwrap_or_default(), options, disk)).collect()
}

fn date_of(path: &Path) -> Option<String> {
    let saved = path.metadata().ok()?.modified().ok().filter(|saved| *saved >= std::time::UNIX_EPOCH)?;
    Some(humantime::format_rfc3339(saved).to_string().get(..10)?.into())
}
