//! The lines under a unit, as a tree of items whose counts are totals.

use super::paste::{Bullet, Line};
use super::phrase::{before_remark, counted, each_with, numbered, pieces, priced};
use super::words::{self, Label};
use crate::import::list::listed::{Item, ItemKind, ListedUnit};
use crate::import::store::key;

/// A model, an option of its own, and what that holds. Anything deeper is put at this depth.
const DEEPEST: usize = 3;

/// An item, with what its line shows of its kind.
pub(super) struct Entry {
    pub name: String,
    pub count: Option<u32>,
    pub line: usize,
    pub form: Form,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Bulleted(Bullet),
    /// Before a colon, with no count.
    Labelled,
    /// One of several on a line.
    InLine,
    /// On the unit's own line, or after `Weapons:`.
    OfUnit,
    /// With points of its own.
    Priced,
}

impl Form {
    /// Whether it starts a line, as a model does.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Bulleted(_) | Self::Labelled)
    }
}

impl Entry {
    pub fn into_item(self, is_model: bool, items: Vec<Item>) -> Item {
        let kind = match self.form {
            _ if is_model => ItemKind::Model,
            Form::Labelled => ItemKind::Choice,
            Form::OfUnit => ItemKind::OfUnit,
            Form::Priced => ItemKind::Priced,
            Form::Bulleted(_) | Form::InLine => ItemKind::Wargear,
        };
        let (count, is_counted) = (self.count.unwrap_or(1), self.count.is_some());
        Item { name: self.name, count, is_counted, kind, items, line: self.line }
    }
}

/// Gathers one unit's entries.
#[derive(Default)]
pub(super) struct Tree {
    pub entries: Vec<Entry>,
    /// The indentation of the last entry at each depth.
    indents: Vec<usize>,
    /// After `5 with`: the depth of that wargear, the line's indentation, and the 5.
    group: Option<(usize, usize, u32)>,
}

impl Tree {
    /// Wargear with commas between, for the whole unit.
    pub fn add_wargear(&mut self, text: &str, line: usize, unit: &mut ListedUnit) {
        for entry in wargear(without_remark(text), 1, line, unit) {
            let form = if entry.form == Form::InLine { Form::OfUnit } else { entry.form };
            self.entries.push(Entry { form, ..entry });
        }
    }

    pub fn add(&mut self, line: &Line, unit: &mut ListedUnit) {
        let text = without_remark(&line.text);
        if let Some((models, _)) = each_with(text) {
            let depth = self.indents.len().min(1);
            self.group = Some((depth, line.indent, models));
            return self.at(depth).extend(wargear(text, 1, line.number, unit));
        }
        if let Some((depth, indent, models)) = self.group.take()
            && (line.indent > indent || line.indent == indent && counted(text).0.is_none())
        {
            self.group = Some((depth, indent, models));
            return self.at(depth).extend(wargear(text, models, line.number, unit));
        }
        let depth = self.depth(line);
        let entries = entries(text, line, unit);
        if entries.iter().any(|entry| entry.form.is_line()) {
            self.indents.truncate(depth);
            self.indents.push(line.indent);
        }
        self.at(depth).extend(entries);
    }

    fn depth(&self, line: &Line) -> usize {
        let depth = match line.bullet {
            Bullet::Dots(dots) => dots - 1,
            Bullet::Hollow => 1,
            // It goes on from the line above.
            Bullet::None => self.indents.len().saturating_sub(1),
            // One space more is a slip of the hand.
            Bullet::Solid => self.indents.iter().take_while(|&&indent| indent + 1 < line.indent).count(),
        };
        depth.min(self.indents.len()).min(DEEPEST)
    }

    fn at(&mut self, depth: usize) -> &mut Vec<Entry> {
        let mut entries = &mut self.entries;
        for _ in 0..depth {
            let Some(last) = entries.len().checked_sub(1) else { break };
            entries = &mut entries[last].entries;
        }
        entries
    }
}

/// One line's entries: a model and its wargear, a single item, or several.
fn entries(text: &str, line: &Line, unit: &mut ListedUnit) -> Vec<Entry> {
    let form = Form::Bulleted(line.bullet);
    let holder =
        |name: &str, count, entries| Entry { name: name.into(), count, line: line.number, form, entries };
    if let Some((head, held)) = text.split_once(':').filter(|(head, _)| pieces(head).len() == 1) {
        let (count, name) = counted(priced(head).map_or(head.trim(), |price| price.before));
        let is_dotted = matches!(line.bullet, Bullet::Dots(_));
        let each = if is_dotted { 1 } else { count.unwrap_or(1) };
        let form = if is_dotted || count.is_some() { form } else { Form::Labelled };
        return vec![Entry { form, ..holder(name, count, wargear(held, each, line.number, unit)) }];
    }
    if let Some((models, rest)) = numbered(text).filter(|_| counted(text).0.is_none())
        && let Some((name, held)) = model_and_wargear(rest, &unit.name)
    {
        return vec![holder(name, Some(models), wargear(held, models, line.number, unit))];
    }
    let mut entries = wargear(text, 1, line.number, unit);
    if let [only] = &mut entries[..]
        && only.form == Form::InLine
        && !text.starts_with('➤')
    {
        only.form = form;
    }
    entries
}

/// WarOrgan's `Walkers with Fog rifle`. A weapon's name may say `with` too, and so may the unit's.
fn model_and_wargear<'a>(text: &'a str, unit: &str) -> Option<(&'a str, &'a str)> {
    let after_with =
        |text: &str| text.split(' ').skip_while(|word| !word.eq_ignore_ascii_case("with")).nth(1).map(key);
    let is_in_name = after_with(unit) == after_with(text);
    let mut places = text.match_indices(" with ").map(|(place, _)| place);
    let first = places.next()?;
    let place = places.next().filter(|_| is_in_name).unwrap_or(first);
    let held = &text[place + " with ".len()..];
    (!held.starts_with(char::is_lowercase) || held.starts_with("the ")).then(|| (&text[..place], held))
}

/// Before a count or after points, `and` is surely no part of a name.
fn commas_for_and(text: &str) -> String {
    let mut parts = text.split(" and ");
    let mut joined = parts.next().unwrap_or_default().to_string();
    for part in parts {
        joined += if part.starts_with(|c: char| c.is_ascii_digit()) || joined.ends_with(']') {
            ", "
        } else {
            " and "
        };
        joined += part;
    }
    joined
}

/// What each of some models has. The warlord's mark goes to the unit.
fn wargear(text: &str, mut models: u32, line: usize, unit: &mut ListedUnit) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let text = unglued(&commas_for_and(text));
    let (mut has_modes, mut is_for_each) = (false, models != 1);
    for mut piece in pieces(&text) {
        if let Some(group) = each_with(piece) {
            ((models, piece), is_for_each) = (group, true);
        }
        let price = priced(piece);
        let (count, name) = counted(price.as_ref().map_or(piece, |price| price.before));
        let is_mode = name.starts_with('➤');
        let name = before_remark(name.trim_start_matches(['➤', ' ']));
        // In `2 Pistols and Knife`, only the datasheet can tell how far the 2 reaches.
        let (count, name) = match numbered(name).filter(|(_, rest)| !rest.contains(" and ")) {
            Some((within, name)) => (Some(within.saturating_mul(count.unwrap_or(1))), name),
            None => (count, name),
        };
        if words::label(name) == Some(Label::Warlord) {
            unit.is_warlord = true;
        } else if !(name.is_empty()
            || is_mode && has_modes && entries.last().is_some_and(|last| last.name == name))
        {
            let form = if count.is_none() && price.is_some() { Form::Priced } else { Form::InLine };
            let count = if is_for_each { Some(count.unwrap_or(1).saturating_mul(models)) } else { count };
            entries.push(Entry { name: name.into(), count, line, form, entries: Vec::new() });
        }
        has_modes = is_mode;
    }
    entries
}

/// New Recruit can leave out the comma after `upgrade`.
fn unglued(text: &str) -> String {
    let mut parts = text.split(" upgrade");
    let mut joined = parts.next().unwrap_or_default().to_string();
    for part in parts {
        joined += if part.starts_with(char::is_uppercase) { " upgrade, " } else { " upgrade" };
        joined += part;
    }
    joined
}

/// A dash after `➤` comes before a weapon's mode, so it starts no remark.
pub(super) fn without_remark(text: &str) -> &str {
    if text.contains('➤') { text } else { before_remark(text) }
}
