//! One thread, from a parsed question to its whole distribution and its mean. Nothing is kept between runs.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use num_traits::ToPrimitive;
use oddsmith::wh40k::{Edition, Matchup};
use oddsmith::{BigRational, Dice};

use crate::{duration, floats, median};

type InFloats = Option<fn() -> f64>;

const WORKLOADS: [(&str, &str, InFloats); 6] = [
    (
        "horde",
        "60 @ BS3+ S4 AP-1 [Sustained Hits 1, Lethal Hits] vs 20x T5 Sv5+ W1 FNP5+",
        Some(|| floats::horde(black_box(60), black_box(20))),
    ),
    (
        "elite",
        "20 @ BS3+ S9 AP-3 D=D6+1 vs 10x T5 Sv2+ Inv4+ W3 FNP5+",
        Some(|| floats::heavy_guns(black_box(20), black_box(10), black_box(3))),
    ),
    (
        "huge",
        "200 @ BS3+ S9 AP-3 D=D6+1 vs 20x T5 Sv2+ Inv4+ W6 FNP5+",
        Some(|| floats::heavy_guns(black_box(200), black_box(20), black_box(6))),
    ),
    ("1000d6", "1000d6", None),
    ("100d100", "100d100", None),
    ("100d10kh50", "100d10kh50", None),
];

/// The median of the runs that fit in a second.
fn time<T>(work: impl Fn() -> T) -> f64 {
    let started = Instant::now();
    let once = || {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64()
    };
    median(std::iter::repeat_with(once).take_while(|_| started.elapsed().as_secs() < 1).collect())
}

fn parsed(question: &str) -> Box<dyn Fn() -> BigRational> {
    match question.parse::<Matchup>() {
        Ok(matchup) => {
            Box::new(move || black_box(&matchup).resolve(Edition::Eleventh).unwrap().damage().mean())
        }
        Err(_) => {
            let dice: Dice = question.parse().unwrap();
            Box::new(move || black_box(&dice).distribution().unwrap().mean())
        }
    }
}

/// Its seconds and its mean. `ICEPOOL_BASELINE` names another script that prints the same columns.
fn icepool_once(name: &str) -> Option<(f64, f64)> {
    let script = std::env::var("ICEPOOL_BASELINE").unwrap_or_else(|_| "benches/icepool_baseline.py".into());
    let printed =
        String::from_utf8(Command::new("python3").args([&script, name]).output().ok()?.stdout).ok()?;
    let mut columns = printed.split_whitespace().skip(1).map(|column| column.parse().ok());
    columns.next()?.zip(columns.next()?)
}

/// The median of up to five runs, each in a new process, as many as fit in ten seconds.
fn icepool(name: &str) -> Option<(f64, f64)> {
    let started = Instant::now();
    let runs = (0..5).take_while(|_| started.elapsed().as_secs() < 10).map(|_| icepool_once(name));
    let (seconds, means): (Vec<_>, Vec<_>) = runs.collect::<Option<_>>()?;
    Some((median(seconds), means[0]))
}

pub fn run() {
    println!(
        "| Workload | oddsmith | icepool | Times icepool's speed | `f64` | Times `f64`'s time |\n|---|---|---|---|---|---|"
    );
    for (name, question, in_floats) in WORKLOADS {
        let exact = parsed(question);
        let (seconds, mean) = (time(&exact), exact().to_f64().unwrap());
        let agrees =
            |other: f64| assert!((other - mean).abs() < 1e-5, "{name}: a mean of {other}, not {mean}");
        let of_icepool = icepool(name).map_or("did not run | ".into(), |(theirs, their_mean)| {
            agrees(their_mean);
            format!("{} | {:.0}", duration(theirs), theirs / seconds)
        });
        let of_floats = in_floats.map_or(" | ".into(), |chain| {
            agrees(chain());
            let theirs = time(chain);
            format!("{} | {:.1}", duration(theirs), seconds / theirs)
        });
        println!("| {name} | {} | {of_icepool} | {of_floats} |", duration(seconds));
    }
    println!();
}
