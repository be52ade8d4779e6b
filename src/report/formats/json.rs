//! JSON: every fraction, for programs. Its keys are released, so each is written out here.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use serde::de::{Error as _, IgnoredAny};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::csv::decimals;
use crate::answer::{
    About, Answer, Attack, BonusKind, Compared, Counted, Duellist, Effort, Extras, Job, Outcome, Plan, Run,
    SwitchOff, compared,
};
use crate::dist::Fractions;
use crate::error::{Diagnostic, Result};
use crate::notation::json::write;
use crate::report::Written;
use crate::report::stream::{stream, write_failed};
use crate::workbook::{Case, Shape, Workbook, stats_sources};

/// Every key that a result can have. A file with any other has been added to.
const KEYS: &str = "question attacker target phase error notes not_modelled abilities switches_off decimals \
    advice total chance cut_short unlisted beats cheapest needed defender hit_chance base_damage effective_damage \
    damage_per_hit damage_per_round estimated_rounds mean_rounds defeated_by_round edition damage slain \
    destroyed strike_back stages weapons characters hazard points_removed_per_100 counts fixed adaptive \
    each_for_itself out_of_date reaches control one_more_cp ranking opponents gaps earnings swaps";

/// A result on each line.
pub(in crate::report) fn json(run: Run, out: &mut dyn Write) -> Result<Written> {
    let extras = |job: &Job| {
        let switches = matches!(job.question.shape, Shape::Single(_));
        Extras { stages: true, breakdown: true, serialising: true, switches, ..Extras::default() }
    };
    let jobs = run.workbook.jobs(0..run.workbook.questions.len());
    let rolls = compared(run, &jobs)?;
    let show = |job: &Job, answer: &Result<Answer>, out: &mut dyn Write| {
        out.write_all(if job.index == 0 { b"\n" } else { b",\n" })?;
        write(out, &Line { job, answer, rolls: &rolls })
    };
    let head = head(run.workbook).map_err(write_failed)?;
    let failure = stream(run, &jobs, extras, head, out, show)?;
    out.write_all(b"\n]}\n").map_err(write_failed)?;
    Ok(Written { failure, ..Written::default() })
}

/// All that comes before the first result.
fn head(workbook: &Workbook) -> io::Result<Vec<u8>> {
    let warnings: Vec<_> = workbook.warnings().iter().map(Diagnostic::one_line).collect();
    let of_questions = workbook.questions.iter().flat_map(|question| &question.unknown);
    let unmodelled: Vec<_> = workbook.not_modelled().iter().chain(of_questions).collect();
    let sources = stats_sources(workbook.questions.iter().flat_map(|question| question.shape.cases()));
    let mut empty = json!({
        "format": 1,
        "system": workbook.system.to_string(),
        "title": workbook.title,
        "warnings": warnings,
        "not_modelled": unmodelled,
    });
    if !sources.is_empty() {
        empty["sources"] = json!(sources);
    }
    empty["results"] = json!([]);
    let mut text = Vec::new();
    write(&mut text, &empty)?;
    text.truncate(text.len() - "]}".len());
    Ok(text)
}

struct Line<'a> {
    job: &'a Job<'a>,
    answer: &'a Result<Answer>,
    rolls: &'a [Compared],
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (case, mut map) = (self.job.case, serializer.serialize_map(None)?);
        let about = match self.answer {
            Ok(answer) => &answer.about,
            Err(_) => &About::of(case),
        };
        map.serialize_entry("question", &case.title())?;
        // A duel's `attacker` and `defender` are objects, which hold their names.
        if matches!(case, Case::Attack(_) | Case::Decision(_) | Case::Fight(_)) {
            for (key, side) in [("attacker", &about.attacker), ("target", &about.target)] {
                map.serialize_entry(key, side.unarmed_name.as_ref().unwrap_or(&side.name))?;
            }
            map.serialize_entry("phase", &about.phase)?;
        }
        match self.answer {
            Ok(answer) => figures(&mut map, &answer.outcome)?,
            Err(error) => map.serialize_entry("error", &error.diagnostics()[0])?,
        }
        if let Some(own) = self.rolls.iter().find(|roll| roll.index == self.job.index) {
            let chances = self
                .rolls
                .iter()
                .zip(&own.beats)
                .map(|(other, chance)| (other.title.clone(), json!(chance.text())));
            map.serialize_entry("beats", &Map::from_iter(chances))?;
        }
        map.serialize_entry("notes", &Vec::from_iter(about.notes.iter().map(|note| &note.text)))?;
        let unmodelled = about.not_modelled.iter().chain(&self.job.question.unknown);
        map.serialize_entry("not_modelled", &Vec::from_iter(unmodelled))?;
        if !about.out_of_date.is_empty() {
            map.serialize_entry("out_of_date", &about.out_of_date)?;
        }
        if matches!((case, self.answer), (Case::Attack(_) | Case::Decision(_), Ok(_))) {
            map.serialize_entry("abilities", &Value::from_iter(about.abilities.iter().map(of_ability)))?;
            map.serialize_entry("switches_off", &Value::from_iter(about.switches_off.iter().map(of_switch)))?;
        }
        map.end()
    }
}

fn figures<M: SerializeMap>(map: &mut M, outcome: &Outcome) -> Result<(), M::Error> {
    if !matches!(outcome, Outcome::Roll(_)) && !outcome.is_of_many() {
        let given = decimals(outcome).into_iter().filter(|figure| !figure.1.is_empty());
        map.serialize_entry("decimals", &Value::from_iter(given))?;
    }
    if let Some(advice) = outcome.advice() {
        map.serialize_entry("advice", advice)?;
    }
    match outcome {
        Outcome::Roll(roll) => {
            map.serialize_entry("total", &roll.total)?;
            map.serialize_entry("chance", &roll.chance.text())?;
            map.serialize_entry("cut_short", &roll.cut_short.text())?;
            roll.unlisted.iter().try_for_each(|chance| map.serialize_entry("unlisted", &chance.text()))
        }
        Outcome::Attack(attack) => of_attack(map, attack),
        Outcome::Plan(plan) => of_plan(map, plan),
        Outcome::Cheapest(cheapest) => {
            let Effort { attackers, destroyed, .. } = &cheapest.effort;
            let found =
                |points| json!({"attackers": attackers, "points": points, "destroyed": destroyed.text()});
            map.serialize_entry("cheapest", &cheapest.cost.map(found))
        }
        Outcome::HowMany(how_many) => {
            map.serialize_entry("needed", &how_many.needed)?;
            of_attack(map, &how_many.attack)
        }
        Outcome::Ranking(ranking) => {
            map.serialize_entry("counts", counts(ranking.counts_wounds))?;
            map.serialize_entry("ranking", &ranking.ranking)
        }
        Outcome::Review(review) => {
            map.serialize_entry("counts", counts(review.counts_wounds))?;
            map.serialize_entry("opponents", &review.opponents)?;
            map.serialize_entry("gaps", &review.gaps)?;
            map.serialize_entry("earnings", &review.earnings)?;
            map.serialize_entry("swaps", &review.swaps)
        }
        Outcome::Duel(duel) => {
            map.serialize_entry("attacker", &of_duellist(&duel.attacker))?;
            map.serialize_entry("defender", &of_duellist(&duel.defender))
        }
        Outcome::Fight(fight) => {
            map.serialize_entry("hit_chance", &fight.hit_chance.text())?;
            map.serialize_entry("base_damage", &fight.base_damage)?;
            map.serialize_entry("effective_damage", &fight.effective_damage.text())?;
            map.serialize_entry("damage_per_hit", &fight.damage_per_hit.text())?;
            map.serialize_entry("damage_per_round", &fight.damage_per_round.text())?;
            map.serialize_entry("estimated_rounds", &fight.estimated_rounds.text())?;
            map.serialize_entry("mean_rounds", &fight.mean_rounds.text())?;
            let rounds = (1..).zip(&fight.defeated_by_round);
            let by_round = rounds.map(|(round, chance)| (format!("{round}"), chance.to_string().into()));
            map.serialize_entry("defeated_by_round", &Map::from_iter(by_round))
        }
    }
}

fn counts(wounds: bool) -> &'static str {
    if wounds { "wounds" } else { "points" }
}

fn of_attack<M: SerializeMap>(map: &mut M, attack: &Attack) -> Result<(), M::Error> {
    map.serialize_entry("edition", &attack.edition.number())?;
    map.serialize_entry("damage", &attack.damage)?;
    if attack.slain.is_some() {
        map.serialize_entry("slain", &attack.slain)?;
        map.serialize_entry("destroyed", &attack.destroyed.text())?;
    }
    if let Some(chance) = &attack.reaches {
        map.serialize_entry("reaches", &chance.text())?;
    }
    if let Some(control) = &attack.control {
        map.serialize_entry("control", control)?;
    }
    if let Some(back) = &attack.strike_back {
        map.serialize_entry("strike_back", back)?;
    }
    map.serialize_entry("stages", &attack.stages)?;
    if let Some(breakdown) = &attack.breakdown {
        let weapons = breakdown.weapons.iter();
        let shares =
            weapons.map(|share| json!({"weapon": share.weapon, "mean_damage": share.mean_damage.text()}));
        map.serialize_entry("weapons", &Value::from_iter(shares))?;
        map.serialize_entry("characters", &breakdown.characters)?;
    }
    map.serialize_entry("hazard", &attack.hazard)?;
    map.serialize_entry("points_removed_per_100", &attack.points_removed_per_100.text())
}

fn of_plan<M: SerializeMap>(map: &mut M, plan: &Plan) -> Result<(), M::Error> {
    let (mut targets, mut destroyed) = (Map::new(), Map::new());
    for effort in &plan.efforts {
        targets.extend(effort.attackers.iter().map(|attacker| (attacker.clone(), json!(effort.target))));
        destroyed.insert(effort.target.clone(), json!(effort.destroyed.text()));
    }
    let placed = |kind| {
        let of_kind = plan.bonuses.iter().filter(|bonus| bonus.kind == kind);
        Map::from_iter(of_kind.map(|bonus| (bonus.name.clone(), json!(bonus.holder))))
    };
    let fixed = json!({
        "points": plan.points.text(),
        "targets": targets,
        "destroyed": destroyed,
        "most_missed": plan.most_missed.text(),
        "stratagems": placed(BonusKind::Stratagem),
        "marks": placed(BonusKind::Mark),
        "bonuses": plan.bonuses,
    });
    map.serialize_entry("counts", counts(plan.counts_wounds))?;
    map.serialize_entry("fixed", &fixed)?;
    if let Some(more) = &plan.one_more_cp {
        map.serialize_entry("one_more_cp", more)?;
    }
    map.serialize_entry("adaptive", &plan.adaptive)?;
    map.serialize_entry("each_for_itself", &plan.each_for_itself.text())
}

fn of_ability(ability: &Counted) -> Value {
    json!({
        "name": ability.name,
        "side": if ability.defends { "target" } else { "attacker" },
        "unit": ability.unit,
        "effects": ability.effects,
        "chosen": ability.chosen,
        "as_played": ability.as_played,
        "unchecked": ability.unchecked,
    })
}

fn of_switch(switch: &SwitchOff) -> Value {
    let damage = switch.damage.clone().found();
    let mut fields = json!({
        "name": switch.name,
        "damage_added": damage.text(),
        "destroyed": switch.destroyed.text(),
        "as_played": switch.as_played,
        "unchecked": switch.unchecked,
    });
    if let Some(points) = switch.command_points {
        fields["command_points"] = points.into();
    }
    fields
}

fn of_duellist(side: &Duellist) -> Value {
    json!({
        "name": side.name,
        "using": side.using,
        "hit": side.hit,
        "crit": side.crit,
        "damage": side.damage,
        "critical_damage": side.critical_damage,
        "attack_speed": side.attack_speed,
        "strikes": side.strikes,
        "follow_up": side.follow_up,
        "heals": side.heals,
        "hp": side.hp,
        "dies": side.dies.text(),
    })
}

/// Whether a file has the keys of a report, of answers or of abilities, and no others.
pub(in crate::report) fn is_json_report(file: &mut dyn BufRead) -> bool {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the shape is checked")]
    struct Shape {
        format: u32,
        system: Option<String>,
        title: Option<String>,
        warnings: Option<Vec<String>>,
        not_modelled: Option<Vec<String>>,
        sources: Option<Vec<IgnoredAny>>,
        credits: Option<Vec<String>>,
        results: Option<Vec<ResultShape>>,
        units: Option<Vec<UnitShape>>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the shape is checked")]
    struct UnitShape {
        name: String,
        abilities: Vec<IgnoredAny>,
    }
    serde_json::from_reader(file).is_ok_and(|found: Shape| match found.system {
        Some(_) => found.results.is_some() && found.warnings.is_some() && found.units.is_none(),
        None => found.units.is_some() && found.results.is_none() && found.title.is_none(),
    })
}

/// A result whose keys are all ours. It keeps nothing, so that a long report takes no memory.
struct ResultShape;

impl<'de> Deserialize<'de> for ResultShape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let found = BTreeMap::<String, IgnoredAny>::deserialize(deserializer)?;
        let has_basics = ["question", "notes", "not_modelled"].iter().all(|key| found.contains_key(*key));
        let has_no_others = found.keys().all(|key| KEYS.split(' ').any(|own| own == key));
        if has_basics && has_no_others { Ok(Self) } else { Err(D::Error::custom("this is no result")) }
    }
}
