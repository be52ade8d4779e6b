//! Dice expressions as text.

use std::fmt::{self, Display, Formatter};

use crate::dice::{
    Block, Cards, Comparison, Dice, Explosion, Expr, Faces, Modifier, Operator, Reading, Roll, Selection,
    Test,
};
use crate::notation::joined;

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As the value of a stat, where a comparison needs brackets.
pub(in crate::notation) fn operand(dice: &Dice) -> impl Display {
    dice.0.inside(Binding::Comparison)
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Block,
    Choice,
    Any,
    All,
    Not,
    Comparison,
    Sum,
    Product,
    Single,
}

impl Expr {
    fn binding(&self) -> Binding {
        match self {
            Self::Block(_) => Binding::Block,
            Self::If(_) => Binding::Choice,
            Self::Any(_) => Binding::Any,
            Self::All(_) => Binding::All,
            Self::Not(_) => Binding::Not,
            Self::Compare(..) => Binding::Comparison,
            Self::Chain(_, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => Binding::Sum,
            Self::Chain(..) => Binding::Product,
            _ => Binding::Single,
        }
    }

    fn inside(&self, outer: Binding) -> Inside<'_> {
        Inside(self, outer)
    }
}

/// An expression, in brackets unless it binds tighter than what is around it.
struct Inside<'a>(&'a Expr, Binding);

impl Display for Inside<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let &Self(expr, outer) = self;
        if expr.binding() > outer { expr.fmt(f) } else { write!(f, "({expr})") }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let binding = self.binding();
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Roll(roll) => roll.fmt(f),
            Self::Negate(inner) => write!(f, "-{}", inner.inside(Binding::Product)),
            Self::Chain(first, rest) => {
                first.inside(binding).fmt(f)?;
                rest.iter()
                    .try_for_each(|(operator, next)| write!(f, "{}{}", operator.sign(), next.inside(binding)))
            }
            Self::Compare(left, sign, right) => {
                write!(f, "{} {} {}", left.inside(binding), sign.sign(), right.inside(binding))
            }
            Self::Min(parts) => write!(f, "min({})", joined(parts.iter(), ", ")),
            Self::Max(parts) => write!(f, "max({})", joined(parts.iter(), ", ")),
            Self::If(parts) => {
                let [holds, otherwise] = [1, 2].map(|at| parts[at].inside(Binding::Block));
                write!(f, "if {} then {holds} else {otherwise}", parts[0].inside(binding))
            }
            Self::All(parts) => f.write_str(&joined(parts.iter().map(|part| part.inside(binding)), " and ")),
            Self::Any(parts) => f.write_str(&joined(parts.iter().map(|part| part.inside(binding)), " or ")),
            Self::Not(inner) => write!(f, "not {}", inner.inside(Binding::All)),
            Self::Block(block) => block.fmt(f),
            Self::Name(name) | Self::Named(name, _) => f.write_str(name),
            Self::Group(parts, modifiers) => {
                write!(f, "({}){}", joined(parts.iter(), ", "), joined(modifiers.iter(), ""))
            }
            Self::Draw(count, deck) => write!(f, "draw({count}, {})", joined(deck.iter(), ", ")),
            Self::Read(Reading::Count(sign), parts) => {
                let sign = if *sign == Comparison::Equal { "" } else { sign.sign() };
                write!(f, "count({}, {sign}{})", parts[0], parts[1].inside(Binding::Product))
            }
            Self::Read(Reading::Matching, parts) => write!(f, "matching({})", parts[0]),
            Self::Read(Reading::Straight, parts) => write!(f, "straight({})", parts[0]),
            Self::Read(Reading::Distinct, parts) => write!(f, "distinct({})", parts[0]),
            Self::Read(Reading::Beats, parts) => write!(f, "beats({}, {})", parts[0], parts[1]),
            Self::Rolls(parts) => write!(f, "rolls({}, {})", parts[0], parts[1]),
        }
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (name, value) in &self.lets {
            write!(f, "let {name} = {}; ", value.inside(Binding::Block))?;
        }
        self.value.inside(Binding::Block).fmt(f)?;
        self.given.iter().try_for_each(|given| write!(f, " given {}", given.inside(Binding::Block)))
    }
}

impl Display for Cards {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.copies != 1 {
            write!(f, "{}x ", self.copies)?;
        }
        match (self.faces.start(), self.faces.end()) {
            (first, last) if first == last => write!(f, "{first}"),
            (first, last) => write!(f, "{first}..{last}"),
        }
    }
}

impl Display for Roll {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.count {
            Expr::Number(1) => {}
            Expr::Number(count) => write!(f, "{count}")?,
            count => write!(f, "({count})")?,
        }
        match &self.faces {
            Faces::Numbered(faces) => write!(f, "D{faces}")?,
            Faces::Fate => f.write_str("DF")?,
            Faces::Listed(faces) => write!(f, "D{{{}}}", joined(faces, ","))?,
        }
        f.write_str(&joined(&self.modifiers, ""))
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let condition = |Test(sign, bound)| format!("{}{bound}", sign.sign());
        let faces = |test| match test {
            Test(Comparison::Equal, face @ 0..) => face.to_string(),
            _ => condition(test),
        };
        match *self {
            Self::Select(Selection::KeepHighest, dice) => write!(f, "kh{dice}"),
            Self::Select(Selection::KeepLowest, dice) => write!(f, "kl{dice}"),
            Self::Select(Selection::DropHighest, dice) => write!(f, "dh{dice}"),
            Self::Select(Selection::DropLowest, dice) => write!(f, "dl{dice}"),
            Self::RerollOnce(test) => write!(f, "ro{}", faces(test)),
            Self::RerollUntilClear(test) => write!(f, "rr{}", faces(test)),
            Self::AtLeast(bound) => write!(f, "min{bound}"),
            Self::AtMost(bound) => write!(f, "max{bound}"),
            Self::Explode(explosion, test) => {
                let sign = match explosion {
                    Explosion::Repeated => "!",
                    Explosion::Once => "xo",
                    Explosion::Penetrating => "!p",
                };
                write!(f, "{sign}{}", joined(test.map(condition), ""))
            }
            Self::Compound(test) => write!(f, "!!{}", joined(test.map(condition), "")),
            Self::CountSuccesses(test) => write!(f, "cs{}", condition(test)),
        }
    }
}

impl Operator {
    fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
        }
    }
}

impl Comparison {
    fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            // `!=` would be taken for an explosion where it touches a die.
            Self::Unequal => "≠",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}
