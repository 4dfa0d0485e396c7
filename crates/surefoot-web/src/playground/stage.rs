//! A level, with its navmesh and the places that agents use.

use surefoot::agent::NavMesh;
use surefoot::math::Vec3;
use surefoot::motor::BodyTuning;
use surefoot::world::{Ray, World};
use surefoot_adapter::{Planner, Way};
use surefoot_level::BakedLevel;
use surefoot_sim::{Error, Geometry, Navigation, course, soak};

pub(super) struct Stage {
    pub(super) geometry: Geometry,
    pub(super) level: BakedLevel,
    navigation: Navigation,
    pub(super) spawn: Vec3,
    /// Under this height the player has fallen out of the level.
    pub(super) bottom: f32,
    /// Where the crowd goes.
    pub(super) haunts: Vec<Vec3>,
    /// The guard's patrol.
    pub(super) beat: Vec<Vec3>,
}

impl Stage {
    pub(super) fn course() -> Result<Self, Error> {
        let mut stage =
            Self::around(course::geometry(), Vec3::new(0.0, 0.0, 4.5), Vec3::new(26.0, 0.0, 14.0))?;
        stage.beat =
            [(6.5, 6.0), (18.5, 6.0), (18.5, 12.0), (6.5, 12.0)].map(|(x, z)| Vec3::new(x, 0.0, z)).into();
        Ok(stage)
    }

    pub(super) fn from_file(bytes: &[u8], name: &str, scale: f32) -> Result<Self, Error> {
        let geometry = Geometry::from_bytes(bytes, name, scale)?;
        let spawn = soak::spawn(&geometry, &course::TUNING)?;
        Self::around(geometry, spawn, spawn)
    }

    fn around(geometry: Geometry, spawn: Vec3, square: Vec3) -> Result<Self, Error> {
        let level = geometry.bake()?;
        let (low, size) = level.level().bounds().map_or((spawn, Vec3::ONE), |it| (it.min, it.max - it.min));
        // Coarse enough to bake in about a second.
        let cell = (size.x.max(size.z) / 500.0).max(0.15);
        let navigation = Navigation::bake(&geometry, &BodyTuning::DEFAULT, Vec3::Y, Some(cell))?;
        // A sunflower's seeds lie evenly over a disc.
        let seeds = (1..=60u8).map(f32::from).map(|nth| Vec3::X.rotate_y(2.4 * nth) * (1.1 * nth.sqrt()));
        let ground =
            seeds.filter_map(|seed| level.ray(&Ray::new(square + seed + Vec3::Y * 1.2, Vec3::NEG_Y, 4.0)));
        let reachable =
            |place: &Vec3| navigation.plan(spawn, *place, &level).is_some_and(|it| !it.route().partial);
        let haunts: Vec<_> =
            ground.map(|hit| hit.point).filter(|at| at.distance(spawn) > 2.0).filter(reachable).collect();
        let beat = haunts.iter().rev().take(3).copied().collect();
        Ok(Self { geometry, level, navigation, spawn, bottom: low.y - 15.0, haunts, beat })
    }
}

impl Planner for Stage {
    fn mesh(&self) -> &dyn NavMesh {
        &self.navigation
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        self.navigation.plan(from, to, &self.level).map(Way::from)
    }
}
