//! The lines of a `unit`.

use super::line::is_model_or_weapon;
use super::profile::{Profile, is_profile};
use super::{Place, is_ability_line};
use crate::error::Result;
use crate::notation::english::wh40k::paste::{Row, Sheet};
use crate::notation::english::wh40k::prose::Owner;
use crate::notation::lex::{after_keyword, phrase, through};
use crate::notation::scan::{name, split_at_words, unquote};
use crate::notation::{Block, Heading, Reader};
use crate::systems::Name;
use crate::systems::wh40k::{Choice, Effect, Unit, Weapon};

/// A unit as far as it has been read.
struct Draft {
    unit: Unit,
    /// Whether the line above was a weapon's.
    takes_or: bool,
    /// The weapon whose mode the row above was.
    mode_of: Option<Name>,
}

impl Reader<'_> {
    /// The effects on a `unit` or `army` line.
    pub fn heading_effects(&mut self, heading: &Heading) -> Result<Vec<Effect>> {
        let lists: Vec<_> = heading.lists.iter().map(|list| list.text()).collect();
        self.on(&heading.place, |reader, _| Ok(reader.effects(&lists, Place::Attacker, true)?.effects))
    }

    /// Mistakes are set aside, so that the unit's name is known in spite of them.
    pub fn unit(&mut self, heading: &Heading, block: &Block, of_army: &[Effect]) -> Unit {
        let errors = self.errors.len();
        let unit = self.unit_lines(heading, block, of_army);
        let checked = self.on(&heading.place, |reader, at| {
            if reader.errors.len() == errors
                && unit.models.is_empty()
                && unit.weapons.is_empty()
                && unit.grants.is_empty()
                && unit.abilities.is_empty()
            {
                return Err(reader
                    .error(at, format!("`{}` has no models and no weapons", unit.name))
                    .help("put their lines below it"));
            }
            reader.check_loadout(at, &unit);
            Ok(())
        });
        self.keep(checked);
        unit
    }

    /// The unit as its lines have it, even if that is not a whole one.
    pub(super) fn unit_lines(&mut self, heading: &Heading, block: &Block, of_army: &[Effect]) -> Unit {
        let unknown = self.unknown.len();
        let (abilities, body): (Vec<_>, Vec<_>) =
            block.body.iter().cloned().partition(|line| is_ability_line(line.text(), self.limits));
        let own = self.heading_effects(heading);
        let unit = Unit {
            name: heading.name.clone(),
            points: heading.points,
            leads: heading.leads.as_ref().map(|led| name(led.text())),
            effects: [self.keep(own).as_deref().unwrap_or_default(), of_army].concat(),
            unapplied: block.unapplied.clone(),
            ..Unit::new("")
        };
        let mut draft = Draft { unit, takes_or: false, mode_of: None };
        let sheet = Sheet::gather(self, &heading.name, &body, is_model_or_weapon);
        for (line, row) in &sheet.lines {
            let read = self.on(line, |reader, text| match row {
                Some(row) => reader.pasted_row(row, text, &mut draft),
                None => reader.unit_line(text, &mut draft),
            });
            draft.takes_or |= self.keep(read).is_none();
        }
        let mut unit = draft.unit;
        sheet.complete(self, &mut unit);
        for line in &abilities {
            let ability = self.on(line, |reader, text| reader.ability(text, Owner::Unit));
            unit.abilities.extend(self.keep(ability).unwrap_or_default());
        }
        unit.unapplied.extend(self.unknown.drain(unknown..));
        unit
    }

    fn unit_line(&mut self, text: &str, draft: &mut Draft) -> Result<()> {
        if let Some(note) = after_keyword(text, "note") {
            draft.unit.unapplied.push(unquote(note));
        } else if let Some(list) = after_keyword(text, "grants") {
            let parts = self.brackets(list)?;
            draft.unit.grants.extend(
                self.effects(&[&parts.plain[..], &parts.lists].concat(), Place::Attacker, true)?.effects,
            );
        } else if let Some(second) = self.second_name(text) {
            let second = name(self.brackets(second)?.single(self, text)?);
            draft.unit.also_called.push(second);
        } else if let Some(save) = self.pasted_save(text)? {
            draft.unit.effects.push(save);
        } else {
            self.check_not_ability(text)?;
            self.profile_line(text, draft)?;
        }
        Ok(())
    }

    /// What follows `also called`. A line with stats is a weapon or a model, whatever its name.
    fn second_name<'a>(&self, text: &'a str) -> Option<&'a str> {
        let second = after_keyword(after_keyword(text, "also")?, "called")?;
        let has_stats =
            [text, second].iter().all(|part| is_profile(part, self.limits)) || Row::cut(self, text).is_some();
        if has_stats { None } else { Some(second) }
    }

    /// A datasheet gives `Invulnerable Save 4+` a line of its own.
    fn pasted_save(&mut self, text: &str) -> Result<Option<Effect>> {
        if phrase("Invulnerable Save")(text).is_ok() { self.effect(text) } else { Ok(None) }
    }

    fn profile_line(&mut self, text: &str, draft: &mut Draft) -> Result<()> {
        let alternative = after_keyword(text, "or");
        if alternative.is_some() && !draft.takes_or {
            return Err(self.error(&text[..2], "`or` needs a weapon on the line above"));
        }
        let written = alternative.unwrap_or(text);
        draft.mode_of = Row::cut(self, self.counted(written).1).and_then(|row| row.weapon_of_mode());

        let unit = &mut draft.unit;
        let above = unit.weapons.last_mut().filter(|_| alternative.is_some());
        let usual_count = above.as_ref().and_then(|choice| Some(choice.0.last()?.first()?.count.into()));
        let mut weapons: Vec<Weapon> = Vec::new();
        for piece in self.pieces(written) {
            let (count, body) = self.counted(piece);
            let count = Row::cut(self, body).map_or(Ok(count), |row| self.row_count(&row, count))?;
            let count = self.count(count.or(usual_count), piece)?;
            match self.row_or_profile(body)? {
                Profile::Weapon(weapon) => weapons.push(weapon.count(count)),
                Profile::Model(_) if above.is_some() => {
                    return Err(self.error(piece, "only weapons can follow `or`"));
                }
                Profile::Model(model) => unit.models.push(model.count(count)),
            }
        }
        draft.takes_or = !weapons.is_empty();
        let shares_a_phase = |first: &Weapon| weapons.iter().any(|other| other.phase == first.phase);
        match above {
            Some(choice) if choice.0[0].iter().any(shares_a_phase) => choice.0.push(weapons),
            Some(_) => {
                let error = self
                    .error(text, "one of these shoots and the other fights, so there is nothing to choose");
                return Err(error.help("leave out `or`"));
            }
            None => unit.weapons.extend(draft.takes_or.then(|| Choice(vec![weapons]))),
        }
        Ok(())
    }

    /// The profiles of one weapon are alternatives, unless one shoots and the other fights.
    fn pasted_row(&mut self, row: &Row, at: &str, draft: &mut Draft) -> Result<()> {
        let mode_above = std::mem::replace(&mut draft.mode_of, row.weapon_of_mode());
        let is_next_mode = mode_above.is_some() && mode_above == draft.mode_of;
        let (count, profile) = (self.row_count(row, None)?, self.row(row)?);
        draft.takes_or = matches!(profile, Profile::Weapon(_));
        match (profile, draft.unit.weapons.last_mut().filter(|_| is_next_mode)) {
            (Profile::Model(model), _) => draft.unit.models.push(model.count(self.count(count, at)?)),
            (Profile::Weapon(weapon), Some(Choice(modes))) if modes[0][0].phase == weapon.phase => {
                let usual = modes[modes.len() - 1][0].count.into();
                modes.push(vec![weapon.count(self.count(count.or(Some(usual)), at)?)]);
            }
            (Profile::Weapon(weapon), _) => {
                draft.unit.weapons.push(Choice(vec![vec![weapon.count(self.count(count, at)?)]]));
            }
        }
        Ok(())
    }

    /// The weapons or models that `and` joins. One that has no stats yet is part of a name.
    fn pieces<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut pieces, mut start) = (Vec::new(), None);
        for (_, piece) in split_at_words(text, &["and"]) {
            let body = self.counted(piece).1;
            let first = *start.get_or_insert(piece);
            if is_profile(body, self.limits) || Row::cut(self, body).is_some() {
                pieces.push(through(text, first, piece));
                start = None;
            }
        }
        pieces.extend(start.map(|first| through(text, first, text)));
        pieces
    }
}
