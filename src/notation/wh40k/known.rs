//! The names that a question may use.

use std::collections::BTreeMap;

use super::written_switch;
use crate::error::{Help, nearest};
use crate::notation::english::wh40k::names::Spoken;
use crate::notation::lex::{after_keyword, is_any, trim};
use crate::notation::scan::{name, outside};
use crate::notation::{Catalog, quote};
use crate::systems::Name;
use crate::systems::wh40k::{
    Ability, COMMAND_RE_ROLL, Condition, Effect, GRENADES, MOST_COMMAND_POINTS, Rolled, SHARED_STATES, Start,
    Switch, Unit,
};

/// The switches that are no ability's. A name in a file beats them.
const GENERAL: [(&str, Switch); 3] = [
    ("all options", Switch::AllOptions),
    ("as played", Switch::AsPlayed),
    ("turn by turn", Switch::TurnByTurn),
];

#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub catalog: &'a Catalog<Unit>,
    pub abilities: &'a AbilityNames,
}

/// The names of abilities and switches, by their keys. One that starts off is a switch.
#[derive(Default)]
pub(crate) struct AbilityNames(BTreeMap<String, (Name, Start)>);

impl AbilityNames {
    pub fn add_unit(&mut self, unit: &Unit) {
        let of_models = unit.models.iter().flat_map(|model| &model.effects);
        let of_weapons = unit.all_weapons().flat_map(|weapon| &weapon.effects);
        self.add_switches(unit.effects.iter().chain(&unit.grants).chain(of_models).chain(of_weapons));
        self.add_abilities(&unit.abilities);
        self.add_abilities(&unit.of_army);
    }

    pub fn add_abilities(&mut self, abilities: &[Ability]) {
        for ability in abilities {
            self.add(&ability.name, ability.start);
            self.add_switches(ability.effects());
        }
    }

    /// Adds each `when NAME` in a question that is still to be read, since its `with NAME` is read first.
    pub fn add_question(&mut self, question: &str) {
        for piece in question.split(':').skip(1) {
            if let Some(rest) = after_keyword(trim(piece), "when") {
                let end = outside(rest).find(|&(_, c)| ",;]}".contains(c)).map_or(rest.len(), |(at, _)| at);
                self.add(&name(trim(&rest[..end])), Start::Off);
            }
        }
    }

    fn add_switches<'a>(&mut self, effects: impl Iterator<Item = &'a Effect>) {
        for condition in effects.flat_map(|effect| &effect.conditions) {
            if let Condition::Switch(name) = condition {
                self.add(name, Start::Off);
            }
        }
    }

    fn add(&mut self, name: &Name, start: Start) {
        let known = self.0.entry(name.key().into()).or_insert((name.clone(), start));
        if start == Start::Off {
            known.1 = start;
        }
    }

    /// Few players type the `!` that ends a battle cry.
    pub(super) fn find(&self, text: &str) -> Option<(Name, Start)> {
        let written = name(text);
        let shared =
            || shared_states().chain([COMMAND_RE_ROLL]).find(|state| is_any(written.as_ref(), &[state]));
        self.0
            .get(written.key())
            .or(self.0.get(&format!("{}!", written.key())))
            .cloned()
            .or_else(|| Some((Name::new(shared()?), Start::Off)))
    }

    /// The same, with the names that could also be a keyword or a weapon's.
    pub(super) fn find_or_core(&self, text: &str) -> Option<(Name, Start)> {
        let core = || GRENADES.into_iter().find(|name| is_any(text, &[name]));
        self.find(text).or_else(|| Some((Name::new(core()?), Start::Off)))
    }

    /// The one switch whose name has these words, as the notation takes it.
    pub(crate) fn by_words(&self, words: &str) -> Option<String> {
        let switches =
            self.0.values().filter(|(_, start)| *start == Start::Off).map(|(name, _)| (name, name));
        if let [only] = Spoken::new(words).among(switches)[..] { Some(written_switch(only)) } else { None }
    }

    /// `all options`, `as played`, `turn by turn`, `rolled 2` or `2 CP`.
    pub(crate) fn general(&self, text: &str) -> Option<Switch> {
        let named = GENERAL.into_iter().find(|(words, _)| is_any(text, &[words]));
        let switch = named.map(|(_, switch)| switch).or_else(|| rolled(text));
        let switch = switch.or_else(|| command_points(text).map(Switch::CommandPoints))?;
        self.find(text).is_none().then_some(switch)
    }

    pub(crate) fn is_switch(&self, text: &str) -> bool {
        self.general(text).is_some() || matches!(self.find(text), Some((_, Start::Off)))
    }

    /// A suggestion for an unknown word.
    pub(super) fn nearest(&self, word: &str) -> Option<Help> {
        let start = format!("{} with ", name(word).key());
        if let Some((longer, _)) = self.0.values().find(|(name, _)| name.key().starts_with(&start)) {
            return Some(format!("put its name in quotes, as in `{}`", quote(longer)).into());
        }
        let names = self.0.values().map(|(name, _)| name.as_ref());
        let (name, likeness) =
            nearest(word, names.chain(shared_states()).chain(GENERAL.map(|(words, _)| words)))?;
        (likeness >= 0.7).then(|| Help::meant(name))
    }
}

/// From `2 CP`.
pub(crate) fn command_points(text: &str) -> Option<u8> {
    let (count, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let count = count.parse().ok().filter(|count| *count <= MOST_COMMAND_POINTS);
    count.filter(|_| is_any(trim(unit), &["CP", "CPs", "command point", "command points"]))
}

fn rolled(text: &str) -> Option<Switch> {
    let rest = after_keyword(text, "rolled")?;
    let (count, what) = rest.split_once(' ').unwrap_or((rest, ""));
    let what = match &*trim(what).to_lowercase() {
        "" => Rolled::Either,
        "slain" => Rolled::Slain,
        "damage" => Rolled::Damage,
        _ => return None,
    };
    Some(Switch::Rolled(count.parse().ok()?, what))
}

fn shared_states<'a>() -> impl Iterator<Item = &'a str> {
    SHARED_STATES.iter().map(|&(state, _)| state)
}
