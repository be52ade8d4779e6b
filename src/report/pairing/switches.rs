//! The few switches that matter most when two sides meet.

use num_rational::BigRational;
use num_traits::Signed;

use super::matrix::{Matrix, Spot};
use super::second_look::SecondLook;
use crate::answer::{Extra, SwitchOff};
use crate::dist::sum;
use crate::notation::figure::{amount, change, ratio};
use crate::report::view::Table;

const FEW_A_SIDE: usize = 3;

/// For each attacker in each phase, the matchup that options change most.
pub(super) fn most_changed<'a>(matrix: &Matrix<'a>) -> Vec<Spot<'a>> {
    let rows = (0..matrix.attackers.len()).flat_map(|attacker| matrix.row(attacker));
    let most = rows.filter_map(|row| row.iter().max_by_key(|spot| spot.glance().gain_with_options.abs()));
    most.filter(|spot| !spot.glance().tile.with_options.is_empty()).copied().collect()
}

struct Use<'a> {
    switch: &'a SwitchOff,
    matrix: &'a Matrix<'a>,
    spot: Spot<'a>,
    added: &'a BigRational,
}

/// Each switch of a side in its best use, and the greatest gain first.
fn best_uses<'a>(attacks: &'a Matrix, replies: &'a Matrix, again: &'a SecondLook) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for (matrix, defends) in [(attacks, false), (replies, true)] {
        for spot in matrix.all() {
            for switch in again.switches(&spot).iter().filter(|switch| switch.defends == defends) {
                if let Extra::Found(added) = &switch.damage
                    && added.is_negative() == defends
                    && added.abs() >= ratio(1, 20)
                {
                    uses.push(Use { switch, matrix, spot, added });
                }
            }
        }
    }
    uses.sort_by_cached_key(|found| -found.added.abs());
    let mut seen = std::collections::HashSet::new();
    uses.retain(|found| seen.insert(&found.switch.name));
    uses.truncate(FEW_A_SIDE);
    uses
}

pub(super) fn switches(
    sides: &[String; 2],
    [forth, back]: [&Matrix; 2],
    again: &SecondLook,
) -> Option<Table> {
    let mut rows = Vec::new();
    for (side, [attacks, replies]) in sides.iter().zip([[forth, back], [back, forth]]) {
        for Use { switch, matrix, spot, added } in best_uses(attacks, replies, again) {
            let [attacker, target] = [&matrix.attackers[spot.attacker], &matrix.targets[spot.target]];
            let before = &spot.glance().mean;
            let [before, after] = [before, &sum(before, added)].map(|wounds| amount(wounds, 1));
            rows.push(vec![
                switch.name.clone(),
                side.clone(),
                format!(
                    "{} vs {}, {}",
                    attacker.heading.name, target.heading.name, matrix.phases[spot.phase]
                ),
                format!("{} ({before} off, {after} on)", change(added, |wounds| amount(wounds, 1))),
            ]);
        }
    }
    let columns = ["Switch", "Whose", "Best use", "Wounds"];
    (!rows.is_empty()).then(|| Table::new("Switches that matter most", &columns, rows))
}
