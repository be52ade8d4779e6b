//! The defending unit, put together from its parts.

use super::{Deployed, Effect, Model, Part, Remaining, RollNeeded, Side};
use crate::error::{Error, Limits, Result, within};
use crate::systems::Name;

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// In the order that they die.
    pub groups: Vec<Group>,
    pub keywords: Vec<Name>,
    /// Those that cover the whole unit.
    pub effects: Vec<Effect>,
}

/// Like models, with only the effects that are their own.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub model: Model,
    pub character: bool,
    /// The named unit that they come from.
    pub unit: Option<Name>,
    /// Which of the side's parts that is.
    pub part: usize,
}

impl Group {
    fn new(model: Model, unit: Option<Name>, part: usize) -> Self {
        Self { character: model.keywords.iter().any(|keyword| keyword.is("character")), model, unit, part }
    }

    /// The wounds of all its models together.
    pub fn wounds(&self) -> i64 {
        i64::from(self.model.count).saturating_mul(self.model.wounds.unwrap_or(0).into())
    }
}

impl Target {
    pub fn new(side: &Side, limits: &Limits) -> Result<Self> {
        let mut groups = Vec::new();
        for (index, part) in side.parts.iter().enumerate() {
            match part {
                Part::Model(model) => groups.push(Group::new(model.clone(), None, index)),
                Part::Unit(deployed) => groups.extend(deployed.groups(index)?),
                Part::Weapon(_) => {}
            }
        }
        groups.retain(|group| group.model.count > 0);
        within("models", groups.iter().map(|group| u64::from(group.model.count)).sum(), limits.models)?;
        groups.sort_by_key(|group| group.character);

        let mut target = Self { groups: Vec::new(), keywords: Vec::new(), effects: Vec::new() };
        for group in &mut groups {
            group.model.effects.extend(side.grants().filter(|effect| effect.rule.is_defence()).cloned());
            let (own, shared) =
                group.model.effects.drain(..).partition(|effect| effect.rule.belongs_to_model());
            group.model.effects = own;
            merge(&mut target.effects, shared);
            merge(&mut target.keywords, group.model.keywords.clone());
        }
        target.groups = groups;
        target.check(limits)?;
        Ok(target)
    }

    fn check(&self, limits: &Limits) -> Result<()> {
        let models = || self.groups.iter().map(|group| &group.model);
        if self.groups.is_empty() {
            return Err(
                Error::invalid("the target has no models").help("give it a line such as `5x T4 Sv3+ W2`")
            );
        }
        if models().any(|model| model.wounds.is_some() != self.can_die()) {
            return Err(Error::invalid("only some of the target's models have Wounds")
                .help("give `W` to all of them, or to none"));
        }
        if models().any(|model| model.toughness == 0 || model.wounds == Some(0)) {
            return Err(Error::invalid("Toughness and Wounds are at least 1"));
        }
        for model in models() {
            if !(2..=7).contains(&model.save) {
                return Err(Error::invalid("a save is from 2+ to 7+"));
            }
            for &roll in model.invulnerable.iter().chain(&model.feel_no_pain) {
                RollNeeded::new(roll)?;
            }
        }
        within("wounds in the target", self.wounds() as u64, limits.outcomes)
    }

    pub fn can_die(&self) -> bool {
        self.groups[0].model.wounds.is_some()
    }

    pub fn models(&self) -> i64 {
        self.groups.iter().map(|group| i64::from(group.model.count)).sum()
    }

    pub fn wounds(&self) -> i64 {
        self.groups.iter().map(Group::wounds).fold(0, i64::saturating_add)
    }

    /// Whether it has characters with other models to hide behind.
    pub fn is_led(&self) -> bool {
        !self.groups[0].character && self.groups.iter().any(|group| group.character)
    }

    /// The group that an attack goes to while none has died.
    pub fn first_group(&self, precision: bool) -> usize {
        self.groups.iter().position(|group| precision && group.character).unwrap_or(0)
    }
}

/// Adds what `all` does not hold yet. A copy on another model is the same one; two on one model are two.
fn merge<T: PartialEq>(all: &mut Vec<T>, mut new: Vec<T>) {
    for known in all.iter() {
        if let Some(copy) = new.iter().position(|item| item == known) {
            new.remove(copy);
        }
    }
    all.extend(new);
}

impl Deployed {
    /// Its models that are left, each with all that protects it.
    pub(super) fn groups(&self, part: usize) -> Result<Vec<Group>> {
        let unit = &self.unit;
        let mut of_weapons = Vec::new();
        unit.all_weapons().for_each(|weapon| {
            merge(&mut of_weapons, weapon.effects.iter().filter(|e| e.rule.is_defence()).collect())
        });
        let defences = unit.effects.iter().filter(|effect| effect.rule.is_defence()).chain(of_weapons);
        let group = |model: &Model| {
            let mut model = model.clone().count(model.count.saturating_mul(self.count));
            model.effects.extend(defences.clone().chain(&self.effects).cloned());
            model.keywords.extend(
                self.keywords.iter().cloned().chain(unit.leads.as_ref().map(|_| Name::new("Character"))),
            );
            Group::new(model, Some(unit.name.clone()), part)
        };
        let mut groups: Vec<_> = unit.models.iter().map(group).collect();
        groups.sort_by_key(|group| group.character);
        match self.remaining {
            None => {}
            Some(Remaining::Models(left)) => leave_models(&mut groups, left),
            Some(Remaining::Wounds(left)) => leave_wounds(&mut groups, left, &unit.name)?,
        }
        Ok(groups)
    }
}

/// The first models are the first to go, and the ones that a larger unit has more of.
fn leave_models(groups: &mut [Group], mut left: u32) {
    for (index, group) in groups.iter_mut().enumerate().rev() {
        group.model.count = if index == 0 { left } else { group.model.count.min(left) };
        left -= group.model.count;
    }
}

fn leave_wounds(groups: &mut Vec<Group>, mut left: u32, name: &Name) -> Result<()> {
    let most = groups.iter().map(Group::wounds).fold(0, i64::saturating_add);
    if i64::from(left) > most {
        return Err(Error::invalid(format!("`{name}` has {most} wounds, so it cannot have {left} left")));
    }
    for index in (0..groups.len()).rev() {
        let model = &mut groups[index].model;
        let each = model.wounds.unwrap_or(1).max(1);
        let whole = model.count.min(left / each);
        left -= whole * each;
        if std::mem::replace(&mut model.count, whole) > whole && left > 0 {
            let hurt = model.clone().count(1).wounds(std::mem::take(&mut left));
            groups.insert(index, Group { model: hurt, ..groups[index].clone() });
        }
    }
    Ok(())
}
