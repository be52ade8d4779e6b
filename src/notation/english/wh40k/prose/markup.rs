//! Turns a text into sentences, and a sentence into words that each end with one space.

use super::headings::{Word, after_heading, heading};
use crate::systems::Name;
use crate::systems::is_dash;

#[derive(Default)]
pub(super) struct Sentence {
    /// Without its markup, to be shown.
    pub text: String,
    pub words: String,
    /// How deep in a list of bullets it starts: 0 if it has none.
    pub depth: usize,
    /// Whether the name of a part of the rule came before it. That is not in its `words`.
    pub is_headed: bool,
}

/// Markup becomes a space, since it can be the only gap between two words.
fn plain(c: char) -> char {
    match c {
        '*' | '^' | '_' => ' ',
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' | '″' => '"',
        _ if is_dash(c) => '-',
        '\r' => '\n',
        _ if c.is_control() && c != '\n' => ' ',
        _ => c,
    }
}

fn bullet(word: &Word, before: &str) -> Option<usize> {
    let may_start = word.starts_line || before.is_empty() || before.ends_with([':', ']', ';']);
    match word.text {
        "■" => Some(1),
        "-" if may_start => Some(1),
        "--" if may_start => Some(2),
        _ => None,
    }
}

fn split(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for line in text.lines() {
        for (at, text) in line.split_whitespace().enumerate() {
            // A bullet may touch the first word of its line.
            match text.strip_prefix('-').filter(|rest| at == 0 && rest.starts_with(char::is_uppercase)) {
                Some(rest) => words
                    .extend([Word { text: "-", starts_line: true }, Word { text: rest, starts_line: true }]),
                None => words.push(Word { text, starts_line: at == 0 }),
            }
        }
    }
    words
}

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let text = text.chars().map(plain).collect::<String>().replace(['■', '•', '▪', '◦', '●', '▫'], " ■ ");
    // What follows explains the rule, and is no part of it.
    let lower = text.to_ascii_lowercase();
    let words = split(&text[..lower.find("designer's note").unwrap_or(text.len())]);
    let lists_parts =
        ["following", "below", "select", "choose", "pick"].iter().any(|word| lower.contains(word));
    let (mut all, mut open, mut at) = (Vec::new(), Sentence::default(), 0);
    while let Some(word) = words.get(at) {
        let may_be_headed = !open.is_headed && open.text.is_empty() || open.text.ends_with(':');
        let is_in_list = lists_parts && !(all.is_empty() && open.text.is_empty());
        if let Some(length) = heading(&words[at..], is_in_list).filter(|_| may_be_headed) {
            close(&mut open, &mut all);
            open.is_headed = true;
            at += length;
            continue;
        }
        at += 1;
        if let Some(level) = bullet(word, &open.text) {
            let lists_abilities =
                !open.text.is_empty() && words.get(at).is_some_and(|next| next.text.starts_with('['));
            if !lists_abilities {
                close(&mut open, &mut all);
                open.depth = level;
            }
            continue;
        }
        let (word, text) = (word.text, &mut open.text);
        let clings = word.starts_with([',', '.', ';', ':', ')', ']']) || matches!(word, "s" | "'s" | "'");
        if !(text.is_empty() || clings || text.ends_with(['(', '[']) || text.ends_with("non-")) {
            text.push(' ');
        }
        text.push_str(word);
        if word.ends_with('.') && !matches!(word, "e.g." | "(e.g." | "i.e." | "(i.e.") {
            close(&mut open, &mut all);
        }
    }
    close(&mut open, &mut all);
    all
}

fn close(open: &mut Sentence, all: &mut Vec<Sentence>) {
    if open.text.is_empty() {
        return;
    }
    let mut sentence = std::mem::take(open);
    sentence.words = spaced(&sentence.text);
    if let Some(rest) = after_heading(&sentence.words).map(String::from) {
        (sentence.words, sentence.is_headed) = (rest, true);
    }
    all.push(sentence);
}

/// The words of a name, or of a text whose sentences do not matter.
pub(super) fn words_of(text: &str) -> String {
    spaced(&text.chars().map(plain).collect::<String>().replace('.', " . "))
}

/// Some of a sentence's words as a name.
pub(super) fn unspaced(words: &str) -> Name {
    Name::new(&words.replace(" 's", "'s").replace(" / ", "/ ").replace(" ,", ","))
}

/// Whether a star points to a footnote. Two stars are bold type.
pub(super) fn is_starred(text: &str) -> bool {
    text.replace("**", "").contains('*')
}

fn spaced(sentence: &str) -> String {
    let mut apart = String::new();
    for c in sentence.trim_end_matches('.').chars() {
        if ",;:()[]/\"".contains(c) { apart.extend([' ', c, ' ']) } else { apart.push(c) }
    }
    let mut words = String::new();
    for word in apart.split_whitespace() {
        let owner = word.strip_suffix("'s").or(word.strip_suffix('\'')).filter(|owner| !owner.is_empty());
        match word.to_ascii_lowercase().as_str() {
            "reroll" => words.push_str("re-roll"),
            "-" => words.push(','),
            lower if lower.starts_with("non-") && lower.len() > 4 => words.extend(["non ", &word[4..]]),
            _ => words.extend(owner.map_or([word, ""], |owner| [owner, " 's"])),
        }
        words.push(' ');
    }
    words
}
