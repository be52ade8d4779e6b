//! Passes the abilities of an army and of its units through the reader of rules prose.

use super::bearers;
use super::faction_rules::faction_rules;
use super::included;
use super::notes::may_change_odds;
use super::outcome::Outcome;
use super::picks::Pick;
use super::protection;
use crate::import::army_rules::{self, ArmyRule, Holder};
use crate::import::datasheet::{Ability, ArmyList, Datasheet, Models, Origin};
use crate::import::names::name_or;
use crate::import::remarks::Remarks;
use crate::notation::english::wh40k::prose::{self, Context, Owner, read_ability};
use crate::systems::Name;
use crate::systems::wh40k::{self, Clause, Reach, Start, Tag};

/// The rules of the army and its detachment, with the army rules that only its units list.
pub(super) fn of_army(list: &ArmyList, keywords: &[Name]) -> Vec<Outcome> {
    let of_units = list.datasheets.iter().flat_map(|sheet| &sheet.abilities);
    let mut rules: Vec<&Ability> = Vec::new();
    for rule in list.abilities.iter().chain(of_units.filter(|it| holder(it) == Some(Holder::Army))) {
        if rules.iter().all(|known| known.name != rule.name) {
            rules.push(rule);
        }
    }
    let mut outcomes = read_rules(&rules, keywords);
    // The table fills in only where the source has no army rule at all.
    if faction_rules(list).is_empty() && !rules.iter().any(|rule| prose::is_army_rule(&rule.text)) {
        let missing = army_rules::of_faction(keywords).filter(|known| known.holder == Holder::Army);
        outcomes.extend(missing.map(|known| {
            let rule = Ability::new(Name::new(known.name), String::new(), Origin::ArmyRule);
            from_table(&rule, known, keywords)
        }));
    }
    outcomes
}

/// The `rules` of one army, each as the others bear on it.
pub(in crate::import) fn read_rules(rules: &[&Ability], keywords: &[Name]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for rule in rules {
        // The rule that names another holds the condition of that one.
        let names_it =
            |other: &&Ability| other.name != rule.name && prose::names_rule(&other.text, &rule.name);
        let is_whole = rule.origin == Origin::DetachmentRule && !rules.iter().any(names_it);
        let start = if is_whole { Start::On } else { Start::Off };
        outcomes.push(army_rule(rule, Context { start, owner: Owner::Army, keywords }));
    }
    outcomes
}

fn holder(ability: &Ability) -> Option<Holder> {
    army_rules::named(&ability.name).filter(|_| ability.is_rule()).map(|known| known.holder)
}

fn army_rule(rule: &Ability, context: Context) -> Outcome {
    match army_rules::in_army(&rule.name, context.keywords) {
        Some(known) if known.holder == Holder::Unit => {
            Outcome { note: Some("it is on each unit that has it"), ..Outcome::new(rule) }
        }
        Some(known) => known_rule(rule, known, Context { start: Start::Off, ..context }),
        None if rule.origin == Origin::CoreRule => Outcome::new(rule),
        None => read(rule, context),
    }
}

/// The export's own text is of its day, and the table may be older or newer.
fn known_rule(rule: &Ability, known: &ArmyRule, context: Context) -> Outcome {
    let mut outcome = read(rule, context);
    if rule.reading.is_some_and(|entry| entry.is_written) {
        return outcome;
    } else if known.stands_for(&rule.text) || outcome.lines.is_empty() {
        return from_table(rule, known, context.keywords);
    }
    for line in outcome.lines.iter_mut().filter(|line| known.is_usual && line.start == Start::Off) {
        line.tag.get_or_insert(Tag::AsPlayed);
        line.limit = line.limit.or(known.limit);
    }
    outcome
}

fn from_table(rule: &Ability, known: &ArmyRule, keywords: &[Name]) -> Outcome {
    let lines: Vec<_> = known.line_in_army(&rule.name, keywords).into_iter().collect();
    let note = (!lines.is_empty()).then_some("from the built-in table of army rules");
    Outcome { lines, note, ..Outcome::new(rule) }
}

fn read(ability: &Ability, context: Context) -> Outcome {
    if let Some(lines) = &ability.lines {
        return Outcome { lines: lines.clone(), left_out: ability.left_out.clone(), ..Outcome::new(ability) };
    }
    if ability.text.trim().is_empty() {
        return unread(ability);
    }
    let reading = read_ability(&ability.name, &ability.text, context);
    Outcome { lines: reading.abilities, left_out: reading.left_out, ..Outcome::new(ability) }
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

/// One unit, as its abilities see it.
pub(super) struct Unit<'a> {
    pub sheet: &'a Datasheet,
    pub picks: &'a [Pick],
    pub leaders: &'a [&'a Datasheet],
    /// `None` for bare profiles.
    pub army: Option<&'a Army<'a>>,
}

/// `groups` start as the sheet's, and gain the defences that their abilities always give.
pub(super) fn of_unit(unit: &Unit, groups: &mut [Models], remarks: &mut Remarks) -> Vec<Outcome> {
    let mut outcomes: Vec<Outcome> = Vec::new();
    for (index, ability) in unit.sheet.abilities.iter().enumerate() {
        let is_the_armys = ability.is_rule()
            && ability.origin != Origin::CoreRule
            && holder(ability) != Some(Holder::Unit)
            && unit.army.is_some_and(|army| army.rules.iter().any(|rule| rule.source.name == ability.name));
        if is_the_armys || outcomes.iter().any(|earlier| earlier.source.is_copy_of(ability)) {
            continue;
        }
        outcomes.push(if unit.picks.iter().any(|pick| pick.ability == index) {
            Outcome { is_in_profiles: true, ..Outcome::new(ability) }
        } else if unit.army.is_some() && is_copied(ability, unit.leaders) {
            Outcome { note: Some("taken to restate its leader's ability"), ..Outcome::new(ability) }
        } else if ability.origin == Origin::Leader || ability.name.key().starts_with("deadly demise") {
            Outcome::new(ability)
        } else {
            apply(ability, unit, groups, remarks)
        });
    }
    outcomes
}

/// Whether it is a rule that an export copies from a leader's ability, without the condition.
fn is_copied(rule: &Ability, leaders: &[&Datasheet]) -> bool {
    let gives_it =
        |ability: &Ability| !ability.is_rule() && prose::gives_to_a_unit(&ability.text, &rule.name);
    rule.is_rule()
        && rule.name.key().starts_with("feel no pain")
        && leaders.iter().flat_map(|leader| &leader.abilities).any(gives_it)
}

/// One of `all` the abilities of a unit, before it is fitted to the unit's models.
pub(in crate::import) fn read_among(ability: &Ability, all: &[Ability], keywords: &[Name]) -> Outcome {
    let start = if matches!(ability.origin, Origin::Under(_)) { Start::Off } else { Start::On };
    let context = Context { start, owner: Owner::Unit, keywords };
    let mut outcome = if has_lines(ability) {
        read(ability, context)
    } else {
        let reading = read_ability(&ability.name, own_text(ability), context);
        Outcome { lines: reading.abilities, left_out: reading.left_out, ..Outcome::new(ability) }
    };
    if let Origin::Under(heading) = &ability.origin
        && all.iter().any(|other| prose::allows_one_of(&other.text, heading))
    {
        outcome.lines.iter_mut().for_each(|line| line.one_of = Some(name_or(heading, "Options")));
    }
    outcome
}

/// A rule's text is the rule in general, so only its name says what these models have.
fn own_text(ability: &Ability) -> &str {
    if ability.is_rule() { "" } else { &ability.text }
}

fn has_lines(ability: &Ability) -> bool {
    ability.lines.as_ref().is_some_and(|lines| !lines.is_empty() || !own_text(ability).is_empty())
}

fn apply(ability: &Ability, unit: &Unit, groups: &mut [Models], remarks: &mut Remarks) -> Outcome {
    let (Ability { name, origin, .. }, text, has_lines) = (ability, own_text(ability), has_lines(ability));
    let keywords = unit.army.map_or(&[][..], |army| army.keywords);
    let context = Context { start: Start::On, owner: Owner::Unit, keywords };
    let mut own = read_among(ability, &unit.sheet.abilities, keywords);
    bearers::leave_out_unknown(&mut own, unit.sheet, keywords);
    protection::move_to_profiles(&mut own, unit.sheet, groups);
    if let Some(footnote) = prose::footnote(name, text) {
        protection::unstar(footnote, &bearers::of(ability, &own.lines, unit.sheet), groups);
        return Outcome { is_in_profiles: true, ..Outcome::new(ability) };
    }
    let is_a_stat = prose::is_named_for_a_defence(name) && !has_lines;
    if is_a_stat && !own.is_in_profiles {
        remarks.warn(format!("`{name}` is not applied, since it is not clear that it always holds"));
    }
    let is_read = !ability.is_rule() && (has_lines || !text.trim().is_empty()) && !is_a_stat;
    let mut outcome = match army_rules::named(name).filter(|_| ability.is_rule()) {
        _ if own.is_in_profiles || is_read => own,
        _ if *origin == Origin::CoreRule && ability.lines.is_none() => core_rule(ability),
        _ if is_a_stat && ability.lines.is_none() => unread(ability),
        Some(known) if known.holder == Holder::Unit => known_rule(ability, known, context),
        Some(known) => from_table(ability, known, keywords),
        None => read(ability, Context { start: Start::Off, ..context }),
    };
    if unit.army.is_some() {
        if matches!(origin, Origin::Enhancement | Origin::Wargear) && ability.may_be_in_stats {
            included::drop_own(&mut outcome, unit.sheet);
        }
        bearers::confine(&mut outcome, unit.sheet, groups);
        if !ability.is_rule() && outcome.is_aura() {
            cover_the_giver(&mut outcome, unit.sheet);
        }
    }
    outcome
}

/// A unit is always in range of its own aura, so only its friends need the switch.
fn cover_the_giver(outcome: &mut Outcome, sheet: &Datasheet) {
    let of_models = sheet.models.iter().flat_map(|group| &group.keywords);
    let keywords: Vec<_> = sheet.keywords.iter().chain(of_models).cloned().collect();
    let mut own = Vec::new();
    for line in outcome.lines.iter_mut().filter(|line| line.tag == Some(Tag::AsPlayed)) {
        for clause in &mut line.clauses {
            if let Reach::Army(test) = &clause.reach
                && test.as_ref().is_none_or(|test| test.passes(&keywords))
            {
                let clauses = vec![Clause { reach: Reach::Unit, choices: clause.choices.clone() }];
                own.push(wh40k::Ability::new(line.name.clone(), Start::On, clauses));
                clause.reach = Reach::RestOfArmy(test.clone());
            }
        }
    }
    outcome.lines.splice(0..0, own);
}

/// Its text is the rule in general, so only its name is read.
fn core_rule(rule: &Ability) -> Outcome {
    let is_an_effect = ["fights first", "damaged"].iter().any(|name| rule.name.key().starts_with(name));
    let Some(effect) = rule.name.key().parse().ok().filter(|_| is_an_effect) else { return unread(rule) };
    let clauses = vec![Clause { reach: Reach::Own, choices: vec![vec![effect]] }];
    let line = wh40k::Ability::new(rule.name.clone(), Start::On, clauses);
    Outcome { lines: vec![line], ..Outcome::new(rule) }
}
