//! JSON: every fraction, for programs.

use serde_json::{Map, Value, json};

use super::csv::decimals;
use crate::error::{Diagnostic, Result};
use crate::report::answers::title;
use crate::report::run::{Run, asked};
use crate::workbook::Case;

pub(in crate::report) fn json(run: Run) -> Result<String> {
    let workbook = run.workbook;
    let results = run.each(&asked(&workbook.questions), |job, answer| {
        let about = answer.about();
        let mut result = Map::from_iter([("question".into(), title(job.case).into())]);
        // A duel's `attacker` and `defender` are objects, which hold their names.
        if matches!(job.case, Case::Attack(_) | Case::Fight(_)) {
            let sides =
                [("attacker", about.attacker.name), ("target", about.target.name), ("phase", about.phase)];
            result.extend(sides.map(|(key, text)| (key.into(), text.into())));
        }
        if !matches!(job.case, Case::Dice(_)) {
            result.insert(
                "decimals".into(),
                decimals(&answer.totals()).into_iter().filter(|figure| !figure.1.is_empty()).collect(),
            );
        }
        if let Value::Object(figures) = answer.json()? {
            result.extend(figures);
        }
        result.insert("notes".into(), about.notes.into_iter().map(|note| note.text).collect());
        result.insert(
            "not_modelled".into(),
            about.unmodelled.into_iter().chain(job.question.unknown.iter().cloned()).collect(),
        );
        Ok(Value::Object(result).to_string())
    })?;
    let warnings: Vec<_> = workbook.warnings().iter().map(Diagnostic::one_line).collect();
    let unmodelled: Vec<_> = workbook
        .unmodelled
        .iter()
        .chain(workbook.questions.iter().flat_map(|question| &question.unknown))
        .collect();
    let head = json!({"format": 1, "system": workbook.system.to_string(), "title": workbook.title, "warnings": warnings, "not_modelled": unmodelled});
    // A result on each line, each dropped as it is copied, since together they can be large.
    let mut text = head.to_string();
    text.pop();
    text += ",\"results\":[";
    for (index, result) in results.into_iter().enumerate() {
        text.extend([if index == 0 { "\n" } else { ",\n" }, &result]);
    }
    Ok(text + "\n]}\n")
}
