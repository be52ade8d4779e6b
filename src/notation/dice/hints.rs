//! Rolls that can be worked out, but are unlikely to be what was meant.

use crate::dice::{Comparison, Explosion, Expr, Faces, Modifier, Roll, Test, kept_ranks};

/// A larger die is not worth going through face by face for a hint.
const MOST_FACES: i64 = 1_000;

pub(super) struct Hint {
    pub message: String,
    pub help: String,
}

/// The hints for `expr`, which was written as `text`.
pub(super) fn hints(expr: &Expr, text: &str) -> Vec<Hint> {
    let is_spaced = text.split_whitespace().any(|word| word.starts_with(['<', '>', '=', '≥', '≤']));
    let hint = |expr: &Expr| match expr {
        Expr::Roll(roll) => {
            idle_modifier(roll).or_else(|| idle_selection(roll)).or_else(|| after_counting(roll))
        }
        Expr::Compare(left, sign, right) => match (&**left, &**right) {
            (Expr::Roll(roll), Expr::Number(bound)) => {
                total_or_successes(roll, Test(*sign, *bound), is_spaced)
            }
            _ => None,
        },
        _ => None,
    };
    expr.written().filter_map(hint).collect()
}

/// None if they are too many, or are rolled themselves.
fn faces(roll: &Roll) -> Option<Vec<i64>> {
    match &roll.faces {
        Faces::Numbered(faces @ 1..=MOST_FACES) => Some((1..=*faces).collect()),
        Faces::Numbered(_) => None,
        Faces::Fate => Some(vec![-1, 0, 1]),
        Faces::Listed(faces) => faces.iter().map(number).collect(),
    }
}

fn number(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Number(number) => Some(*number),
        Expr::Negate(inner) => number(inner).map(|number| -number),
        _ => None,
    }
}

/// The first modifier that acts on none of the faces which the ones before it leave.
fn idle_modifier(roll: &Roll) -> Option<Hint> {
    let mut faces = faces(roll)?;
    for &modifier in &roll.modifiers {
        let (acts_on, outcome) = match modifier {
            Modifier::Explode(Explosion::Penetrating, None) | Modifier::Compound(None) => return None,
            Modifier::Select(..) | Modifier::Explode(_, None) => continue,
            Modifier::Explode(_, Some(test)) | Modifier::Compound(Some(test)) => (test, "nothing explodes"),
            Modifier::RerollOnce(test) | Modifier::RerollUntilClear(test) => (test, "nothing is re-rolled"),
            Modifier::CountSuccesses(test) => (test, "nothing succeeds"),
            Modifier::AtLeast(bound) => (Test(Comparison::Less, bound), "nothing is raised"),
            Modifier::AtMost(bound) => (Test(Comparison::Greater, bound), "nothing is lowered"),
        };
        if !faces.iter().any(|&face| acts_on.passes(face)) {
            let (lowest, highest) = (faces.iter().min()?, faces.iter().max()?);
            let advice = match (modifier, acts_on.0) {
                (Modifier::AtLeast(_) | Modifier::AtMost(_), _) => "it bounds each die, not the total",
                (_, Comparison::Less | Comparison::Greater) => {
                    "`<` and `>` leave out the number itself, and a comparison about the total needs spaces round it"
                }
                _ => "modifiers apply left to right, and a comparison about the total needs spaces round it",
            };
            return Some(Hint {
                message: format!("no face of `{roll}` sets off its `{modifier}`, so {outcome}"),
                help: format!("by then a die shows {lowest} to {highest}; {advice}"),
            });
        }
        match modifier {
            Modifier::Explode(Explosion::Penetrating, _) | Modifier::Compound(_) => return None,
            Modifier::CountSuccesses(_) => faces = vec![0, 1],
            Modifier::RerollUntilClear(test) => faces.retain(|&face| !test.passes(face)),
            Modifier::AtLeast(bound) => faces.iter_mut().for_each(|face| *face = bound.max(*face)),
            Modifier::AtMost(bound) => faces.iter_mut().for_each(|face| *face = bound.min(*face)),
            Modifier::Select(..) | Modifier::Explode(..) | Modifier::RerollOnce(_) => {}
        }
    }
    None
}

/// How many dice count after `modifiers`, if that is fixed.
fn kept(roll: &Roll, modifiers: &[Modifier]) -> Option<usize> {
    if modifiers.iter().any(Modifier::adds_dice) && roll.modifiers.iter().any(Modifier::selects) {
        return None;
    }
    Some(kept_ranks(number(&roll.count)?.try_into().ok()?, modifiers).len())
}

fn idle_selection(roll: &Roll) -> Option<Hint> {
    for (at, modifier) in roll.modifiers.iter().enumerate() {
        let before = kept(roll, &roll.modifiers[..at])?;
        if matches!(modifier, Modifier::Select(..)) && kept(roll, &roll.modifiers[..=at])? == before {
            return Some(Hint {
                message: format!("the `{modifier}` of `{roll}` leaves out no die"),
                help: "roll more dice than are kept, as in `2d20kh1`".into(),
            });
        }
    }
    None
}

/// `10d6cs>=4ro1` re-rolls the successes, not the 1s.
fn after_counting(roll: &Roll) -> Option<Hint> {
    let mut later =
        roll.modifiers.iter().skip_while(|modifier| !matches!(modifier, Modifier::CountSuccesses(_)));
    let counting = later.next()?;
    let modifier = later.find(|modifier| !matches!(modifier, Modifier::Select(..)))?;
    Some(Hint {
        message: format!("in `{roll}`, `{modifier}` sees 1 for a success and 0 for a failure, not the faces"),
        help: format!("to act on the faces, put it first: `{modifier}{counting}`"),
    })
}

/// Other dice programs count successes for `10d6>4`. With spaces it is plainly about the total, unless
/// even the lowest total reaches the number.
fn total_or_successes(roll: &Roll, test: Test, is_spaced: bool) -> Option<Hint> {
    let (faces, dice) = (faces(roll)?, kept(roll, &roll.modifiers));
    let counts = roll.modifiers.iter().any(|modifier| matches!(modifier, Modifier::CountSuccesses(_)));
    let lowest_total = faces.iter().min()?.saturating_mul(dice.unwrap_or(1) as i64);
    if counts
        || matches!(dice, Some(0 | 1))
        || !faces.contains(&test.1)
        || (is_spaced && lowest_total < test.1)
    {
        return None;
    }
    let counting = |sign| format!("`{roll}{}`", Modifier::CountSuccesses(Test(sign, test.1)));
    let inclusive = match test.0 {
        Comparison::Greater => format!(", or {} to count {}s too", counting(Comparison::AtLeast), test.1),
        Comparison::Less => format!(", or {} to count {}s too", counting(Comparison::AtMost), test.1),
        _ => String::new(),
    };
    Some(Hint {
        message: format!("this compares the total of `{roll}` with {}, not each die", test.1),
        help: format!("to count successes, write {}{inclusive}", counting(test.0)),
    })
}
