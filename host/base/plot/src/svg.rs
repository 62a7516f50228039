//! Laying a plot out as SVG.

use super::axis::Ruler;
use super::{Mark, Plot, Point, Series};

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const GREY: &str = "#666";
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 340.0;
const TOP: f64 = 48.0;
const ROW: f64 = 24.0;
/// A generous width for one character, since the viewer chooses the font.
const LETTER: f64 = 7.6;
const MOST_LETTERS: usize = 90;

struct Canvas<'a> {
    x: Ruler<'a>,
    y: Ruler<'a>,
    left: f64,
    height: f64,
    /// Names read downwards, and numbers upwards.
    downwards: bool,
    elements: Vec<String>,
}

pub(super) fn draw(plot: &Plot) -> String {
    let points = || plot.series.iter().flat_map(|series| &series.points);
    let x = plot.x.fit(points().flat_map(|point| point.x_bar.into_iter().flatten().chain([point.x])));
    let y = plot.y.fit(points().flat_map(|point| point.y_bar.into_iter().flatten().chain([point.y])));
    let left = 44.0 + y.ticks().map(|(_, text)| text_width(text)).fold(0.0, f64::max);
    let rows = plot.y.name_count();
    let height = rows.map_or(HEIGHT, |rows| ROW * rows.max(3) as f64);
    let mut canvas = Canvas { x, y, left, height, downwards: rows.is_some(), elements: Vec::new() };
    canvas.frame(plot);

    let mut legend = TOP + height + 50.0;
    let mut colours = COLOURS.into_iter().cycle();
    for series in &plot.series {
        let is_plain_guide = series.mark == Mark::Guide && series.name.is_empty();
        let colour = if is_plain_guide { GREY } else { colours.next().unwrap_or(GREY) };
        canvas.series(series, colour);
        if !series.name.is_empty() {
            legend += 20.0;
            canvas.key(series, colour, legend);
        }
    }
    let names = plot.series.iter().map(|series| 34.0 + text_width(&series.name));
    let width = left + names.fold(WIDTH, f64::max).max(text_width(&plot.title) * 1.2) + 32.0;
    let height = legend + 14.0;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{height:.0}' \
         viewBox='0 0 {width:.0} {height:.0}' font-family='sans-serif' font-size='13' fill='#222' role='img'>\n\
         <title>{}</title>\n<rect width='100%' height='100%' fill='#fff'/>\n{}\n</svg>\n",
        escaped(&plot.title),
        canvas.elements.join("\n")
    )
}

impl Canvas<'_> {
    fn across(&self, share: f64) -> f64 {
        self.left + share * WIDTH
    }

    fn down(&self, share: f64) -> f64 {
        TOP + self.height * if self.downwards { share } else { 1.0 - share }
    }

    fn place(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        Some((self.across(self.x.share(x)?), self.down(self.y.share(y)?)))
    }

    fn frame(&mut self, plot: &Plot) {
        let (left, right, bottom) = (self.left, self.left + WIDTH, TOP + self.height);
        let (grid, middle) = ("stroke='#e4e4e4'", "text-anchor='middle'");
        let mut elements = vec![text(left, 28.0, "font-size='15' font-weight='bold'", &plot.title)];
        for (share, label) in self.x.ticks() {
            let x = self.across(share);
            elements.extend([path(&[(x, TOP), (x, bottom)], grid), text(x, bottom + 18.0, middle, label)]);
        }
        for (share, label) in self.y.ticks() {
            let y = self.down(share);
            elements.push(path(&[(left, y), (right, y)], grid));
            elements.push(text(left - 8.0, y + 4.5, "text-anchor='end'", label));
        }
        elements.extend([
            path(&[(left, TOP), (left, bottom), (right, bottom)], "stroke='#222'"),
            text(left + WIDTH / 2.0, bottom + 42.0, middle, &plot.x.label),
            text(-(TOP + bottom) / 2.0, 22.0, "text-anchor='middle' transform='rotate(-90)'", &plot.y.label),
        ]);
        self.elements.extend(elements);
    }

    fn series(&mut self, series: &Series, colour: &str) {
        let places: Vec<_> = series.points.iter().filter_map(|point| self.place(point.x, point.y)).collect();
        series.points.iter().for_each(|point| self.bars(point, colour));
        self.mark(series.mark, &places, colour);
    }

    fn bars(&mut self, point: &Point, colour: &str) {
        let across = point.x_bar.map(|ends| (ends.map(|x| self.place(x, point.y)), (0.0, 4.0)));
        let upright = point.y_bar.map(|ends| (ends.map(|y| self.place(point.x, y)), (4.0, 0.0)));
        for (ends, (dx, dy)) in across.into_iter().chain(upright) {
            if let [Some(from), Some(to)] = ends {
                let cap = |(x, y): (f64, f64)| [(x, y), (x - dx, y - dy), (x + dx, y + dy), (x, y)];
                let pen = format!("stroke='{colour}' stroke-width='1.5'");
                self.elements.push(path(&[cap(from), cap(to)].concat(), &pen));
            }
        }
    }

    fn mark(&mut self, mark: Mark, places: &[(f64, f64)], colour: &str) {
        let dot = |(x, y): &(f64, f64)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='{colour}'/>");
        match mark {
            Mark::Line if places.len() > 1 => {
                self.elements.push(path(places, &format!("stroke='{colour}' stroke-width='2'")));
            }
            Mark::Guide => {
                self.elements.push(path(places, &format!("stroke='{colour}' stroke-dasharray='5 4'")))
            }
            Mark::Line | Mark::Dots => self.elements.extend(places.iter().map(dot)),
        }
    }

    fn key(&mut self, series: &Series, colour: &str, baseline: f64) {
        let (x, y) = (self.left, baseline - 4.5);
        let sample =
            if series.mark == Mark::Dots { vec![(x + 12.0, y)] } else { vec![(x, y), (x + 24.0, y)] };
        self.mark(series.mark, &sample, colour);
        self.elements.push(text(x + 32.0, baseline, "", &series.name));
    }
}

fn path(places: &[(f64, f64)], pen: &str) -> String {
    let places: Vec<_> = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!("<polyline points='{}' fill='none' {pen}/>", places.join(" "))
}

fn text(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{}</text>", escaped(text))
}

fn text_width(text: &str) -> f64 {
    LETTER * text.chars().count().min(MOST_LETTERS + 1) as f64
}

/// Shortened, and with nothing that XML forbids or reads as markup.
fn escaped(text: &str) -> String {
    let allowed = |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
    let rest = text.chars().nth(MOST_LETTERS).map(|_| '…');
    let shown: String = text.chars().take(MOST_LETTERS).map(allowed).chain(rest).collect();
    quick_xml::escape::escape(shown).into_owned()
}
