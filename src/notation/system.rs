//! Which game's rules a text is written for.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::lex::is_any;
use super::pattern;
use super::scan::split_comment;
use crate::error::{Advice, Error, Result, Span};
use crate::systems::wh40k::Edition;

/// A set of combat rules.
///
/// ```
/// assert_eq!("RPG".parse::<oddsmith::System>()?, oddsmith::System::Rpg);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    /// Warhammer 40,000.
    #[default]
    Wh40k,
    /// One exchange of strikes between two fighters.
    Duel,
    /// One attack a round until the defender falls.
    Rpg,
}

/// Stats that give a system away. HP and Def are in two, so they are tried last.
static TELLS: LazyLock<[(System, Regex); 4]> = LazyLock::new(|| {
    let stat = |names| pattern(&format!(r"(?i)(^|[\s,:@])({names})[\s=]*-?\d"));
    [
        (System::Duel, "Mag|Dex|Spd|Lck|Res|Cha|Mt"),
        (System::Rpg, "Acc|Eva"),
        (System::Wh40k, "BS|WS|Sv|AP|T"),
        (System::Rpg, "HP|Def"),
    ]
    .map(|(system, names)| (system, stat(names)))
});

impl System {
    /// An error that names another system, if the stats at a faulty `place` are that one's.
    pub(crate) fn mistaken_for(self, place: &Span) -> Option<Error> {
        let line = Some(split_comment(place.within_line().0).0)
            .filter(|_| place.text().contains(|c: char| c.is_ascii_digit()))?;
        let (index, (system, _)) = TELLS.iter().enumerate().find(|(_, (_, tell))| tell.is_match(line))?;
        let shared_with_duel = index == TELLS.len() - 1 && self == Self::Duel;
        (*system != self && !shared_with_duel).then(|| {
            Error::invalid(format!(
                "these stats belong to the {system} system, and the rules in use are {self}"
            ))
            .advise(Advice::ChooseSystem { system: system.to_string() })
        })
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Wh40k => "40k",
            Self::Duel => "duel",
            Self::Rpg => "rpg",
        })
    }
}

impl FromStr for System {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spellings = [
            (Self::Wh40k, &["40k", "wh40k", "warhammer 40k"][..]),
            (Self::Duel, &["duel"]),
            (Self::Rpg, &["rpg"]),
        ];
        let found = spellings.into_iter().find(|(_, names)| is_any(text, names));
        found
            .map(|(system, _)| system)
            .ok_or_else(|| Error::invalid(format!("`{text}` is not a system: there are 40k, duel and rpg")))
    }
}

/// As in `11th edition`.
impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}th edition", self.number())
    }
}

impl FromStr for Edition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |edition: &Self| {
            ["", "e", "th", "th edition"]
                .iter()
                .any(|ending| is_any(text, &[&format!("{}{ending}", edition.number())]))
        };
        let found = [Self::Tenth, Self::Eleventh].into_iter().find(is_named);
        found.ok_or_else(|| Error::invalid(format!("`{text}` is not an edition: there are 10 and 11")))
    }
}
