//! What a line's attacks need to roll, once every effect is applied.

use oddsmith::wh40k::Edition;

use crate::case::Start;
use crate::chance::FACES;
use crate::characteristics::{self, best, judge, piercing};
use crate::damage::Damage;
use crate::dice::Dice;
use crate::effect::{Criticals, Phase, Roll, Rule};
use crate::mortal::Mortals;
use crate::save::Save;
use crate::scope::{Scope, values};
use crate::target::{Member, Target};
use crate::test::{self, Test};

/// How a wound fares against one model.
#[derive(Clone, PartialEq)]
pub struct Against {
    pub save: Save,
    pub negates: bool,
    pub ordinary: Damage,
    pub devastating: Option<Damage>,
}

/// A wound, as its critical rolls have left it.
#[derive(Clone, PartialEq)]
pub struct Wound {
    pub precision: bool,
    /// In the order that the models are lost.
    pub against: Vec<Against>,
}

impl Wound {
    fn new(scope: Scope, edition: Edition, devastating: bool) -> Self {
        let against = |member: Member| {
            let rules = scope.rules_against(member);
            Against {
                save: Save::new(scope, &rules, member.model.save, edition),
                negates: rules.contains(&Rule::NegateOneAttack),
                ordinary: Damage::new(scope, &rules, edition, false),
                devastating: devastating.then(|| Damage::new(scope, &rules, edition, true)),
            }
        };
        let members = Target::new(scope.case).members;
        let alike = members.chunk_by(|one, next| std::ptr::eq(one.model, next.model));
        Wound {
            precision: scope.is_precise(),
            against: alike.flat_map(|alike| vec![against(alike[0]); alike.len()]).collect(),
        }
    }

    /// Dice that every model treats alike need not be told apart.
    pub fn lowest_save_die_as_good_as(&self, die: i32) -> i32 {
        let alike = |&other: &i32| self.against.iter().all(|model| model.save.treats_alike(die, other));
        FACES.into_iter().find(alike).unwrap()
    }
}

/// Lines with equal profiles are one batch.
#[derive(Clone, PartialEq)]
pub struct Profile {
    start: Start,
    phase: Phase,
    /// AP and Damage before any roll. Lines that differ here are not alike, even if the target cannot tell.
    characteristics: (i32, Damage),
    /// `None` for Torrent, or a later start.
    pub hit: Option<Test>,
    pub sustained: Dice,
    pub lethal: bool,
    /// With the Strength and the Toughness. `None` for a later start.
    pub wound: Option<([i32; 2], Test)>,
    pub devastating: bool,
    /// One for each of `Criticals::ALL`.
    pub wounds: [Wound; 4],
    /// For a critical hit, and for a critical wound.
    pub mortals: [Option<Mortals>; 2],
}

impl Profile {
    pub fn new(scope: Scope, edition: Edition, rolled_strength: i32, toughness: i32) -> Self {
        let scope = judge(scope, rolled_strength, toughness);
        let rules = scope.rules();
        let has = |rule| rules.contains(&rule);
        let start = scope.stats().start;
        let rolls = |roll| match roll {
            Roll::Hit => start == Start::Attacks && !has(Rule::Torrent),
            Roll::Wound => start <= Start::Hits,
        };
        let devastating = rolls(Roll::Wound) && has(Rule::DevastatingWounds);
        let sustained = best(values!(rules, Rule::SustainedHits(dice) if rolls(Roll::Hit) => dice));
        let declined = edition == Edition::Eleventh && has(Rule::DeclineLethalHits);
        let lethal = rolls(Roll::Hit) && has(Rule::LethalHits) && !declined;

        let after = |criticals: Criticals| {
            scope.after(Criticals {
                hit: criticals.hit && rolls(Roll::Hit),
                wound: criticals.wound && rolls(Roll::Wound),
            })
        };
        let plain = Wound::new(scope, edition, devastating);
        let wounds = Criticals::ALL.map(|criticals| match scope.heeds_criticals() {
            true => Wound::new(after(criticals), edition, devastating),
            false => plain.clone(),
        });
        let mortals = [Roll::Hit, Roll::Wound].map(|roll| {
            let dice = values!(rules, Rule::MortalsOnCritical(on, dice) if on == roll && rolls(roll) => dice);
            Mortals::new(scope, best(dice).into_iter(), after(Criticals::only(roll)).is_precise())
        });

        let matters = |roll| {
            let other = if roll == Roll::Hit { Roll::Wound } else { Roll::Hit };
            let [alone, without] = [roll, other].map(|roll| &wounds[Criticals::only(roll).index()]);
            mortals[roll as usize].is_some() || *alone != plain || *without != wounds[3]
        };
        let hits_matter = lethal || sustained.is_some() || matters(Roll::Hit);
        let wounds_matter = devastating || matters(Roll::Wound);
        let strength = characteristics::strength(scope, rolled_strength);
        let toughness = characteristics::toughness(scope, toughness);
        let to_wound = test::to_wound(scope, strength, toughness);
        let damage = Damage::new(scope, &scope.rules_of_attacker(), edition, false);
        Profile {
            start,
            phase: scope.line.phase,
            characteristics: (piercing(scope, &rules, edition), damage),
            hit: rolls(Roll::Hit).then(|| test::to_hit(scope, edition).with_criticals(hits_matter)),
            sustained: sustained.unwrap_or(Dice::Flat(0)),
            lethal,
            wound: rolls(Roll::Wound)
                .then(|| ([strength, toughness], to_wound.with_criticals(wounds_matter))),
            devastating,
            wounds,
            mortals,
        }
    }

    /// Which of `wounds` it is when it makes a save. One that its criticals have not changed stays with the others.
    pub fn kind(&self, criticals: Criticals) -> usize {
        let Wound { precision, against, .. } = &self.wounds[criticals.index()];
        let meets_alike = |(one, other): (&Against, &Against)| {
            (&one.save, one.negates, &one.ordinary) == (&other.save, other.negates, &other.ordinary)
        };
        let is_alike = |wound: &Wound| {
            wound.precision == *precision && wound.against.iter().zip(against).all(meets_alike)
        };
        self.wounds.iter().position(is_alike).unwrap()
    }
}
