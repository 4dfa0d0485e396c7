//! A run as a picture.

pub(crate) mod map;
mod scenery;
mod sketch;
pub(crate) mod style;

use std::collections::BTreeSet;

use glam::Vec3;
use map::Overhead;
use plotters::prelude::*;
use sketch::Sketch;
use style::{Area, Chart, Drawn, INK, mode_colour};
use surefoot::Mode;
use surefoot::math::flatten;
use surefoot::moves::Move;

use crate::geometry::Geometry;
use crate::scenario::Scenario;
use crate::simulation::{FEW, Simulation};

/// The samples that a plot keeps of one character, and of all of them.
const SAMPLES: (usize, usize) = (4_000, 100_000);
/// The moments at which debug lines are drawn.
const SKETCHES: usize = 10;
/// The letters of a name that fit in the legend.
const LEGEND_LETTERS: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Sample {
    time: f64,
    position: Vec3,
    speed: f32,
    mode: NamedMode,
}

/// A mode, or one of the game's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NamedMode {
    mode: Mode,
    name: &'static str,
    /// For one of the game's own moves, how many others were seen before it.
    own_index: Option<usize>,
}

impl NamedMode {
    fn colour(self) -> RGBColor {
        self.own_index.map_or(mode_colour(self.mode), style::own_move_colour)
    }
}

/// Draws a run: the level from above with each path coloured by mode, then speed and height over time.
/// A long run is thinned, so its memory and its file stay small.
#[derive(Clone, Debug)]
pub struct Plot<'a> {
    scenario: &'a Scenario,
    paths: Vec<Vec<Sample>>,
    /// The most samples in a path, apart from its changes of mode.
    budget: usize,
    sketch: Option<Sketch>,
    /// The names of the game's own moves, in the order seen.
    own_moves: Vec<&'static str>,
}

impl<'a> Plot<'a> {
    /// An empty plot.
    pub fn new(scenario: &'a Scenario) -> Self {
        let count = scenario.roles.len();
        Self {
            scenario,
            paths: vec![Vec::new(); count],
            sketch: None,
            own_moves: Vec::new(),
            budget: SAMPLES.0.min(SAMPLES.1 / count),
        }
    }

    /// The same plot with the debug lines of ten moments on its map.
    #[must_use]
    pub fn with_debug_lines(mut self) -> Self {
        self.sketch = Some(Sketch::default());
        self
    }

    /// Adds the tick that `simulation` has reached.
    pub fn record(&mut self, simulation: &Simulation<'_, impl Move>) {
        let tick = simulation.tick() as usize;
        let ticks = self.scenario.ticks() as usize;
        let up = self.scenario.file.up();
        if let Some(sketch) = self
            .sketch
            .as_mut()
            .filter(|_| tick % (ticks / SKETCHES).max(1) == usize::from(ticks >= 2 * SKETCHES))
        {
            simulation.actors().iter().take(FEW).for_each(|actor| actor.draw(sketch));
        }
        let due = tick == ticks || tick.is_multiple_of(ticks / self.budget + 1);
        for (path, actor) in self.paths.iter_mut().zip(simulation.actors()) {
            let character = actor.character();
            let name = character.mode_name();
            let own_index = (character.mode() == Mode::Custom).then(|| index_of(&mut self.own_moves, name));
            let mode = NamedMode { mode: character.mode(), name, own_index };
            let speed = flatten(character.velocity(), up).length();
            if due || (path.len() < 2 * self.budget && path.last().is_none_or(|last| last.mode != mode)) {
                path.push(Sample { time: simulation.time(), position: actor.position(), speed, mode });
            }
        }
    }

    /// The picture as SVG.
    pub fn to_svg(&self, title: &str) -> String {
        style::picture(title, 1240, |area| {
            let (charts, side) = area.split_horizontally(1220);
            let (above, below) = charts.split_vertically(760);
            let (speeds, heights) = below.split_vertically(212);
            let up = self.scenario.file.up();
            let geometry = scenery::geometry(self.scenario);
            self.draw_map(&above, &geometry)?;
            self.draw_timeline(&speeds, "level speed (m/s)", |sample| sample.speed)?;
            self.draw_timeline(&heights, "height (m)", |sample| sample.position.dot(up))?;

            let modes: BTreeSet<_> = self.paths.iter().flatten().map(|sample| sample.mode).collect();
            let mut tints: Vec<_> = geometry.parts.iter().filter_map(style::tint).collect();
            tints.sort_by(|a, b| a.0.cmp(&b.0));
            tints.dedup();
            style::legend(
                &side,
                modes
                    .into_iter()
                    .map(|mode| (style::printable(mode.name, LEGEND_LETTERS), mode.colour()))
                    .chain(tints)
                    .chain(scenery::legend(self.scenario))
                    .chain(self.sketch.iter().flat_map(Sketch::legend)),
            )
        })
    }

    fn draw_map(&self, area: &Area<'_>, geometry: &Geometry) -> Drawn {
        let view = Overhead::new(self.scenario.file.up());
        let points: Vec<_> = self.paths.iter().flatten().map(|sample| sample.position).collect();
        let seen = self.sketch.iter().flat_map(Sketch::cameras);
        let chart = view.draw(area, geometry, &points.into_iter().chain(seen).collect::<Vec<_>>())?;
        scenery::draw(self.scenario, &chart, &view)?;
        let canvas = chart.plotting_area();
        let few = self.paths.len() <= FEW;
        for (index, path) in self.paths.iter().enumerate() {
            draw_by_mode(&chart, path, if few { 4 } else { 1 }, |sample| view.place(sample.position))?;
            let Some(start) = path.first().filter(|_| few) else { continue };
            // A move that covers no ground, such as a climb, shows as a dot.
            for run in path.chunk_by(|a, b| a.mode == b.mode).take(400) {
                canvas.draw(&Circle::new(
                    view.place(run[run.len() / 2].position),
                    5,
                    run[0].mode.colour().filled(),
                ))?;
            }
            let label = if self.paths.len() == 1 { "start".to_owned() } else { format!("start {index}") };

            let ring =
                EmptyElement::at(view.place(start.position)) + Circle::new((0, 0), 9, INK.stroke_width(2));
            canvas.draw(&(ring + Text::new(label, (-14, -28), style::font(16))))?;
        }
        self.sketch.iter().try_for_each(|sketch| sketch.draw(&chart, &view))
    }

    fn draw_timeline(&self, area: &Area<'_>, label: &str, measure: impl Fn(&Sample) -> f32) -> Drawn {
        let paths = || self.paths.iter().take(FEW);
        let values = style::span(paths().flatten().map(|sample| measure(sample).into()), 1.0);
        let chart =
            style::axes(area, ([0.0, self.scenario.file.seconds.max(0.01)], values), ("time (s)", label))?;
        paths().try_for_each(|path| {
            draw_by_mode(&chart, path, 2, |sample| (sample.time, measure(sample).into()))
        })
    }
}

/// Where `name` is in `names`, to which it is added if it is new.
fn index_of(names: &mut Vec<&'static str>, name: &'static str) -> usize {
    names.iter().position(|known| *known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

/// Each stretch takes the colour of the mode that it ends in.
fn draw_by_mode(
    chart: &Chart<'_, '_>,
    path: &[Sample],
    width: u32,
    place: impl Fn(&Sample) -> (f64, f64),
) -> Drawn {
    let mut before = None;
    for run in path.chunk_by(|a, b| a.mode == b.mode) {
        let mut points: Vec<_> = before.into_iter().chain(run).map(&place).collect();
        points.dedup_by_key(|point| chart.backend_coord(point));
        chart.plotting_area().draw(&PathElement::new(points, run[0].mode.colour().stroke_width(width)))?;
        before = run.last();
    }
    Ok(())
}
