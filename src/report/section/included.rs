//! What the figures of each side include and lack, in a few lines. The tables of units have the rest.

use super::marks::{LEFT_OUT, MISSING_RULE, OUT_OF_DATE};
use super::matrix::{Matrix, SideUnit};
use super::units::distinct;
use crate::answer::unchecked;
use crate::notation::joined;
use crate::report::view::{Included, fact};
use crate::systems::wh40k::{Matchup, Omission, Side};
use crate::workbook::Case;

/// Of one kind. More would take more than a line.
const MOST_NAMES: usize = 4;
/// A player checks these against the game in hand, so more are worth their room.
const MOST_PLAYED: usize = 12;

/// What holds for one side in all its matchups.
#[derive(Default)]
struct Names {
    counted: Vec<String>,
    leaders: Vec<String>,
    /// Those that `as played` has turned on, and those that it would.
    played: [Vec<String>; 2],
    has_options: bool,
    army_rules: Vec<String>,
    left_out: Vec<String>,
}

impl Names {
    fn of(attacks: &Matrix, replies: &Matrix) -> Self {
        let mut names = Self::default();
        for (matrix, defends) in [(attacks, false), (replies, true)] {
            for entry in matrix.all() {
                let about = &entry.digest.about;
                for ability in about.abilities.iter().filter(|ability| ability.defends == defends) {
                    match ability.as_played {
                        true => names.played[0].push(ability.name.clone()),
                        false => names.counted.push(ability.tagged()),
                    }
                }
                for switch in about.switches_off.iter().filter(|switch| switch.defends == defends) {
                    names.has_options = true;
                    names.played[1].extend(switch.as_played.then(|| switch.name.clone()));
                }
                // Each unit is met once in the first row or column.
                match entry.case {
                    Case::Attack(matchup) if defends && entry.attacker == 0 => {
                        names.add(matchup, &matchup.target)
                    }
                    Case::Attack(matchup) if !defends && entry.target == 0 => {
                        matchup.attackers.iter().for_each(|side| names.add(matchup, side));
                    }
                    _ => {}
                }
            }
        }
        names
    }

    fn add(&mut self, matchup: &Matchup, side: &Side) {
        for unit in side.units().map(|deployed| &deployed.unit) {
            if unit.leads.is_some() && side.is_joined() {
                self.leaders.push(unit.name.to_string());
            }
            for omission in &unit.army_notes.omissions {
                match omission {
                    Omission::LeftOut(name) => self.left_out.push(name.to_string()),
                    _ => self.army_rules.push(omission.to_string()),
                }
            }
            self.army_rules.extend(unchecked(unit.of_army.iter(), &matchup.switches_of(side)));
        }
    }
}

fn listed(names: Vec<String>, most: usize) -> String {
    let names = distinct(names.into_iter());
    if names.len() <= most + 1 {
        return joined(names, ", ");
    }
    format!("{} and {} more", joined(&names[..most], ", "), names.len() - most)
}

/// Whether `as played` gives something to the side that makes the `attacks`, or would.
pub(super) fn has_played(attacks: &Matrix, replies: &Matrix) -> bool {
    Names::of(attacks, replies).played.iter().any(|names| !names.is_empty())
}

/// For the side that makes the `attacks`. `None` if there is nothing to say.
pub(super) fn included(
    side: &str,
    units: &[SideUnit],
    attacks: &Matrix,
    replies: &Matrix,
) -> Option<Included> {
    let Names { counted, leaders, played: [played, to_play], has_options, mut army_rules, mut left_out } =
        Names::of(attacks, replies);
    let (mut missing, mut out_of_date) = (Vec::new(), Vec::new());
    for SideUnit { heading, label, .. } in units {
        missing.extend(label.not_modelled.iter().map(|name| name.trim_end_matches('.').to_owned()));
        left_out.extend(label.left_out.iter().map(|name| format!("{name} ({})", heading.name)));
        out_of_date.extend((!label.out_of_date.is_empty()).then(|| heading.name.clone()));
    }
    // A unit's aura is among its army's lines too.
    army_rules.retain(|rule| !missing.contains(rule));
    if out_of_date.len() == units.len() && units.len() > 1 {
        out_of_date = vec!["every unit".into()];
    }
    let is_untagged = has_options && played.is_empty() && to_play.is_empty();
    let more = |name: String| if counted.contains(&name) { format!("more of {name}") } else { name };
    let to_play = to_play.into_iter().map(more).collect();
    let mut facts = vec![
        fact("Counted", listed(counted, MOST_NAMES)),
        fact("Leaders attached", listed(leaders, MOST_NAMES)),
        fact("Counted as played", listed(played, MOST_PLAYED)),
        fact("As played would add", listed(to_play, MOST_PLAYED)),
        fact(
            "As played",
            if is_untagged { "nothing more, as no option here has the tag [as played]" } else { "" },
        ),
        fact("Army rules missing", listed(army_rules, MOST_NAMES)),
        fact(format!("Rules missing {MISSING_RULE}"), listed(missing, MOST_NAMES)),
        fact(format!("Left out {LEFT_OUT}"), listed(left_out, MOST_NAMES)),
        fact(format!("Out of date {OUT_OF_DATE}"), listed(out_of_date, MOST_NAMES)),
    ];
    facts.retain(|fact| !fact.value.is_empty());
    (!facts.is_empty()).then(|| Included { side: side.into(), facts })
}
