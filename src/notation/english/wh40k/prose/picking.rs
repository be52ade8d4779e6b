//! Which options are for one friend or one target, since their rule selects it.

use super::markup::sentences;
use super::reading::Owner;
use super::words::mentions;
use crate::systems::wh40k::{Ability, Limit, Reach, Start, Tag};

const ENEMY: [&str; 2] =
    ["select|choose one visible|eligible? enemy", "select|choose one unit from your opponent"];
const FRIEND: &str = "select|choose one visible|eligible? friendly|other";
const SEVERAL: &str = "select|choose up_to|two|three";

/// Gives that limit to the options among the `lines` of a `text` that reach the army.
pub(super) fn add_limits(lines: &mut [Ability], text: &str, owner: Owner) {
    let is_shared = |line: &&mut Ability| {
        line.start == Start::Off
            && line.is_modelled()
            && line.clauses.iter().all(|it| matches!(it.reach, Reach::Army(_) | Reach::RestOfArmy(_)))
    };
    let mut shared = lines.iter_mut().filter(is_shared).peekable();
    if shared.peek().is_none() {
        return;
    }
    let sentences = sentences(text);
    let saying = |patterns: &[&'static str]| {
        sentences
            .iter()
            .map(|it| &*it.words)
            .find(|words| patterns.iter().any(|pattern| mentions(words, pattern)))
    };
    let (words, limit) = match (saying(&[FRIEND]), saying(&ENEMY)) {
        _ if saying(&[SEVERAL]).is_some() => return,
        (Some(words), _) => (words, Limit::OneUnit),
        (None, Some(words)) => (words, Limit::OneTarget),
        (None, None) => return,
    };
    // In an army's rule, each of many units may select its own.
    if owner == Owner::Army && mentions(words, "each|every") {
        return;
    }
    for line in shared {
        let is_free = line.tag == Some(Tag::AsPlayed) && !mentions(words, "hit");
        line.limit = Some(if limit == Limit::OneTarget && is_free { Limit::Mark } else { limit });
    }
}
