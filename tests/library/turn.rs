//! Re-rolls of attacks, charges and objectives, against the plain matchups that they blend.

use oddsmith::answer::Attack;
use oddsmith::wh40k::{Edition, Matchup};
use oddsmith::{BigRational, Dist};
use proptest::prelude::*;
use proptest::test_runner::Config;

use crate::decisions::attack;
use crate::{ratio, seeded};

fn damage(line: &str, edition: Edition) -> Dist {
    line.parse::<Matchup>().unwrap().resolve(edition).unwrap().damage().clone()
}

#[test]
fn one_number_of_attacks_is_re_rolled_at_its_first_chance() {
    let line = |[a, b, c]: [&str; 3], with: &str| {
        format!(
            "{a} @ BS3+ S4 D2 [Devastating Wounds] and {b} @ BS3+ S4 D2 [Devastating Wounds] \
             and {c} @ BS4+ S9 AP-2 [Blast, Devastating Wounds] vs 5x T4 Sv3+ W3 with re-roll one hit{with}"
        )
    };
    for edition in [Edition::Tenth, Edition::Eleventh] {
        // Three dice and the spare one, of which the first 1 takes the place.
        let ways = (0..81).map(|code: usize| {
            let [mut dice @ .., spare] = [1, 3, 9, 27].map(|place| ["1", "2", "3"][code / place % 3]);
            dice.iter_mut().filter(|die| **die == "1").take(1).for_each(|die| *die = spare);
            (1, damage(&line(dice, ""), edition))
        });
        let found = damage(&line(["D3"; 3], ", re-roll one attacks"), edition);
        assert_eq!(found, Dist::mixture(ways).unwrap());
    }
}

const RIDERS: &str = "unit Riders\n2x M8\" T5 Sv4+ W1 OC2 Ld7+\n2x 2 @ WS3+ S4 [Lance]\n\
    2x 1 @ 24\" BS4+ S4 [Heavy, Rapid Fire 1]\n\
    unit Chief\nM6\" T4 Sv4+ W2 OC1 Ld6+ [Character]\n1 @ WS3+ S4\n\
    unit Mob\n3x T4 Sv5+ W1 OC1 Ld8+\n3x 2 @ WS3+ S5\n";

fn ask(edition: u8, question: &str) -> Attack {
    attack(&format!("edition {edition}\n{RIDERS}{question}"))
}

/// Every advance, roll and second roll.
fn charges_made(edition: u8, gap: i64, bonus: i64, rerolls: bool, advances: bool) -> u64 {
    let made = |code: &i64| {
        let [advance, a, b, c, d] = [1, 6, 36, 216, 1296].map(|place| code / place % 6 + 1);
        let gap = gap - advance * i64::from(advances);
        let needed = if edition == 10 { gap - 1 } else { gap.max(3) };
        gap <= 12 && (a + b + bonus >= needed || (rerolls && c + d + bonus >= needed))
    };
    (0..7776).filter(made).count() as u64
}

proptest! {
    #![proptest_config(Config { cases: 60, ..seeded() })]

    #[test]
    fn a_charge_is_a_fight_as_often_as_it_is_made(
        edition in 10..=11_u8,
        distance in 1..26_i64,
        bonus in -2..=2_i64,
        [rerolls, advances, strikes_back]: [bool; 3],
    ) {
        let words = [(rerolls, ", re-roll charge"), (advances, ", advance and charge"), (strikes_back, ", strike back")];
        let with: String = words.iter().filter(|it| it.0).map(|it| it.1).collect();
        let fight = |start: &str| ask(edition, &format!("Riders and Chief vs Mob in melee with {start}{with}"));
        let (found, sure) = (fight(&format!("distance {distance}\", {bonus:+} to charge")), fight("charged"));
        let made = charges_made(edition, distance - 6, bonus, rerolls, advances);
        let blend = |sure: Dist| Dist::mixture([(made, sure), (7776 - made, Dist::constant(0))]).unwrap();
        prop_assert_eq!(found.reaches, Some(ratio(made as i64, 7776)));
        prop_assert_eq!(found.damage, blend(sure.damage));
        prop_assert_eq!(found.strike_back.map(|it| it.damage), sure.strike_back.map(|it| blend(it.damage)));
    }
}

#[test]
fn a_shooter_stands_or_moves_whichever_does_more() {
    for (distance, same) in [
        (24, "stationary, range 24\""),
        (20, "range 12\""),
        (30, "range 22\""),
        (12, "stationary, range 12\""),
    ] {
        let found = ask(11, &format!("Riders vs Mob with distance {distance}\""));
        assert_eq!(found.damage, ask(11, &format!("Riders vs Mob with {same}")).damage, "{distance}");
    }
}

const ON_IT: &str = "on objective, target on objective";

fn control(edition: u8, question: &str) -> [BigRational; 3] {
    let control = ask(edition, question).control.unwrap();
    [control.attacker, control.neither, control.target]
}

#[test]
fn the_objective_goes_to_the_greater_oc_that_is_left_after_both_blows() {
    let mut wanted = [(); 3].map(|()| ratio(0, 1));
    for (slain, first) in ask(11, "Riders vs Mob in melee").slain.unwrap().iter() {
        let reply = match 3 - slain {
            0 => Dist::constant(0),
            left => ask(11, &format!("Mob ({left} models) vs Riders in melee")).slain.unwrap(),
        };
        for (lost, second) in reply.iter() {
            wanted[(1 - (2 * (2 - lost) - (3 - slain)).signum()) as usize] += &first * second;
        }
    }
    assert_eq!(control(11, &format!("Riders vs Mob with strike back, {ON_IT}")), wanted);
    let [target, neither, attacker] = wanted;
    let turned = control(10, &format!("Mob vs Riders [Fights First] with strike back, {ON_IT}"));
    assert_eq!(turned, [attacker, neither, target]);
}

#[test]
fn a_failed_charge_leaves_the_objective_to_the_target() {
    for with in ["", ", strike back"] {
        let fight = |start: &str| control(11, &format!("Riders vs Mob in melee with {start}, {ON_IT}{with}"));
        let [attacker, neither, target] = fight("charged").map(|chance| chance * ratio(7, 12));
        assert_eq!(fight("distance 15\""), [attacker, neither, target + ratio(5, 12)]);
    }
}

#[test]
fn a_battle_shocked_unit_has_no_oc() {
    let destroyed = ask(11, "Chief vs Mob in melee").destroyed.unwrap();
    let held = |sides: &str| control(11, &format!("{sides} in melee with {ON_IT}"));
    assert_eq!(held("Chief vs Mob [battle-shocked]"), [1, 0, 0].map(|it| ratio(it, 1)));
    assert_eq!(
        held("Chief [battle-shocked] vs Mob"),
        [ratio(0, 1), destroyed.clone(), ratio(1, 1) - destroyed]
    );
}
