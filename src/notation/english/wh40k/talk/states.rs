//! Whose a state is: `engaged`, `stationary` and `in cover` may be said of the attacker or of the target.

use super::phrases::Phrase;
use super::words::Meaning::*;
use crate::error::Result;
use crate::notation::lex::{is_any, through};
use crate::notation::{Cursor, Notes};
use crate::systems::wh40k::{COMMAND_RE_ROLL, Phase};

/// What the words just before a state say of its owner.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Attacker,
    Target,
    /// The unit that was named last, as after `that is`.
    Nearest,
    /// Probably the target, as after `they`.
    Unsure,
    /// The other player, where nothing shows whose attack it is.
    Opponent,
}

const SPEAKER: [&str; 13] =
    ["i", "i'm", "i’m", "im", "i've", "i’ve", "my", "me", "we", "we're", "our", "us", "while"];
const OPPONENT: [&str; 8] = ["enemy", "opponent", "he", "he's", "his", "she", "she's", "her"];

/// The subjects, in a question whose speaker attacks or `is_attacked`.
fn subjects(is_attacked: bool) -> [(&'static [&'static str], Subject); 6] {
    [
        (&SPEAKER, if is_attacked { Subject::Target } else { Subject::Attacker }),
        (&OPPONENT, if is_attacked { Subject::Attacker } else { Subject::Opponent }),
        (&["attacker", "shooter", "from"], Subject::Attacker),
        (&["target", "targets"], Subject::Target),
        (&["that", "that's", "which", "who"], Subject::Nearest),
        (&["it", "it's", "it’s", "its", "they", "they're", "they’re", "theyre", "their"], Subject::Unsure),
    ]
}

/// As in `into my marines`, or `will my marines survive`.
fn is_speaker_attacked(phrases: &[Phrase]) -> bool {
    let owns_target = |three: &[Phrase]| {
        matches!(three[0].meaning, Into | Versus | Kills | At(_) | HowMany)
            && is_any(three[1].said, &["my", "our", "of"])
            && (is_any(three[1].said, &["my", "our"]) || is_any(three[2].said, &["my", "our"]))
            && !is_any(three[2].said, &["target", "opponent"])
    };
    let verb = phrases.iter().position(|phrase| matches!(phrase.meaning, DiesTo | Survives));
    phrases.windows(3).any(owns_target)
        || phrases[..verb.unwrap_or_default()].iter().any(|phrase| is_any(phrase.said, &SPEAKER))
}

/// Those that the notation has for the attacker, and after `target` for the target.
const OF_EITHER: [&str; 4] = ["engaged", "on objective", "below starting strength", "below half strength"];
const CHARGED: [&str; 3] = ["charged", "charging", "on the charge"];
const STATIONARY: [&str; 2] = ["stationary", "remained stationary"];

pub(super) fn is_charge(phrase: &Phrase) -> bool {
    phrase.meaning == Charges || (phrase.meaning == Situation && is_any(&phrase.text, &CHARGED))
}

/// Gives each state its subject. `phrases` still have their fillers.
pub(super) fn find_subjects(line: &str, phrases: &mut [Phrase]) {
    let is_in = |phase| {
        phrases.iter().any(|phrase| {
            [Noun(phase), Attacks(phase), AttacksEach(Some(phase)), Skill(phase), At(Some(phase))]
                .contains(&phrase.meaning)
        })
    };
    let (shoots, fights) = (is_in(Phase::Shooting), is_in(Phase::Melee));
    let has_pistols = phrases.iter().any(|phrase| is_any(phrase.said, &["pistol", "pistols"]));
    let is_attacked = is_speaker_attacked(phrases);
    for at in 0..phrases.len() {
        if is_attacked && is_any(&phrases[at].text, &[COMMAND_RE_ROLL]) {
            (phrases[at].meaning, phrases[at].text) = (Defence, "re-roll one save".into());
        }
        if !matches!(phrases[at].meaning, Situation | Charges | Protection | During(Phase::Melee)) {
            continue;
        }
        let before = subject(line, &phrases[..=at], is_attacked);
        phrases[at].subject = before.or(ends_with_target(line, &phrases[at..]).then_some(Subject::Target));
        let phrase = &mut phrases[at];
        // Nothing shoots in melee, so `shots at a tank in combat` tells who is engaged.
        let is_a_state =
            shoots || matches!(phrase.subject, Some(Subject::Target | Subject::Nearest | Subject::Opponent));
        if phrase.meaning == During(Phase::Melee) && is_a_state && !fights && phrase.said.contains(' ') {
            (phrase.meaning, phrase.text) = (Situation, "engaged".into());
            phrase.subject = phrase.subject.or(has_pistols.then_some(Subject::Attacker));
        }
    }
}

/// Whether the first of `phrases` is said of a `target` after it, as in `with engaged target`.
fn ends_with_target(line: &str, phrases: &[Phrase]) -> bool {
    let [state, noun, rest @ ..] = phrases else { return false };
    let is_apart =
        |one: &Phrase, other: &Phrase| through(line, one.said, other.said).contains([',', ';', '.', '?']);
    state.meaning == Situation
        && is_any(noun.said, &["target", "targets", "enemy"])
        && !is_apart(state, noun)
        && rest.first().is_none_or(|next| next.meaning == And || is_apart(noun, next))
}

/// That of the last of `phrases`.
fn subject(line: &str, phrases: &[Phrase], is_attacked: bool) -> Option<Subject> {
    let is_apart =
        |at: usize| through(line, phrases[at].said, phrases[at + 1].said).contains([',', ';', '.', '?']);
    let mut has_verb = false;
    for at in (0..phrases.len() - 1).rev().take_while(|&at| !is_apart(at)) {
        let word = &phrases[at];
        if let Some(&(_, subject)) = subjects(is_attacked).iter().find(|(words, _)| is_any(word.said, words))
        {
            // In `a T4 target on the charge`, the word only ends the stats.
            let ends_stats = word.meaning == Squad
                && at > 0
                && matches!(phrases[at - 1].meaning, Toughness | Save | Roll | Wounds | Protection)
                && !is_apart(at - 1);
            return Some(if ends_stats && !has_verb { Subject::Unsure } else { subject });
        }
        has_verb |= is_any(word.said, &["is", "are"]);
        // Whoever `is charged` did not charge.
        if has_verb && is_any(phrases[phrases.len() - 1].said, &["charged"]) {
            return Some(Subject::Unsure);
        }
        match word.meaning {
            Situation | Charges if word.subject.is_some() && !has_verb => return word.subject,
            Filler | Squad | Article | Does | And | At(None) => {}
            _ => break,
        }
    }
    has_verb.then_some(Subject::Nearest)
}

/// Where a phrase stands in its question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// `Line squad in cover shoots at`.
    AfterAttackingUnit,
    WithAttackers,
    /// `into a stationary tank`.
    BeforeTarget,
    /// `into a tank on objective`.
    AfterTarget,
    /// `into a tank with engaged`, where the words mean what they do in the notation.
    AfterWith,
}

/// A state as the notation has it for its owner, or `None` if it changes nothing. Other phrases stay as they are.
pub(super) fn settle<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    phrase: &Phrase<'a>,
    position: Position,
) -> Result<Option<Phrase<'a>>> {
    use Position::*;
    if !matches!(phrase.meaning, Situation | Charges) {
        return Ok(Some(phrase.clone()));
    }
    let is_near_target = matches!(position, BeforeTarget | AfterTarget | AfterWith);
    let is_of_target = match phrase.subject {
        Some(Subject::Target) => true,
        Some(Subject::Attacker) => false,
        Some(Subject::Nearest | Subject::Unsure | Subject::Opponent) => is_near_target,
        None => position == BeforeTarget || (position == AfterTarget && is_any(&phrase.text, &OF_EITHER)),
    };
    let is_of_attacker =
        !is_of_target && (phrase.subject == Some(Subject::Attacker) || position == AfterAttackingUnit);
    let said = phrase.said;
    let is_a_deed = is_charge(phrase) || is_any(&phrase.text, &STATIONARY);
    let is_of_either = is_any(&phrase.text, &OF_EITHER);
    let is_unclear = match phrase.subject {
        Some(Subject::Opponent) => {
            !is_near_target && phrase.meaning != Charges && (is_a_deed || is_of_either)
        }
        Some(Subject::Unsure) => is_of_target && is_a_deed,
        Some(Subject::Target) => is_any(&phrase.text, &["overwatch"]),
        // `a charged tank` may have charged, or have been charged.
        None => is_of_target && is_any(said, &["charged"]),
        Some(Subject::Attacker | Subject::Nearest) => false,
    };
    if is_unclear {
        return Err(cursor
            .error(said, format!("`{said}` could be about the attacker or the target"))
            .help("write `attacker` or `target` before it, or leave it out"));
    }
    if is_of_target && is_of_either {
        return Ok(Some(Phrase { text: format!("target {}", phrase.text), ..phrase.clone() }));
    }
    if is_of_target && is_a_deed {
        let help = "if it is the attacker's, say it before the target";
        notes.hint(cursor.span(said), format!("`{said}` is said of the target, and changes nothing"), help);
        return Ok(None);
    }
    let is_only_for_target = is_any(&phrase.text, &["cover", "in cover", "target battle-shocked"]);
    if is_of_attacker && is_only_for_target && !said.to_lowercase().starts_with("target") {
        let help = "if it is the target's, say it after the target";
        notes.hint(cursor.span(said), format!("`{said}` is said of the attacker, and changes nothing"), help);
        return Ok(None);
    }
    Ok(Some(phrase.clone()))
}
