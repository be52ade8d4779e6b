//! Passes the abilities of an army and of its units through the reader of rules prose.

use super::bearers;
use super::notes::may_change_odds;
use super::outcome::Outcome;
use super::protection::Taken;
use crate::import::army_rules::{self, ArmyRule, Holder};
use crate::import::datasheet::{Ability, ArmyList, Datasheet, Origin};
use crate::notation::english::wh40k::prose::{Context, Owner, read_ability};
use crate::notation::read_strictly;
use crate::notation::wh40k::read_ability_line;
use crate::systems::Name;
use crate::systems::wh40k::{self, Clause, Condition, Effect, Model, Reach, Rule, Start};

/// The rules of the army and its detachment, with the army rules that only its units list.
pub(super) fn of_army(list: &ArmyList, keywords: &[Name]) -> Vec<Outcome> {
    let of_units = list.datasheets.iter().flat_map(|sheet| &sheet.abilities);
    let mut rules: Vec<&Ability> = Vec::new();
    for rule in list.abilities.iter().chain(of_units.filter(|it| holder(it) == Some(Holder::Army))) {
        if rules.iter().all(|known| known.name != rule.name) {
            rules.push(rule);
        }
    }
    let texts: Vec<_> = rules.iter().map(|rule| rule.words()).collect();
    let mut outcomes = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        // The rule that names another holds the condition of that one.
        let names_it = |(other, text): (usize, &String)| other != index && text.contains(rule.name.key());
        let is_whole = rule.origin == Origin::DetachmentRule && !texts.iter().enumerate().any(names_it);
        let start = if is_whole { Start::On } else { Start::Off };
        outcomes.push(army_rule(rule, Context { start, owner: Owner::Army, keywords }));
    }
    let is_the_factions = |rule: &&Ability| {
        army_rules::named(&rule.name).is_some() || rule.words().contains("if your army faction")
    };
    if !rules.iter().any(is_the_factions) {
        let missing = army_rules::of_faction(keywords).filter(|known| known.holder == Holder::Army);
        outcomes.extend(missing.map(|known| {
            let rule = Ability::new(Name::new(known.name), String::new(), Origin::ArmyRule);
            from_table(&rule, known)
        }));
    }
    outcomes
}

fn holder(ability: &Ability) -> Option<Holder> {
    army_rules::named(&ability.name).filter(|_| ability.is_rule()).map(|known| known.holder)
}

fn army_rule(rule: &Ability, context: Context) -> Outcome {
    match army_rules::named(&rule.name) {
        Some(known) if known.holder == Holder::Unit => {
            Outcome { note: Some("it is on each unit that has it"), ..Outcome::new(rule) }
        }
        // The export's own text is of its day, and the table may be older or newer.
        Some(known) => match read(rule, Context { start: Start::Off, ..context }) {
            read if read.lines.is_empty() => from_table(rule, known),
            read => read,
        },
        None if rule.origin == Origin::CoreRule => Outcome::new(rule),
        None => read(rule, context),
    }
}

fn from_table(rule: &Ability, known: &ArmyRule) -> Outcome {
    let lines: Vec<_> = known.line(&rule.name).into_iter().collect();
    let note = (!lines.is_empty()).then_some("from the built-in table of army rules");
    Outcome { lines, note, ..Outcome::new(rule) }
}

fn read(ability: &Ability, context: Context) -> Outcome {
    if let Some(lines) = &ability.lines {
        return ready(ability, lines, context.owner);
    }
    if ability.text.trim().is_empty() {
        return unread(ability);
    }
    let reading = read_ability(&ability.name, &ability.text, context);
    Outcome { lines: reading.abilities, left_out: reading.left_out, ..Outcome::new(ability) }
}

fn ready(ability: &Ability, lines: &[String], owner: Owner) -> Outcome {
    let mut outcome = Outcome { left_out: ability.left_out.clone(), ..Outcome::new(ability) };
    for line in lines {
        match read_strictly(line, |cursor, notes, text| read_ability_line(cursor, notes, text, owner)) {
            Ok((read, _)) => outcome.lines.extend(read),
            Err(_) => outcome.left_out.push(line.clone()),
        }
    }
    outcome
}

fn unread(ability: &Ability) -> Outcome {
    let left_out = may_change_odds(ability).then(|| ability.name.to_string());
    Outcome { left_out: left_out.into_iter().collect(), ..Outcome::new(ability) }
}

/// What the abilities of a unit are read against.
pub(super) struct Army<'a> {
    pub keywords: &'a [Name],
    pub rules: &'a [Outcome],
}

/// `taken` has one for each of the sheet's abilities, and `models` one for each of its groups.
pub(super) fn of_unit(
    sheet: &Datasheet,
    taken: &[Taken],
    models: &mut [Option<Model>],
    army: &Army,
) -> Vec<Outcome> {
    let mut outcomes: Vec<Outcome> = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate() {
        let is_same = |other: &Ability| other.name == ability.name && other.text == ability.text;
        let is_the_armys = ability.is_rule()
            && ability.origin != Origin::CoreRule
            && holder(ability) != Some(Holder::Unit)
            && army.rules.iter().any(|rule| rule.source.name == ability.name);
        if is_the_armys || outcomes.iter().any(|earlier| is_same(&earlier.source)) {
            continue;
        }
        let mut outcome = one(ability, taken[index], army.keywords);
        if matches!(ability.origin, Origin::Enhancement | Origin::Wargear) && ability.lines.is_none() {
            drop_what_is_in_the_stats(&mut outcome);
        }
        let copies = (0..sheet.abilities.len()).filter(|&other| is_same(&sheet.abilities[other]));
        let borne_by: Vec<_> = copies.flat_map(|copy| sheet.bearers(copy)).collect();
        bearers::confine(&mut outcome, sheet, &borne_by, models);
        outcomes.push(outcome);
    }
    outcomes
}

fn one(ability: &Ability, taken: Taken, keywords: &[Name]) -> Outcome {
    let name = ability.name.key();
    let is_fragment = ability.is_rule()
        || matches!(ability.origin, Origin::Under(_))
        || ["(pain)", "(bondsman)"].iter().any(|tag| name.contains(tag));
    let start = if is_fragment { Start::Off } else { Start::On };
    let context = Context { start, owner: Owner::Unit, keywords };
    let is_a_stat = ["invulnerable save", "feel no pain"].iter().any(|stat| name.starts_with(stat));
    let in_profiles = Outcome { is_in_profiles: true, ..Outcome::new(ability) };
    match (taken, &ability.origin) {
        (Taken::Copied, _) => {
            Outcome { note: Some("taken to restate its leader's ability"), ..Outcome::new(ability) }
        }
        (Taken::AsProfile, _) => in_profiles,
        (Taken::AsDefence, _) if is_a_stat || ability.is_rule() => in_profiles,
        (Taken::AsDefence, _) => {
            // Its own models have it already, but those who join them do not.
            let mut lines = read(ability, context).lines;
            lines.retain(|line| line.clauses.iter().all(|clause| clause.reach != Reach::Own));
            Outcome { lines, ..in_profiles }
        }
        (_, Origin::Leader) => Outcome::new(ability),
        _ if name.starts_with("deadly demise") => Outcome::new(ability),
        (_, Origin::CoreRule) if ability.lines.is_none() => core_rule(ability),
        _ if is_a_stat && ability.lines.is_none() => unread(ability),
        _ => match army_rules::named(&ability.name).filter(|_| ability.is_rule()) {
            Some(known) => from_table(ability, known),
            None => read(ability, context),
        },
    }
}

/// Its text is the rule in general, so only its name is read.
fn core_rule(rule: &Ability) -> Outcome {
    let is_an_effect = ["fights first", "damaged"].iter().any(|name| rule.name.key().starts_with(name));
    let Some(effect) = rule.name.key().parse().ok().filter(|_| is_an_effect) else { return unread(rule) };
    let clauses = vec![Clause { reach: Reach::Own, choices: vec![vec![effect]] }];
    let line = wh40k::Ability { name: rule.name.clone(), start: Start::On, text: None, clauses };
    Outcome { lines: vec![line], ..Outcome::new(rule) }
}

/// List builders add these to the profiles, and an export does not say so.
fn drop_what_is_in_the_stats(outcome: &mut Outcome) {
    let mut has_dropped = false;
    for line in outcome.lines.iter_mut().filter(|line| line.start == Start::On) {
        for clause in &mut line.clauses {
            if let ([effects], Reach::Own | Reach::Unit) = (&mut clause.choices[..], &clause.reach) {
                has_dropped |= effects.iter().any(always_changes_a_characteristic);
                effects.retain(|effect| !always_changes_a_characteristic(effect));
            }
        }
    }
    if has_dropped {
        outcome.lines.retain(|line| line.effects().next().is_some());
        outcome.is_in_profiles = true;
        outcome.note = Some("its change to a characteristic is taken to be in the stats already");
    }
}

fn always_changes_a_characteristic(effect: &Effect) -> bool {
    use Rule::*;
    let picks_weapons =
        |it: &Condition| matches!(it, Condition::Phase(_) | Condition::Weapon(_) | Condition::ChosenWeapon);
    let rule = &effect.rule;
    let of_weapon = matches!(rule, Attacks(_) | Strength(_) | Damage(_) | ImproveAp(_) | LongerRange(_))
        || matches!(rule, BallisticSkill(_) | WeaponSkill(_));
    let of_model = matches!(rule, Wounds(_) | Toughness(_) | SetWounds(_) | SetToughness(_));
    (of_weapon && effect.conditions.iter().all(picks_weapons)) || (of_model && effect.conditions.is_empty())
}
