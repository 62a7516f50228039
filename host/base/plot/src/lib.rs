//! Plots of results as SVG: lines, points and error bars, drawn by plotters.
//!
//! It depends on no other crate of Hotcast, and writes no file.
//!
//! ```
//! use hotcast_plot::{Axis, Plot, Series};
//! let plot = Plot {
//!     title: "Calibration".into(),
//!     notes: Vec::new(),
//!     x: Axis::linear("predicted").covering(0.0, 1.0),
//!     y: Axis::linear("won").covering(0.0, 1.0),
//!     series: vec![
//!         Series::guide("perfect", [(0.0, 0.0), (1.0, 1.0)]),
//!         Series::points("held-out games", [(0.3, 0.35)]),
//!     ],
//! };
//! let svg = plot.svg().unwrap();
//! assert!(svg.contains("held-out games") && hotcast_plot::is_own_plot(svg.as_bytes()));
//! ```

mod draw;
mod plot;

pub use draw::{DrawError, is_own_plot};
pub use plot::{Axis, Plot, Point, Series};
