//! The keys of one object in a tree. A key that nobody took may narrow its meaning, so that it is not understood.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::import::names::name_or;
use crate::systems::Name;

pub(super) struct Fields<'a>(BTreeMap<&'a str, &'a Value>);

impl<'a> Fields<'a> {
    pub fn of(object: &'a Value) -> Self {
        let pairs = object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        Self(pairs.map(|(key, value)| (key.as_str(), value)).collect())
    }

    /// What `read` makes of a key's value. A value that it cannot read is not taken.
    pub fn take<T>(&mut self, key: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Option<T> {
        let value = read(self.0.get(key)?)?;
        self.0.remove(key);
        Some(value)
    }

    pub fn value(&mut self, key: &str) -> Option<&'a Value> {
        self.take(key, Some)
    }

    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        self.take(key, Value::as_str)
    }

    pub fn number<T: TryFrom<i64>>(&mut self, key: &str) -> Option<T> {
        self.take(key, |value| value.as_i64()?.try_into().ok())
    }

    pub fn is_set(&mut self, key: &str) -> bool {
        self.take(key, Value::as_bool) == Some(true)
    }

    pub fn ignore(&mut self, keys: &[&str]) {
        self.0.retain(|key, _| !keys.contains(key));
    }

    /// What was `read`, if every key was taken.
    pub fn finish<T>(self, read: T) -> Option<T> {
        self.0.is_empty().then_some(read)
    }
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Some trees have taken the word "a" for a keyword, and some have an id in its place.
pub(super) fn keyword(name: &Value) -> Option<Name> {
    let is_an_id = |name: &str| name.contains('-') && !name.contains(char::is_uppercase);
    name.as_str().filter(|name| name.trim().len() > 2 && !is_an_id(name)).map(|name| name_or(name, ""))
}

pub(super) fn keywords(list: &Value) -> Option<Vec<Name>> {
    list.as_array()?.iter().map(keyword).collect()
}
