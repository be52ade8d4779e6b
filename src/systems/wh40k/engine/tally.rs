//! From a number of attacks to a number of moves: the hit and wound dice of a whole batch.
//!
//! One attack is a small polynomial, and the batch is its power. An ability that works once makes each
//! die depend on those before it, so there is a polynomial for each set of them that may be spent.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;
use smallvec::SmallVec;

use super::counters::Counters;
use crate::dist::{
    Poly, Roll, TwoWayDie, cost_of_times, in_shares, lcm, random_sum_within, to_big, total_by_key,
};
use crate::error::{Budget, Cost, Result};
use crate::order::Sorting;
use crate::systems::wh40k::steps::{Check, End, Face, HitRoll, SingleUses};

/// The ways that some dice can fall: what is spent by then, and the moves that they make.
type Falls = Vec<(SingleUses, Poly)>;

/// The moves that each result of an attack makes.
pub(super) struct Moves {
    pub after_hit: Wounding,
    /// This is `None` if a critical hit wounds like any other.
    pub after_critical_hit: Option<Box<Wounding>>,
    /// These moves follow a critical hit, whether or not it wounds.
    pub extra_on_hit: Option<Box<Poly>>,
}

/// The moves that an ordinary wound makes, and a critical one.
pub(super) struct Wounding {
    pub ordinary: Poly,
    pub critical: Poly,
}

pub(super) struct Tally<'a> {
    /// `None` needs no roll.
    pub hit: Option<&'a HitRoll>,
    pub wound: Option<Check>,
    pub moves: Moves,
    pub counters: Counters,
    pub budget: &'a Budget<'a>,
}

impl Tally<'_> {
    pub fn batch(&self, attacks: &Poly, spent: SingleUses) -> Result<Falls> {
        self.repeat(attacks, spent, |spent| self.attack(spent))
    }

    /// One attack on two counters, after whatever may follow from one of the ways that things are `spent`.
    pub fn as_die(&self, spent: impl Iterator<Item = SingleUses>) -> Result<TwoWayDie<SingleUses>> {
        let first = spent.map(|spent| Ok((spent, self.attack(spent)?))).collect::<Result<_>>()?;
        let mut die = TwoWayDie { rolls: Vec::new(), denominator: BigUint::one() };
        for (from, falls) in every_next_die(first, |spent| self.attack(spent))? {
            for (to, counts) in falls {
                die.denominator = counts.denominator().clone();
                for (later, moves) in self.counters.split(counts) {
                    die.rolls.extend(moves.terms().map(|(at_once, weight)| Roll {
                        from,
                        to,
                        steps: [at_once as usize, later[0] as usize],
                        weight: to_big(weight),
                    }));
                }
            }
        }
        Ok(die)
    }

    fn attack(&self, spent: SingleUses) -> Result<Falls> {
        let Some(hit) = self.hit else { return Ok(self.plain_hit(spent)) };
        let mut ways = Vec::with_capacity(3);
        for End { face, spent, chance } in hit.roll(spent) {
            let falls = match face {
                Face::Failure => vec![(spent, Poly::point(0))],
                Face::Success => self.plain_hit(spent),
                Face::Critical => self.critical_hit(hit, spent)?,
            };
            ways.extend(falls.into_iter().map(|(spent, moves)| (spent, chance, moves)));
        }
        Ok(one_of(ways))
    }

    fn critical_hit(&self, hit: &HitRoll, spent: SingleUses) -> Result<Falls> {
        let wounding = self.moves.after_critical_hit.as_deref().unwrap_or(&self.moves.after_hit);
        // Lethal Hits skips the wound roll for the original hit alone, and is no critical wound.
        let mut original = if hit.lethal {
            vec![(spent, wounding.ordinary.clone())]
        } else {
            self.wound_roll(wounding, spent)
        };
        if let Some(extra) = &self.moves.extra_on_hit {
            for (_, moves) in &mut original {
                *moves = self.counters.add(moves, extra, self.budget)?;
            }
        }
        let Some(extra_hits) = &hit.sustained else { return Ok(original) };
        let mut falls = Vec::new();
        for (spent, moves) in original {
            for (spent, more) in self.repeat(extra_hits, spent, |spent| Ok(self.plain_hit(spent)))? {
                falls.push((spent, self.counters.add(&moves, &more, self.budget)?));
            }
        }
        Ok(falls)
    }

    fn plain_hit(&self, spent: SingleUses) -> Falls {
        self.wound_roll(&self.moves.after_hit, spent)
    }

    fn wound_roll(&self, wounding: &Wounding, spent: SingleUses) -> Falls {
        let Some(check) = self.wound else { return vec![(spent, wounding.ordinary.clone())] };
        let nothing = Poly::point(0);
        let way = |End { face, spent, chance }| match face {
            Face::Failure => (spent, chance, &nothing),
            Face::Success => (spent, chance, &wounding.ordinary),
            Face::Critical => (spent, chance, &wounding.critical),
        };
        one_of(check.roll(spent).into_iter().map(way).collect())
    }

    /// A random `count` of dice, of which `one` gives the falls.
    fn repeat(
        &self,
        count: &Poly,
        spent: SingleUses,
        one: impl Fn(SingleUses) -> Result<Falls>,
    ) -> Result<Falls> {
        let first = one(spent)?;
        if let ([(after, each)], Some(most)) = (&first[..], self.counters.only())
            && *after == spent
        {
            return Ok(vec![(spent, random_sum_within(each, count, most, self.budget)?)]);
        }
        let next = every_next_die(BTreeMap::from([(spent, first)]), one)?;

        // Horner's rule: start with the highest count, and let each lower one join as its turn comes.
        let (mut falls, mut scale) = (Falls::new(), BigUint::one());
        for left in (0..=count.highest()).rev() {
            falls = self.one_more(&falls, &next, left + 1)?;
            if let Some((_, any)) = falls.first() {
                scale = any.denominator().clone();
            }
            if let weight @ [_, ..] = count.weight(left) {
                let joining = Poly::term(0, weight, BigUint::one()).weights_over(&scale).over(scale.clone());
                falls.push((spent, joining));
                falls = total_by_key(falls);
            }
        }
        let mut whole = scale * count.denominator();
        if next.len() > 1 {
            // Every die has been given room for a re-roll that only one of them gets.
            let common = falls.iter().fold(whole.clone(), |common, (_, moves)| moves.common_factor(common));
            falls.iter_mut().for_each(|(_, moves)| moves.divide_weights(&common));
            whole /= common;
        }
        Ok(falls.into_iter().map(|(spent, moves)| (spent, moves.over(whole.clone()))).collect())
    }

    /// Adds the first of the dice that are `left`.
    fn one_more(&self, falls: &Falls, next: &BTreeMap<SingleUses, Falls>, left: i64) -> Result<Falls> {
        let (mut sums, mut memory) = (Vec::new(), self.budget.hold(Cost::default())?);
        for (spent, moves) in falls {
            for (spent, more) in &next[spent] {
                self.budget.foresee(cost_of_times(moves, more, i64::MAX).repeated(left as f64))?;
                let sum = self.counters.add(moves, more, self.budget)?;
                memory.add(sum.size().twice())?;
                sums.push((*spent, sum));
            }
        }
        Ok(total_by_key(sums))
    }
}

/// The falls of a die that goes one of these `ways`, each with its chance in 36ths.
fn one_of<P: Borrow<Poly>>(mut ways: Vec<(SingleUses, u64, P)>) -> Falls {
    ways.order_by_key(|way| way.0);
    let blend = |alike: &[(SingleUses, u64, P)]| {
        let shares: SmallVec<[_; 6]> =
            alike.iter().map(|(_, chance, moves)| (*chance, moves.borrow())).collect();
        (alike[0].0, in_shares(&shares, 36).reduced())
    };
    let mut falls = Vec::with_capacity(1);
    falls.extend(ways.chunk_by(|a, b| a.0 == b.0).map(blend));
    falls
}

/// The falls of one die, for whatever can be spent before it. They share a denominator, so that
/// sums of them do too and can be added as they are.
fn every_next_die(
    mut next: BTreeMap<SingleUses, Falls>,
    one: impl Fn(SingleUses) -> Result<Falls>,
) -> Result<BTreeMap<SingleUses, Falls>> {
    while let Some(unseen) =
        next.values().flatten().map(|fall| fall.0).find(|spent| !next.contains_key(spent))
    {
        next.insert(unseen, one(unseen)?);
    }
    let common =
        next.values().flatten().fold(BigUint::one(), |common, fall| lcm(&common, fall.1.denominator()));
    for (_, moves) in next.values_mut().flatten() {
        *moves = moves.clone().weights_over(&common).over(common.clone());
    }
    Ok(next)
}
