//! The shapes of what version 0.1.0 embedded in documents, which has no checksum.
//!
//! They are frozen. They describe users' files and not today's code, so they do not follow when a report
//! is reworded. `tests/released/` has an example of each.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::{joined, pattern};

/// The sentence that a decision began with.
const ADVICE: &str = concat!(
    r"Put .+ to destroy it\)(; the rest into \d+ more)?: NUM (points|wounds) on average\.",
    r"|Put .+: \d+ points, and NUM to destroy it\.|No plan wins anything here\.",
    r"|Do not count on it: all together have NUM to destroy .+, short of NUM%\.",
    r"|Bring \d+ of “.+”: NUM to destroy ([^.]|\.\S)+\.",
    r"|An? \w+ trade for .+ to win clean and NUM to be wiped out\.",
);

/// A letter for each kind of paragraph. In a table, a row ends with `;` and has no spaces by its bars.
const PARAGRAPHS: [(char, &str); 15] = [
    ('a', "<b>(ADVICE)</b>"),
    ('b', "<b>[^<]+</b>"),
    ('s', "ADVICE"),
    ('p', r#"!\[ALT\]\(FILE\)|<img src="FILE" alt="ALT">"#),
    ('l', r"(Bold|Each cell): .+: ░ [\w %]+, ▒ [\w %]+, ▓ [\w %]+, █ [\w %]+\."),
    ('n', r"<sub>(Warhammer 40,000, 1[01]th edition\.|Duel system\.|RPG system\.| Chosen for you:).*</sub>"),
    ('g', r"(\|ANY)+\|;\|-(\|:-:)+\|;(\|ANY(\|[░▒▓█]? ?(<b>[^<|]+</b>)? ?(\(NUM\))?(<br>ANY)?)+\|;)+"),
    ('d', r"\|Total\|Exactly\|At least\|;RULE((\|NUM){3}\|;)+|\|ANY\|\|;RULE\|Chance\|NUM\|;"),
    (
        't',
        r"\|((Damage|Models slain|HP left to ANY)\|Exactly\|At least|Round\|Won by then)\|;RULE((\|NUM)+\|;)+",
    ),
    ('t', r"\|ANY\|\|;RULE(\|(Points|Destroyed|Mean \w+|Estimated rounds|ANY dies)\|NUM\|;)+"),
    ('t', r"\|Target\|Attackers\|Destroyed\|Mean (points|wounds)\|;RULE(\|ANY\|ANY\|NUM\|NUM\|;)*"),
    ('t', r"\|Losses\|Target\|Attacker\|;RULE(\|ANY\|NUM\|NUM\|;){4}"),
    ('t', r"\|Ability that counted\|Of\|Effects\|;RULE((\|ANY){3}\|;)+"),
    ('t', r"\|Switch that is off\|Damage\|(Destroyed\|)?;RULE(\|with ANY(\|NUM|\|not tried)+\|;)+"),
    ('t', r"\|(Choice|Chance|Points|Needed|Mean ANY|Mean)(\|ANY)+\|;RULE(\|ANY(\|NUM)+(\|(ADVICE))?\|;)+"),
];

/// The orders that they came in: grids with their legend, one table, a table of dice, a picture or a sentence.
const ORDERS: &str = "(bg+l?)+n|a?tn|dn?|p|s";

const PARTS: [(&str, &str); 6] = [
    ("ADVICE", ADVICE),
    ("ALT", r"[^\]<>]+\. [^\]<>]+: NUM"),
    ("FILE", r"[^\s/]*-[^\s/]*-[0-9a-f]{8}\.svg"),
    ("RULE", r"(\|-)+\|;"),
    ("NUM", r"([-+–\d.,/%() ★]|&lt;|&gt;| to |never)+"),
    ("ANY", r"[^|]*"),
];

const CHART: &str = concat!(
    r#"<svg width="\d+" height="\d+" viewBox="[\d ]+" xmlns="[^"]+">"#,
    r#"(<rect x="[^>]+ opacity="1" fill="[^"]+" stroke="none"/>|<text x="[^>]+ dy="0.5ex" [^>]+>[^<]*</text>)+</svg>\s*"#,
);

fn whole(shape: &str) -> Regex {
    let shape = PARTS.iter().fold(shape.to_owned(), |shape, (name, part)| shape.replace(name, part));
    pattern(&format!(r"\A(?:{shape})\z"))
}

/// Whether that version embedded these `paragraphs`, each of which is a list of lines, for the `request`.
pub(super) fn is_embedded(paragraphs: &[Vec<&str>], request: &str) -> bool {
    static SHAPES: LazyLock<[(char, Regex); 15]> =
        LazyLock::new(|| PARAGRAPHS.map(|(letter, shape)| (letter, whole(shape))));
    let mut letters = String::new();
    for lines in paragraphs {
        let is_table = lines.iter().all(|line| line.starts_with('|'));
        let mut text =
            if is_table { joined(lines.iter().map(|line| row(line)), "") } else { lines.join(" ") };
        // The full stop in a name such as "Sgt. Rock" begins no sentence of the author's.
        for word in request.split([' ', '"', '/']).filter(|word| word.len() > 1 && word.ends_with('.')) {
            text = text.replace(&format!("{word} "), word);
        }
        letters.push(SHAPES.iter().find(|(_, shape)| shape.is_match(&text)).map_or('?', |shape| shape.0));
    }
    whole(ORDERS).is_match(&letters)
}

/// Without the padding that a Markdown formatter adds.
fn row(line: &str) -> String {
    let line = line.replace(r"\|", "/");
    let cells = line.split('|').map(|cell| match cell.trim() {
        rule if rule.starts_with(":-") && rule.ends_with("-:") => ":-:",
        rule if rule.starts_with('-') && rule.trim_matches('-').is_empty() => "-",
        text => text,
    });
    joined(cells, "|") + ";"
}

pub(super) fn is_chart(svg: &str) -> bool {
    whole(CHART).is_match(svg)
}
