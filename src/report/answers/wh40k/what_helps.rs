//! What each common bonus would add to a matchup, worked out exactly like the matchup itself.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::Attack;
use crate::dist::difference;
use crate::error::Limits;
use crate::notation::joined;
use crate::report::figure::{amount, change, percent};
use crate::report::view::Table;
use crate::systems::wh40k::Rule;

struct Gain {
    damage: BigRational,
    destroyed: Option<BigRational>,
}

fn bonuses() -> [Rule; 14] {
    use Rule::*;
    [
        ToHit(1),
        ToWound(1),
        RerollHits,
        RerollHitOnes,
        RerollOneHit,
        RerollWounds,
        RerollWoundOnes,
        RerollOneWound,
        RerollDamage,
        Strength(1),
        ImproveAp(1),
        LethalHits,
        SustainedHits(1.into()),
        HalfRange,
    ]
}

pub(super) fn table(attack: &Attack, limits: &Limits, notes: &mut Vec<String>) -> Option<Table> {
    let before = attack.odds.damage().mean();
    let gain = |rules: &[Rule]| {
        let odds = rules
            .iter()
            .cloned()
            .fold(attack.matchup.clone(), |matchup, rule| matchup.with(rule))
            .resolve_within(attack.odds.edition(), limits)
            .ok()?;
        Some(Gain { damage: difference(&odds.damage().mean(), &before), destroyed: odds.destroyed() })
    };
    let (mut gains, mut useless, mut too_large) = (Vec::new(), Vec::new(), Vec::new());
    for rule in bonuses() {
        match gain(std::slice::from_ref(&rule)) {
            Some(gain) if gain.damage.is_zero() => useless.push(rule),
            Some(gain) => gains.push((rule, gain)),
            None => too_large.push(rule),
        }
    }
    gains.sort_by(|a, b| b.1.damage.cmp(&a.1.damage));
    notes.extend((!useless.is_empty()).then(|| format!("No gain from: {}.", joined(useless, ", "))));
    notes.extend(
        (!too_large.is_empty())
            .then(|| format!("Over the limit on work, so not tried: {}.", joined(too_large, ", "))),
    );

    let verdict = |what: &str, gain: &BigRational| {
        let pays = if gain.is_positive() { "pays" } else { "does not pay" };
        (!gain.is_zero()).then(|| format!("{what} {pays} ({} damage).", change(gain, |gain| amount(gain, 2))))
    };
    for (roll, reroll, fishing) in [
        ("hit", Rule::RerollHits, Rule::FishWithHitRerolls),
        ("wound", Rule::RerollWounds, Rule::FishWithWoundRerolls),
    ] {
        let as_it_is = gain(std::slice::from_ref(&fishing))
            .and_then(|gain| verdict(&format!("Fishing for critical {roll}s"), &gain.damage));
        let given_rerolls = || {
            let plain = &gains.iter().find(|gain| gain.0 == reroll)?.1;
            let extra = difference(&gain(&[reroll.clone(), fishing.clone()])?.damage, &plain.damage);
            verdict(&format!("Given {roll} re-rolls, fishing for criticals"), &extra)
                .filter(|_| extra.is_positive())
        };
        notes.extend(as_it_is.or_else(given_rerolls));
    }
    notes.extend(
        gain(&[Rule::DeclineLethalHits]).and_then(|gain| verdict("Declining Lethal Hits", &gain.damage)),
    );

    let row = |(rule, gain): &(Rule, Gain)| {
        [rule.to_string(), change(&gain.damage, |gain| amount(gain, 2))]
            .into_iter()
            .chain(gain.destroyed.iter().map(|chance| percent(chance, 1)))
            .collect()
    };
    let columns =
        &["What would help", "Damage", "Destroyed"][..2 + usize::from(attack.odds.target().can_die())];
    (!gains.is_empty()).then(|| Table::new("", columns, gains.iter().map(row).collect()))
}
