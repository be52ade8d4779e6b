//! Finding the markers and the `odds` blocks in a Markdown document.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

use super::replaceable::is_replaceable;
use crate::error::{Diagnostic, Error, Span};
use crate::notation::pattern;

/// Every kind of space, with the invisible characters that come along with pasted text.
const SPACES: &str = r"[\s\x85\xa0\xad\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff]*";

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!("(?i)<!--{SPACES}(?:(/{SPACES}odds{SPACES}-->)|odds{SPACES}:{SPACES})"))
});
static COMMENT_END: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{SPACES}-->")));
static HTML_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)<(/?)(?:pre|code)[\s>]"));

pub(super) struct Marker {
    /// The whole opening comment.
    pub opening: Span,
    /// What follows `odds:` in it.
    pub request: Span,
    /// The bytes between the two comments.
    pub between: Range<usize>,
    /// Where the closing comment ends.
    pub end: usize,
}

#[derive(Default)]
pub(super) struct Scan {
    pub markers: Vec<Marker>,
    /// The lines of every `odds` block.
    pub definitions: Vec<Span>,
    /// The bytes of those blocks, and of each marker's question, even if it is never closed.
    pub notation: Vec<Range<usize>>,
    pub warnings: Vec<Diagnostic>,
    pub errors: Vec<Diagnostic>,
}

/// The parts of a document that matter here, each in order.
#[derive(Default)]
struct Layout {
    code: Vec<Range<usize>>,
    tables: Vec<Range<usize>>,
    definitions: Vec<Range<usize>>,
}

fn covers(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.start <= at)
}

fn layout(text: &str) -> Layout {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let (mut layout, offset) = (Layout::default(), text.len() - body.len());
    // The parser closes no fence at a lone carriage return.
    let body = body.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let (mut in_odds, mut html_code) = (false, None);
    for (event, range) in
        Parser::new_ext(&body, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES).into_offset_iter()
    {
        let range = range.start + offset..range.end + offset;
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                in_odds = matches!(kind, CodeBlockKind::Fenced(info) if info.split_whitespace().next().is_some_and(|name| name.eq_ignore_ascii_case("odds")));
                layout.code.push(range);
            }
            Event::End(TagEnd::CodeBlock) => in_odds = false,
            Event::Text(_) if in_odds => layout.definitions.push(range),
            Event::Code(_) => layout.code.push(range),
            Event::Start(Tag::Table(_)) => layout.tables.push(range),
            Event::Html(_) | Event::InlineHtml(_) => {
                for tag in HTML_CODE.captures_iter(&text[range.clone()]) {
                    let at = range.start + tag.get(0).map_or(0, |whole| whole.start());
                    if tag[1].is_empty() {
                        html_code.get_or_insert(at);
                    } else if let Some(start) = html_code.take() {
                        layout.code.truncate(layout.code.partition_point(|code| code.start < start));
                        layout.code.push(start..at);
                    }
                }
            }
            _ => {}
        }
    }
    layout
}

pub(super) fn scan(document: &Span) -> Scan {
    let text = document.text();
    let (layout, place) = (layout(text), |range: Range<usize>| document.locate(&text[range]));
    let definitions = layout
        .definitions
        .iter()
        .flat_map(|range| place(range.clone()).lines().collect::<Vec<_>>())
        .collect();
    let (mut scan, mut errors) =
        (Scan { definitions, notation: layout.definitions.clone(), ..Scan::default() }, Vec::new());
    let mut fail = |at: &Span, message: &str, help: &str| {
        errors.extend(Error::invalid(message).at(at).help(help).into_diagnostics())
    };
    let (mut open, mut resume): (Option<Marker>, _) = (None, 0);
    let unclosed = ("this marker is never closed", "put `<!-- /odds -->` after it");

    for found in COMMENT.captures_iter(text) {
        let Some(range) = found.get(0).map(|whole| whole.range()).filter(|range| range.start >= resume)
        else {
            continue;
        };
        if covers(&layout.code, range.start) || text[..range.start].ends_with('\\') {
            continue;
        }
        match (found.get(1), open.take()) {
            (Some(_), Some(marker))
                if !is_replaceable(&text[marker.end..range.start], marker.request.text()) =>
            {
                let line = place(range).line_number();
                let help = format!(
                    "the text from here to the `<!-- /odds -->` on line {line} would be lost: move what is \
                     yours outside the markers and delete the rest, or put a `<!-- /odds -->` after this \
                     marker and check the spelling of the next"
                );
                fail(&marker.opening, "this marker is never closed, or holds text of your own", &help)
            }
            (Some(_), Some(marker)) => {
                scan.markers.push(Marker { between: marker.end..range.start, end: range.end, ..marker })
            }
            (Some(_), None) => {
                fail(&place(range), "this closes no marker", "put `<!-- odds: a question -->` before it")
            }
            (None, earlier) => {
                earlier.iter().for_each(|marker| fail(&marker.opening, unclosed.0, unclosed.1));
                let Some(end) = COMMENT_END.find_at(text, range.end) else {
                    fail(&place(range), "this comment never ends", "put `-->` after the question");
                    break;
                };
                resume = end.end();
                let (opening, request) = (place(range.start..resume), place(range.end..end.start()));
                if covers(&layout.tables, range.start) && request.text().replace("\\|", "").contains('|') {
                    let warning =
                        Diagnostic::warning("in a table, GitHub ends the cell at this marker's `|`");
                    scan.warnings.push(warning.with_help("write `\\|` in its place").or_at(&opening));
                }
                scan.notation.push(request.range.clone());
                open = Some(Marker { opening, request, between: resume..resume, end: resume });
            }
        }
    }
    open.iter().for_each(|marker| fail(&marker.opening, unclosed.0, unclosed.1));
    Scan { errors, ..scan }
}
