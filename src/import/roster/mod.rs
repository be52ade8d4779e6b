//! BattleScribe and New Recruit rosters.

mod abilities;
mod defences;
mod loadout;
mod models;
mod output;
mod profiles;
mod tree;
mod unit;
mod weapons;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Import, numbered};
use crate::error::{Diagnostic, Error, Limits, Result};
use crate::notation::pattern;
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Rule};
use abilities::Unapplied;
use tree::Node;
pub(super) use tree::unzipped;
use unit::Entry;

pub(super) const EXPORT: &str = "export the list from New Recruit or BattleScribe as .rosz, .ros or .json";

const GAMES: [(&str, Edition); 2] =
    [("sys-352e-adc2-7639-d6a9", Edition::Tenth), ("sys-352e-adc2-7639-d610", Edition::Eleventh)];

struct Roster {
    name: Name,
    edition: Edition,
    points: i64,
    entries: Vec<Entry>,
    /// The army's and the detachment's.
    unapplied: Unapplied,
}

/// `None` if `text` is not another program's.
pub(super) fn convert(
    name: &str,
    text: &str,
    asked: Option<Edition>,
    limits: &Limits,
) -> Result<Option<Import>> {
    let root = match text.trim_start().chars().next() {
        Some('<') => tree::from_xml(name, text, limits)?,
        Some('{' | '[') => tree::from_json(name, text, limits)?,
        _ if is_text_list(text) => {
            return Err(
                Error::invalid(format!("`{name}` is a pasted text list, which has no stats")).help(EXPORT)
            );
        }
        _ => return Ok(None),
    };
    let edition = asked.unwrap_or(edition(name, &root)?);
    let forces = root.and_below("forces");
    let (units, set_up): (Vec<_>, Vec<_>) =
        forces.iter().flat_map(|force| force.list("selections")).partition(|node| unit::is_unit(node));
    if units.is_empty() {
        return Err(Error::invalid(format!("`{name}` is a roster with no units")).help(EXPORT));
    }
    if units
        .iter()
        .flat_map(|unit| unit.and_below("selections"))
        .all(|node| node.list("profiles").next().is_none())
    {
        return Err(Error::invalid(format!("`{name}` is a roster with no profiles, so it has no stats"))
            .help(format!("{EXPORT}, with its profiles")));
    }

    let mut warnings = Vec::new();
    let names = numbered(&units.iter().map(|unit| name_or(unit.name(), "Unit")).collect::<Vec<_>>());
    let mut entries: Vec<_> =
        units.iter().zip(names).map(|(node, name)| Entry::read(node, name, limits, &mut warnings)).collect();
    if entries.iter().all(Entry::is_empty) {
        let unread = Error::invalid(format!("`{name}` has no profiles that can be read")).help(EXPORT);
        return Error::check([unread.into_diagnostics(), warnings].concat()).map(|()| None);
    }
    attach_leaders(&units, &mut entries);

    let mut unapplied = Unapplied::default();
    let army_wide = forces.iter().copied().chain(set_up.iter().flat_map(|node| node.and_below("selections")));
    army_wide.flat_map(abilities::of).for_each(|ability| unapplied.add(&ability));
    let of_army: HashSet<_> = unapplied.mattering.iter().map(Name::key).collect();
    for entry in &mut entries {
        entry.unapplied.mattering.retain(|name| !of_army.contains(name.key()));
    }
    let total: i64 = entries.iter().map(|entry| entry.points).fold(0, i64::saturating_add);
    let points = if root.list("costs").next().is_some() { unit::own_points(&root) } else { total };
    if points != total {
        warnings.push(Diagnostic::warning(format!(
            "the roster's total is {points} points, and its units add up to {total}"
        )));
    }
    let file = std::path::Path::new(name).file_name().unwrap_or_default().display();
    warnings.iter_mut().for_each(|warning| warning.message = format!("{file}: {}", warning.message));

    let faction = forces.get(1).map_or("", |force| force.get("catalogueName"));
    let roster = Roster {
        name: name_or(root.name(), name_or(faction, "Army").as_ref()),
        edition,
        points,
        entries,
        unapplied,
    };
    Ok(Some(Import { text: roster.text(), json: Some(roster.json()), warnings }))
}

fn name_or(name: &str, otherwise: &str) -> Name {
    Name::new(&crate::error::printable(if name.trim().is_empty() { otherwise } else { name }))
}

/// Lines that end in points, and nothing of our own notation.
fn is_text_list(text: &str) -> bool {
    static POINTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)[(\[][^()\[\]]*\d ?(points|pts)[^()\[\]]*[)\]]"));
    let is_ours = |line: &str| {
        let mut words = line.split_whitespace().map(|word| word.trim_end_matches(['.', ':']).to_lowercase());
        words.next().is_some_and(|first| ["unit", "include", "title"].contains(&&*first))
            || words.any(|word| word == "vs" || word == "versus")
    };
    !text.lines().any(is_ours)
        && text.lines().any(|line| !line.trim_start().starts_with("# ") && POINTS.is_match(line))
}

fn edition(name: &str, root: &Node) -> Result<Edition> {
    let what = match &*root.tag.to_lowercase() {
        "roster" => match GAMES.iter().find(|game| game.0 == root.get("gameSystemId")) {
            Some(game) => return Ok(game.1),
            None => {
                let game = name_or(root.get("gameSystemName"), "another game");
                let error =
                    Error::invalid(format!("`{name}` is a roster for {game}, which is not supported"));
                return Err(error.help("export a list for Warhammer 40,000, 10th or 11th edition"));
            }
        },
        "catalogue" | "gamesystem" => "a data file that rosters are built from",
        "html" => "a web page",
        _ => "some other XML or JSON",
    };
    Err(Error::invalid(format!("`{name}` is not a roster: it is {what}")).help(EXPORT))
}

fn attach_leaders(nodes: &[&Node], entries: &mut [Entry]) {
    let by_id: HashMap<_, _> =
        nodes.iter().enumerate().map(|(index, node)| (node.get("id"), index)).collect();
    let led_by = |index: usize| {
        let is_leading = |link: &&Node| {
            link.get("type") != "incoming"
                && ["leading", "supporting"].contains(&&*link.name().to_lowercase())
        };
        nodes[index]
            .list("associations")
            .filter(is_leading)
            .find_map(|link| by_id.get(link.get("to")).copied())
    };
    for leader in 0..entries.len() {
        // One who supports a leader joins that leader's unit.
        let led = std::iter::successors(led_by(leader), |&next| led_by(next))
            .take(3)
            .find(|&led| led_by(led).is_none());
        let Some(led) = led.filter(|&led| !entries[led].is_empty() && !entries[leader].is_empty()) else {
            continue;
        };
        entries[leader].unit.leads = Some(entries[led].unit.name.clone());
        // Stealth needs every model of the joined unit to have it.
        if ![leader, led].iter().all(|&index| entries[index].unit.effects.contains(&Rule::Stealth.into())) {
            [leader, led].iter().for_each(|&index| entries[index].withdraw_stealth());
        }
    }
}
