//! A weapon or an attacking unit, from a player's words into the notation.

use super::part::{Part, not_understood};
use super::phrases::Phrase;
use super::words::Meaning::{self, *};
use super::words::{IN_NAMES, RULES_OF_WEAPONS};
use crate::error::Result;
use crate::notation::english::retold::{Piece, Retold};
use crate::notation::lex::is_any;
use crate::notation::{Catalog, Cursor, Notes, quote, scan};
use crate::systems::wh40k::{Phase, Unit};
use crate::words::{is_dash, is_plural};

/// Effects that only shooting has, or that only change shooting.
const OF_SHOOTING: [&str; 7] = ["cover", "range", "rapid", "melta", "overwatch", "heavy", "torrent"];

/// Effects that count for each weapon, and so depend on how many make the attacks.
const FOR_EACH_WEAPON: [&str; 4] = ["rapid", "blast", "cleave", " attack"];

fn mentions(effects: &[Piece], words: &[&str]) -> bool {
    effects.iter().any(|(effect, _)| words.iter().any(|word| effect.to_lowercase().contains(word)))
}

/// What the rest of the question says about an attacker.
pub(super) struct Setting<'a, 's> {
    pub line: &'a str,
    pub catalog: &'s Catalog<Unit>,
    pub effects: &'s [Piece<'a>],
    /// From a verb, or `in melee`.
    pub phase: Option<Phase>,
}

impl<'a> Part<'a> {
    pub fn is_weapon(&self) -> bool {
        self.has(Meaning::is_of_weapon)
    }

    /// `Line squad`, `5 Line squad` or `2x Line squad`.
    pub fn attacking_unit(
        &self,
        cursor: &Cursor,
        setting: &Setting<'a, '_>,
        out: &mut Retold<'a>,
    ) -> Result<()> {
        const HELP: &str = "a unit has its own stats; change them with effects such as `+1 to hit`";
        self.check_strays(cursor, setting.catalog)?;
        let name = self.cast_name().map_or_else(|| self.written_name(cursor, setting), Ok)?;
        let is_effect = |meaning| matches!(meaning, Effects | Situation | Defence | Protection);
        let is_size = |meaning| matches!(meaning, Count | Models | Times | WoundsLeft);
        self.allow(cursor, HELP, |meaning| is_effect(meaning) || is_size(meaning))?;
        self.sized_unit(cursor, name, out)?;
        out.list(" [", &self.pieces(is_effect), ", ", "]");
        Ok(())
    }

    /// What no unit was found for, such as an army.
    fn written_name(&self, cursor: &Cursor, setting: &Setting<'a, '_>) -> Result<Piece<'a>> {
        let Some(name) = self.name(cursor, setting.line, |meaning| meaning == Squad)? else {
            return Err(cursor.error(setting.line, "nothing attacks").help("begin as in `20 shots BS3+ S4`"));
        };
        if !setting.catalog.knows(name) && !setting.catalog.has_words(name) {
            let unknown = setting.catalog.unknown(name).at(&cursor.span(name));
            return Err(if setting.catalog.resembling(name, 0.7).is_some() {
                unknown
            } else {
                unknown.help("no datasheet has that name: give the stats, as in `20 shots BS3+ S4 AP-1 D1`, or load a file that has the unit")
            });
        }
        Ok((name.into(), name))
    }

    /// Whether something is said of it, or among the question's `effects`, that only matters to shooting.
    pub fn is_said_to_shoot(&self, effects: &[Piece<'a>]) -> bool {
        let all = [&self.pieces(|meaning| matches!(meaning, Effects | Situation)), effects].concat();
        mentions(&all, &OF_SHOOTING)
            || mentions(&all, &["stationary", "indirect", "engaged", "plunging", "snap"])
    }

    /// Settles the phrases whose place says what they are.
    pub fn settle_weapon(&mut self) {
        self.settle_bare_stats();
        self.settle_damage_before_noun();
        let is_name = |meaning| matches!(meaning, Name | Unknown);
        for at in 0..self.phrases.len() {
            let (before, after) = self.phrases.split_at_mut(at);
            let opens =
                before.iter().all(|phrase| matches!(phrase.meaning, With | Does | At(_) | Article | Kills));
            let has_stats = before.iter().any(|phrase| phrase.meaning.is_of_weapon());
            let beside_name =
                before.last().into_iter().chain(after.get(1)).any(|other| is_name(other.meaning));
            let phrase = &mut after[0];
            match phrase.meaning {
                Dice if opens => phrase.meaning = Count,
                Dice => phrase.meaning = OfWeapon,
                Wounds if opens => {
                    (phrase.meaning, phrase.text) = (Landed, format!("{} wounds", phrase.text))
                }
                Effects if beside_name && !has_stats && is_any(phrase.said, &IN_NAMES) => {
                    phrase.meaning = Name
                }
                _ => {}
            }
        }
    }

    /// `3+ 5 -2 1` and `S5 -2 1` are in the order of a datasheet.
    fn settle_bare_stats(&mut self) {
        // The notation names every stat.
        if self.phrases.iter().any(|phrase| phrase.said.ends_with('@')) {
            return;
        }
        for at in 1..self.phrases.len() {
            let digits = self.phrases[at].said.trim_start_matches(is_dash);
            let is_ap = match self.phrases[at].meaning {
                Unknown => digits.parse::<u8>().is_ok(),
                meaning => meaning == Count && digits == "0",
            };
            let follows_skill = at > 1 && matches!(self.phrases[at - 2].meaning, Roll | Skill(_) | HitsOn);
            let before = self.phrases[at - 1].meaning;
            if is_ap && (before == Strength || (before == Count && follows_skill)) {
                self.phrases[at - 1].meaning = Strength;
                (self.phrases[at].meaning, self.phrases[at].text) = (Ap, digits.into());
                if let Some(damage) = self.phrases.get_mut(at + 1).filter(|next| next.meaning == Count) {
                    (damage.meaning, damage.text) = (OfWeapon, format!("D={}", damage.text));
                }
            }
        }
    }

    /// In `10 S4 AP-1 D2 shots`, the `D2` ends the stats and is no number of shots.
    fn settle_damage_before_noun(&mut self) {
        if self.has(|meaning| matches!(meaning, OfWeapon | Dice)) {
            return;
        }
        // `2 flamers S4 D6 shots` has a name for the 2 to count.
        let is_named = self.has(|meaning| matches!(meaning, Name | Unknown));
        for at in 1..self.phrases.len() {
            let (before, phrase) = (&self.phrases[..at], &self.phrases[at]);
            if let Attacks(phase) = phrase.meaning
                && phrase.text.starts_with(['d', 'D'])
                && (!is_named || is_any(&phrase.text, &["d1", "d2"]))
                && matches!(before[at - 1].meaning, Strength | Ap | SignedAp)
                && before.iter().any(|earlier| earlier.meaning == Count)
            {
                let noun = Phrase { meaning: Noun(phase), ..phrase.clone() };
                self.phrases[at].meaning = OfWeapon;
                return self.phrases.insert(at + 1, noun);
            }
        }
    }

    pub fn weapon(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        setting: &Setting<'a, '_>,
        out: &mut Retold<'a>,
    ) -> Result<()> {
        const HELP: &str =
            "a weapon has attacks, a skill, Strength, AP and damage; the target's stats go after `into`";
        self.allow(cursor, HELP, |meaning| {
            meaning.is_of_weapon()
                || matches!(meaning, Count | Models | Times | Roll | SignedAp | Effects | Situation)
        })?;
        let cast = self.cast_name();
        let name = cast
            .as_ref()
            .map_or_else(|| self.weapon_name(cursor, notes, setting.line), |it| Ok(Some(it.1)))?;
        let mut effects = self.pieces(|meaning| matches!(meaning, Effects | Situation));
        let all_effects = [&effects, setting.effects].concat();
        let (count, attacks) = self.numbers(cursor, notes, name, mentions(&all_effects, &FOR_EACH_WEAPON))?;
        count.iter().for_each(|count| out.push(count));
        if let Some(name) = name {
            out.push(&(format!("{}: ", cast.map_or_else(|| quote(&scan::name(name)), |it| it.0)), name));
        }
        out.push(&attacks);

        let phase = self.phase(cursor, setting.phase, &all_effects)?;
        let skill = self.one(cursor, "the skill", |meaning| matches!(meaning, Skill(_) | HitsOn | Roll))?;
        let mut stats = Vec::from_iter(
            skill.map(|skill| skill.within(if phase == Phase::Melee { "WS" } else { "BS" }, "+")),
        );
        // In overwatch only a 6 hits, whatever the skill.
        let rolls_to_hit = !self.has(|meaning| matches!(meaning, AutoHits | Landed))
            && !mentions(&all_effects, &["torrent"]);
        if skill.is_none() && rolls_to_hit && phase == Phase::Shooting {
            let overwatch = all_effects.iter().find(|(effect, _)| is_any(effect, &["overwatch"]));
            stats.extend(overwatch.map(|&(_, said)| ("BS6+".into(), said)));
        }
        stats.extend(self.all(|meaning| meaning == Strength).map(|strength| strength.within("S=", "")));
        stats.extend(self.all(|meaning| matches!(meaning, Ap | SignedAp)).map(|ap| ap.within("AP-", "")));
        stats.extend(self.pieces(|meaning| meaning == OfWeapon));
        out.list(" ", &stats, ", ", "");
        effects.extend(self.all(|meaning| meaning == AutoHits).map(|hits| ("Torrent".into(), hits.said)));
        // A weapon that is said to fire indirectly is one that can.
        if !mentions(&all_effects, &["indirect fire"]) {
            let indirect = all_effects.iter().find(|(effect, _)| is_any(effect, &["indirect"]));
            effects.extend(indirect.map(|&(_, said)| ("Indirect Fire".into(), said)));
        }
        if skill.is_none() && phase == Phase::Melee {
            effects.push(("melee".into(), attacks.1));
        }
        out.list(" [", &effects, ", ", "]");
        Ok(())
    }

    /// It comes before the stats, or just before `shots` or `attacks`. Anywhere else a word is a slip.
    fn weapon_name(&self, cursor: &Cursor, notes: &mut Notes, line: &'a str) -> Result<Option<&'a str>> {
        let is_name = |meaning| matches!(meaning, Name | Unknown);
        let Some(first) = self.phrases.iter().position(|phrase| is_name(phrase.meaning)) else {
            return Ok(None);
        };
        let (before, rest) = self.phrases.split_at(first);
        let next = rest.iter().find(|phrase| !is_name(phrase.meaning));
        let is_late = before
            .iter()
            .any(|phrase| phrase.meaning.is_of_weapon() && !matches!(phrase.meaning, Attacks(_)));
        // `20 shots with bolters` names the weapon, and `20 shots with bladestorm` an ability.
        let is_ability = before.last().is_some_and(|last| is_any(last.said, &["with"]))
            && !is_plural(rest[0].said)
            && before.iter().any(|phrase| phrase.meaning.is_of_weapon());
        if (is_late || is_ability) && !next.is_some_and(|next| matches!(next.meaning, Noun(_))) {
            return Err(not_understood(cursor, &rest[0]));
        }
        self.check_spelling(cursor, RULES_OF_WEAPONS)?;
        let name = self.name(cursor, line, |meaning| matches!(meaning, With | Squad | Article))?;
        if let Some(name) = name {
            let help = "the weapon has the stats and abilities that the question gives, and no others";
            notes.hint(cursor.span(name), format!("`{name}` is read as a name, and changes nothing"), help);
        }
        Ok(name)
    }

    /// How many weapons there are, and the attacks of each.
    fn numbers(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        name: Option<&str>,
        counts_weapons: bool,
    ) -> Result<(Option<Piece<'a>>, Piece<'a>)> {
        let is_attacks = |meaning| matches!(meaning, Attacks(_) | AttacksEach(_) | AutoHits | Landed);
        let mut attacks = self.one(cursor, "Attacks", is_attacks)?;
        let mut counts: Vec<_> = self.all(|meaning| matches!(meaning, Count | Models | Times)).collect();
        let first_stat = self.all(Meaning::is_of_weapon).next().map(|stat| stat.said.as_ptr());
        if let Some(late) =
            counts.iter().find(|count| count.meaning == Count && Some(count.said.as_ptr()) > first_stat)
        {
            return Err(cursor
                .error(late.said, format!("it is not clear what `{}` is", late.said))
                .help("name each stat, as in `BS3+ S4 AP-1 D2`"));
        }
        let has_noun = self.has(|meaning| matches!(meaning, Noun(_)));
        if attacks.is_none() {
            attacks = counts.pop_if(|last| {
                last.meaning == Count && (has_noun || name.is_none() || last.text.contains(['d', 'D']))
            });
        }
        if let [first, again, ..] = counts[..] {
            return Err(cursor.given_twice("the count", first.said, again.said));
        }
        let count = counts.pop();
        let Some(attacks) = attacks else {
            let at = count.map(|count| count.said).or(name).unwrap_or(self.phrases[0].said);
            if !has_noun {
                notes.hint(
                    cursor.span(at),
                    "no attacks are given, so each weapon makes 1",
                    "for more, add `2 shots each` or `2 attacks each`",
                );
            }
            return Ok((count.map(|count| count.within("", "x ")), ("1 @".into(), self.phrases[0].said)));
        };
        let says_each = matches!(attacks.meaning, AttacksEach(_))
            || self
                .phrases
                .windows(2)
                .any(|pair| matches!((pair[0].meaning, pair[1].meaning), (Noun(_), Each)));
        match count {
            Some(count)
                if count.meaning != Times
                    && count.text != "1"
                    && !says_each
                    && !attacks.text.contains(['d', 'D']) =>
            {
                return Err(cursor
                    .error(
                        attacks.said,
                        format!("`{}` could be for each of the {}, or for all", attacks.said, count.text),
                    )
                    .help(format!("write `{} each`, or leave out `{}`", attacks.said, count.said)));
            }
            None if counts_weapons && !says_each && !attacks.text.contains(['d', 'D']) => notes.hint(
                cursor.span(attacks.said),
                "these are the attacks of one weapon, so extra attacks are added once",
                "for ten weapons with two each, write `10x 2 shots`",
            ),
            _ => {}
        }
        let attacks = attacks.within("", if attacks.meaning == Landed { "" } else { " @" });
        Ok((count.map(|count| count.within("", "x ")), attacks))
    }

    /// `shots` are ranged. `attacks` are made in melee unless something says otherwise.
    fn phase(&self, cursor: &Cursor, of_verb: Option<Phase>, effects: &[Piece]) -> Result<Phase> {
        let by_noun = self.phrases.iter().find_map(|phrase| match phrase.meaning {
            Noun(phase) | Attacks(phase) | AttacksEach(Some(phase)) => Some((phase, phrase.said)),
            _ => None,
        });
        let by_skill = self.phrases.iter().find_map(|phrase| match phrase.meaning {
            Skill(phase) => Some(phase),
            _ => None,
        });
        match (by_noun, by_skill.or(of_verb)) {
            (Some((Phase::Shooting, shots)), _) if by_skill == Some(Phase::Melee) => Err(cursor
                .error(shots, "shots need BS, and WS is for melee")
                .help("write `attacks`, or give a BS")),
            (Some((Phase::Shooting, _)), _) => Ok(Phase::Shooting),
            (_, Some(phase)) => Ok(phase),
            _ if mentions(effects, &OF_SHOOTING) => Ok(Phase::Shooting),
            _ => Ok(by_noun.map_or(Phase::Shooting, |(phase, _)| phase)),
        }
    }
}
