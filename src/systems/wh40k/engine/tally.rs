//! From a number of attacks to a number of moves: the hit and wound dice of a whole batch.
//!
//! One attack is a small polynomial and the batch is its power. Beside the moves, the exponent can
//! count held Devastating Wounds, and the failed dice that a single re-roll could be spent on.

use crate::dist::{Poly, UNCAPPED};
use crate::systems::wh40k::steps::{Check, Face, HitRoll};

/// Which of the attacking unit's single re-rolls are still unspent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spare {
    pub hit: bool,
    pub wound: bool,
}

impl Spare {
    pub const BOTH: Self = Self { hit: true, wound: true };
}

pub(crate) struct Tally<'a> {
    pub attacks: Poly,
    /// `None` needs no roll.
    pub hit: Option<&'a HitRoll>,
    pub wound: Option<Check>,
    /// The moves that an ordinary wound makes, and a critical one.
    pub ordinary: &'a Poly,
    pub critical: &'a Poly,
    /// Counts above this are dropped.
    pub most_moves: i64,
    /// The same for the moves of critical wounds, if those are counted apart.
    pub most_held: Option<i64>,
}

/// One way that the dice can fall.
pub(crate) struct Count {
    pub spare: Spare,
    pub held: i64,
    pub moves: Poly,
}

/// The place value of each thing counted in an exponent, after the moves.
#[derive(Clone, Copy)]
struct Places {
    held: i64,
    missed: i64,
    failed: i64,
}

impl Places {
    fn split(self, exponent: i64) -> [i64; 4] {
        [
            exponent % self.held,
            exponent % self.missed / self.held,
            exponent % self.failed / self.missed,
            exponent / self.failed,
        ]
    }

    fn join(self, [moves, held, missed, failed]: [i64; 4]) -> i64 {
        moves + held * self.held + missed * self.missed + failed * self.failed
    }
}

impl Tally<'_> {
    pub fn counts(&self, spare: Spare) -> Vec<Count> {
        let singles = |check: Option<Check>, spare: bool| {
            check.map_or((0, 0), |check| {
                (i64::from(check.rerolls.one_for_batch), i64::from(check.rerolls.one_for_unit && spare))
            })
        };
        let (own_hit, unit_hit) = singles(self.hit.map(|hit| hit.check), spare.hit);
        let (own_wound, unit_wound) = singles(self.wound, spare.wound);
        let (hit_rerolls, wound_rerolls) = (own_hit + unit_hit, own_wound + unit_wound);
        if hit_rerolls + wound_rerolls == 0 && self.most_held.is_none() {
            let wound = self.wound_die(self.wound.map(Check::faces), self.critical, 0);
            let attack = self.hit_die(self.hit.map(|hit| hit.check.faces()), &wound, 0);
            return vec![Count { spare, held: 0, moves: attack.random_sum(&self.attacks, self.most_moves) }];
        }

        // Each place has room for the most that is kept, and for one more attack before that is enforced.
        let hits = self.hit.map_or(1, HitRoll::most_hits);
        let room = |each: i64, most: i64| most.min(self.attacks.highest() * hits * each) + hits * each + 1;
        let held = room(self.ordinary.highest().max(self.critical.highest()), self.most_moves);
        let missed = held * self.most_held.map_or(1, |most| room(self.critical.highest(), most));
        let places =
            Places { held, missed, failed: missed * if hit_rerolls > 0 { hit_rerolls + 2 } else { 1 } };
        let add = |sum: &Poly, next: &Poly| {
            sum.times(next, UNCAPPED).filter_map(|exponent| {
                let [moves, held, missed, failed] = places.split(exponent);
                let kept = moves <= self.most_moves && held <= self.most_held.unwrap_or(0);
                kept.then(|| places.join([moves, held, missed.min(hit_rerolls), failed.min(wound_rerolls)]))
            })
        };
        let critical =
            self.critical.map(|moves| moves * if self.most_held.is_some() { places.held } else { 1 });
        let wound = self.wound_die(
            self.wound.map(Check::faces),
            &critical,
            if wound_rerolls > 0 { places.failed } else { 0 },
        );
        let attack = self.hit_die(
            self.hit.map(|hit| hit.check.faces()),
            &wound,
            if hit_rerolls > 0 { places.missed } else { 0 },
        );
        let rolled = Poly::horner(&self.attacks, |sum| add(sum, &attack));

        // The batch's own re-roll goes first, so the unit's is spent only on a failure beyond it.
        let second_hit = self.hit_die(self.hit.map(|hit| hit.check.final_roll()), &wound, 0);
        let second_wound = self.wound_die(self.wound.map(Check::final_roll), &critical, 0);
        let mut counts = Vec::new();
        for (missed, sum) in rolled.split(|exponent| {
            (places.split(exponent)[2], exponent - places.split(exponent)[2] * places.missed)
        }) {
            let sum = (0..missed).fold(sum, |sum, _| add(&sum, &second_hit));
            for (failed, sum) in sum.split(|exponent| (exponent / places.failed, exponent % places.failed)) {
                let sum = (0..failed).fold(sum, |sum, _| add(&sum, &second_wound));
                let spare =
                    Spare { hit: spare.hit && missed <= own_hit, wound: spare.wound && failed <= own_wound };
                counts.extend(
                    sum.split(|exponent| (exponent / places.held, exponent % places.held))
                        .into_iter()
                        .map(|(held, moves)| ((spare, held), moves)),
                );
            }
        }
        Poly::total_by_key(counts)
            .into_iter()
            .map(|((spare, held), moves)| Count { spare, held, moves })
            .collect()
    }

    fn wound_die(&self, faces: Option<[(Face, u64); 4]>, critical: &Poly, failure_place: i64) -> Poly {
        faces
            .map_or_else(|| self.ordinary.clone(), |faces| die(faces, failure_place, self.ordinary, critical))
    }

    fn hit_die(&self, faces: Option<[(Face, u64); 4]>, wound: &Poly, failure_place: i64) -> Poly {
        let Some((faces, hit)) = faces.zip(self.hit) else { return wound.clone() };
        // Lethal Hits skips the wound roll for the original hit alone, and is no critical wound.
        let original = if hit.lethal { self.ordinary } else { wound };
        match &hit.sustained {
            Some(extra) => die(
                faces,
                failure_place,
                wound,
                &original.times(&wound.random_sum(extra, UNCAPPED), UNCAPPED),
            ),
            None => die(faces, failure_place, wound, original),
        }
    }
}

fn die(faces: [(Face, u64); 4], failure_place: i64, success: &Poly, critical: &Poly) -> Poly {
    let (first_failure, failure) = (Poly::point(failure_place), Poly::point(0));
    let shares = faces.map(|(face, share)| match face {
        Face::FirstFailure => (share, &first_failure),
        Face::Failure => (share, &failure),
        Face::Success => (share, success),
        Face::Critical => (share, critical),
    });
    Poly::in_shares(&shares, 36).reduced()
}
