//! One side's attacks on the other, with each unit's phases together and like units as one.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::alike::{Group, groups, shared_switches};
use crate::answer::Label;
use crate::notation::joined;
use crate::order::Sorting;
use crate::report::answered::Answered;
use crate::report::digest::Digest;
use crate::report::view::Heading;
use crate::systems::wh40k::{Phase, Side};
use crate::workbook::{Case, Forms};

/// One matchup, with its place in a [`Matrix`].
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub case: &'a Case,
    pub digest: &'a Digest,
    pub attacker: usize,
    pub phase: usize,
    pub target: usize,
}

impl Entry<'_> {
    pub fn question(&self, forms: &Forms) -> String {
        if let Case::Attack(matchup) = self.case { forms.line(matchup) } else { self.case.title() }
    }

    /// Whether a player could do it, and it would do something.
    pub fn is_worth_naming(&self) -> bool {
        self.digest.has_effect() && !matches!(self.case, Case::Attack(matchup) if matchup.is_out_of_reach())
    }

    /// What its attackers cost in their list, however hurt they are.
    pub fn listed_points(&self) -> Option<u32> {
        let Case::Attack(matchup) = self.case else { return None };
        matchup
            .attackers
            .iter()
            .flat_map(Side::units)
            .map(|deployed| deployed.unit.points)
            .try_fold(0, |sum: u32, points| sum.checked_add(points?))
    }
}

/// Those that are worth naming, best first. Ties keep their order.
pub(super) fn ranked<'a, K: Ord>(
    entries: impl Iterator<Item = Entry<'a>>,
    by: impl Fn(&Entry<'a>) -> K,
) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> = entries.filter(Entry::is_worth_naming).collect();
    entries.order_by_key(|entry| Reverse(by(entry)));
    entries
}

pub(super) fn phase_name(phase: Option<Phase>) -> String {
    phase.map(|phase| phase.to_string()).unwrap_or_default()
}

/// A row or a column.
pub(super) struct Member {
    pub heading: Heading,
    /// One for each of the like units that it stands for.
    pub labels: Vec<Label>,
}

#[derive(Default)]
pub(super) struct Matrix<'a> {
    /// A system without phases has one, which is `None`.
    pub phases: Vec<Option<Phase>>,
    pub situation: String,
    /// The switches that are on the name of the attackers' army, and on that of the targets'.
    switches: [String; 2],
    pub attackers: Vec<Member>,
    pub targets: Vec<Member>,
    /// By attacker, phase and target.
    entries: Vec<Vec<Vec<Entry<'a>>>>,
}

/// An attacker's cases and digests in each phase.
type Row<'a> = Vec<(&'a [Case], &'a [Digest])>;

fn rows<'a>(grids: &[Answered<'a>]) -> (Vec<&'a Label>, Vec<Row<'a>>) {
    let (mut labels, mut rows, mut places) = (Vec::new(), Vec::<Row>::new(), HashMap::new());
    for (phase, grid) in grids.iter().enumerate() {
        for (cases, digests) in grid.grid.cases.chunks(grid.grid.columns).zip(grid.rows()) {
            let label = &digests[0].about.attacker;
            let known = places.get(label).copied().filter(|&row: &usize| rows[row][phase].1.is_empty());
            let row = known.unwrap_or_else(|| {
                labels.push(label);
                rows.push(vec![(&[], &[]); grids.len()]);
                rows.len() - 1
            });
            places.insert(label, row);
            rows[row][phase] = (cases, digests);
        }
    }
    (labels, rows)
}

fn is_alike(a: &Digest, b: &Digest) -> bool {
    a.failure.is_none() && a.link.is_none() && a.has_same_figures(b)
}

impl<'a> Matrix<'a> {
    pub fn of(grids: &[Answered<'a>]) -> Self {
        let Some(first) = grids.first() else { return Self::default() };
        let (row_labels, rows) = rows(grids);
        let attackers = groups(&row_labels, |a, b| {
            let mut phases = rows[a].iter().zip(&rows[b]).map(|(a, b)| (a.1, b.1));
            phases.all(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b)))
        });
        let column_labels: Vec<_> = (0..first.grid.columns).map(|column| first.target(column)).collect();
        let column_labels: Vec<_> = column_labels.iter().collect();
        let targets = groups(&column_labels, |a, b| {
            grids.iter().flat_map(Answered::rows).all(|row| is_alike(&row[a], &row[b]))
        });

        let mut entries = vec![vec![Vec::new(); grids.len()]; attackers.len()];
        for (attacker, group) in attackers.iter().enumerate() {
            for (phase, (cases, digests)) in rows[group.members[0]].iter().enumerate() {
                for (target, column) in targets.iter().map(|group| group.members[0]).enumerate() {
                    if let (Some(case), Some(digest)) = (cases.get(column), digests.get(column)) {
                        entries[attacker][phase].push(Entry { case, digest, attacker, phase, target });
                    }
                }
            }
        }
        let members = |groups: Vec<Group>, labels: &[&Label]| {
            let member = |group: Group| Member {
                heading: group.heading,
                labels: group.members.iter().map(|&member| labels[member].clone()).collect(),
            };
            groups.into_iter().map(member).collect()
        };
        Self {
            phases: grids.iter().map(|grid| grid.grid.phase).collect(),
            situation: first.digests[0].about.situation.clone(),
            switches: [&row_labels, &column_labels].map(|it| shared_switches(it).unwrap_or_default().into()),
            attackers: members(attackers, &row_labels),
            targets: members(targets, &column_labels),
            entries,
        }
    }

    /// For each phase, its matchup with each target.
    pub fn row(&self, attacker: usize) -> &[Vec<Entry<'a>>] {
        &self.entries[attacker]
    }

    pub fn column(&self, target: usize) -> impl Iterator<Item = Entry<'a>> {
        self.entries.iter().flatten().filter_map(move |row| row.get(target).copied())
    }

    pub fn all(&self) -> impl Iterator<Item = Entry<'a>> {
        self.entries.iter().flatten().flatten().copied()
    }

    /// `Attackers vs targets`, by these names.
    pub fn meeting(&self, names: [&str; 2]) -> String {
        joined(names.iter().zip(&self.switches).map(|(name, switches)| format!("{name}{switches}")), " vs ")
    }

    /// A title with the situation after it.
    pub fn titled(&self, title: String) -> String {
        if self.situation.is_empty() { title } else { format!("{title}, with {}", self.situation) }
    }
}

/// A unit of one side, or several like ones, in its attacks and under the other side's.
pub(super) struct SideUnit<'a> {
    pub heading: Heading,
    pub label: &'a Label,
    pub row: Option<usize>,
    pub column: Option<usize>,
}

/// The units of the side that makes the `attacks`, and that the `replies` are made on.
pub(super) fn side_units<'a>(attacks: &'a Matrix, replies: &'a Matrix) -> Vec<SideUnit<'a>> {
    let each = |members: &'a [Member]| {
        let places = members.iter().enumerate();
        places.flat_map(|(place, member)| member.labels.iter().map(move |label| (label, place)))
    };
    let mut columns: HashMap<_, _> =
        each(&replies.targets).map(|(label, at)| (&label.bare_name, at)).collect();
    let mut units: Vec<_> = each(&attacks.attackers)
        .map(|(label, row)| (label, Some(row), columns.get(&label.bare_name).copied()))
        .collect();
    for (label, ..) in &units {
        columns.remove(&label.bare_name);
    }
    let unarmed = each(&replies.targets).filter(|(label, _)| columns.contains_key(&label.bare_name));
    units.extend(unarmed.map(|(label, column)| (label, None, Some(column))));

    let labels: Vec<_> = units.iter().map(|unit| unit.0).collect();
    let found = groups(&labels, |a, b| (units[a].1, units[a].2) == (units[b].1, units[b].2));
    let unit = |group: Group| {
        let (label, row, column) = units[group.members[0]];
        SideUnit { heading: group.heading, label, row, column }
    };
    found.into_iter().map(unit).collect()
}
