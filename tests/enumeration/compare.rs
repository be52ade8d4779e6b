//! Sets the library's answers beside the enumerator's.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Display;

use num_rational::BigRational;
use num_traits::Zero;
use oddsmith::wh40k::{Edition, Stage};
use serde_json::Value;

use crate::case::Case;
use crate::chance::certain;
use crate::fight::fight;
use crate::target::{Hurt, Target};
use crate::{hazard, library, stages};

pub const STAGES: [Stage; 4] = [Stage::Attacks, Stage::Hits, Stage::Wounds, Stage::Unsaved];

pub type Verdict = Result<(), Box<dyn Error>>;

pub fn compare(case: &Case, edition: Edition) -> Verdict {
    if !case.can_be_built() {
        return compare_file(&case.to_string(), case, edition);
    }
    let odds = library::resolve(case, edition)?;
    let ending = fight(case, edition);
    let target = Target::new(case);
    let can_die = target.can_die();

    let damage = |hurt: &Hurt| hurt.iter().sum();
    same_table("damage", odds.damage().iter(), ending.hurt.table(damage))?;

    let slain = |hurt: &Hurt| (target.members.len() - target.living(hurt).count()) as i32;
    let expected = if can_die { ending.hurt.table(slain) } else { Vec::new() };
    same_table("slain", odds.slain().iter().flat_map(|slain| slain.iter()), expected)?;

    let destroyed = ending.hurt.mean(|hurt| target.living(hurt).next().is_none().into());
    same_values("destroyed", odds.destroyed(), can_die.then_some(destroyed))?;

    let deaths =
        target.characters().map(|model| ending.hurt.mean(|hurt| (!target.is_alive(hurt, model)).into()));
    same_values("characters", odds.characters().into_iter().map(|fate| fate.dies), deaths)?;

    let mut shares: Vec<_> = odds
        .shares()
        .into_iter()
        .map(|share| (share.weapon.name().unwrap_or_default().to_string(), share.mean_damage))
        .collect();
    shares.sort();
    let (shares, of_effects): (Vec<_>, _) = shares.into_iter().partition(|(name, _)| name.starts_with("Arm"));
    // A weapon that never fires has no share, or one of nothing.
    let counts = |(_, share): &(String, BigRational)| !share.is_zero();
    same_table(
        "shares",
        shares.into_iter().filter(counts),
        ending.shares.by_name.into_iter().filter(counts),
    )?;
    let of_effects: BigRational = of_effects.into_iter().map(|(_, share)| share).sum();
    same_values("the effects' share", [of_effects], [ending.shares.of_effects])?;

    let hazard = odds.hazard().map_or(certain(0).table(|&none| none), |hazard| hazard.iter().collect());
    same_table("hazard", hazard, hazard::mortal_wounds(case, edition).table(|&wounds| wounds))?;

    for stage in STAGES {
        let expected = stages::count(case, edition, stage).table(|&count| count);
        same_table(&format!("{stage:?}"), odds.stage(stage)?.iter(), expected)?;
    }
    same_values("wasted", [odds.wasted()?], [ending.wasted])
}

/// Checks a file's damage and stages against a case that means the same.
pub fn compare_file(file: &str, case: &Case, edition: Edition) -> Verdict {
    let report = library::report(file, edition)?;
    let damage = fight(case, edition).hurt.table(|hurt| hurt.iter().sum());
    same_table("damage", table(&report["damage"]), damage)?;
    for stage in STAGES {
        let name = format!("{stage:?}").to_lowercase();
        let expected = stages::count(case, edition, stage).table(|&count| count);
        same_table(&name, table(&report["stages"][&name]), expected)?;
    }
    Ok(())
}

fn table(distribution: &Value) -> BTreeMap<i64, BigRational> {
    let row = |(value, chance): (&String, &Value)| {
        (value.parse().unwrap(), chance.as_str().unwrap().parse().unwrap())
    };
    distribution["pmf"].as_object().into_iter().flatten().map(row).collect()
}

fn same_table<T: Display>(
    what: &str,
    library: impl IntoIterator<Item = (T, BigRational)>,
    enumerated: impl IntoIterator<Item = (T, BigRational)>,
) -> Verdict {
    let row = |(value, chance)| format!("{value}: {chance}");
    same_values(what, library.into_iter().map(row), enumerated.into_iter().map(row))
}

fn same_values<T: ToString>(
    what: &str,
    library: impl IntoIterator<Item = T>,
    enumerated: impl IntoIterator<Item = T>,
) -> Verdict {
    let library: Vec<_> = library.into_iter().map(|value| value.to_string()).collect();
    let enumerated: Vec<_> = enumerated.into_iter().map(|value| value.to_string()).collect();
    if library == enumerated {
        Ok(())
    } else {
        Err(format!("{what}\n   library: {library:?}\nenumerated: {enumerated:?}").into())
    }
}
