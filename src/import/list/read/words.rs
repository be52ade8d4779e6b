//! The labels and headings of lists, in the languages of the official app.

use std::sync::LazyLock;

use crate::import::store::{key, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Faction,
    Detachment,
    Disposition,
    Size,
    Total,
    /// Understood, and of no use: a player's name, or what the units say again.
    Other,
    Warlord,
    Enhancement,
    Role,
    Leading,
    LedBy,
    Weapons,
    Keyword,
}

const LABELS: [(Label, &str); 12] = [
    (Label::Faction, "faction|faction keyword|factions used|army|fraktion|faccion"),
    (Label::Detachment, "detachment|detachment choice|detachment used|detachement|kontingent|destacamento"),
    (Label::Disposition, "disposition|force disposition"),
    (Label::Size, "battle size"),
    (Label::Total, "total|total army points|total points|points"),
    (Label::Other, "player|player name|team|team name|number of units|secondary|show hide options"),
    (Label::Warlord, "warlord|kriegsherr|seigneur de guerre|senor de la guerra"),
    (Label::Enhancement, "e|enhancement|verbesserung|verbesserungen|optimisation|amelioration|mejora"),
    (
        Label::Role,
        "attached as|attachee en tant que|angeschlossen als|angegliedert als|adjunta como|unida como",
    ),
    (Label::Leading, "leading|leads|supporting|supports"),
    (Label::LedBy, "led by|supported by|attached to"),
    (Label::Weapons, "weapons|wargear|ranged|melee|equipment"),
];

const SECTIONS: &str = "character|epic hero|epic heroes|battleline|infantry|mounted|beast|swarm|monster|vehicle|\
    aircraft|fortification|dedicated transport|transport|other|other datasheets|other units|units|\
    unattached characters|unattached units|attached characters|attached units|\
    charaktermodelle|weitere datenblatter|personnages|ligne|transport assigne|autres fiches techniques|\
    unites attachees|personajes|linea de batalla|otras hojas de datos";

const SIZES: &str = "combat patrol|incursion|strike force|onslaught|einsatzverband|scharmutzel|ansturm|\
    force de frappe|offensive|fuerza de choque|fuerza de ataque|embestida";

const DISPOSITIONS: &str = "take and hold|purge the foe|priority assets|reconnaissance|disruption";

/// Each in English, and then in translation.
const FACTIONS: [&str; 36] = [
    "Adepta Sororitas",
    "Adeptus Custodes",
    "Adeptus Mechanicus",
    "Aeldari",
    "Astra Militarum",
    "Black Templars|Templarios Negros",
    "Blood Angels|Angeles Sangrientos",
    "Chaos Daemons|Chaosdamonen|Demons du Chaos|Demonios del Caos",
    "Chaos Knights|Chaosritter|Chevaliers du Chaos|Caballeros del Caos",
    "Chaos Space Marines|Space Marines du Chaos|Marines Espaciales del Caos",
    "Dark Angels|Angeles Oscuros",
    "Death Guard|Guardia de la Muerte",
    "Deathwatch|Vigias de la Muerte",
    "Drukhari",
    "Emperor's Children|Hijos del Emperador",
    "Genestealer Cults|Symbiontenkulte|Cultes Genestealers|Cultes Genovores|Cultos Genestealer",
    "Grey Knights|Chevaliers Gris|Caballeros Grises",
    "Imperial Agents|Agents of the Imperium|Imperiale Agenten|Agents Imperiaux|Agentes Imperiales",
    "Imperial Fists|Punos Imperiales",
    "Imperial Knights|Imperiale Ritter|Chevaliers Imperiaux|Caballeros Imperiales",
    "Iron Hands|Manos de Hierro",
    "Leagues of Votann|Ligen der Votann|Ligues de Votann|Ligas de Votann",
    "Necrons|Necrones",
    "Orks|Orkos",
    "Raven Guard|Guardia del Cuervo",
    "Salamanders|Salamandras",
    "Space Marines|Adeptus Astartes|Marines Espaciales",
    "Space Wolves|Lobos Espaciales",
    "T'au Empire|Sternenreich der T'au|Empire T'au|Imperio T'au",
    "Thousand Sons|Mil Hijos",
    "Tyranids|Tyraniden|Tyranides|Tiranidos",
    "Ultramarines",
    "White Scars|Cicatrices Blancas",
    "World Eaters|Devoradores de Mundos",
    "Ynnari",
    "Harlequins",
];

/// The last word of the name of a squad's own leader.
const RANKS: &str = "sergeant|chief|champion|superior|leader|alpha|princeps|prime|exarch|nob|master|theyn|sorcerer|\
    justicar|shas'ui|shas'vre|veteran|gunner|trooper";

/// Spellings that differ in nothing but a name's usual ways.
struct Choices(Vec<String>);

impl Choices {
    fn new(choices: &str) -> Self {
        Self(choices.split('|').map(key).collect())
    }

    fn has(&self, key: &str) -> bool {
        self.0.iter().any(|choice| choice == key)
    }
}

macro_rules! is_one_of {
    ($choices:expr, $text:expr) => {{
        static CHOICES: LazyLock<Choices> = LazyLock::new(|| Choices::new($choices));
        CHOICES.has(&key($text))
    }};
}

pub(super) fn label(text: &str) -> Option<Label> {
    static KEYS: LazyLock<[(Label, Choices); 12]> =
        LazyLock::new(|| LABELS.map(|(label, choices)| (label, Choices::new(choices))));
    let key = key(&text.replace("(s)", ""));
    let known = KEYS.iter().find(|(_, choices)| choices.has(&key)).map(|(label, _)| *label);
    // As in `Grey Host Keyword: Character`.
    known.or(key.ends_with("keyword").then_some(Label::Keyword))
}

/// Its English name.
pub(super) fn faction(text: &str) -> Option<&'static str> {
    static KEYS: LazyLock<[Choices; 36]> = LazyLock::new(|| FACTIONS.map(Choices::new));
    let key = key(text);
    FACTIONS[KEYS.iter().position(|choices| choices.has(&key))?].split('|').next()
}

pub(super) fn is_section(text: &str) -> bool {
    is_one_of!(SECTIONS, text)
}

pub(super) fn is_size(text: &str) -> bool {
    is_one_of!(SIZES, text)
}

pub(super) fn is_disposition(text: &str) -> bool {
    is_one_of!(DISPOSITIONS, text)
}

pub(super) fn is_rank(word: &str) -> bool {
    is_one_of!(RANKS, word)
}

pub(super) fn is_allies(text: &str) -> bool {
    is_one_of!("allied units|allies|verbundete einheiten|unites alliees|unidades aliadas", text)
}

pub(super) fn is_bodyguard(role: &str) -> bool {
    // A remark may follow.
    let first_word = role.split([' ', '(']).next().unwrap_or_default();
    is_one_of!("bodyguard|gardes|leibwache|leibwachter|escolta|guardaespaldas", first_word)
}

/// `Attached unit 2`, `Attached Unit B`, `Unité 2 Attachée`.
pub(super) fn is_attached_unit(text: &str) -> bool {
    let is_number = |word: &String| word.len() == 1 || word.parse::<u8>().is_ok();
    let (numbers, rest): (Vec<_>, Vec<_>) = words(text).into_iter().partition(is_number);
    let names = "attached unit|unite attachee|angeschlossene einheit|angegliederte einheit|unidad adjunta";
    numbers.len() == 1 && names.split('|').any(|name| key(name) == rest.concat())
}
