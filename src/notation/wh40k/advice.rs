//! Warnings for what is valid but probably not meant.

use super::Place;
use super::slips::{CONDITIONS, is_common_keyword, keyword_near, near};
use crate::error::{Help, Span};
use crate::notation::lex::is_any;
use crate::notation::{Catalog, Cursor, Notes, quote};
use crate::systems::Name;
use crate::systems::wh40k::{
    Condition, Deployed, Effect, Kind, Model, Part, Phase, Reach, Remaining, Rule, SHARED_STATES, Side, Test,
    Unit, Weapon,
};

pub(super) fn check_keywords(cursor: &Cursor, notes: &mut Notes, at: &str, keywords: &[Name]) {
    for keyword in keywords {
        if let Some(meant) = keyword_near(keyword.as_ref()) {
            notes.warn(
                cursor.span(at),
                format!("`{keyword}` is read as a keyword of its own"),
                Help::meant(meant),
            );
        }
    }
}

/// The same for the keywords of a condition, which may be two conditions run together.
pub(super) fn check_condition(cursor: &Cursor, notes: &mut Notes, at: &str, keywords: &[Name]) {
    for keyword in keywords {
        if let Some((state, _)) = near(keyword.as_ref(), SHARED_STATES.iter().map(|state| state.0), 0.7) {
            notes.warn(
                cursor.span(at),
                format!("`{keyword}` is read as a keyword"),
                Help::meant(format!("when {state}")),
            );
            continue;
        }
        let words: Vec<_> = keyword.as_ref().split(' ').collect();
        let is_condition = |words: &[&str]| is_any(&words.join(" "), &CONDITIONS);
        let cut =
            (1..words.len()).map(|at| words.split_at(at)).find(|(a, b)| is_condition(a) || is_condition(b));
        match cut {
            Some((first, second)) => notes.warn(
                cursor.span(at),
                format!("`{keyword}` is read as one keyword, which no target is likely to have"),
                format!("for two conditions, write `{}: {}`", first.join(" "), second.join(" ")),
            ),
            None => check_keywords(cursor, notes, at, std::slice::from_ref(keyword)),
        }
    }
}

/// Notes the rare keywords that an effect waits for.
pub(super) fn note_conditions(cursor: &Cursor, notes: &mut Notes, at: &str, effect: &Effect) {
    for condition in &effect.conditions {
        match condition {
            // Datasheets name all sorts of foes with Anti.
            Condition::Target(_) if matches!(effect.rule, Rule::Anti(_)) => {}
            Condition::Target(test) | Condition::Attacker(test) => note_keywords(cursor, notes, at, test),
            _ => {}
        }
    }
}

/// A keyword that is nearly a common one is left out, as [`check_keywords`] warns of it.
pub(super) fn note_keywords(cursor: &Cursor, notes: &mut Notes, at: &str, test: &Test) {
    // Nobody who means a switch writes it in capitals, or as one of several.
    if let [keyword] = test.keywords().collect::<Vec<_>>()[..]
        && keyword.as_ref().contains(char::is_lowercase)
        && !is_common_keyword(keyword.as_ref())
        && keyword_near(keyword.as_ref()).is_none()
    {
        notes.rare_keywords.push((keyword.clone(), cursor.span(at)));
    }
}

/// Warns if `effect` helps the enemy from where it stands.
pub(super) fn check_placing(cursor: &Cursor, notes: &mut Notes, at: &str, effect: &Effect, place: Place) {
    let instead = |rule| Help::meant(Effect { rule, ..effect.clone() });
    let hinders = match effect.rule {
        Rule::ToHit(amount) | Rule::ToWound(amount) | Rule::Attacks(amount) | Rule::Strength(amount) => {
            amount < 0
        }
        Rule::WorsenAp(_) | Rule::Cover => true,
        _ => false,
    };
    let helps = !hinders
        && matches!(effect.rule.entry().kind, Kind::Ability | Kind::Modifier | Kind::Reroll | Kind::Mortal);
    let (whose, help) = match (place, &effect.rule) {
        (_, &Rule::ToBeHit(amount @ 1..)) => ("makes this unit easier to hit", instead(Rule::ToHit(amount))),
        (_, &Rule::ToBeWounded(amount @ 1..)) => {
            ("makes this unit easier to wound", instead(Rule::ToWound(amount)))
        }
        (Place::Attacker, &Rule::ToHit(amount @ ..0)) => {
            ("hinders this unit's own attacks", instead(Rule::ToBeHit(amount)))
        }
        (Place::Attacker, &Rule::ToWound(amount @ ..0)) => {
            ("hinders this unit's own attacks", instead(Rule::ToBeWounded(amount)))
        }
        (Place::Attacker, _) if hinders => {
            ("hinders this unit's own attacks", "to protect the unit, put it on its models".into())
        }
        (Place::Model, _) if helps => (
            "helps the attacks made against this model",
            "for the unit's own attacks, put it on the `unit` line or a weapon".into(),
        ),
        _ => return,
    };
    notes.warn(cursor.span(at), format!("here `{effect}` {whose}"), help);
}

/// Players write `10x MEQ` for ten models.
pub(super) fn check_copies(cursor: &Cursor, notes: &mut Notes, at: &str, copies: u32, unit: &Unit) {
    let (name, each) = (quote(&unit.name), unit.model_count());
    if copies > 1 && each > 1 {
        notes.hint(
            cursor.span(at),
            format!("`{copies}x {name}` is {copies} units, which is {} models", u64::from(copies) * each),
            format!("for {copies} models, write `{name} ({copies} models)`"),
        );
    }
}

/// Players write `MEQ and TEQ` for two targets.
pub(super) fn check_joining(cursor: &Cursor, notes: &mut Notes, at: &str, target: &Side) {
    let is_led = |unit: &&Unit| unit.leads.is_none() && !unit.models.iter().any(Model::is_character);
    let mut led = target.units().map(|deployed| &*deployed.unit).filter(is_led);
    if let Some((first, second)) = led.next().zip(led.next()) {
        notes.hint(
            cursor.span(at),
            format!(
                "`and` makes one unit of `{}` and `{}`, though neither leads the other",
                first.name, second.name
            ),
            "for two targets, ask about each in a question of its own",
        );
    }
}

/// A unit that is named by itself is alone, though its list joins it to another.
pub(super) fn check_leaders(
    cursor: &Cursor,
    notes: &mut Notes,
    at: &str,
    side: &Side,
    catalog: &Catalog<Unit>,
) {
    let [Part::Unit(Deployed { id: Some(id), unit, .. })] = &side.parts[..] else { return };
    let joins = |leader: &Unit, led: &Unit| {
        led.leads.is_none() && leader.leads.as_ref().is_some_and(|name| led.is_called(name))
    };
    let mut living = catalog.army_with(*id).filter(|it| !it.remaining.is_some_and(Remaining::is_nothing));
    let Some(other) = living.find(|other| joins(other, unit) || joins(unit, other)) else { return };
    let (own, its) = (quote(&unit.name), quote(&other.name));
    let (lacks, both) = if joins(other, unit) {
        ("its leader", format!("{own} and {its}"))
    } else {
        ("the unit that it leads", format!("{its} and {own}"))
    };
    let message = format!("`{own}` is counted without {lacks}");
    notes.hint_once(cursor.span(at), &message, format!("for both, write `{both}`"));
}

/// A unit shoots if it can, even one that is made for melee.
pub(super) fn check_sidearms(cursor: &Cursor, notes: &mut Notes, at: &str, attacker: &Side) {
    let weapons = attacker.units().flat_map(|deployed| deployed.unit.all_weapons());
    let mut guns = weapons.filter(|weapon| weapon.phase == Phase::Shooting).peekable();
    if attacker.phase.is_none()
        && guns.peek().is_some()
        && guns.all(Weapon::is_sidearm)
        && attacker.attacks_in(Phase::Melee)
    {
        notes.hint(
            cursor.span(at),
            "this unit shoots here, and it has only pistols",
            "for its melee weapons, add `in melee`",
        );
    }
}

/// A save modifier protects its owner, and a weapon is never attacked.
pub(super) fn check_save_modifier(cursor: &Cursor, notes: &mut Notes, at: &str, effects: &[Effect]) {
    for effect in effects {
        if let Rule::ToSave(amount) = effect.rule {
            let change = if amount < 0 { Rule::ImproveAp } else { Rule::WorsenAp };
            let meant = Effect { rule: change(amount.unsigned_abs()), ..effect.clone() };
            notes.warn(cursor.span(at), format!("on a weapon, `{effect}` does nothing"), Help::meant(meant));
        }
    }
}

/// Hints at what can do nothing on a weapon that is written out in a question.
pub(super) fn check_written_weapon(cursor: &Cursor, notes: &mut Notes, at: &str, weapon: &Weapon) {
    for effect in &weapon.effects {
        let help = match (&effect.rule, weapon.phase) {
            (Rule::ToSave(_), _) => continue,
            (&Rule::Wounds(more), _) => Help::meant(format!("+{more} to wound")),
            (rule, _) if rule.is_defence() => "it is a defence, so put it on the target".into(),
            (Rule::WeaponSkill(_), Phase::Shooting) => "a gun has BS".into(),
            (Rule::BallisticSkill(_), Phase::Melee) => "a melee weapon has WS".into(),
            _ => continue,
        };
        notes.hint(cursor.span(at), format!("on this weapon, `{effect}` does nothing"), help);
    }
}

/// Warns of a line that is only for some of the unit's own models, and names one that it does not have.
pub(super) fn check_models(notes: &mut Notes, at: &Span, unit: &Unit) {
    for ability in &unit.abilities {
        let own = ability.clauses.iter().filter(|clause| clause.reach == Reach::Own);
        let mut models = own.flat_map(|clause| clause.choices.iter().flatten()).flat_map(Effect::models);
        let is_rare = |name: &&Name| !is_common_keyword(name.key());
        if let Some(name) = models.find_map(|models| models.unknown_to(unit).into_iter().find(is_rare)) {
            notes.warn(
                at.clone(),
                format!("`{}` names `{name}`, and `{}` has no such model", ability.name, unit.name),
                "give that name or keyword to one of its model lines",
            );
        }
    }
}

/// Warns if the unit plainly has more weapons than its models may use at once.
pub(super) fn check_loadout(notes: &mut Notes, at: &Span, unit: &Unit) {
    const HELP: &str =
        "begin the second weapon's line with `or`, and the better one is used against each target";
    let models = unit.model_count();
    let always = || {
        unit.weapons
            .iter()
            .filter(|choice| choice.0.len() == 1)
            .flat_map(|choice| &choice.0[0])
            .filter(|weapon| weapon.characteristics().is_some())
    };
    let counts = |test: fn(&Weapon) -> bool| {
        always().filter(move |weapon| test(weapon)).map(|weapon| u64::from(weapon.count))
    };
    let blades = || counts(|weapon| weapon.phase == Phase::Melee && !weapon.has(Rule::ExtraAttacks));
    if models > 0 && blades().count() > 1 && blades().sum::<u64>() > models {
        notes.warn(
            at.clone(),
            format!("`{}` has more melee weapons than models, and all of them attack", unit.name),
            HELP,
        );
    }
    let guns_by_name: Vec<_> = always()
        .filter(|weapon| weapon.phase == Phase::Shooting)
        .filter_map(|weapon| weapon.name.as_ref())
        .collect();
    let are_modes =
        |pair: &&[&Name]| pair[0] != pair[1] && pair[0].stem().is_some() && pair[0].stem() == pair[1].stem();
    if let Some([first, second]) = guns_by_name.windows(2).find(are_modes) {
        notes.warn(
            at.clone(),
            format!("`{first}` and `{second}` look like profiles of one weapon, and both shoot"),
            HELP,
        );
    }
    let pistols = || counts(|weapon| weapon.phase == Phase::Shooting && weapon.is_sidearm());
    let guns = || counts(|weapon| weapon.phase == Phase::Shooting && !weapon.is_sidearm());
    let on_every_model = pistols().chain(guns()).any(|count| models > 0 && count % models == 0);
    if on_every_model
        && pistols().count() > 0
        && guns().count() > 0
        && !unit.models.iter().any(Model::is_monster_or_vehicle)
    {
        notes.warn(
            at.clone(),
            format!("a model in `{}` has a pistol and another gun, and both shoot", unit.name),
            HELP,
        );
    }
}
