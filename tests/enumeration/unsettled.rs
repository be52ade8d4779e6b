//! A situation that the rules leave open, and that is therefore not drawn.

use crate::case::Case;
use crate::effect::Rule;

/// `[+1 to hit]` on one model and `[+1 to hit: ranged]` on another: once for the unit, or two modifiers?
pub fn is_unsettled(case: &Case) -> bool {
    use Rule::*;
    let effects = || case.target.iter().flat_map(|model| &model.effects);
    effects()
        .filter(|effect| matches!(effect.rule, ToRoll(..) | HarderTo(_) | Attacks(_) | Strength(_)))
        .any(|effect| effects().any(|other| other.rule == effect.rule && other.condition != effect.condition))
}
