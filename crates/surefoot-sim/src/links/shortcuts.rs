//! Whether a link would save time, given the ground and the links so far.
//!
//! A baked mesh cannot take links one by one, so this is a small A* of its own, over points on the edges between polygons.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use surefoot::Tuning;
use surefoot::traverse::{LinkKinds, Traversal};
use surefoot_nav::{LinkFilter, Mesh, Spot};

use super::candidates::Candidate;

/// The most metres between the points on an edge, and the most points.
const POINT_SPACING: f32 = 2.0;
const MOST_POINTS: f32 = 12.0;
/// The body heights that a link must save on a walk, and on a way over other links. The second sets how far apart
/// links lie along one long edge.
const SAVING_ON_WALK: f32 = 1.5;
const SAVING_ON_LINKS: f32 = 7.0;
/// The metres by which one drop may be deeper than another and still do in its place.
const SAME_DROP: f32 = 0.5;

/// Any way within the limit will do, so the search leans toward its end, and goes back to a point only for a saving of
/// so many metres.
const GREED: f32 = 1.5;
const WORTH_A_VISIT: f32 = 1.0;

/// A way out of a polygon.
#[derive(Clone, Copy)]
struct Exit {
    from: Vec3,
    to: Vec3,
    beyond: u32,
    traversal: Option<Traversal>,
}

pub(super) struct Shortcuts {
    /// By polygon.
    exits: Vec<Vec<Exit>>,
    /// The island of each polygon, and those islands that a link leads to.
    islands: Vec<u32>,
    landed_on: FxHashSet<u32>,
    speed: f32,
    height: f32,
}

impl Shortcuts {
    pub(super) fn new(mesh: &Mesh<'_>, tuning: &Tuning) -> Self {
        let count = mesh.polygons().map(|polygon| polygon.index() as usize + 1).max().unwrap_or(0);
        let mut exits = vec![Vec::new(); count];
        let mut islands = vec![0; count];
        for polygon in mesh.polygons() {
            islands[polygon.index() as usize] = polygon.island();
            let corners: Vec<_> = polygon.corners().collect();
            for (nth, beyond) in polygon.neighbours().enumerate().filter_map(|(nth, it)| Some((nth, it?))) {
                let (from, to) = (corners[nth], corners[(nth + 1) % corners.len()]);
                // A taut route passes the ends of long edges.
                let gaps = (from.distance(to) / POINT_SPACING).round().min(MOST_POINTS);
                let point = |nth: u32| from.lerp(to, if gaps == 0.0 { 0.5 } else { nth as f32 / gaps });
                let exit = |point: Vec3| Exit { from: point, to: point, beyond, traversal: None };
                exits[polygon.index() as usize].extend((0..=gaps as u32).map(point).map(exit));
            }
        }
        Self {
            exits,
            islands,
            landed_on: FxHashSet::default(),
            speed: tuning.ground.speed,
            height: tuning.body.height,
        }
    }

    pub(super) fn add(&mut self, link: &Candidate) {
        let Candidate { from, to, traversal, .. } = *link;
        let exit = Exit { from: from.point, to: to.point, beyond: to.polygon, traversal: Some(traversal) };
        self.exits[from.polygon as usize].push(exit);
        self.landed_on.insert(self.islands[to.polygon as usize]);
    }

    /// Only links that need no other moves and no deeper drop count against it, since a game may forbid those.
    pub(super) fn is_needed(&self, link: &Candidate) -> bool {
        let Candidate { from, to, traversal, .. } = link;
        let filter =
            LinkFilter::new(self.speed, traversal.kinds | LinkKinds::DROP, traversal.drop + SAME_DROP);
        let cost = filter.cost(traversal, from.point.distance(to.point)).unwrap_or(f32::MAX);
        let [on_walk, on_links] = [SAVING_ON_WALK, SAVING_ON_LINKS].map(|saving| cost + saving * self.height);
        let [start, end] = [from, to].map(|spot| self.islands[spot.polygon as usize]);
        if self.landed_on.contains(&end) {
            !self.has_way(*from, *to, &filter, [on_walk, on_links])
        } else {
            start != end || !self.has_way(*from, *to, &filter, [on_walk; 2])
        }
    }

    /// Whether there is a walk within the first limit, or a way with a link within the second.
    fn has_way(&self, from: Spot, to: Spot, filter: &LinkFilter, limits: [f32; 2]) -> bool {
        // The bits of a float that is not negative sort as it does.
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        let mut visits = vec![(from.polygon, from.point, 0.0, false)];
        let mut least_costs = FxHashMap::default();
        while let Some(Reverse((_, visit))) = waiting.pop() {
            let (polygon, point, cost, has_link) = visits[visit];
            if polygon == to.polygon && cost + point.distance(to.point) <= limits[usize::from(has_link)] {
                return true;
            }
            for (nth, exit) in self.exits[polygon as usize].iter().enumerate() {
                let across = exit
                    .traversal
                    .as_ref()
                    .map_or(Some(0.0), |it| filter.cost(it, exit.from.distance(exit.to)));
                let Some(across) = across else { continue };
                let cost = cost + point.distance(exit.from) + across;
                let left = exit.to.distance(to.point);
                if cost + left > limits[1] {
                    continue;
                }
                let has_link = has_link || exit.traversal.is_some();
                let least = least_costs.entry((polygon, nth as u32, has_link)).or_insert(f32::MAX);
                if cost < *least - WORTH_A_VISIT {
                    *least = cost;
                    waiting.push(Reverse(((cost + GREED * left).to_bits(), visits.len())));
                    visits.push((exit.beyond, exit.to, cost, has_link));
                }
            }
        }
        false
    }
}
