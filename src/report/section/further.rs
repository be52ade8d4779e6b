//! What is too costly to ask of every matchup, asked of those that stand out.

use std::collections::{HashMap, HashSet};

use num_rational::BigRational;

use super::matrix::Entry;
use crate::answer::{Answer, CellId, Extra, Extras, Monitor, Outcome, SwitchOff};
use crate::error::Result;
use crate::notation::figure::{percent, ratio};
use crate::workbook::{Case, Workbook};

/// For each cell, its activations until an even chance, and what each of its switches adds.
pub(super) struct FurtherAnswers(HashMap<CellId, (Extra<Vec<BigRational>>, Vec<SwitchOff>)>);

impl FurtherAnswers {
    /// It counts the activations of the `answers`, and tries the switches of those and the `others`.
    pub fn ask(
        workbook: &Workbook,
        monitor: &dyn Monitor,
        answers: &[Entry],
        others: &[Entry],
    ) -> Result<Self> {
        let keep = |cell, answer| match answer {
            Ok(Answer { about, outcome: Outcome::Attack(attack), .. }) => {
                (cell, (attack.until_even, about.switches_off))
            }
            _ => (cell, (Extra::OverLimit, Vec::new())),
        };
        let (mut found, mut asked) = (HashMap::new(), HashSet::new());
        for (entries, until_even) in [(answers, true), (others, false)] {
            let mut cells = Vec::new();
            for Entry { case, digest, .. } in entries {
                let has_more = until_even || !digest.about.switches_off.is_empty();
                if matches!(case, Case::Attack(_)) && has_more && asked.insert(digest.cell) {
                    cells.push(digest.cell);
                }
            }
            let extras = Extras { until_even, switches: true, ..Extras::default() };
            found.extend(workbook.answer_each(&cells, extras, monitor, keep)?);
        }
        Ok(Self(found))
    }

    /// How many activations give an even chance to destroy the target.
    pub fn activations(&self, entry: &Entry) -> Option<String> {
        let (Extra::Found(chances), _) = self.0.get(&entry.digest.cell)? else { return None };
        Some(match (chances.len(), chances.last()?) {
            (count, chance) if *chance < ratio(1, 2) => format!("over {count} activations"),
            (1, chance) => format!("1 activation ({})", percent(chance, 0)),
            (count, chance) => format!("{count} activations ({})", percent(chance, 0)),
        })
    }

    pub fn switches(&self, entry: &Entry) -> &[SwitchOff] {
        self.0.get(&entry.digest.cell).map_or(&[], |(_, switches)| switches)
    }

    pub fn is_over_limit(&self) -> bool {
        self.0.values().any(|(activations, switches)| {
            activations.is_over_limit() || switches.iter().any(|switch| switch.damage.is_over_limit())
        })
    }
}
