//! Which of a rule's parts are alternatives to each other.

use super::markup::Sentence;
use super::words::{mentions, say, starts, tails};

/// Numbers the alternatives of a text as its sentences go by.
#[derive(Default)]
pub(super) struct Alternatives {
    /// That of the sentence in hand, once the text has come to a choice.
    pub number: Option<usize>,
    /// The level of the bullets or headings that show where each starts, if any do.
    level: Option<usize>,
    /// Whether the text has said that all its parts hold.
    holds_all: bool,
}

impl Alternatives {
    /// Parts under headings are alternatives, unless the text has said otherwise.
    pub fn come_to(&mut self, sentence: &Sentence) {
        if sentence.heading.is_some() && !self.holds_all {
            self.number.get_or_insert(0);
        }
        let Some(number) = &mut self.number else { return };
        // What is deeper belongs to the alternative in hand.
        let is_marked = sentence.starts_part() && self.level.is_none_or(|level| sentence.level <= level);
        if is_marked {
            self.level = Some(sentence.level);
        }
        let adds_to_last =
            mentions(&sentence.words, "in_addition|additionally|furthermore|as_well|also|instead");
        if is_marked || self.level.is_none() && !adds_to_last {
            *number += 1;
        }
    }

    /// The number for a grant, which may be one of a choice that its own sentence offers.
    pub fn of(&mut self, own: Option<usize>) -> Option<usize> {
        let Some(number) = self.number.as_mut().filter(|_| self.level.is_some()) else {
            return own.or(self.number);
        };
        // A choice inside an alternative is so many more alternatives.
        *number += usize::from(own.is_some_and(|own| own > 0));
        self.number
    }

    /// The bullets of a choice inside an alternative are so many more alternatives.
    pub fn open(&mut self) {
        self.number.get_or_insert(0);
        self.level = self.level.map(|level| level.max(2) + 1);
    }

    /// Notes a sentence that gives nothing itself, and comes before a list of parts.
    pub fn introduce(&mut self, words: &str) {
        if offers_a_choice(words) {
            self.open();
        } else {
            self.holds_all |= mentions(words, "has|have|gain|gains|both|all of? the following");
        }
    }
}

/// Selecting a unit or a weapon is no choice among the parts.
fn offers_a_choice(words: &str) -> bool {
    let selects_a_part = |rest: &str| {
        let Ok((object, ())) = say("select|selects|choose|chooses|pick|picks")(rest) else { return false };
        let before_list = tails(object).take(6).take_while(|rest| !starts(rest, "following|below|,|:"));
        !{ before_list }.any(|rest| starts(rest, "unit|units|model|models|marker|weapon|enemy|friendly"))
    };
    tails(words).any(selects_a_part)
        || mentions(words, "one|1 of the|these") && !mentions(words, "'s")
        || mentions(words, "either|one_of_the_following|roll_one|roll_a|roll_two")
}
