//! Who leads whom, in a list that does not say. A leader with one choice is attached, and the others get
//! the lines to choose from.

use std::collections::BTreeMap;

use super::datasheet::{ArmyList, Datasheet, Origin};
use super::names::numbered;
use crate::error::{Code, Diagnostic};
use crate::notation::english::wh40k::prose::{LeaderText, Permission};
use crate::notation::{joined, quote};
use crate::systems::Name;

const MOST_LEADERS_OF_A_UNIT: usize = 3;
const MOST_LINES_OFFERED: usize = 12;

struct Leader {
    /// Its index in the list, as the `units` are.
    index: usize,
    text: LeaderText,
    /// Those that it may join.
    units: Vec<usize>,
    /// Whether they are all alike, and it surely may.
    has_one_choice: bool,
}

/// Each leader gets a note of what was done. A list that has any attachment of its own is left as it is.
pub(super) fn attach(list: &mut ArmyList) {
    let sheets = &mut list.datasheets;
    if sheets.iter().any(|sheet| sheet.leads.is_some()) {
        return;
    }
    let names = numbered(&sheets.iter().map(|sheet| sheet.name.clone()).collect::<Vec<_>>());
    let leaders = leaders(sheets);
    let mut rivals: BTreeMap<&[usize], Vec<&Leader>> = BTreeMap::new();
    for leader in leaders.iter().filter(|leader| leader.has_one_choice) {
        rivals.entry(&leader.units).or_default().push(leader);
    }
    for (units, rivals) in rivals {
        if rivals.len() <= units.len() || (units.len() == 1 && may_share(&rivals, sheets)) {
            for (leader, &unit) in rivals.iter().zip(units.iter().cycle()) {
                sheets[leader.index].likely_leads = Some(unit);
            }
        }
    }
    for leader in &leaders {
        let sheet = &mut sheets[leader.index];
        if let Some(note) = leader.note(sheet.likely_leads, &names) {
            sheet.remarks.warnings.push(Diagnostic::note(note).coded(Code::Attachment));
        }
    }
}

/// `None` if the unit is no leader. With no text of its own, a stored datasheet's list stands for one.
pub(super) fn text_of(sheet: &Datasheet) -> Option<LeaderText> {
    let of_leader = sheet.abilities.iter().filter(|ability| ability.origin == Origin::Leader);
    let texts: Vec<_> = of_leader.map(|ability| ability.text.as_str()).collect();
    match &sheet.stored {
        Some(stored) if texts.concat().is_empty() && !stored.leads.is_empty() => {
            Some(LeaderText::listing(&stored.leads))
        }
        _ => (!texts.is_empty()).then(|| LeaderText::read(&texts.join("\n"))),
    }
}

fn leaders(sheets: &[Datasheet]) -> Vec<Leader> {
    let (mut texts, mut bodyguards) = (Vec::new(), Vec::new());
    for (index, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_empty()) {
        match text_of(sheet) {
            Some(text) => texts.push((index, text)),
            None => bodyguards.push(index),
        }
    }
    let leader = |(index, text): (usize, LeaderText)| {
        let (mut units, mut has_one_choice) = (Vec::new(), true);
        for &unit in &bodyguards {
            let Some(permission) = text.permission(&sheets[unit].name, &sheets[unit].keywords) else {
                continue;
            };
            units.push(unit);
            has_one_choice &=
                permission == Permission::Granted && are_alike(&sheets[units[0]], &sheets[unit]);
        }
        Leader { index, text, units, has_one_choice }
    };
    texts.into_iter().map(leader).collect()
}

fn are_alike(a: &Datasheet, b: &Datasheet) -> bool {
    (&a.name, &a.keywords, &a.models, &a.weapons, &a.abilities)
        == (&b.name, &b.keywords, &b.models, &b.weapons, &b.abilities)
}

/// Of any two, one must be allowed beside the other. Two of the same name never share a unit.
fn may_share(leaders: &[&Leader], sheets: &[Datasheet]) -> bool {
    let get_on = |a: &Leader, b: &Leader| {
        let (of_a, of_b) = (&sheets[a.index], &sheets[b.index]);
        of_a.name != of_b.name
            && (a.text.may_join_beside(&of_b.name, &of_b.keywords)
                || b.text.may_join_beside(&of_a.name, &of_a.keywords))
    };
    leaders.len() <= MOST_LEADERS_OF_A_UNIT
        && leaders.iter().enumerate().all(|(at, a)| leaders[..at].iter().all(|b| get_on(a, b)))
}

impl Leader {
    /// There is nothing to say of one that has no unit to join.
    fn note(&self, led: Option<usize>, names: &[Name]) -> Option<String> {
        let line = |unit: &str| format!("`amend {} leads {unit}`", quote(&names[self.index]));
        if let Some(led) = led {
            let which = if self.units.len() == 1 { "the only unit" } else { "one of the identical units" };
            return Some(format!(
                "attached to `{}`, {which} here that it may lead, unless you amend that, as with {}",
                names[led],
                line("nobody")
            ));
        }
        let cause = match self.units[..] {
            _ if self.text.is_unread() => {
                return Some(format!(
                    "not attached, as its text names no units; to attach it, add {}",
                    line("UNIT")
                ));
            }
            [] => return None,
            _ if self.has_one_choice => "other leaders have the same choice",
            [_] => "its text may not allow it",
            _ => "it has a choice of units",
        };
        let lines = self.units.iter().take(MOST_LINES_OFFERED).map(|&unit| line(&quote(&names[unit])));
        let more = if self.units.len() > MOST_LINES_OFFERED { ", or the like" } else { "" };
        Some(format!("not attached, as {cause}; to attach it, add {}{more}", joined(lines, " or ")))
    }
}
