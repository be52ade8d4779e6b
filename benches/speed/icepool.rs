//! The same questions, put to icepool.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{duration, median};

const MOST_ROUNDS: usize = 15;
/// No round starts after this.
const MOST_SECONDS: u64 = 30;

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

/// Three cells of a table: our time, icepool's, and their ratio. Each is a median of rounds.
///
/// A machine's speed drifts, so a round times `ours` just before and just after a new process of icepool's.
/// That must agree with the `means`.
pub fn beside(workload: &str, sizes: &str, means: &[f64], mut ours: impl FnMut() -> f64) -> String {
    let (started, mut before, mut rounds) = (Instant::now(), ours(), Vec::new());
    while rounds.len() < MOST_ROUNDS && started.elapsed().as_secs() < MOST_SECONDS {
        let Some((theirs, found)) = once(workload, sizes) else {
            return format!("{} | did not run | ", duration(before));
        };
        let agree = found.len() == means.len() && found.iter().zip(means).all(|(a, b)| (a - b).abs() < 1e-5);
        assert!(agree, "{workload}: icepool has other means");
        let after = ours();
        rounds.push([(before + after) / 2.0, theirs, 2.0 * theirs / (before + after)]);
        before = after;
    }
    let [ours, theirs, ratio] =
        [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()));
    format!("{} | {} | {ratio:.0}", duration(ours), duration(theirs))
}
