//! Settling a matchup: which of its abilities' choices each side makes.

use num_rational::BigRational;

use super::offer::{Offer, Offers, has_chosen_weapon};
use super::settle::{Search, Settled};
use super::slot::Role;
use crate::error::{Budget, Result, beyond};
use crate::systems::wh40k::setup::plan::Plan;
use crate::systems::wh40k::{Edition, Effect, Matchup, Odds};

/// Up to this many combinations of choices are all tried. Past it, each choice is made in turn.
pub(crate) const MOST_COMBINATIONS: u64 = 64;

/// Each costs a whole matchup.
const MOST_CHOICES: u64 = 1_000;

struct Chooser<'a> {
    bare: &'a Matchup,
    offers: &'a [Offer],
    edition: Edition,
    budget: &'a Budget<'a>,
}

impl Matchup {
    /// `None` if it is plain already. Choices are made against the fresh target.
    pub(crate) fn settled(&self, edition: Edition, budget: &Budget) -> Result<Option<Settled>> {
        if self.is_plain() {
            return Ok(None);
        }
        let mut bare = self.clone();
        let Offers { all: mut offers, waiting, has_switches_off } = Offers::take_from(&mut bare);
        let chooser = Chooser { bare: &bare, offers: &offers, edition, budget };
        let (picks, search) = chooser.choose()?;
        let matchup = chooser.with(&picks);
        for (offer, pick) in offers.iter_mut().zip(picks) {
            offer.choices = vec![offer.choices.swap_remove(pick)];
        }
        Ok(Some(Settled { matchup, taken: offers, waiting, has_switches_off, search }))
    }

    fn is_plain(&self) -> bool {
        let waits = |effect: &Effect| {
            has_chosen_weapon(effect)
                || effect.conditions.iter().any(|condition| condition.switch().is_some())
        };
        self.stratagems.is_empty()
            && self.sides().all(|side| side.abilities().next().is_none())
            && !self.all_effects().any(waits)
    }
}

impl Chooser<'_> {
    /// The index of a choice for each offer.
    fn choose(&self) -> Result<(Vec<usize>, Search)> {
        let count = |&offer: &usize| self.offers[offer].choices.len() as u64;
        let open: Vec<_> = (0..self.offers.len()).filter(|offer| count(offer) > 1).collect();
        beyond("choices among abilities", open.iter().map(count).sum(), MOST_CHOICES)?;
        let mut picks = vec![0; self.offers.len()];
        match open.iter().map(count).fold(1, u64::saturating_mul) {
            1 => Ok((picks, Search::NotNeeded)),
            ..=MOST_COMBINATIONS => Ok((self.best(picks, &open)?.1, Search::EveryCombination)),
            _ => {
                for offer in open {
                    picks = self.best(picks, &[offer])?.1;
                }
                Ok((picks, Search::InTurn))
            }
        }
    }

    /// The mean damage and the `picks`, once the `open` offers are chosen in order. The first wins a tie.
    fn best(&self, mut picks: Vec<usize>, open: &[usize]) -> Result<(BigRational, Vec<usize>)> {
        let Some((&next, rest)) = open.split_first() else {
            let plan = Plan::new(&self.with(&picks), self.edition, self.budget, 1)?;
            return Ok((Odds::of(plan, self.budget)?.damage().mean(), picks));
        };
        let (offer, mut best) = (&self.offers[next], self.best(picks.clone(), rest)?);
        for pick in 1..offer.choices.len() {
            picks[next] = pick;
            let other = self.best(picks.clone(), rest)?;
            let is_better = if offer.role == Role::Target { other.0 < best.0 } else { other.0 > best.0 };
            if is_better {
                best = other;
            }
        }
        Ok(best)
    }

    fn with(&self, picks: &[usize]) -> Matchup {
        let mut matchup = self.bare.clone();
        for (offer, &pick) in self.offers.iter().zip(picks) {
            matchup.side_mut(offer.role).give(offer.slot, &offer.choices[pick]);
        }
        matchup
    }
}
