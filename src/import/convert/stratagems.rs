//! A detachment's stratagems as lines of its army.

use super::abilities::read_rules;
use crate::import::readings::{self, Digest};
use crate::import::store::{Stratagem, Turn, key};
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Clause, Limit, MOST_COMMAND_POINTS, Reach, Start, Tag, Test};

/// One that touches no dice, or that no unit with these `keywords` can use, has none. One that is not understood has a line with no effects.
pub(super) fn lines(stratagem: &Stratagem, keywords: &[Name]) -> Vec<Ability> {
    let mut source = stratagem.ability.ability();
    let of_text = || readings::of(Digest::of(&source.text), source.name.as_ref());
    let entry = source.reading.or_else(|| of_text().filter(|_| !source.text.is_empty()));
    // Some sources have every name in capitals.
    let spelt = entry.map(|entry| entry.name).filter(|name| key(name) == key(source.name.as_ref()));
    source.name = Name::new(&spelt.map_or_else(|| in_title_case(source.name.as_ref()), String::from));
    // What the player pasted has its lines, and the player has seen them.
    let is_unchecked = entry.is_none() && source.lines.is_none();

    let outcome = read_rules(&[&source], keywords).remove(0);
    let mut lines = Vec::from_iter(outcome.lines.into_iter().filter(Ability::is_modelled));
    if lines.is_empty() && !outcome.left_out.is_empty() {
        lines.push(Ability::new(source.name.clone(), Start::Off, Vec::new()));
    }
    for line in &mut lines {
        let is_a_reply = stratagem.turn == Turn::Opponents && line.effects().any(|it| !it.rule.is_defence());
        let tag = if is_unchecked && line.is_modelled() {
            Some(Tag::Unchecked)
        } else {
            is_a_reply.then_some(Tag::NowAndThen)
        };
        line.tag = line.tag.filter(|tag| *tag != Tag::AsPlayed).or(tag);
        (line.name, line.start) = (source.name.clone(), Start::Off);
        line.limit = Some(Limit::Stratagem(stratagem.command_points.min(MOST_COMMAND_POINTS.into()) as u8));
        for clause in &mut line.clauses {
            clause.reach = match &clause.reach {
                Reach::Army(Some(test)) | Reach::RestOfArmy(Some(test)) => Reach::Army(Some(test.clone())),
                _ => Reach::Army(users(stratagem)),
            };
        }
    }
    let has_a_user = |it: &Clause| !matches!(&it.reach, Reach::Army(Some(test)) if !test.negated && !test.passes(keywords));
    lines.retain(|line| line.clauses.iter().all(has_a_user));
    lines
}

/// Who may use it, as its source says.
fn users(Stratagem { all_keywords, any_keywords, barred_keywords, .. }: &Stratagem) -> Option<Test> {
    let names = |one: Option<&String>| Vec::from_iter(all_keywords.iter().chain(one).map(|it| Name::new(it)));
    Some(match (&all_keywords[..], &any_keywords[..], &barred_keywords[..]) {
        ([], [], []) => return None,
        ([], [], barred) => Test { negated: true, ..Test::any(barred.iter().map(String::as_str)) },
        (_, [], _) => Test { any_of: vec![names(None)], negated: false },
        (_, any, _) => Test { any_of: any.iter().map(Some).map(names).collect(), negated: false },
    })
}

fn in_title_case(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.into();
    }
    let word = |word: &str| {
        word.chars().take(1).chain(word.chars().skip(1).flat_map(char::to_lowercase)).collect::<String>()
    };
    name.split_inclusive([' ', '-']).map(word).collect()
}
