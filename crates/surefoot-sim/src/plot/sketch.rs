//! Debug shapes on a map.

use std::collections::BTreeSet;
use std::fmt;

use glam::Vec3;
use plotters::prelude::*;
use surefoot::debug::{Role, Sink};

use super::map::Overhead;
use super::style::{self, Chart, Drawn};

const MOST_LINES: usize = 50_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    lines: Vec<([Vec3; 2], Role)>,
    labels: Vec<(Vec3, String, Role)>,
}

impl Sink for Sketch {
    fn line(&mut self, from: Vec3, to: Vec3, role: Role) {
        self.lines.extend((self.lines.len() < MOST_LINES).then_some(([from, to], role)));
    }

    fn label(&mut self, at: Vec3, text: fmt::Arguments<'_>, role: Role) {
        // A character that stands still would write over its own label.
        self.labels.retain(|label| label.2 != role || label.0.distance(at) > 0.5);
        self.labels.push((at, text.to_string(), role));
    }
}

fn colour(role: Role) -> RGBColor {
    let [red, green, blue] = role.rgb();
    RGBColor(red, green, blue)
}

impl Sketch {
    pub(super) fn legend(&self) -> impl Iterator<Item = (String, RGBColor)> {
        let roles: BTreeSet<_> = self.lines.iter().map(|line| line.1).collect();
        roles.into_iter().map(|role| (format!("{role} lines"), colour(role)))
    }

    pub(super) fn cameras(&self) -> impl Iterator<Item = Vec3> {
        self.lines.iter().filter(|line| line.1 == Role::Camera).map(|line| line.0[1])
    }

    pub(super) fn draw(&self, chart: &Chart<'_, '_>, view: &Overhead) -> Drawn {
        let canvas = chart.plotting_area();
        let mut drawn = BTreeSet::new();
        for (ends, role) in &self.lines {
            let ends = ends.map(|end| view.place(end));
            let pixels = ends.map(|end| chart.backend_coord(&end));
            if pixels[0] != pixels[1] && drawn.insert((pixels, *role)) {
                canvas.draw(&PathElement::new(ends, colour(*role)))?;
            }
        }
        for (at, text, role) in &self.labels {
            let offset = (14, if *role == Role::State { -26 } else { 14 });
            let font = style::font(14);
            canvas.draw(&(EmptyElement::at(view.place(*at)) + Text::new(text.clone(), offset, font)))?;
        }
        Ok(())
    }
}
