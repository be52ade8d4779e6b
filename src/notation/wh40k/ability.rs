//! Reading `ability`, `option`, `stratagem` and `mark` lines.

use super::Place;
use super::advice::{check_keywords, note_conditions, note_keywords};
use super::condition::keyword_test;
use super::effect::read_effect;
use super::effect_list::read_effects;
use super::known::command_points;
use super::line::is_model_or_weapon;

use crate::error::{Limits, Meaning, Result};

use crate::notation::brackets::split_brackets;
use crate::notation::dice::{Rolls, is_expression};
use crate::notation::english::wh40k::prose::{Context, Owner, Reading, read_ability};
use crate::notation::lex::{after_keyword, first_word, is_any, is_space, through, trim};
use crate::notation::scan::{is_quoted, name, outside, split_at_char, split_at_words, split_once, unquote};
use crate::notation::{Cursor, Notes, Versus, read_alone, rpg};
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Clause, Limit, MOST_COMMAND_POINTS, Reach, Start, Tag};

const KEYWORDS: [(&str, Keyword); 4] = [
    ("ability", Keyword::Ability),
    ("option", Keyword::Option),
    ("stratagem", Keyword::Stratagem),
    ("mark", Keyword::Mark),
];
const TAGS: [Tag; 3] = [Tag::AsPlayed, Tag::Unchecked, Tag::NowAndThen];

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Ability,
    Option,
    Stratagem,
    Mark,
}

/// A line's keyword, its name, and what follows the colon.
fn cut(text: &str) -> Option<(Keyword, &str, &str)> {
    let (head, body) = split_once(text, ':')?;
    let (keyword, name) =
        KEYWORDS.iter().find_map(|&(word, keyword)| Some((keyword, after_keyword(head, word)?)))?;
    // A pasted rule may be called `Mark the Foe` or `Stratagem Master`, and has a sentence after that.
    let has_effects = || {
        let is_for = |who: &str| {
            reach(who).is_some() || who.split(is_space).filter(|word| is_lower_case(word)).count() < 2
        };
        split_reach(body).is_some_and(|(who, _)| is_for(who)) && body.trim_end_matches('.').ends_with(']')
    };
    let is_meant = match keyword {
        Keyword::Ability | Keyword::Option => true,
        Keyword::Stratagem => {
            has_effects() || name.match_indices(')').any(|(at, _)| split_cost(&name[..=at]).is_some())
        }
        Keyword::Mark => has_effects() && !["of", "the"].contains(&first_word(name)),
    };
    let is_apart = !name.is_empty() && head[..head.len() - name.len()].ends_with(is_space);
    (is_meant && is_apart).then_some((keyword, name, body))
}

fn is_lower_case(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !word.contains(char::is_uppercase)
}

/// A name, and the cost in `(1 CP)` after it.
fn split_cost(text: &str) -> Option<(&str, u8)> {
    let (name, cost) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((trim(name), command_points(trim(cost))?))
}

/// A weapon, a model or a unit may have a name that starts with `Option`, in a unit or in a question.
pub(crate) fn is_ability_line(text: &str, limits: &Limits) -> bool {
    let Some((_, name, body)) = cut(text) else { return false };
    let stats = split_at_words(body, &["vs", "vs.", "versus", "and", "then", "in"])[0].1;
    let has_numbers = outside(through(text, text, stats)).any(|(_, c)| c.is_numeric());
    let attacks = split_once(stats, '@').map(|(attacks, _)| attacks.rsplit(']').next().unwrap_or(attacks));
    let is_stats = attacks.is_some_and(|attacks| is_expression(trim(attacks), &Rolls::default(), limits))
        || (has_numbers && is_model_or_weapon(through(text, text, stats), limits))
        || (rpg::is_stats(stats, limits) && !body.ends_with('.'));
    !is_stats && !Versus::is_in(name) && split_once(name, '@').is_none()
}

fn reach(text: &str) -> Option<Reach> {
    let test =
        |keywords: &str| if keywords.is_empty() { Some(None) } else { keyword_test(keywords).map(Some) };
    if let Some(keywords) = after_keyword(text, "army") {
        test(keywords).map(Reach::Army)
    } else if let Some(keywords) = after_keyword(text, "rest of army") {
        test(keywords).map(Reach::RestOfArmy)
    } else if is_any(text, &["unit"]) {
        Some(Reach::Unit)
    } else if is_any(text, &["led unit"]) {
        Some(Reach::LedUnit)
    } else {
        text.is_empty().then_some(Reach::Own)
    }
}

/// What comes before the first square bracket, and the rest.
fn split_reach(body: &str) -> Option<(&str, &str)> {
    let (at, _) = outside(body).find(|&(_, c)| c == '[')?;
    Some((trim(&body[..at]), &body[at..]))
}

/// One ability as it was written, and what came of it.
pub(crate) struct ReadAbility {
    pub name: Name,
    /// Empty if it was written as effects.
    pub text: String,
    pub reading: Reading,
}

/// The lines that it comes to, and how it was read. `text` is one that [`is_ability_line`].
pub(crate) fn read_ability_line(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    owner: Owner,
) -> Result<(Vec<Ability>, ReadAbility)> {
    let Some((keyword, written, body)) = cut(text).filter(|(.., body)| !body.is_empty()) else {
        return Err(cursor
            .error(text, "this ability has no effects")
            .help("write them after the colon, as in `ability Drill: [+1 to hit]`"));
    };
    let head = split_brackets(cursor, written)?;
    let start = if keyword == Keyword::Ability { Start::On } else { Start::Off };
    let (one_of, tag, limit) = read_tags(cursor, notes, &head.lists, start)?;
    let called = head.single(cursor, written)?;
    let (called, limit) = match (keyword, split_cost(called)) {
        (Keyword::Stratagem, Some((called, cost))) => (called, Some(Limit::Stratagem(cost))),
        (Keyword::Stratagem, None) => {
            let help = format!("write it after the name, as in `(1 CP)`, up to {MOST_COMMAND_POINTS}");
            return Err(cursor.error(written, "a stratagem needs its cost").help(help));
        }
        (Keyword::Mark, _) => (called, Some(Limit::Mark)),
        _ => (called, limit),
    };
    cursor.keywords([first_word(text)]);
    cursor.means(called, || Meaning::Label);
    let name = name(called);
    if name.key().is_empty() {
        return Err(cursor.error(written, "a name is missing"));
    }

    if let Some(clause) =
        read_clause(cursor, notes, body, matches!(keyword, Keyword::Stratagem | Keyword::Mark))?
    {
        let lines = vec![Ability { one_of, tag, limit, ..Ability::new(name.clone(), start, vec![clause]) }];
        let reading = Reading::new(lines.clone(), Vec::new());
        return Ok((lines, ReadAbility { name, text: String::new(), reading }));
    }
    let context = Context { start, owner, ..Context::default() };
    let (mut lines, mut read) = ability_in_words(cursor, notes, &name, &unquote(body), context, body);
    if !lines.iter().any(Ability::is_modelled) && is_mistyped(cursor, notes, body) {
        read.reading = Reading::new(Vec::new(), vec![unquote(body)]);
        lines = vec![Ability { text: Some(unquote(body)), ..Ability::new(name, start, Vec::new()) }];
    }
    for line in lines.iter_mut().chain(&mut read.reading.abilities) {
        line.one_of.clone_from(&one_of);
        (line.tag, line.limit) = (tag.or(line.tag), limit.or(line.limit));
    }
    Ok((lines, read))
}

/// The set, the tag and the limit in the square brackets after a name.
fn read_tags(
    cursor: &Cursor,
    notes: &mut Notes,
    lists: &[&str],
    start: Start,
) -> Result<(Option<Name>, Option<Tag>, Option<Limit>)> {
    let (mut one_of, mut tag, mut limit) = (None, None, None);
    for item in lists.iter().flat_map(|list| split_at_char(list, |c| c == ',')) {
        if let Some(set) = after_keyword(item, "one of") {
            one_of = Some(name(set));
        }
        let found = TAGS.into_iter().find(|tag| is_any(item, &[tag.word()]));
        let limited = [Limit::OneUnit, Limit::OneTarget].into_iter().find(|it| is_any(item, &[it.word()]));
        let Some(word) = found.map(Tag::word).or(limited.map(Limit::word)) else { continue };
        if start == Start::On {
            let message = format!("an `ability` is always on, so `{word}` changes nothing");
            notes.warn(cursor.span(item), message, "start the line with `option`");
            continue;
        }
        (tag, limit) = match (tag, found) {
            (Some(Tag::AsPlayed), Some(Tag::Unchecked)) | (Some(Tag::Unchecked), Some(Tag::AsPlayed)) => {
                return Err(cursor
                    .error(item, "an unchecked option is never part of `as played`")
                    .help("check it against its rule, and then take out `unchecked`"));
            }
            (Some(earlier), Some(later)) if earlier != later => {
                return Err(cursor
                    .error(item, format!("an option is `{}` or `{word}`, and not both", earlier.word())));
            }
            _ => (found.or(tag), limited.or(limit)),
        };
    }
    Ok((one_of, tag, limit))
}

/// The lines that a rule in words comes to, and one with no effects for what was left out of them.
pub(crate) fn ability_in_words(
    cursor: &Cursor,
    notes: &mut Notes,
    name: &Name,
    text: &str,
    context: Context,
    at: &str,
) -> (Vec<Ability>, ReadAbility) {
    let reading = read_ability(name, text, context);
    let Reading { mut abilities, left_out, .. } = reading.clone();

    for ability in &abilities {
        let switches =
            ability.effects().filter(|effect| effect.conditions.iter().any(|it| it.switch().is_some()));
        switches.for_each(|effect| note_conditions(cursor, notes, at, effect));
    }
    if abilities.is_empty() || !left_out.is_empty() {
        let rest = if abilities.is_empty() { text.into() } else { left_out.join(" ") };
        let text = (!left_out.is_empty()).then_some(rest);
        abilities.push(Ability { text, ..Ability::new(name.clone(), context.start, Vec::new()) });
    }
    (abilities, ReadAbility { name: name.clone(), text: text.into(), reading })
}

/// For a line of a unit that starts as an ability does, and is not one.
pub(super) fn check_not_ability(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<()> {
    if !KEYWORDS[..2].iter().any(|(keyword, _)| after_keyword(text, keyword).is_some()) {
        return Ok(());
    }
    match cut(text) {
        Some((.., body)) if split_at_words(body, &["mortal"]).len() > 1 => notes.hint(
            cursor.span(text),
            "this is read as a weapon, so it always attacks",
            "for an ability, put the mortal wounds in square brackets",
        ),
        None if split_once(text, ':').is_none()
            && text.ends_with(']')
            && !is_model_or_weapon(text, cursor.limits) =>
        {
            return Err(cursor
                .error(text, "an ability needs a name and a colon")
                .help("write it as in `ability Drill: [+1 to hit]`"));
        }
        _ => {}
    }
    Ok(())
}

/// `None` if it is a rule in words. One that `is_for_the_army` need not say so.
fn read_clause(
    cursor: &Cursor,
    notes: &mut Notes,
    body: &str,
    is_for_the_army: bool,
) -> Result<Option<Clause>> {
    let Some((who, rest)) = split_reach(body) else { return Ok(None) };
    let reach = match reach(who) {
        Some(Reach::Own) if is_for_the_army => Some(Reach::Army(None)),
        None if is_for_the_army => keyword_test(who).map(|test| Reach::Army(Some(test))),
        reach => reach,
    };
    let Some(reach) = reach else { return Ok(None) };
    let mut lists = Vec::new();
    for (_, choice) in split_at_words(rest, &["or"]) {
        match split_brackets(cursor, choice) {
            Ok(parts) if matches!(parts.plain[..], [] | ["."]) && !parts.lists.is_empty() => {
                lists.push(parts.lists);
            }
            Err(error) if !body.ends_with('.') => return Err(error),
            _ => return Ok(None),
        }
    }
    if let Reach::Army(Some(test)) | Reach::RestOfArmy(Some(test)) = &reach {
        check_keywords(cursor, notes, who, &Vec::from_iter(test.keywords().cloned()));
        note_keywords(cursor, notes, who, test);
    }
    let choices =
        lists.iter().map(|lists| Ok(read_effects(cursor, notes, lists, Place::Ability, true)?.effects));
    Ok(Some(Clause { reach, choices: choices.collect::<Result<_>>()? }))
}

/// Whether text was more likely meant as effects, of which it warns.
fn is_mistyped(cursor: &Cursor, notes: &mut Notes, body: &str) -> bool {
    let is_short = |who: &str| who.split(is_space).count() <= 2;
    let first = split_at_char(body, |c| c == ',')[0];
    let is_effect = |cursor: &Cursor, notes: &mut Notes, text: &str| read_effect(cursor, notes, text);
    let help = match split_reach(body) {
        _ if is_quoted(body) || body.ends_with('.') => return false,
        Some((who, _)) if is_short(who) => {
            "before the brackets may come `unit`, `led unit` or `army`, and between them `or`"
        }
        None if matches!(read_alone(first, cursor.limits, is_effect), Ok((Some(_), _))) => {
            "put its effects in square brackets"
        }
        _ => return false,
    };
    notes.warn(cursor.span(body), "this is read as a rule in words, so it changes nothing", help);
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Source;
    use crate::notation::wh40k::{ReadUnit, read_unit};
    use crate::notation::{Entry, outline, read_heading};
    use crate::systems::wh40k::Unit;

    fn unit(text: &str) -> Unit {
        let limits = Limits::default();
        let entries = outline(Source::span(None, text).lines(), &limits).unwrap();
        let [Entry::Unit(block)] = &entries[..] else { panic!("{text}") };
        let heading = read_heading(&block.heading, &limits).unwrap();
        let (ReadUnit { unit, .. }, notes) = read_unit(&heading, block, &[], &limits);
        assert!(notes.errors.is_empty() && notes.warnings.is_empty(), "{text}");
        unit
    }

    #[test]
    fn abilities_print_back() {
        let read = unit(
            "unit A
            ability Pact: unit [Lethal Hits] or [Sustained Hits 1: when Dusk, cover]
            option \"Fire: at will\": army Infantry & Psyker/Mounted [+1 to hit]
            ability Pact: led unit [+1 A: chosen weapon]
            option Old Hand: Wins any roll-off vs a foe within 6\".
            ability Odd: \"[Heavy] # and more\"",
        );
        assert_eq!(read.abilities.iter().filter(|ability| ability.is_modelled()).count(), 3);
        assert_eq!(read.abilities.len(), 5);
        assert_eq!(unit(&read.to_string()), read);
    }

    #[test]
    fn stratagems_and_marks_print_back() {
        let lines = [
            "stratagem Focus Fire (1 CP): [re-roll hits]",
            "stratagem Hard Rounds (2 CP) [now and then]: Vehicle/Monster [+1 to wound]",
            "mark Quarry [as played]: rest of army [re-roll hits]",
            "mark \"the Hunt\": [+1 to hit]",
            "option Blessing [one unit]: army Vehicle [+1 to hit]",
            "option Flare [as played, one target]: army [Ignores Cover]",
        ];
        let read = unit(&format!("unit A\n{}", lines.join("\n")));
        assert_eq!(Vec::from_iter(read.abilities.iter().flat_map(Ability::lines)), lines);
        assert_eq!(
            unit("unit A\nSTRATAGEM Focus Fire (1cp): army [re-roll hits]").abilities,
            read.abilities[..1]
        );
    }

    #[test]
    fn a_name_may_begin_with_mark() {
        for line in [
            "Mark II: 2 @ BS3+ S4 [Heavy]",
            "Mark Two: T4 Sv3+ W2 [Infantry]",
            "Mark of Rage: [Lethal Hits]",
            "Mark Targets: Its guns have [IGNORES COVER].",
            "Stratagem Master: Once a turn, a ploy is free.",
        ] {
            assert!(!is_ability_line(line, &Limits::default()), "{line}");
        }
    }

    #[test]
    fn tags_stand_with_a_set_and_print_back() {
        let read = unit(
            "unit A
            option Aim [one of Stances, As  Played]: [+1 to hit]
            option Brace [unchecked] [one of \"Hold, or run\"]: [Stealth]
            option Rush: [+1 A]",
        );
        let tags = read.abilities.iter().map(|it| (it.tag, it.one_of.as_ref().map(Name::to_string)));
        let wanted = [
            (Some(Tag::AsPlayed), Some("Stances".to_string())),
            (Some(Tag::Unchecked), Some("Hold, or run".to_string())),
            (None, None),
        ];
        assert_eq!(Vec::from_iter(tags), wanted);
        assert_eq!(read.abilities[0].lines(), ["option Aim [as played, one of Stances]: [+1 to hit]"]);
        assert_eq!(unit(&read.to_string()), read);
    }
}
