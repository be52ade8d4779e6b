//! What the file system refuses, in plain words.

use std::io;
use std::path::Path;

use oddsmith::{Error, ErrorKind};

pub fn io_error(action: &str, path: &Path, cause: &io::Error) -> Error {
    let cause = match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        kind @ (io::ErrorKind::PermissionDenied
        | io::ErrorKind::ReadOnlyFilesystem
        | io::ErrorKind::IsADirectory) => kind.to_string(),
        _ => cause.to_string(),
    };
    Error::new(ErrorKind::Io, format!("cannot {action} `{}`: {cause}", path.display()))
}
