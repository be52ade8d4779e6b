//! How a decision is shown: a plan, the cheapest set, a count, or both sides of a fight.

use num_rational::BigRational;

use crate::answer::{Attack, Bonus, BonusKind, Cheapest, Control, Effort, HowMany, Plan, StrikeBack};
use crate::dist::difference;
use crate::notation::figure::{Figures, amount, change, percent, ratio};
use crate::notation::joined;
use crate::order::Sorting;
use crate::report::answers::Depth;
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::plot::length;
use crate::report::view::{Bar, Detail, Layout, Order, Party, Plot, Series, Table, fact};

fn currency(plan: &Plan) -> Measure {
    if plan.counts_wounds { Measure::PlanWounds } else { Measure::PlanPoints }
}

fn trade(back: &StrikeBack) -> Option<BigRational> {
    Some(difference(back.points_removed.as_ref()?, back.points_lost.as_ref()?))
}

pub(in crate::report::answers) fn add_plan(plan: &Plan, digest: &mut Digest) {
    (digest.chief, digest.rank) = (Some(currency(plan)), vec![plan.points.clone()]);
    digest.add_column(currency(plan), plan.points.clone());
}

pub(in crate::report::answers) fn add_cheapest(cheapest: &Cheapest, digest: &mut Digest) {
    add_least(Measure::Cost, cheapest.cost.map(|cost| ratio(cost as i64, 1)), digest);
}

pub(in crate::report::answers) fn add_how_many(how_many: &HowMany, digest: &mut Digest) {
    add_least(Measure::Needed, Some(ratio(how_many.needed.into(), 1)), digest);
}

/// Adds a chief figure of which less is better.
fn add_least(measure: Measure, value: Option<BigRational>, digest: &mut Digest) {
    (digest.chief, digest.rank) = (Some(measure), value.iter().map(|value| -value).collect());
    digest.add_column(measure, value);
}

pub(super) fn add_strike_back(back: &StrikeBack, digest: &mut Digest) {
    digest.add_column(Measure::Lost, back.slain.mean());
    if let Some(trade) = trade(back) {
        digest.add_column(Measure::Trade, trade);
    }
}

pub(in crate::report::answers) fn plan_detail(plan: &Plan, depth: Depth, figures: Figures) -> Detail {
    let over = |more, less| change(&difference(more, less), |gain| figures.amount(gain));
    let mut facts = vec![
        fact(currency(plan).label(), figures.amount(&plan.points)),
        fact("Gain over each taking its own best target", over(&plan.points, &plan.each_for_itself)),
    ];
    facts.extend(
        plan.most_missed.iter().map(|most| fact("A better plan could add, at most", most.to_string())),
    );
    if let Some(more) = &plan.one_more_cp {
        let label = if more.is_proved { "One more CP would add" } else { "One more CP would add at least" };
        facts.push(fact(label, change(&more.points, |gain| figures.amount(gain))));
        let uses =
            joined(more.stratagems.iter().map(|(name, attacker)| format!("{name} for {attacker}")), "; ");
        facts.extend((!uses.is_empty()).then(|| fact("It would buy", uses)));
    }
    if let Some(first) = &plan.adaptive {
        facts.push(fact("More if you choose as the dice fall", over(&first.points, &plan.points)));
        facts.push(fact("To do that, begin with", format!("{} into {}", first.attacker, first.target)));
    }
    let used: Vec<_> = plan.efforts.iter().filter(|effort| !effort.attackers.is_empty()).collect();
    let row = |effort: &&Effort| {
        let attackers = joined(&effort.attackers, "\n");
        vec![
            effort.target.clone(),
            attackers,
            figures.chance(&effort.destroyed),
            figures.amount(&effort.points),
        ]
    };
    let columns = ["Target", "Attackers", "Destroyed", currency(plan).label()];
    let mut tables = vec![Table::new("", &columns, used.iter().map(row).collect())];
    let row = |bonus: &Bonus| {
        let cost =
            if bonus.kind == BonusKind::Stratagem { bonus.command_points.to_string() } else { "–".into() };
        vec![
            bonus_name(bonus),
            bonus.holder.clone(),
            cost,
            change(&bonus.points, |gain| figures.amount(gain)),
        ]
    };
    if !plan.bonuses.is_empty() {
        tables.push(Table::new("", &["Use", "On", "CP", "Adds"], plan.bonuses.iter().map(row).collect()));
    }
    let falls = used.iter().map(|effort| (effort.target.as_str(), &effort.destroyed));
    let plots = Vec::from_iter(
        (depth == Depth::Page).then(|| chances(["Target", "Chance to be destroyed"], falls, figures)),
    );
    let mut by_worth = used;
    by_worth.order_by(|a, b| b.points.cmp(&a.points));
    let orders = by_worth.into_iter().map(|effort| order(plan, effort)).collect();
    Detail { facts, tables, plots, orders, spending: plan.spending.clone(), ..Detail::default() }
}

fn order(plan: &Plan, effort: &Effort) -> Order {
    let party = |(name, unit): (&String, &String), is_target: bool| {
        let own =
            plan.bonuses.iter().filter(|it| it.holder == *name && (it.kind == BonusKind::Mark) == is_target);
        Party { name: name.clone(), unit: unit.clone(), bonuses: own.map(bonus_name).collect() }
    };
    let counted = if plan.counts_wounds { "wounds" } else { "points" };
    Order {
        target: party((&effort.target, &effort.target_unit), true),
        attackers: effort
            .attackers
            .iter()
            .zip(&effort.attacker_units)
            .map(|names| party(names, false))
            .collect(),
        result: format!(
            "{} {counted}, {} to destroy",
            amount(&effort.points, 0),
            percent(&effort.destroyed, 0)
        ),
    }
}

fn bonus_name(bonus: &Bonus) -> String {
    bonus.roll.as_ref().map_or(bonus.name.clone(), |roll| format!("{}: {roll}", bonus.name))
}

pub(in crate::report::answers) fn cheapest_detail(cheapest: &Cheapest, figures: Figures) -> Detail {
    let mut facts = Vec::from_iter(cheapest.cost.map(|cost| fact("Points", cost.to_string())));
    facts.push(fact("Destroyed", figures.chance(&cheapest.effort.destroyed)));
    facts.push(fact("Mean damage", figures.amount(&cheapest.effort.mean_damage)));
    Detail { facts, ..Detail::default() }
}

pub(in crate::report::answers) fn how_many_detail(
    how_many: &HowMany,
    depth: Depth,
    figures: Figures,
) -> Detail {
    let mut detail = super::detail(&how_many.attack, depth, figures);
    detail.facts.insert(0, fact("Needed", how_many.needed.to_string()));
    detail
}

pub(super) fn add_to_detail(
    back: &StrikeBack,
    detail: &mut Detail,
    attack: &Attack,
    depth: Depth,
    figures: Figures,
) {
    let trade = trade(back).map(|trade| change(&trade, |points| figures.amount(points)) + " points");
    detail.facts.splice(0..0, trade.map(|trade| fact("Mean trade", trade)));
    let row = |label: &str, show: fn(Figures, &BigRational) -> String, of: [Option<BigRational>; 2]| {
        let [theirs, ours] = of.map(|figure| figure.map_or("–".into(), |figure| show(figures, &figure)));
        vec![label.into(), theirs, ours]
    };
    let slain = attack.slain.as_ref().map(|slain| slain.mean());
    let rows = vec![
        row("Mean models lost", Figures::amount, [slain, Some(back.slain.mean())]),
        row("Mean wounds lost", Figures::amount, [Some(attack.damage.mean()), Some(back.damage.mean())]),
        row("Mean points lost", Figures::amount, [back.points_removed.clone(), back.points_lost.clone()]),
        row("Destroyed", Figures::chance, [attack.destroyed.clone(), Some(back.destroyed.clone())]),
    ];
    detail.tables.insert(0, Table::new("", &["Losses", "Target", "Attacker"], rows));
    let mut ends = vec![
        ("Wins clean", &back.wins_clean),
        ("Both stand", &back.both_stand),
        ("Wiped out", &back.wiped_out),
    ];
    ends.extend(
        Some(("Both destroyed", &back.both_destroyed)).filter(|end| *end.1 != BigRational::default()),
    );
    detail.plots.insert(0, chances(["End", "How the fight ends"], ends.into_iter(), figures));
    if depth != Depth::Screen {
        detail.plots.push(Plot::histogram("Models lost", &back.slain, depth.rows(figures), figures));
    }
}

pub(super) fn add_control(control: &Control, detail: &mut Detail, figures: Figures) {
    detail.facts.insert(0, fact(Measure::Holds.label(), figures.chance(&control.attacker)));
    let sides = [("Attacker", &control.attacker), ("Neither", &control.neither), ("Target", &control.target)];
    detail.plots.insert(0, chances(["Side", "Who holds the objective"], sides.into_iter(), figures));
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
