//! One target as a Markov chain: what each attacker would do to it from any state.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::One;

use super::bonuses::{Bonuses, Held};
use super::pickers::Pickers;
use super::rows::{Node, Row, Rows, spread};
use super::worth::{Counted, Currency, Worth};
use crate::dist::{Poly, difference};
use crate::error::{Budget, Cost, Error, Reservation, Result, within};
use crate::systems::wh40k::engine::{Order, Queue, TargetStates};
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::attack::Attack;
use crate::systems::wh40k::setup::matchup::{Meets, Setup};
use crate::systems::wh40k::steps::SingleUses;
use crate::systems::wh40k::{Edition, Matchup, Rule, Stage, Target};

/// About what the dice of one volley take up, in numbers.
const SIZE_OF_A_SETUP: f64 = 200.0;

/// Pickers of one attacker that go into one target, with the bonuses that they then have.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Volley {
    pub pickers: Vec<usize>,
    pub held: Held,
}

/// All that it takes to set up a volley at one target.
#[derive(Clone, Copy)]
pub(super) struct Firing<'a> {
    pub matchup: &'a Matchup,
    /// They are among the attackers of the `matchup`.
    pub pickers: &'a Pickers,
    pub bonuses: &'a Bonuses,
    pub edition: Edition,
}

pub(super) struct TargetChain<'a> {
    pub firing: Firing<'a>,
    target: Target,
    order: Order,
    /// Volleys that roll the same dice share their rows.
    volleys: RefCell<HashMap<Volley, Arc<Rows>>>,
    distinct: RefCell<Vec<Arc<Rows>>>,
    pub worth: Worth,
    /// What is still to be won in each node.
    pub left: Vec<f64>,
    /// Where some volleys, in turn, leave the fresh target.
    reached: RefCell<HashMap<Vec<Volley>, TargetStates>>,
    pub budget: &'a Budget<'a>,
    memory: RefCell<Reservation<'a>>,
}

impl Volley {
    pub fn of(picker: usize) -> Self {
        Self { pickers: vec![picker], held: 0 }
    }
}

impl Firing<'_> {
    /// The matchup with no attack but the `volley`, and its abilities still by name.
    pub fn as_written(&self, volley: &Volley) -> Matchup {
        let mut alone = self.pickers.as_written(&volley.pickers, self.matchup);
        self.bonuses.give(volley.held, &mut alone);
        alone
    }

    fn plain(&self, volley: &Volley, budget: &Budget) -> Result<Matchup> {
        self.pickers.settled(&volley.pickers, self.as_written(volley), self.edition, budget)
    }

    fn setup(&self, volley: &Volley, budget: &Budget) -> Result<Setup> {
        let mut setup = Setup::meeting(Meets::Any, &self.plain(volley, budget)?, self.edition, budget, 1)?;
        setup.activations.iter_mut().for_each(Activation::forget_wording);
        Ok(setup)
    }

    /// Whether some bonus could let attacks go to a character.
    fn may_gain_precision(&self) -> bool {
        let matchup = self.matchup;
        let lines =
            matchup.attackers.iter().flat_map(|side| side.abilities()).chain(matchup.stratagems.iter());
        let is_a_bonus = |name| self.bonuses.all.iter().any(|bonus| bonus.name == name);
        let mut precise = lines.flat_map(|line| line.effects().map(move |effect| (line, effect)));
        precise.any(|(line, effect)| {
            let mut names = effect.conditions.iter().filter_map(|it| it.switch()).chain([line.name.clone()]);
            effect.rule == Rule::Precision && names.any(is_a_bonus)
        })
    }
}

impl<'a> TargetChain<'a> {
    /// From here on, an attacker is one of the pickers.
    pub fn new(
        firing: Firing<'a>,
        (currency, counted): (Currency, Counted),
        budget: &'a Budget,
    ) -> Result<Self> {
        let lone = Vec::from_iter((0..firing.pickers.0.len()).map(Volley::of));
        let setups = budget.on_every_core(&lone, |volley, budget| firing.setup(volley, budget))?;
        let target = setups[0].target.clone();
        if !target.can_die() {
            return Err(Error::invalid("a target has no Wounds, so it cannot be destroyed")
                .help("add them, as in `W2`"));
        }
        let is_paired = setups.iter().any(|setup| setup.queue().order == Order::Paired);
        let order = if is_paired || firing.may_gain_precision() { Order::Paired } else { Order::Listed };
        let queue = Queue::new(&target, order);
        within("outcomes", queue.destroyed() as u64, budget.limits.outcomes)?;
        let (states, memory) = (queue.destroyed(), RefCell::new(budget.hold(Cost::default())?));
        // Wounds that an ability gives share in the unit's cost, and do not add to it.
        let worth = Worth::new(&firing.plain(&lone[0], budget)?.target, &target, currency, counted)?;
        let left = (0..2 * states).map(|node| worth.roughly_left(&queue, node % states)).collect();
        let (volleys, distinct, reached) = Default::default();
        let chain = Self { firing, target, order, volleys, distinct, worth, left, reached, budget, memory };
        lone.into_iter().zip(setups).try_for_each(|(volley, setup)| chain.keep(volley, setup))?;
        Ok(chain)
    }

    fn keep(&self, volley: Volley, setup: Setup) -> Result<()> {
        if setup.target.wounds() != self.target.wounds()
            || (setup.queue().order, self.order) == (Order::Paired, Order::Listed)
        {
            return Err(Error::invalid("the target picks other Wounds against each attacker")
                .help("leave that choice out"));
        }
        let mut distinct = self.distinct.borrow_mut();
        let is_alike =
            |it: &Arc<Rows>| it.setup.activations == setup.activations && it.setup.target == setup.target;
        let place = distinct.iter().position(is_alike).unwrap_or(distinct.len());
        if place == distinct.len() {
            self.hold(self.nodes() as f64 + SIZE_OF_A_SETUP)?;
            distinct.push(Rows::new(setup, self.order).into());
        }
        self.volleys.borrow_mut().insert(volley, distinct[place].clone());
        Ok(())
    }

    /// Counts this many more numbers as in use.
    pub fn hold(&self, numbers: f64) -> Result<()> {
        self.memory.borrow_mut().add(Cost::storage(numbers, 0.0))
    }

    /// Sets these `volleys` up on every core.
    pub fn prepare(&self, mut volleys: Vec<Volley>) -> Result<()> {
        volleys.retain(|volley| !self.volleys.borrow().contains_key(volley));
        let firing = self.firing;
        let setups = self.budget.on_every_core(&volleys, |volley, budget| firing.setup(volley, budget))?;
        volleys.into_iter().zip(setups).try_for_each(|(volley, setup)| self.keep(volley, setup))
    }

    pub fn rows(&self, volley: &Volley) -> Result<Arc<Rows>> {
        if !self.volleys.borrow().contains_key(volley) {
            self.prepare(vec![volley.clone()])?;
        }
        Ok(self.volleys.borrow()[volley].clone())
    }

    /// Whether two attackers roll the same dice in every state, whatever they and their weapons are called.
    pub fn are_alike(&self, one: usize, other: usize) -> bool {
        let volleys = self.volleys.borrow();
        Arc::ptr_eq(&volleys[&Volley::of(one)], &volleys[&Volley::of(other)])
    }

    /// Against one model, damage just adds up, unless its losses change the dice or it can negate an attack.
    pub fn order_matters(&self) -> bool {
        let can_negate = |attack: &Attack| {
            !(attack.later_single_uses(Stage::Damage) & SingleUses::OF_THE_MATCHUP).is_empty()
        };
        self.distinct.borrow().iter().map(|rows| &rows.setup).any(|setup| {
            setup.target.models() > 1
                || setup.activations.iter().any(Activation::varies)
                || setup.all_batches().flat_map(|batch| batch.attack.all()).any(can_negate)
        })
    }

    pub fn queue(&self) -> Queue<'_> {
        Queue::new(&self.target, self.order)
    }

    pub fn nodes(&self) -> usize {
        self.left.len()
    }

    pub fn state(&self, node: Node) -> i64 {
        (node % (self.nodes() / 2)) as i64
    }

    /// The most that a float can be out by, as a part of the whole, after every attacker. Each sum has at
    /// most a term for each node, none of them negative, and each term has a few roundings.
    pub fn error(&self) -> f64 {
        4.0 * f64::EPSILON * ((self.firing.pickers.0.len() + 1) * (self.nodes() + 8)) as f64
    }

    pub fn row<'r>(&self, rows: &'r Rows, node: Node) -> Result<&'r Row<f64>> {
        if let terms @ 1.. = rows.work_out(node, self.budget)? {
            self.hold(terms as f64)?;
        }
        Ok(rows.known(node).expect("it has just been worked out"))
    }

    /// The chance of each node, before any attack.
    pub fn fresh(&self) -> Vec<f64> {
        let mut chances = vec![0.0; self.nodes()];
        chances[0] = 1.0;
        chances
    }

    /// Those `chances` after one more `volley`.
    pub fn step(&self, volley: &Volley, chances: &[f64]) -> Result<Vec<f64>> {
        let (rows, mut next, mut terms) = (self.rows(volley)?, vec![0.0; chances.len()], chances.len());
        for (node, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            let row = self.row(&rows, node)?;
            spread(chance, row, &mut next);
            terms += row.len();
        }
        self.budget.spend(Cost::products(terms as f64 / 8.0, 0.0, 0.0))?;
        Ok(next)
    }

    pub fn roughly_won(&self, volleys: &[Volley]) -> Result<f64> {
        let chances = volleys.iter().try_fold(self.fresh(), |chances, volley| self.step(volley, &chances))?;
        Ok(self.left[0] - chances.iter().zip(&self.left).map(|(chance, left)| chance * left).sum::<f64>())
    }

    /// What a `volley` wins from the fresh target, if each wound has its share of its model.
    pub fn gain_by_wounds(&self, volley: &Volley) -> Result<f64> {
        let (rows, left) =
            (self.rows(volley)?, |node| self.worth.left_by_wounds(&self.queue(), self.state(node)));
        Ok(left(0) - self.row(&rows, 0)?.iter().map(|&(to, chance)| chance * left(to)).sum::<f64>())
    }

    /// The living states after these `volleys`, in turn.
    fn after(&self, volleys: &[Volley]) -> Result<Poly> {
        let mut states_now = TargetStates::at(0);
        for done in 1..=volleys.len() {
            if !self.reached.borrow().contains_key(&volleys[..done]) {
                let next = self.rows(&volleys[done - 1])?.advance(states_now, self.budget)?;
                next.by_negation().try_for_each(|(_, states)| self.memory.borrow_mut().add(states.size()))?;
                self.reached.borrow_mut().insert(volleys[..done].to_vec(), next);
            }
            states_now = self.reached.borrow()[&volleys[..done]].clone();
        }
        Ok(states_now.total())
    }

    pub fn won(&self, volleys: &[Volley]) -> Result<BigRational> {
        Ok(self.worth.won(&self.queue(), &self.after(volleys)?))
    }

    pub fn destroyed(&self, volleys: &[Volley]) -> Result<BigRational> {
        Ok(difference(&BigRational::one(), &self.after(volleys)?.expectation(|_| 1)))
    }

    pub fn mean_damage(&self, volleys: &[Volley]) -> Result<BigRational> {
        let queue = self.queue();
        let states = self.after(volleys)?.completed_at(queue.destroyed());
        Ok(states.expectation(|state| queue.wounds_lost(state).into()))
    }
}
