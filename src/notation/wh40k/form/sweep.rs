//! One form for all the cases of a sweep, with several values in each field that varies.

use serde_json::Value;

use super::Form;

/// Fields that a form prints as they are, and which so need their braces.
const AS_WRITTEN: [&str; 4] = ["name", "effects", "situation", "text"];

impl Form {
    /// `None` unless the `cases` are every combination of the values of some fields.
    pub(crate) fn of_sweep(cases: &[Self]) -> Option<Self> {
        let values = cases.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>().ok()?;
        let mut combinations = 1;
        let all = merged(&Vec::from_iter(&values), "", &mut combinations)?;
        if combinations == cases.len() { serde_json::from_value(all).ok() } else { None }
    }
}

fn merged(values: &[&Value], field: &str, combinations: &mut usize) -> Option<Value> {
    let first = *values.first()?;
    if values.iter().all(|value| *value == first) {
        return Some(first.clone());
    }
    match first {
        Value::String(_) => {
            let mut choices = Vec::new();
            for value in values {
                let choice = value.as_str().filter(|choice| !choice.is_empty())?;
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            *combinations = combinations.saturating_mul(choices.len());
            let list = choices.join(", ");
            Some(if AS_WRITTEN.contains(&field) { format!("{{{list}}}") } else { list }.into())
        }
        Value::Array(items) if values.iter().all(|it| it.as_array().map(Vec::len) == Some(items.len())) => {
            let item = |at| merged(&Vec::from_iter(values.iter().map(|it| &it[at])), field, combinations);
            (0..items.len()).map(item).collect()
        }
        // A weapon's or a model's name is put in quotes, so it cannot be swept.
        Value::Object(fields)
            if values.iter().all(|it| it["kind"] == first["kind"])
                && (first["kind"] == "unit" || values.iter().all(|it| it["name"] == first["name"])) =>
        {
            let each = |name: &String| {
                let own = Vec::from_iter(values.iter().map(|it| &it[name]));
                Some((name.clone(), merged(&own, name, combinations)?))
            };
            fields.keys().map(each).collect::<Option<_>>().map(Value::Object)
        }
        _ => None,
    }
}
