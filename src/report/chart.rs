//! Bar charts as SVG. Every bar has its figure, so no chart needs a scale or depends on colour.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::view::{Chart, Plot, Series};
use crate::error::printable;
use crate::notation::joined;

const INK: RGBColor = RGBColor(0x1b, 0x23, 0x30);
const MUTED: RGBColor = RGBColor(0x55, 0x60, 0x70);
const FILLS: [RGBColor; 2] = [RGBColor(0x1f, 0x4e, 0x86), RGBColor(0x7f, 0xa8, 0xd4)];
const TITLE_HEIGHT: i32 = 26;
const LONGEST_LABEL: usize = 44;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Plot {
    pub fn draw(&self) -> Vec<Chart> {
        let chart = |(series, fill): (&Series, &RGBColor)| {
            let title = printable(&series.title);
            let alt = format!(
                "{title}. {}",
                joined(
                    series.bars.iter().map(|bar| format!("{}: {}", printable(&bar.label), bar.text)),
                    ", "
                )
            );
            let size = if self.sideways {
                (560, TITLE_HEIGHT + 6 + 20 * series.bars.len() as i32)
            } else {
                (400, 170)
            };
            let mut svg = String::new();
            {
                let area = SVGBackend::with_string(&mut svg, (size.0, size.1 as u32)).into_drawing_area();
                shape(&area, (0, 0), (size.0 as i32, size.1), &WHITE);
                write(
                    &area,
                    &shortened(&title, 60),
                    (4, 12),
                    HPos::Left,
                    ("sans-serif", 16, FontStyle::Bold).into_font().color(&INK),
                );
                (if self.sideways { sideways } else { upright })(&area, series, fill);
            }
            // One line, so that no tool changes its line ends.
            Chart { title, alt, svg: svg.replace('\n', ""), file: None }
        };
        self.series.iter().zip(FILLS.iter().cycle()).map(chart).collect()
    }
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
    let labels: Vec<_> =
        series.bars.iter().map(|bar| shortened(&printable(&bar.label), LONGEST_LABEL)).collect();
    let left = 16
        + 13 * labels
            .iter()
            .map(|label| textwrap::core::display_width(label))
            .max()
            .unwrap_or(0)
            .min(LONGEST_LABEL) as i32
            / 2;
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
