//! All the ground that a body could stand on, as points on a grid, sorted into connected places.

mod backdrop;
mod probe;
mod raster;

use std::collections::{HashMap, VecDeque};

use glam::Vec3;
use probe::{Above, Probe};
use raster::Raster;
use rayon::prelude::*;
use surefoot::motor::BodyTuning;
use surefoot_level::Level;

use crate::error::Error;
use crate::geometry::Geometry;

/// A place is a roof if this share of it is under the sky and over another place. The rest may be the tops of thick
/// walls. A cellar that has stairs is part of the same place.
const ROOF_SHARE: f32 = 0.1;

/// That other place must have this share of its area. A smaller one is a hollow in the scenery.
const ROOM_SHARE: f32 = 0.3;
/// Metres, which no jump makes.
const HIGH: f32 = 2.5;

struct Spot {
    point: Vec3,
    /// Whether the sky is over it.
    is_outdoors: bool,
    column: [i32; 2],
    neighbours: Vec<usize>,
}

/// Spots that can be walked between.
struct Place {
    /// From its border inward, so that the last is the most open.
    spots: Vec<usize>,
    is_roof: bool,
}

pub(super) struct Ground {
    spots: Vec<Spot>,
    columns: HashMap<[i32; 2], Vec<usize>>,
    /// The largest first, and roofs last.
    places: Vec<Place>,
    /// The metres between spots.
    spacing: f32,
}

impl Ground {
    /// `level` is the baked `geometry`.
    pub(super) fn survey(geometry: &Geometry, level: Level<'_>, body: &BodyTuning) -> Result<Self, Error> {
        let geometry = &*backdrop::without_backdrops(geometry);
        let Raster { points, spacing } = Raster::new(geometry, body);
        let probe = Probe::new(geometry, level, body)?;
        let spot = |sample: &raster::Sample| {
            let is_outdoors = probe.above(sample)? == Above::Sky;
            Some(Spot { point: sample.point, is_outdoors, column: sample.column, neighbours: Vec::new() })
        };
        let spots: Vec<_> = points.par_iter().filter_map(spot).collect();
        let mut columns = HashMap::<_, Vec<_>>::new();
        for (index, spot) in spots.iter().enumerate() {
            columns.entry(spot.column).or_default().push(index);
        }
        let mut ground = Self { spots, columns, places: Vec::new(), spacing };
        ground.connect(&probe);
        ground.find_places();
        Ok(ground)
    }

    fn in_column(&self, column: [i32; 2]) -> impl Iterator<Item = usize> + '_ {
        self.columns.get(&column).into_iter().flatten().copied()
    }

    fn connect(&mut self, probe: &Probe<'_>) {
        let onward = |spot: &Spot| {
            let [x, z] = spot.column;
            let beside = self.in_column([x + 1, z]).chain(self.in_column([x, z + 1]));
            beside.filter(|other| probe.can_walk(spot.point, self.spots[*other].point)).collect::<Vec<_>>()
        };
        let links: Vec<_> = self.spots.par_iter().map(onward).collect();
        for (index, others) in links.into_iter().enumerate() {
            for other in others {
                self.spots[index].neighbours.push(other);
                self.spots[other].neighbours.push(index);
            }
        }
    }

    /// The spots that `starts` lead to and that are not yet `seen`, the nearest first.
    fn flood(&self, starts: impl IntoIterator<Item = usize>, seen: &mut [bool]) -> Vec<usize> {
        let mut waiting = VecDeque::from_iter(starts);
        let mut found = Vec::new();
        while let Some(spot) = waiting.pop_front() {
            if !std::mem::replace(&mut seen[spot], true) {
                found.push(spot);
                waiting.extend(&self.spots[spot].neighbours);
            }
        }
        found
    }

    fn find_places(&mut self) {
        let count = self.spots.len();
        let mut seen = vec![false; count];
        let mut is_ordered = vec![false; count];
        for first in 0..count {
            let spots = self.flood([first], &mut seen);
            if spots.is_empty() {
                continue;
            }
            let border = spots.iter().copied().filter(|spot| self.spots[*spot].neighbours.len() < 4);
            let inward = self.flood(border, &mut is_ordered);
            self.places.push(Place { is_roof: false, spots: inward });
        }
        self.find_roofs();
    }

    fn find_roofs(&mut self) {
        let mut place_of = vec![0; self.spots.len()];
        for (index, place) in self.places.iter().enumerate() {
            place.spots.iter().for_each(|spot| place_of[*spot] = index);
        }
        for index in 0..self.places.len() {
            let size = self.places[index].spots.len() as f32;
            let is_a_room = |other: usize| {
                place_of[other] != index
                    && self.places[place_of[other]].spots.len() as f32 > ROOM_SHARE * size
            };
            let covers_a_room = |spot: &&usize| self.under_open_air(**spot).any(is_a_room);
            let covering = self.places[index].spots.iter().filter(covers_a_room).count();
            self.places[index].is_roof = covering as f32 > ROOF_SHARE * size;
        }
        let rank = |place: &Place| (place.is_roof, std::cmp::Reverse(place.spots.len()));
        self.places.sort_by_key(rank);
        // The tops of a maze's thick walls can be larger than its lanes.
        if let [first, second, ..] = &self.places[..] {
            let is_rival = !second.is_roof && 2 * second.spots.len() > first.spots.len();
            self.places[0].is_roof |= is_rival && self.towers_over(first, second);
            self.places.sort_by_key(rank);
        }
        for index in 1..self.places.len() {
            self.places[index].is_roof |= self.towers_over(&self.places[index], &self.places[0]);
        }
        self.places.sort_by_key(rank);
    }

    /// Whether most of a place is under the sky and high over all of another, as the top of a wall or a tower is.
    fn towers_over(&self, place: &Place, other: &Place) -> bool {
        let top = other.spots.iter().map(|spot| self.spots[*spot].point.y).fold(f32::MIN, f32::max);
        let is_high =
            |spot: &&usize| self.spots[**spot].is_outdoors && self.spots[**spot].point.y > top + HIGH;
        2 * place.spots.iter().filter(is_high).count() > place.spots.len()
    }

    /// The spots that are under one, if that is under the sky.
    fn under_open_air(&self, spot: usize) -> impl Iterator<Item = usize> + '_ {
        let Spot { point, is_outdoors, column, .. } = &self.spots[spot];
        self.in_column(*column).filter(move |other| *is_outdoors && self.spots[*other].point.y < point.y)
    }

    /// Whether a body at `feet` is in the largest place that is no roof.
    pub(super) fn is_in_main_place(&self, feet: Vec3) -> bool {
        let is_here = |spot: &usize| {
            let way = self.spots[*spot].point - feet;
            way.with_y(0.0).length() < self.spacing && way.y.abs() < 0.5 * self.spacing.min(1.0)
        };
        self.places.first().is_some_and(|place| place.spots.iter().any(is_here))
    }

    /// Points to start from, the best first.
    pub(super) fn open_points(&self) -> impl Iterator<Item = Vec3> + '_ {
        let best_of = |place: &'_ Place| place.spots.iter().rev().take(100).copied().collect::<Vec<_>>();
        self.places.iter().flat_map(best_of).map(|spot| self.spots[spot].point)
    }

    /// The most open point of the largest place that is no roof and in which no point `is_visited`.
    pub(super) fn missed(&self, is_visited: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let is_missed = |place: &&Place| {
            !place.is_roof && !place.spots.iter().any(|spot| is_visited(self.spots[*spot].point))
        };
        Some(self.spots[*self.places.iter().find(is_missed)?.spots.last()?].point)
    }

    /// The square metres of ground, and the share of them that `is_visited`. A roof counts only if someone has been on it.
    pub(super) fn coverage(&self, is_visited: impl Fn(Vec3) -> bool) -> (f32, f32) {
        let (mut all, mut visited) = (0, 0);
        for place in &self.places {
            let seen = place.spots.iter().filter(|spot| is_visited(self.spots[**spot].point)).count();
            if seen > 0 || !place.is_roof {
                all += place.spots.len();
                visited += seen;
            }
        }
        (all as f32 * self.spacing * self.spacing, visited as f32 / all.max(1) as f32)
    }
}
