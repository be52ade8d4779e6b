//! A player's corrections, as `amend` lines.

use oddsmith::Workbook;
use oddsmith::form::{AbilityFields, Part, quote};
use serde::Deserialize;
use ts_rs::TS;

use crate::inputs::Inputs;
use crate::problem::Outcome;
use crate::stored::{Rules, Source};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Correction {
    Leads { unit: Option<String> },
    Remove { name: String },
    Put { part: Part },
    Ability { lines: Vec<AbilityFields> },
    Played { written: String, is_played: bool },
}

#[derive(Deserialize, TS)]
pub struct Amending {
    source: Source,
    rules: Rules,
    /// The unit or the army, as a question names it.
    owner: String,
    correction: Correction,
}

fn played(option: &str, is_played: bool) -> String {
    format!("as played {} {option}", if is_played { "with" } else { "without" })
}

impl Amending {
    fn open(&self) -> Outcome<Workbook> {
        let source = Source { losses: Vec::new(), ..self.source.clone() };
        Ok(Inputs::of(Some(self.rules), vec![source], true).open()?.0)
    }

    /// A player who changes the number of models expects their weapons to come and go with them.
    fn with_its_weapons(&self, part: &Part) -> Outcome<String> {
        let mut lines = vec![part.to_string()];
        if let Part::Model(model) = part
            && let Ok(count) = model.count.trim().parse()
        {
            lines.extend(
                self.open()?.weapons_with(&self.owner, &model.name, count).iter().map(Part::to_string),
            );
        }
        Ok(lines.join("\n  "))
    }

    /// All the amendments of its source, with this one, unless they cannot then be read.
    pub fn apply(mut self) -> Outcome<String> {
        let line = match &self.correction {
            Correction::Leads { unit } => format!("leads {}", unit.as_deref().map_or("nobody".into(), quote)),
            Correction::Remove { name } => format!("remove {}", quote(name)),
            Correction::Put { part } => self.with_its_weapons(part)?,
            Correction::Ability { lines } => {
                lines.iter().map(AbilityFields::to_string).collect::<Vec<_>>().join("\n  ")
            }
            Correction::Played { written, is_played } => played(written, *is_played),
        };
        // How any earlier line starts that it makes needless.
        let replaces = match &self.correction {
            Correction::Leads { .. } => Some("leads ".into()),
            Correction::Played { written, is_played } => Some(played(written, !is_played) + "\n"),
            _ => None,
        };
        let (heading, text) = (format!("amend {}\n  ", self.owner), &mut self.source.amendments);
        let earlier =
            replaces.and_then(|start| text.rfind(&format!("{heading}{start}"))).map(|at| at + heading.len());
        match earlier {
            Some(at) => {
                text.replace_range(at..text[at..].find('\n').map_or(text.len(), |end| at + end), &line)
            }
            None => *text = format!("{}\n{heading}{line}\n", text.trim_end()).trim_start().into(),
        }
        self.open()?;
        Ok(self.source.amendments)
    }
}
