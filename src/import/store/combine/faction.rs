//! A faction's army rules, detachments and enhancements from all its records, and from its parent's.

use super::abilities::{best, rule_key};
use super::{Age, Record};
use crate::error::Result;
use crate::import::army_rules::{self, Holder};
use crate::import::datasheet::{Ability, ArmyList, Datasheet, Origin};
use crate::import::remarks::push_new;
use crate::import::store::key::faction_key;
use crate::import::store::{
    About, Datasheets, Detachment, Enhancement, Faction, PastedRule, RuleKind, StoredAbility, Stratagem,
    mend_army,
};
use crate::order::Sorting;
use crate::systems::wh40k::Edition;

#[derive(Default)]
pub(crate) struct CombinedFaction<'a> {
    /// A chapter comes before its parent.
    pub names: Vec<String>,
    pub rules: Vec<StoredAbility>,
    /// The source that says which army rules it has.
    pub rules_source: Option<&'a About>,
    /// The army rules that only older sources give it.
    lost: Vec<String>,
    pasted: Vec<&'a PastedRule>,
    /// For each of the `names`, newest first.
    records: Vec<Vec<Record<'a, Faction>>>,
}

impl Datasheets {
    /// The factions that a source knows among these `names`, with their parents, as one.
    pub(crate) fn faction(&self, names: &[&str], edition: Edition) -> Result<CombinedFaction<'_>> {
        let mut faction = CombinedFaction::default();
        let mut wanted: Vec<String> = names.iter().rev().map(|&name| name.into()).collect();
        while let Some(name) = wanted.pop() {
            let records = self.faction_records(&name, edition)?;
            let Some(known) = records.iter().find(|it| it.about.is_whole()).or(records.first()) else {
                continue;
            };
            let known = known.value.name.clone();
            if faction.names.iter().any(|it| faction_key(it) == faction_key(&known)) {
                continue;
            }
            // A list may name the parent first.
            let parent = records.iter().find_map(|it| it.value.parent.clone());
            let at = if parent.is_some() { 0 } else { faction.names.len() };
            faction.names.insert(at, known);
            faction.records.insert(at, records);
            wanted.extend(parent);
        }
        faction.settle_rules();
        let names: Vec<_> = faction.names.iter().map(String::as_str).chain(names.iter().copied()).collect();
        faction.pasted = self.pasted.iter().filter(|rule| rule.is_of(&names, edition.number())).collect();
        Ok(faction)
    }

    fn faction_records(&self, name: &str, edition: Edition) -> Result<Vec<Record<'_, Faction>>> {
        let (keys, mut records) = (self.faction_keys(name, edition), Vec::new());
        for (place, source) in self.of_edition(edition) {
            let Some(row) = source.factions.iter().find(|row| keys.contains(&faction_key(&row.name))) else {
                continue;
            };
            let (about, mut value) = (&source.about, row.read::<Faction>()?);
            if about.is_old_data_set() {
                value.doubt_lines();
            }
            records.push(Record { about, place, age: age(about, &value.date), value });
        }
        self.rank(&mut records);
        Ok(records)
    }
}

/// The data set dates what it has revised, and the rest is provisional.
fn age(about: &About, date: &str) -> Age {
    Age::of(about, date, about.is_data_set() && date.is_empty())
}

impl<'a> CombinedFaction<'a> {
    /// A chapter's own rules stand in for its parent's, unless the parent has lost one of them since.
    fn settle_rules(&mut self) {
        let has =
            |rules: &[StoredAbility], name: &str| rules.iter().any(|it| rule_key(&it.name) == rule_key(name));
        let (mut rules, mut lost) = (Vec::new(), Vec::new());
        let mut said_by: Option<&Record<Faction>> = None;
        for records in &self.records {
            let Some(newest) = records.iter().find(|it| !it.value.rules.is_empty()) else { continue };
            let older = records.iter().flat_map(|it| &it.value.rules).map(|it| it.name.clone());
            let gone: Vec<_> = older.filter(|name| !has(&newest.value.rules, name)).collect();
            let is_overtaken =
                |own: &Record<Faction>| own.age < newest.age && gone.iter().any(|it| has(&rules, it));
            if said_by.is_none_or(is_overtaken) {
                rules.retain(|it| gone.iter().all(|name| rule_key(name) != rule_key(&it.name)));
                let new = newest.value.rules.iter().filter(|it| !has(&rules, &it.name));
                rules.extend(new.cloned().collect::<Vec<_>>());
                said_by = Some(newest);
            }
            lost.extend(gone);
        }
        lost.retain(|name| !has(&rules, name));
        let known: Vec<_> = self.newest_first().flat_map(|it| &it.value.rules).collect();
        let rules = rules.iter().map(|rule| best_of(rule, &known)).collect();
        (self.rules_source, self.rules, self.lost) = (said_by.map(|it| it.about), rules, lost);
    }

    /// Leaves it the army rules of one `source` alone, as a unit that the player wrote has its own file's.
    pub fn keep_to(&mut self, source: &About) {
        self.records.iter_mut().for_each(|records| records.retain(|it| it.about.name == source.name));
        self.settle_rules();
    }

    /// Gives its `list` the rules that the player has pasted for it, but no army rule that `is_lost` or that
    /// its sources have lost.
    pub(in crate::import) fn mend(&self, list: &mut ArmyList, is_lost: impl Fn(&str) -> bool) {
        mend_army(list, &self.pasted, |name| {
            is_lost(name) || self.lost.iter().any(|it| rule_key(it) == rule_key(name))
        });
    }

    pub fn pasted(&self) -> &[&'a PastedRule] {
        &self.pasted
    }

    /// The most general of its factions that has a rule of this name, and what the rule is to it.
    pub(in crate::import::store) fn owner_of(&self, name: &str) -> Option<(&str, RuleKind)> {
        let is_it = |other: &str| rule_key(other) == rule_key(name);
        let kind = |faction: &Faction| {
            let has_it = |it: &Detachment| {
                is_it(&it.name)
                    || it.rules.iter().any(|rule| is_it(&rule.name))
                    || it.stratagems.iter().any(|it| is_it(&it.ability.name))
            };
            if faction.rules.iter().any(|rule| is_it(&rule.name)) {
                Some(RuleKind::Army)
            } else if faction.enhancements.iter().any(|it| is_it(&it.ability.name)) {
                Some(RuleKind::Enhancement)
            } else {
                faction.detachments.iter().any(has_it).then_some(RuleKind::Detachment)
            }
        };
        let mut factions = self.names.iter().zip(&self.records).rev();
        let known = factions
            .find_map(|(name, records)| Some((&**name, records.iter().find_map(|it| kind(&it.value))?)));
        let pasted = self.pasted.iter().find(|it| it.is_called(name));
        known.or(pasted.map(|it| (&*it.holder.faction, it.holder.kind)))
    }

    /// A datasheet may be older than the faction's rules, or be from another chapter's roster.
    pub(in crate::import) fn drop_lost_rules(&self, sheet: &mut Datasheet) {
        let is_among = |names: &mut dyn Iterator<Item = &String>, rule: &Ability| {
            names.map(|name| rule_key(name)).any(|key| key == rule_key(rule.name.as_ref()))
        };
        sheet.drop_abilities(|rule| {
            let is_anothers = !self.rules.is_empty()
                && army_rules::named(&rule.name).is_some_and(|known| known.holder == Holder::Army)
                && !is_among(&mut self.rules.iter().map(|it| &it.name), rule);
            rule.origin == Origin::ArmyRule && (is_anothers || is_among(&mut self.lost.iter(), rule))
        });
    }

    /// A chapter's come before its parent's.
    fn newest_first(&self) -> impl Iterator<Item = &Record<'a, Faction>> {
        self.records.iter().flatten()
    }

    /// Those that have any part of it.
    pub fn sources(&self) -> Vec<&'a About> {
        let mut sources = Vec::new();
        self.newest_first().for_each(|it| push_new(&mut sources, it.about));
        sources
    }

    /// A roster has the rules of its detachments, and not their names.
    pub fn detachment_names(&self) -> Vec<&str> {
        let all = self.newest_first().flat_map(|it| &it.value.detachments);
        let pasted =
            self.pasted.iter().filter(|it| it.holder.kind == RuleKind::Detachment).map(|it| &it.name);
        all.map(|it| &it.name).chain(pasted).map(String::as_str).filter(|name| !name.is_empty()).collect()
    }

    /// Its rules and its stratagems are each those of the newest record that has any, since a chapter may have
    /// an empty copy of its parent's. `is_meant` says whether a name is that of the detachment.
    pub fn detachment(&self, is_meant: impl Fn(&str) -> bool) -> Detachment {
        let mut copies = Vec::new();
        for record in self.newest_first() {
            let own = record.value.detachments.iter().filter(|it| it.name.is_empty() || is_meant(&it.name));
            copies.extend(own.map(|it| (age(record.about, &it.date), it)));
        }
        copies.order_by(|a, b| b.0.cmp(&a.0));
        let named = || copies.iter().map(|(_, it)| *it).filter(|it| !it.name.is_empty());

        let known: Vec<_> = copies.iter().flat_map(|(_, it)| &it.rules).collect();
        let rules = named().map(|it| &it.rules).find(|rules| !rules.is_empty());
        let rules = rules.into_iter().flatten().map(|rule| best_of(rule, &known)).collect();

        let known: Vec<_> = named().flat_map(|it| &it.stratagems).map(|it| &it.ability).collect();
        let stratagems = named().map(|it| &it.stratagems).find(|all| !all.is_empty());
        let stratagem = |it: &Stratagem| Stratagem { ability: best_of(&it.ability, &known), ..it.clone() };
        let stratagems = stratagems.into_iter().flatten().map(stratagem).collect();
        let pasted =
            self.pasted.iter().find(|it| it.holder.kind == RuleKind::Detachment && is_meant(&it.name));
        let rules = pasted.map_or(rules, |rule| vec![rule.stored()]);
        let name = named().next().map(|it| it.name.clone()).unwrap_or_default();
        Detachment { name, rules, stratagems, ..Detachment::default() }
    }

    /// Its cost is 0 if no source says.
    pub fn enhancement(&self, name: &str) -> Option<Enhancement> {
        let wanted = rule_key(name);
        let mut all = Vec::new();
        for record in self.newest_first() {
            let own = record.value.enhancements.iter().filter(|it| rule_key(&it.ability.name) == wanted);
            all.extend(own.map(|it| (&record.age, it)));
        }
        all.order_by(|a, b| b.0.cmp(a.0));
        let pasted =
            self.pasted.iter().find(|it| it.holder.kind == RuleKind::Enhancement && it.is_called(name));
        let pasted = pasted.map(|rule| rule.stored());
        let known: Vec<_> = all.iter().map(|(_, it)| &it.ability).chain(&pasted).collect();
        let ability = StoredAbility { origin: Origin::Enhancement, ..best_of(known.first()?, &known) };
        let points = all.iter().map(|(_, it)| it.points).find(|&points| points > 0).unwrap_or(0);
        Some(Enhancement { points, ability })
    }
}

/// The best record of a `rule` among those that are `known`, which are newest first.
fn best_of(rule: &StoredAbility, known: &[&StoredAbility]) -> StoredAbility {
    let wanted = rule_key(&rule.name);
    let namesakes: Vec<_> = known.iter().copied().filter(|it| rule_key(&it.name) == wanted).collect();
    namesakes[best(&namesakes)].clone()
}
