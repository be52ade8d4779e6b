//! Invented sources, and lists to try on them.

use std::path::Path;

use serde_json::{Value, json};

use super::StoredSource;
use crate::{Datasheets, Limits, Loader, Options, Result};

#[track_caller]
pub(in crate::import) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in\n{text}");
}

pub(in crate::import) fn weapon(name: &str, stats: &str) -> Value {
    json!({"name": name, "modes": [format!("{name}: {stats}")]})
}

pub(in crate::import) fn text(name: &str, text: &str) -> Value {
    json!({"name": name, "text": text})
}

fn tree(name: &str, origin: &str, effects: &str) -> Value {
    json!({"name": name, "origin": origin, "lines": [format!("option {name} [unchecked]: {effects}")]})
}

pub(in crate::import) fn guard() -> Value {
    let model =
        |name: &str| json!({"name": name, "profile": "T4 Sv3+ W2", "weapons": {"0": 1}, "abilities": [0, 1]});
    json!({
        "name": "Mist Guard",
        "factions": ["Mistborn", "Grey Veil"],
        "sizes": [{"points": 90, "models": [1, 4]}, {"points": 170, "models": [1, 9]}],
        "prices": [
            {"models": 5, "points": 90},
            {"models": 10, "points": 170},
            {"models": 5, "points": 105, "after_copies": 2},
        ],
        "wargear_prices": [["Hail gun", 5]],
        "models": [model("Mist Chief"), model("Mist Walker")],
        "weapons": [weapon("Fog rifle", "2 @ 24\" BS3+ S4"), weapon("Hail gun", "1 @ 12\" BS3+ S8")],
        "abilities": [
            tree("Wary", "datasheet", "[-1 to be hit]"),
            tree("Steady", "datasheet", "[+1 to hit]"),
            {"name": "Lamp", "origin": "wargear", "lines": ["ability Lamp: unit [Ignores Cover]"]},
        ],
    })
}

pub(in crate::import) fn source(
    name: &str,
    kind: &str,
    date: &str,
    units: impl IntoIterator<Item = Value>,
) -> StoredSource {
    StoredSource {
        about: serde_json::from_value(json!({"name": name, "kind": kind, "date": date, "edition": 11}))
            .unwrap(),
        factions: Vec::new(),
        units: units.into_iter().map(|unit| serde_json::from_value(unit).unwrap()).collect(),
    }
}

/// Its chapter has an empty copy of its parent's detachment.
pub(in crate::import) fn data_set() -> StoredSource {
    let vow = tree("Old Vow", "army_rule", "army [+1 to wound]");
    let factions = json!([
        {"name": "Grey Veil", "parent": "Mistborn", "rules": [vow], "detachments": [{"name": "Smoke and Mirrors"}]},
        {
            "name": "Mistborn",
            "rules": [vow],
            "detachments": [{
                "name": "Smoke and Mirrors",
                "rules": [tree("Haze", "detachment_rule", "army [re-roll hits]")],
                "stratagems": [{"ability": {"name": "Feint"}}],
            }],
            "enhancements": [{"points": 10, "ability": {"name": "Mantle", "origin": "enhancement"}}],
        },
    ]);
    let factions = serde_json::from_value(factions).unwrap();
    StoredSource { factions, ..source("set", "data_set", "2026-06-20", [guard()]) }
}

/// It has been through its text.
pub(in crate::import) fn store<'a>(sources: impl IntoIterator<Item = &'a StoredSource>) -> Datasheets {
    let mut datasheets = Datasheets::default();
    sources.into_iter().for_each(|source| drop(datasheets.insert(source.clone())));
    Datasheets::from_text(&datasheets.to_text()).unwrap()
}

pub(in crate::import) struct Pasted(pub String, pub Datasheets);

impl Loader for Pasted {
    fn read(&self, _: &Path, _: &Limits) -> Result<Vec<u8>> {
        Ok(self.0.clone().into())
    }

    fn datasheets(&self) -> Result<Datasheets> {
        Ok(self.1.clone())
    }
}

/// The `.odds` text of a list of the Grey Veil. A data `version` of 0 is left unsaid.
pub(in crate::import) fn listed(datasheets: &Datasheets, units: &str, version: u32) -> String {
    let version = if version > 0 { format!(", Data Version: v{version}") } else { String::new() };
    let text = format!(
        "+++++\n+ FACTION KEYWORD: Grey Veil\n+ DETACHMENT: Smoke and Mirrors\n+++++\n\n{units}\n\n\
         Exported with App Version: v2.1.0 (1){version}"
    );
    crate::import("list.txt", &Options::default(), &Pasted(text, datasheets.clone())).unwrap().text
}
