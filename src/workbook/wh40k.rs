//! Warhammer 40,000 in a workbook: armies become grids, one for each phase.

use super::defined::Defined;
use super::question::{Case, Grid, Shape};
use super::rules::Rules;
use crate::error::{Error, Result, within};
use crate::notation::wh40k::{Asked, Party, is_model_stats};
use crate::notation::{Block, Catalog, Heading, Reader, Versus, unquote};
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Effect, Force, Matchup, Pairing, Unit};

#[derive(Default)]
pub(super) struct Wh40k {
    units: Vec<Defined>,
}

impl Rules for Wh40k {
    type Unit = Unit;
    type Effect = Effect;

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

    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Effect>> {
        reader.situation(text)
    }

    fn unit(&mut self, reader: &mut Reader, heading: &Heading, block: &Block, of_army: &[Effect]) -> Unit {
        reader.unit(heading, block, of_army)
    }

    fn second_names(unit: &Unit) -> &[Name] {
        &unit.also_called
    }

    fn finish(&mut self, reader: &mut Reader, catalog: &Catalog<Unit>, units: &[(Option<usize>, Heading)]) {
        self.units = Defined::all(catalog, units);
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

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Unit>,
        situation: &[Effect],
    ) -> Result<Shape> {
        let Asked { attackers, target } = reader.asked(versus, catalog)?;
        let army = attackers.iter().find_map(|party| party.army.clone());
        if army.is_none() && target.army.is_none() {
            return Ok(Shape::Single(Case::Attack(Matchup {
                attackers: attackers.iter().map(|party| party.sides[0].clone()).collect(),
                target: target.sides[0].clone(),
                effects: situation.to_vec(),
            })));
        }
        let mut grids = Vec::new();
        for pairing in Pairing::all(&attackers.iter().map(force).collect::<Vec<_>>(), force(&target)) {
            let columns = pairing.targets.len();
            within("matchups", pairing.rows.len() as u64 * columns as u64, reader.limits.matchups)?;
            let cases = pairing.matchups(situation).into_iter().map(Case::Attack).collect();
            grids.push(Grid { phase: pairing.phase, columns, cases });
        }
        Ok(Shape::of_grids(grids, [army, target.army], versus))
    }
}

fn force(party: &Party) -> Force<'_> {
    if party.army.is_some() { Force::Army(&party.sides) } else { Force::One(&party.sides[0]) }
}
