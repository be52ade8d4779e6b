//! The units that a rule is for, where it names them once and from then on says "this unit" or "your unit".

use nom::Parser;
use nom::combinator::opt;

use super::change::Side;
use super::grant::Grant;
use super::keywords::{excluding, keywords, split};
use super::scope::keyword_condition;
use super::words::{between, mentions, say, starts, tails};
use crate::systems::Name;
use crate::systems::wh40k::{Reach, Test};

#[derive(Clone, Default)]
pub(super) struct Holders {
    /// `None` for any unit.
    test: Option<Test>,
    /// Negated tests, which it passes too.
    excluded: Vec<Test>,
}

const HOW_MANY: &str = "up_to? one_or_more|two_or_more|one|two|three|that|your|a|an|all|each? other|destroyed? friendly? engaged|unengaged|hidden?";

/// Keywords are known by their capitals, which a paste may have lost.
fn capitalised(words: &str) -> String {
    let mut all = String::new();
    for word in words.split_whitespace() {
        let keeps_case = ["of", "the", "or", "and"].contains(&word);
        let mut letters = word.chars();
        all.extend(letters.next().map(|first| if keeps_case { first } else { first.to_ascii_uppercase() }));
        all.extend([letters.as_str(), " "]);
    }
    all
}

/// One kind of unit, and the words after it.
fn kind(input: &str) -> Option<(&str, Holders)> {
    let (start, ()) = say(HOW_MANY)(input).ok()?;
    let ends = |rest: &&str| {
        starts(rest, "from|that|(|.|and_one|attached|within|with_the")
            || starts(rest, "unit|units|model|models") && !starts(rest, "unit|units|model|models or|and|,")
            || starts(rest, "unit|units|model|models ,? or|and one|two|up")
    };
    let rest = tails(start).find(ends).unwrap_or("");
    let names = capitalised(between(start, rest));
    let test = match keywords(&names) {
        Ok(("", test)) if !test.negated => Some(test),
        _ if names.is_empty() => None,
        _ => return None,
    };
    let except = || opt(excluding);
    let (rest, (first, (), second, (), third)) =
        (except(), say("attached? unit|units|model|models?"), except(), say("from_your_army?"), except())
            .parse(rest)
            .ok()?;
    Some((rest, Holders { test, excluded: [first, second, third].into_iter().flatten().collect() }))
}

impl Holders {
    /// `One Levy unit from your army that ..., or up to two Scout units`.
    pub fn listed(words: &str) -> Option<Self> {
        let (rest, mut all) = kind(words)?;
        let mut rest = tails(rest).take_while(|rest| !starts(rest, "."));
        while let Some(next) = rest.find(|rest| starts(rest, "or|and one|two|up_to")) {
            // A second unit that is "friendly" only helps the first.
            if starts(next, "and one other? friendly|enemy|objective") {
                continue;
            }
            let (_, other) = kind(say("or|and")(next).ok()?.0)?;
            all.excluded.extend(other.excluded);
            if let (Some(test), Some(more)) = (&mut all.test, other.test) {
                let new: Vec<_> =
                    more.any_of.into_iter().filter(|kind| !test.any_of.contains(kind)).collect();
                test.any_of.extend(new);
            }
        }
        // In "one Monster, or two others (excluding Monsters)", nothing is left out.
        let kinds = all.test.as_ref().map_or(Vec::new(), |test| split(test, &[]).any_of);
        all.excluded.retain(|test| kinds.iter().all(|kind| split(test, &[]).passes(kind)));
        Some(all)
    }

    /// The first unit of ours that the `words` name.
    pub fn first_in(words: &str) -> Option<Self> {
        let ours = |start| kind(start).filter(|(rest, _)| mentions(between(start, rest), "friendly|from"));
        tails(words).filter(|rest| starts(rest, "a|an")).find_map(ours).map(|(_, holders)| holders)
    }

    /// Those that "this unit" means in `While a friendly Levy unit is wet, this unit has Stealth`.
    pub fn of_this_unit(words: &str) -> Option<Self> {
        let points_back = starts(words, "while|when|if a|an friendly") && mentions(words, ", this unit");
        if points_back { Self::first_in(words) } else { None }
    }

    /// Those to whom a sentence gives the parts that follow it.
    pub fn of_parts(words: &str) -> Option<Self> {
        let after = |pattern| tails(words).find_map(|rest| Some(say(pattern)(rest).ok()?.0));
        let named = |(_, holders): (&str, Self)| holders.test.is_some().then_some(holders);
        if let Some(rest) = after("apply_to|applies_to|active_for") {
            return kind(rest).filter(|_| !starts(rest, "your army")).and_then(named);
        }
        let has_them =
            |(rest, _): &(&str, Self)| starts(rest, "has|have that|those|the_selected ability|abilities");
        let clauses = tails(words).filter_map(|rest| rest.strip_prefix(", "));
        let mut subjects =
            std::iter::once(words).chain(clauses).filter(|_| mentions(words, "ability|abilities"));
        subjects.find_map(|rest| kind(rest).filter(has_them)).and_then(named)
    }

    /// Gives these units a grant. `known` are the army's keywords.
    pub fn receive(&self, grant: &mut Grant, known: &[Name]) {
        grant.reach = Reach::Army(self.test.as_ref().map(|test| split(test, known)));
        for test in &self.excluded {
            let condition = keyword_condition(split(test, known), Side::Ours, grant.side);
            if !grant.conditions.contains(&condition) {
                grant.conditions.push(condition);
            }
        }
    }
}
