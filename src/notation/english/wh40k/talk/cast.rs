//! Which units a question is about, who leads whom, and what each carries.

use super::member::Member;
use super::part::Part;
use super::phrases::Phrase;
use super::words::Meaning::{self, *};
use crate::error::Result;
use crate::notation::english::retold::Piece;
use crate::notation::lex::{is_any, through};
use crate::notation::wh40k::slips::word_near;
use crate::notation::wh40k::{Known, Place};
use crate::notation::{Cursor, Notes};
use crate::systems;
use crate::systems::wh40k::Wargear;

/// In the name of a unit or of its wargear.
const MOST_PHRASES: usize = 6;

/// Units that are joined. The first is the one that the words are chiefly about.
type Squad<'a> = Vec<Member<'a>>;

pub(super) struct Cast<'a, 'c> {
    cursor: &'c Cursor<'c>,
    line: &'a str,
    known: Known<'c>,
    /// The attackers of each turn that has only units, and last the target.
    sides: Vec<(Place, Vec<Squad<'a>>)>,
    /// What is for the whole question, such as a switch that was named by some of its words.
    effects: Vec<Piece<'a>>,
}

fn is_word(meaning: Meaning) -> bool {
    matches!(meaning, Name | Unknown)
}

impl<'a, 'c> Cast<'a, 'c> {
    pub fn new(cursor: &'c Cursor<'c>, line: &'a str, known: Known<'c>) -> Self {
        Self { cursor, line, known, sides: Vec::new(), effects: Vec::new() }
    }

    /// The stretches that `phrases` open with and that could be one name, the longest first. Each comes with
    /// its number of phrases.
    fn runs(&self, phrases: &[Phrase<'a>]) -> Vec<(usize, &'a str)> {
        let is_inner = |it: &Phrase| matches!(it.meaning, With | And | At(_) | Count | Article);
        let may_be_in = |it: &&Phrase| {
            is_inner(it) || is_word(it.meaning) || matches!(it.meaning, Effects | Defence | Squad)
        };
        let most = phrases.iter().take(MOST_PHRASES).take_while(may_be_in).count();
        let run = |length: usize| {
            let run = &phrases[..length];
            // A number that ends the side may count the copies in a list, as in `captain 2`.
            let is_numbered = length == phrases.len() && run[length - 1].meaning == Count;
            let is_whole = !is_inner(&run[0]) && (!is_inner(&run[length - 1]) || is_numbered);
            let text = through(self.line, run[0].said, run[length - 1].said);
            let is_unbroken = length == 1 || !text.contains([',', ';', '?', '[', '+']);
            (is_whole && is_unbroken && run.iter().any(|it| is_word(it.meaning))).then_some((length, text))
        };
        (1..=most).rev().filter_map(run).collect()
    }

    fn unit_at(&self, phrases: &[Phrase<'a>], place: Place) -> Option<(usize, Member<'a>)> {
        let find =
            |(length, said)| Some((length, Member::find(self.cursor, said, place, self.known.catalog)?));
        self.runs(phrases).into_iter().find_map(find)
    }

    /// Where the first unit is named. In `flamer rubrics`, the first word is a unit's too, but is the wargear.
    fn first_unit(&self, phrases: &[Phrase<'a>], place: Place) -> Option<(usize, usize, Member<'a>)> {
        let found = |at: usize| self.unit_at(&phrases[at..], place).map(|(length, unit)| (at, length, unit));
        let (at, length, first) = (0..phrases.len()).find_map(found)?;
        let catalog = self.known.catalog;
        let end = (at..phrases.len())
            .find(|&it| matches!(phrases[it].meaning, With | And))
            .unwrap_or(phrases.len());
        let mut later = (at + length..end)
            .filter_map(found)
            .filter(|(.., unit)| unit.is_close() && !first.has(unit.said, catalog));
        let carrier = later.find_map(|(start, length, mut unit)| {
            let runs = self.runs(&phrases[at..start]);
            runs.iter().any(|(_, said)| unit.takes(said, catalog)).then_some((start, length, unit))
        });
        carrier.or(Some((at, length, first)))
    }

    /// Takes in the `parts` of one side. It is false if they name no unit, and then nothing changes.
    pub fn add(&mut self, parts: &[Part<'a>], place: Place) -> bool {
        let phrases: Vec<_> =
            parts.iter().flat_map(|it| it.joiner.iter().chain(&it.phrases)).cloned().collect();
        let Some((first, length, member)) = self.first_unit(&phrases, place) else { return false };
        self.sides.push((place, vec![vec![member]]));
        // What has been said since the last name.
        let (mut at, mut since) = (0, Vec::<Phrase>::new());
        while at < phrases.len() {
            let rest = if at < first { &phrases[at..first] } else { &phrases[at..] };
            let taken = if at == first {
                self.last().phrases.append(&mut since);
                Some(length)
            } else {
                // A number before the unit's name counts its models, but for `triple`.
                let is_of_wargear = |it: &mut Phrase| is_any(it.said, &["double", "dual", "triple"]);
                let mut own = Vec::from_iter(since.pop_if(|it| at < first && is_of_wargear(it)));
                let taken = self.take_words(rest, if at < first { &mut own } else { &mut since }, at > first);
                since.append(&mut own);
                taken
            };
            since.extend(taken.is_none().then(|| phrases[at].clone()));
            at += taken.unwrap_or(1);
        }
        self.last().phrases.append(&mut since);
        true
    }

    fn last(&mut self) -> &mut Member<'a> {
        let squads = &mut self.sides.last_mut().expect("a side has been added").1;
        squads.last_mut().and_then(|squad| squad.last_mut()).expect("a side has a unit")
    }

    /// How many of the `phrases` are some wargear, a unit or a switch. `before` has what led up to them.
    fn take_words(
        &mut self,
        phrases: &[Phrase<'a>],
        before: &mut Vec<Phrase<'a>>,
        may_be_unit: bool,
    ) -> Option<usize> {
        let (runs, place) = (self.runs(phrases), self.sides.last()?.0);
        let unit = if may_be_unit { self.unit_at(phrases, place) } else { None };
        let catalog = self.known.catalog;
        let heads: Vec<_> = self.members().into_iter().filter(|at| at.2 == 0).collect();
        let is_pair = unit
            .as_ref()
            .is_some_and(|(_, unit)| heads.iter().any(|&at| unit.pairs_with(self.member(at), catalog)));
        // Any other second unit must be said to be one, and by more than a part of its name.
        let (line, last) = (self.line, self.last().said);
        let up_to_here = if may_be_unit && last.as_ptr() < phrases[0].said.as_ptr() {
            through(line, last, phrases[0].said)
        } else {
            ""
        };
        let is_added = before.iter().any(|it| matches!(it.meaning, With | And)) || up_to_here.contains(',');
        let unit = unit.filter(|(_, unit)| is_pair || (is_added && unit.is_close()));
        let shortest =
            unit.as_ref().map_or(0, |(length, unit)| length + usize::from(is_pair && unit.is_close()));
        for &(length, said) in runs.iter().filter(|(length, _)| *length >= shortest) {
            if let Some(owner) = self.owner(said) {
                self.arm(owner, said, before);
                return Some(length);
            }
        }
        // A weapon that the datasheet lacks is still answered, with a warning.
        let resolver = self.known.catalog.resolver.as_ref();
        let is_a_weapon = |&&(length, said): &&(usize, &str)| {
            let is_unit = unit.as_ref().is_some_and(|(own, unit)| *own > length || unit.is_close());
            !is_unit && resolver.is_some_and(|it| it.weapon(said).is_some())
        };
        let weapon = runs.iter().find(is_a_weapon);
        let owner = self.members().into_iter().rfind(|&at| at.2 == 0 && self.member(at).is_a_datasheet());
        if let Some((owner, &(length, said))) = owner.zip(weapon) {
            self.arm(owner, said, before);
            return Some(length);
        }
        let switch = runs
            .iter()
            .find_map(|&(length, said)| Some((length, said, self.known.abilities.by_words(said)?)));
        match (unit, switch) {
            (Some((length, unit)), switch) if switch.is_none() || unit.is_close() => {
                self.join(unit, before);
                Some(length)
            }
            (_, Some((length, said, name))) => {
                self.effects.push((name, said));
                Some(length)
            }
            // The mistake that follows lists what the datasheet has.
            _ => {
                let is_after_with = before.iter().any(|it| it.meaning == With);
                let said = phrases
                    .first()
                    .filter(|it| is_after_with && is_word(it.meaning) && word_near(it.said).is_none())?
                    .said;
                let length = phrases.iter().take_while(|it| is_word(it.meaning)).count();
                let said = through(self.line, said, phrases[length - 1].said);
                self.arm(owner?, said, before);
                Some(length)
            }
        }
    }

    /// Each by its side, its squad and its place in that.
    fn members(&self) -> Vec<(usize, usize, usize)> {
        let mut all = Vec::new();
        for (side, (_, squads)) in self.sides.iter().enumerate() {
            for (squad, members) in squads.iter().enumerate() {
                all.extend((0..members.len()).map(|member| (side, squad, member)));
            }
        }
        all
    }

    fn member(&mut self, (side, squad, member): (usize, usize, usize)) -> &mut Member<'a> {
        &mut self.sides[side].1[squad][member]
    }

    /// The unit that was named last of those that have this wargear. Failing that, another unit of its name may.
    fn owner(&mut self, said: &str) -> Option<(usize, usize, usize)> {
        let (catalog, members) = (self.known.catalog, self.members());
        let has_it = members.iter().copied().rfind(|&at| self.member(at).has(said, catalog));
        has_it.or_else(|| members.into_iter().rfind(|&at| self.member(at).takes(said, catalog)))
    }

    fn arm(&mut self, owner: (usize, usize, usize), said: &'a str, before: &mut Vec<Phrase<'a>>) {
        let number = before.pop_if(|last| matches!(last.meaning, Count | Times | Article));
        let count =
            number.map(|it| if it.meaning == Article { 1 } else { it.text.parse().unwrap_or(u32::MAX) });
        self.last().phrases.append(before);
        self.member(owner).wargear.push((Wargear { count, name: systems::Name::new(said) }, said));
    }

    /// A leader joins the unit that it may lead. Any other datasheet attacks apart, unless it is said to join.
    fn join(&mut self, mut unit: Member<'a>, before: &mut Vec<Phrase<'a>>) {
        let joiner = before.iter().rposition(|phrase| matches!(phrase.meaning, With | And));
        let is_said_to_join = joiner.is_some_and(|at| !is_any(before[at].said, &["and", "&", "plus"]));
        let first_own =
            before.iter().rposition(|it| !matches!(it.meaning, Count | Times | Article | Models | Squad));
        unit.phrases = before.split_off(joiner.or(first_own).map_or(0, |at| at + 1));
        self.last().phrases.append(before);

        for (_, squads) in self.sides.iter_mut().rev() {
            let Some(squad) = squads.last_mut() else { continue };
            if unit.becomes_leader_of(&mut squad[0], self.known.catalog) {
                return squad.push(unit);
            } else if squad[0].becomes_leader_of(&mut unit, self.known.catalog) {
                return squad.insert(0, unit);
            }
        }
        let Some((place, squads)) = self.sides.last_mut() else { return };
        let Some(squad) = squads.last_mut() else { return };
        let is_apart =
            unit.is_a_datasheet() && squad[0].is_a_datasheet() && !(is_said_to_join && unit.may_lead());
        if is_apart && *place == Place::Attacker {
            squads.push(vec![unit]);
        } else {
            unit.is_misjoined = unit.is_a_datasheet() && squad[0].is_a_datasheet();
            squad.push(unit);
        }
    }

    /// For each side that was added, its squads as parts that have their names in the notation. It adds to the
    /// question's `effects`.
    pub fn parts(self, notes: &mut Notes, effects: &mut Vec<Piece<'a>>) -> Result<Vec<Vec<Vec<Part<'a>>>>> {
        let Self { cursor, known, sides, effects: own, .. } = self;
        effects.extend(own);
        let mut all = Vec::new();
        for (place, squads) in sides {
            let of_squad = |squad| squad_parts(cursor, notes, squad, place, known);
            all.push(squads.into_iter().map(of_squad).collect::<Result<_>>()?);
        }
        Ok(all)
    }
}

fn squad_parts<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    mut squad: Squad<'a>,
    place: Place,
    known: Known,
) -> Result<Vec<Part<'a>>> {
    let is_alone = squad.iter().any(|it| it.phrases.iter().any(|phrase| phrase.meaning == Alone));
    // What closes a joined unit's name is said of all of it.
    let is_shared = |it: &mut Phrase| matches!(it.meaning, Effects | Protection) && !it.said.starts_with('[');
    let last = squad.iter_mut().max_by_key(|member| member.said.as_ptr()).expect("a squad has a unit");
    let shared: Vec<_> = last.phrases.extract_if(.., is_shared).collect();
    if let [only] = &squad[..]
        && !is_alone
    {
        let leaders = only.listed_leaders(known.catalog);
        squad.extend(leaders);
    }
    let led = squad[0].said;
    let mut parts = Vec::new();
    for member in squad {
        if member.is_misjoined {
            let message = format!("the datasheets do not let `{}` join `{led}`", member.said);
            notes.warn(cursor.span(member.said), message, "it is joined all the same");
        }
        parts.push(member.part(cursor, notes, known.catalog)?);
    }
    let sharers = if place == Place::Target { parts.len() - 1 } else { 0 };
    parts[sharers..].iter_mut().for_each(|part| part.phrases.extend(shared.iter().cloned()));
    Ok(parts)
}
