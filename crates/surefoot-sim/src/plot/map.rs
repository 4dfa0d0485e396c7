//! A level from above.

use glam::{DVec2, Vec2, Vec3};
use plotters::prelude::*;
use surefoot::world::Tags;

use super::style::{self, Area, Chart, Drawn, GUTTER, rgb};
use crate::geometry::Geometry;

/// Beyond this many, the smallest triangles are left out.
const MOST_TRIANGLES: usize = 20_000;

/// Looking down along up: +X is to the right, and with +Y up, +Z is down the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhead {
    right: Vec3,
    down: Vec3,
    pub(crate) up: Vec3,
}

impl Overhead {
    pub(crate) fn new(up: Vec3) -> Self {
        let right = surefoot::math::flatten(if up.x.abs() < 0.9 { Vec3::X } else { Vec3::Y }, up).normalize();
        Self { right, down: right.cross(up), up }
    }

    /// The page's second axis is labelled by a world axis, so it runs whichever way that one does.
    fn sign(&self) -> f32 {
        self.down.element_sum().signum()
    }

    pub(crate) fn place(&self, point: Vec3) -> (f64, f64) {
        (point.dot(self.right).into(), (point.dot(self.down) * self.sign()).into())
    }

    /// A direction in pixels: to the right, and down the page.
    pub(crate) fn on_page(&self, direction: Vec3) -> Vec2 {
        Vec2::new(direction.dot(self.right), direction.dot(self.down))
    }

    /// Draws as much of a line as is on the map.
    pub(crate) fn draw_line(&self, chart: &Chart<'_, '_>, ends: [Vec3; 2], style: ShapeStyle) -> Drawn {
        let mut points = clip(ends.map(|end| self.place(end).into()).to_vec(), sight(chart));
        points.dedup_by_key(|point| chart.backend_coord(point));
        if points.len() < 2 {
            return Ok(());
        }
        // Clipping takes the line for an outline that goes there and back, so its first two points are the ends.
        chart.plotting_area().draw(&PathElement::new([points[0], points[1]], style))
    }

    /// Draws a dot on each place, or on an even share of very many.
    pub(crate) fn draw_dots(&self, chart: &Chart<'_, '_>, places: &[Vec3], colour: RGBColor) -> Drawn {
        let mut drawn = places.iter().step_by(places.len() / 20_000 + 1);
        drawn.try_for_each(|place| {
            chart.plotting_area().draw(&Circle::new(self.place(*place), 2, colour.filled()))
        })
    }

    /// The middle of what the map shows of the box between two corners, if it shows any.
    pub(crate) fn middle_in_sight(&self, chart: &Chart<'_, '_>, a: Vec3, b: Vec3) -> Option<(f64, f64)> {
        let [a, b] = [a, b].map(|corner| DVec2::from(self.place(corner)));
        let (low, high) = sight(chart);
        let low = low.max(a.min(b));
        let high = high.min(a.max(b));
        low.cmple(high).all().then(|| low.midpoint(high).into())
    }

    fn label(axis: Vec3) -> &'static str {
        let name =
            (0..3).find(|index| axis[*index].abs() > 0.999).map(|index| ["x (m)", "y (m)", "z (m)"][index]);
        name.unwrap_or("m")
    }

    /// Draws the level round the points of `interest`, to one scale on both axes. What lies over all of them
    /// is left out, so that a roof hides nothing.
    pub(crate) fn draw<'a, 'b>(
        &self,
        area: &'a Area<'b>,
        geometry: &Geometry,
        interest: &[Vec3],
    ) -> Drawn<Chart<'a, 'b>> {
        let bounds = |points: &mut dyn Iterator<Item = Vec3>| {
            let places = points.map(|point| DVec2::from(self.place(point)));
            places.map(|place| (place, place)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        };
        let near = bounds(&mut interest.iter().copied()).unwrap_or_default();
        let level = bounds(&mut geometry.solid().flatten()).unwrap_or(near);
        let reach = (0.3 * (near.1 - near.0).max_element()).max(8.0);
        let (low, high) = (level.0.max(near.0 - reach).min(near.0), level.1.min(near.1 + reach).max(near.1));
        let (width, height) = area.dim_in_pixel();
        let pixels = DVec2::new((width - GUTTER.0).into(), (height - GUTTER.1).into());
        let half = pixels * ((high - low + 1.0) / pixels).max_element() * 0.52;
        let (low, high) = (0.5 * (low + high) - half, 0.5 * (low + high) + half);
        let rows = if self.sign() > 0.0 { [high.y, low.y] } else { [low.y, high.y] };
        let chart =
            style::axes(area, ([low.x, high.x], rows), (Self::label(self.right), Self::label(self.down)))?;

        let ceiling = interest.iter().map(|point| point.dot(self.up)).fold(f32::MIN, f32::max) + 1.5;
        let floor = f64::from(interest.iter().map(|point| point.dot(self.up)).fold(ceiling, f32::min));
        let mut faces = self.faces(geometry, ceiling, (low, high));
        faces.sort_by(|a, b| b.size.total_cmp(&a.size));
        faces.truncate(MOST_TRIANGLES);
        faces.sort_by(|a, b| a.height.total_cmp(&b.height));
        let [lowest, highest] = style::span(faces.iter().map(|face| face.height.max(floor)), 4.0);
        for Face { outline, height, is_wall, tint, .. } in faces {
            let shade = |dark: f64, light: f64| {
                (light + (dark - light) * (height - lowest).max(0.0) / (highest - lowest)) as u8
            };
            let fill =
                tint.unwrap_or(RGBColor(shade(150.0, 250.0), shade(155.0, 250.0), shade(163.0, 250.0)));
            if !is_wall {
                chart.plotting_area().draw(&Polygon::new(outline.clone(), fill))?;
            }
            // An outline in the fill's colour hides the hairlines between neighbours.
            let closed: Vec<_> = outline.iter().chain(outline.first()).copied().collect();
            chart
                .plotting_area()
                .draw(&PathElement::new(closed, if is_wall { rgb(0x70767e) } else { fill }))?;
        }
        Ok(chart)
    }

    fn faces(&self, geometry: &Geometry, ceiling: f32, view: (DVec2, DVec2)) -> Vec<Face> {
        let seen = geometry.parts.iter().filter(|part| !part.tags.contains(Tags::NO_COLLISION));
        let face = |(corners @ [a, b, c], tint): ([Vec3; 3], Option<RGBColor>)| {
            let normal = (b - a).cross(c - a);
            let heights = Vec3::from(corners.map(|corner| corner.dot(self.up)));
            let is_wall = normal.try_normalize()?.dot(self.up).abs() < 0.2;
            let height =
                if is_wall { heights.max_element().min(ceiling) + 0.01 } else { heights.element_sum() / 3.0 };
            let outline = clip(corners.map(|corner| self.place(corner).into()).to_vec(), view);
            (heights.min_element() < ceiling && !outline.is_empty()).then(|| Face {
                outline,
                height: height.into(),
                size: normal.length(),
                is_wall,
                tint,
            })
        };
        seen.flat_map(|part| {
            let tint = style::tint(part).map(|(_, colour)| colour);
            part.triangles.iter().map(move |corners| (*corners, tint))
        })
        .filter_map(face)
        .collect()
    }
}

/// The lowest and the highest corner of what a map shows.
fn sight(chart: &Chart<'_, '_>) -> (DVec2, DVec2) {
    let start = DVec2::new(chart.x_range().start, chart.y_range().start);
    let end = DVec2::new(chart.x_range().end, chart.y_range().end);
    (start.min(end), start.max(end))
}

struct Face {
    outline: Vec<(f64, f64)>,
    height: f64,
    size: f32,
    is_wall: bool,
    tint: Option<RGBColor>,
}

/// The part of a convex outline inside a box, by Sutherland and Hodgman's method. Plotters would only push its corners
/// in, which bends it.
fn clip(mut outline: Vec<DVec2>, (low, high): (DVec2, DVec2)) -> Vec<(f64, f64)> {
    for (inward, on) in [(DVec2::X, low), (DVec2::Y, low), (DVec2::NEG_X, high), (DVec2::NEG_Y, high)] {
        let cut = |(&from, &to): (&DVec2, &DVec2)| {
            let (before, after) = ((from - on).dot(inward), (to - on).dot(inward));
            [
                (before >= 0.0).then_some(from),
                (before * after < 0.0).then(|| from.lerp(to, before / (before - after))),
            ]
        };
        outline = outline.iter().zip(outline.iter().cycle().skip(1)).flat_map(cut).flatten().collect();
    }
    outline.into_iter().map(Into::into).collect()
}
