//! The examples in `grammar/`.

use std::collections::BTreeSet;

use crate::result;

const GRAMMARS: [&str; 5] = [
    include_str!("../../grammar/dice.ebnf"),
    include_str!("../../grammar/matchup.ebnf"),
    include_str!("../../grammar/file.ebnf"),
    include_str!("../../grammar/talk.ebnf"),
    include_str!("../../grammar/decision.ebnf"),
];

/// Each is a paragraph: a rule, and then its examples.
fn rules() -> impl Iterator<Item = &'static str> {
    GRAMMARS
        .iter()
        .flat_map(|grammar| grammar.split("\n\n"))
        .filter(|paragraph| paragraph.starts_with(char::is_lowercase))
}

fn examples<'a>(rule: &'a str, kind: &'a str) -> impl Iterator<Item = String> {
    let example =
        move |line: &'a str| line.trim().strip_prefix("(* ")?.strip_prefix(kind)?.strip_suffix(" *)");
    rule.lines().filter_map(example).map(|text| text.replace('¶', "\n"))
}

#[test]
fn every_rule_accepts_and_refuses_its_examples() {
    for rule in rules() {
        assert!(examples(rule, "accepts ").count() > 0 && examples(rule, "refuses ").count() > 0, "{rule}");
        for text in examples(rule, "accepts ") {
            assert!(result(&text).unwrap_or_else(|error| panic!("{error}")).is_object());
        }
        for example in examples(rule, "refuses ") {
            let (text, words) = example.rsplit_once(" => ").unwrap();
            // A file would not know that a faulty line was meant as dice.
            let error = if GRAMMARS[0].contains(rule) {
                text.parse::<oddsmith::Dist>().err()
            } else {
                result(text).err()
            };
            let message = error.unwrap_or_else(|| panic!("`{text}` was accepted")).to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}

#[test]
fn every_name_in_a_rule_is_a_rule() {
    let defined: BTreeSet<_> = rules().filter_map(|rule| rule.split(' ').next()).collect();
    let not_names = regex_lite::Regex::new(r#"(?s)\(\*.*?\*\)|'"'|"[^"]*"|\?.*?\?"#).unwrap();
    for rule in rules() {
        for name in not_names
            .replace_all(rule, "")
            .split_whitespace()
            .filter(|word| word.starts_with(char::is_lowercase))
        {
            assert!(defined.contains(name), "`{name}` is not defined");
        }
    }
}
