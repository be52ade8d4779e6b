//! How the answer to a duel is shown.

use std::borrow::Cow;

use num_traits::Zero;

use super::glance::{Glance, Key, is_visible};
use super::{Depth, Legend, Merit, Summary, Totals, shade};
use crate::answer::{Duel, DuelOption, Duellist};
use crate::notation::figure::{Figures, amount, decimal, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, Detail, Plot, Table, fact};

pub(super) const LEGEND: Legend = Legend {
    cell: "Each cell: the chance to kill, the mean damage dealt, and the attacker's chance to die. The shade is the chance to kill:",
    shades: ["under 5%", "from 5%", "from 25%", "from 50%", "from 80%"],
};

const KILL_SHADES: [i64; 4] = [5, 25, 50, 80];
const KILLS: &str = "Kills: the chance, if 5% or more.";
const DIES: &str = "Dies: the attacker's chance to die, if there is any.";
const BLANK: &str = "Blank: nothing happens.";

pub(super) const KEY: Key = Key {
    figure: "Bold: the damage dealt in one fight, on average.",
    glosses: &[KILLS, DIES, BLANK],
    shading: "Chance to kill",
    shades: LEGEND.shades,
    answers: "Ranked by the chance to kill, and then by the risk.",
    uses: "Each is pointed at the foe that it is likeliest to kill.",
};

pub(super) const COLUMNS: [&str; 4] = ["attacker_dies", "damage", "hit", "crit"];

pub(super) fn totals(duel: &Duel) -> Totals<'static> {
    let (ours, theirs, dealt) = (&duel.attacker, &duel.defender, duel.dealt());
    let own = [ours.dies.clone(), ratio(ours.damage, 1), ratio(ours.hit, 100), ratio(ours.crit, 100)];
    Totals {
        mean_damage: dealt.mean(),
        damage: Some(Cow::Owned(dealt)),
        slain: Some(Cow::Owned(theirs.hp.map(|left| (left == 0).into()))),
        destroyed: Some(theirs.dies.clone()),
        more: COLUMNS.into_iter().zip(own.map(Some)).collect(),
    }
}

fn glance(duel: &Duel) -> Glance {
    let (ours, kills) = (&duel.attacker, &duel.defender.dies);
    let mut glance = Glance { mean: duel.dealt().mean(), ..Glance::default() };
    if ours.heals.is_some() {
        glance.tile.figure = blows(ours);
    } else if is_visible(&glance.mean) {
        (glance.tile.figure, glance.tile.shade) = (decimal(&glance.mean, 1), shade(kills, KILL_SHADES));
        glance.in_words = format!("{} damage", glance.tile.figure);
        glance.chance("kills", kills, KILLS);
        (glance.power, glance.worth) = (duel.rank(), duel.rank());
    } else if ours.dies.is_zero() {
        glance.glosses.push(BLANK);
    }
    if !ours.dies.is_zero() {
        glance.aside(format!("dies {}", percent(&ours.dies, 0)), DIES);
        glance.reasons.extend(glance.tile.asides.clone());
    }
    glance
}

pub(super) fn summary(duel: &Duel) -> Summary {
    let ours = &duel.attacker;
    let (kills, dies, dealt) = (&duel.defender.dies, &ours.dies, duel.dealt().mean());
    Summary {
        cell: Cell {
            headline: percent(kills, 0),
            mean: if ours.heals.is_some() { blows(ours) } else { format!("{} dealt", amount(&dealt, 1)) },
            floor: format!("dies {}", percent(dies, 0)),
            short_floor: format!("dies {}", percent(dies, 0)),
            shade: shade(kills, KILL_SHADES),
            ..Cell::default()
        },
        glance: glance(duel),
        sentence: format!(
            "{} to kill, {} to die, {} damage on average",
            percent(kills, 1),
            percent(dies, 1),
            amount(&dealt, 2)
        ),
        facts: vec![
            fact("Kills", percent(kills, 1)),
            fact("Dies", percent(dies, 1)),
            fact("Mean damage", amount(&dealt, 2)),
        ],
        bar: Bar { label: "Mean damage dealt".into(), text: amount(&dealt, 2), length: length(&dealt) },
        merits: vec![Merit {
            title: "By chance to kill, then risk",
            rank: duel.rank(),
            text: format!("kills {}, dies {}", percent(kills, 0), percent(dies, 0)),
            counts: !dealt.is_zero(),
        }],
        score: Vec::new(),
        compares_targets: false,
    }
}

pub(super) fn detail(duel: &Duel, depth: Depth, figures: Figures) -> Detail {
    let mut detail = Detail { tables: vec![forecast(duel, figures)], ..Detail::default() };
    for side in [&duel.defender, &duel.attacker] {
        detail.facts.push(fact(format!("{} dies", side.name), figures.chance(&side.dies)));
        if side.hp.outcomes().len() > 1 {
            let axis = format!("HP left to {}", side.name);
            detail.plots.push(Plot::histogram(&axis, &side.hp, depth.rows(figures), figures));
        }
    }
    if let Some(options @ [_, _, ..]) = duel.options.as_deref() {
        let columns = ["Using", "Kind", "Kills", "Dies", "Damage", "Hit", "Crit", "Foe's HP left"];
        let title = format!("Every option for {}, best first", duel.attacker.name);
        detail.appendix = Some(Table::new(title, &columns, options.iter().map(option).collect()));
    }
    detail
}

/// As players write it: `12 ×2`.
fn blows(side: &Duellist) -> String {
    match (side.heals, side.strikes) {
        (Some(hp), _) => format!("heals {hp}"),
        (_, 0) => "–".into(),
        (_, 1) => side.damage.to_string(),
        (_, strikes) => format!("{} ×{strikes}", side.damage),
    }
}

fn forecast(duel: &Duel, figures: Figures) -> Table {
    let sides = [&duel.attacker, &duel.defender];
    let striking = |show: fn(&Duellist) -> String| {
        sides.map(|side| if side.strikes == 0 { "–".into() } else { show(side) })
    };
    let critical =
        |side: &Duellist| if side.crit == 0 { "–".into() } else { side.critical_damage.to_string() };
    let rows = [
        ("HP", sides.map(|side| side.full_hp.to_string())),
        ("Damage", striking(blows)),
        ("Hit", striking(|side| format!("{}%", side.hit))),
        ("Crit", striking(|side| format!("{}%", side.crit))),
        ("Critical damage", striking(critical)),
        ("Attack speed", sides.map(|side| side.attack_speed.to_string())),
        ("Follow-up", striking(|side| if side.follow_up { "yes" } else { "no" }.into())),
        ("Mean HP left", sides.map(|side| figures.amount(&side.hp.mean()))),
    ];
    Table::new(
        "",
        &["Forecast", &duel.attacker.name, &duel.defender.name],
        rows.map(|(label, [ours, theirs])| vec![label.into(), ours, theirs]).into(),
    )
}

fn option(option: &DuelOption) -> Vec<String> {
    let (ours, theirs) = (&option.duel.attacker, &option.duel.defender);
    vec![
        ours.wielded(),
        option.kind.clone(),
        percent(&theirs.dies, 1),
        percent(&ours.dies, 1),
        blows(ours),
        format!("{}%", ours.hit),
        format!("{}%", ours.crit),
        amount(&theirs.hp.mean(), 1),
    ]
}
