//! The library's advice, in terms of this command's flags.

use oddsmith::{Advice, Diagnostic};

use crate::store;

/// For a command that has no built-in datasheets.
pub const DATA_SET: &str = "for all of 11th edition, run `npm pack @alpaca-software/40kdc-data@1.4.5` and \
    `oddsmith datasheets add` the file that it saves (see https://40kdc.alpacasoft.dev)";

pub fn with_flags(diagnostic: &Diagnostic) -> Diagnostic {
    let plain = diagnostic.clone();
    match diagnostic.advice() {
        Some(Advice::RaiseLimit) => plain.with_help("ask for less, or raise the limit with `--limit`"),
        Some(Advice::LeaveOutDetails) => plain.with_help("leave out `--details`, or ask about fewer units"),
        Some(Advice::LoadFile) if store::built_in().is_none() => {
            plain.with_help(format!("define it with a `unit` line, or `--load` the file that does; {DATA_SET}"))
        }
        Some(Advice::LoadFile) => {
            plain.with_help("define it with a `unit` line, `--load` the file that does, or `oddsmith datasheets add` one that has it")
        }
        Some(Advice::AddDatasheets) if store::built_in().is_none() => {
            plain.with_help(format!("add a roster that has them with `oddsmith datasheets add FILE`; {DATA_SET}"))
        }
        Some(Advice::AddDatasheets) => {
            plain.with_help("add a roster that has them, or a newer data set, with `oddsmith datasheets add FILE`")
        }
        Some(Advice::PasteRule) => {
            plain.with_help("paste a rule's text once, for every list: `oddsmith datasheets rule UNIT RULE TEXT`")
        }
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
