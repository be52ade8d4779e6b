//! A sheet for a terminal.

use anstyle::{AnsiColor, Style as Ink};

use super::text_table::{bar, laid_out, widest, wrapped};
use crate::notation::joined;
use crate::report::Style;
use crate::report::view::{Comparison, Detail, Fact, Grid, Layout, Plot, Sheet, Table};

const PLAIN: Ink = Ink::new();
const BOLD: Ink = Ink::new().bold();
const DIM: Ink = Ink::new().dimmed();
const BARS: Ink = AnsiColor::Cyan.on_default();

const BAR_WIDTH: usize = 14;
const NAME_WIDTH: usize = 26;

struct Screen<'a> {
    text: String,
    style: &'a Style,
}

pub(in crate::report) fn text(sheet: &Sheet, style: &Style) -> String {
    let mut screen = Screen { text: String::new(), style };
    screen.paragraph(&sheet.title, BOLD);
    screen.paragraph(&sheet.rules, DIM);
    for section in &sheet.sections {
        section.grids.iter().for_each(|grid| screen.grid(grid));
        section.rankings.iter().for_each(|ranking| screen.table(ranking));
    }
    sheet.overview.iter().for_each(|overview| screen.table(overview));
    for Comparison { table, plot } in sheet.sweeps.iter().chain(&sheet.comparisons) {
        let mut table = table.clone();
        if let Layout::Sideways(_) = plot.layout {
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
    for notes in &sheet.notes {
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
        if !detail.notes.is_empty() {
            self.text.push('\n');
            self.list(&detail.notes);
        }
    }

    /// In as many parts as the width needs.
    fn grid(&mut self, grid: &Grid) {
        self.heading(&joined(
            [&grid.title, &grid.situation].into_iter().filter(|text| !text.is_empty()),
            ", with ",
        ));
        self.paragraph(&format!("Each cell: {}", grid.brief_legend), DIM);
        let names: Vec<_> =
            grid.rows.iter().map(|row| wrapped(&row.attacker.name, NAME_WIDTH).join("\n")).collect();
        let cell_width = widest(grid.rows.iter().flat_map(|row| &row.cells).map(|cell| &cell.brief)).max(12);
        let headers: Vec<_> = grid
            .targets
            .iter()
            .map(|target| {
                wrapped(&joined([&target.name].into_iter().chain(&target.stats), "\n"), cell_width).join("\n")
            })
            .collect();
        let room = (self.style.width.saturating_sub(widest(names.iter()))
            / (widest(headers.iter()).max(cell_width) + 2))
            .max(1);
        let across = headers.len().div_ceil(headers.len().div_ceil(room));
        for (part, headers) in headers.chunks(across).enumerate() {
            let cells = grid
                .rows
                .iter()
                .map(|row| row.cells[part * across..][..headers.len()].iter().map(|cell| cell.brief.clone()));
            let rows = names
                .iter()
                .zip(cells)
                .map(|(name, cells)| [name.clone()].into_iter().chain(cells).collect());
            self.text.push('\n');
            self.rows(
                &[[&[String::new()], headers].concat()].into_iter().chain(rows).collect::<Vec<_>>(),
                DIM,
                PLAIN,
            );
        }
    }
}
