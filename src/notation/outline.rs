//! The shape of a file, which every system shares: settings, armies, units and questions.

use super::block::{Block, split_points};
use super::brackets::split_brackets;
use super::cursor::Cursor;
use super::dice::{Rolls, definition, is_expression, is_worded_expression};
use super::keyword::{OPENERS, Opener, opens_with_keyword};
use super::lex::{after_keyword, first_word, through, trim};
use super::notes::read_line;
use super::remark::Remark;
use super::scan::split_comment;
use super::sweep::first_combination;
use super::versus::Versus;
use super::wh40k::{amended, is_ability_line};
use crate::error::{Error, Help, LONGEST_LINE, Limits, Meaning, Result, Span, beyond, nearest};
use crate::notation::english::wh40k::paste::continues_paste;
use crate::notation::english::wh40k::talk::is_asked_in_words;

/// Each holds the text after its keyword.
#[derive(Clone)]
pub(crate) enum Entry {
    Title(Span),
    Edition(Span),
    System(Span),
    Include(Span),
    Army(Span),
    Unit(Block),
    Amend(Block),
    /// A line that is in no unit.
    Loose(Span),
    Question(Span),
    /// The whole of a line that names a roll.
    Roll(Span),
    /// One that is outside any unit.
    Remark(Remark),
}

impl Entry {
    fn new(opener: Opener, rest: Span) -> Self {
        match opener {
            Opener::Title => Self::Title(rest),
            Opener::Edition => Self::Edition(rest),
            Opener::System => Self::System(rest),
            Opener::Include => Self::Include(rest),
            Opener::Army => Self::Army(rest),
            Opener::Unit => Self::Unit(Block::new(rest)),
        }
    }
}

/// Not counting empty ones and comments.
const MOST_LINES: u64 = 1_000_000;

pub(crate) fn is_dice(text: &str, rolls: &Rolls, limits: &Limits) -> bool {
    is_expression(text, rolls, limits)
        || first_combination(text).is_some_and(|first| is_expression(&first, rolls, limits))
}

pub(crate) fn outline(lines: impl Iterator<Item = Span>, limits: &Limits) -> Result<Vec<Entry>> {
    let (mut entries, mut count) = (Vec::new(), 0);
    // Under a unit, only these tell a question about a roll from a line of the unit.
    let mut rolls = Rolls::default();
    for line in lines {
        let (text, comment) = split_comment(line.text());
        let remark = Remark::read(comment);
        if line.is_edited() {
            line.locate(trim(&line.text()[through(line.text(), &line.text()[..0], text).len()..]))
                .means(|| Meaning::Comment);
        }
        if text.is_empty() && remark.is_none() {
            continue;
        }
        count += 1;
        let sizes = beyond("lines in a file", count, MOST_LINES).and(beyond(
            "bytes in a line",
            text.len() as u64,
            LONGEST_LINE as u64,
        ));
        sizes.map_err(|error| error.at(&line))?;
        let opened = OPENERS
            .iter()
            .find_map(|&(keyword, opener)| {
                Some(Entry::new(opener, line.locate(after_keyword(text, keyword)?)))
            })
            .or_else(|| Some(Entry::Amend(Block::new(line.locate(amended(text, limits)?)))));
        let is_question = || {
            !opens_with_keyword(text)
                && (Versus::is_in(text) || is_dice(text, &rolls, limits) || is_asked_in_words(text, limits))
                && !is_ability_line(text, limits)
        };
        let opens = opened.is_some() || (!rolls.is_empty() && is_worded_expression(text, &rolls, limits));
        match (opened, entries.last_mut()) {
            (_, Some(Entry::Unit(block))) if continues_paste(&block.body, text, opens) => {
                block.body.push(line.locate(text))
            }
            (Some(entry), _) => {
                line.locate(first_word(text)).means(|| Meaning::Keyword);
                if let Entry::Title(text) | Entry::Include(text) = &entry {
                    text.means(|| Meaning::Text);
                }
                entries.push(entry);
            }
            (_, Some(Entry::Unit(block) | Entry::Amend(block))) if text.is_empty() => {
                block.remarks.extend(remark)
            }
            _ if text.is_empty() => entries.extend(remark.map(Entry::Remark)),
            _ if is_question() => entries.push(Entry::Question(line.locate(text))),
            (_, last) => {
                let line = line.locate(text);
                let is_roll = definition(text).is_some();
                let is_sound = is_roll
                    && read_line(&line, limits, |cursor, notes, text| rolls.define(cursor, notes, text))
                        .0
                        .is_ok();
                match last {
                    // A weapon may be called `Roll cage`.
                    Some(Entry::Unit(block) | Entry::Amend(block)) if !is_sound => block.body.push(line),
                    _ => entries.push(if is_roll { Entry::Roll(line) } else { Entry::Loose(line) }),
                }
            }
        }
    }
    Ok(entries)
}

/// The error for a line that is neither a question nor part of a unit.
pub(crate) fn stray_line(cursor: &Cursor, text: &str) -> Error {
    // A bracket that is never closed hides any `vs` after it.
    if let Err(error) = split_brackets(cursor, text) {
        return error;
    }
    let keywords = OPENERS.iter().map(|opener| opener.0);
    let help = match nearest(first_word(text), keywords) {
        // One slip in the shortest keyword. Any further, and `Rifle` would be taken for `title`.
        Some((keyword, 0.75..)) => Help::meant(keyword),
        _ if split_points(text).is_some() => "to begin a unit, put `unit` before its name".into(),
        _ => "a question needs `vs` and a target, and stats need a `unit` line above them".into(),
    };
    cursor.error(text, "this line is not a question, and not part of a unit").help(help)
}
