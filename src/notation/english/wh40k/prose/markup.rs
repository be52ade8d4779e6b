//! Turns a text into sentences, and a sentence into words that each end with one space.

use super::headings::{Heading, Word, after_heading, heading, is_name, opens_sentence, without_number};
use super::topics::touches_dice;
use super::words::{mentions, starts};
use crate::systems::Name;
use crate::systems::is_dash;

/// No text has this word, since markup becomes a space.
const HEADING: &str = "**";

#[derive(Default)]
pub(super) struct Sentence {
    /// Without its markup, to be shown.
    pub text: String,
    pub words: String,
    /// How deep in a list of bullets it starts: 0 if it has none.
    pub depth: usize,
    /// Where the name of the part that it starts stands. That is not in its `words`.
    pub heading: Option<Heading>,
    pub starts_line: bool,
    /// How deep among headings and bullets it is, whether or not it starts a part.
    pub level: usize,
}

impl Sentence {
    pub fn starts_part(&self) -> bool {
        self.depth > 0 || self.heading.is_some()
    }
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

/// What stands between two `mark`s, if that is the whole line.
fn wrapped<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    line.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.is_empty() && !inside.contains('*'))
}

/// Whether a line is no part of the rule: a story in italics, an example, or the dash that stands for a picture.
fn is_decoration(line: &str) -> bool {
    let is_story = wrapped(line, "*").is_some_and(|inside| {
        let words = words_of(inside);
        inside.ends_with('.') && !touches_dice(&words) && !mentions(&words, "unit|units|model|models|ability")
    });
    line == "-" || is_story || starts(&words_of(line), "example :")
}

/// The text without its markup and decoration. A heading in bold type gets a line with [`HEADING`] in its place.
fn cleaned(text: &str) -> String {
    let mut clean = String::new();
    let text = text.replace("\r\n", "\n");
    for line in text.trim().split(['\n', '\r']).map(str::trim) {
        let is_alone = line.len() == text.trim().len();
        if wrapped(line, "**").is_some_and(|inside| !is_alone && is_name(&words_of(inside))) {
            clean.push_str(HEADING);
        } else if is_alone || !is_decoration(line) {
            clean.push_str(without_number(&line.chars().map(plain).collect::<String>()));
        }
        clean.push('\n');
    }
    clean.replace(['■', '•', '▪', '◦', '●', '▫', '□'], " ■ ").replace(").", "). ")
}

fn split(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut starts_paragraph) = (Vec::new(), true);
    for line in text.lines() {
        for (at, mut text) in line.split_whitespace().enumerate() {
            let starts_line = at == 0;
            // A bullet may touch the first word of its line.
            if let Some(rest) =
                text.strip_prefix('-').filter(|rest| at == 0 && rest.starts_with(char::is_uppercase))
            {
                words.push(Word { text: "-", starts_line, starts_paragraph });
                text = rest;
            }
            words.push(Word { text, starts_line, starts_paragraph: starts_paragraph && starts_line });
        }
        starts_paragraph = line.trim().is_empty();
    }
    words
}

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let text = cleaned(text);
    // What follows explains the rule, and is no part of it.
    let lower = text.to_ascii_lowercase();
    let words = split(&text[..lower.find("designer's note").unwrap_or(text.len())]);
    let lists_parts =
        ["following", "below", "select", "choose", "pick"].iter().any(|word| lower.contains(word));
    let (mut all, mut open, mut at) = (Vec::new(), Sentence::default(), 0);
    while let Some(word) = words.get(at) {
        // A paragraph, or a list of abilities, may end with no full stop.
        let ends_list = word.starts_line && open.text.ends_with(']') && opens_sentence(word.text);
        if ends_list || word.starts_paragraph && word.text.starts_with(char::is_uppercase) {
            close(&mut open, &mut all);
        }
        let may_be_headed = open.heading.is_none() && open.text.is_empty() || open.text.ends_with(':');
        let is_in_list = lists_parts && !(all.is_empty() && open.text.is_empty());
        let length = match word.text {
            HEADING => Some(1),
            _ => heading(&words[at..], is_in_list).filter(|_| may_be_headed),
        };
        if let Some(length) = length {
            close(&mut open, &mut all);
            open.heading = Some(Heading::Above);
            at += length;
            continue;
        }
        at += 1;
        if let Some(level) = bullet(word, &open.text) {
            let lists_abilities =
                !open.text.is_empty() && words.get(at).is_some_and(|next| next.text.starts_with('['));
            if !lists_abilities {
                close(&mut open, &mut all);
                // The first bullet under a heading starts the heading's part.
                if open.heading.is_some() && open.depth == 0 {
                    all.push(std::mem::take(&mut open));
                }
                open.depth = level;
            }
            continue;
        }
        open.starts_line |= open.text.is_empty() && word.starts_line;
        let (word, text) = (word.text, &mut open.text);
        let clings = word.starts_with([',', '.', ';', ':', ')', ']']) || matches!(word, "s" | "'s" | "'");
        if !(text.is_empty() || clings || text.ends_with(['(', '[']) || text.ends_with("non-")) {
            text.push(' ');
        }
        text.push_str(word);
        let ends_aside = word.ends_with(".)") && text.starts_with('(');
        if ends_aside || word.ends_with('.') && !matches!(word, "e.g." | "(e.g." | "i.e." | "(i.e.") {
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
    let aside = sentence.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(".)"));
    sentence.words = spaced(aside.unwrap_or(&sentence.text));
    if let Some(rest) = after_heading(&sentence.words).map(String::from) {
        sentence.words = rest;
        sentence.heading.get_or_insert(Heading::InFront);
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
    let all: Vec<_> = apart.split_whitespace().collect();
    for (at, &word) in all.iter().enumerate() {
        let owner = word.strip_suffix("'s").or(word.strip_suffix('\'')).filter(|owner| !owner.is_empty());
        match word.to_ascii_lowercase().as_str() {
            "lf" => words.push_str("If"),
            "reroll" => words.push_str("re-roll"),
            // A dash is a pause, unless it stands before the mode of a weapon.
            "-" if !matches!(all.get(at + 2), Some(&("weapon" | "profile"))) => words.push(','),
            lower if lower.starts_with("non-") && lower.len() > 4 => words.extend(["non ", &word[4..]]),
            _ => words.extend(owner.map_or([word, ""], |owner| [owner, " 's"])),
        }
        words.push(' ');
    }
    words
}
