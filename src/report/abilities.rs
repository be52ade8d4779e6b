//! How abilities were read, laid out for a player.

use super::view::{NoteKind, Notes, Sheet, Table};
use super::{Format, Report, Style};
use crate::answer::Abilities;
use crate::error::{Error, Result};
use crate::import::{AbilityReading, AbilityStatus};
use crate::notation::{joined, json};

const STATUSES: [(AbilityStatus, &str); 4] = [
    (AbilityStatus::Applied, "in the odds whenever its conditions hold"),
    (
        AbilityStatus::Option,
        "off until a question says “with” and its name. “With as played” turns on those so tagged",
    ),
    (AbilityStatus::NoEffect, "touches no dice"),
    (AbilityStatus::NotModelled, "may touch the dice, and is not in the odds"),
];

impl Abilities {
    /// As text, HTML, Markdown or JSON.
    pub fn report(&self, style: &Style) -> Result<Report> {
        match style.format {
            Format::Csv => Err(Error::invalid("abilities are shown as text, HTML, Markdown or JSON")),
            Format::Json => {
                let mut units = serde_json::json!({"format": 1, "units": self.units});
                if !self.credits.is_empty() {
                    units["credits"] = self.credits.clone().into();
                }
                Ok(Report::of(json::escaped(&format!("{units:#}\n"))))
            }
            _ => Report::of_sheet(self.sheet(), style),
        }
    }

    fn sheet(&self) -> Sheet {
        let columns = ["Ability", "Text", "Read as"];
        let tables = self
            .units
            .iter()
            .map(|unit| Table::new(&unit.name, &columns, unit.abilities.iter().map(row).collect()));
        let mut items = Vec::new();
        for (status, meaning) in STATUSES {
            let all = self.units.iter().flat_map(|unit| &unit.abilities);
            let count = all.filter(|ability| ability.status == status).count();
            items.extend((count > 0).then(|| format!("{count} {status}: {meaning}.")));
        }
        if items.is_empty() {
            items.push("There are no abilities here.".into());
        }
        let mut notes = vec![Notes { kind: NoteKind::Input, title: "In all", items }];
        if !self.credits.is_empty() {
            notes.push(Notes { kind: NoteKind::Source, title: "Source", items: self.credits.clone() });
        }
        Sheet {
            title: "How the abilities were read".into(),
            tables: tables.collect(),
            notes,
            ..Sheet::default()
        }
    }
}

fn row(ability: &AbilityReading) -> Vec<String> {
    let mut read = ability.effects.clone();
    if ability.status != AbilityStatus::NotModelled {
        read.extend(ability.left_out.iter().map(|sentence| format!("Left out: {sentence}")));
    }
    read.extend(ability.note.clone());
    let text = joined(ability.text.replace("**", "").replace("^^", "").split_whitespace(), " ");
    vec![format!("{}\n({})", ability.name, ability.status), text, read.join("\n")]
}
