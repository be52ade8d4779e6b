//! Saves, invulnerable saves and Feel No Pain that could be read in two ways.

use super::part::Part;
use super::phrases::Phrase;
use super::states::Subject;
use super::words::Meaning::*;
use crate::error::Result;
use crate::notation::Cursor;
use crate::notation::english::retold::Piece;
use crate::notation::lex::{through, trim};

fn roll(phrase: &Phrase) -> Option<char> {
    phrase.text.chars().find(char::is_ascii_digit)
}

/// A label between two rolls goes with the second, as in `3+ invuln 4+`. That is refused where the first roll is
/// the worse, as in `4+ invuln 3+`, since the label may well be the first one's.
pub(super) fn check_labels(cursor: &Cursor, line: &str, phrases: &[Phrase]) -> Result<()> {
    let touches = |pair: &[Phrase]| {
        trim(&through(line, pair[0].said, pair[1].said)[pair[0].said.len()..]) == pair[1].said
    };
    let has = |test: fn(&Phrase) -> bool| phrases.iter().any(test);
    let lacks_save = has(|it| it.meaning == Toughness) && !has(|it| matches!(it.meaning, Save | SavesOn));
    for (at, first) in phrases.iter().enumerate() {
        let mut run = phrases[at..].windows(2).take_while(|pair| touches(pair)).map(|pair| &pair[1]);
        let doubtful = match first.meaning {
            Roll => run
                .take_while(|next| next.meaning == Protection && next.said.starts_with(char::is_alphabetic))
                .find(|next| roll(next) < roll(first) && !next.said.ends_with("++")),
            // `T4 3+ fnp 5++` has no Save as it stands.
            Protection
                if lacks_save
                    && first.said.ends_with(char::is_alphabetic)
                    && phrases[at.max(1) - 1].meaning != Roll =>
            {
                run.next().filter(|next| {
                    first.text.starts_with("FNP")
                        && next.text.starts_with("Inv")
                        && roll(first) < roll(next)
                        && next.said.ends_with("++")
                })
            }
            _ => None,
        };
        if let Some(last) = doubtful {
            let said = through(line, first.said, last.said);
            return Err(cursor
                .error(said, format!("it is not clear which roll is which in `{said}`"))
                .help("put commas between them, or write them as in `3+ 4++ 5+++`"));
        }
    }
    Ok(())
}

/// Takes the defences after `Guard and Chief`, which are the whole unit's.
///
/// They stay the last part's own if they are among its stats, or if an earlier part has its own of that kind.
pub(super) fn of_whole_unit<'a>(cursor: &Cursor, parts: &mut [Part<'a>]) -> Result<Vec<Piece<'a>>> {
    let [earlier @ .., _, _] = &*parts else { return Ok(Vec::new()) };
    let (earlier, last) = parts.split_at_mut(earlier.len() + 1);
    let last = &mut last[0];
    let is_stat = |phrase: &Phrase| matches!(phrase.meaning, Toughness | Save | Roll | Wounds);
    let last_stat = last.phrases.iter().rposition(is_stat);
    let with = last.phrases.iter().rposition(|phrase| phrase.meaning == With);
    let from = match (last_stat, with) {
        (None, _) => 0,
        (Some(stat), Some(with)) if with > stat => with,
        _ => return Ok(Vec::new()),
    };
    let kind = |phrase: &Phrase| phrase.text.chars().next();
    let is_shared = |phrase: &Phrase| {
        let mut own = earlier.iter().flat_map(|part| part.all(|meaning| meaning == Protection));
        phrase.meaning == Protection && own.all(|own| kind(own) != kind(phrase))
    };
    let shared: Vec<_> = last.phrases.extract_if(from.., |phrase| is_shared(phrase)).collect();
    // After a model's stats, only the notation's own spelling says that the whole unit is meant.
    let is_unclear = |phrase: &&Phrase| {
        phrase.subject == Some(Subject::Nearest)
            || (last_stat.is_some() && !phrase.said.eq_ignore_ascii_case(&phrase.text))
    };
    match shared.iter().find(is_unclear) {
        Some(Phrase { said, text, .. }) => Err(cursor
            .error(said, format!("`{said}` could be the last model's or the whole unit's"))
            .help(format!("write `[{text}]` for the model, or write `with {text}` for the unit"))),
        None => Ok(shared.iter().map(Phrase::piece).collect()),
    }
}
