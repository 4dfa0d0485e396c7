//! A navmesh for each size of body that has a goal.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use surefoot::world::Region;
use surefoot_level::BakedLevel;

use super::file::ScenarioFile;
use super::platform::Platform;
use super::role::Role;
use crate::error::{Error, refuse};
use crate::geometry::Geometry;
use crate::limits;
use crate::navigation::{Navigation, Recipe};

pub(super) fn bake_for(
    roles: &mut [Role],
    file: &ScenarioFile,
    platforms: &[Platform],
    geometry: &Geometry,
    level: &BakedLevel,
) -> Result<(), Error> {
    let mut by_body: BTreeMap<_, Vec<&mut Role>> = BTreeMap::new();
    for role in roles.iter_mut().filter(|role| role.goal.is_some()) {
        let body = role.profile.tuning().body;
        by_body
            .entry([body.radius, body.height, body.step_height, body.max_slope_degrees].map(f32::to_bits))
            .or_default()
            .push(role);
    }
    if by_body.is_empty() {
        return Ok(());
    }
    let still = still_geometry(platforms)?;
    for group in by_body.into_values() {
        let trips: Vec<_> =
            group.iter().filter_map(|role| Some([role.start.position(), role.goal?])).collect();
        let ends = || trips.iter().flatten().copied();
        let near =
            Region::between(ends().fold(Vec3::MAX, Vec3::min), ends().fold(Vec3::MIN, Vec3::max)).grown(30.0);
        let first = Recipe {
            body: group[0].profile.tuning().body,
            up: file.up(),
            cell_size: file.navmesh.map(|navmesh| navmesh.cell_size),
            window: Some(near),
            fine: false,
        };
        let bake = |recipe: &Recipe| {
            let navigation =
                Navigation::from_recipe(recipe, &geometry.solid().chain(still.solid()).collect::<Vec<_>>())?;
            let missed = trips
                .iter()
                .take(64)
                .filter(|[from, to]| navigation.plan(*from, *to, level).is_none())
                .count();
            Ok::<_, Error>((missed, navigation))
        };
        // What lies round the spawns and goals usually does. A long way round needs the whole level, and a tight
        // door needs finer cells.
        let mut best = bake(&first)?;
        let whole = best.1.is_cropped().then_some(Recipe { window: None, ..first });
        for recipe in
            whole.into_iter().chain(first.cell_size.is_none().then_some(Recipe { fine: true, ..first }))
        {
            if best.0 > 0
                && let Ok(other) = bake(&recipe)
                && other.0 < best.0
            {
                best = other;
            }
        }
        let navigation = Arc::new(best.1);
        group.into_iter().for_each(|role| role.navigation = Some(Arc::clone(&navigation)));
    }
    Ok(())
}

/// The platforms that never move, which count as part of the level.
fn still_geometry(platforms: &[Platform]) -> Result<Geometry, Error> {
    let still = || platforms.iter().filter(|platform| platform.motion.is_still());
    // One mesh may be placed a thousand times, and a navmesh needs the triangles of each.
    if still().map(Platform::triangle_count).sum::<usize>() > limits::TRIANGLES {
        refuse!(
            "a `goal` needs a navmesh, but the still platforms have more than the limit of {} triangles in all: use simpler or fewer meshes",
            limits::TRIANGLES
        );
    }
    let mut geometry = Geometry::default();
    still().for_each(|platform| platform.add_to(&mut geometry, platform.motion.pose(0.0)));
    Ok(geometry)
}
