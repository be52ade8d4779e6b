//! Turns a text into sentences, and a sentence into words that each end with one space.

use crate::systems::is_dash;

pub(super) struct Sentence {
    /// Without its markup, to be shown.
    pub text: String,
    pub words: String,
    /// How deep in a list of bullets it starts: 0 if it has none.
    pub depth: usize,
}

/// Markup becomes a space, since it can be the only gap between two words.
fn plain(c: char) -> char {
    match c {
        '*' | '^' | '_' => ' ',
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' | '″' => '"',
        _ if is_dash(c) => '-',
        _ if c.is_control() => ' ',
        _ => c,
    }
}

fn bullet(word: &str, before: &str) -> Option<usize> {
    let may_start = before.is_empty() || before.ends_with([':', ']', ';']);
    match word {
        "■" => Some(1),
        "-" if may_start => Some(1),
        "--" if may_start => Some(2),
        _ => None,
    }
}

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let text = text.chars().map(plain).collect::<String>().replace(['■', '•', '▪', '◦', '●', '▫'], " ■ ");
    // What follows explains the rule, and is no part of it.
    let end = text.to_ascii_lowercase().find("designer's note").unwrap_or(text.len());
    let mut words = text[..end].split_whitespace().peekable();
    let (mut all, mut text, mut depth) = (Vec::new(), String::new(), 0);
    let mut close = |text: &mut String, depth: &mut usize| {
        if !text.is_empty() {
            let (words, depth) = (spaced(text), std::mem::take(depth));
            all.push(Sentence { text: std::mem::take(text), words, depth });
        }
    };
    while let Some(word) = words.next() {
        if let Some(level) = bullet(word, &text) {
            let lists_abilities = !text.is_empty() && words.peek().is_some_and(|next| next.starts_with('['));
            if !lists_abilities {
                close(&mut text, &mut depth);
                depth = level;
            }
            continue;
        }
        let clings = word.starts_with([',', '.', ';', ':', ')', ']']) || matches!(word, "s" | "'s" | "'");
        if !(text.is_empty() || clings || text.ends_with(['(', '[']) || text.ends_with("non-")) {
            text.push(' ');
        }
        text.push_str(word);
        if word.ends_with('.') && !matches!(word, "e.g." | "(e.g." | "i.e." | "(i.e.") {
            close(&mut text, &mut depth);
        }
    }
    close(&mut text, &mut depth);
    all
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
