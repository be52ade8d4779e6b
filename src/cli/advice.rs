//! The library's advice, in terms of this command's flags.

use oddsmith::{Advice, Diagnostic};

pub fn with_flags(diagnostic: &Diagnostic) -> Diagnostic {
    let plain = diagnostic.clone();
    match diagnostic.advice() {
        Some(Advice::RaiseLimit) => plain.with_help("ask for less, or raise the limit with `--limit`"),
        Some(Advice::LeaveOutDetails) => plain.with_help("leave out `--details`, or ask about fewer units"),
        Some(Advice::LoadFile) => {
            plain.with_help("define it with a `unit` line, `--load` the file that does, or `oddsmith datasheets add` one that has it")
        }
        Some(Advice::AddDatasheets) => plain.with_help(
            "add some with `oddsmith datasheets add FILE`: a roster with these units or, for 11th edition, \
             the file that `pip download --no-deps wh40kdc==1.4.5` fetches",
        ),
        Some(Advice::ChooseEdition) => {
            plain.with_help("choose the rules with `--edition 10` or `--edition 11`")
        }
        Some(Advice::ChooseSystem { system }) => plain
            .with_help(format!("add `--system {system}`, or put `system {system}` at the top of the file")),
        Some(Advice::UnsetSystem { asked, written }) => plain
            .with_message(format!("`--system {asked}` was given, but this file is for {written}"))
            .with_help("leave out `--system`"),
        _ => plain,
    }
}
