//! Where a character is to go by itself.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::math::Vec3 as Point;
use surefoot::steering::{Path, Repeat};
use surefoot_adapter::{Errand, RingPlace, number_in};

use crate::tuning::{AgentTuning, InUse};
use crate::{Character, convert};

/// Steers a [`Character`] in place of its stick. Change it at any time.
///
/// It plans on the level's [`Navmesh`](crate::Navmesh), or on that of a bevy_landmass `ArchipelagoRef3d` on the same
/// entity, and keeps to it. With neither it goes straight. Either way it avoids other characters.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Character, AgentTuning, InUse<AgentTuning>)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Agent {
    /// Brake, and stand.
    #[default]
    Rest,
    /// Go to a place.
    Go(Vec3),
    /// Follow an entity. `route.stop_distance` says how closely.
    Chase(
        #[entities]
        #[cfg_attr(feature = "serde", serde(with = "crate::saving::entity"))]
        Entity,
    ),
    /// Visit the [`Waypoints`] of an entity.
    Patrol(
        #[entities]
        #[cfg_attr(feature = "serde", serde(with = "crate::saving::entity"))]
        Entity,
    ),
    /// Take a place on a circle of this many metres round an entity, and face it from there. All who surround one entity
    /// space themselves evenly.
    Surround(
        #[entities]
        #[cfg_attr(feature = "serde", serde(with = "crate::saving::entity"))]
        Entity,
        f32,
    ),
}

/// A path through this entity's children, in the order of the last number in each one's `Name`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Stops)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// The points of a path, in order.
#[derive(Component, Default)]
pub(crate) struct Stops {
    entities: Vec<Entity>,
    points: Vec<Point>,
}

pub(crate) fn gather_stops(
    mut paths: Query<(&mut Stops, Option<&Children>)>,
    (names, places): (Query<&Name>, Query<&GlobalTransform>),
) {
    for (stops, children) in &mut paths {
        let Stops { entities, points } = stops.into_inner();
        entities.clear();
        entities.extend(children.into_iter().flatten());
        entities.sort_by_key(|stop| number_in(names.get(*stop).map_or("", Name::as_str)));
        points.clear();
        points.extend(places.iter_many(&*entities).map(|place| convert::<Point>(place.translation())));
    }
}

#[derive(SystemParam)]
pub(crate) struct Errands<'w, 's> {
    paths: Query<'w, 's, (&'static Waypoints, &'static Stops)>,
    places: Query<'w, 's, &'static GlobalTransform>,
}

impl Errands<'_, '_> {
    pub(crate) fn place_of(&self, entity: Entity) -> Option<Vec3> {
        self.places.get(entity).ok().map(GlobalTransform::translation)
    }

    /// `on_ring` is the agent's place, if it surrounds something.
    pub(crate) fn of(
        &self,
        agent: Agent,
        place_of: impl Fn(Entity) -> Option<Vec3>,
        on_ring: Option<RingPlace>,
    ) -> Option<Errand<'_>> {
        Some(match agent {
            Agent::Rest => Errand::Rest,
            Agent::Go(goal) => Errand::Go(convert(goal)),
            Agent::Chase(quarry) => Errand::Chase(convert(place_of(quarry)?)),
            Agent::Surround(..) => Errand::Chase(on_ring?.point),
            Agent::Patrol(path) => {
                let (path, stops) = self.paths.get(path).ok().filter(|path| !path.1.points.is_empty())?;
                Errand::Patrol(Path::new(&stops.points).repeating(path.repeat()).within(path.radius))
            }
        })
    }
}
