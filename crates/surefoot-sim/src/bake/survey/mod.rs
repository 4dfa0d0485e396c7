//! Which points of a tile the body can stand on, and which neighbours it can walk between.
//!
//! Plain ground is taken on the voxels' word. Everywhere else the motor walks from point to point, both ways, and
//! carries its state along. It spreads from the lowest places first, so that it comes to each bank and step from
//! below, as a climber would: a body that is set down half way up can often finish a climb that it could not begin.

mod border;
mod limits;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2, Vec3Swizzles};
use limits::{Hang, Limit, Width};
use surefoot::motor::Body;

use super::grid::{DIRECTIONS, Grid, TILE, opposite};
use super::voxels::{Voxel, Voxels};
use super::walker::{self, End, Walker};

/// In a tight way, a point counts if the body can come within this many cells of it: over half a diagonal.
const NUDGE: f32 = 0.75;
/// What lies in one direction from a point.
#[derive(Clone, Copy, Debug)]
enum Beyond {
    Untried,
    Node(usize),
    Limit(Limit),
    /// The survey ends, or the body could not be set down.
    Nothing,
}

/// A point of the grid on one storey.
pub(super) struct Node {
    pub(super) point: IVec2,
    pub(super) height: f32,
    pub(super) area: u8,
    pub(super) is_dropped: bool,
    /// Whether the body only comes near the point, or hangs over an edge to be there.
    is_squeezed: bool,
    /// Among the survey's bodies.
    body: Option<u32>,
    beyond: [Beyond; 4],
    /// What it is too near to, if anything.
    crowded_by: Option<Limit>,
    /// Another storey over the same point.
    next: Option<u32>,
}

pub(super) struct Survey<'a> {
    grid: &'a Grid,
    pub(super) nodes: Vec<Node>,
    bodies: Vec<Body>,
    /// The first node over each point.
    columns: Vec<Option<u32>>,
    /// The nodes to walk from, by height.
    open: BinaryHeap<Reverse<(i64, usize)>>,
}

/// A height as something that sorts, to a tenth of a millimetre.
fn rank(height: f32) -> i64 {
    (f64::from(height) * 1e4) as i64
}

impl<'a> Survey<'a> {
    /// Takes the plain ground, and says which floors are still in doubt, highest first.
    pub(super) fn new(grid: &'a Grid, voxels: &Voxels) -> (Self, Vec<Voxel>) {
        let side = (TILE + 2 * grid.apron() + 1) as usize;
        let mut survey = Self {
            grid,
            nodes: Vec::with_capacity(voxels.possible.len()),
            bodies: Vec::new(),
            columns: vec![None; side * side],
            open: BinaryHeap::new(),
        };
        for voxel in &voxels.plain {
            survey.add(*voxel);
        }
        for index in 0..survey.nodes.len() {
            let Node { point, height, .. } = survey.nodes[index];
            let beyond = DIRECTIONS.map(|step| match survey.find(point + step, height, voxels.rise) {
                Some(other) => Beyond::Node(other),
                None if survey.column(point + step).is_some() => Beyond::Untried,
                None => Beyond::Nothing,
            });
            survey.nodes[index].beyond = beyond;
            if beyond.iter().any(|it| matches!(it, Beyond::Untried)) {
                survey.open.push(Reverse((rank(height), index)));
            }
        }
        let is_doubtful = |voxel: &&Voxel| survey.find(voxel.point, voxel.height, voxels.rise).is_none();
        let mut doubtful: Vec<Voxel> = voxels.possible.iter().filter(is_doubtful).copied().collect();
        doubtful.sort_by_key(|voxel| Reverse(rank(voxel.height)));
        (survey, doubtful)
    }

    /// Whether there is nothing for the motor to try.
    pub(super) fn is_settled(&self, doubtful: &[Voxel]) -> bool {
        self.open.is_empty() && doubtful.is_empty()
    }

    /// Walks wherever the voxels left a doubt.
    pub(super) fn walk(&mut self, walker: Walker<'_>, mut doubtful: Vec<Voxel>) {
        // A floor is tried only when the walk has got above it without finding it.
        let head_start = self.grid.body.step_height + self.grid.body.radius;
        loop {
            let lowest = self.open.peek().map_or(i64::MAX, |entry| entry.0.0);
            if let Some(voxel) = doubtful.pop_if(|voxel| rank(voxel.height + head_start) < lowest) {
                self.seed(walker, voxel);
            } else if let Some(Reverse((_, index))) = self.open.pop() {
                self.spread(walker, index);
            } else {
                break;
            }
        }
        self.drop_crowded();
    }

    fn column(&self, point: IVec2) -> Option<usize> {
        let side = TILE + 2 * self.grid.apron() + 1;
        let at = point + self.grid.apron();
        (at.min_element() >= 0 && at.max_element() < side).then(|| (at.y * side + at.x) as usize)
    }

    /// The node over `point` that is `within` so many metres of `height`.
    fn find(&self, point: IVec2, height: f32, within: f32) -> Option<usize> {
        let first = self.columns[self.column(point)?];
        std::iter::successors(first, |index| self.nodes[*index as usize].next)
            .map(|index| index as usize)
            .find(|index| (self.nodes[*index].height - height).abs() <= within)
    }

    /// The difference in height within which two bodies over one point are on the same storey.
    fn same_storey(&self) -> f32 {
        self.grid.body.radius + 0.5 * self.grid.cell.min(self.grid.body.height)
    }

    fn place(&self, point: IVec2) -> Vec2 {
        point.as_vec2() * self.grid.cell
    }

    fn add(&mut self, Voxel { point, height, area }: Voxel) -> usize {
        let index = self.nodes.len();
        let next = self.column(point).and_then(|column| self.columns[column].replace(index as u32));
        self.nodes.push(Node {
            point,
            height,
            area,
            is_dropped: false,
            is_squeezed: false,
            body: None,
            beyond: [Beyond::Untried; 4],
            crowded_by: None,
            next,
        });
        index
    }

    fn add_body(&mut self, walker: Walker<'_>, point: IVec2, body: Body, is_squeezed: bool) -> usize {
        let height = walker.ground_height(&body);
        let index = self.add(Voxel { point, height, area: walker::area_under(&body) });
        self.nodes[index].is_squeezed = is_squeezed;
        self.nodes[index].body = Some(self.bodies.len() as u32);
        self.bodies.push(body);
        self.open.push(Reverse((rank(height), index)));
        index
    }

    fn seed(&mut self, walker: Walker<'_>, voxel: Voxel) {
        let is_known = |height: f32| self.find(voxel.point, height, self.same_storey()).is_some();
        if !is_known(voxel.height)
            && let Some(body) = walker.stand(self.place(voxel.point), voxel.height)
            && !is_known(walker.ground_height(&body))
            && walker.overhang(&body).is_none()
        {
            self.add_body(walker, voxel.point, body, false);
        }
    }

    /// Tries each direction from a node that has not been tried.
    fn spread(&mut self, walker: Walker<'_>, index: usize) {
        let Node { point, height, body, .. } = self.nodes[index];
        let body = match body {
            Some(body) => Some(self.bodies[body as usize]),
            None => walker.stand(self.place(point), height),
        };
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            if !matches!(self.nodes[index].beyond[direction], Beyond::Untried) {
                continue;
            }
            let beyond = match body.filter(|_| self.column(point + step).is_some()) {
                Some(body) => self.step(walker, index, body, direction),
                None => Beyond::Nothing,
            };
            self.nodes[index].beyond[direction] = beyond;
        }
    }

    /// Walks from one node toward the next point.
    fn step(&mut self, walker: Walker<'_>, from: usize, mut body: Body, direction: usize) -> Beyond {
        let point = self.nodes[from].point + DIRECTIONS[direction];
        let place = self.place(point);
        let end = walker.walk(&mut body, place);
        if end == End::Fell {
            // Where a body falls depends a little on how it comes, so the border keeps well back if there is room.
            let normal = -DIRECTIONS[direction].as_vec2();
            let width = self
                .width(walker.room(&body, normal, self.wide() + self.grid.cell).distance - self.grid.cell);
            let back = if width == Width::Wide { 0.5 * self.grid.detail() } else { self.grid.inset() };
            return match self.hang(walker, &body) {
                Hang::Past(limit) => Beyond::Limit(limit),
                _ => Beyond::Limit(self.limit(body.position().xz() + normal * back, normal, width)),
            };
        }
        let known = self.find(point, walker.ground_height(&body), self.same_storey());
        let short = body.position().xz() - place;
        if end == End::Blocked {
            let is_near = short.length() < NUDGE * self.grid.cell;
            if let Some(other) = known.filter(|other| is_near && self.nodes[*other].is_squeezed)
                && let Some(theirs) = self.nodes[other].body
                && walker.walk(&mut { body }, self.bodies[theirs as usize].position().xz()).has_arrived()
            {
                return Beyond::Node(other);
            }
            let Some(normal) = short.try_normalize() else { return Beyond::Nothing };
            let width = self.width(walker.room(&body, normal, self.wide()).floored);
            if known.is_some()
                || !is_near
                || width != Width::Tight
                || matches!(self.hang(walker, &body), Hang::Past(_))
            {
                return Beyond::Limit(self.limit(body.position().xz(), normal, width));
            }
            return Beyond::Node(self.add_body(walker, point, body, true));
        }
        let other = match known {
            Some(other) => other,
            None => match self.hang(walker, &body) {
                Hang::Past(limit) => return Beyond::Limit(limit),
                hang => self.add_body(walker, point, body, matches!(hang, Hang::Needed)),
            },
        };
        let is_exact = !self.nodes[from].is_squeezed && !self.nodes[other].is_squeezed;
        if end == End::Glided && is_exact {
            self.nodes[other].beyond[opposite(direction)] = Beyond::Node(from);
        }
        Beyond::Node(other)
    }

    /// The neighbour that the body can walk to and back from.
    pub(super) fn neighbour(&self, index: usize, direction: usize) -> Option<usize> {
        let Beyond::Node(other) = self.nodes[index].beyond[direction] else { return None };
        let comes_back =
            matches!(self.nodes[other].beyond[opposite(direction)], Beyond::Node(back) if back == index);
        (comes_back && !self.nodes[other].is_dropped).then_some(other)
    }
}
