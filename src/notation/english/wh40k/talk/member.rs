//! One unit that a question names, and which of the units with its words is meant.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::part::Part;
use super::phrases::Phrase;
use super::target::{is_nickname, is_one_real_unit};
use super::words::Meaning::*;
use crate::error::{Error, Help, Result};
use crate::notation::english::wh40k::names::{Fit, Spoken, Title, prefer};
use crate::notation::wh40k::Place;
use crate::notation::{Candidate, Catalog, Cursor, Named, Notes, joined, quote, scan};
use crate::order::Sorting;
use crate::systems::wh40k::{Unit, Wargear, Weapon};
use crate::systems::{self, Origin, UnitId};

/// Of the units that some words could mean.
const MOST_LISTED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Who {
    /// A standard target, by its name or by slang.
    Standard,
    /// One of the `listed` units.
    Listed,
    /// One of the `datasheets`.
    Stored,
}

#[derive(Clone)]
pub(super) struct Member<'a> {
    pub said: &'a str,
    pub who: Who,
    /// The files' units that it may be.
    listed: Vec<(UnitId, Candidate)>,
    datasheets: Vec<Candidate>,
    /// Whether its leader, its unit or its wargear has ruled some `datasheets` out.
    is_narrowed: bool,
    /// Whether it has joined a unit that it may not lead.
    pub is_misjoined: bool,
    /// Each with the player's words for it.
    pub wargear: Vec<(Wargear, &'a str)>,
    /// All else that is said of it.
    pub phrases: Vec<Phrase<'a>>,
}

impl<'a> Member<'a> {
    fn new(said: &'a str, who: Who, listed: Vec<(UnitId, Candidate)>, datasheets: Vec<Candidate>) -> Self {
        let (is_narrowed, is_misjoined, wargear, phrases) = Default::default();
        Self { said, who, listed, datasheets, is_narrowed, is_misjoined, wargear, phrases }
    }

    /// `None` if no unit has the words. An army is left to the notation.
    pub fn find(cursor: &Cursor, said: &'a str, place: Place, catalog: &Catalog<Unit>) -> Option<Self> {
        let (name, resolver) = (scan::name(said), catalog.resolver.as_ref());
        let (spoken, is_target) = (Spoken::new(name.as_ref()), place == Place::Target);
        let datasheets = || resolver.map_or(Vec::new(), |it| it.candidates(name.as_ref()));
        let mut listed: Vec<_> = match catalog.own(&name) {
            Some(Ok(Named::Unit(id, _))) if id.origin == Origin::Files => {
                let unit = catalog.unit(id);
                vec![(id, of_file(unit, &Spoken::new(unit.name.as_ref()))?)]
            }
            Some(Ok(Named::Unit(..))) if is_target => {
                return Some(Self::new(said, Who::Standard, vec![], vec![]));
            }
            Some(Ok(Named::Army(_)) | Err(_)) => return None,
            _ if scan::is_quoted(said) => Vec::new(),
            _ => catalog.ids().filter_map(|id| Some((id, of_file(catalog.unit(id), &spoken)?))).collect(),
        };
        let is_slang = is_target && is_nickname(said, cursor.limits);
        if is_slang {
            let is_real =
                is_one_real_unit(said, cursor.limits) && resolver.is_some_and(|it| !it.is_for_files());
            listed.retain(|(_, unit)| is_real || !unit.fit.is_by_nickname);
            let datasheets = datasheets();
            if listed.is_empty() && !catalog.knows(said) && (!is_real || datasheets.is_empty()) {
                return Some(Self::new(said, Who::Standard, listed, datasheets));
            }
        }
        let datasheets = datasheets();
        let is_whole = |it: &Candidate| it.fit.is_close() && !it.fit.is_partial;
        // `reed armour` is the list's `Captain in Reed Armour`, unless a datasheet has just that name.
        let is_meant = |fit: Fit| fit.is_close() || (!fit.is_by_part && !datasheets.iter().any(is_whole));
        let who = if listed.iter().any(|(_, unit)| is_meant(unit.fit)) {
            Who::Listed
        } else if is_target
            && listed.is_empty()
            && catalog.has_words(said)
            && !datasheets.iter().any(is_whole)
        {
            Who::Standard
        } else if !datasheets.is_empty() {
            Who::Stored
        } else {
            listed.first().map(|_| Who::Listed)?
        };
        Some(Self::new(said, who, listed, datasheets))
    }

    pub fn is_a_datasheet(&self) -> bool {
        self.who == Who::Stored
    }

    /// Whether its words are whole words of a unit's name.
    pub fn is_close(&self) -> bool {
        let listed = self.listed.iter().map(|(_, it)| it).filter(|_| self.who == Who::Listed);
        self.who == Who::Standard
            || self.datasheets.is_empty()
            || listed.chain(&self.datasheets).any(|it| it.fit.is_close())
    }

    /// Whether they are the very name of a datasheet.
    pub fn is_exact(&self) -> bool {
        let title = Title::new(self.said);
        self.is_a_datasheet() && self.datasheets.iter().any(|it| it.title.is_same_as(&title))
    }

    pub fn may_lead(&self) -> bool {
        self.likeliest(&self.datasheets).iter().all(|it| !it.leads.is_empty())
    }

    fn likeliest<'c>(&self, all: impl IntoIterator<Item = &'c Candidate>) -> Vec<&'c Candidate> {
        Candidate::likeliest(self.said, all)
    }

    /// Keeps the datasheets that pass, if any do, and is then one of them.
    fn narrow(&mut self, passes: impl Fn(&Candidate) -> bool) -> bool {
        let kept: Vec<_> = self.datasheets.iter().filter(|it| passes(it)).cloned().collect();
        if kept.is_empty() {
            return false;
        }
        (self.datasheets, self.who, self.is_narrowed) = (kept, Who::Stored, true);
        true
    }

    /// Whether the unit that it most likely is has, or may take, this `wargear`.
    pub fn has(&self, wargear: &str, catalog: &Catalog<Unit>) -> bool {
        match self.who {
            Who::Standard => false,
            Who::Listed => self.listed.iter().all(|(id, _)| carries(catalog.unit(*id), wargear)),
            Who::Stored => self.likeliest(&self.datasheets).iter().all(|it| may_take(it, wargear, catalog)),
        }
    }

    /// The same for any unit that it may be, which it then is.
    pub fn takes(&mut self, wargear: &str, catalog: &Catalog<Unit>) -> bool {
        if self.has(wargear, catalog) {
            return true;
        }
        if self.who == Who::Listed && prefer(&mut self.listed, |(id, _)| carries(catalog.unit(*id), wargear))
        {
            return true;
        }
        // Only its own kin are likely, as Terminators with hammers are Assault Terminators.
        let likeliest: Vec<_> = self.likeliest(&self.datasheets).into_iter().cloned().collect();
        self.narrow(|it| {
            let is_kin = likeliest
                .iter()
                .any(|own| own.factions.first() == it.factions.first() && own.is_a_squad == it.is_a_squad);
            is_kin && it.fit.is_close() && !it.is_aside && may_take(it, wargear, catalog)
        })
    }

    /// Whether either may lead the other.
    pub fn pairs_with(&self, other: &Self, catalog: &Catalog<Unit>) -> bool {
        let (mut one, mut other) = (self.clone(), other.clone());
        one.becomes_leader_of(&mut other, catalog) || other.becomes_leader_of(&mut one, catalog)
    }

    /// Whether some unit that it may be can lead the `other`. Both are then narrowed to such a pair.
    pub fn becomes_leader_of(&mut self, other: &mut Self, catalog: &Catalog<Unit>) -> bool {
        if (self.who, other.who) == (Who::Listed, Who::Listed) {
            let led = |(id, _): &(UnitId, Candidate)| led_by(*id, catalog);
            let is_a_pair =
                prefer(&mut self.listed, |it| other.listed.iter().any(|(id, _)| Some(*id) == led(it)));
            prefer(&mut other.listed, |(id, _)| self.listed.iter().any(|it| Some(*id) == led(it)));
            return is_a_pair;
        } else if self.who == Who::Standard {
            return false;
        }
        let leads = |leader: &Candidate, unit: &Candidate| {
            let share_a_faction = leader.factions.iter().any(|it| unit.factions.contains(it));
            let is_called = |name: &systems::Name| Title::new(name.as_ref()).is_same_as(&unit.title);
            share_a_faction && !leader.is_aside && leader.leads.iter().any(is_called)
        };
        let may_be_led = |unit: &&Candidate| self.datasheets.iter().any(|leader| leads(leader, unit));
        let mut units = other.likeliest(&other.datasheets);
        units.retain(may_be_led);
        if units.is_empty() {
            units =
                other.likeliest(other.datasheets.iter().filter(|it| it.fit.is_close()).filter(may_be_led));
        }
        let units: Vec<_> = units.into_iter().cloned().collect();
        if units.is_empty() || other.who == Who::Listed || self.who == Who::Listed {
            return !units.is_empty();
        }
        self.narrow(|leader| units.iter().any(|unit| leads(leader, unit)));
        let leader = self.likeliest(&self.datasheets)[0].clone();
        other.narrow(|unit| units.iter().any(|it| it.name == unit.name) && leads(&leader, unit));
        // A chapter's leader makes the unit one of that chapter's.
        for unit in other.datasheets.iter_mut().filter(|it| !it.is_of_faction) {
            unit.factions.order_by_key(|faction| Some(faction) != leader.factions.first());
        }
        true
    }

    /// The leaders that its list gave it.
    pub fn listed_leaders(&self, catalog: &Catalog<Unit>) -> Vec<Self> {
        let Some(led) = self.one_listed(catalog).filter(|_| self.who == Who::Listed) else { return vec![] };
        let member = |id| {
            let unit = catalog.unit(id);
            let own = of_file(unit, &Spoken::new(unit.name.as_ref()))?;
            Some(Self::new(self.said, Who::Listed, vec![(id, own)], Vec::new()))
        };
        catalog.ids().filter(|&id| led_by(id, catalog) == Some(led)).filter_map(member).collect()
    }

    fn count(&self) -> Option<u64> {
        self.phrases.iter().find(|it| matches!(it.meaning, Count | Models))?.text.parse().ok()
    }

    /// A list has few units, so any that has the words is likely, unless another has just those.
    fn likeliest_listed(&self, catalog: &Catalog<Unit>) -> Vec<UnitId> {
        let mut all = Vec::from_iter(&self.listed);
        prefer(&mut all, |(_, unit)| unit.fit.is_close());
        prefer(&mut all, |(_, unit)| unit.fit.is_whole());
        prefer(&mut all, |(_, unit)| !unit.fit.is_by_nickname);
        prefer(&mut all, |(_, unit)| unit.title.is_plural && Spoken::new(self.said).is_plural);
        prefer(&mut all, |(id, _)| Some(catalog.unit(*id).model_count()) == self.count());
        let mut ids: Vec<_> = all.into_iter().map(|(id, _)| *id).collect();
        // It makes no difference which of a list's copies is taken.
        ids.dedup_by(|&mut one, &mut other| {
            let (unit, its) = (catalog.unit(one), catalog.unit(other));
            catalog.army_of(one) == catalog.army_of(other)
                && unit.name.key().ends_with(|c: char| c.is_ascii_digit())
                && Unit { name: its.name.clone(), also_called: its.also_called.clone(), ..unit.clone() }
                    == *its
                && catalog.ids().all(|id| ![Some(one), Some(other)].contains(&led_by(id, catalog)))
        });
        ids
    }

    fn one_listed(&self, catalog: &Catalog<Unit>) -> Option<UnitId> {
        if let [only] = self.likeliest_listed(catalog)[..] { Some(only) } else { None }
    }

    fn ambiguous(&self, cursor: &Cursor, names: Vec<String>) -> Error {
        let error = cursor.error(self.said, format!("more than one unit has `{}` in its name", self.said));
        error.help(Help::one_of(names))
    }

    /// The name of the datasheet that is meant.
    fn datasheet(&self, cursor: &Cursor, notes: &mut Notes) -> Result<String> {
        let likeliest = self.likeliest(&self.datasheets);
        let plain = likeliest[0];
        let mut names: Vec<_> = likeliest.iter().map(|it| quote(&it.name)).collect();
        names.sort();
        names.dedup();
        if likeliest.iter().any(|it| !it.title.is_same_as(&plain.title)) {
            return Err(self.ambiguous(cursor, names));
        }
        let is_rival = |it: &&Candidate| {
            let is_as_likely =
                it.fit == plain.fit && (it.fit.is_partial || it.title.is_same_as(&plain.title));
            is_as_likely && it.name != plain.name && !it.is_aside
        };
        let rivals: BTreeSet<_> = self.datasheets.iter().filter(is_rival).map(|it| quote(&it.name)).collect();
        let rivals = joined(rivals.iter().take(MOST_LISTED).map(|name| format!("`{name}`")), " or ");
        if !rivals.is_empty() {
            let message = format!("`{}` is read as `{}`", self.said, plain.name);
            notes.hint(cursor.span(self.said), message, format!("for another, write {rivals}"));
        }
        let faction = plain.factions.first().filter(|_| plain.is_of_faction || self.is_narrowed);
        Ok(joined(faction.into_iter().chain([&plain.name]).map(quote), "/"))
    }

    /// That of the datasheet that it most likely is.
    pub fn full_name(&self) -> Option<systems::Name> {
        self.likeliest(&self.datasheets).first().map(|unit| unit.full_name())
    }

    /// As the notation has it.
    pub fn name(&self, cursor: &Cursor, notes: &mut Notes, catalog: &Catalog<Unit>) -> Result<String> {
        let sure_name = |id| catalog.sure_name(catalog.army_of(id), &catalog.unit(id).name);
        let all = || self.likeliest_listed(catalog).into_iter().map(sure_name).collect();
        match self.who {
            Who::Standard => Ok(self.said.into()),
            Who::Listed => {
                self.one_listed(catalog).map(sure_name).ok_or_else(|| self.ambiguous(cursor, all()))
            }
            Who::Stored => self.datasheet(cursor, notes),
        }
    }

    /// Its name, size and wargear are in the notation.
    pub fn part(self, cursor: &Cursor, notes: &mut Notes, catalog: &Catalog<Unit>) -> Result<Part<'a>> {
        let (name, mut phrases) = (self.name(cursor, notes, catalog)?, self.phrases.clone());
        if self.is_a_datasheet() {
            settle_size(&mut phrases, self.likeliest(&self.datasheets)[0], self.said);
            if let Some((_, own)) = self.listed.iter().find(|(_, own)| own.fit.is_close()) {
                let message = format!("this is the datasheet's unit, and not your list's `{}`", own.name);
                let help = "yours lacks what the question gives it. To change yours, amend it";
                notes.warn(cursor.span(self.said), message, help);
            }
        }
        let mut phases = Vec::new();
        for (wargear, said) in &self.wargear {
            match self.one_listed(catalog).filter(|_| self.who == Who::Listed) {
                Some(id) => {
                    let unit = catalog.unit(id);
                    phases.extend(weapons_called(unit, said).into_iter().map(|it| it.phase));
                    let modes = modes_called(unit, said).into_iter();
                    phrases.extend(modes.map(|mode| Phrase::new(said, Carries, mode.to_string())));
                }
                None => phrases.push(Phrase::new(said, Carries, wargear.to_string())),
            }
        }
        // A list's unit has its weapons already, so naming one only says which phase is meant.
        phases.dedup();
        if let [phase] = phases[..] {
            phrases.push(Phrase::new(self.said, At(Some(phase)), ""));
        }
        phrases.retain(|phrase| phrase.meaning != Alone);
        let at = phrases.partition_point(|it| it.said.as_ptr() < self.said.as_ptr()).min(phrases.len());
        phrases.insert(at, Phrase::new(self.said, Name, name));
        Ok(Part { phrases, joiner: None, is_cast: self.who != Who::Standard })
    }
}

/// Two tanks are two units, and `a terminator` is one model.
fn settle_size<'a>(phrases: &mut Vec<Phrase<'a>>, unit: &Candidate, said: &'a str) {
    let has = |meaning| phrases.iter().any(|it| it.meaning == meaning);
    let is_one_of_several = has(Article) && !has(Count) && !has(Models) && !has(Squad) && !has(WoundsLeft);
    if !unit.is_a_squad {
        phrases.iter_mut().filter(|it| it.meaning == Count).for_each(|count| count.meaning = Times);
    } else if is_one_of_several && unit.title.is_plural && !Title::new(said).is_plural {
        phrases.push(Phrase::new(said, Models, "1"));
    }
}

/// The unit that its list has this one lead.
fn led_by(id: UnitId, catalog: &Catalog<Unit>) -> Option<UnitId> {
    Some(catalog.member(catalog.army_of(id), catalog.unit(id).leads.as_ref()?)?.0)
}

fn of_file(unit: &Unit, spoken: &Spoken) -> Option<Candidate> {
    let title = Rc::new(Title::new(unit.name.as_ref()));
    Some(Candidate {
        name: unit.name.clone(),
        factions: Vec::new(),
        is_of_faction: false,
        is_aside: false,
        fit: spoken.fit(&title)?,
        title,
        is_a_squad: unit.model_count() > 1,
        leads: Vec::new(),
    })
}

fn weapons_called<'u>(unit: &'u Unit, words: &str) -> Vec<&'u Weapon> {
    let named = |weapon: &'u Weapon| Some((weapon, weapon.name.as_ref()?.stem().or(weapon.name())?));
    Spoken::new(words).among(unit.all_weapons().filter_map(named))
}

/// Those that `overcharged` or `krak missile` picks. A weapon's own name picks none.
fn modes_called(unit: &Unit, words: &str) -> Vec<Wargear> {
    let spoken = Spoken::new(words);
    let fits = |name: &str| spoken.fit(&Title::new(name)).is_some();
    let mut modes = Vec::new();
    for name in unit.all_weapons().filter_map(|weapon| weapon.name.as_ref()) {
        let mode = Wargear { count: None, name: name.clone() };
        if name.stem().is_some_and(|stem| !fits(stem)) && fits(name.as_ref()) && !modes.contains(&mode) {
            modes.push(mode);
        }
    }
    modes
}

fn carries(unit: &Unit, wargear: &str) -> bool {
    !weapons_called(unit, wargear).is_empty() || !modes_called(unit, wargear).is_empty()
}

fn may_take(unit: &Candidate, wargear: &str, catalog: &Catalog<Unit>) -> bool {
    catalog.resolver.as_ref().is_some_and(|resolver| resolver.has_wargear(&unit.full_name(), wargear))
}
