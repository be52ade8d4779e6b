//! The models of a unit, one by one, since each has its own wargear.

use std::cmp::Reverse;
use std::ops::Range;

use super::name_or;
use super::tree::Node;
use super::unit::{Log, number};
use super::weapons::Arm;
use crate::error::{beyond, within};
use crate::notation::wh40k::{Listed, stat_line};
use crate::systems::wh40k::{Effect, Model, Rule, Unit};
use crate::systems::{Name, fold};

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

fn is_model(node: &Node) -> bool {
    node.get("type") == "model"
}

fn unit_profiles(node: &Node) -> impl Iterator<Item = &Node> {
    node.list("profiles").filter(|profile| {
        profile.characteristic(&["T"]).is_some() && profile.characteristic(&["W"]).is_some()
    })
}

/// A node, and its wargear at any depth, but not other models.
fn with_wargear(node: &Node) -> Vec<&Node> {
    [node]
        .into_iter()
        .chain(node.list("selections").filter(|child| !is_model(child)).flat_map(with_wargear))
        .collect()
}

/// For comparing names without regard to plurals.
fn stem(name: &str) -> String {
    let words =
        fold(name).split(' ').map(|word| word.trim_end_matches(['s', 'z']).to_owned()).collect::<Vec<_>>();
    format!(" {} ", words.join(" "))
}

/// The profile whose name is the model's, or else the longest that is part of it, or else one that holds it.
fn name_match<'a>(name: &str, profiles: &[&'a Node]) -> Option<&'a Node> {
    let name = stem(name);
    let part = profiles
        .iter()
        .rev()
        .filter(|profile| name.contains(&stem(profile.name())))
        .max_by_key(|profile| profile.name().len());
    part.or_else(|| {
        profiles
            .iter()
            .filter(|profile| stem(profile.name()).contains(&name))
            .min_by_key(|profile| profile.name().len())
    })
    .copied()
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
        let count = models.iter().map(|node| number(node).max(1) as u64).sum();
        let items = all
            .iter()
            .map(|node| {
                1 + node.list("profiles").chain(node.list("rules")).chain(node.list("categories")).count()
                    as u64
            })
            .sum();
        if let Err(error) = within("models", count, log.limits.models).and(beyond(
            "selections, profiles and rules",
            items,
            MOST_ITEMS,
        )) {
            log.leave_out("the unit", &error.diagnostics()[0].message);
            return None;
        }
        let profiles: Vec<_> =
            all.iter().flat_map(|node| unit_profiles(node)).take(log.limits.models as usize).collect();
        // Where some models are marked as characters, the unit's own mark does not cover the rest.
        let marks_models = models
            .iter()
            .any(|&node| !std::ptr::eq(node, root) && keywords(node).any(|keyword| keyword.is("character")));
        let of_unit: Vec<_> =
            keywords(root).filter(|keyword| !(marks_models && keyword.is("character"))).collect();

        let mut squad =
            Self { root, figures: Vec::new(), arms: Vec::new(), selections: Vec::new(), next_bearer: 0 };
        for (&node, count) in models.iter().zip(net_counts(&models, log)) {
            let mut listed = Listed { keywords: of_unit.clone(), ..Listed::default() };
            listed.keywords.extend(keywords(node).filter(|keyword| !of_unit.contains(keyword)));
            let figure = Figure::read(node, profile_of(node, root, &profiles, log), listed, log);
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

fn profile_of<'a>(model: &'a Node, root: &'a Node, profiles: &[&'a Node], log: &mut Log) -> Option<&'a Node> {
    let own: Vec<_> = with_wargear(model).into_iter().flat_map(unit_profiles).collect();
    let found = name_match(model.name(), &own)
        .or(own.first().copied())
        .or_else(|| name_match(model.name(), profiles));
    let fallback = || {
        let profile = name_match(root.name(), &unit_profiles(root).collect::<Vec<_>>())
            .or(unit_profiles(root).next())
            .or(profiles.first().copied())?;
        let stats = |profile: &'a Node| profile.list("characteristics").map(Node::text);
        if profiles.iter().any(|&other| !stats(other).eq(stats(profile))) {
            log.warn(&format!(
                "`{}` has no profile of its own, so it takes that of `{}`",
                model.name(),
                profile.name()
            ));
        }
        Some(profile)
    };
    found.or_else(fallback)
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

    pub fn protect(&mut self, effect: &Effect) {
        let Some(model) = &mut self.model else { return };
        let best = |held: Option<u8>, roll: i32| Some(held.unwrap_or(u8::MAX).min(roll as u8));
        let is_starred =
            |roll: i32| self.starred.as_ref().is_some_and(|save| save.starts_with(&roll.to_string()));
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
