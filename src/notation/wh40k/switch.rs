//! What a question switches on or leaves out: `NAME`, `all options`, `as played` and `without NAME`.

use super::effect::read_effect;
use super::effect_list::read_word;
use super::known::AbilityNames;
use super::{Listed, Place};
use crate::error::{Limits, Meaning, Result};
use crate::notation::lex::{after_keyword, is_any};
use crate::notation::scan::{is_quoted, name, split_at_char, split_at_words};
use crate::notation::{Cursor, Notes, joined, quote, quoted, read_alone};
use crate::systems::Name;
use crate::systems::wh40k::{BATTLE_SHOCKED, Effect, Rolled, Start, Switch, Switches};

/// The effect that is printed just as `text` is written.
fn exact_effect(text: &str, limits: &Limits) -> Option<Effect> {
    let (effect, _) = read_alone(text, limits, read_effect).ok()?;
    effect.filter(|effect| is_any(text, &[&effect.to_string()]))
}

/// Whether `word`, from a list in a question, was about abilities.
pub(super) fn read_switch(
    cursor: &Cursor,
    notes: &mut Notes,
    word: &str,
    place: Place,
    abilities: &AbilityNames,
    listed: &mut Listed,
) -> Result<bool> {
    let is_leaving_out = listed.is_leaving_out;
    let found = if place == Place::Target { abilities.find(word) } else { abilities.find_or_core(word) };
    found.iter().for_each(|(name, _)| cursor.means(word, || Meaning::Switch(written_switch(name))));
    match found {
        Some((name, _)) if is_leaving_out => listed.switches.add(Switch::Without(name)),
        Some((name, Start::Off)) => {
            listed.switches.add(Switch::On(name));
            // An option may be named after an effect, which must not lose its meaning.
            listed.effects.extend(exact_effect(word, cursor.limits));
        }
        Some((name, Start::On))
            if place != Place::Target && !matches!(read_effect(cursor, notes, word), Ok(Some(_))) =>
        {
            listed.switches.add(Switch::On(name));
        }
        None if !is_leaving_out && place != Place::Matchup && is_any(word, &[BATTLE_SHOCKED]) => {
            listed.switches.add(Switch::On(Name::new(BATTLE_SHOCKED)));
        }
        None if !is_leaving_out && abilities.general(word).is_some() => {
            cursor.keywords([word]);
            listed.switches.extend(abilities.general(word));
        }
        _ => return several_switches(cursor, notes, word, place, abilities, listed),
    }
    Ok(true)
}

/// `Rally and cover`, or `cover without Drill`. After `without`, a list has only names.
fn several_switches(
    cursor: &Cursor,
    notes: &mut Notes,
    word: &str,
    place: Place,
    abilities: &AbilityNames,
    listed: &mut Listed,
) -> Result<bool> {
    if let Some(rest) = after_keyword(word, "without").filter(|rest| abilities.find_or_core(rest).is_some()) {
        listed.is_leaving_out = true;
        return read_switch(cursor, notes, rest, place, abilities, listed);
    }
    let pieces = split_at_words(word, &["and", "with", "without"]);
    let is_about_abilities =
        |&(before, piece): &(&str, &str)| is_any(before, &["without"]) || abilities.is_switch(piece);
    if pieces.len() > 1 && (listed.is_leaving_out || pieces.iter().any(is_about_abilities)) {
        for (before, piece) in pieces.into_iter().filter(|(_, piece)| !piece.is_empty()) {
            if is_any(before, &["with", "without"]) {
                listed.is_leaving_out = is_any(before, &["without"]);
            }
            if !read_switch(cursor, notes, piece, place, abilities, listed)? {
                read_word(cursor, notes, piece, place, abilities, listed)?;
            }
        }
    } else if listed.is_leaving_out {
        let help = abilities.nearest(word);
        let help = help.unwrap_or("`without` takes the names of abilities; put effects before it".into());
        notes.warn(
            cursor.span(word),
            format!("there is no ability called `{}` to leave out", name(word)),
            help,
        );
        notes.unmodelled.push(format!("without {word}"));
    } else {
        return Ok(false);
    }
    Ok(true)
}

pub(crate) fn written_switch(name: &Name) -> String {
    let text = quote(name);
    let reads_as_more = split_at_char(&text, |c| c == ',').len() > 1
        || (!is_quoted(&text) && exact_effect(&text, &Limits::default()).is_some());
    if reads_as_more { quoted(name.as_ref()) } else { text }
}

impl Switches {
    fn switched_on(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|switch| match switch {
            Switch::On(name) => Some(written_switch(name)),
            Switch::AllOptions => Some("all options".into()),
            Switch::AsPlayed => Some("as played".into()),
            Switch::TurnByTurn => Some("turn by turn".into()),
            Switch::Rolled(count, Rolled::Either) => Some(format!("rolled {count}")),
            Switch::Rolled(count, Rolled::Slain) => Some(format!("rolled {count} slain")),
            Switch::Rolled(count, Rolled::Damage) => Some(format!("rolled {count} damage")),
            Switch::CommandPoints(points) => Some(format!("{points} CP")),
            Switch::Played(_) | Switch::Without(_) | Switch::Off(_) => None,
        })
    }

    fn names_left_out(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().filter(|switch| matches!(switch, Switch::Without(_))).filter_map(Switch::name)
    }

    fn left_out(&self) -> Option<String> {
        let names = joined(self.names_left_out().map(quote), ", ");
        (!names.is_empty()).then(|| format!("without {names}"))
    }

    /// For a heading, where each must read well after `with`.
    pub(crate) fn after_with(&self) -> impl Iterator<Item = String> {
        self.switched_on().chain(self.names_left_out().map(|name| format!("{name} left out")))
    }

    /// As the last items of a list.
    pub(crate) fn items(&self) -> impl Iterator<Item = String> {
        self.switched_on().chain(self.left_out())
    }

    /// ` with a, b without c`, where `a` is one of the `effects`.
    pub(crate) fn ending(&self, effects: &[Effect]) -> String {
        let with = joined(effects.iter().map(Effect::to_string).chain(self.switched_on()), ", ");
        let with = (!with.is_empty()).then(|| format!("with {with}"));
        with.into_iter().chain(self.left_out()).map(|part| format!(" {part}")).collect()
    }
}
