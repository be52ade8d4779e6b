//! What the target may lose that changes the attacks made on it, and what it is then.

use std::collections::BTreeSet;

use super::target::Target;
use crate::error::{Limits, Result};
use crate::systems::Name;
use crate::systems::wh40k::engine::{Order, Queue};
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::{Condition, Depletion, Edition, Matchup, Rule, Whose, has_keyword};

/// The watched keywords that no living model has, by their places in [`Watched::keywords`].
pub(crate) type LostKeywords = Vec<usize>;

/// What the target has lost when an attacking unit picks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Casualties {
    /// The parts whose grants have ended.
    pub granting_parts: Vec<usize>,
    /// This stays 0 unless models are [`Watched`].
    pub slain: i64,
    /// This stays `None` unless it is [`Watched`] and has changed.
    pub depletion: Option<Depletion>,
    pub keywords: LostKeywords,
}

/// What some effect asks about the target, so that later attacks must look again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Watched {
    pub models: bool,
    pub depletion: bool,
    /// Only those that some of its models lack, since no other can be lost.
    pub keywords: Vec<Name>,
}

/// The `fresh` target, with what its attackers must watch. Its numbers matter only if it `is_picked_again`.
pub(super) fn watched(
    mut fresh: Target,
    matchup: &Matchup,
    edition: Edition,
    is_picked_again: bool,
) -> Target {
    if is_picked_again {
        for effect in matchup.all_effects() {
            let is_the_targets = |whose| whose == Whose::Target || effect.rule.is_defence();
            for condition in &effect.conditions {
                match *condition.asks_about() {
                    Condition::Depleted(whose, _) => fresh.watched.depletion |= is_the_targets(whose),
                    Condition::Per(per) => fresh.watched.models |= is_the_targets(per.whose),
                    _ => {}
                }
            }
        }
    }
    if fresh.groups.len() > 1 && edition.loses_keywords_with_models() {
        fresh.watched.keywords = keywords_at_risk(matchup, &fresh);
    }
    let (keywords, losses) = (fresh.watched.keywords.clone(), losses_between_batches(&fresh));
    after_losing(fresh, &keywords, &LostKeywords::new(), &losses)
}

/// The target as a later unit may find it, wherever that differs from the `fresh` one.
pub(super) fn later_targets(
    fresh: &Target,
    matchup: &Matchup,
    limits: &Limits,
) -> Result<Vec<(Casualties, Target)>> {
    if fresh.granting_parts.is_empty() && fresh.watched == Watched::default() {
        return Ok(Vec::new());
    }
    let queue = Queue::new(fresh, Order::Paired);
    let mut states = queue.whole_models();
    if fresh.models() == 1 {
        // A lone model loses strength wound by wound.
        states.extend(1..fresh.wounds());
    }
    let mut all: BTreeSet<_> = states.into_iter().map(|state| queue.casualties(state)).collect();
    all.remove(&Casualties::default());
    let (losses, mut targets) = (losses_between_batches(fresh), Vec::new());
    for casualties in all {
        let target = Target::new(matchup, &casualties, limits, &mut Assumptions::default())?;
        let target = after_losing(target, &fresh.watched.keywords, &casualties.keywords, &losses);
        targets.push((casualties, target));
    }
    Ok(targets)
}

fn keywords_at_risk(matchup: &Matchup, target: &Target) -> Vec<Name> {
    let mut asked = Vec::new();
    for effect in matchup.all_effects() {
        if effect.rule == Rule::TargetEngaged {
            asked.extend(["Monster", "Vehicle"].map(Name::new));
        }
        for condition in &effect.conditions {
            if let Condition::Target(test) = condition {
                asked.extend(test.keywords().cloned());
            }
        }
    }
    let mut at_risk = Vec::new();
    for keyword in asked {
        let key = keyword.key();
        let is_on_all = target.groups.iter().all(|group| has_keyword(&group.model.keywords, key));
        if has_keyword(&target.keywords, key) && !is_on_all && !has_keyword(&at_risk, key) {
            at_risk.push(keyword);
        }
    }
    at_risk
}

/// Every set of keywords that a batch may find gone.
fn losses_between_batches(fresh: &Target) -> BTreeSet<LostKeywords> {
    if fresh.watched.keywords.is_empty() {
        return BTreeSet::new();
    }
    let queue = Queue::new(fresh, Order::Paired);
    queue.whole_models().into_iter().map(|state| queue.lost_keywords(state)).collect()
}

/// A `whole` target without the `watched` keywords that are `lost`, and ready for the `other` losses.
fn after_losing(
    mut whole: Target,
    watched: &[Name],
    lost: &LostKeywords,
    other: &BTreeSet<LostKeywords>,
) -> Target {
    let lose = |target: &mut Target, lost: &LostKeywords| {
        let gone: Vec<_> = lost.iter().map(|&place| watched[place].clone()).collect();
        target.keywords.retain(|keyword| !has_keyword(&gone, keyword.key()));
    };
    let mut between_batches = Vec::new();
    for other in other.iter().filter(|&other| other != lost) {
        let mut target = whole.clone();
        lose(&mut target, other);
        between_batches.push((other.clone(), target));
    }
    lose(&mut whole, lost);
    Target { between_batches, ..whole }
}
