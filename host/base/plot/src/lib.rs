//! Small SVG plots: lines, points and error bars, on linear, logarithmic or named axes.
//!
//! ```
//! use hotcast_plot::{Axis, Plot, Point, Series};
//! let plot = Plot {
//!     title: "Calibration".into(),
//!     x: Axis::linear("predicted").covering(0.0, 1.0),
//!     y: Axis::linear("won").covering(0.0, 1.0),
//!     series: vec![
//!         Series::guide("perfect", [(0.0, 0.0), (1.0, 1.0)]),
//!         Series::points("held-out games", [Point::at(0.3, 0.35).y_bar(0.3, 0.4)]),
//!     ],
//! };
//! assert!(plot.svg().contains("held-out games"));
//! ```

mod axis;
mod svg;

pub use axis::Axis;

use std::path::Path;

#[derive(Clone, Debug)]
pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl Plot {
    /// A point that its axes can't show, such as NaN or the logarithm of 0, is left out.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        hotcast_storage::write_atomically(path, |out| out.write_all(self.svg().as_bytes()))
    }
}

/// Points that are drawn alike. One with no name stays out of the legend.
#[derive(Clone, Debug)]
pub struct Series {
    name: String,
    mark: Mark,
    points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Line,
    Guide,
    Dots,
}

impl Series {
    pub fn line(name: &str, points: impl IntoIterator<Item: Into<Point>>) -> Series {
        Series::new(name, Mark::Line, points)
    }

    /// A dashed line to compare the others with.
    pub fn guide(name: &str, points: impl IntoIterator<Item: Into<Point>>) -> Series {
        Series::new(name, Mark::Guide, points)
    }

    pub fn points(name: &str, points: impl IntoIterator<Item: Into<Point>>) -> Series {
        Series::new(name, Mark::Dots, points)
    }

    fn new(name: &str, mark: Mark, points: impl IntoIterator<Item: Into<Point>>) -> Series {
        Series { name: name.to_owned(), mark, points: points.into_iter().map(Into::into).collect() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    x: f64,
    y: f64,
    x_bar: Option<[f64; 2]>,
    y_bar: Option<[f64; 2]>,
}

impl Point {
    pub fn at(x: f64, y: f64) -> Point {
        Point { x, y, x_bar: None, y_bar: None }
    }

    pub fn x_bar(self, low: f64, high: f64) -> Point {
        Point { x_bar: Some([low, high]), ..self }
    }

    pub fn y_bar(self, low: f64, high: f64) -> Point {
        Point { y_bar: Some([low, high]), ..self }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Point {
        Point::at(x, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quick_xml::events::Event;

    fn elements(svg: &str) -> Vec<String> {
        let (mut reader, mut names) = (quick_xml::Reader::from_str(svg), Vec::new());
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    names.push(tag.name().as_ref().to_owned());
                }
                Event::Eof => return names,
                _ => {}
            }
        }
    }

    #[test]
    fn text_stays_text() {
        let text = "</text><script>&\"\u{1}\u{ffff}";
        let series = vec![Series::points(text, [(1.0, 0.0)])];
        let svg = Plot { title: text.into(), x: Axis::linear(text), y: Axis::named([text]), series }.svg();
        assert!(!elements(&svg).contains(&"script".to_owned()));
        assert!(!svg.contains(['\u{1}', '\u{ffff}']));
    }

    #[test]
    fn points_that_an_axis_cannot_show_are_left_out() {
        let points = [(1.0, 10.0), (f64::NAN, 1.0), (2.0, 0.0), (3.0, f64::INFINITY), (f64::MAX, f64::MAX)];
        for (points, shown) in [(&points[..], 2), (&points[..1], 1), (&[], 0)] {
            let series = vec![Series::points("", points.iter().copied())];
            let svg = Plot { title: String::new(), x: Axis::linear(""), y: Axis::log(""), series }.svg();
            assert_eq!(elements(&svg).iter().filter(|name| *name == "circle").count(), shown);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }
}
