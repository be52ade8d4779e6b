//! The best way to make several choices, some of which are the attackers' and some the target's.

use super::slot::Role;
use crate::error::{Result, beyond};
use crate::order::Sorting;

/// Up to this many combinations of choices are all tried. Past it, each choice is made in turn.
pub(crate) const MOST_COMBINATIONS: u64 = 64;

/// Each costs a whole matchup.
const MOST_CHOICES: u64 = 1_000;

/// How the choices were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Search {
    NotNeeded,
    /// The attackers choose first, knowing that the target then makes its best reply.
    EveryCombination,
    /// Each is the best with those before it as chosen, and the first of each after it.
    InTurn,
}

/// Whose a choice is, and in how many ways it can be made.
pub(crate) type Ways = (Role, usize);

/// The way that is picked for each of the `choices`. Attackers want the `value` high, and the target wants it low.
pub(crate) fn best_picks<V: Ord>(
    choices: &[Ways],
    value: impl Fn(&[usize]) -> Result<V>,
) -> Result<(Vec<usize>, Search)> {
    let count = |&choice: &usize| choices[choice].1 as u64;
    let mut open: Vec<_> = (0..choices.len()).filter(|choice| count(choice) > 1).collect();
    open.order_by_key(|&choice| choices[choice].0 == Role::Target);
    beyond("choices among abilities", open.iter().map(count).sum(), MOST_CHOICES)?;
    let mut picks = vec![0; choices.len()];
    match open.iter().map(count).fold(1, u64::saturating_mul) {
        1 => Ok((picks, Search::NotNeeded)),
        ..=MOST_COMBINATIONS => Ok((best(picks, &open, choices, &value)?.1, Search::EveryCombination)),
        _ => {
            for choice in open {
                picks = best(picks, &[choice], choices, &value)?.1;
            }
            Ok((picks, Search::InTurn))
        }
    }
}

/// The value and the `picks`, once the `open` choices are made in order. The first way wins a tie.
fn best<V: Ord>(
    mut picks: Vec<usize>,
    open: &[usize],
    choices: &[Ways],
    value: &impl Fn(&[usize]) -> Result<V>,
) -> Result<(V, Vec<usize>)> {
    let Some((&next, rest)) = open.split_first() else { return Ok((value(&picks)?, picks)) };
    let ((role, ways), mut found) = (choices[next], best(picks.clone(), rest, choices, value)?);
    for pick in 1..ways {
        picks[next] = pick;
        let other = best(picks.clone(), rest, choices, value)?;
        let is_better = if role == Role::Target { other.0 < found.0 } else { other.0 > found.0 };
        if is_better {
            found = other;
        }
    }
    Ok(found)
}
