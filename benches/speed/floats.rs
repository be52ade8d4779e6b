//! The same damage chain in plain `f64`, as tight as it can be made: the price of not being exact.
//!
//! Unlike the exact answer, it has its rules applied and its transitions built before the clock starts.

pub struct Chain {
    attacks: usize,
    /// The chance of each number of steps in one attack.
    each_attack: Vec<f64>,
    /// For each number of wounds that a step can take: its chance from each state.
    diagonals: Vec<Vec<f64>>,
}

/// Each of `rolls` points of damage, equally likely, after Feel No Pain 5+.
fn felt(rolls: &[usize]) -> Vec<f64> {
    let mut felt = vec![0.0; rolls.iter().max().unwrap() + 1];
    for &roll in rolls {
        let mut chance = 3_f64.powi(-(roll as i32)) / rolls.len() as f64;
        for (kept, sum) in felt.iter_mut().enumerate().take(roll + 1) {
            *sum += chance;
            chance *= 2.0 * (roll - kept) as f64 / (kept + 1) as f64;
        }
    }
    felt
}

impl Chain {
    /// A step is a wound that does some damage, so every step moves on.
    fn new(attacks: usize, unsaved: &[f64], damage: &[f64], models: usize, each: usize) -> Self {
        let (nothing, mut each_attack) = (damage[0], vec![0.0; unsaved.len()]);
        for (wounds, &chance) in unsaved.iter().enumerate() {
            let mut part = chance * nothing.powi(wounds as i32);
            for (steps, sum) in each_attack.iter_mut().enumerate().take(wounds + 1) {
                *sum += part;
                part *= (1.0 - nothing) / nothing * (wounds - steps) as f64 / (steps + 1) as f64;
            }
        }
        let mut diagonals = vec![vec![0.0; models * each]; each];
        for (dealt, chance) in damage.iter().enumerate().skip(1) {
            for state in 0..models * each {
                diagonals[dealt.min(each - state % each) - 1][state] += chance / (1.0 - nothing);
            }
        }
        Self { attacks, each_attack, diagonals }
    }

    pub fn horde() -> Self {
        let (ordinary, lethal) = (5.0 / 18.0, 5.0 / 6.0);
        let two = ordinary * lethal / 6.0;
        let one = ordinary / 2.0 + (ordinary + lethal) / 6.0 - 2.0 * two;
        Self::new(60, &[1.0 - one - two, one, two], &felt(&[1]), 20, 1)
    }

    pub fn heavy_guns(attacks: usize, models: usize, each: usize) -> Self {
        Self::new(attacks, &[7.0 / 9.0, 2.0 / 9.0], &felt(&[2, 3, 4, 5, 6, 7]), models, each)
    }

    /// The chances of the first few numbers of steps, by Miller's recurrence.
    fn counts(&self, few: usize) -> Vec<f64> {
        let (one, n) = (&self.each_attack, self.attacks as f64);
        let mut counts = vec![one[0].powi(self.attacks as i32); few.min(self.attacks * (one.len() - 1) + 1)];
        for k in 1..counts.len() {
            let term = |back: usize| one[back] * counts[k - back] * (back as f64 * (n + 1.0) - k as f64);
            counts[k] = (1..one.len().min(k + 1)).map(term).sum::<f64>() / (k as f64 * one[0]);
        }
        counts
    }

    /// From the whole distribution.
    pub fn mean_lost(&self) -> f64 {
        let all = self.diagonals[0].len();
        let mut lost = self.counts(all);
        if self.diagonals.len() > 1 {
            // Horner's rule. Each step moves on, so with more steps to come only the first states matter.
            let (counts, mut next) = (std::mem::replace(&mut lost, vec![0.0; all]), vec![0.0; all]);
            for (steps, &count) in counts.iter().enumerate().rev() {
                let next_part = &mut next[..all - steps];
                next_part.fill(0.0);
                next_part[0] = count;
                for (taken, chances) in (1..all - steps).zip(&self.diagonals) {
                    for ((sum, from), chance) in next_part[taken..].iter_mut().zip(&lost).zip(chances) {
                        *sum += from * chance;
                    }
                }
                std::mem::swap(&mut lost, &mut next);
            }
        }
        all as f64
            - lost.iter().enumerate().map(|(wounds, chance)| (all - wounds) as f64 * chance).sum::<f64>()
    }
}
