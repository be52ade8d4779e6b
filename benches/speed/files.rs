//! A file of different matchups to CSV, in a whole process on one core, beside icepool's arithmetic alone.

use std::process::Stdio;
use std::time::Instant;

use crate::command::oddsmith;
use crate::{icepool, median};

const RUNS: usize = 151;

/// The attacks, the models, and the Wounds of each.
type Size = [u32; 3];

fn sizes(attacks: [u32; 2], models: [u32; 2], wounds: [u32; 2]) -> Vec<Size> {
    let span = |[least, most]: [u32; 2]| least..=most;
    let with_attacks =
        |attacks| span(models).flat_map(move |models| span(wounds).map(move |each| [attacks, models, each]));
    span(attacks).flat_map(with_attacks).collect()
}

fn measure(name: &str, sizes: &[Size]) {
    let (workload, weapon, armour) = match name {
        "horde" => ("horde", "S4 AP-1 [Sustained Hits 1, Lethal Hits]", "Sv5+"),
        _ => ("elite", "S9 AP-3 D=D6+1", "Sv2+ Inv4+"),
    };
    let line = |[attacks, models, each]: &Size| {
        format!("{attacks} @ BS3+ {weapon} vs {models}x T5 {armour} W{each} FNP5+\n")
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("many.odds");
    std::fs::write(&file, sizes.iter().map(line).collect::<String>()).unwrap();

    let mut command = oddsmith(folder.path());
    command
        .arg("report")
        .arg(file)
        .args(["--format", "csv"])
        .env("RAYON_NUM_THREADS", "1")
        .stdout(Stdio::piped());
    let printed = command.output().unwrap().stdout;
    let means: Vec<f64> = csv::Reader::from_reader(&printed[..])
        .records()
        .map(|row| row.unwrap()[3].parse().unwrap())
        .collect();
    assert_eq!(means.len(), sizes.len());

    let mut run = || {
        let started = Instant::now();
        command.output().unwrap();
        started.elapsed().as_secs_f64()
    };
    let arguments = String::from_iter(sizes.iter().map(|[a, b, c]| format!("{a} {b} {c}\n")));
    let cells = icepool::beside(workload, &arguments, &means, || median((0..RUNS).map(|_| run()).collect()));
    println!("| {name} | {} | {cells} |", sizes.len());
}

pub fn run() {
    println!("| File | Matchups | oddsmith | icepool | Times icepool's speed |\n|---|---|---|---|---|");
    measure("horde", &sizes([40, 80], [10, 30], [1, 1]));
    measure("elite", &sizes([10, 30], [5, 15], [2, 4]));
    measure("huge", &sizes([195, 205], [20, 20], [6, 6]));
    println!();
}
