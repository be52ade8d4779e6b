//! What one attack does to a target from each state, as the rows of a Markov chain.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::dist::{fraction, to_big};
use crate::error::{Budget, Cost, Result};
use crate::systems::wh40k::engine::{Engine, Measure, Order, Queue, TargetStates};
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::batch::Batch;
use crate::systems::wh40k::setup::matchup::Setup;

/// A living state of the target, and after all of those, the same once it has negated an attack.
pub(super) type Node = usize;

/// Where an attacker leaves the target, and how often. What is missing has destroyed it.
pub(super) type Row<T> = Vec<(Node, T)>;

/// Each row is worked out when it is first needed.
pub(super) struct Rows {
    pub setup: Setup,
    order: Order,
    states: usize,
    /// If all the target's models are alike to it, states that are this far apart have the same row, moved along.
    period: Option<usize>,
    counts_models: bool,
    rough: Vec<OnceLock<Row<f64>>>,
}

impl Rows {
    pub fn new(setup: Setup, order: Order) -> Self {
        let (target, states) = (&setup.target, Queue::new(&setup.target, order).destroyed() as usize);
        let mut kinds = target.groups.iter().map(|it| (it.model.toughness, it.model.wounds, it.character));
        let first = kinds.next();
        let wounds = || setup.all_batches().flat_map(|batch| batch.attack.all()).flat_map(|it| &it.wounds);
        let counts_models = setup.all_batches().any(Batch::counts_models);
        let are_alike = kinds.all(|kind| Some(kind) == first)
            && wounds().all(|wound| wound.against.windows(2).all(|pair| pair[0] == pair[1]))
            && !setup.activations.iter().any(Activation::varies)
            && (!counts_models || setup.activations.len() == 1);
        let period =
            are_alike.then(|| if target.models() == 1 { 1 } else { states / target.models() as usize });
        Self { setup, order, states, period, counts_models, rough: vec![OnceLock::new(); 2 * states] }
    }

    pub fn advance(&self, mut states: TargetStates, budget: &Budget) -> Result<TargetStates> {
        let queue = Queue::new(&self.setup.target, self.order);
        let engine = Engine { edition: self.setup.edition, queue, measure: Measure::Losses, budget };
        for activation in &self.setup.activations {
            // Setting an activation up takes longer than its arithmetic says.
            budget.spend(Cost::products(4_000.0, 0.0, 0.0))?;
            states = engine.activate(activation, &states)?.0;
        }
        Ok(states)
    }

    fn row_of<T>(&self, node: Node, chance: fn(BigUint, &BigUint) -> T, budget: &Budget) -> Result<Row<T>> {
        let start = if node < self.states { TargetStates::at } else { TargetStates::at_after_negating };
        let mut row = Vec::new();
        for (has_negated, states) in self.advance(start((node % self.states) as i64), budget)?.by_negation() {
            let first = if has_negated { self.states } else { 0 };
            let terms = states.terms().map(|(state, weight)| (first + state as usize, to_big(weight)));
            row.extend(terms.map(|(node, weight)| (node, chance(weight, states.denominator()))));
        }
        Ok(row)
    }

    pub fn exact(&self, node: Node, budget: &Budget) -> Result<Row<BigRational>> {
        self.row_of(node, fraction, budget)
    }

    /// It is there once [`work_out`](Self::work_out) has been called for it.
    pub fn known(&self, node: Node) -> Option<&Row<f64>> {
        self.rough[node].get()
    }

    /// It gives the number of terms that were not known before.
    pub fn work_out(&self, node: Node, budget: &Budget) -> Result<usize> {
        if self.known(node).is_some() {
            return Ok(0);
        }
        let (row, earlier) = match self.shift(node) {
            0 => (self.row_of(node, roughly, budget)?, 0),
            shift => {
                let earlier = self.work_out(node - shift, budget)?;
                let living = self.known(node - shift).into_iter().flatten();
                let living = living.filter(|(to, _)| to % self.states + shift < self.states);
                (living.map(|&(to, chance)| (to + shift, chance)).collect(), earlier)
            }
        };
        Ok(earlier + self.rough[node].get_or_init(|| row).len())
    }

    /// How far back the first node is that has the same row.
    fn shift(&self, node: Node) -> usize {
        let Some(period) = self.period else { return 0 };
        let (steps, models) = (node % self.states / period, self.setup.target.models() as usize);
        // Blast rolls the same dice only while the target has as many whole fives of models.
        period * if self.counts_models && models > 1 { steps.min(4 - (models - steps) % 5) } else { steps }
    }
}

/// A chance, from the leading bits of its `weight` and the `whole`.
fn roughly(weight: BigUint, whole: &BigUint) -> f64 {
    let spare = whole.bits().saturating_sub(120);
    let [weight, whole] = [weight >> spare, whole >> spare].map(|number| number.to_f64().unwrap_or(0.0));
    weight / whole
}

/// Adds to `next` where one `row` takes a `chance`.
pub(super) fn spread(chance: f64, row: &Row<f64>, next: &mut [f64]) {
    row.iter().for_each(|&(to, weight)| next[to] += chance * weight);
}
