//! What must hold of the library's answers, with no enumerator to ask.

use num_rational::BigRational;
use oddsmith::wh40k::{Edition, Matchup, Odds};

use crate::case::{Case, Kind, Line, Stats};
use crate::compare::STAGES;
use crate::dice::Dice;
use crate::effect::Rule;
use crate::random::Random;
use crate::{cases, seeds};

const EDITIONS: [Edition; 2] = [Edition::Tenth, Edition::Eleventh];

fn resolve(case: &Case, edition: Edition) -> Odds {
    let matchup: Matchup = case.to_string().parse().unwrap_or_else(|error| panic!("{case}\n{error}"));
    matchup.resolve(edition).unwrap_or_else(|error| panic!("{case}\n{error}"))
}

/// Damage, then models slain, then each stage.
fn tables(case: &Case, edition: Edition) -> Vec<Vec<(i64, BigRational)>> {
    let odds = resolve(case, edition);
    let stages = STAGES.map(|stage| odds.stage(stage).unwrap());
    let all = [odds.damage().clone()].into_iter().chain(odds.slain()).chain(stages);
    all.map(|dist| dist.iter().collect()).collect()
}

fn with_like_models(mut case: Case) -> Case {
    case.target.truncate(1);
    case
}

#[test]
fn a_last_extra_weapon_never_lowers_the_damage_to_like_models() {
    for mut random in seeds().map(Random) {
        let before = with_like_models(random.case());
        let mut after = before.clone();
        let unit = after.units.last_mut().unwrap();
        let extra = random.weapon(unit[0].phase);
        // No other line is this strong, so it joins no earlier batch.
        let stats = Stats { strength: Dice::Flat(20), ..extra.stats().unwrap() };
        unit.push(Line { kind: Kind::Weapon(stats), ..extra });

        for edition in EDITIONS {
            let (without, with) = (resolve(&before, edition), resolve(&after, edition));
            for (least, _) in without.damage().iter() {
                let at_least = |odds: &Odds| -> BigRational {
                    odds.damage()
                        .iter()
                        .filter(|(damage, _)| *damage >= least)
                        .map(|(_, chance)| chance)
                        .sum()
                };
                assert!(at_least(&with) >= at_least(&without), "{edition:?}, {least} or more: {after}");
            }
        }
    }
}

#[test]
fn splitting_a_pair_of_weapons_with_fixed_strength_changes_nothing() {
    let split = |line: &Line| match line.stats() {
        Some(Stats { strength: Dice::Flat(_), .. }) => {
            vec![Line { count: 1, ..line.clone() }; line.count as usize]
        }
        _ => vec![line.clone()],
    };
    for whole in cases().filter(|case| case.lines().any(|line| split(line).len() > 1)) {
        let units = whole.units.iter().map(|unit| unit.iter().flat_map(split).collect()).collect();
        let apart = Case { units, ..whole.clone() };
        for edition in EDITIONS {
            assert_eq!(tables(&whole, edition), tables(&apart, edition), "{edition:?}: {whole}");
        }
    }
}

#[test]
fn the_editions_agree_on_like_models_where_no_rule_differs() {
    use Rule::*;
    let differs = |rule| {
        matches!(
            rule,
            Cover
                | Stealth
                | Psychic
                | Indirect
                | Overwatch(_)
                | ToSave(_)
                | DevastatingWounds
                | HalfDamage
                | DeclineLethalHits
        )
    };
    for mut case in cases().map(with_like_models) {
        case.places().for_each(|effects| effects.retain(|effect| !differs(effect.rule)));
        assert_eq!(tables(&case, Edition::Tenth), tables(&case, Edition::Eleventh), "{case}");
    }
}
