//! Warnings for what is valid but probably not meant, and suggestions for slips.

use std::sync::LazyLock;

use super::Place;
use super::spelling::Spelling;
use crate::error::nearest;
use crate::notation::lex::is_any;
use crate::notation::scan::split_at_words;
use crate::notation::{Reader, quote};
use crate::systems::wh40k::{
    Effect, Kind, Model, Phase, Rule, SHARED_STATES, Side, Unit, VOCABULARY, Weapon, is_same_keyword,
};
use crate::systems::{Name, fold};

/// The keywords that abilities most often ask about.
const KEYWORDS: [&str; 19] = [
    "Infantry",
    "Vehicle",
    "Monster",
    "Character",
    "Fly",
    "Psyker",
    "Titanic",
    "Mounted",
    "Beast",
    "Swarm",
    "Walker",
    "Daemon",
    "Chaos",
    "Epic Hero",
    "Aircraft",
    "Transport",
    "Fortification",
    "Battleline",
    "Towering",
];

/// Words that are conditions but not keywords.
const CONDITIONS: [&str; 14] = [
    "ranged",
    "melee",
    "cover",
    "half range",
    "stationary",
    "charged",
    "overwatch",
    "indirect",
    "spotted",
    "engaged",
    "plunging fire",
    "critical hit",
    "critical wound",
    "chosen weapon",
];

static EXAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let spellings = VOCABULARY.iter().flat_map(|entry| entry.spellings);
    spellings.map(|spelling| Spelling::new(spelling).example()).collect()
});

/// A suggestion for an unknown word, with the word's own number in it.
pub(super) fn nearest_effect(word: &str) -> String {
    if is_any(word, &["re-roll 1s", "re-roll ones"]) {
        return "did you mean `re-roll hit 1s` or `re-roll wound 1s`?".into();
    }
    let (effect, likeness) = nearest(word, EXAMPLES.iter().map(String::as_str)).unwrap_or_default();
    let digit = word
        .matches(|c: char| c.is_ascii_digit())
        .next()
        .filter(|_| !effect.contains("1s") && !effect.contains("12"));
    let effect = digit.map_or(effect.into(), |digit| effect.replace(|c: char| c.is_ascii_digit(), digit));
    if likeness >= 0.6 { format!("did you mean `{effect}`?") } else { "it is left out of the odds".into() }
}

/// The effect that `word` is probably a slip for.
pub(super) fn effect_near(word: &str) -> Option<&'static str> {
    near(word, EXAMPLES.iter().map(String::as_str), 0.7).map(|(effect, _)| effect)
}

/// The word for a stat, or else the effect, that a word in a question may be a slip for.
pub(super) fn word_near(word: &str) -> Option<&'static str> {
    const STATS: &str = "strength toughness damage wounds wounding hitting shots attacks save invuln models";
    near(word, STATS.split(' '), 0.7)
        .map(|(stat, _)| stat)
        .filter(|stat| !stat.eq_ignore_ascii_case(word))
        .or_else(|| effect_near(word))
}

/// Whether a word on a model is more likely a slip for an effect than a keyword.
pub(super) fn is_nearly_an_effect(word: &str) -> bool {
    const TELLING: [&str; 10] =
        ["cover", "damage", "fnp", "hit", "invuln", "invulnerable", "pain", "save", "wound", "wounds"];
    split_at_words(word, &TELLING).len() > 1 || near(word, EXAMPLES.iter().map(String::as_str), 0.8).is_some()
}

/// The nearest candidate, if it is at least this `alike`. Every keyword of every model is tried, so
/// counting letters first rules out most of the candidates.
fn near<'a>(word: &str, candidates: impl Iterator<Item = &'a str>, alike: f64) -> Option<(&'a str, f64)> {
    let bin = |c: char| c.to_ascii_lowercase() as usize % 64;
    let mut letters = [0_u32; 64];
    word.chars().for_each(|c| letters[bin(c)] += 1);
    let length = word.chars().count();
    let could_be = |candidate: &&str| {
        let (mut left, mut shared) = (letters, 0);
        for letter in candidate.chars().map(bin) {
            shared += u32::from(left[letter] > 0);
            left[letter] = left[letter].saturating_sub(1);
        }
        f64::from(shared) >= (alike - 0.01) * length.max(candidate.len()) as f64
    };
    nearest(word, candidates.filter(could_be)).filter(|&(_, likeness)| likeness >= alike)
}

pub(super) fn common_keyword(word: &str) -> Option<&'static str> {
    let word = fold(word);
    let starts_alike =
        |keyword: &&str| word.starts_with(char::from(keyword.as_bytes()[0].to_ascii_lowercase()));
    KEYWORDS
        .into_iter()
        .filter(starts_alike)
        .find(|keyword| is_same_keyword(&keyword.to_ascii_lowercase(), &word))
}

pub(super) fn is_common_keyword(word: &str) -> bool {
    common_keyword(word).is_some()
}

/// The common word that `word` is probably a slip for.
pub(super) fn keyword_near(word: &str) -> Option<&'static str> {
    if is_common_keyword(word) {
        return None;
    }
    let (meant, likeness) = near(word, KEYWORDS.into_iter().chain(CONDITIONS), 0.7)?;
    (likeness < 1.0).then_some(meant)
}

impl Reader<'_> {
    pub(super) fn check_keywords(&mut self, at: &str, keywords: &[Name]) {
        for keyword in keywords {
            if let Some(meant) = keyword_near(keyword.as_ref()) {
                self.warn(
                    at,
                    format!("`{keyword}` is read as a keyword of its own"),
                    format!("did you mean `{meant}`?"),
                );
            }
        }
    }

    /// The same for the keywords of a condition, which may be two conditions run together.
    pub(super) fn check_condition(&mut self, at: &str, keywords: &[Name]) {
        for keyword in keywords {
            if let Some((state, _)) = near(keyword.as_ref(), SHARED_STATES.iter().map(|state| state.0), 0.7) {
                self.warn(
                    at,
                    format!("`{keyword}` is read as a keyword"),
                    format!("did you mean `when {state}`?"),
                );
                continue;
            }
            let words: Vec<_> = keyword.as_ref().split(' ').collect();
            let is_condition = |words: &[&str]| is_any(&words.join(" "), &CONDITIONS);
            let cut = (1..words.len())
                .map(|at| words.split_at(at))
                .find(|(a, b)| is_condition(a) || is_condition(b));
            match cut {
                Some((first, second)) => self.warn(
                    at,
                    format!("`{keyword}` is read as one keyword, which no target is likely to have"),
                    format!("for two conditions, write `{}: {}`", first.join(" "), second.join(" ")),
                ),
                None => self.check_keywords(at, std::slice::from_ref(keyword)),
            }
        }
    }

    /// Warns if `effect` helps the enemy from where it stands.
    pub(super) fn check_placing(&mut self, at: &str, effect: &Effect, place: Place) {
        let instead = |rule| format!("did you mean `{}`?", Effect { rule, ..effect.clone() });
        let hinders = match effect.rule {
            Rule::ToHit(amount) | Rule::ToWound(amount) | Rule::Attacks(amount) | Rule::Strength(amount) => {
                amount < 0
            }
            Rule::WorsenAp(_) | Rule::Cover => true,
            _ => false,
        };
        let helps = !hinders
            && matches!(
                effect.rule.entry().kind,
                Kind::Ability | Kind::Modifier | Kind::Reroll | Kind::Mortal
            );
        let (whose, help) = match (place, &effect.rule) {
            (_, &Rule::ToBeHit(amount @ 1..)) => {
                ("makes this unit easier to hit", instead(Rule::ToHit(amount)))
            }
            (_, &Rule::ToBeWounded(amount @ 1..)) => {
                ("makes this unit easier to wound", instead(Rule::ToWound(amount)))
            }
            (Place::Attacker, &Rule::ToHit(amount @ ..0)) => {
                ("hinders this unit's own attacks", instead(Rule::ToBeHit(amount)))
            }
            (Place::Attacker, &Rule::ToWound(amount @ ..0)) => {
                ("hinders this unit's own attacks", instead(Rule::ToBeWounded(amount)))
            }
            (Place::Attacker, _) if hinders => {
                ("hinders this unit's own attacks", "to protect the unit, put it on its models".into())
            }
            (Place::Model, _) if helps => (
                "helps the attacks made against this model",
                "for the unit's own attacks, put it on the `unit` line or a weapon".into(),
            ),
            _ => return,
        };
        self.warn(at, format!("here `{effect}` {whose}"), help);
    }

    /// Players write `10x MEQ` for ten models.
    pub(super) fn check_copies(&mut self, at: &str, copies: u32, unit: &Unit) {
        let (name, each) = (quote(&unit.name), unit.model_count());
        if copies > 1 && each > 1 {
            self.hint(
                at,
                format!("`{copies}x {name}` is {copies} units, which is {} models", u64::from(copies) * each),
                format!("for {copies} models, write `{name} ({copies} models)`"),
            );
        }
    }

    /// Players write `MEQ and TEQ` for two targets.
    pub(super) fn check_joining(&mut self, at: &str, target: &Side) {
        let is_led = |unit: &&Unit| unit.leads.is_none() && !unit.models.iter().any(Model::is_character);
        let mut led = target.units().map(|deployed| &*deployed.unit).filter(is_led);
        if let Some((first, second)) = led.next().zip(led.next()) {
            self.hint(
                at,
                format!(
                    "`and` makes one unit of `{}` and `{}`, though neither leads the other",
                    first.name, second.name
                ),
                "for two targets, ask about each in a question of its own",
            );
        }
    }

    /// A unit shoots if it can, even one that is made for melee.
    pub(super) fn check_sidearms(&mut self, at: &str, attacker: &Side) {
        let weapons = attacker.units().flat_map(|deployed| deployed.unit.all_weapons());
        let mut guns = weapons.filter(|weapon| weapon.phase == Phase::Shooting).peekable();
        if attacker.phase.is_none()
            && guns.peek().is_some()
            && guns.all(Weapon::is_sidearm)
            && attacker.attacks_in(Phase::Melee)
        {
            self.hint(
                at,
                "this unit shoots here, and it has only pistols",
                "for its melee weapons, add `in melee`",
            );
        }
    }

    /// A save modifier protects its owner, and a weapon is never attacked.
    pub(super) fn check_save_modifier(&mut self, at: &str, effects: &[Effect]) {
        for effect in effects {
            if let Rule::ToSave(amount) = effect.rule {
                let change = if amount < 0 { Rule::ImproveAp } else { Rule::WorsenAp };
                let meant = Effect { rule: change(amount.unsigned_abs()), ..effect.clone() };
                self.warn(
                    at,
                    format!("on a weapon, `{effect}` does nothing"),
                    format!("did you mean `{meant}`?"),
                );
            }
        }
    }

    /// Hints at what can do nothing on a weapon that is written out in a question.
    pub(super) fn check_written_weapon(&mut self, at: &str, weapon: &Weapon) {
        for effect in &weapon.effects {
            let help = match (&effect.rule, weapon.phase) {
                (Rule::ToSave(_), _) => continue,
                (&Rule::Wounds(more), _) => format!("did you mean `+{more} to wound`?"),
                (rule, _) if rule.is_defence() => "it is a defence, so put it on the target".into(),
                (Rule::WeaponSkill(_), Phase::Shooting) => "a gun has BS".into(),
                (Rule::BallisticSkill(_), Phase::Melee) => "a melee weapon has WS".into(),
                _ => continue,
            };
            self.hint(at, format!("on this weapon, `{effect}` does nothing"), help);
        }
    }

    /// Warns if the unit plainly has more weapons than its models may use at once.
    pub(super) fn check_loadout(&mut self, at: &str, unit: &Unit) {
        const HELP: &str =
            "begin the second weapon's line with `or`, and the better one is used against each target";
        let models = unit.model_count();
        let always = || {
            unit.weapons
                .iter()
                .filter(|choice| choice.0.len() == 1)
                .flat_map(|choice| &choice.0[0])
                .filter(|weapon| weapon.characteristics().is_some())
        };
        let counts = |test: fn(&Weapon) -> bool| {
            always().filter(move |weapon| test(weapon)).map(|weapon| u64::from(weapon.count))
        };
        let blades = || counts(|weapon| weapon.phase == Phase::Melee && !weapon.has(Rule::ExtraAttacks));
        if models > 0 && blades().count() > 1 && blades().sum::<u64>() > models {
            self.warn(
                at,
                format!("`{}` has more melee weapons than models, and all of them attack", unit.name),
                HELP,
            );
        }
        let guns_by_name: Vec<_> = always()
            .filter(|weapon| weapon.phase == Phase::Shooting)
            .filter_map(|weapon| weapon.name.as_ref())
            .collect();
        let are_modes = |pair: &&[&Name]| {
            pair[0] != pair[1] && pair[0].stem().is_some() && pair[0].stem() == pair[1].stem()
        };
        if let Some([first, second]) = guns_by_name.windows(2).find(are_modes) {
            self.warn(
                at,
                format!("`{first}` and `{second}` look like profiles of one weapon, and both shoot"),
                HELP,
            );
        }
        let pistols = || counts(|weapon| weapon.phase == Phase::Shooting && weapon.is_sidearm());
        let guns = || counts(|weapon| weapon.phase == Phase::Shooting && !weapon.is_sidearm());
        let on_every_model = pistols().chain(guns()).any(|count| models > 0 && count % models == 0);
        if on_every_model
            && pistols().count() > 0
            && guns().count() > 0
            && !unit.models.iter().any(Model::is_monster_or_vehicle)
        {
            self.warn(
                at,
                format!("a model in `{}` has a pistol and another gun, and both shoot", unit.name),
                HELP,
            );
        }
    }
}
