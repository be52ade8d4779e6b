//! The models of a unit, one by one, since each has its own wargear.

use std::cmp::Reverse;
use std::ops::Range;

use super::name_or;
use super::profiles::{self, stem};
use super::tree::Node;
use super::unit::{Log, is_model, number, with_wargear};
use super::weapons::Arm;
use crate::error::{Limits, Result, beyond, within};
use crate::notation::wh40k::{Listed, stat_line};
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Model, Phase, Rule, Unit};

/// In one unit. Real ones have a few dozen, and they are compared with each other.
const MOST_ITEMS: u64 = 2_000;

/// One model.
#[derive(Clone)]
pub(super) struct Figure {
    name: Name,
    /// `None` if it has no profile that can be read. Its weapons still attack.
    pub model: Option<Model>,
    /// A starred invulnerable save, which waits for an ability to give its condition.
    starred: Option<String>,
    /// Indices into the squad's arms, and how many of each.
    pub arms: Vec<(usize, u32)>,
}

#[derive(Clone)]
pub(super) struct Selection<'a> {
    pub node: &'a Node,
    /// The figures of the model that it is under, or all of them.
    pub owners: Range<usize>,
    pub count: u32,
}

pub(super) struct Squad<'a> {
    root: &'a Node,
    pub figures: Vec<Figure>,
    pub arms: Vec<Arm>,
    pub selections: Vec<Selection<'a>>,
    /// Where the last few weapons that were too few to go round ran out.
    next_bearer: usize,
}

fn keywords(node: &Node) -> impl Iterator<Item = Name> {
    let names = node.list("categories").map(|category| category.name().trim_start_matches("Faction:"));
    names.filter(|name| !name.trim().is_empty()).map(|name| name_or(name, ""))
}

impl<'a> Squad<'a> {
    pub fn read(root: &'a Node, log: &mut Log) -> Option<Self> {
        let all = root.and_below("selections");
        let mut models: Vec<_> = all.iter().copied().filter(|node| is_model(node)).collect();
        if models.is_empty() {
            models.push(root);
        }
        if let Err(error) = check_size(&all, &models, log.limits) {
            log.leave_out("the unit", &error.diagnostics()[0].message);
            return None;
        }
        // Where some models are marked as characters, the unit's own mark does not cover the rest.
        let marks_models = models
            .iter()
            .any(|&node| !std::ptr::eq(node, root) && keywords(node).any(|keyword| keyword.is("character")));
        let of_unit: Vec<_> =
            keywords(root).filter(|keyword| !(marks_models && keyword.is("character"))).collect();

        let mut squad =
            Self { root, figures: Vec::new(), arms: Vec::new(), selections: Vec::new(), next_bearer: 0 };
        let profiles = profiles::of(&models, root, log);
        for ((&node, count), profile) in models.iter().zip(net_counts(&models, log)).zip(profiles) {
            let mut listed = Listed { keywords: of_unit.clone(), ..Listed::default() };
            listed.keywords.extend(keywords(node).filter(|keyword| !of_unit.contains(keyword)));
            let figure = Figure::read(node, profile, listed, log);
            let start = squad.figures.len();
            squad.figures.resize(start + count as usize, figure);
            squad.select(node, start, |held| held * count / number(node).max(1));
        }
        if !std::ptr::eq(models[0], root) {
            squad.select(root, 0, |held| held);
        }
        Some(squad)
    }

    /// Gives `node` and its wargear to the figures from `start` on, with their numbers `scaled`.
    fn select(&mut self, node: &'a Node, start: usize, scaled: impl Fn(i64) -> i64) {
        let owners = start..self.figures.len();
        let select =
            |node| Selection { node, owners: owners.clone(), count: scaled(number(node)).max(0) as u32 };
        self.selections.extend(
            with_wargear(node).into_iter().map(select).filter(|found| found.count > 0 && !owners.is_empty()),
        );
    }

    pub fn hangs_off_unit(&self, holder: &Node) -> bool {
        !is_model(self.root) && with_wargear(self.root).iter().any(|&node| std::ptr::eq(node, holder))
    }

    /// The figures called `name`, or else those with it in their names.
    pub fn named(&self, name: &str) -> Option<Vec<usize>> {
        let wanted = stem(name);
        let those = |test: &dyn Fn(&str) -> bool| {
            (0..self.figures.len())
                .filter(|&index| test(&stem(self.figures[index].name.as_ref())))
                .collect::<Vec<_>>()
        };
        [those(&|name| name == wanted), those(&|name| name.contains(&wanted))]
            .into_iter()
            .find(|found| !found.is_empty())
    }

    /// Deals a weapon round its `owners`. Those that are too few to go round go to different models.
    pub fn share_out(&mut self, arm: Arm, owners: Range<usize>) {
        let models = owners.len();
        let (each, spare) = (arm.count / models as u32, arm.count as usize % models);
        let index = self.arms.iter().position(|known| known.modes == arm.modes).unwrap_or_else(|| {
            self.arms.push(arm);
            self.arms.len() - 1
        });
        for turn in 0..models {
            let count = each + u32::from(turn < spare);
            self.figures[owners.start + (self.next_bearer + turn) % models]
                .arms
                .extend((count > 0).then_some((index, count)));
        }
        self.next_bearer += spare;
    }

    /// Gives `unit` its models: like ones together, in the order that a player loses them.
    pub fn settle(&self, unit: &mut Unit, log: &mut Log) {
        for figure in &self.figures {
            if let Some(save) = &figure.starred {
                log.warn(&format!("the invulnerable save `{save}` has a condition, so it is not applied"));
                log.unapplied.matters(&format!("invulnerable save {save}"));
            }
        }
        let mut models: Vec<_> = self.figures.iter().filter_map(|figure| figure.model.clone()).collect();
        let stealth = Effect::from(Rule::Stealth);
        let stealthy = models
            .iter_mut()
            .map(|model| model.effects.extract_if(.., |effect| *effect == stealth).count())
            .sum::<usize>();
        match stealthy {
            0 => {}
            _ if stealthy == models.len() => unit.effects.push(stealth),
            _ => log.unapplied.matters("Stealth (not on every model)"),
        }
        for model in models {
            match unit.models.iter_mut().find(|like| **like == model.clone().count(like.count)) {
                Some(like) => like.count += 1,
                None => unit.models.push(model),
            }
        }
        // Models that differ only in name and weapons are as numerous as all of them together.
        let all = unit.models.clone();
        let alike = |model: &Model| {
            all.iter()
                .filter(|other| stat_line(other) == stat_line(model))
                .map(|other| other.count)
                .sum::<u32>()
        };
        unit.models.sort_by_cached_key(|model| {
            (Reverse(alike(model)), model.wounds, stat_line(model), Reverse(model.count))
        });
    }
}

fn check_size(selections: &[&Node], models: &[&Node], limits: &Limits) -> Result<()> {
    within("models", models.iter().map(|node| number(node).max(1) as u64).sum(), limits.models)?;
    let items = |node: &&Node| {
        1 + ["profiles", "rules", "categories"].iter().flat_map(|list| node.list(list)).count() as u64
    };
    beyond("selections, profiles and rules", selections.iter().map(items).sum(), MOST_ITEMS)
}

/// How many of each model there are, once negative numbers have cancelled their namesakes.
fn net_counts(models: &[&Node], log: &mut Log) -> Vec<i64> {
    let mut counts: Vec<_> = models.iter().map(|node| number(node).max(0)).collect();
    for negative in models.iter().filter(|node| number(node) < 0) {
        let mut owed = -number(negative);
        log.warn(&format!(
            "the roster has -{owed} of `{}`, so that many are taken away; check the unit's size",
            negative.name()
        ));
        for (count, _) in counts.iter_mut().zip(models).filter(|(_, node)| node.name() == negative.name()) {
            let taken = owed.min(*count);
            (*count, owed) = (*count - taken, owed - taken);
        }
    }
    counts
}

impl Figure {
    fn read(node: &Node, profile: Option<&Node>, listed: Listed, log: &mut Log) -> Self {
        let mut figure =
            Self { name: name_or(node.name(), "Model"), model: None, starred: None, arms: Vec::new() };
        let Some(profile) = profile else {
            log.leave_out(&format!("the model `{}`", figure.name), "it has no profile");
            return figure;
        };
        let mut columns =
            ["T", "SV", "W", "InSv"].map(|title| profile.characteristic(&[title]).unwrap_or_default());
        if columns[3].ends_with('*') {
            figure.starred = Some(std::mem::take(&mut columns[3]).into());
        }
        figure.model = log.read(figure.name.as_ref(), |reader| {
            reader.model_columns(Some(figure.name.clone()), columns, listed)
        });
        figure
    }

    /// Applies a starred invulnerable save, now that a footnote has said in which `phase`, if only one, it holds.
    pub fn unstar(&mut self, phase: Option<Phase>) {
        let roll = self
            .starred
            .as_ref()
            .and_then(|save| save.get(..1)?.parse().ok())
            .filter(|roll| (2..=6).contains(roll));
        if let Some(roll) = roll {
            self.starred = None;
            self.protect(&phase.into_iter().fold(Effect::from(Rule::Invulnerable(roll)), Effect::during));
        }
    }

    pub fn protect(&mut self, effect: &Effect) {
        let Some(model) = &mut self.model else { return };
        let best = |held: Option<u8>, roll: u8| Some(held.unwrap_or(u8::MAX).min(roll));
        let is_starred =
            |roll: u8| self.starred.as_ref().is_some_and(|save| save.starts_with(&roll.to_string()));
        match (&effect.rule, effect.conditions.is_empty()) {
            // The star says that there is a condition, even if the ability's words do not.
            (&Rule::Invulnerable(roll), true) if is_starred(roll) => {}
            (&Rule::Invulnerable(roll), true) => model.invulnerable = best(model.invulnerable, roll),
            (&Rule::FeelNoPain(roll), true) => model.feel_no_pain = best(model.feel_no_pain, roll),
            (rule, _) => {
                if matches!(*rule, Rule::Invulnerable(roll) if is_starred(roll)) {
                    self.starred = None;
                }
                model.effects.retain(|known| known != effect);
                model.effects.push(effect.clone());
            }
        }
    }
}
