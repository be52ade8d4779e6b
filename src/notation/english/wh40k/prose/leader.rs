//! A Leader text: which units a leader may join, and beside whom.

use std::collections::BTreeSet;

use nom::Parser;
use nom::combinator::opt;

use super::markup::words_of;
use super::words::{Parsed, between, mentions, say, starts, tails};
use crate::systems::{Name, fold};
use crate::words::stem;

/// The stems of the words that tell a name from others.
type Key = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Permission {
    Granted,
    /// It hangs on a condition, or the text gives keywords and no name.
    Doubtful,
}

pub(crate) struct LeaderText {
    units: BTreeSet<Key>,
    /// The sentences that may take back some of the list.
    restrictions: Vec<Key>,
    /// The names or keywords of the leaders whom it may join.
    beside: BTreeSet<Key>,
}

fn opening(input: &str) -> Parsed<'_, ()> {
    let list = say("one_of|any_of|any_one_of|units_from? the following unit|units? (_s_)?");
    (say("attached_to|join|lead"), opt(list), say(":?")).map(drop).parse(input)
}

/// The names in `A, B and C`.
fn names(words: &str) -> impl Iterator<Item = Key> {
    words.split([',', '/']).flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" or ")).map(key)
}

impl LeaderText {
    pub fn read(text: &str) -> Self {
        // A line break parts two names, but may also fall inside a sentence.
        let words =
            words_of(&fold(&text.replace(['\n', '\r', '|', '■', '▪', '◼', '□', '•', '●', '◦', '·'], " ; ")));
        let list = tails(&words).find_map(|rest| Some(opening(rest).ok()?.0)).unwrap_or(&words);
        let is_prose = |rest: &&str| {
            starts(rest, "you can|may|must|cannot") || starts(rest, "this_model|this_unit|if|unless")
        };
        let prose = tails(list).find(is_prose).unwrap_or("");

        let mut units = BTreeSet::new();
        for item in between(list, prose).split([',', ';']) {
            // `and` may be in a name, or between two.
            units.extend(names(item).chain([key(item)]).filter(|name| !name.is_empty()));
        }
        let (mut restrictions, mut beside) = (Vec::new(), BTreeSet::new());
        for sentence in prose.replace("; ", "").split(". ") {
            if mentions(sentence, "cannot|can't|unless|only") {
                restrictions.push(key(sentence));
            }
            let Some((_, others)) = sentence.split_once("even if ") else { continue };
            if let Some(end) = tails(others).find(|rest| starts(rest, "has|have|is|are already")) {
                beside.extend(names(between(others, end)));
            }
        }
        Self { units, restrictions, beside }
    }

    /// That of a leader whose units are known by name.
    pub fn listing(units: &[String]) -> Self {
        let units = units.iter().map(|name| key(&fold(name))).filter(|name| !name.is_empty()).collect();
        Self { units, restrictions: Vec::new(), beside: BTreeSet::new() }
    }

    pub fn is_unread(&self) -> bool {
        self.units.is_empty()
    }

    /// Whether it may join a unit with this name and these keywords.
    pub fn permission(&self, name: &Name, keywords: &[Name]) -> Option<Permission> {
        let name = key(name.key());
        if self.units.contains(&name) {
            let names_it = |sentence: &Key| sentence.windows(name.len()).any(|words| words == name);
            return Some(if self.restrictions.iter().any(names_it) {
                Permission::Doubtful
            } else {
                Permission::Granted
            });
        }
        let keywords = keys(keywords);
        self.units.iter().any(|item| is_made_of(item, &keywords)).then_some(Permission::Doubtful)
    }

    /// Whether it may join a unit that a leader with this name and these keywords has joined.
    pub fn may_join_beside(&self, name: &Name, keywords: &[Name]) -> bool {
        let mut keywords = keys(keywords);
        keywords.extend([name.key(), "leader", "character"].map(key));
        self.beside.iter().any(|item| is_made_of(item, &keywords))
    }
}

fn keys(names: &[Name]) -> Vec<Key> {
    names.iter().map(|name| key(name.key().trim_start_matches("faction:"))).collect()
}

fn is_made_of(item: &[String], keywords: &[Key]) -> bool {
    let mut rest = item;
    while let Some(longest @ 1..) =
        keywords.iter().filter(|words| rest.starts_with(words)).map(Vec::len).max()
    {
        rest = &rest[longest..];
    }
    rest.is_empty() && !item.is_empty()
}

/// `name` is folded.
fn key(name: &str) -> Key {
    const FILLERS: [&str; 13] = [
        "", "a", "an", "the", "one", "more", "other", "another", "model", "models", "unit", "units",
        "legends",
    ];
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !FILLERS.contains(word)).map(stem).collect()
}
