//! Fighters, items and effects as text that parses back.

use std::fmt::{self, Display, Formatter};

use super::fighter::KINDS;
use super::stats::{FIGHTER, ITEM};
use crate::notation::{bracketed, joined, quote, quoted};
use crate::systems::duel::{AUTHORITY, Bonus, Effect, Fighter, Item, ItemKind, Quantity};

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Keyword(keyword) => f.write_str(&quote(keyword)),
            Self::Magic => f.write_str("Magic"),
            Self::Effective(keywords) if keywords.is_empty() => f.write_str("Effective all"),
            Self::Effective(keywords) => write!(f, "Effective {}", joined(keywords, "/")),
            Self::Strikes(strikes) => write!(f, "Strikes {strikes}"),
            Self::NoCounter => f.write_str("no counter"),
            Self::FollowUp => f.write_str("Follow-up"),
            Self::Heals => f.write_str("Heals"),
            Self::Add(Bonus::Flat(amount), to) => write!(f, "{amount:+} {}", ITEM[*to as usize].name),
            Self::Add(Bonus::Share(stat, divisor), to) => {
                write!(f, "+{}/{divisor} {}", FIGHTER[*stat as usize].name, ITEM[*to as usize].name)
            }
            Self::Authority(rank) => write!(f, "Authority {}", AUTHORITY[*rank].0),
            Self::BeyondRange(spaces) => write!(f, "{spaces} beyond range"),
            Self::CountsAsEffective => f.write_str("effective"),
        }
    }
}

impl Display for ItemKind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(KINDS[*self as usize].0)
    }
}

/// Without its notes.
impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let shown = Quantity::ALL
            .into_iter()
            .filter(|&quantity| matches!(quantity, Quantity::Mt | Quantity::Hit) || self.get(quantity) != 0);
        let stats = joined(
            shown.map(|quantity| format!("{}{}", ITEM[quantity as usize].name, self.get(quantity))),
            " ",
        );
        write!(
            f,
            "{} {}: {stats}{}",
            self.kind,
            quote(&self.name),
            bracketed(self.effects.iter().map(Effect::to_string))
        )
    }
}

fn note_lines(notes: &[String]) -> String {
    let line = |note: &String| {
        format!("  note {}\n", if note.contains(['#', '"']) { quoted(note) } else { note.clone() })
    };
    notes.iter().map(line).collect()
}

impl Item {
    /// Its lines in a file.
    pub fn block(&self) -> String {
        format!("{self}\n{}", note_lines(&self.notes))
    }
}

impl Fighter {
    pub fn stat_line(&self) -> String {
        let stats =
            joined(FIGHTER.iter().zip(self.stats).map(|(stat, value)| format!("{}{value}", stat.name)), " ");
        stats + &bracketed(self.effects.iter().map(Effect::to_string))
    }

    /// Its lines in a file.
    pub fn block(&self) -> String {
        let items: String = self.items.iter().map(|item| format!("  {item}\n")).collect();
        format!("unit {}\n  {}\n{}{items}", quote(&self.name), self.stat_line(), note_lines(&self.notes))
    }
}
