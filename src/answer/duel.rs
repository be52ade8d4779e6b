//! The answer to a duel.

use std::cmp::Reverse;

use num_rational::BigRational;
use serde::Serialize;

use super::about::listed_for;
use super::work::Work;
use super::{About, Extra, Extras, Label, Note, Outcome, Reading, Topic};
use crate::dist::{Dist, as_text};
use crate::error::{Budget, Result};
use crate::notation::joined;
use crate::order::Sorting;
use crate::systems::duel::{self, Combatant, Effect, ItemKind, Stat};

/// The odds of one exchange of strikes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The side that strikes first.
    pub attacker: Duellist,
    /// The other.
    pub defender: Duellist,
    /// With [`Extras::alternatives`], each weapon, art and gambit open to the attacker, best first.
    pub options: Option<Vec<DuelOption>>,
}

/// One side of a [`Duel`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duellist {
    /// The fighter's name.
    pub name: String,
    /// The names of its gambit, or of its weapon and art.
    pub using: Vec<String>,
    /// Its chance to hit, in percent.
    pub hit: i64,
    /// The chance that a hit is critical, in percent.
    pub crit: i64,
    /// The damage of a normal strike.
    pub damage: i64,
    /// The damage of a critical strike.
    pub critical_damage: i64,
    /// What decides who follows up.
    pub attack_speed: i64,
    /// How many it makes if nobody falls.
    pub strikes: u32,
    /// Whether it has a second turn.
    pub follow_up: bool,
    /// HP that it restores to the other, instead of attacking.
    pub heals: Option<i64>,
    /// Its HP at the start.
    pub full_hp: i64,
    /// Its HP at the end.
    pub hp: Dist,
    /// Its chance to die.
    #[serde(serialize_with = "as_text")]
    pub dies: BigRational,
}

/// The duel again, with the attacker using something else.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DuelOption {
    /// `weapon`, `art` or `gambit`.
    pub kind: String,
    /// How it goes.
    pub duel: Duel,
}

impl Duel {
    fn of(duel: &duel::Duel, budget: &Budget) -> Result<Self> {
        let [ours, theirs] = duel.resolve(budget)?;
        let (attacker, defender) = (Duellist::of(&duel.attacker, ours), Duellist::of(&duel.defender, theirs));
        Ok(Self { attacker, defender, options: None })
    }

    /// The HP that the defender loses.
    pub fn dealt(&self) -> Dist {
        self.defender.hp.map(|left| self.defender.full_hp - left)
    }

    /// Figures to sort duels by. Higher is better for the attacker: a kill first, then safety, then damage.
    pub fn rank(&self) -> Vec<BigRational> {
        vec![self.defender.dies.clone(), -&self.attacker.dies, -self.defender.hp.mean()]
    }
}

impl Duellist {
    fn of(side: &Combatant, outcome: duel::Outcome) -> Self {
        let forecast = outcome.forecast;
        Self {
            name: side.fighter.name.to_string(),
            using: using(side),
            hit: forecast.hit,
            crit: forecast.crit,
            damage: forecast.damage,
            critical_damage: forecast.critical_damage(),
            attack_speed: forecast.speed,
            strikes: forecast.strikes(),
            follow_up: forecast.follows_up,
            heals: forecast.heals,
            full_hp: side.fighter.get(Stat::Hp),
            dies: outcome.dies(),
            hp: outcome.hp,
        }
    }

    /// What it is `using`, in words.
    pub fn wielded(&self) -> String {
        wielded(&self.using)
    }
}

pub(super) fn answer(
    asked: &duel::Duel,
    extras: Extras,
    about: &mut About,
    work: &Work,
) -> Result<(Outcome, Vec<Reading>)> {
    let mut duel = Duel::of(asked, &work.budget)?;
    about.notes = notes(asked);
    if extras.alternatives {
        duel.options = Some(options(asked, work)?);
    }
    let read = |side: &Combatant| Reading {
        of: side.fighter.name.to_string(),
        lines: [side.fighter.stat_line()]
            .into_iter()
            .chain(side.items().iter().map(ToString::to_string))
            .collect(),
    };
    let reading =
        if extras.working { vec![read(&asked.attacker), read(&asked.defender)] } else { Vec::new() };
    Ok((Outcome::Duel(duel.into()), reading))
}

fn options(asked: &duel::Duel, work: &Work) -> Result<Vec<DuelOption>> {
    let mut options = Vec::new();
    for other in asked.alternatives() {
        if let Extra::Found(duel) = work.extra(|budget| Duel::of(&other, budget))? {
            options.push(DuelOption {
                kind: joined(other.attacker.using.last().map(|item| item.kind), ""),
                duel,
            });
        }
    }
    options.order_by_key(|option| Reverse(option.duel.rank()));
    Ok(options)
}

fn using(side: &Combatant) -> Vec<String> {
    side.items().iter().map(|item| item.name.to_string()).collect()
}

fn wielded(items: &[String]) -> String {
    if items.is_empty() { "unarmed".into() } else { items.join(" and ") }
}

fn name(side: &Combatant) -> String {
    let effects =
        if side.effects.is_empty() { String::new() } else { format!(" [{}]", joined(&side.effects, ", ")) };
    let using = if side.using.is_empty() {
        String::new()
    } else {
        format!(" using {}", joined(side.using.iter().map(|item| &item.name), " and "))
    };
    format!("{}{effects}{using}", side.fighter.name)
}

pub(super) fn title(duel: &duel::Duel) -> String {
    let with = if duel.effects.is_empty() { "" } else { " with " };
    format!("{} vs {}{with}{}", name(&duel.attacker), name(&duel.defender), joined(&duel.effects, ", "))
}

pub(super) fn about(duel: &duel::Duel) -> About {
    let label = |side: &Combatant| Label {
        name: name(side),
        bare_name: name(side),
        stats: vec![format!("HP{}", side.fighter.get(Stat::Hp)), wielded(&using(side))],
        not_modelled: (side.fighter.notes.iter().cloned())
            .chain(side.items().iter().filter_map(|item| listed_for(&item.name, &item.notes)))
            .collect(),
        ..Label::default()
    };
    let mut not_modelled = Vec::new();
    for side in [&duel.attacker, &duel.defender] {
        not_modelled.extend(listed_for(&side.fighter.name, &side.fighter.notes));
        not_modelled.extend(side.items().iter().filter_map(|item| listed_for(&item.name, &item.notes)));
    }
    About {
        attacker: label(&duel.attacker),
        target: label(&duel.defender),
        phase: "duel".into(),
        situation: joined(&duel.effects, ", "),
        not_modelled,
        ..About::default()
    }
}

fn notes(duel: &duel::Duel) -> Vec<Note> {
    let mut notes = vec![(
        Topic::Reading,
        "One roll decides the hit and another the critical, and the fight stops at 0 HP.",
    )];
    let is_keyword = |effect: &Effect| matches!(effect, Effect::Keyword(_));
    let is_authority = |effect: &Effect| matches!(effect, Effect::Authority(_));
    let has = |side: &Combatant, test: &dyn Fn(&Effect) -> bool| {
        side.fighter.effects.iter().chain(&side.effects).any(test)
    };
    let (ours, theirs) = (&duel.attacker, &duel.defender);
    if ours.item(ItemKind::Gambit).is_some()
        && !has(ours, &is_authority)
        && !duel.effects.iter().any(is_authority)
    {
        notes.push((
            Topic::Situation,
            "No authority is given, so it is E. Add “with authority C+” to set it.",
        ));
    }
    let waits = |effect: &Effect| matches!(effect, Effect::Effective(keywords) if !keywords.is_empty());
    if ours.items().iter().any(|item| item.effects.iter().any(waits))
        && !has(theirs, &is_keyword)
        && !duel.effects.contains(&Effect::CountsAsEffective)
    {
        notes.push((
            Topic::Situation,
            "The defender has no keywords, so nothing is Effective. Add “with effective” to make it count.",
        ));
    }
    notes.into_iter().map(|(topic, text)| Note::new(topic, text)).collect()
}
