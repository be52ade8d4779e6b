//! The answer to a duel.

use num_rational::BigRational;
use serde_json::{Value, json};

use super::{
    About, Answer, Depth, Legend, Merit, Note, Summary, Topic, Totals, distribution, listed_for, shade,
};
use crate::dist::Dist;
use crate::error::{Limits, Result};
use crate::notation::joined;
use crate::report::figure::{Figures, amount, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, Detail, Label, Plot, Table, fact};
use crate::systems::duel::{Combatant, Duel, Effect, Forecast, ItemKind, Outcome, Stat};

const LEGEND: Legend = Legend {
    cell: "Each cell: the chance to kill, the mean damage dealt, and the attacker's chance to die. The shade is the chance to kill:",
    brief: "chance to kill / chance to die",
    shades: ["under 5%", "from 5%", "from 25%", "from 50%", "from 80%"],
};

pub(super) struct Exchange<'a> {
    pub duel: &'a Duel,
    pub outcomes: [Outcome; 2],
    pub limits: &'a Limits,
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

fn wielded(side: &Combatant) -> String {
    if side.items().is_empty() {
        "unarmed".into()
    } else {
        joined(side.items().iter().map(|item| &item.name), " and ")
    }
}

pub(super) fn title(duel: &Duel) -> String {
    let with = if duel.effects.is_empty() { "" } else { " with " };
    format!("{} vs {}{with}{}", name(&duel.attacker), name(&duel.defender), joined(&duel.effects, ", "))
}

/// As players write it: `12 ×2`.
fn blows(forecast: &Forecast) -> String {
    match (forecast.heals, forecast.strikes()) {
        (Some(hp), _) => format!("heals {hp}"),
        (_, 0) => "–".into(),
        (_, 1) => forecast.damage.to_string(),
        (_, strikes) => format!("{} ×{strikes}", forecast.damage),
    }
}

/// A kill first, then safety, then damage.
fn rank([ours, theirs]: &[Outcome; 2]) -> Vec<BigRational> {
    vec![theirs.dies(), -ours.dies(), -theirs.hp.mean()]
}

impl Exchange<'_> {
    fn sides(&self) -> [&Combatant; 2] {
        [&self.duel.attacker, &self.duel.defender]
    }

    fn dealt(&self) -> Dist {
        self.outcomes[1].hp.map(|left| self.duel.defender.fighter.get(Stat::Hp) - left)
    }

    fn forecast(&self, figures: Figures) -> Table {
        let striking = |show: fn(&Forecast) -> String| {
            self.outcomes
                .each_ref()
                .map(|side| if side.forecast.strikes() == 0 { "–".into() } else { show(&side.forecast) })
        };
        let rows = [
            ("HP", self.sides().map(|side| side.fighter.get(Stat::Hp).to_string())),
            ("Damage", striking(blows)),
            ("Hit", striking(|forecast| format!("{}%", forecast.hit))),
            ("Crit", striking(|forecast| format!("{}%", forecast.crit))),
            (
                "Critical damage",
                striking(|forecast| {
                    if forecast.crit == 0 { "–".into() } else { forecast.critical_damage().to_string() }
                }),
            ),
            ("Attack speed", self.outcomes.each_ref().map(|side| side.forecast.speed.to_string())),
            ("Follow-up", striking(|forecast| if forecast.follows_up { "yes" } else { "no" }.into())),
            ("Mean HP left", self.outcomes.each_ref().map(|side| figures.amount(&side.hp.mean()))),
        ];
        let [ours, theirs] = self.sides().map(|side| side.fighter.name.as_ref());
        Table::new(
            "",
            &["Forecast", ours, theirs],
            rows.map(|(label, [ours, theirs])| vec![label.into(), ours, theirs]).into(),
        )
    }

    fn options(&self) -> Option<Table> {
        let mut options: Vec<_> = self
            .duel
            .alternatives()
            .into_iter()
            .filter_map(|duel| Some((duel.resolve(self.limits).ok()?, duel)))
            .collect();
        options.sort_by_cached_key(|(outcomes, _)| std::cmp::Reverse(rank(outcomes)));
        let row = |([ours, theirs], duel): &([Outcome; 2], Duel)| {
            let (forecast, kind) =
                (&ours.forecast, joined(duel.attacker.using.last().map(|item| item.kind), ""));
            let chances = [percent(&theirs.dies(), 1), percent(&ours.dies(), 1)];
            [
                [wielded(&duel.attacker), kind],
                chances,
                [blows(forecast), format!("{}%", forecast.hit)],
                [format!("{}%", forecast.crit), amount(&theirs.hp.mean(), 1)],
            ]
            .concat()
        };
        let columns = ["Using", "Kind", "Kills", "Dies", "Damage", "Hit", "Crit", "Foe's HP left"];
        let title = format!("Every option for {}, best first", self.duel.attacker.fighter.name);
        (options.len() > 1).then(|| Table::new(title, &columns, options.iter().map(row).collect()))
    }
}

impl Answer for Exchange<'_> {
    fn about(&self) -> About {
        let [attacker, target] = self.sides().map(|side| Label {
            name: name(side),
            stats: vec![format!("HP{}", side.fighter.get(Stat::Hp)), wielded(side)],
        });
        let mut notes = vec![(
            Topic::Reading,
            "One roll decides the hit and another the critical, and the fight stops at 0 HP.".to_owned(),
        )];
        let is_keyword = |effect: &Effect| matches!(effect, Effect::Keyword(_));
        let is_authority = |effect: &Effect| matches!(effect, Effect::Authority(_));
        let has = |side: &Combatant, test: &dyn Fn(&Effect) -> bool| {
            side.fighter.effects.iter().chain(&side.effects).any(test)
        };
        let [ours, theirs] = self.sides();
        if ours.item(ItemKind::Gambit).is_some()
            && !has(ours, &is_authority)
            && !self.duel.effects.iter().any(is_authority)
        {
            notes.push((
                Topic::Situation,
                "No authority is given, so it is E. Add “with authority C+” to set it.".into(),
            ));
        }
        let waits = |effect: &Effect| matches!(effect, Effect::Effective(keywords) if !keywords.is_empty());
        if ours.items().iter().any(|item| item.effects.iter().any(waits))
            && !has(theirs, &is_keyword)
            && !self.duel.effects.contains(&Effect::CountsAsEffective)
        {
            notes.push((Topic::Situation, "The defender has no keywords, so nothing is Effective. Add “with effective” to make it count.".into()));
        }
        let of_side = |side: &Combatant| {
            let of_items = side.items().into_iter().filter_map(|item| listed_for(&item.name, &item.notes));
            listed_for(&side.fighter.name, &side.fighter.notes)
                .into_iter()
                .chain(of_items)
                .collect::<Vec<_>>()
        };
        let notes = notes.into_iter().map(|(topic, text)| Note { topic, text }).collect();
        let situation = joined(&self.duel.effects, ", ");
        About {
            attacker,
            target,
            phase: "duel".into(),
            in_melee: false,
            situation,
            notes,
            unmodelled: self.sides().map(of_side).concat(),
        }
    }

    fn totals(&self) -> Totals {
        let ([ours, theirs], dealt) = (&self.outcomes, self.dealt());
        let more = vec![
            ("attacker_dies", Some(ours.dies())),
            ("damage", Some(ratio(ours.forecast.damage, 1))),
            ("hit", Some(ratio(ours.forecast.hit, 100))),
            ("crit", Some(ratio(ours.forecast.crit, 100))),
        ];
        Totals {
            mean_damage: dealt.mean(),
            damage: Some(dealt),
            slain: Some(theirs.hp.map(|left| (left == 0).into())),
            destroyed: Some(theirs.dies()),
            more,
        }
    }

    fn summary(&self) -> Summary {
        let [ours, theirs] = &self.outcomes;
        let (kills, dies, dealt) = (theirs.dies(), ours.dies(), self.dealt().mean());
        let text = format!("kills {}, dies {}", percent(&kills, 0), percent(&dies, 0));
        Summary {
            cell: Cell {
                headline: percent(&kills, 0),
                mean: if ours.forecast.heals.is_some() {
                    blows(&ours.forecast)
                } else {
                    format!("{} dealt", amount(&dealt, 1))
                },
                floor: format!("dies {}", percent(&dies, 0)),
                short_floor: format!("dies {}", percent(&dies, 0)),
                brief: format!("{}/{}", percent(&kills, 0), percent(&dies, 0)),
                shade: shade(&kills, [5, 25, 50, 80]),
                link: None,
            },
            legend: &LEGEND,
            sentence: format!(
                "{} to kill, {} to die, {} damage on average",
                percent(&kills, 1),
                percent(&dies, 1),
                amount(&dealt, 2)
            ),
            facts: vec![
                fact("Kills", percent(&kills, 1)),
                fact("Dies", percent(&dies, 1)),
                fact("Mean damage", amount(&dealt, 2)),
            ],
            bar: Bar { label: "Mean damage dealt".into(), text: amount(&dealt, 2), length: length(&dealt) },
            merits: vec![Merit {
                title: "By chance to kill, then risk",
                rank: rank(&self.outcomes),
                text,
                counts: dealt.numer().bits() > 0,
            }],
            compares_targets: false,
        }
    }

    fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        let sides = || self.sides().into_iter().zip(&self.outcomes);
        let reading = |side: &Combatant| {
            let items = side.items().into_iter().map(|item| fact("", item.to_string()));
            [fact(side.fighter.name.as_ref(), side.fighter.stat_line())]
                .into_iter()
                .chain(items)
                .collect::<Vec<_>>()
        };
        let plot = |(side, outcome): (&Combatant, &Outcome)| {
            Plot::histogram(
                &format!("HP left to {}", side.fighter.name),
                &outcome.hp,
                depth.rows(figures),
                figures,
            )
        };
        Detail {
            reading: self.sides().map(reading).concat(),
            facts: sides()
                .rev()
                .map(|(side, outcome)| {
                    fact(format!("{} dies", side.fighter.name), figures.chance(&outcome.dies()))
                })
                .collect(),
            tables: vec![self.forecast(figures)],
            plots: sides().rev().filter(|(_, outcome)| outcome.hp.outcomes().len() > 1).map(plot).collect(),
            appendix: if depth == Depth::Screen { None } else { self.options() },
            ..Detail::default()
        }
    }

    fn json(&self) -> Result<Value> {
        let side = |side: &Combatant, outcome: &Outcome| -> Result<Value> {
            let forecast = &outcome.forecast;
            Ok(json!({
                "name": side.fighter.name.as_ref(),
                "using": side.items().iter().map(|item| item.name.as_ref()).collect::<Vec<_>>(),
                "hit": forecast.hit,
                "crit": forecast.crit,
                "damage": forecast.damage,
                "critical_damage": forecast.critical_damage(),
                "attack_speed": forecast.speed,
                "strikes": forecast.strikes(),
                "follow_up": forecast.follows_up,
                "heals": forecast.heals,
                "hp": distribution(&outcome.hp, self.limits)?,
                "dies": outcome.dies().to_string(),
            }))
        };
        Ok(
            json!({"attacker": side(&self.duel.attacker, &self.outcomes[0])?, "defender": side(&self.duel.defender, &self.outcomes[1])?}),
        )
    }
}
