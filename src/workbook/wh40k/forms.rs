//! The cases of a workbook as forms and lines, with its units named so that they are found again.

use std::collections::HashMap;
use std::sync::Arc;

use crate::notation::form::Form;
use crate::notation::quote;
use crate::systems::Name;
use crate::systems::wh40k::{Matchup, Switch, Unit, shared_state};
use crate::workbook::Workbook;
use crate::workbook::question::Case;

pub(crate) struct Forms<'a> {
    names: HashMap<*const Unit, &'a str>,
}

impl<'a> Forms<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        let named = workbook
            .units
            .iter()
            .filter_map(|unit| Some((Arc::as_ptr(unit.profile.as_ref()?), &*unit.short)));
        Self { names: named.collect() }
    }

    fn name(&self, unit: &Arc<Unit>) -> String {
        self.names.get(&Arc::as_ptr(unit)).map_or_else(|| quote(&unit.name), |&name| name.into())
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
