//! Rankings and reviews: of the `DATA_SET`, and of the `11e-*.txt` files in the folder `LISTS`.

use std::path::Path;

use crate::command::oddsmith;
use crate::plans::{real_lists, timed};
use crate::{duration, median};

const RUNS: usize = 5;

fn measure(name: &str, data: &Path, lists: &[&Path], question: &str) {
    let runs = Vec::from_iter((0..RUNS).map(|_| {
        let mut command = oddsmith(data);
        command.args(lists.iter().flat_map(|list| ["--load".as_ref(), list.as_os_str()]));
        timed(command.args(["--format", "json", question]), &data.join("answer.json"))
    }));
    let megabytes = runs.iter().map(|run| run.1).max().unwrap_or(0).div_ceil(1 << 20);
    println!("| {name} | {} | {megabytes} MB |", duration(median(runs.iter().map(|run| run.0).collect())));
}

pub fn run() {
    let Some((data, lists)) = real_lists() else { return };
    let (data, lists) = (data.path(), Vec::from_iter(lists.iter().map(AsRef::as_ref)));
    println!("| Question | Time | Peak memory |\n|---|---|---|");
    measure(
        "one datasheet against the standard targets, as a baseline",
        data,
        &[],
        "Intercessor Squad vs standard targets",
    );
    measure(
        "the largest faction, with its loadouts, against those",
        data,
        &[],
        "rank Space Wolves vs standard targets",
    );
    measure("one list against one", data, &lists[..2], "review my list");
    measure("one list against ten", data, &lists[..11], "review my list");
    let copies = Vec::from_iter((0..100).map(|copy| data.join(format!("{copy}.txt"))));
    for (copy, list) in copies.iter().zip(lists[1..11].iter().cycle()) {
        std::fs::copy(list, copy).unwrap();
    }
    let field = Vec::from_iter([lists[0]].into_iter().chain(copies.iter().map(AsRef::as_ref)));
    measure("against ten copies of each of those", data, &field, "review my list");
}
