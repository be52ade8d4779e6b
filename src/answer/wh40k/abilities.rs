//! The abilities that counted in a matchup, and the switches that would have changed it.

use crate::answer::work::Work;
use crate::answer::{Counted, Extra, Note, SwitchOff, Topic};
use crate::dist::difference;
use crate::error::Result;
use crate::notation::joined;
use crate::systems::Name;
use crate::systems::wh40k::{AppliedAbility, MOST_COMBINATIONS, Matchup, Odds, Role, Search, Switch};

/// Each costs a whole matchup.
const MOST_TRIED: usize = 40;

impl Counted {
    /// The lines of one ability come as one.
    pub(super) fn all(held: Vec<AppliedAbility>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for AppliedAbility { name, role, unit, effects, was_chosen } in held {
            let (name, defends, unit) =
                (name.to_string(), role == Role::Target, unit.map(|unit| unit.to_string()));
            let effects: Vec<_> = effects.iter().map(ToString::to_string).collect();
            let is_same = |other: &&mut Self| {
                (&other.name, other.defends, &other.unit, other.chosen) == (&name, defends, &unit, was_chosen)
                    && (!was_chosen || other.effects == effects)
            };
            match all.iter_mut().find(is_same) {
                Some(same) => {
                    let new: Vec<_> = effects.into_iter().filter(|new| !same.effects.contains(new)).collect();
                    same.effects.extend(new);
                }
                None => all.push(Self { name, defends, unit, effects, chosen: was_chosen }),
            }
        }
        all
    }
}

impl SwitchOff {
    pub(super) fn untried(name: &Name, odds: &Odds) -> Self {
        let defends = odds.settled().is_some_and(|settled| settled.is_defensive(name));
        Self { name: name.to_string(), defends, damage: Extra::Absent, destroyed: None }
    }

    /// Each by itself, with the greatest gain first.
    pub(super) fn tried(matchup: &Matchup, odds: &Odds, work: &Work) -> Result<Vec<Self>> {
        let (mut tried, mut over_limit) = (Vec::new(), Vec::new());
        let names = odds.settled().map(|settled| settled.switches_off()).unwrap_or_default();
        for (index, name) in names.iter().enumerate() {
            let mut switched = matchup.clone();
            switched.switches.add(Switch::On(name.clone()));
            let after = match index {
                ..MOST_TRIED => work.extra(|budget| switched.resolve_unless_like(odds, budget))?.found(),
                _ => None,
            };
            match after {
                Some(Some(after)) if after.damage() != odds.damage() => {
                    tried.push((
                        difference(&after.damage().mean(), &odds.damage().mean()),
                        name,
                        after.destroyed(),
                    ));
                }
                Some(_) => {}
                None => over_limit.push(Self { damage: Extra::OverLimit, ..Self::untried(name, odds) }),
            }
        }
        tried.sort_by(|a, b| b.0.cmp(&a.0));
        let found = |(damage, name, destroyed)| Self {
            damage: Extra::Found(damage),
            destroyed,
            ..Self::untried(name, odds)
        };
        Ok(tried.into_iter().map(found).chain(over_limit).collect())
    }
}

/// What was picked, and how.
pub(super) fn notes(odds: &Odds, counted: &[Counted]) -> Vec<Note> {
    let mut notes = Vec::new();
    let policy = match odds.settled().map(|settled| settled.search) {
        Some(Search::EveryCombination) => Some(
            "Of an ability's choices, an attacker takes what removes most wounds, and then the target what loses fewest.".into(),
        ),
        Some(Search::InTurn) => Some(format!(
            "The abilities' choices have over {MOST_COMBINATIONS} combinations, so each is made in turn, and another set may be better."
        )),
        _ => None,
    };
    notes.extend(policy.map(|text| Note::new(Topic::Policy, text)));
    for ability in counted.iter().filter(|ability| ability.chosen) {
        let picked = format!("[{}] for {}", joined(&ability.effects, ", "), ability.name);
        notes.push(if ability.defends {
            Note::new(Topic::Weapons, format!("The target picks {picked}."))
        } else {
            Note::of_pick(picked)
        });
    }
    notes
}
