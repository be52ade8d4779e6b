//! Names, choices, pools, hands and processes, against listing every roll.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith::{BigRational, Dice, Dist, DistOf, ErrorKind, Format, Options, Pool, Style, Workbook};
use proptest::prelude::*;
use proptest::sample::select;

use crate::dice::{EXPLOSIONS, die, exploded, fair, handfuls, selected, worked_out};
use crate::{Plain, certain, follow, plain, ratio, result, seeded, tally};

/// Its text, and every way that it can fall, highest die first.
type Written = (String, Plain<Vec<i64>>);

fn sorted(mut dice: Vec<i64>) -> Vec<i64> {
    dice.sort_by(|a, b| b.cmp(a));
    dice
}

fn hands(deck: &[i64], count: usize) -> Plain<Vec<i64>> {
    let picks = (0..1_u32 << deck.len()).filter(|picks| picks.count_ones() as usize == count);
    let hand =
        |picks: u32| sorted((0..deck.len()).filter(|at| picks >> at & 1 == 1).map(|at| deck[at]).collect());
    let all = picks.clone().count() as i64;
    tally(picks.map(|picks| (hand(picks), ratio(1, all))))
}

fn handful() -> impl Strategy<Value = Written> {
    let plain_dice = (0..4_i64, 2..6_i64, 0..6_u8).prop_map(|(count, faces, kind)| {
        let (modifier, die) = die(faces, kind);
        (format!("{count}d{faces}{modifier}"), handfuls(&follow(&die, |&face| certain(vec![face])), count))
    });
    let exploding = (1..3_i64, 2..5_i64, select(&["!", "xo", "!p"][..])).prop_map(|(count, faces, how)| {
        let chains = exploded(&fair(faces), faces, if how == "xo" { 1 } else { EXPLOSIONS });
        let counted = |(at, face): (usize, &i64)| face - i64::from(how == "!p" && at > 0);
        let chains = follow(&chains, |chain| certain(chain.iter().enumerate().map(counted).collect()));
        (format!("{count}d{faces}{how}"), handfuls(&chains, count))
    });
    let cards = (0..5_usize, 1..3_usize, 2..4_i64).prop_map(|(count, copies, top)| {
        let deck: Vec<_> = (1..=top).flat_map(|face| vec![face; copies]).chain([-1, 1, 7]).collect();
        (format!("draw({count}, {copies}x 1..{top}, -1, 1, 7)"), hands(&deck, count))
    });
    let gapped = follow(&fair(3), |&face| certain(vec![[0, 1, 3][face as usize - 1]]));
    let rolled_count = ("(d3)d{0,1,3}".to_owned(), follow(&fair(3), |&count| handfuls(&gapped, count)));
    prop_oneof![3 => plain_dice, 2 => exploding, 2 => cards, 1 => Just(rolled_count)]
}

fn keeping() -> impl Strategy<Value = Option<(&'static str, usize)>> {
    prop::option::of((select(&["kh", "kl", "dh", "dl"][..]), 0..4_usize))
}

fn kept((text, ways): Written, keeping: Option<(&str, usize)>) -> Written {
    let Some(selection @ (word, number)) = keeping else { return (text, ways) };
    (format!("{text}{word}{number}"), follow(&ways, |dice| certain(selected(dice, selection))))
}

fn pool() -> impl Strategy<Value = Written> {
    let one = || (handful(), keeping()).prop_map(|(handful, keeping)| kept(handful, keeping));
    let mixed = (one(), one(), keeping()).prop_map(|((a, left), (b, right), keeping)| {
        let ways = follow(&left, |a| follow(&right, |b| certain(sorted([&a[..], b].concat()))));
        kept((format!("({a}, {b})"), ways), keeping)
    });
    prop_oneof![one(), mixed]
}

fn read(kind: u8, pool: &str, dice: &[i64]) -> (String, i64) {
    let faces = BTreeSet::from_iter(dice.iter().copied());
    let showing = |test: &dyn Fn(i64) -> bool| dice.iter().filter(|&&face| test(face)).count() as i64;
    let run = |first: &i64| (*first..).take_while(|face| faces.contains(face)).count() as i64;
    match kind {
        0 => (pool.into(), dice.iter().sum()),
        1 => (
            format!("matching({pool})"),
            dice.iter().map(|&own| showing(&|face| face == own)).max().unwrap_or(0),
        ),
        2 => (format!("straight({pool})"), dice.iter().map(run).max().unwrap_or(0)),
        3 => (format!("distinct({pool})"), faces.len() as i64),
        4 => (format!("count({pool}, >=2)"), showing(&|face| face >= 2)),
        5 => (format!("count({pool}, 1)"), showing(&|face| face == 1)),
        _ => (format!("({pool})kl2"), dice.iter().rev().take(2).sum()),
    }
}

fn beats(ours: &[i64], theirs: &[i64]) -> i64 {
    ours.iter().zip(theirs).filter(|(a, b)| a > b).count() as i64
}

fn check(text: &str, expected: Plain) -> Result<(), TestCaseError> {
    prop_assert_eq!(worked_out(text), expected, "{}", text);
    let dice: Dice = text.parse().unwrap();
    prop_assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice);
    Ok(())
}

/// The chance of each end, and the mean steps, of a process that only ever moves to higher states or stays.
fn ends_of(steps: &[Vec<(usize, u32)>], from: usize) -> (Plain<usize>, BigRational) {
    let Some(own) = steps.get(from) else { return (certain(from), ratio(0, 1)) };
    let weight =
        |onward: bool| own.iter().filter(|it| !onward || it.0 > from).map(|it| i64::from(it.1)).sum();
    let onward =
        tally(own.iter().filter(|it| it.0 > from).map(|&(to, ways)| (to, ratio(ways.into(), weight(true)))));
    let later: BigRational = onward.iter().map(|(&to, chance)| ends_of(steps, to).1 * chance).sum();
    (follow(&onward, |&to| ends_of(steps, to).0), later + ratio(weight(false), weight(true)))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_reading((pool, ways) in pool(), kind in 0..7_u8) {
        check(&read(kind, &pool, &[]).0, follow(&ways, |dice| certain(read(kind, "", dice).1)))?;
    }

    #[test]
    fn several_readings_of_a_named_pool((pool, ways) in pool(), a in 0..7_u8, b in 1..7_u8) {
        let text = format!("let p = {pool}; 100 * {} - {}", read(a, "p", &[]).0, read(b, "p", &[]).0);
        check(&text, follow(&ways, |dice| certain(100 * read(a, "", dice).1 - read(b, "", dice).1)))?;
    }

    #[test]
    fn opposed_pools((a, left) in pool(), (b, right) in handful(), naming in 0..4) {
        let both = |score: fn(&[i64], &[i64]) -> i64| follow(&left, |a| follow(&right, |b| certain(score(a, b))));
        match naming {
            0 => check(&format!("beats({a}, {b})"), both(beats))?,
            1 => check(&format!("let a = {a}; let b = {b}; 10 * beats(a, b) + beats(b, a)"), both(|a, b| 10 * beats(a, b) + beats(b, a)))?,
            2 => check(&format!("let a = {a}; 10 * a + beats({b}, a)"), both(|a, b| 10 * a.iter().sum::<i64>() + beats(b, a)))?,
            _ => check(
                &format!("let a = {a}; let all = (a, {b}); let top = all kh2; 10 * top + beats(all, a)"),
                both(|a, b| {
                    let all = sorted([a, b].concat());
                    10 * all.iter().take(2).sum::<i64>() + beats(&all, a)
                }),
            )?,
        }
    }

    #[test]
    fn names_choices_and_conditions(a in 2..7_i64, b in 2..7_i64, bound in 1..3_i64) {
        let text = format!(
            "let a = d{a}; let b = (a)d{b}; if not a = 2 and b > 3 or a != b then a * b + d2 else -a given a + b > {bound} + 1"
        );
        let sums = |count: i64| follow(&handfuls(&follow(&fair(b), |&face| certain(vec![face])), count), |dice| certain(dice.iter().sum::<i64>()));
        let mut pairs = follow(&fair(a), |&a| follow(&sums(a), |&b| certain((a, b))));
        pairs.retain(|(a, b), _| a + b > bound + 1);
        let all: BigRational = pairs.values().sum();
        pairs.values_mut().for_each(|chance| *chance /= &all);
        let value = |&(a, b): &(i64, i64)| match (a != 2 && b > 3) || a != b {
            true => follow(&fair(2), |more| certain(a * b + more)),
            false => certain(-a),
        };
        check(&text, follow(&pairs, value))?;
    }

    #[test]
    fn rolls_to_a_total(goal in 0..12_i64, faces in 2..6_i64, kind in 0..5_u8) {
        let (modifier, die) = die(faces, kind);
        let mut counts = certain((0, 0));
        for _ in 0..goal {
            counts = follow(&counts, |&(rolls, total)| match total < goal {
                true => follow(&die, |face| certain((rolls + 1, total + face))),
                false => certain((rolls, goal)),
            });
        }
        check(&format!("rolls({goal}, d{faces}{modifier})"), follow(&counts, |it| certain(it.0)))?;
    }

    #[test]
    fn a_function_reads_dice_and_cards(dice in 0..4_u32, faces in 1..5_u32, cards in 0..4_u32, copies in 1..4_u32) {
        let deck = [(2, copies), (3, 1), (9, 2)];
        let (rolled, held) = (Pool::dice(dice, Dist::die(faces)), Pool::hand(cards, deck).unwrap());
        let listing = |seen: &Vec<i64>, &face: &i64, count: u32| [seen.clone(), vec![face; count as usize]].concat();
        let listed = |pool: &Pool<i64>| Plain::from_iter(pool.read(Vec::new(), listing).unwrap().iter().map(|(dice, chance)| (dice.clone(), chance)));
        let every_roll = handfuls(&follow(&fair(faces.into()), |&face| certain(vec![face])), dice.into());
        let every_hand = hands(&Vec::from_iter(deck.iter().flat_map(|&(card, copies)| vec![card; copies as usize])), cards as usize);
        let together = follow(&every_roll, |a| follow(&every_hand, |b| certain(sorted([&a[..], b].concat()))));
        prop_assert_eq!([listed(&rolled), listed(&held), listed(&rolled.and(held))], [every_roll, every_hand, together]);
    }

    #[test]
    fn a_process_that_moves_on(steps in prop::collection::vec(prop::collection::vec((0..4_usize, 1..5_u32), 0..4), 1..6)) {
        let steps: Vec<Vec<_>> = (0..).zip(steps).map(|(from, own)| own.into_iter().chain([(1, 1)]).map(|(by, ways)| (from + by, ways)).collect()).collect();
        let ending = DistOf::constant(0).repeat(|&at: &usize| DistOf::from_weights(steps.get(at)?.clone())).unwrap();
        let ends = ending.state.iter().map(|(&at, chance)| (at, chance)).collect();
        prop_assert_eq!((ends, ending.mean_steps), ends_of(&steps, 0));
    }

    /// Its ends and its mean are the one solution of the equations that taking a first step gives.
    #[test]
    fn a_process_with_loops(steps in prop::collection::vec(prop::collection::vec((0..7_usize, 1..5_u32), 1..4), 5)) {
        let step = |&at: &usize| DistOf::from_weights(steps.get(at)?.iter().copied().chain([(at + 1, 1)]));
        let (ending, first) = (DistOf::constant(0).repeat(step).unwrap(), step(&0).unwrap());
        let from = |&at: &usize| DistOf::constant(at).repeat(step).unwrap();
        let later: BigRational = first.iter().map(|(at, chance)| from(at).mean_steps * chance).sum();
        prop_assert_eq!((ending.state, ending.mean_steps), (first.and_then(|at| from(at).state), later + ratio(1, 1)));
    }

    #[test]
    fn one_roll_beats_another(a in 1..8_i64, b in 1..8_i64, bonus in -3..4_i64) {
        let leads = follow(&fair(a), |a| follow(&fair(b), |b| certain(2 * a > b + bonus)));
        let (ours, theirs) = (Dist::uniform(1..=a).map(|a| 2 * a), Dist::uniform(1 + bonus..=b + bonus));
        prop_assert_eq!(ours.beats(&theirs), leads.get(&true).cloned().unwrap_or_default());
    }
}

fn dist(text: &str) -> Dist {
    text.parse().unwrap()
}

#[test]
fn long_weights_agree_with_sums() {
    assert_eq!(dist("(90d{1,2,2,3,3,3,9}, 20d4)"), dist("90d{1,2,2,3,3,3,9} + 20d4"));
    assert_eq!(dist("count(2000d6, 5+)"), dist("2000d6cs>=5"));
    assert_eq!(dist("(40d10)kh9"), dist("40d10kh9"));
}

#[test]
fn rolls_without_end_have_an_exact_mean_and_say_what_is_not_listed() {
    let answer = result("rolls(3, d6 >= 5)").unwrap();
    assert_eq!([&answer["total"]["mean"], &answer["total"]["pmf"]["4"]], ["9", "2/27"]);
    let (unlisted, listed) =
        (answer["unlisted"].as_str().unwrap().parse::<BigRational>().unwrap(), dist("rolls(3, d6 >= 5)"));
    assert!(
        unlisted < ratio(1, 1_000_000_000) && answer["notes"][0].as_str().unwrap().contains("not listed")
    );
    let last_listed = listed.outcomes().windows(2).find(|pair| pair[1] > pair[0] + 1).unwrap()[0];
    assert_eq!(listed.at_least(last_listed + 1), unlisted);
    assert_eq!(dist("2 * rolls(3, d6 >= 5) + 1").mean(), ratio(19, 1));
    assert!(result("rolls(3, d6)").unwrap().get("unlisted").is_none());
}

#[test]
fn a_cut_explosion_is_measured_in_a_pool_and_under_a_condition() {
    let cut = |text: &str| result(text).unwrap()["cut_short"].clone();
    assert_eq!([cut("2d6!kh1"), cut("matching(2d6!p)")], [cut("2d6!"), cut("2d6!")]);
    assert_eq!(cut("let r = d6!; r given r > 6"), "1/10077696");
    assert!(cut("4d6xo").is_null());
}

#[test]
fn given_and_and_roll_only_what_they_need() {
    assert_eq!(dist("let r = d3 - 1; r > 0 and 6 / r > 3").mean(), ratio(1, 3));
    assert_eq!(dist("let r = d3 - 1; 6 / r given r > 0").mean(), ratio(9, 2));
    assert_eq!(
        plain(&dist("if d2 = 1 then (let r = d6; r given r > 5) else 0")),
        tally([(0, ratio(1, 2)), (6, ratio(1, 2))])
    );
}

#[test]
fn like_words_in_two_places_are_two_rolls() {
    assert_eq!(dist("let a = 1d2; beats(a, d2) - beats(a, d2)").outcomes(), [-1, 0, 1]);
    assert_eq!(
        result("roll Pair: 2d2\nlet a = Pair; beats(a, Pair) - beats(a, Pair) = 0").unwrap()["chance"],
        "21/32"
    );
}

#[test]
fn what_could_be_taken_wrongly_is_refused() {
    for (text, words) in [
        ("let a = 2d6; 3d{beats(a, 2d6)}", "again and again"),
        ("let a = 2d6; rolls(3, beats(a, d6))", "again and again"),
        ("let p = 4d6; (let q = p; matching(q))", "inside brackets"),
        ("let p = 5d6; let t = d6; count(p, >=t)", "not rolled yet"),
        ("let a = (let r = d6; r); let r = 3d6; r", "another roll already"),
        ("let r = 2d6; (r given r > 7) + 1", "same brackets"),
        ("matching(5d6kh3cs>=4)", "cannot be read as a pool"),
        ("(2d6 + d8)kh1", "none to choose from"),
        ("let n = d6; d(n)", "cannot be rolled"),
    ] {
        let message = text.parse::<Dist>().unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn what_is_too_large_is_refused() {
    let doubling = |line: &dyn Fn(u32) -> String| String::from_iter((1..60).map(line));
    let names = format!(
        "let p0 = 2d2; {} matching(p59)",
        doubling(&|at| format!("let p{at} = (p{0}, p{0}); ", at - 1))
    );
    let rolls = format!("roll R0: 1\n{}R59", doubling(&|at| format!("roll R{at}: R{0} * R{0}\n", at - 1)));
    for text in
        ["straight(5000d5000)", "100d6!kh3", "rolls(100000, d6)", "draw(2, 1..9000000)", &names, &rolls]
    {
        assert_eq!(result(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
    // One roll in twenty adds to the total, which is known before the first is made.
    assert!(result("rolls(1000, d20 = 20)").unwrap_err().to_string().contains("20,000 dice"));
}

#[test]
fn a_process_that_may_never_end_is_refused() {
    let trapped = DistOf::constant(0).repeat(|&at| match at {
        0 => DistOf::from_weights([(1, 1_u32), (3, 1)]),
        1 | 2 => Some(DistOf::constant(3 - at)),
        _ => None,
    });
    assert!(trapped.is_err_and(|error| error.to_string().contains("never ends")));
}

fn report(files: &[(&str, &str)], format: Format) -> String {
    let loader = BTreeMap::from_iter(files.iter().copied());
    let workbook = Workbook::open(&[files[0].0], &Options::default(), &loader).unwrap();
    let mut style = Style::new(format);
    style.details = format == Format::Csv;
    workbook.report(&style).unwrap().text
}

#[test]
fn a_named_roll_is_known_above_its_line_under_a_unit_and_from_an_include() {
    let main = "great  AXE + Spark\ninclude more.odds\nroll Great axe: d2 + Spark\n";
    let more =
        "roll Spark: d2\nunit Cart\n  T4 Sv3+ W2\n  Roll cage: 2 @ WS3+ S4\nSpark\nCart vs Cart in melee";
    let json: serde_json::Value =
        serde_json::from_str(&report(&[("a.odds", main), ("more.odds", more)], Format::Json)).unwrap();
    let results = json["results"].as_array().unwrap();
    assert_eq!(
        [&results[0]["question"], &results[0]["total"]["mean"], &results[1]["total"]["mean"]],
        ["Great axe+Spark", "9/2", "3/2"]
    );
    assert_eq!(results[2]["weapons"][0]["weapon"], "Roll cage: 2 @ WS3+ S4 AP0 D1");
}

#[test]
fn every_format_compares_the_rolls() {
    let of = |format| report(&[("a.odds", "d8\nd6\nd6 >= 4\n2d4")], format);
    let json: serde_json::Value = serde_json::from_str(&of(Format::Json)).unwrap();
    assert_eq!(json["results"][0]["beats"], serde_json::json!({"D8": "7/16", "D6": "9/16", "2D4": "3/8"}));
    assert!(json["results"][2].get("beats").is_none());
    assert!(of(Format::Csv).starts_with("expression,outcome,exactly,at_least,beats D8,beats D6,beats 2D4\nD8,1,0.125000,1.000000,0.437500,0.562500,0.375000\n"));
    for format in [Format::Text, Format::Markdown, Format::Html] {
        assert!(
            ["is higher than a column", "Exactly", "At least", "56.3%"]
                .iter()
                .all(|words| of(format).contains(words))
        );
    }
    assert_eq!(of(Format::Html).matches("<svg").count(), 2);
    for format in [Format::Json, Format::Csv] {
        assert!(oddsmith::Report::is_unedited(std::io::Cursor::new(of(format))).unwrap());
    }
}
