//! The units that a workbook's questions name, as a file that needs no other.

use std::collections::HashSet;
use std::sync::Arc;

use super::forms::Forms;
use super::unused;
use crate::notation::wh40k::form::Part;
use crate::notation::{Remark, System, joined, quote};
use crate::order::Sorting;
use crate::systems::wh40k::{Ability, Deployed, Matchup, Omission, Side, Unit};
use crate::systems::{Name, Origin};
use crate::workbook::{Question, Shape, Workbook};

/// The units of one army, or those that are in none.
type Group<'a> = (Option<Name>, Vec<&'a Arc<Unit>>);

fn lines(abilities: &[Ability], indent: &str) -> String {
    abilities.iter().flat_map(Ability::lines).map(|line| format!("{indent}{line}\n")).collect()
}

/// Each loadout and size of a datasheet is an army of one unit.
fn of_datasheets<'a>(matchups: &[&'a Matchup]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for Deployed { id, unit, .. } in matchups.iter().flat_map(|it| it.sides()).flat_map(Side::units) {
        if id.is_none_or(|id| id.origin == Origin::Datasheets) && groups.iter().all(|it| it.1[0] != unit) {
            let copies = groups.iter().filter(|group| group.1[0].name == unit.name).count();
            let number = if copies == 0 { String::new() } else { format!(" {}", copies + 1) };
            groups.push((Some(Name::new(&format!("Datasheet of {}{number}", unit.name))), vec![unit]));
        }
    }
    groups
}

fn written((army, units): &Group) -> String {
    let owner = army.as_ref().map(|army| quote(army) + "/").unwrap_or_default();
    let heading = |army| format!("\narmy {}\n{}", quote(army), lines(&units[0].of_army, "  "));
    let mut text = army.as_ref().map(heading).unwrap_or_default();
    for source in &units[0].army_notes.sources {
        text += &format!("  {}\n", Remark::Source(source.clone()));
    }
    for unit in units {
        // A leader whose unit has been removed stands alone.
        let leads = unit.leads.clone().filter(|led| units.iter().any(|other| other.is_called(led)));
        text += &format!("\n{}", Unit { leads, ..Unit::clone(unit) });
        text.extend(unit.remaining.map(|left| format!("amend {owner}{}\n  {left}\n", quote(&unit.name))));
    }
    text
}

impl Workbook {
    /// `.odds` text with the units that its questions name, as amended, and with what their armies give
    /// them. It has no questions. Only Warhammer 40,000 has this.
    ///
    /// A unit from the datasheets comes as it was asked for, under its bare name. A question that has more than
    /// that name may need to be put as [`excerpt_question`](Self::excerpt_question) gives it.
    pub fn excerpt(&self) -> Option<String> {
        if self.system != System::Wh40k {
            return None;
        }
        let matchups = unused::matchups(self.questions.iter().flat_map(|question| question.shape.cases()));
        let ids = matchups.iter().flat_map(|it| it.sides()).flat_map(Side::units).filter_map(|it| it.id);
        let of_files = ids.filter(|id| id.origin == Origin::Files).map(|id| id.index).collect();
        let mut text = format!("edition {}\n", self.edition.number());
        text.extend(
            self.unmodelled.iter().map(|words| format!("{}\n", Remark::Omission(Omission::read(words)))),
        );
        text.extend(matchups.first().map(|matchup| lines(&matchup.stratagems, "")));
        text.extend(self.groups(&of_files).iter().chain(&of_datasheets(&matchups)).map(written));
        Some(text)
    }

    /// Its one matchup or decision, with each unit named as the [`excerpt`](Self::excerpt) has it.
    pub fn excerpt_question(&self) -> Option<String> {
        let [Question { shape: Shape::Single(case), .. }] = &self.questions[..] else { return None };
        let (forms, groups) = (Forms::new(self), of_datasheets(&unused::matchups([case])));
        let name = |deployed: &Deployed| match groups.iter().find(|group| *group.1[0] == deployed.unit) {
            Some((army, _)) => joined(army.iter().chain([&deployed.unit.name]).map(quote), "/"),
            None => forms.name(deployed),
        };
        let mut form = Forms::named(case, &name)?;
        for part in form.attackers.iter_mut().chain(&mut form.targets).flat_map(|side| &mut side.parts) {
            // A datasheet is written out with its wargear, and a file's unit with all its modes.
            if let Part::Unit(fields) = part
                && self.units.iter().all(|own| own.short != fields.name)
            {
                fields.wargear.clear();
            }
        }
        Some(form.to_string())
    }

    /// `.odds` text with one `army` as amended, under another `name`, so that the two can meet. Only Warhammer
    /// 40,000 has this.
    pub fn copy_of_army(&self, army: &str, name: &str) -> Option<String> {
        let army = Some(Name::new(army));
        let members = self.units.iter().filter(|unit| unit.army == army);
        let units: Vec<_> = members.filter_map(|unit| unit.profile.as_ref()).collect();
        (!units.is_empty()).then(|| written(&(Some(Name::new(name)), units)))
    }

    /// In the order of the files, with the units that the named ones lead.
    fn groups(&self, of_files: &HashSet<usize>) -> Vec<Group<'_>> {
        let defined = || {
            self.units.iter().enumerate().filter_map(|(index, unit)| {
                Some((of_files.contains(&index), &unit.army, unit.profile.as_ref()?))
            })
        };
        let leaders: Vec<_> =
            defined().filter(|&(is_named, _, unit)| is_named && unit.leads.is_some()).collect();
        let mut groups: Vec<Group> = Vec::new();
        for (is_named, army, unit) in defined() {
            let leads_it = |(_, own, leader): &(_, _, &Arc<Unit>)| {
                *own == army && leader.leads.as_ref().is_some_and(|led| unit.is_called(led))
            };
            if is_named || leaders.iter().any(leads_it) {
                match groups.iter_mut().find(|group| group.0 == *army) {
                    Some(group) => group.1.push(unit),
                    None => groups.push((army.clone(), vec![unit])),
                }
            }
        }
        groups.order_by_key(|group| group.0.is_some());
        groups
    }
}
