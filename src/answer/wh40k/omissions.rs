//! What the figures of a unit lack.

use crate::answer::Label;
use crate::answer::about::listed_for;
use crate::systems::wh40k::{Ability, Matchup, Omission, Side, Switches, Unit};

/// The names of the unchecked options among some `lines` that the `switches` leave off, each once.
pub(crate) fn unchecked<'a>(
    lines: impl IntoIterator<Item = &'a Ability>,
    switches: &Switches,
) -> Vec<String> {
    let mut names = Vec::new();
    for line in lines
        .into_iter()
        .filter(|line| line.is_unchecked() && !line.is_a_stratagem() && !switches.have_on(line))
    {
        let name = format!("{} (unchecked)", line.name);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Its rules that may touch the dice, and are missing. These earn it a dagger.
pub(super) fn missing_rules(unit: &Unit, switches: &Switches) -> Vec<String> {
    let in_words = unit.abilities.iter().filter(|ability| ability.is_left_out());
    let listed = unit.unapplied.iter().filter(|omission| omission.is_of_a_rule());
    let mut rules = Vec::from_iter(in_words.map(|ability| ability.name.to_string()));
    rules.extend(listed.map(Omission::to_string));
    rules.extend(unchecked(&unit.abilities, switches));
    rules
}

/// Those, and all else that is missing.
pub(super) fn not_modelled(unit: &Unit, switches: &Switches) -> Vec<String> {
    let others = unit.unapplied.iter().filter(|omission| !omission.is_of_a_rule());
    missing_rules(unit, switches).into_iter().chain(others.map(Omission::to_string)).collect()
}

/// A line for each unit of the `matchup` that lacks something.
pub(super) fn by_unit(matchup: &Matchup) -> Vec<String> {
    let mut lines = Vec::new();
    for side in matchup.sides() {
        let switches = matchup.switches_of(side);
        for unit in side.units().map(|deployed| &deployed.unit) {
            lines.extend(listed_for(&unit.name, &not_modelled(unit, &switches)));
        }
        let own = side.abilities().chain(matchup.stratagems.iter());
        for line in own.filter(|it| it.is_a_stratagem() && !it.is_modelled() && switches.name(&it.name)) {
            let missing = format!("Stratagem: {}", line.name);
            lines.extend((!lines.contains(&missing)).then_some(missing));
        }
    }
    lines
}

pub(super) fn out_of_date(matchup: &Matchup) -> Vec<String> {
    let units = matchup.sides().flat_map(Side::units).map(|deployed| &deployed.unit);
    units.filter_map(|unit| listed_for(&unit.name, unit.out_of_date.as_slice())).collect()
}

/// A label with nothing but what some `sides` of the `matchup` lack.
pub(super) fn label(matchup: &Matchup, sides: &[Side]) -> Label {
    let mut label = Label::default();
    for side in sides {
        let switches = matchup.switches_of(side);
        for unit in side.units().map(|deployed| &deployed.unit) {
            label.not_modelled.extend(missing_rules(unit, &switches));
            label.out_of_date.extend(unit.out_of_date.clone());
            for omission in &unit.unapplied {
                match omission {
                    Omission::LeftOut(name) => label.left_out.push(name.to_string()),
                    Omission::Unknown(name) => label.unknown.push(name.to_string()),
                    Omission::Rule(_) | Omission::PartOfRule(_) => {}
                }
            }
        }
    }
    label
}
