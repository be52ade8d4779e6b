//! Who is left to strike back.

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::dist::Dist;
use crate::error::{Result, beyond};
use crate::systems::wh40k::effects::state::State;
use crate::systems::wh40k::engine::Queue;
use crate::systems::wh40k::units::deployed::still_carried;
use crate::systems::wh40k::units::size::Size;
use crate::systems::wh40k::{Condition, Deployed, Effect, Model, Part, Phase, Rule, Side, Switch, Whose};

const MOST_WAYS: u64 = 10_000;

/// For each group of a target: its models that strike, and the wounds that one of those has lost.
pub(super) type Strikers = Vec<(u32, u32)>;

fn is_sure_in_a_fight(effect: &Effect) -> bool {
    effect.conditions.iter().all(|condition| *condition == Condition::Phase(Phase::Melee))
}

/// The rules that a model has in a fight.
pub(super) fn in_a_fight(model: &Model) -> impl Iterator<Item = &Rule> {
    model.effects.iter().filter(|effect| is_sure_in_a_fight(effect)).map(|effect| &effect.rule)
}

/// Its effects about striking that have some other condition, and so are not applied.
pub(super) fn left_out(model: &Model) -> impl Iterator<Item = &Effect> {
    model.effects.iter().filter(|effect| effect.rule.is_about_striking() && !is_sure_in_a_fight(effect))
}

/// Who may strike once the target is in a `state`, each with its chance. The dead may fight on.
pub(super) fn strikers(queue: &Queue, state: i64) -> Result<Vec<(Strikers, BigRational)>> {
    let mut ways = vec![(Strikers::new(), BigRational::one())];
    for (group, lost) in queue.groups(state) {
        let wounds = group.model.wounds.unwrap_or(1);
        let (slain, hurt) = (lost as u32 / wounds, lost as u32 % wounds);
        let needed = |rule: &Rule| match *rule {
            Rule::FightOnDeath(roll) => Some(i64::from(roll)),
            Rule::AlwaysFightOnDeath => Some(1),
            _ => None,
        };
        let fight_on = match in_a_fight(&group.model).filter_map(needed).min() {
            Some(needed) => Dist::die(6).map(|roll| (roll >= needed).into()).sum_of(slain),
            None => Dist::constant(0),
        };
        let mut longer = Vec::new();
        for (more, chance) in fight_on.iter().filter(|(_, chance)| !chance.is_zero()) {
            let living = group.model.count - slain;
            // One that fights on death is as hurt as it can be.
            let own = (living + more as u32, if living == 0 && more > 0 { wounds - 1 } else { hurt });
            longer.extend(
                ways.iter().map(|(strikers, so_far)| ([&strikers[..], &[own]].concat(), so_far * &chance)),
            );
        }
        beyond("ways for the dead to fight on", longer.len() as u64, MOST_WAYS)?;
        ways = longer;
    }
    Ok(ways)
}

/// A `side` with only the `strikers` of the target that was made from it, and the weapons that they carry.
pub(super) fn reduced_to(side: &Side, strikers: &Strikers, queue: &Queue) -> Side {
    let mut by_part = vec![Vec::new(); side.parts.len()];
    for (group, &(count, hurt)) in queue.target.groups.iter().zip(strikers) {
        let model = Model { effects: Vec::new(), ..group.model.clone() };
        if hurt > 0 {
            by_part[group.part].push(model.clone().count(1).wounds(model.wounds.unwrap_or(1) - hurt));
        }
        by_part[group.part].push(model.count(count - u32::from(hurt > 0)));
    }
    let state = State::Depleted(Size::of(by_part.iter().flatten()).depletion(queue.target.start));
    let mut parts = Vec::new();
    for (part, models) in side.parts.iter().zip(by_part) {
        let Part::Unit(deployed) = part else { continue };
        if Size::of(&models).models > 0 {
            let mut deployed = with_only(deployed, models);
            deployed.switches.extend(state.name(Whose::Own).map(Switch::On));
            parts.push(Part::Unit(deployed));
        }
    }
    Side { phase: side.phase, effects: side.effects.clone(), ..Side::new(parts) }
}

fn with_only(deployed: &Deployed, models: Vec<Model>) -> Deployed {
    let mut unit = (*deployed.unit).clone();
    for weapon in unit.weapons.iter_mut().flat_map(|choice| choice.0.iter_mut().flatten()) {
        weapon.count = still_carried(weapon, &deployed.unit, &models).count;
        weapon.bearer.take_if(|bearer| models.iter().all(|model| model.name.as_ref() != Some(bearer)));
    }
    unit.models = models;
    Deployed { unit: Arc::new(unit), count: 1, remaining: None, ..deployed.clone() }
}
