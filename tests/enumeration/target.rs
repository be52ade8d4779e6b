//! Who in the target is alive, and whose turn it is.

use std::collections::BTreeSet;

use crate::case::{Case, Model};
use crate::effect::{Effect, Rule};
use crate::scope::{Picked, values};
use crate::side::{Places, Remaining, Unit};

/// The wounds that each model has lost.
pub type Hurt = Vec<i32>;

/// A single model of the target.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub model: &'a Model,
    pub unit: &'a Unit,
    /// Its unit's place in the side.
    place: usize,
    /// These two are as effects have left them.
    pub toughness: i32,
    pub wounds: Option<i32>,
}

impl<'a> Member<'a> {
    fn new(case: &Case, place: usize, unit: &'a Unit, model: &'a Model) -> Self {
        let own = [&model.effects[..], &unit.effects].concat();
        let all = [&own[..], &case.target.granted_by(&case.target.givers()), &case.with].concat();
        let rules: Vec<_> = all.iter().map(|effect| effect.rule).collect();
        let in_its_line = own.into_iter().filter_map(Effect::toughness_in_a_line).sum::<i32>();
        let toughness = values!(rules, Rule::SetToughness(to) => to).max().unwrap_or(model.toughness);
        let wounds = values!(rules, Rule::SetWounds(to) => to).max().or(model.wounds);
        let more_wounds: i32 = values!(rules, Rule::MoreWounds(by) => by).sum();
        let wounds = wounds.map(|wounds| wounds + more_wounds);
        Member { model, unit, place, toughness: toughness + in_its_line, wounds }
    }

    pub fn is_character(&self) -> bool {
        self.unit.is_character(self.model)
    }
}

pub struct Target<'a> {
    /// In the order that they are lost.
    pub members: Vec<Member<'a>>,
    leaders: Places,
    givers: Places,
}

impl<'a> Target<'a> {
    pub fn new(case: &'a Case) -> Self {
        let side = &case.target;
        let mut members = Vec::new();
        for (place, unit) in side.units.iter().enumerate() {
            for model in &unit.models {
                members.extend(vec![Member::new(case, place, unit, model); model.count as usize]);
            }
        }
        members.sort_by_key(Member::is_character);
        Target { members, leaders: side.leaders(), givers: side.givers() }
    }

    pub fn unhurt(&self) -> Hurt {
        vec![0; self.members.len()]
    }

    pub fn can_die(&self) -> bool {
        self.members[0].wounds.is_some()
    }

    pub fn characters(&self) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(|&model| self.members[model].is_character())
    }

    /// Whether there are characters, and other models for them to hide behind.
    pub fn is_led(&self) -> bool {
        (1..self.members.len()).contains(&self.characters().count())
    }

    pub fn is_alive(&self, hurt: &Hurt, model: usize) -> bool {
        self.members[model].wounds.is_none_or(|wounds| hurt[model] < wounds)
    }

    pub fn living(&self, hurt: &Hurt) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&model| self.is_alive(hurt, model))
    }

    pub fn picked(&self, hurt: &Hurt) -> Picked {
        let health =
            |(member, lost): (&Member, &i32)| member.wounds.map_or((1, 1), |full| (full, full - lost));
        let each: Vec<_> = self.members.iter().zip(hurt).map(health).collect();
        let remaining = Remaining::new(&each);
        let (living_givers, keywords) = (self.living_givers(hurt), self.keywords(hurt));
        Picked { living_givers, fives: remaining.models / 5, remaining, keywords }
    }

    /// Those of the living, or of the last model once there are none.
    pub fn keywords(&self, hurt: &Hurt) -> Vec<&'static str> {
        let members = self.living(hurt).chain([self.next(hurt)]).map(|model| self.members[model]);
        let all: BTreeSet<_> = members.flat_map(|member| member.unit.keywords(member.model)).collect();
        all.into_iter().collect()
    }

    /// After each number of deaths among its characters, and among the rest.
    pub fn every_set_of_keywords(&self) -> BTreeSet<Vec<&'static str>> {
        let (all, mut sets) = (self.members.len(), BTreeSet::new());
        let guards = all - self.characters().count();
        for dead_guards in 0..=guards {
            for dead_characters in guards..=all {
                let is_dead = |model| model < dead_guards || (guards..dead_characters).contains(&model);
                let lost = |model| if is_dead(model) { self.members[model].wounds.unwrap_or(0) } else { 0 };
                sets.insert(self.keywords(&(0..all).map(lost).collect()));
            }
        }
        sets
    }

    /// A leader lives while any Character of his unit does, whatever becomes of his retinue.
    fn living_givers(&self, hurt: &Hurt) -> Places {
        let lives = |place| {
            let bears = |member: Member| member.is_character() || !self.leaders.contains(&place);
            self.living(hurt).any(|model| self.members[model].place == place && bears(self.members[model]))
        };
        self.givers.iter().copied().filter(|&place| lives(place)).collect()
    }

    /// Attacks on a dead unit count as made against its last model.
    pub fn next(&self, hurt: &Hurt) -> usize {
        self.living(hurt).next().unwrap_or(self.members.len() - 1)
    }

    pub fn first_character(&self, hurt: &Hurt) -> Option<usize> {
        self.characters().find(|&model| self.is_alive(hurt, model))
    }

    pub fn toughness(&self, hurt: &Hurt) -> i32 {
        let toughness = |model: usize| self.members[model].toughness;
        let of_the_ranks =
            self.living(hurt).filter(|&model| self.is_in_the_ranks(model)).map(toughness).max();
        let of_all = self.living(hurt).map(toughness).max();
        of_the_ranks.or(of_all).unwrap_or(toughness(self.next(hurt)))
    }

    /// Whether its Toughness counts from the start.
    fn is_in_the_ranks(&self, model: usize) -> bool {
        let member = self.members[model];
        !member.is_character() || member.unit.highest_toughness && !self.leaders.contains(&member.place)
    }
}
