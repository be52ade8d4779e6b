//! Which phrases of a question are about the attackers, and which about the target.

use super::phrases::Phrase;
use super::words::GIVE_ATTACKS;
use super::words::Meaning::{self, *};
use crate::error::{Advice, Help, Result};
use crate::notation::Cursor;
use crate::notation::english::luck;
use crate::notation::lex::is_any;

pub(super) struct Sentence<'a> {
    pub attackers: Vec<Phrase<'a>>,
    pub target: Vec<Phrase<'a>>,
}

impl Meaning {
    /// Whether only a weapon can have it.
    pub(super) fn is_of_weapon(self) -> bool {
        let is_stat = matches!(self, Skill(_) | HitsOn | WoundsOn | Strength | Ap | OfWeapon | Dice);
        is_stat || matches!(self, Noun(_) | Attacks(_) | AttacksEach(_) | AutoHits | Landed)
    }

    fn is_of_model(self) -> bool {
        matches!(self, Toughness | Save | SavesOn | Wounds | WoundsLeft | Protection)
    }
}

/// Whether `phrases` open with a unit or a model.
pub(super) fn opens_target(phrases: &[Phrase]) -> bool {
    let mut meanings = phrases.iter().map(|phrase| phrase.meaning);
    let first = meanings.find(|meaning| !matches!(meaning, Article | Count | Times | Squad));
    matches!(first, Some(Name | Unknown | Models | Toughness))
}

impl<'a> Sentence<'a> {
    pub fn new(cursor: &Cursor, line: &str, mut phrases: Vec<Phrase<'a>>) -> Result<Self> {
        settle_rerolls(cursor, &mut phrases)?;
        if let Some(refused) = phrases.iter().find(|phrase| matches!(phrase.meaning, Refused | ArmyRule)) {
            let message = format!("`{}` cannot be answered as it stands", refused.said);
            return Err(cursor.error(refused.said, message).help(&refused.text));
        }
        if let Some(edition) = phrases.iter().find(|phrase| phrase.meaning == Edition) {
            let message = "the edition is a setting, and not part of the question";
            return Err(cursor.error(edition.said, message).advise(Advice::ChooseEdition));
        }
        if let Some(word) = dangling(line, &phrases) {
            return Err(cursor.error(word, format!("nothing follows `{word}`")));
        }
        phrases.retain(|phrase| phrase.meaning != Asks);
        let find = |wanted: &[Meaning]| phrases.iter().position(|phrase| wanted.contains(&phrase.meaning));
        let split = |attackers: &[Phrase<'a>], target: &[&[Phrase<'a>]]| {
            Ok(Self { attackers: attackers.into(), target: target.concat() })
        };

        // How many marines do 20 shots kill?
        if let (Some(0), Some(verb)) = (find(&[HowMany]), find(&[Does, DiesTo]))
            && opens_target(&phrases[1..verb])
        {
            let (target, rest) = (&phrases[1..verb], &phrases[verb + 1..]);
            return match rest.iter().position(|phrase| phrase.meaning == Kills) {
                Some(kills) if rest[..kills].iter().any(opens_attacker) => {
                    split(&rest[..kills], &[target, &rest[kills + 1..]])
                }
                _ => {
                    let (attackers, stats) = rest.split_at(late_stats(rest, target));
                    split(attackers, &[target, stats])
                }
            };
        }
        // I have 6 attacks, how many marines do I kill?
        if let Some((asks, kills)) = target_asked_last(&phrases) {
            let mut after = phrases[kills + 1..].to_vec();
            // Only here is `out of 5` sure to count models, and not wounds.
            if let ([count @ Phrase { meaning: Count, .. }], true) =
                (&mut after[..], phrases[kills].said.ends_with("out"))
            {
                count.meaning = Models;
            }
            return split(&phrases[..asks], &[&phrases[asks + 1..kills - 1], &after]);
        }
        if asks_for_attacks(&phrases) {
            return Err(cursor.error(line, "the number of attacks cannot be worked out").help(GIVE_ATTACKS));
        }
        if let Some(verb) = verb_after_target(&phrases) {
            return split(&phrases[verb..], &[&phrases[..verb]]);
        }
        let leads_to_target = |&at: &usize| {
            matches!(phrases[at].meaning, At(_) | Charges | HowMany) && opens_target(&phrases[at + 1..])
        };
        // As in `guards overwatching orks`.
        let stands_between = |&at: &usize| {
            phrases[at].meaning == Situation
                && at > 0
                && matches!(phrases[at - 1].meaning, Name | Unknown)
                && opens_target(&phrases[at + 1..])
                && !phrases.iter().any(|phrase| phrase.meaning.is_of_weapon())
        };
        let verb =
            find(&[Versus, Into]).or(find(&[Kills])).or_else(|| (0..phrases.len()).rfind(leads_to_target));
        let verb = verb.or_else(|| (0..phrases.len()).find(stands_between));
        match verb {
            Some(verb) if phrases[..verb].iter().any(opens_attacker) => {
                split(&phrases[..=verb], &[&phrases[verb + 1..]])
            }
            // Can I kill a tank with 4 shots?
            Some(verb) => {
                let weapon = phrases.iter().position(|phrase| phrase.meaning.is_of_weapon());
                let is_with = |&at: &usize| phrases[at].meaning == With;
                let with = match weapon {
                    Some(weapon) => (verb..weapon).rfind(is_with),
                    None => (verb..phrases.len()).find(is_with),
                };
                let Some(with) = with else {
                    let said = phrases[verb].said;
                    return Err(cursor
                        .error(said, "nothing attacks")
                        .help(format!("put the attacker before `{said}`")));
                };
                let (target, rest) = (&phrases[verb + 1..with], &phrases[with..]);
                let (attackers, stats) = rest.split_at(late_stats(rest, target));
                split(&[&phrases[..=verb], attackers].concat(), &[target, stats])
            }
            // 20 shots hitting on 3s, wounding on 4s, saving on 5s.
            None => match phrases.iter().position(|phrase| phrase.meaning.is_of_model()) {
                Some(first) => split(&phrases[..first], &[&phrases[first..]]),
                None if find(&[WoundsOn]).is_some() => split(&phrases, &[]),
                None if luck::asks(line) => Err(cursor.error(line, "it is not clear what was rolled").help(
                    "ask as in `I rolled 3 on 2d6, how unlucky was that?`, or put `I killed 2, how unlucky was that?` after a matchup",
                )),
                None => Err(cursor
                    .error(line, "there is no target")
                    .help("add one, as in `into MEQ` or `into 10 models T4 3+ 2W`")),
            },
        }
    }
}

/// Where the `target`'s stats begin, in `kill orks with 20 shots S4? They're T5 5+`. Or else the end.
fn late_stats(rest: &[Phrase], target: &[Phrase]) -> usize {
    let is_toughness = |phrase: &Phrase| phrase.meaning == Toughness;
    let follows_weapon = |&at: &usize| rest[..at].iter().any(|phrase| phrase.meaning.is_of_weapon());
    match rest.iter().position(is_toughness).filter(follows_weapon) {
        Some(at) if !target.iter().any(is_toughness) => at - usize::from(rest[at - 1].meaning == Models),
        _ => rest.len(),
    }
}

/// Where `how many` and `kill` are, if they follow a weapon and have the target and `do` between them.
fn target_asked_last(phrases: &[Phrase]) -> Option<(usize, usize)> {
    let asks = phrases.iter().position(|phrase| phrase.meaning == HowMany)?;
    let kills = phrases.iter().position(|phrase| matches!(phrase.meaning, Versus | Into | Kills))?;
    let (does, target) = phrases.get(asks + 1..kills)?.split_last()?;
    let follows_weapon = phrases[..asks].iter().any(|phrase| phrase.meaning.is_of_weapon());
    let is_asked = does.meaning == Does && phrases[kills].meaning == Kills;
    (follows_weapon && is_asked && opens_target(target)).then_some((asks, kills))
}

/// `how many S4 shots to kill a tank`: the weapon is what is counted.
fn asks_for_attacks(phrases: &[Phrase]) -> bool {
    let is_verb = |meaning| matches!(meaning, Does | DiesTo | Kills | Into | Versus | With | At(_));
    let mut meanings = phrases.iter().map(|phrase| phrase.meaning);
    meanings.next() == Some(HowMany)
        && meanings.take_while(|&meaning| !is_verb(meaning)).any(Meaning::is_of_weapon)
}

/// Where the attackers begin, in `5 marines shot by 8 shots` or `T9 3+ 11W target, I fire 4 shots`.
fn verb_after_target(phrases: &[Phrase]) -> Option<usize> {
    if phrases.iter().any(|phrase| matches!(phrase.meaning, Versus | Into | Kills)) {
        return None;
    }
    let weapon = phrases.iter().position(|phrase| phrase.meaning.is_of_weapon()).unwrap_or(phrases.len());
    (1..weapon).find(|&at| match phrases[at].meaning {
        DiesTo => true,
        At(Some(_)) => {
            phrases[..at].iter().any(|phrase| phrase.meaning == Toughness)
                && phrases[..at].iter().any(|phrase| is_any(phrase.said, &["target"]))
        }
        _ => false,
    })
}

/// An `and` or a `with` that has nothing after it, as when a line is cut short.
fn dangling<'a>(line: &str, phrases: &[Phrase<'a>]) -> Option<&'a str> {
    let before_target =
        phrases.windows(2).find(|pair| pair[0].meaning == And && matches!(pair[1].meaning, Versus | Into));
    let at_end =
        phrases.last().filter(|last| matches!(last.meaning, And | With) && line.ends_with(last.said));
    before_target.map(|pair| &pair[0]).or(at_end).map(|phrase| phrase.said)
}

fn opens_attacker(phrase: &Phrase) -> bool {
    phrase.meaning.is_of_weapon() || matches!(phrase.meaning, Name | Unknown)
}

/// `rerolling 1s` is plain only straight after the roll that it is about.
pub(super) fn settle_rerolls(cursor: &Cursor, phrases: &mut [Phrase]) -> Result<()> {
    let mut roll = None;
    for phrase in phrases {
        let is_listed = phrase.meaning == Effects
            && phrase.text.split(',').any(|effect| is_any(effect, &["re-roll 1s", "re-roll ones"]));
        match (phrase.meaning, roll) {
            (Reroll, Some(roll)) => (phrase.meaning, phrase.text) = (Effects, phrase.text.replace('#', roll)),
            (meaning, _) if meaning == Reroll || is_listed => {
                let text = if is_listed { "re-roll # 1s" } else { &phrase.text };
                let [hit, wound] = ["hit", "wound"].map(|roll| text.replace('#', roll));
                let mut listed = phrase.said.split([',', '[', ']']).map(str::trim);
                let said = listed
                    .find(|effect| is_any(effect, &["re-roll 1s", "re-roll ones"]))
                    .unwrap_or(phrase.said);
                let choices = [&hit, &wound].map(|effect| phrase.said.replacen(said, effect, 1));
                return Err(cursor
                    .error(phrase.said, format!("`{}` could be about hit rolls or wound rolls", phrase.said))
                    .help(Help::offering(format!("write `{hit}` or `{wound}`, or both"), choices)));
            }
            _ => {}
        }
        roll = match phrase.meaning {
            HitsOn => Some("hit"),
            WoundsOn => Some("wound"),
            With | And => roll,
            _ => None,
        };
    }
    Ok(())
}
