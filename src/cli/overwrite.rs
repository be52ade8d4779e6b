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
    if !holds_work(chart)? {
        return Ok(None);
    }
    let mut names = (1_u32..).map(|number| chart.with_extension(format!("edited-{number}.svg")));
    let copy = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::copy(chart, &copy).map_err(|cause| io_error("write", &copy, &cause))?;
    Ok(Some(copy))
}

/// A template for text may write anything, such as LaTeX or CSV, and that has no safe place for a checksum.
/// So its checksum is kept with the user's data. If that fails, the next run asks for `--force`.
pub fn remember(path: &Path, checksum: &str) {
    if let Some(record) = record_of(path) {
        let _ = fs::create_dir_all(record.with_file_name("")).and_then(|()| fs::write(record, checksum));
    }
}

fn holds_work(path: &Path) -> Result<bool> {
    let look = || {
        if !path.is_file() || is_blank(path)? || Report::is_unedited(File::open(path)?)? {
            return Ok(false);
        }
        match record_of(path).and_then(|record| fs::read_to_string(record).ok()) {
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
    let bytes = visible_bytes(path)?.collect::<io::Result<Vec<_>>>()?;
    Ok(crc32fast::hash(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).to_string())
}
