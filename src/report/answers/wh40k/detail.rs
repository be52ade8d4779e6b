//! One matchup in detail: its stages, its weapons and its charts.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::Zero;

use super::{decision, models_slain, what_helps};
use crate::answer::{AS_PLAYED_ASSUMES, Attack, Extra, Needed, Rolls, Sequence, WeaponShare};
use crate::dist::sum;
use crate::notation::figure::{Figures, amount, percent, ratio};
use crate::notation::joined;
use crate::report::answers::Depth;
use crate::report::view::{Detail, Fact, Plot, Table, fact};

pub(in crate::report::answers) fn detail(attack: &Attack, depth: Depth, figures: Figures) -> Detail {
    let damage = attack.damage.mean();
    let mut detail = Detail { facts: facts(attack, &damage, figures), ..Detail::default() };
    if matches!(&attack.as_played, Extra::Found(played) if *played != damage) {
        detail.remarks.push(AS_PLAYED_ASSUMES.into());
    }
    if let Some(sequence) = &attack.sequence {
        detail.tables.push(stages(sequence, &damage, figures, &mut detail.remarks));
    }
    if let Some(breakdown) = attack.breakdown.as_ref().filter(|breakdown| breakdown.weapons.len() > 1) {
        detail.tables.push(weapons(&breakdown.weapons, &damage, figures));
    }
    let (axis, counted) =
        models_slain(attack).map_or(("Damage", &attack.damage), |slain| ("Models slain", slain));
    detail.plots.push(Plot::histogram(axis, counted, depth.rows(figures), figures));
    match &attack.activations {
        Extra::Found(chances) => {
            let title = format!("Destroyed after 1 to {} activations", chances.len());
            detail.plots.push(Plot::by_step(
                "Activations",
                ["Destroyed", &title],
                chances,
                chances.len(),
                figures,
            ));
        }
        Extra::OverLimit => {
            detail.remarks.push("Repeated activations are left out: they are over the limit on work.".into());
        }
        Extra::Absent => {}
    }
    if let Some(helps) = &attack.what_helps {
        detail.remarks.extend(what_helps::notes(helps));
        detail.tables.extend(what_helps::table(helps));
    }
    if let Some(back) = &attack.strike_back {
        decision::add_to_detail(back, &mut detail, attack, depth, figures);
    }
    if let Some(control) = &attack.control {
        decision::add_control(control, &mut detail, figures);
    }
    detail
}

fn facts(attack: &Attack, damage: &BigRational, figures: Figures) -> Vec<Fact> {
    let slain = models_slain(attack);
    let mut facts =
        Vec::from_iter(attack.destroyed.iter().map(|chance| fact("Destroyed", figures.chance(chance))));
    if let Some(slain) = slain {
        facts.push(fact("Mean slain", figures.amount(&slain.mean())));
    }
    facts.push(fact("Mean damage", figures.amount(damage)));
    facts.extend(attack.reaches.iter().map(|chance| fact("Charge made", figures.chance(chance))));
    if let Extra::Found(played) = &attack.as_played
        && played != damage
    {
        facts.push(fact("Damage as played", figures.amount(played)));
    }
    if let floor @ 1.. = slain.unwrap_or(&attack.damage).floor(&ratio(4, 5)) {
        let what = if slain.is_some() { "slain" } else { "damage" };
        facts.push(fact("80% of the time", format!("{floor} or more {what}")));
    }
    if slain.is_some() {
        for character in attack.breakdown.iter().flat_map(|breakdown| &breakdown.characters) {
            facts.push(fact(format!("{} dies", character.name), figures.chance(&character.dies)));
        }
    }
    facts
}

/// To hit, to wound, to save and to feel no pain.
fn in_words(rolls: &Rolls) -> [String; 4] {
    let range = |roll: Option<Needed>| match roll {
        None => "no roll".into(),
        Some(Needed { lowest, highest }) if lowest == highest => format!("{lowest}+"),
        Some(Needed { lowest, highest }) => format!("{lowest}+ to {highest}+"),
    };
    let defence = |roll: Option<u8>| roll.map_or("none".into(), |roll| format!("{roll}+"));
    [range(rolls.hit), range(rolls.wound), defence(rolls.save), defence(rolls.feel_no_pain)]
}

fn stages(sequence: &Sequence, lost: &BigRational, figures: Figures, notes: &mut Vec<String>) -> Table {
    let rolls: Vec<_> = sequence.rolls.iter().map(in_words).collect();
    let [hit, wound, save, feel_no_pain] =
        [0, 1, 2, 3].map(|step| joined(BTreeSet::from_iter(rolls.iter().map(|rolls| &rolls[step])), ", "));
    let save = if sequence.rolls.iter().all(|rolls| rolls.save.is_none()) {
        "no save".into()
    } else {
        format!("save {save}")
    };
    let feels_pain = sequence.rolls.iter().all(|rolls| rolls.feel_no_pain.is_none());
    let feel_no_pain = if feels_pain { String::new() } else { format!("FNP {feel_no_pain}") };
    let row = |label: &str, needs: &str, mean| vec![label.into(), needs.into(), figures.amount(mean)];
    let mut rows = Vec::new();
    match &sequence.means {
        Extra::Found(means) => {
            rows.extend(means.attacks.iter().map(|mean| row("Attacks", "", mean)));
            rows.extend(means.hits.iter().map(|mean| row("Hits", &hit, mean)));
            rows.extend(means.wounds.iter().map(|mean| row("Wounds", &wound, mean)));
            rows.push(row("Unsaved", &save, &means.unsaved));
        }
        Extra::OverLimit => notes.push("The stages are left out: they are over the limit on work.".into()),
        Extra::Absent => {}
    }
    let dealt;
    match &sequence.wasted {
        Extra::Found(wasted) => {
            dealt = sum(lost, wasted);
            rows.extend([
                row("Damage", &feel_no_pain, &dealt),
                row("Wasted", "", wasted),
                row("Wounds lost", "", lost),
            ]);
        }
        Extra::OverLimit => {
            rows.push(row("Wounds lost", &feel_no_pain, lost));
            notes.push("Wasted damage is left out: it is over the limit on work.".into());
        }
        Extra::Absent => rows.push(row("Damage", &feel_no_pain, lost)),
    }
    if !sequence.first_model_stands_for_all {
        notes.push("The rolls and the stages up to Unsaved are against the first model. The results follow every model.".into());
    }
    Table::new("", &["Stage", "Roll", "Mean"], rows)
}

fn weapons(weapons: &[WeaponShare], total: &BigRational, figures: Figures) -> Table {
    let row = |weapon: &WeaponShare| {
        let (share, [hit, wound, save, _]) = (&weapon.mean_damage, in_words(&weapon.rolls));
        let part = if total.is_zero() {
            "–".into()
        } else {
            percent(&BigRational::new_raw(share.numer() * total.denom(), share.denom() * total.numer()), 0)
        };
        let damage = if figures.exact { figures.amount(share) } else { amount(share, 2) };
        vec![weapon.name.clone(), hit, wound, save, damage, part]
    };
    Table::new("", &["Weapon", "Hit", "Wound", "Save", "Damage", "Share"], weapons.iter().map(row).collect())
}
