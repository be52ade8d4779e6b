//! The answer to a dice expression.

use num_rational::BigRational;
use serde_json::{Value, json};

use super::{About, Answer, Depth, Legend, Note, Summary, Topic, Totals, distribution};
use crate::dice::Dice;
use crate::dist::Dist;
use crate::error::{Limits, Result};
use crate::report::figure::{Figures, amount, percent};
use crate::report::view::{Bar, Cell, Detail, Plot, fact};

pub(super) struct Rolled<'a> {
    dice: &'a Dice,
    total: Dist,
    cut_short: Option<BigRational>,
    limits: &'a Limits,
}

impl<'a> Rolled<'a> {
    pub fn new(dice: &'a Dice, limits: &'a Limits) -> Result<Self> {
        Ok(Self {
            dice,
            total: dice.distribution_within(limits)?,
            cut_short: dice.chance_cut_short(limits)?,
            limits,
        })
    }

    /// The chance of yes, if the expression asks a question.
    fn chance(&self) -> Option<BigRational> {
        self.dice.is_question().then(|| self.total.probability(1))
    }
}

impl Answer for Rolled<'_> {
    fn about(&self) -> About {
        let cut = self.cut_short.iter().map(|chance| {
            let rare = (chance.numer().bits() > 0 && *chance < crate::report::figure::ratio(1, 1000))
                .then(|| chance.recip().round());
            let chance = rare.map_or_else(
                || percent(chance, 1),
                |odds| format!("about 1 in {}", crate::error::grouped(odds)),
            );
            let text = format!(
                "A die explodes at most {} times. The chance that this cuts a roll short is {chance}.",
                self.limits.explosions
            );
            Note { topic: Topic::Policy, text }
        });
        About { notes: cut.collect(), ..About::default() }
    }

    fn totals(&self) -> Totals {
        Totals {
            mean_damage: self.total.mean(),
            damage: Some(self.total.clone()),
            destroyed: self.chance(),
            ..Totals::default()
        }
    }

    fn summary(&self) -> Summary {
        let sentence = self.chance().map_or_else(
            || format!("{} on average", amount(&self.total.mean(), 2)),
            |chance| percent(&chance, 1),
        );
        let bar = Bar { label: String::new(), text: String::new(), length: 0.0 };
        Summary {
            cell: Cell::default(),
            legend: &Legend { cell: "", brief: "", shades: [""; 5] },
            sentence,
            facts: Vec::new(),
            bar,
            merits: Vec::new(),
            compares_targets: false,
        }
    }

    fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        let total = &self.total;
        if let Some(chance) = self.chance() {
            return Detail { facts: vec![fact("Chance", figures.chance(&chance))], ..Detail::default() };
        }
        let facts = vec![
            fact("Mean", figures.amount(&total.mean())),
            fact("Median", total.median().to_string()),
            fact("Range", format!("{} to {}", total.min(), total.max())),
        ];
        // Even one screen has room for every face of a D20.
        Detail {
            facts,
            plots: vec![Plot::histogram("Total", total, depth.rows(figures).max(20), figures)],
            ..Detail::default()
        }
    }

    fn json(&self) -> Result<Value> {
        let text = |chance: &Option<BigRational>| chance.as_ref().map(ToString::to_string);
        Ok(
            json!({"total": distribution(&self.total, self.limits)?, "chance": text(&self.chance()), "cut_short": text(&self.cut_short)}),
        )
    }
}
