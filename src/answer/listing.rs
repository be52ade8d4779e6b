//! What a workbook holds: its armies, units and questions. Listing them works out no odds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::wh40k::profile::strengths;
use super::{About, Job, Profile, Switch};
use crate::error::{Diagnostic, Place};
use crate::notation::wh40k::form::{AbilityFields, Form, Part};
use crate::notation::{joined, quote};
use crate::systems::wh40k::{Ability, Matchup, Side};
use crate::systems::{Name, Origin, UnitId};
use crate::workbook::{self, Case, Forms, Shape, Workbook};

/// An army that the files define.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Army {
    /// Its name, with a number after it if two rosters had the same one.
    pub name: String,
    /// How a question names it.
    pub written: String,
    /// Where its name is.
    pub place: Place,
    /// In the order of the text.
    pub units: Vec<Unit>,
    /// Those of its own rules, and of its units.
    pub switches: Vec<Switch>,
    /// Its own `ability` and `option` lines that have effects, as the fields of a form.
    pub rules: Vec<AbilityFields>,
}

/// A unit that the files define. A leader is a unit of its own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Unit {
    /// Its name.
    pub name: String,
    /// The name of its army, if it is in one.
    pub army: Option<String>,
    /// How a question names it, even if another army has a unit of the same name.
    pub written: String,
    /// The same, with its army only if this workbook needs that.
    pub short: String,
    /// Its cost.
    pub points: Option<u32>,
    /// The name of the unit that it leads.
    pub leads: Option<String>,
    /// Where it is defined.
    pub place: Place,
    /// What it has, in Warhammer 40,000.
    pub profile: Option<Profile>,
}

/// A line that asks something. Files that ask nothing get lines in which their armies meet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// The line, and where it is.
    pub place: Place,
    /// One; or, if it names an army, those of each grid, a row after another; or a sweep's combinations.
    pub cells: Vec<Cell>,
    /// If it sets one army against another, the cells of the way back, unless a later line asks for those.
    /// A sheet has them to show what threatens the attackers.
    pub reverse: Vec<Cell>,
    /// Words in it that mean nothing here.
    pub not_modelled: Vec<String>,
    /// Its fields, if it is one matchup or decision of Warhammer 40,000, or a sweep over such fields.
    pub form: Option<Form>,
}

/// One thing to work out: a dice expression or a single matchup.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// What [`Workbook::answer`] takes.
    pub id: CellId,
    /// The whole of it, as it was read.
    pub title: String,
    /// As in [`About`], and empty for dice.
    pub attacker: String,
    /// As in [`About`], and empty for dice.
    pub target: String,
    /// As in [`About`], and empty for dice.
    pub phase: String,
    /// Where it stands, if its question has grids.
    pub position: Option<Position>,
}

/// Names a [`Cell`] of the workbook that listed it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellId {
    pub(super) question: usize,
    #[serde(default)]
    pub(super) is_reverse: bool,
    pub(super) cell: usize,
}

/// The place of a [`Cell`] in its question, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// In Warhammer 40,000 each phase has its own.
    pub grid: usize,
    /// Its attacker.
    pub row: usize,
    /// Its target.
    pub column: usize,
}

impl Workbook {
    /// The units of every file, loaded and included ones too. The standard targets are not among them.
    pub fn units(&self) -> Vec<Unit> {
        let listed = |unit: &workbook::Defined| Unit {
            name: unit.name.to_string(),
            army: unit.army.as_ref().map(ToString::to_string),
            written: written(unit),
            short: unit.short.clone(),
            profile: unit.profile.as_deref().map(Profile::of),
            points: unit.points,
            leads: unit.leads.clone(),
            place: unit.place.place(),
        };
        self.units.iter().map(listed).collect()
    }

    /// The armies that those [`units`](Self::units) are in.
    pub fn armies(&self) -> Vec<Army> {
        let (mut armies, mut listed) = (Vec::new(), self.units().into_iter());
        for members in self.units.chunk_by(|a, b| a.army == b.army) {
            let units = listed.by_ref().take(members.len()).collect();
            let (Some(name), Some(place)) = (&members[0].army, &members[0].place_of_army) else { continue };
            let profiles = || members.iter().filter_map(|unit| unit.profile.as_deref());
            let switches = Switch::all(profiles());
            // What a unit gives to the army is listed with that unit.
            let is_own =
                |line: &&Ability| profiles().flat_map(|unit| &unit.abilities).all(|it| it.name != line.name);
            let lines = profiles().take(1).flat_map(|unit| unit.of_army.iter()).filter(is_own);
            let rules = lines.flat_map(AbilityFields::of).collect();
            armies.push(Army {
                name: name.to_string(),
                written: quote(name),
                place: place.place(),
                units,
                switches,
                rules,
            });
        }
        armies
    }

    /// For each of the files' units that a question attacks, by its [`written`](Unit::written) name: its
    /// [`strengths`](Profile::strengths) there, where it may be hurt, and a leader or a switch may give it more Wounds.
    pub fn strengths(&self) -> BTreeMap<String, Vec<u32>> {
        let mut found = BTreeMap::new();
        for matchup in self.questions.iter().flat_map(|it| it.shape.cases()).flat_map(Case::matchups) {
            for (deployed, models) in matchup.target.units().zip(matchup.target_models()) {
                if let Some(UnitId { origin: Origin::Files, index }) = deployed.id {
                    found.insert(written(&self.units[index]), strengths(&models).unwrap_or_default());
                }
            }
        }
        found
    }

    /// The weapons whose number follows, if the unit of this [`written`](Unit::written) name gets another `count`
    /// of a `model`. An `amend` that changes the models alone leaves the weapons as they are.
    pub fn weapons_with(&self, unit: &str, model: &str, count: u32) -> Vec<Part> {
        let found = self.units.iter().filter(|it| written(it) == unit).filter_map(|it| it.profile.as_ref());
        found
            .flat_map(|it| it.weapons_with(&Name::new(model), count))
            .map(|it| Part::of_weapon(&it))
            .collect()
    }

    /// The named units of its first question, if that is one matchup or decision: the attackers' and then the
    /// targets'. Each is under its name in the question's [`form`](Question::form).
    pub fn profiles_asked(&self) -> [BTreeMap<String, Profile>; 2] {
        let Some(Shape::Single(case)) = self.questions.first().map(|it| &it.shape) else {
            return Default::default();
        };
        let forms = Forms::new(self);
        let profiles = |sides: Vec<&Side>| {
            let units = sides.into_iter().flat_map(Side::units);
            units.map(|deployed| (forms.name(deployed), Profile::of(&deployed.unit))).collect()
        };
        let matchups = case.matchups();
        [
            profiles(matchups.iter().take(1).flat_map(|it| &it.attackers).collect()),
            profiles(matchups.iter().map(|it| &it.target).collect()),
        ]
    }

    /// Adds a note to its reports, if they have the unit or the army with this [`written`](Unit::written) name.
    pub fn add_note(&mut self, about: &str, note: &str) {
        let cases = self.questions.iter().flat_map(|it| it.shape.cases());
        let named = cases.flat_map(Case::matchups).flat_map(Matchup::sides).flat_map(Side::units);
        let places = named.filter_map(|it| it.id).filter(|id| id.origin == Origin::Files).map(|id| id.index);
        let is_it = |unit: &workbook::Defined| {
            written(unit) == about || unit.army.as_ref().is_some_and(|army| quote(army) == about)
        };
        if BTreeSet::from_iter(places).into_iter().any(|index| is_it(&self.units[index])) {
            self.warnings.push(Diagnostic::note(note));
        }
    }

    /// The names of the standard targets, which only Warhammer 40,000 has.
    pub fn standard_targets(&self) -> Vec<String> {
        self.standard_targets.iter().map(|unit| quote(&unit.name)).collect()
    }

    /// What it asks, in the order of a report.
    pub fn questions(&self) -> Vec<Question> {
        let forms = Forms::new(self);
        let listed = |(index, question): (usize, &workbook::Question)| Question {
            place: question.line.place(),
            cells: cells(
                self.jobs(index..index + 1),
                if let Shape::Grids(_, grids) = &question.shape { grids } else { &[] },
            ),
            reverse: cells(self.reverse_jobs(index), &question.reverse),
            not_modelled: question.unknown.clone(),
            form: forms.of_shape(&question.shape),
        };
        self.questions.iter().enumerate().map(listed).collect()
    }

    /// The abilities and words that were not applied, and belong to no one unit or question.
    pub fn not_modelled(&self) -> &[String] {
        &self.unmodelled
    }
}

fn written(unit: &workbook::Defined) -> String {
    joined(unit.army.iter().chain([&unit.name]).map(quote), "/")
}

fn cells(jobs: Vec<Job>, grids: &[workbook::Grid]) -> Vec<Cell> {
    let mut positions = Vec::new();
    for (grid, workbook::Grid { columns, cases, .. }) in grids.iter().enumerate() {
        positions.extend((0..cases.len()).map(|at| Position {
            grid,
            row: at / columns,
            column: at % columns,
        }));
    }
    let cell = |job: Job| {
        let About { attacker, target, phase, .. } = About::of(job.case);
        Cell {
            id: job.cell,
            title: job.case.title(),
            attacker: attacker.name,
            target: target.name,
            phase,
            position: positions.get(job.index).copied(),
        }
    };
    jobs.into_iter().map(cell).collect()
}
