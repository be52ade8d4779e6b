//! One file out of a zip.

use std::io::Read;

use crate::error::{Error, Limits, Result};

/// The bytes of an `entry` of the zip `name`, which says that it has `size` of them.
pub(super) fn contents(name: &str, size: u64, entry: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    limits.check_file(name, size)?;
    // The size that a zip states may be false.
    let mut bytes = Vec::new();
    let read = entry.take(limits.file_bytes().saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|cause| damaged(name, cause))?;
    limits.check_file(name, bytes.len() as u64).map(|()| bytes)
}

pub(super) fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("`{name}` is cut off or damaged: {cause}")).help("save or download it again")
}
