//! Which of a list's rules are its faction's.

use crate::import::army_rules;
use crate::import::datasheet::{Ability, ArmyList, Origin};
use crate::notation::english::wh40k::prose;

/// A roster may have one only on its units, among the other rules that they refer to.
pub(in crate::import) fn faction_rules(list: &ArmyList) -> Vec<&Ability> {
    let mut rules: Vec<_> = list.abilities.iter().filter(|rule| rule.origin == Origin::ArmyRule).collect();
    let has_own = !rules.is_empty();
    for rule in list.datasheets.iter().flat_map(|sheet| &sheet.abilities) {
        if rule.origin != Origin::ArmyRule || rules.iter().any(|known| known.name == rule.name) {
            continue;
        }
        let holders = list.datasheets.iter().filter(|it| it.abilities.iter().any(|it| it.name == rule.name));
        let is_the_factions = army_rules::named(&rule.name).is_some() || prose::is_army_rule(&rule.text);
        if is_the_factions || (!has_own && holders.count() == list.datasheets.len()) {
            rules.push(rule);
        }
    }
    rules
}
