//! RPG fights, against following the defender's HP round by round.

use std::collections::BTreeMap;

use oddsmith::BigRational;
use proptest::prelude::*;

use crate::{Plain, certain, follow, ratio, result, seeded, tally};

/// The mean hits that it takes to remove `hp`. Hits that deal nothing only stretch the count.
fn mean_hits(
    hp: &BigRational,
    hit: &Plain<BigRational>,
    known: &mut BTreeMap<BigRational, BigRational>,
) -> BigRational {
    if *hp <= ratio(0, 1) || known.contains_key(hp) {
        return known.get(hp).cloned().unwrap_or_default();
    }
    let harmful = || hit.iter().filter(|(damage, _)| **damage > ratio(0, 1));
    let later: BigRational =
        harmful().map(|(damage, chance)| chance * mean_hits(&(hp - damage), hit, known)).sum();
    let mean = (ratio(1, 1) + later) / harmful().map(|(_, chance)| chance).sum::<BigRational>();
    known.insert(hp.clone(), mean.clone());
    mean
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rounds(strength in 0..12_i64, accuracy in 40..120_i64, low in 0..6_i64, more in 1..5_i64, as_dice: bool, defence in 0..40_i64, hp in 1..25_i64) {
        let range = tally((low..=low + more).map(|roll| (roll, ratio(1, more + 1))));
        let (damage, roll) = match as_dice {
            true => (format!("=2d{{{}}}", range.keys().map(i64::to_string).collect::<Vec<_>>().join(",")), follow(&range, |a| follow(&range, |b| certain(a + b)))),
            false => (format!("{low}-{}", low + more), range),
        };
        let answer = result(&format!("system rpg\nStr{strength} Acc{accuracy} Dmg{damage} vs Def{defence} Eva10 HP{hp}")).unwrap();

        let chance = ratio((accuracy - 10).min(100), 100);
        let hit = follow(&roll, |&roll| certain((ratio(roll, 1) + ratio(strength, 5)) * ratio(100, 100 + defence)));
        prop_assert_eq!(&answer["mean_rounds"], &(mean_hits(&ratio(hp, 1), &hit, &mut BTreeMap::new()) / &chance).to_string());

        let round = tally(hit.iter().map(|(damage, own)| (damage.clone(), own * &chance)).chain([(ratio(0, 1), ratio(1, 1) - &chance)]));
        let mut left = certain(ratio(hp, 1));
        for (_, defeated) in answer["defeated_by_round"].as_object().unwrap().iter().take(4) {
            left = follow(&left, |left| follow(&round, |damage| certain((left - damage).max(ratio(0, 1)))));
            prop_assert_eq!(defeated, &left.get(&ratio(0, 1)).cloned().unwrap_or_default().to_string());
        }
    }
}
