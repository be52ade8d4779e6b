//! A weapon that is named by itself, as in `2 lascannons`.

use super::member::Member;
use super::part::Part;
use super::phrases::Phrase;
use super::words::IN_NAMES;
use super::words::Meaning::{self, *};
use crate::error::{Help, Result};
use crate::notation::dice::operand;
use crate::notation::lex::{is_any, through};
use crate::notation::wh40k::Place;
use crate::notation::{Catalog, Cursor, Notes, quote};
use crate::systems::wh40k::{Phase, Unit};

impl<'a> Part<'a> {
    /// Where its name is among its phrases. That may have a word such as `heavy`, which is an effect elsewhere.
    fn weapon_words(&self) -> Option<Vec<std::ops::Range<usize>>> {
        let is_word = |phrase: &Phrase| matches!(phrase.meaning, Name | Unknown);
        let (first, last) = (self.phrases.iter().position(is_word)?, self.phrases.iter().rposition(is_word)?);
        let may_be_in = |at: usize| self.phrases.get(at).is_some_and(is_in_names);
        let start = first - (0..first).rev().take_while(|&at| may_be_in(at)).count();
        let end = last + 1 + usize::from(may_be_in(last + 1));
        Some(vec![start..end, first..end, start..last + 1, first..last + 1])
    }

    /// Gives a weapon that has a name and no Strength the stats that it lacks, from its commonest profile.
    pub fn borrow_weapon(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        line: &'a str,
        catalog: &Catalog<Unit>,
    ) -> Result<()> {
        let (Some(resolver), Some(runs)) = (&catalog.resolver, self.weapon_words()) else { return Ok(()) };
        if self.has(|meaning| matches!(meaning, Strength | WoundsOn | Landed)) {
            return Ok(());
        }
        let text = |run: &std::ops::Range<usize>| {
            through(line, self.phrases[run.start].said, self.phrases[run.end - 1].said)
        };
        let unit = runs.iter().find_map(|run| Member::find(cursor, text(run), Place::Attacker, catalog));
        let unit = unit.filter(|unit| unit.is_close() && !self.is_weapon());
        let is_also_a_weapon = |unit: &Member| unit.is_exact() && !unit.said.contains([' ', '/', '"']);
        if unit.as_ref().is_some_and(|unit| !is_also_a_weapon(unit))
            || self.has(|meaning| meaning == With && unit.is_some())
        {
            return Ok(());
        }
        let mut runs = runs;
        runs.dedup();
        let Some((run, (weapon, credit))) =
            runs.into_iter().find_map(|run| Some((run.clone(), resolver.weapon(text(&run))?)))
        else {
            return Ok(());
        };
        let (said, Some(stats), Some(name)) = (text(&run), weapon.characteristics(), &weapon.name) else {
            return Ok(());
        };
        if let Some(unit) = unit.and_then(|unit| unit.full_name()) {
            return Err(cursor.error(said, format!("`{said}` could be a unit or a weapon")).help(
                Help::offering(
                    format!("write `{unit}` for the unit, or give the weapon's stats: `{weapon}`"),
                    [unit.to_string(), weapon.to_string()],
                ),
            ));
        }

        let has_number = self.has(|meaning| matches!(meaning, Attacks(_) | AttacksEach(_) | AutoHits));
        let counts_shots =
            self.has(|meaning| matches!(meaning, Noun(_))) && self.has(|meaning| meaning == Count);
        let is_given = |any: &[Meaning]| self.has(|meaning| any.contains(&meaning));
        let mut lacking = vec![(Name, quote(name))];
        if !has_number && !counts_shots {
            lacking.push((AttacksEach(Some(weapon.phase)), operand(&weapon.attacks).to_string()));
        }
        if !is_given(&[Skill(Phase::Shooting), Skill(Phase::Melee), HitsOn, Roll, AutoHits]) {
            lacking.extend(stats.skill.map(|skill| (Skill(weapon.phase), skill.to_string())));
        }
        lacking.extend(stats.strength.iter().map(|strength| (Strength, operand(strength).to_string())));
        lacking.extend((!is_given(&[Ap, SignedAp])).then(|| (Ap, stats.ap.to_string())));
        let gives = |start: fn(char) -> bool| {
            self.all(|it| matches!(it, OfWeapon | Dice)).any(|it| it.text.starts_with(start))
        };
        lacking.extend(
            (!gives(|c| c == 'D' || c == 'd')).then(|| (OfWeapon, format!("D={}", operand(&stats.damage)))),
        );
        lacking.extend(
            weapon.range.filter(|_| !gives(|c| c.is_ascii_digit())).map(|it| (OfWeapon, format!("{it}\""))),
        );
        lacking.extend(weapon.effects.iter().map(|effect| (Effects, effect.to_string())));

        self.phrases.splice(run, lacking.into_iter().map(|(meaning, text)| Phrase::new(said, meaning, text)));
        self.is_cast = true;
        let help = "for a unit's own, name the unit, or give the stats that differ";
        notes.hint(cursor.span(said), format!("`{said}` has the commonest profile of `{name}`"), help);
        notes.say_once(credit);
        Ok(())
    }
}

/// Whether it is an effect whose word is in the names of weapons too.
pub(super) fn is_in_names(phrase: &Phrase) -> bool {
    phrase.meaning == Effects && (is_any(phrase.said, &IN_NAMES) || is_any(phrase.said, &["twin"]))
}
