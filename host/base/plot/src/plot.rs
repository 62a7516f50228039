//! What a plot shows.

#[derive(Clone, Debug)]
pub struct Plot {
    pub title: String,
    /// Lines beneath it, for what a reader must know of the result.
    pub notes: Vec<String>,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub(crate) label: String,
    pub(crate) scale: Scale,
    pub(crate) covered: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Scale {
    Linear,
    Exponents,
    Named(Vec<String>),
}

impl Axis {
    pub fn linear(label: &str) -> Axis {
        Axis::new(label, Scale::Linear)
    }

    /// A logarithmic axis whose values are given as powers of ten, so that they can pass 10^308.
    pub fn exponents(label: &str) -> Axis {
        Axis::new(label, Scale::Exponents)
    }

    /// Rows, whose names stand at 0, 1, 2 and so on from the top.
    pub fn named(names: impl IntoIterator<Item: Into<String>>) -> Axis {
        Axis::new("", Scale::Named(names.into_iter().map(Into::into).collect()))
    }

    /// Shows at least this range, whatever the points are.
    pub fn covering(self, low: f64, high: f64) -> Axis {
        Axis { covered: vec![low, high], ..self }
    }

    fn new(label: &str, scale: Scale) -> Axis {
        Axis { label: label.to_owned(), scale, covered: Vec::new() }
    }
}

/// Points that are drawn alike. One with no name stays out of the legend.
#[derive(Clone, Debug)]
pub struct Series {
    pub(crate) name: String,
    pub(crate) mark: Mark,
    pub(crate) points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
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

    /// A point that no axis could show, such as NaN, is left out.
    fn new(name: &str, mark: Mark, points: impl IntoIterator<Item: Into<Point>>) -> Series {
        const LARGEST: f64 = 1e15;
        let can_be_shown = |point: &Point| point.xs().chain([point.y]).all(|value| value.abs() < LARGEST);
        Series {
            name: name.to_owned(),
            mark,
            points: points.into_iter().map(Into::into).filter(can_be_shown).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) x_bar: Option<[f64; 2]>,
}

impl Point {
    pub fn at(x: f64, y: f64) -> Point {
        Point { x, y, x_bar: None }
    }

    pub fn x_bar(self, low: f64, high: f64) -> Point {
        Point { x_bar: Some([low, high]), ..self }
    }

    pub(crate) fn xs(&self) -> impl Iterator<Item = f64> {
        self.x_bar.into_iter().flatten().chain([self.x])
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Point {
        Point::at(x, y)
    }
}
