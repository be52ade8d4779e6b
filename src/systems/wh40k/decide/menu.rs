//! Every volley that one target can be given, and a search among the teams that they make.

use std::sync::Arc;

use smallvec::SmallVec;

use super::bonuses::{Amounts, Held, SUPPLIES, members};
use super::field::{Field, fits};
use super::prices::Prices;
use super::rows::{Node, Row, Rows, spread};
use super::target_chain::{TargetChain, Volley};
use crate::error::{Budget, Cost, Result};
use crate::order::Sorting;

/// Past any of these, a plan is not proved.
const MOST_PICKERS: usize = 40;
const MOST_VOLLEYS: usize = 200_000;
const MOST_ROWS: usize = 1_000_000;
const MOST_OPTIONS: usize = 500;

/// What a volley, a team or several teams take up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Used {
    pub pickers: u64,
    pub amounts: Amounts,
}

/// One volley that a team may have.
pub(super) struct Step {
    pub volley: Volley,
    uses: Used,
    rows: Arc<Rows>,
    /// Its attacker's place in the order of attack.
    turn: usize,
}

/// The volleys at one target, while that has one set of marks.
pub(super) struct Menu {
    pub target: usize,
    pub marks: Held,
    uses: Used,
    /// In order of turn.
    pub steps: Vec<Step>,
    /// What is still to be won in each node.
    left: Vec<f64>,
    /// For each turn, the nodes that it can find the target in.
    nodes: Vec<Vec<Node>>,
}

/// All that goes into one target.
#[derive(Clone)]
pub(super) struct Team {
    pub menu: usize,
    pub steps: SmallVec<[u32; 4]>,
    pub uses: Used,
    /// Roughly what it wins.
    pub won: f64,
}

/// Which teams a search is for, by what they win less the price of what they use.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// Each that beats this and all before it, so that the last is the best.
    Better(f64),
    AtLeast(f64),
}

pub(super) struct Found {
    pub teams: Vec<Team>,
    /// If the search was cut short, a profit that no team can beat.
    pub at_most: Option<f64>,
}

impl Used {
    /// `None` if there is not enough for both.
    pub fn and(&self, other: &Self, most: &Amounts) -> Option<Self> {
        if self.pickers & other.pickers != 0 {
            return None;
        }
        let amounts = std::array::from_fn(|at| self.amounts[at].saturating_add(other.amounts[at]));
        fits(&amounts, most).then_some(Self { pickers: self.pickers | other.pickers, amounts })
    }

    /// `None` unless the `part` is a part of it.
    pub fn without(&self, part: &Self) -> Option<Self> {
        (part.pickers & !self.pickers == 0 && fits(&part.amounts, &self.amounts)).then(|| Self {
            pickers: self.pickers ^ part.pickers,
            amounts: std::array::from_fn(|at| self.amounts[at] - part.amounts[at]),
        })
    }

    fn of(field: Field, pickers: &[usize], held: Held) -> Self {
        let mut amounts = [0; SUPPLIES];
        field.bonuses().count(held, &mut amounts);
        Self { pickers: pickers.iter().map(|picker| 1 << picker).sum(), amounts }
    }
}

impl Menu {
    /// Those of every target, in order, with their rows worked out. `None` if they are too large.
    pub fn all(field: Field) -> Result<Option<Vec<Self>>> {
        let Some(written) = volleys(field) else { return Ok(None) };
        let mut menus = Vec::new();
        for (target, marks, volleys) in written {
            let chain = &field.chains[target];
            chain.prepare(volleys.iter().map(|(_, volley)| volley.clone()).collect())?;
            let mut steps = Vec::<Step>::new();
            for (turn, volley) in volleys {
                let (rows, own) = (chain.rows(&volley)?, volley.held & !marks);
                // A bonus that changes no dice is not worth having.
                let does_as_much = |it: &Step| {
                    it.volley.pickers == volley.pickers
                        && it.volley.held & !volley.held == 0
                        && Arc::ptr_eq(&it.rows, &rows)
                };
                if !steps.iter().rev().take_while(|it| it.volley.pickers == volley.pickers).any(does_as_much)
                {
                    let uses = Used::of(field, &volley.pickers, if field.given.is_some() { 0 } else { own });
                    steps.push(Step { volley, uses, rows, turn });
                }
            }
            let (uses, left) = (Used::of(field, &[], marks), chain.left.clone());
            menus.push(Self { target, marks, uses, steps, left, nodes: vec![vec![0]] });
        }
        Ok(work_out_rows(&mut menus, field.chains, field.budget())?.then_some(menus))
    }

    fn in_turn(&self, turn: usize) -> std::ops::Range<usize> {
        self.steps.partition_point(|step| step.turn < turn)
            ..self.steps.partition_point(|step| step.turn <= turn)
    }

    /// The teams that are `wanted`, as far as `most_tries` finds them. This menu has that `place` among all.
    pub fn search(
        &self,
        place: usize,
        (prices, amounts): (&Prices, &Amounts),
        wanted: Wanted,
        most_tries: usize,
        budget: &Budget,
    ) -> Result<Found> {
        let costs: Vec<_> = self.steps.iter().map(|step| prices.of(&step.uses)).collect();
        // What is still to be gained by a player who sees each result. One who does not can gain no more.
        let (mut to_come, mut hopes) = (vec![0.0; self.left.len()], vec![Vec::new(); self.steps.len()]);
        let mut terms = 0;
        for (turn, nodes) in self.nodes.iter().enumerate().rev() {
            let later: Vec<_> =
                to_come.iter().zip(&self.left).map(|(to_come, left)| to_come - left).collect();
            for step in self.in_turn(turn) {
                hopes[step] = vec![0.0; self.left.len()];
                for &node in nodes {
                    let row = self.steps[step].row(node);
                    hopes[step][node] =
                        self.left[node] + row.iter().map(|&(to, chance)| chance * later[to]).sum::<f64>();
                    to_come[node] = to_come[node].max(hopes[step][node] - costs[step]);
                    terms += row.len();
                }
            }
        }
        budget.spend(Cost::products(terms as f64 / 8.0, 0.0, 0.0))?;
        let mut search = Search {
            menu: self,
            amounts,
            costs,
            hopes,
            wanted,
            tries_left: most_tries,
            teams: Vec::new(),
            budget,
        };
        let (mut fresh, paid) = (vec![0.0; self.left.len()], prices.of(&self.uses));
        fresh[0] = 1.0;
        search.extend(
            &Team { menu: place, steps: SmallVec::new(), uses: self.uses, won: 0.0 },
            &fresh,
            paid,
        )?;
        Ok(Found { at_most: (search.tries_left == 0).then_some(to_come[0] - paid), teams: search.teams })
    }
}

impl Step {
    fn row(&self, node: Node) -> &Row<f64> {
        self.rows.known(node).expect("a menu has the rows of the nodes that can be reached")
    }
}

/// A target, its marks, and each volley with its turn.
type Written = (usize, Held, Vec<(usize, Volley)>);

fn volleys(field: Field) -> Option<Vec<Written>> {
    let (bonuses, pickers) = (field.bonuses(), Vec::from_iter(0..field.reach.len()));
    let mut turns = Vec::new();
    for lines in field.pickers().by_attacker(&pickers) {
        let attacker = field.pickers().0[lines[0]].attacker;
        let options = match field.given {
            Some(given) => vec![given[attacker]],
            None => bonuses.options(attacker, field.amounts[0], MOST_OPTIONS)?,
        };
        turns.push((lines, options));
    }
    if pickers.len() > MOST_PICKERS {
        return None;
    }
    let (mut all, mut room) = (Vec::new(), MOST_VOLLEYS);
    for target in 0..field.chains.len() {
        for marks in bonuses.markings(target, MOST_OPTIONS)? {
            let mut volleys = Vec::new();
            for (turn, (lines, options)) in
                turns.iter().enumerate().filter(|(_, it)| field.reach[it.0[0]].contains(&target))
            {
                room = room.checked_sub(((1_usize << lines.len().min(20)) - 1) * options.len())?;
                for set in 1..1 << lines.len() {
                    let pickers: Vec<_> = members(set).map(|line| lines[line]).collect();
                    volleys.extend(
                        options
                            .iter()
                            .map(|held| (turn, Volley { pickers: pickers.clone(), held: held | marks })),
                    );
                }
            }
            all.push((target, marks, volleys));
        }
    }
    Some(all)
}

/// Turn by turn and on every core, for just the nodes that earlier turns can reach. It says whether all were in the limit.
fn work_out_rows(menus: &mut [Menu], chains: &[TargetChain], budget: &Budget) -> Result<bool> {
    let turns = menus.iter().flat_map(|menu| menu.steps.last()).map(|step| step.turn + 1).max().unwrap_or(0);
    let mut rows = 0;
    for turn in 0..turns {
        let mut jobs = Vec::new();
        for menu in &*menus {
            jobs.extend(
                menu.steps[menu.in_turn(turn)].iter().map(|step| (&*step.rows, &menu.nodes[turn][..])),
            );
        }
        rows += jobs.iter().map(|(_, nodes)| nodes.len()).sum::<usize>();
        if rows > MOST_ROWS {
            return Ok(false);
        }
        // The largest go first, so that the cores finish together.
        jobs.order_by_key(|(_, nodes)| std::cmp::Reverse(nodes.len()));
        let terms = budget.on_every_core(&jobs, |(rows, nodes), budget| {
            nodes.iter().map(|&node| rows.work_out(node, budget)).sum::<Result<usize>>()
        })?;
        chains[0].hold(terms.into_iter().sum::<usize>() as f64)?;
        for menu in &mut *menus {
            let (before, mut is_reached) = (&menu.nodes[turn], vec![false; menu.left.len()]);
            let rows = menu.steps[menu.in_turn(turn)]
                .iter()
                .flat_map(|step| before.iter().map(|&node| step.row(node)));
            rows.flatten().map(|term| &term.0).chain(before).for_each(|&node| is_reached[node] = true);
            menu.nodes.push((0..is_reached.len()).filter(|&node| is_reached[node]).collect());
        }
    }
    for menu in menus {
        menu.left.truncate(menu.nodes[turns].last().map_or(0, |last| last + 1));
    }
    Ok(true)
}

struct Search<'a> {
    menu: &'a Menu,
    amounts: &'a Amounts,
    /// The price of each step.
    costs: Vec<f64>,
    /// For each step and node, the most that it and later steps can gain, less the price of those later ones.
    hopes: Vec<Vec<f64>>,
    wanted: Wanted,
    tries_left: usize,
    teams: Vec<Team>,
    budget: &'a Budget<'a>,
}

fn dot(chances: &[f64], values: &[f64]) -> f64 {
    chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

impl Search<'_> {
    fn wants(&self, profit: f64) -> bool {
        match self.wanted {
            Wanted::Better(best) => profit > best,
            Wanted::AtLeast(least) => profit >= least,
        }
    }

    /// Tries a `team`, which leaves those `chances` and has been `paid` for, and then each that it begins.
    fn extend(&mut self, team: &Team, chances: &[f64], paid: f64) -> Result<()> {
        let (menu, profit) = (self.menu, team.won - paid);
        if self.wants(profit) {
            self.teams.push(team.clone());
            if let Wanted::Better(best) = &mut self.wanted {
                *best = profit;
            }
        }
        let first = team.steps.last().map_or(0, |&last| menu.in_turn(menu.steps[last as usize].turn).end);
        self.budget.spend(Cost::products(
            ((menu.steps.len() - first + chances.len()) * chances.len()) as f64 / 8.0,
            0.0,
            0.0,
        ))?;
        let mut next = Vec::new();
        for step in first..menu.steps.len() {
            let hope = profit - self.costs[step] + dot(chances, &self.hopes[step]);
            if self.wants(hope)
                && let Some(uses) = team.uses.and(&menu.steps[step].uses, self.amounts)
            {
                next.push((hope, step, uses));
            }
        }
        next.order_by(|a, b| b.0.total_cmp(&a.0));
        for (hope, step, uses) in next {
            if self.tries_left == 0 || !self.wants(hope) {
                break;
            }
            self.tries_left -= 1;
            let mut after = vec![0.0; chances.len()];
            for (node, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                spread(chance, menu.steps[step].row(node), &mut after);
            }
            let mut longer = Team { uses, won: menu.left[0] - dot(&after, &menu.left), ..team.clone() };
            longer.steps.push(step as u32);
            self.extend(&longer, &after, paid + self.costs[step])?;
        }
        Ok(())
    }
}
