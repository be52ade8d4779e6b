//! The tree of a dice expression.

use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    /// Never negative: a minus sign is a `Negate`.
    Number(i64),
    Roll(Arc<Roll>),
    Negate(Arc<Expr>),
    /// Operators of one precedence, left to right. Being flat, a long sum needs no deep recursion.
    Chain(Arc<Expr>, Arc<[(Operator, Expr)]>),
    Compare(Arc<Expr>, Comparison, Arc<Expr>),
    Min(Arc<[Expr]>),
    Max(Arc<[Expr]>),
    /// The condition, and the results if it holds and if not.
    If(Arc<[Expr; 3]>),
    All(Arc<[Expr]>),
    Any(Arc<[Expr]>),
    Not(Arc<Expr>),
    Block(Arc<Block>),
    /// The roll of a `let`, spelt as it is there.
    Name(Arc<str>),
    /// A file's name for an expression, which is rolled anew at each use.
    Named(Arc<str>, Arc<Expr>),
    /// The dice of several pools. Its modifiers keep or drop, and the last may count successes.
    Group(Arc<[Expr]>, Arc<[Modifier]>),
    Draw(Arc<Expr>, Arc<[Cards]>),
    /// With one pool; or two for `Beats`; or a pool and a number for `Count`.
    Read(Reading, Arc<[Expr]>),
    /// A goal, and the die that is rolled until its total reaches that.
    Rolls(Arc<[Expr; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    pub lets: Vec<(Arc<str>, Expr)>,
    pub value: Expr,
    /// All of the `lets` are rolled again until it holds.
    pub given: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cards {
    pub copies: u32,
    pub faces: RangeInclusive<i64>,
}

/// A number that is read from a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Matching,
    Straight,
    Distinct,
    Count(Comparison),
    Beats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Explosion {
    Repeated,
    Once,
    /// Each further die counts one less.
    Penetrating,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Roll {
    pub count: Expr,
    pub faces: Faces,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    Numbered(i64),
    /// -1, 0 and 1.
    Fate,
    Listed(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Modifier {
    Select(Selection, u32),
    RerollOnce(Test),
    RerollUntilClear(Test),
    AtLeast(i64),
    AtMost(i64),
    /// Into further dice; on the highest face unless there is a test.
    Explode(Explosion, Option<Test>),
    /// Into the same die.
    Compound(Option<Test>),
    CountSuccesses(Test),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// A comparison of one die's face with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test(pub Comparison, pub i64);

impl Comparison {
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

impl Test {
    pub fn passes(self, face: i64) -> bool {
        self.0.holds(face, self.1)
    }
}

impl Expr {
    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Roll(roll) => match &roll.faces {
                Faces::Listed(faces) => [&roll.count].into_iter().chain(faces).collect(),
                _ => vec![&roll.count],
            },
            Self::Negate(inner) | Self::Not(inner) | Self::Named(_, inner) | Self::Draw(inner, _) => {
                vec![inner]
            }
            Self::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
            }
            Self::Compare(left, _, right) => vec![left, right],
            Self::Min(parts) | Self::Max(parts) | Self::All(parts) | Self::Any(parts) => {
                parts.iter().collect()
            }
            Self::Group(parts, _) | Self::Read(_, parts) => parts.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Rolls(parts) => parts.iter().collect(),
            Self::Block(block) => block.parts().collect(),
        }
    }

    /// Itself and all that is inside it, in the order of the text, each with its depth.
    pub fn descendants(&self) -> impl Iterator<Item = (usize, &Self)> {
        self.walked(|_| true)
    }

    /// The same, without what a file's names stand for.
    pub fn written(&self) -> impl Iterator<Item = &Self> {
        self.walked(|expr| !matches!(expr, Self::Named(..))).map(|(_, expr)| expr)
    }

    fn walked(&self, enters: fn(&Self) -> bool) -> impl Iterator<Item = (usize, &Self)> {
        let mut waiting = vec![(0, self)];
        std::iter::from_fn(move || {
            let (depth, expr) = waiting.pop()?;
            if enters(expr) {
                waiting.extend(expr.parts().into_iter().rev().map(|part| (depth + 1, part)));
            }
            Some((depth, expr))
        })
    }

    pub fn has(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.descendants().any(|(_, expr)| test(expr))
    }

    /// Whether some die of it could explode past the limit.
    pub fn explodes(&self) -> bool {
        let is_endless = |modifier: &Modifier| match modifier {
            Modifier::Explode(explosion, _) => *explosion != Explosion::Once,
            modifier => matches!(modifier, Modifier::Compound(_)),
        };
        self.has(|expr| matches!(expr, Self::Roll(roll) if roll.modifiers.iter().any(is_endless)))
    }

    /// Whether the result is 1 or 0, for yes or no.
    pub fn is_question(&self) -> bool {
        match self {
            Self::Compare(..) | Self::All(_) | Self::Any(_) | Self::Not(_) => true,
            Self::If(parts) => parts[1..].iter().all(Self::is_question),
            Self::Named(_, inner) => inner.is_question(),
            Self::Block(block) => match &block.value {
                Self::Name(name) => block.lets.iter().any(|(own, value)| own == name && value.is_question()),
                value => value.is_question(),
            },
            _ => false,
        }
    }

    /// With `modifier` on every die, before any that it has. It is for stats, which have only rolls and arithmetic.
    pub fn with_each_die(&self, modifier: Modifier) -> Self {
        let changed = |inner: &Self| Arc::new(inner.with_each_die(modifier));
        let each = |parts: &[Self]| parts.iter().map(|part| part.with_each_die(modifier)).collect();
        match self {
            Self::Roll(roll) => {
                let modifiers = [&[modifier][..], &roll.modifiers].concat();
                Self::Roll(Arc::new(Roll { modifiers, ..Roll::clone(roll) }))
            }
            Self::Negate(inner) => Self::Negate(changed(inner)),
            Self::Chain(first, rest) => {
                let rest = rest.iter().map(|(operator, next)| (*operator, next.with_each_die(modifier)));
                Self::Chain(changed(first), rest.collect())
            }
            Self::Compare(left, comparison, right) => {
                Self::Compare(changed(left), *comparison, changed(right))
            }
            Self::Min(parts) => Self::Min(each(parts)),
            Self::Max(parts) => Self::Max(each(parts)),
            _ => self.clone(),
        }
    }
}

impl Block {
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.lets.iter().map(|(_, value)| value).chain([&self.value]).chain(&self.given)
    }
}

impl Modifier {
    pub fn selects(&self) -> bool {
        matches!(self, Self::Select(..))
    }

    /// Whether it explodes into further dice.
    pub fn adds_dice(&self) -> bool {
        matches!(self, Self::Explode(..))
    }

    /// Whether it can replace a face with a new roll.
    pub fn rolls_again(&self) -> bool {
        matches!(self, Self::RerollOnce(_) | Self::RerollUntilClear(_) | Self::Compound(_))
    }
}
