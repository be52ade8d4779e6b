//! What the browser keeps, and what a backup holds. `web/README.md` has the format. A later
//! version may add fields with defaults, and must go on reading these.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::corrections::Correction;
use crate::problem::{Outcome, Problem};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub enum Rules {
    #[serde(rename = "11")]
    Eleventh,
    #[serde(rename = "10")]
    Tenth,
    #[serde(rename = "duel")]
    Duel,
    #[serde(rename = "rpg")]
    Rpg,
}

/// All of a list that the odds depend on.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct Source {
    pub name: String,
    /// `.odds` text, as it was written or imported.
    pub text: String,
    /// `amend` lines, which are made from its list's `corrections`.
    pub amendments: String,
    /// Those of its list's `guesses` that no correction has settled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub notes: Vec<Note>,
    /// Those of the game being played. Any that a stored list has are moved into a [`Game`].
    pub losses: Vec<Loss>,
}

/// What a report says of a unit or an army.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Note {
    /// As a question names it.
    pub about: String,
    pub text: String,
}

/// A unit that has been hurt.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Loss {
    pub army: String,
    pub unit: String,
    pub wounds_left: u32,
}

/// A roster, a text list or an `.odds` file that a player has brought.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct List {
    pub id: String,
    pub source: Source,
    pub rules: Rules,
    pub armies: Vec<ArmyName>,
    /// Those that an `.odds` file asks.
    pub questions: Vec<String>,
    /// What its import guessed or left out, if it was read before there were `guesses`.
    pub notes: Vec<String>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub guesses: Vec<Guess>,
    /// A list that has none yet gets them from its `amendments`.
    #[serde(default)]
    #[ts(optional)]
    pub corrections: Option<Vec<Correction>>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub summary: Summary,
    /// How its import read the abilities, whose words the `.odds` text lacks.
    pub readings: Vec<Reading>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub original: Option<Original>,
    /// Whether it is one of those that the player's own list is reviewed against.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub is_in_field: bool,
}

/// Something that an import guessed or left out.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Guess {
    /// Without one, it is about the army.
    pub unit: Option<String>,
    pub text: String,
    /// Whether it is about whom the unit leads.
    pub is_attachment: bool,
}

/// What tells a list from the others. What is not known is empty.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Summary {
    pub faction: String,
    #[ts(type = "number")]
    pub points: u64,
    /// When it was last brought, as in `2026-07-31`.
    pub date: String,
    /// The name that its file gave it, which a new export will have too.
    pub exported_as: String,
}

/// The file or the paste that a list was read from, so that a later oddsmith can read it again.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Original {
    file: String,
    /// Its bytes, compressed with zlib, in base64url.
    packed: String,
    /// The build of the page that last read it.
    read_by: String,
}

/// Two armies at a table.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Game {
    id: String,
    rules: Rules,
    ours: Player,
    theirs: Player,
    /// What holds for both sides.
    situation: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Player {
    /// The key of an army, or `standard targets`.
    army: String,
    /// By the name of each unit that is hurt.
    wounds_left: Vec<(String, u32)>,
    /// Each one's strengths in its list when it was last hurt, so that a correction keeps what it has lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    strengths: Vec<(String, Vec<u32>)>,
    /// As they are written on the army's name.
    switches: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    command_points: Option<u8>,
    /// What its plans are told of the table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    gaps: Vec<Gap>,
}

/// How far apart two units are, by their names.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Gap {
    /// Without one, it is for the whole army.
    attacker: Option<String>,
    target: String,
    /// Without them, it is out of reach.
    inches: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ArmyName {
    pub name: String,
    /// As a question names it.
    pub written: String,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Reading {
    /// The name of a unit or an army.
    pub owner: String,
    pub name: String,
    pub text: String,
    pub status: String,
    pub lines: Vec<String>,
    pub notes: Vec<String>,
}

/// The player's datasheets.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Store {
    /// In the format of the command's store.
    pub text: String,
    pub sources: Vec<StoredSource>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct StoredSource {
    pub name: String,
    pub rules: Rules,
    pub note: String,
    /// As a question names them.
    pub units: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Backup {
    #[ts(type = "1")]
    oddsmith_backup: u32,
    lists: Vec<List>,
    datasheets: String,
    #[serde(default)]
    games: Vec<Game>,
    #[serde(default)]
    pins: Vec<Pin>,
}

/// A question that is kept for comparing. It has its units with it, so nothing later changes its answer.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Pin {
    question: String,
    units: String,
    rules: Rules,
    /// As it was typed, if it was about the player's own armies or datasheets.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    line: Option<String>,
    /// That of its answer, which has its wargear and its losses.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    title: Option<String>,
}

pub fn read_backup(bytes: &[u8]) -> Outcome<Backup> {
    #[derive(Deserialize)]
    struct Version {
        oddsmith_backup: u32,
    }
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let unreadable = |cause| Problem::of(format!("this is not a whole oddsmith backup: {cause}"));
    match serde_json::from_str::<Version>(text).map_err(unreadable)?.oddsmith_backup {
        FORMAT => serde_json::from_str(text).map_err(unreadable),
        other => Err(Problem::of(format!("this backup is in format {other}, which needs a newer oddsmith"))),
    }
}
