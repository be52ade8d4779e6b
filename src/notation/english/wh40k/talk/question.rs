//! A whole question, from a player's words into the notation.

use super::armoury::is_in_names;
use super::attacker::Setting;
use super::cast::Cast;
use super::part::Part;
use super::phrases::Phrase;
use super::rolls::{check_save_roll, settle_idle_toughness, settle_wound_roll};
use super::saves;
use super::sentence::{Sentence, opens_target};
use super::states::{self, Position, is_charge};
use super::words::Meaning::*;
use super::words::NO_SAVE;
use crate::error::Result;
use crate::notation::english::retold::{Piece, Retold};
use crate::notation::wh40k::better_or_worse_ap;
use crate::notation::wh40k::{Known, Place};
use crate::notation::{Cursor, Notes};
use crate::systems::wh40k::Phase;

/// The parts that `and` joins in one attacking unit.
#[derive(Default)]
struct Attacker<'a> {
    parts: Vec<Part<'a>>,
    phase: Option<Phase>,
}

#[derive(Default)]
pub(super) struct Question<'a> {
    attackers: Vec<Attacker<'a>>,
    target: Vec<Part<'a>>,
    /// For after `with`.
    effects: Vec<Piece<'a>>,
    without: Option<Piece<'a>>,
}

fn last<T: Default>(items: &mut Vec<T>) -> &mut T {
    if items.is_empty() {
        items.push(T::default());
    }
    let last = items.len() - 1;
    &mut items[last]
}

impl<'a> Question<'a> {
    pub fn new(cursor: &Cursor, notes: &mut Notes, sentence: &Sentence<'a>) -> Result<Self> {
        let mut question = Self::default();
        let is_alone = sentence.attackers.iter().all(|phrase| phrase.meaning != Then);
        for (at, phrase) in sentence.attackers.iter().enumerate() {
            let later = &sentence.attackers[at + 1..];
            if let Some(phrase) = states::settle(cursor, notes, phrase, question.among_attackers(later))? {
                question.about_attackers(&phrase, later, is_alone);
            }
        }
        for (at, phrase) in sentence.target.iter().enumerate() {
            let later = &sentence.target[at + 1..];
            if let Some(phrase) = states::settle(cursor, notes, phrase, question.in_target(later))? {
                question.about_target(cursor, &phrase, later)?;
            }
        }
        last(&mut last(&mut question.attackers).parts);
        last(&mut question.target);
        question.effects.extend(saves::of_whole_unit(cursor, &mut question.target)?);
        Ok(question)
    }

    /// The position of the next phrase about the attackers.
    fn among_attackers(&mut self, later: &[Phrase]) -> Position {
        let part = last(&mut last(&mut self.attackers).parts);
        let follows_name =
            part.phrases.last().is_some_and(|last| matches!(last.meaning, Name | Unknown | Squad));
        let leads_to_target =
            later.last().is_some_and(|verb| matches!(verb.meaning, Into | Versus | Kills | At(_)));
        if follows_name && leads_to_target && !part.is_weapon() {
            Position::AfterAttackingUnit
        } else {
            Position::WithAttackers
        }
    }

    /// The position of the next phrase about the target.
    fn in_target(&mut self, later: &[Phrase]) -> Position {
        let part = last(&mut self.target);
        let before = part.phrases.iter().rfind(|phrase| phrase.meaning != And);
        let next = later.iter().position(|phrase| phrase.meaning != Situation).unwrap_or_default();
        if before.is_some_and(|phrase| phrase.meaning == With) {
            Position::AfterWith
        } else if !part.has(|meaning| matches!(meaning, Name | Unknown | Toughness))
            && opens_target(&later[next..])
        {
            Position::BeforeTarget
        } else {
            Position::AfterTarget
        }
    }

    fn about_attackers(&mut self, phrase: &Phrase<'a>, later: &[Phrase], is_alone: bool) {
        let attacker = last(&mut self.attackers);
        let part = last(&mut attacker.parts);
        if is_charge(phrase) {
            attacker.phase.get_or_insert(Phase::Melee);
        }
        let phrase = match phrase.meaning {
            Charges => Phrase { meaning: Situation, text: "charged".into(), ..phrase.clone() },
            _ => phrase.clone(),
        };
        let opens = |meaning| {
            matches!(meaning, Count | Times | Models | Attacks(_) | AutoHits | Landed | Name | Unknown)
        };
        let is_begun = part.has(|meaning| opens(meaning) || matches!(meaning, AttacksEach(_)));
        let next = later.iter().map(|next| next.meaning).find(|&next| next != Article);
        let opens_next = next.is_some_and(|next| {
            opens(next) || (matches!(next, AttacksEach(_)) && part.has(|other| other == next))
        });
        match phrase.meaning {
            Then => self.attackers.push(Attacker::default()),
            And if is_begun && opens_next => {
                attacker.parts.push(Part { joiner: Some(phrase), ..Part::default() })
            }
            At(Some(phase)) | During(phase) => attacker.phase = Some(phase),
            Versus | Into | DiesTo => {}
            Situation if is_alone => self.effects.push(phrase.piece()),
            Defence | Protection if part.is_weapon() => self.effects.push(phrase.piece()),
            SavesOn => last(&mut self.target).phrases.push(phrase),
            Save if phrase.text == NO_SAVE && part.is_weapon() => last(&mut self.target).phrases.push(phrase),
            _ => part.phrases.push(phrase),
        }
    }

    fn about_target(&mut self, cursor: &Cursor, phrase: &Phrase<'a>, later: &[Phrase]) -> Result<()> {
        let is_word = |phrase: &Phrase| matches!(phrase.meaning, Name | Unknown);
        let is_list = phrase.said.starts_with('[');
        let part = last(&mut self.target);
        let is_for_all = part.has(|meaning| meaning == With) || !is_list;
        if let ([only], true) = (&mut self.attackers[..], is_charge(phrase)) {
            only.phase.get_or_insert(Phase::Melee);
        }
        match phrase.meaning {
            And if part.has(|meaning| matches!(meaning, Name | Unknown | Toughness))
                && opens_target(later) =>
            {
                self.target.push(Part { joiner: Some(phrase.clone()), ..Part::default() });
            }
            At(Some(phase)) | During(phase) => {
                self.attackers.iter_mut().for_each(|attacker| attacker.phase = Some(phase))
            }
            Charges => self.effects.push(("charged".into(), phrase.said)),
            // It may be in the name of the target's wargear.
            Effects
                if is_in_names(phrase)
                    && (later.first().is_some_and(is_word)
                        || part.phrases.last().is_some_and(|it| it.meaning == Unknown))
                    && !part.has(|it| it == Toughness) =>
            {
                part.phrases.push(phrase.clone())
            }
            Effects | Situation | Defence if is_for_all => self.effects.push(phrase.piece()),
            Without => self.without = Some(phrase.piece()),
            SignedAp => {
                return Err(cursor
                    .error(phrase.said, format!("`{}` could make AP better or worse", phrase.said))
                    .help(better_or_worse_ap(phrase.said)));
            }
            meaning if meaning.is_of_weapon() => match &mut self.attackers[..] {
                [Attacker { parts, .. }] if parts.len() == 1 => parts[0].phrases.push(phrase.clone()),
                _ => {
                    return Err(cursor
                        .error(phrase.said, "it is not clear which weapon has this")
                        .help("put it before the target"));
                }
            },
            _ => part.phrases.push(phrase.clone()),
        }
        Ok(())
    }

    /// Looks up each unit and each weapon that is named. An attacker becomes as many as it has squads.
    fn cast(&mut self, cursor: &Cursor, notes: &mut Notes, line: &'a str, known: Known) -> Result<()> {
        let (mut cast, mut cast_from) = (Cast::new(cursor, line, known), Vec::new());
        for Attacker { parts, .. } in &mut self.attackers {
            // After a unit, a weapon's name is that unit's wargear.
            let mut weapons = 0;
            for part in parts.iter_mut() {
                part.borrow_weapon(cursor, notes, line, known.catalog)?;
                if !part.is_weapon() {
                    break;
                }
                weapons += 1;
            }
            let units = &parts[weapons..];
            cast_from.push(
                (!units.iter().any(Part::is_weapon) && cast.add(units, Place::Attacker)).then_some(weapons),
            );
        }
        let has_stats =
            |part: &Part| part.has(|meaning| matches!(meaning, Toughness | Save | SavesOn | Roll | Wounds));
        let is_target_cast = !self.target.iter().any(has_stats) && cast.add(&self.target, Place::Target);

        let mut sides = cast.parts(notes, &mut self.effects)?.into_iter();
        for (mut attacker, from) in std::mem::take(&mut self.attackers).into_iter().zip(cast_from) {
            let (phase, squads) = (attacker.phase, from.and_then(|_| sides.next()).unwrap_or_default());
            attacker.parts.truncate(from.unwrap_or(usize::MAX));
            self.attackers.extend(Some(attacker).filter(|it| !it.parts.is_empty()));
            self.attackers.extend(squads.into_iter().map(|parts| Attacker { parts, phase }));
        }
        if let Some(squads) = sides.next().filter(|_| is_target_cast) {
            self.target = squads.into_iter().flatten().collect();
            self.effects.extend(saves::of_whole_unit(cursor, &mut self.target)?);
        }
        for part in &mut self.target {
            self.effects.extend(part.phrases.extract_if(.., |it| is_in_names(it)).map(|it| it.piece()));
        }
        // What is said once of a joined unit counts once.
        if let [Attacker { parts, .. }] = &mut self.attackers[..]
            && let [first, .., last] = &mut parts[..]
            && first.is_cast
            && !first.is_weapon()
        {
            let is_shared = |it: &Phrase| {
                it.meaning == Effects && last.phrases.iter().any(|own| own.piece() == it.piece())
            };
            let shared: Vec<_> = first.phrases.iter().filter(|it| is_shared(it)).map(Phrase::piece).collect();
            parts.iter_mut().for_each(|part| part.phrases.retain(|it| !shared.contains(&it.piece())));
            self.effects.extend(shared);
        }
        Ok(())
    }

    pub fn retell(
        mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        known: Known,
    ) -> Result<Retold<'a>> {
        let catalog = known.catalog;
        self.cast(cursor, notes, line, known)?;
        self.target.iter_mut().for_each(|part| part.borrow_stats(cursor, notes, line, catalog));
        let unit = self.target[0].named_unit(cursor, line, catalog);
        for part in self.attackers.iter_mut().flat_map(|attacker| &mut attacker.parts) {
            part.settle_weapon();
            settle_wound_roll(cursor, notes, part, &mut self.target[0], unit.as_deref())?;
        }
        let weapons: Vec<_> = self.attackers.iter().flat_map(|attacker| &attacker.parts).collect();
        if unit.is_none() {
            settle_idle_toughness(cursor, notes, &weapons, &mut self.target[0]);
        }
        self.target.iter().try_for_each(|part| check_save_roll(cursor, &weapons, part))?;

        // For a unit that fights, `from 14 inches` is the gap that it must cross.
        let fights = |it: &Attacker| it.phase == Some(Phase::Melee) && !it.parts.iter().any(Part::is_weapon);
        if self.attackers.iter().all(fights) {
            for (text, _) in self
                .effects
                .iter_mut()
                .filter(|(text, said)| text.starts_with("range ") && !said.contains("range"))
            {
                *text = text.replacen("range", "distance", 1);
            }
        }

        let mut out = Retold::default();
        for (index, Attacker { parts, phase }) in self.attackers.iter().enumerate() {
            out.glue(if index > 0 { " then " } else { "" });
            let setting = Setting { line, catalog, effects: &self.effects, phase: *phase };
            for (index, part) in parts.iter().enumerate() {
                out.glue(if index > 0 { " and " } else { "" });
                if part.is_weapon() {
                    part.weapon(cursor, notes, &setting, &mut out)?;
                } else {
                    part.attacking_unit(cursor, &setting, &mut out)?;
                }
            }
            let of_wargear =
                parts.iter().flat_map(|part| &part.phrases).find_map(|phrase| match phrase.meaning {
                    At(phase) => phase,
                    _ => None,
                });
            let is_open =
                |part: &Part<'a>| part.is_cast && !part.is_weapon() && !part.is_said_to_shoot(&self.effects);
            match phase.or(of_wargear) {
                Some(Phase::Melee) if !parts.iter().all(Part::is_weapon) => out.glue(" in melee"),
                None if parts.iter().all(is_open) => out.glue(" in its best phase"),
                _ => {}
            }
        }
        for (index, part) in self.target.iter().enumerate() {
            out.glue(if index > 0 { " and " } else { " vs " });
            if part.has(|meaning| meaning == Toughness) {
                part.model(cursor, notes, line, catalog, &mut out)?;
            } else {
                part.target_unit(cursor, notes, line, catalog, &mut out)?;
            }
        }
        out.list(" with ", &self.effects, ", ", "");
        out.list(" ", self.without.as_slice(), "", "");
        Ok(out)
    }
}
