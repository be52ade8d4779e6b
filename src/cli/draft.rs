//! Writing files so that nothing is lost: each is whole, or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use oddsmith::{Error, ErrorKind, Result};
use tempfile::TempPath;

use crate::failure::io_error;
use crate::interrupt;

#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Replace,
    Keep,
}

/// A file's new contents, whole and on the disk beside it. Unless it is saved, it leaves no trace.
pub struct Draft {
    target: PathBuf,
    /// None for a device or a pipe, which cannot be replaced and has been written to already.
    copy: Option<TempPath>,
}

impl Draft {
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let drafted = || {
            if path.metadata().is_ok_and(|found| !found.is_file()) {
                fill(&File::create(path)?, write)?;
                return Ok(Self { target: path.into(), copy: None });
            }
            let target = link_target(path);
            let (file, copy) = create_beside(&target)?;
            fill(&file, write)?;
            file.sync_all()?;
            Ok(Self { target, copy: Some(copy) })
        };
        drafted().map_err(|cause| io_error("write", path, &cause))
    }

    /// Where it waits to be saved, unless it went straight to a device or a pipe.
    pub fn copy(&self) -> Option<&Path> {
        self.copy.as_deref()
    }

    pub fn save(self, existing: Existing) -> Result<()> {
        let Self { target, copy: Some(copy) } = self else { return Ok(()) };
        let _uninterrupted = interrupt::drafts();
        let saved = match existing {
            Existing::Keep => copy.persist_noclobber(&target),
            // Renaming would part the file from its other names.
            Existing::Replace if has_hard_links(&target) => return write_over(&target, copy),
            Existing::Replace => copy.persist(&target),
        };
        saved.map_err(|cause| io_error("write", &target, &cause.error))
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

/// Copies `draft` into `target`, which is never emptied, and in one write once there is room for it.
fn write_over(target: &Path, mut draft: TempPath) -> Result<()> {
    let failed = |cause| io_error("write", target, &cause);
    let mut bytes = fs::read(&draft).map_err(failed)?;
    let length = bytes.len() as u64;
    let mut file = File::options().write(true).open(target).map_err(failed)?;
    let old_length = file.seek(io::SeekFrom::End(0)).map_err(failed)?;

    // The shorter text is padded with blank lines, so that the file reads as whole after every step.
    let padding = vec![b'\n'; length.abs_diff(old_length) as usize];
    if length < old_length {
        bytes.extend(padding);
    } else if let Err(cause) = file.write_all(&padding).and_then(|()| file.sync_all()) {
        file.set_len(old_length).map_err(failed)?;
        return Err(failed(cause));
    }
    let mut copy = || {
        file.rewind()?;
        file.write_all(&bytes)?;
        file.set_len(length)?;
        file.sync_all()
    };
    copy().map_err(|cause| {
        draft.disable_cleanup(true);
        let (target, draft) = (target.display(), draft.display());
        Error::new(
            ErrorKind::Io,
            format!("cannot finish `{target}`: {cause}; its whole text is in `{draft}`"),
        )
    })
}

#[cfg(unix)]
fn has_hard_links(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) > 1)
}

#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}

/// Where `path` leads, so that a link stays a link.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| fs::read_link(link).ok().map(|target| link.with_file_name("").join(target));
    std::iter::successors(Some(path.to_path_buf()), follow).take(40).last().unwrap_or_default()
}

/// An empty file beside `target`, with its permissions.
fn create_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut drafts = interrupt::drafts();
    let (file, path) = tempfile::Builder::new()
        .prefix(".oddsmith-")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    drafts.push(path.to_path_buf());
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away; anyone else's copy is theirs already.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        file.set_permissions(old.permissions())?;
    }
    Ok((file, path))
}
