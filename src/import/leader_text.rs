//! A Leader text: which units a leader may join, and beside whom.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::datasheet::{Datasheet, Origin};
use crate::notation::{joined, pattern};
use crate::systems::{Name, fold};

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(attached to|join|lead)\b( [a-z ]{0,12}the following( units?)?(\(s\))?)? ?:?")
});
static AFTER_THE_LIST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(you (can|may|must|cannot)|this (model|unit)|if|unless)\b"));
static BETWEEN_ITEMS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[|,;■▪◼□•●◦·]| - "));
static BETWEEN_NAMES: LazyLock<Regex> = LazyLock::new(|| pattern(r"[,/]|\b(and|or)\b"));
static BESIDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"even if ([^.]{1,200}?) (has|have|is|are) already"));
static RESTRICTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(cannot|can't|unless|only)\b"));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Permission {
    Granted,
    /// It hangs on a condition, or the text gives keywords and no name.
    Doubtful,
}

pub(super) struct LeaderText {
    /// Each as its [`key`].
    units: BTreeSet<String>,
    /// The key of each sentence that may take back some of the list.
    restrictions: Vec<String>,
    /// The names or keywords of the leaders whom it may join.
    beside: BTreeSet<String>,
}

impl LeaderText {
    /// `None` if the unit is no leader.
    pub fn of(sheet: &Datasheet) -> Option<Self> {
        let texts = sheet.abilities.iter().filter(|ability| ability.origin == Origin::Leader);
        let lines: Vec<_> = texts.flat_map(|ability| ability.text.split(['\n', '\r'])).collect();
        (!lines.is_empty()).then(|| Self::read(&lines))
    }

    fn read(lines: &[&str]) -> Self {
        let text = fold(&lines.join(" | ").replace(['*', '^', '_'], ""));
        let start = OPENING.find(&text).map_or(0, |opening| opening.end());
        let end = AFTER_THE_LIST.find_at(&text, start).map_or(text.len(), |prose| prose.start());
        let (list, prose) = (&text[start..end], text[end..].replace("| ", ""));

        let mut units = BTreeSet::new();
        for item in BETWEEN_ITEMS.split(list) {
            // `and` may be in a name, or between two.
            units.insert(key(item));
            units.extend(BETWEEN_NAMES.split(item).map(key));
        }
        let mut beside = BTreeSet::new();
        for clause in BESIDE.captures_iter(&prose) {
            beside.extend(BETWEEN_NAMES.split(&clause[1]).map(key));
        }
        units.remove("");
        let restrictions = prose.split('.').filter(|sentence| RESTRICTION.is_match(sentence));
        Self { units, restrictions: restrictions.map(key).collect(), beside }
    }

    pub fn is_unread(&self) -> bool {
        self.units.is_empty()
    }

    pub fn permission(&self, unit: &Datasheet) -> Option<Permission> {
        let name = key(unit.name.key());
        if self.units.contains(&name) {
            let is_restricted = self.restrictions.iter().any(|sentence| sentence.contains(&name));
            return Some(if is_restricted { Permission::Doubtful } else { Permission::Granted });
        }
        let keywords = keys(&unit.keywords);
        self.units.iter().any(|item| is_made_of(item, &keywords)).then_some(Permission::Doubtful)
    }

    pub fn may_join_beside(&self, other: &Datasheet) -> bool {
        let mut keywords = keys(&other.keywords);
        keywords.extend([other.name.key(), "leader", "character"].map(key));
        self.beside.iter().any(|item| is_made_of(item, &keywords))
    }
}

fn keys(names: &[Name]) -> Vec<String> {
    names.iter().map(|name| key(name.key().trim_start_matches("faction:"))).collect()
}

fn is_made_of(item: &str, keywords: &[String]) -> bool {
    let mut rest = item;
    while let Some(longest) =
        keywords.iter().filter(|word| !word.is_empty() && rest.starts_with(*word)).map(String::len).max()
    {
        rest = &rest[longest..];
    }
    rest.is_empty() && !item.is_empty()
}

/// The words of a folded name that tell it from others, each with a space after it.
fn key(name: &str) -> String {
    const FILLERS: [&str; 13] = [
        "", "a", "an", "the", "one", "more", "other", "another", "model", "models", "unit", "units",
        "legends",
    ];
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !FILLERS.contains(word));
    joined(words.map(|word| singular(word) + " "), "")
}

/// The same for a word and its plural, though it may be neither.
fn singular(word: &str) -> String {
    let stem = word.trim_end_matches(['s', 'z', 'e']);
    match (stem.strip_suffix('i'), stem.strip_suffix("men"), stem.strip_suffix("lv")) {
        (Some(start), ..) => format!("{start}y"),
        (_, Some(start), _) => format!("{start}man"),
        (.., Some(start)) => format!("{start}lf"),
        _ => stem.into(),
    }
}
