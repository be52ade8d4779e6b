//! Every fast path of the kernel, against sums of plain fractions.

use oddsmith::Dist;
use proptest::prelude::*;

use crate::{Plain, certain, follow, plain, ratio, seeded, tally};

fn added(a: &Plain, b: &Plain) -> Plain {
    follow(a, |a| tally(b.iter().map(|(b, chance)| (a + b, chance.clone()))))
}

fn repeated(each: &Plain, count: i64) -> Plain {
    (0..count).fold(certain(0), |sum, _| added(&sum, each))
}

/// Plain dice, loaded ones, ones with faces far apart, and ones whose weights outgrow a word.
fn any_dist() -> impl Strategy<Value = Dist> {
    let weight = prop_oneof![1..9_u128, Just(u128::MAX / 3)];
    let loaded =
        (prop::collection::vec((-4..6_i64, weight), 1..5), prop_oneof![Just(1_i64), Just(3), Just(1000)]);
    let loaded = loaded.prop_map(|(faces, gap)| {
        Dist::from_weights(faces.into_iter().map(|(face, weight)| (face * gap, weight))).unwrap()
    });
    prop_oneof![(-3..3_i64, 0..8_i64).prop_map(|(low, more)| Dist::uniform(low..=low + more)), loaded]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sums(a in any_dist(), b in any_dist(), count in 0..7_u32) {
        prop_assert_eq!(plain(&(&a + &b)), added(&plain(&a), &plain(&b)));
        prop_assert_eq!(plain(&(&a - &b)), added(&plain(&a), &follow(&plain(&b), |b| certain(-b))));
        prop_assert_eq!(plain(&a.sum_of(count)), repeated(&plain(&a), count.into()));
    }

    #[test]
    fn random_sums(each in any_dist(), most in 0..4_i64) {
        let count = Dist::uniform(0..=most);
        prop_assert_eq!(plain(&each.random_sum(&count)), follow(&plain(&count), |&count| repeated(&plain(&each), count)));
    }

    #[test]
    fn statistics(dist in any_dist(), at in -5..7_i64) {
        let expected = |value: &dyn Fn(i64) -> i64| dist.iter().map(|(outcome, chance)| chance * ratio(value(outcome), 1)).sum::<oddsmith::BigRational>();
        prop_assert_eq!(dist.mean(), expected(&|outcome| outcome));
        prop_assert_eq!(dist.variance(), expected(&|outcome| outcome * outcome) - dist.mean() * dist.mean());
        prop_assert_eq!(dist.at_least(at), expected(&|outcome| (outcome >= at).into()));
        prop_assert_eq!(dist.at_most(at), expected(&|outcome| (outcome <= at).into()));
        prop_assert!(dist.at_most(dist.median()) >= ratio(1, 2) && dist.at_most(dist.median() - 1) < ratio(1, 2));
        prop_assert_eq!(Some(dist.probability(dist.mode())), dist.iter().map(|(_, chance)| chance).max());
    }

    #[test]
    fn serde_round_trips(dist in any_dist()) {
        prop_assert_eq!(serde_json::from_str::<Dist>(&serde_json::to_string(&dist).unwrap()).unwrap(), dist);
    }
}

#[test]
fn long_distributions_add_as_they_do_pair_by_pair() {
    let (a, b) = (Dist::die(30).sum_of(15), Dist::die(12).sum_of(41).map(|total| total - 100));
    assert_eq!(&a + &b, a.combine(&b, |a, b| a + b));
}

#[test]
fn large_powers_match_repeated_addition() {
    for die in [Dist::die(6), Dist::die(20), Dist::from_weights([(0, 5_u32), (1, 3), (4, 9)]).unwrap()] {
        assert_eq!(die.sum_of(70), (0..70).fold(Dist::constant(0), |sum, _| sum.combine(&die, |a, b| a + b)));
    }
}

#[test]
fn stored_probabilities_must_sum_to_one() {
    assert!(serde_json::from_str::<Dist>(r#"{"pmf": {"1": "1/2", "2": "1/3"}}"#).is_err());
}
