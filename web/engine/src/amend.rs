//! A player's corrections, as `amend` lines.

use oddsmith::form::{Part, quote};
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
    Ability { name: String, effects: Vec<String>, is_option: bool },
}

#[derive(Deserialize, TS)]
pub struct Amending {
    source: Source,
    rules: Rules,
    /// The unit or the army, as a question names it.
    owner: String,
    correction: Correction,
}

impl Amending {
    /// All the amendments of its source, with this one, unless they cannot then be read.
    pub fn apply(mut self) -> Outcome<String> {
        // With how any earlier line starts that it makes needless.
        let (line, replaces) = match &self.correction {
            Correction::Leads { unit } => {
                (format!("leads {}", unit.as_deref().map_or("nobody".into(), quote)), Some("leads "))
            }
            Correction::Remove { name } => (format!("remove {}", quote(name)), None),
            Correction::Put { part } => (part.to_string(), None),
            Correction::Ability { name, effects, is_option } => {
                let keyword = if *is_option { "option" } else { "ability" };
                (format!("{keyword} {}: unit [{}]", quote(name), effects.join(", ")), None)
            }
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
        self.source.losses.clear();
        Inputs { rules: Some(self.rules), sources: vec![self.source.clone()], has_datasheets: true }
            .open()?;
        Ok(self.source.amendments)
    }
}
