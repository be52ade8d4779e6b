//! The abilities that reach the sides of one matchup, with its switches applied.

use std::cell::OnceCell;

use super::copies::{Reaching, without_copies};
use super::slot::{Role, Slot, effect_lists, forget_abilities, name_weapons};
use super::switched::{attackers_switches, common_switches, targets_switches};
use crate::systems::Name;
use crate::systems::wh40k::{
    Ability, Clause, Condition, Effect, Limit, Matchup, Model, Part, Phase, Reach, Side, Switches, Tag, Test,
};

/// A clause that reaches a side.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub name: Name,
    pub role: Role,
    pub slot: Slot,
    /// Only the choices that differ in this matchup are kept.
    pub choices: Vec<Vec<Effect>>,
    /// Whether its player picks, even if only one of the choices is left.
    pub is_choice: bool,
    /// It is `AsPlayed` only while that switch is on.
    pub tag: Option<Tag>,
}

/// An effect that one more switch would let through.
#[derive(Clone, Debug)]
pub(crate) struct Waiting {
    pub switch: Name,
    pub role: Role,
    pub slot: Slot,
    pub effect: Effect,
    /// These two are those of the option whose switch it is.
    pub tag: Option<Tag>,
    pub limit: Option<Limit>,
}

#[derive(Default)]
pub(crate) struct Offers {
    /// The attackers' in turn, and then the target's.
    pub all: Vec<Offer>,
    pub waiting: Vec<Waiting>,
}

/// One side, as its abilities see it.
struct Receiver {
    role: Role,
    switches: Switches,
    /// The phases of the attacks that it makes or faces.
    phases: Vec<Phase>,
    models: OnceCell<Vec<Model>>,
}

impl Offers {
    /// Applies the switches to what is written in `matchup`, and takes its abilities out of it.
    pub fn take_from(matchup: &mut Matchup) -> Self {
        let mut receivers = Vec::new();
        for (turn, side) in matchup.attackers.iter().enumerate() {
            let switches = attackers_switches(matchup, side);
            receivers.push(Receiver::new(Role::Attacker(turn), switches, side.phases()));
        }
        let phases =
            Phase::BOTH.into_iter().filter(|phase| receivers.iter().any(|each| each.phases.contains(phase)));
        let target = Receiver::new(Role::Target, targets_switches(matchup), phases.collect());

        let (mut offers, common) = (Self::default(), common_switches(matchup));
        for effect in &mut matchup.effects {
            let switches = if effect.rule.is_defence() { &target.switches } else { &common };
            switches.apply(effect);
            offers.note_waiting(effect, Role::Target, Slot::Whole, switches, None);
        }
        let for_any_attacker: Vec<_> =
            matchup.effects.extract_if(.., |effect| has_chosen_weapon(effect)).collect();
        let stratagems = std::mem::take(&mut matchup.stratagems);
        for receiver in receivers.iter().chain([&target]) {
            let side = matchup.side_mut(receiver.role);
            side.effects.extend(for_any_attacker.iter().cloned());
            offers.written(side, receiver);
            for (ability, clause, slot) in reaching(&side.clone(), &stratagems) {
                offers.add(ability, clause, slot, side, receiver);
            }
            forget_abilities(side);
        }
        matchup.switches = Switches::default();
        offers
    }

    /// Effects outside abilities can wait for a switch, or for a weapon to be chosen.
    fn written(&mut self, side: &mut Side, receiver: &Receiver) {
        let mut on_chosen_weapons = Vec::new();
        for (slot, effects) in effect_lists(side) {
            for effect in effects.iter_mut() {
                receiver.switches.apply(effect);
                if receiver.is_concerned_by(effect) {
                    self.note_waiting(effect, receiver.role, slot, &receiver.switches, None);
                }
            }
            let chosen: Vec<_> = effects.extract_if(.., |effect| has_chosen_weapon(effect)).collect();
            on_chosen_weapons.extend((!chosen.is_empty()).then_some((slot, chosen)));
        }
        for (slot, effects) in on_chosen_weapons {
            self.offer(Name::new("Chosen weapon"), None, vec![effects], slot, side, receiver);
        }
    }

    fn add(&mut self, ability: &Ability, clause: &Clause, slot: Slot, side: &mut Side, receiver: &Receiver) {
        // Most lines are options that are off, and are for the other phase or the other side.
        let is_idle = || {
            !receiver.switches.have_on(ability)
                && !clause.choices.iter().flatten().any(|it| receiver.is_concerned_by(it))
        };
        if receiver.switches.leave_out(&ability.name) || is_idle() {
            return;
        }
        let mut choices = clause.choices.clone();
        let while_it_lasts = match &clause.reach {
            Reach::Army(Some(test)) | Reach::RestOfArmy(Some(test))
                if receiver.role == Role::Target && receiver.may_come_to_fail(test, side) =>
            {
                Some(test)
            }
            _ => None,
        };
        for effect in choices.iter_mut().flatten() {
            for condition in &mut effect.conditions {
                if let (Condition::On(models), Some(part)) = (condition, slot.part()) {
                    models.written_in(&side.parts[part].unit().name);
                }
            }
            if !effect.is_fixed() && !effect.rule.is_about_striking() {
                effect.conditions.extend(while_it_lasts.cloned().map(Condition::Target));
            }
            receiver.switches.apply(effect);
            if !receiver.switches.have_on(ability) {
                effect.conditions.push(Condition::when(ability.name.clone()));
            }
            if receiver.is_concerned_by(effect) {
                self.note_waiting(effect, receiver.role, slot, &receiver.switches, Some(ability));
            }
        }
        let tag = ability.tag.filter(|&tag| tag == Tag::Unchecked || receiver.switches.play(ability));
        self.offer(ability.name.clone(), tag, choices, slot, side, receiver);
    }

    fn offer(
        &mut self,
        name: Name,
        tag: Option<Tag>,
        written: Vec<Vec<Effect>>,
        slot: Slot,
        side: &mut Side,
        receiver: &Receiver,
    ) {
        let is_off = |condition: &Condition| matches!(condition, Condition::Switch(_));
        let (mut choices, mut is_choice) = (Vec::<Vec<Effect>>::new(), written.len() > 1);
        for mut effects in written {
            effects.retain(|effect| !effect.conditions.iter().any(is_off));
            let mut ways = vec![effects];
            if receiver.role != Role::Target && ways[0].iter().any(has_chosen_weapon) {
                let weapons = name_weapons(side, slot);
                ways = weapons.iter().map(|weapon| on_weapon(&ways[0], weapon)).collect();
                is_choice = true;
            }
            for way in ways {
                if !choices.iter().any(|other| receiver.concerning(other).eq(receiver.concerning(&way))) {
                    choices.push(way);
                }
            }
        }
        if choices.iter().any(|effects| !effects.is_empty()) {
            self.all.push(Offer { name, role: receiver.role, slot, choices, is_choice, tag });
        }
    }

    fn note_waiting(
        &mut self,
        effect: &Effect,
        role: Role,
        slot: Slot,
        switches: &Switches,
        line: Option<&Ability>,
    ) {
        let all: Vec<_> = effect.conditions.iter().filter_map(Condition::switch).collect();
        let is_needed = |name: &Name| matches!(Condition::when(name.clone()), Condition::Switch(_));
        for switch in all.iter().filter(|switch| !switches.leave_out(switch)) {
            if all.iter().all(|other| other == switch || !is_needed(other)) {
                let own = line.filter(|line| line.name == *switch);
                let (tag, limit) = own.map_or((None, None), |line| (line.tag, line.limit));
                self.waiting.push(Waiting {
                    switch: switch.clone(),
                    role,
                    slot,
                    effect: effect.clone(),
                    tag,
                    limit,
                });
            }
        }
    }
}

impl Receiver {
    fn new(role: Role, switches: Switches, phases: Vec<Phase>) -> Self {
        Self { role, switches, phases, models: OnceCell::new() }
    }

    /// Whether its `side`, which passes a `test` of keywords, could fail it once some models are dead.
    fn may_come_to_fail(&self, test: &Test, side: &Side) -> bool {
        !self.models.get_or_init(|| side.living_models()).iter().all(|model| test.passes(&model.keywords))
    }

    fn is_concerned_by(&self, effect: &Effect) -> bool {
        effect.rule.is_defence() == (self.role == Role::Target)
            && self.phases.iter().any(|&phase| effect.can_count_in(phase))
    }

    fn concerning<'a>(&'a self, effects: &'a [Effect]) -> impl Iterator<Item = &'a Effect> {
        effects.iter().filter(|effect| self.is_concerned_by(effect))
    }
}

/// What comes from outside a unit reaches the whole of it once, however many give it.
pub(crate) fn reaching<'a>(side: &'a Side, stratagems: &'a [Ability]) -> Vec<Reaching<'a>> {
    let clauses = |ability: &'a Ability| ability.clauses.iter().map(move |clause| (ability, clause));
    let (mut reaching, mut from_outside, mut given_away) = (Vec::new(), Vec::new(), Vec::new());
    for (index, part) in side.parts.iter().enumerate() {
        let Part::Unit(deployed) = part else { continue };
        for (ability, clause) in deployed.unit.abilities.iter().flat_map(clauses) {
            match clause.reach {
                Reach::Own => reaching.push((ability, clause, Slot::Own(index))),
                Reach::Unit => reaching.push((ability, clause, Slot::Shares(index))),
                Reach::LedUnit if side.is_joined() && !side.is_led(&deployed.unit) => {
                    reaching.push((ability, clause, Slot::Grants(index)))
                }
                Reach::LedUnit => {}
                Reach::RestOfArmy(_) => given_away.push((&ability.name, clause)),
                Reach::Army(_) => from_outside.push((ability, clause)),
            }
        }
        from_outside.extend(deployed.unit.of_army.iter().flat_map(clauses));
    }
    let keywords = side.keywords();
    for (ability, clause) in from_outside.into_iter().chain(stratagems.iter().flat_map(clauses)) {
        let reaches = match &clause.reach {
            Reach::RestOfArmy(_) if given_away.contains(&(&ability.name, clause)) => false,
            Reach::Army(Some(test)) | Reach::RestOfArmy(Some(test)) => test.passes(&keywords),
            Reach::LedUnit => side.is_joined(),
            _ => true,
        };
        let is_same = |&(other, its_clause, slot): &(&Ability, &Clause, Slot)| {
            slot == Slot::Whole
                && (&other.name, other.start, &its_clause.choices)
                    == (&ability.name, ability.start, &clause.choices)
        };
        if reaches && !reaching.iter().any(is_same) {
            reaching.push((ability, clause, Slot::Whole));
        }
    }
    without_copies(&reaching, side)
}

pub(crate) fn has_chosen_weapon(effect: &Effect) -> bool {
    effect.conditions.contains(&Condition::ChosenWeapon)
}

fn on_weapon(effects: &[Effect], weapon: &Name) -> Vec<Effect> {
    let mut effects = effects.to_vec();
    for condition in effects.iter_mut().flat_map(|effect| &mut effect.conditions) {
        if *condition == Condition::ChosenWeapon {
            *condition = Condition::weapon_named(weapon.clone());
        }
    }
    effects
}
