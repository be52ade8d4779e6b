//! The cases of a workbook as forms and lines, with its units named so that they are found again.

use crate::notation::wh40k::form::Form;
use crate::systems::wh40k::{Deployed, Matchup, Part, Switch, shared_state};
use crate::systems::{Name, Origin, UnitId};
use crate::workbook::question::{Case, Shape};
use crate::workbook::{Defined, Workbook};

pub(crate) struct Forms<'a> {
    units: &'a [Defined],
}

impl<'a> Forms<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        Self { units: &workbook.units }
    }

    pub fn name(&self, deployed: &Deployed) -> String {
        match deployed.id {
            Some(UnitId { origin: Origin::Files, index }) => self.units[index].short.clone(),
            _ => deployed.unit.written_name(),
        }
    }

    pub fn of_shape(&self, shape: &Shape) -> Option<Form> {
        let of_case = |case| Self::named(case, &|unit| self.name(unit));
        match shape {
            Shape::Single(case) => of_case(case),
            Shape::Sweep(_, cases) => Form::of_sweep(&cases.iter().map(of_case).collect::<Option<Vec<_>>>()?),
            Shape::Grids(..) => None,
        }
    }

    pub(super) fn named(case: &Case, name: &dyn Fn(&Deployed) -> String) -> Option<Form> {
        match case {
            Case::Attack(matchup) => Some(Form::of_matchup(matchup, name)),
            Case::Decision(decision) => Form::of_decision(decision, name),
            _ => None,
        }
    }

    /// A line that asks one matchup of a grid, without the switches that are only for its other ones.
    pub fn line(&self, matchup: &Matchup) -> String {
        let mut alone = matchup.clone();
        if matchup.all_switches().any(|switch| switch.name().is_some()) {
            let known = matchup.names_for(matchup.sides());
            let matters = |name: &Name| known.contains(name) || shared_state(name.key()).is_some();
            let is_kept = |switch: &Switch| switch.name().is_none_or(matters);
            alone.switches.0.retain(is_kept);
            for part in alone.attackers.iter_mut().chain([&mut alone.target]).flat_map(|side| &mut side.parts)
            {
                if let Part::Unit(deployed) = part {
                    deployed.switches.0.retain(is_kept);
                }
            }
        }
        Form::of_matchup(&alone, &|unit| self.name(unit)).to_string()
    }
}
