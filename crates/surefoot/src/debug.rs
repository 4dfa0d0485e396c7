//! Debug drawing. Nothing is drawn or recorded during a step, so it costs nothing until it is called.
//!
//! Implement [`Sink::line`] over the engine's gizmos, then call `draw` on a character, an agent's plan, a path
//! or a camera's shot.
//!
//! ```
//! use surefoot::debug::{Role, Sink};
//! use surefoot::{Character, Intent, Tick, Tuning, math::Vec3, world::Floor};
//!
//! struct Lines(Vec<[Vec3; 2]>);
//!
//! impl Sink for Lines {
//!     fn line(&mut self, from: Vec3, to: Vec3, _: Role) {
//!         self.0.push([from, to]);
//!     }
//! }
//!
//! let (profile, mut hero, mut lines) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]), Lines(vec![]));
//! let report = hero.step(&profile, &Intent::IDLE, &Floor::default(), Tick::hz(60));
//! hero.draw(&profile, &report, &mut lines);
//! assert!(lines.0.iter().flatten().any(|end| (end.y - 1.8).abs() < 1e-5));
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

use core::f32::consts::PI;
use core::fmt;

use glam::Vec3;

use crate::flags::named_enum;
use crate::math::perpendicular;
use crate::world::Capsule;

named_enum! {
    /// What a debug shape shows.
    pub enum Role {
        /// A capsule and its facing.
        Body = "body",
        /// A quarter of a second of velocity.
        Velocity = "velocity",
        /// A probe for the ground or a wall.
        Probe = "probe",
        /// A plane that is touched.
        Contact = "contact",
        /// The mode, timers and buffered input.
        State = "state",
        /// A path and its radii.
        Path = "path",
        /// The velocity that an agent wants, and its target.
        Desire = "desire",
        /// An agent's place on the navmesh, and the borders near it.
        Mesh = "mesh",
        /// A camera and its probe.
        Camera = "camera",
    }
}

impl Role {
    /// A colour for it, in sRGB.
    pub const fn rgb(self) -> [u8; 3] {
        let hex: u32 = match self {
            Self::Body => 0x2a9d8f,
            Self::Velocity => 0xe63946,
            Self::Probe => 0xf4a100,
            Self::Contact => 0xd000b0,
            Self::State => 0x555c66,
            Self::Path => 0x3a86ff,
            Self::Desire => 0x38b000,
            Self::Mesh => 0x9c6644,
            Self::Camera => 0x8338ec,
        };
        [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
    }
}

/// Where debug shapes go. Round shapes are made of lines unless the engine has better.
pub trait Sink {
    /// A line between two points in the world.
    fn line(&mut self, from: Vec3, to: Vec3, role: Role);

    /// A sphere.
    fn sphere(&mut self, center: Vec3, radius: f32, role: Role) {
        self.capsule(&Capsule::sphere(center, radius), role);
    }

    /// A capsule.
    fn capsule(&mut self, capsule: &Capsule, role: Role) {
        let first = perpendicular(capsule.up) * capsule.radius;
        let (second, up) = (capsule.up.cross(first), capsule.up * capsule.radius);
        for (center, pole, side) in [(capsule.bottom(), -up, 1.0), (capsule.top(), up, -1.0)] {
            for (from, toward) in [(first, pole), (second, pole), (first, second), (first, -second)] {
                let at = |eighth: u8| {
                    let (sin, cos) = libm::sincosf(f32::from(eighth) * (PI / 8.0));
                    center + from * cos + toward * sin
                };
                (0..8).for_each(|eighth| self.line(at(eighth), at(eighth + 1), role));
            }
            for across in [first * side, second * side] {
                self.line(capsule.bottom() + across, capsule.top() + across, role);
            }
        }
    }

    /// A line of text at a point. By default it is left out.
    fn label(&mut self, at: Vec3, text: fmt::Arguments<'_>, role: Role) {
        let _ = (at, text, role);
    }
}

/// A square of a plane, with its normal.
pub(crate) fn plane(sink: &mut dyn Sink, point: Vec3, normal: Vec3, size: f32, role: Role) {
    let first = perpendicular(normal) * size;
    let corners =
        [first, normal.cross(first), -first, first.cross(normal), first].map(|corner| point + corner);
    corners.windows(2).for_each(|side| sink.line(side[0], side[1], role));
    sink.line(point, point + normal * size, role);
}
