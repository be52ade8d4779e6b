//! From a key in an editor to the hint for its line, in a file of 200 questions.

#[path = "../../tests/command/protocol.rs"]
mod protocol;

use std::time::Instant;

use serde_json::json;

use crate::command::{Usage, oddsmith};
use crate::{duration, median};
use protocol::Client;

const QUESTIONS: usize = 200;
const KEYS: u32 = 100;

fn question(at: usize, strength: u32) -> String {
    let target = ["MEQ", "TEQ", "Tank", "Big mob", "Horde"][at % 5];
    match at % 4 {
        0 => format!("{} @ BS3+ S{strength} AP-1 D=D3 [Lethal Hits] vs {target}", 1 + at / 8),
        1 => format!("{}x Line squad and Captain vs {target} with cover", 1 + at % 3),
        2 => format!("Slag team [re-roll hits] vs {target} with range {}\"", 1 + at / 10),
        _ => format!("{}d6kh3 >= 12", 3 + at / 10),
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (path, examples) =
        (folder.path().join("many.odds"), concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    let text = |strength| {
        let questions =
            (0..QUESTIONS).map(|at| question(at, if at == QUESTIONS / 2 { strength } else { 4 }) + "\n");
        format!(
            "include {examples}/wardens.odds\ninclude {examples}/tide.odds\n{}",
            String::from_iter(questions)
        )
    };
    std::fs::write(&path, text(4)).unwrap();
    let whole = Usage::of(oddsmith(folder.path()).arg("report").arg(&path).args(["--format", "csv"]));

    let (mut client, uri) =
        (Client::start(oddsmith(folder.path()), json!({})), format!("file://{}", path.display()));
    let mut until_hints = |send: &dyn Fn(&mut Client)| {
        let started = Instant::now();
        send(&mut client);
        let id = client.ask_for_hints(&uri, [0, QUESTIONS + 2]);
        assert_eq!(client.reply(id).unwrap().as_array().map(Vec::len), Some(QUESTIONS));
        client.passed_over.clear();
        started.elapsed().as_secs_f64()
    };
    let opening = until_hints(&|client| client.open(&uri, &text(4)));
    let keys: Vec<_> =
        (2..KEYS + 2).map(|key| until_hints(&|client| client.change(&uri, key, &text(5 + key)))).collect();
    let slowest = keys.iter().copied().fold(0.0, f64::max);
    println!(
        "| After a key, median | Slowest | On opening | `report` of the whole file |\n|---|---|---|---|"
    );
    println!("| {} |\n", [median(keys), slowest, opening, whole.seconds].map(duration).join(" | "));
}
