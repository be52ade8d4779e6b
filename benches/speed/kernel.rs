//! One thread, from a parsed question to its whole distribution and its mean. Nothing is kept between runs.

use std::hint::black_box;
use std::time::Instant;

use num_traits::ToPrimitive;
use oddsmith::wh40k::{Edition, Matchup};
use oddsmith::{BigRational, Dice};

use crate::floats::Chain;
use crate::{duration, icepool, median};

type InFloats = Option<fn() -> Chain>;

const WORKLOADS: [(&str, &str, InFloats); 10] = [
    (
        "horde",
        "60 @ BS3+ S4 AP-1 [Sustained Hits 1, Lethal Hits] vs 20x T5 Sv5+ W1 FNP5+",
        Some(Chain::horde),
    ),
    (
        "elite",
        "20 @ BS3+ S9 AP-3 D=D6+1 vs 10x T5 Sv2+ Inv4+ W3 FNP5+",
        Some(|| Chain::heavy_guns(20, 10, 3)),
    ),
    (
        "huge",
        "200 @ BS3+ S9 AP-3 D=D6+1 vs 20x T5 Sv2+ Inv4+ W6 FNP5+",
        Some(|| Chain::heavy_guns(200, 20, 6)),
    ),
    ("1000d6", "1000d6", None),
    ("100d100", "100d100", None),
    ("100d10kh50", "100d10kh50", None),
    ("matching", "matching(60d20)", None),
    ("straight", "straight(60d20)", None),
    ("beats", "beats(12d10, 12d10)", None),
    ("hand", "matching(draw(60, 8x 1..30))", None),
];

/// The median of the batches that fit in a tenth of a second. A batch is long enough for the clock not to count.
fn time<T>(work: impl Fn() -> T) -> f64 {
    let batch = |runs: u32| {
        let started = Instant::now();
        (0..runs).for_each(|_| drop(black_box(work())));
        started.elapsed().as_secs_f64() / f64::from(runs)
    };
    let (runs, started) = ((1e-4 / batch(3)).ceil() as u32, Instant::now());
    let batches = std::iter::repeat_with(|| batch(runs)).take_while(|_| started.elapsed().as_millis() < 100);
    median(batches.collect())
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

pub fn run() {
    println!(
        "| Workload | oddsmith | icepool | Times icepool's speed | `f64` | Times `f64`'s time |\n|---|---|---|---|---|---|"
    );
    for (name, question, in_floats) in WORKLOADS {
        let exact = parsed(question);
        let mean = exact().to_f64().unwrap();
        let of_icepool = icepool::beside(name, "", &[mean], || time(&exact));
        let of_floats = in_floats.map_or(" | ".into(), |chain| {
            let chain = chain();
            assert!((chain.mean_lost() - mean).abs() < 1e-5, "{name}: the floats have another mean");
            let round = |_| (time(|| black_box(&chain).mean_lost()), time(&exact));
            let (theirs, ratios) = (0..5).map(round).map(|(theirs, ours)| (theirs, ours / theirs)).unzip();
            format!("{} | {:.1}", duration(median(theirs)), median(ratios))
        });
        println!("| {name} | {of_icepool} | {of_floats} |");
    }
    println!();
}
