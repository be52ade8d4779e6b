//! The best plan that is declared in advance.
//!
//! At good prices, a plan falls short of their bound by what its teams fall short of their targets' best profits,
//! and by the price of what it leaves unused. So a plan that is near the bound has only teams that are near the
//! best, and there are few of those. They are listed, and put together by dynamic programming over what is used.

use std::cmp::Reverse;
use std::collections::HashMap;

use num_rational::BigRational;
use num_traits::Zero;

use super::bonuses::members;
use super::field::{Field, Orders};
use super::improve::improved;
use super::menu::{Menu, Team, Used, Wanted};
use super::prices::{Bound, MOST_TRIES, bound, search_all};
use super::target_chain::Volley;
use crate::dist::sum;
use crate::error::{Cost, Result};
use crate::order::Sorting;

/// The first gap that is tried, as a part of the bound. Each that has no plan in it is followed by a wider one.
const FIRST_GAP: f64 = 0.002;
const WIDENING: f64 = 2.0;

/// Of pairs of a team and what later targets have used, and of the different things that those come to.
const MOST_PAIRS: usize = 400_000_000;
const MOST_STATES: usize = 1_000_000;

/// The most teams that are compared exactly because floats cannot tell them from the best. Only armies of many like units have more.
const MOST_IN_DOUBT: usize = 50_000;

/// What floats may be out by in sums of prices, as a part of all that can be won.
const ROUNDING: f64 = 1e-11;

/// The best plan that is found from a `start`. It comes with a bound on any other, unless it is proved best.
pub(super) fn best_fixed(field: Field, start: Orders) -> Result<(Orders, Option<f64>)> {
    let doubt = 2.0 * field.error() + ROUNDING * field.everything();
    let Some(menus) = Menu::all(field)? else {
        return Ok((improved(field, start)?, Some(field.everything() + doubt)));
    };
    let mut all = Used { pickers: (1 << field.reach.len()) - 1, amounts: field.amounts };
    if field.given.is_some() {
        let marks = Vec::from_iter(members(field.bonuses().marks()).map(|mark| field.bonuses().supply(mark)));
        all.amounts =
            std::array::from_fn(|supply| if marks.contains(&supply) { all.amounts[supply] } else { 0 });
    }
    let (good, bound) = (improved(field, start)?, bound(field, &menus, &all)?);
    let widest = bound.most - field.rough_value(&good)? + doubt;
    let (mut ruled_out, mut gap) = (0.0, widest.min(FIRST_GAP * bound.most + doubt));
    while let Some(mut search) = FixedSearch::new(field, &menus, &bound, &all, gap + doubt, doubt)? {
        if let Some(best) = search.best(&bound, &all, gap)? {
            let is_proved = search.doubts_left > 0;
            let most = field.rough_value(&best)? + doubt * field.chains.len() as f64;
            return Ok((best, (!is_proved).then_some(most)));
        } else if gap >= widest {
            break;
        }
        (ruled_out, gap) = (gap, widest.min(gap * WIDENING));
    }
    Ok((good, Some((bound.most - ruled_out).min(field.everything()) + doubt)))
}

struct FixedSearch<'a, 'b> {
    field: Field<'a, 'b>,
    menus: &'a [Menu],
    /// For each target, the teams in the gap, each after how far it falls short. The nearest are first.
    teams: Vec<Vec<(f64, Team)>>,
    /// For each target, the least that it and those after it fall short by, for each thing that they can use.
    least: Vec<HashMap<Used, f64>>,
    /// The same as the exact value that they win, with the target's team.
    settled: HashMap<(usize, Used), (BigRational, usize)>,
    exactly_won: HashMap<(usize, usize), BigRational>,
    doubt: f64,
    doubts_left: usize,
}

impl<'a, 'b> FixedSearch<'a, 'b> {
    /// `None` if there is too much in the `gap`.
    fn new(
        field: Field<'a, 'b>,
        menus: &'a [Menu],
        bound: &Bound,
        all: &Used,
        gap: f64,
        doubt: f64,
    ) -> Result<Option<Self>> {
        let (Bound { prices, profits, .. }, count) = (bound, field.chains.len());
        let mut teams = vec![Vec::new(); count];
        for (menu, found) in menus.iter().zip(search_all(
            field,
            menus,
            prices,
            |at| Wanted::AtLeast(profits[at] - gap),
            MOST_TRIES,
        )?) {
            if found.at_most.is_some() {
                return Ok(None);
            }
            let with_shortfall = |team: Team| (profits[menu.target] - team.won + prices.of(&team.uses), team);
            teams[menu.target].extend(found.teams.into_iter().map(with_shortfall));
        }
        teams.iter_mut().for_each(|own| own.order_by(|a, b| a.0.total_cmp(&b.0)));

        let mut memory = field
            .budget()
            .hold(Cost::storage(3.0 * teams.iter().map(Vec::len).sum::<usize>() as f64, 0.0))?;
        let (mut least, mut pairs, mut states) = (vec![HashMap::new(); count + 1], 0, 0);
        least[count].insert(Used::default(), 0.0);
        for target in (0..count).rev() {
            let earlier = teams[..target].iter().flatten().fold(0, |all, (_, team)| all | team.uses.pickers);
            let mut own = HashMap::new();
            for (used, so_far) in &least[target + 1] {
                let near = &teams[target][..teams[target].partition_point(|(more, _)| so_far + more <= gap)];
                // Every picker has a target.
                for (more, team) in
                    near.iter().filter(|it| used.pickers | it.1.uses.pickers | earlier == all.pickers)
                {
                    let Some(both) = used.and(&team.uses, &all.amounts) else { continue };
                    let known = own.entry(both).or_insert(f64::INFINITY);
                    *known = known.min(so_far + more);
                }
                pairs += near.len();
                field.budget().spend(Cost::products(near.len() as f64 / 4.0, 0.0, 0.0))?;
                if pairs > MOST_PAIRS || states + own.len() > MOST_STATES {
                    return Ok(None);
                }
            }
            states += own.len();
            memory.add(Cost::storage(2.0 * own.len() as f64, 0.0))?;
            least[target] = own;
        }
        let (settled, exactly_won) = Default::default();
        Ok(Some(Self { field, menus, teams, least, settled, exactly_won, doubt, doubts_left: MOST_IN_DOUBT }))
    }

    /// The best plan, if it is within the `gap` of the `bound`. On a tie it spends least.
    fn best(&mut self, bound: &Bound, all: &Used, gap: f64) -> Result<Option<Orders>> {
        let bonuses = self.field.bonuses();
        let shortfall = |(used, so_far): (&Used, &f64)| {
            let spare = all.without(used)?;
            let is_all_placed = members(bonuses.marks()).all(|mark| spare.amounts[bonuses.supply(mark)] == 0);
            is_all_placed.then(|| (so_far + bound.prices.of(&spare), *used))
        };
        let mut ends = Vec::from_iter(self.least[0].iter().filter_map(shortfall));
        let nearest = ends.iter().map(|end| end.0).fold(f64::INFINITY, f64::min);
        ends.retain(|end| end.0 <= nearest + self.doubt && nearest <= gap);
        ends.order_by_key(|end| end.1.amounts);
        let mut best: Option<(BigRational, Used)> = None;
        for (_, used) in ends {
            let value = self.settle(0, used)?;
            best = best.filter(|(most, _)| *most >= value).or(Some((value, used)));
        }
        Ok(best.map(|(_, used)| self.orders(used)))
    }

    fn volleys(&self, team: &Team) -> Vec<Volley> {
        team.steps.iter().map(|&step| self.menus[team.menu].steps[step as usize].volley.clone()).collect()
    }

    /// The exact best for a `target` and those after it, if they have `used` that much.
    fn settle(&mut self, target: usize, used: Used) -> Result<BigRational> {
        if target == self.teams.len() {
            return Ok(BigRational::zero());
        } else if let Some((value, _)) = self.settled.get(&(target, used)) {
            return Ok(value.clone());
        }
        let enough = self.least[target][&used] + self.doubt;
        let could_be = |(place, (more, team)): (usize, &(f64, Team))| {
            let rest = used.without(&team.uses)?;
            (self.least[target + 1].get(&rest)? + more <= enough).then_some((place, team.uses, rest))
        };
        self.field.budget().spend(Cost::products(self.teams[target].len() as f64 / 4.0, 0.0, 0.0))?;
        let mut best = None;
        for (place, own, rest) in Vec::from_iter(self.teams[target].iter().enumerate().filter_map(could_be)) {
            self.doubts_left = self.doubts_left.saturating_sub(1);
            if self.doubts_left == 0 && best.is_some() {
                break;
            }
            let value = sum(&self.exactly_won(target, place)?, &self.settle(target + 1, rest)?);
            // On a tie, earlier attackers take earlier targets, and earlier targets take the bonuses.
            let steps = Reverse(self.teams[target][place].1.steps.clone());
            best = best.max(Some((value, own.pickers.reverse_bits(), own.amounts, steps, place)));
        }
        let (value, .., place) = best.expect("the best by floats is among those in doubt");
        self.settled.insert((target, used), (value.clone(), place));
        Ok(value)
    }

    fn exactly_won(&mut self, target: usize, place: usize) -> Result<BigRational> {
        if !self.exactly_won.contains_key(&(target, place)) {
            let won = self.field.chains[target].won(&self.volleys(&self.teams[target][place].1))?;
            self.exactly_won.insert((target, place), won);
        }
        Ok(self.exactly_won[&(target, place)].clone())
    }

    /// Those that have been settled as the best way to have `used` that much.
    fn orders(&self, mut used: Used) -> Orders {
        let mut orders = self.field.bare_orders(vec![0; self.field.reach.len()]);
        for target in 0..self.teams.len() {
            let team = &self.teams[target][self.settled[&(target, used)].1].1;
            orders.marks[target] = self.menus[team.menu].marks;
            for Volley { pickers, held } in self.volleys(team) {
                orders.held[self.field.pickers().0[pickers[0]].attacker] = held & !orders.marks[target];
                pickers.into_iter().for_each(|picker| orders.picks[picker] = target);
            }
            used = used.without(&team.uses).expect("it was settled from that");
        }
        orders
    }
}
