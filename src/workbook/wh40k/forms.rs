//! The cases of a workbook as forms and lines, with its units named so that they are found again.

use crate::notation::wh40k::form::Form;
use crate::systems::wh40k::{Deployed, Matchup, Switch, shared_state};
use crate::systems::{Name, Origin, UnitId};
use crate::workbook::question::Case;
use crate::workbook::{Defined, Workbook};

pub(crate) struct Forms<'a> {
    units: &'a [Defined],
}

impl<'a> Forms<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        Self { units: &workbook.units }
    }

    fn name(&self, deployed: &Deployed) -> String {
        match deployed.id {
            Some(UnitId { origin: Origin::Files, index }) => self.units[index].short.clone(),
            _ => deployed.unit.written_name(),
        }
    }

    pub fn of(&self, case: &Case) -> Option<Form> {
        match case {
            Case::Attack(matchup) => Some(Form::of_matchup(matchup, &|unit| self.name(unit))),
            Case::Decision(decision) => Form::of_decision(decision, &|unit| self.name(unit)),
            _ => None,
        }
    }

    /// A line that asks one matchup of a grid, without the switches that are only for its other ones.
    pub fn line(&self, matchup: &Matchup) -> String {
        let mut alone = matchup.clone();
        if !alone.switches.0.is_empty() {
            let known = matchup.names_for(matchup.sides());
            let matters = |name: &Name| known.contains(name) || shared_state(name.key()).is_some();
            alone.switches.0.retain(|switch: &Switch| switch.name().is_none_or(matters));
        }
        Form::of_matchup(&alone, &|unit| self.name(unit)).to_string()
    }
}
