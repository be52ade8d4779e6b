//! Keeping users' text as text.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::printable;
use crate::notation::pattern;

/// Whether Markdown, as GitHub reads it, would act on the character at `at`.
fn is_markup(text: &str, at: usize, c: char) -> bool {
    let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
    let ends_marker = after.is_empty() || after.starts_with([' ', c]);
    match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' => true,
        '-' | '+' | '=' => before.is_empty() && ends_marker,
        '.' if before
            .get(before.len().saturating_sub(3)..)
            .is_some_and(|end| end.eq_ignore_ascii_case("www")) =>
        {
            true
        }
        '.' | ')' => {
            after.starts_with(' ') && !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit())
        }
        ':' | '@' => after.starts_with(|next: char| next.is_alphanumeric() || next == '/'),
        _ => false,
    }
}

fn escaped(text: &str, by_backslash: bool) -> String {
    let text = printable(text);
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            _ if !is_markup(&text, at, c) => safe.push(c),
            _ if by_backslash => safe.extend(['\\', c]),
            _ => safe += &format!("&#{};", u32::from(c)),
        }
    }
    safe
}

pub(super) fn markdown(text: &str) -> String {
    escaped(text, true)
}

/// For a line that may be Markdown or, if it starts with a comment, raw HTML. Entities work in both.
pub(in crate::report) fn inline(text: &str) -> String {
    escaped(text, false)
}

pub(super) fn html(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).replace("&apos;", "&#39;")
}

/// The `text` as HTML or Markdown, with each web address in it as a link that shows that address.
pub(super) fn with_links(text: &str, is_html: bool) -> String {
    if is_html {
        linked(text, html, anchor)
    } else {
        linked(text, markdown, |address| format!("<{address}>"))
    }
}

/// The same, for a line that may be either.
pub(in crate::report) fn inline_with_links(text: &str) -> String {
    linked(text, inline, anchor)
}

fn anchor(address: &str) -> String {
    format!("<a href=\"{address}\">{address}</a>")
}

fn linked(text: &str, escape: fn(&str) -> String, link: fn(&str) -> String) -> String {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"https://[\w./-]*[\w/]"));
    let (mut linked, mut done) = (String::new(), 0);
    for found in ADDRESS.find_iter(text) {
        linked += &escape(&text[done..found.start()]);
        linked += &link(found.as_str());
        done = found.end();
    }
    linked + &escape(&text[done..])
}

/// A spreadsheet would take a cell that starts with one of these for a formula.
pub(super) fn spreadsheet(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// The words of `text` as part of a file's name that needs no escaping anywhere.
pub(in crate::report) fn file_stem(text: &str, longest: usize) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(longest).collect::<String>().trim_end_matches('-').into()
}
