//! bevy_landmass as a planner.

#[cfg(feature = "agents")]
pub(crate) use landmass::{Planners, survey};

#[cfg(not(feature = "agents"))]
pub(crate) fn survey() {}

#[cfg(not(feature = "agents"))]
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Planners;

#[cfg(not(feature = "agents"))]
impl Planners {
    pub(crate) fn with<T>(
        &self,
        _: bevy::prelude::Entity,
        run: impl FnOnce(Option<&dyn surefoot_adapter::Planner>, bool) -> T,
    ) -> T {
        run(None, true)
    }
}

#[cfg(feature = "agents")]
mod landmass;
