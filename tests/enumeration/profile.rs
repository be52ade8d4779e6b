//! What a line's attacks need to roll, once every effect is applied.

use oddsmith::wh40k::Edition;

use crate::case::Stats;
use crate::chance::{Chance, certain};
use crate::dice::Dice;
use crate::effect::{Phase, Roll, Rule};
use crate::scope::{Scope, values};
use crate::target::{Member, Target};

const FACES: [i32; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failure,
    Success,
    Critical,
}

/// A hit roll or a wound roll.
#[derive(Clone, PartialEq)]
pub struct Test {
    pub outcomes: [Outcome; 6],
    /// The faces that are always re-rolled.
    pub rerolled: [bool; 6],
    pub weapon_reroll: bool,
    pub unit_reroll: bool,
}

impl Test {
    fn new(scope: Scope, roll: Roll, may_reroll: bool, judge: impl Fn(i32) -> Outcome) -> Self {
        let rules = scope.rules();
        let has = |rule| may_reroll && rules.contains(&rule);
        let failures = has(Rule::RerollFailures(roll)) || roll == Roll::Wound && has(Rule::TwinLinked);
        let fish = has(Rule::Fish(roll)) || failures && has(Rule::FishWithRerolls(roll));
        let fails = |natural| judge(natural) == Outcome::Failure;
        let is_rerolled = |natural| {
            failures && fails(natural)
                || has(Rule::RerollOnes(roll)) && natural == 1
                || fish && judge(natural) != Outcome::Critical
        };
        // With no failure left for it, a single re-roll changes no die.
        let single = may_reroll && FACES.into_iter().any(|natural| fails(natural) && !is_rerolled(natural));
        Test {
            outcomes: FACES.map(&judge),
            rerolled: FACES.map(is_rerolled),
            weapon_reroll: single && scope.on_weapon().contains(&Rule::RerollSingle(roll)),
            unit_reroll: single && scope.on_unit().contains(&Rule::RerollSingle(roll)),
        }
    }

    /// A critical that sets nothing off is a plain success, and keeps no lines from batching.
    fn with_criticals(self, matter: bool) -> Self {
        if matter {
            self
        } else {
            Test { outcomes: self.outcomes.map(|outcome| outcome.min(Outcome::Success)), ..self }
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Damage {
    pub points: Chance<i32>,
    pub feel_no_pain: Option<i32>,
}

impl Damage {
    fn new(scope: Scope, rules: &[Rule], edition: Edition, devastating: bool) -> Self {
        let has = |rule| rules.contains(&rule);
        let dice = scope.line.stats().unwrap().damage;
        let kept = dice.roll().then(|&roll| {
            if has(Rule::RerollDamage) && 2 * roll < dice.twice_mean() { dice.roll() } else { certain(roll) }
        });
        let bonus = values!(rules, Rule::ExtraDamage(by) => by).sum::<i32>()
            + values!(rules, Rule::Melta(by) if scope.at_half_range() => by).max().unwrap_or(0);
        let reducible = !devastating || edition == Edition::Tenth || has(Rule::ReduceDevastatingDamage);
        let reduction: i32 = values!(rules, Rule::LessDamage(by) if reducible => by).sum();
        let half = |value: i32| if reducible && has(Rule::HalfDamage) { (value + 1) / 2 } else { value };
        let points = kept.map(|&roll| {
            let raised = if edition == Edition::Tenth { half(roll) + bonus } else { half(roll + bonus) };
            keep_above_zero(roll, raised - reduction)
        });
        Damage { points, feel_no_pain: feel_no_pain(rules, devastating) }
    }
}

/// How an attack fares against one model.
#[derive(Clone, PartialEq)]
pub struct Against {
    pub saves: [bool; 6],
    pub ordinary: Damage,
    pub devastating: Option<Damage>,
}

/// Lines with equal profiles are one batch.
#[derive(Clone, PartialEq)]
pub struct Profile {
    /// Weapons that differ here are not alike, even if the target cannot tell them apart.
    characteristics: (Phase, i32, i32, Chance<i32>),
    /// `None` for Torrent.
    pub hit: Option<Test>,
    pub sustained: Dice,
    pub lethal: bool,
    pub wound: Test,
    pub devastating: bool,
    pub precision: bool,
    /// In the order that the models are lost.
    pub against: Vec<Against>,
}

impl Profile {
    pub fn new(scope: Scope, edition: Edition, rolled_strength: i32, toughness: i32) -> Self {
        let scope = judge_strength(scope, rolled_strength, toughness);
        let rules = scope.rules();
        let has = |rule| rules.contains(&rule);
        let stats = scope.line.stats().unwrap();
        let strength = strength(scope, rolled_strength);
        let rolls_to_hit = !has(Rule::Torrent);
        let devastating = has(Rule::DevastatingWounds);
        let against = |model| Against {
            saves: saves(scope, model, edition, stats),
            ordinary: Damage::new(scope, &scope.rules_against(model), edition, false),
            devastating: devastating.then(|| Damage::new(scope, &scope.rules_against(model), edition, true)),
        };
        let sustained = best(values!(rules, Rule::SustainedHits(dice) if rolls_to_hit => dice));
        let declined = edition == Edition::Eleventh && has(Rule::DeclineLethalHits);
        let lethal = rolls_to_hit && has(Rule::LethalHits) && !declined;
        let critical_hits_matter = lethal || sustained != Dice::Flat(0);
        let of_attacker: Vec<_> = rules.iter().copied().filter(|rule| !rule.is_defence()).collect();
        let damage = Damage::new(scope, &of_attacker, edition, false).points;
        Profile {
            characteristics: (scope.line.phase, strength, piercing(&rules, stats), damage),
            hit: rolls_to_hit.then(|| hit_test(scope, edition, stats).with_criticals(critical_hits_matter)),
            sustained,
            lethal,
            wound: wound_test(scope, strength, toughness).with_criticals(devastating),
            devastating,
            precision: is_precise(scope),
            against: Target::new(&scope.case.target).members.into_iter().map(against).collect(),
        }
    }

    /// Dice that every model treats alike need not be told apart.
    pub fn lowest_save_die_as_good_as(&self, die: i32) -> i32 {
        let alike = |other: &i32| {
            self.against.iter().all(|model| model.saves[*other as usize - 1] == model.saves[die as usize - 1])
        };
        FACES.into_iter().find(alike).unwrap()
    }
}

/// Precision means nothing unless there are characters, and other models for them to hide behind.
pub fn is_precise(scope: Scope) -> bool {
    // Mortal wounds are not attacks: only a Precision written on them aims them.
    let rules = if scope.line.stats().is_some() { scope.rules() } else { scope.on_weapon() };
    let is_led = Target::new(&scope.case.target).is_led();
    is_led && rules.contains(&Rule::Precision) && !scope.rules().contains(&Rule::NoPrecision)
}

/// `S > T` is judged without the Strength that it would itself give.
pub fn judge_strength(scope: Scope, rolled_strength: i32, toughness: i32) -> Scope {
    Scope { strength_over_toughness: strength(scope, rolled_strength) > toughness, ..scope }
}

/// The attacks of one of the line's weapons.
pub fn attacks(scope: Scope, edition: Edition, models_alive: i32) -> Chance<i32> {
    let rules = scope.rules();
    let per_five = values!(rules, Rule::Blast(extra) => extra).max().unwrap_or(0)
        + values!(rules, Rule::Cleave(extra) => extra).max().unwrap_or(0);
    let only_its_own = edition == Edition::Tenth && rules.contains(&Rule::ExtraAttacks);
    let modifiers = if only_its_own { scope.on_weapon() } else { scope.rules() };
    let bonus = values!(modifiers, Rule::Attacks(by) => by).sum::<i32>() + per_five * (models_alive / 5);
    let rapid_fire = best(values!(rules, Rule::RapidFire(dice) if scope.at_half_range() => dice));
    let rolled = scope.line.stats().unwrap().attacks.roll().plus(&rapid_fire.roll());
    rolled.map(|&roll| keep_above_zero(roll, roll + bonus))
}

pub fn feel_no_pain(rules: &[Rule], mortal: bool) -> Option<i32> {
    let psychic = rules.contains(&Rule::Psychic);
    values!(rules, Rule::FeelNoPain(roll) => roll)
        .chain(values!(rules, Rule::FeelNoMortalPain(roll) if mortal => roll))
        .chain(values!(rules, Rule::FeelNoPsychicPain(roll) if psychic => roll))
        .min()
}

/// A modifier never takes a value below 1, but neither does that rule lift a roll of 0.
fn keep_above_zero(roll: i32, modified: i32) -> i32 {
    modified.max(roll.min(1))
}

fn best(copies: impl Iterator<Item = Dice>) -> Dice {
    copies.max_by_key(|dice| dice.twice_mean()).unwrap_or(Dice::Flat(0))
}

fn strength(scope: Scope, rolled: i32) -> i32 {
    (rolled + values!(scope.rules(), Rule::Strength(by) => by).sum::<i32>()).max(1)
}

fn modifiers(rules: &[Rule], roll: Roll) -> Vec<i32> {
    values!(rules, Rule::ToRoll(which, by) if which == roll => by)
        .chain(values!(rules, Rule::HarderTo(which) if which == roll => -1))
        .collect()
}

fn critical_from(rules: &[Rule], roll: Roll) -> i32 {
    values!(rules, Rule::Critical(which, from) if which == roll => from).fold(6, i32::min)
}

fn has_cover(scope: Scope, edition: Edition) -> bool {
    let rules = scope.rules();
    let has = |rule| rules.contains(&rule);
    let eleventh = edition == Edition::Eleventh;
    let given = has(Rule::Cover) || has(Rule::Indirect) || eleventh && has(Rule::Stealth);
    let ignored = has(Rule::IgnoresCover) || eleventh && has(Rule::Psychic);
    scope.line.phase == Phase::Ranged && given && !ignored
}

fn hit_test(scope: Scope, edition: Edition, stats: Stats) -> Test {
    let rules = scope.rules();
    let has = |rule| rules.contains(&rule);
    let (tenth, ranged) = (edition == Edition::Tenth, scope.line.phase == Phase::Ranged);
    let indirect = ranged && has(Rule::Indirect);
    let overwatch = values!(rules, Rule::Overwatch(roll) if ranged => roll).min();

    let mut modifiers = modifiers(&rules, Roll::Hit);
    modifiers.extend((has(Rule::Heavy) && has(Rule::Stationary)).then_some(1));
    modifiers.extend((tenth && ranged && has(Rule::Stealth)).then_some(-1));
    modifiers.extend((tenth && indirect).then_some(-1));
    if !tenth && has(Rule::Psychic) {
        modifiers.retain(|&by| by > 0);
    }
    let modifier = modifiers.iter().sum::<i32>().clamp(-1, 1);

    let skill = if !tenth && has_cover(scope, edition) { (stats.skill + 1).min(6) } else { stats.skill };
    let floor = match indirect {
        false => 2,
        true if tenth || has(Rule::Stationary) && has(Rule::Spotted) => 4,
        true => 6,
    };
    let may_reroll = tenth || !indirect && overwatch.is_none();
    Test::new(scope, Roll::Hit, may_reroll, |natural| {
        if natural < floor || overwatch.is_some_and(|needed| natural < needed) {
            Outcome::Failure
        } else if natural >= critical_from(&rules, Roll::Hit) {
            Outcome::Critical
        } else if overwatch.is_some() || natural + modifier >= skill {
            Outcome::Success
        } else {
            Outcome::Failure
        }
    })
}

fn wound_test(scope: Scope, strength: i32, toughness: i32) -> Test {
    let rules = scope.rules();
    let needed = match strength {
        _ if strength >= 2 * toughness => 2,
        _ if strength > toughness => 3,
        _ if strength == toughness => 4,
        _ if 2 * strength <= toughness => 6,
        _ => 5,
    };
    let lance = i32::from(rules.contains(&Rule::Lance) && rules.contains(&Rule::Charged));
    let modifier = (modifiers(&rules, Roll::Wound).iter().sum::<i32>() + lance).clamp(-1, 1);
    let critical = values!(rules, Rule::Anti(keywords, roll) if scope.case.target.is(keywords) => roll)
        .fold(critical_from(&rules, Roll::Wound), i32::min);
    Test::new(scope, Roll::Wound, true, |natural| match natural {
        1 => Outcome::Failure,
        _ if natural >= critical => Outcome::Critical,
        _ if natural + modifier >= needed => Outcome::Success,
        _ => Outcome::Failure,
    })
}

fn piercing(rules: &[Rule], stats: Stats) -> i32 {
    let better: i32 = values!(rules, Rule::ImproveAp(by) => by).sum();
    let worse: i32 = values!(rules, Rule::WorsenAp(by) => by).sum();
    (stats.piercing + better - worse).max(0)
}

fn saves(scope: Scope, member: Member, edition: Edition, stats: Stats) -> [bool; 6] {
    let (model, rules) = (member.model, scope.rules_against(member));
    let piercing = piercing(&rules, stats);
    let mut modifier = values!(rules, Rule::ToSave(by) => by).sum::<i32>() - piercing;
    if edition == Edition::Tenth {
        let cover = has_cover(scope, edition) && !(model.save <= 3 && piercing == 0);
        modifier = (modifier + i32::from(cover)).min(1);
    }
    let invulnerable = values!(rules, Rule::Invulnerable(roll) => roll)
        .chain(values!(rules, Rule::InvulnerableAgainst(phase, roll) if phase == scope.line.phase => roll))
        .min();
    FACES.map(|natural| {
        natural > 1
            && (natural + modifier >= model.save || invulnerable.is_some_and(|needed| natural >= needed))
    })
}
