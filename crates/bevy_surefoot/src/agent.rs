//! Where a character is to go by itself.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::steering::{Path, Repeat};
use surefoot_adapter::{Errand, sort_by_number};

use crate::tuning::{AgentTuning, InUse};
use crate::{Character, convert};

/// Steers a [`Character`] in place of its stick. Change it at any time.
///
/// With a bevy_landmass `ArchipelagoRef3d` on the same entity it plans on that navmesh, and keeps to it. Otherwise
/// it goes straight. Either way it avoids other characters.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Character, AgentTuning, InUse<AgentTuning>)]
#[non_exhaustive]
pub enum Agent {
    /// Brake, and stand.
    #[default]
    Rest,
    /// Go to a place.
    Go(Vec3),
    /// Follow an entity. `route.stop_distance` says how closely.
    Chase(#[entities] Entity),
    /// Visit the [`Waypoints`] of an entity.
    Patrol(#[entities] Entity),
}

/// A path through this entity's children, in the order of the last number in each one's `Name`.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct Waypoints {
    /// Whether the first point follows the last.
    pub looping: bool,
    /// Whether the way back follows the last point, if it does not loop.
    pub back_and_forth: bool,
    /// The metres from a point at which the turn toward the next begins.
    pub radius: f32,
}

impl Waypoints {
    /// A path with this ending, and a radius of 0.5 m.
    pub fn new(repeat: Repeat) -> Self {
        Self { looping: repeat == Repeat::Loop, back_and_forth: repeat == Repeat::BackAndForth, radius: 0.5 }
    }

    fn repeat(&self) -> Repeat {
        match (self.looping, self.back_and_forth) {
            (true, _) => Repeat::Loop,
            (_, true) => Repeat::BackAndForth,
            _ => Repeat::Once,
        }
    }
}

impl Default for Waypoints {
    fn default() -> Self {
        Self::new(Repeat::Loop)
    }
}

#[derive(SystemParam)]
pub(crate) struct Errands<'w, 's> {
    paths: Query<'w, 's, (&'static Waypoints, &'static Children)>,
    places: Query<'w, 's, (&'static GlobalTransform, Option<&'static Name>)>,
}

impl Errands<'_, '_> {
    /// `feet` finds a character as of the last tick, since its transform may be interpolated or rolled back.
    pub(crate) fn of<'a>(
        &self,
        agent: Agent,
        feet: impl Fn(Entity) -> Option<Vec3>,
        points: &'a mut Vec<surefoot::math::Vec3>,
    ) -> Option<Errand<'a>> {
        Some(match agent {
            Agent::Rest => Errand::Rest,
            Agent::Go(goal) => Errand::Go(convert(goal)),
            Agent::Chase(quarry) => Errand::Chase(convert(
                feet(quarry).or_else(|| Some(self.places.get(quarry).ok()?.0.translation()))?,
            )),
            Agent::Patrol(path) => {
                let (path, children) = self.paths.get(path).ok()?;
                let mut stops: Vec<_> = self.places.iter_many(children).collect();
                sort_by_number(&mut stops, |stop| stop.1.map_or("", Name::as_str));
                *points = stops.iter().map(|stop| convert(stop.0.translation())).collect();
                Errand::Patrol(Path::new(points).repeating(path.repeat()).within(path.radius))
            }
        })
    }
}
