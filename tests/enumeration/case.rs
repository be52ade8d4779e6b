//! A matchup as plain data.

use crate::chance::{Chance, certain, d6};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dice {
    Flat(i32),
    /// A D3 and a number to add.
    D3(i32),
    /// A D6 and a number to add.
    D6(i32),
    TwoD3,
}

impl Dice {
    pub fn roll(self) -> Chance<i32> {
        match self {
            Dice::Flat(value) => certain(value),
            Dice::D3(plus) => d6().map(|face| (face + 1) / 2 + plus),
            Dice::D6(plus) => d6().map(|face| face + plus),
            Dice::TwoD3 => Dice::D3(0).roll().plus(&Dice::D3(0).roll()),
        }
    }

    /// Doubled, to keep it whole.
    pub fn twice_mean(self) -> i32 {
        match self {
            Dice::Flat(value) => 2 * value,
            Dice::D3(plus) => 4 + 2 * plus,
            Dice::D6(plus) => 7 + 2 * plus,
            Dice::TwoD3 => 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Ranged,
    Melee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    Hit,
    Wound,
}

/// Any one of these will do.
pub type Keywords = &'static [&'static str];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Torrent,
    LethalHits,
    SustainedHits(Dice),
    DevastatingWounds,
    TwinLinked,
    Anti(Keywords, i32),
    Blast(i32),
    Cleave(i32),
    RapidFire(Dice),
    Melta(i32),
    Heavy,
    Lance,
    IgnoresCover,
    IndirectFire,
    Precision,
    Psychic,
    Hunter(Keywords),
    Hazardous,
    /// An ability that does nothing to the target.
    Inert(&'static str),

    ToRoll(Roll, i32),
    Attacks(i32),
    Strength(i32),
    ExtraDamage(i32),
    ImproveAp(i32),
    WorsenAp(i32),
    Critical(Roll, i32),

    RerollFailures(Roll),
    RerollOnes(Roll),
    RerollSingle(Roll),
    Fish(Roll),
    RerollDamage,

    Stealth,
    HarderTo(Roll),
    LessDamage(i32),
    HalfDamage,
    ToSave(i32),
    FeelNoPain(i32),
    FeelNoMortalPain(i32),
    FeelNoPsychicPain(i32),
    Invulnerable(i32),
    InvulnerableAgainst(Phase, i32),

    Cover,
    HalfRange,
    Range(i32),
    Stationary,
    Charged,
    Overwatch(i32),
    Indirect,
    Spotted,

    DeclineLethalHits,
    NoPrecision,
    ReduceDevastatingDamage,
}

impl Rule {
    pub fn is_defence(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Stealth
                | HarderTo(_)
                | LessDamage(_)
                | HalfDamage
                | ToSave(_)
                | FeelNoPain(_)
                | FeelNoMortalPain(_)
                | FeelNoPsychicPain(_)
                | Invulnerable(_)
                | InvulnerableAgainst(..)
        )
    }

    pub fn is_situation(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Cover | HalfRange | Range(_) | Stationary | Charged | Overwatch(_) | Indirect | Spotted
        )
    }

    /// Written on a model, these count for it alone; the rest cover its unit.
    pub fn stays_with_its_model(self) -> bool {
        use Rule::*;
        match self {
            Stealth | HarderTo(_) => false,
            WorsenAp(_) | ImproveAp(_) | ExtraDamage(_) => true,
            _ => self.is_defence(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Is(Keywords),
    IsNot(Keywords),
    During(Phase),
    Situation(Rule),
    StrengthOverToughness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub rule: Rule,
    pub condition: Condition,
}

impl Effect {
    pub fn always(rule: Rule) -> Self {
        Effect { rule, condition: Condition::Always }
    }
}

#[derive(Clone, Copy)]
pub struct Stats {
    pub attacks: Dice,
    pub skill: i32,
    pub strength: Dice,
    /// 2 is AP-2.
    pub piercing: i32,
    pub damage: Dice,
    pub range: Option<i32>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Weapon(Stats),
    MortalWounds(Dice),
}

#[derive(Clone)]
pub struct Line {
    pub count: i32,
    pub kind: Kind,
    pub phase: Phase,
    pub effects: Vec<Effect>,
}

impl Line {
    pub fn stats(&self) -> Option<Stats> {
        match self.kind {
            Kind::Weapon(stats) => Some(stats),
            Kind::MortalWounds(_) => None,
        }
    }
}

#[derive(Clone)]
pub struct Model {
    pub count: i32,
    pub toughness: i32,
    pub save: i32,
    pub invulnerable: Option<i32>,
    pub feel_no_pain: Option<i32>,
    pub wounds: Option<i32>,
    pub keywords: Vec<&'static str>,
    pub effects: Vec<Effect>,
}

impl Model {
    pub fn is_character(&self) -> bool {
        self.keywords.contains(&"Character")
    }
}

#[derive(Clone)]
pub struct Case {
    /// The attacking units, in turn.
    pub units: Vec<Vec<Line>>,
    pub target: Vec<Model>,
    pub with: Vec<Effect>,
}

impl Case {
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.units.iter().flatten()
    }

    /// Every list of effects, wherever it is written.
    pub fn places(&mut self) -> impl Iterator<Item = &mut Vec<Effect>> {
        let on_weapons = self.units.iter_mut().flatten().map(|line| &mut line.effects);
        on_weapons.chain(self.target.iter_mut().map(|model| &mut model.effects)).chain([&mut self.with])
    }

    pub fn target_is(&self, keywords: Keywords) -> bool {
        self.target.iter().flat_map(|model| &model.keywords).any(|keyword| keywords.contains(keyword))
    }

    /// One entry for each model, in the order that they are lost.
    pub fn models(&self) -> Vec<&Model> {
        let mut models: Vec<_> =
            self.target.iter().flat_map(|model| vec![model; model.count as usize]).collect();
        models.sort_by_key(|model| model.is_character());
        models
    }
}
