//! Reads the phrases of one sentence, and gives each change the scope that it stands in.

use super::change::{Change, Side};
use super::conditions::Fact;
use super::grant::{Grant, after_own_attacks, grant, setting_of};
use super::limits::{Neighbours, limit};
use super::mortal::{Tier, Wounds, for_each_model, total};
use super::party::{Party, Who};
use super::phrase::{Joint, Phrase};
use super::reading::{Context, Owner};
use super::scope::{Scope, Setting};
use super::selection::selection;
use super::subjects::Subject;
use super::triggers::Trigger;
use super::unclear::unclear;
use super::words::{is_whole, starts};
use crate::dice::Dice;
use crate::systems::wh40k::{Condition, Critical, Effect, Phase, Rule};

#[derive(Default)]
pub(super) struct Meaning {
    pub grants: Vec<Grant>,
    /// Whether some clause of it touches the dice, and gave no grant.
    pub has_remainder: bool,
    /// Whether some words could change what the rest means.
    pub is_beyond: bool,
    /// How many of the `grants` came before the clause that says "instead", if one does.
    pub instead_from: Option<usize>,
    /// How many came before the first "if" that is not understood.
    pub unsaid_from: Option<usize>,
    pub opens_choice: bool,
}

pub(super) struct SentenceReader<'a> {
    pub scope: Scope,
    pub context: Context<'a>,
    /// Abilities of which one is yet to be given.
    pub offers: Vec<Change>,
    /// What each result of the roll in hand inflicts.
    pub tiers: Vec<(Tier, Dice)>,
    /// Changes that a condition may yet follow.
    pending: Vec<(Option<Subject>, Change)>,
    meaning: Meaning,
}

impl<'a> SentenceReader<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (scope, offers, tiers, pending, meaning) = Default::default();
        Self { scope, context, offers, tiers, pending, meaning }
    }

    pub fn read(&mut self, phrases: &[(Joint, Phrase)]) -> Meaning {
        // A condition that nothing follows can only be meant for what came before it.
        let mut is_dangling = false;
        let mut outside = None;
        for (joint, phrase) in phrases {
            let is_frame = matches!(
                phrase,
                Phrase::Trigger(_) | Phrase::Provisos(_) | Phrase::Unclear(_) | Phrase::Tier(_)
            );
            let is_trailing = is_frame && *joint == Joint::Direct && !self.pending.is_empty();
            if is_trailing {
                outside.get_or_insert_with(|| self.scope.clone());
            } else if is_frame || *joint == Joint::Apart || outside.is_some() && *joint != Joint::Direct {
                let had_effects = !self.pending.is_empty();
                self.flush();
                self.scope = outside.take().unwrap_or_else(|| self.scope.clone());
                if had_effects {
                    self.scope.used_facts = self.scope.facts.len();
                }
                // In "if A, this, and if B, that", B may or may not come on top of A.
                let has_own_facts = self.scope.facts.len() > self.scope.outer_facts;
                if had_effects && has_own_facts && matches!(phrase, Phrase::Provisos(_)) {
                    self.scope.is_option = true;
                }
            }
            is_dangling = match phrase {
                Phrase::Trigger(Trigger::Nothing | Trigger::UntilEndOfPhase | Trigger::UntilLater)
                | Phrase::Instead => is_dangling,
                Phrase::Unclear(words) if *joint != Joint::Apart && !is_trailing => !is_own_clause(words),
                Phrase::Unclear(words) if !is_trailing => limit(words, Neighbours::default()).is_some(),
                _ => is_frame && !is_trailing && !matches!(phrase, Phrase::Unclear(_)),
            };
            let named = self.scope.named.clone();
            self.phrase(phrase);
            // What a later condition names is not what an earlier "its" meant.
            if is_trailing && named.has_any() {
                self.scope.named = named;
            }
        }
        self.flush();
        self.scope.used_facts = self.scope.facts.len();
        if is_dangling {
            self.meaning.grants.iter_mut().for_each(|grant| grant.is_option = true);
        }
        std::mem::take(&mut self.meaning)
    }

    fn phrase(&mut self, phrase: &Phrase) {
        match phrase {
            Phrase::Trigger(trigger) => self.scope.trigger(trigger),
            Phrase::Provisos(provisos) => {
                let was_option = std::mem::take(&mut self.scope.is_option);
                provisos.iter().for_each(|proviso| self.scope.proviso(proviso));
                if self.scope.is_option && self.scope.attack.is_some() {
                    self.meaning.unsaid_from.get_or_insert(self.meaning.grants.len());
                }
                self.scope.is_option |= was_option;
            }
            Phrase::Subject(subject) => self.scope.subject = Some(subject.clone()),
            Phrase::Has(changes) => self.hold(self.scope.subject.clone(), changes),
            Phrase::Effect((subject, changes)) => {
                let is_of_attacks =
                    |it: &Subject| self.scope.attack.is_none() || matches!(it, Subject::Attacks(_));
                self.hold(subject.clone().or(self.scope.subject.clone().filter(is_of_attacks)), changes);
            }
            Phrase::Roll(roll) => (self.scope.roll, self.tiers) = (Some(roll.clone()), Vec::new()),
            Phrase::Tier(tier) => self.scope.tier = Some(*tier),
            // What a unit does to itself or to its friends is in no answer.
            Phrase::Suffers(unit, _) if self.scope.resolve(unit).is_some_and(|unit| unit.is_ours()) => {}
            Phrase::Suffers(unit, amount) => {
                let grant = self.mortal_wounds(unit, amount);
                self.add(grant);
            }
            Phrase::FightsOn => {
                let grant = self.fight_on();
                self.add(grant);
            }
            Phrase::Choice(subject) => {
                self.meaning.opens_choice = true;
                self.scope.subject.clone_from(subject);
            }
            Phrase::Offers(offers) => {
                self.meaning.opens_choice = false;
                self.offers.clone_from(offers);
                if self.scope.subject.is_some() {
                    self.hold(self.scope.subject.clone(), &[Change::Selected]);
                }
            }
            Phrase::Instead => {
                // Mortal wounds are never pending, so those that it follows are a grant already.
                let before = self.meaning.grants.len().saturating_sub(self.pending.is_empty().into());
                let is_leading = self.meaning.grants.last().is_none_or(|last| !last.is_mortal());
                self.meaning.instead_from = Some(if is_leading { self.meaning.grants.len() } else { before });
            }
            Phrase::Aside => {}
            Phrase::About(unit) => self.scope.name_first(unit),
            Phrase::Unclear(words)
                if self.scope.named.selection.is_some() && is_whole(words, "if you do") => {}
            Phrase::Unclear(words) => {
                if starts(words, "if") && !starts(words, "if it|you|they does|do") {
                    self.meaning.unsaid_from.get_or_insert(self.meaning.grants.len());
                }
                let is_free = !self.scope.is_option && !self.scope.is_reaction;
                let phase = if self.has_charged() { Some(Phase::Melee) } else { self.scope.phase };
                unclear(&mut self.scope, words);
                if is_free && let Some(conditions) = phase.and_then(|phase| selection(words, phase)) {
                    (self.scope.is_option, self.scope.named.selection) = (false, Some(conditions));
                }
            }
            Phrase::Beyond => {
                self.meaning.is_beyond = true;
                (self.scope.is_option, self.scope.roll) = (true, None);
            }
        }
    }

    fn has_charged(&self) -> bool {
        self.scope.facts.contains(&(Some(Side::Ours), Fact::Did(Rule::Charged)))
    }

    fn hold(&mut self, subject: Option<Subject>, changes: &[Change]) {
        self.pending.extend(changes.iter().map(|change| (subject.clone(), change.clone())));
    }

    fn add(&mut self, grant: Option<Grant>) {
        let lacks_a_bonus =
            self.scope.tier.is_some() && self.scope.roll.as_ref().is_some_and(|roll| roll.has_bonus);
        self.meaning.has_remainder |= grant.is_none() || lacks_a_bonus;
        self.meaning.grants.extend(grant);
    }

    fn flush(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        for (at, (subject, change)) in pending.iter().enumerate() {
            // In "add 1 to this and add 2 to that of its weapons", the last says whose they all are.
            let is_unowned = self.scope.attack.is_none() && self.scope.weapons.is_none();
            let later = || pending[at..].iter().find_map(|(subject, _)| subject.as_ref());
            let subject = subject
                .as_ref()
                .or_else(|| later().filter(|it| is_unowned && matches!(it, Subject::Attacks(_))));
            let changes = match change {
                Change::Selected if !self.offers.is_empty() => {
                    (0..).map(Some).zip(std::mem::take(&mut self.offers)).collect()
                }
                // The abilities to select from are listed apart, and each is read by itself.
                Change::Selected if matches!(subject, Some(Subject::Models(_))) => Vec::new(),
                Change::Either(changes) => (0..).map(Some).zip(changes.clone()).collect(),
                change => vec![(None, change.clone())],
            };
            for (alternative, change) in changes.into_iter().filter(|(_, change)| *change != Change::Nothing)
            {
                let mut setting = setting_of(&self.scope, subject, &change);
                setting.iter_mut().for_each(|it| it.is_option |= self.scope.tier.is_some());
                let grant = setting.and_then(|it| grant(&self.scope, it, change, self.context));
                let grant = grant.map(|grant| Grant { alternative, ..grant });
                match (grant, self.scope.has_attacked) {
                    (Some(grant), Some(phase)) if self.context.owner == Owner::Unit => {
                        self.meaning.grants.extend(after_own_attacks(grant, phase));
                    }
                    (grant, _) => self.add(grant),
                }
            }
            match subject {
                Some(Subject::Attacks(attacks)) => {
                    self.scope.weapons = setting_of(&self.scope, subject, change);
                    attacks.by.iter().for_each(|unit| self.scope.name(unit));
                }
                Some(Subject::Models(unit)) => self.scope.name(unit),
                _ => {}
            }
        }
    }

    fn fight_on(&self) -> Option<Grant> {
        let rule = match (&self.scope.roll, self.scope.tier) {
            (Some(roll), Some((least, 6..))) if roll.dice == 1 => Rule::FightOnDeath(least.try_into().ok()?),
            (None, None) => Rule::AlwaysFightOnDeath,
            _ => return None,
        };
        let ours = self.scope.slain.clone().filter(Party::is_ours)?;
        let setting = Setting { side: Side::Theirs, is_option: ours.is_picked, ours, conditions: Vec::new() };
        Some(Grant { tier: None, ..grant(&self.scope, setting, Change::of(rule), self.context)? })
    }

    /// Those of other phases are an option before the unit shoots. Those that the enemy sets off are not modelled.
    fn mortal_wounds(&mut self, unit: &Party, wounds: &Wounds) -> Option<Grant> {
        let Wounds { number: amount, most } = wounds;
        let mut scope = self.scope.clone();
        let critical =
            scope.facts.iter().position(|(_, fact)| matches!(fact, Fact::Of(Condition::Critical(_))));
        if let Some(at) = critical.filter(|_| scope.roll.is_none() && unit.who == Who::ThatEnemy) {
            let is_hit = scope.facts.remove(at).1 == Fact::Of(Condition::Critical(Critical::Hit));
            let rule =
                if is_hit { Rule::MortalWoundsOnCriticalHits } else { Rule::MortalWoundsOnCriticalWounds };
            return grant(&scope, scope.attack.clone()?, Change::of(rule(amount.clone())), self.context);
        }
        let victim = scope.resolve(unit).filter(|unit| unit.who == Who::Enemy)?;
        if self.has_charged() {
            scope.phase = Some(Phase::Melee);
        } else {
            scope.is_option |= scope.named.selection.is_none();
            scope.phase.get_or_insert(Phase::Shooting);
        }
        if scope.is_reaction || scope.is_each_attack && scope.attack.is_some() {
            return None;
        }
        let (number, per_model) = match (&scope.roll, scope.tier) {
            (Some(roll), Some(tier)) if self.tiers.len() < 6 => {
                self.tiers.push((tier, amount.clone()));
                (total(roll.dice, &self.tiers), roll.per_model.as_ref())
            }
            (None, None) => (amount.clone(), None),
            _ => return None,
        };
        let rule = if scope.is_after_attacks { Rule::MortalWoundsAfter } else { Rule::MortalWounds };
        let mut effect = Effect::from(rule(number));
        effect.conditions = per_model.map_or(Some(Vec::new()), for_each_model)?;
        effect.conditions.extend(most.map(Condition::AtMost));
        let ours =
            if per_model.is_some_and(|unit| unit.who != Who::ThatEnemy) { Who::Unit } else { Who::Model };
        let mut conditions: Vec<_> = victim.tests.into_iter().map(Condition::Target).collect();
        conditions.extend(
            scope
                .named
                .selection
                .iter()
                .flatten()
                .filter(|it| matches!(it, Condition::Unless { .. }))
                .cloned(),
        );
        let setting = Setting { side: Side::Ours, ours: ours.into(), conditions, is_option: false };
        // Each tier takes in those before it, so the last one stands.
        let tier = scope.tier.map(|_| self.tiers.len() as u32);
        Some(Grant { tier, ..grant(&scope, setting, Change::Attack(effect), self.context)? })
    }
}

/// Whether the words say something of their own, and so narrow nothing before them.
fn is_own_clause(words: &str) -> bool {
    super::words::starts(words, "you|that|this|it|the|each|enemy|models")
        && !super::words::mentions(words, "only|if|unless|not")
}
