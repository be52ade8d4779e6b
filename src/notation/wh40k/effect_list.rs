//! A list of effects, with the keywords and unknown words among them.

use super::Place;
use super::advice::{check_keywords, check_placing, note_conditions};
use super::condition::phase;
use super::effect::read_effect;
use super::known::AbilityNames;
use super::phase::split_phase;
use super::slips::{is_common_keyword, is_nearly_an_effect, keyword_near, nearest_effect};
use super::switch::read_switch;
use crate::error::{Limits, Result};
use crate::notation::brackets::split_brackets;
use crate::notation::lex::{is_any, phrase, trim};
use crate::notation::scan::{is_quoted, name, quoted, split_at_char, split_at_words};
use crate::notation::{Cursor, Notes, read_alone};
use crate::systems::wh40k::{Effect, Phase, Switches};
use crate::systems::{Name, is_dash};

#[derive(Clone, Default)]
pub(crate) struct Listed {
    pub effects: Vec<Effect>,
    pub keywords: Vec<Name>,
    pub phase: Option<Phase>,
    pub bearer: Option<Name>,
    pub switches: Switches,
    /// Whether a `without` has come.
    pub is_leaving_out: bool,
}

fn words<'a>(lists: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let words = lists.iter().flat_map(|list| split_at_char(list, |c| c == ',' || c == ';'));
    words.filter(|word| !word.chars().all(is_dash))
}

/// Reads comma-separated `lists`. In a unit that is being `defined`, it warns of misplaced effects.
pub(crate) fn read_effects(
    cursor: &Cursor,
    notes: &mut Notes,
    lists: &[&str],
    place: Place,
    defined: bool,
) -> Result<Listed> {
    let mut listed = Listed::default();
    for word in words(lists) {
        let before = listed.effects.len();
        read_word(cursor, notes, word, place, &AbilityNames::default(), &mut listed)?;
        for effect in &mut listed.effects[before..] {
            note_conditions(cursor, notes, word, effect);
            if place == Place::Ability {
                *effect = effect.as_ability();
                check_placing(cursor, notes, word, effect, Place::Attacker);
            } else if defined {
                check_placing(cursor, notes, word, effect, place);
            }
        }
    }
    Ok(listed)
}

/// Reads the `lists` on a name in a question, or after `with`, which may also switch `abilities` on and off.
pub(super) fn read_effects_and_switches(
    cursor: &Cursor,
    notes: &mut Notes,
    lists: &[&str],
    place: Place,
    abilities: &AbilityNames,
) -> Result<Listed> {
    let mut listed = Listed::default();
    for word in words(lists) {
        let before = listed.effects.len();
        if !read_switch(cursor, notes, word, place, abilities, &mut listed)? {
            read_word(cursor, notes, word, place, abilities, &mut listed)?;
        }
        for effect in &listed.effects[before..] {
            note_conditions(cursor, notes, word, effect);
        }
    }
    Ok(listed)
}

/// The effects and switches after `with`, which may be in brackets.
pub(crate) fn read_situation(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    abilities: &AbilityNames,
) -> Result<Listed> {
    if split_phase(text).1.is_some() {
        return Err(cursor
            .error(text, "`in melee` is not an effect")
            .help("write it after the attacker or the target, before `with`"));
    }
    let parts = split_brackets(cursor, text)?;
    read_effects_and_switches(
        cursor,
        notes,
        &[&parts.plain[..], &parts.lists].concat(),
        Place::Matchup,
        abilities,
    )
}

/// An unknown word that is like one of the `abilities` gets that as a suggestion.
pub(super) fn read_word(
    cursor: &Cursor,
    notes: &mut Notes,
    word: &str,
    place: Place,
    abilities: &AbilityNames,
    listed: &mut Listed,
) -> Result<()> {
    let takes_keywords = matches!(place, Place::Model | Place::Target);
    if takes_keywords && is_quoted(word) {
        listed.keywords.push(name(word));
    } else if let (Place::Weapon, Ok((model, ()))) = (place, phrase("carried by")(word)) {
        listed.bearer = Some(name(trim(model)));
    } else if let Some(effect) = read_effect(cursor, notes, word)? {
        listed.effects.push(effect);
    } else if let Some(effects) = joined_by_and(cursor, notes, word)? {
        listed.effects.extend(effects);
    } else if let Some(phase) = phase(word).filter(|_| place == Place::Weapon) {
        listed.phase = Some(phase);
    } else if takes_keywords && is_common_keyword(word) {
        listed.keywords.push(Name::new(word));
    } else {
        let is_wordy = word.chars().all(|c| !c.is_ascii_digit() && c != ':');
        if place == Place::Model && is_wordy {
            listed.keywords.push(Name::new(word));
            if !is_nearly_an_effect(word) {
                check_keywords(cursor, notes, word, &[Name::new(word)]);
                return Ok(());
            }
        }
        let help = match word {
            _ if is_common_keyword(word) => "a keyword belongs on the line of the models that have it".into(),
            _ if phase(word).is_some() || is_any(word, &["in melee"]) => {
                "to fight, write `in melee` before `with`".into()
            }
            _ if matches!(place, Place::Weapon | Place::Model | Place::Ability) => nearest_effect(word),
            _ => abilities.nearest(word).unwrap_or_else(|| nearest_effect(word)),
        };
        notes.unknown_word(cursor, word, help);
    }
    Ok(())
}

/// `cover and half range`.
fn joined_by_and(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Vec<Effect>>> {
    let pieces = split_at_words(text, &["and"]);
    if pieces.len() == 1 {
        return Ok(None);
    }
    pieces.iter().map(|piece| read_effect(cursor, notes, trim(piece.1))).collect()
}

/// A keyword, in quotes if it would otherwise be taken for something else.
pub(super) fn keyword_text(keyword: &Name) -> String {
    let text = keyword.as_ref();
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    let reads_back = || {
        let read = read_alone(text, &Limits::default(), |cursor, notes, text| {
            read_effects(cursor, notes, &[text], Place::Model, false)
        });
        keyword_near(text).is_none()
            && read.is_ok_and(|(listed, warnings)| warnings.is_empty() && listed.keywords.len() == 1)
    };
    if is_common_keyword(text) || (is_plain && reads_back()) { text.into() } else { quoted(text) }
}
