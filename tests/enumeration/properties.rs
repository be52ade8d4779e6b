//! What must hold of the library's answers, with no enumerator to ask.

use num_rational::BigRational;
use oddsmith::wh40k::{Edition, Odds};

use crate::case::{Case, Form, Kind, Line, Stats};
use crate::compare::STAGES;
use crate::dice::Dice;
use crate::effect::Rule;
use crate::place::Place;
use crate::random::Random;
use crate::{cases, library};

const EDITIONS: [Edition; 2] = [Edition::Tenth, Edition::Eleventh];

fn resolve(case: &Case, edition: Edition) -> Odds {
    library::resolve(case, edition).unwrap_or_else(|error| panic!("{case}\n{error}"))
}

/// Damage, then models slain, then each stage.
fn tables(case: &Case, edition: Edition) -> Vec<Vec<(i64, BigRational)>> {
    let odds = resolve(case, edition);
    let stages = STAGES.map(|stage| odds.stage(stage).unwrap());
    let all = [odds.damage().clone()].into_iter().chain(odds.slain()).chain(stages);
    all.map(|dist| dist.iter().collect()).collect()
}

fn with_like_models(mut case: Case) -> Case {
    case.target.units.truncate(1);
    case.target.units[0].models.truncate(1);
    case
}

#[test]
fn named_units_mean_the_same_in_a_file_as_from_the_builders() {
    for case in cases().filter(|case| case.form == Form::NamedUnits && case.can_be_built()) {
        let report = library::report(&case.to_string(), Edition::Eleventh)
            .unwrap_or_else(|error| panic!("{case}\n{error}"));
        let built = resolve(&case, Edition::Eleventh).damage().mean();
        assert_eq!(report["damage"]["mean"], built.to_string(), "{case}");
    }
}

#[test]
fn a_last_extra_weapon_never_lowers_the_damage_to_like_models() {
    let mut random = Random(0);
    for before in cases().map(with_like_models) {
        let mut after = before.clone();
        let unit = &mut after.attackers.last_mut().unwrap().units.last_mut().unwrap().lines;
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
    let sets_strength = |case: &Case| {
        case.effects().any(|effect| matches!(effect.rule, Rule::SetStrength(_) | Rule::RolledStrength(_)))
    };
    for whole in cases().filter(|case| !sets_strength(case) && case.lines().any(|line| split(line).len() > 1))
    {
        let mut apart = whole.clone();
        for unit in apart.units_mut() {
            unit.lines = unit.lines.iter().flat_map(split).collect();
        }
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
                | ExtraAttacks
                | BenefitOfCover
                | PlungingFire
                | MortalsOnCritical(..)
        )
    };
    for mut case in cases().map(with_like_models) {
        for place in Place::ALL {
            for effects in place.lists(&mut case) {
                effects.retain(|effect| !differs(effect.rule));
            }
        }
        assert_eq!(tables(&case, Edition::Tenth), tables(&case, Edition::Eleventh), "{case}");
    }
}
