//! What a line is, as far as the line alone can tell.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::paste::{Bullet, Line};
use super::phrase::{before_bracket, before_remark, counted, each_with, priced, total};
use super::words::{self, Label};
use crate::notation::pattern;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Rule,
    /// Names the program that wrote the list.
    Footer,
    /// `++ Army Roster (faction) [1,990pts] ++`.
    Roster,
    Section,
    Allies,
    AttachedUnit,
    /// `A and B (3 Detachment Points)`.
    Detachments(&'a str),
    Labelled(Label, &'a str),
    /// A unit, or a title.
    Priced(UnitLine<'a>),
    Item,
    Plain,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct UnitLine<'a> {
    pub name: &'a str,
    pub models: Option<u32>,
    pub points: u32,
    pub is_warlord: bool,
    /// What follows a colon.
    pub wargear: &'a str,
    pub has_remark: bool,
}

pub(super) fn kind(line: &Line) -> Kind<'_> {
    static FOOTER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:export\S*|created|built|generated|made) (?:with|mit|avec|con|by|from) |^https?:\S+$",
        )
    });
    static DETACHMENTS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i) ?[(\[]\d+ ?(?:DP|detachment points?|kontingents?punkte?|p\w+ de d\S+)[)\]]")
    });
    let text = line.text.trim_matches(['+', '#', '=', '-', '─', '━', '═', '—', ' ']);
    if !text.contains(char::is_alphanumeric) {
        return Kind::Rule;
    }
    if let Some((label, value)) = labelled(text) {
        return Kind::Labelled(label, value);
    }
    if line.bullet != Bullet::None {
        let is_warlord = text.starts_with("Warlord ") && priced(text).is_none();
        return if is_warlord { Kind::Labelled(Label::Warlord, "") } else { Kind::Item };
    }
    let name = before_bracket(before_remark(text));
    let is_decorated = line.text.starts_with(['#', '+', '─', '=']) || line.text.starts_with("--");
    if FOOTER.is_match(text) {
        Kind::Footer
    } else if let Some(points) = DETACHMENTS.find_iter(text).last() {
        Kind::Detachments(&text[..points.start()])
    } else if name.trim_end_matches(['+', ' ']).eq_ignore_ascii_case("army roster") {
        Kind::Roster
    } else if name.eq_ignore_ascii_case("configuration") || text.starts_with("& ") {
        Kind::Labelled(Label::Other, "")
    } else if words::is_size(name) && name != text {
        Kind::Labelled(Label::Size, text)
    } else if words::is_disposition(name) && name == text {
        Kind::Labelled(Label::Disposition, text)
    } else if words::is_attached_unit(name) {
        Kind::AttachedUnit
    } else if words::is_allies(name) {
        Kind::Allies
    } else if words::is_section(name) || is_decorated && !text.contains(':') {
        Kind::Section
    } else if let Some(unit) = unit_line(text).filter(|_| !is_decorated) {
        Kind::Priced(unit)
    } else if text.contains('/') && total(text).is_some() {
        Kind::Labelled(Label::Total, text)
    } else if counted(text).0.is_some()
        || each_with(text).is_some()
        || text.starts_with('➤')
        || has_lost_its_bullet(line)
    {
        Kind::Item
    } else if text == text.to_uppercase() && !text.contains(|c: char| !c.is_alphabetic() && c != ' ') {
        Kind::Section
    } else {
        Kind::Plain
    }
}

/// `5 Mist Walkers with Fog rifle` or `Mantle (+10 pts)`, straight under another line.
fn has_lost_its_bullet(line: &Line) -> bool {
    static MODELS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+ [A-Z].* with (?:the )?[A-Z\d]"));
    !line.follows_gap && (MODELS.is_match(&line.text) || priced(&line.text).is_some_and(|it| it.is_extra))
}

fn labelled(text: &str) -> Option<(Label, &str)> {
    static WITHOUT_COLON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(leading|supporting|attached to) ([^:]*)$"));
    if let Some(found) = WITHOUT_COLON.captures(text) {
        return Some((words::label(&found[1])?, found.get(2)?.as_str()));
    }
    match text.split_once(':') {
        Some((label, value)) => Some((words::label(label)?, value.trim())),
        None => match words::label(before_remark(text))? {
            label @ (Label::Warlord | Label::Other) => Some((label, "")),
            _ => None,
        },
    }
}

pub(super) fn unit_line(text: &str) -> Option<UnitLine<'_>> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z]+\d+ ?: ?"));
    static WARLORD: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i) ?(?:\[warlord\]|\(warlord\)|· warlord)"));
    let price = priced(text).filter(|price| !price.is_extra && !price.before.contains(" # "))?;
    let name = &price.before[NUMBER.find(price.before).map_or(0, |number| number.end())..];
    let name = WARLORD.find(name).map_or(name, |mark| &name[..mark.start()]);
    let (models, name) = counted(name);
    let wargear = price.after.strip_prefix(':').map(str::trim);
    let has_remark = wargear.is_none() && !WARLORD.replace(price.after, "").is_empty();
    let (points, is_warlord) = (price.points, WARLORD.is_match(text));
    Some(UnitLine { name, models, points, is_warlord, wargear: wargear.unwrap_or_default(), has_remark })
}
