//! Which of a unit's items are models, as far as can be told without its datasheet.

use super::items::{Entry, Form};
use super::paste::Bullet;
use super::phrase::before_bracket;
use super::words::is_rank;
use crate::import::list::listed::{Item, ItemKind, ListedUnit};
use crate::import::store::words;
use crate::words::stem;

/// A title with more pieces than this is no count of models.
const MOST_KINDS: usize = 12;

/// How a list shows that wargear is a model's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Nested,
    /// Indentation is lost, but only a model and its first weapon have bullets.
    FirstWeaponBulleted,
    Flat,
}

pub(super) fn fill(unit: &mut ListedUnit, entries: Vec<Entry>, layout: Layout) {
    let names = UnitName::new(&unit.name);
    let entries = match layout {
        Layout::Nested => entries,
        Layout::FirstWeaponBulleted => nested_by_bullets(entries),
        Layout::Flat => nested_by_names(entries, &names),
    };
    unit.is_flat = layout != Layout::Nested;
    unit.items = items(entries, &names);
    unit.models = unit.stated_models.unwrap_or(models(&unit.items).max(1));
}

fn models(items: &[Item]) -> u32 {
    let count = |item: &Item| if item.kind == ItemKind::Model { item.count } else { models(&item.items) };
    items.iter().map(count).fold(0, u32::saturating_add)
}

/// The words that a unit's models may be called by.
struct UnitName(Vec<String>);

impl UnitName {
    fn new(name: &str) -> Self {
        Self(noun_phrase(name).into_iter().take(12).collect())
    }

    /// `Mist Walker` and `Mist Sergeant` are models of Mist Walkers, and `Walker claws` is not.
    fn is_model(&self, entry: &Entry) -> bool {
        let Some(noun) = noun_phrase(&entry.name).pop() else { return false };
        let is_same = |word: &String| are_forms_of_one_word(word, &noun);
        entry.form.is_line() && (is_rank(&noun) || self.0.iter().any(is_same))
    }
}

/// The words before `with`, `of` or a bracket.
fn noun_phrase(name: &str) -> Vec<String> {
    let goes_on = |word: &String| !["with", "w", "in", "on", "of"].contains(&&**word);
    words(before_bracket(name)).into_iter().take_while(goes_on).collect()
}

fn items(entries: Vec<Entry>, unit: &UnitName) -> Vec<Item> {
    let holds = |entry: &Entry| !entry.entries.is_empty();
    let is_dotted = |entry: &Entry| matches!(entry.form, Form::Bulleted(Bullet::Dots(_)));
    // Ironbuilt's models are the only lines with a count, no bullet and none above them.
    let has_line_of_wargear = entries.iter().any(|entry| matches!(entry.form, Form::InLine | Form::OfUnit));
    let has_bullets =
        entries.iter().any(|entry| matches!(entry.form, Form::Bulleted(bullet) if bullet != Bullet::None));
    let is_named = |entry: &Entry| {
        unit.is_model(entry) || !has_bullets && matches!(entry.form, Form::Bulleted(_)) && has_line_of_wargear
    };
    let is_surely_model = |entry: &Entry| is_named(entry) || holds(entry) && entry.count.is_some();
    let has_models = entries.iter().any(is_surely_model);
    let has_armed_models = entries.iter().any(|entry| holds(entry) && entry.count.is_some());
    let mut read = Vec::new();
    for mut entry in entries {
        let wraps_models = entry.count.is_none()
            && entry
                .entries
                .iter()
                .any(|inner| is_surely_model(inner) && (holds(inner) || inner.count.is_some()));
        let is_model = match holds(&entry) || is_dotted(&entry) {
            true if entry.form == Form::Labelled => is_named(&entry) && !wraps_models,
            true => has_models && !wraps_models,
            // Beside models that have wargear, one of something with none is a token.
            false => is_named(&entry) && (!has_armed_models || entry.count > Some(1)),
        };
        let inner = std::mem::take(&mut entry.entries);
        let inner = if wraps_models { items(models_of_choice(inner), unit) } else { wargear(inner) };
        read.push(entry.into_item(is_model, inner));
    }
    read
}

/// The title of a choice of models may count them by their wargear, as in `B: 1 axe, 7 knives`.
/// BattleScribe prints no line for some of them, so the title is all that shows those.
fn models_of_choice(entries: Vec<Entry>) -> Vec<Entry> {
    let (mut lines, title): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.form.is_line());
    let is_counted = |line: &Entry| {
        matches!(line.form, Form::Bulleted(Bullet::Dots(_)))
            && title.iter().any(|piece| piece.count == line.count)
    };
    if title.len() > MOST_KINDS || !lines.iter().all(is_counted) {
        return lines;
    }
    let Some(Entry { name, form, .. }) = lines.first() else { return lines };
    let has_line = |piece: &Entry| {
        let is_piece = |held: &Entry| words(&held.name).ends_with(&words(&piece.name));
        lines.iter().any(|line| line.count == piece.count || line.entries.iter().any(is_piece))
    };
    let model = |piece: Entry| Entry {
        name: name.clone(),
        count: piece.count,
        line: piece.line,
        form: *form,
        entries: vec![piece],
    };
    let unlisted: Vec<_> =
        title.into_iter().filter(|piece| piece.count.is_some() && !has_line(piece)).map(model).collect();
    lines.extend(unlisted);
    lines
}

fn wargear(entries: Vec<Entry>) -> Vec<Item> {
    let item = |mut entry: Entry| {
        let inner = wargear(std::mem::take(&mut entry.entries));
        entry.into_item(false, inner)
    };
    entries.into_iter().map(item).collect()
}

/// From the end, each run of weapons has a bullet on its first, and the bullet before that is their model.
fn nested_by_bullets(mut entries: Vec<Entry>) -> Vec<Entry> {
    let is_bulleted = |entry: &Entry| entry.form == Form::Bulleted(Bullet::Solid);
    let mut nested = Vec::new();
    while !entries.is_empty() {
        let mut weapons = entries.split_off(entries.iter().rposition(is_bulleted).unwrap_or(0));
        match entries.pop_if(|entry| is_bulleted(entry)) {
            Some(model) => nested.push(Entry { entries: weapons, ..model }),
            None => nested.extend(weapons.drain(..).rev()),
        }
    }
    nested.reverse();
    nested
}

/// Each model takes what follows it. In a squad, the first line is a model whatever its name.
fn nested_by_names(entries: Vec<Entry>, unit: &UnitName) -> Vec<Entry> {
    let is_model = |entry: &Entry| unit.is_model(entry);
    if !entries.iter().any(is_model)
        || entries.iter().all(|entry| entry.form != Form::Bulleted(Bullet::Solid))
    {
        return entries;
    }
    let starts_with_token = entries.get(1).is_some_and(is_model) && !is_model(&entries[0]);
    let mut nested: Vec<Entry> = Vec::new();
    for entry in entries {
        let is_second = starts_with_token && nested.len() == 1;
        match nested.last_mut() {
            Some(model)
                if !is_second
                    && matches!(model.form, Form::Bulleted(_))
                    && (!is_model(&entry) || recurs(model, &entry)) =>
            {
                model.entries.push(entry)
            }
            _ => nested.push(entry),
        }
    }
    nested
}

/// New Recruit repeats a model's name after its wargear.
fn recurs(model: &Entry, entry: &Entry) -> bool {
    // There, the count of one is not written.
    let count = model.count.filter(|&count| count > 1);
    model.name == entry.name && model.count.is_some() && entry.count == count && !model.entries.is_empty()
}

/// `Boy` and `Boyz`, `Legionary` and `Legionaries`, `Troop` and `Trooper`.
fn are_forms_of_one_word(one: &str, other: &str) -> bool {
    let root = |word: &str| stem(word.strip_suffix("er").unwrap_or(word)).to_string();
    root(one) == root(other)
}
