//! An ability line: how it is written into a case's file, and the plain case that means the same.

use oddsmith::wh40k::Edition;

use crate::case::{Case, Model};
use crate::effect::{Condition, Effect};
use crate::fight::fight;
use crate::keyword::Keywords;
use crate::side::{Role, Side, Unit};

#[derive(Clone, Copy)]
pub enum Reach {
    Own,
    Unit,
    LedUnit,
    /// With no keywords, every unit.
    Army(Keywords),
}

/// Which models have it, of those that it reaches.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    All,
    Characters,
    NotCharacters,
    Bodyguard,
    Bearer,
    Others,
}

impl Part {
    fn has(self, model: &Model, unit: &Unit, is_its_own_unit: bool) -> bool {
        let count = |wanted: &dyn Fn(&Model) -> bool| -> i32 {
            unit.models.iter().filter(|model| wanted(model)).map(|model| model.count).sum()
        };
        let is_the_character = unit.is_character(model) && count(&|model| unit.is_character(model)) == 1;
        let is_the_bearer = is_its_own_unit && (count(&|_| true) == 1 || is_the_character);
        match self {
            Part::All => true,
            Part::Characters => unit.is_character(model),
            Part::NotCharacters => !unit.is_character(model),
            Part::Bodyguard => unit.role == Role::Plain && count(&|model| !model.is_marked()) > 0,
            Part::Bearer => is_the_bearer,
            Part::Others => !is_the_bearer,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gate {
    Open,
    Option,
    When,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Switch {
    Unsaid,
    With,
    AllOptions,
    OnItsSide,
    OnTheOtherSide,
    Without,
}

#[derive(Clone, Copy)]
pub enum Body {
    One(Effect),
    Either(Effect, Effect),
    ChosenWeapon(Effect),
}

/// A defence is the target's, and anything else the first attacker's.
#[derive(Clone, Copy)]
pub struct Ability {
    /// Its bearer's place in the side, counted round and round so that it outlasts shrinking.
    pub place: usize,
    pub reach: Reach,
    pub part: Part,
    pub gate: Gate,
    pub switch: Switch,
    pub body: Body,
}

impl Ability {
    pub fn file(self, case: &Case) -> String {
        let (mut name, mut other) = (Case::attacker_name(0), Case::TARGET_NAME.to_string());
        if self.defends() {
            (name, other) = (other, name);
        }
        let header = format!("unit {}", self.side(case).unit_name(&name, self.bearer(case)));
        let mut lines: Vec<_> = case.to_string().lines().map(String::from).collect();
        let question = lines.pop().unwrap();
        lines.insert(lines.iter().position(|line| line.starts_with(&header)).unwrap() + 1, self.line());
        let with = if case.with.is_empty() { " with" } else { "," };
        lines.push(match self.switch {
            Switch::Unsaid => question,
            Switch::With => format!("{question}{with} Trick"),
            Switch::AllOptions => format!("{question}{with} all options"),
            Switch::OnItsSide => question.replacen(&name, &format!("{name} [Trick]"), 1),
            Switch::OnTheOtherSide => question.replacen(&other, &format!("{other} [Trick]"), 1),
            Switch::Without => format!("{question}{with} all options without Trick"),
        });
        lines.join("\n")
    }

    /// An attacker takes the choice that removes most wounds, a target the one that loses fewest; the first, on a tie.
    pub fn apply(self, case: &Case, edition: Edition) -> Case {
        let is_on = match self.switch {
            Switch::With | Switch::AllOptions | Switch::OnItsSide => true,
            Switch::Unsaid | Switch::OnTheOtherSide => self.gate == Gate::Open,
            Switch::Without => false,
        };
        if !is_on {
            return case.clone();
        }
        let mut choices: Vec<_> =
            self.choices(case).into_iter().map(|effect| self.give(effect, case)).collect();
        if choices.len() > 1 {
            let sign = if self.defends() { 1 } else { -1 };
            choices.sort_by_cached_key(|case| {
                fight(case, edition).hurt.mean(|hurt| sign * hurt.iter().sum::<i32>())
            });
        }
        choices.first().unwrap_or(case).clone()
    }

    fn choices(self, case: &Case) -> Vec<Effect> {
        static NUMBERS: [usize; 4] = [1, 2, 3, 4];
        match self.body {
            Body::One(effect) => vec![effect],
            Body::Either(first, second) => vec![first, second],
            Body::ChosenWeapon(effect) => {
                let named = |number: usize| Condition::WeaponIs(&NUMBERS[number - 1..number]);
                let lines = self.side(case).units[self.bearer(case)].lines.iter();
                let numbers = lines.filter(|line| line.stats().is_some()).map(|line| line.number);
                numbers.map(|number| Effect { condition: named(number), ..effect }).collect()
            }
        }
    }

    fn give(self, effect: Effect, case: &Case) -> Case {
        let (place, mut case) = (self.bearer(case), case.clone());
        let side = if self.defends() { &mut case.target } else { &mut case.attackers[0] };
        let is_joined = side.units.len() > 1;
        match self.reach {
            Reach::Army(keywords) if !keywords.is_empty() && !side.is(keywords) => {}
            Reach::LedUnit if !is_joined || side.units[place].role == Role::Plain => {}
            _ if self.part != Part::All => self.give_to_part(effect, side, place),
            // It outlasts its bearer, but not the keyword that it needs.
            Reach::Army(keywords) if self.defends() => {
                let may_end = !keywords.is_empty() && !effect.rule.lasts_the_matchup();
                let both = |own| {
                    Condition::Both(Box::leak(Box::new(own)), Box::leak(Box::new(Condition::Is(keywords))))
                };
                case.with.push(if may_end {
                    Effect { condition: both(effect.condition), ..effect }
                } else {
                    effect
                });
            }
            Reach::Unit | Reach::LedUnit | Reach::Army(_) if is_joined => {
                side.units[place].grants.push(effect)
            }
            _ => side.units[place].effects.push(effect),
        }
        case
    }

    /// An attacking unit has one kind of model, so its weapons are theirs.
    fn give_to_part(self, effect: Effect, side: &mut Side, place: usize) {
        for (at, unit) in side.units.iter_mut().enumerate() {
            for kind in 0..unit.models.len() {
                let is_reached = at == place || !matches!(self.reach, Reach::Own);
                if is_reached && self.part.has(&unit.models[kind], unit, at == place) {
                    let effects =
                        if self.defends() { &mut unit.models[kind].effects } else { &mut unit.effects };
                    effects.push(effect);
                }
            }
        }
    }

    fn line(self) -> String {
        let part = match self.part {
            Part::All => "",
            Part::Characters => ": on Character models",
            Part::NotCharacters => ": on non-Character models",
            Part::Bodyguard => ": on Bodyguard models",
            Part::Bearer => ": on the bearer",
            Part::Others => ": on other models",
        };
        let when = format!("{part}{}", if self.gate == Gate::When { ": when Trick" } else { "" });
        let body = match self.body {
            Body::One(effect) => format!("[{effect}{when}]"),
            Body::Either(first, second) => format!("[{first}{when}] or [{second}{when}]"),
            Body::ChosenWeapon(effect) => format!("[{effect}: chosen weapon{when}]"),
        };
        let who = match self.reach {
            Reach::Own => String::new(),
            Reach::Unit => "unit ".into(),
            Reach::LedUnit => "led unit ".into(),
            Reach::Army([]) => "army ".into(),
            Reach::Army(keywords) => format!("army {} ", keywords.join("/")),
        };
        format!("  {} Trick: {who}{body}", if self.gate == Gate::Option { "option" } else { "ability" })
    }

    fn defends(self) -> bool {
        let (Body::One(effect) | Body::Either(effect, _) | Body::ChosenWeapon(effect)) = self.body;
        effect.rule.is_defence()
    }

    fn side(self, case: &Case) -> &Side {
        if self.defends() { &case.target } else { &case.attackers[0] }
    }

    fn bearer(self, case: &Case) -> usize {
        self.place % self.side(case).units.len()
    }
}
