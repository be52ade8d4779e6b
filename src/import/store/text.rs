//! The store as text: a line for each record, with what finds it in front.
//!
//! It is UTF-8, with a line for each record and tabs between fields. Only the JSON of a record that is wanted is parsed.
//!
//! | Line | Fields |
//! |---|---|
//! | `oddsmith datasheets 1` | None. It is the first line, and has the format's version. That is 2 if there are `rule` lines |
//! | `source` | JSON: `name`, `kind`, `version`, `data_version`, `date`, `edition`, `credit`, `caveats`, `path_checksum`. The lines up to the next source are its own |
//! | `faction` | Key, name, each alias, and JSON: its army rules, enhancements, and detachments with their stratagems |
//! | `unit` | Key, name, each faction, and JSON: its sizes, models, weapons, abilities and any wargear options, with profiles in the notation |
//! | `rule` | JSON: a pasted rule's `holder`, `name` and `text` |
//! | `end 1a2b3c4d` | None. It is the last line, and has the CRC-32 of the records without their line ends |
//!
//! A key is a name in lower case without the differences that do not count. `record.rs` and `wargear.rs` have each JSON field.

use std::sync::Arc;

use super::index::{Indexed, Row};
use super::{Datasheets, PastedRule};
use crate::error::{Error, Result};

const HEADING: &str = "oddsmith datasheets";
/// Format 2 adds pasted rules. A store that has none is written in format 1, which older versions read.
const VERSION: u32 = 2;

impl Datasheets {
    /// Reads what [`to_text`](Self::to_text) wrote. It refuses a text that is damaged, or of a newer format.
    ///
    /// ```
    /// use oddsmith::Datasheets;
    ///
    /// assert!(Datasheets::from_text(&Datasheets::default().to_text())?.is_empty());
    /// assert!(Datasheets::from_text("oddsmith datasheets 99").unwrap_err().to_string().contains("newer"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Self> {
        let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().filter(|it| !it.is_empty()).collect();
        let version = lines.first().and_then(|line| line.strip_prefix(HEADING)?.trim().parse::<u32>().ok());
        match version {
            Some(1..=VERSION) => {}
            Some(newer) if newer > VERSION => {
                let message =
                    format!("the stored datasheets are in format {newer}, which is newer than this oddsmith");
                return Err(Error::invalid(message).help("use the oddsmith that stored them"));
            }
            _ => return Err(damaged("their first line is missing")),
        }
        let [_, records @ .., last] = &lines[..] else { return Err(damaged("they are cut short")) };
        if *last != last_line(records) {
            return Err(damaged("they have been cut short or edited"));
        }
        let (mut sources, mut pasted) = (Vec::new(), Vec::new());
        for line in records {
            read_line(line, &mut sources, &mut pasted).ok_or_else(|| damaged("a line cannot be read"))?;
        }
        Ok(Self { sources: sources.into_iter().map(Arc::new).collect(), pasted })
    }

    /// The text to keep. It has a format version, and a checksum.
    pub fn to_text(&self) -> String {
        let mut records = Vec::new();
        for source in self.sources.iter().filter(|it| !it.about.is_built_in) {
            let about = serde_json::to_string(&source.about).expect("a record is plain data");
            records.push(format!("source\t{about}"));
            records.extend(source.factions.iter().map(|row| line("faction", row)));
            records.extend(source.units.iter().map(|row| line("unit", row)));
        }
        for rule in &self.pasted {
            records.push(format!("rule\t{}", serde_json::to_string(rule).expect("a record is plain data")));
        }
        records.push(last_line(&records));
        let version = if self.pasted.is_empty() { 1 } else { VERSION };
        format!("{HEADING} {version}\n{}\n", records.join("\n"))
    }
}

fn line(kind: &str, Row { key, name, others, json }: &Row) -> String {
    let others: String = others.iter().map(|other| format!("{other}\t")).collect();
    format!("{kind}\t{key}\t{name}\t{others}{json}")
}

fn read_line(line: &str, sources: &mut Vec<Indexed>, pasted: &mut Vec<PastedRule>) -> Option<()> {
    let fields: Vec<_> = line.split('\t').collect();
    match fields[..] {
        ["source", json] => {
            let about = serde_json::from_str(json).ok()?;
            sources.push(Indexed { about, factions: Vec::new(), units: Vec::new() });
        }
        ["rule", json] => pasted.push(serde_json::from_str(json).ok()?),
        [kind @ ("faction" | "unit"), key, name, ref others @ .., json] => {
            let source = sources.last_mut()?;
            let others = others.iter().map(|&other| other.into()).collect();
            let rows = if kind == "unit" { &mut source.units } else { &mut source.factions };
            rows.push(Row { key: key.into(), name: name.into(), others, json: json.into() });
        }
        _ => return None,
    }
    Some(())
}

fn last_line(records: &[impl AsRef<str>]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    records.iter().for_each(|record| checksum.update(record.as_ref().as_bytes()));
    format!("end {:08x}", checksum.finalize())
}

fn damaged(cause: &str) -> Error {
    Error::invalid(format!("the stored datasheets are damaged: {cause}"))
        .help("put back a copy, or delete them and add their sources again")
}
