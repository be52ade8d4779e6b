//! Charts as SVG. Every bar and cell has its figure, so no chart needs a scale or depends on colour.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::view::{Chart, Layout, Plot, Series};
use crate::error::printable;
use crate::notation::joined;

const INK: RGBColor = RGBColor(0x1b, 0x23, 0x30);
const MUTED: RGBColor = RGBColor(0x55, 0x60, 0x70);
const FILLS: [RGBColor; 2] = [RGBColor(0x1f, 0x4e, 0x86), RGBColor(0x7f, 0xa8, 0xd4)];
const DEEPEST_SHADE: RGBColor = RGBColor(0x62, 0x98, 0xd4);
/// In pixels: a chart beside a table, and one among the others of a detail.
pub(super) const WIDE: i32 = 560;
pub(super) const NARROW: i32 = 400;
const TITLE_HEIGHT: i32 = 26;
const LONGEST_LABEL: usize = 44;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Plot {
    pub fn draw(&self) -> Vec<Chart> {
        let figures = |series: &Series| {
            joined(series.bars.iter().map(|bar| format!("{}: {}", printable(&bar.label), bar.text)), ", ")
        };
        let bars = |(series, fill): (&Series, &RGBColor)| match self.layout {
            Layout::Sideways(width) => {
                let size = (width, TITLE_HEIGHT + 6 + 20 * series.bars.len() as i32);
                framed(&series.title, &figures(series), size, |area| sideways(area, series, fill))
            }
            _ => framed(&series.title, &figures(series), (NARROW, 170), |area| upright(area, series, fill)),
        };
        match &self.layout {
            Layout::Shaded(title) => {
                let rows =
                    self.series.iter().map(|row| format!("{}: {}", printable(&row.title), figures(row)));
                vec![shaded(title, &joined(rows, "; "), &self.series)]
            }
            _ => self.series.iter().zip(FILLS.iter().cycle()).map(bars).collect(),
        }
    }
}

fn framed(title: &str, figures: &str, size: (i32, i32), draw: impl FnOnce(&Area)) -> Chart {
    let (title, mut svg) = (printable(title), String::new());
    {
        let area = SVGBackend::with_string(&mut svg, (size.0 as u32, size.1 as u32)).into_drawing_area();
        shape(&area, (0, 0), size, &WHITE);
        let bold = ("sans-serif", 16, FontStyle::Bold).into_font().color(&INK);
        write(&area, &shortened(&title, 60), (4, 12), HPos::Left, bold);
        draw(&area);
    }
    // One line, so that no tool changes its line ends.
    Chart { alt: format!("{title}. {figures}"), title, svg: svg.replace('\n', ""), file: None }
}

fn shaded(title: &str, figures: &str, rows: &[Series]) -> Chart {
    const ROW: i32 = 26;
    let label = |text: &str| shortened(&printable(text), LONGEST_LABEL / 2);
    let width = |text: &str| 14 + 13 * textwrap::core::display_width(&label(text)) as i32 / 2;
    let left = rows.iter().map(|row| width(&row.title)).max().unwrap_or(0);
    let texts = rows.iter().flat_map(|row| &row.bars).flat_map(|cell| [&cell.label, &cell.text]);
    let step = texts.map(|text| width(text)).max().unwrap_or(0).max(56);
    let size =
        ((left + step * rows[0].bars.len() as i32).max(240), TITLE_HEIGHT + ROW * (1 + rows.len() as i32));
    let font = |colour| ("sans-serif", 14).into_font().color(colour);
    framed(title, figures, size, |area| {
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
    let step = ((width as i32 - 16) / series.bars.len().max(1) as i32).clamp(1, 60);
    let left = (width as i32 - step * series.bars.len() as i32) / 2;
    let size = if step < 30 { 12 } else { 14 };
    // Labels too wide for their bars are thinned out.
    let inner = series.bars.iter().skip(1).rev().skip(1);
    let every = (inner.map(|bar| bar.label.chars().count()).max().unwrap_or(1) * size as usize / 2)
        .div_ceil(step as usize);
    for (index, bar) in series.bars.iter().enumerate() {
        let (x, top) = (left + step * index as i32, base - (bar.length * tallest).ceil() as i32);
        shape(area, (x + 2, top), (x + step - 2, base), fill);
        let text = if step < 30 { bar.text.trim_end_matches('%') } else { &bar.text };
        write(
            area,
            text,
            (x + step / 2, top - 7),
            HPos::Center,
            ("sans-serif", size).into_font().color(&INK),
        );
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
    if step < 30 {
        write(
            area,
            "per cent",
            (width as i32 - 4, 12),
            HPos::Right,
            ("sans-serif", 12).into_font().color(&MUTED),
        );
    }
    shape(area, (4, base), (width as i32 - 4, base + 1), &MUTED);
}

fn sideways(area: &Area, series: &Series, fill: &RGBColor) {
    let most = if (area.dim_in_pixel().0 as i32) < WIDE { LONGEST_LABEL / 2 } else { LONGEST_LABEL };
    let labels: Vec<_> = series.bars.iter().map(|bar| shortened(&printable(&bar.label), most)).collect();
    let widest = labels.iter().map(|label| textwrap::core::display_width(label)).max().unwrap_or(0);
    let left = 16 + 13 * widest.min(most) as i32 / 2;
    let longest = f64::from(area.dim_in_pixel().0 as i32 - left - 60);
    for (index, (bar, label)) in series.bars.iter().zip(&labels).enumerate() {
        let (y, end) = (TITLE_HEIGHT + 20 * index as i32, left + (bar.length * longest).ceil() as i32);
        write(area, label, (left - 6, y + 10), HPos::Right, ("sans-serif", 14).into_font().color(&INK));
        shape(area, (left, y + 2), (end, y + 18), fill);
        write(area, &bar.text, (end + 5, y + 10), HPos::Left, ("sans-serif", 14).into_font().color(&INK));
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
