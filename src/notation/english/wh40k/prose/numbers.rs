//! Rolls and amounts as values.

use nom::Parser;
use nom::combinator::map_opt;

use super::words::{self, Parsed};
use crate::dice::Dice;

/// `4+`, or `6`.
pub(super) fn roll(input: &str) -> Parsed<'_, u8> {
    map_opt(words::roll, |roll| roll.try_into().ok()).parse(input)
}

/// `2`, `D3` or `2D6+1`.
pub(super) fn amount(text: &str) -> Option<Dice> {
    let number = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'));
    let Some((count, rest)) = text.split_once(['d', 'D']) else {
        return Some(u32::from(number(text)?).into());
    };
    let (faces, bonus) = rest.split_once('+').unwrap_or((rest, "0"));
    let count = if count.is_empty() { 1 } else { number(count)? };
    let (faces, bonus) = (number(faces)?, number(bonus)?);
    let is_of_this_game = (1..=12).contains(&count) && matches!(faces, 3 | 6);
    is_of_this_game.then(|| Dice::roll(count.into(), faces.into(), bonus.into()))
}
