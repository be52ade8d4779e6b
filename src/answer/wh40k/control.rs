//! Who holds the objective afterwards.

use num_rational::BigRational;
use num_traits::{One, Zero};
use serde::Serialize;

use crate::answer::{About, Topic};
use crate::dist::as_text;
use crate::notation::figure::percent;
use crate::systems::wh40k::decide::{self, Exchange};
use crate::systems::wh40k::{Edition, Matchup, Odds};

/// The chances that each side has the greater total OC among its living models.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Control {
    /// The chances in a sentence.
    pub advice: String,
    /// That the attacker has.
    #[serde(serialize_with = "as_text")]
    pub attacker: BigRational,
    /// That the target has.
    #[serde(serialize_with = "as_text")]
    pub target: BigRational,
    /// That they are level.
    #[serde(serialize_with = "as_text")]
    pub neither: BigRational,
}

impl Control {
    /// `None` unless both sides are on an objective. A note then says what is missing, or what is assumed.
    pub(super) fn of(
        matchup: &Matchup,
        odds: &Odds,
        exchange: Option<&Exchange>,
        about: &mut About,
    ) -> Option<Self> {
        if !matchup.is_on_an_objective() {
            return None;
        }
        let names = [about.attacker.name.clone(), about.target.name.clone()];
        let decide::Control { attacker, target, neither, tests, fails } =
            match decide::Control::new(matchup, odds, exchange) {
                Ok(found) => found,
                Err(lack) => {
                    let lack = lack.diagnostics()[0].message().replacen('`', "“", 1).replace('`', "”");
                    about.add_note(Topic::Situation, format!("Who holds the objective is left out: {lack}."));
                    return None;
                }
            };
        let text = "Every living model is taken to be on the objective, with the OC on its line. \
            No ability changes that, and Hazardous kills nobody.";
        about.add_note(Topic::Situation, text.into());
        if odds.reaches().is_some() {
            about.add_note(Topic::Situation, "A unit whose charge fails is not on the objective.".into());
        }
        let half = if odds.edition() == Edition::Tenth { "under" } else { "at or under" };
        for ((name, tests), fails) in names.iter().zip(tests).zip(fails).filter(|it| !it.0.1.is_zero()) {
            let often =
                if tests.is_one() { String::new() } else { format!(" {} of the time", percent(&tests, 1)) };
            let risk = fails.map_or("It has no Ld for a battle-shock test.".into(), |fails| {
                format!(
                    "It then fails its battle-shock test {} of the time, and has no OC.",
                    percent(&fails, 1)
                )
            });
            about.add_note(Topic::Weapons, format!("{name} is left {half} half strength{often}. {risk}"));
        }
        let ([ours, theirs], [won, lost, level]) =
            (names, [&attacker, &target, &neither].map(|it| percent(it, 0)));
        let advice =
            format!("{ours} holds the objective {won} of the time, {theirs} {lost}, and neither {level}.");
        Some(Self { advice, attacker, target, neither })
    }
}
