//! The inputs of one tick's plan.

use glam::Vec3;

use super::borders::Borders;
use super::surroundings::{LinkEntry, NavMesh, Route};
use super::tuning::AgentTuning;
use crate::input::Tick;
use crate::intent::Feedback;
use crate::math::flatten;
use crate::steering::{Neighbours, Vehicle};

/// What an agent knows while it finds its course.
pub(super) struct Context<'a> {
    pub(super) tuning: &'a AgentTuning,
    pub(super) body: &'a Feedback,
    pub(super) route: &'a Route<'a>,
    pub(super) mesh: Option<&'a dyn NavMesh>,
    pub(super) borders: Option<&'a Borders>,
    pub(super) neighbours: Option<&'a Neighbours<'a>>,
    pub(super) link_entry: Option<LinkEntry>,
    pub(super) vehicle: Vehicle,
    pub(super) tick: Tick,
}

impl Context<'_> {
    /// The level vector from the body to `point`.
    pub(super) fn way_to(&self, point: Vec3) -> Vec3 {
        flatten(point - self.body.position, self.body.up)
    }
}
