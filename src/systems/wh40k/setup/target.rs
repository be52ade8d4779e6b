//! The defending unit, put together from its parts.

use std::collections::BTreeSet;

use super::casualties::{Casualties, LostKeywords, Watched};
use crate::error::{Error, Limits, Result, beyond, within};
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::units::size::Size;
use crate::systems::wh40k::{
    Assumption, Depletion, Deployed, Effect, Matchup, Model, Part, RollNeeded, Rule, Side, has_keyword,
};

/// The most combinations of conditions under which every part of a joined unit has Stealth.
const MOST_COMBINATIONS: u64 = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    /// In the order that they die.
    pub groups: Vec<Group>,
    pub keywords: Vec<Name>,
    /// The effects that cover the whole unit.
    pub effects: Vec<Effect>,
    /// The parts that grant it a defence.
    pub(crate) granting_parts: Vec<usize>,
    /// Its starting strength, which the question may have it under already.
    pub(crate) start: Size,
    /// These two are as the attacking unit finds it.
    pub(crate) models_left: i64,
    pub(crate) depletion: Depletion,
    pub(crate) watched: Watched,
    /// The same with other keywords gone, as a later batch of the attacking unit may find it.
    pub(crate) between_batches: Vec<(LostKeywords, Target)>,
}

/// Like models, with only the effects that are their own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub model: Model,
    pub character: bool,
    /// The named unit that they come from.
    pub unit: Option<Name>,
    /// Which of the side's parts that is.
    pub part: usize,
    /// Whether that part leads the rest, or gives them something as a leader does.
    pub leads: bool,
}

impl Group {
    /// The wounds of all its models together.
    pub fn wounds(&self) -> i64 {
        self.model.total_wounds()
    }

    /// Whether its Toughness counts while models that are not characters live.
    pub fn sets_toughness(&self) -> bool {
        !self.character || self.model.effects.iter().any(|effect| *effect == Rule::HighestToughness.into())
    }

    pub fn character_name(&self) -> String {
        self.model.name.as_ref().or(self.unit.as_ref()).map_or("Character".into(), ToString::to_string)
    }
}

impl Target {
    /// The target as an attacking unit finds it, after those `casualties`.
    pub(crate) fn new(
        matchup: &Matchup,
        casualties: &Casualties,
        limits: &Limits,
        assumptions: &mut Assumptions,
    ) -> Result<Self> {
        let side = &matchup.target;
        let mut groups = groups(matchup)?;
        within("models", groups.iter().map(|group| u64::from(group.model.count)).sum(), limits.models)?;
        let effects = join_leaders(side, &mut groups, assumptions)?;
        let size = Size::of(groups.iter().map(|group| &group.model));
        let start = starting_strength(side, size);

        let mut target = Self {
            groups: Vec::new(),
            keywords: Vec::new(),
            effects,
            granting_parts: Vec::new(),
            start,
            models_left: size.models - casualties.slain,
            depletion: casualties.depletion.unwrap_or(size.depletion(start)),
            watched: Watched::default(),
            between_batches: Vec::new(),
        };
        let is_for_models =
            |effect: &&Effect| effect.is_fixed() || (effect.rule.is_defence() && effect.is_on_some_models());
        let mut for_all: Vec<_> = matchup.effects.iter().filter(is_for_models).collect();
        for_all.extend(side.effects.iter().filter(|effect| effect.rule.is_defence()));
        for (part, effect) in side.grants_by_part().filter(|(_, effect)| effect.rule.is_defence()) {
            if !casualties.granting_parts.contains(&part) {
                for_all.push(effect);
                target.granting_parts.push(part);
            }
        }
        target.granting_parts.dedup();
        for_all.retain(|effect| !(effect.is_fixed() && effect.is_in_profile()));
        for group in &mut groups {
            let model = &mut group.model;
            if let Part::Unit(deployed) = &side.parts[group.part] {
                model
                    .effects
                    .extend(deployed.effects.iter().filter(|effect| !effect.is_in_profile()).cloned());
            }
            model.effects.extend(for_all.iter().copied().cloned());
        }
        keep_to_their_models(side, &mut groups);
        for Group { model, .. } in &mut groups {
            let shared = model.effects.extract_if(.., |effect| !effect.rule.belongs_to_model()).collect();
            merge(&mut target.effects, shared);
            merge(&mut target.keywords, model.keywords.clone());
        }
        target.groups = groups;
        target.check(limits)?;
        Ok(target)
    }

    fn check(&self, limits: &Limits) -> Result<()> {
        if self.groups.is_empty() {
            return Err(
                Error::invalid("the target has no models").help("give it a line such as `5x T4 Sv3+ W2`")
            );
        }
        for model in self.groups.iter().map(|group| &group.model) {
            if model.wounds.is_some() != self.can_die() {
                return Err(Error::invalid("only some of the target's models have Wounds")
                    .help("give `W` to all of them, or to none"));
            }
            if model.toughness == 0 || model.wounds == Some(0) {
                return Err(Error::invalid("Toughness and Wounds are at least 1"));
            }
            if !(2..=7).contains(&model.save) {
                return Err(Error::invalid("a save is from 2+ to 7+"));
            }
            for &roll in model.invulnerable.iter().chain(&model.feel_no_pain) {
                RollNeeded::new(roll)?;
            }
        }
        within("wounds in the target", self.wounds() as u64, limits.outcomes)
    }

    pub fn can_die(&self) -> bool {
        self.groups[0].model.wounds.is_some()
    }

    pub fn models(&self) -> i64 {
        self.groups.iter().map(|group| i64::from(group.model.count)).sum()
    }

    pub fn wounds(&self) -> i64 {
        self.groups.iter().map(Group::wounds).fold(0, i64::saturating_add)
    }

    /// A target that is written with no keywords may be anything.
    pub fn may_be_monster_or_vehicle(&self) -> bool {
        has_keyword(&self.keywords, "monster")
            || has_keyword(&self.keywords, "vehicle")
            || self.groups.iter().all(|group| group.model.keywords.is_empty())
    }

    /// Whether it has characters with other models to hide behind.
    pub fn is_led(&self) -> bool {
        !self.groups[0].character && self.groups.iter().any(|group| group.character)
    }

    /// The group that an attack goes to while none has died.
    pub fn first_group(&self, precision: bool) -> usize {
        self.groups.iter().position(|group| precision && group.character).unwrap_or(0)
    }

    /// The effects that belong to one model or another.
    pub(crate) fn models_effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.groups.iter().flat_map(|group| &group.model.effects)
    }
}

/// The models of every part, in the order that they die, each with its own unit's defences.
fn groups(matchup: &Matchup) -> Result<Vec<Group>> {
    // All at once, so that what sets a characteristic comes first wherever it stands.
    let mut side = matchup.target.clone();
    side.effects.extend(matchup.effects.iter().filter(|effect| effect.is_fixed()).cloned());
    let (side, mut groups) = (&side, Vec::new());
    for (index, part) in side.parts.iter().enumerate() {
        let (models, unit) = match part {
            Part::Model(model) => {
                let mut model = model.clone();
                model.refit(side.fixed_grants(), &part.unit());
                (vec![model], None)
            }
            Part::Unit(deployed) => (defended(deployed, side)?, Some(&deployed.unit.name)),
            Part::Weapon(_) => continue,
        };
        let leads = matches!(part, Part::Unit(it) if it.unit.leads.is_some() || !it.unit.grants.is_empty());
        for model in models.into_iter().filter(|model| model.count > 0) {
            groups.push(Group {
                character: model.is_character(),
                model,
                unit: unit.cloned(),
                part: index,
                leads,
            });
        }
    }
    groups.order_by_key(|group| group.character);
    Ok(groups)
}

fn defended(deployed: &Deployed, side: &Side) -> Result<Vec<Model>> {
    let is_defence = |effect: &&Effect| effect.rule.is_defence();
    let mut of_weapons = Vec::new();
    for weapon in deployed.unit.all_weapons() {
        merge(&mut of_weapons, weapon.effects.iter().filter(is_defence).collect());
    }
    let of_unit = deployed.unit.effects.iter().filter(is_defence).filter(|effect| !effect.is_in_profile());
    let defences = of_unit.chain(of_weapons);
    let mut models = deployed.survivors(deployed.count, side.fixed_grants())?;
    models.iter_mut().for_each(|model| model.effects.extend(defences.clone().cloned()));
    Ok(models)
}

/// Leaves each defence with the models that it is on. One that covers a whole unit needs every model to have it.
fn keep_to_their_models(side: &Side, groups: &mut [Group]) {
    let is_for_some = |effect: &Effect| effect.rule.is_defence() && effect.is_on_some_models();
    let mut own = Vec::new();
    for Group { model, part, .. } in groups.iter_mut() {
        let mut effects: Vec<_> = model.effects.extract_if(.., |effect| is_for_some(effect)).collect();
        effects.retain(|effect| effect.is_on(model, &side.parts[*part].unit()));
        own.push(Vec::from_iter(effects.into_iter().map(Effect::on_any_model)));
    }
    for (group, effects) in groups.iter_mut().zip(&own) {
        let counts =
            |effect: &&Effect| effect.rule.belongs_to_model() || own.iter().all(|it| it.contains(effect));
        group.model.effects.extend(effects.iter().filter(counts).cloned());
    }
}

/// A unit that the question makes larger than it is defined starts at that `size`.
pub(crate) fn starting_strength(side: &Side, size: Size) -> Size {
    if side.units().all(|deployed| deployed.remaining.is_none()) {
        return size;
    }
    let models = |part: &Part| match part {
        Part::Model(model) => vec![model.clone()],
        Part::Unit(deployed) => deployed.at_full_strength(deployed.count, side.fixed_grants()),
        Part::Weapon(_) => Vec::new(),
    };
    let defined = Size::of(&side.parts.iter().flat_map(models).collect::<Vec<_>>());
    if defined.models < size.models { size } else { defined }
}

/// Applies what changes when a leader joins a named unit, and gives the Stealth that the whole of it has.
fn join_leaders(side: &Side, groups: &mut [Group], assumptions: &mut Assumptions) -> Result<Vec<Effect>> {
    if !side.is_joined() || side.units().next().is_none() {
        return Ok(Vec::new());
    }
    let says_it_leads =
        |part: usize| matches!(&side.parts[part], Part::Unit(deployed) if deployed.unit.leads.is_some());
    let is_characters = |part: usize| groups.iter().all(|group| group.part != part || group.character);
    let parts: BTreeSet<_> = groups.iter().map(|group| group.part).collect();
    let mut leaders: Vec<_> =
        parts.iter().copied().filter(|&part| says_it_leads(part) || is_characters(part)).collect();
    if leaders.is_empty() {
        return Ok(Vec::new());
    } else if leaders.len() == parts.len() && leaders.iter().any(|&part| says_it_leads(part)) {
        // A unit of Characters can be the one that is led.
        leaders.retain(|&part| says_it_leads(part));
    }
    for group in groups.iter_mut().filter(|group| leaders.contains(&group.part)) {
        group.model.effects.retain(|effect| effect.rule != Rule::HighestToughness);
    }

    // Every part needs it, so it holds when one of each part's conditions does.
    let (mut shared, mut some_have_it) = (vec![Effect::from(Rule::Stealth)], false);
    for part in parts {
        let mut own = Vec::new();
        for group in groups.iter_mut().filter(|group| group.part == part) {
            merge(
                &mut own,
                group
                    .model
                    .effects
                    .extract_if(.., |effect| effect.rule == Rule::Stealth && !effect.is_on_some_models())
                    .collect(),
            );
        }
        some_have_it |= !own.is_empty();
        beyond("conditions on Stealth", (shared.len() * own.len()) as u64, MOST_COMBINATIONS)?;
        shared =
            shared.iter().flat_map(|so_far| own.iter().map(|next| with_conditions(so_far, next))).collect();
    }
    let is_granted = side.grants().any(|effect| effect.rule == Rule::Stealth);
    assumptions.add_if(some_have_it && shared.is_empty() && !is_granted, Assumption::StealthNotShared);
    Ok(shared)
}

fn with_conditions(effect: &Effect, of: &Effect) -> Effect {
    let mut both = effect.clone();
    merge(&mut both.conditions, of.conditions.clone());
    both
}

/// Adds what `all` does not hold yet. A copy on another model is the same one; two on one model are two.
fn merge<T: PartialEq>(all: &mut Vec<T>, mut new: Vec<T>) {
    for known in all.iter() {
        if let Some(copy) = new.iter().position(|item| item == known) {
            new.remove(copy);
        }
    }
    all.extend(new);
}
