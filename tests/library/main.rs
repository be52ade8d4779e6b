//! The library, through its public API.

mod answers;
mod api;
mod bonuses;
mod decisions;
mod dice;
mod dist;
mod duel;
mod excerpts;
mod forms;
mod fuzz_inputs;
mod grammar;
mod kdc;
mod kdc_sentences;
mod kdc_trees;
mod pools;
mod rpg;
mod turn;

use std::collections::BTreeMap;

use oddsmith::{BigRational, Dist, Format, Options, Style, Workbook};
use proptest::test_runner::{Config, RngSeed};

/// The same few hundred cases on every run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(40_000), failure_persistence: None, ..Config::with_cases(200) }
}

fn ratio(numerator: i64, denominator: i64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

/// A distribution worked out the plain way: a fraction for each outcome.
type Plain<T = i64> = BTreeMap<T, BigRational>;

fn tally<T: Ord>(branches: impl IntoIterator<Item = (T, BigRational)>) -> Plain<T> {
    let mut plain = Plain::new();
    branches.into_iter().for_each(|(outcome, chance)| *plain.entry(outcome).or_default() += chance);
    plain.retain(|_, chance| *chance != ratio(0, 1));
    plain
}

fn certain<T: Ord>(outcome: T) -> Plain<T> {
    Plain::from([(outcome, ratio(1, 1))])
}

fn follow<T, U: Ord>(first: &Plain<T>, next: impl Fn(&T) -> Plain<U>) -> Plain<U> {
    tally(
        first.iter().flat_map(|(outcome, chance)| {
            next(outcome).into_iter().map(move |(then, own)| (then, own * chance))
        }),
    )
}

fn plain(dist: &Dist) -> Plain {
    dist.iter().collect()
}

/// The first result of a file's JSON report.
fn result(file: &str) -> oddsmith::Result<serde_json::Value> {
    let workbook =
        Workbook::open(&["test.odds"], &Options::default(), &BTreeMap::from([("test.odds", file)]))?;
    let mut report: serde_json::Value =
        serde_json::from_str(&workbook.report(&Style::new(Format::Json))?.text).unwrap();
    Ok(report["results"][0].take())
}
