//! The fewest of an attacker that destroy a target often enough.

use num_rational::BigRational;

use crate::error::{Budget, Error, ErrorKind, Result};
use crate::systems::wh40k::{Edition, Matchup, Part};

/// The count that is needed, and the matchup with that many. It fails if that would be past a limit.
pub(crate) fn how_many(
    matchup: &Matchup,
    wanted: &BigRational,
    edition: Edition,
    budget: &Budget,
) -> Result<(u32, Matchup)> {
    // `None` if it is too few. A count that is past a limit is not, since any more would be too.
    let attempt = |count: u32| match times(matchup, count).resolve_with(edition, budget) {
        Ok(odds) => match odds.destroyed() {
            Some(_) if count > 1 && odds.damage().max() == 0 => Err(harmless()),
            Some(destroyed) => Ok((destroyed >= *wanted).then_some(Ok(()))),
            None => Err(Error::invalid("the target has no Wounds, so it cannot be destroyed")
                .help("add them, as in `W2`")),
        },
        Err(error) if error.kind() == ErrorKind::Limit => Ok(Some(Err(error))),
        Err(error) => Err(error),
    };
    let (mut too_few, mut enough) = (0, 1);
    let mut found = loop {
        match attempt(enough)? {
            Some(found) => break found,
            // No limit stops a weapon that cannot attack.
            None => (too_few, enough) = (enough, enough.checked_mul(2).ok_or_else(harmless)?),
        }
    };
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        match attempt(middle)? {
            Some(nearer) => (enough, found) = (middle, nearer),
            None => too_few = middle,
        }
    }
    let out_of_reach = |error: Error| {
        let limit = &error.diagnostics()[0].message;
        Error::new(ErrorKind::Limit, format!("{too_few} are too few, and one more is {limit}"))
    };
    found
        .map(|()| (enough, times(matchup, enough)))
        .map_err(|error| if too_few > 0 { out_of_reach(error) } else { error })
}

fn harmless() -> Error {
    Error::invalid("no number is enough, since these attacks cannot hurt the target")
}

/// Weapons fire together, and units one after another.
fn times(matchup: &Matchup, count: u32) -> Matchup {
    let mut matchup = matchup.clone();
    for part in matchup.attackers.iter_mut().flat_map(|side| &mut side.parts) {
        match part {
            Part::Weapon(weapon) => weapon.count = weapon.count.saturating_mul(count),
            Part::Unit(deployed) => deployed.count = deployed.count.saturating_mul(count),
            Part::Model(_) => {}
        }
    }
    matchup
}
