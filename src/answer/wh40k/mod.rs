//! The answer to a Warhammer 40,000 matchup.

mod abilities;
mod ability_readings;
mod advice;
mod asked;
mod assumptions;
mod control;
mod decided;
mod decision;
mod further;
mod labels;
mod omissions;
pub(super) mod profile;
mod ranked;
mod ranking;
mod reading;
mod review;
mod sequence;
mod strike_back;
mod what_helps;

use num_rational::BigRational;
use serde::{Serialize, Serializer};

use super::work::Work;
use super::{About, Counted, Extra, Extras, Note, Reading, SwitchOff};
use crate::dist::{Dist, as_text, product};
use crate::error::{Error, Result};
use crate::notation::figure::ratio;
use crate::systems::wh40k::decide::Exchange;
use crate::systems::wh40k::{self, Charger, Edition, Matchup, Model, Odds, Side};
pub(crate) use abilities::AS_PLAYED_ASSUMES;
pub use ability_readings::Abilities;
pub use control::Control;
pub use decided::{Bonus, BonusKind, Cheapest, Effort, FirstMove, HowMany, OneMoreCp, Plan};
pub(super) use decision::answer as decide;
pub use further::Reply;
pub(super) use labels::{about, about_decision, title, title_of_decision};
pub(crate) use omissions::unchecked;
pub use profile::{Profile, Switch};
pub use ranked::{Earning, Gap, Opponent, Phases, Ranked, Ranking, Review, Showing, Swap};
pub use sequence::{Breakdown, Character, Needed, Rolls, Sequence, StageMeans, Stages, WeaponShare};
pub use strike_back::StrikeBack;
pub use what_helps::{Gain, Tactic, Verdict, WhatHelps};

const ACTIVATIONS: usize = 5;

/// The odds of a Warhammer 40,000 matchup.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attack {
    /// The rules used. With serde it is 10 or 11.
    #[serde(serialize_with = "as_number")]
    pub edition: Edition,
    /// The models that the target starts with.
    pub target_models: i64,
    /// The wounds that it starts with, if it has Wounds.
    pub target_wounds: Option<i64>,
    /// What the whole target costs for each of its wounds, however many it has left.
    #[serde(serialize_with = "as_text")]
    pub target_points_per_wound: Option<BigRational>,
    /// What the attackers cost, if all of them have points.
    pub attacker_points: Option<u64>,
    /// The wounds that the target loses, after Feel No Pain and overkill.
    pub damage: Dist,
    /// The models slain, if it has Wounds.
    pub slain: Option<Dist>,
    /// The chance that every model is slain, if it has Wounds.
    #[serde(serialize_with = "as_text")]
    pub destroyed: Option<BigRational>,
    /// With a `distance` to charge, the chance that some attacker gets there. Every figure counts a failure.
    #[serde(serialize_with = "as_text")]
    pub reaches: Option<BigRational>,
    /// With `on objective` and `target on objective`, who holds it afterwards.
    pub control: Option<Control>,
    /// The mortal wounds that Hazardous tests cost the attackers, before any Feel No Pain.
    pub hazard: Option<Dist>,
    /// The target's points that go for each 100 that the attackers cost, if all of them have points.
    #[serde(serialize_with = "as_text")]
    pub points_removed_per_100: Option<BigRational>,
    /// With [`Extras::stages`].
    pub stages: Option<Stages>,
    /// With [`Extras::breakdown`].
    pub breakdown: Option<Breakdown>,
    /// With [`Extras::working`].
    pub sequence: Option<Sequence>,
    /// With [`Extras::activations`], the chance to have destroyed it after going once, twice, up to five times.
    #[serde(serialize_with = "as_text")]
    pub activations: Extra<Vec<BigRational>>,
    /// With [`Extras::alternatives`].
    pub what_helps: Option<WhatHelps>,
    /// With `strike back`. If the target strikes first, the attack has none of the [`Extras`].
    pub strike_back: Option<StrikeBack>,
    /// With [`Extras::as_played`], the mean damage with both sides as played, if that turns any more on.
    #[serde(serialize_with = "as_text")]
    pub as_played: Extra<BigRational>,
    /// With [`Extras::reply`] or `strike back`, if this is a fight and the target can fight too.
    pub reply: Extra<Reply>,
    /// With [`Extras::until_even`], the chance to have destroyed it after each activation, until that is an
    /// even chance or there have been ten.
    #[serde(serialize_with = "as_text")]
    pub until_even: Extra<Vec<BigRational>>,
    /// With `turn by turn` or `rolled 2`, the answer to that in words.
    pub advice: Option<String>,
}

impl Attack {
    pub(super) fn distributions(&self) -> Vec<&Dist> {
        let stages = self.stages.iter().flat_map(Stages::each);
        let back = self.strike_back.iter().flat_map(|back| [&back.damage, &back.slain]);
        [&self.damage].into_iter().chain(&self.slain).chain(stages).chain(back).collect()
    }
}

fn as_number<S: Serializer>(edition: &Edition, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(edition.number())
}

pub(super) fn answer(
    matchup: &Matchup,
    edition: Edition,
    extras: Extras,
    about: &mut About,
    work: &Work,
) -> Result<(Attack, Vec<Reading>)> {
    let odds = if matchup.has_strike_back() {
        Exchange::unhurt_blow(matchup, edition, &work.budget)?
    } else {
        matchup.resolve_with(edition, &work.budget)?
    };
    let exchange =
        matchup.has_strike_back().then(|| Exchange::new(matchup, &odds, &work.budget)).transpose()?;
    let reading = if extras.working { reading::reading(matchup, &odds) } else { Vec::new() };
    // Extras are about an attacker that has lost nothing, and stays so.
    let extras = match &exchange {
        Some(exchange) if exchange.target_strikes_first => Extras::default(),
        Some(_) => Extras {
            stages: extras.stages,
            breakdown: extras.breakdown,
            working: extras.working,
            ..Extras::default()
        },
        None => extras,
    };
    let target = odds.target();
    let (held, off) = odds.abilities();
    about.abilities = Counted::all(held);
    about.switches_off = if extras.switches {
        SwitchOff::tried(matchup, &odds, work)?
    } else {
        off.iter().map(|name| SwitchOff::untried(name, &odds)).collect()
    };
    about.notes = notes(&odds, &about.abilities);
    if matchup.attackers.iter().map(Side::activations).sum::<u32>() > 1 {
        abilities::note_shared_gifts(about);
    }
    about.threat_range = threat_range(odds.settled().map_or(matchup, |settled| &settled.matchup), edition);
    if matchup.target.units().next().is_some() {
        about.target.stats = labels::stat_lines(target);
    }
    let activations = if_asked(extras.activations && target.can_die(), || {
        work.extra(|budget| matchup.destroyed_by_round(ACTIVATIONS, |_| false, &odds, budget))
    })?;
    let is_by_turn = matchup.all_switches().any(|switch| *switch == wh40k::Switch::TurnByTurn);
    if is_by_turn && matchup.has_distance() {
        return Err(Error::invalid("a `distance` is crossed once, so it cannot be asked `turn by turn`"));
    }
    let attacker_points = matchup.attackers.iter().map(Side::points).sum();
    let mut attack = Attack {
        edition,
        target_models: target.models(),
        target_wounds: target.can_die().then(|| target.wounds()),
        target_points_per_wound: points_per_wound(&matchup.target),
        attacker_points,
        damage: odds.damage().clone(),
        slain: odds.slain(),
        destroyed: odds.destroyed(),
        reaches: odds.reaches(),
        control: Control::of(matchup, &odds, exchange.as_ref(), about),
        hazard: odds.hazard(),
        points_removed_per_100: attacker_points.and_then(|spent| points_traded(spent, matchup, &odds)),
        stages: extras.stages.then(|| Stages::of(&odds, &work.budget)).transpose()?,
        breakdown: extras.breakdown.then(|| Breakdown::of(&odds)),
        sequence: extras.working.then(|| Sequence::of(&odds, work)).transpose()?,
        activations,
        what_helps: extras.alternatives.then(|| WhatHelps::of(matchup, &odds, work)).transpose()?,
        strike_back: None,
        as_played: if_asked(extras.as_played, || further::as_played(matchup, &odds, work))?,
        reply: if_asked(extras.reply, || further::reply(matchup, &odds, work))?,
        until_even: if_asked(extras.until_even || is_by_turn, || further::until_even(matchup, &odds, work))?,
        advice: None,
    };
    attack.advice = asked::advice(matchup, &attack);
    asked::add_notes(matchup, about);
    if let Some(exchange) = exchange {
        attack.reply = Extra::Found(Reply::of(&exchange));
        strike_back::add(exchange, &mut attack, about);
    }
    Ok((attack, reading))
}

fn notes(odds: &Odds, counted: &[Counted]) -> Vec<Note> {
    [assumptions::notes(odds), abilities::notes(odds, counted)].concat()
}

fn threat_range(plain: &Matchup, edition: Edition) -> Option<[i64; 2]> {
    let [only] = &plain.attackers[..] else { return None };
    let charger = labels::fights(only).then(|| Charger::new(plain, only, edition))??;
    Some([charger.threat_range(50)?, charger.threat_range(90)?])
}

fn if_asked<T>(is_asked: bool, work_out: impl FnOnce() -> Result<Extra<T>>) -> Result<Extra<T>> {
    if is_asked { work_out() } else { Ok(Extra::Absent) }
}

fn points_per_wound(target: &Side) -> Option<BigRational> {
    let units = || target.units().map(|deployed| &deployed.unit);
    let points: i64 = units().map(|unit| unit.points.map(i64::from)).sum::<Option<_>>()?;
    let wounds = units().flat_map(|unit| &unit.models).map(Model::total_wounds).fold(0, i64::saturating_add);
    (wounds > 0).then(|| ratio(points, wounds))
}

fn points_traded(spent: u64, matchup: &Matchup, odds: &Odds) -> Option<BigRational> {
    let of_parts: Vec<_> = matchup.target.parts.iter().map(|part| part.points()).collect::<Option<_>>()?;
    (spent > 0 && odds.target().can_die())
        .then(|| product(&odds.points_removed(&of_parts), &ratio(100, spent as i64)))
}
