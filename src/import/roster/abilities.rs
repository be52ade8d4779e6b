//! Abilities and rules in words, and the lists of those that are not applied.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::name_or;
use super::tree::Node;
use super::weapons::is_weapon;
use crate::notation::pattern;
use crate::systems::{Name, fold};

pub(super) struct Ability {
    pub name: Name,
    /// Folded, and without markup.
    pub text: String,
    pub source: Source,
}

#[derive(PartialEq)]
pub(super) enum Source {
    /// A core or army rule, which is linked by name wherever it is mentioned.
    Rule,
    Ability,
    /// A profile of another type, such as one of several aspects to pick from.
    Other,
}

static TOUCHES_ODDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\[|\b(attacks?|hits?|wounds?|damage|armour penetration|ap|saves?|saving throws?|sv|insv|strength|toughness|skill|bs|ws|weapons?|critical|cover|stealth|feel no pain)\b",
    )
});

/// Core rules whose text speaks of attacks, but which change no odds of one.
const HARMLESS: [&str; 10] = [
    "leader",
    "support",
    "deadly demise",
    "deep strike",
    "firing deck",
    "fights first",
    "lone operative",
    "infiltrators",
    "scouts",
    "transport",
];

/// Those on one node. The rules beside a weapon only explain its keywords.
pub(super) fn of(node: &Node) -> Vec<Ability> {
    let ability = |node: &Node, text: &str, source| Ability {
        name: name_or(node.name(), "Ability"),
        text: fold(&text.replace("**", "").replace("^^", "")),
        source,
    };
    let is_weapon_holder = node.get("type") == "upgrade" && node.list("profiles").any(is_weapon);
    let rules = node
        .list("rules")
        .filter(|rule| !is_weapon_holder && rule.get("hidden") != "true")
        .map(|rule| ability(rule, rule.text(), Source::Rule));
    let in_words = node
        .list("profiles")
        .filter(|profile| !is_weapon(profile) && profile.characteristic(&["T"]).is_none())
        .map(|profile| {
            let text = profile.list("characteristics").map(Node::text).collect::<Vec<_>>().join(" ");
            ability(
                profile,
                &text,
                if profile.get("typeName") == "Abilities" { Source::Ability } else { Source::Other },
            )
        });
    in_words.chain(rules).collect()
}

impl Ability {
    /// Whether it is a rule that is there because one of its `neighbours` mentions it, and says when it holds.
    pub fn restates(&self, neighbours: &[Self]) -> bool {
        let name = self.name.key().trim_end_matches('*');
        self.source == Source::Rule
            && neighbours.iter().any(|other| other.source != Source::Rule && other.text.contains(name))
            && (name.starts_with("feel no pain") || name == "stealth" || other_keyword(name))
    }

    pub fn is_named_as_a_defence(&self) -> bool {
        ["invulnerable save", "feel no pain"].iter().any(|start| self.name.key().starts_with(start))
    }
}

/// Whether a rule is one of the weapon abilities, linked only to explain it.
fn other_keyword(name: &str) -> bool {
    let spellings = crate::systems::wh40k::VOCABULARY.iter().flat_map(|entry| entry.spellings);
    spellings
        .map(|spelling| fold(spelling.split('{').next().unwrap_or_default()))
        .any(|words| !words.is_empty() && name.starts_with(&words))
}

/// By name, each once.
#[derive(Default)]
pub(super) struct Unapplied {
    /// Those that may change the odds.
    pub mattering: Vec<Name>,
    pub others: Vec<Name>,
}

impl Unapplied {
    pub fn add(&mut self, ability: &Ability) {
        let name = ability.name.key();
        let is_harmless = HARMLESS.iter().any(|rule| {
            name.strip_prefix(rule)
                .is_some_and(|rest| !rest.contains(|c: char| c.is_alphabetic() && c != 'd'))
        });
        let matters = !is_harmless
            && (ability.text.is_empty()
                || TOUCHES_ODDS.is_match(&ability.text)
                || TOUCHES_ODDS.is_match(name));
        push_new(if matters { &mut self.mattering } else { &mut self.others }, ability.name.clone());
    }

    pub fn matters(&mut self, what: &str) {
        push_new(&mut self.mattering, name_or(what, ""));
    }
}

fn push_new(names: &mut Vec<Name>, name: Name) {
    // Repeats come close together, and looking no further back keeps this linear.
    if !names.iter().rev().take(200).any(|known| *known == name) {
        names.push(name);
    }
}
