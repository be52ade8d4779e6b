//! `--watch`: building again whenever an input is saved.

use std::thread::sleep;
use std::time::Duration;

use oddsmith::Result;

use crate::disk::Disk;
use crate::terminal;

/// Files are looked at by name, which outlasts their folders being removed, moved or made again.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// An editor saves in several steps, and this lets it finish.
const SETTLING: Duration = Duration::from_millis(80);

/// Runs until it is interrupted. A mistake is shown, and the last good report stays.
pub fn watch(disk: &Disk, build: impl Fn(&Disk) -> Result<()>) -> ! {
    let folder = std::env::current_dir();
    loop {
        disk.forget_inputs();
        terminal::finish(build(disk));
        terminal::status("watching for changes; press Ctrl+C to stop");
        while !disk.has_changed() {
            sleep(BETWEEN_LOOKS);
            // The working folder may have been made again too. While it is missing, so are the inputs.
            if let Ok(folder) = &folder {
                let _ = std::env::set_current_dir(folder);
            }
        }
        sleep(SETTLING);
    }
}
