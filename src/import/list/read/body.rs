//! The units of a list, and the headings between them.

use super::attach::{Attachments, Mention, Role};
use super::items::{Entry, Form, Tree, without_remark};
use super::kind::{Kind, UnitLine, unit_line};
use super::models::{self, Layout};
use super::paste::{Bullet, Line};
use super::phrase::{before_remark, counted, is_sentence, numbered, pieces, priced};
use super::words::{self, Label};
use super::{Row, header};
use crate::import::list::listed::{Listed, ListedUnit};

/// In bytes. Anything longer is prose that happens to mention points.
const LONGEST_NAME: usize = 100;

/// The attached unit that the next unit joins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    None,
    UntilHeading,
    /// ListForge's `A + B`.
    OfNext(usize),
    /// WarOrgan's, under a heading of the player's own.
    IndentedFrom(usize),
}

struct Body<'a> {
    list: &'a mut Listed,
    trees: Vec<Tree>,
    attachments: Attachments,
    group: Group,
    among_allies: bool,
    /// Whether lines still belong to the last unit.
    is_in_unit: bool,
}

pub(super) fn read(rows: &[Row], list: &mut Listed) {
    let attachments = Attachments::default();
    let mut body = Body {
        list,
        trees: Vec::new(),
        attachments,
        group: Group::None,
        among_allies: false,
        is_in_unit: false,
    };
    let has_own_headings = rows.iter().any(|row| row.kind == Kind::Item && is_in_words(&row.line.text));
    for (index, row) in rows.iter().enumerate() {
        match rows.get(index + 1).filter(|next| has_own_headings && row.is_own_heading(next)) {
            Some(next) if next.line.indent > row.line.indent => {
                body.start(Group::IndentedFrom(row.line.indent))
            }
            Some(_) => body.start(Group::UntilHeading),
            None => body.read(row),
        }
    }
    let layout = layout(rows, &body.trees);
    for (unit, tree) in body.list.units.iter_mut().zip(body.trees) {
        models::fill(unit, tree.entries, layout);
    }
    body.attachments.apply(body.list);
}

/// WarOrgan's `5 Mist Walkers with Fog rifle`.
fn is_in_words(text: &str) -> bool {
    numbered(text).is_some_and(|(_, rest)| rest.contains(" with ") && !rest.starts_with("with "))
}

fn layout(rows: &[Row], trees: &[Tree]) -> Layout {
    let goes_on = |pair: &[Row]| {
        pair.iter().all(|row| row.kind == Kind::Item && counted(&row.line.text).0.is_some())
            && (pair[0].line.bullet, pair[1].line.bullet) == (Bullet::Solid, Bullet::None)
    };
    let is_nested = |entry: &Entry| !entry.entries.is_empty() && entry.form != Form::Labelled;
    if trees.iter().flat_map(|tree| &tree.entries).any(is_nested) {
        Layout::Nested
    } else if rows.windows(2).any(goes_on) {
        Layout::FirstWeaponBulleted
    } else {
        Layout::Flat
    }
}

impl Body<'_> {
    fn read(&mut self, row: &Row) {
        let line = &row.line;
        match row.kind {
            Kind::Section | Kind::Allies => {
                self.among_allies = row.kind == Kind::Allies;
                self.start(Group::None);
            }
            Kind::AttachedUnit => self.start(Group::UntilHeading),
            Kind::Priced(unit) if unit.name.contains(" + ") => {
                self.start(Group::OfNext(unit.name.split(" + ").count()))
            }
            Kind::Priced(unit) if is_name(unit.name) => self.add_unit(unit, line),
            Kind::Item if self.is_in_unit && !is_sentence(without_remark(&line.text)) => {
                if let Some((unit, tree)) = self.list.units.last_mut().zip(self.trees.last_mut()) {
                    tree.add(line, unit);
                }
                if without_remark(&line.text) != line.text {
                    self.list.remarks.push(line.number);
                }
            }
            Kind::Labelled(label, value) if self.is_in_unit => self.read_labelled(label, value, row),
            Kind::Priced(_) | Kind::Item | Kind::Plain => {
                // Bullets under a remark that stands apart are the remark's.
                self.is_in_unit &= !line.follows_gap;
                self.list.remarks.push(line.number);
            }
            Kind::Footer | Kind::Roster => {
                self.start(Group::None);
                header::read_about_army(row, self.list);
            }
            Kind::Labelled(..) | Kind::Detachments(_) | Kind::Rule => header::read_about_army(row, self.list),
        }
    }

    fn start(&mut self, group: Group) {
        (self.group, self.is_in_unit) = (group, false);
        if group != Group::None {
            self.attachments.groups.push(Vec::new());
        }
    }

    fn add_unit(&mut self, read: UnitLine, line: &Line) {
        self.group = match self.group {
            Group::OfNext(0) => Group::None,
            Group::OfNext(left) => Group::OfNext(left - 1),
            Group::IndentedFrom(indent) if line.indent <= indent => Group::None,
            group => group,
        };
        if let Some(group) = self.attachments.groups.last_mut().filter(|_| self.group != Group::None) {
            group.push(self.list.units.len());
        }
        let mut unit = ListedUnit {
            name: before_remark(read.name).into(),
            line: line.number,
            points: read.points,
            stated_models: read.models,
            is_warlord: read.is_warlord,
            is_ally: self.among_allies,
            ..ListedUnit::default()
        };
        let mut tree = Tree::default();
        tree.add_wargear(read.wargear, line.number, &mut unit);
        if read.has_remark || unit.name != read.name || without_remark(read.wargear) != read.wargear {
            self.list.remarks.push(line.number);
        }
        self.list.units.push(unit);
        self.trees.push(tree);
        self.is_in_unit = true;
    }

    fn read_labelled(&mut self, label: Label, value: &str, row: &Row) {
        let (index, line) = (self.list.units.len() - 1, row.line.number);
        let unit = &mut self.list.units[index];
        match label {
            Label::Warlord => unit.is_warlord = true,
            Label::Enhancement => {
                let name = before_remark(value);
                unit.enhancements.push(priced(name).map_or(name, |price| price.before).into());
            }
            Label::Keyword => unit.keywords.extend(pieces(before_remark(value)).into_iter().map(Into::into)),
            Label::Weapons => self.trees[index].add_wargear(value, line, unit),
            Label::Role => {
                let role =
                    if words::is_bodyguard(before_remark(value)) { Role::Bodyguard } else { Role::Leader };
                self.attachments.roles.insert(index, role);
            }
            // Ironbuilt's `Attached to:`, above the bodyguard.
            Label::LedBy if value.is_empty() => {
                self.attachments.roles.insert(index, Role::Leader);
                if self.group == Group::None {
                    self.attachments.groups.push(vec![index]);
                    self.group = Group::OfNext(1);
                }
            }
            Label::Leading | Label::LedBy => {
                let role = if label == Label::Leading { Role::Leader } else { Role::Bodyguard };
                self.read_attachment(role, value, row.line);
            }
            _ => return header::read_about_army(row, self.list),
        }
        if without_remark(value) != value {
            self.list.remarks.push(line);
        }
    }

    fn read_attachment(&mut self, role: Role, others: &str, line: &Line) {
        let unit = self.list.units.len() - 1;
        // Warmind lists the other unit here, and nowhere else.
        if let Some(other) = unit_line(others).filter(|other| is_name(other.name)) {
            self.attachments.roles.entry(unit).or_insert(role);
            self.attachments
                .roles
                .insert(unit + 1, if role == Role::Leader { Role::Bodyguard } else { Role::Leader });
            self.attachments.groups.push(vec![unit, unit + 1]);
            self.group = Group::None;
            return self.add_unit(other, line);
        }
        let others = before_remark(others);
        for other in if role == Role::Leader { vec![others] } else { pieces(others) } {
            self.attachments.mentions.push(Mention { unit, role, other: other.into(), line: line.number });
        }
    }
}

fn is_name(text: &str) -> bool {
    let name = before_remark(text);
    name.contains(char::is_alphabetic) && name.len() <= LONGEST_NAME && !is_sentence(name)
}
