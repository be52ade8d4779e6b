//! Warhammer 40,000 in a workbook: armies become grids, one for each phase.

use super::question::{Case, Grid, Shape};
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::notation::wh40k::{Asked, is_model_stats};
use crate::notation::{Block, Catalog, Heading, Reader, Versus, unquote};
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Effect, Matchup, Phase, Side, Unit};

#[derive(Default)]
pub(super) struct Wh40k;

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

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Effect>> {
        reader.heading_effects(heading)
    }

    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Effect>> {
        reader.situation(text)
    }

    fn unit(&mut self, reader: &mut Reader, heading: &Heading, block: &Block, of_army: &[Effect]) -> Unit {
        reader.unit(heading, block, of_army)
    }

    fn finish(&mut self, reader: &mut Reader, catalog: &Catalog<Unit>, units: &[(Option<usize>, Heading)]) {
        for (army, led) in units.iter().filter_map(|(army, heading)| Some((*army, heading.leads.as_ref()?))) {
            let name = Name::new(&unquote(led.text()));
            let error = match catalog.member(army, &name) {
                Some(unit) if unit.leads.is_none() => continue,
                Some(_) => Error::invalid(format!("`{name}` is a leader itself"))
                    .help("name the unit that they both lead"),
                None if catalog.knows(led.text()) => {
                    Error::invalid(format!("`{name}` is not a unit of this leader's army"))
                }
                None => catalog.unknown(reader, led.text()),
            };
            reader.fail(error.at(led));
        }
    }

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Unit>,
        situation: &[Effect],
    ) -> Result<Shape> {
        let Asked { attackers, target } = reader.asked(versus, catalog)?;
        let army = attackers.iter().position(|party| party.army.is_some());
        let varied = &attackers[army.unwrap_or(0)];
        let matchup = |side: &Side, target: &Side| {
            let sides = attackers
                .iter()
                .map(|party| if std::ptr::eq(party, varied) { side } else { &party.sides[0] });
            Case::Attack(Matchup {
                attackers: sides.cloned().collect(),
                target: target.clone(),
                effects: situation.to_vec(),
            })
        };
        if army.is_none() && target.army.is_none() {
            return Ok(Shape::Single(matchup(&varied.sides[0], &target.sides[0])));
        }

        let targets: Vec<_> =
            target.sides.iter().filter(|side| target.army.is_none() || side.has_models()).cloned().collect();
        let by_phase = army.is_some()
            || (attackers.len() == 1 && varied.sides[0].units().count() == varied.sides[0].parts.len());
        let mut grids = Vec::new();
        for phase in if by_phase { Phase::BOTH.map(Some).into() } else { vec![None] } {
            let in_phase = |side: &Side| match phase {
                Some(phase) => (side.phase.is_none_or(|own| own == phase) && side.attacks_in(phase))
                    .then(|| side.clone().during(phase)),
                None => Some(side.clone()),
            };
            let rows: Vec<_> = varied.sides.iter().filter_map(in_phase).collect();
            grids.push(Grid { phase, ..Grid::new(&rows, &targets, reader.limits, matchup)? });
        }
        Ok(Shape::of_grids(grids, [varied.army.clone(), target.army.clone()], versus))
    }
}
