//! The runs and jumps that measure a tuning.

use glam::Vec3;
use surefoot::moves::GroundLaw;
use surefoot::world::{Floor, Tags, World};
use surefoot::{Button, Character, Intent, Mode, Profile, Tick, Tuning};
use surefoot_level::LevelBuilder;

use crate::error::Error;

/// Seconds after which a trial gives up.
const PATIENCE: u32 = 60;
/// The share of the top speed that counts as all of it, and the same under the proportional law.
const AT_TOP_SPEED: f32 = 0.9999;
const NEAR_TOP_SPEED: f32 = 0.95;

pub(super) struct Trials {
    pub(super) profile: Profile,
    rate: u32,
    /// At top speed along +X, at the origin.
    pub(super) running: Character,
}

#[derive(Default)]
pub(super) struct Run {
    pub(super) time_to_top: Option<f32>,
    pub(super) stop_distance: Option<f32>,
    pub(super) speeds: Vec<(f32, f32)>,
}

#[derive(Default)]
pub(super) struct Jump {
    pub(super) height: Option<f32>,
    pub(super) time_to_apex: Option<f32>,
    pub(super) air_time: Option<f32>,
    pub(super) arc: Vec<(f32, f32)>,
}

impl Trials {
    pub(super) fn new(tuning: &Tuning, rate: u32) -> Result<Self, Error> {
        let mut trials =
            Self { profile: tuning.build().map_err(Error::new)?, rate, running: Character::at(Vec3::ZERO) };
        let run_up =
            trials.play(trials.running, Intent::toward(Vec3::X), &Floor::default(), |before, now| {
                now.velocity() == before.velocity()
            });
        trials.running = run_up[run_up.len() - 1];
        trials.running.shift_origin(-trials.running.position());
        Ok(trials)
    }

    /// The start and the state after each tick, until `done` with the last two.
    pub(super) fn play(
        &self,
        start: Character,
        intent: Intent,
        world: &dyn World,
        done: impl Fn(&Character, &Character) -> bool,
    ) -> Vec<Character> {
        let mut states = vec![start];
        let mut hero = start;
        for _ in 0..(PATIENCE * self.rate).min(100_000) {
            let before = hero;
            hero.step(&self.profile, &intent, world, Tick::hz(self.rate));
            states.push(hero);
            if done(&before, &hero) {
                break;
            }
        }
        states
    }

    pub(super) fn seconds(&self, ticks: f32) -> f32 {
        ticks / self.rate as f32
    }

    pub(super) fn top_speed(&self) -> f32 {
        self.running.velocity().x
    }

    /// The seconds until the speed along +X, times `sign`, is the top speed. Under the proportional law, which
    /// never quite gets there, it is 95% of it.
    fn time_to_reach(&self, states: &[Character], sign: f32) -> Option<f32> {
        let is_proportional = self.profile.tuning().ground.law == GroundLaw::Proportional;
        let share = if is_proportional { NEAR_TOP_SPEED } else { AT_TOP_SPEED };
        let goal = share * self.top_speed();
        let speed = |tick: usize| sign * states[tick].velocity().x;
        let tick = (1..states.len()).find(|tick| speed(*tick) >= goal).filter(|_| goal > 0.0)?;
        // The last tick stops gaining part-way through, so the one before tells the rate.
        let gain = (speed(tick) - speed(tick - 1)).max(if !is_proportional && tick > 1 {
            speed(tick - 1) - speed(tick - 2)
        } else {
            0.0
        });
        Some(self.seconds((tick - 1) as f32 + (goal - speed(tick - 1)) / gain))
    }

    pub(super) fn run(&self) -> Run {
        let near_top = |_: &Character, now: &Character| now.velocity().x >= AT_TOP_SPEED * self.top_speed();
        let start =
            self.play(Character::at(Vec3::ZERO), Intent::toward(Vec3::X), &Floor::default(), near_top);
        let stop =
            self.play(self.running, Intent::IDLE, &Floor::default(), |_, now| now.velocity() == Vec3::ZERO);
        let at_top_speed = std::iter::repeat_n(&self.running, start.len() / 2 + 1);
        Run {
            time_to_top: self.time_to_reach(&start, 1.0),
            stop_distance: stop.last().filter(|end| end.velocity() == Vec3::ZERO).map(|end| end.position().x),
            speeds: start
                .iter()
                .chain(at_top_speed)
                .chain(&stop)
                .enumerate()
                .map(|(tick, state)| (self.seconds(tick as f32), state.velocity().x))
                .collect(),
        }
    }

    pub(super) fn time_to_reverse(&self) -> Option<f32> {
        let states =
            self.play(self.running, Intent::toward(Vec3::NEG_X), &Floor::default(), |before, now| {
                now.velocity() == before.velocity()
            });
        self.time_to_reach(&states, -1.0)
    }

    /// A running jump, with the button held or only tapped.
    pub(super) fn jump(&self, held: bool) -> Jump {
        let mut intent = Intent::toward(Vec3::X);
        intent.buttons.tap(Button::Jump);
        intent.buttons.set(Button::Jump, held);
        let states = self.play(self.running, intent, &Floor::default(), |_, now| now.is_grounded());
        let arc = states.iter().map(|state| (state.position().x, state.position().y)).collect();
        let Some(apex) = (2..states.len()).find(|tick| states[*tick].velocity().y <= 0.0) else {
            return Jump { arc, ..Jump::default() };
        };

        // The apex and the landing come between two ticks, on the parabola of the ticks around them.
        let gravity = self.profile.gravity();
        let (rising, last) = (&states[apex - 1], &states[states.len() - 2]);
        let air = &self.profile.tuning().air;
        let hangs = held && rising.velocity().y <= air.apex_speed;
        let to_apex = rising.velocity().y / (gravity.rising * if hangs { air.apex_scale } else { 1.0 });
        let falling = -last.velocity().y;
        let impact = (falling * falling + 2.0 * gravity.falling * last.position().y)
            .sqrt()
            .min(gravity.max_fall_speed);
        Jump {
            height: Some(rising.position().y + 0.5 * rising.velocity().y * to_apex),
            time_to_apex: Some(self.seconds((apex - 1) as f32) + to_apex),
            air_time: states.last().filter(|end| end.is_grounded()).map(|_| {
                self.seconds((states.len() - 2) as f32)
                    + (2.0 * last.position().y / (falling + impact)).clamp(0.0, self.seconds(1.0))
            }),
            arc,
        }
    }

    /// The widest gap between two floors that one running jump crosses, at the best of the moments to press.
    pub(super) fn widest_gap(&self) -> Option<f32> {
        let body = self.profile.tuning().body;
        let forward = Intent::toward(Vec3::X);
        let floors = |gap: Option<f32>| {
            let mut builder = LevelBuilder::new();
            let square = |from: f32, to: f32| {
                let [a, b, c, d] = [(from, -1.0), (from, 1.0), (to, 1.0), (to, -1.0)]
                    .map(|(x, z)| Vec3::new(x, 0.0, z * 4.0 * body.radius));
                [[a, b, c], [a, c, d]]
            };
            builder.add_mesh(square(-4.0 * body.radius, 0.0), Tags::NONE);
            builder.add_mesh(
                gap.into_iter().flat_map(|gap| square(gap, 2.0 * gap + 4.0 * body.radius + self.top_speed())),
                Tags::NONE,
            );
            builder.build().ok()
        };
        let coyote = (self.profile.tuning().jump.coyote_time * self.rate as f32).ceil() as usize;
        let mut approach = self.play(self.running, forward, &floors(None)?, |_, now| !now.is_grounded());
        let edge = approach.len() - 2;
        for _ in 0..coyote {
            let mut next = approach[approach.len() - 1];
            next.step(&self.profile, &forward, &floors(None)?, Tick::hz(self.rate));
            approach.push(next);
        }
        let moments: Vec<_> = approach[edge..]
            .iter()
            .rev()
            .step_by(coyote / 12 + 1)
            .take(if self.rate > 500 { 3 } else { 16 })
            .chain([&approach[edge]])
            .collect();
        let crosses = |gap: f32| {
            let lands = |level: &dyn World, start: &Character| {
                let states = self.play(*start, forward.holding(Button::Jump), level, |_, now| {
                    now.is_grounded() || (now.position().y < -body.height && now.velocity().y < 0.0)
                });
                states.len() > 2
                    && states.last().is_some_and(|end| end.is_grounded() && end.position().x > 0.5 * gap)
            };
            floors(Some(gap)).is_some_and(|level| moments.iter().any(|start| lands(&level, start)))
        };
        let flight = self.jump(true).arc.last()?.0;
        // A bisection between a gap that is crossed and one that is too wide.
        let mut bounds =
            (0.0, 1.5 * flight + 4.0 * body.radius + self.top_speed() * self.seconds(coyote as f32 + 2.0));
        for _ in 0..14 {
            let middle = 0.5 * (bounds.0 + bounds.1);
            bounds = if crosses(middle) { (middle, bounds.1) } else { (bounds.0, middle) };
        }
        Some(bounds.0)
    }

    /// The metres of a slide or a dash that begins at top speed.
    pub(super) fn length_of(&self, mode: Mode) -> Option<f32> {
        let intent =
            Intent::toward(Vec3::X).holding(if mode == Mode::Slide { Button::Crouch } else { Button::Dash });
        let states = self.play(self.running, intent, &Floor::default(), |_, now| now.mode() != mode);
        matches!(&states[..], [_, .., last, after] if last.mode() == mode && after.mode() != mode)
            .then(|| states[states.len() - 2].position().x)
    }
}
