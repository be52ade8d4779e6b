//! What to point at each of their units, and what to do with each of ours.

use std::cmp::Reverse;

use super::board::{marks, target_heading};
use super::matrix::{Fielded, Matrix, Spot};
use super::second_look::SecondLook;
use crate::notation::joined;
use crate::report::answers::Glance;
use crate::report::view::{Brief, Heading, Pick, Picks};
use crate::workbook::Forms;

/// What a column says of its picks.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Answer,
    Bargain,
    Target,
    Threat,
}

struct Column<'a> {
    title: &'static str,
    kind: Kind,
    /// One for each unit.
    spots: Vec<Option<Spot<'a>>>,
}

/// The matchups that a brief will name.
pub(super) struct Shortlist<'a> {
    units: Vec<Heading>,
    columns: Vec<Column<'a>>,
}

/// Those in which something happens, best first. Ties keep their order.
fn ranked<'a, K: Ord>(spots: impl Iterator<Item = Spot<'a>>, by: fn(&'a Glance) -> K) -> Vec<Spot<'a>> {
    let mut spots: Vec<_> = spots.filter(|spot| !spot.glance().power.is_empty()).collect();
    spots.sort_by_key(|spot| Reverse(by(spot.glance())));
    spots
}

fn strongest<'a>(matrix: &Matrix<'a>, target: Option<usize>, phase: usize) -> Vec<Spot<'a>> {
    let spots = target.into_iter().flat_map(|target| matrix.column(target));
    ranked(spots.filter(|spot| spot.phase == phase), |glance| &glance.power)
}

impl<'a> Shortlist<'a> {
    /// For each target: the strongest attackers in each phase, and the best for its points.
    pub fn of_answers(attacks: &Matrix<'a>) -> Self {
        let targets = 0..attacks.targets.len();
        let with_size_only = |target| {
            let mut heading = target_heading(attacks, target);
            heading.stats.truncate(1);
            heading
        };
        let mut list = Self { units: targets.clone().map(with_size_only).collect(), columns: Vec::new() };
        for (phase, name) in attacks.phases.iter().enumerate() {
            let titles: &[_] = match &**name {
                "shooting" => &["Best shooting", "Next best shooting"],
                "melee" if phase > 0 => &["Best in melee"],
                "melee" => &["Best in melee", "Next best in melee"],
                _ => &["Best answer", "Next best", "Third"],
            };
            list.add(titles, Kind::Answer, |target| strongest(attacks, Some(target), phase));
        }
        let has_points =
            attacks.all().all(|spot| spot.glance().power.is_empty() || spot.glance().value.is_some());
        if has_points && attacks.attackers.len() > 1 {
            let bargains = |target| ranked(attacks.column(target), |glance| &glance.value);
            list.add(&["Best for its points"], Kind::Bargain, bargains);
        }
        list
    }

    /// For each of the `units`: its best targets in each phase, and what threatens it most.
    pub fn of_uses(units: &[Fielded], attacks: &Matrix<'a>, replies: &Matrix<'a>) -> Self {
        let mut list =
            Self { units: units.iter().map(|unit| unit.heading.clone()).collect(), columns: Vec::new() };
        for (phase, name) in attacks.phases.iter().enumerate() {
            let titles: &[_] = match &**name {
                "shooting" => &["Shoot at", "Or at"],
                "melee" => &["Best to fight"],
                _ => &["Point it at", "Or at"],
            };
            list.add(titles, Kind::Target, |unit| {
                let spots = units[unit].row.into_iter().flat_map(|row| &attacks.row(row)[phase]);
                ranked(spots.copied(), |glance| &glance.worth)
            });
        }
        for (phase, name) in replies.phases.iter().enumerate() {
            let titles: &[_] = match &**name {
                "shooting" => &["Threat: shooting"],
                "melee" => &["Threat: melee"],
                _ => &["Worst threat", "Next threat"],
            };
            list.add(titles, Kind::Threat, |unit| strongest(replies, units[unit].column, phase));
        }
        list
    }

    /// A column for each place in the units' `ranking`s, unless it would be empty.
    fn add(&mut self, titles: &[&'static str], kind: Kind, ranking: impl Fn(usize) -> Vec<Spot<'a>>) {
        let rankings: Vec<_> = (0..self.units.len()).map(ranking).collect();
        for (place, &title) in titles.iter().enumerate() {
            let spots: Vec<_> = rankings.iter().map(|ranking| ranking.get(place).copied()).collect();
            if spots.iter().any(Option::is_some) {
                self.columns.push(Column { title, kind, spots });
            }
        }
    }

    pub fn spots(&self) -> Vec<Spot<'a>> {
        self.columns.iter().flat_map(|column| column.spots.iter().flatten()).copied().collect()
    }

    pub fn brief(
        self,
        title: String,
        sides: [&Matrix; 2],
        again: &SecondLook,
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
        legend.extend(marks(self.units.iter()).into_iter().map(String::from));
        let row = |(place, unit): (usize, Heading)| {
            let pick = |column: &Column| Some(pick(&column.spots[place]?, column.kind, sides, again, forms));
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
    spot: &Spot,
    kind: Kind,
    [attacks, replies]: [&Matrix; 2],
    again: &SecondLook,
    forms: &Forms,
) -> Pick {
    let glance = spot.glance();
    let other = match kind {
        Kind::Answer | Kind::Bargain => &attacks.attackers[spot.attacker],
        Kind::Target => &attacks.targets[spot.target],
        Kind::Threat => &replies.attackers[spot.attacker],
    };
    let reason = match kind {
        Kind::Answer => again.activations(spot),
        Kind::Bargain => glance.value.as_ref().map(|value| value.1.clone()),
        Kind::Target | Kind::Threat => None,
    };
    let verb = if kind == Kind::Threat { "deal" } else { "take" };
    let reply = glance.reply.iter().map(|wounds| format!("we {verb} {wounds}"));
    let reasons = glance.reasons.iter().cloned().chain(reply);
    Pick {
        name: other.heading.name.clone(),
        phase: if kind == Kind::Bargain { attacks.phases[spot.phase].clone() } else { String::new() },
        figure: glance.in_words.clone(),
        reasons: reason.map_or_else(|| reasons.collect(), |reason| vec![reason]),
        question: spot.question(forms),
        shade: glance.tile.shade,
    }
}
