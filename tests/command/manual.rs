//! The examples in the README and `docs/`.
//!
//! A `console` block's commands are run in order, and print what the block shows; a line of `...`
//! stands for any lines. A block whose first line is a comment with a file's name is saved as that file.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::roster_builder::zipped;
use crate::{Desk, assert_has};

fn pages() -> Vec<String> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    docs.filter(|path| path.ends_with(".md"))
        .chain(["README.md", "CHANGELOG.md", "data/README.md", "web/README.md"].map(String::from))
        .collect()
}

fn blocks(page: &str) -> Vec<(String, String)> {
    let events: Vec<_> = Parser::new(page).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text)] => {
            Some((language.to_string(), text.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn reader_desk() -> Desk {
    let desk = Desk::with("mine.rosz", zipped(include_bytes!("../fixtures/raiders.ros")));
    desk.write("theirs.json", include_bytes!("../fixtures/watch.json"));
    for example in std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path()) {
        desk.write(example.to_str().unwrap(), std::fs::read(&example).unwrap());
    }
    desk
}

fn run_commands(desk: &Desk, commands: &str) {
    for step in format!("\n{commands}").split("\n$ oddsmith ").skip(1) {
        let (arguments, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = desk.run(arguments);
        assert_eq!(ran.code, Some(shown.starts_with("error").into()), "{arguments}: {}", ran.stderr);
        shown.split("...\n").for_each(|lines| {
            assert_has(&format!("{}{}", ran.stderr, ran.stdout), lines.trim_end_matches("...").trim_end())
        });
    }
}

#[test]
fn examples_do_what_the_manual_says() {
    for path in pages().into_iter().chain(["tests/released/manual.md".into()]) {
        let desk = reader_desk();
        for (language, text) in blocks(&std::fs::read_to_string(&path).unwrap()) {
            println!("{path}:\n{text}");
            let file = text
                .lines()
                .next()
                .filter(|line| line.starts_with(['#', '<', '{']))
                .and_then(|line| line.split(' ').nth(1));
            file.filter(|name| name.contains('.')).into_iter().for_each(|name| desk.write(name, &text));
            match &*language {
                "console" => run_commands(&desk, &text),
                "odds" => {
                    drop(desk.run_with(&["report", "-", "--strict"].map(String::from), &text).answered())
                }
                _ => {}
            }
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for path in pages() {
        for event in Parser::new(&std::fs::read_to_string(&path).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let (file, heading) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let file =
                if file.is_empty() { PathBuf::from(&path) } else { Path::new(&path).with_file_name(file) };
            let leads = || file.exists() && (heading.is_empty() || has_heading(&file, heading));
            assert!(dest_url.starts_with("https:") || leads(), "{path}: {dest_url}");
        }
    }
}

fn has_heading(page: &Path, wanted: &str) -> bool {
    let anchor = |line: &str| {
        line.trim_start_matches(['#', ' ']).to_lowercase().replace([',', '?'], "").replace(' ', "-")
    };
    std::fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
}
