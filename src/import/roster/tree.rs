//! A roster's tree, from any of its three forms.

use std::io::Cursor;

use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

use crate::error::{Error, Limits, Result, beyond};
use crate::import::zipped;

pub(in crate::import) const EXPORT: &str =
    "export the list from New Recruit or BattleScribe as .rosz, .ros or .json";

/// An XML element or a JSON object. A list is a node that holds its items.
#[derive(Default)]
pub(super) struct Node {
    pub tag: String,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Node>,
}

impl Node {
    /// An attribute; blank if it is absent.
    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.iter().find(|(name, _)| name == attribute).map_or("", |(_, value)| value.trim())
    }

    pub fn name(&self) -> &str {
        self.get("name")
    }

    /// The items of a list that apply. An export also holds hidden ones, whose conditions are not met.
    pub fn shown(&self, tag: &str) -> impl Iterator<Item = &Node> {
        self.list(tag).filter(|item| !item.get("hidden").eq_ignore_ascii_case("true"))
    }

    pub fn list(&self, tag: &str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.tag == tag).flat_map(|list| &list.children)
    }

    /// The value of a characteristic, or the description of a rule.
    pub fn text(&self) -> &str {
        let description =
            self.children.iter().find(|child| child.tag == "description").map_or("", |child| &child.text);
        [self.text.trim(), self.get("$text"), self.get("description"), description]
            .into_iter()
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }

    /// The value in a profile under any of these titles.
    pub fn characteristic(&self, titles: &[&str]) -> Option<&str> {
        self.list("characteristics")
            .find(|column| titles.iter().any(|title| title.eq_ignore_ascii_case(column.name())))
            .map(Node::text)
    }

    /// This node and all in its lists called `tag`, at any depth, parents first.
    pub fn and_below<'a>(&'a self, tag: &'a str) -> Vec<&'a Node> {
        [self].into_iter().chain(self.list(tag).flat_map(|child| child.and_below(tag))).collect()
    }
}

fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    zipped::damaged(name, cause).help(EXPORT)
}

/// The roster inside a zip. Any other bytes stay as they are.
pub(in crate::import) fn unzipped(name: &str, bytes: Vec<u8>, limits: &Limits) -> Result<Vec<u8>> {
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
        return Ok(bytes);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(name, cause))?;
    let entries: Vec<_> = archive
        .file_names()
        .flatten()
        .map(|entry| entry.into_owned())
        .filter(|entry| !entry.ends_with('/') && !entry.starts_with("__MACOSX"))
        .collect();
    let rosters: Vec<_> =
        entries.iter().filter(|entry| entries.len() == 1 || entry.to_lowercase().ends_with(".ros")).collect();
    let [roster] = rosters[..] else {
        return Err(Error::invalid(format!(
            "`{name}` is a zip that holds {} rosters, not one",
            rosters.len()
        ))
        .help(EXPORT));
    };
    let entry = archive.by_name(roster).map_err(|cause| damaged(name, cause))?;
    zipped::contents(name, entry.size(), entry, limits)
}

/// A tree takes far more memory than its text. Every part of it follows one of the `marks`.
fn check_parts(text: &str, marks: &[u8]) -> Result<()> {
    const MOST_PARTS: u64 = 4_000_000;
    beyond("parts in a roster", text.bytes().filter(|byte| marks.contains(byte)).count() as u64, MOST_PARTS)
}

pub(super) fn from_json(name: &str, text: &str, limits: &Limits) -> Result<Node> {
    check_parts(text, b",[{")?;
    let value = serde_json::from_str(text).map_err(|cause| {
        let too_deep =
            cause.to_string().starts_with("recursion limit").then(|| limits.check_depth(129).err());
        too_deep.flatten().unwrap_or_else(|| damaged(name, cause))
    })?;
    let mut top = json_node(String::new(), value, 0, limits)?;
    Ok(top
        .children
        .iter()
        .position(|child| child.tag == "roster")
        .map_or_else(Node::default, |at| top.children.swap_remove(at)))
}

fn json_node(tag: String, value: Value, depth: usize, limits: &Limits) -> Result<Node> {
    limits.check_depth(depth)?;
    let members: Vec<_> = match value {
        Value::Object(members) => members.into_iter().collect(),
        Value::Array(items) => items.into_iter().map(|item| (String::new(), item)).collect(),
        _ => Vec::new(),
    };
    let mut node = Node { tag, ..Node::default() };
    for (key, member) in members {
        match member {
            Value::Object(_) | Value::Array(_) => {
                node.children.push(json_node(key, member, depth + 1, limits)?)
            }
            Value::Null => {}
            Value::String(text) => node.attributes.push((key, text)),
            other => node.attributes.push((key, other.to_string())),
        }
    }
    Ok(node)
}

pub(super) fn from_xml(name: &str, text: &str, limits: &Limits) -> Result<Node> {
    check_parts(text, b"<=")?;
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Node> = Vec::new();
    loop {
        let piece = match reader.read_event().map_err(|cause| damaged(name, cause))? {
            Event::Start(start) => {
                open.push(element(&start).map_err(|cause| damaged(name, cause))?);
                limits.check_depth(open.len())?;
                if open[0].tag != "roster" {
                    return Ok(open.remove(0));
                }
                continue;
            }
            Event::End(_) => {
                let closed = open.pop().unwrap_or_default();
                let Some(parent) = open.last_mut() else { return Ok(closed) };
                parent.children.push(closed);
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(entity) => quick_xml::escape::unescape(&format!("&{};", &*entity))
                .map_err(|cause| damaged(name, cause))?
                .into_owned()
                .into(),
            Event::Eof => return Err(damaged(name, "it ends before the roster does")),
            _ => continue,
        };
        if let Some(node) = open.last_mut() {
            node.text += if node.text.is_empty() { piece.trim_start() } else { &piece };
        }
    }
}

fn element(start: &BytesStart) -> quick_xml::Result<Node> {
    let mut node = Node { tag: start.local_name().into_inner().into(), ..Node::default() };
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        node.attributes.push((
            attribute.key.into_inner().into(),
            quick_xml::escape::unescape(&attribute.value)?.into_owned(),
        ));
    }
    Ok(node)
}
