//! One D6 rolled to hit or to wound, with its re-rolls.

use super::SingleUses;

/// Which dice are rolled again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Reroll {
    #[default]
    Nothing,
    Ones,
    Failures,
    AllButCriticals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rerolls {
    pub each_die: Reroll,
    /// Each re-rolls one failure.
    pub singles: SingleUses,
    /// Each turns one failure into a 6, after any re-roll.
    pub sixes: SingleUses,
}

impl Rerolls {
    pub(super) fn new(each_die: Reroll, singles: SingleUses, sixes: SingleUses) -> Self {
        // A die is re-rolled at most once, so a single re-roll adds nothing to a full one.
        let is_full = matches!(each_die, Reroll::Failures | Reroll::AllButCriticals);
        Self { each_die, singles: if is_full { SingleUses::default() } else { singles }, sixes }
    }

    pub fn single_uses(self) -> SingleUses {
        self.singles | self.sixes
    }
}

/// The natural rolls that a die needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Check {
    pub success: i64,
    pub critical: i64,
    pub rerolls: Rerolls,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Face {
    Failure,
    Success,
    Critical,
}

/// One way that a die can end up.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub face: Face,
    /// The single uses that are spent by then.
    pub spent: SingleUses,
    /// In 36ths.
    pub chance: u64,
}

impl Check {
    /// A natural 1 always fails, and a critical always succeeds.
    pub fn new(needed: i64, critical: i64, mut rerolls: Rerolls) -> Self {
        let critical = critical.clamp(2, 6);
        let success = needed.clamp(2, critical);
        // If only a 1 fails, re-rolling ones is re-rolling failures.
        if success == 2 && rerolls.each_die == Reroll::Ones {
            rerolls = Rerolls::new(Reroll::Failures, rerolls.singles, rerolls.sixes);
        }
        // If every success is critical, so is fishing.
        if success == critical && rerolls.each_die == Reroll::AllButCriticals {
            rerolls.each_die = Reroll::Failures;
        }
        Self { success, critical, rerolls }
    }

    /// The same die, but with its criticals as ordinary successes unless they `matter`, so that like attacks compare equal.
    pub fn counting_criticals(self, matter: bool) -> Self {
        let is_fishing = self.rerolls.each_die == Reroll::AllButCriticals;
        Self { critical: if matter || is_fishing { self.critical } else { 6 }, ..self }
    }

    /// How the die can end up, once those single uses are `spent`.
    pub fn roll(self, spent: SingleUses) -> Vec<End> {
        let [failed, plain, critical] =
            [self.success - 1, self.critical - self.success, 7 - self.critical].map(|faces| faces as u64);
        let (failed_again, plain_again) = match self.rerolls.each_die {
            Reroll::Nothing => (0, 0),
            Reroll::Ones => (1, 0),
            Reroll::Failures => (failed, 0),
            Reroll::AllButCriticals => (failed, plain),
        };
        let (again, failed_once) = (failed_again + plain_again, failed - failed_again);
        let mut ends = vec![
            End { face: Face::Failure, spent, chance: again * failed },
            End { face: Face::Success, spent, chance: 6 * (plain - plain_again) + again * plain },
            End { face: Face::Critical, spent, chance: 6 * critical + again * critical },
        ];
        match self.rerolls.singles.spend(spent) {
            Some(spent) => ends.extend(
                [(Face::Failure, failed), (Face::Success, plain), (Face::Critical, critical)]
                    .map(|(face, faces)| End { face, spent, chance: failed_once * faces }),
            ),
            None => ends[0].chance += 6 * failed_once,
        }
        ends.retain(|end| end.chance > 0);
        for end in ends.iter_mut().filter(|end| end.face == Face::Failure) {
            if let Some(spent) = self.rerolls.sixes.spend(end.spent) {
                (end.face, end.spent) = (Face::Critical, spent);
            }
        }
        ends
    }
}
