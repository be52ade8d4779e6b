//! The tree of a dice expression.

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
    Explode(Option<Test>),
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
    pub fn explodes(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Roll(roll) => {
                roll.count.explodes()
                    || matches!(&roll.faces, Faces::Listed(faces) if faces.iter().any(Self::explodes))
                    || roll
                        .modifiers
                        .iter()
                        .any(|modifier| matches!(modifier, Modifier::Explode(_) | Modifier::Compound(_)))
            }
            Self::Negate(inner) => inner.explodes(),
            Self::Chain(first, rest) => first.explodes() || rest.iter().any(|(_, next)| next.explodes()),
            Self::Compare(left, _, right) => left.explodes() || right.explodes(),
            Self::Min(parts) | Self::Max(parts) => parts.iter().any(Self::explodes),
        }
    }

    /// With `modifier` on every die, before any that it has.
    pub fn with_each_die(&self, modifier: Modifier) -> Self {
        let changed = |inner: &Self| Arc::new(inner.with_each_die(modifier));
        let each = |parts: &[Self]| parts.iter().map(|part| part.with_each_die(modifier)).collect();
        match self {
            Self::Number(_) => self.clone(),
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
        }
    }
}
