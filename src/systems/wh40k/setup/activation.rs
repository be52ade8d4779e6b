//! One unit's attacks: its weapons, in batches.

use super::approach::Reaches;
use super::attacker::Armed;
use super::batch::{Batch, Line, Setting};
use super::casualties::Casualties;
use crate::error::Result;
use crate::systems::wh40k::Target;
use crate::systems::wh40k::results::assumption::Assumptions;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Activation {
    /// Its batches against the fresh target, and then after any casualties that change them.
    variants: Vec<Vec<Batch>>,
    /// The casualties that lead to any variant but the first.
    changed_by: Vec<(Casualties, usize)>,
    pub all_monsters_or_vehicles: bool,
    /// Which time round this is, from 0.
    pub round: usize,
    /// With a charge to make first.
    pub reaches: Option<Reaches>,
}

impl Activation {
    /// It is ready only for the fresh target.
    pub(crate) fn new(weapons: &[Armed], setting: Setting, assumptions: &mut Assumptions) -> Result<Self> {
        let variants = vec![batches(weapons, setting, assumptions)?];
        Ok(Self {
            variants,
            changed_by: Vec::new(),
            all_monsters_or_vehicles: false,
            round: 0,
            reaches: None,
        })
    }

    /// Makes it ready for a target that has had these `casualties`, and so is as `setting` has it.
    pub(crate) fn prepare_for(
        &mut self,
        casualties: &Casualties,
        weapons: &[Armed],
        setting: Setting,
    ) -> Result<()> {
        let batches = batches(weapons, setting, &mut Assumptions::default())?;
        let variant = self.variants.iter().position(|known| *known == batches).unwrap_or_else(|| {
            self.variants.push(batches);
            self.variants.len() - 1
        });
        if variant > 0 {
            self.changed_by.push((casualties.clone(), variant));
        }
        Ok(())
    }

    pub(crate) fn variant_after(&self, casualties: &Casualties) -> usize {
        self.changed_by.iter().find(|(after, _)| after == casualties).map_or(0, |&(_, variant)| variant)
    }

    pub fn batches(&self, variant: usize) -> &[Batch] {
        &self.variants[variant]
    }

    /// The batches of every variant, in every form.
    pub fn all_batches(&self) -> impl Iterator<Item = &Batch> + Clone {
        self.variants.iter().flatten().flat_map(Batch::forms)
    }

    /// Each weapon that can attack, with the first batch that has it.
    pub fn lines(&self) -> Vec<(&Batch, &Line)> {
        let mut seen = std::collections::BTreeSet::new();
        let lines = self
            .variants
            .iter()
            .flatten()
            .flat_map(|batch| batch.lines.iter().map(move |line| (batch, line)));
        lines.filter(|(_, line)| self.variants.len() == 1 || seen.insert(line.place)).collect()
    }

    /// Whether what the target loses can change its dice.
    pub fn varies(&self) -> bool {
        self.variants.len() > 1 || self.variants[0].iter().any(|batch| !batch.later_forms.is_empty())
    }

    /// After this, it is equal to another that rolls the same dice.
    pub fn forget_wording(&mut self) {
        self.variants.iter_mut().flatten().for_each(Batch::forget_wording);
    }

    pub fn most_attacks(&self, target: &Target) -> u64 {
        let each = self.batches(0).iter().map(|batch| batch.most_attacks(target.models() / 5) as u64);
        each.fold(0, u64::saturating_add)
    }
}

/// Like attacks join the batch of the first of them.
fn batches(weapons: &[Armed], setting: Setting, assumptions: &mut Assumptions) -> Result<Vec<Batch>> {
    let mut batches: Vec<Batch> = Vec::with_capacity(weapons.len());
    for (place, armed) in weapons.iter().enumerate() {
        let Some(batch) = Batch::new(armed, place, setting, assumptions)? else { continue };
        // The first batch finds the target as it was picked. Later ones must stay alike whatever it loses.
        let joins = |(index, other): &(usize, &mut Batch)| {
            let mut forms = other.forms().zip(batch.forms()).take(if *index == 0 { 1 } else { usize::MAX });
            forms.all(|(other, own)| other.is_like(own, setting.target))
        };
        let Some((_, like)) = batches.iter_mut().enumerate().find(joins) else {
            batches.push(batch);
            continue;
        };
        like.lines.extend(batch.lines);
        for ((_, like), (_, form)) in like.later_forms.iter_mut().zip(batch.later_forms) {
            like.lines.extend(form.lines);
        }
    }
    for (index, batch) in batches.iter_mut().enumerate() {
        let mut forms = std::mem::take(&mut batch.later_forms);
        forms.retain(|(_, form)| index > 0 && form != batch);
        batch.later_forms = forms;
    }
    Ok(batches)
}
