//! Where values fall along an axis, and its ticks.

/// Keeps differences between values finite.
const LARGEST: f64 = 1e300;
const MOST_STEPS: f64 = 8.0;

#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    scale: Scale,
    covered: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
enum Scale {
    Linear,
    Log,
    Exponents,
    Named(Vec<String>),
}

impl Axis {
    pub fn linear(label: &str) -> Axis {
        Axis::new(label, Scale::Linear)
    }

    pub fn log(label: &str) -> Axis {
        Axis::new(label, Scale::Log)
    }

    /// A logarithmic axis whose values are given as powers of ten, so that they can pass 10^308.
    pub fn exponents(label: &str) -> Axis {
        Axis::new(label, Scale::Exponents)
    }

    /// The names stand at 0, 1, 2 and so on, from the top or the left.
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

    pub(super) fn name_count(&self) -> Option<usize> {
        if let Scale::Named(names) = &self.scale { Some(names.len()) } else { None }
    }

    fn position(&self, value: f64) -> Option<f64> {
        let position = if self.scale == Scale::Log { value.log10() } else { value };
        position.is_finite().then(|| position.clamp(-LARGEST, LARGEST))
    }

    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Ruler<'_> {
        if let Scale::Named(names) = &self.scale {
            let ticks = names.iter().enumerate().map(|(place, name)| (place as f64, name.clone())).collect();
            return Ruler { axis: self, low: -0.5, high: names.len().max(1) as f64 - 0.5, ticks };
        }
        let positions = values.chain(self.covered.iter().copied()).filter_map(|value| self.position(value));
        let ends = positions.map(|at| (at, at)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        let (mut low, mut high) = ends.unwrap_or((0.0, 1.0));
        let room = low.abs().max(1.0);
        if high - low < room * 1e-9 {
            (low, high) = (low - room, high + room);
        }
        let least = if self.scale == Scale::Linear { 0.0 } else { 1.0 };
        let step = round_step((high - low) / MOST_STEPS).max(least);
        let (first, last) = ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
        let last = last.max(first + 1);
        let ticks = (first..=last).map(|count| count as f64 * step).map(|at| (at, self.tick_text(at, step)));
        Ruler { axis: self, low: first as f64 * step, high: last as f64 * step, ticks: ticks.collect() }
    }

    fn tick_text(&self, at: f64, step: f64) -> String {
        match self.scale {
            Scale::Linear if step >= 1e7 => format!("{at:.1e}"),
            Scale::Linear => format!("{at:.*}", (-step.log10() - 1e-9).ceil().max(0.0) as usize),
            _ => format!("10{}", format!("{at:.0}").chars().map(raised).collect::<String>()),
        }
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
fn round_step(step: f64) -> f64 {
    let unit = 10f64.powf(step.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|times| times * unit).find(|round| *round >= step).unwrap_or(10.0 * unit)
}

fn raised(symbol: char) -> char {
    symbol.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
}

/// An axis fitted to a plot's points.
pub(super) struct Ruler<'a> {
    axis: &'a Axis,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Ruler<'_> {
    /// How far along a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> Option<f64> {
        self.axis.position(value).map(|position| self.share_at(position))
    }

    /// Each tick's share of the way along, and its text.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, &str)> {
        self.ticks.iter().map(|(position, text)| (self.share_at(*position), text.as_str()))
    }

    fn share_at(&self, position: f64) -> f64 {
        ((position - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}
