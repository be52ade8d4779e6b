//! Invulnerable saves, Feel No Pain and Stealth, from an ability's words.
//!
//! Only a sentence that is understood from its first word is applied, so one that begins with a
//! condition never is.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::import::datasheet::{Ability, Origin};
use crate::notation::pattern;
use crate::systems::wh40k::{Effect, Phase, Rule};

#[derive(Clone)]
pub(super) enum Subject {
    /// Whoever holds the ability.
    Bearer,
    Unit,
    Named(String),
    AllBut(String),
    /// Those that the sentences before did not cover.
    Others,
}

#[derive(Default)]
pub(super) struct Reading {
    pub grants: Vec<(Subject, Vec<Effect>)>,
    /// Whether that is all that the ability says.
    pub complete: bool,
}

macro_rules! patterns {
    ($($name:ident = $($text:literal)+;)*) => {$(
        static $name: LazyLock<Regex> = LazyLock::new(|| pattern(concat!($($text),+)));
    )*};
}

patterns! {
    TITLE = r"^(?:invulnerable save|feel no pain)[ :(]*(?:[2-6]\+\*?\)?)?[ :(\[*-]*(?<qualifier>.*?)[)\]]?$";
    ONLY = r"^(?<defence>.*?) \((?<name>.+?)(?: models?)? only\)$";
    SENTENCE = r"^(?:against (?<phase>ranged|melee) attacks, )?(?<subject>[^,]+?) (?:has|have) "
        r"(?:an? \w+ characteristic of \S+ and )?(?<rest>.*)$";
    SHRUG = r"^each time (?<subject>.+?) would lose a wound, roll (?:one|a) d6[:;,]? (?:and )?on a (?<roll>[2-6])\+,? "
        r"(?:that|the) wound is not lost$";
    UNIT = r"^(?:(?:all |each |every |a )?(?<other>other )?models? in )?(?:this|the bearer's) unit"
        r"(?: \(excluding (?:the )?(?<but>.+?)(?: models?)?\))?$";
    BEARER = r"^(this (model|fortification|vehicle)|the bearer)$";
    NAMED = r"^(?:this unit's |the |all |each )?(.+?)(?: models?)?(?: in this unit)?$";
    DEFENCE = r"^(?:an? |the )?(?:"
        r"(?:(?:invulnerable save|insv) of (?<save_of>[2-6])\+|(?<save>[2-6])\+\+?(?: invulnerable save| insv)?)\*?"
        r"(?: \(?(?:against )?(?<phase>ranged|melee)(?: attacks| weapons)?(?: only)?\)?)?"
        r"|feel no pain \(?(?<pain>[2-6])\+\)?(?: ability)?"
        r"(?: against (?<harms>(?:mortal wounds|psychic attacks)(?: and (?:mortal wounds|psychic attacks))?))?"
        r"|stealth(?: ability)?"
        r")(?:,? (?:and|but) |, | \(|$)";
    FOOTNOTE = r"^\*? ?(?:(?:this \w+ \w+ )?(?:only )?(?:against )?(?<phase>ranged|melee) attacks(?: only)?\.?$|.*(?:cannot|never) (?:be )?re-?roll)";
    CONDITION = r"\b(while|if|until|when|unless|within|against|during|only|each time|once|excluding)\b";
    WITHDRAWAL = r"\b(no longer|first time|only|does not apply|excluding|(lose|loses) (this|that|its))\b";
}

pub(super) fn read(ability: &Ability) -> Reading {
    let words = ability.words();
    let (name, text) = (ability.name.key(), words.trim_end_matches('.'));
    let title = TITLE.captures(name);
    let qualifier =
        title.as_ref().map_or("", |title| title.name("qualifier").map_or("", |found| found.as_str()));
    let only_in = ["ranged", "melee"].into_iter().find(|phase| qualifier.contains(phase));
    let mut reading = match ability.origin {
        _ if ability.is_rule() => return bare(name, None).unwrap_or_default(),
        Origin::Under(_) => return Reading::default(),
        _ if title.is_none() && (CONDITION.is_match(name) || name.contains("(aura)")) => {
            return Reading::default();
        }
        _ if title.is_none() => return sentences(text, None),
        _ => {
            // The name says which defence it is, and the number may be in either.
            let number = if text.is_empty() {
                name.find(char::is_numeric).and_then(|at| name.get(at..at + 2)).unwrap_or_default()
            } else {
                text
            };
            let short =
                if name.starts_with("feel") { format!("feel no pain {number}") } else { number.into() };
            bare(&short, only_in).filter(|_| !name.contains('*')).unwrap_or_else(|| sentences(text, only_in))
        }
    };
    // Any other words in the name single out a model, as in `Invulnerable Save: Warboss`.
    let model = qualifier.trim_matches('*').trim_end_matches(" only");
    if only_in.is_none() && !model.is_empty() {
        for (subject, _) in &mut reading.grants {
            if matches!(subject, Subject::Bearer) {
                *subject = Subject::Named(model.into());
            }
        }
    }
    reading
}

/// If the ability explains a starred invulnerable save: the one phase in which that holds, or none for both.
pub(super) fn footnote(ability: &Ability) -> Option<Option<Phase>> {
    let words = ability.words();
    let is_footnote = words.starts_with('*') || ability.name.key().starts_with("invulnerable save");
    if !is_footnote {
        return None;
    }
    let found = FOOTNOTE.captures(&words)?;
    let only_in = found.name("phase").map(|word| phase(word.as_str()));
    let has_more_to_say = CONDITION.is_match(&words) || WITHDRAWAL.is_match(&words);
    (only_in.is_some() || !has_more_to_say).then_some(only_in)
}

fn phase(word: &str) -> Phase {
    if word == "melee" { Phase::Melee } else { Phase::Shooting }
}

/// A defence with no sentence round it, such as `4+` or `feel no pain 5+ (sergeant only)`.
fn bare(text: &str, only_in: Option<&str>) -> Option<Reading> {
    let whole = |text: &str| {
        defences(text, only_in).filter(|found| found.1 && !text.contains('*')).map(|found| found.0)
    };
    let named = || {
        ONLY.captures(text)
            .and_then(|found| Some((Subject::Named(found["name"].into()), whole(&found["defence"])?)))
    };
    let grant = whole(text).map(|effects| (Subject::Bearer, effects)).or_else(named)?;
    Some(Reading { grants: vec![grant], complete: true })
}

fn sentences(text: &str, only_in: Option<&str>) -> Reading {
    let mut reading = Reading { grants: Vec::new(), complete: true };
    let sentences = text.split('.').map(|sentence| sentence.trim_matches([' ', '*']));
    let mut sentences = sentences.filter(|sentence| !sentence.is_empty()).peekable();
    while let Some((subject, effects, complete)) =
        sentences.peek().and_then(|sentence| grant(sentence, only_in))
    {
        reading.grants.push((subject, effects));
        reading.complete &= complete;
        sentences.next();
    }
    reading.complete &= !reading.grants.is_empty() && sentences.peek().is_none();
    if sentences.any(|later| WITHDRAWAL.is_match(later)) { Reading::default() } else { reading }
}

fn grant(sentence: &str, only_in: Option<&str>) -> Option<(Subject, Vec<Effect>, bool)> {
    if let Some(found) = SHRUG.captures(sentence) {
        return Some((
            subject(&found["subject"])?,
            vec![Rule::FeelNoPain(found["roll"].parse().ok()?).into()],
            true,
        ));
    }
    let found = SENTENCE.captures(sentence)?;
    let (effects, complete) =
        defences(&found["rest"], found.name("phase").map(|phase| phase.as_str()).or(only_in))?;
    Some((subject(&found["subject"])?, effects, complete))
}

fn subject(words: &str) -> Option<Subject> {
    Some(match UNIT.captures(words) {
        Some(found) if found.name("other").is_some() => Subject::Others,
        Some(found) => found.name("but").map_or(Subject::Unit, |name| Subject::AllBut(name.as_str().into())),
        None if BEARER.is_match(words) => Subject::Bearer,
        None if CONDITION.is_match(words) => return None,
        None => Subject::Named(NAMED.captures(words)?[1].into()),
    })
}

/// The defences that `text` lists first, and whether it lists nothing else.
fn defences(mut text: &str, only_in: Option<&str>) -> Option<(Vec<Effect>, bool)> {
    let mut effects = Vec::new();
    while let Some(found) = DEFENCE.captures(text) {
        let group = |name| found.name(name).map(|group| group.as_str());
        let roll = |name| group(name).and_then(|digit| digit.parse::<u8>().ok());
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
        let only_in = group("phase").or(only_in).map(phase);
        effects.extend(
            rules.into_iter().map(|rule| only_in.into_iter().fold(Effect::from(rule), Effect::during)),
        );
        text = &text[found[0].len()..];
        // Brackets that hold anything but another defence hold a condition.
        if found[0].ends_with('(') && !DEFENCE.is_match(text) {
            return None;
        }
    }
    (!effects.is_empty() && !CONDITION.is_match(text)).then_some((effects, text.is_empty()))
}
