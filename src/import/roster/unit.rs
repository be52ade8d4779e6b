//! One top-level selection, as a unit.

use super::abilities::{self, Ability, Unapplied};
use super::defences::{self, Subject};
use super::models::{Selection, Squad};
use super::tree::Node;
use super::{loadout, weapons};
use crate::error::{Diagnostic, Limits, Result, Source};
use crate::notation::{Reader, joined};
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Phase, Rule, Unit};

const MOST: i64 = i32::MAX as i64;

/// A unit, with what the roster says of it beside that.
pub(super) struct Entry {
    pub unit: Unit,
    pub points: i64,
    /// Each weapon profile, and how many the unit carries.
    pub weapons: Vec<(Name, Phase, u32)>,
    pub unapplied: Unapplied,
}

/// What is said about a unit while it is read.
pub(super) struct Log<'a> {
    unit: Name,
    pub limits: &'a Limits,
    warnings: &'a mut Vec<Diagnostic>,
    pub unapplied: Unapplied,
}

impl Log<'_> {
    pub fn warn(&mut self, message: &str) {
        let message = format!("`{}`: {message}", self.unit);
        if !self.warnings.iter().rev().take(100).any(|earlier| earlier.message == message) {
            self.warnings.push(Diagnostic::warning(message));
        }
    }

    /// Warns that `what` is left out, and lists it as not modelled.
    pub fn leave_out(&mut self, what: &str, cause: &str) {
        self.warn(&format!("{what} is left out: {cause}"));
        self.unapplied.matters(&format!("{} (left out)", what.replace('`', "")));
    }

    /// Reads the profile of `what` with the parsers of our own notation.
    pub fn read<T>(&mut self, what: &str, read: impl FnOnce(&mut Reader) -> Result<T>) -> Option<T> {
        let mut reader = Reader::new(self.limits);
        let read = reader.on(&Source::span(None, ""), |reader, _| read(reader));
        reader.warnings.iter().for_each(|warning| self.warn(&format!("on `{what}`, {}", warning.message)));
        reader.unknown.iter().for_each(|word| self.unapplied.matters(&format!("{word} ({what})")));
        read.map_err(|error| self.leave_out(&format!("`{what}`"), &error.diagnostics()[0].message)).ok()
    }
}

pub(super) fn is_unit(node: &Node) -> bool {
    matches!(node.get("type"), "unit" | "model")
}

pub(super) fn is_model(node: &Node) -> bool {
    node.get("type") == "model"
}

/// A node, and its wargear at any depth, but not other models.
pub(super) fn with_wargear(node: &Node) -> Vec<&Node> {
    [node]
        .into_iter()
        .chain(node.list("selections").filter(|child| !is_model(child)).flat_map(with_wargear))
        .collect()
}

/// `995.0` or `435`.
fn whole(number: &str) -> Option<i64> {
    number.split('.').next()?.parse().ok()
}

/// How many there are in all. Totals never multiply down the tree. Exports do hold negative ones.
pub(super) fn number(node: &Node) -> i64 {
    whole(node.get("number")).map_or(1, |number| number.clamp(-MOST, MOST))
}

pub(super) fn own_points(node: &Node) -> i64 {
    node.list("costs")
        .filter(|cost| cost.name() == "pts")
        .filter_map(|cost| whole(cost.get("value")))
        .fold(0, i64::saturating_add)
}

impl Entry {
    pub fn read(node: &Node, name: Name, limits: &Limits, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut log = Log { unit: name.clone(), limits, warnings, unapplied: Unapplied::default() };
        let points = node.and_below("selections").into_iter().map(own_points).fold(0, i64::saturating_add);
        let mut unit =
            Unit { name, points: points.try_into().ok().filter(|&points| points > 0), ..Unit::new("") };
        let mut totals = Vec::new();
        if let Some(mut squad) = Squad::read(node, &mut log) {
            for selection in squad.selections.clone() {
                for arm in weapons::held_by(&selection, &mut log) {
                    if !is_model(selection.node) && is_unit(selection.node) && selection.owners.len() > 1 {
                        log.warn(&format!(
                            "`{}` is on no model, so one of it is counted",
                            joined(&arm.modes[0].name, "")
                        ));
                    }
                    arm.add_to_totals(&mut totals);
                    squad.share_out(arm, selection.owners.clone());
                }
                let abilities = abilities::of(selection.node);
                for ability in abilities.iter().filter(|ability| !ability.restates(&abilities)) {
                    apply(ability, &selection, &mut squad, &mut log);
                }
            }
            squad.settle(&mut unit, &mut log);
            unit.weapons = loadout::choices(&squad, &mut log);
        }
        Self { unit, points, weapons: totals, unapplied: log.unapplied }
    }

    pub fn is_empty(&self) -> bool {
        self.unit.models.is_empty() && self.unit.weapons.is_empty()
    }

    pub fn withdraw_stealth(&mut self) {
        if self.unit.effects.extract_if(.., |effect| *effect == Effect::from(Rule::Stealth)).count() > 0 {
            self.unapplied.matters("Stealth (not on every model)");
        }
    }
}

/// Gives models the defences that an ability always grants. Anything else is only listed.
fn apply(ability: &Ability, selection: &Selection, squad: &mut Squad, log: &mut Log) {
    let reading = defences::read(ability);
    let (mut complete, mut covered) = (reading.complete, Vec::new());
    for (subject, effects) in &reading.grants {
        let figures = figures(subject, selection, squad, &covered);
        complete &= figures.is_some();
        for figure in figures.into_iter().flatten() {
            effects.iter().for_each(|effect| squad.figures[figure].protect(effect));
            covered.push(figure);
        }
    }
    if let Some(phase) = defences::footnote(ability) {
        squad.figures[selection.owners.clone()].iter_mut().for_each(|figure| figure.unstar(phase));
    } else if !complete {
        log.unapplied.add(ability);
        if covered.is_empty() && ability.is_named_as_a_defence() {
            log.warn(&format!(
                "`{}` is not applied, since it is not clear that it always holds",
                ability.name
            ));
        }
    }
}

/// The figures that a sentence is about, if that can be told.
fn figures(subject: &Subject, selection: &Selection, squad: &Squad, covered: &[usize]) -> Option<Vec<usize>> {
    let Selection { node, owners, count } = selection;
    let all_but =
        |others: &[usize]| (0..squad.figures.len()).filter(|figure| !others.contains(figure)).collect();
    match subject {
        Subject::Unit => Some(all_but(&[])),
        Subject::Others => Some(all_but(covered)).filter(|_| !covered.is_empty()),
        Subject::AllBut(name) => Some(all_but(&squad.named(name)?)),
        Subject::Named(name) => squad.named(name),
        Subject::Bearer if is_unit(node) => Some(owners.clone().collect()),
        // Wargear that hangs off the unit does not say who bears it.
        Subject::Bearer if squad.hangs_off_unit(node) && (*count as usize) < owners.len() => None,
        Subject::Bearer => Some(owners.clone().take(*count as usize).collect()),
    }
}
