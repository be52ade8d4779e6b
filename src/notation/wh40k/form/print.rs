//! A form as a line.

use std::fmt::{self, Display, Formatter};

use super::{AbilityFields, Form, Goal, ModelFields, Pair, Part, Side, UnitFields, WeaponFields, quote};
use crate::notation::wh40k::ending;
use crate::notation::{bracketed, joined, quoted};

/// Several values are a sweep, for which a player need not know about braces.
fn value(field: &str) -> String {
    let field = field.trim();
    let is_list = (field.contains(',') || field.contains("..")) && !field.contains(['{', '(']);
    if is_list { format!("{{{field}}}") } else { field.into() }
}

/// Nothing, if the `field` is empty.
fn around(before: &str, field: &str, after: &str) -> String {
    if field.trim().is_empty() { String::new() } else { format!("{before}{}{after}", value(field)) }
}

/// `S4`, or `S=2D6`. `D3` and `D6` would look like rolls, and `D{1,2}` like a die.
fn stat(name: &str, field: &str) -> String {
    let value = value(field);
    let is_plain = match name {
        "D" => value.parse::<u32>().is_ok_and(|flat| !matches!(flat, 3 | 6)),
        _ => !value.contains(['D', 'd']),
    };
    around(name, &if is_plain || value.is_empty() { value } else { format!("={value}") }, "")
}

fn start(count: &str, name: &str) -> String {
    let count = if count.trim() == "1" { "" } else { count };
    around("", count, "x ") + &if name.trim().is_empty() { String::new() } else { quote(name) + ": " }
}

fn spaced<const N: usize>(words: [String; N]) -> String {
    joined(words.iter().filter(|word| !word.is_empty()), " ")
}

impl AbilityFields {
    fn keyword(&self) -> &str {
        match &*self.limit {
            _ if !self.is_option => "ability",
            own @ ("stratagem" | "mark") => own,
            _ => "option",
        }
    }

    /// What comes before the colon.
    pub(in crate::notation) fn head(&self) -> String {
        let keyword = self.keyword();
        let is_a_tag = |word: &&String| self.is_option && !word.is_empty() && *word != keyword;
        let tags = [&self.tag, &self.limit].into_iter().filter(is_a_tag).cloned();
        let set = (!self.one_of.is_empty()).then(|| format!("one of {}", self.one_of));
        let name = match keyword {
            "stratagem" => format!("{} ({} CP)", quote(&self.name), self.command_points.trim()),
            "mark" if self.name.starts_with(char::is_lowercase) => quoted(&self.name),
            _ => quote(&self.name),
        };
        format!("{keyword} {name}{}", bracketed(tags.chain(set)))
    }
}

impl Display for AbilityFields {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let choices = self.choices.iter().map(|effects| format!("[{}]", effects.join(", ")));
        // A stratagem or a mark is for the army, unless keywords in lower case could be taken for a sentence.
        let is_implied = |users: &&str| {
            self.keyword() == self.limit && !users.split(' ').any(|word| word.starts_with(char::is_lowercase))
        };
        let users = self.reach.strip_prefix("army").map(str::trim).filter(is_implied);
        write!(
            f,
            "{}: {}",
            self.head(),
            spaced([users.unwrap_or(&self.reach).into(), joined(choices, " or ")])
        )
    }
}

impl Display for WeaponFields {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let stats = spaced([
            around("", &self.attacks, " @"),
            if self.is_melee { String::new() } else { around("", &self.range, "\"") },
            around(if self.is_melee { "WS" } else { "BS" }, &self.skill, "+"),
            stat("S", &self.strength),
            around(if self.ap == "0" { "AP" } else { "AP-" }, &self.ap, ""),
            stat("D", &self.damage),
        ]);
        let phase = (self.is_melee && self.skill.is_empty()).then(|| "melee".into());
        let effects = bracketed(self.effects.iter().cloned().chain(phase));
        write!(f, "{}{stats}{effects}", start(&self.count, &self.name))
    }
}

impl Display for ModelFields {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let stats = spaced([
            around("T", &self.toughness, ""),
            around("Sv", &self.save, "+"),
            around("Inv", &self.invulnerable, "+"),
            around("W", &self.wounds, ""),
            around("FNP", &self.feel_no_pain, "+"),
        ]);
        write!(f, "{}{stats}{}", start(&self.count, &self.name), bracketed(self.effects.clone()))
    }
}

impl Display for UnitFields {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let left = match (self.wounds_left.trim(), self.models.trim()) {
            ("1", _) => "1 wound left".into(),
            ("", "1") => "1 model".into(),
            ("", models) => around("", models, " models"),
            (wounds, _) => around("", wounds, " wounds left"),
        };
        let left = ending(
            left,
            &Vec::from_iter(self.wargear.iter().map(|it| it.trim()).filter(|it| !it.is_empty())),
        );
        write!(f, "{}{}{left}{}", start(&self.count, ""), self.name, bracketed(self.effects.clone()))
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Weapon(weapon) => weapon.fmt(f),
            Self::Model(model) => model.fmt(f),
            Self::Unit(unit) => unit.fmt(f),
            Self::Text { text } => f.write_str(text),
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", joined(&self.parts, " and "), if self.in_melee { " in melee" } else { "" })
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let chance = around(" at ", self.chance.trim_end_matches('%'), "%");
        let (opening, between, aim) = match self.goal {
            Goal::Odds => ("", " then ", ""),
            Goal::HowMany => ("how many ", ", ", &*chance),
            Goal::Cheapest => ("cheapest ", ", ", &*chance),
            Goal::Plan => ("plan ", ", ", ""),
            Goal::PlanForKills => ("plan ", ", ", " for kills"),
        };
        write!(f, "{opening}{} vs {}{aim}", joined(&self.attackers, between), joined(&self.targets, ", "))?;
        let (without, with): (Vec<_>, Vec<_>) =
            self.situation.iter().partition(|item| item.starts_with("without "));
        if !with.is_empty() {
            write!(f, " with {}", joined(with, ", "))?;
        }
        without.iter().try_for_each(|item| write!(f, " {item}"))?;
        if self.pairs.is_empty() || !matches!(self.goal, Goal::Plan | Goal::PlanForKills) {
            return Ok(());
        }
        let pair =
            |it: &Pair| format!("{} vs {}{}", it.attacker, it.target, around(" at ", &it.distance, "\""));
        write!(f, " except {}", joined(self.pairs.iter().map(pair), ", "))
    }
}
