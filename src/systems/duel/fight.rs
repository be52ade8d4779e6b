//! The exchange itself, strike by strike.

use num_rational::BigRational;

use super::{Duel, Forecast, ItemKind, Stat};
use crate::dist::Dist;
use crate::error::{Budget, Error, Result, within};

/// How a duel ends for one side.
pub(crate) struct Outcome {
    pub forecast: Forecast,
    /// Left at the end.
    pub hp: Dist,
}

impl Outcome {
    pub fn dies(&self) -> BigRational {
        self.hp.probability(0)
    }
}

impl Duel {
    /// For the attacker and the defender.
    pub fn resolve(&self, budget: &Budget) -> Result<[Outcome; 2]> {
        // A few strikes are too little work to count.
        let limits = budget.limits;
        if self.defender.item(ItemKind::Gambit).is_some() {
            return Err(Error::invalid("only the attacker can use a gambit"));
        }
        let forecasts = self.forecast();
        let start = [&self.attacker, &self.defender].map(|side| side.fighter.get(Stat::Hp));
        within("HP", start[0].max(start[1]) as u64, limits.hit_points)?;
        within("damage", forecasts[0].damage.max(forecasts[1].damage) as u64, limits.hit_points)?;

        // Both sides' HP in one outcome, so that the fight can stop when either is at 0.
        let place = start[1] + 1;
        let split = |state: i64| [state / place, state % place];
        let mut state = Dist::constant(start[0] * place + start[1]);
        let turns = [(0, true), (1, true), (0, forecasts[0].follows_up), (1, forecasts[1].follows_up)];
        for (striker, _) in turns.into_iter().filter(|turn| turn.1) {
            let damage = strike(&forecasts[striker]);
            for _ in 0..forecasts[striker].strikes_per_turn {
                state = state.combine(&damage, |state, damage| {
                    let hp = split(state);
                    let lost = if hp.contains(&0) { 0 } else { damage.min(hp[1 - striker]) };
                    state - lost * if striker == 0 { 1 } else { place }
                });
            }
        }
        Ok([0, 1]
            .map(|side| Outcome { forecast: forecasts[side], hp: state.map(|state| split(state)[side]) }))
    }
}

/// One roll for the hit, and another for the critical after it.
fn strike(forecast: &Forecast) -> Dist {
    let (hit, crit) = (forecast.hit as u64, forecast.crit as u64);
    let weights = [
        (0, (100 - hit) * 100),
        (forecast.damage, hit * (100 - crit)),
        (forecast.critical_damage(), hit * crit),
    ];
    Dist::from_weights(weights).unwrap_or_else(|| Dist::constant(0))
}
