//! A good plan, by small changes. It starts the proof off, and stands in where there can be none.

use super::bonuses::members;
use super::field::{Field, Orders, fits};
use crate::error::Result;
use crate::order::Sorting;

/// There is a row for each attacker, target and state, and each is a whole activation to work out.
const MOST_ROWS: usize = 20_000;
/// The targets that an attacker tries, where it cannot try them all.
const FAVOURITES: usize = 4;
const MOST_PASSES: usize = 20;

/// From `orders` that have every mark placed, moves attackers and bonuses while that wins more.
pub(super) fn improved(field: Field, mut orders: Orders) -> Result<Orders> {
    let rows = field.reach.len() * field.chains.iter().map(|chain| chain.nodes() / 2).sum::<usize>();
    let mut tried = Vec::new();
    for picker in 0..orders.picks.len() {
        let mut own = by_own_gain(field, &orders, picker)?;
        own.truncate(if rows <= MOST_ROWS { usize::MAX } else { FAVOURITES });
        tried.push(own);
    }
    for _ in 0..MOST_PASSES {
        let before = orders.clone();
        orders = with_better_picks(field, orders, &tried)?;
        let afresh = handed_out(field, orders.picks.clone())?;
        if field.rough_value(&afresh)? > field.rough_value(&orders)? + 2.0 * field.error() {
            orders = afresh;
        }
        if orders == before {
            break;
        }
    }
    Ok(orders)
}

/// Each picker in turn moves to one of the targets that it has `tried`, or swaps with a picker there.
fn with_better_picks(field: Field, mut orders: Orders, tried: &[Vec<usize>]) -> Result<Orders> {
    let now = (0..field.chains.len()).map(|target| field.roughly_won(&orders, target));
    let (mut now, error) = (now.collect::<Result<Vec<_>>>()?, field.error());
    for picker in 0..tried.len() {
        for &to in &tried[picker] {
            let from = orders.picks[picker];
            let partners = orders.pickers_of(to).into_iter().filter(|&other| tried[other].contains(&from));
            for partner in [None].into_iter().chain(partners.map(Some)).filter(|_| to != from) {
                let mut changed = orders.clone();
                changed.picks[picker] = to;
                partner.into_iter().for_each(|partner| changed.picks[partner] = from);
                let (left, joined) = (field.roughly_won(&changed, from)?, field.roughly_won(&changed, to)?);
                if left + joined > now[from] + now[to] + 2.0 * error {
                    (orders, now[from], now[to]) = (changed, left, joined);
                    break;
                }
            }
        }
    }
    Ok(orders)
}

/// Orders with these `picks`. Every mark is placed, and then each bonus where it adds most for its cost.
pub(super) fn handed_out(field: Field, picks: Vec<usize>) -> Result<Orders> {
    let (bonuses, mut orders) = (field.bonuses(), field.bare_orders(picks));
    let others = if field.given.is_some() { 0 } else { !bonuses.marks() };
    for (kinds, least) in [(bonuses.marks(), f64::NEG_INFINITY), (others, 2.0 * field.error())] {
        loop {
            let mut best = (least, None);
            for bonus in members(kinds).filter(|&bonus| bonus < bonuses.all.len()) {
                for &holder in &bonuses.all[bonus].holders {
                    let Some((changed, targets)) = with_bonus(field, &orders, bonus, holder) else {
                        continue;
                    };
                    let gain = |target| {
                        Ok(field.roughly_won(&changed, target)? - field.roughly_won(&orders, target)?)
                    };
                    let merit = targets.into_iter().map(gain).sum::<Result<f64>>()?
                        / f64::from(bonuses.cost(bonus).max(1));
                    if merit > best.0 {
                        best = (merit, Some(changed));
                    }
                }
            }
            let Some(changed) = best.1 else { break };
            orders = changed;
        }
    }
    Ok(orders)
}

/// The `orders` once a `holder` has a `bonus`, if it can, and the targets that this bears on.
fn with_bonus(field: Field, orders: &Orders, bonus: usize, holder: usize) -> Option<(Orders, Vec<usize>)> {
    let (mut changed, is_a_mark) = (orders.clone(), field.bonuses().all[bonus].limit.is_on_a_target());
    let held = if is_a_mark { &mut changed.marks[holder] } else { &mut changed.held[holder] };
    *held ^= 1 << bonus;
    let is_allowed = *held >> bonus & 1 == 1 && field.bonuses().go_together(*held);
    let is_its = |picker: &usize| field.pickers().0[*picker].attacker == holder;
    let targets = if is_a_mark {
        vec![holder]
    } else {
        (0..orders.picks.len()).filter(is_its).map(|it| orders.picks[it]).collect()
    };
    (is_allowed && fits(&field.used(&changed), &field.amounts)).then_some((changed, targets))
}

/// The targets that it may pick, best first by the share of their wounds that it takes alone.
pub(super) fn by_own_gain(field: Field, orders: &Orders, picker: usize) -> Result<Vec<usize>> {
    let mut gains = Vec::new();
    for &target in &field.reach[picker] {
        gains.push((field.chains[target].gain_by_wounds(&field.volley(orders, &[picker], target))?, target));
    }
    gains.order_by(|a, b| b.0.total_cmp(&a.0));
    Ok(gains.into_iter().map(|(_, target)| target).collect())
}
