//! A player's corrections, and the `amend` lines that they come to.

use oddsmith::Workbook;
use oddsmith::form::{AbilityFields, Part, quote};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Correction {
    /// Only text that names nothing in the list has none.
    pub owner: Option<Owner>,
    pub change: Amendment,
    /// Whether it does not fit the list as that now is. It is tried again with each new export.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub is_set_aside: bool,
}

/// A unit, or else its whole army.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Owner {
    pub army: String,
    pub unit: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Amendment {
    Leads {
        unit: Option<String>,
    },
    Remove {
        name: String,
    },
    /// It changes only the fields that differ, so the others follow a new export.
    Put {
        was: Box<Part>,
        now: Box<Part>,
    },
    Ability {
        lines: Vec<AbilityFields>,
    },
    Played {
        written: String,
        is_played: bool,
    },
    /// What the player typed after the owner's name.
    Text {
        text: String,
    },
}

impl Owner {
    pub fn written(&self) -> String {
        let names: Vec<_> = [&self.army].into_iter().chain(&self.unit).map(|name| quote(name)).collect();
        names.join("/")
    }
}

impl Correction {
    /// One for each `amend` block of a `text`, for the list that the `workbook` has.
    pub fn all_in(text: &str, workbook: &Workbook) -> Vec<Self> {
        let mut blocks: Vec<String> = Vec::new();
        for line in text.lines() {
            match blocks.last_mut() {
                Some(block) if after_amend(line).is_none() => *block += &format!("\n{line}"),
                _ => blocks.push(line.into()),
            }
        }
        let owners = owners(workbook);
        let correction = |block: &str| {
            let named = |(name, owner): &(String, Owner)| {
                let (start, rest) = after_amend(block)?.split_at_checked(name.len())?;
                let ends = ["\n", "(", "[", "#", "leads "]
                    .iter()
                    .any(|it| rest.trim_start_matches(' ').starts_with(it));
                (ends && start.eq_ignore_ascii_case(name)).then(|| (Some(owner.clone()), rest.to_owned()))
            };
            let (owner, text) = owners.iter().find_map(named).unwrap_or((None, block.into()));
            Self { owner, change: Amendment::Text { text }, is_set_aside: false }
        };
        blocks.iter().map(|block| block.trim()).filter(|block| !block.is_empty()).map(correction).collect()
    }

    /// Whether it leaves nothing of an `earlier` one.
    pub fn replaces(&self, earlier: &Self) -> bool {
        self.owner == earlier.owner
            && match (&self.change, &earlier.change) {
                (Amendment::Leads { .. }, Amendment::Leads { .. }) => true,
                (Amendment::Played { written, .. }, Amendment::Played { written: other, .. }) => {
                    written == other
                }
                _ => false,
            }
    }

    /// For the list as the `workbook` has it. It is `None` if the line that it changes is gone.
    pub fn lines(&self, workbook: &Workbook) -> Option<String> {
        let owner = self.owner.as_ref().map(Owner::written).unwrap_or_default();
        let lines = match &self.change {
            Amendment::Text { text } if owner.is_empty() => return Some(format!("{text}\n")),
            Amendment::Text { text } => return Some(format!("amend {owner}{text}\n")),
            Amendment::Leads { unit } => {
                vec![format!("leads {}", unit.as_deref().map_or("nobody".into(), quote))]
            }
            Amendment::Remove { name } => vec![format!("remove {}", quote(name))],
            Amendment::Put { was, now } => {
                put(was, now, &owner, workbook)?.iter().map(Part::to_string).collect()
            }
            Amendment::Ability { lines } => lines.iter().map(AbilityFields::to_string).collect(),
            Amendment::Played { written, is_played } => {
                vec![format!("as played {} {written}", if *is_played { "with" } else { "without" })]
            }
        };
        Some(format!("amend {owner}\n  {}\n", lines.join("\n  ")))
    }
}

/// A line with a colon is a weapon or a model, whatever its name.
fn after_amend(text: &str) -> Option<&str> {
    let (word, rest) = text.trim_start().split_once(' ')?;
    let is_indented_stats = text.starts_with(' ') && rest.lines().next()?.contains(':');
    (word.eq_ignore_ascii_case("amend") && !is_indented_stats).then(|| rest.trim_start_matches(' '))
}

/// Each way to write each army and unit, the longest first.
fn owners(workbook: &Workbook) -> Vec<(String, Owner)> {
    let mut owners = Vec::new();
    for army in workbook.armies() {
        let owner = |unit| Owner { army: army.name.clone(), unit };
        owners.push((army.written.clone(), owner(None)));
        for unit in &army.units {
            owners
                .extend([&unit.written, &unit.short].map(|it| (it.clone(), owner(Some(unit.name.clone())))));
        }
    }
    owners.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    owners
}

/// The line as it now should be. Weapons come and go with the models that carry them.
fn put(was: &Part, now: &Part, unit: &str, workbook: &Workbook) -> Option<Vec<Part>> {
    let parts = workbook.units().into_iter().find(|it| it.written == unit)?.profile?.parts;
    let fields = |part: &Part| serde_json::to_value(part).expect("a part is plain data");
    let (was, now) = (fields(was), fields(now));
    let is_namesake = |it: &Value| ["kind", "name", "is_melee"].iter().all(|field| it[field] == was[field]);
    let differences =
        |it: &Value| was.as_object().into_iter().flatten().filter(|(name, old)| it[name] != **old).count();
    let mut line = parts.iter().map(fields).filter(is_namesake).min_by_key(differences)?;
    for (name, value) in now.as_object()?.iter().filter(|(name, value)| was[name] != **value) {
        line[name] = value.clone();
    }
    let mut parts = vec![serde_json::from_value(line).ok()?];
    if let Part::Model(model) = &parts[0]
        && let Ok(count) = model.count.trim().parse()
    {
        parts.extend(workbook.weapons_with(unit, &model.name, count));
    }
    Some(parts)
}
