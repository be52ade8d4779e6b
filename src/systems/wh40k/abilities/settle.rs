//! A matchup with its abilities and switches turned into plain effects, which are all that the dice know.

use std::borrow::Cow;

use num_rational::BigRational;

use super::offer::{Offer, Offers, Waiting, has_chosen_weapon};
use super::rivals::rival_switches;
use super::search::{Search, best_picks};
use super::slot::{Role, give};
use crate::error::{Budget, Result};
use crate::systems::wh40k::setup::matchup::Setup;
use crate::systems::wh40k::{Deployed, Edition, Effect, Matchup, Model, Odds, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Settled {
    /// It has no abilities, and no switch that is on.
    pub matchup: Matchup,
    /// Each has only the choice that was made.
    pub(crate) taken: Vec<Offer>,
    pub(crate) waiting: Vec<Waiting>,
    pub search: Search,
}

/// `None` if the `matchup` is plain already. Choices are made against the fresh target.
pub(crate) fn settle(matchup: &Matchup, edition: Edition, budget: &Budget) -> Result<Option<Settled>> {
    if is_plain(matchup) {
        return Ok(None);
    }
    let approaches =
        matchup.attackers.iter().map(|side| matchup.approaches(side)).collect::<Result<Vec<_>>>()?;
    let with = |picks: &[usize]| {
        let mut matchup = Cow::Borrowed(matchup);
        for (turn, &pick) in picks.iter().enumerate() {
            for rule in &approaches[turn][pick] {
                matchup.to_mut().attackers[turn].effects.push(rule.clone().into());
            }
        }
        settle_rivals(&matchup, edition, budget)
    };
    let ways: Vec<_> =
        approaches.iter().enumerate().map(|(turn, all)| (Role::Attacker(turn), all.len())).collect();
    let (picks, _) = best_picks(&ways, |picks| mean_damage(&with(picks)?.matchup, edition, budget))?;
    with(&picks).map(Some)
}

fn settle_rivals(matchup: &Matchup, edition: Edition, budget: &Budget) -> Result<Settled> {
    let rivals = rival_switches(matchup);
    let with = |picks: &[usize]| {
        let mut matchup = matchup.clone();
        for (rivals, &pick) in rivals.iter().zip(picks) {
            rivals.keep_only(pick, &mut matchup);
        }
        settle_abilities(matchup, edition, budget)
    };
    let ways: Vec<_> = rivals.iter().map(|rivals| rivals.ways()).collect();
    let (picks, search) = best_picks(&ways, |picks| mean_damage(&with(picks)?.matchup, edition, budget))?;
    let settled = with(&picks)?;
    Ok(Settled { search: search.max(settled.search), ..settled })
}

fn settle_abilities(mut bare: Matchup, edition: Edition, budget: &Budget) -> Result<Settled> {
    let Offers { all: mut offers, waiting } = Offers::take_from(&mut bare);
    let with = |mut matchup: Matchup, picks: &[usize]| {
        for (offer, &pick) in offers.iter().zip(picks) {
            give(matchup.side_mut(offer.role), offer.slot, &offer.choices[pick]);
        }
        matchup
    };
    let ways: Vec<_> = offers.iter().map(|offer| (offer.role, offer.choices.len())).collect();
    let (picks, search) =
        best_picks(&ways, |picks| mean_damage(&with(bare.clone(), picks), edition, budget))?;
    let matchup = with(bare, &picks);
    for (offer, pick) in offers.iter_mut().zip(picks) {
        offer.choices = vec![offer.choices.swap_remove(pick)];
    }
    Ok(Settled { matchup, taken: offers, waiting, search })
}

impl Matchup {
    /// The models that each of its target's units has left, with the Wounds that abilities give them.
    pub(crate) fn target_models(&self) -> Vec<Vec<Model>> {
        let mut bare = self.clone();
        for offer in Offers::take_from(&mut bare).all {
            give(bare.side_mut(offer.role), offer.slot, &offer.choices[0]);
        }
        let left = |unit: &Deployed| unit.survivors(1, bare.target.fixed_grants()).unwrap_or_default();
        bare.target.units().map(left).collect()
    }
}

fn mean_damage(plain: &Matchup, edition: Edition, budget: &Budget) -> Result<BigRational> {
    Ok(Odds::of(Setup::new(plain, edition, budget, 1)?, budget)?.damage().mean())
}

fn is_plain(matchup: &Matchup) -> bool {
    let waits = |effect: &Effect| {
        has_chosen_weapon(effect)
            || matches!(effect.rule, Rule::Distance(_))
            || effect.conditions.iter().any(|condition| condition.asks_about().switch().is_some())
    };
    matchup.stratagems.is_empty()
        && matchup.sides().all(|side| side.abilities().next().is_none())
        && !matchup.all_effects().any(waits)
}
