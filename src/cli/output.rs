//! Writing files so that nothing is lost: each is whole, or as it was.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use oddsmith::{ChartFile, Error, ErrorKind, Result};
use tempfile::NamedTempFile;

use crate::disk::io_error;

#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Replace,
    Keep,
}

/// Saves `text` and the `charts` beside it. Nothing is replaced until all of them are on the disk.
pub fn save(path: &Path, text: &str, charts: &[ChartFile], existing: Existing) -> Result<()> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Err(Error::new(
            ErrorKind::Io,
            format!("`{}` already exists; add `--force` to overwrite it", path.display()),
        ));
    }
    // A device or a pipe cannot be replaced, and holds nothing to lose.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, text).map_err(|cause| io_error("write", path, &cause));
    }
    let files = charts
        .iter()
        .map(|chart| (path.with_file_name(&chart.name), chart.svg.as_str()))
        .chain([(path.into(), text)]);
    let mut staged = Vec::new();
    for (path, text) in files {
        let target = link_target(&path);
        let draft = stage(&target, text).map_err(|cause| io_error("write", &path, &cause))?;
        staged.push((draft.into_temp_path(), target));
    }
    staged.into_iter().try_for_each(|(draft, target)| {
        // Renaming would part a file from its other names. If this copy fails, the rename still mends it.
        if has_hard_links(&target) && fs::copy(&draft, &target).is_ok() {
            return Ok(());
        }
        let saved = if existing == Existing::Keep {
            draft.persist_noclobber(&target)
        } else {
            draft.persist(&target)
        };
        saved.map_err(|cause| io_error("write", &target, &cause.error))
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

/// A finished copy beside `target`, with its permissions.
fn stage(target: &Path, text: &str) -> io::Result<NamedTempFile> {
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut draft =
        tempfile::Builder::new().prefix(".oddsmith-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away; anyone else's copy is theirs already.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
