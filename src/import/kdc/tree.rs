//! An ability's tree as clauses. It is read whole or not at all.

use serde_json::Value;

use super::bundle::Ability;
use super::conditions::{Conditions, is_a_moment};
use super::effects;
use super::fields::{Fields, items, keywords};
use super::harmless::is_harmless;
use crate::import::remarks::push_new;
use crate::systems::wh40k::{Clause, Condition, Effect, Reach, Test};

/// Who has an ability.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Army,
    /// A unit that may join another.
    Leader,
    Unit,
}

/// What is known on the way down to a node.
#[derive(Clone)]
struct Place {
    owner: Owner,
    conditions: Conditions,
    /// Whether it is inside an aura or a selection of friendly units.
    is_for_others: bool,
}

type Leaf = (Reach, Vec<Effect>);

/// There are none if it touches no dice. `None` if any part may do so in a way that is not understood.
pub(super) fn clauses(ability: &Ability, owner: Owner) -> Option<Vec<Clause>> {
    let tree = &ability.effect;
    if is_harmless(tree) {
        return (!ability.is_doubted()).then(Vec::new);
    }
    let mut top = Place { owner, conditions: Conditions::default(), is_for_others: false };
    if owner == Owner::Army {
        top.add_units(&ability.applies_to)?;
    }
    top.add_trigger(&ability.trigger)?;
    if tree["type"] == "choice" {
        return choice(tree, &top).map(|clause| vec![clause]);
    }
    let mut clauses: Vec<Clause> = Vec::new();
    for (reach, effects) in leaves(tree, top)? {
        match clauses.iter_mut().find(|clause| clause.reach == reach) {
            Some(clause) => effects.into_iter().for_each(|effect| push_new(&mut clause.choices[0], effect)),
            None => clauses.push(Clause { reach, choices: vec![effects] }),
        }
    }
    (!clauses.is_empty()).then_some(clauses)
}

/// One of several options, which must all reach the same models.
fn choice(node: &Value, place: &Place) -> Option<Clause> {
    let mut fields = Fields::of(node);
    fields.ignore(&["type", "choice_label", "choice_prompt"]);
    let (mut reaches, mut choices) = (Vec::new(), Vec::new());
    for option in items(fields.value("options")?).iter().filter(|option| !is_harmless(option)) {
        let mut all = Vec::new();
        for (reach, effects) in leaves(option, place.clone())? {
            push_new(&mut reaches, reach);
            all.extend(effects);
        }
        choices.push(all);
    }
    let [reach] = reaches.try_into().ok()?;
    if choices.iter().any(Vec::is_empty) {
        return None;
    }
    fields.finish(Clause { reach, choices })
}

/// Those that touch dice.
fn leaves(node: &Value, mut place: Place) -> Option<Vec<Leaf>> {
    if is_harmless(node) {
        return Some(Vec::new());
    }
    let mut fields = Fields::of(node);
    let inner = match fields.text("type")? {
        "sequence" | "rules-bundle" => items(fields.value("steps")?),
        "conditional" => {
            place.conditions.add(fields.value("condition")?)?;
            std::slice::from_ref(fields.value("effect")?)
        }
        "select-units" => {
            place.select(fields.value("selector")?)?;
            std::slice::from_ref(fields.value("effect")?)
        }
        kind => {
            let modifier = fields.value("modifier").unwrap_or(&Value::Null);
            let leaf = leaf(kind, fields.value("target")?, modifier, place)?;
            return fields.finish(vec![leaf]);
        }
    };
    let mut all = Vec::new();
    for node in inner {
        all.extend(leaves(node, place.clone())?);
    }
    fields.finish(all)
}

fn leaf(kind: &str, target: &Value, modifier: &Value, mut place: Place) -> Option<Leaf> {
    let mut modifier = Fields::of(modifier);
    let mut effects = if modifier.is_set("incoming") || target == "attacker" {
        effects::on_attackers(kind, &mut modifier)?
    } else {
        effects::on_friends(kind, &mut modifier)?
    };
    place.conditions.add_weapons(&mut modifier)?;
    for effect in &mut effects {
        for condition in &place.conditions.on_effects {
            // On a defence, the trees mean by any other condition now the attacker and now the unit itself.
            if effect.rule.is_defence() && !matches!(condition, Condition::Phase(_) | Condition::Strength(_))
            {
                return None;
            }
            push_new(&mut effect.conditions, condition.clone());
        }
        effect.check().ok()?;
    }
    modifier.finish((place.reach(target)?, effects))
}

impl Place {
    /// There may be several, of which any will do.
    fn add_trigger(&mut self, trigger: &Value) -> Option<()> {
        if let Some(triggers) = trigger.as_array() {
            let is_plain = |it: &Value| it["condition"].is_null() && self.clone().add_trigger(it).is_some();
            return triggers.iter().all(is_plain).then_some(());
        }
        let mut fields = Fields::of(trigger);
        fields.ignore(&["subject", "object", "optional"]);
        fields.take("event", |event| is_a_moment(event.as_str()?).then_some(()));
        fields.take("condition", |condition| self.conditions.add(condition));
        fields.finish(())
    }

    fn select(&mut self, units: &Value) -> Option<()> {
        self.is_for_others = units["owner"] == "friendly";
        self.add_units(units).filter(|()| self.is_for_others)
    }

    /// The player who switches it on says that the unit was picked, or is in range.
    fn add_units(&mut self, units: &Value) -> Option<()> {
        let mut fields = Fields::of(units);
        fields.ignore(&["owner", "count", "max_count", "range", "range_inches", "within"]);
        for key in ["keywords", "required_keywords", "all_of"] {
            self.conditions.holders.extend(fields.take(key, keywords).into_iter().flatten());
        }
        fields.finish(())
    }

    fn reach(mut self, target: &Value) -> Option<Reach> {
        let is_one_model = match target.as_str() {
            None => self.select(target).map(|()| false)?,
            Some("all-friendly" | "friendly-within-aura") => {
                self.is_for_others = true;
                false
            }
            Some("unit" | "attached-unit" | "attacker") => false,
            Some("selected-unit") if self.is_for_others => false,
            Some("stratagem-target") if self.owner == Owner::Army => false,
            Some("this-unit") if !self.is_for_others => false,
            Some("self" | "bearer" | "this-model") if !self.is_for_others => true,
            Some(_) => return None,
        };
        let Conditions { holders, is_leading, .. } = self.conditions;
        if self.owner == Owner::Army || self.is_for_others {
            let mut all = Vec::new();
            holders.into_iter().for_each(|keyword| push_new(&mut all, keyword));
            let test = (!all.is_empty()).then(|| Test { any_of: vec![all], negated: false });
            return (!is_leading).then_some(Reach::Army(test));
        }
        match (is_leading, is_one_model) {
            _ if !holders.is_empty() => None,
            (false, true) => Some(Reach::Own),
            // What a unit has, those who join it have too.
            (false, false) => Some(Reach::Unit),
            (true, false) if self.owner == Owner::Leader => Some(Reach::LedUnit),
            (true, _) => None,
        }
    }
}
