//! How the answer to a duel is shown.

use num_traits::Zero;

use super::{Depth, Key, is_visible, shade};
use crate::answer::{Duel, DuelOption, Duellist};
use crate::notation::figure::{Figures, amount, percent, ratio};
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::view::{Detail, Plot, Table, fact};

pub(super) const KEY: Key = Key {
    figure: "the damage dealt in one fight, on average.",
    blank: "Blank: nothing happens.",
    shading: "Chance to kill",
    shades: ["under 5%", "from 5%", "from 25%", "from 50%", "from 80%"],
    answers: "Ranked by the chance to kill, and then by the risk.",
    uses: "Each is pointed at the foe that it is likeliest to kill.",
};

pub(super) fn add_figures(duel: &Duel, digest: &mut Digest) {
    let (kills, dies, dealt) = (&duel.defender.dies, &duel.attacker.dies, duel.dealt().mean());
    (digest.chief, digest.rank) = (Some(Measure::Dealt), duel.rank());
    if let Some(hp) = duel.attacker.heals {
        digest.values.insert(Measure::Heals, ratio(hp, 1));
    } else if is_visible(&dealt) {
        (digest.as_attacker, digest.as_target) = (duel.rank(), duel.rank());
        digest.shade = shade(kills, [5, 25, 50, 80]);
        digest.asides.extend(is_visible(kills).then_some(Measure::Kills));
    }
    if !dies.is_zero() {
        digest.asides.push(Measure::Dies);
    }
    digest.add_column(Measure::Kills, kills.clone());
    digest.add_column(Measure::Dies, dies.clone());
    digest.add_column(Measure::Dealt, dealt);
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
