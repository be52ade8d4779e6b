//! What is too costly to ask of every matchup, asked of those that stand out.

use std::collections::HashMap;

use num_rational::BigRational;

use super::matrix::Spot;
use crate::answer::{Answer, Extra, Extras, Job, MOST_ACTIVATIONS, Outcome, Run, SwitchOff, jobs};
use crate::error::Result;
use crate::notation::figure::{percent, ratio};
use crate::workbook::{Case, Question};

#[derive(Default)]
struct Seen {
    until_even: Option<Vec<BigRational>>,
    switches: Vec<SwitchOff>,
    is_over_limit: bool,
}

pub(super) struct SecondLook(HashMap<*const Case, Seen>);

impl SecondLook {
    /// It counts the activations of the `answers`, and tries the switches of those and the `others`.
    pub fn take(run: Run, question: &Question, answers: &[Spot], others: &[Spot]) -> Result<Self> {
        let (mut cases, mut extras) = (Vec::<&Case>::new(), Vec::new());
        let mut asked = std::collections::HashSet::new();
        for (place, spot) in answers.iter().chain(others).enumerate() {
            let staying_power = place < answers.len();
            let switches = !spot.entry.about.switches_off.is_empty();
            let is_worth_it = matches!(spot.case, Case::Attack(_)) && (staying_power || switches);
            if is_worth_it && asked.insert(std::ptr::from_ref(spot.case)) {
                cases.push(spot.case);
                extras.push(Extras { staying_power, switches, ..Extras::default() });
            }
        }
        let jobs = jobs(cases.iter().map(|&case| (question, case)));
        let seen = run.each(&jobs, |job: &Job| extras[job.index], |_, answer| Seen::of(answer))?;
        Ok(Self(cases.into_iter().map(std::ptr::from_ref).zip(seen).collect()))
    }

    fn of(&self, spot: &Spot) -> Option<&Seen> {
        self.0.get(&std::ptr::from_ref(spot.case))
    }

    /// How many give an even chance to destroy the target.
    pub fn activations(&self, spot: &Spot) -> Option<String> {
        let chances = self.of(spot)?.until_even.as_ref()?;
        Some(match (chances.len(), chances.last()?) {
            (_, chance) if *chance < ratio(1, 2) => format!("over {MOST_ACTIVATIONS} activations"),
            (1, chance) => format!("1 activation ({})", percent(chance, 0)),
            (count, chance) => format!("{count} activations ({})", percent(chance, 0)),
        })
    }

    pub fn switches(&self, spot: &Spot) -> &[SwitchOff] {
        self.of(spot).map_or(&[], |seen| &seen.switches)
    }

    pub fn is_over_limit(&self) -> bool {
        self.0.values().any(|seen| seen.is_over_limit)
    }
}

impl Seen {
    fn of(answer: Result<Answer>) -> Self {
        let Ok(Answer { about, outcome: Outcome::Attack(attack), .. }) = answer else {
            return Self { is_over_limit: true, ..Self::default() };
        };
        let is_untried = about.switches_off.iter().any(|switch| switch.damage == Extra::OverLimit);
        Self {
            is_over_limit: attack.sidelights.is_over_limit || is_untried,
            until_even: attack.sidelights.until_even,
            switches: about.switches_off,
        }
    }
}
