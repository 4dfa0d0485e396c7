//! Which navmesh an agent plans on.

#[cfg(feature = "agents")]
mod landmass;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(feature = "agents")]
pub(crate) use landmass::survey;
use surefoot_adapter::nav::BakedMesh;
use surefoot_adapter::{NavPlanner, Planner};

use crate::{LevelState, convert};

/// Of several navmeshes, an agent takes one that is within this many metres of its feet.
const NEAR: f32 = 1.0;

#[cfg(not(feature = "agents"))]
pub(crate) fn survey() {}

/// Where agents can walk, in world space. A `Level` bakes one for itself, and a game can spawn its own.
#[derive(Component, Clone, Debug)]
pub struct Navmesh(Arc<BakedMesh>);

impl Navmesh {
    /// From a mesh that has been baked or loaded.
    pub fn new(baked: BakedMesh) -> Self {
        Self(Arc::new(baked))
    }

    /// The place on it that is nearest to `point`, if there is one near.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.0.mesh().nearest(convert(point)).map(|spot| convert(spot.point))
    }

    /// The mesh, for any query, or to store.
    pub fn baked(&self) -> &BakedMesh {
        &self.0
    }
}

/// Makes an [`Agent`](crate::Agent) plan on this entity's [`Navmesh`], where there are several, as for two sizes of body.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OnNavmesh(
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::entity"))]
    pub Entity,
);

/// An agent's planner.
pub(crate) enum Chosen<'a> {
    /// It goes straight.
    None,
    /// Its navmesh is on its way.
    Pending,
    Own(NavPlanner<'a>),
    #[cfg(feature = "agents")]
    Landmass(landmass::Landmass<'a>),
}

impl Chosen<'_> {
    pub(crate) const fn is_ready(&self) -> bool {
        !matches!(self, Self::Pending)
    }

    pub(crate) fn get(&self) -> Option<&dyn Planner> {
        match self {
            Self::None | Self::Pending => None,
            Self::Own(planner) => Some(planner),
            #[cfg(feature = "agents")]
            Self::Landmass(planner) => Some(planner),
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Planners<'w, 's> {
    meshes: Query<'w, 's, &'static Navmesh>,
    users: Query<'w, 's, &'static OnNavmesh>,
    levels: Query<'w, 's, &'static LevelState>,
    #[cfg(feature = "agents")]
    archipelagos: landmass::Archipelagos<'w, 's>,
}

impl Planners<'_, '_> {
    pub(crate) fn of<'a>(
        &'a self,
        agent: Entity,
        feet: Vec3,
        world: &'a dyn surefoot::world::World,
    ) -> Chosen<'a> {
        #[cfg(feature = "agents")]
        if let Some(chosen) = self.archipelagos.of(agent) {
            return chosen;
        }
        let own = |mesh: &'a Navmesh| Chosen::Own(NavPlanner::new(mesh.0.mesh()).walking_in(world));
        if let Ok(wanted) = self.users.get(agent) {
            return self.meshes.get(wanted.0).map_or(Chosen::Pending, own);
        }
        let is_baking =
            self.levels.iter().any(|level| matches!(level, LevelState::Loading | LevelState::Baking));
        let is_under = |mesh: &&Navmesh| mesh.nearest(feet).is_some_and(|place| place.distance(feet) < NEAR);
        let only = self.meshes.single().ok().filter(|_| !is_baking);
        match only.or_else(|| self.meshes.iter().find(is_under)) {
            Some(mesh) => own(mesh),
            None if is_baking => Chosen::Pending,
            None => Chosen::None,
        }
    }
}
