//! Gathering a unit's lines into a sheet, where one row may span many lines.

use nom::Parser;

use super::cell::{
    COLUMNS, Section, beside_save, count, is_base_size, is_cell, is_header, is_margin, is_notation, is_price,
    is_roll, is_sentence, section, titles,
};
use super::extra::Extra;
use super::keywords::is_keywords;
use super::row::{Row, fits};
use super::sheet::Sheet;
use crate::error::{Diagnostic, Error, Limits, Span};
use crate::notation::lex::{is_any, is_space, letters, number, phrase, trim};
use crate::notation::scan::split_at_words;
use crate::notation::wh40k::is_model_or_weapon;
use crate::notation::wh40k::profile::{is_profile, split_any_count};
use crate::notation::{Noted, Notes};
use crate::systems::{Name, is_dash};

/// The orders that columns may come in.
const ORDERS: [&str; 3] = ["m t sv w ld oc", "range a bs s ap d", "range a ws s ap d"];

struct Gatherer<'a, 'r> {
    limits: &'r Limits,
    unit: &'r Name,
    notes: Notes,
    sheet: Sheet<'a>,
    /// `None` until a line shows that this is a paste.
    section: Option<Section>,
    /// Names, keywords and counts that wait for their columns.
    words: Vec<&'a Span>,
    titles: Vec<&'static str>,
    cells: Vec<&'a Span>,
    /// Whether the last of the sheet's lines is a row that may yet get keywords or a save.
    is_open: bool,
}

impl<'a> Sheet<'a> {
    pub fn gather(unit: &Name, body: &'a [Span], limits: &Limits) -> Noted<Self> {
        let (notes, sheet, words, titles, cells) = Default::default();
        let mut gatherer =
            Gatherer { limits, unit, notes, sheet, section: None, words, titles, cells, is_open: false };
        let mut rest = body;
        while let [line, below @ ..] = rest {
            rest = gatherer.save(line, below).unwrap_or_else(|| {
                gatherer.line(line);
                below
            });
        }
        gatherer.close();
        (gatherer.sheet, gatherer.notes)
    }
}

impl<'a> Gatherer<'a, '_> {
    fn line(&mut self, line: &'a Span) {
        let text = line.text();
        let is_in_tables = matches!(self.section, None | Some(Section::Tables));
        if is_base_size(text)
            || text.contains('|') && text.chars().all(|c| is_margin(c) || is_dash(c) || c == ':')
        {
            return;
        }
        if let Some(titles) = titles(text) {
            self.section = Some(Section::Tables);
            self.titles.extend(titles);
        } else if let Some(section) = section(text) {
            // `Keywords` is the title of a column too.
            if self.titles.is_empty() || text.ends_with(':') || section == Section::Tables {
                self.open(line, section, "");
            }
        } else if is_cell(text)
            && (is_in_tables || text.ends_with(['"', '”', '″']) || is_any(text, &["Melee"]))
        {
            self.cell(line);
        } else if is_notation(text) {
            self.own(line);
        } else if let Some(row) = Row::cut(text) {
            self.whole_row(line, row);
        } else if is_header(text) {
            self.section = Some(Section::Tables);
        } else if let Some((section, list)) = self.labelled(text) {
            self.open(line, section, list);
        } else if is_price(text) && self.section.is_some() {
            self.close();
            self.section = Some(Section::Other);
            self.sheet.whole.get_or_insert(line);
        } else if self.section.is_some() && is_sentence(text) || !is_in_tables && !self.is_stats(text) {
            self.prose(line);
        } else if is_profile(split_any_count(text, self.limits).1, self.limits)
            && !is_keywords(text, self.limits)
        {
            self.own(line);
        } else {
            self.drop_cells();
            self.words.push(line);
        }
    }

    fn is_stats(&self, text: &str) -> bool {
        // Faulty stats count, so that they are refused and not passed over.
        let has_roll =
            |word: &str| ["Sv", "BS", "WS"].iter().any(|stat| (letters(stat), number).parse(word).is_ok());
        text.contains('@') || text.split(is_space).any(has_roll) || is_model_or_weapon(text, self.limits)
    }

    /// `KEYWORDS: Infantry`, unless it is a weapon or a model of that name.
    fn labelled(&self, text: &'a str) -> Option<(Section, &'a str)> {
        let (label, list) = text.split_once(':')?;
        let by_model = phrase("Keywords")(label).ok().map(|_| (Section::Keywords, text));
        let labelled = section(label).map(|section| (section, trim(list.trim_start_matches('*'))));
        labelled.or(by_model).filter(|(section, _)| *section != Section::Tables && !self.is_stats(text))
    }

    /// A heading, and the `list` on its line.
    fn open(&mut self, line: &'a Span, section: Section, list: &'a str) {
        self.close();
        let was = self.section.replace(section);
        if section == Section::Tables {
            return;
        }
        self.sheet.whole.get_or_insert(line);
        if section == Section::Other {
            self.sheet.extras.push((line, Extra::NotModelled(line.text().trim_end_matches(':'))));
        } else if !list.is_empty() {
            let extra = if section == Section::Keywords { Extra::Keywords(list) } else { Extra::Core(list) };
            self.sheet.extras.push((line, extra));
            let is_among_abilities = was.is_some_and(|was| was != Section::Tables);
            self.section = Some(if is_among_abilities { Section::Abilities } else { Section::Tables });
        }
    }

    /// A line that is neither a row nor a heading.
    fn prose(&mut self, line: &'a Span) {
        self.close();
        let text = line.text();
        let name = text.split_once(':').map(|(name, _)| name).filter(|name| name.split(' ').count() <= 8);
        if let Some((_, Extra::Ability(_, lines))) = self.sheet.extras.last_mut()
            && self.section == Some(Section::Abilities)
            && (text.starts_with(['■', '•']) || lines.last().is_some_and(|above| above.ends_with([':', ','])))
        {
            return lines.push(text);
        }
        let extra = match (self.section, name) {
            (Some(Section::Keywords), _) if !is_sentence(text) => Extra::Keywords(text),
            (Some(Section::Core), None) if !is_sentence(text) => Extra::Core(text),
            (Some(Section::Other), _) => return,
            (_, Some(name)) => {
                Extra::Ability(name.trim_matches(|c| is_space(c) || c == '*'), vec![&text[name.len() + 1..]])
            }
            // More of the ability above.
            (Some(Section::Abilities), None) if is_sentence(text) || text.starts_with(['■', '•']) => {
                match self.sheet.extras.last_mut() {
                    Some((_, Extra::Ability(_, lines))) => return lines.push(text),
                    Some((_, Extra::NotModelled(_))) => return,
                    _ => Extra::NotModelled(text),
                }
            }
            _ => Extra::NotModelled(text),
        };
        self.sheet.extras.push((line, extra));
    }

    /// Reads an invulnerable save that begins on `line`, and gives the lines below it.
    fn save(&mut self, line: &'a Span, below: &'a [Span]) -> Option<&'a [Span]> {
        let (text, next) = (line.text(), below.first().map_or("", Span::text));
        let (needed, below) = match beside_save(text) {
            Some("") if is_roll(next) => (next, &below[1..]),
            Some(needed) if is_roll(needed) => (needed, below),
            None if is_roll(text) && self.cells.is_empty() && beside_save(next) == Some("") => {
                (text, &below[1..])
            }
            _ => return None,
        };
        let is_footnote = |text: &str| {
            let says =
                |word| text.split(|c: char| !c.is_alphabetic()).any(|own| own.eq_ignore_ascii_case(word));
            (text.starts_with('*') || says("only") || says("against")) && !text.contains([':', '@', '['])
        };
        let footnote = below.first().filter(|line| {
            is_footnote(line.text()) && !is_notation(line.text()) && !self.is_stats(line.text())
        });
        // On one line with its title, a save is for the whole unit.
        let is_split = !text.contains(needed) || text == needed;
        let above = self.sheet.lines.last_mut().and_then(|(_, row)| row.as_mut());
        match above.filter(|row| self.is_open && is_split && row.is_model() && row.rest.is_empty()) {
            _ if footnote.is_some() => self.sheet.extras.push((line, Extra::LimitedSave(needed))),
            Some(row) => {
                row.rest.push(needed);
                self.check_other_model(line, needed);
            }
            None => self.sheet.extras.push((line, Extra::Save(needed))),
        }
        Some(&below[usize::from(footnote.is_some())..])
    }

    /// A save below the last of several models could be meant for them all.
    fn check_other_model(&mut self, line: &Span, save: &str) {
        if matches!(&self.sheet.lines[..], [.., (_, Some(other)), _] if other.is_model() && other.rest.is_empty())
        {
            let hint = Diagnostic::note("this invulnerable save is given to the model just above it alone");
            let help = format!("for the whole unit, write `Invulnerable Save {save}` on one line");
            self.notes.warnings.push(hint.with_help(help).or_at(line));
        }
    }

    fn cell(&mut self, line: &'a Span) {
        let above = self.sheet.lines.last_mut().and_then(|(_, row)| row.as_mut());
        let is_next = self.is_open && self.cells.is_empty() && self.words.is_empty();
        if let Some(row) = above.filter(|row| is_next && row.rest.is_empty()) {
            // The seventh column: a save, or a dash for no keywords.
            if is_roll(line.text()) && row.is_model()
                || line.text().chars().all(is_dash) && self.titles.is_empty()
            {
                return row.rest.push(line.text());
            }
        }
        self.section = Some(Section::Tables);
        self.cells.push(line);
        let texts: Vec<_> = self.cells.iter().map(|cell| cell.text()).collect();
        match <[&str; COLUMNS]>::try_from(texts) {
            Ok(columns) if fits(&columns) => {
                let first = self.cells[0];
                self.cells.clear();
                self.row(first, Row { columns, ..Row::default() });
            }
            Ok(_) => self.drop_cells(),
            Err(_) => {}
        }
    }

    fn whole_row(&mut self, line: &'a Span, mut row: Row<'a>) {
        self.drop_cells();
        self.section = self.section.map(|_| Section::Tables);
        let joins_several = split_at_words(line.text(), &["and"])
            .iter()
            .filter(|(_, piece)| Row::cut(piece).is_some() || piece.contains('@'))
            .nth(1)
            .is_some();
        let has_name =
            row.label.first().is_some_and(|cell| self.words.is_empty() || !is_keywords(cell, self.limits));
        if joins_several || has_name {
            self.check_titles(line);
            self.close();
        }
        if joins_several {
            return self.sheet.lines.push((line, None));
        }
        if !has_name {
            row.lists.append(&mut row.label);
        }
        self.row(line, row);
    }

    /// Gives `row` the words above it.
    fn row(&mut self, line: &'a Span, mut row: Row<'a>) {
        self.check_titles(line);
        self.trail(true);
        for above in std::mem::take(&mut self.words) {
            let cells = row.absorb(above.text());
            match cells.first() {
                Some(_) if row.label.is_empty() => row.label = cells,
                // The datasheet's title stands above its first model's name.
                Some(_) if row.is_model() && Name::new(row.label[0]) == *self.unit => row.label = cells,
                Some(_) if row.is_model() => self.sheet.lines.push((above, None)),
                _ => row.lists.extend(cells),
            }
        }
        row.take_leading_count();
        self.sheet.lines.push((line, Some(row)));
        self.is_open = true;
    }

    /// Gives the row above the keywords that came below it. One line is spared if the next row `needs_name`.
    fn trail(&mut self, needs_name: bool) {
        let limits = self.limits;
        let is_bracketed = |line: &Span| line.text().starts_with('[') && line.text().ends_with(']');
        let is_list = |line: &&&Span| is_bracketed(line) || is_keywords(line.text(), limits);
        let mut taken = self.words.iter().take_while(is_list).count();
        if needs_name && taken == self.words.len() {
            taken = self.words.iter().position(|line| !is_bracketed(line)).unwrap_or(0);
        }
        if let Some((_, Some(row))) = self.sheet.lines.last_mut().filter(|_| self.is_open) {
            for line in self.words.drain(..taken) {
                let cells = row.absorb(line.text());
                row.lists.extend(cells);
            }
            if let [line] = self.words[..]
                && let Some(count) = count(line.text()).filter(|_| !needs_name)
            {
                row.counts.push((count, line.text()));
                self.words.clear();
            }
        }
    }

    fn check_titles(&mut self, row: &Span) {
        let titles = std::mem::take(&mut self.titles);
        let order = titles.join(" ");
        // `InSv` is a seventh column, or the last of the row above.
        let order = order.trim_matches(' ').trim_end_matches("insv").trim_end();
        if !order.is_empty()
            && !ORDERS.iter().any(|usual| order.ends_with(usual.trim_start_matches("range ")))
        {
            let error =
                Error::invalid(format!("the columns of this row are titled `{}`", order.to_uppercase()));
            self.notes
                .fail(error.at(row).help("put them in the order `M T SV W LD OC` or `RANGE A BS S AP D`"));
        }
    }

    /// A line of our own notation.
    fn own(&mut self, line: &'a Span) {
        self.close();
        self.sheet.lines.push((line, None));
    }

    fn drop_cells(&mut self) {
        if let Some(first) = self.cells.first() {
            let error = Error::invalid("the cells from here on do not make a row").at(first);
            self.notes.fail(error.help("a row has six: `M T SV W LD OC`, or `RANGE A BS S AP D`"));
            self.cells.clear();
            self.words.clear();
            self.titles.clear();
        }
    }

    /// Ends the row above. Words that found no row are left to be refused, unless they are the unit's name.
    fn close(&mut self) {
        self.drop_cells();
        self.trail(false);
        self.is_open = false;
        self.titles.clear();
        let strays = self.words.drain(..).filter(|line| Name::new(line.text()) != *self.unit);
        self.sheet.lines.extend(strays.map(|line| (line, None)));
    }
}
