//! Findings on a map.

use std::collections::BTreeSet;

use glam::Vec3;
use plotters::prelude::*;

use super::{FaultKind, Findings};
use crate::geometry::Geometry;
use crate::plot::map::Overhead;
use crate::plot::style::{self, INK, rgb};

const VISITED: RGBColor = rgb(0x7fb2f0);

fn colour(kind: FaultKind) -> RGBColor {
    rgb([0x7b2fbf, 0xe6007e, 0x00a08a, 0xf28e00, 0xe02020][kind as usize])
}

impl Findings {
    /// An SVG map of where the bots stood, with each fault numbered from 1.
    pub fn map(&self, geometry: &Geometry, title: &str) -> String {
        style::picture(title, 1000, |area| {
            let (main, side) = area.split_horizontally(1220);
            let view = Overhead::new(Vec3::Y);
            let chart = view.draw(
                &main,
                geometry,
                &self
                    .visited
                    .iter()
                    .copied()
                    .chain(self.faults.iter().map(|fault| fault.position))
                    .collect::<Vec<_>>(),
            )?;
            let canvas = chart.plotting_area();
            view.draw_dots(&chart, &self.visited, VISITED)?;
            let faults = self
                .faults
                .iter()
                .zip(1..)
                .map(|(fault, number)| (fault.position, number.to_string(), colour(fault.kind)));
            for (place, label, colour) in faults.chain([(self.spawn, "spawn".to_owned(), INK)]) {
                let dot = EmptyElement::at(view.place(place)) + Circle::new((0, 0), 8, colour.filled());
                canvas.draw(&(dot + Text::new(label, (11, -8), style::font(20))))?;
            }
            let kinds: BTreeSet<_> = self.faults.iter().map(|fault| fault.kind).collect();
            style::legend(
                &side,
                [("visited".to_owned(), VISITED)]
                    .into_iter()
                    .chain(kinds.into_iter().map(|kind| (kind.to_string(), colour(kind)))),
            )
        })
    }
}
