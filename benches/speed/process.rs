//! The whole command, as a player runs it.

use std::path::Path;

use crate::command::{Usage, oddsmith};
use crate::duration;

const SIMPLE_LINE: &str = "D6+3 @ BS3+ S10 vs T12 Sv2+";

const LED_UNIT: &str = "40 @ BS3+ S4 AP-1 [Sustained Hits 1, Lethal Hits, re-roll hits] and 2D6 @ BS3+ S8 AP-2 D=D3 [Blast] \
    and 6 @ BS2+ S5 AP-2 D2 [Precision, Devastating Wounds] and 4 @ BS3+ S9 AP-4 D=D6 [re-roll one wound] \
    vs 8x T4 Sv3+ W2 FNP6+ and 2x T4 Sv3+ Inv4+ W3 and T5 Sv2+ Inv4+ W6 [Character] and T4 Sv3+ W4 [Character]";

const HELD_WOUNDS: &str = "20 @ BS3+ S4 D1 [Devastating Wounds, Twin-linked] and 8 @ BS3+ S6 AP-1 D2 [Devastating Wounds] \
    and 2D6 @ BS3+ S8 AP-2 D=D3 [Devastating Wounds] and 20 @ BS3+ S4 AP-1 vs 10x T5 Sv2+ Inv4+ W3 FNP5+";

const ONE_WAY: &str = "Ashen Wardens vs Rust Tide";

fn measure(name: &str, arguments: &[&str]) {
    measure_with(tempfile::tempdir().unwrap().path(), name, arguments);
}

fn measure_with(data: &Path, name: &str, arguments: &[&str]) {
    let Usage { seconds, megabytes, cores_busy } = Usage::of(oddsmith(data).args(arguments));
    println!("| {name} | {} | {megabytes} MB | {cores_busy:.1} |", duration(seconds));
}

pub fn run() {
    println!("| Command | Time | Peak memory | Cores busy |\n|---|---|---|---|");
    measure("`--version`, as a baseline", &["--version"]);
    measure("one simple line", &[SIMPLE_LINE]);
    measure("four weapons into a led unit, 11th", &[LED_UNIT]);
    measure("three weapons with Devastating Wounds, 10th", &[HELD_WOUNDS, "--edition", "10"]);
    measure(
        "the two example armies, both ways, to HTML",
        &["report", "examples/wardens.odds", "examples/tide.odds", "--format", "html"],
    );
    let armies = ["--load", "examples/wardens.odds", "--load", "examples/tide.odds"];
    measure("their grid one way, 12 by 11, as text", &[&armies[..], &[ONE_WAY]].concat());
    measure("their plan, proved best", &[&armies[..], &["plan", ONE_WAY]].concat());
    if let Ok(roster) = std::env::var("LARGE_ROSTER") {
        measure(
            "a large roster against itself, both ways, to CSV",
            &["report", &roster, &roster, "--format", "csv"],
        );
    }
    if let (Ok(ours), Ok(theirs)) = (std::env::var("OUR_ROSTER"), std::env::var("THEIR_ROSTER")) {
        measure("two real rosters, both ways, to HTML", &["report", &ours, &theirs, "--format", "html"]);
    }
    for edition in ["11", "10"] {
        let name = format!("`benches/heavy.odds` in detail, {edition}th");
        measure(&name, &["report", "benches/heavy.odds", "--details", "--edition", edition]);
    }
    measure("an RPG fight at 100,000 HP", &["--system", "rpg", "Str61 Acc70% Dmg=4D12 vs Def23 HP100000"]);
    let folder = tempfile::tempdir().unwrap();
    if let Ok(data_set) = std::env::var("DATA_SET") {
        let data = folder.path();
        assert!(oddsmith(data).args(["datasheets", "add", &data_set]).status().unwrap().success());
        measure_with(data, "one simple line, with the data set stored", &[SIMPLE_LINE]);
        measure_with(
            data,
            "two units by name, from the data set",
            &["10 Boyz vs Intercessor Squad in melee"],
        );
        measure_with(
            data,
            "a question in words, with a leader and wargear",
            &["10 zerks with kharn and 2 eviscerators into 5 plague marines"],
        );
        measure_with(data, "a weapon by its name", &["2 lascannons into a rhino"]);
    }
    for lines in [2_000, 20_000] {
        let line =
            |n: usize| format!("{} @ BS3+ S{} AP-2 D=D3 vs 10x T5 Sv3+ W2 FNP6+\n", 10 + n % 20, 3 + n % 7);
        let file = folder.path().join("many.odds");
        std::fs::write(&file, (0..lines).map(line).collect::<String>()).unwrap();
        measure(
            &format!("a file of {lines} matchups, to CSV"),
            &["report", file.to_str().unwrap(), "--format", "csv"],
        );
    }
    for (attacks, models) in [(20, 10), (200, 100), (2_000, 500)] {
        let line = format!("{attacks} @ BS3+ S9 AP-3 D=D6+1 vs {models}x T5 Sv2+ Inv4+ W3 FNP5+");
        measure(&format!("{attacks} attacks into {models} models"), &[&line, "--format", "csv"]);
    }
    println!();
}
