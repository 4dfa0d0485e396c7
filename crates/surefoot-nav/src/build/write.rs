//! Writes joined polygons in the [format](crate::format).

use alloc::vec::Vec;

use surefoot::math::Vec3;
use surefoot::motor::BodyTuning;
use surefoot::traverse::{Technique, Traversal};

use super::error::BuildError;
use super::face::Face;
use super::join::Twins;
use super::tree::{self, Branch};
use crate::format::{self, CHECKSUM_AT, FORMAT, MAGIC, MAX_COORDINATE, NONE, Parts, StoredLink};
use crate::frame::Frame;
use crate::mesh::{Link, Mesh};
use crate::plane::at_height;

/// A mesh that lacks only its links.
pub(super) struct Draft<'a> {
    pub(super) frame: Frame,
    pub(super) body: Option<BodyTuning>,
    pub(super) links_for: Option<u32>,
    pub(super) faces: &'a [Face],
    pub(super) relief: &'a [[Vec3; 3]],
    pub(super) twins: &'a Twins,
}

/// A link with the polygon at its start.
type Placed = (u32, StoredLink);

struct Words(Vec<u8>);

impl Words {
    fn words(&mut self, words: &[u32]) {
        self.0.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn traversal(&mut self, Traversal { technique, kinds, seconds, drop, .. }: &Traversal) {
        let Technique {
            heading, run_up, pace, take_off_speed, jump_height, air_jumps, dashes, steers, ..
        } = *technique;
        self.words(&[kinds.bits(), seconds.to_bits(), drop.to_bits()]);
        self.points(&[heading]);
        self.words(&[run_up, pace, take_off_speed, jump_height].map(f32::to_bits));
        self.words(&[air_jumps, u32::from(dashes), u32::from(steers), technique.entry_speed.to_bits()]);
    }

    fn points(&mut self, points: &[Vec3]) {
        points.iter().for_each(|point| self.words(&point.to_array().map(f32::to_bits)));
    }
}

impl Draft<'_> {
    /// The bytes. The mesh is written first without its links, to find the polygons at their ends.
    pub(super) fn with_links(&self, links: &[Link]) -> Result<Vec<u8>, BuildError> {
        let branches = tree::grow(self.faces, self.relief);
        let bare = self.write(&branches, &[]);
        if links.is_empty() {
            return Ok(bare);
        }
        let mesh = Mesh::from_parts(Parts::split(&bare).map_err(|_| BuildError::TooLarge)?);
        let mut placed = Vec::new();
        for (index, &Link { from, to, cost, area, two_way, data, traversal }) in links.iter().enumerate() {
            if !(0.0..=MAX_COORDINATE).contains(&cost) {
                return Err(BuildError::BadLinkCost { index });
            }
            if !traversal.iter().all(format::is_sound) {
                return Err(BuildError::BadTraversal { index });
            }
            let on_mesh = |point: Vec3| {
                let local = self.frame.local(point);
                let (place, height) = mesh.locate(local)?;
                let point = at_height(place.point, height);
                (point.distance(local) <= mesh.body().height).then_some((place.polygon, point))
            };
            let (start, end) = on_mesh(from).zip(on_mesh(to)).ok_or(BuildError::LinkOffMesh { index })?;
            let directions = [(start, end), (end, start)];
            for ((polygon, from), (landing, to)) in directions.into_iter().take(1 + usize::from(two_way)) {
                placed
                    .push((polygon, StoredLink { from, to, landing, cost, area, two_way, data, traversal }));
            }
        }
        placed.sort_by_key(|(polygon, _)| *polygon);
        Ok(self.write(&branches, &placed))
    }

    fn write(&self, branches: &[Branch], links: &[Placed]) -> Vec<u8> {
        let mut first_edges = Vec::with_capacity(self.faces.len());
        let mut edges = 0;
        for face in self.faces {
            first_edges.push(edges as u32);
            edges += face.corners.len();
        }
        let mut out = Words(MAGIC.to_vec());
        self.write_header(
            &mut out,
            [self.faces.len(), edges, self.relief.len(), links.len(), branches.len()],
            links,
        );
        for ((face, island), index) in self.faces.iter().zip(self.islands(links)).zip(0..) {
            let first_link = links.partition_point(|(polygon, _)| *polygon < index) as u32;
            let last_link = links.partition_point(|(polygon, _)| *polygon <= index) as u32;
            out.words(&[first_edges[index as usize], face.corners.len() as u32]);
            out.words(&[face.relief.start, face.relief.len() as u32]);
            out.words(&[first_link, last_link - first_link, u32::from(face.area), island]);
        }
        for (corner, twin) in
            self.faces.iter().flat_map(|face| &face.corners).zip(self.twins.iter().flatten())
        {
            out.points(&[*corner]);
            out.words(&twin.map_or([NONE; 2], |twin| [twin.face, first_edges[twin.face as usize] + twin.at]));
        }
        out.points(self.relief.as_flattened());
        for &(_, StoredLink { from, to, landing, cost, area, two_way, data, traversal }) in links {
            out.points(&[from, to]);
            out.words(&[landing, cost.to_bits(), u32::from(area), u32::from(two_way), data]);
            out.words(&[u32::from(traversal.is_some())]);
            out.traversal(&traversal.unwrap_or_default());
        }
        for branch in branches {
            out.points(&[branch.low, branch.high]);
            out.words(&[branch.last]);
        }
        let Words(mut bytes) = out;
        let checksum = format::checksum(&bytes);
        bytes[CHECKSUM_AT..CHECKSUM_AT + 8].copy_from_slice(&checksum.to_le_bytes());
        bytes.shrink_to_fit();
        bytes
    }

    fn write_header(&self, out: &mut Words, counts: [usize; 5], links: &[Placed]) {
        out.words(&[FORMAT, u32::from(self.body.is_some()), 0, 0]);
        out.words(&counts.map(|count| count as u32));
        out.points(&[self.frame.origin]);
        out.points(&self.frame.axes);
        let body = self.body.unwrap_or_default();
        let numbers =
            [body.radius, body.height, body.skin, body.step_height, body.max_slope_degrees, body.snap];
        out.words(&numbers.map(f32::to_bits));
        let mut used = [0; 8];
        for area in self.faces.iter().map(|face| face.area).chain(links.iter().map(|(_, link)| link.area)) {
            used[usize::from(area / 32)] |= 1 << (area % 32);
        }
        out.words(&used);
        out.words(&[self.links_for.unwrap_or(0)]);
    }

    /// For each polygon, the least index of any that edges and links join it to, by union-find.
    fn islands(&self, links: &[Placed]) -> Vec<u32> {
        fn root(labels: &mut [u32], mut polygon: u32) -> u32 {
            while labels[polygon as usize] != polygon {
                labels[polygon as usize] = labels[labels[polygon as usize] as usize];
                polygon = labels[polygon as usize];
            }
            polygon
        }
        let mut labels: Vec<u32> = (0..self.faces.len() as u32).collect();
        let by_edges = (self.twins.iter().zip(0..))
            .flat_map(|(twins, polygon)| twins.iter().flatten().map(move |twin| [polygon, twin.face]));
        for pair in by_edges.chain(links.iter().map(|(polygon, link)| [*polygon, link.landing])) {
            let [a, b] = pair.map(|polygon| root(&mut labels, polygon));
            labels[a.max(b) as usize] = a.min(b);
        }
        (0..self.faces.len() as u32).map(|polygon| root(&mut labels, polygon)).collect()
    }
}
