//! Invulnerable saves, Feel No Pain and Stealth, from an ability's words.
//!
//! Only a sentence that is understood from its first word is applied, so one that begins with a
//! condition never is.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::abilities::{Ability, Source};
use super::pattern;
use crate::systems::wh40k::{Effect, Phase, Rule};

#[derive(Clone)]
pub(super) enum Subject {
    /// Whoever holds the ability.
    Bearer,
    Unit,
    Named(String),
}

#[derive(Default)]
pub(super) struct Reading {
    pub grants: Vec<(Subject, Effect)>,
    /// Whether that is all that the ability says.
    pub complete: bool,
}

static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:against (?<phase>ranged|melee) attacks), )?(?<subject>[^,]+?) (?:has|have) (?<rest>.*)$")
});
static UNIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((all |each |every )?models? in )?(this|the bearer's) unit$"));
static BEARER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(this (model|fortification|vehicle)|the bearer)$"));
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:this unit's |the |all |each )?(.+?)(?: models?)?(?: in this unit)?$"));
static DEFENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:an? |the )?(?:",
        r"(?:invulnerable save of (?<save_of>[2-6])\+|(?<save>[2-6])\+\+?(?: invulnerable save)?)\*?(?: \(?(?:against )?(?<phase>ranged|melee)(?: attacks| weapons)?(?: only)?\)?)?",
        r"|feel no pain \(?(?<pain>[2-6])\+\)?(?: ability)?(?: against (?<harms>(?:mortal wounds|psychic attacks)(?: and (?:mortal wounds|psychic attacks))?))?",
        r"|stealth(?: ability)?",
        r")(?:,? (?:and|but) |, |$)",
    ))
});
static CONDITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(while|if|until|when|unless|within|against|during|only|each time|once)\b"));
static WITHDRAWAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(no longer|first time|only|does not apply|excluding|(lose|loses) (this|that|its))\b")
});

pub(super) fn read(ability: &Ability) -> Reading {
    let name = ability.name.key();
    let bare = |text: &str| {
        Some(text)
            .filter(|text| !text.contains('*'))
            .and_then(|text| defences(text.trim_end_matches('.'), None))
            .filter(|found| found.1)
    };
    let found = match ability.source {
        Source::Rule => bare(name),
        Source::Ability
            if CONDITION.is_match(name) && !name.starts_with("invulnerable save")
                || name.contains("(aura)") =>
        {
            None
        }
        Source::Ability if name.starts_with("invulnerable save") && ability.text.is_empty() => {
            bare(name["invulnerable save".len()..].trim_matches([' ', ':', '(', ')']))
        }
        Source::Ability if name.starts_with("feel no pain") && ability.text.starts_with(char::is_numeric) => {
            bare(&format!("feel no pain {}", ability.text))
        }
        Source::Ability => match bare(&ability.text).filter(|_| name.starts_with("invulnerable save")) {
            None => return sentences(&ability.text),
            found => found,
        },
        Source::Other => None,
    };
    found.map_or_else(Reading::default, |(effects, complete)| Reading {
        grants: effects.into_iter().map(|effect| (Subject::Bearer, effect)).collect(),
        complete,
    })
}

fn sentences(text: &str) -> Reading {
    let mut reading = Reading { grants: Vec::new(), complete: true };
    let mut sentences = text
        .split('.')
        .map(|sentence| sentence.trim_matches([' ', '*']))
        .filter(|sentence| !sentence.is_empty())
        .peekable();
    while let Some((subject, effects, complete)) = sentences.peek().and_then(|sentence| grant(sentence)) {
        reading.grants.extend(effects.into_iter().map(|effect| (subject.clone(), effect)));
        reading.complete &= complete;
        sentences.next();
    }
    reading.complete &= !reading.grants.is_empty() && sentences.peek().is_none();
    if sentences.any(|later| WITHDRAWAL.is_match(later)) { Reading::default() } else { reading }
}

fn grant(sentence: &str) -> Option<(Subject, Vec<Effect>, bool)> {
    let found = SENTENCE.captures(sentence)?;
    let subject = match &found["subject"] {
        words if UNIT.is_match(words) => Subject::Unit,
        words if BEARER.is_match(words) => Subject::Bearer,
        words if CONDITION.is_match(words) => return None,
        words => Subject::Named(NAMED.captures(words)?[1].into()),
    };
    let (effects, complete) = defences(&found["rest"], found.name("phase").map(|phase| phase.as_str()))?;
    Some((subject, effects, complete))
}

/// The defences that `text` lists first, and whether it lists nothing else.
fn defences<'a>(mut text: &'a str, in_phase: Option<&'a str>) -> Option<(Vec<Effect>, bool)> {
    let mut effects = Vec::new();
    while let Some(found) = DEFENCE.captures(text) {
        let group = |name| found.name(name).map(|group| group.as_str());
        let roll = |name| group(name).and_then(|digit| digit.parse::<i32>().ok());
        let rules = match (roll("save").or(roll("save_of")), roll("pain"), group("harms")) {
            (Some(save), ..) => vec![Rule::Invulnerable(save)],
            (_, Some(pain), None) => vec![Rule::FeelNoPain(pain)],
            (_, Some(pain), Some(harms)) => {
                let against = [
                    ("mortal", Rule::FeelNoPainAgainstMortals(pain)),
                    ("psychic", Rule::FeelNoPainAgainstPsychic(pain)),
                ];
                against.into_iter().filter(|(word, _)| harms.contains(word)).map(|(_, rule)| rule).collect()
            }
            _ => vec![Rule::Stealth],
        };
        let phase = group("phase")
            .or(in_phase)
            .map(|word| if word == "melee" { Phase::Melee } else { Phase::Shooting });
        effects
            .extend(rules.into_iter().map(|rule| phase.into_iter().fold(Effect::from(rule), Effect::during)));
        text = &text[found[0].len()..];
    }
    (!effects.is_empty() && !CONDITION.is_match(text)).then_some((effects, text.is_empty()))
}
