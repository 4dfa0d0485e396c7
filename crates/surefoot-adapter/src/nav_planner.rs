//! The planner over a baked navmesh.

use alloc::vec::Vec;
use core::fmt;

use surefoot::Tick;
use surefoot::agent::NavMesh;
use surefoot::math::{Glide, Rotation, Vec3, clamp, flatten, limit_length, min, unit};
use surefoot::motor::{Body, Motion};
use surefoot::world::World;
use surefoot_nav::{Corner, Ending, Found, Link, Mesh, Node, Obstacle, Request, Search, Slice, Status};

use crate::planner::{Planner, Searched, Way, whole_way};

/// The nodes and corners that a scratch first makes room for. Each doubles when it runs out.
const FIRST_NODES: usize = 256;
const FIRST_CORNERS: usize = 32;
/// The most steps in which a body tries to walk from the mesh to a goal off it. Each is a tenth of its radius.
const TRIAL_STEPS: usize = 200;
/// The radii from the end of a way within which other places to leave the mesh are tried.
const APPROACH: f32 = 3.0;
/// Level metres from the goal at which that body is there.
const TRIAL_ARRIVAL: f32 = 0.005;

/// The storage in which a search works. It grows as needed and is used again.
///
/// It is only a cache. If it does not hold the earlier slices of a search, as after a rollback, they are done again.
#[derive(Clone, Default)]
pub struct Scratch {
    search: Search<Vec<Node>>,
    corners: Vec<Corner>,
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}

/// Finds ways over a [`Mesh`]. Its [`search`](Planner::search) allocates nothing once the scratch and the way have
/// grown.
///
/// A goal that is off the mesh by less than the body's width gives a partial way to the nearest place. One further off
/// gives none, unless the request may fall short.
#[derive(Clone, Copy)]
pub struct NavPlanner<'a> {
    mesh: Mesh<'a>,
    world: Option<&'a dyn World>,
}

impl<'a> NavPlanner<'a> {
    /// A planner that keeps to `mesh`.
    pub const fn new(mesh: Mesh<'a>) -> Self {
        Self { mesh, world: None }
    }

    /// The same, but a goal just off the mesh is tried on foot in `world`. If the body can get there, the way does.
    #[must_use]
    pub const fn walking_in(mut self, world: &'a dyn World) -> Self {
        self.world = Some(world);
        self
    }

    /// Does a slice of the search, and fills `way` as far as the mesh goes.
    pub(crate) fn search_mesh(
        &self,
        request: &Request<'_>,
        slice: Slice,
        scratch: &mut Scratch,
        way: &mut Way,
    ) -> Result<Ending, Searched> {
        way.clear();
        loop {
            match scratch.search.run(&self.mesh, request, slice, &mut scratch.corners) {
                Status::Found(Found { corners, ending, .. }) => {
                    way.points.extend(corners.iter().map(|corner| corner.point));
                    let links = corners.iter().zip(0..).filter(|(corner, _)| corner.link.is_some());
                    way.links.extend(links.map(|(_, index)| index));
                    way.link_indices.extend(corners.iter().filter_map(|corner| corner.link));
                    way.partial = ending == Ending::Short;
                    return Ok(ending);
                }
                Status::NodesFull => double(scratch.search.storage_mut(), FIRST_NODES),
                Status::CornersFull => double(&mut scratch.corners, FIRST_CORNERS),
                Status::Unfinished => return Err(Searched::Unfinished),
                _ => return Err(Searched::NoWay),
            }
        }
    }

    fn can_walk(&self, from: Vec3, to: Vec3) -> bool {
        let tuning = self.mesh.body();
        let (Some(world), Ok(shape)) = (self.world, tuning.build()) else { return false };
        let up = self.mesh.up();
        // The mesh may lie a little under the ground, so the body is dropped onto it.
        let mut body = Body::at(from + up * 0.3 * tuning.radius);
        body.set_up(up);
        for _ in 0..TRIAL_STEPS {
            let before = body.position();
            let way = flatten(to - body.position(), up);
            let motion = match body.ground() {
                Some(_) if way.length() < TRIAL_ARRIVAL => {
                    return (to - body.position()).dot(up).abs() < 0.5 * tuning.height;
                }
                Some(_) => Motion::walk(Glide::new(limit_length(way, 0.1 * tuning.radius), Vec3::ZERO)),
                None => Motion::fall(Glide::new(up * -0.25 * tuning.radius, Vec3::ZERO)),
            };
            body.step(&shape, &motion, world, Tick::hz(60));
            if body.position() == before && flatten(to - before, up).length() >= TRIAL_ARRIVAL {
                break;
            }
        }
        false
    }

    /// A place on the mesh, in sight of `end`, from which the body can walk to a goal that it cannot from there. On the
    /// flank of a ramp, what the motor climbs depends on the side from which it comes.
    fn other_approach(&self, end: Vec3, request: &Request<'_>) -> Option<Vec3> {
        let up = self.mesh.up();
        let radius = self.mesh.body().radius;
        let short = Some(flatten(request.to - end, up)).filter(|short| short.length() < APPROACH * radius)?;
        let eighth = Rotation::about(up, core::f32::consts::FRAC_PI_4);
        let directions = core::iter::successors(unit(short), |direction| Some(eighth * *direction)).take(8);
        let start = self.mesh.nearest(end)?;
        let mut places = directions
            .flat_map(|direction| [0.25, 0.5, 1.0].map(|share| end + direction * (share * APPROACH * radius)))
            .filter_map(|aim| Some(self.mesh.ray(start, aim)?.spot.point))
            .filter(|place| place.distance(end) > TRIAL_ARRIVAL);
        places.find(|place| !self.is_obstructed(*place, request) && self.can_walk(*place, request.to))
    }

    /// Whether the leg from the mesh to the goal goes into an obstacle, or deeper into one that holds the start.
    fn is_obstructed(&self, from: Vec3, request: &Request<'_>) -> bool {
        let up = self.mesh.up();
        let leg = flatten(request.to - from, up);
        request.obstacles.iter().take(Obstacle::LIMIT).any(|obstacle| {
            let offset = obstacle.position - from;
            let nearest = leg * clamp(offset.dot(leg) / leg.length_squared(), 0.0, 1.0);
            let radius = min(flatten(obstacle.position - request.from, up).length(), obstacle.radius);
            offset.dot(up).abs() < self.mesh.body().height && flatten(offset, up).distance(nearest) < radius
        })
    }
}

fn double<T: Clone + Default>(storage: &mut Vec<T>, first: usize) {
    storage.resize(first.max(2 * storage.len()), T::default());
}

impl Planner for NavPlanner<'_> {
    fn mesh(&self) -> &dyn NavMesh {
        &self.mesh
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        whole_way(self, from, to)
    }

    fn search(&self, request: &Request<'_>, slice: Slice, scratch: &mut Scratch, way: &mut Way) -> Searched {
        let ending = match self.search_mesh(request, slice, scratch, way) {
            Ok(ending) => ending,
            Err(searched) => return searched,
        };
        let Some(last) = way.points.last_mut() else { return Searched::NoWay };
        let up = self.mesh.up();
        // The goal keeps its own bits, apart from its height.
        let goal = request.to + up * (*last - request.to).dot(up);
        match ending {
            Ending::AtGoal => *last = goal,
            Ending::BesideGoal if !self.is_obstructed(*last, request) && self.can_walk(*last, request.to) => {
                way.ends_off_mesh = true;
                way.points.push(goal);
            }
            _ if request.may_fall_short => way.partial = true,
            _ => {
                let last = *last;
                if let Some(start) = self.other_approach(last, request) {
                    way.points.extend([start, goal]);
                    way.partial = false;
                    way.ends_off_mesh = true;
                } else if last.distance(goal) < 2.0 * self.mesh.body().radius {
                    way.partial = true;
                } else {
                    way.clear();
                    return Searched::NoWay;
                }
            }
        }
        Searched::Found
    }

    fn link(&self, index: u32) -> Option<Link> {
        self.mesh.link(index)
    }

    fn links_for(&self) -> Option<u32> {
        self.mesh.links_for()
    }

    fn stamp(&self) -> u64 {
        self.mesh.stamp()
    }
}

impl fmt::Debug for NavPlanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavPlanner").field("mesh", &self.mesh).finish_non_exhaustive()
    }
}
