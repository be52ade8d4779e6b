//! The effect or keyword that a word is, or was probably meant to be.

use std::sync::LazyLock;

use super::spelling::SPELLINGS;
use crate::error::{Help, nearest};
use crate::notation::lex::is_any;
use crate::notation::scan::split_at_words;
use crate::systems::fold;
use crate::systems::wh40k::is_same_keyword;

/// The keywords that abilities most often ask about.
const KEYWORDS: [&str; 19] = [
    "Infantry",
    "Vehicle",
    "Monster",
    "Character",
    "Fly",
    "Psyker",
    "Titanic",
    "Mounted",
    "Beast",
    "Swarm",
    "Walker",
    "Daemon",
    "Chaos",
    "Epic Hero",
    "Aircraft",
    "Transport",
    "Fortification",
    "Battleline",
    "Towering",
];

/// Words that are conditions but not keywords.
pub(crate) const CONDITIONS: [&str; 14] = [
    "ranged",
    "melee",
    "cover",
    "half range",
    "stationary",
    "charged",
    "overwatch",
    "indirect",
    "spotted",
    "engaged",
    "plunging fire",
    "critical hit",
    "critical wound",
    "chosen weapon",
];

static EXAMPLES: LazyLock<Vec<String>> =
    LazyLock::new(|| SPELLINGS.iter().map(|(_, spelling)| spelling.example()).collect());

/// A suggestion for an unknown word, with the word's own number in it.
pub(crate) fn nearest_effect(word: &str) -> Help {
    if is_any(word, &["re-roll 1s", "re-roll ones"]) {
        return Help::offering(
            "did you mean `re-roll hit 1s` or `re-roll wound 1s`?",
            ["re-roll hit 1s", "re-roll wound 1s"],
        );
    }
    let (effect, likeness) = nearest(word, EXAMPLES.iter().map(String::as_str)).unwrap_or_default();
    let digit = word
        .matches(|c: char| c.is_ascii_digit())
        .next()
        .filter(|_| !effect.contains("1s") && !effect.contains("12"));
    let effect = digit.map_or(effect.into(), |digit| effect.replace(|c: char| c.is_ascii_digit(), digit));
    if likeness >= 0.6 { Help::meant(effect) } else { "it is left out of the odds".into() }
}

/// The effect that `word` is probably a slip for.
pub(crate) fn effect_near(word: &str) -> Option<&'static str> {
    near(word, EXAMPLES.iter().map(String::as_str), 0.7).map(|(effect, _)| effect)
}

/// The word for a stat, or else the effect, that a word in a question may be a slip for.
pub(crate) fn word_near(word: &str) -> Option<&'static str> {
    const STATS: &str = "strength toughness damage wounds wounding hitting shots attacks save invuln models";
    near(word, STATS.split(' '), 0.7)
        .map(|(stat, _)| stat)
        .filter(|stat| !stat.eq_ignore_ascii_case(word))
        .or_else(|| effect_near(word))
}

/// Whether a word on a model is more likely a slip for an effect than a keyword.
pub(crate) fn is_nearly_an_effect(word: &str) -> bool {
    const TELLING: [&str; 10] =
        ["cover", "damage", "fnp", "hit", "invuln", "invulnerable", "pain", "save", "wound", "wounds"];
    split_at_words(word, &TELLING).len() > 1 || near(word, EXAMPLES.iter().map(String::as_str), 0.8).is_some()
}

/// The nearest candidate, if it is at least this `alike`. Every keyword of every model is tried, so
/// counting letters first rules out most of the candidates.
pub(crate) fn near<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
    alike: f64,
) -> Option<(&'a str, f64)> {
    let bin = |c: char| c.to_ascii_lowercase() as usize % 64;
    let mut letters = [0_u32; 64];
    word.chars().for_each(|c| letters[bin(c)] += 1);
    let length = word.chars().count();
    let could_be = |candidate: &&str| {
        let (mut left, mut shared) = (letters, 0);
        for letter in candidate.chars().map(bin) {
            shared += u32::from(left[letter] > 0);
            left[letter] = left[letter].saturating_sub(1);
        }
        f64::from(shared) >= (alike - 0.01) * length.max(candidate.len()) as f64
    };
    nearest(word, candidates.filter(could_be)).filter(|&(_, likeness)| likeness >= alike)
}

pub(crate) fn common_keyword(word: &str) -> Option<&'static str> {
    let word = fold(word);
    // Most words of a roster's rules are asked about, so without this its sheet takes a twelfth longer.
    let starts_alike =
        |keyword: &&str| word.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&keyword[..1]));
    let mut candidates = KEYWORDS.into_iter().filter(starts_alike);
    candidates.find(|keyword| is_same_keyword(&keyword.to_ascii_lowercase(), &word))
}

pub(crate) fn is_common_keyword(word: &str) -> bool {
    common_keyword(word).is_some()
}

/// The common word that `word` is probably a slip for.
pub(crate) fn keyword_near(word: &str) -> Option<&'static str> {
    if is_common_keyword(word) {
        return None;
    }
    let (meant, likeness) = near(word, KEYWORDS.into_iter().chain(CONDITIONS), 0.7)?;
    (likeness < 1.0).then_some(meant)
}
