//! The table of readings as text. `data/README.md` has its format.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::Digest;
use crate::import::store::key;
use crate::import::table_lines::{Line, lines};

const LEFT_OUT: &str = "left out: ";
const AURA: &str = "aura";

/// What one wording of a rule comes to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<'a> {
    pub digest: Digest,
    /// Whether it was written into the table, and not made by the reader.
    pub is_written: bool,
    pub faction: &'a str,
    pub name: &'a str,
    /// The units or detachments that have it. An army rule or an enhancement has none.
    pub holders: Vec<&'a str>,
    /// Whole `ability` and `option` lines.
    pub lines: Vec<&'a str>,
    /// What may touch the dice and is not in the `lines`, in our own words.
    pub left_out: Vec<&'a str>,
    /// Whether its options are for every friend that is near its giver.
    pub is_aura: bool,
}

#[derive(Default)]
pub(super) struct Table<'a> {
    pub entries: Vec<Entry<'a>>,
    by_digest: HashMap<Digest, Vec<usize>>,
}

impl<'a> Table<'a> {
    /// The error is the number of a line that cannot be read.
    pub fn parse(text: &'a str) -> Result<Self, usize> {
        let mut table = Self::default();
        for (number, line) in lines(text) {
            match line {
                Line::Heading { text, faction } => {
                    let entry = heading(text, faction).ok_or(number)?;
                    table.by_digest.entry(entry.digest).or_default().push(table.entries.len());
                    table.entries.push(entry);
                }
                Line::Body(text) => {
                    let entry = table.entries.last_mut().ok_or(number)?;
                    match text.strip_prefix(LEFT_OUT) {
                        Some(part) => entry.left_out.push(part),
                        None if text == AURA => entry.is_aura = true,
                        None => entry.lines.push(text),
                    }
                }
            }
        }
        Ok(table)
    }

    /// Several rules may share a wording. One that was written comes first, and then one of this `name`.
    pub fn find(&self, digest: Digest, name: &str) -> Option<&Entry<'a>> {
        let all = self.by_digest.get(&digest)?.iter().map(|&index| &self.entries[index]);
        let wanted = key(name);
        all.min_by_key(|entry| (!entry.is_written, key(entry.name) != wanted))
    }
}

fn heading<'a>(line: &'a str, faction: &'a str) -> Option<Entry<'a>> {
    let (kind, rest) = line.split_once(' ').filter(|(kind, _)| ["read", "written"].contains(kind))?;
    let (digest, rest) = rest.split_once(' ')?;
    let mut names = rest.split(" | ");
    Some(Entry {
        digest: Digest::parse(digest)?,
        is_written: kind == "written",
        faction,
        name: names.next()?,
        holders: names.collect(),
        lines: Vec::new(),
        left_out: Vec::new(),
        is_aura: false,
    })
}

impl Display for Entry<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", if self.is_written { "written" } else { "read" }, self.digest, self.name)?;
        self.holders.iter().try_for_each(|holder| write!(f, " | {holder}"))?;
        self.lines
            .iter()
            .chain(self.is_aura.then_some(&AURA))
            .try_for_each(|line| write!(f, "\n  {line}"))?;
        self.left_out.iter().try_for_each(|part| write!(f, "\n  {LEFT_OUT}{part}"))
    }
}
