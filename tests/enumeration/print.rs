//! Writes a case as one line of the notation.

use std::fmt::{Display, Formatter, Result};

use crate::case::{Case, Kind, Line, Model};
use crate::effect::Phase;

fn join(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn brackets(f: &mut Formatter, words: &[impl Display]) -> Result {
    if words.is_empty() { Ok(()) } else { write!(f, " [{}]", join(words, ", ")) }
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let attackers = join(self.units.iter().map(|unit| join(unit, " and ")), " then ");
        write!(f, "{attackers} vs {}", join(&self.target, " and "))?;
        if self.with.is_empty() { Ok(()) } else { write!(f, " with {}", join(&self.with, ", ")) }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}x {}: ", self.count, self.name())?;
        match self.kind {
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
