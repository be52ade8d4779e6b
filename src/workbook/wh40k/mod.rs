//! Warhammer 40,000 in a workbook: armies become grids, one for each phase.

mod adding;
mod amending;
mod army_abilities;
mod excerpt;
pub(super) mod forms;
mod outfitter;
mod played;
mod resolver;
mod unused;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::defaults::FEWEST_TO_REVIEW;
use super::draft::{Draft, DraftUnit};
use super::memo::Remembered;
use super::question::{Case, Grid, Question, Shape};
use super::rules::{Lookup, Rules, Standing};
use crate::error::{Diagnostic, Error, LONGEST_LINE, Limits, Result, Span, beyond, within};
use crate::import::{AbilityReading, ImportedArmy};
use crate::notation::english::wh40k::prose::Owner;
use crate::notation::english::wh40k::talk::{decision_in_words, in_any_words};
use crate::notation::wh40k::{
    AbilityNames, Asked, Choosing, Known, Party, ReadUnit, heading_effects, is_ability_line, is_model_stats,
    is_self_contained, only_for_a_plan, read_ability_line, read_asked, read_choosing, read_situation,
    read_unit, split_without,
};
use crate::notation::{
    ArmyId, Block, Catalog, Cursor, Heading, Noted, Notes, Versus, quote, read_heading, stray_line, unquote,
};
use crate::systems::wh40k::decide::{Decision, Goal};
use crate::systems::wh40k::{
    Ability, Deployed, Edition, Effect, Force, Matchup, Omission, Pairing, Phase, Rule, Side, Switch,
    Switches, Unit,
};
use crate::systems::{Name, Origin};
use amending::amend;
use army_abilities::{ArmyAbilities, MOST_ABILITIES, share, share_notes};
use resolver::DatasheetResolver;

#[derive(Default)]
pub(super) struct Wh40k {
    abilities: AbilityNames,
    armies: ArmyAbilities,
    stratagems: Arc<[Ability]>,
    /// Those of every unit.
    keywords: Vec<Name>,
    edition: Edition,
}

#[derive(Clone)]
pub(super) enum Given {
    Effect(Effect),
    Switch(Switch),
}

impl Rules for Wh40k {
    type Unit = Unit;
    type Effect = Effect;
    type Given = Given;

    const SHOWS_THREATS: bool = true;

    fn standard_targets(edition: Edition) -> Option<&'static str> {
        Some(match edition {
            Edition::Tenth => include_str!("targets/10.odds"),
            Edition::Eleventh => include_str!("targets/11.odds"),
        })
    }

    fn army_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Effect>>> {
        heading_effects(heading, limits)
    }

    fn loose_line(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        standing: Standing,
    ) -> Result<Vec<AbilityReading>> {
        let owner = match standing {
            _ if !is_ability_line(text, cursor.limits) => return Err(stray_line(cursor, text)),
            Standing::Top => {
                beyond("ability lines for any unit", self.stratagems.len() as u64 + 1, MOST_ABILITIES)?;
                Owner::Unit
            }
            Standing::Army(_) => Owner::Army,
            Standing::AmongUnits => {
                let error = cursor.error(text, "it is not clear whose ability this is");
                return Err(error.help("put it under a `unit`, `army` or `amend` line, or above them all"));
            }
        };
        let (lines, read) = read_ability_line(cursor, notes, text, owner)?;
        self.abilities.add_abilities(&lines);
        match standing {
            Standing::Army(army) => self.armies.entry(army).or_default().extend(lines),
            _ => self.stratagems = [&self.stratagems[..], &lines].concat().into(),
        }
        Ok(vec![AbilityReading::of(read)])
    }

    fn unit(
        &mut self,
        heading: &Heading,
        block: &Block,
        of_army: &[Effect],
        limits: &Limits,
    ) -> Noted<(Unit, Vec<AbilityReading>)> {
        let (ReadUnit { unit, abilities }, notes) = read_unit(heading, block, of_army, limits);
        ((unit, abilities.into_iter().map(AbilityReading::of).collect()), notes)
    }

    fn remembered_unit(
        &mut self,
        file: &Remembered,
        heading: &Heading,
        block: &Block,
        of_army: &[Effect],
        limits: &Limits,
    ) -> Noted<(Unit, Vec<AbilityReading>)> {
        file.unit(block, || self.unit(heading, block, of_army, limits))
    }

    fn imported_units(&mut self, army: &ImportedArmy, id: ArmyId) -> Vec<Unit> {
        self.abilities.add_abilities(&army.abilities);
        self.armies.insert(id, army.abilities.clone());
        army.playable().map(|member| member.unit.clone()).collect()
    }

    fn add_resolver(
        &mut self,
        &Lookup { loader, questions, options }: &Lookup,
        edition: Edition,
        catalog: &mut Catalog<Unit>,
        amendments: &mut Vec<&Block>,
    ) -> Result<Notes> {
        self.edition = edition;
        let mut open: Vec<_> = questions.iter().map(Span::text).collect();
        open.retain(|text| text.len() <= LONGEST_LINE && !is_self_contained(text, catalog, &options.limits));
        let is_known = |block: &&Block| {
            read_heading(&block.heading, &options.limits).is_ok_and(|it| catalog.has_name(&it.name))
        };
        // Loading the datasheets takes longer than a simple answer does.
        let has_review = questions.is_empty() && catalog.armies().count() >= FEWEST_TO_REVIEW;
        if open.is_empty() && !has_review && amendments.iter().all(is_known) {
            return Ok(Notes::default());
        }
        let datasheets = loader.datasheets()?;
        if datasheets.is_empty() {
            return Ok(Notes::default());
        }
        let is_for_files = questions.iter().any(|question| question.source.name.is_some());
        let mut resolver = DatasheetResolver::new(datasheets, edition, options, is_for_files);
        let notes = resolver.take_amendments(amendments, catalog, &mut self.abilities);
        open.iter().for_each(|text| resolver.add_abilities(text, catalog, &mut self.abilities));
        catalog.resolver = Some(Box::new(resolver));
        Ok(notes)
    }

    fn learn_unit(&mut self, unit: &Unit) {
        self.abilities.add_unit(unit);
    }

    fn second_names(unit: &Unit) -> &[Name] {
        &unit.also_called
    }

    fn revise(
        &mut self,
        amendments: &[&Block],
        catalog: &Catalog<Unit>,
        draft: &mut Draft<Unit>,
        limits: &Limits,
    ) -> Notes {
        let mut notes = amend(amendments, catalog, draft, &mut self.armies, &mut self.abilities, limits);
        let in_words = self.stratagems.iter().filter(|ability| ability.is_left_out());
        draft.add_unmodelled(None, in_words.map(|ability| Omission::Rule(ability.name.clone())));
        notes.or_fail(share(&self.armies, catalog, draft));
        share_notes(catalog, draft);
        let models = draft.units.iter().flat_map(|each| &each.unit.models);
        self.keywords = models.flat_map(|model| &model.keywords).cloned().collect();
        notes
    }

    fn check_unit(DraftUnit { army, heading, .. }: &DraftUnit<Unit>, catalog: &Catalog<Unit>) -> Result<()> {
        let Some(led) = &heading.leads else { return Ok(()) };
        let name = Name::new(&unquote(led.text()));
        let error = match catalog.member(*army, &name) {
            Some((_, unit)) if unit.leads.is_none() => return Ok(()),
            Some(_) => Error::invalid(format!("`{name}` is a leader itself"))
                .help("name the unit that they both lead"),
            None if catalog.has_name(&name) => match catalog.shared_in(*army, &name) {
                Some(error) => error,
                None => Error::invalid(format!("`{name}` is not a unit of this leader's army")),
            },
            None => catalog.unknown(led.text()),
        };
        Err(error.at(led))
    }

    fn profile(unit: &Arc<Unit>) -> Option<Arc<Unit>> {
        Some(unit.clone())
    }

    fn learn_question(&mut self, text: &str) {
        self.abilities.add_question(text);
    }

    fn situation(&self, cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Given>> {
        let listed = read_situation(cursor, notes, text, &self.abilities)?;
        let switches = listed.switches.0.into_iter().map(Given::Switch);
        Ok(listed.effects.into_iter().map(Given::Effect).chain(switches).collect())
    }

    fn in_any_words(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        catalog: &Catalog<Unit>,
        read: impl Fn(&Cursor, &mut Notes, &str) -> Result<Shape>,
    ) -> Result<Shape> {
        in_any_words(cursor, notes, text, self.known(catalog), read)
    }

    fn is_stats(text: &str, limits: &Limits) -> bool {
        is_model_stats(text, limits)
    }

    fn review(
        &self,
        questions: &[Question],
        for_all: &[Given],
        rare_keywords: &[(Name, Span)],
    ) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let (for_all, mut all, mut repeats) = (split(for_all).1, Vec::new(), BTreeSet::new());
        for question in questions {
            let matchups = unused::matchups(question.shape.cases());
            let mut own = matchups.first().map(|matchup| matchup.switches.0.clone()).unwrap_or_default();
            own.retain(|switch| !for_all.contains(switch));
            let unused =
                [unused::among(&own, &matchups, "this question"), unused::on_names(&matchups)].concat();
            warnings.extend(unused.into_iter().map(|warning| warning.or_at(&question.line)));
            for (effect, ability) in matchups.iter().flat_map(|matchup| matchup.repeats()) {
                if repeats.insert((effect.to_string(), ability.key())) {
                    let hint = Diagnostic::note(format!("`{ability}` gives `{effect}` already"));
                    let help = format!(
                        "if that is what you meant, leave it out, or add `without {}`",
                        quote(ability)
                    );
                    warnings.push(hint.with_help(help).or_at(&question.line));
                }
            }
            all.extend(matchups);
        }
        warnings.extend(unused::among(&for_all, &all, "any question"));
        warnings.extend(unused::as_played(&all));
        warnings.extend(unused::keywords(rare_keywords, &self.keywords, &all));
        warnings
    }

    fn decision(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &str,
        catalog: &Catalog<Unit>,
        for_all: &[Given],
        swap: bool,
    ) -> Option<Result<Shape>> {
        let Some(choosing) = read_choosing(cursor, notes, line, self.known(catalog), swap) else {
            return match decision_in_words(cursor, line, catalog)? {
                Ok(told) => self.decision(&cursor.retold(&told), notes, &told.text, catalog, for_all, swap),
                Err(error) => Some(Err(error)),
            };
        };
        Some(choosing.and_then(|Choosing { goal, mut attackers, targets, written, situation, without }| {
            if matches!(goal, Goal::Cheapest(_)) && attackers.iter().any(|side| side.can_reach(&targets[0])) {
                attackers.retain(|side| side.can_reach(&targets[0]));
            }
            within("matchups", attackers.len() as u64 * targets.len() as u64, cursor.limits.matchups)?;
            let own = situation.map_or(Ok(Vec::new()), |text| self.situation(cursor, notes, text))?;
            let situation = [&own, for_all].concat();
            let against = |target| {
                self.placed(cursor, Matchup::in_turn(attackers.clone(), target), &situation, &without)
            };
            let mut against: Vec<_> = targets.into_iter().map(against).collect();
            if let Goal::Plan { distances, .. } = &goal {
                for &((attacker, target), inches) in distances {
                    against[target].attackers[attacker].effects.insert(0, Rule::Distance(inches).into());
                }
            }
            if against[0].has_strike_back() {
                return Err(Error::invalid(
                    "`strike back` is for a fight between two units, and not for a decision",
                ));
            } else if !matches!(goal, Goal::Plan { .. }) {
                check_not_for_a_plan(&situation)?;
            }
            let sides = against[0].attackers.iter().chain(against.iter().map(|it| &it.target));
            let named = |it: &Deployed| {
                let id = it.id.filter(|id| id.origin == Origin::Files)?;
                Some((id, catalog.sure_name(catalog.army_of(id), &it.unit.name)))
            };
            let names = sides.flat_map(Side::units).filter_map(named).collect();
            Ok(Shape::Single(Case::Decision(Decision { against, goal, written, names })))
        }))
    }

    fn matchup(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        versus: Versus,
        catalog: &Catalog<Unit>,
        situation: &[Given],
    ) -> Result<Shape> {
        let (versus, without) = split_without(cursor, notes, versus, self.known(catalog))?;
        let case = |plain: Matchup| Case::Attack(self.placed(cursor, plain, situation, &without));
        let Asked { mut attackers, mut target } = read_asked(cursor, notes, versus, self.known(catalog))?;
        let has = |rule: Rule| situation.iter().any(|it| matches!(it, Given::Effect(it) if it.rule == rule));
        check_not_for_a_plan(situation)?;
        if has(Rule::StrikeBack) {
            attackers
                .iter_mut()
                .flat_map(|party| &mut party.sides)
                .for_each(|side| (side.phase, side.phase_pick) = (Some(Phase::Melee), None));
        }
        let army = attackers.iter().find_map(|party| party.army.clone());
        if army.is_none() && target.army.is_none() {
            let attackers = attackers.into_iter().map(|mut party| party.sides.remove(0)).collect();
            return Ok(Shape::Single(case(Matchup::in_turn(attackers, target.sides.remove(0)))));
        }
        let mut grids = Vec::new();
        for pairing in Pairing::all(&attackers.iter().map(force).collect::<Vec<_>>(), force(&target)) {
            let columns = pairing.targets.len();
            within("matchups", pairing.rows.len() as u64 * columns as u64, cursor.limits.matchups)?;
            let cases = pairing.matchups().into_iter().map(case).collect();
            grids.push(Grid { phase: pairing.phase, columns, cases });
        }
        Ok(Shape::of_grids(grids, [army, target.army], versus))
    }
}

impl Wh40k {
    fn known<'a>(&'a self, catalog: &'a Catalog<Unit>) -> Known<'a> {
        Known { catalog, abilities: &self.abilities }
    }

    /// The `plain` matchup, with all that its question says of the table.
    fn placed(&self, cursor: &Cursor, plain: Matchup, situation: &[Given], without: &Switches) -> Matchup {
        let (effects, switches) = split(situation);
        let mut matchup = Matchup { effects, stratagems: self.stratagems.clone(), ..plain };
        matchup.switches.extend(switches.into_iter().chain(without.0.iter().cloned()));
        matchup.add_core_stratagems(self.edition);
        matchup.pick_phases(self.edition, cursor.limits);
        matchup
    }
}

fn check_not_for_a_plan(situation: &[Given]) -> Result<()> {
    for given in situation {
        match given {
            Given::Effect(effect) if effect.rule == Rule::SplitFire => {
                return Err(only_for_a_plan("`split fire` is"));
            }
            Given::Switch(Switch::CommandPoints(_)) => return Err(only_for_a_plan("Command Points are")),
            _ => {}
        }
    }
    Ok(())
}

fn split(situation: &[Given]) -> (Vec<Effect>, Vec<Switch>) {
    let (mut effects, mut switches) = (Vec::new(), Vec::new());
    for given in situation.iter().cloned() {
        match given {
            Given::Effect(effect) => effects.push(effect),
            Given::Switch(switch) => switches.push(switch),
        }
    }
    (effects, switches)
}

fn force(party: &Party) -> Force<'_> {
    if party.army.is_some() { Force::Army(&party.sides) } else { Force::One(&party.sides[0]) }
}
