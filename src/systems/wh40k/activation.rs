//! One unit's attacks: which weapons it uses, and in which batches.

use num_rational::BigRational;

use super::assumption::Assumptions;
use super::attack::Attack;
use super::attacker::{Alternatives, Armed};
use super::batch::{Batch, Field, Line};
use super::engine::{Engine, Measure, Order, Queue};
use super::target::Casualties;
use super::{Assumption, Target};
use crate::error::{Result, within};

#[derive(Clone, Debug)]
pub(crate) struct Activation {
    /// Its batches against the fresh target, and then after any casualties that change them.
    variants: Vec<(Casualties, Vec<Batch>)>,
    pub all_monsters_or_vehicles: bool,
    /// Which time round this is, from 0.
    pub round: usize,
}

impl Activation {
    /// Against the fresh target.
    pub(super) fn new(weapons: &[Armed], field: Field, assumptions: &mut Assumptions) -> Result<Self> {
        let variants = vec![(Casualties::default(), batches(weapons, field, assumptions)?)];
        Ok(Self { variants, all_monsters_or_vehicles: false, round: 0 })
    }

    /// Makes it ready for a target that has had these `casualties`, and so is as `field` has it.
    pub(super) fn prepare_for(
        &mut self,
        casualties: &Casualties,
        weapons: &[Armed],
        field: Field,
    ) -> Result<()> {
        self.variants.push((casualties.clone(), batches(weapons, field, &mut Assumptions::default())?));
        Ok(())
    }

    pub(super) fn after(&self, casualties: &Casualties) -> (usize, &[Batch]) {
        let variant = self.variants.iter().position(|(after, _)| after == casualties);
        let variant = variant.expect("an activation is prepared for the casualties that it can meet");
        (variant, self.batches(variant))
    }

    pub fn batches(&self, variant: usize) -> &[Batch] {
        &self.variants[variant].1
    }

    /// Of every variant.
    pub fn all_batches(&self) -> impl Iterator<Item = &Batch> + Clone {
        self.variants.iter().flat_map(|(_, batches)| batches)
    }

    /// Each weapon that can attack, with the first batch that has it.
    pub fn lines(&self) -> Vec<(&Batch, &Line)> {
        let mut seen = std::collections::BTreeSet::new();
        let lines = self.all_batches().flat_map(|batch| batch.lines.iter().map(move |line| (batch, line)));
        lines.filter(|(_, line)| self.variants.len() == 1 || seen.insert(line.place)).collect()
    }

    pub fn varies(&self) -> bool {
        self.variants.len() > 1
    }

    pub fn most_attacks(&self, target: &Target) -> u64 {
        let each = self.batches(0).iter().map(|batch| batch.most_attacks(target.models() / 5) as u64);
        each.fold(0, u64::saturating_add)
    }

    /// The wounds that it removes from the fresh target, on average.
    fn mean_damage(&self, field: Field) -> Result<BigRational> {
        within("attacks", self.most_attacks(field.target), field.budget.limits.attacks)?;
        let (Field { edition, budget, .. }, alone) = (field, std::slice::from_ref(self));
        let queue = queue(field.target, alone);
        let (state, _) = Engine { edition, queue, measure: Measure::Losses, budget }.run(alone)?;
        Ok(state.completed_at(queue.destroyed()).expectation(|state| queue.wounds_lost(state).into()))
    }
}

/// The states that these `activations` can leave the `target` in.
pub(super) fn queue<'a>(target: &'a Target, activations: &[Activation]) -> Queue<'a> {
    let mut attacks =
        activations.iter().flat_map(Activation::all_batches).flat_map(|batch| batch.attack.all());
    Queue::new(target, if attacks.any(Attack::has_precision) { Order::Paired } else { Order::Listed })
}

/// Like attacks join the batch of the first of them.
fn batches(weapons: &[Armed], field: Field, assumptions: &mut Assumptions) -> Result<Vec<Batch>> {
    let mut batches: Vec<Batch> = Vec::with_capacity(weapons.len());
    for (place, armed) in weapons.iter().enumerate() {
        let Some(batch) = Batch::new(armed, place, field, assumptions)? else { continue };
        match batches.iter_mut().find(|other| other.is_like(&batch, field.target)) {
            Some(like) => like.lines.extend(batch.lines),
            None => batches.push(batch),
        }
    }
    Ok(batches)
}

/// The set that removes most wounds on its own; the first, on a tie.
pub(super) fn best_set<'a>(
    mut sets: Alternatives<'a>,
    field: Field,
    assumptions: &mut Assumptions,
) -> Result<Vec<Armed<'a>>> {
    if sets.len() < 2 {
        return Ok(sets.pop().unwrap_or_default());
    }
    let mut best: Option<(BigRational, usize)> = None;
    for (index, set) in sets.iter().enumerate() {
        let alone = Activation::new(set, field, &mut Assumptions::default())?;
        if !alone.batches(0).is_empty() {
            let mean = alone.mean_damage(field)?;
            if best.as_ref().is_none_or(|(most, _)| mean > *most) {
                best = Some((mean, index));
            }
        }
    }
    let Some((_, index)) = best else { return Ok(sets.swap_remove(0)) };
    assumptions.add(Assumption::Chose(sets[index].iter().map(|armed| (*armed.weapon).clone()).collect()));
    Ok(sets.swap_remove(index))
}
