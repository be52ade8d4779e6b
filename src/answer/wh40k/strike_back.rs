//! The answer to a fight in which the target strikes back.

use num_rational::BigRational;
use num_traits::One;
use serde::Serialize;

use super::{Attack, Counted, SwitchOff};
use crate::answer::{About, Note, Topic};
use crate::dist::{Dist, as_text, difference, sum};
use crate::notation::figure::{amount, percent};
use crate::systems::wh40k::decide::Exchange;

/// What the attacker loses in a fight, and how that ends.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StrikeBack {
    /// Whether the fight is worth it, in a sentence.
    pub advice: String,
    /// The wounds that the attacker loses.
    pub damage: Dist,
    /// Its models that are slain.
    pub slain: Dist,
    /// The chance that all of them are.
    #[serde(serialize_with = "as_text")]
    pub destroyed: BigRational,
    /// The mean points of those, if it has points.
    #[serde(serialize_with = "as_text")]
    pub points_lost: Option<BigRational>,
    /// The same for the target.
    #[serde(serialize_with = "as_text")]
    pub points_removed: Option<BigRational>,
    /// The chance that the target is destroyed, and the attacker is not.
    #[serde(serialize_with = "as_text")]
    pub wins_clean: BigRational,
    /// The chance that neither is.
    #[serde(serialize_with = "as_text")]
    pub both_stand: BigRational,
    /// The chance that the attacker is, and the target is not.
    #[serde(serialize_with = "as_text")]
    pub wiped_out: BigRational,
    /// The chance that both are.
    #[serde(serialize_with = "as_text")]
    pub both_destroyed: BigRational,
    /// Whether Fights First lets the target begin.
    pub target_strikes_first: bool,
}

/// Adds the `exchange` to an `attack` that was worked out with nothing struck back.
pub(super) fn add(exchange: Exchange, attack: &mut Attack, about: &mut About) {
    let Exchange { blow, reply, target_strikes_first, both_destroyed, unhurt_reply, left_out, .. } = exchange;
    let (ours, theirs) = (about.attacker.name.clone(), about.target.name.clone());
    let policies = [
        "The attacker strikes first, and then what is left of the target, unless that has Fights First.",
        "What follows “with” holds for both sides, except “charged”.",
        "A unit keeps its special weapons longest, and a leader's go with the leader. Every model is taken to be in reach.",
    ];
    let first =
        target_strikes_first.then(|| format!("{theirs} has Fights First, and strikes before {ours}."));
    let texts = first.into_iter().chain(policies.map(String::from));
    about.notes.splice(0..0, texts.map(|text| Note::new(Topic::Policy, text)));

    for effect in left_out {
        let text = format!(
            "“{effect}” is not applied, as it has a condition. If that holds, put it after the unit's name without one."
        );
        about.add_note(Topic::Reading, text);
    }

    let (held, off) = unhurt_reply.abilities();
    let abilities = Counted::all(held);
    for Note { topic, text, .. } in super::notes(&unhurt_reply, &abilities) {
        about.add_note(
            topic,
            if topic == Topic::Weapons {
                format!("The target, striking back at full size: {text}")
            } else {
                text
            },
        );
    }
    let turned = |ability: Counted| Counted { defends: !ability.defends, ..ability };
    let off = off.iter().map(|name| SwitchOff::untried(name, &unhurt_reply));
    let off = off.map(|switch| SwitchOff { defends: !switch.defends, ..switch });
    about.add_abilities(abilities.into_iter().map(turned).collect(), off);

    let wins_clean = difference(&blow.destroyed, &both_destroyed);
    let mut back = StrikeBack {
        advice: String::new(),
        both_stand: difference(&BigRational::one(), &sum(&wins_clean, &reply.destroyed)),
        wiped_out: difference(&reply.destroyed, &both_destroyed),
        wins_clean,
        both_destroyed,
        damage: reply.damage,
        slain: reply.slain,
        destroyed: reply.destroyed,
        points_lost: reply.points,
        points_removed: blow.points,
        target_strikes_first,
    };
    back.advice = advice(&back, &blow.slain, &ours, &theirs);
    (attack.damage, attack.slain, attack.destroyed) = (blow.damage, Some(blow.slain), Some(blow.destroyed));
    if target_strikes_first {
        (attack.hazard, attack.points_removed_per_100) = (None, None);
    }
    attack.strike_back = Some(back);
}

/// It is judged by points, or without them by models.
fn advice(back: &StrikeBack, slain: &Dist, ours: &str, theirs: &str) -> String {
    let (won, lost, what) = match (&back.points_removed, &back.points_lost) {
        (Some(won), Some(lost)) => (won.clone(), lost.clone(), "points"),
        _ => (slain.mean(), back.slain.mean(), "models"),
    };
    let verdict = match won.cmp(&lost) {
        std::cmp::Ordering::Greater => "A good trade",
        std::cmp::Ordering::Equal => "An even trade",
        std::cmp::Ordering::Less => "A poor trade",
    };
    format!(
        "{verdict} for {ours}: on average it takes {} {what} from {theirs} and loses {}, with {} to win clean and {} to be wiped out.",
        amount(&won, 1),
        amount(&lost, 1),
        percent(&back.wins_clean, 0),
        percent(&back.destroyed, 0)
    )
}
