//! A checksum inside what we write, which tells later that it is ours and that nobody has edited it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Format;
use crate::notation::pattern;

static MARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<!-- oddsmith ([0-9a-f]{8}) -->|\[oddsmith ([0-9a-f]{8})\]"));

/// It leaves out what git, editors and Markdown formatters change by themselves: line ends, spaces, a
/// byte-order mark, the `>` of a quotation, and the length of a table's rule.
fn checksum(text: &str) -> String {
    let mut kept = Vec::with_capacity(text.len());
    for line in text.split(['\n', '\r']) {
        for byte in line.trim_start_matches([' ', '\t', '>', '\u{feff}']).bytes() {
            let lengthens_rule = byte == b'-' && kept.last() == Some(&b'-');
            if !byte.is_ascii_whitespace() && !lengthens_rule {
                kept.push(byte);
            }
        }
    }
    format!("{:08x}", crc32fast::hash(&kept))
}

/// The checksum of `text`, in a form that HTML, SVG and Markdown do not show.
pub(super) fn comment(text: &str) -> String {
    format!("<!-- oddsmith {} -->", checksum(text))
}

/// A whole report, with its checksum at its end.
pub(super) fn add_to_report(text: &str, format: Format) -> String {
    let mark = if format == Format::Text { format!("[oddsmith {}]", checksum(text)) } else { comment(text) };
    match text.trim_end().strip_suffix("</html>") {
        Some(page) if format == Format::Html => format!("{page}{mark}{}", &text[page.len()..]),
        _ => format!("{text}\n{mark}\n"),
    }
}

pub(super) fn add_to_chart(svg: &str) -> String {
    svg.replace("</svg>", &(comment(svg) + "</svg>"))
}

/// Whether the last checksum in `text` is that of all the rest. It is `None` if there is no checksum.
pub(super) fn holds(text: &str) -> Option<bool> {
    let start = text.rfind("<!-- oddsmith ").max(text.rfind("[oddsmith "))?;
    let mark = MARK.captures_at(text, start)?;
    let (place, written) = (mark.get(0)?.range(), mark.get(1).or(mark.get(2))?.as_str());
    Some(checksum(&[&text[..place.start], &text[place.end..]].concat()) == written)
}
