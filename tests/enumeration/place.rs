//! The places where an effect can be written.

use crate::case::{Case, Form};
use crate::effect::{Effect, Rule};
use crate::side::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Weapon,
    Model,
    With,
    AttackerUnit,
    AttackerGrants,
    TargetUnit,
    TargetGrants,
}

impl Case {
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        Place::ALL.into_iter().flat_map(|place| place.effects(self))
    }
}

impl Place {
    pub const ALL: [Place; 7] = [
        Place::Weapon,
        Place::Model,
        Place::With,
        Place::AttackerUnit,
        Place::AttackerGrants,
        Place::TargetUnit,
        Place::TargetGrants,
    ];

    /// A unit's line and its grants are mostly drawn with rules that act from there.
    pub fn suits(self, rule: Rule) -> bool {
        match self {
            Place::Weapon | Place::Model | Place::With => !self.refuses(rule),
            Place::AttackerUnit | Place::AttackerGrants => !rule.is_defence(),
            Place::TargetUnit | Place::TargetGrants => rule.is_defence(),
        }
    }

    pub fn refuses(self, rule: Rule) -> bool {
        self == Place::Weapon && (rule.needs_no_weapon() || matches!(rule, Rule::ToSave(_)))
    }

    /// Every list of effects that a case has in this place, which may be none.
    pub fn lists(self, case: &mut Case) -> Vec<&mut Vec<Effect>> {
        let named = case.form == Form::NamedUnits;
        let units: Vec<_> = match self {
            Place::Weapon | Place::AttackerUnit | Place::AttackerGrants => {
                case.attackers.iter_mut().flat_map(|side| &mut side.units).collect()
            }
            Place::Model | Place::TargetUnit | Place::TargetGrants => case.target.units.iter_mut().collect(),
            Place::With => return vec![&mut case.with],
        };
        let mut lists = Vec::new();
        for unit in units {
            match self {
                Place::Weapon => lists.extend(unit.lines.iter_mut().map(|line| &mut line.effects)),
                Place::Model => lists.extend(unit.models.iter_mut().map(|model| &mut model.effects)),
                Place::AttackerUnit | Place::TargetUnit if named => lists.push(&mut unit.effects),
                Place::AttackerGrants | Place::TargetGrants if unit.role == Role::Leader => {
                    lists.push(&mut unit.grants)
                }
                _ => {}
            }
        }
        lists
    }

    pub fn effects(self, case: &Case) -> Vec<Effect> {
        self.lists(&mut case.clone()).into_iter().flatten().map(|effect| *effect).collect()
    }
}
