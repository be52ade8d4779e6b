//! Rows of a datasheet, where a column's place says which stat it is.

use nom::character::complete::{char, one_of};
use nom::combinator::opt;

use super::Place;
use super::condition::phase;
use super::effect_list::Listed;
use super::profile::Profile;
use super::stats::{
    AP, ATTACKS, BALLISTIC_SKILL, DAMAGE, INVULNERABLE, RANGE, SAVE, STRENGTH, TOUGHNESS, WEAPON_SKILL,
    WOUNDS,
};
use crate::error::Result;
use crate::notation::Reader;
use crate::notation::lex::{inch_mark, is_any, is_space, number, roll, through, trim, whole};
use crate::notation::scan::{name, split_at_char};
use crate::notation::stats::Stats;
use crate::systems::wh40k::{Effect, Model, Phase, RollNeeded, Rule, Weapon};
use crate::systems::{Name, is_dash};

/// A row cut into its name, six columns, and whatever follows those.
pub(super) struct Row<'a> {
    name: String,
    columns: [&'a str; 6],
    rest: &'a str,
    lists: Vec<&'a str>,
}

fn is_blank(column: &str) -> bool {
    column.chars().all(is_dash) || column.eq_ignore_ascii_case("N/A")
}

fn is_distance(column: &str) -> bool {
    is_blank(column)
        || is_any(column, &["Melee"])
        || whole((number, opt(char('+')), opt(inch_mark), opt(char('+'))), column).is_some()
}

fn is_value(column: &str) -> bool {
    let is_amount = column.chars().all(|c| c.is_ascii_digit() || is_dash(c) || "dD+* ".contains(c));
    is_blank(column) || (is_amount && column.contains(|c: char| c.is_ascii_digit() || c == '*'))
}

/// Whether `text` is the row of column titles above a datasheet's rows.
pub(super) fn is_header(text: &str) -> bool {
    let words = crate::systems::fold(text);
    ["a bs s ap d", "a ws s ap d", "m t sv w ld oc"].iter().any(|titles| words.contains(titles))
}

/// The words of `text`, with `D6 + 1` as one.
fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    for word in split_at_char(text, is_space).into_iter().filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(last) if word == "+" || last.ends_with(" +") => *last = through(text, last, word),
            _ => words.push(word),
        }
    }
    words
}

impl<'a> Row<'a> {
    /// `None` if `text` does not have the shape of a row.
    pub fn cut(reader: &Reader, text: &'a str) -> Option<Self> {
        let parts = reader.brackets(text).ok()?;
        let words: Vec<_> = parts.plain.iter().flat_map(|stretch| words(stretch)).collect();
        let fits =
            |columns: &[&str]| is_distance(columns[0]) && columns[1..].iter().all(|column| is_value(column));
        // A name may end in a number or a dash, so a column that is marked as a distance is trusted first.
        let is_marked = |columns: &[&str]| fits(columns) && !is_value(columns[0]);
        let start = words.windows(6).position(is_marked).or_else(|| words.windows(6).position(fits))?;
        let columns: [&str; 6] = words[start..start + 6].try_into().ok()?;
        let last = parts
            .plain
            .iter()
            .find(|stretch| stretch.as_bytes().as_ptr_range().contains(&columns[5].as_ptr()))?;
        let rest = trim(&through(text, columns[5], last)[columns[5].len()..]);
        (rest.split(is_space).all(|word| word.is_empty() || !word.contains('@'))).then(|| Self {
            name: words[..start].join(" "),
            columns,
            rest,
            lists: parts.lists,
        })
    }

    /// The fifth column is a model's Leadership or a weapon's AP.
    fn is_model(&self) -> bool {
        self.columns[4].ends_with('+')
            || whole(number, self.columns[4]).is_some_and(|leadership| leadership >= 7)
            || self.rest.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Datasheets mark the profiles of one weapon with an arrow, and name them `Weapon - mode`.
    pub fn weapon_of_mode(&self) -> Option<Name> {
        let name = self.name.strip_prefix('➤')?;
        Some(Name::new(
            name.split(is_space)
                .take_while(|word| word.is_empty() || !is_blank(word))
                .collect::<Vec<_>>()
                .join(" ")
                .as_str(),
        ))
    }
}

impl Reader<'_> {
    pub(super) fn row(&mut self, row: &Row) -> Result<Profile> {
        let name = Some(name(trim(row.name.trim_start_matches('➤').trim_end_matches(':'))))
            .filter(|name| !name.key().is_empty());
        if row.columns[3].ends_with('+') && !row.columns[2].ends_with('+') && row.columns[5].ends_with('+') {
            return Err(self
                .error(row.columns[2], "this row has no Save")
                .help("write `7+` before this column if the model has none"));
        }
        if row.is_model() {
            let listed = self.effects(&row.lists, Place::Model, true)?;
            let [_, toughness, save, wounds, ..] = row.columns;
            return self.model_columns(name, [toughness, save, wounds, row.rest], listed).map(Profile::Model);
        }
        let listed = self.effects(&[&row.lists[..], &[row.rest]].concat(), Place::Weapon, true)?;
        let phase = if is_any(row.columns[0], &["Melee"]) { Phase::Melee } else { Phase::Shooting };
        self.weapon_columns(name, phase, row.columns, listed).map(Profile::Weapon)
    }

    /// From Range, A, skill, S, AP and D. Here `D3` is a roll.
    pub fn weapon_columns(
        &mut self,
        name: Option<Name>,
        phase: Phase,
        columns: [&str; 6],
        listed: Listed,
    ) -> Result<Weapon> {
        let [range, attacks, skill, strength, ap, damage] = columns;
        let mut stats = Stats::default();
        let optional = [
            (&RANGE, if phase == Phase::Melee { "" } else { range }),
            (if phase == Phase::Melee { &WEAPON_SKILL } else { &BALLISTIC_SKILL }, skill),
            (&AP, ap),
        ];
        let given = optional.into_iter().filter(|(_, column)| !is_blank(column));
        for (stat, column) in
            [(&ATTACKS, attacks), (&STRENGTH, strength), (&DAMAGE, damage)].into_iter().chain(given)
        {
            stats.column(self, stat, column)?;
        }
        self.weapon(name, &stats, Listed { phase: Some(phase), ..listed }, skill)
    }

    /// From T, Sv, W and InSv.
    pub fn model_columns(
        &mut self,
        name: Option<Name>,
        columns: [&str; 4],
        mut listed: Listed,
    ) -> Result<Model> {
        let [toughness, save, wounds, invulnerable] = columns;
        let mut stats = Stats::default();
        for (stat, column) in
            [(&TOUGHNESS, toughness), (&SAVE, if is_blank(save) { "7+" } else { save }), (&WOUNDS, wounds)]
        {
            stats.column(self, stat, column)?;
        }
        let (needed, condition) =
            invulnerable.split_at(invulnerable.find(['(', '*']).unwrap_or(invulnerable.len()));
        let only = phase(condition.trim_matches(|c| "()* ".contains(c)));
        match (whole((roll, opt(one_of("+"))), needed), only) {
            _ if is_blank(invulnerable) => {}
            (Some((roll, _)), Some(phase)) => {
                let roll = RollNeeded::new(roll).map_err(|error| error.at(&self.span(needed)))?;
                listed.effects.push(Effect::from(Rule::Invulnerable(roll.get())).during(phase))
            }
            (Some(_), None) if !condition.is_empty() => {
                let help = "if it holds against shooting alone, write `[Inv 5+ against ranged]`";
                self.warn(
                    invulnerable,
                    format!("the invulnerable save `{invulnerable}` has a condition, so it is not applied"),
                    help,
                );
                self.unknown.push(format!("invulnerable save {invulnerable}"));
            }
            _ => stats.column(self, &INVULNERABLE, invulnerable)?,
        }
        self.model(name, &stats, listed, toughness)
    }
}
