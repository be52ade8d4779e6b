//! Questions in a player's own words. `grammar/talk.ebnf` has the grammar.
//!
//! A line that the notation cannot read in full is cut into phrases, sorted into attackers and a
//! target, and retold in the notation. That is then read as any line is.

mod armoury;
mod attacker;
mod battle_shock;
mod best;
mod cast;
mod context;
mod member;
mod part;
mod phrases;
mod question;
mod rolls;
mod saves;
mod sentence;
mod slang;
mod states;
mod target;
mod turn;
mod words;

use crate::error::{Limits, Result};
use crate::notation::brackets::split_brackets;
use crate::notation::english::retold::Retold;
use crate::notation::lex::{after_keyword, first_word, is_any, trim};
use crate::notation::scan::{split_at_words, split_once};
use crate::notation::versus::VERSUS;
use crate::notation::wh40k::{Known, change_to_played, is_model_or_weapon};
use crate::notation::{Catalog, Cursor, Notes, noted};
use crate::systems::wh40k::Unit;
use phrases::{Phrase, phrases};
use question::Question;
use sentence::{Sentence, settle_rerolls};
pub(crate) use slang::effect_called;
pub(crate) use target::is_nickname;
use words::Meaning;

/// In bytes. Nobody says more in one question, and a longer line is left to the notation.
const LONGEST: usize = 600;

/// Whether a line of a file is a question in a player's words, and nothing that a unit could hold.
pub(crate) fn is_asked_in_words(text: &str, limits: &Limits) -> bool {
    const BEFORE_TARGET: [&str; 2] = ["into", "against"];
    const OF_A_UNIT: [&str; 7] = ["invulnerable", "also", "ability", "option", "amend", "remove", "leads"];
    let could_be = text.ends_with('?')
        || text
            .split_whitespace()
            .any(|word| BEFORE_TARGET.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)));
    let names_target = |text| matches!(split_at_words(text, &BEFORE_TARGET)[..], [(_, attacker), _, ..] if !attacker.is_empty());
    could_be
        && split_once(text, ':')
            .map_or(text.ends_with('?') || names_target(text), |(_, stats)| names_target(stats))
        && !is_any(first_word(text), &OF_A_UNIT)
        && !is_model_or_weapon(text, limits)
        && change_to_played(text).is_none()
}

/// Whether the line is plainly not meant as notation, so that a mistake is best explained in its own terms.
fn is_talk(phrases: &[Phrase]) -> bool {
    use Meaning::*;
    let has = |test: fn(Meaning) -> bool| phrases.iter().any(|phrase| test(phrase.meaning));
    has(|meaning| {
        matches!(
            meaning,
            HowMany | Noun(_) | Attacks(_) | AutoHits | HitsOn | WoundsOn | SavesOn | Turns | Luck
        )
    }) || (has(|meaning| matches!(meaning, At(_)))
        && has(|meaning| meaning == Ap)
        && has(|meaning| meaning == Roll))
        || (has(|meaning| matches!(meaning, Into | Kills | At(Some(_)))) && !has(|meaning| meaning == Versus))
}

/// Whether it is a unit, but not as the notation has one: `10 Boyz`, or `zerks with kharn`.
pub(crate) fn is_unit_in_words(text: &str, catalog: &Catalog<Unit>) -> bool {
    let after_article = ["a", "an"].iter().find_map(|article| after_keyword(text, article));
    let name = trim(after_article.unwrap_or(text.trim_start_matches(|c: char| c.is_ascii_digit())));
    let first = split_at_words(name, &["with", "led"])[0].1;
    (name.len() < text.len() && catalog.knows(name)) || (!catalog.knows(name) && catalog.may_mean(first))
}

/// A `plan`, `rank` or `review` line, for one that asks for that in other words.
pub(crate) fn decision_in_words<'a>(
    cursor: &Cursor,
    line: &'a str,
    catalog: &Catalog<Unit>,
) -> Option<Result<Retold<'a>>> {
    if line.len() > LONGEST || line.contains('@') {
        return None;
    }
    turn::plan(cursor, line, catalog).or_else(|| best::retell(cursor, line, catalog).map(Ok))
}

/// What `read` makes of `line`, or of its retelling if that is understood better.
pub(crate) fn in_any_words<T>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &str,
    known: Known,
    read: impl Fn(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<T> {
    let (as_written, written_notes) = noted(|notes| read(cursor, notes, line));
    let unknown = written_notes.unmodelled.len();
    if (as_written.is_ok() && unknown == 0) || line.len() > LONGEST {
        return notes.keep((as_written, written_notes));
    }
    if let Some(retold) = battle_shock::retell(cursor, notes, line, known.catalog) {
        return retold.and_then(|retold| read(&cursor.retold(&retold), notes, &retold.text));
    }
    if let Some(plainer) = turn::objective(cursor, line, known.catalog) {
        return plainer
            .and_then(|plainer| in_any_words(&cursor.retold(&plainer), notes, &plainer.text, known, read));
    }
    let mut phrases = phrases(line, known.catalog, known.abilities, cursor.limits);
    let sides = split_at_words(line, &VERSUS);
    let is_a_unit = |it: &&Phrase| {
        matches!(it.meaning, Meaning::Name | Meaning::Unknown) && known.catalog.may_mean(it.said)
    };
    let is_talk = is_talk(&phrases)
        || (sides.len() == 1 && phrases.iter().filter(is_a_unit).count() > 1)
        || sides.iter().any(|(_, side)| is_unit_in_words(side, known.catalog));
    if as_written.is_ok() {
        settle_rerolls(cursor, &mut phrases)?;
    }
    let (retold, retold_notes) = noted(|notes| {
        let retold = retell(cursor, notes, line, phrases, known)?;
        read(&cursor.retold(&retold), notes, &retold.text)
    });
    let is_better = match (&as_written, &retold) {
        (Ok(_), Ok(_)) => retold_notes.unmodelled.len() < unknown,
        (Ok(_), Err(_)) => false,
        (Err(_), Ok(_)) => true,
        (Err(_), Err(_)) => is_talk,
    };
    notes.keep(if is_better { (retold, retold_notes) } else { (as_written, written_notes) })
}

fn retell<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &'a str,
    mut phrases: Vec<Phrase<'a>>,
    known: Known,
) -> Result<Retold<'a>> {
    split_brackets(cursor, line)?;
    context::settle(cursor, notes, line, &mut phrases, known);
    saves::check_labels(cursor, line, &phrases)?;
    let sentence = Sentence::new(cursor, line, phrases)?;
    Question::new(cursor, notes, &sentence)?.retell(cursor, notes, line, known)
}
