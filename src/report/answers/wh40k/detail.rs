//! One matchup in detail: how it was read, its stages, its weapons and its charts.

use num_rational::BigRational;
use num_traits::Zero;

use super::labels::weapon_name;
use super::{Attack, STAGES, what_helps};
use crate::dist::{difference, sum};
use crate::error::{Budget, Limits};
use crate::notation::joined;
use crate::report::answers::Depth;
use crate::report::figure::{Figures, amount, percent};
use crate::report::view::{Detail, Fact, Plot, Table, fact};
use crate::systems::wh40k::{Effect, Needs, Odds, RollNeeded, Share, Side, Weapon};

const ACTIVATIONS: usize = 5;

/// A detail works out some twenty more matchups, so each gets this share of the time allowed.
const EXTRAS: u64 = 20;

pub(super) fn detail(attack: &Attack, depth: Depth, figures: Figures) -> Detail {
    let (odds, count) = (&attack.odds, attack.count());
    let limits = Limits { seconds: attack.limits.seconds.div_ceil(EXTRAS), ..attack.limits.clone() };
    let mut detail = Detail { reading: reading(attack), ..Detail::default() };

    let facts = &mut detail.facts;
    facts.extend(odds.destroyed().map(|chance| fact("Destroyed", figures.chance(&chance))));
    facts.extend(count.is_models.then(|| fact("Mean slain", figures.amount(&count.dist.mean()))));
    facts.push(fact("Mean damage", figures.amount(&odds.damage().mean())));
    facts.extend((count.floor() > 0).then(|| {
        fact(
            "80% of the time",
            format!("{} or more {}", count.floor(), if count.is_models { "slain" } else { "damage" }),
        )
    }));
    facts.extend(
        odds.characters()
            .iter()
            .filter(|_| count.is_models)
            .map(|fate| fact(format!("{} dies", fate.name), figures.chance(&fate.dies))),
    );

    detail.tables.push(stages(odds, &limits, figures, &mut detail.notes));
    detail.tables.extend(weapons(odds, figures));
    detail.plots.push(Plot::histogram(
        if count.is_models { "Models slain" } else { "Damage" },
        &count.dist,
        depth.rows(figures),
        figures,
    ));
    if depth == Depth::Screen {
        return detail;
    }
    if odds.target().can_die() {
        match attack.matchup.destroyed_by_round(ACTIVATIONS, odds.edition(), &Budget::new(&limits)) {
            Ok(chances) => detail.plots.push(Plot::by_step(
                "Activations",
                ["Destroyed", "Destroyed after 1 to 5 activations"],
                &chances,
                ACTIVATIONS,
                figures,
            )),
            Err(_) => detail
                .notes
                .push("Repeated activations are left out: they are over the limit on work.".into()),
        }
    }
    detail.tables.extend(what_helps::table(attack, &limits, &mut detail.notes));
    detail
}

fn reading(attack: &Attack) -> Vec<Fact> {
    let odds = &attack.odds;
    let spelt_out = |weapon: &Weapon| match weapon.characteristics().map(|stats| stats.damage.fixed()) {
        None => weapon.to_string(),
        Some(Some(flat)) => format!("{weapon} (flat {flat} damage)"),
        Some(None) => format!("{weapon} (damage is rolled)"),
    };
    let weapons = odds.weapons().map(spelt_out);
    let attacks: Vec<_> = weapons.chain(attack.matchup.attackers.iter().flat_map(unit_effects)).collect();

    let mut target: Vec<_> = odds.target().groups.iter().map(|group| group.model.to_string()).collect();
    target.extend(
        (!odds.target().effects.is_empty()).then(|| format!("[{}]", joined(&odds.target().effects, ", "))),
    );
    target.extend(
        (!odds.target().can_die())
            .then(|| "no Wounds are given, so it never dies and this is raw damage".into()),
    );

    let under = |label: &'static str, lines: Vec<String>| {
        lines
            .into_iter()
            .enumerate()
            .map(move |(index, line)| fact(if index == 0 { label } else { "" }, line))
    };
    under("Attacks", attacks).chain(under("Target", target)).collect()
}

/// What each unit's own attacks have, and what leaders give to all of them.
fn unit_effects(side: &Side) -> Vec<String> {
    let own = side
        .units()
        .map(|part| (format!("{} attacks with", part.unit.name), Vec::from_iter(&part.unit.effects)));
    let line = |(whose, mut effects): (String, Vec<&Effect>)| {
        effects.retain(|effect| !effect.rule.is_defence());
        (!effects.is_empty()).then(|| format!("{whose} [{}]", joined(effects, ", ")))
    };
    own.chain([("the joined unit attacks with".into(), side.grants().collect())]).filter_map(line).collect()
}

/// What a batch must roll to hit and to wound, and what the target must roll to save and to feel no pain.
fn rolls(needs: &Needs) -> [String; 4] {
    let range = |rolls: Option<(i64, i64)>| match rolls {
        None => "no roll".into(),
        Some((low, high)) if low == high => format!("{low}+"),
        Some((low, high)) => format!("{low}+ to {high}+"),
    };
    let defence = |roll: Option<RollNeeded>| roll.map_or("none".into(), |roll| roll.to_string());
    [range(needs.hit), range(needs.wound), defence(needs.save), defence(needs.feel_no_pain)]
}

fn stages(odds: &Odds, limits: &Limits, figures: Figures, notes: &mut Vec<String>) -> Table {
    let budget = Budget::new(limits);
    let of_attacks =
        odds.weapons().zip(odds.needs()).filter(|(weapon, _)| weapon.characteristics().is_some());
    let needs: Vec<_> = of_attacks.map(|(_, needs)| rolls(&needs)).collect();
    let needed = |step: usize| {
        let rolls: std::collections::BTreeSet<_> = needs.iter().map(|rolls| rolls[step].as_str()).collect();
        joined(rolls, ", ")
    };
    let save = if needed(2) == "none" { "no save".into() } else { format!("save {}", needed(2)) };
    let shrug = if matches!(&*needed(3), "none" | "") { String::new() } else { format!("FNP {}", needed(3)) };
    let row =
        |label: &str, needs: String, mean: &BigRational| vec![label.into(), needs, figures.amount(mean)];
    let mut rows = Vec::new();
    for ((stage, label), roll) in
        STAGES.into_iter().zip([String::new(), needed(0), needed(1), save]).filter(|_| !needs.is_empty())
    {
        rows.extend(odds.stage_mean(stage, &budget).ok().map(|mean| row(label, roll, &mean)));
    }
    let lost = odds.damage().mean();
    match odds.wasted_with(&budget) {
        Ok(wasted) if odds.target().can_die() => {
            let dealt = sum(&lost, &wasted);
            rows.extend([
                row("Damage", shrug, &dealt),
                row("Wasted", String::new(), &wasted),
                row("Wounds lost", String::new(), &difference(&dealt, &wasted)),
            ]);
        }
        Ok(_) => rows.push(row("Damage", shrug, &lost)),
        Err(_) => {
            rows.push(row("Wounds lost", shrug, &lost));
            notes.push("Wasted damage is left out: it is over the limit on work.".into());
        }
    }
    if !odds.first_model_stands_for_all() {
        notes.push("The rolls and the stages up to Unsaved are against the first model. The results follow every model.".into());
    }
    Table::new("", &["Stage", "Roll", "Mean"], rows)
}

fn weapons(odds: &Odds, figures: Figures) -> Option<Table> {
    let (total, shares) = (odds.damage().mean(), odds.shares());
    let needs = odds.needs().into_iter().map(|needs| rolls(&needs));
    let row = |(Share { weapon, mean_damage: share }, [hit, wound, save, _]): (&Share, [String; 4])| {
        let part = if total.is_zero() {
            "–".into()
        } else {
            percent(&BigRational::new_raw(share.numer() * total.denom(), share.denom() * total.numer()), 0)
        };
        vec![
            weapon_name(weapon),
            hit,
            wound,
            save,
            if figures.exact { figures.amount(share) } else { amount(share, 2) },
            part,
        ]
    };
    (shares.len() > 1).then(|| {
        Table::new(
            "",
            &["Weapon", "Hit", "Wound", "Save", "Damage", "Share"],
            shares.iter().zip(needs).map(row).collect(),
        )
    })
}
