//! The camera of a character in a simulation, which no player turns.

use glam::Vec3;
use surefoot::camera::{CameraProfile, Look, Rig, Shot, Subject};
use surefoot::math::{flatten, signed_angle};
use surefoot::world::World;
use surefoot::{Feedback, Intent, Report, Tick};

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    profile: CameraProfile,
    rig: Rig,
    pub(crate) shot: Shot,
}

impl Camera {
    /// At rest behind `body`. `target` is what that faces.
    pub(crate) fn new(
        profile: CameraProfile,
        body: &Feedback,
        target: Option<Vec3>,
        world: &dyn World,
    ) -> Self {
        let mut rig = Rig::default();
        let mut subject = Subject::new(body, 1.0);
        subject.target = target;
        let shot = rig.step(&profile, &subject, Look::NONE, world, Tick::new(0.0));
        Self { profile, rig, shot }
    }

    /// A camera that aims turns its character, and gives it the aim.
    pub(crate) fn steer(&self, intent: Intent) -> Intent {
        if self.profile.tuning().orbit.aims {
            intent.aiming(self.shot.forward()).facing(self.rig.heading())
        } else {
            intent
        }
    }

    /// Follows a step. One that aims looks along the script's `aim`, or else at the `target`.
    pub(crate) fn follow(
        &mut self,
        report: &Report,
        (aim, target): (Vec3, Option<Vec3>),
        world: &dyn World,
        tick: Tick,
    ) {
        let up = report.feedback.up;
        let wanted =
            Some(aim).filter(|aim| *aim != Vec3::ZERO).or(target.map(|target| target - self.shot.position));
        let pitch = |way: Vec3| libm::atan2f(way.dot(up), flatten(way, up).length());
        let look = wanted.filter(|_| self.profile.tuning().orbit.aims).map_or(Look::NONE, |wanted| {
            Look::new(
                signed_angle(wanted, self.rig.heading(), up),
                pitch(wanted) - pitch(self.shot.forward()),
            )
        });
        let mut subject = report.subject();
        subject.target = target;
        report.shake(&mut self.rig, &self.profile);
        self.shot = self.rig.step(&self.profile, &subject, look, world, tick);
    }
}
