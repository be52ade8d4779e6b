//! When each kind of wound lands.
//!
//! Wounds that land later must be counted apart, which multiplies the work. That is needless when all
//! that they would overtake make the same move, as against one model or with equal damage throughout.

use super::queue::Aim;
use super::transition::Transition;
use crate::dist::Poly;
use crate::systems::wh40k::attack::WoundKind;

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
    /// Which of the batch's attacks, where they differ by Strength.
    pub variant: usize,
    pub aim: Aim,
    pub landings: Vec<Landing>,
    /// The transition of each count, in the order that they land. The first lands at once.
    pub counters: Vec<usize>,
}

/// Gives counters to the schedules of one attacking unit, whose Devastating Wounds may be `held` to its end.
pub(super) fn assign_counters(schedules: &mut [Schedule], transitions: &[Transition], held: bool) {
    for index in 0..schedules.len() {
        for number in 0..schedules[index].landings.len() {
            let (own, landing) = (&schedules[index], &schedules[index].landings[number]);
            let joins_the_last = own.counters.last() == Some(&landing.transition)
                && !transitions[landing.transition].sorts_saves()
                && !(held && overtakes_another(landing, own.batch, schedules));
            let Schedule { landings, counters, .. } = &mut schedules[index];
            if !joins_the_last {
                counters.push(landings[number].transition);
            }
            landings[number].counter = counters.len() - 1;
        }
    }
}

/// Whether held wounds, landing with their `batch` instead, would pass some that make another move.
fn overtakes_another(landing: &Landing, batch: usize, schedules: &[Schedule]) -> bool {
    let comes_between = |schedule: &Schedule, other: &Landing| match other.kind {
        WoundKind::Devastating => schedule.batch < batch,
        WoundKind::Ordinary => schedule.batch >= batch,
    };
    landing.kind == WoundKind::Devastating
        && schedules.iter().any(|schedule| {
            let differs = |other: &Landing| other.transition != landing.transition;
            schedule.landings.iter().any(|other| comes_between(schedule, other) && differs(other))
        })
}
