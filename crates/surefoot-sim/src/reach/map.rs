//! What could be reached, on a map.

use glam::Vec3;
use plotters::prelude::*;

use super::Verdict;
use crate::geometry::Geometry;
use crate::plot::map::Overhead;
use crate::plot::style::{self, INK, rgb};

const REACHED: RGBColor = rgb(0x7fb2f0);
const GOAL: RGBColor = rgb(0xe02020);
const NEAREST: RGBColor = rgb(0xf28e00);

impl Verdict {
    /// An SVG map of where the body got to, and where it came nearest to the goal.
    pub fn map(&self, geometry: &Geometry, title: &str) -> String {
        style::picture(title, 1000, |area| {
            let (main, side) = area.split_horizontally(1220);
            let view = Overhead::new(Vec3::Y);
            let [from, to] = self.ends;
            let interest: Vec<_> = self.reached.iter().copied().chain(self.ends).collect();
            let chart = view.draw(&main, geometry, &interest)?;
            view.draw_dots(&chart, &self.reached, REACHED)?;
            view.draw_line(&chart, [self.nearest, to], NEAREST.stroke_width(2))?;
            let lack = to - self.nearest;
            let nearest = format!("nearest: {:.1} m short, {:.1} m under", lack.with_y(0.0).length(), lack.y);
            // The labels are at different heights, since the places may be one over another.
            for (place, label, colour, row) in
                [(from, "start", INK, 0), (self.nearest, &nearest, NEAREST, 1), (to, "goal", GOAL, -1)]
            {
                let dot = EmptyElement::at(view.place(place)) + Circle::new((0, 0), 8, colour.filled());
                chart
                    .plotting_area()
                    .draw(&(dot + Text::new(label.to_owned(), (11, 20 * row - 8), style::font(20))))?;
            }
            style::legend(
                &side,
                [("reached", REACHED), ("nearest", NEAREST), ("goal", GOAL)]
                    .map(|(name, colour)| (name.to_owned(), colour)),
            )
        })
    }
}
