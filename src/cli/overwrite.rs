//! Which files may be replaced without `--force`: our own output, and no work of the user's.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use oddsmith::{Error, ErrorKind, Report, Result};

use crate::disk::Disk;
use crate::failure::io_error;
use crate::store;

/// Refuses to put a report or a chart in place of an input, or of anything but our own unedited output.
pub fn check_report(path: &Path, disk: &Disk) -> Result<()> {
    let reason = if disk.is_input(path) {
        "is also an input"
    } else if holds_work(path)? {
        "does not look like a report as oddsmith wrote it"
    } else {
        return Ok(());
    };
    let message = format!(
        "`{}` {reason}, so it is not overwritten; choose another name, or add `--force`",
        path.display()
    );
    Err(Error::new(ErrorKind::Io, message))
}

/// What `import` wrote is there to be edited, so no file is replaced unasked, and its source never is.
pub fn check_import(path: &Path, force: bool, disk: &Disk) -> Result<()> {
    let reason = if disk.is_input(path) {
        "is also an input, so it is not overwritten"
    } else if !force && path.symlink_metadata().is_ok() {
        "already exists; add `--force` to overwrite it"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Io, format!("`{}` {reason}", path.display())))
}

/// Copies a chart that the user has edited to a name that is free, and gives that name.
pub fn keep_if_edited(chart: &Path) -> Result<Option<PathBuf>> {
    holds_work(chart)?.then(|| keep_a_copy(chart)).transpose()
}

/// The same for JSON or CSV that has our structure, but is not what was last written there.
pub fn keep_if_changed(report: &Path) -> Result<Option<PathBuf>> {
    let is_changed = remembered(report).is_some_and(|then| checksum(report).is_ok_and(|now| now != then));
    (is_changed && !is_blank(report).unwrap_or(false)).then(|| keep_a_copy(report)).transpose()
}

fn keep_a_copy(path: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1_u32..).map(|number| path.with_extension(format!("edited-{number}.{extension}")));
    let copy = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::copy(path, &copy).map_err(|cause| io_error("write", &copy, &cause))?;
    Ok(copy)
}

/// JSON, CSV and text from a template have no safe place for a checksum, so theirs is kept with the user's data.
pub fn remember(path: &Path, checksum: &str) {
    if let Some(record) = record_of(path) {
        let _ = fs::create_dir_all(record.with_file_name("")).and_then(|()| fs::write(record, checksum));
    }
}

fn remembered(path: &Path) -> Option<String> {
    fs::read_to_string(record_of(path)?).ok()
}

fn holds_work(path: &Path) -> Result<bool> {
    let look = || {
        if !path.is_file() || is_blank(path)? || Report::is_unedited(File::open(path)?)? {
            return Ok(false);
        }
        match remembered(path) {
            Some(remembered) => Ok(remembered != checksum(path)?),
            None => Ok(true),
        }
    };
    look().map_err(|cause| io_error("read", path, &cause))
}

/// Where the checksum of the file at `path` is remembered.
fn record_of(path: &Path) -> Option<PathBuf> {
    let name = crc32fast::hash(path.canonicalize().ok()?.as_os_str().as_encoded_bytes());
    Some(store::folder()?.join("written").join(format!("{name:08x}")))
}

/// The bytes of a file, without the spaces and line ends that git or an editor may change.
fn visible_bytes(path: &Path) -> io::Result<impl Iterator<Item = io::Result<u8>>> {
    let bytes = BufReader::new(File::open(path)?).bytes();
    Ok(bytes.filter(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace)))
}

fn is_blank(path: &Path) -> io::Result<bool> {
    let start = visible_bytes(path)?.take(4).collect::<io::Result<Vec<_>>>()?;
    Ok(start.is_empty() || start == "\u{feff}".as_bytes())
}

pub fn checksum(path: &Path) -> io::Result<String> {
    let (mut bytes, mut hasher) = (visible_bytes(path)?, crc32fast::Hasher::new());
    let mut piece = bytes.by_ref().take(3).collect::<io::Result<Vec<_>>>()?;
    if piece == "\u{feff}".as_bytes() {
        piece.clear();
    }
    loop {
        hasher.update(&piece);
        piece = bytes.by_ref().take(1 << 16).collect::<io::Result<_>>()?;
        if piece.is_empty() {
            return Ok(hasher.finalize().to_string());
        }
    }
}
