//! Phrases whose meaning depends on those around them.

use super::phrases::Phrase;
use super::words::Meaning::*;
use crate::notation::lex::{is_any, through, trim};
use crate::notation::wh40k::Known;
use crate::notation::{Catalog, Cursor, Notes};
use crate::systems::wh40k::{Phase, Unit};
use crate::words::is_plural;

pub(super) fn settle<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &'a str,
    phrases: &mut Vec<Phrase<'a>>,
    Known { catalog, abilities, .. }: Known,
) {
    settle_names_of_effects(line, phrases, catalog);
    drop_explained_names(line, phrases);
    let asks_for_turns = phrases.iter().any(|phrase| phrase.meaning == Turns);
    settle_further_questions(phrases);
    settle_shot(phrases);
    settle_pair_of_rolls(phrases);
    settle_ranges(phrases);
    drop_repeated_situations(phrases);
    for phrase in phrases {
        if phrase.meaning == Unnumbered {
            phrase.meaning = Effects;
            let message = format!("`{}` is read as {}", phrase.said, phrase.text);
            notes.hint(cursor.span(phrase.said), message, "for more, write its number after it");
        } else if let Some(switch) =
            (phrase.meaning == ArmyRule).then(|| abilities.by_words(phrase.said)).flatten()
        {
            (phrase.meaning, phrase.text) = (Situation, switch);
        } else if phrase.meaning == Survives && asks_for_turns {
            phrase.meaning = DiesTo;
        } else if phrase.meaning == Survives {
            phrase.meaning = DiesTo;
            let message = "the answer gives the chance that the target is destroyed";
            notes.hint(cursor.span(phrase.said), message, "it survives the rest of the time");
        }
    }
}

/// A side that has only effects, such as `twin lance`, may be a unit's name.
fn settle_names_of_effects<'a>(line: &'a str, phrases: &mut Vec<Phrase<'a>>, catalog: &Catalog<Unit>) {
    let Some(verb) = phrases.iter().position(|it| matches!(it.meaning, Versus | Into | Kills)) else {
        return;
    };
    for side in [verb + 1..phrases.len(), 0..verb] {
        if let words @ [first, .., last] = &phrases[side.clone()]
            && words.iter().all(|it| it.meaning == Effects)
            && let said = through(line, first.said, last.said)
            && (catalog.has_words(said) || catalog.may_mean(said))
        {
            phrases.splice(side, [Phrase::new(said, Name, said)]);
        }
    }
}

/// `how many turns` and `I killed 2` are switches, and go last.
fn settle_further_questions(phrases: &mut Vec<Phrase>) {
    let has_verb =
        phrases.iter().any(|it| matches!(it.meaning, Versus | Into | Kills | DiesTo | At(Some(_)) | Charges));
    for at in (0..phrases.len()).rev() {
        let text = match phrases[at].meaning {
            Turns => "turn by turn".into(),
            Luck => phrases[at].text.clone(),
            _ => continue,
        };
        // In `10 guards killed 2 orks`, it is the verb too.
        let is_verb = phrases[at].meaning == Luck && !has_verb && at > 0 && at + 1 < phrases.len();
        phrases.push(Phrase::new(phrases[at].said, Situation, text));
        phrases[at].meaning = if is_verb { Into } else { Asks };
    }
}

/// In `with bladestorm (+1 to hit)`, the brackets say all that the name means.
fn drop_explained_names<'a>(line: &'a str, phrases: &mut Vec<Phrase<'a>>) {
    for at in (1..phrases.len()).rev() {
        let (before, effect) = (&phrases[..at], &phrases[at]);
        let name = &before[at - 1];
        let after_name = &through(line, name.said, effect.said)[name.said.len()..];
        if !matches!(effect.meaning, Effects | Defence | Protection) || !trim(after_name).starts_with('(') {
            continue;
        }
        let first = before.iter().rposition(|phrase| phrase.meaning != Unknown).map_or(0, |other| other + 1);
        let follows_stats = before.iter().any(|phrase| phrase.meaning.is_of_weapon());
        if name.meaning == ArmyRule {
            phrases[at - 1].meaning = Filler;
        } else if first > 0 && before[first - 1].meaning == With && follows_stats {
            phrases[first..at].iter_mut().for_each(|word| word.meaning = Filler);
        }
    }
    phrases.retain(|phrase| phrase.meaning != Filler);
}

/// In `10 guards shot at`, the word is a verb.
fn settle_shot(phrases: &mut [Phrase]) {
    if let [at] = (0..phrases.len()).filter(|&at| phrases[at].meaning.is_of_weapon()).collect::<Vec<_>>()[..]
        && is_any(phrases[at].said, &["shot"])
        && at > 0
        && matches!(phrases[at - 1].meaning, Name | Unknown)
    {
        phrases[at].meaning = At(Some(Phase::Shooting));
    }
}

/// `3s and 4s` are the hit roll and the wound roll.
fn settle_pair_of_rolls(phrases: &mut Vec<Phrase>) {
    let pair = phrases.windows(3).position(|three| {
        matches!([three[0].meaning, three[1].meaning, three[2].meaning], [Roll | HitsOn, And | Then, Roll])
            && is_plural(three[0].said)
            && is_plural(three[2].said)
    });
    if let Some(at) = pair {
        (phrases[at].meaning, phrases[at + 2].meaning) = (HitsOn, WoundsOn);
        phrases.remove(at + 1);
    }
}

/// Beside a distance such as `8" away`, `range 18"` is the weapon's.
fn settle_ranges(phrases: &mut [Phrase]) {
    let is_range =
        |phrase: &Phrase| phrase.meaning == Situation && phrase.text.to_lowercase().starts_with("range");
    if !phrases.iter().any(|phrase| is_range(phrase) && phrase.text != phrase.said) {
        return;
    }
    for phrase in phrases.iter_mut().filter(|phrase| is_range(phrase) && phrase.text == phrase.said) {
        let inches: String = phrase.said.chars().filter(char::is_ascii_digit).collect();
        (phrase.meaning, phrase.text) = (OfWeapon, format!("{inches}\""));
    }
}

/// `indirect` and `out of sight` are one fact. After `then` it may be said of another attacker.
fn drop_repeated_situations(phrases: &mut Vec<Phrase>) {
    if phrases.iter().any(|phrase| phrase.meaning == Then) {
        return;
    }
    let mut seen = Vec::new();
    phrases.retain(|phrase| {
        let is_repeated = phrase.meaning == Situation && seen.contains(&phrase.text);
        seen.push(phrase.text.clone());
        !is_repeated || !["indirect", "cover"].contains(&phrase.text.as_str())
    });
}
