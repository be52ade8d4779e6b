//! The phrases about one weapon, model or unit.

use super::phrases::Phrase;
use super::words::{IN_NAMES, Meaning};
use crate::error::{Error, Help, Result};
use crate::notation::english::retold::{Piece, Retold};
use crate::notation::lex::through;
use crate::notation::wh40k::slips::{is_common_keyword, word_near};
use crate::notation::{Catalog, Cursor};
use crate::systems::wh40k::Unit;
use crate::words::{is_dash, singular};

#[derive(Default)]
pub(super) struct Part<'a> {
    pub phrases: Vec<Phrase<'a>>,
    /// The `and` before it.
    pub joiner: Option<Phrase<'a>>,
    /// Whether its name has been looked up, and so has its notation as the text of its phrase.
    pub is_cast: bool,
}

impl<'a> Part<'a> {
    pub fn all(&self, test: impl Fn(Meaning) -> bool) -> impl Iterator<Item = &Phrase<'a>> {
        self.phrases.iter().filter(move |phrase| test(phrase.meaning))
    }

    pub fn has(&self, test: impl Fn(Meaning) -> bool) -> bool {
        self.all(test).next().is_some()
    }

    /// The one phrase that gives `what`, if any does.
    pub fn one(
        &self,
        cursor: &Cursor,
        what: &str,
        test: impl Fn(Meaning) -> bool,
    ) -> Result<Option<&Phrase<'a>>> {
        match self.all(test).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [first, again, ..] => Err(cursor.given_twice(what, first.said, again.said)),
        }
    }

    pub fn pieces(&self, test: impl Fn(Meaning) -> bool) -> Vec<Piece<'a>> {
        self.all(test).map(Phrase::piece).collect()
    }

    /// What it is called. That is one run of words, which only `joins` may interrupt.
    pub fn name(
        &self,
        cursor: &Cursor,
        line: &'a str,
        joins: impl Fn(Meaning) -> bool,
    ) -> Result<Option<&'a str>> {
        let is_name = |phrase: &Phrase| matches!(phrase.meaning, Meaning::Name | Meaning::Unknown);
        let mut from_first = self.phrases.iter().skip_while(|phrase| !is_name(phrase)).peekable();
        let mut words = Vec::new();
        while let Some(phrase) = from_first.next_if(|phrase| is_name(phrase) || joins(phrase.meaning)) {
            words.extend(Some(phrase).filter(|phrase| is_name(phrase)));
        }
        let is_word = |phrase: &Phrase| {
            phrase.meaning == Meaning::Name
                || (phrase.said.chars().all(|c| c.is_alphabetic() || "-'’".contains(c))
                    && phrase.said.starts_with(char::is_alphabetic))
        };
        let stray =
            words.iter().copied().find(|word| !is_word(word)).or(from_first.find(|phrase| is_name(phrase)));
        match stray {
            Some(stray) => Err(not_understood(cursor, stray)),
            None => {
                Ok(words.first().zip(words.last()).map(|(first, last)| through(line, first.said, last.said)))
            }
        }
    }

    /// The name that was looked up for it.
    pub fn cast_name(&self) -> Option<Piece<'a>> {
        self.all(|meaning| meaning == Meaning::Name).next().filter(|_| self.is_cast).map(Phrase::piece)
    }

    /// Refuses a word that is no part of the name that was looked up.
    pub fn check_strays(&self, cursor: &Cursor, catalog: &Catalog<Unit>) -> Result<()> {
        let name = self.cast_name();
        let mut words = self.all(|meaning| matches!(meaning, Meaning::Name | Meaning::Unknown));
        let (Some(stray), Some((_, name))) = (words.find(|word| Some(word.piece()) != name), &name) else {
            return Ok(());
        };
        let error = not_understood(cursor, stray);
        Err(
            match catalog
                .resembling(&format!("{name} {}", stray.said), 0.8)
                .or(catalog.resembling(stray.said, 0.8))
            {
                _ if word_near(stray.said).is_some() => error,
                Some(near) => error.help(Help::meant(near)),
                None => {
                    error.help(format!("it is no unit, no wargear of `{name}` and no effect that is known"))
                }
            },
        )
    }

    /// `2x Squad`, `Squad (10 models, with 2x Slag gun)` or `Squad (7 wounds left)`.
    pub fn sized_unit(&self, cursor: &Cursor, name: Piece<'a>, out: &mut Retold<'a>) -> Result<()> {
        use Meaning::*;
        let times = self.one(cursor, "the count", |meaning| meaning == Times)?;
        let size = self.one(cursor, "the count", |meaning| matches!(meaning, Count | Models | WoundsLeft))?;
        times.inspect(|times| out.push(&times.within("", "x ")));
        out.push(&name);
        let left = |size: &Phrase<'a>| {
            size.within("", if size.meaning == WoundsLeft { " wounds left" } else { " models" })
        };
        let wargear = self.all(|meaning| meaning == Carries).enumerate();
        let wargear = wargear.map(|(at, item)| item.within(if at == 0 { "with " } else { "" }, ""));
        out.list(" (", &Vec::from_iter(size.map(left).into_iter().chain(wargear)), ", ", ")");
        Ok(())
    }

    /// Refuses a word that would be taken for a name, and is more likely a slip for one of the `rules`.
    pub fn check_spelling(&self, cursor: &Cursor, rules: &str) -> Result<()> {
        for word in self.all(|meaning| meaning == Meaning::Unknown) {
            if is_common_keyword(word.said) {
                continue;
            }
            if let Some(rule) = rules.split(' ').find(|rule| is_slip(&word.said.to_lowercase(), rule)) {
                return Err(cursor.error(word.said, format!("`{}` is not understood", word.said)).help(
                    Help::offering(
                        format!("did you mean `{rule}`? If it is a name, put it in quotes"),
                        [rule],
                    ),
                ));
            }
        }
        Ok(())
    }

    /// Refuses the first phrase that has no place here.
    pub fn allow(&self, cursor: &Cursor, help: &str, test: impl Fn(Meaning) -> bool) -> Result<()> {
        use Meaning::*;
        let is_harmless = |meaning| {
            matches!(
                meaning,
                Article
                    | Squad
                    | With
                    | And
                    | Each
                    | Does
                    | At(_)
                    | Kills
                    | HowMany
                    | Name
                    | Unknown
                    | Carries
            )
        };
        match self.all(|meaning| !is_harmless(meaning) && !test(meaning)).next() {
            Some(extra) => {
                Err(cursor.error(extra.said, format!("`{}` is out of place", extra.said)).help(help))
            }
            None => Ok(()),
        }
    }
}

/// Many names only add to a rule's word, as `blaster` and `meltagun` do, and those are no slips.
fn is_slip(word: &str, rule: &str) -> bool {
    const WORDS_OF_THEIR_OWN: [&str; 5] = ["mortar", "turret", "torment", "master", "coven"];
    let most_edits = if rule.len() > 6 { 2 } else { 1 };
    word.chars().next() == rule.chars().next()
        && !WORDS_OF_THEIR_OWN.contains(&singular(word))
        && !(word.starts_with(rule) && IN_NAMES.contains(&rule))
        && strsim::damerau_levenshtein(word, rule) <= most_edits
}

pub(super) fn not_understood(cursor: &Cursor, phrase: &Phrase) -> Error {
    if phrase.said.trim_start_matches(is_dash).parse::<u32>().is_ok() {
        return cursor
            .error(phrase.said, format!("it is not clear what `{}` is", phrase.said))
            .help("name each stat, as in `BS3+ S4 AP-1 D2`");
    }
    let help = word_near(phrase.said).map_or_else(
        || "say what it does, as in `S4`, `AP-1`, `2 damage`, `+1 to hit` or `reroll wounds`, or leave it out".into(),
        Help::meant,
    );
    cursor.error(phrase.said, format!("`{}` is not understood", phrase.said)).help(help)
}
