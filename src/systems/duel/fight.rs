//! The exchange itself, strike by strike.

use num_rational::BigRational;

use super::{Duel, Forecast, ItemKind, Stat};
use crate::dist::{Dist, DistOf};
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

        let mut hp = DistOf::constant(start);
        let turns = [(0, true), (1, true), (0, forecasts[0].follows_up), (1, forecasts[1].follows_up)];
        for (striker, _) in turns.into_iter().filter(|turn| turn.1) {
            let damage = strike(&forecasts[striker]);
            for _ in 0..forecasts[striker].strikes_per_turn {
                hp = hp.combine(&damage, |&(mut hp), &damage| {
                    if !hp.contains(&0) {
                        hp[1 - striker] -= damage.min(hp[1 - striker]);
                    }
                    hp
                });
            }
        }
        Ok([0, 1].map(|side| Outcome { forecast: forecasts[side], hp: hp.marginal(|hp| hp[side]) }))
    }
}

/// One roll for the hit, and another for the critical after it.
fn strike(forecast: &Forecast) -> DistOf<i64> {
    let (hit, crit) = (forecast.hit as u64, forecast.crit as u64);
    let weights = [
        (0, (100 - hit) * 100),
        (forecast.damage, hit * (100 - crit)),
        (forecast.critical_damage(), hit * crit),
    ];
    DistOf::from_weights(weights).unwrap_or_else(|| DistOf::constant(0))
}
