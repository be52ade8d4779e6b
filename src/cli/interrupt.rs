//! Leaving no temporary file behind when the command is told to stop.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

static DRAFTS: LazyLock<Mutex<Vec<PathBuf>>> = LazyLock::new(|| {
    // Without a listener, a signal still stops the command; only the tidying is lost.
    #[cfg(unix)]
    let _ = listen();
    Mutex::default()
});

/// The files to remove at an interruption, which waits for as long as this is held.
pub fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        // Once it is caught, a file's size limit is an ordinary failure to write.
        for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
            let drafts = drafts();
            for draft in drafts.iter() {
                // It may have been saved already.
                let _ = std::fs::remove_file(draft);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
