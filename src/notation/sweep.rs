//! Braces that list choices for a place in a question: `S{4, 8}`, `T{6..12}`.

use super::cursor::Cursor;
use super::english::retold::Retold;
use super::lex::{is_space, signed, trim, whole};
use super::scan::{split_at_char, split_at_words, split_once, unquoted};
use super::{AnyUnit, Catalog, Notes};
use crate::error::{Result, beyond, within};

/// More would make a table that nobody could read.
const MOST_COMBINATIONS: u64 = 10_000;
/// On either side of the braces in a name.
const MOST_WORDS: usize = 8;

/// A pair of braces, with what it holds.
struct Braces<'a> {
    start: usize,
    text: &'a str,
}

/// The choices of each pair of braces, with the stat that they are for: `S4`, `S8`.
pub(crate) type Axes = Vec<Vec<String>>;

impl<'a> Braces<'a> {
    /// The outermost pairs that list choices, and are not a die's faces.
    fn all(line: &'a str) -> Vec<Self> {
        let (mut all, mut open) = (Vec::new(), Vec::new());
        for (at, c) in unquoted(line).filter(|&(_, c)| c == '{' || c == '}') {
            if c == '{' {
                open.push(at);
            } else if let Some(start) = open.pop().filter(|_| open.is_empty()) {
                all.push(Self { start, text: &line[start..=at] });
            }
        }
        let is_faces = |braces: &Self| {
            let before_d = line[..braces.start].strip_suffix(['d', 'D']);
            before_d.is_some_and(|before| !before.ends_with(char::is_alphabetic))
                && !braces.text.contains("..")
        };
        all.retain(|braces| (braces.text.contains(',') || braces.text.contains("..")) && !is_faces(braces));
        all
    }

    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn is_in_a_name<U: AnyUnit>(&self, line: &str, catalog: &Catalog<U>) -> bool {
        let is_edge = |c: char| is_space(c) || c == '[' || c == ',';
        let starts = line[..self.start].rmatch_indices(is_edge).map(|(at, edge)| at + edge.len());
        let ends = line[self.end()..].match_indices(is_edge).map(|(at, _)| self.end() + at);
        let ends: Vec<_> = ends.chain([line.len()]).take(MOST_WORDS).collect();
        let is_of_profile = split_once(&line[self.end()..], ':').is_some_and(|(between, _)| {
            !between.contains([']', '@'])
                && split_at_words(between, &["vs", "vs.", "versus", "and", "then"]).len() == 1
        });
        is_of_profile
            || starts
                .chain([0])
                .take(MOST_WORDS)
                .any(|start| ends.iter().any(|&end| catalog.knows(&line[start..end])))
    }

    /// Each with the player's words for it.
    fn choices(&self) -> Result<Vec<(String, &'a str)>> {
        let mut choices = Vec::new();
        for item in split_at_char(&self.text[1..self.text.len() - 1], |c| c == ',') {
            let number = |text| whole(signed, trim(text).trim_end_matches('+'));
            let plus = if item.ends_with('+') { "+" } else { "" };
            match item.split_once("..").and_then(|(from, to)| number(from).zip(number(to))) {
                Some((from, to)) => {
                    let all = from.abs_diff(to).saturating_add(choices.len() as u64 + 1);
                    beyond("combinations in a sweep", all, MOST_COMBINATIONS)?;
                    let steps = 0..=(to - from).abs();
                    choices.extend(
                        steps.map(|step| (format!("{}{plus}", from + step * (to - from).signum()), item)),
                    );
                }
                None => choices.push((item.into(), item)),
            }
        }
        Ok(choices)
    }

    /// A choice with the letters and signs that touch the braces.
    fn label(&self, line: &str, choice: &str) -> String {
        let is_edge = |c: char| is_space(c) || "[]{},".contains(c);
        let before = line[..self.start].rsplit(is_edge).next().unwrap_or_default();
        let after = line[self.end()..].split(is_edge).next().unwrap_or_default();
        Some(format!("{before}{choice}{after}")).filter(|label| !label.is_empty()).unwrap_or("nothing".into())
    }
}

/// The line with the first choice for each place, if it has any.
pub(super) fn first_combination(line: &str) -> Option<String> {
    let all = Braces::all(line);
    let firsts =
        all.iter().map(|braces| braces.choices().ok()?.into_iter().next()).collect::<Option<Vec<_>>>()?;
    (!all.is_empty()).then(|| combination(line, all.iter().zip(&firsts)).text)
}

fn combination<'a: 'b, 'b>(
    line: &'a str,
    picks: impl Iterator<Item = (&'b Braces<'a>, &'b (String, &'a str))>,
) -> Retold<'a> {
    let (mut retold, mut done) = (Retold::default(), 0);
    let copy = |retold: &mut Retold<'a>, text: &'a str| {
        text.split_inclusive(is_space).for_each(|word| retold.push(&(word.into(), word)));
    };
    for (braces, choice) in picks {
        copy(&mut retold, &line[done..braces.start]);
        retold.push(choice);
        done = braces.end();
    }
    copy(&mut retold, &line[done..]);
    retold
}

/// What `read` makes of each combination, the last braces changing fastest. `None` if there are no choices.
pub(crate) fn read_sweep<T, U: AnyUnit>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &str,
    catalog: &Catalog<U>,
    read: impl Fn(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<Option<(Axes, Vec<T>)>> {
    let mut all = Braces::all(line);
    all.retain(|braces| !braces.is_in_a_name(line, catalog));
    if all.is_empty() {
        return Ok(None);
    }
    let (mut choices, mut count) = (Vec::new(), 1);
    for braces in &all {
        choices.push(braces.choices()?);
        count *= choices[choices.len() - 1].len();
        beyond("combinations in a sweep", count as u64, MOST_COMBINATIONS)?;
    }
    within("matchups", count as u64, cursor.limits.matchups)?;
    let (mut results, mut of_all) = (Vec::new(), Notes::default());
    for index in 0..count {
        let mut stride = count;
        let picks = choices.iter().map(|own| {
            stride /= own.len();
            &own[index / stride % own.len()]
        });
        let retold = combination(line, all.iter().zip(picks));
        results.push(read(&cursor.retold(&retold), &mut of_all, &retold.text)?);
    }
    of_all.drop_repeats();
    notes.append(of_all);
    let labels = |(braces, own): (&Braces, &Vec<(String, &str)>)| {
        own.iter().map(|(choice, _)| braces.label(line, choice)).collect()
    };
    Ok(Some((all.iter().zip(&choices).map(labels).collect(), results)))
}
