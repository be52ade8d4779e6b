//! The table of corrections as text. `data/README.md` has its format.

use crate::import::datasheet::Origin;
use crate::import::readings::Digest;
use crate::import::store::Allowance;
use crate::import::table_lines::{Line, lines};

/// The corrections to one record.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    /// Whether it was written into the table, and not made by comparing.
    pub is_written: bool,
    /// The checksum of the record that it mends. One that was just written has none yet.
    pub pin: Option<u32>,
    pub kind: Kind,
    pub faction: String,
    pub name: String,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Kind {
    Army,
    Unit,
    Detachment,
    Enhancement,
}

pub(super) const KINDS: [(&str, Kind); 4] = [
    ("army", Kind::Army),
    ("unit", Kind::Unit),
    ("detachment", Kind::Detachment),
    ("enhancement", Kind::Enhancement),
];

/// How many there are of each weapon or other piece of wargear, by name.
pub(super) type Loadout = Vec<(u32, String)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fix {
    /// It has a rule of this name, in this wording. A core rule is known by its name alone.
    Rule {
        name: String,
        origin: Origin,
        digest: Option<Digest>,
    },
    Stratagem {
        name: String,
        digest: Digest,
    },
    /// It has no rule or stratagem of this name.
    Drop(String),
    /// The weapon `old` has this `name` and these `modes`. It is added if the unit has none of that phase.
    Weapon {
        old: String,
        name: String,
        modes: Vec<String>,
    },
    Profile {
        model: String,
        profile: String,
    },
    /// With a `count`, only so many of those models have it.
    Loadout {
        model: String,
        count: Option<u32>,
        loadout: Loadout,
    },
    Keyword(String),
    NoKeyword(String),
    /// Of the whole unit, only this model has the keyword.
    Only {
        keyword: String,
        model: String,
    },
    /// The wargear gives its bearer a weapon, and does nothing else to the dice.
    Brings {
        wargear: String,
        mode: String,
    },
    /// The whole unit may have no more of these pieces of wargear between them.
    Most {
        allowance: Allowance,
        names: Vec<String>,
    },
    /// The unit is that of another faction, with the fixes that follow.
    Copy(String),
    /// The data set is right, or newer, in this part or this rule, so no fix is made for it.
    Keep(String),
}

impl Entry {
    pub fn copied_from(&self) -> Option<&str> {
        if let Some(Fix::Copy(faction)) = self.fixes.first() { Some(faction) } else { None }
    }
}

/// The error is the number of a line that cannot be read.
pub(super) fn parse(text: &str) -> Result<Vec<Entry>, usize> {
    let mut entries = Vec::<Entry>::new();
    for (number, line) in lines(text) {
        match line {
            Line::Heading { text, faction } => entries.push(heading(text, faction).ok_or(number)?),
            Line::Body(text) => entries.last_mut().ok_or(number)?.fixes.push(fix(text).ok_or(number)?),
        }
    }
    Ok(entries)
}

fn heading(line: &str, faction: &str) -> Option<Entry> {
    let [how @ ("made" | "written"), pin, kind, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Entry {
        is_written: how == "written",
        pin: if pin == "?" { None } else { Some(u32::from_str_radix(pin, 16).ok()?) },
        kind: KINDS.iter().find(|(word, _)| *word == kind)?.1,
        faction: faction.into(),
        name: name.into(),
        fixes: Vec::new(),
    })
}

fn fix(line: &str) -> Option<Fix> {
    let (word, rest) = line.split_once(' ')?;
    let fields: Vec<_> = rest.split(" | ").collect();
    let first = fields[0].to_owned();
    let rule = |digest, origin| {
        Some(Fix::Rule { name: first.clone(), origin, digest: Some(Digest::parse(digest)?) })
    };
    let texts = |fields: &[&str]| fields.iter().map(|&field| field.into()).collect();
    Some(match (word, &fields[1..]) {
        ("rule", [digest]) => rule(digest, Origin::Datasheet)?,
        ("rule", [digest, heading]) => rule(digest, Origin::Under((*heading).into()))?,
        ("wargear", [digest]) => rule(digest, Origin::Wargear)?,
        ("core", []) => Fix::Rule { name: first, origin: Origin::CoreRule, digest: None },
        ("stratagem", [digest]) => Fix::Stratagem { name: first, digest: Digest::parse(digest)? },
        ("drop", []) => Fix::Drop(first),
        ("weapon", modes @ [_, ..]) => {
            let (old, name) = first.split_once(" > ").unwrap_or((&first, &first));
            Fix::Weapon { old: old.into(), name: name.into(), modes: texts(modes) }
        }
        ("profile", [profile]) => Fix::Profile { model: first, profile: (*profile).into() },
        ("loadout", items) => {
            let (count, model) = counted(&first);
            let item = |item: &&str| (counted(item).0.unwrap_or(1), counted(item).1.into());
            Fix::Loadout { model: model.into(), count, loadout: items.iter().map(item).collect() }
        }
        ("keyword", []) => Fix::Keyword(first),
        ("no-keyword", []) => Fix::NoKeyword(first),
        ("only", [keyword]) => Fix::Only { keyword: (*keyword).into(), model: first },
        ("brings", [mode]) => Fix::Brings { wargear: first, mode: (*mode).into() },
        ("most", names @ [_, ..]) => {
            let (count, per_models) = match first.split_once(" in ") {
                Some((count, models)) => (count, Some(models.parse().ok()?)),
                None => (&*first, None),
            };
            Fix::Most { allowance: Allowance { count: count.parse().ok()?, per_models }, names: texts(names) }
        }
        ("copy", []) => Fix::Copy(first),
        ("keep", []) => Fix::Keep(first),
        _ => return None,
    })
}

/// As in `2x Fog rifle`.
fn counted(text: &str) -> (Option<u32>, &str) {
    let found = text.split_once("x ").and_then(|(count, name)| Some((count.parse().ok()?, name)));
    found.map_or((None, text), |(count, name)| (Some(count), name))
}
