//! Lists of keywords, which may run together with nothing between them.

use nom::Parser;
use nom::combinator::verify;
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::{preceded, terminated};

use super::words::{Parsed, between, is_whole, maybe, say, starts, tails, word};
use crate::notation::wh40k::slips::{common_keyword, is_common_keyword};
use crate::systems::Name;
use crate::systems::wh40k::Test;

const LONGEST: usize = 8;

/// Words that may have a capital, and are no keyword.
const GRAMMAR: &str = "a|an|the|this|that|those|each|one|all|any|if|while|when|until|in|at|on|and|or|you|it|its|\
    unit|units|model|models|friendly|enemy|melee|ranged|weapon|weapons|attack|attacks|add|subtract|improve|\
    select|re-roll|roll|below|engagement|starting|non|for|once|after|other|critical";

/// States that are written as keywords are.
pub(super) const STATES: &str = "battle-shocked|afflicted|spotted|guided|observer|attached|bodyguard|hidden|\
    engaged|unengaged|visible|eligible|empowered|marked|detected|suppressed|pinned|leader|embarked|warlord";

/// Keywords that stand in front of others.
const FACTIONS: &str = "adeptus_astartes|heretic_astartes|adeptus_custodes|adeptus_mechanicus|adepta_sororitas|\
    astra_militarum|legiones_daemonica|agents_of_the_imperium|imperial_knights|chaos_knights|grey_knights|\
    death_guard|thousand_sons|world_eaters|emperor's_children|genestealer_cults|leagues_of_votann|t'au_empire|\
    space_wolves|blood_angels|dark_angels|black_templars|anathema_psykana|necrons|orks|tyranids|aeldari|\
    asuryani|drukhari|harlequins|ynnari|imperium|khorne|nurgle|tzeentch|slaanesh|skitarii";

/// Keywords that stand behind others.
const KINDS: &str = "infantry|mounted|vehicle|vehicles|monster|monsters|character|characters|psyker|psykers|\
    battleline|walker|walkers|titanic|transport|transports|fly|aircraft|swarm|swarms|beast|beasts|daemon";

fn is_keyword(input: &str) -> bool {
    let looks_right = |first: &str| first.starts_with(char::is_uppercase) || is_common_keyword(first);
    word(input).is_ok_and(|(_, first)| looks_right(first))
        && !starts(input, GRAMMAR)
        && !starts(input, STATES)
}

fn keyword_word(input: &str) -> Parsed<'_, ()> {
    if !is_keyword(input) {
        return Err(nom::Err::Error(()));
    }
    let (rest, _) = word(input)?;
    let joined = say("of_the|of|the|for|'s_children|'s_champion")(rest).map(|(rest, ())| rest).ok();
    Ok((joined.filter(|next| is_keyword(next) || starts(rest, "'s")).unwrap_or(rest), ()))
}

/// Keywords with nothing between them, as one name. [`split`] tells them apart.
pub(super) fn run(input: &str) -> Parsed<'_, Name> {
    let (rest, _) = many_m_n(1, LONGEST, keyword_word).parse(input)?;
    Ok((rest, Name::new(&between(input, rest).replace(" 's", "'s"))))
}

/// `Monster, Vehicle or Titanic`, or `non-Monster/Vehicle`.
pub(super) fn keywords(input: &str) -> Parsed<'_, Test> {
    let item =
        terminated(run, (maybe("units|unit|models|model"), say(",_or|,_and|,|or|and|/"), maybe("a|an")));
    let (mut rest, negated) = maybe("non").parse(input)?;
    let (mut item, mut any_of) = (item, Vec::new());
    while let Some((next, name)) = item.parse(rest).ok().filter(|(next, _)| is_keyword(next)) {
        any_of.push(vec![name]);
        rest = next;
    }
    let (rest, last) = run(rest)?;
    any_of.push(vec![last]);
    Ok((rest, Test { any_of, negated }))
}

/// `(excluding Monsters and Vehicles)`.
pub(super) fn excluding(input: &str) -> Parsed<'_, Test> {
    if let Ok((rest, ())) = say("( excluding units|models|those that can fly )")(input) {
        return Ok((rest, Test { negated: true, ..Test::any(["Fly"]) }));
    }
    let list =
        verify(separated_list1(say("units|models and|or"), keywords), |tests: &[Test]| !tests[0].negated);
    let (rest, tests) = preceded(
        say(",? ( excluding|except attacks_that_target|attacks_against?"),
        terminated(list, say("units|models|unit? )")),
    )
    .parse(input)?;
    Ok((rest, Test { any_of: tests.into_iter().flat_map(|test| test.any_of).collect(), negated: true }))
}

pub(super) fn names_a_faction(test: &Test) -> bool {
    test.keywords().any(|keyword| starts(&format!("{} ", keyword.key()), FACTIONS))
}

fn split_run(run: &Name, known: &[Name]) -> Vec<Name> {
    let words = format!("{run} ");
    let is_known = |part: &str| Test::any([part]).passes(known);
    let name = |part: &str| Name::new(common_keyword(part).unwrap_or(part));
    let (mut front, mut back, mut left) = (Vec::new(), Vec::new(), words.as_str());
    while !is_known(left) && !is_whole(left, FACTIONS) {
        let cuts: Vec<_> = tails(left).skip(1).map(|tail| (between(left, tail), tail)).collect();
        let at_front =
            cuts.iter().rfind(|(head, tail)| is_whole(head, FACTIONS) || is_known(head) && is_known(tail));
        if let Some(&(head, tail)) = at_front {
            front.push(name(head));
            left = tail;
        } else if let Some(&(head, tail)) =
            cuts.iter().find(|(_, tail)| is_whole(tail, KINDS) || is_whole(tail, FACTIONS))
        {
            back.insert(0, name(tail));
            left = head;
        } else {
            break;
        }
    }
    [front, vec![name(left)], back].concat()
}

/// The test, with keywords that ran together told apart.
pub(super) fn split(test: &Test, known: &[Name]) -> Test {
    let apart = |set: &Vec<Name>| set.iter().flat_map(|run| split_run(run, known)).collect();
    Test { any_of: test.any_of.iter().map(apart).collect(), negated: test.negated }
}
