//! The times and senders' names that a chat puts before its messages.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;

const TIME: &str = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d)*(?: ?[ap]\.? ?m\b\.?|Z| uhr)?";
const DATE: &str = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?\.?|today|yesterday|heute|gestern|hier|aujourd.hui|hoy|ayer|(?:[a-z]{3,9},? )?(?:\d{1,2}\.? [a-z]{3,9}\.?|[a-z]{3,9}\.? \d{1,2}(?:st|nd|rd|th)?)(?:,? \d{4})?";

/// A time, with any date before it or after it.
fn moment() -> String {
    format!(r"(?:(?:{DATE})(?:,? (?:(?:at|um|à|a las) )?|T))?{TIME}(?:,? (?:{DATE}))?")
}

/// Takes the stamps off the lines. A line that is nothing but a sender and a time becomes `None`.
pub(super) fn remove(lines: &[String]) -> Vec<Option<&str>> {
    static STAMP: LazyLock<Regex> = LazyLock::new(|| {
        let moment = moment();
        pattern(&format!(r"(?i)^ ?(?:\[{moment}\]|\({moment}\)|{moment}(?: [-–] | |$))"))
    });
    static SENDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ ?(?:<[^<>]{1,40}>|[^:•◦]{1,50}:)(?: |$)"));
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let moment = moment();
        pattern(&format!(r"(?i)^[^:•◦]{{0,60}}(?: [—–-] |, |  )\[?{moment}\]? *$"))
    });
    let stamps: Vec<_> = lines
        .iter()
        .map(|line| Some(line).filter(|line| may_have_a_time(line)).and_then(|it| STAMP.find(it)))
        .collect();
    let messages = lines.iter().zip(&stamps).filter_map(|(line, stamp)| Some(&line[stamp.as_ref()?.end()..]));
    let messages: Vec<_> = messages.filter(|message| !message.trim().is_empty()).collect();
    // A list's own labels look like senders, but far from every line has one.
    let senders = messages.iter().filter(|message| SENDER.is_match(message)).count();
    let has_senders = senders * 4 >= messages.len() * 3;

    let mut bare = Vec::new();
    for (line, stamp) in lines.iter().zip(stamps) {
        bare.push(match stamp.map(|stamp| &line[stamp.end()..]) {
            // Where only some lines have a stamp, an empty message is no gap in the list.
            Some(message) if message.trim().is_empty() => None,
            Some(message) => match SENDER.find(message).filter(|_| has_senders) {
                Some(sender) => Some(&message[sender.end()..]),
                None => Some(message.strip_prefix(' ').unwrap_or(message)),
            },
            None if may_have_a_time(line) && HEADING.is_match(line) => None,
            None => Some(line.as_str()),
        });
    }
    bare
}

/// Most lists have none, and need not wait for the patterns to be built.
fn may_have_a_time(line: &str) -> bool {
    line.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b':' | b'.' | b'h', b'0'..=b'9']))
}
