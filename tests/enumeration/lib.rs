//! Checks the 40k engine against a plain die-by-die enumerator that shares no code with it.
//!
//! `ODDSMITH_CASES=20000 cargo test -p enumeration` tries more matchups.
//!
//! To teach it an effect or a condition: declare it in `effect`, write it in `spelling`, apply it in its
//! step or in `condition`, and list it in `catalogue` to be drawn and in `coverage` to prove that it is.

#![cfg(test)]

mod ability;
mod batch;
mod case;
mod catalogue;
mod chance;
mod characteristics;
mod compare;
mod condition;
mod coverage;
mod damage;
mod dice;
mod effect;
mod fight;
mod generate;
mod hazard;
mod keyword;
mod library;
mod mortal;
mod once;
mod place;
mod print;
mod profile;
mod properties;
mod random;
mod rolls;
mod save;
mod scope;
mod shares;
mod shrink;
mod side;
mod situation;
mod spelling;
mod stages;
mod state;
mod target;
mod test;

use std::ops::Range;
use std::sync::LazyLock;

use oddsmith::wh40k::Edition;

use crate::ability::Ability;
use crate::case::{Case, Form};
use crate::compare::{compare, compare_file};
use crate::random::Random;
use crate::shrink::shrink;

const DEFAULT_CASES: u64 = 1400;
const FAILURES_SHOWN: usize = 8;

fn seeds() -> Range<u64> {
    0..std::env::var("ODDSMITH_CASES")
        .map_or(DEFAULT_CASES, |count| count.parse().expect("a number of cases"))
}

fn cases() -> impl Iterator<Item = Case> {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| seeds().map(|seed| Random(seed).case()).collect());
    CASES.iter().cloned()
}

fn cases_with_an_ability() -> impl Iterator<Item = (Case, Ability)> {
    let named = cases().zip(seeds()).filter(|(case, _)| case.form == Form::NamedUnits && case.can_be_built());
    named.map(|(case, seed)| (case.clone(), Random(seed).ability(&case)))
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
fn ability_lines_match_the_enumerator() {
    let mut failures = Vec::new();
    let editions = [Edition::Tenth, Edition::Eleventh].into_iter().cycle();
    for ((case, ability), edition) in cases_with_an_ability().zip(editions) {
        let check = |case: &Case| compare_file(&ability.file(case), &ability.apply(case, edition), edition);
        if failures.len() < FAILURES_SHOWN && check(&case).is_err() {
            let case = shrink(case, |case| check(case).is_err());
            failures.push(format!("\n{edition:?}\n{}\n{}\n", ability.file(&case), check(&case).unwrap_err()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn tenth_edition_matches_the_enumerator() {
    check_every_case(Edition::Tenth);
}

#[test]
fn eleventh_edition_matches_the_enumerator() {
    check_every_case(Edition::Eleventh);
}

#[test]
fn many_kinds_of_held_wounds_match_the_enumerator() {
    // The enumerator keeps every order of held wounds, and takes a minute over some later seeds.
    for seed in 0..seeds().end / 100 {
        let case = Random(seed).case_with_held_wounds();
        compare(&case, Edition::Tenth).unwrap_or_else(|fault| panic!("{case}\n{fault}"));
    }
}

#[test]
fn lost_keywords_match_the_enumerator() {
    for seed in 0..seeds().end / 20 {
        let case = Random(seed).case_with_keywords_to_lose();
        for edition in [Edition::Tenth, Edition::Eleventh] {
            compare(&case, edition).unwrap_or_else(|fault| panic!("{edition:?}\n{case}\n{fault}"));
        }
    }
}
