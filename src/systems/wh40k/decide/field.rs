//! All that a plan chooses among, and one set of choices.

use num_rational::BigRational;
use num_traits::Zero;

use super::bonuses::{Amounts, Bonuses, Held, SUPPLIES};
use super::pickers::Pickers;
use super::target_chain::{TargetChain, Volley};
use crate::dist::sum;
use crate::error::{Budget, Result};

#[derive(Clone, Copy)]
pub(super) struct Field<'a, 'b> {
    pub chains: &'a [TargetChain<'b>],
    /// For each picker, the targets that it may pick. It has at least one.
    pub reach: &'a [Vec<usize>],
    /// What there is to hand out.
    pub amounts: Amounts,
    /// What each attacker holds, if that is not left to the plan.
    pub given: Option<&'a [Held]>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Orders {
    /// The target of each picker.
    pub picks: Vec<usize>,
    /// The bonuses of each attacker.
    pub held: Vec<Held>,
    /// Those on each target.
    pub marks: Vec<Held>,
}

pub(super) fn fits(used: &Amounts, most: &Amounts) -> bool {
    used.iter().zip(most).fold(true, |all, (used, most)| all & (used <= most))
}

impl<'b> Field<'_, 'b> {
    pub fn pickers(&self) -> &'b Pickers {
        self.chains[0].firing.pickers
    }

    pub fn bonuses(&self) -> &'b Bonuses {
        self.chains[0].firing.bonuses
    }

    pub fn budget(&self) -> &'b Budget<'b> {
        self.chains[0].budget
    }

    /// What all the targets are worth.
    pub fn everything(&self) -> f64 {
        self.chains.iter().map(|chain| chain.left[0]).sum()
    }

    /// The most that a float's value for a whole plan can be out by.
    pub fn error(&self) -> f64 {
        let rounding = f64::EPSILON * self.chains.len() as f64;
        self.chains.iter().map(|chain| chain.left[0] * (chain.error() + rounding)).sum()
    }

    /// With these `picks`, and no bonus but what the attackers have already.
    pub fn bare_orders(&self, picks: Vec<usize>) -> Orders {
        let attackers = 0..self.chains[0].firing.matchup.attackers.len();
        let least = || attackers.map(|attacker| self.bonuses().least(attacker)).collect();
        Orders {
            picks,
            held: self.given.map_or_else(least, <[Held]>::to_vec),
            marks: vec![0; self.chains.len()],
        }
    }

    pub fn used(&self, orders: &Orders) -> Amounts {
        let mut used = [0; SUPPLIES];
        orders
            .held
            .iter()
            .chain(&orders.marks)
            .filter(|held| **held != 0)
            .for_each(|&held| self.bonuses().count(held, &mut used));
        used
    }

    /// That of some `pickers` of one attacker, if they went into this `target`.
    pub fn volley(&self, orders: &Orders, pickers: &[usize], target: usize) -> Volley {
        let held = orders.held[self.pickers().0[pickers[0]].attacker] | orders.marks[target];
        Volley { pickers: pickers.to_vec(), held }
    }

    pub fn volleys(&self, orders: &Orders, target: usize) -> Vec<Volley> {
        let pickers = orders.pickers_of(target);
        self.pickers().by_attacker(&pickers).map(|pickers| self.volley(orders, pickers, target)).collect()
    }

    pub fn roughly_won(&self, orders: &Orders, target: usize) -> Result<f64> {
        self.chains[target].roughly_won(&self.volleys(orders, target))
    }

    pub fn rough_value(&self, orders: &Orders) -> Result<f64> {
        (0..self.chains.len()).map(|target| self.roughly_won(orders, target)).sum()
    }

    pub fn value(&self, orders: &Orders) -> Result<BigRational> {
        let mut total = BigRational::zero();
        for (target, chain) in self.chains.iter().enumerate() {
            total = sum(&total, &chain.won(&self.volleys(orders, target))?);
        }
        Ok(total)
    }
}

impl Orders {
    pub fn pickers_of(&self, target: usize) -> Vec<usize> {
        (0..self.picks.len()).filter(|&picker| self.picks[picker] == target).collect()
    }
}
