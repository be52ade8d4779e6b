//! Checks the 40k engine against a plain die-by-die enumerator that shares no code with it.
//!
//! `ODDSMITH_CASES=20000 cargo test --test enumeration` tries more matchups.
//!
//! To teach it an effect or a condition: declare it in `effect`, write it in `spelling`, apply it in
//! `profile` or `scope`, and list it in `catalogue` to be drawn and in `coverage` to prove that it is.

mod batch;
mod case;
mod catalogue;
mod chance;
mod compare;
mod coverage;
mod dice;
mod effect;
mod fight;
mod generate;
mod hazard;
mod keyword;
mod library;
mod place;
mod print;
mod profile;
mod properties;
mod random;
mod rolls;
mod scope;
mod shares;
mod shrink;
mod side;
mod spelling;
mod stages;
mod state;
mod target;

use std::ops::Range;
use std::sync::LazyLock;

use oddsmith::wh40k::Edition;

use crate::case::Case;
use crate::compare::compare;
use crate::random::Random;
use crate::shrink::shrink;

const DEFAULT_CASES: u64 = 1000;
const FAILURES_SHOWN: usize = 8;

fn seeds() -> Range<u64> {
    0..std::env::var("ODDSMITH_CASES")
        .map_or(DEFAULT_CASES, |count| count.parse().expect("a number of cases"))
}

fn cases() -> impl Iterator<Item = Case> {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| seeds().map(|seed| Random(seed).case()).collect());
    CASES.iter().cloned()
}

fn check_every_case(edition: Edition) {
    let fails = |case: &Case| compare(case, edition).is_err();
    let mut report = String::new();
    for case in cases().filter(fails).take(FAILURES_SHOWN) {
        let case = shrink(case, fails);
        report += &format!("\n{case}\n{}\n", compare(&case, edition).unwrap_err());
    }
    assert!(report.is_empty(), "{edition:?}{report}");
}

#[test]
fn tenth_edition_matches_the_enumerator() {
    check_every_case(Edition::Tenth);
}

#[test]
fn eleventh_edition_matches_the_enumerator() {
    check_every_case(Edition::Eleventh);
}
