//! A navmesh for each size of body that has a goal, of as much of the level as its trips need.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use surefoot::traverse::fingerprint;
use surefoot::world::Region;
use surefoot_adapter::{NavPlanner, Planner, Scratch, Searched, Way};
use surefoot_level::BakedLevel;
use surefoot_nav::{BakedMesh, LinkFilter, Mesh, Request, Slice};

use super::file::ScenarioFile;
use super::platform::Platform;
use super::role::Role;
use crate::bake::{Baking, NavBaker};
use crate::error::{Error, refuse};
use crate::geometry::Geometry;
use crate::limits;
use crate::links::find_links;
use crate::navigation::Navigation;

/// The metres round a trip that are baked at first: room to be pushed aside, knocked back or sent to another door.
const MARGIN: f32 = 30.0;
/// The most radii in that margin, so that a small body's fine cells do not make it dear.
const MARGIN_RADII: f32 = 150.0;
/// A way that may be over this many times as long as one outside the margin is worth a wider bake.
const LONG_WAY: f32 = 1.1;
/// A quarry is taken to go no faster than this many m/s over a whole run, or than thrice its speed on the ground.
const QUARRY_SPEED: f32 = 20.0;

/// Where an agent may go: within `margin` of the line from its start to its goal.
struct Trip {
    ends: [Vec3; 2],
    margin: f32,
    /// What the margin must grow to even if the ends are connected.
    wanted_margin: f32,
    links: LinkFilter,
}

pub(super) fn bake_for(
    roles: &mut [Role],
    file: &ScenarioFile,
    platforms: &[Platform],
    geometry: &Geometry,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let mut by_body: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, role) in roles.iter().enumerate().filter(|(_, role)| !role.stops().is_empty()) {
        let body = role.profile.tuning().body;
        let sizes = [body.radius, body.height, body.step_height, body.max_slope_degrees, body.snap];
        // Links depend on the whole tuning.
        let links = role.agent.tuning().route.traverse.then(|| fingerprint(role.profile.tuning()));
        by_body.entry((sizes.map(f32::to_bits), links)).or_default().push(index);
    }
    if by_body.is_empty() {
        return Ok(());
    }
    let still = still_geometry(platforms)?;
    for ((_, links), group) in by_body {
        let tuning = roles[group[0]].profile.tuning();
        let mut baker = NavBaker::new(&tuning.body);
        baker.up(file.up()).cell_size(file.navmesh.and_then(|navmesh| navmesh.cell_size));
        baker.add_geometry(geometry, |_| 0).add_geometry(&still, |_| 0);
        let world = links.map(|_| still_world(geometry, &still)).transpose()?;
        let link = |walks: BakedMesh| match &world {
            Some(world) => find_links(&walks.mesh(), world, tuning, &|_| {}),
            None => Ok(walks),
        };
        let trips = group.iter().flat_map(|index| Trip::all_of(&roles[*index], roles, file)).collect();
        let navigation = Arc::new(Navigation::from(grow(&baker, &link, trips, warnings)?));
        for index in group {
            roles[index].navigation = Some(Arc::clone(&navigation));
        }
    }
    Ok(())
}

impl Trip {
    fn all_of(role: &Role, roles: &[Role], file: &ScenarioFile) -> Vec<Self> {
        let usual = MARGIN.min(MARGIN_RADII * role.profile.tuning().body.radius);
        let margin = file.navmesh.and_then(|navmesh| navmesh.margin).unwrap_or(usual);
        let quarry = role.quarry.and_then(|quarry| roles.get(quarry));
        let speed = quarry.map_or(0.0, |quarry| QUARRY_SPEED.max(3.0 * quarry.profile.tuning().ground.speed));
        let wanted_margin = margin + speed * file.seconds as f32;
        let links = LinkFilter::of(role.agent.tuning());
        let stops = role.stops();
        let legs = [role.start.position()].into_iter().chain(stops.clone()).zip(stops);
        legs.map(|ends| Self { ends: ends.into(), margin, wanted_margin, links }).collect()
    }

    /// The metres of the way between its ends, if there is one.
    fn length(&self, mesh: &Mesh<'_>) -> Option<f32> {
        let request = Request::new(self.ends[0], self.ends[1]).traversing(self.links);
        let mut way = Way::default();
        let searched =
            NavPlanner::new(*mesh).search(&request, Slice::WHOLE, &mut Scratch::default(), &mut way);
        let starts = [self.ends[0]].into_iter().chain(way.points.iter().copied());
        let legs = starts.zip(&way.points).map(|(from, to)| from.distance(*to));
        (searched == Searched::Found).then(|| legs.sum())
    }

    /// Whether a much shorter way might lie beyond the margin.
    fn may_shorten(&self, mesh: &Mesh<'_>) -> bool {
        // The shortest that leaves the margin goes straight out to the middle of its side, and straight back.
        let outside = Vec2::new(self.ends[0].distance(self.ends[1]), 2.0 * self.margin).length();
        self.length(mesh).is_some_and(|length| length > LONG_WAY * outside)
    }

    /// Whether a wider margin might connect its ends. It cannot if either is shut in by what is already baked.
    fn may_connect(&self, mesh: &Mesh<'_>, is_cut_short: &mut dyn FnMut(u32) -> bool) -> bool {
        let island = |end: Vec3| Some(mesh.polygon(mesh.nearest(end)?.polygon)?.island());
        match self.ends.map(island) {
            // A link goes one way, so ends on one island may yet have no way between them.
            [Some(start), Some(_)] if mesh.links_for().is_some() => {
                is_cut_short(start) && self.length(mesh).is_none()
            }
            [Some(start), Some(goal)] => start != goal && is_cut_short(start) && is_cut_short(goal),
            // A body that starts in the air lands on some island.
            [None, Some(goal)] => is_cut_short(goal),
            _ => false,
        }
    }
}

/// Whether a line comes within `margin` of a rectangle, or a little more at the corners.
fn passes(line: [Vec2; 2], margin: f32, [min, max]: [Vec2; 2]) -> bool {
    let half = 0.5 * (max - min) + margin;
    let [from, to] = line.map(|end| end - 0.5 * (min + max));
    let across = (to - from).perp();
    from.min(to).cmple(half).all()
        && from.max(to).cmpge(-half).all()
        && across.dot(from).abs() <= across.abs().dot(half)
}

/// Bakes round the trips, and then ever further round those that need it.
fn grow(
    baker: &NavBaker,
    link: &dyn Fn(BakedMesh) -> Result<BakedMesh, Error>,
    mut trips: Vec<Trip>,
    warnings: &mut Vec<String>,
) -> Result<BakedMesh, Error> {
    let ends = || trips.iter().flat_map(|trip| trip.ends);
    let focus = Region::between(ends().fold(Vec3::MAX, Vec3::min), ends().fold(Vec3::MIN, Vec3::max));
    let mut baking = Baking::new(baker, Some(focus))?;
    let lines: Vec<_> = trips.iter().map(|trip| trip.ends.map(|end| baking.place(end))).collect();
    let bake = |baking: &mut Baking<'_>, trips: &[Trip]| {
        let is_wanted =
            |square| trips.iter().zip(&lines).any(|(trip, line)| passes(*line, trip.margin, square));
        baking.bake(&is_wanted, &|_, _| {}).and_then(link)
    };
    let mut baked = bake(&mut baking, &trips)?;
    while !baking.is_whole() {
        let mesh = baked.mesh();
        let mut known = BTreeMap::new();
        let mut is_cut_short =
            |island| *known.entry(island).or_insert_with(|| baking.is_cut_short(&mesh, island));
        let mut has_grown = false;
        for trip in &mut trips {
            if trip.margin < trip.wanted_margin {
                trip.margin = trip.wanted_margin.min(4.0 * trip.margin);
                has_grown = true;
            } else if trip.may_connect(&mesh, &mut is_cut_short) || trip.may_shorten(&mesh) {
                trip.margin *= 2.0;
                has_grown = true;
            }
        }
        if !has_grown {
            break;
        }
        match bake(&mut baking, &trips) {
            Ok(wider) => baked = wider,
            Err(error) => {
                warnings.push(format!(
                    "the navmesh covers only part of the level, and may miss a long way round: {error}"
                ));
                break;
            }
        }
    }
    Ok(baked)
}

fn still_world(geometry: &Geometry, platforms: &Geometry) -> Result<BakedLevel, Error> {
    let mut all = geometry.clone();
    all.parts.extend_from_slice(&platforms.parts);
    all.bake()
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
