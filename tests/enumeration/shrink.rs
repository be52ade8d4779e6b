//! Cuts a failing case down to one that a person can read.

use crate::case::{Case, Kind, Line, Model, Stats};
use crate::dice::Dice;
use crate::effect::{Condition, Effect};
use crate::side::{Role, Side, Unit};

pub fn shrink(mut case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    while let Some(next) =
        simpler_cases(&case).into_iter().find(|next| next.to_string() != case.to_string() && fails(next))
    {
        case = next;
    }
    case
}

/// Every list with one item dropped or made simpler.
fn simpler_lists<T: Clone>(list: &[T], fewest: usize, simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for (index, item) in list.iter().enumerate() {
        let (before, after) = (&list[..index], &list[index + 1..]);
        if list.len() > fewest {
            lists.push([before, after].concat());
        }
        lists.extend(simpler(item).into_iter().map(|item| [before, &[item], after].concat()));
    }
    lists
}

fn simpler_cases(case: &Case) -> Vec<Case> {
    let attackers = simpler_lists(&case.attackers, 1, simpler_sides);
    (attackers.into_iter().map(|attackers| Case { attackers, ..case.clone() }))
        .chain(simpler_sides(&case.target).into_iter().map(|target| Case { target, ..case.clone() }))
        .chain(simpler_effects(&case.with).map(|with| Case { with, ..case.clone() }))
        .collect()
}

fn simpler_sides(side: &Side) -> Vec<Side> {
    let mut lists = simpler_lists(&side.units, 1, simpler_units);
    // The rules do not say what two leaders grant each other with no unit to lead.
    lists.retain(|units| units.len() == 1 || units.iter().any(|unit| unit.role == Role::Plain));
    lists.into_iter().map(|units| Side { units }).collect()
}

fn simpler_units(unit: &Unit) -> Vec<Unit> {
    let lines = simpler_lists(&unit.lines, 1, simpler_lines);
    // Fewer wounds than it has lost would leave nothing of it.
    let models =
        if unit.wounds_lost > 0 { Vec::new() } else { simpler_lists(&unit.models, 1, simpler_models) };
    let mut units =
        vec![Unit { highest_toughness: false, ..unit.clone() }, Unit { wounds_lost: 0, ..unit.clone() }];
    units.extend(lines.into_iter().map(|lines| Unit { lines, ..unit.clone() }));
    units.extend(models.into_iter().map(|models| Unit { models, ..unit.clone() }));
    units.extend(simpler_effects(&unit.effects).map(|effects| Unit { effects, ..unit.clone() }));
    units.extend(simpler_effects(&unit.grants).map(|grants| Unit { grants, ..unit.clone() }));
    units
}

fn simpler_effects(effects: &[Effect]) -> impl Iterator<Item = Vec<Effect>> {
    simpler_lists(effects, 0, |&effect| vec![Effect { condition: Condition::Always, ..effect }]).into_iter()
}

fn simpler_lines(line: &Line) -> Vec<Line> {
    let kinds = match line.kind {
        Kind::MortalWounds(_) => vec![Kind::MortalWounds(Dice::Flat(1))],
        Kind::Weapon(stats) => vec![
            Kind::Weapon(Stats { attacks: Dice::Flat(1), ..stats }),
            Kind::Weapon(Stats { strength: Dice::Flat(4), ..stats }),
            Kind::Weapon(Stats { damage: Dice::Flat(1), ..stats }),
            Kind::Weapon(Stats { piercing: 0, ..stats }),
            Kind::Weapon(Stats { range: None, ..stats }),
        ],
    };
    let mut lines = vec![Line { count: 1, ..line.clone() }];
    lines.extend(kinds.into_iter().map(|kind| Line { kind, ..line.clone() }));
    lines.extend(simpler_effects(&line.effects).map(|effects| Line { effects, ..line.clone() }));
    lines
}

fn simpler_models(model: &Model) -> Vec<Model> {
    let mut models = vec![
        Model { count: 1, ..model.clone() },
        Model { invulnerable: None, ..model.clone() },
        Model { feel_no_pain: None, ..model.clone() },
        Model { wounds: model.wounds.map(|_| 1), ..model.clone() },
        Model { keywords: Vec::new(), ..model.clone() },
    ];
    models.extend(simpler_effects(&model.effects).map(|effects| Model { effects, ..model.clone() }));
    models
}
