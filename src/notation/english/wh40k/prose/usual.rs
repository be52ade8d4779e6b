//! Which options of an army's rule the army has in most turns.

use super::grant::Grant;
use super::markup::Sentence;
use super::words::{mentions, starts};
use crate::systems::wh40k::{Ability, Start, Tag};

/// What happens to a unit in few of its turns, or has a price.
const NOW_AND_THEN: &str = "disembark|disembarks|disembarked|disembarking|set_up|ingress|reinforcements|waaagh!|riled_up|token|tokens|\
    is_completed|destroy|destroys|advance_/|advances|spend|suffers|first_time|battle-shocked|wholly|already|\
    engagement_range|or_more_models|losing|declare_it";

/// The sentences from the start of its paragraph, or of its list, up to the one that gave a grant.
fn leading_to<'a>(grant: &Grant, sentences: &'a [Sentence]) -> &'a [Sentence] {
    let before = sentences.get(..=grant.sentence).unwrap_or_default();
    let opens = |it: &Sentence| it.level == 0 && it.starts_line && !starts(&it.words, "until");
    &before[before.iter().rposition(opens).unwrap_or(0)..]
}

/// Tags the options among the `lines` of a rule, if none of them waits for something rare.
pub(super) fn tag_usual(lines: &mut [Ability], grants: &[Grant], sentences: &[Sentence], start: Start) {
    let says = |pattern| sentences.iter().any(|it| mentions(&it.words, pattern));
    // What was an option already, or has no trigger, may be a stratagem without its labels.
    let is_a_rule = says("if your army faction")
        || start == Start::On && sentences.first().is_some_and(|first| !starts(&first.words, "until"));
    let is_rare = |grant: &Grant| {
        let has_own_switch = grant.conditions.iter().any(|it| it.switch().is_some());
        let is_said = |it: &Sentence| mentions(&it.words, NOW_AND_THEN);
        grant.is_option
            && !has_own_switch
            && (grant.is_replacement || leading_to(grant, sentences).iter().any(is_said))
    };
    let is_limited = sentences.iter().any(|it| {
        mentions(&it.words, "once|twice per battle|game") && !mentions(&it.words, "per battle round")
    });
    if is_a_rule && !is_limited && !grants.iter().any(is_rare) {
        lines
            .iter_mut()
            .filter(|line| line.start == Start::Off)
            .for_each(|line| line.tag = Some(Tag::AsPlayed));
    }
}
