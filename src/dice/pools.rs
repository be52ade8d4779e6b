//! From the pools of an expression to the distribution of what is read from them.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::evaluate::{Roller, dice_in};
use super::plan::{Walk, Wanted};
use super::readers::{Readers, Rule};
use super::roll::explodes_on;
use super::{Explosion, Expr, Modifier, Reading, Roll, Test};
use crate::dist::{Dist, DistOf, Poly, Showing, Source, walk};
use crate::error::{Cost, Result};

/// A number for each reader.
pub(super) type Values = SmallVec<[i64; 4]>;

/// Some kinds of dice, and how many there are of each.
struct Handful {
    kinds: Vec<Source>,
    counts: DistOf<Vec<u32>>,
}

impl Roller<'_> {
    pub fn walk(&self, plan: &Walk) -> Result<DistOf<Values>> {
        let rules = plan.readers.iter().map(|reader| self.rule(reader.wanted)).collect::<Result<Vec<_>>>()?;
        let (mut kinds, mut owners, mut counts) = (Vec::new(), Vec::new(), DistOf::constant(Vec::new()));
        for (at, expr) in plan.handfuls.iter().enumerate() {
            let handful = self.handful(expr)?;
            self.pay_for_pairs(&counts, &handful.counts)?;
            counts = counts.combine(&handful.counts, |before, own| [&before[..], own].concat());
            owners.extend(handful.kinds.iter().map(|_| at));
            kinds.extend(handful.kinds);
        }
        let lowest_face = kinds.iter().map(|kind| kind.faces.lowest()).min().unwrap_or(0);
        counts.try_and_then(|counts| {
            let mut sizes = vec![0; plan.handfuls.len()];
            owners.iter().zip(counts).for_each(|(&owner, count)| sizes[owner] += count);
            let views = plan.readers.iter().map(|reader| &reader.views[..]);
            let readers = Readers::new(rules.iter().copied().zip(views), &sizes, lowest_face);
            let sized = |(kind, &count): (&Source, &u32)| Source { count, ..kind.clone() };
            let mut sources: Vec<_> = kinds.iter().zip(counts).map(sized).collect();
            if let Some(tests) = readers.only_tests() {
                sources
                    .iter_mut()
                    .for_each(|source| source.faces = with_like_faces_merged(&source.faces, &tests));
            }
            let next = |state: &_, showing: Showing| readers.next(state, owners[showing.source], showing);
            let ends = walk(&sources, readers.start(), self.budget, next)?;
            Ok(ends.map(|state| state[..rules.len()].iter().map(|tally| tally.value).collect()))
        })
    }

    fn rule(&self, wanted: Wanted) -> Result<Rule> {
        Ok(match wanted {
            Wanted::Total => Rule::Total,
            Wanted::Successes(test) => Rule::Count(test),
            Wanted::Read(Reading::Count(sign), parts) => {
                Rule::Count(Test(sign, self.evaluate(&parts[1])?.lowest()))
            }
            Wanted::Read(Reading::Matching, _) => Rule::Matching,
            Wanted::Read(Reading::Straight, _) => Rule::Straight,
            Wanted::Read(Reading::Distinct, _) => Rule::Distinct,
            Wanted::Read(Reading::Beats, _) => Rule::Beats,
        })
    }

    fn handful(&self, expr: &Expr) -> Result<Handful> {
        let of_one_kind = |kind, count: Poly| Handful {
            kinds: vec![kind],
            counts: DistOf::from(Dist(count)).map(|&count| vec![count as u32]),
        };
        Ok(match expr {
            Expr::Draw(count, deck) => {
                let count = dice_in(self.evaluate(count)?)?;
                let cards =
                    deck.iter().flat_map(|cards| cards.faces.clone().map(|face| (face, cards.copies)));
                of_one_kind(Source::hand(count.highest() as u32, cards)?, count)
            }
            Expr::Roll(roll) => {
                let (count, die) = (dice_in(self.evaluate(&roll.count)?)?, self.die(roll)?);
                match *roll.split_modifiers().1 {
                    [Modifier::Explode(explosion, test), ..] => {
                        self.exploding(roll, &die, count, explosion, test)?
                    }
                    _ => of_one_kind(Source::dice(die), count),
                }
            }
            _ => {
                self.scope.check_is_one_die(expr)?;
                of_one_kind(Source::dice(self.evaluate(expr)?), Poly::point(1))
            }
        })
    }

    /// Once it is known how many dice exploded and how many did not, those are two kinds of ordinary dice.
    /// Further dice that count one less are two more.
    fn exploding(
        &self,
        roll: &Roll,
        die: &Poly,
        count: Poly,
        explosion: Explosion,
        test: Option<Test>,
    ) -> Result<Handful> {
        let (again, later) =
            (explodes_on(test, die), &roll.split_at_keeping().0[roll.split_modifiers().0.len() + 1..]);
        let mut kinds = Vec::new();
        for less in 0..=explosion.penalty() {
            let score = self.scorer(die, less, later)?;
            for explodes in [false, true] {
                let faces = die.filter(|face| again.passes(face) == explodes);
                let all = faces.weight_where(|_| true).max(1_u8.into());
                kinds.push(Source::dice(faces.over(all).flat_map(&score)));
            }
        }
        let explodes = DistOf::from(Dist(die.clone())).map(|&face| again.passes(face));
        let with_die = |chain: &Vec<u32>, first_kind: usize| {
            explodes.map(|&explodes| {
                let mut chain = chain.clone();
                chain[first_kind + usize::from(explodes)] += 1;
                (chain, explodes)
            })
        };
        let mut chain = with_die(&vec![0; kinds.len()], 0);
        for _ in 0..self.further_dice(explosion) {
            chain = chain.and_then(|link @ (counts, goes_on)| match goes_on {
                true => with_die(counts, kinds.len() - 2),
                false => DistOf::constant(link.clone()),
            });
        }
        let chain =
            chain.filter(|&(_, is_cut)| !(is_cut && self.drops_cut(explosion))).map(|link| link.0.clone());

        let mut by_count = vec![DistOf::constant(vec![0; kinds.len()])];
        for dice in 0..count.highest() as usize {
            self.pay_for_pairs(&by_count[dice], &chain)?;
            let added = |a: &Vec<u32>, b: &Vec<u32>| a.iter().zip(b).map(|(a, b)| a + b).collect();
            by_count.push(by_count[dice].combine(&chain, added));
        }
        let counts = DistOf::from(Dist(count)).and_then(|&count| by_count[count as usize].clone());
        Ok(Handful { kinds, counts })
    }

    fn pay_for_pairs(&self, a: &DistOf<Vec<u32>>, b: &DistOf<Vec<u32>>) -> Result<()> {
        let pairs = a.outcomes().len() as f64 * b.outcomes().len() as f64;
        self.budget.spend(Cost::products(100.0 * pairs, 0.0, 0.0) + Cost::storage(8.0 * pairs, 0.0))
    }
}

/// With each face changed to the lowest that passes the same `tests`.
fn with_like_faces_merged(faces: &Poly, tests: &[Test]) -> Poly {
    let passed = |face: i64| Vec::from_iter(tests.iter().map(|test| test.passes(face)));
    let lowest: BTreeMap<_, _> = faces.exponents().iter().rev().map(|&face| (passed(face), face)).collect();
    faces.map(|face| lowest[&passed(face)])
}
