//! Charts as SVG. Every bar and cell has its figure and every line its own mark, so no chart depends on colour.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::view::{Bar, Chart, Layout, Plot, Series};
use crate::error::printable;
use crate::notation::joined;

const INK: RGBColor = RGBColor(0x1b, 0x23, 0x30);
const MUTED: RGBColor = RGBColor(0x55, 0x60, 0x70);
const FILLS: [RGBColor; 2] = [RGBColor(0x1f, 0x4e, 0x86), RGBColor(0x7f, 0xa8, 0xd4)];
const DEEPEST_SHADE: RGBColor = RGBColor(0x62, 0x98, 0xd4);
/// They stay apart for readers who confuse red and green.
const STROKES: [RGBColor; 8] = [
    RGBColor(0x1f, 0x4e, 0x86),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x8a, 0x65),
    RGBColor(0xb0, 0x4f, 0x8c),
    RGBColor(0x3d, 0x9b, 0xd6),
    RGBColor(0xb8, 0x86, 0x00),
    INK,
    RGBColor(0x80, 0x80, 0x80),
];
const RULE: RGBColor = RGBColor(0xd8, 0xdd, 0xe4);
/// In pixels. Every chart of bars is as wide, so that all have one size of text on any page.
const WIDTH: i32 = 400;
const TITLE_HEIGHT: i32 = 28;
const BAR_HEIGHT: i32 = 22;
const LINES_HEIGHT: i32 = 230;
const KEY_HEIGHT: i32 = 19;
const TEXT_SIZE: i32 = 16;
/// The least that prints at 7 pt.
const SMALL_SIZE: i32 = 15;
const CREDIT_SIZE: i32 = 12;
const CREDIT_HEIGHT: i32 = 13;
/// A longer label would leave too little room for its bar, and goes above it.
const LONGEST_BESIDE: usize = 22;
const LONGEST_ABOVE: usize = 56;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A chart that is saved as a file may be shown alone, so it has the `credits` of its figures under it.
pub(super) fn draw(plot: &Plot, credits: &[&str]) -> Vec<Chart> {
    let figures = |series: &Series| {
        joined(series.bars.iter().map(|bar| format!("{}: {}", printable(&bar.label), bar.text)), ", ")
    };
    let bars = |(series, fill): (&Series, &RGBColor)| match plot.layout {
        Layout::Sideways => {
            let size = (WIDTH, TITLE_HEIGHT + 4 + row_height(series) * series.bars.len() as i32);
            framed(&series.title, &figures(series), size, credits, |area| sideways(area, series, fill))
        }
        _ => {
            framed(&series.title, &figures(series), (WIDTH, 176), credits, |area| upright(area, series, fill))
        }
    };
    let all_figures =
        || joined(plot.series.iter().map(|row| format!("{}: {}", printable(&row.title), figures(row))), "; ");
    match &plot.layout {
        Layout::Shaded(title) => vec![shaded(title, &all_figures(), &plot.series, credits)],
        Layout::Lines(title) => {
            let size = (WIDTH, LINES_HEIGHT + KEY_HEIGHT * plot.series.len() as i32);
            vec![framed(title, &all_figures(), size, credits, |area| lines(area, &plot.series))]
        }
        _ => plot.series.iter().zip(FILLS.iter().cycle()).map(bars).collect(),
    }
}

fn framed(title: &str, figures: &str, size: (i32, i32), credits: &[&str], draw: impl FnOnce(&Area)) -> Chart {
    let (title, mut svg) = (printable(title), String::new());
    // An address stays on one line.
    let wrapping = textwrap::Options::new((2 * size.0 / CREDIT_SIZE) as usize - 2)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let credits: Vec<_> = credits.iter().flat_map(|credit| textwrap::wrap(credit, &wrapping)).collect();
    let height = size.1 + CREDIT_HEIGHT * credits.len() as i32;
    {
        let area = SVGBackend::with_string(&mut svg, (size.0 as u32, height as u32)).into_drawing_area();
        shape(&area, (0, 0), (size.0, height), &WHITE);
        for (line, y) in credits.iter().zip((size.1 + CREDIT_HEIGHT / 2..).step_by(CREDIT_HEIGHT as usize)) {
            let font = ("sans-serif", CREDIT_SIZE).into_font().color(&MUTED);
            write(&area, &printable(line), (4, y), HPos::Left, font);
        }
        let (area, _) = area.split_vertically(size.1);
        let bold = ("sans-serif", TEXT_SIZE + 1, FontStyle::Bold).into_font().color(&INK);
        write(&area, &shortened(&title, 50), (4, 12), HPos::Left, bold);
        draw(&area);
    }
    // One line, so that no tool changes its line ends.
    Chart { alt: format!("{title}. {figures}"), title, svg: svg.replace('\n', ""), file: None }
}

fn shaded(title: &str, figures: &str, rows: &[Series], credits: &[&str]) -> Chart {
    const ROW: i32 = 26;
    let label = |text: &str| shortened(&printable(text), LONGEST_BESIDE);
    let width = |text: &str| 14 + 7 * textwrap::core::display_width(&label(text)) as i32;
    let left = rows.iter().map(|row| width(&row.title)).max().unwrap_or(0);
    let texts = rows.iter().flat_map(|row| &row.bars).flat_map(|cell| [&cell.label, &cell.text]);
    let step = texts.map(|text| width(text)).max().unwrap_or(0).max(56);
    let size =
        ((left + step * rows[0].bars.len() as i32).max(240), TITLE_HEIGHT + ROW * (1 + rows.len() as i32));
    let font = |colour| ("sans-serif", SMALL_SIZE).into_font().color(colour);
    framed(title, figures, size, credits, |area| {
        for (x, cell) in (left..).step_by(step as usize).zip(&rows[0].bars) {
            write(
                area,
                &label(&cell.label),
                (x + step / 2, TITLE_HEIGHT + ROW / 2),
                HPos::Center,
                font(&MUTED),
            );
        }
        for (y, row) in (TITLE_HEIGHT + ROW..).step_by(ROW as usize).zip(rows) {
            write(area, &label(&row.title), (left - 6, y + ROW / 2), HPos::Right, font(&INK));
            for (x, cell) in (left..).step_by(step as usize).zip(&row.bars) {
                // Never so dark that its figure is hard to read.
                let tint = |full: u8| 0xf6 - (f64::from(0xf6 - full) * cell.length) as u8;
                let RGBColor(red, green, blue) = DEEPEST_SHADE;
                shape(
                    area,
                    (x + 1, y + 1),
                    (x + step - 1, y + ROW - 1),
                    &RGBColor(tint(red), tint(green), tint(blue)),
                );
                write(area, &cell.text, (x + step / 2, y + ROW / 2), HPos::Center, font(&INK));
            }
        }
    })
}

fn upright(area: &Area, series: &Series, fill: &RGBColor) {
    let (width, height) = area.dim_in_pixel();
    let (base, tallest) = (height as i32 - 20, f64::from(height as i32 - 20 - TITLE_HEIGHT - 14));
    let step = ((width as i32 - 16) / series.bars.len().max(1) as i32).clamp(1, 96);
    let left = (width as i32 - step * series.bars.len() as i32) / 2;
    let size = if step < 36 { SMALL_SIZE } else { TEXT_SIZE };
    // Labels too wide for their bars are thinned out.
    let inner = series.bars.iter().skip(1).rev().skip(1);
    let every = (inner.map(|bar| bar.label.chars().count()).max().unwrap_or(1) * size as usize / 2)
        .div_ceil(step as usize);
    for (index, bar) in series.bars.iter().enumerate() {
        let (x, top) = (left + step * index as i32, base - (bar.length * tallest).ceil() as i32);
        shape(area, (x + 2, top), (x + step - 2, base), fill);
        let text = if step < 36 { bar.text.trim_end_matches('%') } else { &bar.text };
        // Three characters are wider than the narrowest bars, so a run of them is written at every other one.
        let is_repeat = index % 2 == 1 && series.bars[index - 1].text == bar.text;
        if !(is_repeat && text.len() > 2 && step < 24) {
            let font = ("sans-serif", size).into_font().color(&INK);
            write(area, text, (x + step / 2, top - 8), HPos::Center, font);
        }
        if index % every.max(1) == 0 {
            write(
                area,
                &bar.label,
                (x + step / 2, base + 11),
                HPos::Center,
                ("sans-serif", size).into_font().color(&MUTED),
            );
        }
    }
    if step < 36 {
        write(
            area,
            "per cent",
            (width as i32 - 4, 12),
            HPos::Right,
            ("sans-serif", SMALL_SIZE).into_font().color(&MUTED),
        );
    }
    shape(area, (4, base), (width as i32 - 4, base + 1), &MUTED);
}

fn lines(area: &Area, all: &[Series]) {
    let (left, top, base) = (56, TITLE_HEIGHT + 8, LINES_HEIGHT - 30);
    let (labels, font) = (&all[0].bars, ("sans-serif", SMALL_SIZE).into_font().color(&MUTED));
    let x = |at: usize| left + 10 + (WIDTH - left - 32) * at as i32 / (labels.len() as i32 - 1).max(1);
    let highest = all.iter().flat_map(|series| &series.bars).find(|bar| bar.length == 1.0);
    for (y, text) in [(top, highest.map_or("", |bar| &bar.text)), ((top + base) / 2, ""), (base, "0%")] {
        shape(area, (left, y), (WIDTH - 4, y + 1), &RULE);
        write(area, text, (left - 4, y), HPos::Right, font.clone());
    }
    let widest = labels.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(1);
    let every = ((widest + 1) * labels.len()).div_ceil(40);
    for (at, bar) in labels.iter().enumerate().step_by(every) {
        write(area, &bar.label, (x(at), base + 14), HPos::Center, font.clone());
    }
    for (index, (series, stroke)) in all.iter().zip(&STROKES).enumerate() {
        let point =
            |(at, bar): (usize, &Bar)| (x(at), base - (bar.length * f64::from(base - top)).round() as i32);
        let y = LINES_HEIGHT + KEY_HEIGHT * index as i32 + 6;
        let points: Vec<_> = series.bars.iter().enumerate().map(point).collect();
        for path in [points.clone(), vec![(8, y), (36, y)]] {
            area.draw(&PathElement::new(path, stroke.stroke_width(2))).expect(IN_MEMORY);
        }
        points.into_iter().chain([(22, y)]).for_each(|at| mark(area, at, index, stroke));
        let ink = ("sans-serif", SMALL_SIZE).into_font().color(&INK);
        write(area, &shortened(&printable(&series.title), 52), (44, y), HPos::Left, ink);
    }
}

/// One of four shapes, which are filled for the first four series and hollow for the rest.
fn mark(area: &Area, (x, y): (i32, i32), series: usize, stroke: &RGBColor) {
    let corners = match series % 4 {
        0 => [(-3, -3), (3, -3), (3, 3), (-3, 3)],
        1 => [(0, -4), (4, 0), (0, 4), (-4, 0)],
        2 => [(0, -4), (4, 3), (0, 3), (-4, 3)],
        _ => [(0, 4), (4, -3), (0, -3), (-4, -3)],
    };
    let outline = Vec::from_iter([0, 1, 2, 3, 0].map(|at| (x + corners[at].0, y + corners[at].1)));
    area.draw(&Polygon::new(outline.clone(), if series < 4 { stroke } else { &WHITE })).expect(IN_MEMORY);
    if series >= 4 {
        area.draw(&PathElement::new(outline, stroke)).expect(IN_MEMORY);
    }
}

fn widest_label(series: &Series) -> usize {
    series.bars.iter().map(|bar| textwrap::core::display_width(&bar.label)).max().unwrap_or(0)
}

fn row_height(series: &Series) -> i32 {
    if widest_label(series) > LONGEST_BESIDE { 2 * BAR_HEIGHT - 4 } else { BAR_HEIGHT }
}

fn sideways(area: &Area, series: &Series, fill: &RGBColor) {
    let (row, font) = (row_height(series), ("sans-serif", TEXT_SIZE).into_font().color(&INK));
    let is_beside = row == BAR_HEIGHT;
    let left = if is_beside { 14 + 15 * widest_label(series) as i32 / 2 } else { 4 };
    let longest = f64::from(WIDTH - left - 60);
    for (top, bar) in (TITLE_HEIGHT..).step_by(row as usize).zip(&series.bars) {
        let (y, end) = (top + row - BAR_HEIGHT, left + (bar.length * longest).ceil() as i32);
        let (x, align) = if is_beside { (left - 6, HPos::Right) } else { (left, HPos::Left) };
        let label = shortened(&printable(&bar.label), LONGEST_ABOVE);
        write(area, &label, (x, top + BAR_HEIGHT / 2), align, font.clone());
        shape(area, (left, y + 2), (end, y + BAR_HEIGHT - 2), fill);
        write(area, &bar.text, (end + 5, y + BAR_HEIGHT / 2), HPos::Left, font.clone());
    }
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

const IN_MEMORY: &str = "drawing into a string cannot fail";

fn shape(area: &Area, from: (i32, i32), to: (i32, i32), fill: &RGBColor) {
    area.draw(&Rectangle::new([from, to], fill.filled())).expect(IN_MEMORY);
}

fn write(area: &Area, text: &str, at: (i32, i32), align: HPos, style: TextStyle) {
    area.draw_text(text, &style.pos(Pos::new(align, VPos::Center)), at).expect(IN_MEMORY);
}
