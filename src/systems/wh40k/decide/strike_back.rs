//! Both sides of a fight.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::control::{Ends, Presence, add_end, at_a_chance};
use super::survivors::{in_a_fight, left_out, reduced_to, strikers};
use super::worth::{Counted, Currency, Worth};
use crate::dist::{Dist, Poly, blend, difference, fraction, product, sum, to_big, total};
use crate::error::{Budget, Error, Result};
use crate::systems::wh40k::abilities::both_blows::choose_for_both_blows;
use crate::systems::wh40k::engine::{Order, Queue};
use crate::systems::wh40k::setup::approach::Reaches;
use crate::systems::wh40k::{Edition, Effect, Matchup, Odds, Part, Phase, Rule, Search, Side};

pub(crate) struct Exchange {
    /// What the attacker does to the target, whoever strikes first.
    pub blow: Losses,
    pub reply: Losses,
    pub target_strikes_first: bool,
    /// The chance that neither side has a model left.
    pub both_destroyed: BigRational,
    /// The reply, if the target had lost nothing.
    pub unhurt_reply: Odds,
    /// Effects about striking that either side has, and that are not applied.
    pub left_out: Vec<Effect>,
    /// On an objective, how the two are left if there is a fight.
    pub(super) ends: Ends,
}

/// What one side loses.
pub(crate) struct Losses {
    pub damage: Dist,
    pub slain: Dist,
    pub destroyed: BigRational,
    /// The mean points of its models slain, if it has points.
    pub points: Option<BigRational>,
}

impl Exchange {
    /// The `odds` are those of the `matchup` with nothing struck back.
    pub fn new(matchup: &Matchup, odds: &Odds, budget: &Budget) -> Result<Self> {
        if let Some(rule) =
            matchup.effects.iter().map(|effect| &effect.rule).find(|rule| rule.is_about_striking())
        {
            return Err(Error::invalid(format!("it is not clear which side has `{rule}`"))
                .help(format!("put it after that unit's name, as in `Mob [{rule}]`")));
        }
        let edition = odds.edition();
        if let Some(reaches) = odds.setup.activations.first().and_then(|first| first.reaches) {
            let charged = matchup.having_charged();
            return Ok(Self::new(&charged, &charged.resolve_with(edition, budget)?, budget)?.after(reaches));
        }
        match choose(matchup, edition, budget)? {
            Some((chosen, _)) => Self::as_chosen(&chosen, &chosen.resolve_with(edition, budget)?, budget),
            None => Self::as_chosen(matchup, odds, budget),
        }
    }

    /// The odds of a fight with nothing struck back, but with the choices that hold for both its blows.
    pub fn unhurt_blow(matchup: &Matchup, edition: Edition, budget: &Budget) -> Result<Odds> {
        match choose(matchup, edition, budget)? {
            Some((chosen, search)) => Ok(chosen.resolve_with(edition, budget)?.chosen_by(search)),
            None => matchup.resolve_with(edition, budget),
        }
    }

    /// Nobody fights after a charge that fails.
    fn after(self, reaches: Reaches) -> Self {
        let chance = reaches.chance();
        let blend = |losses: Losses| Losses {
            damage: Dist(reaches.blend(&losses.damage.0, &Poly::point(0))),
            slain: Dist(reaches.blend(&losses.slain.0, &Poly::point(0))),
            destroyed: product(&losses.destroyed, &chance),
            points: losses.points.map(|points| product(&points, &chance)),
        };
        let both_destroyed = product(&self.both_destroyed, &chance);
        let ends = at_a_chance(self.ends, &chance);
        Self { blow: blend(self.blow), reply: blend(self.reply), both_destroyed, ends, ..self }
    }

    fn as_chosen(matchup: &Matchup, odds: &Odds, budget: &Budget) -> Result<Self> {
        let (turned, edition) = (turned_round(matchup)?, odds.edition());
        let unhurt_reply = turned.resolve_with(edition, budget)?;
        if !(odds.target().can_die() && unhurt_reply.target().can_die()) {
            return Err(
                Error::invalid("`strike back` needs Wounds on both sides").help("add them, as in `W2`")
            );
        }
        let fights_first = |odds: &Odds| {
            odds.target()
                .groups
                .iter()
                .all(|group| in_a_fight(&group.model).any(|rule| *rule == Rule::FightsFirst))
        };
        let on_names = matchup.attackers[0].units().flat_map(|deployed| &deployed.effects);
        let has_charged = matchup.effects.iter().chain(on_names).any(|effect| effect.rule == Rule::Charged);
        let target_strikes_first = fights_first(odds)
            && edition.lets_defender_strike_first(has_charged || fights_first(&unhurt_reply));

        let counts_control = matchup.is_on_an_objective();
        let (blow, reply, both_destroyed, ends) = if target_strikes_first {
            let (blow, both, ends) = second_blow(&unhurt_reply, matchup, odds, counts_control, budget)?;
            let ends = ends.into_iter().map(|([theirs, ours], chance)| ([ours, theirs], chance)).collect();
            (blow, Losses::new(&turned, unhurt_reply.setup.queue(), unhurt_reply.state())?, both, ends)
        } else {
            let (reply, both, ends) = second_blow(odds, &turned, &unhurt_reply, counts_control, budget)?;
            (Losses::new(matchup, odds.setup.queue(), odds.state())?, reply, both, ends)
        };
        let groups = odds.target().groups.iter().chain(&unhurt_reply.target().groups);
        let left_out = groups.flat_map(|group| left_out(&group.model)).cloned().collect();
        Ok(Self { blow, reply, target_strikes_first, both_destroyed, unhurt_reply, left_out, ends })
    }
}

fn choose(matchup: &Matchup, edition: Edition, budget: &Budget) -> Result<Option<(Matchup, Search)>> {
    // What is no fight is refused first.
    turned_round(matchup)?;
    choose_for_both_blows(matchup, turned_round, edition, budget)
}

/// The target against the attacker. What is on a name stays with its unit only if it still means the same.
fn turned_round(matchup: &Matchup) -> Result<Matchup> {
    let is_units = |side: &Side| side.has_models() && side.units().count() == side.parts.len();
    let ([attacker], true) = (&matchup.attackers[..], matchup.sides().all(is_units)) else {
        return Err(Error::invalid("`strike back` needs one named unit on each side, with its models")
            .help("define each under a `unit` line, with a line such as `5x T4 Sv3+ W2`"));
    };
    if attacker.activations() > 1 {
        return Err(Error::invalid("only one unit can be struck back at").help("leave out its count"));
    }
    let [target, attacker] = [attacker, &matchup.target].map(|side| {
        let mut side = side.clone().during(Phase::Melee);
        for part in &mut side.parts {
            if let Part::Unit(deployed) = part {
                deployed.effects.retain(|effect| effect.rule.is_defence());
            }
        }
        side
    });
    let mut turned = Matchup { attackers: vec![attacker], target, ..matchup.clone() };
    turned.effects.retain(|effect| !matches!(effect.rule, Rule::Charged | Rule::Distance(_)));
    Ok(turned)
}

/// What the survivors of the `first` blow do, in a `matchup` whose odds would be `unhurt` if all were left.
/// It comes with the chance that both sides are destroyed, and if it `counts_control`, with how they are left.
fn second_blow(
    first: &Odds,
    matchup: &Matchup,
    unhurt: &Odds,
    counts_control: bool,
    budget: &Budget,
) -> Result<(Losses, BigRational, Ends)> {
    let (queue, edition) = (first.setup.queue(), first.edition());
    // For each set of strikers: its chance, and its chance with their side destroyed.
    let mut ways: BTreeMap<_, [BigRational; 2]> = BTreeMap::new();
    let (mut struck, mut both_left) = (BTreeMap::<_, Vec<_>>::new(), Ends::new());
    for (state, weight) in first.state().terms() {
        let of_state = fraction(to_big(weight), first.state().denominator());
        for (strikers, chance) in strikers(&queue, state)? {
            let chance = product(&of_state, &chance);
            if counts_control {
                let left = Presence::in_state(&queue, state, edition);
                struck.entry(strikers.clone()).or_default().push((left, chance.clone()));
            }
            let [all, dead] = ways.entry(strikers).or_default();
            *all = sum(all, &chance);
            if state == queue.destroyed() {
                *dead = sum(dead, &chance);
            }
        }
    }
    let (mut ends, mut both_destroyed, own_queue) =
        (Vec::new(), BigRational::zero(), Queue::new(unhurt.target(), Order::Paired));
    for (strikers, [chance, while_dead]) in ways {
        let side = reduced_to(&matchup.attackers[0], &strikers, &queue);
        let end = if side.parts.is_empty() {
            Poly::point(0)
        } else {
            let odds = Matchup { attackers: vec![side], ..matchup.clone() }.resolve_with(edition, budget)?;
            both_destroyed =
                sum(&both_destroyed, &product(&while_dead, &odds.destroyed().unwrap_or_default()));
            let queue = odds.setup.queue();
            odds.state().map(|state| own_queue.same_as(&queue, state))
        };
        if let Some(struck) = struck.get(&strikers) {
            for (first_striker, chance) in Presence::in_each(&own_queue, &end, edition) {
                for (left, so_far) in struck {
                    add_end(&mut both_left, [first_striker, *left], &product(so_far, &chance));
                }
            }
        }
        let [weight, whole]: [&BigUint; 2] = [chance.numer().magnitude(), chance.denom().magnitude()];
        budget.spend(end.size())?;
        ends.push(blend(&[(&weight.to_u64_digits(), &end)], whole));
    }
    Ok((Losses::new(matchup, own_queue, &total(ends))?, both_destroyed, both_left))
}

impl Losses {
    fn new(matchup: &Matchup, queue: Queue, states: &Poly) -> Result<Self> {
        let living = states.filter(|state| state < queue.destroyed());
        let points = match Currency::of([&matchup.target]) {
            Currency::Points => Some(
                Worth::new(&matchup.target, queue.target, Currency::Points, Counted::Losses)?
                    .won(&queue, &living),
            ),
            Currency::Wounds => None,
        };
        Ok(Self {
            damage: Dist(states.map(|state| queue.wounds_lost(state))),
            slain: Dist(states.map(|state| queue.slain(state))),
            destroyed: difference(&BigRational::one(), &living.expectation(|_| 1)),
            points,
        })
    }
}
