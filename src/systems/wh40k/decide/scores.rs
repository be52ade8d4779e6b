//! What an attacker removes from a field of targets, for its cost.

use num_rational::BigRational;

use super::outfit::{Outfitter, Wanted};
use crate::dist::{product, sum};
use crate::error::{Budget, Result};
use crate::notation::figure::ratio;
use crate::order::Sorting;
use crate::systems::wh40k::{Edition, Matchup, Part, Side};

pub(crate) struct Targets<'a> {
    pub kinds: Vec<Kind<'a>>,
    /// Whether some target has no points, so that each counts the same.
    pub counts_wounds: bool,
    edition: Edition,
}

/// Targets that are alike, and so are worked out once.
#[derive(Clone)]
pub(crate) struct Kind<'a> {
    /// That of the first.
    pub matchup: &'a Matchup,
    pub places: Vec<usize>,
    weight: u64,
}

pub(crate) struct Scored {
    pub side: Side,
    pub points: u64,
    /// The mean that it removes from each kind of target.
    removed: Vec<BigRational>,
    /// The same, over the whole field.
    pub mean: BigRational,
    /// That, for each 100 of its points.
    pub score: BigRational,
}

impl Scored {
    /// Its score against one `kind` of target.
    pub fn against(&self, kind: usize) -> BigRational {
        product(&self.removed[kind], &ratio(100, self.points as i64))
    }
}

impl<'a> Targets<'a> {
    pub fn new(against: &'a [Matchup], edition: Edition) -> Self {
        let has_worth = |side: &Side| {
            side.cost().is_some() && side.living_models().iter().all(|model| model.wounds.is_some())
        };
        let (counts_wounds, mut kinds) =
            (!against.iter().all(|it| has_worth(&it.target)), Vec::<Kind>::new());
        for (place, matchup) in against.iter().enumerate() {
            let known = kinds.iter().position(|kind| kind.matchup.target.is_like(&matchup.target));
            let at = known.unwrap_or(kinds.len());
            kinds.extend(known.is_none().then(|| Kind { matchup, places: Vec::new(), weight: 0 }));
            kinds[at].places.push(place);
            kinds[at].weight += matchup.target.cost().filter(|_| !counts_wounds).unwrap_or(1);
        }
        Self { kinds, counts_wounds, edition }
    }

    /// At `most` so many of them, spread from the softest to the toughest as their points are.
    pub(super) fn sample(&self, most: u64) -> Self {
        let mut all = self.kinds.clone();
        if all.len() as u64 > most {
            all.order_by_key(|kind| {
                kind.matchup.target.living_models().first().map(|model| (model.toughness, model.wounds))
            });
            let (whole, mut passed) = (self.weight(), 0);
            let reached = |weight: u64| (2 * weight * most + whole) / (2 * whole);
            for kind in &mut all {
                let before = reached(passed);
                passed += kind.weight;
                kind.weight = reached(passed) - before;
            }
            all.retain(|kind| kind.weight > 0);
        }
        Self { kinds: all, ..*self }
    }

    fn weight(&self) -> u64 {
        self.kinds.iter().map(|kind| kind.weight).sum()
    }

    /// One `attacker` against one `target`, in the situation of the question.
    pub fn matchup(&self, attacker: &Side, target: &Side) -> Matchup {
        self.kinds[0].matchup.with_sides(vec![attacker.clone()], target.clone())
    }

    fn removed(
        &self,
        attacker: &Side,
        target: &Side,
        as_wounds: bool,
        budget: &Budget,
    ) -> Result<BigRational> {
        if !attacker.attacks_in(attacker.phase_in_use()) || !attacker.can_reach(target) {
            return Ok(BigRational::default());
        }
        let odds = self.matchup(attacker, target).resolve_with(self.edition, budget)?;
        let points: Option<Vec<_>> = target.parts.iter().map(Part::points).collect();
        Ok(points.filter(|_| !as_wounds).map_or_else(|| odds.damage().mean(), |it| odds.points_removed(&it)))
    }

    /// `None` if the `side` has no points.
    pub fn scored(&self, side: Side, budget: &Budget) -> Result<Option<Scored>> {
        let Some(points) = side.cost() else { return Ok(None) };
        let removed = budget.on_every_core(&self.kinds, |kind, budget| {
            self.removed(&side, &kind.matchup.target, self.counts_wounds, budget)
        })?;
        let weighted = self.kinds.iter().zip(&removed).map(|(kind, own)| (own.clone(), kind.weight));
        let mean = product(&total(weighted), &ratio(1, self.weight() as i64));
        let score = product(&mean, &ratio(100, points as i64));
        Ok(Some(Scored { side, points, removed, mean, score }))
    }

    /// Those of a datasheet that cost at most `most_points` and may be best, best first, each in place of the
    /// first unit of the `side`. It also says whether the best is proved.
    pub fn loadouts(
        &self,
        (outfitter, wanted): (&dyn Outfitter, Wanted),
        side: &Side,
        most_points: u64,
        budget: &Budget,
    ) -> Result<(Vec<Scored>, bool)> {
        let mut all = Vec::new();
        let is_proved = outfitter.search(wanted, &mut |outfit| {
            let side = outfit.in_place_of(side).during(wanted.phase);
            let is_open = side.attacks_in(wanted.phase) && side.points() <= Some(most_points);
            let scored = if is_open { self.scored(side, budget)? } else { None };
            let score = scored.as_ref().map(|it| it.score.clone()).unwrap_or_default();
            all.extend(scored);
            Ok(score)
        })?;
        all.order_by(|a, b| b.score.cmp(&a.score));
        Ok((all, is_proved))
    }

    /// The points of the field's units that must attack a `side` to remove 100 of its own, unless they never do.
    pub fn lasts(&self, side: &Side, budget: &Budget) -> Result<Option<BigRational>> {
        if self.counts_wounds
            || !side.has_models()
            || side.living_models().iter().any(|it| it.wounds.is_none())
        {
            return Ok(None);
        }
        let lost = budget.on_every_core(&self.kinds, |kind, budget| {
            Ok((self.removed(&kind.matchup.target, side, false, budget)?, kind.places.len() as u64))
        })?;
        let lost = Some(total(lost.into_iter())).filter(|lost| *lost != BigRational::default());
        Ok(lost.map(|lost| product(&lost.recip(), &ratio(100 * self.weight() as i64, 1))))
    }
}

fn total(weighted: impl Iterator<Item = (BigRational, u64)>) -> BigRational {
    let add = |all, (own, weight): (_, u64)| sum(&all, &product(&own, &ratio(weight as i64, 1)));
    weighted.fold(BigRational::default(), add)
}
