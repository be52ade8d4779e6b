//! How large an expression's answer can be, worked out before any of it is computed.

use num_traits::ToPrimitive;

use super::evaluate::{LeftOut, Roller};
use super::plan::{Stage, Walk, Wanted, stages};
use super::scope::Scope;
use super::size::{PRODUCTS_IN_A_BRANCH, Size, longest_chain};
use super::{Block, Expr, Faces, Modifier, Operator, Reading, Roll, kept_ranks};
use crate::dist::Dist;
use crate::error::{Budget, Cost, Limits, Result, within};

#[derive(Clone, Copy)]
pub(super) struct Estimator<'a> {
    limits: &'a Limits,
    scope: Scope<'a, Size>,
}

/// Bounds for some dice that are read as a pool.
struct Handful {
    die: Size,
    most: u32,
    /// Of all its rolls: how many differ by more than their order, and what it takes to make ready for them.
    rolls: Size,
}

impl<'a> Estimator<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, scope: Scope::EMPTY }
    }

    pub fn size(&self, expr: &Expr) -> Result<Size> {
        let limits = self.limits;
        let fold = |parts: &[Expr], join: &dyn Fn(Size, Size) -> Size| {
            parts[1..].iter().try_fold(self.size(&parts[0])?, |a, b| join(a, self.size(b)?).checked(limits))
        };
        let extreme = |pick: fn(f64, f64) -> f64| {
            move |a: Size, b: Size| a.paired(b, pick(a.low, b.low), pick(a.high, b.high))
        };
        let truth = |size: Size| size.spanning(0.0, 1.0);
        match expr {
            Expr::Number(number) => Size::die(*number as f64, *number as f64),
            Expr::Roll(roll) if !roll.keeps_after_exploding() => self.of_roll(roll)?,
            Expr::Roll(_) | Expr::Group(..) | Expr::Draw(..) | Expr::Read(..) => {
                match self.scope.reading(expr) {
                    Some(value) => value,
                    None => {
                        let (all, values) = self.of_walk(&Walk::alone(expr)?)?;
                        all.spanning(values[0].low, values[0].high)
                    }
                }
            }
            Expr::Negate(inner) => self.size(inner)?.negated(),
            Expr::Chain(first, rest) => {
                rest.iter().try_fold(self.size(first)?, |left, (operator, right)| {
                    left.operated(*operator, self.size(right)?).checked(limits)
                })?
            }
            Expr::Compare(left, _, right) => {
                truth(self.size(left)?.operated(Operator::Subtract, self.size(right)?).checked(limits)?)
            }
            Expr::Min(parts) => fold(parts, &extreme(f64::min))?,
            Expr::Max(parts) => fold(parts, &extreme(f64::max))?,
            Expr::If(parts) => {
                let (condition, either) = (truth(self.size(&parts[0])?), fold(&parts[1..], &Size::either)?);
                Size { outcomes: 1.0, ..condition }.followed_by(either)
            }
            Expr::All(parts) | Expr::Any(parts) => fold(parts, &|a, b| truth(a).paired(truth(b), 0.0, 1.0))?,
            Expr::Not(inner) => truth(self.size(inner)?),
            Expr::Block(block) => self.after(&stages(block)?, block)?,
            Expr::Name(name) => self.scope.name(name)?,
            Expr::Named(_, inner) => Self::new(limits).size(inner)?,
            Expr::Rolls(parts) => self.of_rolls(&parts[0], &parts[1])?,
        }
        .plus_cost(Cost::products(PRODUCTS_IN_A_BRANCH, 0.0, 0.0))
        .checked(limits)
    }

    fn after(&self, stages: &[Stage], block: &Block) -> Result<Size> {
        let Some((stage, rest)) = stages.split_first() else {
            let value = self.size(&block.value)?;
            let Some(condition) = &block.given else { return Ok(value) };
            return Ok(Size { outcomes: 1.0, ..self.size(condition)? }.followed_by(value));
        };
        let (keys, (all, values)) = match stage {
            Stage::Roll(key, value) => {
                (std::slice::from_ref(key), self.size(value).map(|all| (all, vec![all.known()]))?)
            }
            Stage::Walk(walk) => (&walk.keys[..], self.of_walk(walk)?),
        };
        let next = Estimator { scope: self.scope.with(keys, &values), ..*self }.after(rest, block)?;
        all.followed_by(next).checked(self.limits)
    }

    /// Of all its readings together, and of each once it is known. The walk itself is paid for as it goes.
    fn of_walk(&self, walk: &Walk) -> Result<(Size, Vec<Size>)> {
        let handfuls = walk.handfuls.iter().map(|expr| self.of_handful(expr)).collect::<Result<Vec<_>>>()?;
        let sizes: Vec<_> = handfuls.iter().map(|handful| handful.most).collect();
        let (mut all, mut die) = (Size::die(0.0, 0.0), Size::die(0.0, 0.0));
        for Handful { die: own, rolls, .. } in &handfuls {
            let (outcomes, bits) = (all.outcomes * rolls.outcomes, all.bits + rolls.bits);
            all = Size { outcomes, bits, dice: all.dice + rolls.dice, ..all }.plus_cost(rolls.cost);
            die = die.either(*own);
        }
        within("dice", all.dice as u64, self.limits.dice)?;
        let mut values = Vec::new();
        for reader in &walk.readers {
            let dice = f64::from(reader.views.iter().map(|view| view.size(&sizes)).min().unwrap_or(0));
            let value = match reader.wanted {
                Wanted::Total => die.summed(0.0, dice),
                Wanted::Read(Reading::Straight | Reading::Distinct, _) => {
                    Size::die(0.0, dice.min(die.outcomes))
                }
                _ => Size::die(0.0, dice),
            };
            values.push(value);
        }
        let outcomes = all.outcomes.min(values.iter().map(|value| value.outcomes).product());
        let values =
            values.into_iter().map(|value| value.known().checked(self.limits)).collect::<Result<_>>()?;
        Ok((Size { outcomes, ..all }, values))
    }

    fn of_handful(&self, expr: &Expr) -> Result<Handful> {
        let (count, mut die, mut chain) = match expr {
            Expr::Roll(roll) => (self.size(&roll.count)?, self.of_faces(&roll.faces)?, 1.0),
            Expr::Draw(count, deck) => {
                let faces = deck
                    .iter()
                    .map(|cards| Size::die(*cards.faces.start() as f64, *cards.faces.end() as f64));
                let (listed, die) =
                    (faces.clone().map(|faces| faces.outcomes).sum::<f64>(), faces.reduce(Size::either));
                within("outcomes", listed as u64, self.limits.outcomes)?;
                let copies = deck.iter().map(|cards| cards.copies).max().unwrap_or(1);
                let bits = (listed * f64::from(copies)).log2().max(0.0);
                (self.size(count)?, Size { bits, dice: 1.0, ..die.unwrap_or(Size::die(0.0, 0.0)) }, 1.0)
            }
            _ => (Size::die(1.0, 1.0), self.size(expr)?, 1.0),
        };
        let mut ways_to_explode = 1.0;
        for &modifier in if let Expr::Roll(roll) = expr { roll.split_at_keeping().0 } else { &[] } {
            die = die.checked(self.limits)?;
            if let Modifier::Explode(explosion, _) = modifier {
                chain = longest_chain(modifier, self.limits);
                let dice = count.high.max(0.0) + 1.0;
                ways_to_explode = chain * dice.powi(2 + explosion.penalty() as i32) / 2.0;
                die = die.with_further_dice(explosion);
            } else {
                die = die.modified(modifier, self.limits);
            }
        }
        let most = count.high.max(0.0) * chain;
        within("dice", most as u64, self.limits.dice)?;
        // Each way to explode is a walk of its own, with about as many moves as this for each face.
        let moves = if chain > 1.0 { count.high.powi(3) * die.outcomes / 16.0 } else { 0.0 };
        let walks = Cost::products(ways_to_explode * die.outcomes * (moves + 400.0), 0.0, 0.0)
            .repeated(count.outcomes);
        let outcomes =
            (1..=most as u32).fold(1.0, |ways, dice| ways * (die.outcomes / f64::from(dice) + 1.0));
        let (bits, dice) = (die.bits * most + count.bits, die.dice * count.high.max(0.0) + count.dice);
        let rolls = Size { outcomes, bits, dice, cost: die.cost + count.cost + walks, ..die };
        Ok(Handful { die: die.checked(self.limits)?, most: most as u32, rolls })
    }

    /// The count is paid for as it goes.
    fn of_rolls(&self, goal: &Expr, die: &Expr) -> Result<Size> {
        let (goal, size) = (self.size(goal)?, self.size(die)?);
        let most = if size.low >= 1.0 {
            (goal.high / size.low).ceil()
        } else {
            // Nearly every count is over well within this many rolls. A die that has names in it is not known yet.
            let budget = Budget::new(self.limits);
            let rolled = Roller::new(&budget, LeftOut::Nothing).evaluate(die).map(Dist);
            let adds = rolled.ok().and_then(|die| die.at_least(1).to_f64()).unwrap_or(0.1);
            (2.0 * goal.high + 50.0) / adds
        };
        let most = most.clamp(0.0, 2.0 * self.limits.dice as f64);
        let count = Size { bits: size.bits * most, dice: size.dice, ..Size::die(0.0, most) };
        Ok(goal.followed_by(count).plus_cost(size.cost.repeated(3.0)))
    }

    fn of_roll(&self, roll: &Roll) -> Result<Size> {
        let count = self.size(&roll.count)?;
        let (fewest, most) = (count.low.max(0.0), count.high.max(0.0));
        within("dice", most as u64, self.limits.dice)?;
        let mut die = self.of_faces(&roll.faces)?.checked(self.limits)?;
        let faces = die.outcomes;
        // What follows `!` changes each of its dice, so their number multiplies in last.
        let (exploding, others): (Vec<Modifier>, Vec<_>) =
            roll.modifiers.iter().partition(|it| it.adds_dice());
        if let [Modifier::Explode(explosion, _)] = exploding[..] {
            die = die.with_further_dice(explosion);
        }
        for modifier in others.into_iter().chain(exploding) {
            die = die.modified(modifier, self.limits).checked(self.limits)?;
        }

        let of_handful = roll.split_modifiers().1;
        if of_handful.iter().any(Modifier::rolls_again) {
            die = die.plus_cost(
                Cost::products(faces * die.outcomes * 20.0, die.bits, die.bits)
                    + Cost::storage(faces * die.outcomes, die.bits),
            );
        }
        let sum = if let [Modifier::Select(..), ..] = of_handful {
            let ranks = kept_ranks(most as u32, of_handful);
            let kept = ranks.len() as f64;
            let sum = Size {
                bits: die.bits * most,
                dice: die.dice * most,
                ..die.summed(if fewest == most { kept } else { 0.0 }, kept)
            };
            let at_an_end = ranks.start == 0 || ranks.end == most as u32;
            let cost = if at_an_end && of_handful.iter().all(Modifier::selects) {
                let terms =
                    if roll.modifiers.len() == of_handful.len() && matches!(roll.faces, Faces::Numbered(_)) {
                        2.0
                    } else {
                        die.outcomes / 3.0
                    };
                Cost::products(
                    die.outcomes * sum.outcomes * (kept * (terms + 1.0) / 4.0 + 3.0),
                    sum.bits,
                    die.bits,
                ) + Cost::products(die.outcomes * kept * 2.0, sum.bits, most)
            } else {
                let moves = die.outcomes.max(faces) * f64::from(ranks.end).powi(2) / 2.0;
                let spread =
                    if of_handful.iter().any(Modifier::rolls_again) { sum.outcomes / 3.0 } else { 1.0 };
                Cost::products(moves * (sum.outcomes * spread / 3.0 + 100.0), sum.bits / 2.0, sum.bits / 4.0)
                    + Cost::storage(moves / faces * sum.outcomes / 3.0, sum.bits)
            };
            sum.plus_cost(
                cost.repeated(count.outcomes) + Cost::storage(count.outcomes * sum.outcomes, sum.bits),
            )
        } else {
            let sum = die.summed(fewest, most);
            let plain = roll.modifiers.is_empty() && matches!(roll.faces, Faces::Numbered(_));
            let terms = if plain { 3.0 } else { die.outcomes };
            let totals = (sum.high - sum.low + 1.0).min(sum.outcomes * most);
            let steps = match (count.outcomes > 1.0, most < 3.0) {
                (true, _) => sum.outcomes * most / 2.0 * (terms + 9.0),
                (false, true) => die.outcomes * terms.powf(most - 1.0).max(1.0),
                (false, false) => totals * (terms + 8.0) * if plain { 1.0 } else { 2.0 },
            };
            sum.plus_cost(Cost::products(steps, sum.bits, die.bits) + Cost::storage(totals, sum.bits))
        };
        Ok(Size { bits: sum.bits + count.bits, dice: sum.dice + count.dice, ..sum }.plus_cost(count.cost))
    }

    fn of_faces(&self, faces: &Faces) -> Result<Size> {
        let die = match faces {
            Faces::Numbered(faces) => Size::die(1.0, (*faces as f64).max(1.0)),
            Faces::Fate => Size::die(-1.0, 1.0),
            Faces::Listed(faces) => {
                let mut die = Size { low: f64::MAX, high: f64::MIN, outcomes: 0.0, ..Size::die(0.0, 0.0) };
                for face in faces {
                    die = die.either(self.size(face)?);
                }
                Size { bits: die.bits + (faces.len() as f64).log2(), ..die }
            }
        };
        Ok(Size { dice: die.dice.max(1.0), ..die })
    }
}
