//! A datasheet's wargear as lists see it: by name, with each kind of model's defaults and swaps.

use std::collections::BTreeMap;

use crate::error::Limits;
use crate::import::remarks::Remarks;
use crate::import::store::{Allowance, Gear, Stored, StoredModel, WargearRules, key, name_key, words};
use crate::order::Sorting;
use crate::systems::wh40k::{Phase, Rule, Weapon};

/// No model may bear more of one piece of wargear that is no weapon.
const MOST_COPIES: u32 = 4;

/// How many there are of each piece of wargear, by index into a table's entries.
pub(in crate::import) type Counts = BTreeMap<usize, u32>;

pub(in crate::import) struct WargearTable<'a> {
    pub stored: &'a Stored,
    pub entries: Vec<Entry<'a>>,
    /// For each kind of model.
    pub defaults: Vec<Counts>,
    pub swaps: Vec<Swap>,
}

/// All that has one name. A weapon may both shoot and fight, differ between models, or bring an ability.
#[derive(Default)]
pub(in crate::import) struct Entry<'a> {
    pub name: &'a str,
    pub key: String,
    /// Indices into the datasheet's weapons, each with its phase if it can be read.
    weapons: Vec<(usize, Option<Phase>)>,
    pub abilities: Vec<usize>,
    /// Every mode of those weapons.
    pub modes: Vec<Weapon>,
    /// Whether it is a melee weapon without Extra Attacks.
    pub is_main_melee: bool,
    /// The words of the name of a weapon that it brings, as a drone brings its gun.
    brings: Vec<String>,
}

/// One choice of a wargear option. An addition is a swap that loses nothing.
pub(in crate::import) struct Swap {
    /// The choices of one option have the same number.
    pub option: usize,
    /// Its index, if it is one of the datasheet's variants.
    pub variant: Option<usize>,
    pub kinds: Vec<usize>,
    pub loses: Counts,
    pub gains: Counts,
    pub per_model: u32,
    pub per_unit: Vec<Allowance>,
    /// For each time that it is taken.
    pub points: i64,
}

impl Swap {
    pub fn applied_to(&self, before: &Counts) -> Counts {
        let mut after = without(before, &self.loses);
        self.gains.iter().for_each(|(&entry, &gained)| add(&mut after, entry, gained));
        after
    }
}

impl<'a> WargearTable<'a> {
    pub fn new(stored: &'a Stored, limits: &Limits) -> Self {
        let mut table = Self { stored, entries: Vec::new(), defaults: Vec::new(), swaps: Vec::new() };
        for (index, weapon) in stored.weapons.iter().enumerate() {
            // Only a weapon that is carried gets its remarks, which is later.
            let read = weapon.armament(limits, &mut Remarks::default());
            let entry = table.entry(&weapon.name);
            entry.weapons.push((index, read.as_ref().map(|read| read.phase())));
            for mode in read.iter().flat_map(|read| &read.modes) {
                if !key(mode.name.as_ref()).starts_with(&key(&weapon.name)) {
                    entry.brings = words(mode.name.as_ref());
                }
                entry.modes.push(mode.weapon.clone());
                entry.is_main_melee |=
                    mode.weapon.phase == Phase::Melee && !mode.weapon.has(Rule::ExtraAttacks);
            }
        }
        for (index, ability) in stored.abilities.iter().enumerate() {
            let entry = table.entry(&ability.name);
            if ability.is_optional() {
                entry.abilities.push(index);
            }
        }
        for model in &stored.models {
            let weapons = model.weapons.iter().map(|(&weapon, &count)| (Gear::Weapon(weapon), count));
            let abilities = model.abilities.iter().map(|&ability| (Gear::Ability(ability), 1));
            table.defaults.push(table.counts(weapons.chain(abilities)));
        }
        if let Some(rules) = &stored.wargear {
            table.swaps = table.swaps_of(rules);
        }
        table
    }

    fn entry(&mut self, name: &'a str) -> &mut Entry<'a> {
        let index = self.named(name).unwrap_or_else(|| {
            self.entries.push(Entry { name, key: name_key(name), ..Entry::default() });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let key = name_key(name);
        self.entries.iter().position(|entry| entry.key == key)
    }

    /// The wargear that brings a weapon of this name, or of a name that ends with these words.
    pub fn bringer(&self, name: &str) -> Option<usize> {
        let name = words(name);
        self.entries
            .iter()
            .position(|entry| name.len() > 1 && !entry.abilities.is_empty() && entry.brings.ends_with(&name))
    }

    /// Whether an entry has the very name of the weapon that `bringer` brings.
    pub fn is_brought_by(&self, entry: usize, bringer: usize) -> bool {
        entry != bringer
            && !self.entries[bringer].abilities.is_empty()
            && words(self.entries[entry].name) == self.entries[bringer].brings
    }

    /// The parts of one entry, such as the halves of a weapon that shoots and fights, count once.
    fn counts(&self, gear: impl Iterator<Item = (Gear, u32)> + Clone) -> Counts {
        let mut counts = Counts::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let total = |is_part: &dyn Fn(Gear) -> bool| {
                gear.clone()
                    .filter(|(gear, _)| is_part(*gear))
                    .map(|(_, count)| count)
                    .fold(0, u32::saturating_add)
            };
            let mut count = total(&|gear| matches!(gear, Gear::Ability(it) if entry.abilities.contains(&it)));
            for &(_, phase) in &entry.weapons {
                let is_part = |gear| matches!(gear, Gear::Weapon(it) if entry.weapons.contains(&(it, phase)));
                count = count.max(total(&is_part));
            }
            if count > 0 {
                counts.insert(index, count);
            }
        }
        counts
    }

    pub fn counts_of(&self, gear: &[Gear]) -> Counts {
        self.counts(gear.iter().map(|&gear| (gear, 1)))
    }

    /// A variant is a swap too: of the defaults for its own wargear.
    fn swaps_of(&self, rules: &WargearRules) -> Vec<Swap> {
        let counts = |gear: &[Gear]| self.counts_of(gear);
        let mut swaps = Vec::new();
        for (number, option) in rules.options.iter().enumerate() {
            for choice in &option.choices {
                let mut per_unit = option.per_unit.clone();
                let limits =
                    rules.limits.iter().filter(|limit| choice.iter().any(|it| limit.gear.contains(it)));
                per_unit.extend(limits.map(|limit| limit.allowance));
                let (old, new) = (counts(&option.replaces), counts(choice));
                let (loses, gains) = (without(&old, &new), without(&new, &old));
                let (kinds, per_model, points) = (option.models.clone(), option.per_model, option.points);
                swaps.push(Swap {
                    option: number,
                    variant: None,
                    kinds,
                    loses,
                    gains,
                    per_model,
                    per_unit,
                    points,
                });
            }
        }
        for (number, variant) in rules.variants.iter().enumerate() {
            let limits = rules.variant_limits.iter().filter(|limit| limit.variants.contains(&number));
            let (old, new) = (&self.defaults[variant.model], counts(&variant.gear));
            swaps.push(Swap {
                option: rules.options.len(),
                variant: Some(number),
                points: 0,
                kinds: vec![variant.model],
                loses: without(old, &new),
                gains: without(&new, old),
                per_model: 1,
                per_unit: limits.map(|limit| limit.allowance).collect(),
            });
        }
        swaps.retain(|swap| !swap.gains.is_empty());
        swaps
    }

    /// Whether the source says what may be swapped.
    pub fn knows_options(&self) -> bool {
        self.stored.wargear.is_some()
    }

    pub fn swaps_for(&self, kind: usize) -> impl Iterator<Item = &Swap> {
        self.swaps.iter().filter(move |swap| swap.kinds.contains(&kind))
    }

    pub fn is_an_option(&self, entry: usize) -> bool {
        self.swaps.iter().any(|swap| swap.gains.contains_key(&entry))
    }

    /// Whether a variant gives nothing that an option does not give to its kind of model too. A source that has
    /// both describes one choice twice.
    pub fn repeats_an_option(&self, swap: &Swap) -> bool {
        let kind = swap.kinds[0];
        let is_open =
            |it: &&Swap| it.variant.is_none() && without(&it.loses, &self.defaults[kind]).is_empty();
        let is_given = |entry| self.swaps_for(kind).filter(is_open).any(|it| it.gains.contains_key(entry));
        swap.variant.is_some() && swap.gains.keys().all(is_given)
    }

    /// Whether a kind of model has something by default, and no option replaces it.
    pub fn is_fixed(&self, entry: usize, kind: usize) -> bool {
        self.knows_options()
            && self.defaults[kind].contains_key(&entry)
            && self.swaps_for(kind).all(|swap| !swap.loses.contains_key(&entry))
    }

    pub fn is_weapon(&self, entry: usize) -> bool {
        !self.entries[entry].weapons.is_empty()
    }

    pub fn is_melee(&self, entry: usize) -> bool {
        self.entries[entry].weapons.iter().any(|(_, phase)| *phase == Some(Phase::Melee))
    }

    /// Whether a model can carry it. An ability that is the datasheet's own cannot be carried.
    pub fn is_wargear(&self, entry: usize) -> bool {
        self.is_weapon(entry) || !self.entries[entry].abilities.is_empty()
    }

    /// Whether two weapons attack in the same phase.
    pub fn share_a_phase(&self, one: usize, other: usize) -> bool {
        let phases = |entry: usize| self.entries[entry].weapons.iter().map(|(_, phase)| *phase);
        phases(one).any(|phase| phases(other).any(|theirs| theirs == phase))
    }

    /// A model of this `kind` that has this `wargear`. It keeps the abilities that are no wargear.
    pub fn model(&self, kind: usize, wargear: &Counts) -> StoredModel {
        let usual = &self.stored.models[kind];
        let mut model = StoredModel { weapons: BTreeMap::new(), ..usual.clone() };
        model.abilities.retain(|&ability| !self.stored.abilities[ability].is_optional());
        for (&index, &count) in wargear {
            let entry = &self.entries[index];
            let mut weapons = entry.weapons.clone();
            // Of namesakes, it has its own kind's.
            weapons.order_by_key(|&(weapon, phase)| {
                let is_usual = usual.weapons.contains_key(&weapon);
                (phase.map(|phase| phase == Phase::Melee), !is_usual, !self.may_take(kind, weapon))
            });
            weapons.dedup_by_key(|(_, phase)| *phase);
            model.weapons.extend(weapons.iter().map(|&(weapon, _)| (weapon, count)));
            let own = entry.abilities.iter().find(|ability| usual.abilities.contains(ability));
            if let Some(&ability) = own.or(entry.abilities.first()) {
                model.abilities.extend(std::iter::repeat_n(ability, count.min(MOST_COPIES) as usize));
            }
        }
        model.abilities.sort_unstable();
        model
    }

    fn may_take(&self, kind: usize, weapon: usize) -> bool {
        let options = self.stored.wargear.iter().flat_map(|rules| &rules.options);
        let mut choices =
            options.filter(|option| option.models.contains(&kind)).flat_map(|option| &option.choices);
        choices.any(|choice| choice.contains(&Gear::Weapon(weapon)))
    }
}

pub(in crate::import) fn count(counts: &Counts, entry: usize) -> u32 {
    counts.get(&entry).copied().unwrap_or(0)
}

pub(in crate::import) fn add(counts: &mut Counts, entry: usize, more: u32) {
    if more > 0 {
        counts.insert(entry, count(counts, entry).saturating_add(more));
    }
}

/// What is left of `all` when `taken` is gone.
pub(in crate::import) fn without(all: &Counts, taken: &Counts) -> Counts {
    let left = all.iter().map(|(&entry, &held)| (entry, held.saturating_sub(count(taken, entry))));
    left.filter(|&(_, left)| left > 0).collect()
}
