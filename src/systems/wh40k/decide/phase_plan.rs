//! Who attacks what for a whole phase, and with which stratagems and marks.

use num_rational::BigRational;

use super::adaptive::{FirstMove, best_adaptive};
use super::bonuses::{Bonus, Bonuses, Held, members};
use super::field::{Field, Orders, fits};
use super::fixed::best_fixed;
use super::improve::{by_own_gain, handed_out};
use super::pickers::{Picker, Pickers};
use super::target_chain::{Firing, TargetChain, Volley};
use super::worth::{Counted, Currency};
use crate::dist::{difference, product};
use crate::error::{Budget, Error, ErrorKind, Result};
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Matchup};

/// With split fire, each way to hand out the bonuses is a search of its own.
const MOST_HANDOUTS: usize = 64;
const MOST_LINES_FOR_HANDOUTS: usize = 16;

pub(crate) struct PhasePlan {
    pub currency: Currency,
    pub pickers: Pickers,
    /// One for each target.
    pub efforts: Vec<Effort>,
    pub value: BigRational,
    /// The most that a better plan could add, unless there is proved to be none.
    pub most_missed: Option<BigRational>,
    pub placed: Vec<Placed>,
    /// The options that it has either handed out or kept off.
    pub limited: Vec<Name>,
    /// With Command Points to spend.
    pub one_more: Option<OneMore>,
    /// What is won if each attacker picks the target that is best for it alone. The bonuses stay where they are.
    pub each_for_itself: BigRational,
    /// They do here too.
    pub adaptive: Option<FirstMove>,
}

/// What is sent against one target.
pub(crate) struct Effort {
    /// They are pickers.
    pub attackers: Vec<usize>,
    /// Each attacker of the question that has a part in it, with its matchup.
    pub matchups: Vec<(usize, Matchup)>,
    pub value: BigRational,
    pub mean_damage: BigRational,
    pub destroyed: BigRational,
}

/// A bonus that a plan uses.
pub(crate) struct Placed {
    pub bonus: Bonus,
    /// An attacker of the question, or for a mark, a target.
    pub holder: usize,
    /// What would be lost without it, if nothing else changed.
    pub gain: BigRational,
}

/// The best that is found with one more Command Point.
#[derive(Default)]
pub(crate) struct OneMore {
    pub gain: BigRational,
    /// The stratagems that it adds, each with its attacker.
    pub stratagems: Vec<(Name, usize)>,
    pub is_proved: bool,
}

/// The best orders that are found, and a bound on any others unless they are proved best.
type Best = (Orders, Option<f64>);

impl PhasePlan {
    /// There is a matchup `against` each target, and all have the same attackers. `barred` is in order.
    pub fn new(
        against: &[Matchup],
        counted: Counted,
        barred: &[(usize, usize)],
        edition: Edition,
        budget: &Budget,
    ) -> Result<Self> {
        let currency = Currency::of(against.iter().map(|matchup| &matchup.target));
        let reach_of = |attacker| reach_of(attacker, against, barred);
        let reach =
            |pickers: &Pickers| Vec::from_iter(pickers.0.iter().map(|picker| reach_of(picker.attacker)));
        let (sides, bonuses) = (&against[0].attackers, &Bonuses::new(against, edition)?);
        let chains = |pickers| {
            let chain = |matchup| {
                TargetChain::new(Firing { matchup, pickers, bonuses, edition }, (currency, counted), budget)
            };
            against.iter().map(chain).collect::<Result<Vec<_>>>()
        };
        let units = Pickers::whole((0..sides.len()).filter(|&attacker| !reach_of(attacker).is_empty()));
        if units.0.is_empty() {
            return Err(Error::invalid("no attacker can reach any target"));
        }
        let lines = against[0].has_split_fire().then(|| units.in_lines(sides));
        let unsplit =
            Field { chains: &chains(&units)?, reach: &reach(&units), amounts: bonuses.amounts, given: None };
        let split = lines.as_ref().map(|lines| Result::Ok((chains(lines)?, reach(lines)))).transpose()?;
        let field = match &split {
            Some((chains, reach)) => Field { chains, reach, ..unsplit },
            None => unsplit,
        };

        let selfish = each_for_itself(unsplit, unsplit.bare_orders(Vec::new()))?;
        let first = best_fixed(unsplit, handed_out(unsplit, selfish.picks)?)?;
        let at_best = |found: Best, amounts| match split {
            Some(_) => best_split(Field { amounts, ..field }, &units, found.0),
            None => Ok(found),
        };
        let (orders, most) = at_best(first.clone(), field.amounts)?;
        let value = field.value(&orders)?;
        let one_more = || {
            let mut amounts = field.amounts;
            if bonuses.cost_of_all() <= u64::from(amounts[0]) {
                return Ok(OneMore { is_proved: true, ..OneMore::default() });
            }
            amounts[0] += 1;
            let (richer, bound) = at_best(best_fixed(Field { amounts, ..unsplit }, first.0)?, amounts)?;
            let had = Vec::from_iter(holders(&orders.held).map(|(bonus, _)| bonuses.supply(bonus)));
            let added = holders(&richer.held)
                .filter(|&(bonus, _)| bonuses.cost(bonus) > 0 && !had.contains(&bonuses.supply(bonus)));
            Ok(OneMore {
                gain: difference(&field.value(&richer)?, &value).max(BigRational::default()),
                stratagems: added
                    .map(|(bonus, attacker)| (bonuses.all[bonus].name.clone(), attacker))
                    .collect(),
                is_proved: bound.is_none() && most.is_none(),
            })
        };
        let effort = |(target, chain)| Effort::new(chain, &field.volleys(&orders, target));
        Ok(Self {
            currency,
            pickers: field.pickers().clone(),
            efforts: field.chains.iter().enumerate().map(effort).collect::<Result<_>>()?,
            most_missed: most.and_then(BigRational::from_float).map(|most| difference(&most, &value).ceil()),
            placed: placed(field, &orders, &value)?,
            limited: bonuses.limited.clone(),
            each_for_itself: field.value(&each_for_itself(field, orders.clone())?)?,
            one_more: match against[0].switches.command_points() {
                Some(_) => unless_over_limit(one_more().map(Some), budget)?,
                None => None,
            },
            // A unit declares all its lines' targets at once.
            adaptive: if split.is_some() {
                None
            } else {
                unless_over_limit(best_adaptive(field, &orders), budget)?
            },
            value,
        })
    }
}

/// The targets that an `attacker` may pick.
fn reach_of(attacker: usize, against: &[Matchup], barred: &[(usize, usize)]) -> Vec<usize> {
    let can_reach = |&target: &usize| {
        barred.binary_search(&(attacker, target)).is_err()
            && against[target].attackers[attacker].can_reach(&against[target].target)
    };
    (0..against.len()).filter(can_reach).collect()
}

/// The share of all the targets' worth that the best plan wins, and whether that plan is proved best.
pub(super) fn share_removed(
    against: &[Matchup],
    edition: Edition,
    budget: &Budget,
) -> Result<(BigRational, bool)> {
    let attackers = against.first().map_or(0, |first| first.attackers.len());
    let reach = (0..attackers).map(|attacker| (attacker, reach_of(attacker, against, &[])));
    let (able, reach): (Vec<_>, Vec<_>) = reach.filter(|(_, targets)| !targets.is_empty()).unzip();
    if able.is_empty() {
        return Ok((BigRational::default(), true));
    }
    let (pickers, bonuses) = (&Pickers::whole(able.into_iter()), &Bonuses::new(against, edition)?);
    let counted = (Currency::of(against.iter().map(|matchup| &matchup.target)), Counted::Losses);
    let chain = |matchup| TargetChain::new(Firing { matchup, pickers, bonuses, edition }, counted, budget);
    let chains = against.iter().map(chain).collect::<Result<Vec<_>>>()?;
    let field = Field { chains: &chains, reach: &reach, amounts: bonuses.amounts, given: None };
    let selfish = each_for_itself(field, field.bare_orders(Vec::new()))?;
    let (orders, bound) = best_fixed(field, handed_out(field, selfish.picks)?)?;
    let whole: BigRational = chains.iter().map(|chain| chain.worth.exactly_left(&chain.queue(), 0)).sum();
    let share =
        if whole == BigRational::default() { whole } else { product(&field.value(&orders)?, &whole.recip()) };
    Ok((share, bound.is_none()))
}

fn unless_over_limit<T>(extra: Result<Option<T>>, budget: &Budget) -> Result<Option<T>> {
    match extra {
        Err(error) if error.kind() == ErrorKind::Limit && !budget.was_crowded() => Ok(None),
        found => found,
    }
}

/// Each bonus in some sets, with the place of its set.
fn holders(sets: &[Held]) -> impl Iterator<Item = (usize, usize)> {
    sets.iter().enumerate().flat_map(|(holder, &held)| members(held).map(move |bonus| (bonus, holder)))
}

fn placed(field: Field, orders: &Orders, value: &BigRational) -> Result<Vec<Placed>> {
    let mut all = Vec::new();
    for (place, holder) in holders(&orders.held).chain(holders(&orders.marks)) {
        let (bonus, mut without) = (field.bonuses().all[place].clone(), orders.clone());
        let sets = if bonus.limit.is_on_a_target() { &mut without.marks } else { &mut without.held };
        sets[holder] ^= 1 << place;
        all.push(Placed { bonus, holder, gain: difference(value, &field.value(&without)?) });
    }
    Ok(all)
}

/// The best for the lines of some `units`. It does no worse than their `unsplit` orders.
fn best_split(field: Field, units: &Pickers, unsplit: Orders) -> Result<Best> {
    let of_unit =
        |line: &Picker| unsplit.picks[units.0.partition_point(|unit| unit.attacker < line.attacker)];
    let start = Orders { picks: field.pickers().0.iter().map(of_unit).collect(), ..unsplit.clone() };
    let handouts = handouts(field, units, &start);
    let (mut best, mut bounds) = (None::<(BigRational, Orders)>, Vec::new());
    for held in handouts.clone().unwrap_or(vec![start.held.clone()]) {
        let (orders, bound) = best_fixed(
            Field { given: Some(&held), ..field },
            Orders { held: held.clone(), ..start.clone() },
        )?;
        let value = field.value(&orders)?;
        best = best.filter(|(most, _)| *most >= value).or(Some((value, orders)));
        bounds.extend(bound);
    }
    let orders = best.map_or(start, |(_, orders)| orders);
    bounds.extend(handouts.is_none().then(|| field.everything()));
    let floor = field.rough_value(&orders)? + 2.0 * field.error();
    Ok((orders, bounds.into_iter().reduce(f64::max).map(|bound| bound.max(floor))))
}

/// Every way to give the `units` their bonuses, if there are few.
fn handouts(field: Field, units: &Pickers, start: &Orders) -> Option<Vec<Vec<Held>>> {
    let mut all = vec![field.bare_orders(Vec::new()).held];
    let most = if start.picks.len() <= MOST_LINES_FOR_HANDOUTS { MOST_HANDOUTS } else { 1 };
    for Picker { attacker, .. } in &units.0 {
        let mut longer = Vec::new();
        for option in field.bonuses().options(*attacker, field.amounts[0], MOST_HANDOUTS)? {
            for mut held in all.iter().cloned() {
                held[*attacker] = option;
                let orders = Orders { held, ..start.clone() };
                longer.extend(fits(&field.used(&orders), &field.amounts).then_some(orders.held));
            }
        }
        all = Some(longer).filter(|longer| longer.len() <= most)?;
    }
    Some(all)
}

/// The `orders` with new picks. Where it can win nothing alone, it goes for the largest share of wounds.
fn each_for_itself(field: Field, orders: Orders) -> Result<Orders> {
    let mut picks = Vec::new();
    for picker in 0..field.reach.len() {
        let alone = |target| [field.volley(&orders, &[picker], target)];
        let mut rough = Vec::new();
        for target in by_own_gain(field, &orders, picker)? {
            rough.push((field.chains[target].roughly_won(&alone(target))?, target));
        }
        let enough = rough.iter().map(|it| it.0).fold(0.0, f64::max) - 2.0 * field.error();
        let mut best = None;
        for (_, target) in rough.into_iter().filter(|it| it.0 >= enough) {
            let won = field.chains[target].won(&alone(target))?;
            best = best.filter(|(most, _)| *most >= won).or(Some((won, target)));
        }
        picks.extend(best.map(|(_, target)| target));
    }
    Ok(Orders { picks, ..orders })
}

impl Effort {
    pub(super) fn new(chain: &TargetChain, volleys: &[Volley]) -> Result<Self> {
        let matchup = |volley: &Volley| {
            (chain.firing.pickers.0[volley.pickers[0]].attacker, chain.firing.as_written(volley))
        };
        Ok(Self {
            attackers: volleys.iter().flat_map(|volley| volley.pickers.clone()).collect(),
            matchups: volleys.iter().map(matchup).collect(),
            value: chain.won(volleys)?,
            mean_damage: chain.mean_damage(volleys)?,
            destroyed: chain.destroyed(volleys)?,
        })
    }
}
