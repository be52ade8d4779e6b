//! How a decision is shown: a plan, the cheapest set, a count, or both sides of a fight.

use num_rational::BigRational;

use crate::answer::{Attack, Cheapest, Effort, HowMany, Plan, StrikeBack};
use crate::dist::{difference, sum};
use crate::notation::figure::{Figures, amount, change, percent, ratio};
use crate::notation::joined;
use crate::report::answers::{Depth, Summary, Totals};
use crate::report::plot::length;
use crate::report::view::{Bar, Detail, Fact, Layout, Plot, Series, Table, fact};

pub(in crate::report::answers) fn totals<'a>(efforts: &[Effort]) -> Totals<'a> {
    Totals {
        mean_damage: efforts
            .iter()
            .fold(BigRational::default(), |all, effort| sum(&all, &effort.mean_damage)),
        destroyed: if let [only] = efforts { Some(only.destroyed.clone()) } else { None },
        ..Totals::default()
    }
}

fn summary(advice: &str, label: &str, figure: Option<BigRational>, score: Vec<BigRational>) -> Summary {
    let text = figure.as_ref().map_or("–".into(), |figure| amount(figure, 1));
    Summary {
        sentence: advice.into(),
        facts: vec![fact(label, &text), fact("Advice", advice)],
        bar: Bar { label: label.into(), text, length: figure.as_ref().map_or(0.0, length) },
        score,
        ..Summary::default()
    }
}

impl Plan {
    fn currency(&self) -> &'static str {
        if self.counts_wounds { "Mean wounds" } else { "Mean points" }
    }

    pub(in crate::report::answers) fn summary(&self) -> Summary {
        summary(&self.advice, self.currency(), Some(self.points.clone()), vec![self.points.clone()])
    }

    pub(in crate::report::answers) fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        let over = |more, less| change(&difference(more, less), |gain| figures.amount(gain));
        let mut facts = vec![
            fact(self.currency(), figures.amount(&self.points)),
            fact("Gain over each taking its own best target", over(&self.points, &self.each_for_itself)),
        ];
        facts.extend(
            self.most_missed.iter().map(|most| fact("A better plan could add, at most", most.to_string())),
        );
        if let Some(first) = &self.adaptive {
            facts.push(fact("More if you choose as the dice fall", over(&first.points, &self.points)));
            facts.push(fact("To do that, begin with", format!("{} into {}", first.attacker, first.target)));
        }
        let used: Vec<_> = self.efforts.iter().filter(|effort| !effort.attackers.is_empty()).collect();
        let row = |effort: &&Effort| {
            let attackers = joined(&effort.attackers, "\n");
            vec![
                effort.target.clone(),
                attackers,
                figures.chance(&effort.destroyed),
                figures.amount(&effort.points),
            ]
        };
        let columns = ["Target", "Attackers", "Destroyed", self.currency()];
        let tables = vec![Table::new("", &columns, used.iter().map(row).collect())];
        let falls = used.iter().map(|effort| (effort.target.as_str(), &effort.destroyed));
        let plots = Vec::from_iter(
            (depth == Depth::Page).then(|| chances(["Target", "Chance to be destroyed"], falls, figures)),
        );
        Detail { facts, tables, plots, ..Detail::default() }
    }
}

impl Cheapest {
    pub(in crate::report::answers) fn summary(&self) -> Summary {
        let cost = self.cost.map(|cost| ratio(cost as i64, 1));
        summary(&self.advice, "Points", cost.clone(), cost.iter().map(|cost| -cost).collect())
    }

    pub(in crate::report::answers) fn detail(&self, figures: Figures) -> Detail {
        let mut facts = Vec::from_iter(self.cost.map(|cost| fact("Points", cost.to_string())));
        facts.push(fact("Destroyed", figures.chance(&self.effort.destroyed)));
        facts.push(fact("Mean damage", figures.amount(&self.effort.mean_damage)));
        Detail { facts, ..Detail::default() }
    }
}

impl HowMany {
    pub(in crate::report::answers) fn summary(&self) -> Summary {
        let needed = ratio(self.needed.into(), 1);
        summary(&self.advice, "Needed", Some(needed.clone()), vec![-needed])
    }

    pub(in crate::report::answers) fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        let mut detail = super::detail(&self.attack, depth, figures);
        detail.facts.insert(0, fact("Needed", self.needed.to_string()));
        detail
    }
}

impl StrikeBack {
    fn trade(&self) -> Option<BigRational> {
        Some(difference(self.points_removed.as_ref()?, self.points_lost.as_ref()?))
    }

    /// What it adds to the attacker's own columns.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let trade = self.trade().map(|trade| fact("Mean trade", change(&trade, |points| amount(points, 1))));
        [fact("Mean lost", amount(&self.slain.mean(), 2))].into_iter().chain(trade).collect()
    }

    pub(super) fn add_to(&self, detail: &mut Detail, attack: &Attack, depth: Depth, figures: Figures) {
        let trade = self.trade().map(|trade| change(&trade, |points| figures.amount(points)) + " points");
        detail.facts.splice(0..0, trade.map(|trade| fact("Mean trade", trade)));
        let row = |label: &str, show: fn(Figures, &BigRational) -> String, of: [Option<BigRational>; 2]| {
            let [theirs, ours] =
                of.map(|figure| figure.map_or("–".into(), |figure| show(figures, &figure)));
            vec![label.into(), theirs, ours]
        };
        let slain = attack.slain.as_ref().map(|slain| slain.mean());
        let rows = vec![
            row("Mean models lost", Figures::amount, [slain, Some(self.slain.mean())]),
            row("Mean wounds lost", Figures::amount, [Some(attack.damage.mean()), Some(self.damage.mean())]),
            row("Mean points lost", Figures::amount, [self.points_removed.clone(), self.points_lost.clone()]),
            row("Destroyed", Figures::chance, [attack.destroyed.clone(), Some(self.destroyed.clone())]),
        ];
        detail.tables.insert(0, Table::new("", &["Losses", "Target", "Attacker"], rows));
        let mut ends = vec![
            ("Wins clean", &self.wins_clean),
            ("Both stand", &self.both_stand),
            ("Wiped out", &self.wiped_out),
        ];
        ends.extend(
            Some(("Both destroyed", &self.both_destroyed)).filter(|end| *end.1 != BigRational::default()),
        );
        detail.plots.insert(0, chances(["End", "How the fight ends"], ends.into_iter(), figures));
        if depth != Depth::Screen {
            detail.plots.push(Plot::histogram("Models lost", &self.slain, depth.rows(figures), figures));
        }
    }
}

fn chances<'a>(
    [axis, title]: [&str; 2],
    rows: impl Iterator<Item = (&'a str, &'a BigRational)>,
    figures: Figures,
) -> Plot {
    let both = |(label, chance): (&str, &BigRational)| {
        let bar = Bar { label: label.into(), text: percent(chance, 0), length: length(chance) };
        (vec![label.into(), figures.chance(chance)], bar)
    };
    let (rows, bars) = rows.map(both).unzip();
    Plot {
        table: Table::new("", &[axis, title], rows),
        charts: Vec::new(),
        series: vec![Series { title: title.into(), bars }],
        layout: Layout::Sideways,
    }
}
