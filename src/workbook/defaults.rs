//! What is asked when the files ask nothing. Each is written out, as listings and messages show its line.

use std::sync::Arc;

use super::definitions::Definitions;
use super::rules::Rules;
use crate::error::{Diagnostic, Limits, Result, Source, Span, within};
use crate::notation::{Notes, quoted};
use crate::systems::Name;
use crate::systems::wh40k::Unit;

/// With this many armies, the first is reviewed against the rest.
pub(super) const FEWEST_TO_REVIEW: usize = 3;

/// Armies meet each other, both ways. One army, or loose units, meet the standard targets, or else themselves.
pub(super) fn default_questions<R: Rules>(
    notes: &mut Notes,
    definitions: &mut Definitions<R>,
    limits: &Limits,
) -> Result<Vec<Span>> {
    let Definitions { catalog, armies, loose_units, .. } = definitions;
    let armies = armies.iter().map(|&(_, army)| catalog.army(army)).filter(|army| !army.units.is_empty());
    let is_whole = |unit: Arc<Unit>| {
        unit.points.is_some() && !unit.models.is_empty() && unit.models.iter().all(|it| it.wounds.is_some())
    };
    let are_lists =
        armies.clone().flat_map(|army| &army.units).all(|it| R::profile(&it.1).is_some_and(is_whole));
    let mut names: Vec<_> = armies.map(|army| quoted(army.name.as_ref())).collect();
    let meet_standard_targets = names.len() < 2 && catalog.built_in.is_some();
    if !loose_units.is_empty() && names.len() < 2 {
        let name = catalog.unused_army_name(&Name::new("Your units"));
        names.push(quoted(name.as_ref()));
        let army = catalog.add_army(name, &Source::span(None, ""))?;
        loose_units.drain(..).for_each(|unit| catalog.enlist(army, unit));
    } else if !loose_units.is_empty() {
        notes.warnings.push(Diagnostic::note(
            "the armies meet each other, so the units that are in no army are left out",
        ));
    }

    within("matchups", (names.len() as u64).pow(2), limits.matchups)?;
    let mut lines = Vec::new();
    if are_lists && names.len() >= FEWEST_TO_REVIEW {
        lines.push(format!("review {} vs {}", names[0], names[1..].join(", ")));
    }
    for (index, ours) in names.iter().enumerate() {
        let later = names[index + 1..].iter();
        match names.len() {
            _ if meet_standard_targets => lines.push(format!("{ours} vs standard targets")),
            1 => lines.push(format!("{ours} vs {ours}")),
            _ => lines.extend(
                later.flat_map(|theirs| [format!("{ours} vs {theirs}"), format!("{theirs} vs {ours}")]),
            ),
        }
    }
    Ok(lines.iter().map(|line| Source::span(None, line)).collect())
}
