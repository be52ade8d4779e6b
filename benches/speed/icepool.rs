//! The same questions, put to icepool.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::median;

/// `sizes` has a line of a workload's arguments for each question, or is empty for its usual one.
fn once(workload: &str, sizes: &str) -> Option<(f64, Vec<f64>)> {
    let mut python = Command::new("python3");
    python.args(["benches/icepool_baseline.py", workload]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = python.spawn().ok()?;
    child.stdin.take()?.write_all(sizes.as_bytes()).ok()?;
    let printed = String::from_utf8(child.wait_with_output().ok()?.stdout).ok()?;
    let mut figures = printed.split_whitespace().map(|figure| figure.parse().ok());
    Some((figures.next()??, figures.collect::<Option<_>>()?))
}

/// Its seconds, and each mean. That is the median of up to five runs, each in a new process, as many as fit in ten seconds.
pub fn time(workload: &str, sizes: &str) -> Option<(f64, Vec<f64>)> {
    let started = Instant::now();
    let runs = (0..5).take_while(|_| started.elapsed().as_secs() < 10).map(|_| once(workload, sizes));
    let (seconds, mut means): (Vec<_>, Vec<_>) = runs.collect::<Option<_>>()?;
    Some((median(seconds), means.pop()?))
}
