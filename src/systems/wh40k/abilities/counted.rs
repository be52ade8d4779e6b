//! Which abilities held for some attack of a matchup, and which switches would have let more hold.

use super::settle::Settled;
use super::slot::{Role, Slot};
use crate::error::Budget;
use crate::systems::Name;
use crate::systems::wh40k::effects::facts::Facts;
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::attacker::{Armed, arm};
use crate::systems::wh40k::setup::batch::Setting;
use crate::systems::wh40k::setup::matchup::Setup;
use crate::systems::wh40k::setup::mortal_wounds::add_mortal_wounds;
use crate::systems::wh40k::setup::target::Group;
use crate::systems::wh40k::{
    Condition, Critical, Effect, Part, Rule, Side, Switch, Switches, Tag, Whose, has_keyword,
};

/// An ability, with those of its effects that held.
pub(crate) struct AppliedAbility {
    pub name: Name,
    pub role: Role,
    /// The unit that it is written in, unless it comes from an army or is for any unit.
    pub unit: Option<Name>,
    pub effects: Vec<Effect>,
    pub was_chosen: bool,
    pub tag: Option<Tag>,
}

/// One weapon that attacked, at one comparison of its Strength.
struct WeaponAttack<'a> {
    turn: usize,
    rules: InForce<'a>,
    /// Whether it may meet a target that has lost enough to matter.
    follows_losses: bool,
    /// The rolls that it makes.
    hit_roll: bool,
    wound_roll: bool,
}

impl Settled {
    /// The abilities that held in its `setup`, and the switches that would let another effect hold.
    pub(crate) fn review(&self, setup: &Setup) -> (Vec<AppliedAbility>, Vec<Name>) {
        let (budget, effects) = (&Budget::new(&setup.limits), &self.matchup.effects);
        let setting = Setting { edition: setup.edition, budget, target: &setup.target, effects };
        let armed: Vec<_> = self.matchup.attackers.iter().map(|side| all_armed(side, setting)).collect();
        let attacks = self.attacks(setup, &armed);
        let holds =
            |effect: &Effect, role, slot| attacks.iter().any(|made| self.holds(effect, role, slot, made));

        let mut held = Vec::new();
        for offer in &self.taken {
            let (role, mut effects) = (offer.role, offer.choices[0].clone());
            effects.retain(|effect| {
                effect.rule.is_defence() == (role == Role::Target) && holds(effect, role, offer.slot)
            });
            let unit = match offer.slot.part().map(|part| &self.matchup.side(role).parts[part]) {
                Some(Part::Unit(deployed)) => Some(deployed.unit.name.clone()),
                _ => None,
            };
            if !effects.is_empty() {
                held.push(AppliedAbility {
                    name: offer.name.clone(),
                    role,
                    unit,
                    effects,
                    was_chosen: offer.is_choice,
                    tag: offer.tag,
                });
            }
        }
        let mut switches = Vec::new();
        for waiting in &self.waiting {
            let (role, slot, mut effect) = (waiting.role, waiting.slot, waiting.effect.clone());
            Switches(vec![Switch::On(waiting.switch.clone())]).apply(&mut effect);
            effect.conditions.retain(|condition| *condition != Condition::ChosenWeapon);
            if !switches.contains(&waiting.switch)
                && holds(&effect, role, slot)
                && !holds(&waiting.effect, role, slot)
            {
                switches.push(waiting.switch.clone());
            }
        }
        (held, switches)
    }

    /// Every switch that is off and might matter, even by letting another weapon attack.
    pub fn switches_off(&self) -> Vec<Name> {
        let mut switches = Vec::new();
        for waiting in &self.waiting {
            if !switches.contains(&waiting.switch) {
                switches.push(waiting.switch.clone());
            }
        }
        switches
    }

    /// Whether all that waits for the `switch` is a defence.
    pub fn is_defensive(&self, switch: &Name) -> bool {
        self.waiting
            .iter()
            .filter(|waiting| waiting.switch == *switch)
            .all(|waiting| waiting.effect.rule.is_defence())
    }

    /// Whether an option with this `tag` waits for the `switch`.
    pub fn waits_with(&self, switch: &Name, tag: Tag) -> bool {
        self.waiting.iter().any(|waiting| waiting.switch == *switch && waiting.tag == Some(tag))
    }

    /// What the `switch` costs, if it is a stratagem's.
    pub fn command_points(&self, switch: &Name) -> Option<u8> {
        self.waiting.iter().filter(|it| it.switch == *switch).find_map(|it| it.limit?.command_points())
    }

    fn attacks<'a>(&'a self, setup: &'a Setup, armed: &'a [Vec<Armed>]) -> Vec<WeaponAttack<'a>> {
        let (mut attacks, mut rest, target) = (Vec::new(), &setup.activations[..], &setup.target);
        for (turn, side) in self.matchup.attackers.iter().enumerate() {
            let activations = rest.split_off(..side.activations() as usize).unwrap_or_default();
            let follows_losses = activations.iter().any(Activation::varies);
            let lines = activations.last().map(Activation::lines).unwrap_or_default();
            for armed in &armed[turn] {
                let weapon = &*armed.weapon;
                let used = lines.iter().find(|(_, line)| {
                    // A cap changes the number of an effect's mortal wounds.
                    (&line.weapon.name, &line.weapon.deals) == (&weapon.name, &weapon.deals)
                        && (line.weapon.attacks == weapon.attacks || armed.cause.is_some())
                });
                let Some((batch, _)) = used else { continue };
                let effects = armed.effects_against(target, &self.matchup.effects);
                let mut comparisons = Vec::new();
                for group in &target.groups {
                    comparisons
                        .extend(batch.cases(group.model.toughness.into()).iter().map(|case| case.comparison));
                }
                comparisons.sort();
                comparisons.dedup();
                for strength in comparisons {
                    let criticals = &[Critical::Hit, Critical::Wound];
                    let facts = Facts { weapon, bearer: armed.bearer, target, strength, criticals };
                    let attack = batch.attack.get(strength);
                    let (hit_roll, wound_roll) = (attack.hit.is_some(), attack.wound_roll.is_some());
                    attacks.push(WeaponAttack {
                        turn,
                        rules: InForce::new(&effects, facts),
                        follows_losses,
                        hit_roll,
                        wound_roll,
                    });
                }
            }
        }
        attacks
    }

    fn holds(&self, effect: &Effect, role: Role, slot: Slot, made: &WeaponAttack) -> bool {
        let Facts { weapon, bearer, target, .. } = made.rules.facts;
        let is_its_bearer = |part: usize| match (&self.matchup.side(role).parts[part], bearer.unit) {
            (Part::Unit(own), Some(unit)) => std::ptr::eq(own, unit),
            (_, unit) => unit.is_none(),
        };
        let is_its_attack = match (role, slot) {
            (Role::Target, _) => true,
            (Role::Attacker(turn), Slot::Own(part)) => turn == made.turn && is_its_bearer(part),
            (Role::Attacker(turn), _) => turn == made.turn,
        };
        let meets_mortal_wounds = effect.rule.is_dealt_by_the_unit()
            || matches!(
                effect.rule,
                Rule::FeelNoPain(_) | Rule::FeelNoPainAgainstMortals(_) | Rule::FeelNoPainAgainstPsychic(_)
            )
            || effect.is_in_profile();
        let is_its_kind = weapon.characteristics().is_some() || meets_mortal_wounds;
        let has_its_roll = match effect.rule.needs_roll() {
            Some(Critical::Hit) => made.hit_roll,
            Some(Critical::Wound) => made.wound_roll,
            None => true,
        };
        if let Rule::Damaged(most) = effect.rule
            && bearer.wounds_left().is_none_or(|left| left > i64::from(most))
        {
            return false;
        }
        if !is_its_attack || !is_its_kind || !has_its_roll || !effect.can_count_in(weapon.phase) {
            return false;
        }
        let mut effect = effect.clone();
        if effect.rule.is_defence() && effect.is_on_some_models() {
            let has_it = |group: &Group| {
                let is_given = !matches!(slot, Slot::Own(part) if part != group.part);
                is_given && effect.is_on(&group.model, &self.matchup.target.parts[group.part].unit())
            };
            let is_for_each = effect.rule.belongs_to_model() || effect.is_fixed();
            if !target.groups.iter().any(has_it) || !(is_for_each || target.groups.iter().all(has_it)) {
                return false;
            }
            effect = effect.on_any_model();
        }
        let may_come_to_hold = |condition: &Condition| match condition {
            Condition::Depleted(whose, _) => *whose == Whose::Target || role == Role::Target,
            Condition::Target(test) => {
                test.negated
                    && test.keywords().any(|keyword| has_keyword(&target.watched.keywords, keyword.key()))
            }
            _ => false,
        };
        effect.conditions.retain(|condition| !(made.follows_losses && may_come_to_hold(condition)));
        made.rules.holds(&effect)
    }
}

/// Every weapon that a `side` might use, in whichever set.
fn all_armed<'a>(side: &'a Side, setting: Setting<'a>) -> Vec<Armed<'a>> {
    // A setup has been made from these, so they have no mistake.
    let choices = arm(side, 0, &mut Assumptions::default()).unwrap_or_default();
    let mut weapons = choices.into_iter().flatten().flatten().collect();
    add_mortal_wounds(side, &mut weapons, 0, setting);
    weapons
}
