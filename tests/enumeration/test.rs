//! What each face of a hit roll or a wound roll does.

use oddsmith::wh40k::Edition;

use crate::chance::{Chance, FACES, certain, d6};
use crate::effect::{Roll, Rule};
use crate::once::{Spent, Supply};
use crate::scope::{Scope, values};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failure,
    Success,
    Critical,
}

#[derive(Clone, PartialEq)]
pub struct Test {
    outcomes: [Outcome; 6],
    /// The faces that are always re-rolled.
    rerolled: [bool; 6],
    single_reroll: Supply,
    six: Supply,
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
        let single = may_reroll && FACES.into_iter().any(|natural| fails(natural) && !is_rerolled(natural));
        Test {
            outcomes: FACES.map(&judge),
            rerolled: FACES.map(is_rerolled),
            single_reroll: Supply::new(scope, Rule::RerollSingle(roll), single),
            six: Supply::new(scope, Rule::BecomesSix(roll), true),
        }
    }

    /// A critical that sets nothing off is a plain success, and keeps no lines from batching.
    pub fn with_criticals(self, matter: bool) -> Self {
        if matter {
            self
        } else {
            Test { outcomes: self.outcomes.map(|outcome| outcome.min(Outcome::Success)), ..self }
        }
    }

    pub fn roll(&self, spent: Spent) -> Chance<(Outcome, Spent)> {
        let outcome = |natural: i32| self.outcomes[natural as usize - 1];
        let again = |spent| d6().map(|&natural| (outcome(natural), spent));
        let rerolled = d6().then(|&natural| match (outcome(natural), spent.spend(self.single_reroll)) {
            _ if self.rerolled[natural as usize - 1] => again(spent),
            (Outcome::Failure, Some(spent)) => again(spent),
            (outcome, _) => certain((outcome, spent)),
        });
        rerolled.map(|&(result, spent)| match (result, spent.spend(self.six)) {
            (Outcome::Failure, Some(spent)) => (outcome(6), spent),
            _ => (result, spent),
        })
    }
}

pub fn to_hit(scope: Scope, edition: Edition) -> Test {
    let rules = scope.rules();
    let has = |rule| rules.contains(&rule);
    let (tenth, ranged) = (edition == Edition::Tenth, scope.is_ranged());
    let indirect = ranged && has(Rule::Indirect);
    let overwatch = values!(rules, Rule::Overwatch(roll) if ranged => roll).min();
    let wounds_left = scope.bearer.wounds_left();
    let damaged =
        values!(rules, Rule::Damaged(at) => at).any(|at| wounds_left.is_some_and(|left| left <= at));

    let mut modifiers = modifiers(&rules, Roll::Hit);
    modifiers.extend((ranged && has(Rule::Heavy) && has(Rule::Stationary)).then_some(1));
    modifiers.extend((tenth && ranged && has(Rule::Stealth)).then_some(-1));
    modifiers.extend((tenth && indirect).then_some(-1));
    modifiers.extend(damaged.then_some(-1));
    modifiers.extend((ranged && has(Rule::Engaged) && !scope.is_pistol()).then_some(-1));
    let at_arms_length = has(Rule::Engaged) && scope.is_pistol();
    let into_a_fight = ranged && has(Rule::TargetEngaged) && scope.target_is_big() && !at_arms_length;
    modifiers.extend(into_a_fight.then_some(-1));

    let mut steps: Vec<_> =
        values!(rules, Rule::Skill(phase, by) if phase == scope.line.phase => by).collect();
    steps.extend(values!(rules, Rule::EnemySkill(by) => by));
    steps.extend((!tenth && scope.has_cover(edition)).then_some(-1));
    steps.extend((!tenth && ranged && has(Rule::PlungingFire)).then_some(1));

    if has(Rule::IgnoreModifiers(Roll::Hit)) || !tenth && has(Rule::Psychic) {
        modifiers.retain(|&by| by > 0);
        steps.retain(|&by| by > 0);
    }
    let modifier = modifiers.iter().sum::<i32>().clamp(-1, 1);
    let own_skill = values!(rules, Rule::SetSkill(to) => to).min().unwrap_or(scope.stats().skill);
    let skill = (own_skill - steps.iter().sum::<i32>()).clamp(2, 6);

    let floor = match indirect {
        false => 2,
        true if tenth || has(Rule::Stationary) && has(Rule::Spotted) => 4,
        true => 6,
    };
    let converts = ranged && has(Rule::Conversion) && scope.is_beyond(12);
    let may_reroll = tenth || !indirect && overwatch.is_none();
    Test::new(scope, Roll::Hit, may_reroll, |natural| {
        if natural < floor || overwatch.is_some_and(|needed| natural < needed) {
            Outcome::Failure
        } else if natural >= critical_from(&rules, Roll::Hit) {
            Outcome::Critical
        } else if overwatch.is_none() && natural + modifier < skill {
            Outcome::Failure
        } else if has(Rule::AllHitsCritical) || converts && natural >= 4 {
            Outcome::Critical
        } else {
            Outcome::Success
        }
    })
}

pub fn to_wound(scope: Scope, strength: i32, toughness: i32) -> Test {
    let rules = scope.rules();
    let needed = match strength {
        _ if strength >= 2 * toughness => 2,
        _ if strength > toughness => 3,
        _ if strength == toughness => 4,
        _ if 2 * strength <= toughness => 6,
        _ => 5,
    };
    let mut modifiers = modifiers(&rules, Roll::Wound);
    modifiers.extend((rules.contains(&Rule::Lance) && rules.contains(&Rule::Charged)).then_some(1));
    if rules.contains(&Rule::IgnoreModifiers(Roll::Wound)) {
        modifiers.retain(|&by| by > 0);
    }
    let modifier = modifiers.iter().sum::<i32>().clamp(-1, 1);
    let critical = values!(rules, Rule::Anti(keywords, roll) if scope.target_is(keywords) => roll)
        .fold(critical_from(&rules, Roll::Wound), i32::min);
    Test::new(scope, Roll::Wound, true, |natural| match natural {
        1 => Outcome::Failure,
        _ if natural >= critical => Outcome::Critical,
        _ if natural + modifier < needed => Outcome::Failure,
        _ if rules.contains(&Rule::AllWoundsCritical) => Outcome::Critical,
        _ => Outcome::Success,
    })
}

fn modifiers(rules: &[Rule], roll: Roll) -> Vec<i32> {
    values!(rules, Rule::ToRoll(which, by) if which == roll => by)
        .chain(values!(rules, Rule::HarderTo(which) if which == roll => -1))
        .collect()
}

fn critical_from(rules: &[Rule], roll: Roll) -> i32 {
    values!(rules, Rule::Critical(which, from) if which == roll => from).fold(6, i32::min)
}
