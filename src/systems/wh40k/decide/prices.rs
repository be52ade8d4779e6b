//! A price for each picker and each bonus, at which the targets can be planned for one by one.
//!
//! No plan wins more than the price of everything, plus each target's best profit. That holds for any prices that
//! are not negative, so they need only be good. They come from the linear programme in which a target may have
//! parts of several teams, whose teams are added as they are found to pay.

use super::bonuses::{SUPPLIES, members};
use super::field::Field;
use super::menu::{Found, Menu, Team, Used, Wanted};
use crate::error::{Cost, Result};

const MOST_ROUNDS: usize = 400;
const MOST_THOROUGH_ROUNDS: usize = 8;
const MOST_PIVOTS: usize = 2_000;

/// Of teams in one menu, in a quick round and in a thorough one.
const FEW_TRIES: usize = 40;
pub(super) const MOST_TRIES: usize = 200_000;

/// As a part of all that can be won.
const CLOSE_ENOUGH: f64 = 2e-4;
const TINY: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Prices {
    pickers: Vec<f64>,
    amounts: [f64; SUPPLIES],
}

/// Prices, with the bound that they give.
pub(super) struct Bound {
    pub prices: Prices,
    /// For each target, a profit that none of its teams can beat.
    pub profits: Vec<f64>,
    pub most: f64,
}

impl Prices {
    pub fn of(&self, used: &Used) -> f64 {
        let of_bonuses = self.amounts.iter().zip(used.amounts).map(|(price, count)| price * f64::from(count));
        members(used.pickers).map(|picker| self.pickers[picker]).chain(of_bonuses).sum()
    }
}

/// The teams that are `wanted` for each target, from all the `menus`, on every core.
pub(super) fn search_all(
    field: Field,
    menus: &[Menu],
    prices: &Prices,
    wanted: impl Fn(usize) -> Wanted + Sync + Send,
    most_tries: usize,
) -> Result<Vec<Found>> {
    let (numbered, amounts) = (Vec::from_iter(menus.iter().enumerate()), field.amounts);
    field.budget().on_every_core(&numbered, |&(place, menu), budget| {
        menu.search(place, (prices, &amounts), wanted(menu.target), most_tries, budget)
    })
}

pub(super) fn bound(field: Field, menus: &[Menu], all: &Used) -> Result<Bound> {
    let (pickers, scale) = (field.reach.len(), field.everything().max(1.0));
    let limits = [vec![1; pickers], all.amounts.to_vec(), vec![1; field.chains.len()]].concat();
    let (mut programme, mut best) = (Packing::new(&limits), None::<Bound>);
    let (mut is_thorough, mut thorough_rounds) = (false, 0);
    for round in 1.. {
        is_thorough |= round >= MOST_ROUNDS;
        let duals = programme.solve(TINY * scale, field)?;
        let (of_pickers, rest) = duals.split_at(pickers);
        let prices = Prices { pickers: of_pickers.to_vec(), amounts: std::array::from_fn(|at| rest[at]) };
        let floors: Vec<_> = rest[SUPPLIES..].iter().map(|dual| dual + 10.0 * TINY * scale).collect();
        let tries = if is_thorough { MOST_TRIES } else { FEW_TRIES };
        let (mut profits, mut is_new) = (floors.clone(), false);
        for (menu, found) in
            menus.iter().zip(search_all(field, menus, &prices, |at| Wanted::Better(floors[at]), tries)?)
        {
            let own = found.teams.last().map(|team| team.won - prices.of(&team.uses));
            profits[menu.target] = own.into_iter().chain(found.at_most).fold(profits[menu.target], f64::max);
            for team in found.teams.iter().rev().take(3) {
                programme.columns.push((team.won, entries(team, pickers, menu.target)));
                is_new = true;
            }
        }
        if is_thorough {
            let slack = profits.iter().zip(&floors).map(|(profit, floor)| profit - floor).sum::<f64>();
            let most = prices.of(all) + profits.iter().sum::<f64>();
            best = best.filter(|best| best.most <= most).or(Some(Bound { prices, profits, most }));
            thorough_rounds += 1;
            if !is_new || slack < CLOSE_ENOUGH * scale || thorough_rounds == MOST_THOROUGH_ROUNDS {
                break;
            }
        }
        is_thorough = !is_new;
    }
    Ok(best.expect("the last round is thorough"))
}

/// The rows of the programme are the pickers, the amounts and the targets.
fn entries(team: &Team, pickers: usize, target: usize) -> Vec<(usize, f64)> {
    let amounts = team.uses.amounts.into_iter().enumerate().filter(|(_, count)| *count > 0);
    let once = members(team.uses.pickers).chain([pickers + SUPPLIES + target]).map(|row| (row, 1.0));
    once.chain(amounts.map(|(supply, count)| (pickers + supply, count.into()))).collect()
}

/// The most worth in parts of columns that keep each row in its limit, by the revised simplex method.
struct Packing {
    /// Each has its worth and its entries. The first are the rows' slacks.
    columns: Vec<(f64, Vec<(usize, f64)>)>,
    /// For each row: a column that is in use, how much of it is, and its row of the inverse.
    basis: Vec<(usize, f64, Vec<f64>)>,
}

impl Packing {
    fn new(limits: &[u8]) -> Self {
        let rows = 0..limits.len();
        // Limits that differ a little keep the method from going round in circles.
        let level = |row: usize| f64::from(limits[row]) + 1e-6 * (1.0 + (row as f64 * 0.618_034).fract());
        let unit = |row| rows.clone().map(|at| f64::from(at == row)).collect();
        Self {
            columns: rows.clone().map(|row| (0.0, vec![(row, 1.0)])).collect(),
            basis: rows.clone().map(|row| (row, level(row), unit(row))).collect(),
        }
    }

    fn duals(&self) -> Vec<f64> {
        let mut duals = vec![0.0; self.basis.len()];
        for (column, _, inverse) in self.basis.iter().filter(|it| self.columns[it.0].0 != 0.0) {
            duals.iter_mut().zip(inverse).for_each(|(dual, part)| *dual += self.columns[*column].0 * part);
        }
        duals
    }

    /// The price of each row, once no column gains more than the `least`.
    fn solve(&mut self, least: f64, field: Field) -> Result<Vec<f64>> {
        let times =
            |row: &[f64], entries: &[(usize, f64)]| entries.iter().map(|&(at, it)| row[at] * it).sum::<f64>();
        for _ in 0..MOST_PIVOTS {
            field.budget().spend(Cost::products(
                (self.columns.len() + self.basis.len().pow(2) / 8) as f64,
                0.0,
                0.0,
            ))?;
            let duals = self.duals();
            let gains =
                self.columns.iter().map(|(worth, entries)| worth - times(&duals, entries)).enumerate();
            let Some((entering, _)) = gains.filter(|it| it.1 > least).max_by(|a, b| a.1.total_cmp(&b.1))
            else {
                break;
            };
            let rates: Vec<_> = self.basis.iter().map(|it| times(&it.2, &self.columns[entering].1)).collect();
            let room = |row: &usize| self.basis[*row].1 / rates[*row];
            let rows = (0..rates.len()).filter(|&row| rates[row] > 1e-7);
            let Some(leaving) = rows.min_by(|a, b| room(a).total_cmp(&room(b))) else { break };
            let (level, pivot) =
                (room(&leaving), Vec::from_iter(self.basis[leaving].2.iter().map(|it| it / rates[leaving])));
            for ((_, own_level, inverse), rate) in self.basis.iter_mut().zip(rates).filter(|it| it.1 != 0.0) {
                *own_level -= rate * level;
                inverse.iter_mut().zip(&pivot).for_each(|(own, part)| *own -= rate * part);
            }
            self.basis[leaving] = (entering, level, pivot);
        }
        Ok(self.duals().into_iter().map(|dual| dual.max(0.0).min(field.everything())).collect())
    }
}
