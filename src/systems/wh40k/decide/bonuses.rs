//! What a plan hands out: stratagems, gifts for one unit, and marks.

use crate::error::{Error, Result, beyond};
use crate::systems::Name;
use crate::systems::wh40k::abilities::offer::reaching;
use crate::systems::wh40k::{
    Ability, COMMAND_RE_ROLL, Condition, Edition, Effect, Limit, Matchup, Part, Side, Start, Switch, Tag,
};

/// A set of bonuses, by their places.
pub(super) type Held = u64;

/// The Command Points, and then the uses of each stratagem, gift and mark.
pub(super) type Amounts = [u8; SUPPLIES];

pub(super) const SUPPLIES: usize = 32;

/// Of units that give the same thing.
const MOST_GIVERS: usize = 20;

#[derive(Clone)]
pub(crate) struct Bonus {
    pub name: Name,
    pub limit: Limit,
    /// Command Re-roll is a bonus for each kind of roll.
    pub roll: Option<Effect>,
    /// Its place among the [`Amounts`].
    supply: usize,
    /// One that the question names is paid for already.
    cost: u8,
    /// The attackers that may have it, or for a mark, the targets.
    pub(super) holders: Vec<usize>,
    /// Whether the question has put it on its one holder.
    is_placed: bool,
}

#[derive(Default)]
pub(crate) struct Bonuses {
    pub(super) all: Vec<Bonus>,
    /// What there is to hand out.
    pub(super) amounts: Amounts,
    /// Every option with a limit. Each is off wherever it is not held.
    pub limited: Vec<Name>,
    has_one_stratagem_each: bool,
}

pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    (0..u64::BITS as usize).filter(move |place| set >> place & 1 == 1)
}

fn has_on_its_name(side: &Side, name: &Name) -> bool {
    side.switches().any(|switch| matches!(switch, Switch::On(own) if own == name))
}

impl Bonuses {
    /// There is a matchup `against` each target.
    pub(super) fn new(against: &[Matchup], edition: Edition) -> Result<Self> {
        let (first, mut lines) = (&against[0], Vec::<&Ability>::new());
        for line in first.attackers.iter().flat_map(Side::abilities).chain(first.stratagems.iter()) {
            if line.limit.is_some() && lines.iter().all(|known| known.name != line.name) {
                lines.push(line);
            }
        }
        let limited = lines.iter().map(|line| line.name.clone()).collect();
        let mut bonuses =
            Self { limited, has_one_stratagem_each: edition == Edition::Eleventh, ..Self::default() };
        let mut owed = 0;
        for line in lines {
            owed += bonuses.add(line, against)?;
        }
        if let Some(points) = first.switches.command_points() {
            let too_dear = || {
                Error::invalid(format!(
                    "the stratagems that are named cost {owed} CP, and there are {points}"
                ))
            };
            bonuses.amounts[0] = u64::from(points).checked_sub(owed).ok_or_else(too_dear)? as u8;
        }
        match (0..first.attackers.len()).find(|&attacker| !bonuses.go_together(bonuses.least(attacker))) {
            Some(attacker) => {
                Err(Error::invalid(format!("`{}` has two stratagems", first.attackers[attacker]))
                    .help("in 11th edition, a unit takes one in a phase"))
            }
            None => Ok(bonuses),
        }
    }

    /// It gives the Command Points that are paid for it beforehand.
    fn add(&mut self, line: &Ability, against: &[Matchup]) -> Result<u64> {
        let (first, name, Some(limit)) = (&against[0], &line.name, line.limit) else { return Ok(0) };
        let marked =
            Vec::from_iter((0..against.len()).filter(|&target| against[target].is_marked_with(name)));
        let mut holders = Vec::from_iter(0..first.attackers.len());
        holders.retain(|&attacker| may_use(first, &first.attackers[attacker], name, !marked.is_empty()));
        if holders.is_empty() {
            return Ok(0);
        }
        let is_named = |attacker: &usize| has_on_its_name(&first.attackers[*attacker], name);
        let placed =
            if limit.is_on_a_target() { marked } else { holders.iter().copied().filter(is_named).collect() };
        let (is_placed, is_paid) = (placed.len() == 1, !placed.is_empty() || first.switches.name(name));
        if !placed.is_empty() {
            holders = placed;
        } else if limit.is_on_a_target() {
            holders = (0..against.len()).collect();
        }
        let givers = first.attackers.iter().flat_map(Side::units);
        let givers = givers.filter(|giver| giver.unit.abilities.iter().any(|own| own.name == *name)).count();
        let supply = self.all.last().map_or(1, |last| last.supply + 1);
        beyond("stratagems, gifts and marks in a plan", supply as u64, SUPPLIES as u64 - 1)?;
        let (price, copies) =
            limit.command_points().map_or((0, givers.clamp(1, MOST_GIVERS)), |cost| (cost, 1));
        self.amounts[supply] = copies.min(holders.len()) as u8;

        let cost = if is_paid { 0 } else { price };
        let bonus = Bonus { name: name.clone(), limit, roll: None, supply, cost, holders, is_placed };
        if *name == Name::new(COMMAND_RE_ROLL)
            && first.stratagems.contains(line)
            && line.effects().count() <= 4
        {
            self.all.extend(line.effects().map(|roll| Bonus { roll: Some(roll.clone()), ..bonus.clone() }));
        } else {
            self.all.push(bonus);
        }
        Ok((price - cost).into())
    }

    fn where_it_is(&self, test: impl Fn(&Bonus) -> bool) -> Held {
        self.all.iter().enumerate().filter(|(_, bonus)| test(bonus)).map(|(place, _)| 1 << place).sum()
    }

    /// Those that go on targets. Each must be placed.
    pub(super) fn marks(&self) -> Held {
        self.where_it_is(|bonus| bonus.limit.is_on_a_target())
    }

    /// Adds what one attacker or one target has `held` to the amounts that are `used`.
    pub(super) fn count(&self, held: Held, used: &mut Amounts) {
        for bonus in members(held).map(|place| &self.all[place]) {
            used[0] = used[0].saturating_add(bonus.cost);
            used[bonus.supply] += 1;
        }
    }

    pub(super) fn supply(&self, bonus: usize) -> usize {
        self.all[bonus].supply
    }

    pub(super) fn cost(&self, bonus: usize) -> u8 {
        self.all[bonus].cost
    }

    /// What it would cost to use every stratagem.
    pub(super) fn cost_of_all(&self) -> u64 {
        self.all.chunk_by(|a, b| a.supply == b.supply).map(|kinds| u64::from(kinds[0].cost)).sum()
    }

    /// Whether one attacker can have all of these.
    pub(super) fn go_together(&self, held: Held) -> bool {
        let stratagems = members(held).filter(|&place| self.all[place].limit.command_points().is_some());
        let supplies = Vec::from_iter(members(held).map(|place| self.all[place].supply));
        supplies.windows(2).all(|pair| pair[0] != pair[1])
            && (!self.has_one_stratagem_each || stratagems.count() < 2)
    }

    /// What the question has put on an `attacker`. Command Re-roll is for its first kind of roll.
    pub(super) fn least(&self, attacker: usize) -> Held {
        let own = self.where_it_is(|it| it.is_placed && it.holders == [attacker]) & !self.marks();
        let is_first = |&place: &usize| place == 0 || self.supply(place - 1) != self.supply(place);
        members(own).filter(is_first).map(|place| 1 << place).sum()
    }

    /// Every set that an `attacker` can have with these `points`, each after its subsets. `None` past the `most`.
    pub(super) fn options(&self, attacker: usize, points: u8, most: usize) -> Option<Vec<Held>> {
        let own = self.where_it_is(|bonus| bonus.holders.contains(&attacker)) & !self.marks();
        let cost = |held| members(held).map(|place| u64::from(self.cost(place))).sum::<u64>();
        let mut sets = subsets(own, most, |held| self.go_together(held) && cost(held) <= u64::from(points))?;
        let has = |held, owed| members(held).any(|place| self.supply(place) == self.supply(owed));
        sets.retain(|&held| members(self.least(attacker)).all(|owed| has(held, owed)));
        Some(sets)
    }

    /// The same for the marks of a `target`.
    pub(super) fn markings(&self, target: usize, most: usize) -> Option<Vec<Held>> {
        subsets(self.where_it_is(|bonus| bonus.holders.contains(&target)) & self.marks(), most, |_| true)
    }

    /// Gives the one attacker of a `matchup` what is `held`, and nothing else that has a limit.
    pub(super) fn give(&self, held: Held, matchup: &mut Matchup) {
        let held = || members(held).map(|place| &self.all[place]);
        let switch = |name: &Name| {
            if held().any(|bonus| bonus.name == *name) {
                Switch::On(name.clone())
            } else {
                Switch::Off(name.clone())
            }
        };
        match matchup.attackers[0].parts.iter_mut().find(|part| matches!(part, Part::Unit(_))) {
            Some(Part::Unit(deployed)) => deployed.switches.extend(self.limited.iter().map(switch)),
            _ => matchup.switches.extend(self.limited.iter().map(switch)),
        }
        for Bonus { name, roll, .. } in held() {
            let Some(roll) = roll else { continue };
            let mut lines = matchup.stratagems.to_vec();
            for clause in
                lines.iter_mut().filter(|line| line.name == *name).flat_map(|line| &mut line.clauses)
            {
                clause.choices = vec![vec![roll.clone()]];
            }
            matchup.stratagems = lines.into();
        }
    }
}

/// Those that `are_allowed`, where no set is if a part of it is not. `None` past the `most`.
fn subsets(whole: Held, most: usize, are_allowed: impl Fn(Held) -> bool) -> Option<Vec<Held>> {
    let mut sets = vec![0];
    for place in members(whole) {
        let larger: Vec<_> =
            sets.iter().map(|set| set | 1 << place).filter(|&set| are_allowed(set)).collect();
        sets.extend(larger);
        if sets.len() > most {
            return None;
        }
    }
    Some(sets)
}

/// Whether a plan may give an attacker the option of this `name`, and that could change its attacks.
fn may_use(matchup: &Matchup, side: &Side, name: &Name, is_on_a_target: bool) -> bool {
    let switches = matchup.switches_of(side);
    let mut with_it = switches.clone();
    with_it.add(Switch::On(name.clone()));
    let helps = |effect: &Effect| {
        let mut effect = effect.clone();
        with_it.apply(&mut effect);
        !effect.rule.is_defence()
            && side.phases().into_iter().any(|phase| effect.can_count_in(phase))
            && !effect.conditions.iter().any(|condition| matches!(condition, Condition::Switch(_)))
    };
    let is_offered = |line: &Ability| {
        let is_usual = matches!(line.tag, None | Some(Tag::AsPlayed));
        match line.limit {
            Some(Limit::Stratagem(_)) => {
                switches.name(name) || (is_usual && switches.command_points().is_some())
            }
            Some(Limit::OneUnit) => switches.have_on(line) || line.tag == Some(Tag::AsPlayed),
            Some(Limit::OneTarget) => switches.have_on(line) || is_on_a_target,
            Some(Limit::Mark) => switches.have_on(line) || is_on_a_target || is_usual,
            None => false,
        }
    };
    !switches.leave_out(name)
        && reaching(side, &matchup.stratagems).into_iter().any(|(line, clause, _)| {
            line.name == *name
                && line.start == Start::Off
                && is_offered(line)
                && clause.choices.iter().flatten().any(helps)
        })
}
