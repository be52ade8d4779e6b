//! A handful of like dice and their modifiers.
//!
//! Modifiers change the die itself until one of them looks at the whole handful: keeping, dropping,
//! or exploding into further dice. Those after that change what each remaining die scores.

use std::ops::Range;

use num_bigint::BigUint;

use super::evaluate::{Roller, negated};
use super::{Comparison, Faces, Modifier, Roll, Selection, Test};
use crate::dist::{Poly, UNCAPPED, keep_highest, keep_ranks, random_sum, total};
use crate::error::{Error, Result};

impl Roll {
    /// The modifiers of the die, and those from the first that concerns the whole handful.
    pub(super) fn split_modifiers(&self) -> (&[Modifier], &[Modifier]) {
        let of_handful =
            |modifier: &Modifier| matches!(modifier, Modifier::Select(..) | Modifier::Explode(_));
        self.modifiers.split_at(self.modifiers.iter().position(of_handful).unwrap_or(self.modifiers.len()))
    }
}

/// The ranks, from 0 for the highest die, that the selections among `modifiers` leave.
pub(crate) fn kept_ranks(count: u32, modifiers: &[Modifier]) -> Range<u32> {
    modifiers.iter().fold(0..count, |Range { start, end }, modifier| {
        let &Modifier::Select(selection, dice) = modifier else { return start..end };
        let dice = dice.min(end - start);
        match selection {
            Selection::KeepHighest => start..start + dice,
            Selection::KeepLowest => end - dice..end,
            Selection::DropHighest => start + dice..end,
            Selection::DropLowest => start..end - dice,
        }
    })
}

impl Roller {
    pub fn roll(&self, roll: &Roll) -> Result<Poly> {
        let count = self.evaluate(&roll.count)?;
        if count.lowest() < 0 {
            return Err(
                Error::invalid("the number of dice can be negative").help("use `max(0, ...)` as the count")
            );
        }
        let (of_die, of_handful) = roll.split_modifiers();
        let die = of_die
            .iter()
            .try_fold(self.faces(&roll.faces)?, |die, &modifier| self.modify(&die, modifier, &die))?;
        if of_handful.is_empty() {
            return Ok(random_sum(&die, &count, UNCAPPED));
        }

        let scores = self.scores(&die, of_handful)?;
        let score = |face| scores[die.exponents().partition_point(|&other| other < face)].clone();
        if let Modifier::Explode(test) = of_handful[0] {
            let again = explodes_on(test, &die);
            return Ok(random_sum(&self.explode(&die, &die, again, score), &count, UNCAPPED));
        }
        let plain = of_handful.iter().all(|modifier| matches!(modifier, Modifier::Select(..)));
        Ok(count.flat_map(|count| {
            let (count, ranks) = (count as u32, kept_ranks(count as u32, of_handful));
            match ranks.len() as u32 {
                0 => die.map(|_| 0).pow(count, UNCAPPED),
                keep if plain && ranks.start == 0 => keep_highest(&die, count, keep),
                keep if plain && ranks.end == count => negated(&keep_highest(&negated(&die), count, keep)),
                _ => keep_ranks(&die, count, ranks, score),
            }
        }))
    }

    fn faces(&self, faces: &Faces) -> Result<Poly> {
        Ok(match faces {
            Faces::Numbered(..1) => return Err(Error::invalid("a die needs at least one face")),
            Faces::Numbered(faces) => Poly::uniform(1, *faces),
            Faces::Fate => Poly::uniform(-1, 1),
            Faces::Listed(faces) => {
                let total = total(faces.iter().map(|face| self.evaluate(face)).collect::<Result<_>>()?);
                let denominator = total.denominator() * faces.len();
                total.over(denominator).reduced()
            }
        })
    }

    /// What each face of `die` is worth after the `modifiers` that change single dice.
    fn scores(&self, die: &Poly, modifiers: &[Modifier]) -> Result<Vec<Poly>> {
        let mut scores: Vec<_> = die.exponents().iter().map(|&face| Poly::point(face)).collect();
        let mut fresh = die.clone();
        for &modifier in modifiers {
            scores =
                scores.iter().map(|score| self.modify(score, modifier, &fresh)).collect::<Result<_>>()?;
            fresh = self.modify(&fresh, modifier, &fresh)?;
        }
        Ok(scores)
    }

    /// A die showing `value` after `modifier`, where any new roll is of the die `fresh`.
    fn modify(&self, value: &Poly, modifier: Modifier, fresh: &Poly) -> Result<Poly> {
        Ok(match modifier {
            Modifier::Select(..) | Modifier::Explode(_) => value.clone(),
            Modifier::AtLeast(bound) => value.map(|face| face.max(bound)),
            Modifier::AtMost(bound) => value.map(|face| face.min(bound)),
            Modifier::CountSuccesses(test) => value.map(|face| test.passes(face).into()).reduced(),
            Modifier::RerollOnce(test) => reroll(value, test, fresh),
            Modifier::RerollUntilClear(test) => {
                let clear = fresh.denominator() - fresh.weight_where(|face| test.passes(face));
                if clear == BigUint::ZERO {
                    return Err(Error::invalid("every face is re-rolled, so the roll never ends")
                        .help("leave a face to stop on, or re-roll once with `ro`"));
                }
                reroll(value, test, &fresh.filter(|face| !test.passes(face)).over(clear))
            }
            Modifier::Compound(test) => self.explode(value, fresh, explodes_on(test, fresh), Poly::point),
        })
    }

    /// The total `score` of the roll `first` and of the rolls of `fresh` that it sets off.
    fn explode(&self, first: &Poly, fresh: &Poly, again: Test, score: impl Fn(i64) -> Poly) -> Poly {
        let scored =
            |roll: &Poly, explodes: bool| roll.filter(|face| again.passes(face) == explodes).flat_map(&score);
        let followed_by = |roll: &Poly, rest: &Poly| {
            total(vec![scored(roll, false), scored(roll, true).times(rest, UNCAPPED)])
        };
        let after_last = if self.drop_cut_rolls { Poly::zero() } else { Poly::point(0) };
        followed_by(first, &(0..self.explosions).fold(after_last, |rest, _| followed_by(fresh, &rest)))
    }
}

fn explodes_on(test: Option<Test>, die: &Poly) -> Test {
    test.unwrap_or(Test(Comparison::Equal, die.highest()))
}

fn reroll(value: &Poly, test: Test, fresh: &Poly) -> Poly {
    let rerolled = value.filter_map(|face| test.passes(face).then_some(0)).times(fresh, UNCAPPED);
    total(vec![value.filter(|face| !test.passes(face)), rerolled]).reduced()
}
