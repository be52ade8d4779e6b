//! One unit's attacks: its weapons, in batches.

use super::attacker::Armed;
use super::batch::{Batch, Field, Line};
use super::target::Casualties;
use crate::error::Result;
use crate::systems::wh40k::Target;
use crate::systems::wh40k::results::assumption::Assumptions;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Activation {
    /// Its batches against the fresh target, and then after any casualties that change them.
    variants: Vec<(Casualties, Vec<Batch>)>,
    pub all_monsters_or_vehicles: bool,
    /// Which time round this is, from 0.
    pub round: usize,
}

impl Activation {
    /// Against the fresh target.
    pub(crate) fn new(weapons: &[Armed], field: Field, assumptions: &mut Assumptions) -> Result<Self> {
        let variants = vec![(Casualties::default(), batches(weapons, field, assumptions)?)];
        Ok(Self { variants, all_monsters_or_vehicles: false, round: 0 })
    }

    /// Makes it ready for a target that has had these `casualties`, and so is as `field` has it.
    pub(crate) fn prepare_for(
        &mut self,
        casualties: &Casualties,
        weapons: &[Armed],
        field: Field,
    ) -> Result<()> {
        self.variants.push((casualties.clone(), batches(weapons, field, &mut Assumptions::default())?));
        Ok(())
    }

    pub(crate) fn after(&self, casualties: &Casualties) -> (usize, &[Batch]) {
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
