//! The few switches that matter most when two sides meet.

use num_rational::BigRational;
use num_traits::Signed;

use super::further::FurtherAnswers;
use super::matrix::{Entry, Matrix, phase_name};
use crate::answer::{Extra, SwitchOff};
use crate::dist::{difference, sum};
use crate::notation::figure::{amount, change, ratio};
use crate::report::measure::Measure;
use crate::report::view::Table;

const FEW_A_SIDE: usize = 3;

/// For each attacker in each phase, the matchup that options change most.
pub(super) fn most_changed<'a>(matrix: &Matrix<'a>) -> Vec<Entry<'a>> {
    let rows = (0..matrix.attackers.len()).flat_map(|attacker| matrix.row(attacker));
    let change = |entry: &Entry| {
        Some(difference(entry.digest.get(Measure::WithOptions)?, entry.digest.get(Measure::Damage)?).abs())
    };
    let most = rows.filter_map(|row| row.iter().max_by_key(|entry| change(entry)));
    most.filter(|entry| change(entry).is_some()).copied().collect()
}

struct Use<'a> {
    switch: &'a SwitchOff,
    matrix: &'a Matrix<'a>,
    entry: Entry<'a>,
    added: &'a BigRational,
}

/// Each switch of a side in its best use, and the greatest gain first.
fn best_uses<'a>(attacks: &'a Matrix, replies: &'a Matrix, further: &'a FurtherAnswers) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for (matrix, defends) in [(attacks, false), (replies, true)] {
        for entry in matrix.all() {
            for switch in further.switches(&entry).iter().filter(|switch| switch.defends == defends) {
                if let Extra::Found(added) = &switch.damage
                    && added.is_negative() == defends
                    && added.abs() >= ratio(1, 20)
                {
                    uses.push(Use { switch, matrix, entry, added });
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
    further: &FurtherAnswers,
) -> Option<Table> {
    let mut rows = Vec::new();
    for (side, [attacks, replies]) in sides.iter().zip([[forth, back], [back, forth]]) {
        for Use { switch, matrix, entry, added } in best_uses(attacks, replies, further) {
            let [attacker, target] = [&matrix.attackers[entry.attacker], &matrix.targets[entry.target]];
            let Some(before) = entry.digest.get(Measure::Damage) else { continue };
            let [before, after] = [before, &sum(before, added)].map(|wounds| amount(wounds, 1));
            rows.push(vec![
                switch.name.clone(),
                side.clone(),
                format!(
                    "{} vs {}, {}",
                    attacker.heading.name,
                    target.heading.name,
                    phase_name(matrix.phases[entry.phase])
                ),
                format!("{} ({before} off, {after} on)", change(added, |wounds| amount(wounds, 1))),
            ]);
        }
    }
    let columns = ["Switch", "Whose", "Best use", "Wounds"];
    (!rows.is_empty()).then(|| Table::new("Switches that matter most", &columns, rows))
}
