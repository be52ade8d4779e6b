//! One effect: a rule from the vocabulary, and its conditions.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::char;

use super::advice::check_keywords;
use super::condition::{keyword_test, per, phase, read_condition};
use super::slips::{common_keyword, nearest_effect};
use super::spelling::{SPELLINGS, Spelling};
use crate::error::{Error, Help, Meaning, Result};
use crate::notation::english::wh40k::talk::effect_called;
use crate::notation::lex::{dash, is_space, letters, number, phrase, roll, spaced, trim, whole};
use crate::notation::scan::{split_at_char, split_at_words};
use crate::notation::{Cursor, Notes, read_strictly};
use crate::systems::wh40k::{Condition, Effect, RollNeeded, Rule};
use crate::systems::{Name, is_dash};

/// `None` if the words are not in the vocabulary.
pub(crate) fn read_effect(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    let effect = effect_in_any_words(cursor, notes, text)?;
    effect.iter().for_each(|effect| cursor.means(text, || Meaning::Effect(effect.rule.entry().meaning)));
    Ok(effect)
}

fn effect_in_any_words(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    if let Some(effect) = effect_as_written(cursor, notes, text)? {
        return Ok(Some(effect));
    }
    if common_keyword(text).is_some() {
        return Ok(None);
    }
    let (words, conditions) = text.split_at(text.find(':').unwrap_or(text.len()));
    let Some(rule) = effect_called(trim(words), cursor.limits) else { return Ok(None) };
    effect_as_written(cursor, notes, &(rule + conditions))
}

/// The same, without slang.
pub(crate) fn effect_as_written(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    let pieces = split_at_char(text, |c| c == ':');
    let Some(mut effect) =
        read_rule(cursor, notes, pieces[0])?.or_else(|| rule_against_keywords(cursor, notes, pieces[0]))
    else {
        return Ok(None);
    };
    for piece in &pieces[1..] {
        effect.conditions.push(read_condition(cursor, notes, piece)?);
    }
    effect.check().map_err(|error| error.at(&cursor.span(text)))?;
    Ok(Some(effect))
}

pub(super) fn read_rule(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    let ap_change = (dash, spaced(number), spaced(letters("AP"))).map(drop);
    if whole(ap_change.or((letters("AP"), spaced(char('+').or(dash)), number).map(drop)), text).is_some() {
        return Err(cursor
            .error(text, format!("`{text}` could make AP better or worse"))
            .help(better_or_worse_ap(text)));
    }
    if let Ok((rest, ())) = phrase("Anti")(text) {
        return read_anti(cursor, notes, rest.trim_start_matches(|c| is_space(c) || is_dash(c)));
    }
    for (entry, spelling) in &*SPELLINGS {
        let Some((rest, value)) = cursor.attempt(spelling.parse(text, cursor.limits))? else { continue };
        if let Some((rule, conditions)) = (entry.build)(value).zip(closing_conditions(rest))
            && !has_pluses_of_another(&rule, text)
        {
            return Ok(Some(Effect { rule, conditions }));
        }
    }
    Ok(None)
}

/// The two things that a `text` such as `-1 AP` could mean.
pub(crate) fn better_or_worse_ap(text: &str) -> Help {
    let amount = String::from_iter(text.matches(|c: char| c.is_ascii_digit()));
    Help::one_of(
        ["improve", "worsen"]
            .map(|way| format!("{way} AP by {}", if amount.is_empty() { "1" } else { &amount })),
    )
}

/// `4++` is an invulnerable save and `4+++` is Feel No Pain, whatever word comes before them.
fn has_pluses_of_another(rule: &Rule, text: &str) -> bool {
    match rule {
        Rule::Save(_) => text.contains("++"),
        Rule::Invulnerable(_) => text.contains("+++"),
        _ => false,
    }
}

/// `+1 to wound against Vehicles`, for the common keywords alone.
fn rule_against_keywords(cursor: &Cursor, notes: &mut Notes, text: &str) -> Option<Effect> {
    let [(_, rule), (_, keywords)] = split_at_words(text, &["against"])[..] else { return None };
    let mut test = keyword_test(keywords)?;
    for keyword in test.any_of.iter_mut().flatten() {
        *keyword = Name::new(common_keyword(keyword.key())?);
    }
    let mut effect = read_rule(cursor, notes, rule).ok()??;
    effect.conditions.push(Condition::Target(test));
    // For a defence, those would be the attacker's keywords.
    Some(effect).filter(|effect| !effect.rule.is_defence())
}

/// What follows `Anti-`.
fn read_anti(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Effect>> {
    let (keywords, needed) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let Some((test, number)) = keyword_test(trim(keywords)).zip(whole(roll, needed)) else {
        return Ok(None);
    };
    let roll = RollNeeded::new(number).map_err(|error| error.at(&cursor.span(needed)))?;
    check_keywords(cursor, notes, keywords, &test.any_of.concat());
    Ok(Some(Effect { rule: Rule::Anti(roll.get()), conditions: vec![Condition::Target(test)] }))
}

/// What may follow a rule's words with no colon: nothing, `against ranged`, or `per model`.
fn closing_conditions(rest: &str) -> Option<Vec<Condition>> {
    if trim(rest).is_empty() {
        return Some(Vec::new());
    }
    let words = trim(rest).trim_matches(['(', ')']);
    let only = phase(phrase("against")(words).map_or(words, |(rest, ())| rest)).map(Condition::Phase);
    only.or_else(|| per(words).map(Condition::Per)).map(|condition| vec![condition])
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Spelling::new(self.entry().spellings[0]).filled(self.value()))
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let conditions = match (&self.rule, &self.conditions[..]) {
            (Rule::Anti(roll), [test @ Condition::Target(_), rest @ ..]) => {
                write!(f, "Anti-{test} {roll}+").map(|()| rest)
            }
            (Rule::Anti(roll), all) => write!(f, "{}", Rule::CriticalWounds(*roll)).map(|()| all),
            (rule @ Rule::Invulnerable(_), [phase @ Condition::Phase(_), rest @ ..]) => {
                write!(f, "{rule} against {phase}").map(|()| rest)
            }
            (rule, [per @ Condition::Per(_), rest @ ..]) => write!(f, "{rule} {per}").map(|()| rest),
            (rule, all) => write!(f, "{rule}").map(|()| all),
        }?;
        conditions.iter().try_for_each(|condition| write!(f, ": {condition}"))
    }
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_strictly(text, |cursor, notes, text| {
            read_effect(cursor, notes, text)?.ok_or_else(|| {
                cursor.error(text, format!("`{text}` is not an effect")).help(nearest_effect(text))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::systems::wh40k::VOCABULARY;

    #[test]
    fn every_spelling_parses_and_prints_back() {
        for (entry, spelling) in &*SPELLINGS {
            let effect: Effect = spelling.example().parse().unwrap();
            assert_eq!(effect.rule.entry().spellings, entry.spellings);
            assert_eq!(effect.to_string().parse::<Effect>().unwrap(), effect);
        }
    }

    #[test]
    fn the_manual_has_every_effect() {
        for entry in VOCABULARY {
            let row = format!(" | {} |", entry.meaning.trim());
            assert!(include_str!("../../../docs/effects.md").contains(&row), "docs/effects.md lacks{row}");
        }
    }
}
