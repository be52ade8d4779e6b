//! Which pools are walked together, and what is read from them.
//!
//! In `let p = 5d6; count(p, >=5) - count(p, 1)` the pool is walked once, with a state for each of its
//! two readings. The subtraction is then worked out for each pair of counts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::scope::Key;
use super::{Block, Expr, Faces, Modifier, Reading, Test, kept_ranks};
use crate::error::{Error, Result, beyond};

/// What a block rolls next.
pub(super) enum Stage<'e> {
    Roll(Key<'e>, &'e Expr),
    Walk(Walk<'e>),
}

#[derive(Default)]
pub(super) struct Walk<'e> {
    /// Each is a roll, a draw, or any other expression as one die.
    pub handfuls: Vec<&'e Expr>,
    /// One for each of the `readers`.
    pub keys: Vec<Key<'e>>,
    pub readers: Vec<Reader<'e>>,
}

/// The dice that a reader sees.
#[derive(Clone)]
pub(super) enum View<'e> {
    Handful(usize),
    /// Those of several views that the modifiers keep.
    Kept(Vec<Self>, &'e [Modifier]),
}

pub(super) struct Reader<'e> {
    pub wanted: Wanted<'e>,
    pub views: Vec<View<'e>>,
}

#[derive(Clone, Copy)]
pub(super) enum Wanted<'e> {
    Total,
    Successes(Test),
    /// With all that is in its brackets.
    Read(Reading, &'e [Expr]),
}

impl<'e> Walk<'e> {
    /// For a pool or a reading that has no named pool in it.
    pub fn alone(expr: &'e Expr) -> Result<Self> {
        let mut builder = Builder { lets: &[], views: BTreeMap::new(), walk: Self::default() };
        builder.add(Key::Reading(expr), expr)?;
        Ok(builder.walk)
    }
}

/// The stages after which every name of the `block`, and every reading of one, has a value.
pub(super) fn stages(block: &Block) -> Result<Vec<Stage<'_>>> {
    let place = |name: &str| block.lets.iter().position(|(own, _)| &**own == name);
    let mut uses = Uses { place: &place, readings: Vec::new(), as_numbers: BTreeSet::new() };
    // A pool can be made only of earlier ones, so going backwards shows which are wanted as pools.
    block.parts().skip(block.lets.len()).try_for_each(|part| uses.visit(part, false))?;
    let mut links = Vec::new();
    for (at, (_, value)) in block.lets.iter().enumerate().rev() {
        let sets = uses.readings.iter().map(|(_, names)| names).chain(&links);
        if sets.into_iter().any(|names| names.contains(&at)) {
            let mut names = BTreeSet::from([at]);
            uses.visit_pool(value, false, &mut names)?;
            links.push(names);
        } else {
            uses.visit(value, false)?;
        }
    }
    links.extend(uses.readings.iter().map(|(_, names)| names.clone()));

    let (mut stages, mut done) = (Vec::new(), BTreeSet::new());
    for (at, (name, value)) in block.lets.iter().enumerate() {
        if done.contains(&at) {
            continue;
        }
        let together = linked(at, &links);
        if together.is_empty() {
            stages.push(Stage::Roll(Key::Name(name, value.is_pool()), value));
            continue;
        }
        let mut builder = Builder { lets: &block.lets, views: BTreeMap::new(), walk: Walk::default() };
        for (expr, _) in uses.readings.iter().filter(|(_, names)| names.is_subset(&together)) {
            builder.add(Key::Reading(expr), expr)?;
        }
        for &at in together.intersection(&uses.as_numbers) {
            let (name, value) = &block.lets[at];
            let views = vec![builder.named(at)?];
            builder.walk.keys.push(Key::Name(name, value.is_pool()));
            builder.walk.readers.push(Reader { wanted: Wanted::Total, views });
        }
        done.extend(together);
        stages.push(Stage::Walk(builder.walk));
    }
    Ok(stages)
}

/// The names that some chain of `links` joins to this one. It is empty if none has it.
fn linked(name: usize, links: &[BTreeSet<usize>]) -> BTreeSet<usize> {
    let mut together = BTreeSet::new();
    let joins = |link: &&BTreeSet<_>, together: &BTreeSet<_>| {
        (link.contains(&name) || !link.is_disjoint(together)) && !link.is_subset(together)
    };
    while let Some(link) = links.iter().find(|link| joins(link, &together)) {
        together.extend(link);
    }
    together
}

/// How the names of one block are used. A name is known by its place among the `let`s.
struct Uses<'e, 'p> {
    place: &'p dyn Fn(&str) -> Option<usize>,
    /// With the names that are among their pools.
    readings: Vec<(&'e Expr, BTreeSet<usize>)>,
    as_numbers: BTreeSet<usize>,
}

impl<'e> Uses<'e, '_> {
    /// `is_repeated` says that `expr` may be rolled more than once for each roll of the block.
    fn visit(&mut self, expr: &'e Expr, is_repeated: bool) -> Result<()> {
        match expr {
            Expr::Name(name) => self.as_numbers.extend((self.place)(name)),
            Expr::Named(..) => {}
            Expr::Read(..) | Expr::Group(..) => {
                let (pools, numbers) = expr.pools();
                let mut names = BTreeSet::new();
                pools.iter().try_for_each(|pool| self.visit_pool(pool, is_repeated, &mut names))?;
                numbers.iter().try_for_each(|number| self.visit(number, is_repeated))?;
                if !names.is_empty() {
                    if is_repeated && !pools.iter().all(is_all_names) {
                        return Err(Error::invalid(
                            "a named pool cannot be read with dice that are rolled again and again",
                        )
                        .help("give those dice a name too, or leave the pool unnamed"));
                    }
                    self.readings.push((expr, names));
                }
            }
            _ => {
                for (at, part) in expr.parts().into_iter().enumerate() {
                    let repeats = match expr {
                        Expr::Roll(roll) => at > 0 && matches!(roll.faces, Faces::Listed(_)),
                        Expr::Rolls(_) => at > 0,
                        Expr::Block(block) => block.given.is_some(),
                        _ => false,
                    };
                    self.visit(part, is_repeated || repeats)?;
                }
            }
        }
        Ok(())
    }

    fn visit_pool(&mut self, pool: &'e Expr, is_repeated: bool, names: &mut BTreeSet<usize>) -> Result<()> {
        match pool {
            Expr::Name(name) => names.extend((self.place)(name)),
            Expr::Group(parts, _) => {
                parts.iter().try_for_each(|part| self.visit_pool(part, is_repeated, names))?;
            }
            _ => self.visit(pool, is_repeated)?,
        }
        Ok(())
    }
}

fn is_all_names(pool: &Expr) -> bool {
    match pool {
        Expr::Group(parts, _) => parts.iter().all(is_all_names),
        pool => matches!(pool, Expr::Name(_)),
    }
}

impl Expr {
    /// Whether it may be more than one die.
    pub fn is_pool(&self) -> bool {
        match self {
            Self::Roll(roll) => {
                roll.count != Self::Number(1) || roll.modifiers.iter().any(Modifier::adds_dice)
            }
            Self::Named(_, inner) => inner.is_pool(),
            _ => matches!(self, Self::Group(..) | Self::Draw(..) | Self::Name(_)),
        }
    }

    /// The pools that a reading or a group looks at, and the numbers that it needs.
    fn pools(&self) -> (&[Self], &[Self]) {
        match self {
            Self::Read(Reading::Count(_), parts) => parts.split_at(1),
            Self::Read(_, parts) | Self::Group(parts, _) => (parts, &[]),
            _ => (&[], &[]),
        }
    }
}

struct Builder<'e> {
    lets: &'e [(Arc<str>, Expr)],
    /// Those of the names, so that every reading of one sees the same dice.
    views: BTreeMap<usize, View<'e>>,
    walk: Walk<'e>,
}

impl<'e> Builder<'e> {
    fn add(&mut self, key: Key<'e>, expr: &'e Expr) -> Result<()> {
        let reader = match expr {
            Expr::Read(reading, parts) => {
                // `beats` has fewer states if the second pool takes each face first.
                let views = expr.pools().0.iter().rev().map(|pool| self.view(pool));
                let mut views = views.collect::<Result<Vec<_>>>()?;
                views.reverse();
                Reader { wanted: Wanted::Read(*reading, parts), views }
            }
            _ => match self.kept(expr)? {
                (view, []) => Reader { wanted: Wanted::Total, views: vec![view] },
                (view, &[Modifier::CountSuccesses(test)]) => {
                    Reader { wanted: Wanted::Successes(test), views: vec![view] }
                }
                (_, [modifier, ..]) => return Err(changed_after_keeping(*modifier)),
            },
        };
        self.walk.keys.push(key);
        self.walk.readers.push(reader);
        Ok(())
    }

    fn named(&mut self, at: usize) -> Result<View<'e>> {
        if !self.views.contains_key(&at) {
            let view = self.view(&self.lets[at].1)?;
            self.views.insert(at, view);
        }
        Ok(self.views[&at].clone())
    }

    fn view(&mut self, pool: &'e Expr) -> Result<View<'e>> {
        let (view, later) = self.kept(pool)?;
        let view = later.first().map_or(Ok(view), |&modifier| Err(changed_after_keeping(modifier)))?;
        beyond("parts in a pool", view.parts() as u64, MOST_PARTS).map(|()| view)
    }

    /// The dice that a `pool` keeps, and the modifiers that come after that.
    fn kept(&mut self, pool: &'e Expr) -> Result<(View<'e>, &'e [Modifier])> {
        let (views, modifiers) = match pool {
            Expr::Name(name) => match self.lets.iter().position(|(own, _)| own == name) {
                Some(at) => return Ok((self.named(at)?, &[])),
                None => (vec![self.handful(pool)], &[][..]),
            },
            Expr::Named(_, inner) => {
                // The names in it are its own.
                let lets = std::mem::take(&mut self.lets);
                let kept = self.kept(inner);
                self.lets = lets;
                return kept;
            }
            Expr::Group(parts, modifiers) => {
                (parts.iter().map(|part| self.view(part)).collect::<Result<_>>()?, &modifiers[..])
            }
            Expr::Roll(roll) => (vec![self.handful(pool)], roll.split_at_keeping().1),
            _ => (vec![self.handful(pool)], &[][..]),
        };
        let (keeping, later) = modifiers.split_at(modifiers.iter().take_while(|it| it.selects()).count());
        Ok((View::Kept(views, keeping), later))
    }

    fn handful(&mut self, expr: &'e Expr) -> View<'e> {
        self.walk.handfuls.push(expr);
        View::Handful(self.walk.handfuls.len() - 1)
    }
}

/// Names that each use the one before twice would otherwise double it without end.
const MOST_PARTS: u64 = 1_000;

impl View<'_> {
    fn parts(&self) -> usize {
        match self {
            Self::Handful(_) => 1,
            Self::Kept(views, _) => views.iter().map(Self::parts).sum(),
        }
    }

    /// How many dice it has, if the handfuls have these `sizes`.
    pub fn size(&self, sizes: &[u32]) -> u32 {
        match self {
            Self::Handful(at) => sizes[*at],
            Self::Kept(views, modifiers) => {
                kept_ranks(views.iter().map(|view| view.size(sizes)).sum(), modifiers).len() as u32
            }
        }
    }
}

fn changed_after_keeping(modifier: Modifier) -> Error {
    Error::invalid(format!("these dice cannot be read as a pool after their `{modifier}`"))
        .help("change the dice before you keep or drop, and use `count(pool, >=4)` for successes")
}
