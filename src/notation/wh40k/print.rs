//! Weapons, models, units and matchups as text that parses back.

use std::fmt::{self, Display, Formatter};

use super::effect_list::keyword_text;
use super::order::ending;
use super::start::counted_word;
use crate::dice::Dice;
use crate::notation::dice::operand;
use crate::notation::{Remark, bracketed, joined, quote, quoted};
use crate::systems::Name;
use crate::systems::wh40k::{
    Ability, Deployed, Effect, Matchup, Model, Part, Phase, Remaining, Side, Stage, Unit, Wargear, Weapon,
};

fn times(count: u32) -> String {
    if count == 1 { String::new() } else { format!("{count}x ") }
}

fn listed(keywords: &[Name], effects: &[Effect]) -> String {
    bracketed(items(keywords, effects))
}

pub(in crate::notation) fn items(keywords: &[Name], effects: &[Effect]) -> impl Iterator<Item = String> {
    keywords.iter().map(keyword_text).chain(effects.iter().map(Effect::to_string))
}

/// ` S4`, or ` S=2D6`. `D3` and `D6` would look like rolls, so they take the `=` too.
fn write_stat(f: &mut Formatter, name: char, value: &Dice) -> fmt::Result {
    match value.fixed() {
        Some(number) if name != 'D' || !matches!(number, 3 | 6) => write!(f, " {name}{number}"),
        _ => write!(f, " {name}={}", operand(value)),
    }
}

/// What comes before the stats of a weapon or a model.
fn write_label(f: &mut Formatter, count: u32, name: Option<&Name>) -> fmt::Result {
    if count != 1 {
        write!(f, "{count}x ")?;
    }
    name.map_or(Ok(()), |name| write!(f, "{}: ", quote(name)))
}

impl Display for Weapon {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_label(f, self.count, self.name.as_ref())?;
        operand(&self.attacks).fmt(f)?;
        if let Some(stats) = self.characteristics() {
            write!(f, " {}", counted_word(stats.start))?;
            if let Some(inches) = self.range {
                write!(f, " {inches}\"")?;
            }
            if let Some(skill) = stats.skill {
                write!(f, " {}{skill}+", if self.phase == Phase::Melee { "WS" } else { "BS" })?;
            }
            if let Some(strength) = &stats.strength {
                write_stat(f, 'S', strength)?;
            }
            if stats.start < Stage::Unsaved {
                write!(f, " AP{}", -i64::from(stats.ap))?;
            }
            write_stat(f, 'D', &stats.damage)?;
        } else {
            f.write_str(" mortal wounds")?;
        }
        let has_skill = self.characteristics().is_some_and(|stats| stats.skill.is_some());
        let phase = (self.phase == Phase::Melee && !has_skill).then(|| "melee".into());
        let bearer = self.bearer.as_ref().map(|model| format!("carried by {}", quote(model)));
        f.write_str(&bracketed(self.effects.iter().map(Effect::to_string).chain(phase).chain(bearer)))
    }
}

/// The stats that an attack meets, as in `T5 Sv2+ Inv4+ W3`.
pub(crate) fn stat_line(model: &Model) -> String {
    StatLine(model).to_string()
}

struct StatLine<'a>(&'a Model);

impl Display for StatLine<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Model { toughness, save, invulnerable, wounds, feel_no_pain, .. } = self.0;
        write!(f, "T{toughness} Sv{save}+")?;
        invulnerable.map_or(Ok(()), |roll| write!(f, " Inv{roll}+"))?;
        wounds.map_or(Ok(()), |wounds| write!(f, " W{wounds}"))?;
        feel_no_pain.map_or(Ok(()), |roll| write!(f, " FNP{roll}+"))
    }
}

impl Display for Model {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_label(f, self.count, self.name.as_ref())?;
        StatLine(self).fmt(f)?;
        self.movement.map_or(Ok(()), |inches| write!(f, " M{inches}\""))?;
        self.objective_control.map_or(Ok(()), |control| write!(f, " OC{control}"))?;
        self.leadership.map_or(Ok(()), |roll| write!(f, " Ld{roll}+"))?;
        f.write_str(&listed(&self.keywords, &self.effects))
    }
}

/// As a `unit` block of a file.
impl Display for Unit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let counted = |count, item: &dyn Display| format!("{}{item}", if count == 1 { "1x " } else { "" });
        let points = self.points.map(|points| format!(" ({points} pts)")).unwrap_or_default();
        let leads = self.leads.as_ref().map(|led| format!(" leads {}", quote(led))).unwrap_or_default();
        writeln!(f, "unit {}{points}{leads}{}", quote(&self.name), listed(&[], &self.effects))?;
        self.also_called
            .iter()
            .try_for_each(|name| writeln!(f, "  also called {}", quoted(name.as_ref())))?;
        self.models.iter().try_for_each(|model| writeln!(f, "  {}", counted(model.count, model)))?;
        for choice in &self.weapons {
            let sets = choice
                .0
                .iter()
                .map(|set| joined(set.iter().map(|weapon| counted(weapon.count, weapon)), " and "));
            writeln!(f, "  {}", joined(sets, "\n  or "))?;
        }
        if !self.grants.is_empty() {
            writeln!(f, "  grants{}", listed(&[], &self.grants))?;
        }
        for line in self.abilities.iter().flat_map(Ability::lines) {
            writeln!(f, "  {line}")?;
        }
        let omissions = self.unapplied.iter().cloned().map(Remark::Omission);
        let out_of_date = self.out_of_date.clone().map(Remark::OutOfDate);
        out_of_date.into_iter().chain(omissions).try_for_each(|remark| writeln!(f, "  {remark}"))
    }
}

impl Display for Remaining {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let plural = |count: u32| if count == 1 { "" } else { "s" };
        match *self {
            Self::Wounds(left) => write!(f, "{left} wound{} left", plural(left)),
            Self::Models(left) => write!(f, "{left} model{}", plural(left)),
        }
    }
}

impl Unit {
    /// As a question names it, with its faction if it needs that.
    pub(crate) fn written_name(&self) -> String {
        joined(self.faction.iter().chain([&self.name]).map(quote), "/")
    }
}

impl Deployed {
    /// With its unit called `name`, and with this `wargear`.
    pub(crate) fn text(&self, name: &str, wargear: &[Wargear]) -> String {
        let remaining = ending(joined(self.remaining, ""), wargear);
        let items = items(&self.keywords, &self.effects).chain(self.switches.items());
        format!("{}{name}{remaining}{}", times(self.count), bracketed(items))
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Weapon(weapon) => weapon.fmt(f),
            Self::Model(model) => model.fmt(f),
            Self::Unit(deployed) => {
                f.write_str(&deployed.text(&deployed.unit.written_name(), &deployed.unit.wargear))
            }
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            joined(&self.parts, " and "),
            if self.phase == Some(Phase::Melee) { " in melee" } else { "" }
        )
    }
}

impl Display for Matchup {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} vs {}", joined(&self.attackers, " then "), self.target)?;
        f.write_str(&self.switches.ending(&self.effects))
    }
}

/// `shooting` or `melee`.
impl Display for Phase {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Melee { "melee" } else { "shooting" })
    }
}
