//! Writes a case in the notation: one line, or a file if its units are named.

use std::fmt::{Display, Formatter, Result};

use crate::case::{Case, Form, Kind, Line, Model, Start};
use crate::effect::Phase;
use crate::side::{Role, Side, Unit};

fn join(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn brackets(f: &mut Formatter, words: &[impl Display]) -> Result {
    if words.is_empty() { Ok(()) } else { write!(f, " [{}]", join(words, ", ")) }
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut attackers = Vec::new();
        let target = match self.form {
            Form::OneLine => {
                attackers.extend(self.attackers.iter().map(|side| join(side.lines(), " and ")));
                join(self.target.models(), " and ")
            }
            Form::NamedUnits => {
                for (turn, side) in self.attackers.iter().enumerate() {
                    let names = define(f, side, &Case::attacker_name(turn))?;
                    attackers.push(if side.phase() == Phase::Melee { names + " in melee" } else { names });
                }
                define(f, &self.target, Case::TARGET_NAME)?
            }
        };
        write!(f, "{} vs {target}", attackers.join(" then "))?;
        if self.with.is_empty() { Ok(()) } else { write!(f, " with {}", join(&self.with, ", ")) }
    }
}

/// Writes a side's units, and returns what a question calls it.
fn define(f: &mut Formatter, side: &Side, name: &str) -> std::result::Result<String, std::fmt::Error> {
    // A leader who is alone in the question must still name a unit that exists.
    if side.units.iter().all(|unit| unit.role == Role::Leader) {
        writeln!(f, "unit {name}\n  T4 Sv4+ W1")?;
    }
    for (place, unit) in side.units.iter().enumerate() {
        write!(f, "unit {}", side.unit_name(name, place))?;
        let mut words: Vec<_> = unit.effects.iter().map(ToString::to_string).collect();
        if unit.highest_toughness {
            words.push("highest Toughness".into());
        }
        brackets(f, &words)?;
        if unit.role == Role::Leader {
            write!(f, " leads {name}")?;
        }
        writeln!(f)?;
        unit.models.iter().try_for_each(|model| writeln!(f, "  {model}"))?;
        unit.lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        if !unit.grants.is_empty() {
            writeln!(f, "  grants [{}]", join(&unit.grants, ", "))?;
        }
    }
    let part = |(place, unit): (usize, &Unit)| match unit.wounds_left() {
        Some(left) if unit.wounds_lost > 0 => format!("{} ({left} wounds left)", side.unit_name(name, place)),
        _ => side.unit_name(name, place),
    };
    Ok(join(side.units.iter().enumerate().map(part), " and "))
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}x {}: ", self.count, self.name())?;
        match self.kind {
            Kind::Weapon(stats) if stats.start != Start::Attacks => {
                let (dice, piercing) = (stats.attacks, -stats.piercing);
                match stats.start {
                    Start::Hits => write!(f, "{dice} hits S={} AP{piercing}", stats.strength)?,
                    Start::Wounds => write!(f, "{dice} wounds AP{piercing}")?,
                    _ => write!(f, "{dice} unsaved")?,
                }
                write!(f, " D={}", stats.damage)?;
                if self.phase == Phase::Melee {
                    write!(f, " [melee]")?;
                }
            }
            Kind::Weapon(stats) => {
                let skill = if self.phase == Phase::Melee { "WS" } else { "BS" };
                write!(f, "{} @ {skill}{}+ S={}", stats.attacks, stats.skill, stats.strength)?;
                write!(f, " AP{} D={}", -stats.piercing, stats.damage)?;
                if let Some(range) = stats.range {
                    write!(f, " {range}\"")?;
                }
            }
            Kind::MortalWounds(dice) if self.phase == Phase::Melee => {
                write!(f, "{dice} mortal wounds [melee]")?
            }
            Kind::MortalWounds(dice) => write!(f, "{dice} mortal wounds")?,
        }
        brackets(f, &self.effects)
    }
}

impl Display for Model {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}x T{} Sv{}+", self.count, self.toughness, self.save)?;
        if let Some(wounds) = self.wounds {
            write!(f, " W{wounds}")?;
        }
        if let Some(roll) = self.invulnerable {
            write!(f, " Inv{roll}+")?;
        }
        if let Some(roll) = self.feel_no_pain {
            write!(f, " FNP{roll}+")?;
        }
        brackets(f, &self.keywords)?;
        brackets(f, &self.effects)
    }
}
