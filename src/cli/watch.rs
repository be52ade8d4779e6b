//! `--watch`: building again whenever an input is saved.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use oddsmith::{Error, ErrorKind, Result};

use crate::disk::Disk;
use crate::terminal;

/// An editor saves in several steps, and this lets it finish.
const SETTLING: Duration = Duration::from_millis(80);

/// Runs until it is interrupted. A mistake is shown, and the last good report stays.
pub fn watch(build: impl Fn(&Disk) -> Result<()>) -> Result<()> {
    let failed =
        |cause: notify::Error| Error::new(ErrorKind::Io, format!("cannot watch for changes: {cause}"));
    let (sender, events) = mpsc::channel::<notify::Result<Event>>();
    let mut watcher = notify::recommended_watcher(sender).map_err(failed)?;
    let (mut inputs, mut folders) = (BTreeSet::<PathBuf>::new(), BTreeSet::new());
    loop {
        let (disk, started) = (Disk::default(), std::time::SystemTime::now());
        terminal::finish(build(&disk));
        inputs.extend(disk.inputs());
        // Folders are watched, because editors replace a file when they save it.
        let mut missed = false;
        for (input, folder) in inputs.iter().filter_map(|input| Some((input, input.parent()?))) {
            if folder.is_dir() && folders.insert(folder.to_path_buf()) {
                watcher.watch(folder, RecursiveMode::NonRecursive).map_err(failed)?;
                missed |=
                    input.metadata().and_then(|found| found.modified()).is_ok_and(|saved| saved > started);
            }
        }
        terminal::status("watching for changes; press Ctrl+C to stop");
        let is_a_save =
            |event: &Event| !event.kind.is_access() && event.paths.iter().any(|path| inputs.contains(path));
        if !missed && !events.iter().flatten().any(|event| is_a_save(&event)) {
            return Ok(());
        }
        std::thread::sleep(SETTLING);
        events.try_iter().for_each(drop);
    }
}
