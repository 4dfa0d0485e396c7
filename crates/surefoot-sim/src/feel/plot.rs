//! The curves of one tuning or several.

use plotters::prelude::*;

use super::Feel;
use crate::plot::style::{self, Area, Drawn, rgb};

const COLOURS: [RGBColor; 4] = [rgb(0x1f5fd0), rgb(0xf28e00), rgb(0x1a8f2e), rgb(0xe6007e)];

impl Feel {
    /// An SVG picture of how each named tuning starts, stops and jumps.
    pub fn plot(feels: &[(&str, &Self)]) -> String {
        style::picture("Starting, stopping and jumping", 900, |area| {
            let (charts, side) = area.split_horizontally(1120);
            let (above, below) = charts.split_vertically(410);
            draw(&above, feels.iter().map(|feel| &feel.1.speeds[..]), ("time (s)", "speed (m/s)"))?;
            draw(
                &below,
                feels.iter().map(|feel| &feel.1.arc[..]),
                ("distance of a running jump (m)", "height (m)"),
            )?;
            style::legend(
                &side,
                feels.iter().map(|feel| style::printable(feel.0, 24)).zip(COLOURS.into_iter().cycle()),
            )
        })
    }
}

fn draw<'a>(
    area: &Area<'_>,
    curves: impl Iterator<Item = &'a [(f32, f32)]> + Clone,
    labels: (&str, &str),
) -> Drawn {
    let end = |part: fn(&(f32, f32)) -> f32| {
        [0.0, 1.05 * f64::from(curves.clone().flatten().map(part).fold(0.01, f32::max))]
    };
    let chart = style::axes(area, (end(|point| point.0), end(|point| point.1)), labels)?;
    for (curve, colour) in curves.clone().zip(COLOURS.into_iter().cycle()) {
        let thinned = curve.iter().step_by(curve.len() / 2000 + 1).chain(curve.last());
        chart.plotting_area().draw(&PathElement::new(
            thinned.map(|&(x, y)| (x.into(), y.into())).collect::<Vec<_>>(),
            colour.stroke_width(3),
        ))?;
    }
    Ok(())
}
