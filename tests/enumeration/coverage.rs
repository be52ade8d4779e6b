//! Checks that the cases of a default run reach the whole vocabulary.

use std::collections::BTreeSet;

use oddsmith::wh40k::Edition;

use crate::batch::batches;
use crate::case::{Case, Model, Start};
use crate::dice::Dice;
use crate::effect::Roll::{Hit, Wound};
use crate::effect::{Condition, Effect, Rule, Whose};
use crate::place::Place;
use crate::scope::{Picked, scopes};
use crate::side::{Side, Unit};
use crate::target::Target;
use crate::{DEFAULT_CASES, cases, cases_with_an_ability};

/// Spelled out apart from the generator, so that a rule dropped from it is missed here.
#[rustfmt::skip]
const VOCABULARY: &[&str] = &[
    "Torrent", "Lethal Hits", "Sustained Hits 1", "Sustained Hits D3", "Devastating Wounds", "Twin-linked",
    "Anti-Infantry 4+", "Anti-Monster/Vehicle 3+", "Anti-Monsters/Batteries 3+",
    "Blast", "Blast 2", "Cleave 1", "Rapid Fire 1", "Rapid Fire D3",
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
    "Conversion", "+2 A", "+1 S", "+2 D", "+2 AP", "-2 D", "-2 T", "+2 T", "+2 W", "all hits are critical",
    "+1 BS", "-1 BS", "+1 WS", "-1 WS", "+6\" range", "-1 toughness", "ignore hit modifiers", "ignore wound modifiers",
    "Damaged 2", "set attacks to 1", "set attacks to D3", "set skill to 5+", "set strength to 3",
    "set strength to D3+3", "set AP to -1", "set damage to 1", "set damage to D6",
    "re-roll damage 1s", "re-roll one damage", "re-roll attacks", "one hit is a 6", "one wound is a 6",
    "1 mortal wounds on critical hits", "D3 mortal wounds on critical wounds", "D3-1 mortal wounds",
    "2 mortal wounds after the attacks",
    "benefit of cover", "re-roll saves", "re-roll save 1s", "re-roll one save", "negate one attack", "Sv 3+",
    "+1 toughness", "+1 wounds", "set toughness to 4", "set wounds to 2", "set enemy damage to 0",
    "set enemy damage to 1", "worsen enemy AP by 1", "-1 enemy attacks", "-1 enemy strength", "-1 enemy skill",
    "snap shooting 4+", "engaged", "target engaged", "plunging fire",
    "+D3-1 attacks", "+D3 strength", "+D3 damage", "all wounds are critical",
];

const NOT_FOR_WEAPONS: &[&str] = &["+1 to save", "D3-1 mortal wounds", "2 mortal wounds after the attacks"];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    ": Infantry", ": non-Monster/Vehicle", ": Infantry & Character/Vehicle", ": non-Infantry & Character/Vehicle",
    ": attacker Monster/Vehicle", ": ranged", ": melee", ": stationary", ": half range", ": engaged",
    ": range 11\"", ": range 18\"", ": within 12\"", ": beyond 11\"", ": beyond 12\"",
    ": S > T", ": S >= T", ": S = T", ": S <= T", ": S < T",
    ": weapon \"Arm 1\"", ": weapon \"Arm 2\"/\"Arm 3\"", ": weapon non-\"Arm 1\"", ": weapon Psychic/Torrent",
    ": Damage 1", ": critical hit", ": critical wound",
    " per model", " per 2 models", " per 2 target models", " per target model up to 2 times",
    ": when below starting strength", ": when below half strength",
    ": when target below starting strength", ": when target below half strength",
    ": unless target below starting strength", ": unless target below half strength",
    ": unless below starting strength", ": unless charged",
    ": ranged: non-Monster/Vehicle",
];

fn default_cases() -> Vec<Case> {
    cases().take(DEFAULT_CASES as usize).collect()
}

#[test]
fn every_effect_and_condition_is_drawn_in_every_place() {
    let cases = default_cases();
    for place in Place::ALL {
        let effects: Vec<_> = cases.iter().flat_map(|case| place.effects(case)).collect();
        let written: Vec<_> = effects.iter().map(ToString::to_string).collect();
        for word in VOCABULARY.iter().filter(|word| place != Place::Weapon || !NOT_FOR_WEAPONS.contains(word))
        {
            assert!(written.iter().any(|effect| effect == word), "`{word}` is never drawn in {place:?}");
        }
        for condition in CONDITIONS {
            assert!(
                written.iter().any(|effect| effect.ends_with(condition)),
                "`{condition}` is never drawn in {place:?}"
            );
        }
    }
}

fn assert_drawn(cases: &[Case], shape: &str, fits: impl Fn(&Case) -> bool) {
    let count = cases.iter().filter(|case| fits(case)).count();
    assert!(count >= 10, "only {count} cases have {shape}");
}

fn has(case: &Case, rule: Rule) -> bool {
    case.lines().any(|line| line.effects.contains(&Effect::always(rule)))
}

/// Whether all of these are in force for one line that fires.
fn meet(case: &Case, rules: &[Rule]) -> bool {
    let picked = Picked::default();
    let mut scopes = case.attackers.iter().flat_map(|attacker| scopes(case, attacker, &picked));
    scopes.any(|scope| rules.iter().all(|rule| scope.rules().contains(rule)))
}

#[test]
fn every_shape_of_matchup_is_drawn() {
    let cases = default_cases();
    let drawn = |shape, fits: &dyn Fn(&Case) -> bool| assert_drawn(&cases, shape, fits);
    let mixed = |case: &Case, stat: fn(&Model) -> Option<i32>| {
        case.target.models().map(stat).collect::<BTreeSet<_>>().len() > 1
    };

    drawn("a second attacker", &|case| case.attackers.len() > 1);
    drawn("mortal wounds", &|case| case.lines().any(|line| line.stats().is_none()));
    drawn("a rolled Strength", &|case| {
        case.lines().filter_map(|line| line.stats()).any(|stats| !matches!(stats.strength, Dice::Flat(_)))
    });
    drawn("a batch of several lines before another batch", &|case| {
        let picked = Picked::default();
        let batches = batches(scopes(case, &case.attackers[0], &picked), Edition::Eleventh);
        batches.len() > 1 && batches[0].scopes.len() > 1
    });
    drawn("one modifier on two models under different conditions", &|case| {
        let effects = Place::Model.effects(case);
        effects.iter().any(|one| {
            matches!(one.rule, Rule::Attacks(_) | Rule::Strength(_))
                && effects.iter().any(|other| other.rule == one.rule && other != one)
        })
    });
    drawn("mixed saves", &|case| mixed(case, |model| Some(model.save)));
    drawn("mixed Toughness", &|case| mixed(case, |model| Some(model.toughness)));
    drawn("mixed Wounds", &|case| mixed(case, |model| model.wounds));
    drawn("no Wounds", &|case| !Target::new(case).can_die());
    drawn("five models for Blast to count", &|case| {
        Target::new(case).members.len() >= 5 && meet(case, &[Rule::Blast(1)]) | meet(case, &[Rule::Blast(2)])
    });
    drawn("Precision and Devastating Wounds against several led characters", &|case| {
        let target = Target::new(case);
        target.is_led()
            && target.characters().count() > 1
            && has(case, Rule::Precision)
            && has(case, Rule::DevastatingWounds)
    });
    drawn("fishing with hit re-rolls", &|case| {
        meet(case, &[Rule::FishWithRerolls(Hit), Rule::RerollFailures(Hit)])
    });
    drawn("fishing with wound re-rolls", &|case| {
        meet(case, &[Rule::FishWithRerolls(Wound), Rule::RerollFailures(Wound)])
    });
    drawn("Extra Attacks, and more attacks from elsewhere", &|case| {
        meet(case, &[Rule::ExtraAttacks, Rule::Attacks(1)]) && !has(case, Rule::Attacks(1))
    });
    drawn("Torrent that would fire indirectly", &|case| {
        let written = Place::ALL.map(|place| place.effects(case)).concat();
        [Rule::Torrent, Rule::IndirectFire, Rule::Indirect]
            .iter()
            .all(|&rule| written.contains(&Effect::always(rule)))
    });
    drawn("a keyword that is met only in its other number", &|case| {
        let written: Vec<_> = case.target.models().flat_map(|model| &model.keywords).collect();
        Place::ALL.iter().flat_map(|place| place.effects(case)).any(|effect| {
            match (effect.rule, effect.condition) {
                (Rule::Anti(keywords, _), _) | (_, Condition::Is(keywords) | Condition::IsNot(keywords)) => {
                    keywords.len() > 1
                        && case.target.is(keywords)
                        && !keywords.iter().any(|keyword| written.contains(&keyword))
                }
                _ => false,
            }
        })
    });
}

#[test]
fn what_the_further_rules_act_on_is_drawn() {
    let cases = default_cases();
    let drawn = |shape, fits: &dyn Fn(&Case) -> bool| assert_drawn(&cases, shape, fits);
    let waits = |case: &Case, condition| case.effects().any(|effect| effect.condition == condition);
    let rewards = |case: &Case, roll| waits(case, Condition::Critical(roll));

    for start in [Start::Hits, Start::Wounds, Start::Unsaved] {
        drawn("each start in the middle", &|case| {
            case.lines().filter_map(|line| line.stats()).any(|stats| stats.start == start)
        });
    }
    drawn("an attacker below half strength", &|case| {
        case.attackers.iter().any(|side| side.remaining().below_half_strength)
    });
    drawn("a Damaged attacker", &|case| {
        let mut units = case.attackers.iter().flat_map(|side| &side.units);
        meet(case, &[Rule::Damaged(2)]) && units.any(|unit| unit.wounds_left().is_some_and(|left| left <= 2))
    });
    drawn("an engaged Monster or Vehicle", &|case| {
        meet(case, &[Rule::Engaged]) && case.attackers.iter().any(|side| side.is(&["Monster", "Vehicle"]))
    });
    drawn("Conversion beyond 12 inches", &|case| meet(case, &[Rule::Conversion, Rule::Range(18)]));
    drawn("both kinds of critical against a led target", &|case| {
        rewards(case, Hit) && rewards(case, Wound) && Target::new(case).is_led()
    });
    drawn("critical mortal wounds with Precision against a led target", &|case| {
        meet(case, &[Rule::MortalsOnCritical(Hit, Dice::Flat(1)), Rule::Precision])
            && Target::new(case).is_led()
    });
    drawn("one negated attack for several attackers", &|case| {
        case.attackers.len() > 1 && meet(case, &[Rule::NegateOneAttack])
    });
    drawn("a later attacker who looks at the target's strength", &|case| {
        case.attackers.len() > 1 && waits(case, Condition::BelowHalfStrength(Whose::Target))
    });
}

#[test]
fn every_kind_of_ability_line_is_drawn() {
    let files: Vec<_> = cases_with_an_ability().map(|(case, ability)| ability.file(&case)).collect();
    let reaches =
        ["Trick: [", "Trick: unit [", "Trick: led unit [", "Trick: army [", "Trick: army Monster/Vehicle ["];
    let switches = ["option Trick", "when Trick", "with Trick", "[Trick]", "all options", "without Trick"];
    for words in reaches.into_iter().chain(switches).chain(["] or [", "chosen weapon"]) {
        let count = files.iter().filter(|file| file.contains(words)).count();
        assert!(count >= 10, "only {count} cases have `{words}`");
    }
}

#[test]
fn every_shape_of_leader_is_drawn() {
    let cases = default_cases();
    let drawn = |shape, fits: &dyn Fn(&Case) -> bool| assert_drawn(&cases, shape, fits);
    let grants = |side: &Side| !side.granted_by(&side.leaders()).is_empty();
    let is_stealthy = |unit: &Unit| unit.protections().any(|effect| effect.rule == Rule::Stealth);
    let has_both_kinds =
        |unit: &Unit| unit.models.iter().any(Model::is_marked) && !unit.models.iter().all(Model::is_marked);

    drawn("grants on both sides", &|case| grants(&case.target) && case.attackers.iter().any(grants));
    drawn("two leaders in an attacker", &|case| case.attackers.iter().any(|side| side.leaders().len() > 1));
    drawn("two leaders in the target", &|case| case.target.leaders().len() > 1);
    drawn("a leader written first", &|case| case.target.leaders() == [0]);
    drawn(
        "a leader with no one to grant to",
        &|case| matches!(&case.target.units[..], [alone] if !alone.grants.is_empty()),
    );
    drawn("a leader with a retinue", &|case| {
        case.target.leaders().iter().any(|&place| has_both_kinds(&case.target.units[place]))
    });
    drawn("a leader who may die before the next attacker's turn", &|case| {
        grants(&case.target)
            && case.attackers.len() > 1
            && meet(&Case { attackers: case.attackers[..1].to_vec(), ..case.clone() }, &[Rule::Precision])
    });
    drawn("Stealth on some of the joined units", &|case| {
        case.target.units.iter().any(is_stealthy) && !case.target.units.iter().all(is_stealthy)
    });
    drawn("Stealth on all of the joined units", &|case| {
        case.target.units.len() > 1 && case.target.units.iter().all(is_stealthy)
    });
    drawn("granted Stealth", &|case| {
        case.target.granted_by(&case.target.leaders()).contains(&Effect::always(Rule::Stealth))
    });
    drawn("a Toughness that `highest Toughness` changes", &|case| {
        let mut unmarked = case.clone();
        unmarked.target.units.iter_mut().for_each(|unit| unit.highest_toughness = false);
        let (marked, unmarked) = (Target::new(case), Target::new(&unmarked));
        marked.toughness(&marked.unhurt()) != unmarked.toughness(&unmarked.unhurt())
    });
    drawn("`highest Toughness` on a joined leader", &|case| {
        case.target.leaders().iter().any(|&place| case.target.units[place].highest_toughness)
    });
}
