//! The time and memory of a whole process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::median;

const RUNS: usize = 7;
/// A slow command has fewer.
const MOST_SECONDS: f64 = 20.0;

/// `data` is the folder that has the stored datasheets.
pub fn oddsmith(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
    command.env("ODDSMITH_DATA", data).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub struct Usage {
    pub seconds: f64,
    pub megabytes: u64,
    pub cores_busy: f64,
}

impl Usage {
    pub fn of(command: &mut Command) -> Self {
        let (mut seconds, mut busy, mut memory) = (Vec::new(), Vec::new(), 0);
        while seconds.len() < RUNS && seconds.iter().sum::<f64>() < MOST_SECONDS {
            let started = Instant::now();
            let used = command.spawn().and_then(|mut child| child.wait4()).unwrap();
            assert!(used.status.success(), "{command:?} failed");
            let elapsed = started.elapsed().as_secs_f64();
            seconds.push(elapsed);
            busy.push((used.rusage.utime + used.rusage.stime).as_secs_f64() / elapsed);
            memory = memory.max(used.rusage.maxrss);
        }
        Self { seconds: median(seconds), megabytes: memory.div_ceil(1 << 20), cores_busy: median(busy) }
    }
}
