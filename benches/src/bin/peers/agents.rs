//! How the cost of a full agent grows with their number, and what threads give.

use std::error::Error;
use std::fmt;
use std::time::Instant;

use glam::Vec3;
use rayon::prelude::*;
use serde_json::{Value, json};
use surefoot::agent::{AgentTuning, Route};
use surefoot::root_motion::Key;
use surefoot::state::hash;
use surefoot::steering::{Path, Repeat};
use surefoot::world::Tags;
use surefoot::{Intent, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, Performer, Repertoire, RootClip, Throng};
use surefoot_level::LevelBuilder;

use crate::timing::time;

const TICKS: u32 = 240;
/// Metres between agents at the start. Each walks a square twice as wide, and so crosses its neighbours' beats.
const SPACING: f32 = 3.0;

struct Guard {
    performer: Performer,
    beat: [Vec3; 4],
}

/// One play: nanoseconds of this thread and of the clock for each agent-step, and the hash at the end.
fn play(side: u32, threaded: bool) -> Result<(f64, f64, u64), Box<dyn Error>> {
    let (mut builder, count) = (LevelBuilder::new(), side * side);
    let home = |index: u32| Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * SPACING;
    builder.add_box([150.0, -0.5, 150.0], [400.0, 1.0, 400.0], Tags::NONE);
    for index in (0..count).step_by(7) {
        builder.add_box(home(index) + Vec3::new(1.5, 1.0, 1.5), [0.5, 2.0, 0.5], Tags::NONE);
    }
    let (level, profile, mind) =
        (builder.build()?, Tuning::ADVENTURE.build()?, AgentTuning::HUMANOID.build()?);
    let keys = [Key::new(0.0, Vec3::ZERO, 0.0), Key::new(0.7, Vec3::Z * 2.3, 0.0)];
    let mut clips = Repertoire::default();
    clips.add_gait(RootClip::from_keys(&keys)?, 1);
    let tick = Tick::hz(60);
    let level = level.level();
    let guard = |index: u32| {
        let reach = if (index % side + index / side).is_multiple_of(2) { 2.0 } else { -2.0 } * SPACING;
        let beat =
            [Vec3::X, Vec3::X + Vec3::Z, Vec3::Z, Vec3::ZERO].map(|corner| home(index) + corner * reach);
        let mut performer = Performer::default();
        performer.teleport(home(index));
        Guard { performer, beat }
    };
    let (mut guards, mut throng): (Vec<_>, _) = ((0..count).map(guard).collect(), Throng::default());

    let start = Instant::now();
    let own = time(|| {
        for _ in 0..TICKS {
            let members = guards.iter().zip(0..).map(|(guard, id)| guard.performer.member(id, &profile));
            let Some(crowd) = throng.gather(members, Vec3::Y) else { return };
            let step = |(index, guard): (usize, &mut Guard)| {
                let near = crowd.neighbours(index);
                let route = Route::along(Path::new(&guard.beat).repeating(Repeat::Loop));
                let mut brief = Brief::new(&profile);
                brief.repertoire = Some(&clips);
                brief.errand = Some((&mind, Errand::Follow(route)));
                brief.neighbours = Some(&near);
                guard.performer.step(&brief, Intent::IDLE, &level, tick);
            };
            if threaded {
                guards.par_iter_mut().enumerate().for_each(step);
            } else {
                guards.iter_mut().enumerate().for_each(step);
            }
        }
    });
    let (clock, steps) = (start.elapsed().as_nanos() as f64, f64::from(TICKS * count));
    let end = guards.iter().fold(0, |all, guard| hash(&(all, guard.performer.hash())));
    Ok((own / steps, clock / steps, end))
}

pub(crate) struct Scaling {
    hundred: f64,
    ten_thousand: f64,
    speed_up: f64,
}

pub(crate) fn measure() -> Result<Scaling, Box<dyn Error>> {
    eprintln!("timing full agents");
    let mut rounds = Vec::new();
    for _ in 0..5 {
        let (few, many, shared) = (play(10, false)?, play(100, false)?, play(100, true)?);
        if many.2 != shared.2 {
            return Err("threads changed the hash".into());
        }
        rounds.push([few.0, many.0, many.1 / shared.1]);
    }
    let [hundred, ten_thousand, speed_up] = [0, 1, 2].map(|figure| {
        rounds.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        rounds[2][figure]
    });
    Ok(Scaling { hundred, ten_thousand, speed_up })
}

impl Scaling {
    pub(crate) fn json(&self) -> Value {
        let (Self { hundred, ten_thousand, speed_up }, threads) = (self, rayon::current_num_threads());
        json!({ "ns_of_100": hundred, "ns_of_10000": ten_thousand, "threads": threads, "speed_up": speed_up })
    }
}

impl fmt::Display for Scaling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { hundred, ten_thousand, speed_up }, threads) = (self, rayon::current_num_threads());
        write!(f, "full agents: {hundred:.0} ns each for 100, {ten_thousand:.0} ns for 10,000, ")?;
        write!(f, "{speed_up:.2} times as fast on {threads} threads with the same hash")
    }
}
