//! What an answer took for granted, in words.

use super::labels::weapon_name;
use crate::answer::{Note, Topic};
use crate::notation::figure::{amount, percent};
use crate::notation::joined;
use crate::systems::wh40k::{Assumption, Odds, Rule};

pub(super) fn notes(odds: &Odds) -> Vec<Note> {
    let mut notes: Vec<_> = odds.assumptions().iter().map(in_words).collect();
    if odds.reaches().is_some() {
        let text = "A unit's own rules for moving and charging are not read from their text. \
            Add those that it has, as in “with re-roll charge, +1 to charge, advance and charge”.";
        notes.push(Note::new(Topic::Situation, text));
    }
    if odds.weapons().next().is_none() {
        notes.push(Note::new(Topic::Weapons, "No weapon attacks."));
    }
    if let Some(risk) = odds.hazard() {
        let (chance, mean) = (percent(&risk.at_least(1), 1), amount(&risk.mean(), 2));
        notes.push(Note::new(
            Topic::Weapons,
            format!("Hazardous: {chance} to hurt the attacker (mean mortal wounds: {mean})."),
        ));
    }
    notes
}

fn in_words(assumption: &Assumption) -> Note {
    use Topic::{Policy, Reading, Situation, Weapons};
    let (topic, text) = match assumption {
        Assumption::SaveBonusCapped => {
            (Reading, "Modifiers to an armour save, AP included, add up to +1 at most.")
        }
        Assumption::ToughnessReadEachBatch => {
            (Reading, "A mixed unit's Toughness is read again for each batch of like attacks.")
        }
        Assumption::DevastatingAfterOwnBatch => {
            (Reading, "Devastating Wounds land after their own batch, before the next weapon.")
        }
        Assumption::DevastatingNotReduced => (
            Reading,
            "Damage reduction does not apply to Devastating Wounds. Add “with reduce devastating damage” if you play that it does.",
        ),
        Assumption::CriticalsLast => {
            (Reading, "Wounds that a critical roll has changed land after the others of their batch.")
        }
        Assumption::KeywordsGoWithModels => {
            (Reading, "In 11th, a keyword goes with the last model that has it, from the next batch on.")
        }
        Assumption::ExtraAttacksFixed => (
            Reading,
            "In 10th, only effects that are on it, or name it, change the attacks of an Extra Attacks weapon.",
        ),
        Assumption::StealthNotShared => {
            (Reading, "Stealth counts only if a unit and its leaders all have it, or a leader grants it.")
        }
        Assumption::NoDistance => (
            Situation,
            "No distance is given, so what depends on one does nothing. Add it as in “with range 12\"”.",
        ),
        Assumption::CasualtiesInOrder => {
            (Policy, "The defender loses models in the order that they are listed.")
        }
        Assumption::CharactersLast => (Policy, "The defender loses characters last."),
        Assumption::PrecisionUsed => {
            (Policy, "Precision attacks go for a character. Add “with no precision” to aim at the unit.")
        }
        Assumption::LethalHitsTaken => {
            (Policy, "Lethal Hits is always taken. Add “with decline lethal hits” to roll to wound.")
        }
        Assumption::LowDamageRerolled => (Policy, "A damage roll is re-rolled when it is under its mean."),
        Assumption::FewAttacksRerolled => {
            (Policy, "A number of attacks is re-rolled when it is under its mean.")
        }
        Assumption::SingleRerollAtFirstChance => (Policy, "A single re-roll is spent at its first chance."),
        Assumption::SingleUseAtFirstChance => (Policy, "What works only once is spent at its first chance."),
        Assumption::NoAttacker => (
            Situation,
            "A weapon that is written out has no unit, so it has no keywords and is never damaged.",
        ),
        Assumption::WeaponsLostWithModels => (
            Policy,
            "A unit that is not at full size keeps its special weapons; its common ones follow its models.",
        ),
        Assumption::NoKeywords => {
            (Situation, "The target has no keywords, such as “[Vehicle]”, for abilities to check.")
        }
        Assumption::NotIn(Rule::HalfRange) => (
            Situation,
            "Not at half range, so Rapid Fire and Melta add nothing. Add “with half range” if it is.",
        ),
        Assumption::NotIn(Rule::Stationary) => {
            (Situation, "Not stationary, so Heavy adds nothing. Add “with stationary” if it is.")
        }
        Assumption::NotIn(Rule::Charged) => {
            (Situation, "No charge, so Lance adds nothing. Add “with charged” if there was one.")
        }
        Assumption::NotIn(other) | Assumption::WaitsFor(other) => {
            return Note::new(
                Situation,
                format!("Rules that need “{other}” are not counted. Add “with {other}” if it holds."),
            );
        }
        Assumption::CannotMove => (Weapons, "It has no M, so it stands still."),
        Assumption::Stands(range) => {
            return Note::new(Weapons, format!("It stands still, and shoots from {range}\"."));
        }
        Assumption::MovesTo(range) => {
            return Note::new(Weapons, format!("It does more if it moves, so it shoots from {range}\"."));
        }
        Assumption::Charges(movement, reaches) => {
            let chance = percent(&reaches.chance(), 1);
            let text = format!(
                "It moves {movement}\", and makes its charge {chance} of the time. One that fails does nothing."
            );
            return Note::new(Weapons, text);
        }
        Assumption::Chose(set) => {
            return Note::of_pick(joined(set.iter().map(weapon_name), " and "));
        }
        Assumption::NoRange(weapon) => {
            return Note::new(
                Weapons,
                format!("No range is given for {}, so it fires, and not at half range.", weapon_name(weapon)),
            );
        }
        Assumption::NoCarrier(weapon) => {
            let text = format!(
                "What only some models have is not counted for {}. Say whose it is, as in “[carried by Gunner]”.",
                weapon_name(weapon)
            );
            return Note::new(Weapons, text);
        }
        Assumption::OutOfRange(weapon) => {
            return Note::new(Weapons, format!("Out of range: {}.", weapon_name(weapon)));
        }
        Assumption::NotIndirect(weapon) => {
            return Note::new(Weapons, format!("Cannot fire indirectly: {}.", weapon_name(weapon)));
        }
        Assumption::Engaged(weapon) => {
            return Note::new(Weapons, format!("Cannot fire while engaged: {}.", weapon_name(weapon)));
        }
        Assumption::TargetEngaged(weapon) => {
            return Note::new(
                Weapons,
                format!("Cannot fire at this target while it is engaged: {}.", weapon_name(weapon)),
            );
        }
        Assumption::NotItsQuarry(weapon) => {
            return Note::new(Weapons, format!("Hunter rules out {}.", weapon_name(weapon)));
        }
    };
    Note::new(topic, text)
}
