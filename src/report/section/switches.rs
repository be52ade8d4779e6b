//! The few switches and stratagems that matter most when two sides meet.

use std::cmp::Reverse;
use std::collections::HashSet;

use num_rational::BigRational;
use num_traits::Signed;

use super::further::FurtherAnswers;
use super::matrix::{Entry, Matrix, phase_name};
use crate::answer::{Extra, SwitchOff};
use crate::dist::sum;
use crate::notation::figure::{amount, change, ratio};
use crate::order::Sorting;
use crate::report::measure::Measure;
use crate::report::view::Table;

const FEW_A_SIDE: usize = 3;

/// The matchups in which switches are worth trying. A switch tends to change most where most damage is done,
/// so these are the best of each attacker in each phase, and of each switch.
pub(super) fn worth_trying<'a>(matrix: &Matrix<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::from_iter(matrix.all());
    entries.order_by_key(|entry| Reverse(entry.digest.get(Measure::Damage)));
    let (mut rows, mut switches) = (HashSet::new(), HashSet::new());
    entries.retain(|entry| {
        let mut is_first = false;
        for switch in &entry.digest.about.switches_off {
            is_first |= rows.insert((entry.attacker, entry.phase)) | switches.insert(&switch.name);
        }
        is_first
    });
    entries
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Switches,
    Stratagems,
}

struct Use<'a> {
    switch: &'a SwitchOff,
    matrix: &'a Matrix<'a>,
    entry: Entry<'a>,
    added: &'a BigRational,
}

/// Each switch of a side in its best use, and the greatest gain first. A stratagem's is for each CP.
fn best_uses<'a>(
    attacks: &'a Matrix,
    replies: &'a Matrix,
    further: &'a FurtherAnswers,
    kind: Kind,
) -> Vec<Use<'a>> {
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
    uses.retain(|found| found.switch.command_points.is_some() == (kind == Kind::Stratagems));
    uses.order_by_key(|found| -found.switch.damage_per_cp().unwrap_or(found.added.clone()).abs());
    let mut seen = HashSet::new();
    uses.retain(|found| seen.insert(&found.switch.name));
    uses.truncate(FEW_A_SIDE);
    uses
}

pub(super) fn switches(
    sides: &[String; 2],
    [forth, back]: [&Matrix; 2],
    further: &FurtherAnswers,
    kind: Kind,
) -> Option<Table> {
    let mut rows = Vec::new();
    for (side, [attacks, replies]) in sides.iter().zip([[forth, back], [back, forth]]) {
        for Use { switch, matrix, entry, added } in best_uses(attacks, replies, further, kind) {
            let [attacker, target] = [&matrix.attackers[entry.attacker], &matrix.targets[entry.target]];
            let Some(before) = entry.digest.get(Measure::Damage) else { continue };
            let [before, after] = [before, &sum(before, added)].map(|wounds| amount(wounds, 1));
            let mut row = vec![
                switch.tagged(),
                side.clone(),
                format!(
                    "{} vs {}, {}",
                    attacker.heading.name,
                    target.heading.name,
                    phase_name(matrix.phases[entry.phase])
                ),
                format!("{} ({before} off, {after} on)", change(added, |wounds| amount(wounds, 1))),
            ];
            row.extend(switch.damage_per_cp().map(|each| change(&each, |wounds| amount(wounds, 1))));
            rows.push(row);
        }
    }
    let (title, columns): (_, &[_]) = match kind {
        Kind::Switches => ("Switches that matter most", &["Switch", "Whose", "Best use", "Wounds"]),
        Kind::Stratagems => ("Best stratagems", &["Stratagem", "Whose", "Best use", "Wounds", "For each CP"]),
    };
    (!rows.is_empty()).then(|| Table::new(title, columns, rows))
}
