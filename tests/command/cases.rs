//! Commands with their exact results. The dice come from icepool, and the attacks from a separate
//! brute-force program.

use serde_json::Value;

use crate::{Desk, assert_has};

fn check(set: &str) {
    let desk = Desk::new();
    for folder in ["exports", "misreads", "reports"] {
        for file in std::fs::read_dir(format!("tests/cases/{folder}")).unwrap().map(Result::unwrap) {
            desk.write(
                &format!("{folder}/{}", file.file_name().display()),
                std::fs::read(file.path()).unwrap(),
            );
        }
    }
    for line in std::fs::read_to_string(format!("tests/cases/{set}.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut arguments: Vec<String> = serde_json::from_value(case["args"].clone()).unwrap();
        arguments.extend(["--format".into(), "json".into()]);
        let ran = desk.run_with(&arguments, case["stdin"].as_str().unwrap_or_default());
        if let Some(word) = case["refused"].as_str() {
            assert_has(&ran.refused("error").to_lowercase(), &word.to_lowercase());
            continue;
        }
        let report: Value = serde_json::from_str(&ran.answered()).unwrap();
        for (path, wanted) in case["expect"].as_object().unwrap() {
            // A path that begins `#2/` is into that result.
            let path = path.strip_prefix('#').map_or_else(|| format!("0/{path}"), Into::into);
            assert_eq!(report.pointer(&format!("/results/{path}")), Some(wanted), "{path} of {arguments:?}");
        }
    }
}

macro_rules! sets {
    ($($set:ident)*) => {$(
        #[test]
        fn $set() {
            check(stringify!($set));
        }
    )*};
}

sets!(dice attacks peers spellings refusals units files duel rpg faults exports vocabulary words decisions sweeps);
sets!(reports misreads pools);

#[test]
fn ability_lines() {
    check("ability-lines");
}

#[test]
fn exports_text() {
    check("exports-text");
}

/// Too large to enumerate. The first release gave these results, by counting each kind of held wound.
#[test]
fn held_wounds_on_a_relay() {
    check("held");
}
