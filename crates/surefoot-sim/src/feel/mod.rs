//! How a tuning feels, in figures.

mod expect;
mod parkour;
mod plot;
mod trials;

pub use expect::Expectation;
use surefoot::Tuning;
use trials::Trials;

use crate::error::Error;
use crate::scenario::check::within;

/// Each figure's name and unit.
const FIGURES: [(&str, &str); 19] = [
    ("top_speed", "m/s"),
    ("time_to_top_speed", "s"),
    ("stop_distance", "m"),
    ("time_to_reverse", "s"),
    ("jump_height", "m"),
    ("tap_height", "m"),
    ("time_to_apex", "s"),
    ("air_time", "s"),
    ("max_gap", "m"),
    ("max_gap_without_coyote", "m"),
    ("slide_length", "m"),
    ("dash_length", "m"),
    ("vault_height", "m"),
    ("vault_speed", "m/s"),
    ("launch_height", "m"),
    ("wall_run_length", "m"),
    ("wall_slide_speed", "m/s"),
    ("wall_jump_height", "m"),
    ("slip_speed", "m/s"),
];

/// What a tuning does on level ground and at simple obstacles, found by playing it.
///
/// ```
/// use surefoot::Tuning;
/// use surefoot_sim::Feel;
///
/// let feel = Feel::measure(&Tuning::PLATFORMER, 60)?;
/// assert!(feel.meets(&"jump_height >= 3.7".parse()?));
/// # Ok::<(), surefoot_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Feel {
    values: [Option<f32>; FIGURES.len()],
    /// Speed over time, through a start and a stop.
    speeds: Vec<(f32, f32)>,
    /// Height over distance, for a running jump.
    arc: Vec<(f32, f32)>,
}

impl Feel {
    /// Plays `tuning` at `rate` ticks a second.
    ///
    /// # Errors
    /// If the tuning does not build, or the rate is past the [limit](crate::limits::RATE).
    pub fn measure(tuning: &Tuning, rate: u32) -> Result<Self, Error> {
        within("rate", f64::from(rate), 1.0..=crate::limits::RATE)?;
        let mut grounded = *tuning;
        grounded.jump.coyote_time = 0.0;
        let trials = Trials::new(tuning, rate)?;
        let strict = Trials::new(&grounded, rate)?;
        let run = trials.run();
        let jump = trials.jump(true);
        let vault = trials.vault();
        let wall_slide = trials.wall_slide();
        let values = [
            Some(trials.top_speed()),
            run.time_to_top,
            run.stop_distance,
            trials.time_to_reverse(),
            jump.height,
            trials.jump(false).height,
            jump.time_to_apex,
            jump.air_time,
            jump.air_time.and_then(|_| trials.widest_gap()),
            jump.air_time.and_then(|_| strict.widest_gap()),
            trials.length_of(surefoot::Mode::Slide),
            trials.length_of(surefoot::Mode::Dash),
            vault.map(|(height, _)| height),
            vault.map(|(_, speed)| speed),
            trials.launch_height(),
            trials.wall_run_length(),
            wall_slide.map(|(speed, _)| speed),
            wall_slide.and_then(|(_, jump_height)| jump_height),
            trials.slip_speed(),
        ];
        Ok(Self { values, speeds: run.speeds, arc: jump.arc })
    }

    /// Each figure's name, value and unit. A figure has no value if it never happens, as for a move that is
    /// switched off or a stop that takes over a minute.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, Option<f32>, &'static str)> + '_ {
        FIGURES.iter().zip(self.values).map(|((name, unit), value)| (*name, value, *unit))
    }

    /// The figure with this name.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.figures().find(|figure| figure.0 == name)?.1
    }

    /// The distance and the height, in metres, along a running jump.
    pub fn arc(&self) -> &[(f32, f32)] {
        &self.arc
    }
}
