//! Dice expressions, against rolling every handful.

use oddsmith::{Dice, Limits};
use proptest::prelude::*;

use crate::{Plain, certain, follow, plain, ratio, seeded, tally};

pub const EXPLOSIONS: u32 = 2;

pub fn fair(faces: i64) -> Plain {
    tally((1..=faces).map(|face| (face, ratio(1, faces))))
}

fn rerolled(die: &Plain, under: i64) -> Plain {
    follow(die, |&face| if face < under { die.clone() } else { certain(face) })
}

/// The faces that one exploding die shows.
pub fn exploded(die: &Plain, top: i64, left: u32) -> Plain<Vec<i64>> {
    follow(die, |&face| match face == top && left > 0 {
        true => follow(&exploded(die, top, left - 1), |more| certain([&[face][..], more].concat())),
        false => certain(vec![face]),
    })
}

/// The text of a modifier of the die itself, and the die that it makes.
pub fn die(faces: i64, kind: u8) -> (&'static str, Plain) {
    let fair = fair(faces);
    match kind {
        0 => ("", fair),
        1 => ("ro<3", rerolled(&fair, 3)),
        2 => ("rr1", tally((2..=faces).map(|face| (face, ratio(1, faces - 1))))),
        3 => ("min2", follow(&fair, |&face| certain(face.max(2)))),
        4 => ("max3", follow(&fair, |&face| certain(face.min(3)))),
        _ => ("!!", follow(&exploded(&fair, faces, EXPLOSIONS), |rolls| certain(rolls.iter().sum()))),
    }
}

/// Every handful, highest die first.
pub fn handfuls(each: &Plain<Vec<i64>>, count: i64) -> Plain<Vec<i64>> {
    let with = |held: &Vec<i64>, more: &Vec<i64>| {
        let mut all = [&held[..], more].concat();
        all.sort_by(|a, b| b.cmp(a));
        certain(all)
    };
    (0..count)
        .fold(certain(Vec::new()), |held, _| follow(&held, |held| follow(each, |more| with(held, more))))
}

pub fn selected(dice: &[i64], (word, number): (&str, usize)) -> Vec<i64> {
    let number = number.min(dice.len());
    match word {
        "kh" => &dice[..number],
        "kl" => &dice[dice.len() - number..],
        "dh" => &dice[number..],
        _ => &dice[..dice.len() - number],
    }
    .to_vec()
}

pub fn worked_out(text: &str) -> Plain {
    let mut limits = Limits::default();
    limits.explosions = EXPLOSIONS;
    plain(&text.parse::<Dice>().unwrap().distribution_within(&limits).unwrap())
}

/// Some text, and its distribution.
fn expression() -> impl Strategy<Value = (String, Plain)> {
    let leaf = prop_oneof![
        (0..5_i64).prop_map(|number| (number.to_string(), certain(number))),
        (1..5_i64).prop_map(|faces| (format!("d{faces}"), fair(faces)))
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), 0..9, inner).prop_map(|((a, left), kind, (b, right))| {
            let (text, join): (_, fn(i64, i64) -> i64) = match kind {
                0 => (format!("({a} + {b})"), |a, b| a + b),
                1 => (format!("({a}-{b})"), |a, b| a - b),
                2 => (format!("({a} * -{b})"), |a, b| -a * b),
                3 => (format!("({a} / max({b}, 2))"), |a, b| a.div_euclid(b.max(2))),
                4 => (format!("min({a}, {b})"), i64::min),
                5 => (format!("({a} >= {b})"), |a, b| (a >= b).into()),
                6 => (format!("({a} = {b})"), |a, b| (a == b).into()),
                7 => (format!("(1 - {a} + 2 * {b})"), |a, b| 1 - a + 2 * b),
                _ => {
                    return (
                        format!("d{{{a},{b}}}"),
                        follow(&fair(2), |&face| if face == 1 { left.clone() } else { right.clone() }),
                    );
                }
            };
            (text, follow(&left, |&a| follow(&right, |&b| certain(join(a, b)))))
        })
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn kept_dice(
        count in 0..6_i64, rolled_count: bool, faces in 2..7_i64, kind in 0..6_u8, counts_successes: bool,
        selections in prop::collection::vec((prop::sample::select(&["kh", "kl", "dh", "dl"][..]), 0..5_usize), 0..3),
    ) {
        let (modifier, die) = die(faces, kind);
        let (count_text, counts) = if rolled_count { ("(d3)".into(), fair(3)) } else { (count.to_string(), certain(count)) };
        let keeping: String = selections.iter().map(|(word, number)| format!("{word}{number}")).collect();
        let text = format!("{count_text}d{faces}{modifier}{keeping}{}", if counts_successes { "cs>=3" } else { "" });
        let total = |dice: &Vec<i64>| {
            let kept = selections.iter().fold(dice.clone(), |dice, &selection| selected(&dice, selection));
            certain(kept.iter().map(|&face| if counts_successes { (face >= 3).into() } else { face }).sum())
        };
        let each = follow(&die, |&face| certain(vec![face]));
        prop_assert_eq!(worked_out(&text), follow(&counts, |&count| follow(&handfuls(&each, count), total)), "{}", text);
    }

    #[test]
    fn exploding_dice(count in 0..4_i64, faces in 2..7_i64, counts_successes: bool) {
        let text = format!("{count}d{faces}!{}", if counts_successes { "cs>=2" } else { "" });
        let total = |dice: &Vec<i64>| certain(dice.iter().map(|&face| if counts_successes { (face >= 2).into() } else { face }).sum());
        prop_assert_eq!(worked_out(&text), follow(&handfuls(&exploded(&fair(faces), faces, EXPLOSIONS), count), total));
    }

    #[test]
    fn arithmetic((text, expected) in expression()) {
        prop_assert_eq!(worked_out(&text), expected, "{}", &text);
        let dice: Dice = text.parse().unwrap();
        prop_assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice);
    }
}

#[test]
fn the_chance_of_a_cut_explosion_is_given() {
    assert_eq!(crate::result("d6!").unwrap()["cut_short"], "1/60466176");
}
