//! One camera whose settings can change.

use surefoot::camera::{CameraProfile, Candidate, Director, Look, Rig, Shot, Subject};
use surefoot::input::View;
use surefoot::math::{Vec3, unit};
use surefoot::world::World;
use surefoot::{Feedback, Report, Tick, Tuning};

/// A step that is up to this many ticks before the last one felt is taken for a rollback's repeat.
const LONGEST_ROLLBACK: u32 = 60;

/// A [`Rig`] that blends from what is on screen whenever it is given other settings.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias("CameraController", "CameraDriver"))]
pub struct Operator {
    /// The rig, to shake or to turn.
    pub rig: Rig,
    director: Director,
    profile: Option<CameraProfile>,
    /// The rig's id for the director. Each change of settings gives it a new one, which starts a blend.
    take: u32,
    /// The last shot, and its subject's up.
    shot: Option<(Shot, Vec3)>,
    /// The last step to have shaken the view.
    felt: u32,
    /// What the last shot was locked on to.
    target: Option<Vec3>,
}

/// What a player's stick means under a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The stick as a world direction.
    pub movement: Vec3,
    /// The gaze of a camera that aims or is in first person, or else zero.
    pub aim: Vec3,
    /// The heading of such a camera.
    pub facing: Option<Vec3>,
    /// The point that the camera is locked on to, for [`Brief::face`](crate::Brief::face).
    pub face: Option<Vec3>,
}

impl Operator {
    /// Something that is no character, such as a cart, framed as a character that stood there would be. Y is up.
    pub fn subject_of_prop(
        position: impl Into<[f32; 3]>,
        forward: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
    ) -> Subject {
        let mut body = Feedback::at(position);
        body.facing = unit(Vec3::from(forward.into()).with_y(0.0)).unwrap_or(Vec3::NEG_Z);
        body.velocity = velocity.into().into();
        Subject::new(&body, Tuning::ADVENTURE.ground.speed)
    }

    /// Moves the camera for one frame. A change of `profile` takes `blend_time` seconds to show in full.
    pub fn step(
        &mut self,
        profile: &CameraProfile,
        blend_time: f32,
        subject: &Subject,
        look: Look,
        world: &dyn World,
        tick: Tick,
    ) -> Shot {
        if self.profile.replace(*profile).is_some_and(|before| before != *profile) {
            self.take = self.take.wrapping_add(1);
        }
        self.target = subject.target.filter(|_| profile.tuning().lock.enabled);
        let mut bid = Candidate::new(self.take, 0, self.rig.step(profile, subject, look, world, tick));
        bid.blend_time = blend_time;
        self.shot.insert((self.director.step(&[bid], subject, world, tick), subject.body.up)).0
    }

    /// Cuts to a view along `direction`, with no blend and no lag, as after a respawn.
    pub fn cut(&mut self, direction: impl Into<[f32; 3]>) {
        *self = Self { shot: self.shot, felt: self.felt, ..Self::default() };
        self.rig.set_heading(direction);
    }

    /// Shakes the view for something that happened at `point`, with a strength of up to 1.
    pub fn shake(&mut self, strength: f32, point: impl Into<[f32; 3]>) {
        if let Some(profile) = &self.profile {
            self.rig.shake(profile, strength, point);
        }
    }

    /// Shakes the view for a step's landing, dash or blow, unless a rollback is repeating that step.
    pub fn feel(&mut self, report: &Report) {
        let is_new = self.felt.wrapping_sub(report.tick) > LONGEST_ROLLBACK;
        if let Some(profile) = self.profile.filter(|_| is_new) {
            report.shake(&mut self.rig, &profile);
            self.felt = report.tick;
        }
    }

    /// What it showed in the last frame.
    pub fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref().map(|shown| &shown.0)
    }

    /// The meaning of a stick whose `y` is away from the player. Before the first frame, that is along -Z.
    pub fn steering(&self, stick: impl Into<[f32; 2]>) -> Steering {
        let view =
            self.shot.map_or_else(|| View::new(Vec3::NEG_Z, Vec3::Y, Vec3::Y), |(shot, up)| shot.view(up));
        let orbit = self.profile.map(|profile| profile.tuning().orbit);
        let eyes = self.shot().filter(|_| orbit.is_some_and(|orbit| orbit.first_person || orbit.aims));
        Steering {
            movement: view.direction(stick),
            aim: eyes.map(Shot::forward).unwrap_or_default(),
            facing: eyes.map(|_| self.rig.heading()),
            face: self.target,
        }
    }
}
