//! What a question switches on or leaves out: `NAME`, `all options` and `without NAME`.

use std::collections::BTreeMap;

use super::effect::read_effect;
use super::effect_list::read_word;
use super::slips::{is_common_keyword, keyword_near};
use super::{Listed, Place};
use crate::error::{Help, Limits, Result, nearest};
use crate::notation::lex::{after_keyword, is_any, trim};
use crate::notation::scan::{is_quoted, name, outside, split_at_char, split_at_words};
use crate::notation::{Cursor, Notes, joined, quote, quoted, read_alone};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Effect, Rule, SHARED_STATES, Start, Switch, Switches, Test};

/// The abilities and switches that have been read. One that starts off is a switch.
#[derive(Clone, Default)]
pub(crate) struct AbilityNames(BTreeMap<String, (Name, Start)>);

impl AbilityNames {
    /// Few players type the `!` that ends a battle cry.
    fn find(&self, text: &str) -> Option<(Name, Start)> {
        let written = name(text);
        let shared = || shared_states().find(|state| is_any(written.as_ref(), &[state]));
        self.0
            .get(written.key())
            .or(self.0.get(&format!("{}!", written.key())))
            .cloned()
            .or_else(|| Some((Name::new(shared()?), Start::Off)))
    }

    pub(crate) fn is_switch(&self, text: &str) -> bool {
        is_any(text, &["all options"]) || matches!(self.find(text), Some((_, Start::Off)))
    }

    /// A suggestion for an unknown word.
    pub(super) fn nearest(&self, word: &str) -> Option<Help> {
        let start = format!("{} with ", name(word).key());
        if let Some((longer, _)) = self.0.values().find(|(name, _)| name.key().starts_with(&start)) {
            return Some(format!("put its name in quotes, as in `{}`", quote(longer)).into());
        }
        let names = self.0.values().map(|(name, _)| name.as_ref());
        let (name, likeness) = nearest(word, names.chain(shared_states()).chain(["all options"]))?;
        (likeness >= 0.7).then(|| Help::meant(name))
    }
}

fn shared_states<'a>() -> impl Iterator<Item = &'a str> {
    SHARED_STATES.iter().map(|&(state, _)| state)
}

/// The effect that is printed just as `text` is written.
fn exact_effect(text: &str, limits: &Limits) -> Option<Effect> {
    let (effect, _) =
        read_alone(text, limits, |cursor, notes, text| read_effect(cursor, notes, text)).ok()?;
    effect.filter(|effect| is_any(text, &[&effect.to_string()]))
}

pub(super) fn learn_ability(cursor: &Cursor, notes: &mut Notes, name: &Name, start: Start) {
    let known = notes.abilities.0.entry(name.key().into()).or_insert((name.clone(), start));
    if start == Start::Off {
        known.1 = start;
    }
}

/// Remembers the switches and keywords that an effect waits for.
pub(super) fn learn_conditions(cursor: &Cursor, notes: &mut Notes, at: &str, effect: &Effect) {
    for condition in &effect.conditions {
        match condition {
            Condition::Switch(name) => learn_ability(cursor, notes, name, Start::Off),
            // Datasheets name all sorts of foes with Anti.
            Condition::Target(_) if matches!(effect.rule, Rule::Anti(_)) => {}
            Condition::Target(test) | Condition::Attacker(test) => note_keywords(cursor, notes, at, test),
            _ => {}
        }
    }
}

/// A slip for a common keyword has had its warning.
pub(super) fn note_keywords(cursor: &Cursor, notes: &mut Notes, at: &str, test: &Test) {
    for keyword in test.keywords() {
        if !is_common_keyword(keyword.as_ref()) && keyword_near(keyword.as_ref()).is_none() {
            notes.rare_keywords.push((keyword.clone(), cursor.span(at)));
        }
    }
}

/// A question's own `when NAME` may come after the `with NAME` that is read first.
pub(crate) fn learn_switches(cursor: &Cursor, notes: &mut Notes, question: &str) {
    for piece in question.split(':').skip(1) {
        if let Some(rest) = after_keyword(trim(piece), "when") {
            let end = outside(rest).find(|&(_, c)| ",;]".contains(c)).map_or(rest.len(), |(at, _)| at);
            learn_ability(cursor, notes, &name(trim(&rest[..end])), Start::Off);
        }
    }
}

/// Whether `word`, from a list in a question, was about abilities.
pub(super) fn read_switch(
    cursor: &Cursor,
    notes: &mut Notes,
    word: &str,
    place: Place,
    listed: &mut Listed,
) -> Result<bool> {
    let is_leaving_out = listed.is_leaving_out;
    match notes.abilities.find(word) {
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
        None if is_any(word, &["all options"]) && !is_leaving_out => listed.switches.add(Switch::AllOptions),
        _ => return several_switches(cursor, notes, word, place, listed),
    }
    Ok(true)
}

/// `Rally and cover`, or `cover without Drill`. After `without`, a list has only names.
fn several_switches(
    cursor: &Cursor,
    notes: &mut Notes,
    word: &str,
    place: Place,
    listed: &mut Listed,
) -> Result<bool> {
    if let Some(rest) = after_keyword(word, "without").filter(|rest| notes.abilities.find(rest).is_some()) {
        listed.is_leaving_out = true;
        return read_switch(cursor, notes, rest, place, listed);
    }
    let pieces = split_at_words(word, &["and", "with", "without"]);
    let is_about_abilities =
        |&(before, piece): &(&str, &str)| is_any(before, &["without"]) || notes.abilities.is_switch(piece);
    if pieces.len() > 1 && (listed.is_leaving_out || pieces.iter().any(is_about_abilities)) {
        for (before, piece) in pieces.into_iter().filter(|(_, piece)| !piece.is_empty()) {
            if is_any(before, &["with", "without"]) {
                listed.is_leaving_out = is_any(before, &["without"]);
            }
            if !read_switch(cursor, notes, piece, place, listed)? {
                read_word(cursor, notes, piece, place, listed)?;
            }
        }
    } else if listed.is_leaving_out {
        let help = notes.abilities.nearest(word);
        let help = help.unwrap_or("`without` takes the names of abilities; put effects before it".into());
        notes.warn(
            cursor.span(word),
            format!("there is no ability called `{}` to leave out", name(word)),
            help,
        );
        notes.unknown.push(format!("without {word}"));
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
            Switch::Without(_) => None,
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
    pub(in crate::notation) fn items(&self) -> impl Iterator<Item = String> {
        self.switched_on().chain(self.left_out())
    }

    /// ` with a, b without c`, where `a` is one of the `effects`.
    pub(crate) fn ending(&self, effects: &[Effect]) -> String {
        let with = joined(effects.iter().map(Effect::to_string).chain(self.switched_on()), ", ");
        let with = (!with.is_empty()).then(|| format!("with {with}"));
        with.into_iter().chain(self.left_out()).map(|part| format!(" {part}")).collect()
    }
}
