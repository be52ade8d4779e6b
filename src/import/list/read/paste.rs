//! The lines of a list, without what a chat or a forum has put around them.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;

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

/// The lines that are not empty, or the first so many.
pub(super) fn lines(text: &str, most: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut follows_gap = true;
    for (index, raw) in text.replace("\r\n", "\n").split(['\n', '\r', '\u{2028}']).enumerate() {
        if lines.len() == most {
            break;
        }
        let plain = without_markup(raw);
        let indent = plain.len() - plain.trim_start_matches(' ').len();
        let (bullet, text) = split_bullet(plain.trim());
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_gap = text.is_empty();
        if !is_gap {
            lines.push(Line { number: index + 1, indent, bullet, text, follows_gap });
        }
        follows_gap = is_gap;
    }
    lines
}

fn without_markup(raw: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([[:punct:]]|$)"));
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let quote = r"^(?: *(?:>|&gt;))+ ?";
        let code = r"```(?:\w+ *$)?|^`|` *$|\*\*|__";
        let terminal_colour = r"\x1b\[[\d;]*m|\[\d[\d;]*m";
        let forum_colour =
            r"[\[<]/?(?:colou?r(?:=[#\w]+)?|b|i|u|code|quote)[\]>]|\[(?:[\da-f]{6}|-)\]|\|c[\da-f]{8}|\|r";
        pattern(&format!("(?i){quote}|{code}|{terminal_colour}|{forum_colour}"))
    });
    let unescaped = ESCAPE.replace_all(raw, "$1");
    let bare = MARKUP.replace_all(&unescaped, "").replace("&nbsp;", " ").replace("&amp;", "&");
    let is_unseen = |c: char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}');
    let spaced = bare.replace('\t', "    ").replace(char::is_whitespace, " ");
    spaced.replace(|c: char| c.is_control() || is_unseen(c), "")
}

fn split_bullet(text: &str) -> (Bullet, &str) {
    let undotted = text.trim_start_matches(['.', ' ']);
    if text.starts_with(". ") {
        return (Bullet::Dots(text[..text.len() - undotted.len()].matches('.').count()), undotted);
    }
    if let Some(rest) = text.strip_prefix(['◦', '○']) {
        return (Bullet::Hollow, rest);
    }
    let typed = || text.strip_prefix(['-', '*', '–', '—']).filter(|rest| rest.starts_with(' '));
    match text.strip_prefix(['•', '·', '●', '▪', '‣', '↳', '└', '├']).or_else(typed) {
        // A chat may put a bullet of its own before the list's.
        Some(rest) => match rest.trim_start().strip_prefix('◦') {
            Some(rest) => (Bullet::Hollow, rest),
            None => (Bullet::Solid, rest.trim_start_matches([' ', '•', '─'])),
        },
        None => (Bullet::None, text),
    }
}
