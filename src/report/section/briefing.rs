//! What to point at each of their units, and what to do with each of ours.

use std::cmp::Reverse;
use std::collections::HashSet;

use num_rational::BigRational;

use super::alike::stem;
use super::further::FurtherAnswers;
use super::grid::target_heading;
use super::marks;
use super::matrix::{Entry, Matrix, Member, SideUnit, phase_name, ranked};
use crate::notation::figure::{amount, decimal, ratio};
use crate::notation::joined;
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::view::{Brief, Heading, Pick, Picks};
use crate::systems::wh40k::Phase;
use crate::workbook::Forms;

/// What a column says of its picks.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Enough,
    Answer,
    Bargain,
    Role,
    Target,
    Threat,
}

impl Kind {
    fn legend(self) -> Option<&'static str> {
        match self {
            Self::Enough => Some("Enough: an even chance or better to destroy it in one activation."),
            Self::Role => {
                Some("Keep it for: the target where it does the greatest share of what the army can do.")
            }
            _ => None,
        }
    }
}

struct Column<'a> {
    title: &'static str,
    kind: Kind,
    /// One for each unit.
    entries: Vec<Option<Entry<'a>>>,
}

/// The matchups that a brief will name.
pub(super) struct Shortlist<'a> {
    units: Vec<Heading>,
    columns: Vec<Column<'a>>,
}

/// Only the first of those whose `member` has one name but for its number, since a twin is no second choice.
fn unlike<'a, 'm>(mut entries: Vec<Entry<'a>>, member: impl Fn(&Entry) -> &'m Member) -> Vec<Entry<'a>> {
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(stem(&member(entry).labels[0].name)));
    entries
}

fn strongest<'a>(matrix: &Matrix<'a>, target: Option<usize>, phase: usize) -> Vec<Entry<'a>> {
    let entries = target.into_iter().flat_map(|target| matrix.column(target));
    let entries = ranked(entries.filter(|entry| entry.phase == phase), |entry| &entry.digest.as_attacker);
    unlike(entries, |entry| &matrix.attackers[entry.attacker])
}

/// Those with an even chance to destroy the target at once: the cheapest first, and then the least overkill.
fn enough<'a>(matrix: &Matrix<'a>, target: usize) -> Vec<Entry<'a>> {
    let is_enough = |entry: &Entry| entry.digest.get(Measure::Destroyed).is_some_and(|it| *it >= ratio(1, 2));
    let cost = |entry: &Entry<'a>| (entry.listed_points().unwrap_or(u32::MAX), &entry.digest.as_attacker);
    ranked(matrix.column(target).filter(is_enough), |entry| Reverse(cost(entry)))
}

fn is_lost_fight(digest: &Digest) -> bool {
    digest.get(Measure::Back).or(digest.get(Measure::First)) > digest.get(Measure::Damage)
}

/// What all the attackers would do to a target, each in its better phase.
fn total_damage(matrix: &Matrix, target: usize) -> BigRational {
    let of = |(attacker, member): (usize, &Member)| {
        let entries = matrix.row(attacker).iter().filter_map(|row| row.get(target));
        let best =
            entries.filter(|it| it.is_worth_naming()).filter_map(|it| it.digest.get(Measure::Damage)).max();
        Some(best? * ratio(member.heading.count as i64, 1))
    };
    matrix.attackers.iter().enumerate().filter_map(of).sum()
}

impl<'a> Shortlist<'a> {
    /// For each target: the cheapest attacker that is enough, the strongest ones in each phase, and the best for its points.
    pub fn of_answers(attacks: &Matrix<'a>) -> Self {
        let targets = 0..attacks.targets.len();
        let with_size_only = |target| {
            let mut heading = target_heading(attacks, target);
            heading.stats.truncate(1);
            heading
        };
        let mut list = Self { units: targets.clone().map(with_size_only).collect(), columns: Vec::new() };
        if attacks.attackers.len() > 1 {
            list.add(&["Cheapest that is enough"], Kind::Enough, |target| enough(attacks, target));
        }
        for (phase, name) in attacks.phases.iter().enumerate() {
            let titles: &[_] = match name {
                Some(Phase::Shooting) => &["Best shooting", "Next best shooting"],
                Some(Phase::Melee) if phase > 0 => &["Best in melee"],
                Some(Phase::Melee) => &["Best in melee", "Next best in melee"],
                None => &["Best answer", "Next best", "Third"],
            };
            list.add(titles, Kind::Answer, |target| strongest(attacks, Some(target), phase));
        }
        let has_points = attacks
            .all()
            .all(|entry| !entry.digest.has_effect() || entry.digest.get(Measure::PerPoints).is_some());
        if has_points && attacks.attackers.len() > 1 {
            let bargains =
                |target| ranked(attacks.column(target), |entry| entry.digest.get(Measure::PerPoints));
            list.add(&["Best for its points"], Kind::Bargain, bargains);
        }
        list
    }

    /// For each of the `units`: what to keep it for, its best targets in each phase, and what threatens it most.
    pub fn of_uses(units: &[SideUnit], attacks: &Matrix<'a>, replies: &Matrix<'a>) -> Self {
        let mut list =
            Self { units: units.iter().map(|unit| unit.heading.clone()).collect(), columns: Vec::new() };
        let has_roles =
            attacks.attackers.len() > 1 && attacks.targets.len() > 1 && attacks.phases[0].is_some();
        if has_roles {
            let totals: Vec<_> =
                (0..attacks.targets.len()).map(|target| total_damage(attacks, target)).collect();
            let share =
                |entry: &Entry| entry.digest.get(Measure::Damage).map(|it| it / &totals[entry.target]);
            list.add(&["Keep it for"], Kind::Role, |unit| {
                let entries = units[unit].row.into_iter().flat_map(|row| attacks.row(row)).flatten();
                ranked(entries.copied().filter(|entry| !is_lost_fight(entry.digest)), share)
            });
        }
        for (phase, name) in attacks.phases.iter().enumerate() {
            let titles: &[_] = match name {
                Some(Phase::Shooting) if has_roles => &["Shoot at"],
                Some(Phase::Shooting) => &["Shoot at", "Or at"],
                Some(Phase::Melee) => &["Best to fight"],
                None => &["Point it at", "Or at"],
            };
            list.add(titles, Kind::Target, |unit| {
                let entries = units[unit].row.into_iter().flat_map(|row| &attacks.row(row)[phase]);
                unlike(ranked(entries.copied(), |entry| &entry.digest.as_target), |entry| {
                    &attacks.targets[entry.target]
                })
            });
        }
        for (phase, name) in replies.phases.iter().enumerate() {
            let titles: &[_] = match name {
                Some(Phase::Shooting) => &["Threat: shooting"],
                Some(Phase::Melee) => &["Threat: melee"],
                None => &["Worst threat", "Next threat"],
            };
            list.add(titles, Kind::Threat, |unit| strongest(replies, units[unit].column, phase));
        }
        list
    }

    /// A column for each place in the units' `ranking`s, unless it would be empty.
    fn add(&mut self, titles: &[&'static str], kind: Kind, ranking: impl Fn(usize) -> Vec<Entry<'a>>) {
        let rankings: Vec<_> = (0..self.units.len()).map(ranking).collect();
        for (place, &title) in titles.iter().enumerate() {
            let entries: Vec<_> = rankings.iter().map(|ranking| ranking.get(place).copied()).collect();
            if entries.iter().any(Option::is_some) {
                self.columns.push(Column { title, kind, entries });
            }
        }
    }

    pub fn entries(&self) -> Vec<Entry<'a>> {
        self.columns.iter().flat_map(|column| column.entries.iter().flatten()).copied().collect()
    }

    pub fn brief(
        self,
        title: String,
        sides: [&Matrix; 2],
        further: &FurtherAnswers,
        legend: &str,
        forms: &Forms,
    ) -> Option<Brief> {
        let [attacks, replies] = sides;
        let has_threats = self.columns.iter().any(|column| column.kind == Kind::Threat);
        let mut legend = vec![legend.to_owned()];
        if has_threats && replies.situation != attacks.situation {
            let situation = if replies.situation.is_empty() { "none of that" } else { &replies.situation };
            legend.push(format!("Threats are with {situation}."));
        }
        legend.extend(self.columns.iter().filter_map(|column| column.kind.legend()).map(String::from));
        legend.extend(marks::legend(self.units.iter()));
        let row = |(place, unit): (usize, Heading)| {
            let pick =
                |column: &Column| Some(pick(&column.entries[place]?, column.kind, sides, further, forms));
            Picks { unit, picks: self.columns.iter().map(pick).collect() }
        };
        (!self.columns.is_empty()).then(|| Brief {
            title: attacks.titled(title),
            columns: self.columns.iter().map(|column| column.title).collect(),
            rows: self.units.iter().cloned().enumerate().map(row).collect(),
            legend: joined(legend, " "),
        })
    }
}

fn pick(
    entry: &Entry,
    kind: Kind,
    [attacks, replies]: [&Matrix; 2],
    further: &FurtherAnswers,
    forms: &Forms,
) -> Pick {
    let digest = entry.digest;
    let other = match kind {
        Kind::Enough | Kind::Answer | Kind::Bargain => &attacks.attackers[entry.attacker],
        Kind::Role | Kind::Target => &attacks.targets[entry.target],
        Kind::Threat => &replies.attackers[entry.attacker],
    };
    let reason = match kind {
        Kind::Answer => further.activations(entry),
        Kind::Bargain => {
            digest.get(Measure::PerPoints).map(|wounds| format!("{} per 100 pts", amount(wounds, 1)))
        }
        Kind::Enough | Kind::Role | Kind::Target | Kind::Threat => None,
    };
    Pick {
        name: other.heading.name.clone(),
        phase: if matches!(kind, Kind::Enough | Kind::Bargain | Kind::Role) {
            phase_name(attacks.phases[entry.phase])
        } else {
            String::new()
        },
        figure: digest.chief().map(|(measure, value)| measure.in_short(value)).unwrap_or_default(),
        reasons: reason.map_or_else(|| reasons(digest, kind), |reason| vec![reason]),
        question: entry.question(forms),
        shade: digest.shade,
    }
}

/// What else speaks for or against a matchup.
fn reasons(digest: &Digest, kind: Kind) -> Vec<String> {
    let verb = if kind == Kind::Threat { "deal" } else { "take" };
    let reason = |(measure, value): (Measure, _)| match measure {
        Measure::Destroyed | Measure::Kills | Measure::Dies => Some(measure.in_short(value)),
        Measure::Back => Some(format!("we {verb} {}", decimal(value, 1))),
        Measure::First => Some(format!("we {verb} {} first", decimal(value, 1))),
        Measure::ReliablyBy => Some(format!("80% by round {value}")),
        _ => None,
    };
    digest.asides().filter_map(reason).collect()
}
