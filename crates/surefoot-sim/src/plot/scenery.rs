//! Platforms and wind on a map.

use glam::Vec3;
use plotters::prelude::*;
use surefoot::math::{Pose, flatten};
use surefoot::world::Region;

use super::map::Overhead;
use super::style::{self, Chart, Drawn, rgb};
use crate::geometry::Geometry;
use crate::limits;
use crate::scenario::file::Wind;
use crate::scenario::{Platform, Scenario};
use crate::simulation::FEW;

const START: RGBColor = rgb(0xb5651d);
const END: RGBColor = rgb(0xe8b98a);
const WIND: RGBColor = rgb(0x2a9d8f);
/// The most corners of one platform's track that are drawn.
const MOST_CORNERS: usize = 200;
/// Wind with less than this share of its strength along the map gets no arrow.
const LEAST_LEVEL_SHARE: f32 = 0.05;
const ARROW_PIXELS: f32 = 44.0;

/// The level with the platforms where they start.
pub(super) fn geometry(scenario: &Scenario) -> Geometry {
    let mut geometry = scenario.geometry.clone();
    // One large mesh may be placed a thousand times. Those that there is no room for show as outlines alone.
    let mut room = limits::TRIANGLES;
    for platform in &scenario.platforms {
        if let Some(left) = room.checked_sub(platform.triangle_count()) {
            room = left;
            platform.add_to(&mut geometry, platform.motion.pose(0.0));
        }
    }
    geometry
}

pub(super) fn legend(scenario: &Scenario) -> impl Iterator<Item = (String, RGBColor)> {
    let any_moves = scenario.platforms.iter().any(|platform| !platform.motion.is_still());
    let entries = [
        ("platform", START, !scenario.platforms.is_empty()),
        ("platform's end", END, any_moves),
        ("wind", WIND, !scenario.file.wind.is_empty()),
    ];
    entries.into_iter().filter(|entry| entry.2).map(|(name, colour, _)| (name.to_owned(), colour))
}

pub(super) fn draw(scenario: &Scenario, chart: &Chart<'_, '_>, view: &Overhead) -> Drawn {
    for platform in &scenario.platforms {
        draw_platform(platform, scenario.file.seconds, chart, view)?;
    }
    let winds = &scenario.file.wind;
    winds.iter().try_for_each(|wind| draw_wind(wind, winds.len() <= FEW, chart, view))
}

/// Its bounds at the start and at the end, and the track of its origin.
fn draw_platform(platform: &Platform, seconds: f64, chart: &Chart<'_, '_>, view: &Overhead) -> Drawn {
    if !platform.motion.is_still() {
        draw_box(platform.bounds(), platform.motion.pose(seconds), END, chart, view)?;
        for leg in platform.motion.track(seconds).windows(2).take(MOST_CORNERS) {
            view.draw_line(chart, [leg[0], leg[1]], START.stroke_width(1))?;
        }
    }
    draw_box(platform.bounds(), platform.motion.pose(0.0), START, chart, view)
}

fn draw_wind(wind: &Wind, has_label: bool, chart: &Chart<'_, '_>, view: &Overhead) -> Drawn {
    let half = 0.5 * wind.size.0;
    draw_box(Region::between(-half, half), Pose::at(wind.position.0), WIND, chart, view)?;
    let Some(middle) = view.middle_in_sight(chart, wind.position.0 - half, wind.position.0 + half) else {
        return Ok(());
    };
    let canvas = chart.plotting_area();
    let acceleration = wind.acceleration.0;
    let level = flatten(acceleration, view.up);
    if level.length() > LEAST_LEVEL_SHARE * acceleration.length() {
        let way = view.on_page(level).normalize();
        let tip = way * (0.5 * ARROW_PIXELS);
        let barb = |side: f32| tip - way * 10.0 + way.perp() * (6.0 * side);
        let arrow = [-tip, tip, barb(1.0), tip, barb(-1.0)].map(|point| (point.x as i32, point.y as i32));
        canvas.draw(&(EmptyElement::at(middle) + PathElement::new(arrow, WIND.stroke_width(2))))?;
    }
    if has_label {
        let rise = acceleration.dot(view.up);
        let mut label = format!("{:.1} m/s²", acceleration.length());
        if rise.abs() > level.length() {
            label += if rise > 0.0 { " up" } else { " down" };
        }
        canvas
            .draw(&(EmptyElement::at(middle) + Text::new(label, (-36, 26), style::font(15).color(&WIND))))?;
    }
    Ok(())
}

/// The twelve edges of a box.
fn draw_box(bounds: Region, pose: Pose, colour: RGBColor, chart: &Chart<'_, '_>, view: &Overhead) -> Drawn {
    // Each bit of a corner's number says at which end of one axis it is.
    let corner = |number: usize| {
        let end = |axis: usize| if number & (1 << axis) == 0 { bounds.min[axis] } else { bounds.max[axis] };
        pose.position + pose.rotation * Vec3::from([0, 1, 2].map(end))
    };
    for number in 0..8 {
        for bit in [1, 2, 4].into_iter().filter(|bit| number & bit == 0) {
            view.draw_line(chart, [corner(number), corner(number | bit)], colour.stroke_width(2))?;
        }
    }
    Ok(())
}
