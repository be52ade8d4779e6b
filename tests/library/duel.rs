//! Duels, against the equations written out and every roll of every strike.

use oddsmith::Dist;
use proptest::prelude::*;

use crate::{Plain, certain, follow, plain, ratio, result, seeded, tally};

#[derive(Clone, Copy, Debug)]
struct Fighter {
    hp: i64,
    /// Str, Dex, Spd, Lck and Def.
    stats: [i64; 5],
    /// Mt, Hit, Crit and Wt.
    weapon: [i64; 4],
}

impl Fighter {
    fn text(&self, name: &str, effects: &str) -> String {
        let (hp, [strength, dex, speed, luck, defence], [might, hit, crit, weight]) =
            (self.hp, self.stats, self.weapon);
        format!(
            "unit {name}\nHP{hp} Str{strength} Mag0 Dex{dex} Spd{speed} Lck{luck} Def{defence} Res0 Cha0\n\
             weapon Blade: Mt{might} Hit{hit} Crit{crit} Wt{weight} [{effects}]\n"
        )
    }

    fn speed(&self) -> i64 {
        (self.stats[2] - (self.weapon[3] - self.stats[0] / 5)).max(0)
    }

    fn strike(&self, foe: &Self) -> Plain {
        let ([strength, dex, _, luck, _], [might, hit, crit, _]) = (self.stats, self.weapon);
        let hit = ratio((hit + dex + luck / 2 - foe.stats[3] - foe.speed() / 2).clamp(0, 100), 100);
        let crit = ratio((crit + dex + luck / 2 - foe.stats[3]).clamp(0, 100), 100);
        let damage = (might + strength - foe.stats[4]).max(0);
        tally([(0, ratio(1, 1) - &hit), (damage, &hit * (ratio(1, 1) - &crit)), (3 * damage, hit * crit)])
    }
}

fn fighter() -> impl Strategy<Value = Fighter> {
    (1..45_i64, prop::array::uniform5(0..22_i64), (0..12_i64, 40..110_i64, 0..60_i64, 0..20_i64))
        .prop_map(|(hp, stats, weapon)| Fighter { hp, stats, weapon: weapon.into() })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn hp_left(red in fighter(), blue in fighter(), twice: bool, no_counter: bool, assured: bool) {
        let effects = [(twice, "Strikes 2,"), (no_counter, "no counter,"), (assured, "Follow-up")];
        let effects: String = effects.iter().filter(|effect| effect.0).map(|effect| effect.1).collect();
        let answer = result(&format!("system duel\n{}{}Red vs Blue", red.text("Red", &effects), blue.text("Blue", ""))).unwrap();

        let (ours, theirs) = (vec![0; 1 + usize::from(twice)], vec![1; usize::from(!no_counter)]);
        let mut strikers = [&ours[..], &theirs].concat();
        strikers.extend(ours.iter().filter(|_| assured || red.speed() - blue.speed() >= 4));
        strikers.extend(theirs.iter().filter(|_| blue.speed() - red.speed() >= 4));
        let end = strikers.iter().fold(certain([red.hp, blue.hp]), |state, &striker| {
            let strike = if striker == 0 { red.strike(&blue) } else { blue.strike(&red) };
            follow(&state, |&hp| follow(&strike, |damage| {
                let mut after = hp;
                after[1 - striker] = (hp[1 - striker] - damage).max(0);
                certain(if hp.contains(&0) { hp } else { after })
            }))
        });
        for (side, key) in ["attacker", "defender"].into_iter().enumerate() {
            let hp: Dist = serde_json::from_value(answer[key]["hp"].clone()).unwrap();
            prop_assert_eq!(plain(&hp), follow(&end, |hp| certain(hp[side])));
            prop_assert_eq!(&answer[key]["strikes"], strikers.iter().filter(|&&striker| striker == side).count());
        }
    }
}

const PAIR: &str = "system duel
    weapon Mend: Mt8 Hit0 [Heals]
    art Keen: Mt1 [+Dex/3 Mt, Effective Flying]
    gambit Volley: Mt4 Hit60 [Effective Flying]
    unit Red
      HP28 Str12 Mag9 Dex11 Spd19 Lck7 Def7 Res3 Cha9
      weapon Blade: Mt5 Hit70 Crit10 Wt5
    unit Blue
      HP30 Str15 Mag5 Dex14 Spd10 Lck9 Def9 Res7 Cha6
      weapon Blade: Mt8 Hit65 Crit0 Wt7\n";

#[test]
fn situations_and_bonuses_change_the_forecast() {
    let attacker =
        |question: &str, key: &str| result(&format!("{PAIR}{question}")).unwrap()["attacker"][key].clone();
    assert_eq!(attacker("Red using Keen vs Blue", "damage"), 5 + 1 + 3 + 12 - 9);
    assert_eq!(attacker("Red using Keen vs Blue with effective", "damage"), 2 * 5 + 1 + 3 + 12 - 9);
    assert_eq!(
        attacker("Red using Volley vs Blue with effective, authority C+", "damage"),
        (4 + 6) * 3 + 1 + 12 - 9
    );
    assert_eq!(attacker("Red [+3 Mt] vs Blue", "damage"), 5 + 3 + 12 - 9);
    assert_eq!(attacker("Red using Mend vs Blue", "heals"), 8 + 9 / 3);
}

#[test]
fn a_healer_makes_no_counter() {
    assert_eq!(result(&format!("{PAIR}Red vs Blue using Mend")).unwrap()["defender"]["strikes"], 0);
}
