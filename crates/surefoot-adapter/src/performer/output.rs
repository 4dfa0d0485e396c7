//! What a performer says of its last tick, and what to show of it.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use surefoot::agent::{Mistakes, Plan, Status};
use surefoot::debug::Sink;
use surefoot::math::{Vec3, clamp};
use surefoot::motor::Warnings;
use surefoot::moves::Move;
use surefoot::root_motion::GaitBlend;
use surefoot::steering::Path;
use surefoot::world::ColliderId;
use surefoot::{Profile, Report};

use super::Performer;
use crate::clips::Repertoire;
use crate::event::Happening;
use crate::playback::{Layer, Markers};

/// The radius in metres with which the corners of a route are drawn.
const CORNER: f32 = 0.1;

/// What one tick gave. No later tick reads it, so it is not state.
#[derive(Clone, Debug, Default)]
pub(super) struct Output {
    pub(super) report: Option<Report>,
    pub(super) markers: Markers,
    /// What the gaits played, if they moved the body.
    pub(super) gait: Option<GaitBlend>,
    /// The way that they went, if the body faced another.
    pub(super) strafe: Option<Vec3>,
    /// The agent's status, if it has changed.
    pub(super) status: Option<Status>,
    /// Only those that are new.
    pub(super) mistakes: Mistakes,
    /// Only those that are new.
    pub(super) warnings: Warnings,
    /// The length of the tick.
    pub(super) seconds: f32,
}

impl Output {
    pub(super) fn clear(&mut self) {
        let Self { report, markers, gait, strafe, status, mistakes, warnings, seconds } = self;
        *seconds = 0.0;
        *report = None;
        markers.clear();
        *gait = None;
        *strafe = None;
        *status = None;
        *mistakes = Mistakes::NONE;
        *warnings = Warnings::NONE;
    }
}

impl<M: Move> Performer<M> {
    /// What its last step did.
    pub const fn report(&self) -> Option<&Report> {
        self.output.report.as_ref()
    }

    /// What its agent last planned, if it has an errand.
    pub const fn plan(&self) -> Option<&Plan> {
        match &self.plan {
            Some(plan) => Some(plan),
            None => None,
        }
    }

    /// What its gaits played in the last tick, if they moved the body.
    pub const fn gait(&self) -> Option<&GaitBlend> {
        self.output.gait.as_ref()
    }

    /// The metres by which its feet slid in the last tick, if its gaits moved the body.
    pub fn slip(&self) -> f32 {
        match (self.gait(), self.report()) {
            (Some(gait), Some(report)) => {
                let mut legs = report.feedback;
                legs.facing = self.output.strafe.unwrap_or(legs.facing);
                gait.delta.slip(&legs, report.outcome.step_rise)
            }
            _ => 0.0,
        }
    }

    /// What happened in the last tick. `name` gives the engine's name for a collider.
    pub fn happenings<V: From<[f32; 3]>, C>(
        &self,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Happening<V, C>> {
        self.list_happenings(name, str::to_owned)
    }

    /// As [`happenings`](Self::happenings), with the markers' names borrowed, so that it never allocates.
    pub fn borrowed_happenings<V: From<[f32; 3]>, C>(
        &self,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Happening<V, C, &str>> {
        self.list_happenings(name, |marker| marker)
    }

    fn list_happenings<'a, V: From<[f32; 3]>, C, S>(
        &'a self,
        name: impl Fn(ColliderId) -> Option<C>,
        text: impl Fn(&'a str) -> S,
    ) -> impl Iterator<Item = Happening<V, C, S>> {
        let Output { report, markers, gait: _, strafe: _, status, mistakes, warnings, seconds: _ } =
            &self.output;
        let of_step = report.as_ref().map(|report| Happening::all_in(report, name));
        let markers = markers.iter().map(move |marker| Happening::Marker(text(marker)));
        let changes = [
            status.map(Happening::Status),
            (!mistakes.is_empty()).then_some(Happening::Mistakes(*mistakes)),
            (!warnings.is_empty()).then_some(Happening::Warnings(*warnings)),
        ];
        of_step.into_iter().flatten().chain(markers).chain(changes.into_iter().flatten())
    }

    /// The clips to show in a frame that is drawn `lag` seconds behind the last tick. A [`Poser`](crate::Poser) makes a
    /// pose of them.
    pub fn layers(&self, repertoire: &Repertoire, lag: f32) -> Vec<Layer> {
        self.iter_layers(repertoire, lag).collect()
    }

    /// As [`layers`](Self::layers), without allocating.
    pub fn iter_layers(&self, repertoire: &Repertoire, lag: f32) -> impl Iterator<Item = Layer> + use<M> {
        self.memory.playback.layers(repertoire, lag)
    }

    /// How much of the last tick `seconds` are, from 0 to 1.
    pub(crate) fn share_of_tick(&self, seconds: f32) -> f32 {
        clamp(seconds / self.output.seconds, 0.0, 1.0)
    }

    /// Draws the body, the agent's plan, and the route that it was given by a search.
    pub fn draw(&self, profile: &Profile, sink: &mut dyn Sink) {
        if let Some(report) = self.report() {
            self.character.draw(profile, report, sink);
        }
        if let Some(plan) = self.plan() {
            Path::new(&self.routes.current.points).within(CORNER).draw(sink);
            plan.draw(sink);
        }
    }
}
