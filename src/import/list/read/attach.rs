//! Who leads whom.

use std::collections::HashMap;

use super::phrase::{before_bracket, before_remark, counted};
use crate::import::list::listed::{ItemKind, Listed, ListedUnit, Note};
use crate::import::store::key;
use crate::order::Sorting;

/// What the lines of a list say of attachments. Units are given by index.
#[derive(Default)]
pub(super) struct Attachments {
    /// Units that stand together, in any order.
    pub groups: Vec<Vec<usize>>,
    pub roles: HashMap<usize, Role>,
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Leader,
    Bodyguard,
}

/// A unit names another: `Leading Mist Guard[2]`.
pub(super) struct Mention {
    pub unit: usize,
    pub role: Role,
    pub other: String,
    pub line: usize,
}

impl Attachments {
    pub fn apply(&self, list: &mut Listed) {
        for group in &self.groups {
            let Some(bodyguard) = self.bodyguard(group, &list.units) else { continue };
            for &unit in group {
                if unit != bodyguard && self.roles.get(&unit) != Some(&Role::Bodyguard) {
                    list.units[unit].leads = Some(bodyguard);
                }
            }
        }
        self.apply_mentions(list);
    }

    /// Where no line says, it is the largest unit that shows no sign of being a character.
    fn bodyguard(&self, group: &[usize], units: &[ListedUnit]) -> Option<usize> {
        let likelihood = |index: &usize| {
            let unit = &units[*index];
            let is_enhanced =
                !unit.enhancements.is_empty() || unit.items.iter().any(|it| it.kind == ItemKind::Priced);
            (self.roles.contains_key(index), !unit.is_warlord, unit.models, !is_enhanced)
        };
        group
            .iter()
            .copied()
            .filter(|unit| self.roles.get(unit) != Some(&Role::Leader))
            .max_by_key(likelihood)
    }

    fn apply_mentions(&self, list: &mut Listed) {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, unit) in list.units.iter().enumerate() {
            by_name.entry(key(&unit.name)).or_default().push(index);
        }
        let mut unclear = Vec::new();
        for mention in &self.mentions {
            let (name, ordinal) = mention.name_and_ordinal();
            let Some(named) = by_name.get(&name) else {
                list.notes.push(mention.note("this attachment names no unit of the list, so it is left out"));
                continue;
            };
            match ordinal.or((named.len() == 1).then_some(0)).and_then(|ordinal| named.get(ordinal)) {
                Some(&other) => drop(mention.attach(other, &mut list.units)),
                None => unclear.push((mention, named)),
            }
        }
        // The other unit's line has often settled it. The rest take the units of that name in turn.
        let mut is_led = vec![false; list.units.len()];
        list.units.iter().filter_map(|unit| unit.leads).for_each(|bodyguard| is_led[bodyguard] = true);
        let mut turns: HashMap<usize, usize> = HashMap::new();
        unclear.order_by_key(|(mention, _)| mention.role == Role::Bodyguard);
        for (mention, named) in unclear {
            if mention.role == Role::Bodyguard && is_led[mention.unit]
                || list.units[mention.unit].leads.is_some()
            {
                continue;
            }
            let turn = turns.entry(named[0]).or_default();
            let other = named[*turn % named.len()];
            *turn += 1;
            if mention.attach(other, &mut list.units) {
                is_led[other] = true;
                let line = list.units[other].line;
                list.notes.push(
                    mention.note(&format!("this attachment is unclear: the unit on line {line} is taken")),
                );
            }
        }
    }
}

impl Mention {
    fn name_and_ordinal(&self) -> (String, Option<usize>) {
        let text = before_remark(&self.other);
        let ordinal = text.split(['[', ']']).nth(1).and_then(|number| number.parse::<usize>().ok());
        (key(counted(before_bracket(text)).1), ordinal.and_then(|number| number.checked_sub(1)))
    }

    /// No unit leads itself, a second unit, or a leader.
    fn attach(&self, other: usize, units: &mut [ListedUnit]) -> bool {
        let (leader, bodyguard) =
            if self.role == Role::Leader { (self.unit, other) } else { (other, self.unit) };
        let is_free =
            leader != bodyguard && units[leader].leads.is_none() && units[bodyguard].leads.is_none();
        if is_free {
            units[leader].leads = Some(bodyguard);
        }
        is_free
    }

    fn note(&self, message: &str) -> Note {
        Note { line: Some(self.line), message: message.into() }
    }
}
