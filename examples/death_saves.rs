//! A death-save track: three successes before three failures. A 1 fails twice, and a 20 wakes you.
//!
//!     cargo run --example death_saves

use oddsmith::{Dist, DistOf};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hero {
    Dying { successes: u8, failures: u8 },
    Dead,
    Stable,
    Awake,
}

fn main() -> oddsmith::Result<()> {
    let d20 = DistOf::from(Dist::die(20));
    let track = DistOf::constant(Hero::Dying { successes: 0, failures: 0 }).repeat(|hero| {
        let &Hero::Dying { successes, failures } = hero else { return None };
        Some(d20.map(|roll| match (roll, successes, failures) {
            (20, ..) => Hero::Awake,
            (10.., 2, _) => Hero::Stable,
            (10.., ..) => Hero::Dying { successes: successes + 1, failures },
            (1, _, 1) | (_, _, 2) => Hero::Dead,
            _ => Hero::Dying { successes, failures: failures + if *roll == 1 { 2 } else { 1 } },
        }))
    })?;

    for (end, chance) in track.state.iter() {
        println!("{end:?}: {chance}");
    }
    println!("Mean saves: {}", track.mean_steps);
    Ok(())
}
