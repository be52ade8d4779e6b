//! Files as people really type and save them.

use crate::{Desk, SKIRMISH};

fn numbers(contents: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    Desk::with("a", contents)
        .results("report a --strict")
        .iter()
        .map(|result| result["damage"].clone())
        .collect()
}

fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for clean in [SKIRMISH, include_str!("../fixtures/watch.json"), include_str!("../fixtures/raiders.ros")] {
        let saved = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "  \t\n\n"),
            format!("\u{feff}{clean}"),
        ];
        for bytes in saved.map(String::into_bytes).into_iter().chain([utf_16(clean)]) {
            assert_eq!(numbers(bytes), numbers(clean));
        }
    }
}

#[test]
fn the_way_a_file_is_typed_changes_nothing() {
    let clean = format!(
        "{SKIRMISH}Squad and \"Captain's aide\" [re-roll hits, -1 to wound] vs Buggy with range 12\""
    );
    let typed = [
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "  "),
        clean.replace(' ', "\t"),
        clean.replace('-', "–").replace("x ", "× "),
        clean.replace(" \"", " “").replace('"', "”").replace('\'', "’"),
        clean
            .replace("Buggy", "Тачанка 戦車")
            .replace("unit Squad", "unit E\u{301}quipe")
            .replace("Squad", "ÉQUIPE"),
    ];
    for text in typed {
        assert_eq!(numbers(&text), numbers(&clean), "{text}");
    }
}

#[test]
fn other_encodings_are_named() {
    Desk::with("a.odds", b"d6\nunit \xc9quipe").run("report a.odds").refused("not UTF-8 text: line 2");
    Desk::with("a.md", utf_16("# List")).run("embed a.md").refused("UTF-16");
}
