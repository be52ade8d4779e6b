//! A card's wargear options, from sentences such as `1 Walker's rifle can be replaced with 1 hail gun`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::file::Card;
use super::gear::GearNames;
use super::loadout::bearers;
use super::text::{BULLETS, number, plain};

use crate::import::store::{Allowance, Gear, Stored, WargearOption, WargearRules};
use crate::notation::pattern;
use crate::systems::fold;

/// No sentence has more places where it may be parted.
const MOST_SPLITS: usize = 4;

struct Reader<'a> {
    unit: &'a Stored,
    kinds: &'a [String],
    names: &'a GearNames,
}

/// `None` if a swap cannot be read, since the weapon that it replaces would then be taken for a fixed one.
pub(super) fn of(card: &Card, unit: &Stored, kinds: &[String], names: &GearNames) -> Option<WargearRules> {
    static FOOTNOTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)(^|\s)\*.*|\. +Th(is|at|ese) model.*"));
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r" ?\([^)]*\)?"));
    let (reader, mut rules) = (Reader { unit, kinds, names }, WargearRules::default());
    for text in &card.wargear {
        let text = ASIDE.replace_all(&FOOTNOTE.replace(text, ""), "").into_owned();
        let parts: Vec<_> = text.split(BULLETS).map(|part| fold(&plain(part))).collect();
        let parts: Vec<_> = parts
            .iter()
            .map(|part| part.trim_end_matches(['.', ':', ';']))
            .filter(|it| !it.is_empty())
            .collect();
        let Some((head, items)) = parts.split_first() else { continue };
        match reader.instruction(head, items) {
            Some(options) => rules.options.extend(options),
            None if parts.iter().any(|part| part.contains("replace")) => return None,
            None => {}
        }
    }
    for (name, points) in &unit.wargear_prices {
        rules.prices.extend(names.read_all(&fold(name)).map(|gear| (gear[0], *points)));
    }
    Some(rules)
}

impl Reader<'_> {
    /// Under a `head` that is only a condition, each of the `items` is a sentence.
    fn instruction(&self, head: &str, items: &[&str]) -> Option<Vec<WargearOption>> {
        if head.contains(" can ") || items.is_empty() {
            return self.sentence(head, items);
        }
        let sentences = items.iter().map(|item| self.sentence(&format!("{head}, {item}"), &[]));
        Some(sentences.collect::<Option<Vec<_>>>()?.concat())
    }

    fn sentence(&self, sentence: &str, items: &[&str]) -> Option<Vec<WargearOption>> {
        static OPENING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?:for every (\w+) |if \w+ unit contains (\d+) (?:models|or more)|if |for each )[^,]*, ",
            )
        });
        let opening = OPENING.captures(sentence);
        let per_models = opening.as_ref().and_then(|found| number(found.get(1).or(found.get(2))?.as_str()));
        let (subject, verbs) = sentence[opening.map_or(0, |found| found[0].len())..].split_once(" can ")?;
        let mut options = Vec::new();
        for verb in verbs.split(" or can ") {
            let readings = readings(subject, verb.trim_start_matches("each "));
            let is_each = subject.starts_with("each of ")
                || verb.starts_with("have each ")
                || (verb.starts_with("each be replaced"));
            let read = |(who, old, new)| self.options(who, old, new, items, per_models, is_each);
            options.extend(readings.into_iter().find_map(read)?);
        }
        Some(options)
    }

    /// One for each thing that may be replaced. With `is_each`, every copy of that is swapped by itself.
    fn options(
        &self,
        who: &str,
        old: &str,
        new: &str,
        items: &[&str],
        per_models: Option<u32>,
        is_each: bool,
    ) -> Option<Vec<WargearOption>> {
        let (models, count) = self.takers(who);
        let count = count.or(per_models.map(|_| 1));
        let per_unit = count.map(|count| Allowance { count, per_models }).into_iter().collect();
        let (choices, times) = self.choices(new, items)?;
        let option =
            WargearOption { models, choices, per_model: times, per_unit, ..WargearOption::default() };
        if old.is_empty() {
            return Some(vec![option]);
        }
        let mut options = Vec::new();
        for old in old.split(" or ") {
            let old = old
                .trim_start_matches("its ")
                .trim_start_matches("one of their ")
                .trim_end_matches(" it is equipped with");
            let mut swap =
                WargearOption { replaces: self.names.read_all(old)?, per_model: 1, ..option.clone() };
            if times == 2 {
                swap.choices = pairs(&option.choices);
            } else if times > 2 {
                return None;
            }
            if is_each {
                swap.replaces.sort();
                swap.replaces.dedup();
                swap.per_model = self.most_carried(swap.replaces[0]);
            }
            options.push(swap);
        }
        Some(options)
    }

    /// The unit's models that a subject means, and how many of them, if it says.
    fn takers(&self, who: &str) -> (Vec<usize>, Option<u32>) {
        static SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?:any numbers? of |all of |each of |up to )?(.*?)(?: (?:equipped|that|not|in this) .*)?$",
            )
        });
        let who = SUBJECT.replace(who, "$1");
        let (first, rest) = who.split_once(' ').unwrap_or_default();
        let count = number(first);
        let kinds = bearers(if count.is_some() { rest } else { &who }, self.kinds);
        let is_meant = |&model: &usize| {
            kinds.is_empty() || kinds.iter().any(|&kind| self.kinds[kind] == self.unit.models[model].name)
        };
        ((0..self.unit.models.len()).filter(is_meant).collect(), count.or((who == "this unit").then_some(1)))
    }

    /// What may be gained, and how many of those a model may pick.
    fn choices(&self, new: &str, items: &[&str]) -> Option<(Vec<Vec<Gear>>, u32)> {
        static PICK: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^(?:(.*) and )?(?:up to )?(\w+) (?:different \w+ )?(?:of|from) the following")
        });
        if items.is_empty() {
            if let Some((most, name)) = new.strip_prefix("up to ").and_then(|rest| rest.split_once(' ')) {
                return Some((vec![self.names.read_all(name)?], number(most)?));
            }
            return Some((new.split(" or ").map(|one| self.names.read_all(one)).collect::<Option<_>>()?, 1));
        }
        let (beside, times) = match PICK.captures(new) {
            Some(found) => (found.get(1).map_or("", |it| it.as_str()), number(&found[2])?),
            None if new.is_empty() => ("", 1),
            None => return None,
        };
        let choices = items.iter().map(|item| self.names.read_all(&format!("{beside}; {item}")));
        Some((choices.collect::<Option<_>>()?, times))
    }

    fn most_carried(&self, gear: Gear) -> u32 {
        let Gear::Weapon(weapon) = gear else { return 1 };
        self.unit.models.iter().filter_map(|model| model.weapons.get(&weapon).copied()).max().unwrap_or(1)
    }
}

/// Each way to part a sentence into who may do it, what they lose and what they gain. The names of
/// wargear may hold `'s` and `with` too.
fn readings<'a>(subject: &'a str, verb: &'a str) -> Vec<(&'a str, &'a str, &'a str)> {
    static VERB: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"^(?:(be replaced) with|have (?:its |their |each )?(.+) replaced with|",
            r"replace (?:its |their )?(.+?) with|be equipped with|have|take):? ?(.*)"
        ))
    });
    let Some(found) = VERB.captures(verb) else { return Vec::new() };
    let part = |group| found.get(group).map(|it| it.as_str());
    let new = part(4).unwrap_or_default();
    if part(1).is_none() {
        return vec![(subject, part(2).or(part(3)).unwrap_or_default(), new)];
    }
    let mut readings = Vec::new();
    for (at, _) in subject.match_indices('\'').take(MOST_SPLITS) {
        let owned = subject[at + 1..].strip_prefix("s ").or(subject[at + 1..].strip_prefix(' '));
        readings.extend(owned.map(|old| (&subject[..at], old, new)));
    }
    readings
}

/// Each two different choices together.
fn pairs(choices: &[Vec<Gear>]) -> Vec<Vec<Gear>> {
    let mut pairs = Vec::new();
    for (at, one) in choices.iter().enumerate().take(20) {
        pairs.extend(choices[..at].iter().map(|other| [&other[..], one].concat()));
    }
    pairs
}
