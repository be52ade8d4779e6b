//! The abilities that counted and the switches that were off, as tables.

use super::what_helps::signed;
use crate::answer::{About, Counted, Extra, SwitchOff};
use crate::notation::figure::percent;
use crate::order::Sorting;
use crate::report::view::Table;

pub(in crate::report::answers) fn tables(about: &About) -> impl Iterator<Item = Table> {
    let (paid, free): (Vec<_>, Vec<_>) =
        about.switches_off.iter().partition(|it| it.damage_per_cp().is_some());
    counted(&about.abilities).into_iter().chain(stratagems(paid)).chain(off(&free))
}

/// The attacker's and then the target's, each by what it changes for a CP.
fn stratagems(mut all: Vec<&SwitchOff>) -> Option<Table> {
    let per_cp = |switch: &SwitchOff| switch.damage_per_cp().unwrap_or_default();
    all.order_by_key(|switch| {
        (switch.defends, if switch.defends { per_cp(switch) } else { -per_cp(switch) })
    });
    let row = |switch: &&SwitchOff| {
        let whose = if switch.defends { "the target" } else { "the attacker" };
        let damage = switch.damage.clone().found().unwrap_or_default();
        vec![switch.tagged(), whose.into(), signed(&damage), signed(&per_cp(switch))]
    };
    (!all.is_empty())
        .then(|| Table::new("", &["Stratagem", "Of", "Damage", "For each CP"], all.iter().map(row).collect()))
}

fn counted(abilities: &[Counted]) -> Option<Table> {
    let row = |ability: &Counted| {
        let side = if ability.defends { "the target" } else { "the attacker" };
        vec![ability.tagged(), ability.unit.clone().unwrap_or(side.into()), ability.effects.join("\n")]
    };
    let rows: Vec<_> = abilities.iter().map(row).collect();
    (!rows.is_empty()).then(|| Table::new("", &["Ability that counted", "Of", "Effects"], rows))
}

fn off(switches: &[&SwitchOff]) -> Option<Table> {
    let can_die = switches.first()?.destroyed.is_some();
    let row = |switch: &&SwitchOff| {
        let damage =
            if let Extra::Found(damage) = &switch.damage { signed(damage) } else { "not tried".into() };
        let destroyed = switch.destroyed.as_ref().map_or("–".into(), |chance| percent(chance, 1));
        [format!("with {}", switch.tagged()), damage]
            .into_iter()
            .chain(can_die.then_some(destroyed))
            .collect()
    };
    let columns = &["Switch that is off", "Damage", "Destroyed"][..2 + usize::from(can_die)];
    Some(Table::new("", columns, switches.iter().map(row).collect()))
}
