//! Changes to characteristics that a list builder has put into a roster's stats already, and that must not count twice.
//!
//! An export does not say which they are. What a unit bears itself is taken as included. What a leader or a
//! detachment gives is held against a plain datasheet.

use super::outcome::Outcome;
use super::{Notes, lines};
use crate::dice::Dice;
use crate::error::Limits;
use crate::import::army::{ImportedArmy, Member};
use crate::import::datasheet::{Datasheet, Origin};
use crate::import::leaders;
use crate::import::remarks::Remarks;
use crate::import::store::{Datasheets, key};
use crate::systems::wh40k::{Condition, Edition, Effect, Model, Reach, Rule, SomeModels, Start, Weapon};

/// Takes out what the `sheet`'s own wargear or enhancement does to its stats. A leader's may still help its unit.
pub(super) fn drop_own(outcome: &mut Outcome, sheet: &Datasheet) {
    let may_lead = sheet.leads.is_some() || leaders::text_of(sheet).is_some();
    narrow(outcome, |_, reach| match reach {
        Reach::Unit if may_lead => Lacking::Only(all_but(sheet)),
        Reach::Own | Reach::Unit => Lacking::Nobody,
        _ => Lacking::Everybody,
    });
}

/// The models that a `leader` is joined to.
fn all_but(leader: &Datasheet) -> SomeModels {
    if matches!(&leader.models[..], [only] if only.count == 1) {
        SomeModels::Others(None)
    } else {
        SomeModels::Bodyguard
    }
}

/// Whether a roster's stats may hold what others give. Only an 11th edition export knows who leads whom.
pub(in crate::import) fn may_hold_gifts(army: &ImportedArmy) -> bool {
    let gives = |notes: &Notes| {
        let lines = notes.outcomes.iter().flat_map(|outcome| &outcome.lines);
        lines
            .filter(|line| line.start == Start::On)
            .flat_map(|line| line.effects())
            .any(changes_a_characteristic)
    };
    army.members.iter().any(|member| member.sheet.leads.is_some() && gives(&member.notes))
        || (army.edition == Edition::Eleventh && gives(&army.notes))
}

/// Takes out what leaders and the detachment give, wherever a roster's stats have it.
pub(in crate::import) fn drop_gifts(army: &mut ImportedArmy, datasheets: &Datasheets, limits: &Limits) {
    let sheets: Vec<_> = army.members.iter().map(|member| member.sheet.clone()).collect();
    let stored: Vec<_> =
        sheets.iter().map(|sheet| Stats::stored(sheet, datasheets, army.edition, limits)).collect();
    let shows = |effect: &Effect, index: usize| {
        let own = Stats::of(&sheets[index]);
        unled_twin(index, &sheets)
            .and_then(|twin| own.has(effect, &Stats::of(twin)))
            .or_else(|| own.has(effect, &stored[index]))
    };
    for (index, Member { unit, sheet, notes }) in army.members.iter_mut().enumerate() {
        let Some(led) = sheet.leads else { continue };
        for outcome in &mut notes.outcomes {
            let mut is_unchecked = false;
            narrow(outcome, |effect, reach| {
                if !matches!(reach, Reach::Unit | Reach::LedUnit) {
                    return Lacking::Everybody;
                }
                let (in_unit, in_leader) = (shows(effect, led), shows(effect, index));
                is_unchecked |= in_unit.or(in_leader).is_none();
                let is_for_others = effect.models().any(|models| *models == all_but(sheet));
                match (
                    in_unit.or(in_leader).unwrap_or(true),
                    is_for_others || in_leader.or(in_unit).unwrap_or(true),
                ) {
                    (true, true) => Lacking::Nobody,
                    (true, false) => Lacking::Only(SomeModels::Bearer(None)),
                    (false, true) if !is_for_others => Lacking::Only(all_but(sheet)),
                    (false, _) => Lacking::Everybody,
                }
            });
            if is_unchecked {
                notes.remarks.note(format!(
                    "`{}` is taken to be in the stats of `{}` already, as there is no datasheet to hold them against",
                    outcome.source.name, sheets[led].name
                ));
            }
        }
        unit.abilities = lines(notes);
    }

    for outcome in army.notes.outcomes.iter_mut().filter(|it| it.source.origin == Origin::DetachmentRule) {
        narrow(outcome, |effect, reach| {
            let mut found = Vec::new();
            for (sheet, plain) in sheets.iter().zip(&stored) {
                if matches!(reach, Reach::Army(test) if test.as_ref().is_none_or(|it| it.passes(&sheet.keywords)))
                {
                    found.extend(Stats::of(sheet).has(effect, plain));
                }
            }
            if found.contains(&true) && (!found.contains(&false) || is_for_some(effect)) {
                Lacking::Nobody
            } else {
                Lacking::Everybody
            }
        });
    }
    army.abilities = lines(&army.notes);
}

/// Another unit of the same datasheet, which stands alone and has no enhancement.
fn unled_twin(index: usize, sheets: &[Datasheet]) -> Option<&Datasheet> {
    let is_plain = |&at: &usize| {
        sheets[at].name == sheets[index].name
            && sheets[at].leads.is_none()
            && sheets.iter().all(|other| other.leads != Some(at))
            && sheets[at].abilities.iter().all(|ability| ability.origin != Origin::Enhancement)
    };
    (0..sheets.len()).find(is_plain).map(|at| &sheets[at])
}

/// The models whose stats do not have a change yet.
enum Lacking {
    Nobody,
    Only(SomeModels),
    Everybody,
}

/// Keeps each change to a characteristic that always holds only for those who lack it.
fn narrow(outcome: &mut Outcome, mut lacking: impl FnMut(&Effect, &Reach) -> Lacking) {
    let mut has_changed = false;
    for line in outcome.lines.iter_mut().filter(|line| line.start == Start::On) {
        for clause in &mut line.clauses {
            let [effects] = &mut clause.choices[..] else { continue };
            for mut effect in std::mem::take(effects) {
                let lacking = if changes_a_characteristic(&effect) {
                    lacking(&effect, &clause.reach)
                } else {
                    Lacking::Everybody
                };
                has_changed |= !matches!(lacking, Lacking::Everybody);
                match lacking {
                    Lacking::Nobody => continue,
                    Lacking::Only(models) => effect.conditions.push(Condition::On(models)),
                    Lacking::Everybody => {}
                }
                effects.push(effect);
            }
        }
    }
    if has_changed {
        outcome.lines.retain(|line| line.effects().next().is_some());
        outcome.is_in_profiles = true;
        outcome.note = Some("its change to a characteristic is taken to be in the stats already");
    }
}

fn changes_a_characteristic(effect: &Effect) -> bool {
    let picks_weapons = |it: &Condition| {
        matches!(it, Condition::Phase(_) | Condition::Weapon(_) | Condition::ChosenWeapon | Condition::On(_))
    };
    let is_of_weapons = of_weapon(&effect.rule, &Weapon::ranged(1, 4, 4).range(1)).is_some();
    (is_of_weapons && effect.conditions.iter().all(picks_weapons)) || effect.is_in_profile()
}

/// Whether it passes over some weapons or models of its phase.
fn is_for_some(effect: &Effect) -> bool {
    let picks = |it: &Condition| {
        !matches!(it, Condition::Phase(_) | Condition::On(SomeModels::Others(_) | SomeModels::Bodyguard))
    };
    effect.conditions.iter().any(picks)
}

/// The characteristic that a `rule` adds to, if the `weapon` has it.
fn of_weapon(rule: &Rule, weapon: &Weapon) -> Option<Dice> {
    let stats = weapon.characteristics()?;
    match rule {
        Rule::Attacks(_) => Some(weapon.attacks.clone()),
        Rule::Strength(_) => stats.strength.clone(),
        Rule::Damage(_) => Some(stats.damage.clone()),
        Rule::ImproveAp(_) => Some(stats.ap.into()),
        Rule::LongerRange(_) => weapon.range.map(Dice::from),
        Rule::BallisticSkill(_) | Rule::WeaponSkill(_) => stats.skill.map(|skill| u32::from(skill).into()),
        _ => None,
    }
}

fn of_model(rule: &Rule, model: &Model) -> Option<u32> {
    match rule {
        Rule::Toughness(_) | Rule::SetToughness(_) => Some(model.toughness),
        Rule::Wounds(_) | Rule::SetWounds(_) => model.wounds,
        _ => None,
    }
}

/// The profiles of one datasheet.
#[derive(Default)]
struct Stats {
    weapons: Vec<Weapon>,
    models: Vec<Model>,
}

impl Stats {
    fn of(sheet: &Datasheet) -> Self {
        let modes = sheet.weapons.iter().flat_map(|weapon| &weapon.modes);
        let profiles = sheet.models.iter().filter_map(|group| group.profile.as_ref());
        Self {
            weapons: modes.map(|mode| mode.weapon.clone()).collect(),
            models: profiles.map(|it| it.stats.clone()).collect(),
        }
    }

    /// Those of a `sheet`'s name in card files and data sets, which no list builder has changed.
    fn stored(sheet: &Datasheet, datasheets: &Datasheets, edition: Edition, limits: &Limits) -> Self {
        let (mut all, mut unread, wanted) = (Self::default(), Remarks::default(), key(sheet.name.as_ref()));
        let found = datasheets.units(edition).filter(|it| it.key() == wanted && it.about().is_whole());
        for stored in found.filter_map(|it| it.read().ok()) {
            for weapon in stored.weapons.iter().filter_map(|it| it.armament(limits, &mut unread)) {
                all.weapons.extend(weapon.modes.into_iter().map(|mode| mode.weapon));
            }
            let profiles = stored.models.iter().filter_map(|it| it.unarmed(1, limits, &mut unread).profile);
            all.models.extend(profiles.map(|profile| profile.stats));
        }
        all
    }

    /// Whether these differ from the `plain` ones wherever an `effect` would change them. `None` if none can be compared.
    fn has(&self, effect: &Effect, plain: &Self) -> Option<bool> {
        let (rule, mut differ) = (&effect.rule, Vec::new());
        for weapon in self.weapons.iter().filter(|weapon| effect.can_count_in(weapon.phase)) {
            let name = |weapon: &Weapon| weapon.name().map(key);
            let namesakes =
                plain.weapons.iter().filter(|it| it.phase == weapon.phase && name(it) == name(weapon));
            let values: Vec<_> = namesakes.filter_map(|it| of_weapon(rule, it)).collect();
            differ.extend(
                of_weapon(rule, weapon).filter(|_| !values.is_empty()).map(|own| !values.contains(&own)),
            );
        }
        let values: Vec<_> = plain.models.iter().filter_map(|model| of_model(rule, model)).collect();
        if let Some(most) = values.iter().max() {
            differ.push(self.models.iter().any(|model| of_model(rule, model).is_some_and(|own| own > *most)));
        }
        let has = if is_for_some(effect) { differ.contains(&true) } else { !differ.contains(&false) };
        (!differ.is_empty()).then_some(has)
    }
}
