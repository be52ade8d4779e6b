//! One effect: a rule from the vocabulary, and its conditions.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{char, satisfy};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::advice::{common_keyword, nearest_effect};
use super::spelling::Spelling;
use crate::error::{Error, Result};
use crate::notation::lex::{
    dash, is_any, is_space, letters, number, phrase, roll, spaced, spaces, trim, whole,
};
use crate::notation::scan::{split_at_char, split_at_words};
use crate::notation::{Reader, joined};
use crate::systems::wh40k::{Condition, Effect, Kind, Phase, RollNeeded, Rule, Test, VOCABULARY};
use crate::systems::{Name, is_dash};

pub(super) fn phase(text: &str) -> Option<Phase> {
    let shooting = is_any(text, &["ranged", "shooting", "ranged attacks"]).then_some(Phase::Shooting);
    shooting.or(is_any(text, &["melee", "in melee", "melee attacks"]).then_some(Phase::Melee))
}

/// Words that show a condition to be a sentence, which no keyword would ever match.
const NOT_IN_KEYWORDS: [&str; 14] =
    ["a", "after", "and", "at", "has", "if", "in", "is", "on", "unless", "when", "while", "with", "within"];

/// `Monster/Vehicle` or `Monster or Vehicle`, perhaps after `non-` or `not`.
fn keyword_test(text: &str) -> Option<Test> {
    let separator = |c| is_space(c) || is_dash(c);
    let negation = opt((phrase("non").or(phrase("not")), satisfy(separator)));
    let (list, negation) = preceded(opt((phrase("against"), spaces)), negation).parse(text).ok()?;
    let keyword = |word: &str| {
        let plain = word.chars().all(|c| c.is_alphabetic() || separator(c) || "'’".contains(c));
        (plain && word.starts_with(char::is_alphabetic) && split_at_words(word, &NOT_IN_KEYWORDS).len() == 1)
            .then(|| Name::new(word))
    };
    let words = list.split('/').flat_map(|words| split_at_words(words, &["or"])).map(|(_, word)| word);
    Some(Test { keywords: words.map(keyword).collect::<Option<_>>()?, negated: negation.is_some() })
}

impl Reader<'_> {
    /// `None` if the words are not in the vocabulary.
    pub fn effect(&mut self, text: &str) -> Result<Option<Effect>> {
        let pieces = split_at_char(text, |c| c == ':');
        let Some(mut effect) = self.rule(pieces[0])?.or_else(|| self.rule_against_keywords(pieces[0])) else {
            return Ok(None);
        };
        for piece in &pieces[1..] {
            effect.conditions.push(self.condition(piece)?);
        }
        effect.check().map_err(|error| error.at(&self.span(text)))?;
        Ok(Some(effect))
    }

    fn rule(&mut self, text: &str) -> Result<Option<Effect>> {
        let sign = || char('+').or(dash);
        let ap_change = (sign(), spaced(number), spaced(letters("AP"))).map(drop).or((
            letters("AP"),
            spaced(sign()),
            number,
        )
            .map(drop));
        if whole(ap_change, text).is_some() {
            return Err(self
                .error(text, format!("`{text}` could make AP better or worse"))
                .help("write `improve AP by 1` or `worsen AP by 1`"));
        }
        if let Ok((rest, ())) = phrase("Anti")(text) {
            return self.anti(rest.trim_start_matches(|c| is_space(c) || is_dash(c)));
        }
        for entry in VOCABULARY {
            for spelling in entry.spellings {
                let Some((rest, value)) = self.attempt(Spelling::new(spelling).parse(text, self.limits))?
                else {
                    continue;
                };
                let only = trim(rest).trim_matches(['(', ')']);
                let only = phase(phrase("against")(only).map_or(only, |(rest, ())| rest));
                if let Some(rule) = (entry.build)(value).filter(|_| trim(rest).is_empty() || only.is_some()) {
                    return Ok(Some(Effect {
                        rule,
                        conditions: only.map(Condition::Phase).into_iter().collect(),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// `+1 to wound against Vehicles`, for the common keywords alone.
    fn rule_against_keywords(&mut self, text: &str) -> Option<Effect> {
        let [(_, rule), (_, keywords)] = split_at_words(text, &["against"])[..] else { return None };
        let mut test = keyword_test(keywords)?;
        for keyword in &mut test.keywords {
            *keyword = Name::new(common_keyword(keyword.key())?);
        }
        let mut effect = self.rule(rule).ok()??;
        effect.conditions.push(Condition::Target(test));
        // For a defence, those would be the attacker's keywords.
        Some(effect).filter(|effect| !effect.rule.is_defence())
    }

    /// What follows `Anti-`.
    fn anti(&mut self, text: &str) -> Result<Option<Effect>> {
        let (keywords, needed) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let Some((test, number)) = keyword_test(trim(keywords)).zip(whole(roll, needed)) else {
            return Ok(None);
        };
        let roll = RollNeeded::new(number).map_err(|error| error.at(&self.span(needed)))?;
        self.check_keywords(keywords, &test.keywords);
        Ok(Some(Effect { rule: Rule::Anti(roll.get()), conditions: vec![Condition::Target(test)] }))
    }

    fn condition(&mut self, text: &str) -> Result<Condition> {
        if let Some(phase) = phase(text) {
            return Ok(Condition::Phase(phase));
        }
        if is_any(text, &["S > T"]) {
            return Ok(Condition::Stronger);
        }
        if let Some(Effect { rule, conditions }) = self.rule(text)?
            && rule.entry().kind == Kind::Situation
            && conditions.is_empty()
        {
            return Ok(Condition::in_situation(rule));
        }
        let test = keyword_test(text).ok_or_else(|| {
            self.error(text, format!("`{text}` is not a condition"))
                .help("a condition is the target's keywords, `ranged`, `melee`, a situation or `S > T`")
        })?;
        self.check_condition(text, &test.keywords);
        Ok(Condition::Target(test))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Spelling::new(self.entry().spellings[0]).filled(self.value()))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Target(test) => {
                write!(f, "{}{}", if test.negated { "non-" } else { "" }, joined(&test.keywords, "/"))
            }
            Self::Phase(Phase::Shooting) => f.write_str("ranged"),
            Self::Phase(Phase::Melee) => f.write_str("melee"),
            Self::Situation(rule) => rule.fmt(f),
            Self::Within(inches) => Rule::Range(*inches).fmt(f),
            Self::Stronger => f.write_str("S > T"),
        }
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
            (rule, all) => write!(f, "{rule}").map(|()| all),
        }?;
        conditions.iter().try_for_each(|condition| write!(f, ": {condition}"))
    }
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::read_strictly(text, |reader, text| {
            reader.effect(text)?.ok_or_else(|| {
                reader.error(text, format!("`{text}` is not an effect")).help(nearest_effect(text))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_parses_and_prints_back() {
        for (entry, spelling) in
            VOCABULARY.iter().flat_map(|entry| entry.spellings.iter().map(move |spelling| (entry, spelling)))
        {
            let effect: Effect = Spelling::new(spelling).example().parse().unwrap();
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
