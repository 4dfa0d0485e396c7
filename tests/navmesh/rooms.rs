//! Random ground whose truth is a grid of open and solid cells, which owes nothing to the navmesh.

use glam::{Quat, Vec3};
use proptest::collection::vec;
use proptest::prelude::*;
use surefoot_nav::{BakedMesh, MeshBuilder};

use crate::ground::{at, rectangle};

/// Cells along a side.
pub const CELLS: i32 = 24;
/// Metres along a cell's side.
pub const CELL: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Rooms {
    /// Each wall's least cell, and its size in cells.
    walls: Vec<[i32; 4]>,
    /// The most cells along a polygon's side, and what picks each one's size and shape.
    largest: i32,
    seed: u32,
    /// How the whole is turned, so that corners are not exactly in line.
    radians: f32,
}

pub fn rooms() -> impl Strategy<Value = Rooms> {
    let size = prop_oneof![(1..3, 1..14), (1..14, 1..3), (1..4, 1..4)];
    let wall = (0..CELLS, 0..CELLS, size).prop_map(|(x, z, (width, depth))| [x, z, width, depth]);
    (vec(wall, 0..24), prop_oneof![1..4, 4..CELLS], any::<u32>(), prop_oneof![Just(0.0), 0.0..6.0_f32])
        .prop_map(|(walls, largest, seed, radians)| Rooms { walls, largest, seed, radians })
}

/// A point of the grid's plane. Half of them are on the corners of cells, where the edge cases are.
pub fn place() -> impl Strategy<Value = Vec3> {
    let side = CELLS as f32 * CELL;
    prop_oneof![
        (0.0..side, 0.0..side).prop_map(|(x, z)| at(x, z)),
        (0..=CELLS, 0..=CELLS).prop_map(|(x, z)| at(x as f32, z as f32) * CELL),
    ]
}

impl Rooms {
    pub fn is_open(&self, x: i32, z: i32) -> bool {
        let covers = |[left, top, width, depth]: &[i32; 4]| {
            (*left..left + width).contains(&x) && (*top..top + depth).contains(&z)
        };
        (0..CELLS).contains(&x) && (0..CELLS).contains(&z) && !self.walls.iter().any(covers)
    }

    /// Which of the four cells that may be within `margin` of a point are open, in order round it.
    pub fn open_round(&self, point: Vec3, margin: f32) -> [bool; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| {
            let cell = ((point + at(x, z) * margin) / CELL).floor();
            self.is_open(cell.x as i32, cell.z as i32)
        })
    }

    /// Whether a point is on the ground, to within 2 mm.
    pub fn holds(&self, point: Vec3) -> bool {
        self.open_round(point, 0.002).contains(&true)
    }

    /// The same, but not where two cells meet by their corners alone, since such a point is in two places.
    pub fn is_usable(&self, point: Vec3) -> bool {
        let [a, b, c, d] = self.open_round(point, 0.01);
        self.open_round(point, 1e-6).contains(&true) && !(a == c && b == d && a != b)
    }

    pub fn world(&self, point: Vec3) -> Vec3 {
        Quat::from_rotation_y(self.radians) * point
    }

    pub fn grid(&self, point: Vec3) -> Vec3 {
        Quat::from_rotation_y(-self.radians) * point
    }

    /// Covers the open cells with rectangles and triangles of many sizes, which meet in T-junctions.
    pub fn bake(&self) -> BakedMesh {
        let mut builder = MeshBuilder::new();
        let mut taken = [[false; CELLS as usize]; CELLS as usize];
        for (x, z) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |z| (x, z))) {
            let is_free = |x: i32, z: i32| self.is_open(x, z) && !taken[x as usize][z as usize];
            let pick =
                |what: u32| (surefoot::state::hash(&[self.seed, x as u32, z as u32, what]) >> 40) as i32;
            let depth = (0..=pick(0) % self.largest).take_while(|step| is_free(x, z + step)).count() as i32;
            if depth == 0 {
                continue;
            }
            let is_free_row = |step: &i32| (z..z + depth).all(|z| is_free(x + step, z));
            let width = (0..=pick(1) % self.largest).take_while(is_free_row).count() as i32;
            for row in &mut taken[x as usize..(x + width) as usize] {
                row[z as usize..(z + depth) as usize].fill(true);
            }
            let extent = [x, z, x + width, z + depth].map(|cells| cells as f32 * CELL);
            let [a, b, c, d] = rectangle(extent, 0.0).map(|corner| self.world(corner));
            let polygons: &[&[Vec3]] = match pick(2) % 4 {
                0 => &[&[a, b, c], &[a, c, d]],
                1 => &[&[a, b, d], &[b, c, d]],
                _ => &[&[a, b, c, d]],
            };
            for corners in polygons {
                builder.add_polygon(corners, &[], 0);
            }
        }
        builder.build().unwrap()
    }

    /// The middles of the squares, `split` to a cell's side, that a flood from `start` reaches outside `is_shut`.
    pub fn flood(&self, start: Vec3, split: i32, is_shut: impl Fn(Vec3) -> bool) -> Vec<Vec3> {
        let side = CELLS * split;
        let step = CELL / split as f32;
        let open: Vec<_> = (0..CELLS * CELLS).map(|cell| self.is_open(cell / CELLS, cell % CELLS)).collect();
        let mut seen = vec![false; (side * side) as usize];
        let mut reached = Vec::new();
        let mut waiting: Vec<_> = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| ((start + at(x, z) * 1e-6) / step).floor())
            .map(|square| (square.x as i32, square.z as i32))
            .into();
        while let Some((x, z)) = waiting.pop() {
            let is_inside = (0..side).contains(&x) && (0..side).contains(&z);
            if !is_inside || std::mem::replace(&mut seen[(x * side + z) as usize], true) {
                continue;
            }
            let middle = at(x as f32 + 0.5, z as f32 + 0.5) * step;
            if open[(x / split * CELLS + z / split) as usize] && !is_shut(middle) {
                reached.push(middle);
                waiting.extend([(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]);
            }
        }
        reached
    }
}
