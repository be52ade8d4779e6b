//! The name that some of a player's words stand for: `zerks`, `ballistus dread`, `the lion`.

use crate::systems::plain_words;
use crate::words::{is_plural, stem};

/// What cannot be derived from the names themselves. Both sides are as [`plain_words`] gives them.
const NICKNAMES: &[(&str, &str)] = &[
    ("marine", "intercessor"),
    ("chao marine|csm", "legionarie"),
    ("guard|guardsman|guardsmen|cadian", "cadian shock troop"),
    ("krieger", "death korp"),
    ("custode|custodian", "custodian guard"),
    ("sister of battle|sister", "battle sister"),
    ("fire warrior", "strike team"),
    ("guardian", "guardian defender"),
    ("necron", "necron warrior"),
    ("scarab", "scarab swarm"),
    ("ork", "boyz"),
    ("grot", "gretchin"),
    ("gant|gaunt", "termagant"),
    ("hormie", "hormagaunt"),
    ("termie|termi|termy", "terminator"),
    ("zerk|zerker|berserker", "berzerker"),
    ("8 bound|8bound", "eightbound"),
    ("dread", "dreadnought"),
    ("suit", "battlesuit"),
    ("vet", "veteran"),
    ("fex", "carnifex"),
    ("t fex|tfex", "tyrannofex"),
    ("flyrant", "winged hive tyrant"),
    ("ret", "retributor"),
    ("bro", "brethren"),
    ("kroot", "kroot carnivore"),
    ("morty", "mortarion"),
    ("bobby g|gman|g man", "guilliman"),
    ("abby", "abaddon"),
    ("repex", "repulsor executioner"),
    ("manz", "meganobz"),
    ("bgv", "bladeguard veteran"),
    ("jpi", "assault intercessor jump pack"),
    ("dc", "death company"),
    ("dwk", "deathwing knight"),
    ("icc", "inner circle companion"),
    ("dda", "doomsday ark"),
    ("pbc", "plagueburst crawler"),
    ("guo", "great unclean one"),
    ("dp|demon prince", "daemon prince"),
    ("ndk", "nemesi dreadknight"),
    ("th", "thunder hammer"),
    ("s", "storm shield"),
    ("bolter", "boltgun"),
    ("bolter", "boltstorm"),
    ("flamer", "flamestorm"),
    ("la", "lascannon"),
    ("melta", "meltagun"),
    ("plasma", "plasma gun"),
    ("krak missile", "missile launcher krak"),
    ("frag missile", "missile launcher frag"),
    ("overcharge|overcharged|overcharging|supercharged|supercharging", "supercharge"),
    ("overcharged|overcharging|supercharge|supercharged|supercharging", "overcharge"),
    ("guided", "greater good"),
];

/// Players add these to a name as freely as they leave them out.
const OF_ANY_UNIT: [&str; 5] = ["the", "squad", "team", "mob", "unit"];
/// A name is whole without these.
const SPARE: [&str; 10] =
    ["of", "marine", "veteran", "battle", "tank", "gunship", "battlesuit", "swarm", "shard", "pattern"];
/// What follows one of these only tells a unit from its kin.
const BEFORE_DETAIL: [&str; 3] = ["with", "in", "on"];
/// The fewest letters that stand for a word that they begin. One more is needed for a word that they end.
const SHORTEST_PART: usize = 4;

struct Word {
    text: String,
    stem: String,
}

impl Word {
    fn all(text: &str) -> Vec<Self> {
        plain_words(text).into_iter().map(|text| Self { stem: stem(&text), text }).collect()
    }

    fn is(&self, any: &[&str]) -> bool {
        any.contains(&&*self.text)
    }

    fn only_joins(&self) -> bool {
        self.is(&BEFORE_DETAIL) || self.is(&["of", "and"])
    }

    /// Whether it tells one name from another. A number only counts the copies in a list.
    fn tells(&self) -> bool {
        !(self.is(&OF_ANY_UNIT) || self.is(&SPARE) || self.only_joins() || self.text.parse::<u32>().is_ok())
    }

    fn is_made_of(&self, first: &Self, second: &Self) -> bool {
        self.stem.strip_prefix(&first.text).is_some_and(|rest| rest.trim_start_matches('s') == second.stem)
    }

    fn is_part_of(&self, whole: &Self) -> bool {
        (self.text.len() >= SHORTEST_PART && whole.text.starts_with(&self.text))
            || (self.stem.len() > SHORTEST_PART && whole.stem.ends_with(&self.stem))
    }
}

/// A name, made ready to be compared.
pub(crate) struct Title {
    words: Vec<Word>,
    /// How many of the words come before any detail.
    head: usize,
    /// Whether it is the name of several models.
    pub is_plural: bool,
}

impl Title {
    pub fn new(name: &str) -> Self {
        let words = Word::all(name);
        let head = words.iter().position(|word| word.is(&BEFORE_DETAIL)).unwrap_or(words.len());
        let is_plural = name.split(' ').any(is_several) || words.iter().any(|it| it.is(&OF_ANY_UNIT[1..]));
        Self { words, head, is_plural }
    }

    fn telling(&self) -> impl Iterator<Item = &str> {
        self.words.iter().filter(|word| word.tells()).map(|word| &*word.stem)
    }

    fn is_within(&self, other: &Self) -> bool {
        self.telling().all(|word| other.telling().any(|its| its == word))
    }

    /// Whether they are one name, with `Squad` or without.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let [own, its] = [self, other].map(|title| title.words.iter().filter(|it| !it.is(&["squad"])));
        own.map(|word| &word.stem).eq(its.map(|word| &word.stem))
    }
}

fn is_several(word: &str) -> bool {
    is_plural(word) && !word.ends_with("us") && !word.ends_with("ss") || word.ends_with('z')
}

/// How well some words fit a name. The least is the best, and its fields are in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit {
    /// Whether some word is only a part of one in the name.
    pub is_by_part: bool,
    /// Whether they are all from its detail, as `heavy bolters` are of `Walkers with Heavy Bolters`.
    is_by_detail: bool,
    /// Whether the name has telling words that they lack.
    pub is_partial: bool,
    /// Whether it has any word that they lack, but for a `Squad` or its like.
    is_shortened: bool,
    pub is_by_nickname: bool,
    is_reordered: bool,
    /// Whether they have a `squad` or its like that the name lacks.
    has_more: bool,
}

impl Fit {
    /// Whether they are whole words of the name itself.
    pub fn is_close(self) -> bool {
        !self.is_by_part && !self.is_by_detail
    }

    /// Whether they are all of it, but for a `Squad` or a number.
    pub fn is_whole(self) -> bool {
        self.is_close() && !self.is_partial && !self.is_shortened
    }
}

/// What a player has called something.
pub(crate) struct Spoken {
    /// As it was said, and then with each nickname in it spelt out.
    readings: Vec<Vec<Word>>,
    pub is_plural: bool,
}

impl Spoken {
    pub fn new(text: &str) -> Self {
        let spaced = format!(" {} ", plain_words(text).join(" "));
        let mut readings = vec![Word::all(text)];
        for (nicknames, meaning) in NICKNAMES {
            let said = nicknames.split('|').map(|it| format!(" {it} ")).find(|it| spaced.contains(it));
            readings.extend(said.map(|it| Word::all(&spaced.replacen(&it, &format!(" {meaning} "), 1))));
        }
        // Such a word belongs to the sentence, unless it has the name on both sides.
        let ends = |words: &[Word]| words.first().into_iter().chain(words.last()).any(Word::only_joins);
        let is_a_name = !text.contains(['>', '→', '+', '@', '[']);
        readings.retain(|words| {
            is_a_name && !ends(words) && words.first().is_some_and(|it| !it.is(&OF_ANY_UNIT[1..]))
        });
        Self { readings, is_plural: text.split(' ').any(is_several) }
    }

    /// For each reading, letters that any name which fits it whole must have, after the first of a word.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.readings.iter().flatten().filter_map(|word| word.stem.get(1..)).filter(|mark| mark.len() > 1)
    }

    /// `None` unless the `title` has all its words.
    pub fn fit(&self, title: &Title) -> Option<Fit> {
        let fits = self.readings.iter().enumerate();
        fits.filter_map(|(at, words)| Some(Fit { is_by_nickname: at > 0, ..fit(words, title)? })).min()
    }

    /// Of the `items` that fit equally well, the plain one, or else all that may be meant.
    pub fn plainest<'t, T>(&self, mut items: Vec<T>, title: impl Fn(&T) -> &'t Title) -> Vec<T> {
        let keep_plain = |items: &mut Vec<T>| {
            let titles: Vec<_> = items.iter().map(&title).collect();
            prefer(items, |it| titles.iter().all(|other| title(it).is_within(other)))
        };
        if !keep_plain(&mut items) && prefer(&mut items, |it| self.is_plural && title(it).is_plural) {
            keep_plain(&mut items);
        }
        items
    }

    /// Those of the `names` that it most likely means.
    pub fn among<T>(&self, names: impl IntoIterator<Item = (T, impl AsRef<str>)>) -> Vec<T> {
        let titles = names.into_iter().map(|(item, name)| (item, Title::new(name.as_ref())));
        let fitting = titles.filter_map(|(item, title)| Some((item, (self.fit(&title)?, title))));
        let (items, fitting): (Vec<_>, Vec<_>) = fitting.unzip();
        let best = fitting.iter().map(|(fit, _)| *fit).min();
        let places = (0..fitting.len()).filter(|&at| Some(fitting[at].0) == best).collect();
        let places = self.plainest(places, |&at| &fitting[at].1);
        items.into_iter().enumerate().filter(|(at, _)| places.contains(at)).map(|(_, item)| item).collect()
    }
}

/// Keeps only those that pass, if any do, and says whether any did.
pub(crate) fn prefer<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) -> bool {
    let is_any = items.iter().any(&passes);
    if is_any {
        items.retain(passes);
    }
    is_any
}

fn fit(mut said: &[Word], Title { words, head, .. }: &Title) -> Option<Fit> {
    // A bit for each word of the name that has been said.
    let (mut used, mut is_by_part, mut has_more, mut is_reordered) = (0_u64, false, false, false);
    let words = &words[..words.len().min(u64::BITS as usize - 1)];
    while let [word, rest @ ..] = said {
        let find =
            |test: &dyn Fn(usize) -> bool| (0..words.len()).find(|&at| used >> at & 1 == 0 && test(at));
        let before = used;
        said = rest;
        if let Some(at) = find(&|at| rest.first().is_some_and(|next| words[at].is_made_of(word, next))) {
            (used, said) = (used | 1 << at, &rest[1..]);
        } else if let Some(at) = find(&|at| words[at].stem == word.stem) {
            used |= 1 << at;
        } else if let Some(at) =
            find(&|at| words.get(at + 1).is_some_and(|it| word.is_made_of(&words[at], it)))
        {
            used |= 3 << at;
        } else if word.is(&OF_ANY_UNIT) || (word.is(&["marine"]) && used > 0) {
            has_more = true;
        } else {
            (used, is_by_part) = (used | 1 << find(&|at| word.tells() && word.is_part_of(&words[at]))?, true);
        }
        is_reordered |= used != before && used - before < before;
    }
    let telling = || (0..words.len()).filter(|&at| words[at].tells());
    let first = telling().find(|at| used >> at & 1 == 1)?;
    let is_partial = telling().any(|at| used >> at & 1 == 0);
    let is_shortened = (0..words.len()).any(|at| used >> at & 1 == 0 && words[at].is(&SPARE));
    let is_by_detail = first >= *head;
    Some(Fit {
        is_by_part,
        is_by_detail,
        is_partial,
        is_shortened: is_shortened && !is_partial,
        is_by_nickname: false,
        is_reordered,
        has_more,
    })
}

#[cfg(test)]
mod tests {
    use super::Spoken;

    const NAMES: [&str; 12] = [
        "Mistblaster Squad",
        "Mistblaster Squad with Heavy Pikes",
        "Mistflayers",
        "Orla the Grey",
        "Fen Berzerkers",
        "Bog Dreadnought",
        "Marsh Dog Hunter",
        "Reed Destroyers",
        "Reed Lord",
        "Captain in Reed Armour",
        "Fog Lancer",
        "Moor Lancer",
    ];

    fn meant(words: &str) -> Vec<&'static str> {
        Spoken::new(words).among(NAMES.map(|name| (name, name)))
    }

    #[test]
    fn short_names_plurals_and_nicknames_find_the_plain_name() {
        let cases = [
            ("mistblasters", 0),
            ("Mist Blaster squad", 0),
            ("mistblasters with heavy pikes", 1),
            ("the orla", 3),
            ("zerks", 4),
            ("bog dread", 5),
            ("marshdogs", 6),
            ("reeds", 7),
            ("reed captain", 9),
            ("flayers", 2),
        ];
        for (words, at) in cases {
            assert_eq!(meant(words), [NAMES[at]], "{words}");
        }
    }

    #[test]
    fn two_likely_meanings_are_both_given_and_a_stray_word_fits_nothing() {
        assert_eq!(meant("lancer"), ["Fog Lancer", "Moor Lancer"]);
        for words in ["squad", "the", "fog lancer in", "mistblasters with orla", "mistblister", "lancer 3"] {
            assert_eq!(meant(words), [""; 0], "{words}");
        }
    }
}
