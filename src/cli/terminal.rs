//! Standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use oddsmith::answer::Monitor;
use oddsmith::{Diagnostic, Result, Style};

use crate::failure::io_error;

/// Past this many, the rest are counted: they are nearly always the same mistake.
const MOST_MESSAGES: usize = 1_000;
/// A quicker run would only flicker.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);

/// Suits `style` to standard output.
pub fn fit(style: &mut Style) {
    style.colour = io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    if let Some((width, _)) = terminal_size::terminal_size_of(io::stdout()) {
        style.width = usize::from(width.0).max(40);
    }
}

/// Whether standard output is a screen.
pub fn is_watched() -> bool {
    io::stdout().is_terminal()
}

/// A reader that has stopped reading has all that it wanted.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(AutoStream::always(io::stdout()));
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(io_error("write to", Path::new("standard output"), &cause))
        }
        _ => Ok(()),
    }
}

fn say(text: &str) {
    // With standard error gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn tell(diagnostics: &[Diagnostic]) {
    diagnostics
        .iter()
        .take(MOST_MESSAGES)
        .for_each(|diagnostic| say(&format!("{}\n", crate::advice::with_flags(diagnostic).coloured())));
    if diagnostics.len() > MOST_MESSAGES {
        say(&format!("and {} more", diagnostics.len() - MOST_MESSAGES));
    }
}

pub fn warn(text: &str) {
    say(&format!("warning: {}", text.replace(char::is_control, " ")));
}

/// Says what was done, to a person. Scripts get silence.
pub fn status(text: &str) {
    if io::stderr().is_terminal() {
        say(&text.replace(char::is_control, " "));
    }
}

pub fn finish(result: Result<()>) -> ExitCode {
    result.map_err(|error| tell(error.diagnostics())).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

struct Progress<'a>(&'a ProgressBar);

impl Progress<'_> {
    fn is_due(&self) -> bool {
        !self.0.is_finished() && self.0.elapsed() > PROGRESS_AFTER
    }
}

impl Monitor for Progress<'_> {
    fn progress(&self, done: usize, all: usize) {
        if done == all {
            self.0.finish_and_clear();
        } else if self.is_due() {
            self.0.set_length(all as u64);
            self.0.set_position(done as u64);
        }
    }

    fn still_working(&self) {
        if self.is_due() {
            self.0.tick();
        }
    }
}

/// The bar draws only on a terminal, and goes with the last answer, before the report is printed.
pub fn with_progress<T>(has_bar: bool, work: impl FnOnce(&dyn Monitor) -> T) -> T {
    let style =
        ProgressStyle::with_template("{spinner} {wide_bar} {human_pos}/{human_len} answers, {elapsed}")
            .expect("the template is valid");
    let bar = ProgressBar::new(1).with_style(style);
    let result = if has_bar && !bar.is_hidden() { work(&Progress(&bar)) } else { work(&()) };
    bar.finish_and_clear();
    result
}
