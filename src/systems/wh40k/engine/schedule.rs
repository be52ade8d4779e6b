//! When each kind of wound lands.
//!
//! Wounds that land later must be counted apart, which multiplies the work. That is needless when all
//! that they would overtake make the same move, as against one model or with equal damage throughout.

use super::counters::{Bounds, Counters};
use super::queue::Aim;
use super::tally::{Moves, Wounding};
use super::transition::Transition;
use crate::dist::{Poly, UNCAPPED, random_sum_within};
use crate::error::{Budget, Result, within};
use crate::systems::wh40k::setup::attack::{Attack, Inflicts};
use crate::systems::wh40k::steps::WoundKind;

/// One kind of wound, as moves.
pub(super) struct Landing {
    pub kind: WoundKind,
    pub moves: Poly,
    pub transition: usize,
    /// Which of its schedule's counters it adds to.
    pub counter: usize,
}

/// The wounds of one attack at one aim.
pub(super) struct Schedule {
    pub batch: usize,
    /// Which of the batch's forms, where lost keywords change it.
    pub form: usize,
    /// Which of the batch's attacks, where they differ by Strength.
    pub variant: usize,
    pub aim: Aim,
    pub landings: Vec<Landing>,
    /// These are in the order that they land. The first lands at once.
    pub counters: Vec<Counter>,
}

/// Moves that are counted together.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub transition: usize,
    /// Whether they wait for all the unit's other attacks, and not only for the counters before.
    pub is_held: bool,
}

impl Schedule {
    /// For each counter, what this many of the `attack` can add.
    pub fn bounds(
        &self,
        attack: &Attack,
        most_attacks: i64,
        transitions: &[Transition],
    ) -> impl Iterator<Item = Bounds> + Clone {
        self.counters.iter().enumerate().map(move |(index, counter)| {
            let (mut each_hit, mut extra) = (0, 0);
            for landing in self.landings.iter().filter(|landing| landing.counter == index) {
                match landing.kind {
                    WoundKind::Extra => extra = attack.most_extra() * landing.moves.highest(),
                    _ => each_hit = landing.moves.highest().max(each_hit),
                }
            }
            let each_attack = attack.most_hits() * each_hit + extra;
            Bounds {
                each_attack,
                most: transitions[counter.transition].most_moves.min(most_attacks * each_attack),
            }
        })
    }

    /// Counters with room for all that this many of the `attack` can add.
    pub fn counting(
        &self,
        attack: &Attack,
        most_attacks: i64,
        transitions: &[Transition],
        budget: &Budget,
    ) -> Result<Counters> {
        let bounds = self.bounds(attack, most_attacks, transitions);
        bounds.clone().try_for_each(|each| within("outcomes", each.most as u64, budget.limits.outcomes))?;
        Counters::new(bounds)
    }

    /// What each result of an attack adds to the `counters`.
    pub fn moves(&self, inflicts: &Inflicts, counters: &Counters, budget: &Budget) -> Result<Moves> {
        let last = &self.landings[self.landings.len() - 1];
        let extra = |count: &Option<Box<Poly>>| -> Result<_> {
            let Some(count) = count else { return Ok(None) };
            let moves = random_sum_within(&last.moves, count, UNCAPPED, budget)?;
            Ok(Some(Box::new(counters.on(last.counter, &moves))))
        };
        let extra_on_wound = extra(&inflicts.extra_on_wound)?;
        let of = |wound: usize| counters.on(self.landings[wound].counter, &self.landings[wound].moves);
        let wounding = |wound, critical| -> Result<_> {
            let critical = match &extra_on_wound {
                Some(extra) => counters.add(&of(critical), extra, budget)?,
                None => of(critical),
            };
            Ok(Wounding { ordinary: of(wound), critical })
        };
        let differs = (inflicts.critical_hit, inflicts.both) != (0, inflicts.critical_wound);
        Ok(Moves {
            after_hit: wounding(0, inflicts.critical_wound)?,
            after_critical_hit: differs
                .then(|| wounding(inflicts.critical_hit, inflicts.both).map(Box::new))
                .transpose()?,
            extra_on_hit: extra(&inflicts.extra_on_hit)?,
        })
    }
}

/// Gives counters to the schedules of one attacking unit, whose Devastating Wounds may be `held` to its end.
pub(super) fn assign_counters(schedules: &mut [Schedule], transitions: &[Transition], held: bool) {
    for index in 0..schedules.len() {
        for number in 0..schedules[index].landings.len() {
            let (own, landing) = (&schedules[index], &schedules[index].landings[number]);
            let new = Counter {
                transition: landing.transition,
                is_held: held && landing.kind != WoundKind::Ordinary,
            };
            let joins_the_last = own.counters.last().is_some_and(|last| {
                last.transition == new.transition
                    && transitions[new.transition].can_be_made_in_any_order()
                    && (last.is_held == new.is_held || !overtakes_another(landing, own.batch, schedules))
            });
            let Schedule { landings, counters, .. } = &mut schedules[index];
            if !joins_the_last {
                counters.push(new);
            }
            landings[number].counter = counters.len() - 1;
        }
    }
}

/// Whether held wounds, landing with their `batch` instead, would pass some that make another move.
fn overtakes_another(landing: &Landing, batch: usize, schedules: &[Schedule]) -> bool {
    let comes_between = |schedule: &Schedule, other: &Landing| match other.kind {
        WoundKind::Devastating | WoundKind::Extra => schedule.batch < batch,
        WoundKind::Ordinary => schedule.batch >= batch,
    };
    schedules.iter().any(|schedule| {
        let differs = |other: &Landing| other.transition != landing.transition;
        schedule.landings.iter().any(|other| comes_between(schedule, other) && differs(other))
    })
}
