//! Which of a roster's selections are the army's units.

use super::profiles::held_by;
use super::selection::is_unit;
use super::tree::Node;
use crate::systems::fold;

#[derive(Default)]
pub(super) struct Selections<'a> {
    pub units: Vec<&'a Node>,
    /// The units of a Crusade's order of battle that are not picked for this game.
    pub reserves: Vec<&'a Node>,
    /// Choices such as the detachment and the size of the battle.
    pub set_up: Vec<&'a Node>,
}

impl<'a> Selections<'a> {
    pub fn of(forces: &[&'a Node]) -> Self {
        let has_crusade_army = forces.iter().any(|force| is_crusade_army(force) && has_units(force));
        let mut all = Self::default();
        for force in forces {
            // Until an army is picked from it, the order of battle is all that there is.
            let is_picked_from = has_crusade_army || force.list("forces").any(has_units);
            let units =
                if is_order_of_battle(force) && is_picked_from { &mut all.reserves } else { &mut all.units };
            for node in force.list("selections") {
                if is_a_unit(node) { units.push(node) } else { all.set_up.push(node) }
            }
        }
        all
    }
}

/// Some units are typed as upgrades.
fn is_a_unit(selection: &Node) -> bool {
    selection.and_below("selections").iter().any(|node| is_unit(node) || held_by(node).next().is_some())
}

fn has_units(force: &Node) -> bool {
    force.list("selections").any(is_a_unit)
}

fn is_crusade_army(force: &Node) -> bool {
    fold(force.name()).contains("crusade army")
}

fn is_order_of_battle(force: &Node) -> bool {
    let name = fold(force.name());
    name.contains("crusade force") || name.contains("order of battle")
}
