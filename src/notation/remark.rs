//! The comments in which an import says what its figures lack, and where they are from. Reports repeat them.

use std::fmt::{self, Display, Formatter};

use super::joined;
use super::lex::trim;
use super::scan::{is_quoted, quoted, split_at_char, unquote};
use crate::systems::Name;
use crate::systems::wh40k::{Omission, StatsSource};

const OMISSION: &str = "not applied:";
const OUT_OF_DATE: &str = "out of date:";
const SOURCE: &str = "stats from:";

#[derive(Clone)]
pub(crate) enum Remark {
    Omission(Omission),
    OutOfDate(String),
    Source(StatsSource),
}

impl Remark {
    /// `None` if it is any other comment.
    pub(super) fn read(comment: &str) -> Option<Self> {
        let after = |opening| comment.strip_prefix(opening).map(trim);
        if let Some(omission) = after(OMISSION) {
            return Some(Self::Omission(Omission::read(omission)));
        } else if let Some(reason) = after(OUT_OF_DATE) {
            return Some(Self::OutOfDate(reason.into()));
        }
        let fields = split_at_char(after(SOURCE)?, |c| c == ',');
        let mut fields = fields.into_iter().map_while(|field| is_quoted(field).then(|| unquote(field)));
        let (name, date, credit) = (fields.next()?, fields.next()?, fields.next()?);
        Some(Self::Source(StatsSource { name, date, credit, caveats: fields.collect() }))
    }
}

/// As a whole comment, on one line.
impl Display for Remark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Omission(omission) => write!(f, "# {OMISSION} {omission}"),
            Self::OutOfDate(reason) => write!(f, "# {OUT_OF_DATE} {}", Name::new(reason)),
            Self::Source(StatsSource { name, date, credit, caveats }) => {
                let fields = [name, date, credit].into_iter().chain(caveats);
                write!(
                    f,
                    "# {SOURCE} {}",
                    joined(fields.map(|field| quoted(Name::new(field).as_ref())), ", ")
                )
            }
        }
    }
}

impl Omission {
    /// From the text that it prints as. A datasheet store keeps it so too.
    pub(crate) fn read(text: &str) -> Self {
        for kind in [Self::PartOfRule, Self::LeftOut, Self::Unknown] {
            if let Some(name) = text.strip_suffix(kind(Name::new("")).ending()) {
                return kind(Name::new(name));
            }
        }
        Self::Rule(Name::new(text))
    }

    /// By its name, or as it prints.
    pub(crate) fn is_called(&self, name: &Name) -> bool {
        self.name() == name || *self == Self::read(name.as_ref())
    }

    fn ending(&self) -> &'static str {
        match self {
            Self::Rule(_) => "",
            Self::PartOfRule(_) => " (in part)",
            Self::LeftOut(_) => " (left out)",
            Self::Unknown(_) => " (not known)",
        }
    }
}

impl Display for Omission {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name(), self.ending())
    }
}

/// Its name, date and credit, as sentences.
impl Display for StatsSource {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "The stats are from {}", self.name)?;
        if !self.date.is_empty() {
            write!(f, ", of {}", self.date)?;
        }
        if !self.credit.is_empty() {
            write!(f, ". {}", self.credit.trim_end_matches('.'))?;
        }
        f.write_str(".")
    }
}
