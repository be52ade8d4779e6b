//! What a list says above its first unit.

use super::Row;
use super::kind::{Kind, UnitLine};
use super::phrase::{before_bracket, before_remark, is_sentence, pieces, priced, total};
use super::words::{self, Label};
use crate::import::list::listed::Listed;
use crate::systems::wh40k::Edition;

/// No army has nearly so many.
const MOST_DETACHMENTS: usize = 12;

/// How many of the rows are the header.
pub(super) fn length(rows: &[Row]) -> usize {
    let has_wargear = |index: &usize| match rows[*index].kind {
        Kind::Priced(unit) => {
            !unit.wargear.is_empty() || rows.get(index + 1).is_some_and(|next| next.kind == Kind::Item)
        }
        _ => false,
    };
    let surely_a_unit = (0..rows.len()).find(has_wargear);
    let last_priced = || rows.iter().rposition(|row| row.priced().is_some());
    let above = &rows[..surely_a_unit.or_else(last_priced).unwrap_or(0)];
    let is_of_header = |row: &Row| {
        use Label::{Detachment, Disposition, Faction, Size};
        matches!(row.kind, Kind::Roster | Kind::Detachments(_))
            || matches!(row.kind, Kind::Labelled(Faction | Detachment | Disposition | Size, _))
            || row
                .priced()
                .is_some_and(|line| line.name.split(" - ").skip(1).any(|part| words::faction(part).is_some()))
            || row.kind == Kind::Plain && words::faction(&row.line.text).is_some()
    };
    let mut start = above.iter().rposition(is_of_header).map_or(0, |last| last + 1);
    if let Some(first) = above.iter().position(|row| row.priced().is_some())
        && first >= start
        && is_title(&rows[first..])
    {
        start = first + 1;
    }
    let has_labels = above.iter().any(|row| matches!(row.kind, Kind::Labelled(Label::Detachment, _)));
    let starts_body = |index: &usize| match rows[*index].kind {
        Kind::Priced(_) | Kind::Section | Kind::Allies | Kind::AttachedUnit => true,
        Kind::Plain => {
            has_labels && rows.get(*index + 1).is_some_and(|next| rows[*index].is_own_heading(next))
        }
        _ => false,
    };
    (start..rows.len()).find(starts_body).unwrap_or(rows.len())
}

/// Whether the first row has the points of a whole army, where nothing else shows that it is a title.
fn is_title(rows: &[Row]) -> bool {
    let mut priced = rows.iter().filter_map(Row::priced);
    let Some(first) = priced.next() else { return false };
    let rest: Vec<_> = priced.filter(|unit| !unit.name.contains(" + ")).map(|unit| unit.points).collect();
    let (points, sum) = (u64::from(first.points), rest.iter().copied().map(u64::from).sum::<u64>());
    let is_near_sum = rest.len() > 1 && points.abs_diff(sum) * 20 <= sum;
    let heads_its_one_unit = rest == [first.points] && rows[1].kind == Kind::Plain;
    let is_limit = points.is_multiple_of(500) && points >= sum;
    first.name.matches(" - ").count() >= 2
        || first.models.is_none() && (is_near_sum || heads_its_one_unit || is_limit)
}

pub(super) fn read(rows: &[Row], list: &mut Listed) {
    let title = title_with_points(rows);
    let mut unlabelled = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let follows_rule = index > 0 && rows[index - 1].kind == Kind::Rule;
        let ironbuilt_title = row.line.text.rsplit_once(" — ").filter(|_| follows_rule);
        match (row.kind, ironbuilt_title) {
            (Kind::Priced(unit), _) if Some(index) == title => read_title(unit, list),
            (Kind::Plain | Kind::Item | Kind::Section, Some((title, faction))) => {
                list.title = Some(title.into());
                set_faction(faction, list);
            }
            (Kind::Plain, _) if is_warmind_title(&rows[index..]) => list.title = Some(row.line.text.clone()),
            (Kind::Plain | Kind::Section, _) if title.is_none_or(|title| title < index) => {
                unlabelled.push(row)
            }
            (Kind::Plain | Kind::Section | Kind::Priced(_) | Kind::Item, _) => {
                list.remarks.push(row.line.number)
            }
            _ => read_about_army(row, list),
        }
    }
    let has_size =
        rows.iter().any(|row| matches!(row.kind, Kind::Labelled(Label::Size, _) | Kind::Detachments(_)));
    read_unlabelled(&unlabelled, title.is_some() && has_size, list);
}

/// The last line with points, unless it is the player's own, above a format that has no such title.
fn title_with_points(rows: &[Row]) -> Option<usize> {
    let index = rows.iter().rposition(|row| row.priced().is_some())?;
    let is_new_recruits = rows[index].priced()?.name.ends_with('-');
    let starts_other_format = |row: &Row| match row.kind {
        Kind::Rule => row.line.text.starts_with(['+', '─']),
        Kind::Roster => !is_new_recruits,
        _ => false,
    };
    (!rows[index..].iter().any(starts_other_format)).then_some(index)
}

fn is_warmind_title(rows: &[Row]) -> bool {
    matches!(rows, [_, rule, Row { kind: Kind::Labelled(Label::Faction, _), .. }, ..] if rule.line.text.starts_with('─'))
}

/// A title alone, ListForge's `title - faction - detachments`, or New Recruit's `side - faction - title -`.
fn read_title(line: UnitLine, list: &mut Listed) {
    list.stated_points = Some(line.points);
    let parts: Vec<_> = line.name.trim_end_matches([' ', '-']).split(" - ").collect();
    let known = parts.iter().rposition(|part| words::faction(part).is_some());
    let title = match (&parts[..], known) {
        ([_, _, ..], _) if line.name.ends_with('-') => {
            let faction = known.filter(|&index| index < 3).unwrap_or(parts.len().min(3) - 2);
            set_faction(&parts[..=faction].join(" - "), list);
            parts[faction + 1..].join(" - ")
        }
        ([_, _, .., detachments], Some(faction)) if faction + 1 < parts.len() => {
            set_faction(parts[faction], list);
            set_detachments(detachments, list);
            if parts.iter().any(|part| words::is_disposition(part)) {
                list.edition = Some(Edition::Eleventh);
            }
            parts[..faction].join(" - ")
        }
        ([title, faction, _, ..], _) => {
            list.faction_candidates.push((*faction).into());
            (*title).into()
        }
        _ => line.name.into(),
    };
    list.title = Some(before_remark(&title).to_string()).filter(|title| !title.is_empty());
}

/// The official app's lines: a faction, perhaps a chapter, and a detachment or a disposition.
fn read_unlabelled(rows: &[&Row], follow_title: bool, list: &mut Listed) {
    let faction = |row: &Row| words::faction(before_bracket(before_remark(&row.line.text)));
    let start = rows.iter().position(|row| faction(row).is_some()).or(follow_title.then_some(0));
    let (above, mut rest) = rows.split_at(start.unwrap_or(rows.len()));
    list.remarks.extend(above.iter().map(|row| row.line.number));
    let Some((first, others)) = rest.split_first() else { return };
    if faction(first).is_none() {
        list.faction_candidates.push(first.line.text.clone());
        rest = others;
    }
    while let Some((row, others)) = rest.split_first()
        && let Some(name) = faction(row)
    {
        set_faction(name, list);
        rest = others;
    }
    if let Some((row, others)) = rest.split_first() {
        // Beside Detachment Points, it is a disposition in some other language.
        if list.detachments.is_empty() {
            let name = before_remark(&row.line.text);
            match list.edition {
                Some(Edition::Eleventh) => set_detachments(name, list),
                _ if name.contains(", ") && !is_sentence(name) => set_detachments(name, list),
                _ => list.detachments.push(name.into()),
            }
        }
        rest = others;
    }
    list.remarks.extend(rest.iter().map(|row| row.line.number));
}

/// A line about the whole army, wherever it stands.
pub(super) fn read_about_army(row: &Row, list: &mut Listed) {
    let text = &row.line.text;
    match row.kind {
        Kind::Labelled(Label::Faction, name) => set_faction(name, list),
        Kind::Labelled(Label::Detachment, names) => {
            set_detachments(names, list);
            if names.contains("DP") || names.contains("Detachment Point") {
                list.edition = Some(Edition::Eleventh);
            }
        }
        Kind::Labelled(Label::Total, points) => list.stated_points = total(points).or(list.stated_points),
        Kind::Labelled(Label::Disposition, _) => list.edition = Some(Edition::Eleventh),
        Kind::Detachments(names) => {
            set_detachments(names, list);
            list.edition = Some(Edition::Eleventh);
        }
        Kind::Roster => {
            let price = priced(text);
            list.stated_points = list.stated_points.or(price.as_ref().map(|price| price.points));
            let named = price.map_or(&**text, |price| price.before).split_once('(');
            if let Some((_, name)) = named.filter(|_| list.faction.is_none()) {
                set_faction(name.trim_end_matches([')', '+', ' ']), list);
            }
        }
        Kind::Footer if text.to_lowercase().contains("app") => {
            // In every language it is a `v` and digits alone, where the app's own version has dots.
            let number =
                |word: &str| word.trim_end_matches(['.', ',']).strip_prefix(['v', 'V'])?.parse().ok();
            list.data_version = text.split_whitespace().rev().find_map(number);
            let version = text.split_whitespace().find_map(|word| word.strip_prefix('v')?.split_once('.'));
            match version {
                Some(("1", _)) => list.edition = list.edition.or(Some(Edition::Tenth)),
                Some(("2", _)) => list.edition = Some(Edition::Eleventh),
                _ => {}
            }
        }
        _ => {}
    }
}

/// `Imperium - Space Marines - Chapter`: the last is the most particular.
fn set_faction(path: &str, list: &mut Listed) {
    for part in path.split(" - ").take(3).map(|part| before_bracket(before_remark(part))) {
        let known = words::faction(part);
        if known.is_none() && list.faction.as_deref().is_some_and(|name| words::faction(name).is_some()) {
            break;
        }
        let name = known.unwrap_or(part);
        if !["", "Imperium", "Chaos", "Xenos"].contains(&name) && list.faction_candidates.len() < 8 {
            list.faction_candidates.retain(|other| other != name);
            list.faction_candidates.insert(0, name.into());
            list.faction = Some(name.into());
        }
    }
}

fn set_detachments(names: &str, list: &mut Listed) {
    let names = before_remark(names);
    let mut names: Vec<_> = pieces(names).into_iter().flat_map(|name| name.split(" + ")).collect();
    let last = names.pop().unwrap_or_default();
    // It may follow a comma too.
    let last = format!(" {last}");
    match [" and ", " et ", " und ", " y "].iter().find_map(|and| last.rsplit_once(and)) {
        Some((one, other)) => names.extend([one, other]),
        None => names.push(&last),
    }
    // Each may have a line of its own, and a list may give them twice.
    let earlier = list.detachments.clone();
    for name in names.into_iter().map(before_bracket) {
        if !name.is_empty()
            && list.detachments.len() < MOST_DETACHMENTS
            && !earlier.iter().any(|it| it == name)
        {
            list.detachments.push(name.into());
        }
    }
}
