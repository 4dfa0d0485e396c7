//! The colours, type and legends that every picture shares.

use glam::Vec3;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use surefoot::Mode;
use surefoot::world::Tags;

use crate::geometry::Part;

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(crate) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(crate) const WIDTH: u32 = 1400;
pub(crate) const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);

pub(crate) const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(crate) fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

pub(crate) fn mode_colour(mode: Mode) -> RGBColor {
    rgb(match mode {
        Mode::Idle => 0x22262b,
        Mode::Run => 0x1f5fd0,
        Mode::Sprint => 0x0a2472,
        Mode::Jump => 0xf28e00,
        Mode::Fall => 0xe3c000,
        Mode::Crouch => 0x8c564b,
        Mode::Slide => 0x00a08a,
        Mode::Dash => 0xe6007e,
        Mode::WallRun => 0x7b2fbf,
        Mode::Hang => 0x9acd32,
        Mode::Mantle => 0x1a8f2e,
        Mode::Climb => 0x5c6b00,
        Mode::Swim => 0x00b4e6,
        Mode::Attack => 0xe02020,
        Mode::Stunned => 0xff9aa8,
        Mode::Launched => 0x8b0020,
        Mode::Vault => 0x00d45a,
        Mode::WallSlide => 0xb05fa0,
        Mode::Slip => 0xb35900,
        _ => 0x777777,
    })
}

/// Colours that no built-in mode has. They repeat after six.
pub(crate) fn own_move_colour(index: usize) -> RGBColor {
    const COLOURS: [u32; 6] = [0x777777, 0xc77cff, 0x00565c, 0xd2a679, 0x7fa6d9, 0xff5f1f];
    rgb(COLOURS[index % COLOURS.len()])
}

/// The colour of a part that is tagged or feels unusual, with its name in the legend.
pub(crate) fn tint(part: &Part) -> Option<(String, RGBColor)> {
    let tints = [
        (Tags::WATER, 0xbfe6f7),
        (Tags::WALL_RUN, 0xd9c2f0),
        (Tags::CLIMB, 0xd9dfa8),
        (Tags::LEDGE, 0xc2e6c2),
        (Tags::ONE_WAY, 0xf7e0b8),
    ];
    if let Some((tag, colour)) = tints.into_iter().find(|(tag, _)| part.tags.contains(*tag)) {
        return Some((format!("{} tag", tag.named().next()?.1), rgb(colour)));
    }
    let feels = [
        (part.material.velocity != Vec3::ZERO, "conveyor", 0xf5eda0),
        (part.material.grip < 1.0, "low grip", 0xd8f6f2),
        (part.material.speed_scale < 1.0, "slow ground", 0xd6c3ae),
    ];
    feels.into_iter().find(|feel| feel.0).map(|(_, name, colour)| (name.to_owned(), rgb(colour)))
}

/// The library escapes markup, but XML has no way to write a control character.
pub(crate) fn printable(text: &str, most: usize) -> String {
    text.chars()
        .filter(|letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}'))
        .take(most)
        .collect()
}

/// An SVG picture `height` pixels tall under `title`.
pub(crate) fn picture(title: &str, height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let title = printable(title, 110);
    let paint = |root: Area<'_>| {
        root.fill(&WHITE)?;
        root.draw_text(&title, &font(26), (74, 16))?;
        draw(&root.margin(48, 8, 8, 24))?;
        root.present()
    };
    // Drawing into a string has no way to fail.
    let _ = paint(SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area());
    svg
}

/// The pixels that axes take from the left of a chart and from its bottom.
pub(crate) const GUTTER: (u32, u32) = (66, 46);

/// Empty axes. `y` may run backward.
pub(crate) fn axes<'a, 'b>(
    area: &'a Area<'b>,
    (x, y): ([f64; 2], [f64; 2]),
    labels: (&str, &str),
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .y_label_area_size(GUTTER.0)
        .x_label_area_size(GUTTER.1)
        .build_cartesian_2d(x[0]..x[1], y[0]..y[1])?;
    let plain = |value: &f64| format!("{}", (value * 1e3).round() / 1e3 + 0.0);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(rgb(0xe6e8eb))
        .y_labels((area.dim_in_pixel().1 / 36).clamp(3, 12) as usize)
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .label_style(font(15))
        .x_desc(labels.0)
        .y_desc(labels.1)
        .draw()?;
    Ok(chart)
}

/// The span of `values`, with a little room and never less than `least`.
pub(crate) fn span(values: impl Iterator<Item = f64>, least: f64) -> [f64; 2] {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = ends.unwrap_or_default();
    let room = (0.05 * (high - low)).max(0.5 * (least - (high - low)));
    [low - room, high + room]
}

/// A column of swatches with their names.
pub(crate) fn legend(area: &Area<'_>, entries: impl IntoIterator<Item = (String, RGBColor)>) -> Drawn {
    for ((name, colour), y) in entries.into_iter().zip((0..).step_by(22)) {
        area.draw(&Rectangle::new([(18, y + 2), (44, y + 14)], colour.filled()))?;
        area.draw_text(&name, &font(17), (52, y + 2))?;
    }
    Ok(())
}
