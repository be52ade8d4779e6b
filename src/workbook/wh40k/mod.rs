//! Warhammer 40,000 in a workbook: armies become grids, one for each phase.

mod adding;
mod amending;
mod army_abilities;
mod excerpt;
pub(super) mod forms;
pub(super) mod stored;
mod unused;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::defined::Defined;
use super::question::{Case, Grid, Question, Shape};
use super::rules::{Enlisted, Rules, Standing};
use crate::error::{Diagnostic, Error, Result, beyond, within};
use crate::notation::english::wh40k::prose::Owner;
use crate::notation::wh40k::{Asked, Choosing, Party, is_ability_line, is_model_stats};
use crate::notation::{Block, Catalog, Heading, Reader, Versus, quote, unquote};
use crate::systems::Name;
use crate::systems::wh40k::decide::{Decision, Goal};
use crate::systems::wh40k::{
    Ability, Edition, Effect, Force, Matchup, Pairing, Phase, Rule, Switch, Switches, Unit,
};
use amending::amend;
use army_abilities::{ArmyAbilities, MOST_ABILITIES, share};

#[derive(Default)]
pub(super) struct Wh40k {
    units: Vec<Defined>,
    armies: ArmyAbilities,
    stratagems: Arc<[Ability]>,
    /// Those of every unit.
    keywords: Vec<Name>,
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

    fn is_stats(reader: &Reader, text: &str) -> bool {
        is_model_stats(text, reader.limits)
    }

    fn in_any_words<'r>(
        reader: &mut Reader<'r>,
        text: &str,
        catalog: &Catalog<Unit>,
        read: impl Fn(&mut Reader<'r>, &str) -> Result<Shape>,
    ) -> Result<Shape> {
        reader.in_any_words(text, catalog, read)
    }

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Effect>> {
        reader.heading_effects(heading)
    }

    fn foresee(reader: &mut Reader, question: &str) {
        reader.learn_switches(question);
    }

    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Given>> {
        let listed = reader.situation(text)?;
        let switches = listed.switches.0.into_iter().map(Given::Switch);
        Ok(listed.effects.into_iter().map(Given::Effect).chain(switches).collect())
    }

    fn loose_line(&mut self, reader: &mut Reader, text: &str, standing: Standing) -> Result<()> {
        match standing {
            _ if !is_ability_line(text, reader.limits) => return Err(reader.stray(text)),
            Standing::Top => {
                beyond("ability lines for any unit", self.stratagems.len() as u64 + 1, MOST_ABILITIES)?;
                self.stratagems = [&self.stratagems[..], &reader.ability(text, Owner::Unit)?].concat().into();
            }
            Standing::Army(army) => {
                self.armies.entry(army.key().into()).or_default().extend(reader.ability(text, Owner::Army)?)
            }
            Standing::AmongUnits => {
                let error = reader.error(text, "it is not clear whose ability this is");
                return Err(error.help("put it under a `unit`, `army` or `amend` line, or above them all"));
            }
        }
        Ok(())
    }

    fn revise(
        &mut self,
        reader: &mut Reader,
        amendments: &[&Block],
        catalog: &Catalog<Unit>,
        units: &mut Vec<Enlisted<Unit>>,
    ) {
        amend(reader, amendments, catalog, units, &mut self.armies);
        let in_words = self.stratagems.iter().filter(|ability| ability.is_left_out());
        reader.unknown.extend(in_words.map(|ability| ability.name.to_string()));
        let shared = share(&self.armies, reader, catalog, units);
        reader.keep(shared);
        let models = units.iter().flat_map(|each| &each.unit.models);
        self.keywords = models.flat_map(|model| &model.keywords).cloned().collect();
    }

    fn review(&self, reader: &mut Reader, questions: &[Question], for_all: &[Given]) {
        let (for_all, mut all, mut repeats) = (split(for_all).1, Vec::new(), BTreeSet::new());
        for question in questions {
            let matchups = unused::matchups(question.shape.cases());
            let mut own = matchups.first().map(|matchup| matchup.switches.0.clone()).unwrap_or_default();
            own.retain(|switch| !for_all.contains(switch));
            let warnings =
                [unused::among(&own, &matchups, "this question"), unused::on_names(&matchups)].concat();
            reader.warnings.extend(warnings.into_iter().map(|warning| warning.or_at(&question.line)));
            for (effect, ability) in matchups.iter().flat_map(|matchup| matchup.repeats()) {
                if repeats.insert((effect.to_string(), ability.key())) {
                    let hint = Diagnostic::note(format!("`{ability}` gives `{effect}` already"));
                    let help = format!(
                        "if that is what you meant, leave it out, or add `without {}`",
                        quote(ability)
                    );
                    reader.warnings.push(hint.with_help(help).or_at(&question.line));
                }
            }
            all.extend(matchups);
        }
        reader.warnings.extend(unused::among(&for_all, &all, "any question"));
        unused::keywords(reader, &self.keywords, &all);
    }

    fn unit(&mut self, reader: &mut Reader, heading: &Heading, block: &Block, of_army: &[Effect]) -> Unit {
        reader.unit(heading, block, of_army)
    }

    fn second_names(unit: &Unit) -> &[Name] {
        &unit.also_called
    }

    fn finish(&mut self, reader: &mut Reader, catalog: &Catalog<Unit>, units: &[(Option<usize>, Heading)]) {
        self.units = Defined::all(catalog, units);
        for (defined, (_, unit)) in self.units.iter_mut().zip(catalog.units()) {
            defined.profile = Some(unit.clone());
        }
        for (army, led) in units.iter().filter_map(|(army, heading)| Some((*army, heading.leads.as_ref()?))) {
            let name = Name::new(&unquote(led.text()));
            let error = match catalog.member(army, &name) {
                Some(unit) if unit.leads.is_none() => continue,
                Some(_) => Error::invalid(format!("`{name}` is a leader itself"))
                    .help("name the unit that they both lead"),
                None if catalog.knows(led.text()) => match catalog.shared_in(army, &name) {
                    Some(error) => error,
                    None => Error::invalid(format!("`{name}` is not a unit of this leader's army")),
                },
                None => catalog.unknown(reader, led.text()),
            };
            reader.fail(error.at(led));
        }
    }

    fn into_units(self) -> Vec<Defined> {
        self.units
    }

    fn standard_profiles(catalog: &Catalog<Unit>) -> Vec<Arc<Unit>> {
        catalog.built_in.iter().flat_map(|targets| targets.units()).map(|(_, unit)| unit.clone()).collect()
    }

    fn decision(
        &self,
        reader: &mut Reader,
        line: &str,
        catalog: &Catalog<Unit>,
        for_all: &[Given],
        swap: bool,
    ) -> Option<Result<Shape>> {
        let choosing = reader.choosing(line, catalog, swap)?;
        Some(choosing.and_then(|Choosing { goal, attackers, targets, written, situation, without }| {
            within("matchups", attackers.len() as u64 * targets.len() as u64, reader.limits.matchups)?;
            let own = situation.map_or(Ok(Vec::new()), |text| Self::situation(reader, text))?;
            let situation = [&own, for_all].concat();
            let against =
                |target| self.placed(Matchup::in_turn(attackers.clone(), target), &situation, &without);
            let against: Vec<_> = targets.into_iter().map(against).collect();
            if against[0].has_strike_back() {
                return Err(Error::invalid(
                    "`strike back` is for a fight between two units, and not for a decision",
                ));
            } else if against[0].has_split_fire() && !matches!(goal, Goal::Plan { .. }) {
                return Err(only_for_a_plan());
            }
            Ok(Shape::Single(Case::Decision(Decision { against, goal, written })))
        }))
    }

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Unit>,
        situation: &[Given],
    ) -> Result<Shape> {
        let (versus, without) = reader.split_without(versus, catalog)?;
        let case = |plain: Matchup| Case::Attack(self.placed(plain, situation, &without));
        let Asked { mut attackers, mut target } = reader.asked(versus, catalog)?;
        let has = |rule: Rule| situation.iter().any(|it| matches!(it, Given::Effect(it) if it.rule == rule));
        if has(Rule::SplitFire) {
            return Err(only_for_a_plan());
        } else if has(Rule::StrikeBack) {
            attackers
                .iter_mut()
                .flat_map(|party| &mut party.sides)
                .for_each(|side| side.phase = Some(Phase::Melee));
        }
        let army = attackers.iter().find_map(|party| party.army.clone());
        if army.is_none() && target.army.is_none() {
            let attackers = attackers.into_iter().map(|mut party| party.sides.remove(0)).collect();
            return Ok(Shape::Single(case(Matchup::in_turn(attackers, target.sides.remove(0)))));
        }
        let mut grids = Vec::new();
        for pairing in Pairing::all(&attackers.iter().map(force).collect::<Vec<_>>(), force(&target)) {
            let columns = pairing.targets.len();
            within("matchups", pairing.rows.len() as u64 * columns as u64, reader.limits.matchups)?;
            let cases = pairing.matchups().into_iter().map(case).collect();
            grids.push(Grid { phase: pairing.phase, columns, cases });
        }
        Ok(Shape::of_grids(grids, [army, target.army], versus))
    }
}

impl Wh40k {
    /// The `plain` matchup, with all that its question says of the table.
    fn placed(&self, plain: Matchup, situation: &[Given], without: &Switches) -> Matchup {
        let (effects, switches) = split(situation);
        let mut matchup = Matchup { effects, stratagems: self.stratagems.clone(), ..plain };
        matchup.switches.extend(switches.into_iter().chain(without.0.iter().cloned()));
        matchup
    }
}

fn only_for_a_plan() -> Error {
    Error::invalid("`split fire` is only for a plan").help("begin the line with `plan`, and list the targets")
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
