//! A stratagem: its effect, with what its other labelled parts say of the phase and of the unit.

use super::change::Side;
use super::conditions::{Fact, qualities};
use super::grant::Grant;
use super::holders::Holders;
use super::markup::words_of;
use super::party::Who;
use super::reading::Owner;
use super::scope::{Scope, Setting, condition};
use super::words::{mentions, starts, tails};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Phase, Reach, Rule};

pub(super) struct Stratagem<'a> {
    pub effect: &'a str,
    owner: Owner,
    /// The units that it can be used on. `None` if they are not understood.
    holders: Option<Holders>,
    /// What must be true of the unit.
    facts: Vec<Fact>,
    /// The phase that it is used in, until a sentence says that it lasts for longer.
    phase: Option<Phase>,
    /// Whose attacks it is used for.
    side: Side,
    is_on_an_enemy: bool,
    is_after_attacks: bool,
}

/// The text before a label and after it. A label has a colon, or a line of its own.
fn cut<'a>(text: &'a str, label: &str) -> Option<(&'a str, &'a str)> {
    const MARKUP: [char; 6] = ['*', '^', '_', ' ', '\u{a0}', '\t'];
    for (at, _) in text.to_ascii_lowercase().match_indices(label) {
        let (before, after) = (&text[..at], text[at + label.len()..].trim_start_matches(MARKUP));
        if before.ends_with(char::is_alphabetic) {
            continue;
        }
        if let Some(rest) = after.strip_prefix(':') {
            return Some((before, rest));
        }
        let line = before.trim_end_matches(MARKUP);
        if (line.is_empty() || line.ends_with(['\n', '\r'])) && after.starts_with(['\n', '\r']) {
            return Some((before, after));
        }
    }
    None
}

fn phase(when: &str) -> Option<Phase> {
    match (mentions(when, "shooting phase|or"), mentions(when, "fight phase|or")) {
        _ if mentions(when, "your charge phase") => Some(Phase::Melee),
        (true, false) => Some(Phase::Shooting),
        (false, true) => Some(Phase::Melee),
        _ => None,
    }
}

/// What the `words` say that our unit has done, or how it stands.
fn facts(words: &str) -> Vec<Fact> {
    let mut found = Vec::new();
    for rest in tails(words).take_while(|rest| !starts(rest, "enemy|.")) {
        if starts(rest, "ends|ended a charge move") {
            found.push(Fact::Did(Rule::Charged));
        } else if let (true, Ok((_, facts))) = (starts(rest, "that"), qualities(rest)) {
            found.extend(facts.into_iter().filter(|fact| matches!(fact, Fact::Did(_) | Fact::State(_))));
        }
    }
    found
}

impl<'a> Stratagem<'a> {
    /// `None` if the text has no such labels. What stands before the first is its name, its cost or its story.
    pub fn read(text: &'a str, owner: Owner) -> Option<Self> {
        let (head, rest) = cut(text, "effect")?;
        let effect =
            cut(rest, "restrictions").or(cut(rest, "restriction")).map_or(rest, |(effect, _)| effect);
        let (first, target) = cut(head, "target").unwrap_or((head, ""));
        let when = match cut(first, "when") {
            Some((_, when)) => words_of(when),
            None if words_of(first).is_empty() && !target.is_empty() => String::new(),
            None => return None,
        };
        let target = words_of(target);
        // "That unit" is the one that WHEN names, and there more is said of it.
        let points_back = starts(&target, "that") && !mentions(&target, "enemy|one");
        let named = if points_back { Holders::first_in(&when) } else { None };
        let holders = if target.is_empty() {
            Some(Holders::default())
        } else {
            named.or_else(|| Holders::listed(&target))
        };
        let is_reply = mentions(&when, "opponent|destroyed|suffers|allocated|allocate")
            || mentions(&when, "when|after an enemy");
        Some(Self {
            effect,
            owner,
            holders,
            facts: [facts(&when), facts(&target)].concat(),
            phase: phase(&when),
            side: if is_reply { Side::Theirs } else { Side::Ours },
            is_on_an_enemy: starts(&target, "that|one enemy"),
            is_after_attacks: mentions(&when, "has shot|fought|finished|attacked")
                || mentions(&when, "end of"),
        })
    }

    /// Gives the scope of a sentence of the effect what the other parts have said.
    pub fn frame(&mut self, scope: &mut Scope, words: &str) {
        let lasts_the_turn = mentions(words, "until the? end of the|your|this turn");
        if mentions(words, "next|battle") && mentions(words, "until")
            || lasts_the_turn && self.phase == Some(Phase::Shooting)
        {
            self.phase = None;
        }
        scope.phase = scope.phase.or(self.phase);
        scope.is_reaction |= self.side == Side::Theirs;
        scope.is_after_attacks |= self.is_after_attacks && self.side == Side::Ours;
        scope.name_first(&if self.is_on_an_enemy { Who::Enemy } else { Who::Unit }.into());
        // "Those attacks" are the ones that it is used for.
        if scope.weapons.is_none() && mentions(words, "those attacks") && !mentions(words, "each_time") {
            scope.weapons = Some(Setting {
                side: self.side,
                ours: Who::Unit.into(),
                conditions: Vec::new(),
                is_option: false,
            });
        }
    }

    /// Gives a grant to the units that it can be used on, and says whether those are known.
    /// Written under a unit, it is that unit's.
    pub fn hand_over(&self, grant: &mut Grant, keywords: &[Name]) -> bool {
        let is_own = !matches!(grant.reach, Reach::Army(_) | Reach::RestOfArmy(_));
        self.limit(grant, is_own);
        match (&self.holders, &grant.reach) {
            _ if self.owner == Owner::Unit => {}
            (_, Reach::Army(test) | Reach::RestOfArmy(test)) => grant.reach = Reach::Army(test.clone()),
            (Some(holders), _) => holders.receive(grant, keywords),
            (None, _) => return false,
        }
        grant.effect().is_some()
    }

    /// Adds the conditions under which it can be used, where the grant can wait for them.
    fn limit(&self, grant: &mut Grant, is_own: bool) {
        let facts = if is_own { &self.facts[..] } else { &[] };
        let of_unit = facts.iter().filter_map(|fact| condition(fact, Side::Ours, grant.side));
        // No attack comes after the Fight phase, so "until the end of the turn" means that phase.
        let in_melee = self.phase.filter(|phase| *phase == Phase::Melee).map(Condition::Phase);
        for condition in of_unit.chain(in_melee).collect::<Vec<_>>() {
            let is_said = |other: &Condition| {
                *other == condition
                    || matches!((other, &condition), (Condition::Phase(_), Condition::Phase(_)))
            };
            if !grant.conditions.iter().any(is_said) && grant.can_wait_for(&condition) {
                grant.conditions.push(condition);
            }
        }
    }
}
