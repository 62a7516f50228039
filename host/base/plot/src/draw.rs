//! Handing a plot to plotters.

use crate::plot::{Axis, Mark, Plot, Scale, Series};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::data::float::pretty_print_float;
use plotters::prelude::*;
use std::ops::Range;

/// How our plots begin. A drawing program that saves one writes another beginning.
const OPENING: &str = "<svg data-generator=\"hotcast\" role=\"img\"";
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
];
const GREY: RGBColor = RGBColor(0x66, 0x66, 0x66);
const FONT: (&str, u32) = ("sans-serif", 16);
const TITLE_FONT: (&str, u32) = ("sans-serif", 20);
/// A generous width for one character, since the viewer chooses the font.
const LETTER: u32 = 8;
const ROW: u32 = 24;
const MOST_LETTERS: usize = 150;

#[derive(Debug, thiserror::Error)]
#[error("can't draw the plot: {0}")]
pub struct DrawError(#[from] DrawingAreaErrorKind<std::io::Error>);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Whether a file that starts with these bytes is a plot that Hotcast drew, in this release or the first.
pub fn is_own_plot(head: &[u8]) -> bool {
    let first_line = head.split(|byte| *byte == b'\n').next().unwrap_or_default();
    head.starts_with(OPENING.as_bytes()) || first_line.ends_with(b"font-size='13' fill='#222' role='img'>")
}

impl Plot {
    pub fn svg(&self) -> Result<String, DrawError> {
        let mut svg = String::new();
        self.draw(&mut svg)?;
        Ok(svg.replacen("<svg", OPENING, 1))
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawError> {
        let names = if let Scale::Named(names) = &self.y.scale { &names[..] } else { &[] };
        let left = names.iter().map(|name| width(name) + 16).max().unwrap_or(80);
        let body = 120 + if names.is_empty() { 360 } else { ROW * names.len().max(3) as u32 };
        let named = || self.series.iter().map(|series| &series.name).filter(|name| !name.is_empty());
        let keys = named().count() as u32;
        let widest = named()
            .chain(&self.notes)
            .map(|text| width(text) + 48)
            .fold(width(&self.title) * 5 / 4, u32::max);
        let size = ((left + 640).max(widest), body + ROW * (keys + self.notes.len() as u32));
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, below) = page.split_vertically(body);
        for (row, note) in (keys..).zip(&self.notes) {
            below.draw_text(&shown(note), &FONT.into(), (16, (row * ROW) as i32))?;
        }

        let points = || self.series.iter().flat_map(|series| &series.points);
        let (x, y) = (self.x.range(points().flat_map(|it| it.xs())), self.y.range(points().map(|it| it.y)));
        let mut chart = ChartBuilder::on(&above)
            .caption(shown(&self.title), TITLE_FONT)
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(left)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .label_style(FONT)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .x_desc(shown(&self.x.label))
            .y_desc(shown(&self.y.label))
            .y_labels(if names.is_empty() { 11 } else { names.len() + 1 })
            .x_label_formatter(&|value| self.x.tick(*value))
            .y_label_formatter(&|value| self.y.tick(*value))
            .draw()?;
        let (mut colours, mut rows) = (COLOURS.into_iter().cycle(), (0..).step_by(ROW as usize));
        for series in &self.series {
            let colour = if series.mark == Mark::Guide { GREY } else { colours.next().unwrap_or(GREY) };
            series.draw(&mut chart, colour)?;
            if !series.name.is_empty() {
                series.draw_key(&below, colour, rows.next().unwrap_or_default())?;
            }
        }
        Ok(page.present()?)
    }
}

impl Series {
    fn draw(&self, chart: &mut Chart, colour: RGBColor) -> Result<(), DrawError> {
        let places: Vec<_> = self.points.iter().map(|point| (point.x, point.y)).collect();
        let pen = colour.stroke_width(if self.mark == Mark::Guide { 1 } else { 2 });
        chart.draw_series(self.points.iter().filter_map(|point| {
            point.x_bar.map(|[low, high]| ErrorBar::new_horizontal(point.y, low, point.x, high, pen, 8))
        }))?;
        match self.mark {
            _ if self.is_dots() => {
                chart.draw_series(places.iter().map(|at| Circle::new(*at, 4, colour.filled())))
            }
            Mark::Guide => chart.draw_series(DashedLineSeries::new(places, 5, 4, pen)),
            Mark::Line | Mark::Dots => chart.draw_series(LineSeries::new(places, pen)),
        }?;
        Ok(())
    }

    /// Plotters' own legend lies on the chart, where it would hide points.
    fn draw_key(
        &self,
        area: &DrawingArea<SVGBackend, Shift>,
        colour: RGBColor,
        top: i32,
    ) -> Result<(), DrawError> {
        match self.is_dots() {
            true => area.draw(&Circle::new((28, top + 5), 4, colour.filled())),
            false => area.draw(&PathElement::new([(16, top + 5), (40, top + 5)], colour.stroke_width(2))),
        }?;
        Ok(area.draw_text(&shown(&self.name), &FONT.into(), (48, top))?)
    }

    fn is_dots(&self) -> bool {
        self.mark == Mark::Dots || self.points.len() == 1
    }
}

impl Axis {
    fn range(&self, values: impl Iterator<Item = f64>) -> Range<f64> {
        if let Scale::Named(names) = &self.scale {
            return names.len().max(1) as f64 - 0.5..-0.5;
        }
        let ends = values.chain(self.covered.iter().copied()).map(|value| (value, value));
        let (low, high) = ends.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or((0.0, 1.0));
        // Room for the marks at the ends, and a range for values that are all alike.
        let room = (high - low).max(high.abs() * 1e-6).max(1.0) * 0.03;
        low - room..high + room
    }

    fn tick(&self, value: f64) -> String {
        let whole = ((value - value.round()).abs() < 1e-6).then_some(value.round() as i64);
        match (&self.scale, whole) {
            (_, None) if !matches!(self.scale, Scale::Linear) => String::new(),
            (Scale::Named(names), Some(row)) => {
                names.get(row as usize).map_or_else(String::new, |it| shown(it))
            }
            (Scale::Exponents, Some(power)) => {
                "10".chars().chain(power.to_string().chars().map(raised)).collect()
            }
            (_, Some(number)) => number.to_string(),
            (_, None) => pretty_print_float(value, true),
        }
    }
}

fn raised(symbol: char) -> char {
    symbol.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
}

fn width(text: &str) -> u32 {
    LETTER * shown(text).chars().count() as u32
}

/// Shortened, and with nothing that XML forbids. Plotters escapes the markup.
fn shown(text: &str) -> String {
    let allowed = |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
    text.chars().take(MOST_LETTERS).map(allowed).chain(text.chars().nth(MOST_LETTERS).map(|_| '…')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use quick_xml::events::Event;

    fn svg(text: &str, y: Axis, series: Series) -> String {
        let plot = Plot {
            title: text.into(),
            notes: vec![text.into()],
            x: Axis::linear(text),
            y,
            series: vec![series],
        };
        plot.svg().unwrap()
    }

    fn count(element: &str, svg: &str) -> usize {
        let mut reader = quick_xml::Reader::from_str(svg);
        let events =
            std::iter::repeat_with(|| reader.read_event().unwrap()).take_while(|it| *it != Event::Eof);
        events
            .filter(
                |it| matches!(it, Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == element),
            )
            .count()
    }

    #[test]
    fn text_stays_text() {
        let text = "</text><script>&\"\u{1}\u{ffff}";
        let svg = svg(text, Axis::named([text]), Series::points(text, [(1.0, 0.0)]));
        assert_eq!((count("script", &svg), svg.matches("&lt;script&gt;&amp;").count()), (0, 5));
        assert!(!svg.contains(['\u{1}', '\u{ffff}']));
    }

    #[test]
    fn points_that_an_axis_cannot_show_are_left_out() {
        let points = [(1.0, 10.0), (f64::NAN, 1.0), (2.0, 9e14), (3.0, f64::INFINITY), (f64::MAX, f64::MAX)];
        for (points, shown) in [(&points[..], 2), (&points[..1], 1), (&points[2..], 1), (&[], 0)] {
            let svg = svg("", Axis::exponents(""), Series::points("", points.iter().copied()));
            assert_eq!(count("circle", &svg), shown);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }

    #[test]
    fn every_row_has_its_name_once() {
        for rows in 1..=130 {
            let names: Vec<_> = (0..rows).map(|row| format!("row {row}.")).collect();
            let svg = svg("", Axis::named(&names), Series::points("", [(1.0, 0.0)]));
            assert!(names.iter().all(|name| svg.matches(name).count() == 1), "{rows} rows:\n{svg}");
        }
    }
}
