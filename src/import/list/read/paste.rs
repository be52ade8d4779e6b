//! The lines of a list, without what a chat, a forum or a word processor has put around them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::phrase::counted;
use super::stamps;
use crate::notation::pattern;

const QUOTE: &str = r"^(?: *(?:>|&gt;))+ ?";
const SOLID: &str = "•·●▪■◾∙⋅・⁃‣▸►▶➢◆❖↳└├";
const HOLLOW: [char; 6] = ['◦', '○', '◯', '⚬', '▫', '□'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bullet {
    None,
    Solid,
    /// Always under a model, whatever the indentation.
    Hollow,
    /// BattleScribe's, one for each level.
    Dots(usize),
}

#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    pub indent: usize,
    pub bullet: Bullet,
    pub text: String,
    pub follows_gap: bool,
}

pub(super) fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}']))
}

/// The lines that are not empty, or the first so many.
pub(super) fn lines(text: &str, most: usize) -> Vec<Line> {
    let (mut numbers, mut texts) = (Vec::new(), Vec::new());
    for (index, raw) in raw_lines(text).enumerate() {
        if texts.len() == most {
            break;
        }
        let plain = if raw.is_empty() { String::new() } else { without_markup(raw) };
        if !plain.trim().is_empty() {
            numbers.push(index + 1);
            texts.push(plain);
        }
    }
    let (mut lines, mut last, mut follows_gap) = (Vec::new(), 0, true);
    for (number, message) in numbers.into_iter().zip(stamps::remove(&texts)) {
        follows_gap |= number > last + 1;
        last = number;
        // A long list is sent in parts, and the heading of each may fall within a unit.
        let Some(message) = message else {
            follows_gap = false;
            continue;
        };
        let plain = without_emphasis(message);
        let indent = plain.len() - plain.trim_start_matches(' ').len();
        let (bullet, text) = split_bullet(plain.trim());
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_gap = text.is_empty();
        if !is_gap {
            lines.push(Line { number, indent, bullet, text, follows_gap });
        }
        follows_gap = is_gap;
    }
    lines
}

fn without_markup(raw: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([[:punct:]]|$)"));
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let code = r"```(?:\w+ *$)?|`|\*\*|__|\|\|";
        let terminal_colour = r"\x1b\[[\d;]*m|\[\d[\d;]*m";
        let forum = r"[\[<]/?(?:(?:colou?r|size|font|spoiler)(?:=[#\w]+)?|b|i|u|p|br ?/?|em|strong|pre|code|quote)[\]>]";
        let game_colour = r"\[(?:[\da-f]{6}|-)\]|\|c[\da-f]{8}|\|r";
        let edited = r" ?(?:\(edited\)|<this message was edited>) *$|&#x200b;";
        pattern(&format!("(?i){QUOTE}|{code}|{terminal_colour}|{forum}|{game_colour}|{edited}"))
    });
    let seen = raw.replace(is_invisible, "");
    let mut bare = MARKUP.replace_all(&ESCAPE.replace_all(&seen, "$1"), "").into_owned();
    for (entity, text) in [("&nbsp;", " "), ("&#39;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&amp;", "&")] {
        bare = bare.replace(entity, text);
    }
    // Players indent with blank letters where a chat drops spaces.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    bare.replace('\t', "    ").replace(is_blank, " ").replace(char::is_control, "")
}

/// Soft hyphens, joiners, marks of direction, variation selectors and tags.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' | '\u{fffc}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

/// Removes `*bold*` and `_italics_`, and a quote's mark that followed a stamp. A star that opens after a
/// name starts a remark, so it stays.
fn without_emphasis(text: &str) -> String {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(^ *(?:[^\w ] +)?|\d[x×]? |[:,•◦] ?| [(\[])[*_]+([^ *_])| [*_]+([(\[])"));
    static CLOSING: LazyLock<Regex> = LazyLock::new(|| pattern(r"([^ *_])[*_]+($|[ :,)\]])"));
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(QUOTE));
    let text = QUOTED.replace(text, "");
    if !text.contains(['*', '_']) {
        return text.into_owned();
    }
    CLOSING.replace_all(&OPENING.replace_all(&text, "$1$2$3"), "$1$2").into_owned()
}

fn split_bullet(text: &str) -> (Bullet, &str) {
    let undotted = text.trim_start_matches(['.', ' ']);
    if text.starts_with(". ") {
        return (Bullet::Dots(text[..text.len() - undotted.len()].matches('.').count()), undotted);
    }
    // A word processor's second bullet is the letter.
    if let Some(rest) = text.strip_prefix(HOLLOW).or(text.strip_prefix("o ")) {
        return (Bullet::Hollow, rest);
    }
    // Its others are in a symbol font, whose characters are private ones.
    let is_solid = |c: char| SOLID.contains(c) || ('\u{e000}'..='\u{f8ff}').contains(&c);
    let is_item = |rest: &&str| rest.starts_with(' ') || counted(rest).0.is_some();
    let typed = || text.strip_prefix(['-', '*', '–', '—', '§', 'Ø']).filter(is_item);
    match text.strip_prefix(is_solid).or_else(typed) {
        // A chat may put a bullet of its own before the list's.
        Some(rest) => match rest.trim_start().strip_prefix(HOLLOW) {
            Some(rest) => (Bullet::Hollow, rest),
            None => (Bullet::Solid, rest.trim_start_matches([' ', '•', '─'])),
        },
        None => (Bullet::None, text),
    }
}
