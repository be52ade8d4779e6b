//! A model or a target unit, from a player's words into the notation.

use std::sync::Arc;

use super::part::{Part, not_understood};
use super::phrases::Phrase;
use super::words::Meaning::*;
use super::words::{NICKNAMES, REAL_UNITS, RULES_OF_MODELS};
use crate::error::{Limits, Result};
use crate::notation::english::retold::Retold;
use crate::notation::english::saying::hear;
use crate::notation::lex::is_any;
use crate::notation::wh40k::slips::{common_keyword, word_near};
use crate::notation::wh40k::stat_line;
use crate::notation::{Catalog, Cursor, Named, Notes, quote, scan};
use crate::systems::wh40k::Unit;
use crate::words::is_plural;

const NAME_OR_ABILITY: &str =
    "put a name before the stats; for an ability, say what it does, as in `-1 damage` or `5+ FNP`";

/// A standard target that a name stands for.
struct Nickname {
    target: &'static str,
    is_one_model: bool,
}

/// Whether it is what players call a standard target, such as `marines`.
pub(crate) fn is_nickname(name: &str, limits: &Limits) -> bool {
    let is = |pattern| hear(pattern, name, limits).is_some_and(|heard| heard.rest.is_empty());
    NICKNAMES.iter().any(|(_, one, several)| is(one) || is(several))
}

/// Whether it is slang that is also the name of one real unit, and so stands for that where it can.
pub(super) fn is_one_real_unit(name: &str, limits: &Limits) -> bool {
    hear(REAL_UNITS, name, limits).is_some_and(|heard| heard.rest.is_empty())
}

/// A unit that has the name, or its words, comes first.
fn nickname(cursor: &Cursor, catalog: &Catalog<Unit>, name: &str) -> Option<Nickname> {
    let is = |pattern| hear(pattern, name, cursor.limits).is_some_and(|heard| heard.rest.is_empty());
    let (target, one, _) = NICKNAMES.iter().find(|(_, one, several)| is(one) || is(several))?;
    let is_free = !catalog.knows(name) && !catalog.has_words(name) && catalog.knows(target);
    is_free.then(|| Nickname { target, is_one_model: is(one) })
}

fn is_no_save(phrase: &Phrase) -> bool {
    is_any(phrase.said, &["no save", "no saves"])
}

impl<'a> Part<'a> {
    fn target_name(&self, cursor: &Cursor, line: &'a str) -> Result<Option<&'a str>> {
        self.cast_name().map_or_else(|| self.name(cursor, line, |_| false), |name| Ok(Some(name.1)))
    }

    /// The unit that it names, if it names one.
    pub fn named_unit(&self, cursor: &Cursor, line: &'a str, catalog: &Catalog<Unit>) -> Option<Arc<Unit>> {
        let name = self.target_name(cursor, line).ok()??;
        let written = self.cast_name().map(|name| name.0);
        let name = written.as_deref().or(nickname(cursor, catalog, name).map(|it| it.target)).unwrap_or(name);
        match catalog.find(cursor, name) {
            Ok(Named::Unit(_, unit)) => Some(unit),
            _ => None,
        }
    }

    /// `a tank`, `10 MEQ` or `Tank with 7 wounds left`.
    pub fn target_unit(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        catalog: &Catalog<Unit>,
        out: &mut Retold<'a>,
    ) -> Result<()> {
        let Some(name) = self.target_name(cursor, line)? else {
            return Err(cursor
                .error(line, "the target has no Toughness")
                .help("add it, as in `T4`, or name a unit such as `MEQ`"));
        };
        self.check_strays(cursor, catalog)?;
        let nickname = nickname(cursor, catalog, name).filter(|_| !self.is_cast);
        if !self.is_cast && nickname.is_none() && !catalog.knows(name) && !catalog.has_words(name) {
            let mut words = self.all(|meaning| matches!(meaning, Name | Unknown));
            if let (Some(Name), Some(stray)) = (words.next().map(|first| first.meaning), words.next()) {
                return Err(not_understood(cursor, stray));
            }
            let unknown = catalog.unknown(name).at(&cursor.span(name));
            return Err(if catalog.resembling(name, 0.7).is_some() {
                unknown
            } else {
                unknown.help("give its stats, as in `5 models T4 3+ 2W`, or load a file that has the unit")
            });
        }
        let help = "a named unit has its own stats: write `7 wounds left` for a damaged one, or give them all, as in `T4 3+ 2W`";
        self.allow(cursor, help, |meaning| {
            matches!(meaning, Count | Models | Times | WoundsLeft | Protection | Effects)
        })?;
        let count = self.all(|meaning| matches!(meaning, Count | Models | Times | WoundsLeft)).last();
        if let Some(late) =
            count.filter(|count| count.meaning == Count && count.said.as_ptr() > name.as_ptr())
            && !self.has(|meaning| meaning == Squad)
        {
            return Err(cursor
                .error(late.said, format!("it is not clear what `{}` is", late.said))
                .help(help));
        }
        let written = nickname.as_ref().map_or(name, |nickname| nickname.target);
        self.sized_unit(cursor, self.cast_name().unwrap_or((written.into(), name)), out)?;
        let unit = self.named_unit(cursor, line, catalog);
        let is_one_model = nickname.as_ref().is_some_and(|nickname| nickname.is_one_model)
            && unit.as_ref().is_some_and(|unit| unit.model_count() > 1)
            && !self.has(|meaning| meaning == Squad);
        out.glue(if is_one_model && count.is_none() { " (1 model)" } else { "" });
        out.list(" [", &self.pieces(|meaning| matches!(meaning, Protection | Effects)), ", ", "]");
        if let Some((unit, model)) =
            unit.as_ref().filter(|_| nickname.is_some()).and_then(|unit| Some((unit, unit.models.first()?)))
        {
            let size =
                if count.is_none() && !is_one_model { format!("{}x ", model.count) } else { String::new() };
            let message = format!(
                "`{name}` is read as the standard target {}, which is {size}{}",
                unit.name,
                stat_line(model)
            );
            notes.hint(cursor.span(name), message, "for other stats, write them, as in `10 models T4 3+ 2W`");
        }
        Ok(())
    }

    /// `marines with 3 wounds` and `T4 marines` have the rest of their standard target's stats.
    pub fn borrow_stats(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        catalog: &Catalog<Unit>,
    ) {
        let has_save = self.has(|meaning| matches!(meaning, Save | SavesOn | Roll));
        let has_toughness = self.has(|meaning| meaning == Toughness);
        let is_partial = has_save != has_toughness || (!has_save && self.has(|meaning| meaning == Wounds));
        let (Ok(Some(name)), Some(unit)) =
            (self.target_name(cursor, line), self.named_unit(cursor, line, catalog))
        else {
            return;
        };
        let is_standard =
            NICKNAMES.iter().any(|(target, ..)| unit.name.as_ref() == *target) && unit.weapons.is_empty();
        let ([model], true) = (&unit.models[..], is_partial && is_standard && unit.effects.is_empty()) else {
            return;
        };
        let is_one_model = nickname(cursor, catalog, name).is_some_and(|nickname| nickname.is_one_model);
        let count = if is_one_model && !self.has(|meaning| meaning == Squad) { 1 } else { model.count };
        let mut stats = vec![
            (Models, &[Models, Count, Times][..], count.to_string()),
            (Toughness, &[Toughness], model.toughness.to_string()),
            (Save, &[Save, SavesOn, Roll], model.save.to_string()),
        ];
        stats.extend(model.wounds.map(|wounds| (Wounds, &[Wounds, WoundsLeft][..], wounds.to_string())));
        stats.retain(|(_, given_as, _)| !self.has(|meaning| given_as.contains(&meaning)));
        // `no save` leaves a bare model, and `no armour save` takes only the armour.
        let is_bare = self.phrases.iter().any(is_no_save);
        for (kind, roll) in [("Inv", model.invulnerable), ("FNP", model.feel_no_pain)] {
            let is_given =
                self.all(|meaning| meaning == Protection).any(|given| given.text.starts_with(kind));
            stats.extend(
                roll.filter(|_| !is_given && !is_bare)
                    .map(|roll| (Protection, &[][..], format!("{kind} {roll}+"))),
            );
        }
        if !is_bare {
            stats.extend(model.effects.iter().map(|effect| (Effects, &[][..], effect.to_string())));
        }
        self.phrases.extend(stats.into_iter().map(|(meaning, _, text)| Phrase::new(name, meaning, text)));
        let mut message =
            format!("the stats that are not given are those of the standard target {}", unit.name);
        message += if is_bare { ", without its other defences" } else { "" };
        notes.hint(cursor.span(name), message, "for other stats, write them, as in `10 models T4 3+ 2W`");
    }

    /// `marines T4 3+ 2W` are several, though no number is given.
    fn size_of_plural(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        catalog: &Catalog<Unit>,
        out: &mut Retold<'a>,
    ) -> Result<()> {
        const HELP: &str = "for another number, write it, as in `10 models`";
        let Some(name) = self.target_name(cursor, line)? else { return Ok(()) };
        let is_several = nickname(cursor, catalog, name).is_some_and(|nickname| !nickname.is_one_model);
        if let Some(unit) =
            self.named_unit(cursor, line, catalog).filter(|unit| is_several && unit.model_count() > 1)
        {
            let count = unit.model_count();
            out.push(&(format!("{count}x "), name));
            notes.hint(
                cursor.span(name),
                format!("no number of `{name}` is given, so there are {count}"),
                HELP,
            );
        } else if is_plural(name) {
            notes.hint(cursor.span(name), format!("no number of `{name}` is given, so there is 1"), HELP);
        }
        Ok(())
    }

    /// Whether `word` begins the name in `a T12 2+ 16W siege crawler` or `5 T4 3+ 2W veterans`.
    fn ends_in_name(&self, word: &Phrase) -> bool {
        let [first, between @ .., last] = &self.phrases[..] else { return false };
        let is_stat =
            |phrase: &&Phrase| matches!(phrase.meaning, Toughness | Save | Roll | Wounds | Protection);
        let awaits_noun = first.meaning == Article || (first.meaning == Count && is_plural(last.said));
        awaits_noun
            && last.meaning == Unknown
            && between.iter().skip_while(is_stat).all(|phrase| phrase.meaning == Unknown)
            && word_near(word.said).is_none()
    }

    /// `5 terminators T5 2+ 4++ 3W`.
    pub fn model(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        catalog: &Catalog<Unit>,
        out: &mut Retold<'a>,
    ) -> Result<()> {
        self.allow(cursor, "a model has Toughness, saves and Wounds", |meaning| {
            let is_stat =
                matches!(meaning, Toughness | Save | SavesOn | Roll | Wounds | WoundsLeft | Protection);
            is_stat || matches!(meaning, Count | Models | Times | Effects)
        })?;
        let count = self.one(cursor, "the count", |meaning| matches!(meaning, Count | Models | Times))?;
        // `no save` may have been said of the attack, before any count.
        let is_stat =
            |phrase: &Phrase| matches!(phrase.meaning, Toughness | Save | Roll) && !is_no_save(phrase);
        let mut later = self.phrases.iter().skip_while(|phrase| !is_stat(phrase));
        if let Some(late) = later.find(|phrase| phrase.meaning == Count) {
            return Err(cursor
                .error(late.said, format!("it is not clear what `{}` is", late.said))
                .help("name each stat, as in `10 models T4 Sv3+ W2`"));
        }
        match count {
            Some(count) => out.push(&count.within("", "x ")),
            None => self.size_of_plural(cursor, notes, line, catalog, out)?,
        }
        let mut listed = self.pieces(|meaning| meaning == Effects);
        if let Some(name) = self.target_name(cursor, line)? {
            let keywords: Vec<_> = name.split_whitespace().filter_map(common_keyword).collect();
            let unit = self.named_unit(cursor, line, catalog);
            if keywords.len() < name.split_whitespace().count() {
                // After the stats, an unknown word is more likely an ability than a name.
                let mut later =
                    self.phrases.iter().skip_while(|phrase| !matches!(phrase.meaning, Toughness | With));
                if let Some(word) = later
                    .find(|phrase| phrase.meaning == Unknown)
                    .filter(|word| unit.is_none() && !self.ends_in_name(word))
                {
                    let error = not_understood(cursor, word);
                    return Err(if word_near(word.said).is_some() {
                        error
                    } else {
                        error.help(NAME_OR_ABILITY)
                    });
                }
                if unit.is_none() {
                    self.check_spelling(cursor, RULES_OF_MODELS)?;
                }
                out.push(&(format!("{}: ", quote(&scan::name(name))), name));
                notes.hint(
                    cursor.span(name),
                    format!("`{name}` is read as a name"),
                    "check the target's stats in the answer",
                );
            }
            // A tank is a Vehicle, whatever its stats.
            let of_unit =
                unit.iter().filter_map(|unit| unit.models.first()).flat_map(|model| &model.keywords);
            let mut of_unit: Vec<_> =
                of_unit.filter_map(|keyword| common_keyword(keyword.as_ref())).collect();
            of_unit.retain(|keyword| !keywords.contains(keyword));
            listed.splice(0..0, keywords.into_iter().chain(of_unit).map(|keyword| (keyword.into(), name)));
        }
        let mut stats: Vec<_> =
            self.all(|meaning| meaning == Toughness).map(|stat| stat.within("T", "")).collect();
        stats.extend(
            self.all(|meaning| matches!(meaning, Save | SavesOn | Roll)).map(|save| save.within("Sv", "+")),
        );
        stats.extend(
            self.all(|meaning| matches!(meaning, Wounds | WoundsLeft)).map(|wounds| wounds.within("W", "")),
        );
        stats.extend(self.pieces(|meaning| meaning == Protection));
        out.list("", &stats, " ", "");
        out.list(" [", &listed, ", ", "]");
        Ok(())
    }
}
