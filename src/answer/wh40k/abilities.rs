//! The abilities that counted in a matchup, and the switches that would have changed it.

use crate::answer::work::Work;
use crate::answer::{About, Counted, Extra, Note, SwitchOff, Topic};
use crate::dist::difference;
use crate::error::Result;
use crate::notation::joined;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{AppliedAbility, MOST_COMBINATIONS, Matchup, Odds, Role, Search, Switch, Tag};

/// Each costs a whole matchup.
const MOST_TRIED: usize = 40;

pub(crate) const AS_PLAYED_ASSUMES: &str = "“As played” assumes that each aura is in range, and that a bonus for one \
    unit or a mark on one target goes to this matchup. Of options that exclude each other, it takes the best.";

impl Counted {
    /// The lines of one ability come as one.
    pub(super) fn all(held: Vec<AppliedAbility>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for AppliedAbility { name, role, unit, effects, was_chosen, tag } in held {
            let (name, defends, unit) =
                (name.to_string(), role == Role::Target, unit.map(|unit| unit.to_string()));
            let effects: Vec<_> = effects.iter().map(ToString::to_string).collect();
            let (as_played, unchecked) = (tag == Some(Tag::AsPlayed), tag == Some(Tag::Unchecked));
            let is_same = |other: &&mut Self| {
                (&other.name, other.defends, &other.unit, other.chosen) == (&name, defends, &unit, was_chosen)
                    && (other.as_played, other.unchecked) == (as_played, unchecked)
                    && (!was_chosen || other.effects == effects)
            };
            match all.iter_mut().find(is_same) {
                Some(same) => {
                    let new: Vec<_> = effects.into_iter().filter(|new| !same.effects.contains(new)).collect();
                    same.effects.extend(new);
                }
                None => {
                    all.push(Self { name, defends, unit, effects, chosen: was_chosen, as_played, unchecked })
                }
            }
        }
        all
    }
}

impl SwitchOff {
    pub(super) fn untried(name: &Name, odds: &Odds) -> Self {
        let defends = odds.settled().is_some_and(|settled| settled.is_defensive(name));
        let has = |tag| odds.settled().is_some_and(|settled| settled.waits_with(name, tag));
        let (as_played, unchecked) = (has(Tag::AsPlayed), has(Tag::Unchecked));
        let command_points = odds.settled().and_then(|settled| settled.command_points(name));
        let (name, damage) = (name.to_string(), Extra::Absent);
        Self { name, defends, as_played, unchecked, command_points, damage, destroyed: None }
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
        tried.order_by(|a, b| b.0.cmp(&a.0));
        let found = |(damage, name, destroyed)| Self {
            damage: Extra::Found(damage),
            destroyed,
            ..Self::untried(name, odds)
        };
        Ok(tried.into_iter().map(found).chain(over_limit).collect())
    }
}

/// For several attacks in one answer, which `as played` treats as though each were the only one.
pub(super) fn note_shared_gifts(about: &mut About) {
    if about.abilities.iter().any(|ability| ability.as_played) {
        let text = "Here every attack has what “as played” gives, which one turn may not allow. \
            Leave out with “without” what is for one unit or one target.";
        about.add_note(Topic::Situation, text.into());
    }
}

/// What was assumed, what was picked, and how.
pub(super) fn notes(odds: &Odds, counted: &[Counted]) -> Vec<Note> {
    let mut notes = Vec::new();
    if counted.iter().any(|ability| ability.as_played) {
        notes.push(Note::new(Topic::Situation, AS_PLAYED_ASSUMES));
    }
    for Counted { name, .. } in counted.iter().filter(|ability| ability.unchecked) {
        let text = format!("{name} is unchecked: its effects may differ from its rule.");
        if notes.iter().all(|note| note.text != text) {
            notes.push(Note::new(Topic::Reading, text));
        }
    }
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
