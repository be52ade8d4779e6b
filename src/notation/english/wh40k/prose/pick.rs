//! A rule that lets a model fire only some of its guns, as in "pick two of these three".

use nom::Parser;
use nom::combinator::verify;
use nom::sequence::preceded;

use super::markup::words_of;
use super::words::{Parsed, mentions, number, say, starts, tails};
use crate::systems::{Name, fold};
use crate::words::stem;

pub(crate) struct WeaponPick {
    /// How many of them fire.
    pub most: usize,
    /// Whether it means the weapons that are listed under the rule's own name.
    pub is_of_its_own_list: bool,
    /// The stems of the words that say which weapons it is among.
    among: Vec<String>,
}

impl WeaponPick {
    pub fn read(text: &str) -> Option<Self> {
        let all = words_of(text);
        // A weapon may be picked for a bonus, and then the others still fire.
        let has_bonus = mentions(&all, "[|re-roll|add|improve|gain|gains|characteristic|characteristics")
            || tails(&all).any(|rest| rest.starts_with('+'));
        let bars_the_rest =
            mentions(&all, "only|cannot|can't|equipped_with_that|equipped_with_those|equipped_with_the");
        // A pick with a condition, such as a damaged model's, is not the usual number.
        if starts(&all, "while|if|once_per") || has_bonus && !bars_the_rest {
            return None;
        }
        let (rest, most) = tails(&all).find_map(|rest| how_many(rest).ok())?;
        let among = rest.find(". ").map_or(rest, |end| &rest[..end]);
        // It may pick something else, such as a unit that one of the weapons has hit.
        let is_other_thing =
            |rest| starts(rest, "unit|units|model|models|target|marker") && !starts(rest, "unit|model 's");
        if tails(say("of_the|of_those|of_these?")(among).ok()?.0).take(4).any(is_other_thing) {
            return None;
        }
        Some(Self {
            most: most as usize,
            is_of_its_own_list: mentions(among, "these|following"),
            among: stems(among),
        })
    }

    /// Whether it names this weapon, or this set of weapons.
    pub fn names(&self, name: &Name) -> bool {
        let wanted = stems(&words_of(name.stem().unwrap_or(name.key())));
        !wanted.is_empty() && self.among.windows(wanted.len()).any(|words| words == wanted)
    }
}

fn how_many(input: &str) -> Parsed<'_, u32> {
    const PICKS: &str = "select|selects|choose|chooses|pick|picks|use|uses|fire|fires|\
        shoot_with|shoots_with|attack_with|attacks_with only? up_to|any?";
    preceded(say(PICKS), verify(number, |most| (1..=4).contains(most))).parse(input)
}

fn stems(words: &str) -> Vec<String> {
    fold(words).split(' ').filter(|word| word.contains(char::is_alphanumeric)).map(stem).collect()
}
