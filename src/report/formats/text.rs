//! A sheet for a terminal.

use anstyle::{AnsiColor, Style as Ink};

use super::text_table::{bar, laid_out, widest, wrapped};
use crate::notation::joined;
use crate::report::Style;
use crate::report::view::{
    Brief, Cell, Comparison, Detail, Fact, Grid, Heading, Layout, NoteKind, Notes, Plot, Section, Sheet,
    Table,
};

const PLAIN: Ink = Ink::new();
const BOLD: Ink = Ink::new().bold();
const DIM: Ink = Ink::new().dimmed();
const BARS: Ink = AnsiColor::Cyan.on_default();

const BAR_WIDTH: usize = 14;
const NAME_WIDTH: usize = 26;
const LABEL_WIDTH: usize = 21;

struct Screen<'a> {
    text: String,
    style: &'a Style,
}

pub(in crate::report) fn text(sheet: &Sheet, style: &Style) -> String {
    let mut screen = Screen { text: String::new(), style };
    screen.paragraph(&sheet.title, BOLD);
    screen.paragraph(&sheet.rules, DIM);
    // One answer is read from its top, so its source can wait for the end.
    let is_first = |notes: &&Notes| notes.kind == NoteKind::Source && !sheet.sections.is_empty();
    for source in sheet.notes.iter().filter(is_first).flat_map(|notes| &notes.items) {
        screen.paragraph(source, DIM);
    }
    sheet.review.iter().for_each(|review| screen.detail(review));
    for section in &sheet.sections {
        screen.included(section);
        section.briefing.iter().for_each(|brief| screen.brief(brief));
        [&section.switches, &section.stratagems, &section.threat_ranges]
            .into_iter()
            .flatten()
            .for_each(|table| screen.table(table));
        section.grids.iter().for_each(|grid| screen.grid(grid));
        section.armies.iter().for_each(|army| screen.by_unit(army));
    }
    sheet.tables.iter().chain(&sheet.overview).for_each(|table| screen.table(table));
    for Comparison { table, plot } in sheet.sweeps.iter().chain(&sheet.comparisons) {
        let mut table = table.clone();
        if let Layout::Sideways = plot.layout {
            let bars = plot.series[0].bars.iter().map(|own| bar(own.length, BAR_WIDTH));
            table.rows.iter_mut().zip(bars).for_each(|(row, bar)| row.push(bar));
        }
        screen.table(&table);
    }
    for detail in &sheet.details {
        if detail.title != sheet.title || sheet.overview.is_some() {
            screen.heading(&format!("{}\n{}", "─".repeat(style.width.min(80)), detail.title));
        }
        screen.detail(detail);
    }
    for notes in sheet.notes.iter().filter(|notes| !is_first(notes)) {
        screen.heading(notes.title);
        screen.list(&notes.items);
    }
    screen.text
}

impl Screen<'_> {
    fn line(&mut self, line: &str, ink: Ink) {
        let is_bar = |c: &char| ('█'..='▏').contains(c);
        for run in line.chars().collect::<Vec<_>>().chunk_by(|a, b| is_bar(a) == is_bar(b)) {
            let ink = if !self.style.colour {
                PLAIN
            } else if is_bar(&run[0]) {
                BARS
            } else {
                ink
            };
            self.text += &format!("{ink}{}{ink:#}", String::from_iter(run));
        }
        self.text.push('\n');
    }

    fn paragraph(&mut self, text: &str, ink: Ink) {
        wrapped(text, self.style.width).iter().for_each(|line| self.line(line, ink));
    }

    fn heading(&mut self, text: &str) {
        self.text.push('\n');
        self.paragraph(text, BOLD);
    }

    fn list(&mut self, items: &[String]) {
        for item in items {
            for (index, line) in wrapped(item, self.style.width.saturating_sub(2)).iter().enumerate() {
                self.line(&format!("{} {line}", if index == 0 { '•' } else { ' ' }), PLAIN);
            }
        }
    }

    fn rows(&mut self, rows: &[Vec<String>], first: Ink, others: Ink) {
        for (index, lines) in laid_out(rows, self.style.width).iter().enumerate() {
            lines.iter().for_each(|line| self.line(line, if index == 0 { first } else { others }));
        }
    }

    fn table(&mut self, table: &Table) {
        self.heading(&table.title);
        self.rows(&[std::slice::from_ref(&table.columns), &table.rows].concat(), DIM, PLAIN);
    }

    fn facts(&mut self, facts: &[Fact], ink: Ink) {
        if !facts.is_empty() {
            self.text.push('\n');
            self.rows(
                &facts.iter().map(|fact| vec![fact.label.clone(), fact.value.clone()]).collect::<Vec<_>>(),
                ink,
                ink,
            );
        }
    }

    /// Each series has its bars before its figures.
    fn plot(&mut self, plot: &Plot) {
        let mut table = plot.table.clone();
        for (index, series) in plot.series.iter().enumerate() {
            table.columns.insert(2 * index + 2, String::new());
            table
                .rows
                .iter_mut()
                .zip(&series.bars)
                .for_each(|(row, own)| row.insert(2 * index + 2, bar(own.length, BAR_WIDTH)));
        }
        self.table(&table);
    }

    fn detail(&mut self, detail: &Detail) {
        detail.advice.iter().for_each(|advice| self.heading(advice));
        self.facts(&detail.reading, PLAIN);
        self.facts(&detail.facts, BOLD);
        detail.tables.iter().for_each(|table| self.table(table));
        detail.plots.iter().for_each(|plot| self.plot(plot));
        detail.appendix.iter().for_each(|table| self.table(table));
        let notes = [&detail.notes[..], &detail.remarks].concat();
        if !notes.is_empty() {
            self.text.push('\n');
            self.list(&notes);
        }
    }

    fn included(&mut self, section: &Section) {
        if !section.included.is_empty() {
            self.heading("What the figures include");
        }
        for included in &section.included {
            self.paragraph(&included.side, PLAIN);
            included.facts.iter().for_each(|fact| self.labelled(&fact.label, &fact.value));
        }
        self.paragraph(&section.assumed, DIM);
    }

    /// A few lines for each unit.
    fn brief(&mut self, brief: &Brief) {
        self.heading(&brief.title);
        for row in &brief.rows {
            let stats = row.unit.stats.iter().map(|stats| format!(", {stats}"));
            self.paragraph(&(marked(&row.unit) + &String::from_iter(stats)), PLAIN);
            for (column, pick) in brief.columns.iter().zip(&row.picks) {
                let Some(pick) = pick else { continue };
                let who = present([&pick.name, &pick.phase], ", ");
                let why = present([&pick.figure].into_iter().chain(&pick.reasons), ", ");
                self.labelled(column, &format!("{who}: {why}"));
            }
        }
        self.paragraph(&brief.legend, DIM);
    }

    fn by_unit(&mut self, table: &Table) {
        self.heading(&table.title);
        for row in &table.rows {
            self.paragraph(&row[0], PLAIN);
            let cells = table.columns.iter().zip(row).skip(1);
            cells.for_each(|(column, text)| self.labelled(column, text));
        }
    }

    fn labelled(&mut self, label: &str, text: &str) {
        let lines = wrapped(text, self.style.width.saturating_sub(LABEL_WIDTH + 2));
        for (label, line) in [label].into_iter().chain(std::iter::repeat("")).zip(lines) {
            self.line(&format!("  {label:LABEL_WIDTH$}{line}"), PLAIN);
        }
    }

    /// Each phase in as many parts as the width needs.
    fn grid(&mut self, grid: &Grid) {
        self.heading(&grid.title);
        self.paragraph(&format!("First figure: {} {}", grid.figure, grid.legend), DIM);
        let name = |unit: &Heading, width| {
            wrapped(&joined([&marked(unit)].into_iter().chain(&unit.stats), "\n"), width).join("\n")
        };
        for phase in &grid.phases {
            let mut rows = Vec::new();
            for row in &grid.rows {
                let cells: Vec<_> = row.cells.iter().filter(|cell| cell.phase == *phase).map(cell).collect();
                if !cells.is_empty() {
                    rows.push([vec![name(&row.attacker, NAME_WIDTH)], cells].concat());
                }
            }
            let width = widest(rows.iter().flat_map(|row| &row[1..])).max(12);
            let headings = grid.targets.iter().map(|target| name(target, width));
            rows.insert(0, [phase.to_uppercase()].into_iter().chain(headings).collect());
            let room = self.style.width.saturating_sub(widest(rows.iter().map(|row| &row[0])));
            let most = (room / (widest(rows.iter().flat_map(|row| &row[1..])) + 2)).max(1);
            let across = grid.targets.len().div_ceil(grid.targets.len().div_ceil(most));
            for first in (1..=grid.targets.len()).step_by(across) {
                let part =
                    |row: &Vec<String>| [&row[..1], &row[first..row.len().min(first + across)]].concat();
                self.text.push('\n');
                self.rows(&rows.iter().map(part).collect::<Vec<_>>(), DIM, PLAIN);
            }
        }
    }
}

fn present<'a>(texts: impl IntoIterator<Item = &'a String>, separator: &str) -> String {
    joined(texts.into_iter().filter(|text| !text.is_empty()), separator)
}

fn marked(unit: &Heading) -> String {
    joined([&unit.name.as_str()].into_iter().chain(&unit.marks), " ")
}

fn cell(cell: &Cell) -> String {
    let options =
        if cell.with_options.is_empty() { String::new() } else { format!("({})", cell.with_options) };
    let first = present([&cell.figure, &options], " ");
    present([&first, &cell.chance].into_iter().chain(&cell.asides), "\n")
}
