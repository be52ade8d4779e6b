//! A form, filled in from a question that has been read.

use super::{Form, Goal, ModelFields, Part, Side, UnitFields, WeaponFields};
use crate::notation::dice::operand;
use crate::notation::figure::stated_percent;
use crate::notation::quote;
use crate::notation::wh40k::items;
use crate::systems::wh40k::decide::{self, Counted, Decision};
use crate::systems::wh40k::{self, Deployed, Matchup, Model, Phase, Remaining, Stage, Weapon};

/// How a question names a unit.
type NameOf<'a> = &'a dyn Fn(&Deployed) -> String;

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Form {
    pub(crate) fn of_matchup(matchup: &Matchup, name_of: NameOf) -> Self {
        Self {
            attackers: matchup.attackers.iter().map(|side| Side::of(side, name_of)).collect(),
            targets: vec![Side::of(&matchup.target, name_of)],
            situation: items(&[], &matchup.effects).chain(matchup.switches.items()).collect(),
            ..Self::default()
        }
    }

    /// Pairs are not read back, since an army in one stands for many.
    pub(crate) fn of_decision(Decision { against, goal, .. }: &Decision, name_of: NameOf) -> Option<Self> {
        let (goal, chance) = match goal {
            decide::Goal::Plan { barred, distances, .. } if barred.len() + distances.len() > 0 => {
                return None;
            }
            decide::Goal::Rank(_) | decide::Goal::Review(_) => return None,
            decide::Goal::Plan { counted: Counted::Kills, .. } => (Goal::PlanForKills, None),
            decide::Goal::Plan { .. } => (Goal::Plan, None),
            decide::Goal::Cheapest(chance) => (Goal::Cheapest, Some(stated_percent(chance))),
            decide::Goal::HowMany(chance) => (Goal::HowMany, Some(stated_percent(chance))),
        };
        Some(Self {
            goal,
            chance: text(chance).replace('%', ""),
            targets: against.iter().map(|matchup| Side::of(&matchup.target, name_of)).collect(),
            ..Self::of_matchup(&against[0], name_of)
        })
    }
}

impl Side {
    fn of(side: &wh40k::Side, name_of: NameOf) -> Self {
        let part = |part: &wh40k::Part| match part {
            wh40k::Part::Weapon(weapon) => Part::of_weapon(weapon),
            wh40k::Part::Model(model) => Part::of_model(model),
            wh40k::Part::Unit(deployed) => Part::of_unit(deployed, name_of),
        };
        Self { parts: side.parts.iter().map(part).collect(), in_melee: side.phase == Some(Phase::Melee) }
    }
}

impl Part {
    pub(crate) fn of_weapon(weapon: &Weapon) -> Self {
        let Some(stats) = weapon.characteristics().filter(|stats| stats.start == Stage::Attacks) else {
            return Self::Text { text: weapon.to_string() };
        };
        let bearer = weapon.bearer.as_ref().map(|model| format!("carried by {}", quote(model)));
        Self::Weapon(WeaponFields {
            count: weapon.count.to_string(),
            name: text(weapon.name.as_ref()),
            is_melee: weapon.phase == Phase::Melee,
            range: text(weapon.range),
            attacks: operand(&weapon.attacks).to_string(),
            skill: text(stats.skill),
            strength: text(stats.strength.as_ref().map(operand)),
            ap: stats.ap.to_string(),
            damage: operand(&stats.damage).to_string(),
            effects: items(&[], &weapon.effects).chain(bearer).collect(),
        })
    }

    pub(crate) fn of_model(model: &Model) -> Self {
        Self::Model(ModelFields {
            count: model.count.to_string(),
            name: text(model.name.as_ref()),
            toughness: model.toughness.to_string(),
            save: model.save.to_string(),
            invulnerable: text(model.invulnerable),
            wounds: text(model.wounds),
            feel_no_pain: text(model.feel_no_pain),
            effects: items(&model.keywords, &model.effects).collect(),
        })
    }

    /// Losses that an amendment gives are left to it, so that the question follows the game.
    fn of_unit(deployed: &Deployed, name_of: NameOf) -> Self {
        let (wounds_left, models) = match deployed.remaining {
            own if own == deployed.unit.remaining => (None, None),
            Some(Remaining::Wounds(left)) => (Some(left), None),
            Some(Remaining::Models(left)) => (None, Some(left)),
            None => (None, None),
        };
        Self::Unit(UnitFields {
            count: deployed.count.to_string(),
            name: name_of(deployed),
            wounds_left: text(wounds_left),
            models: text(models),
            wargear: deployed.unit.wargear.iter().map(ToString::to_string).collect(),
            effects: items(&deployed.keywords, &deployed.effects).chain(deployed.switches.items()).collect(),
        })
    }
}
