//! A file's faction, with its army rules, detachments and enhancements, and the chapters that it holds.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::abilities::with_text;
use super::file::{self, CardFile, PartKind, Phase, Rule};
use super::text::Text;
use crate::import::datasheet::Origin;
use crate::import::store::{
    Detachment, Enhancement, Faction, GamePhase, StoredAbility, Stratagem, Turn, key,
};
use crate::order::Sorting;

/// Files and lists differ over these names. The first of each pair is the one that the data set has.
const ALIASES: [(&str, &str); 7] = [
    ("Adeptus Astartes", "Space Marines"),
    ("Aeldari", "Asuryani"),
    ("Agents of the Imperium", "Imperial Agents"),
    ("Black Templars", "Black Templar"),
    ("Chaos Daemons", "Legiones Daemonica"),
    ("Chaos Space Marines", "Heretic Astartes"),
    ("Leagues of Votann", "Votann"),
];

/// The file's own comes first.
pub(super) fn stored(file: &CardFile) -> Vec<Faction> {
    let mut own = named(&file.name);
    own.parent = (!file.parent_name.is_empty()).then(|| named(&file.parent_name).name);
    let wargear = file.datasheets.iter().flat_map(|card| &card.abilities.wargear);
    let wargear: HashSet<_> = wargear.map(|ability| key(&ability.name)).collect();
    for rule in file.rules.army.iter().filter(|rule| !restates(rule, &wargear)) {
        own.rules.push(ability(rule, Origin::ArmyRule));
    }
    own.detachments = detachments(file);
    for enhancement in &file.enhancements {
        own.enhancements.push(Enhancement {
            points: enhancement.cost.points().unwrap_or(0),
            ability: with_text(&enhancement.name, &enhancement.description, Origin::Enhancement),
        });
    }
    // A chapter with no file of its own has its units in its parent's, with the keywords of both.
    let mut chapters = BTreeSet::new();
    for card in file.datasheets.iter().filter(|_| own.parent.is_none()) {
        if let [first, second] = &card.factions[..]
            && named(first).name == own.name
        {
            chapters.insert(second.plain());
        }
    }
    let parent = Some(own.name.clone());
    let chapters =
        chapters.into_iter().map(|name| Faction { name, parent: parent.clone(), ..Faction::default() });
    [own].into_iter().chain(chapters).collect()
}

fn named(name: &Text) -> Faction {
    let (name, wanted) = (name.plain(), key(name));
    match ALIASES.iter().find(|(usual, other)| key(usual) == wanted || key(other) == wanted) {
        Some(&(usual, other)) => {
            Faction { name: usual.into(), aliases: vec![other.into()], ..Faction::default() }
        }
        None => Faction { name, ..Faction::default() },
    }
}

/// Whether a rule only lists wargear, which counts for the models that bear it and not for the army.
fn restates(rule: &Rule, wargear: &HashSet<String>) -> bool {
    let mut headings = rule.parts.iter().filter(|part| part.kind == PartKind::Header).peekable();
    headings.peek().is_some() && headings.all(|heading| wargear.contains(&key(&heading.text)))
}

/// Its pictures and its examples are left out.
fn ability(rule: &Rule, origin: Origin) -> StoredAbility {
    let mut parts: Vec<_> = rule.parts.iter().collect();
    parts.order_by_key(|part| part.order);
    let heading = |text: &Text| if text.is_empty() { String::new() } else { format!("**{}**", text.plain()) };
    let mut paragraphs = Vec::new();
    for part in parts {
        match part.kind {
            PartKind::Image | PartKind::Quote => {}
            PartKind::Header => paragraphs.extend([heading(&part.title), heading(&part.text)]),
            PartKind::Text => paragraphs.extend([heading(&part.title), part.text.to_string()]),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    with_text(&rule.name, &paragraphs.join("\n\n"), origin)
}

fn detachments(file: &CardFile) -> Vec<Detachment> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    let of_rules = file.rules.detachment.iter().map(|it| it.detachment.plain());
    for name in file.detachments.iter().map(file::Named::name).chain(of_rules) {
        places.entry(key(&name)).or_insert_with(|| {
            all.push(Detachment { name, ..Detachment::default() });
            all.len() - 1
        });
    }
    for group in &file.rules.detachment {
        let rules = group.rules.iter().map(|rule| ability(rule, Origin::DetachmentRule));
        all[places[&key(&group.detachment.plain())]].rules.extend(rules);
    }
    for card in &file.stratagems {
        if let Some(&place) = places.get(&key(&card.detachment.plain())) {
            all[place].stratagems.push(stratagem(card));
        }
    }
    all
}

fn stratagem(card: &file::Stratagem) -> Stratagem {
    use GamePhase::*;
    let file::Stratagem { when, target, effect, restrictions, .. } = card;
    let mut lines = Vec::new();
    for (label, text) in
        [("WHEN", when), ("TARGET", target), ("EFFECT", effect), ("RESTRICTIONS", restrictions)]
    {
        if !text.is_empty() {
            lines.push(format!("{label}: {}", &**text));
        }
    }
    let phases = |phase: &Phase| match phase {
        Phase::Any => vec![Command, Movement, Shooting, Charge, Fight],
        Phase::One(phase) => vec![*phase],
    };
    Stratagem {
        command_points: card.cost.parse().unwrap_or(0),
        phases: card.phase.iter().flat_map(phases).collect(),
        turn: match &*card.turn {
            "your" => Turn::Yours,
            "opponents" => Turn::Opponents,
            _ => Turn::Either,
        },
        ability: with_text(&card.name, &lines.join("\n"), Origin::DetachmentRule),
        ..Stratagem::default()
    }
}
