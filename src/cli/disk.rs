//! Reading real files.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oddsmith::{Error, ErrorKind, Limits, Loader, Result};

/// The file system, with `-` for standard input. It remembers what it was asked for.
#[derive(Default)]
pub struct Disk {
    asked: RefCell<Vec<PathBuf>>,
}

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

impl Disk {
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.asked.borrow().clone()
    }

    /// Refuses an `output` that is one of the inputs.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if self.inputs().contains(&self.identity(output)) {
            return Err(Error::new(
                ErrorKind::Io,
                format!("`{}` is also an input, so it is not overwritten", output.display()),
            ));
        }
        Ok(())
    }
}

impl Loader for Disk {
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
        self.asked.borrow_mut().push(self.identity(path));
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

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
    }
}
