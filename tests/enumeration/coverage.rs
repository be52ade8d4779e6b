//! Checks that the cases of a default run reach the whole vocabulary.

use oddsmith::wh40k::Edition;

use crate::DEFAULT_CASES;
use crate::batch::batches;
use crate::case::{Case, Model};
use crate::dice::Dice;
use crate::effect::{Effect, Rule};
use crate::random::Random;

/// Spelled out apart from the generator, so that a rule dropped from it is missed here.
#[rustfmt::skip]
const VOCABULARY: &[&str] = &[
    "Torrent", "Lethal Hits", "Sustained Hits 1", "Sustained Hits D3", "Devastating Wounds", "Twin-linked",
    "Anti-Infantry 4+", "Anti-Monster/Vehicle 3+", "Blast", "Blast 2", "Cleave 1", "Rapid Fire 1", "Rapid Fire D3",
    "Melta 2", "Heavy", "Lance", "Ignores Cover", "Indirect Fire", "Precision", "Psychic",
    "Hunter: Monster/Vehicle", "Assault", "Pistol", "Close-Quarters", "Extra Attacks", "One Shot", "Hazardous",
    "+1 to hit", "-1 to wound", "+1 attacks", "+2 strength", "+1 damage", "improve AP by 1", "worsen AP by 1",
    "critical hits 5+", "critical wounds 5+",
    "re-roll hits", "re-roll hit 1s", "re-roll one hit", "fish for critical hits",
    "re-roll wounds", "re-roll wound 1s", "re-roll one wound", "fish for critical wounds", "re-roll damage",
    "Stealth", "-1 to be hit", "-1 to be wounded", "-1 damage", "half damage", "+1 to save", "FNP 5+",
    "FNP 4+ against mortal wounds", "FNP 3+ against psychic", "Inv 4+", "Inv 5+ against ranged", "Inv 3+ against melee",
    "cover", "half range", "range 12\"", "stationary", "charged", "overwatch", "overwatch 5+", "indirect", "spotted",
    "decline lethal hits", "no precision", "reduce devastating damage",
    "fish with hit re-rolls", "fish with wound re-rolls",
];

const CONDITIONS: &[&str] = &[
    ": Infantry",
    ": non-Monster/Vehicle",
    ": ranged",
    ": melee",
    ": stationary",
    ": half range",
    ": S > T",
];

fn default_cases() -> Vec<Case> {
    (0..DEFAULT_CASES).map(|seed| Random(seed).case()).collect()
}

#[test]
fn every_effect_and_condition_is_drawn_in_every_place() {
    let cases = default_cases();
    let places: [(_, Vec<&Effect>); 3] = [
        ("on a weapon", cases.iter().flat_map(Case::lines).flat_map(|line| &line.effects).collect()),
        ("on a model", cases.iter().flat_map(|case| &case.target).flat_map(|model| &model.effects).collect()),
        ("after `with`", cases.iter().flat_map(|case| &case.with).collect()),
    ];
    for (place, effects) in places {
        let written: Vec<_> = effects.iter().map(ToString::to_string).collect();
        for word in VOCABULARY {
            assert!(written.iter().any(|effect| effect == word), "`{word}` is never drawn {place}");
        }
        for condition in CONDITIONS {
            assert!(
                written.iter().any(|effect| effect.ends_with(condition)),
                "`{condition}` is never drawn {place}"
            );
        }
    }
}

#[test]
fn every_shape_of_matchup_is_drawn() {
    let cases = default_cases();
    let drawn = |shape: &str, fits: &dyn Fn(&Case) -> bool| {
        assert!(cases.iter().filter(|case| fits(case)).count() >= 10, "too few cases have {shape}");
    };
    let mixed = |case: &Case, stat: fn(&Model) -> Option<i32>| {
        case.target.iter().any(|model| stat(model) != stat(&case.target[0]))
    };
    let characters = |case: &Case| case.models().iter().filter(|model| model.is_character()).count();
    let has = |case: &Case, rule| case.lines().any(|line| line.effects.contains(&Effect::always(rule)));

    drawn("a second unit", &|case| case.units.len() > 1);
    drawn("mortal wounds", &|case| case.lines().any(|line| line.stats().is_none()));
    drawn("a rolled Strength", &|case| {
        case.lines().filter_map(|line| line.stats()).any(|stats| !matches!(stats.strength, Dice::Flat(_)))
    });
    drawn("a batch of several lines before another batch", &|case| {
        let batches = batches(case, &case.units[0], Edition::Eleventh);
        batches.len() > 1 && batches[0].lines.len() > 1
    });
    drawn("one modifier on two models under different conditions", &|case| {
        let effects = || case.target.iter().flat_map(|model| &model.effects);
        effects().any(|one| {
            matches!(one.rule, Rule::Attacks(_) | Rule::Strength(_))
                && effects().any(|other| other.rule == one.rule && other != one)
        })
    });
    drawn("mixed saves", &|case| mixed(case, |model| Some(model.save)));
    drawn("mixed Toughness", &|case| mixed(case, |model| Some(model.toughness)));
    drawn("mixed Wounds", &|case| mixed(case, |model| model.wounds));
    drawn("no Wounds", &|case| case.target[0].wounds.is_none());
    drawn("five models for Blast to count", &|case| {
        case.models().len() >= 5 && has(case, Rule::Blast(1)) | has(case, Rule::Blast(2))
    });
    drawn("Precision and Devastating Wounds against several led characters", &|case| {
        (2..case.models().len()).contains(&characters(case))
            && has(case, Rule::Precision)
            && has(case, Rule::DevastatingWounds)
    });
}
