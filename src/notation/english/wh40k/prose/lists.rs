//! Puts a text's lists in order: how deep each sentence is, and what a bullet says once it is made whole.

use super::headings::Heading;
use super::markup::Sentence;
use super::words::{clause, mentions, starts, tails};

/// A longer start would be read again for each bullet.
const MOST_WORDS: usize = 60;

pub(super) fn arranged(mut sentences: Vec<Sentence>) -> Vec<Sentence> {
    // How an army is built limits none of its rules.
    sentences
        .retain(|it| !starts(&it.words, "this_detachment_has|your_army_can_include|enhancements_selected"));
    set_levels(&mut sentences);
    move_offers(&mut sentences);
    complete_bullets(&mut sentences);
    sentences
}

/// A heading's part is at level 1, and bullets are deeper.
fn set_levels(sentences: &mut [Sentence]) {
    // A list in a list often has the same bullets, and then ends where a bullet starts a rule of its own.
    const OWN_RULE: &str = "friendly|when|in|each_time_a_friendly|enhancements|(";
    let (mut level, mut plain, mut inner) = (0, 0, None);
    for sentence in sentences {
        if sentence.depth > 0 {
            inner = inner.filter(|_| sentence.heading.is_none() && !starts(&sentence.words, OWN_RULE));
            level = inner.unwrap_or(1 + sentence.depth);
        } else if let Some(heading) = sentence.heading {
            (level, inner) = (1, None);
            plain = plain.max(usize::from(heading == Heading::Above));
        } else if sentence.starts_line {
            (level, inner) = (plain, None);
        }
        sentence.level = level;
        if level == 2 && sentence.words.ends_with(": ") {
            inner = Some(3);
        }
    }
}

/// In "Select one of these. Its guns have that ability: [A] [B]", the list belongs to the first sentence.
fn move_offers(sentences: &mut [Sentence]) {
    for at in 1..sentences.len() {
        let (selects, gives) = (&sentences[at - 1].words, &sentences[at].words);
        if !mentions(selects, "select|choose one of the")
            || selects.contains('[')
            || !mentions(gives, "that ability")
        {
            continue;
        }
        let list = if let Some(colon) = gives.find(": [") {
            sentences[at].words.split_off(colon)
        } else if let Some(next) = sentences.get_mut(at + 1).filter(|next| next.words.starts_with('[')) {
            format!(": {}", std::mem::take(&mut next.words))
        } else {
            continue;
        };
        sentences[at - 1].words.push_str(&list);
    }
}

/// The whole sentence that a `bullet` makes with the `start` before its list's colon, if it is not whole itself.
fn whole(start: &str, bullet: &str) -> Option<String> {
    let last = tails(start).last()?;
    let is_cut_short = starts(last, "re-roll|'s|to");
    if is_cut_short || starts(bullet, "has|have|can") {
        return Some(format!("{start}{bullet}"));
    }
    // In "It has: If it charged, [Lance]", the condition goes first.
    let (rest, condition) = clause(bullet, |_| false);
    let gift = rest.strip_prefix(", ")?;
    let is_cut_short = starts(last, "has|have") && gift.starts_with(['[', '+', '-'])
        || starts(last, "can") && starts(gift, "re-roll");
    (is_cut_short && starts(condition, "if|while")).then(|| format!("{condition}, {start}{gift}"))
}

fn complete_bullets(sentences: &mut [Sentence]) {
    // Where the last list was opened, and the words before its colon.
    let mut opening: Option<(usize, String)> = None;
    for at in 0..sentences.len() {
        opening = opening.filter(|(first, _)| sentences[at].level > sentences[*first].level);
        if let Some((first, start)) = opening.as_ref().filter(|_| sentences[at].depth > 0)
            && let Some(words) = whole(start, &sentences[at].words)
        {
            sentences[at].words = words;
            // An opening that is not whole says nothing without its bullets.
            if at == first + 1 && !tails(start).last().is_some_and(|last| starts(last, "has|have|can")) {
                sentences[*first].words = ": ".into();
            }
        } else if let Some(start) = sentences[at].words.strip_suffix(": ") {
            opening = tails(start).nth(MOST_WORDS).is_none().then(|| (at, start.to_owned()));
        }
    }
}
