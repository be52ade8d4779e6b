//! `cargo bench --profile published`: the figures in `docs/performance.md`, as Markdown tables.
//!
//! `cargo bench -- kernel`, `files`, `process`, `plans`, `lists`, `sizes` or `editor` gives one of them.

mod command;
mod editor;
mod files;
mod floats;
mod icepool;
mod kernel;
mod lists;
mod plans;
mod process;
mod sizes;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 7] = [
        ("kernel", || on_one_core(kernel::run)),
        ("files", || on_one_core(files::run)),
        ("process", process::run),
        ("plans", plans::run),
        ("lists", lists::run),
        ("sizes", sizes::run),
        ("editor", editor::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

/// On Linux, so is each process that `work` starts. A virtual machine's cores differ in speed, and are slow to wake.
fn on_one_core(work: fn()) {
    let pinned = move || {
        if let Some(&core) = core_affinity::get_core_ids().unwrap_or_default().last() {
            core_affinity::set_for_current(core);
        }
        work();
    };
    std::thread::spawn(pinned).join().unwrap();
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
