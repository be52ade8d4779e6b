//! Puts a case to the library: as one line of text, through the builders if its units are named, or as a file.

use std::collections::BTreeMap;
use std::error::Error;

use oddsmith::wh40k::{self, Edition, Matchup, Odds, Weapon};
use oddsmith::{Format, Options, Style, Workbook};
use serde_json::Value;

use crate::case::{Case, Form, Kind, Line, Model};
use crate::dice::Dice;
use crate::effect::{Effect, Phase};
use crate::side::{Role, Side, Unit};

pub fn resolve(case: &Case, edition: Edition) -> Result<Odds, Box<dyn Error>> {
    let matchup = match case.form {
        Form::OneLine => case.to_string().parse()?,
        Form::NamedUnits => matchup(case),
    };
    Ok(matchup.resolve(edition)?)
}

/// The answer to a file's one question, as JSON.
pub fn report(file: &str, edition: Edition) -> Result<Value, Box<dyn Error>> {
    let edition = if edition == Edition::Tenth { 10 } else { 11 };
    let files = BTreeMap::from([("case.odds", format!("edition {edition}\n{file}"))]);
    let report =
        Workbook::open(&["case.odds"], &Options::default(), &files)?.report(&Style::new(Format::Json))?;
    Ok(serde_json::from_str::<Value>(&report.text)?["results"][0].take())
}

fn matchup(case: &Case) -> Matchup {
    let attacker = |turn: usize| units(&case.attackers[turn], &Case::attacker_name(turn));
    let phase_of = |turn: usize| phase(case.attackers[turn].phase());
    let mut matchup = Matchup::new(&attacker(0), phase_of(0), &units(&case.target, Case::TARGET_NAME));
    for turn in 1..case.attackers.len() {
        matchup = matchup.then(&attacker(turn), phase_of(turn));
    }
    case.with.iter().map(effect).fold(matchup, Matchup::with)
}

fn units(side: &Side, name: &str) -> Vec<wh40k::Unit> {
    let mut units = Vec::new();
    for (place, unit) in side.units.iter().enumerate() {
        let mut built = wh40k::Unit::new(&side.unit_name(name, place));
        if unit.role == Role::Leader {
            built = built.leads(name);
        }
        units.push(fill(built, unit));
    }
    units
}

fn fill(mut built: wh40k::Unit, unit: &Unit) -> wh40k::Unit {
    if unit.highest_toughness {
        built = built.with("highest Toughness".parse::<wh40k::Effect>().unwrap());
    }
    built = unit.lines.iter().map(weapon).fold(built, wh40k::Unit::weapon);
    built = unit.models.iter().map(model).fold(built, wh40k::Unit::model);
    built = unit.effects.iter().map(effect).fold(built, wh40k::Unit::with);
    unit.grants.iter().map(effect).fold(built, wh40k::Unit::grants)
}

fn weapon(line: &Line) -> Weapon {
    let mut built = match line.kind {
        Kind::MortalWounds(wounds) => Weapon::mortal_wounds(dice(wounds)),
        Kind::Weapon(stats) => Weapon::ranged(dice(stats.attacks), stats.skill as u8, dice(stats.strength))
            .ap(stats.piercing as u32)
            .damage(dice(stats.damage)),
    };
    if let Some(range) = line.stats().and_then(|stats| stats.range) {
        built = built.range(range as u32);
    }
    built = built.named(&line.name()).count(line.count as u32).during(phase(line.phase));
    line.effects.iter().map(effect).fold(built, Weapon::with)
}

fn model(model: &Model) -> wh40k::Model {
    let mut built = wh40k::Model::new(model.toughness as u32, model.save as u8).count(model.count as u32);
    if let Some(wounds) = model.wounds {
        built = built.wounds(wounds as u32);
    }
    if let Some(roll) = model.invulnerable {
        built = built.invulnerable(roll as u8);
    }
    if let Some(roll) = model.feel_no_pain {
        built = built.feel_no_pain(roll as u8);
    }
    built = model.keywords.iter().copied().fold(built, wh40k::Model::keyword);
    model.effects.iter().map(effect).fold(built, wh40k::Model::with)
}

fn effect(effect: &Effect) -> wh40k::Effect {
    effect.to_string().parse().unwrap()
}

fn dice(dice: Dice) -> oddsmith::Dice {
    dice.to_string().parse().unwrap()
}

fn phase(phase: Phase) -> wh40k::Phase {
    match phase {
        Phase::Ranged => wh40k::Phase::Shooting,
        Phase::Melee => wh40k::Phase::Melee,
    }
}
