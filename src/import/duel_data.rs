//! The six data files of BHaECalculator, for the duel system.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex_lite::{Captures, Regex};

use super::names::numbered;
use crate::error::{Error, ErrorKind, Limits, Result, Source, Span, decode, printable};
use crate::import::loader::{Loader, display_name, read};
use crate::notation::pattern;
use crate::systems::duel::{Bonus, Effect, Fighter, Item, ItemKind, Quantity, Stat};
use crate::systems::{Name, fold};

const ARMIES: [(&str, &str); 3] =
    [("units.txt", "Units"), ("enemies.txt", "Enemies"), ("arena.txt", "Arena")];

/// The record of `weapons.txt`, from 1, at which each weapon type starts.
const TYPE_STARTS: [usize; 8] = [1, 23, 47, 73, 93, 106, 116, 138];

const HEALING: [&str; 4] = ["heal", "physic", "recover", "fortify"];

type Meaning = fn(&Captures) -> Option<Effect>;

/// The notes that effects can express. Those without a meaning say nothing new.
static NOTES: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| {
    let effective: Meaning = |found| {
        let keywords = found[1].split(',').map(str::trim).filter(|keyword| *keyword != "all");
        Some(Effect::Effective(keywords.map(|keyword| Name::new(&capitalised(keyword))).collect()))
    };
    let share: Meaning = |found| {
        let stat = Stat::ALL.into_iter().find(|stat| format!("{stat:?}").eq_ignore_ascii_case(&found[1]))?;
        Some(Effect::Add(Bonus::Share(stat, found[2].parse().ok()?), Quantity::Mt))
    };
    let meanings: [(&str, Meaning); 6] = [
        (r"(?:wpmt ?x ?2|mt ?x ?3) (?:vs\.?|to) ([a-z]+(?:, [a-z]{3,})*)", effective),
        (r"\bmt ?\+ ?\(?(str|mag|dex|spd|lck|def|res|cha)/([1-9]\d?)\)?", share),
        ("two consecutive hits", |_| Some(Effect::Strikes(2))),
        ("prevents counterattack", |_| Some(Effect::NoCounter)),
        ("guaranteed follow[-‐-—−]up", |_| Some(Effect::FollowUp)),
        (r"noe? effect|mag[-‐-—−]based dmg", |_| None),
    ];
    meanings.map(|(text, meaning)| (pattern(&format!("(?i){text}")), meaning)).into()
});

/// A line, read a token at a time.
struct Record<'a> {
    line: &'a Span,
    tokens: std::str::SplitWhitespace<'a>,
}

impl<'a> Record<'a> {
    fn new(line: &'a Span) -> Self {
        Self { line, tokens: line.text().split_whitespace() }
    }

    fn next<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
        let token = self
            .tokens
            .next()
            .ok_or_else(|| Error::invalid(format!("the line ends before its {what}")).at(self.line))?;
        fold(token).parse().map_err(|_| {
            Error::invalid(format!("`{token}` cannot be read as the {what}")).at(&self.line.locate(token))
        })
    }

    fn name(&mut self) -> Name {
        Name::new(&printable(self.tokens.next().unwrap_or_default()))
    }

    fn item(mut self, kind: ItemKind) -> Result<Item> {
        use Quantity::{Avo, Crit, Hit, Mt, Wt};
        let mut item =
            Item { kind, name: self.name(), numbers: [0; 5], effects: Vec::new(), notes: Vec::new() };
        // `None` is the column that says whether it is magic.
        let columns: &[_] = match kind {
            ItemKind::Weapon => &[None, Some(Mt), Some(Hit), Some(Crit), Some(Wt)],
            ItemKind::Art => &[Some(Mt), Some(Hit), Some(Crit), Some(Avo), None],
            ItemKind::Gambit => &[None, Some(Mt), Some(Hit)],
        };
        for column in columns {
            match column {
                Some(quantity) => {
                    item.numbers[*quantity as usize] = self.next::<i16>(&format!("{quantity:?}"))?.into()
                }
                None => item.effects.extend(self.next::<bool>("magic flag")?.then_some(Effect::Magic)),
            }
        }
        item.effects.extend(
            (kind == ItemKind::Weapon && HEALING.contains(&item.name.key())).then_some(Effect::Heals),
        );
        let mut note = printable(&self.tokens.collect::<Vec<_>>().join(" "));
        for (pattern, meaning) in &*NOTES {
            item.effects.extend(pattern.captures(&note).and_then(|found| meaning(&found)));
            note = pattern.replace(&note, "").into();
        }
        item.notes.extend(
            Some(note.trim_matches([' ', ',', ';', '.']).into()).filter(|note: &String| !note.is_empty()),
        );
        Ok(item)
    }

    fn fighter(mut self, weapons: &[Item]) -> Result<Fighter> {
        let mut fighter = Fighter {
            name: self.name(),
            stats: [0; 9],
            effects: Vec::new(),
            items: Vec::new(),
            notes: Vec::new(),
        };
        for stat in Stat::ALL {
            fighter.stats[stat as usize] = self.next::<i32>(&format!("{stat:?}"))?.into();
        }
        let (kind, index): (usize, usize) = (self.next("weapon type")?, self.next("weapon index")?);
        let weapon = TYPE_STARTS.get(kind).and_then(|start| weapons.get((start - 1).checked_add(index)?));
        let weapon = weapon.ok_or_else(|| {
            Error::invalid(format!("there is no weapon {index} of type {kind}")).at(self.line)
        })?;
        fighter.items.push(Arc::new(weapon.clone()));
        let weight: i16 = self.next("extra weight")?;
        fighter.effects.extend((weight != 0).then(|| Effect::Add(Bonus::Flat(weight.into()), Quantity::Wt)));
        Ok(fighter)
    }
}

/// The data as a whole `.odds` file, with its question.
pub(super) fn convert(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<String> {
    let lines = |file: &str| -> Result<Vec<Span>> {
        let help = "a folder is read as duel data: weapons.txt, arts.txt, gambits.txt, units.txt, enemies.txt and arena.txt";
        let (name, bytes) =
            read_in_any_case(folder, file, limits, loader).map_err(|error| error.help(help))?;
        Ok(Source::span(Some(&name), &decode(&name, &bytes)?)
            .lines()
            .filter(|line| !line.text().trim().is_empty())
            .collect())
    };
    let mut items = Vec::new();
    for (file, kind) in
        [("weapons.txt", ItemKind::Weapon), ("arts.txt", ItemKind::Art), ("gambits.txt", ItemKind::Gambit)]
    {
        items.extend(
            lines(file)?.iter().map(|line| Record::new(line).item(kind)).collect::<Result<Vec<_>>>()?,
        );
    }
    let names = numbered(&items.iter().map(|item| item.name.clone()).collect::<Vec<_>>());
    items.iter_mut().zip(names).for_each(|(item, name)| item.name = name);

    let weapons = &items[..items.partition_point(|item| item.kind == ItemKind::Weapon)];
    let mut text = format!("system duel\n\n{}", items.iter().map(Item::block).collect::<String>());
    for (file, army) in ARMIES {
        let fighters = fighters(&lines(file)?, weapons)?;
        let names = numbered(&fighters.iter().map(|fighter| fighter.name.clone()).collect::<Vec<_>>());
        text += &format!("\narmy {army}\n");
        text.extend(
            fighters
                .into_iter()
                .zip(names)
                .map(|(fighter, name)| format!("\n{}", Fighter { name, ..fighter }.block())),
        );
    }
    text += &format!("\n{} vs {}\n", ARMIES[0].1, ARMIES[1].1);
    Ok(text)
}

/// The name that `file` was found under, and its bytes. On Windows, where the files come from, case does
/// not matter. A loader cannot list a folder, so each part is tried as `arts`, `Arts` and `ARTS`.
fn read_in_any_case(
    folder: &Path,
    file: &str,
    limits: &Limits,
    loader: &dyn Loader,
) -> Result<(String, Vec<u8>)> {
    let cases = |word: &str| [word.into(), capitalised(word), word.to_uppercase()];
    let mut first_error = None;
    for extension in cases("txt") {
        for stem in cases(file.trim_end_matches(".txt")) {
            let path = folder.join(stem).with_extension(&extension);
            match read(loader, &path, limits) {
                Err(error) if error.kind() == ErrorKind::Io => first_error.get_or_insert(error),
                found => return found.map(|bytes| (display_name(&path), bytes)),
            };
        }
    }
    Err(first_error.expect("a name was tried"))
}

/// `word` starts with an ASCII letter.
fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// A line of mostly numbers starts a fighter, and the lines after it are its crest and its ability.
fn fighters(lines: &[Span], weapons: &[Item]) -> Result<Vec<Fighter>> {
    let mut fighters: Vec<Fighter> = Vec::new();
    for line in lines {
        let is_record = line
            .text()
            .split_whitespace()
            .skip(1)
            .take(4)
            .filter(|token| fold(token).parse::<i64>().is_ok())
            .count()
            >= 3;
        let note = Name::new(&printable(line.text()));
        match fighters.last_mut() {
            Some(fighter) if !is_record => fighter
                .notes
                .extend((!note.is("no crest") && !note.is("no personal")).then(|| note.to_string())),
            _ => fighters.push(Record::new(line).fighter(weapons)?),
        }
    }
    Ok(fighters)
}
