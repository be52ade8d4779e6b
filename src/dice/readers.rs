//! The small state of each way to read a pool, and how it changes from face to face.

use std::ops::Range;

use smallvec::SmallVec;

use super::plan::View;
use super::{Test, kept_ranks};
use crate::dist::Showing;

/// A way to read a pool, once every number that it needs is known.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Total,
    Count(Test),
    Matching,
    Straight,
    Distinct,
    Beats,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tally {
    /// The result so far. For keeping, it is the dice that have been seen.
    pub value: i64,
    /// For a straight, the run that reaches the face above. For `beats`, how many more dice the first pool has shown.
    run: i32,
    /// The dice that have shown this face.
    here: u32,
}

/// A tally for each rule, and then one for each place where dice are kept.
pub(super) type State = SmallVec<[Tally; 2]>;

/// A view of pools whose sizes are known.
enum Sight {
    Handful(usize),
    Joined(Vec<Self>),
    Ranks { of: Box<Self>, ranks: Range<u32>, tally: usize },
}

impl Sight {
    /// `tallies` counts those that the state needs.
    fn new(view: &View, sizes: &[u32], tallies: &mut usize) -> Self {
        let (views, modifiers) = match view {
            View::Handful(at) => return Self::Handful(*at),
            View::Kept(views, modifiers) => (views, modifiers),
        };
        let all = match &views[..] {
            [only] => Self::new(only, sizes, tallies),
            _ => Self::Joined(views.iter().map(|view| Self::new(view, sizes, tallies)).collect()),
        };
        let size = views.iter().map(|view| view.size(sizes)).sum();
        let ranks = kept_ranks(size, modifiers);
        if ranks == (0..size) {
            return all;
        }
        *tallies += 1;
        Self::Ranks { of: all.into(), ranks, tally: *tallies - 1 }
    }

    /// How many of `count` more dice of a `handful` it sees.
    fn sees(&self, handful: usize, count: u32, state: &mut [Tally]) -> u32 {
        match self {
            Self::Handful(own) if *own == handful => count,
            Self::Handful(_) => 0,
            Self::Joined(parts) => parts.iter().map(|part| part.sees(handful, count, state)).sum(),
            Self::Ranks { of, ranks, tally } => {
                let before = state[*tally].value as u32;
                let after = ranks.end.min(before + of.sees(handful, count, state));
                state[*tally].value = after.into();
                after.saturating_sub(before.max(ranks.start))
            }
        }
    }
}

/// Every reader of one walk.
pub(super) struct Readers {
    rules: Vec<(Rule, Vec<Sight>)>,
    tallies: usize,
    lowest_face: i64,
}

impl Readers {
    pub fn new<'a>(
        rules: impl ExactSizeIterator<Item = (Rule, &'a [View<'a>])>,
        sizes: &[u32],
        lowest_face: i64,
    ) -> Self {
        let mut tallies = rules.len();
        let mut sights =
            |views: &[View]| views.iter().map(|view| Sight::new(view, sizes, &mut tallies)).collect();
        let rules = rules.map(|(rule, views)| (rule, sights(views))).collect();
        Self { rules, tallies, lowest_face }
    }

    pub fn start(&self) -> State {
        State::from_elem(Tally::default(), self.tallies)
    }

    /// If all that they do is count, the tests that they count by. Faces that pass the same ones are then alike.
    pub fn only_tests(&self) -> Option<Vec<Test>> {
        let test = |(rule, _): &(Rule, _)| if let Rule::Count(test) = rule { Some(*test) } else { None };
        self.rules.iter().map(test).collect::<Option<_>>().filter(|_| self.tallies == self.rules.len())
    }

    pub fn next(&self, state: &State, handful: usize, showing: Showing) -> State {
        let mut state = State::from_slice(state);
        for (at, (rule, sights)) in self.rules.iter().enumerate() {
            let count = sights[0].sees(handful, showing.count, &mut state);
            let against = sights.get(1).map_or(0, |sight| sight.sees(handful, showing.count, &mut state));
            rule.add(&mut state[at], showing.face, count, against);
            if showing.ends_face() {
                rule.end_face(&mut state[at], showing, self.lowest_face);
            }
        }
        state
    }
}

impl Rule {
    /// `count` more dice show the `face`; and for `beats`, `against` more of the second pool's.
    fn add(self, tally: &mut Tally, face: i64, count: u32, against: u32) {
        match self {
            Self::Total => tally.value += face * i64::from(count),
            Self::Count(test) => tally.value += if test.passes(face) { count.into() } else { 0 },
            Self::Matching => tally.here += count,
            Self::Straight | Self::Distinct => tally.here = (tally.here + count).min(1),
            Self::Beats => {
                // A die of the second pool loses if its partner has shown a higher face, and is still waiting.
                tally.value += i64::from(tally.run - tally.here as i32).clamp(0, against.into());
                tally.run += count as i32 - against as i32;
                tally.here += count;
            }
        }
    }

    fn end_face(self, tally: &mut Tally, Showing { face, next_face, .. }: Showing, lowest_face: i64) {
        let here = std::mem::take(&mut tally.here);
        match self {
            Self::Matching => tally.value = tally.value.max(here.into()),
            Self::Distinct => tally.value += i64::from(here),
            Self::Straight => {
                let run = if here > 0 { tally.run + 1 } else { 0 };
                tally.value = tally.value.max(run.into());
                // A run that cannot become the longest is forgotten, which merges states.
                let can_lead =
                    next_face == Some(face - 1) && i64::from(run) + face - lowest_face > tally.value;
                tally.run = if can_lead { run } else { 0 };
            }
            Self::Total | Self::Count(_) | Self::Beats => {}
        }
    }
}
