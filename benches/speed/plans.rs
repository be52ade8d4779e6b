//! Plans between real lists: the `11e-*.txt` files in the folder `LISTS`, with the `DATA_SET` stored.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

use crate::command::oddsmith;
use crate::{duration, median};

/// Its time, and its peak of memory in bytes.
pub fn timed(command: &mut Command, answer: &Path) -> (f64, u64) {
    command.stdout(Stdio::from(std::fs::File::create(answer).unwrap()));
    let started = Instant::now();
    let used = command.spawn().and_then(|mut child| child.wait4()).unwrap();
    assert!(used.status.success(), "{command:?} failed");
    (started.elapsed().as_secs_f64(), used.rusage.maxrss)
}

/// Those, and whether it is proved best.
fn plan(data: &Path, [ours, theirs]: [&PathBuf; 2], question: &str) -> (f64, u64, bool) {
    let (answer, mut command) = (data.join("answer.json"), oddsmith(data));
    command.arg("--load").arg(ours).arg("--load").arg(theirs).args(["--format", "json", question]);
    let (seconds, bytes) = timed(&mut command, &answer);
    (seconds, bytes, std::fs::read_to_string(answer).unwrap().contains("\"most_missed\":null"))
}

/// A store that has the data set, and the lists.
pub fn real_lists() -> Option<(TempDir, Vec<PathBuf>)> {
    let (Ok(folder), Ok(data_set)) = (std::env::var("LISTS"), std::env::var("DATA_SET")) else {
        println!("Real lists need LISTS and DATA_SET.");
        return None;
    };
    let data = tempfile::tempdir().unwrap();
    assert!(oddsmith(data.path()).args(["datasheets", "add", &data_set]).status().unwrap().success());
    let mut lists = Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    lists.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("11e-")));
    lists.sort();
    Some((data, lists))
}

pub fn run() {
    let Some((data, lists)) = real_lists() else { return };
    let pairs = lists.iter().flat_map(|ours| lists.iter().map(move |theirs| [ours, theirs]));
    let pairs = Vec::from_iter(pairs.filter(|[ours, theirs]| ours != theirs));

    println!("| A shooting plan | Median | Slowest | Peak memory | Proved best |\n|---|---|---|---|---|");
    for (name, question) in
        [("with no CP, as a baseline", "who shoots what"), ("with 3 CP", "3 CP, who shoots what")]
    {
        let runs = Vec::from_iter(pairs.iter().map(|&pair| plan(data.path(), pair, question)));
        let (usual, slowest) = (
            median(runs.iter().map(|run| run.0).collect()),
            runs.iter().map(|run| run.0).fold(0.0, f64::max),
        );
        let megabytes = runs.iter().map(|run| run.1).max().unwrap_or(0).div_ceil(1 << 20);
        let proved = runs.iter().filter(|run| run.2).count();
        println!(
            "| {name} | {} | {} | {megabytes} MB | {proved} of {} |",
            duration(usual),
            duration(slowest),
            runs.len()
        );
    }
}
