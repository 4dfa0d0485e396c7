//! The trials that need an obstacle: a hurdle, a ramp, a wall or a steep slope.

use glam::Vec3;
use surefoot::{Button, Character, Intent, Mode};
use surefoot_level::BakedLevel;

use super::trials::Trials;
use crate::geometry::Geometry;

/// Walls and slopes are this many body radii long and high, which is 2 km for the default body.
const FAR: f32 = 5000.0;
/// The ramp rises one in three.
const RAMP_SLOPE: f32 = 1.0 / 3.0;
const RAMP_HEIGHT: f32 = 1.0;
/// The steep slope is this many degrees past the steepest that can be stood on.
const PAST_WALKABLE: f32 = 5.0;

impl Trials {
    fn radius(&self) -> f32 {
        self.profile.tuning().body.radius
    }

    /// A floor, and a convex outline in x and y that reaches from `near` along +Z. It is tagged for vaults and wall runs.
    fn level(&self, outline: &[(f32, f32)], near: f32) -> Option<BakedLevel> {
        let (far, wide) = (FAR * self.radius(), 20.0 * self.radius());
        let mut geometry = Geometry::default();
        geometry.add_box("floor", [-far, -1.0, -wide], [far, 0.0, wide]);
        geometry.add_prism("ledge wall_run", outline, (near, wide));
        geometry.bake().ok()
    }

    fn across_the_way(&self, outline: &[(f32, f32)]) -> Option<BakedLevel> {
        self.level(outline, -20.0 * self.radius())
    }

    /// A run at a block of this height, until it is past where the block begins or has stopped.
    fn run_at_block(&self, height: f32) -> Option<Vec<Character>> {
        let face = self.top_speed() * (self.profile.tuning().vault.time + 0.2) + 2.0 * self.radius();
        let back = face + FAR * self.radius();
        let level = self.across_the_way(&[(face, 0.0), (back, 0.0), (back, height), (face, height)])?;
        let states = self.play(self.running, Intent::toward(Vec3::X), &level, |before, now| {
            now.position().x > face + self.radius() || now.position() == before.position()
        });
        states.iter().any(|state| state.mode() == Mode::Vault).then_some(states)
    }

    /// The highest block that a run vaults, and the slowest that it goes meanwhile.
    pub(super) fn vault(&self) -> Option<(f32, f32)> {
        let tuning = self.profile.tuning();
        let mut low = 0.5 * (tuning.body.step_height + tuning.vault.height);
        let mut high = 2.0 * tuning.vault.height;
        let mut states = self.run_at_block(low)?;
        for _ in 0..12 {
            let middle = 0.5 * (low + high);
            match self.run_at_block(middle) {
                Some(vaulted) => (low, states) = (middle, vaulted),
                None => high = middle,
            }
        }
        let strides = states.windows(2).map(|pair| pair[1].position().x - pair[0].position().x);
        Some((low, strides.reduce(f32::min)? / self.seconds(1.0)))
    }

    /// How far over a ramp's lip the feet get.
    pub(super) fn launch_height(&self) -> Option<f32> {
        let foot = 2.0 * self.radius();
        let lip = foot + RAMP_HEIGHT / RAMP_SLOPE;
        let level = self.across_the_way(&[(foot, 0.0), (lip, 0.0), (lip, RAMP_HEIGHT)])?;
        let states = self.play(self.running, Intent::toward(Vec3::X), &level, |before, now| {
            now.position().y < before.position().y && now.position().x > lip
        });
        let is_launched = states.iter().any(|state| !state.is_grounded() && state.velocity().y > 0.0);
        is_launched.then(|| peak(&states) - RAMP_HEIGHT)
    }

    /// The metres of a wall run that begins with a running jump.
    pub(super) fn wall_run_length(&self) -> Option<f32> {
        let far = FAR * self.radius();
        let near = self.radius() + self.profile.tuning().wall_run.gap;
        let level = self.level(&[(-far, 0.0), (far, 0.0), (far, far), (-far, far)], near)?;
        let intent = Intent::toward(Vec3::X).holding(Button::Jump);
        let states = self.play(self.running, intent, &level, |before, now| {
            now.is_grounded() || (before.mode() == Mode::WallRun && now.mode() != Mode::WallRun)
        });
        let on_wall = states.windows(2).filter(|pair| pair[1].mode() == Mode::WallRun);
        on_wall.map(|pair| pair[1].position().x - pair[0].position().x).reduce(|sum, stride| sum + stride)
    }

    /// From rest at `feet`, until the speed is steady. It is `None` unless that is in `mode`.
    fn steady_in(&self, mode: Mode, feet: Vec3, intent: Intent, level: &BakedLevel) -> Option<Character> {
        let states = self.play(Character::at(feet), intent, level, |before, now| {
            let is_steady = now.velocity().distance(before.velocity()) < 1e-2 * self.seconds(1.0);
            now.is_grounded() || is_steady || now.position().y < 0.5 * feet.y
        });
        states.last().copied().filter(|end| end.mode() == mode)
    }

    /// The speed of a slide down a wall, and the height of a jump out of it.
    pub(super) fn wall_slide(&self) -> Option<(f32, Option<f32>)> {
        let face = 1.01 * self.radius();
        let high = 0.1 * FAR * self.radius();
        let mut geometry = Geometry::default();
        geometry.add_box("wall", [face, 0.0, -high], [face + 1.0, 2.0 * high, high]);
        let level = geometry.bake().ok()?;
        let sliding = self.steady_in(Mode::WallSlide, Vec3::Y * high, Intent::toward(Vec3::X), &level)?;
        let jump =
            self.play(sliding, Intent::IDLE.holding(Button::Jump), &level, |_, now| now.velocity().y <= 0.0);
        let height = Some(peak(&jump) - sliding.position().y).filter(|height| *height > 0.0);
        Some((sliding.velocity().length(), height))
    }

    /// The speed that a slip settles at.
    pub(super) fn slip_speed(&self) -> Option<f32> {
        let angle = (self.profile.tuning().body.max_slope_degrees + PAST_WALKABLE).to_radians();
        let high = 0.1 * FAR * self.radius();
        let run = high / libm::tanf(angle);
        let level = self.across_the_way(&[(-run, 0.0), (run, 0.0), (run, 2.0 * high)])?;
        let feet = Vec3::Y * (high + self.radius() * (1.01 / libm::cosf(angle) - 1.0));
        Some(self.steady_in(Mode::Slip, feet, Intent::IDLE, &level)?.velocity().length())
    }
}

fn peak(states: &[Character]) -> f32 {
    states.iter().map(|state| state.position().y).fold(f32::MIN, f32::max)
}
