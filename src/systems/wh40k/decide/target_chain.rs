//! One target as a Markov chain: what each attacker would do to it from any state.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::pickers::{Pickers, Volley};
use super::worth::{Counted, Currency, Worth};
use crate::dist::{Poly, difference, fraction, to_big};
use crate::error::{Budget, Cost, Error, Reservation, Result, within};
use crate::systems::wh40k::engine::{Engine, Measure, Order, Queue, TargetStates};
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::attack::Attack;
use crate::systems::wh40k::setup::matchup::{Meets, Setup};
use crate::systems::wh40k::steps::SingleUses;
use crate::systems::wh40k::{Edition, Matchup, Stage};

/// A living state of the target, and after all of those, the same once it has negated an attack.
pub(super) type Node = usize;

/// Where an attacker leaves the target, and how often. What is missing has destroyed it.
pub(super) type Row<T> = Vec<(Node, T)>;

pub(super) struct TargetChain<'a> {
    matchup: &'a Matchup,
    pub pickers: &'a Pickers,
    /// The rows of each picker by itself.
    lone: Vec<AttackRows>,
    /// The rows of each volley of several pickers that has been asked for.
    joint: RefCell<HashMap<Vec<usize>, Rc<AttackRows>>>,
    order: Order,
    states: usize,
    pub worth: Worth,
    /// What is still to be won in each node.
    pub left: Vec<f64>,
    /// Where some attackers, in turn, leave the fresh target.
    reached: RefCell<HashMap<Vec<usize>, TargetStates>>,
    pub budget: &'a Budget<'a>,
    memory: RefCell<Reservation<'a>>,
}

/// The rows of one volley, each worked out when it is first needed.
struct AttackRows {
    setup: Setup,
    /// There is one for each node.
    rows: Vec<OnceCell<Row<f64>>>,
}

fn changing_target() -> Error {
    Error::invalid("the target picks other Wounds against each attacker").help("leave that choice out")
}

impl<'a> TargetChain<'a> {
    /// The `pickers` are among the attackers of the `matchup`. From here on, an attacker is one of them.
    pub fn new(
        matchup: &'a Matchup,
        pickers: &'a Pickers,
        (currency, counted): (Currency, Counted),
        edition: Edition,
        budget: &'a Budget,
    ) -> Result<Self> {
        let setup = |picker| {
            Setup::meeting(
                Meets::Any,
                &pickers.alone(&[picker], matchup, edition, budget)?,
                edition,
                budget,
                1,
            )
        };
        let setups = (0..pickers.0.len()).map(setup).collect::<Result<Vec<_>>>()?;
        let target = &setups[0].target;
        if !target.can_die() {
            return Err(Error::invalid("a target has no Wounds, so it cannot be destroyed")
                .help("add them, as in `W2`"));
        } else if setups.iter().any(|setup| setup.target.wounds() != target.wounds()) {
            return Err(changing_target());
        }
        let is_paired = setups.iter().any(|setup| setup.queue().order == Order::Paired);
        let queue = Queue::new(target, if is_paired { Order::Paired } else { Order::Listed });
        within("outcomes", queue.destroyed() as u64, budget.limits.outcomes)?;
        let (order, states) = (queue.order, queue.destroyed() as usize);
        let memory = RefCell::new(budget.hold(Cost::storage((2 * states * (setups.len() + 1)) as f64, 0.0))?);
        let worth = Worth::new(&matchup.target, target, currency, counted)?;
        let left = (0..2 * states).map(|node| worth.roughly_left(&queue, (node % states) as i64)).collect();
        let lone = setups
            .into_iter()
            .map(|setup| AttackRows { setup, rows: vec![OnceCell::new(); 2 * states] })
            .collect();
        let (joint, reached) = Default::default();
        Ok(Self { matchup, pickers, lone, joint, order, states, worth, left, reached, budget, memory })
    }

    fn with_attack<T>(&self, volley: Volley, work: impl FnOnce(&AttackRows) -> Result<T>) -> Result<T> {
        if let [only] = volley {
            return work(&self.lone[*only]);
        }
        if !self.joint.borrow().contains_key(volley) {
            let (Setup { edition, target, .. }, budget) = (&self.lone[0].setup, self.budget);
            let alone = self.pickers.alone(volley, self.matchup, *edition, budget)?;
            let setup = Setup::meeting(Meets::Any, &alone, *edition, budget, 1)?;
            if setup.target.wounds() != target.wounds()
                || (setup.queue().order, self.order) == (Order::Paired, Order::Listed)
            {
                return Err(changing_target());
            }
            self.memory.borrow_mut().add(Cost::storage(self.nodes() as f64, 0.0))?;
            let attack = AttackRows { setup, rows: vec![OnceCell::new(); self.nodes()] };
            self.joint.borrow_mut().insert(volley.to_vec(), attack.into());
        }
        let attack = Rc::clone(&self.joint.borrow()[volley]);
        work(&attack)
    }

    /// Whether two attackers roll the same dice in every state, whatever they and their weapons are called.
    pub fn are_alike(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|attacker| &self.lone[attacker].setup);
        one.target == other.target
            && one.activations.len() == other.activations.len()
            && one.activations.iter().zip(&other.activations).all(|(one, other)| one.rolls_like(other))
    }

    /// Against one model, damage just adds up, unless its losses change the dice or it can negate an attack.
    pub fn order_matters(&self) -> bool {
        let can_negate = |attack: &Attack| {
            !(attack.later_single_uses(Stage::Damage) & SingleUses::OF_THE_MATCHUP).is_empty()
        };
        self.lone.iter().any(|AttackRows { setup, .. }| {
            setup.target.models() > 1
                || setup.activations.iter().any(Activation::varies)
                || setup.all_batches().flat_map(|batch| batch.attack.all()).any(can_negate)
        })
    }

    pub fn queue(&self) -> Queue<'_> {
        Queue::new(&self.lone[0].setup.target, self.order)
    }

    pub fn nodes(&self) -> usize {
        self.left.len()
    }

    pub fn state(&self, node: Node) -> i64 {
        (node % self.states) as i64
    }

    /// The most that a float can be out by, as a part of the whole, after every attacker. Each sum has at
    /// most a term for each node, none of them negative, and each term has a few roundings.
    pub fn error(&self) -> f64 {
        4.0 * f64::EPSILON * ((self.lone.len() + 1) * (self.nodes() + 8)) as f64
    }

    fn advance(&self, attack: &AttackRows, mut states_now: TargetStates) -> Result<TargetStates> {
        let (setup, budget) = (&attack.setup, self.budget);
        let queue = Queue::new(&setup.target, self.order);
        let engine = Engine { edition: setup.edition, queue, measure: Measure::Losses, budget };
        for activation in &setup.activations {
            // Setting an activation up takes longer than its arithmetic says.
            budget.spend(Cost::products(4_000.0, 0.0, 0.0))?;
            states_now = engine.activate(activation, &states_now)?.0;
        }
        Ok(states_now)
    }

    fn row_of<T>(
        &self,
        attack: &AttackRows,
        node: Node,
        chance: impl Fn(BigUint, &BigUint) -> T,
    ) -> Result<Row<T>> {
        let start = if node < self.states { TargetStates::at } else { TargetStates::at_after_negating };
        let mut row = Vec::new();
        for (has_negated, states) in self.advance(attack, start(self.state(node)))?.by_negation() {
            let first = if has_negated { self.states } else { 0 };
            let terms = states.terms().map(|(state, weight)| (first + state as usize, to_big(weight)));
            row.extend(terms.map(|(node, weight)| (node, chance(weight, states.denominator()))));
        }
        Ok(row)
    }

    pub fn exact_row(&self, attacker: usize, node: Node) -> Result<Row<BigRational>> {
        self.row_of(&self.lone[attacker], node, fraction)
    }

    pub fn row(&self, attacker: usize, node: Node) -> Result<&Row<f64>> {
        self.rough_row(&self.lone[attacker], node)
    }

    fn rough_row<'r>(&self, attack: &'r AttackRows, node: Node) -> Result<&'r Row<f64>> {
        let known = &attack.rows[node];
        if let Some(row) = known.get() {
            return Ok(row);
        }
        let row = self.row_of(attack, node, roughly)?;
        self.memory.borrow_mut().add(Cost::storage(row.len() as f64, 0.0))?;
        Ok(known.get_or_init(|| row))
    }

    /// The chance of each node, before any attack.
    pub fn fresh(&self) -> Vec<f64> {
        let mut chances = vec![0.0; self.nodes()];
        chances[0] = 1.0;
        chances
    }

    /// Those `chances` after one more `volley`.
    pub fn step(&self, volley: Volley, chances: &[f64]) -> Result<Vec<f64>> {
        self.with_attack(volley, |attack| {
            let (mut next, mut terms) = (vec![0.0; chances.len()], chances.len());
            for (node, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                let row = self.rough_row(attack, node)?;
                row.iter().for_each(|&(to, weight)| next[to] += chance * weight);
                terms += row.len();
            }
            self.budget.spend(Cost::products(terms as f64 / 8.0, 0.0, 0.0))?;
            Ok(next)
        })
    }

    pub fn roughly_won(&self, chances: &[f64]) -> f64 {
        self.left[0] - chances.iter().zip(&self.left).map(|(chance, left)| chance * left).sum::<f64>()
    }

    /// The living states after these `attackers`, in turn.
    pub fn after(&self, attackers: &[usize]) -> Result<Poly> {
        let (mut states_now, mut done) = (TargetStates::at(0), 0);
        for volley in self.pickers.volleys(attackers) {
            done += volley.len();
            if !self.reached.borrow().contains_key(&attackers[..done]) {
                let next = self.with_attack(volley, |attack| self.advance(attack, states_now))?;
                next.by_negation().try_for_each(|(_, states)| self.memory.borrow_mut().add(states.size()))?;
                self.reached.borrow_mut().insert(attackers[..done].to_vec(), next);
            }
            states_now = self.reached.borrow()[&attackers[..done]].clone();
        }
        Ok(states_now.total())
    }

    pub fn won(&self, attackers: &[usize]) -> Result<BigRational> {
        Ok(self.worth.won(&self.queue(), &self.after(attackers)?))
    }

    pub fn destroyed(&self, attackers: &[usize]) -> Result<BigRational> {
        Ok(difference(&BigRational::one(), &self.after(attackers)?.expectation(|_| 1)))
    }

    pub fn mean_damage(&self, attackers: &[usize]) -> Result<BigRational> {
        let queue = self.queue();
        let states = self.after(attackers)?.completed_at(queue.destroyed());
        Ok(states.expectation(|state| queue.wounds_lost(state).into()))
    }
}

/// A chance, from the leading bits of its `weight` and the `whole`.
fn roughly(weight: BigUint, whole: &BigUint) -> f64 {
    let spare = whole.bits().saturating_sub(120);
    let [weight, whole] = [weight >> spare, whole >> spare].map(|number| number.to_f64().unwrap_or(0.0));
    weight / whole
}
