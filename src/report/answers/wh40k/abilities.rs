//! The abilities that counted and the switches that were off, as tables.

use super::what_helps::signed;
use crate::answer::{About, Counted, Extra, SwitchOff};
use crate::notation::figure::percent;
use crate::report::view::Table;

pub(in crate::report::answers) fn tables(about: &About) -> impl Iterator<Item = Table> {
    counted(&about.abilities).into_iter().chain(off(&about.switches_off))
}

fn counted(abilities: &[Counted]) -> Option<Table> {
    let row = |ability: &Counted| {
        let side = if ability.defends { "the target" } else { "the attacker" };
        vec![ability.tagged(), ability.unit.clone().unwrap_or(side.into()), ability.effects.join("\n")]
    };
    let rows: Vec<_> = abilities.iter().map(row).collect();
    (!rows.is_empty()).then(|| Table::new("", &["Ability that counted", "Of", "Effects"], rows))
}

fn off(switches: &[SwitchOff]) -> Option<Table> {
    let can_die = switches.first()?.destroyed.is_some();
    let row = |switch: &SwitchOff| {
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
