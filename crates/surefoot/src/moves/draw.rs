//! A character's debug drawing.

use core::fmt;

use super::character::Character;
use super::custom::Move;
use super::memory::Memory;
use super::report::Report;
use super::tuning::Profile;
use super::wall_run::PROBES;
use crate::debug::{self, Role, Sink};
use crate::math::level_unit;
use crate::world::Capsule;

impl<M: Move> Character<M> {
    /// Draws the capsule, the velocity, the probes for ground and walls, the planes touched in the step that
    /// gave `report`, and a label with the mode, the timers and the buffered input.
    pub fn draw(&self, profile: &Profile, report: &Report, sink: &mut dyn Sink) {
        let (feet, up, radius, height) =
            (self.position(), self.body.up, profile.shape.radius, self.body.height);
        let middle = feet + up * (0.5 * height);
        sink.capsule(&Capsule::standing(feet, up, radius, height), Role::Body);
        sink.line(middle, middle + self.facing() * (1.5 * radius), Role::Body);
        sink.line(middle, middle + self.velocity() * 0.25, Role::Velocity);

        if let Some(ground) = self.body.ground {
            sink.line(feet + up * radius, feet - up * profile.shape.step_height, Role::Probe);
            debug::plane(sink, feet + (up - ground.normal) * radius, ground.normal, radius, Role::Contact);
        } else if profile.tuning().wall_run.enabled {
            let either =
                level_unit(self.velocity().cross(up), up).into_iter().flat_map(|right| [right, -right]);
            for toward in
                report.wall.map(|normal| -normal).into_iter().chain(either.filter(|_| report.wall.is_none()))
            {
                for (share, lead) in PROBES {
                    let from = feet + up * (share * height) + up.cross(toward) * (lead * radius);
                    sink.line(from, from + toward * (radius + profile.tuning().wall_run.reach), Role::Probe);
                }
            }
        }
        for touch in report.outcome.touches() {
            debug::plane(sink, touch.point, touch.normal, radius, Role::Contact);
        }
        sink.label(
            feet + up * height,
            format_args!("{}{}", self.mode, Timers(&self.memory, self.is_grounded())),
            Role::State,
        );
    }
}

/// Those that are running. On the ground, coyote time is always full.
struct Timers<'a>(&'a Memory, bool);

impl fmt::Display for Timers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(memory, grounded) = *self;
        let timers = [
            ("coyote", if grounded { 0.0 } else { memory.coyote.seconds_left() }),
            ("jump buffered", memory.jump_press.seconds_left()),
            ("dash buffered", memory.dash_press.seconds_left()),
            ("jump in", memory.jump_wait.seconds_left()),
            ("dash in", memory.dash_wait.seconds_left()),
            ("boost in", memory.boost_wait.seconds_left()),
        ];
        for (name, seconds) in timers.into_iter().filter(|timer| timer.1 > 0.0) {
            write!(f, ", {name} {seconds:.2}")?;
        }
        memory.combo.iter().try_for_each(|press| write!(f, ", {} queued", press.button))
    }
}
