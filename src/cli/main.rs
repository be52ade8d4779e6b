//! The `oddsmith` command.

mod advice;
mod arguments;
mod commands;
mod disk;
mod draft;
mod interrupt;
mod overwrite;
mod sink;
mod terminal;
mod watch;

use std::process::ExitCode;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let Arguments { command, question, flags } = Arguments::from_environment();
    let result = match command {
        None => commands::answer(&question.join(" "), &flags),
        Some(Command::Report { files, watch: false }) => {
            commands::report(&files, &flags, &disk::Disk::default())
        }
        Some(Command::Report { files, watch: true }) => {
            watch::watch(|disk| commands::report(&files, &flags, disk))
        }
        Some(Command::Embed { documents, check }) => return commands::embed(&documents, check, &flags),
        Some(Command::Import { file }) => commands::import(&file, &flags),
        Some(Command::Abilities { files, text }) => commands::abilities(&files, text.as_deref(), &flags),
        Some(Command::Completions { shell }) => commands::completions(shell),
    };
    terminal::finish(result)
}
