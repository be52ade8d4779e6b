//! The ways to each state, for each number of dice placed, side by side in one buffer.

use std::ops::Range;

use crate::dist::words::{Words, add_multiple};
use crate::error::Cost;

/// Only the states that can be reached have an entry.
#[derive(Default)]
pub(super) struct Table {
    pub buckets: Vec<Bucket>,
    pub states: Vec<u32>,
    pub words: Vec<u64>,
}

/// The entries for one number of dice placed. Each has `width` words, from the place `words` on.
pub(super) struct Bucket {
    pub placed: u64,
    pub entries: Range<usize>,
    pub words: usize,
    pub width: usize,
}

/// What a bucket holds.
pub(super) struct Rows<'a> {
    pub states: &'a [u32],
    pub words: &'a [u64],
    pub width: usize,
}

impl Table {
    pub fn rows(&self, bucket: &Bucket) -> Rows<'_> {
        let words = &self.words[bucket.words..][..bucket.entries.len() * bucket.width];
        Rows { states: &self.states[bucket.entries.clone()], words, width: bucket.width }
    }

    pub fn size(&self) -> Cost {
        let words = self.words.len() + self.states.len() / 2 + 12 * self.buckets.len();
        Cost::storage(1.0, 64.0 * words as f64)
    }
}

/// A bucket while it is being added up, with a row of `width` words for each state that it has met.
#[derive(Default)]
pub(super) struct Sums {
    pub width: usize,
    /// For each state, one more than its row, or zero.
    rows: Vec<u32>,
    states: Vec<u32>,
    /// It is zero past the last row.
    words: Vec<u64>,
}

impl Sums {
    /// Adds each of the `rows`, times a `factor`, to the state that it `moves` to.
    pub fn add(&mut self, rows: &Rows, mut moves: impl FnMut(u32) -> u32, factor: &Words) {
        for (shift, &word) in factor.iter().enumerate() {
            // Most of a walk's time is here, and a short width that the compiler knows is twice as quick.
            match rows.width {
                1 => self.add_multiples(rows, 1, &mut moves, word, shift),
                2 => self.add_multiples(rows, 2, &mut moves, word, shift),
                3 => self.add_multiples(rows, 3, &mut moves, word, shift),
                4 => self.add_multiples(rows, 4, &mut moves, word, shift),
                width => self.add_multiples(rows, width, &mut moves, word, shift),
            }
        }
    }

    #[inline(always)]
    fn add_multiples(
        &mut self,
        rows: &Rows,
        width: usize,
        moves: &mut impl FnMut(u32) -> u32,
        factor: u64,
        shift: usize,
    ) {
        for (at, &state) in rows.states.iter().enumerate() {
            let state = moves(state);
            let row = match self.rows.get(state as usize) {
                Some(&row @ 1..) => row,
                _ => self.new_row(state),
            };
            let sum = &mut self.words[(row as usize - 1) * self.width + shift..];
            add_multiple(sum, &rows.words[at * width..][..width], factor);
        }
    }

    #[cold]
    fn new_row(&mut self, state: u32) -> u32 {
        self.states.push(state);
        if self.rows.len() <= state as usize {
            self.rows.resize(2 * state as usize + 1, 0);
        }
        if self.words.len() < self.states.len() * self.width {
            self.words.resize(2 * self.states.len() * self.width, 0);
        }
        self.rows[state as usize] = self.states.len() as u32;
        self.states.len() as u32
    }

    /// Makes it the `table`'s next bucket, with rows no wider than they need be, and starts again.
    pub fn move_into(&mut self, table: &mut Table, placed: u64) {
        let (rows, first) = (0..self.states.len(), table.states.len());
        let is_used = |&width: &usize| rows.clone().any(|row| self.words[row * self.width + width - 1] > 0);
        let width = (1..=self.width).rev().find(is_used).unwrap_or(1);
        table.buckets.push(Bucket {
            placed,
            entries: first..first + rows.end,
            words: table.words.len(),
            width,
        });
        for row in rows.clone() {
            table.words.extend_from_slice(&self.words[row * self.width..][..width]);
            self.rows[self.states[row] as usize] = 0;
        }
        self.words[..rows.end * self.width].fill(0);
        table.states.append(&mut self.states);
    }
}
