//! The `oddsmith` command.

mod advice;
mod arguments;
mod commands;
mod datasheets;
mod disk;
mod draft;
mod failure;
mod interrupt;
mod lsp;
mod overwrite;
mod rules;
mod sink;
mod store;
mod terminal;
mod watch;

use std::process::ExitCode;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let Arguments { command, question, flags } = Arguments::from_environment();
    let result = match command {
        None => commands::answer(&question.join(" "), &flags),
        Some(Command::Report { files, watch: false }) => {
            // This thread works too, so that on one core no other is started.
            let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
            commands::report(&files, &flags, &disk::Disk::new(&flags))
        }
        Some(Command::Report { files, watch: true }) => {
            watch::watch(&disk::Disk::new(&flags), |disk| commands::report(&files, &flags, disk))
        }
        Some(Command::Embed { documents, check }) => return commands::embed(&documents, check, &flags),
        Some(Command::Import { file }) => commands::import(&file, &flags),
        Some(Command::Abilities { files, text }) => commands::abilities(&files, text.as_deref(), &flags),
        Some(Command::Datasheets { command }) => datasheets::run(&command, &flags),
        Some(Command::Lsp { .. }) => return lsp::serve(&flags),
        Some(Command::Completions { shell }) => commands::completions(shell),
    };
    terminal::finish(result)
}
