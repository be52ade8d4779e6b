//! Reading dice and cards by walking their faces from the highest down, and not their rolls.
//!
//! A reader has a small state, and is told how many dice show each face in turn. The walk keeps the
//! number of ways to each pair of (dice placed so far, state). For the largest set in 60d20 that is
//! some 1,700 pairs at each of 20 faces, where there are 20^60 rolls.

mod table;

use std::collections::BTreeMap;
use std::hash::Hash;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use rustc_hash::FxHashMap;

use super::words::{ONE, Words, to_big};
use super::{DistOf, Poly};
use crate::error::{Budget, Cost, Result, beyond};
use crate::order::Sorting;
use table::{Bucket, Rows, Sums, Table};

/// Calling the reader and finding the state that it gives takes about as long as this many products.
const PRODUCTS_IN_A_MOVE: f64 = 12.0;
/// And setting up a step.
const PRODUCTS_IN_A_STEP: f64 = 200.0;
/// The room that a state takes, in bits.
const STATE_BITS: f64 = 1_024.0;

/// Like dice, or the cards of one hand.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub count: u32,
    /// A die; or for a deck, the copies of each card. A deck has at least `count` cards.
    pub faces: Poly,
    pub is_deck: bool,
}

/// What a reader is told: that `count` of a source's dice or cards show `face`.
#[derive(Clone, Copy)]
pub(crate) struct Showing {
    pub face: i64,
    pub source: usize,
    pub count: u32,
    /// The face of the next showing, which is this one again until each source that has it is done.
    pub next_face: Option<i64>,
}

impl Showing {
    pub fn ends_face(self) -> bool {
        self.next_face != Some(self.face)
    }
}

/// The state in which `read` ends, from `start`.
pub(crate) fn walk<S: Ord + Hash + Clone>(
    sources: &[Source],
    start: S,
    budget: &Budget,
    mut read: impl FnMut(&S, Showing) -> S,
) -> Result<DistOf<S>> {
    let strides = strides(sources)?;
    let mut turns = Vec::new();
    for (index, source) in sources.iter().enumerate().filter(|(_, source)| source.count > 0) {
        turns.extend(source.turns(index));
    }
    turns.order_by_key(|turn| (std::cmp::Reverse(turn.face), turn.source));

    let first = Bucket { placed: 0, entries: 0..1, words: 0, width: 1 };
    let mut layer =
        Layer { states: vec![start], table: Table { buckets: vec![first], states: vec![0], words: vec![1] } };
    for (at, turn) in turns.iter().enumerate() {
        let next_face = turns.get(at + 1).map(|next| next.face);
        let showing = |count| Showing { face: turn.face, source: turn.source, count, next_face };
        let step = Step { source: &sources[turn.source], stride: strides[turn.source], turn, budget };
        layer = step.take(&layer, |state, count| read(state, showing(count)))?;
    }
    let mut terms = Vec::new();
    // A die with no faces, as one that is always cut short, leaves its dice unplaced.
    if sources.iter().all(|source| source.count == 0 || !source.faces.is_zero()) {
        for rows in layer.table.buckets.iter().map(|bucket| layer.table.rows(bucket)) {
            let ways = rows.words.chunks_exact(rows.width).map(to_big);
            terms.extend(rows.states.iter().map(|&state| i64::from(state)).zip(ways));
        }
    }
    let denominator = sources.iter().map(Source::denominator).product();
    Ok(DistOf::new(&layer.states, &Poly::from_terms(&terms, denominator)))
}

/// The dice placed of every source are the digits of one number. These are the digits' values.
fn strides(sources: &[Source]) -> Result<Vec<u64>> {
    let (mut strides, mut stride) = (Vec::new(), 1_u64);
    for source in sources {
        strides.push(stride);
        stride = stride.saturating_mul(u64::from(source.count) + 1);
    }
    beyond("ways to take part of a pool of unlike dice", stride, 1 << 40)?;
    Ok(strides)
}

/// One face of one source.
struct Turn<'a> {
    face: i64,
    source: usize,
    weight: &'a Words,
    /// The most dice that can show it.
    most: u32,
    /// The most that the source's lower faces can take, and the number of those faces.
    room_below: u32,
    faces_below: usize,
}

impl Source {
    fn turns(&self, index: usize) -> impl Iterator<Item = Turn<'_>> {
        let mut room = 0;
        self.faces.terms().enumerate().map(move |(faces_below, (face, weight))| {
            let most = if self.is_deck { weight[0].min(self.count.into()) as u32 } else { self.count };
            let turn = Turn { face, source: index, weight, most, room_below: room, faces_below };
            room = room.saturating_add(most).min(self.count);
            turn
        })
    }

    fn denominator(&self) -> BigUint {
        if !self.is_deck {
            return self.faces.denominator().pow(self.count);
        }
        let cards = self.faces.weight_where(|_| true).to_u64().unwrap_or(u64::MAX);
        (0..u64::from(self.count)).fold(BigUint::one(), |hands, held| hands * (cards - held) / (held + 1))
    }
}

/// All that can be so between two steps.
struct Layer<S> {
    states: Vec<S>,
    /// It has the places of the `states`.
    table: Table,
}

struct Step<'a> {
    source: &'a Source,
    stride: u64,
    turn: &'a Turn<'a>,
    budget: &'a Budget<'a>,
}

impl Step<'_> {
    fn placed(&self, bucket: &Bucket) -> u32 {
        (bucket.placed / self.stride % (u64::from(self.source.count) + 1)) as u32
    }

    /// The fewest dice that may be placed once this face is done, if the rest are to fit on lower ones.
    fn fewest(&self) -> u32 {
        self.source.count - self.turn.room_below
    }

    fn take<S: Hash + Eq + Clone>(
        &self,
        layer: &Layer<S>,
        read: impl FnMut(&S, u32) -> S,
    ) -> Result<Layer<S>> {
        let (cost, mut memory) = (self.cost(layer), self.budget.hold(Cost::default())?);
        // Layers seldom shrink, so a walk that is too long is refused near its start.
        self.budget.foresee(cost.repeated(self.turn.faces_below as f64))?;
        memory.add(layer.table.size())?;
        let moves = layer.states.len() as f64 * (f64::from(self.turn.most) + 1.0);
        memory.add(Cost::storage(layer.states.len() as f64, STATE_BITS))?;
        memory.add(Cost::storage(moves / 8.0, 0.0))?;
        self.budget.spend(cost)?;

        // Buckets that differ only in this source's dice feed the same new ones.
        let mut lines: BTreeMap<u64, Vec<(u32, Rows)>> = BTreeMap::new();
        for bucket in &layer.table.buckets {
            let placed = self.placed(bucket);
            let others = bucket.placed - u64::from(placed) * self.stride;
            lines.entry(others).or_default().push((placed, layer.table.rows(bucket)));
        }
        lines.values_mut().for_each(|line| line.order_by_key(|&(placed, _)| placed));
        let (least, highest) = self.placed_range(layer);
        let least = least.max(self.fewest());
        let mut moves = Moves::new(&layer.states, self.turn.most, read);
        let (mut sums, mut table, mut ways) = (Sums::default(), Table::default(), self.ways(least, highest));
        for total in least..=self.source.count {
            let factor = |placed: u32| {
                ways.weights.row(if self.source.is_deck { total - placed } else { placed } as usize)
            };
            for (others, line) in &lines {
                let line = &line[line.partition_point(|&(placed, _)| placed + self.turn.most < total)..];
                let line = &line[..line.partition_point(|&(placed, _)| placed <= total)];
                let Some(width) = line.iter().map(|(placed, rows)| rows.width + factor(*placed).len()).max()
                else {
                    continue;
                };
                sums.width = width + 1;
                line.iter()
                    .for_each(|(placed, rows)| sums.add(rows, moves.of(total - placed), factor(*placed)));
                sums.move_into(&mut table, others + u64::from(total) * self.stride);
            }
            self.budget.spend(
                (table.size() + Cost::storage(moves.reader.reached.len() as f64, STATE_BITS)).twice(),
            )?;
            if !self.source.is_deck && total < self.source.count {
                ways = ways.times(&self.one_more(), highest.into());
            }
        }
        Ok(Layer { states: moves.reader.reached, table })
    }

    fn placed_range<S>(&self, layer: &Layer<S>) -> (u32, u32) {
        let all = layer.table.buckets.iter().map(|bucket| self.placed(bucket));
        (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
    }

    /// For dice, term `p` is the ways for `p` of `total` dice to be those that were placed already, up to the
    /// `highest`, and for the others to show this face. For cards, term `k` is the ways to pick `k` of its copies.
    fn ways(&self, total: u32, highest: u32) -> Poly {
        match self.source.is_deck {
            true => self.one_more().pow(self.turn.weight[0] as u32, self.turn.most.into()),
            false => self.one_more().pow(total, highest.into()),
        }
    }

    fn one_more(&self) -> Poly {
        Poly::point(1).plus_term(0, if self.source.is_deck { ONE } else { self.turn.weight })
    }

    fn cost<S>(&self, layer: &Layer<S>) -> Cost {
        let (count, most) = (self.source.count, self.turn.most);
        let (mut products, mut words) = (0.0, 0.0);
        for bucket in &layer.table.buckets {
            let placed = self.placed(bucket);
            let counts = (most.min(count - placed) + 1).saturating_sub(self.fewest().saturating_sub(placed));
            let own = f64::from(counts) * (bucket.entries.len() as f64 + 2.0);
            (products, words) = (products + own, words + own * bucket.width as f64);
        }
        let weight_bits = to_big(self.turn.weight).bits() as f64;
        let factor_bits = f64::from(most) * weight_bits / 2.0;
        let factors = match self.source.is_deck {
            true => f64::from(most),
            false => (f64::from(count - self.fewest()) + 1.0) * (f64::from(self.placed_range(layer).1) + 1.0),
        };
        let moves = products.min(layer.states.len() as f64 * (f64::from(most) + 1.0));
        Cost::products(products, 64.0 * words / products.max(1.0), factor_bits)
            + Cost::products(factors, factor_bits, weight_bits)
            + Cost::products(moves * PRODUCTS_IN_A_MOVE + PRODUCTS_IN_A_STEP, 0.0, 0.0)
    }
}

/// Where each state goes for each count. The reader is asked once for each, and only if that can happen.
struct Moves<'a, S, F> {
    by_count: Vec<Vec<u32>>,
    reader: Reader<'a, S, F>,
}

struct Reader<'a, S, F> {
    from: &'a [S],
    read: F,
    reached: Vec<S>,
    places: FxHashMap<S, u32>,
}

impl<'a, S: Hash + Eq + Clone, F: FnMut(&S, u32) -> S> Moves<'a, S, F> {
    const UNKNOWN: u32 = u32::MAX;

    fn new(from: &'a [S], most: u32, read: F) -> Self {
        let reader = Reader { from, read, reached: Vec::new(), places: FxHashMap::default() };
        Self { by_count: vec![Vec::new(); most as usize + 1], reader }
    }

    /// The place of the new state, from the place of the old.
    fn of(&mut self, count: u32) -> impl FnMut(u32) -> u32 {
        let (moves, reader) = (&mut self.by_count[count as usize], &mut self.reader);
        if moves.is_empty() {
            *moves = vec![Self::UNKNOWN; reader.from.len()];
        }
        let moves = &mut moves[..];
        move |state| {
            let known = &mut moves[state as usize];
            if *known == Self::UNKNOWN {
                *known = reader.next(state, count);
            }
            *known
        }
    }
}

impl<S: Hash + Eq + Clone, F: FnMut(&S, u32) -> S> Reader<'_, S, F> {
    #[cold]
    fn next(&mut self, state: u32, count: u32) -> u32 {
        let next = (self.read)(&self.from[state as usize], count);
        *self.places.entry(next).or_insert_with_key(|next| {
            self.reached.push(next.clone());
            self.reached.len() as u32 - 1
        })
    }
}
