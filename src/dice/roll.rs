//! A handful of like dice and their modifiers.
//!
//! Modifiers change the die itself until one of them looks at the whole handful: keeping, dropping,
//! or exploding into further dice. Those after that change what each remaining die scores.

use std::ops::Range;

use num_bigint::BigUint;

use super::evaluate::{LeftOut, Roller, dice_in, negated};
use super::{Comparison, Explosion, Faces, Modifier, Roll, Selection, Test};
use crate::dist::{Poly, UNCAPPED, keep_highest, keep_ranks, random_sum, total};
use crate::error::{Error, Result};

impl Roll {
    /// The modifiers of the die, and those from the first that concerns the whole handful.
    pub(super) fn split_modifiers(&self) -> (&[Modifier], &[Modifier]) {
        self.split_at(|modifier| modifier.selects() || modifier.adds_dice())
    }

    /// The modifiers before the first that keeps or drops, and the rest.
    pub(super) fn split_at_keeping(&self) -> (&[Modifier], &[Modifier]) {
        self.split_at(Modifier::selects)
    }

    fn split_at(&self, test: impl Fn(&Modifier) -> bool) -> (&[Modifier], &[Modifier]) {
        self.modifiers.split_at(self.modifiers.iter().position(test).unwrap_or(self.modifiers.len()))
    }

    /// Whether it chooses among a number of dice that is not known beforehand.
    pub(super) fn keeps_after_exploding(&self) -> bool {
        self.modifiers.iter().any(Modifier::adds_dice) && self.modifiers.iter().any(Modifier::selects)
    }
}

impl Explosion {
    /// What is taken from each further die.
    pub(super) fn penalty(self) -> i64 {
        (self == Self::Penetrating).into()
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

impl Roller<'_> {
    pub fn roll(&self, roll: &Roll) -> Result<Poly> {
        let (count, die) = (dice_in(self.evaluate(&roll.count)?)?, self.die(roll)?);
        let of_handful = roll.split_modifiers().1;
        if of_handful.is_empty() {
            return Ok(random_sum(&die, &count, UNCAPPED));
        }

        let score = self.scorer(&die, 0, of_handful)?;
        if let Modifier::Explode(explosion, test) = of_handful[0] {
            let further = self.scorer(&die, explosion.penalty(), of_handful)?;
            let chain = self.explode([&die, &die], explosion, explodes_on(test, &die), [&score, &further]);
            return Ok(random_sum(&chain, &count, UNCAPPED));
        }
        let plain = of_handful.iter().all(Modifier::selects);
        Ok(count.flat_map(|count| {
            let (count, ranks) = (count as u32, kept_ranks(count as u32, of_handful));
            match ranks.len() as u32 {
                0 => die.map(|_| 0).pow(count, UNCAPPED),
                keep if plain && ranks.start == 0 => keep_highest(&die, count, keep),
                keep if plain && ranks.end == count => negated(&keep_highest(&negated(&die), count, keep)),
                _ => keep_ranks(&die, count, ranks, &score),
            }
        }))
    }

    /// One of its dice, before any is kept or explodes into more.
    pub fn die(&self, roll: &Roll) -> Result<Poly> {
        let of_die = roll.split_modifiers().0;
        of_die.iter().try_fold(self.faces(&roll.faces)?, |die, &modifier| self.modify(&die, modifier, &die))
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

    /// What each face of `die` is worth if it counts so much `less`, after the `modifiers` that change single dice.
    pub fn scorer<'d>(
        &self,
        die: &'d Poly,
        less: i64,
        modifiers: &[Modifier],
    ) -> Result<impl Fn(i64) -> Poly + use<'d>> {
        let mut scores: Vec<_> = die.exponents().iter().map(|&face| Poly::point(face - less)).collect();
        let mut fresh = die.clone().shifted(-less);
        for &modifier in modifiers {
            scores =
                scores.iter().map(|score| self.modify(score, modifier, &fresh)).collect::<Result<_>>()?;
            fresh = self.modify(&fresh, modifier, &fresh)?;
        }
        Ok(move |face| scores[die.exponents().partition_point(|&other| other < face)].clone())
    }

    /// A die showing `value` after `modifier`, where any new roll is of the die `fresh`.
    fn modify(&self, value: &Poly, modifier: Modifier, fresh: &Poly) -> Result<Poly> {
        Ok(match modifier {
            Modifier::Select(..) | Modifier::Explode(..) => value.clone(),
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
            Modifier::Compound(test) => {
                self.explode([value, fresh], Explosion::Repeated, explodes_on(test, fresh), [&Poly::point; 2])
            }
        })
    }

    /// The total score of a first roll and of the further rolls that it sets off. Each has its die and its score.
    fn explode(
        &self,
        dice: [&Poly; 2],
        explosion: Explosion,
        again: Test,
        scores: [&dyn Fn(i64) -> Poly; 2],
    ) -> Poly {
        let followed_by = |roll: usize, rest: &Poly| {
            let scored = |explodes: bool| {
                dice[roll].filter(|face| again.passes(face) == explodes).flat_map(scores[roll])
            };
            total(vec![scored(false), scored(true).times(rest, UNCAPPED)])
        };
        let after_last = if self.drops_cut(explosion) { Poly::zero() } else { Poly::point(0) };
        followed_by(0, &(0..self.further_dice(explosion)).fold(after_last, |rest, _| followed_by(1, &rest)))
    }

    /// The most that one die may set off.
    pub fn further_dice(&self, explosion: Explosion) -> u32 {
        if explosion == Explosion::Once { 1 } else { self.explosions }
    }

    pub fn drops_cut(&self, explosion: Explosion) -> bool {
        self.leaves_out == LeftOut::Explosions && explosion != Explosion::Once
    }
}

pub(super) fn explodes_on(test: Option<Test>, die: &Poly) -> Test {
    test.unwrap_or(Test(Comparison::Equal, die.highest()))
}

fn reroll(value: &Poly, test: Test, fresh: &Poly) -> Poly {
    let rerolled = value.filter_map(|face| test.passes(face).then_some(0)).times(fresh, UNCAPPED);
    total(vec![value.filter(|face| !test.passes(face)), rerolled]).reduced()
}
