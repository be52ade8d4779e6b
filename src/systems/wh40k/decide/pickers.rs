//! Whoever picks a target: the attackers of a question, or with split fire their weapon lines.

use std::sync::Arc;

use crate::error::{Budget, Result};
use crate::systems::wh40k::abilities::settle::settle;
use crate::systems::wh40k::{Edition, Matchup, Part, Side, Weapon};

/// An attacker, or one weapon line of an attacker.
#[derive(Clone)]
pub(crate) struct Picker {
    /// Its place among the attackers of the question.
    pub attacker: usize,
    /// This is `None` for the whole of that attacker.
    pub line: Option<WeaponLine>,
}

#[derive(Clone)]
pub(crate) struct WeaponLine {
    part: usize,
    /// Its place among the weapons of that part.
    choice: usize,
    pub first_weapon: Weapon,
}

#[derive(Clone)]
pub(crate) struct Pickers(pub Vec<Picker>);

impl Pickers {
    pub fn whole(attackers: impl Iterator<Item = usize>) -> Self {
        Self(attackers.map(|attacker| Picker { attacker, line: None }).collect())
    }

    pub(super) fn in_lines(&self, sides: &[Side]) -> Self {
        let lines = |&Picker { attacker, .. }: &Picker| {
            weapon_lines(&sides[attacker]).into_iter().map(move |line| Picker { attacker, line: Some(line) })
        };
        Self(self.0.iter().flat_map(lines).collect())
    }

    pub(super) fn are_together(&self, one: usize, other: usize) -> bool {
        self.0[one].attacker == self.0[other].attacker
    }

    /// Parts some `pickers`, which are in order, by their attacker. Each part attacks together, as Blast needs.
    pub(super) fn by_attacker<'a>(&self, pickers: &'a [usize]) -> impl Iterator<Item = &'a [usize]> {
        pickers.chunk_by(|&one, &other| self.are_together(one, other))
    }

    /// A matchup that is `as_written` for a `volley`, with plain effects. What a unit has once goes with its first line.
    pub(super) fn settled(
        &self,
        volley: &[usize],
        as_written: Matchup,
        edition: Edition,
        budget: &Budget,
    ) -> Result<Matchup> {
        // Choices are so made against the fresh target.
        let mut plain = settle(&as_written, edition, budget)?.map_or(as_written, |settled| settled.matchup);
        if volley[0] > 0 && self.are_together(volley[0] - 1, volley[0]) {
            drop_what_works_once(&mut plain);
        }
        Ok(plain)
    }

    /// The `matchup` with no attack but that of one `volley`.
    pub(super) fn as_written(&self, volley: &[usize], matchup: &Matchup) -> Matchup {
        let side = &matchup.attackers[self.0[volley[0]].attacker];
        let lines: Vec<_> = volley.iter().filter_map(|&picker| self.0[picker].line.as_ref()).collect();
        let side = if lines.is_empty() { side.clone() } else { with_only_lines(side, &lines) };
        matchup.with_sides(vec![side], matchup.target.clone())
    }
}

fn weapon_lines(whole: &Side) -> Vec<WeaponLine> {
    let (phase, mut lines) = (whole.phase_in_use(), Vec::new());
    for (part, held) in whole.parts.iter().enumerate() {
        let firsts: Vec<_> = match held {
            Part::Unit(deployed) => (deployed.unit.weapons.iter())
                .map(|choice| choice.0.iter().flatten().find(|weapon| weapon.phase == phase))
                .collect(),
            Part::Weapon(weapon) => vec![Some(weapon)],
            Part::Model(_) => Vec::new(),
        };
        let line = |(choice, first): (usize, Option<&Weapon>)| {
            Some(WeaponLine { part, choice, first_weapon: first?.clone() })
        };
        lines.extend(firsts.into_iter().enumerate().filter_map(line));
    }
    lines
}

fn with_only_lines(whole: &Side, lines: &[&WeaponLine]) -> Side {
    let has = |part, choice| lines.iter().any(|line| (line.part, line.choice) == (part, choice));
    let (mut side, mut parts) = (whole.clone().during(whole.phase_in_use()), 0..);
    side.parts.retain_mut(|held| match (held, parts.next().unwrap_or_default()) {
        (Part::Unit(deployed), part) => {
            let mut choices = 0..;
            Arc::make_mut(&mut deployed.unit)
                .weapons
                .retain(|_| choices.next().is_some_and(|at| has(part, at)));
            true
        }
        (_, part) => has(part, 0),
    });
    side
}

fn drop_what_works_once(matchup: &mut Matchup) {
    let side = &mut matchup.attackers[0];
    let mut lists = vec![&mut matchup.effects, &mut side.effects];
    for part in &mut side.parts {
        if let Part::Unit(deployed) = part {
            let unit = Arc::make_mut(&mut deployed.unit);
            lists.extend([&mut deployed.effects, &mut unit.effects, &mut unit.grants, &mut unit.shares]);
        }
    }
    lists.into_iter().for_each(|effects| effects.retain(|effect| !effect.rule.is_once_for_the_unit()));
}
