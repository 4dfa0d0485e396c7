//! Laying out the tree as the bytes that `format` describes.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use surefoot::math::Vec3;
use surefoot::world::{Material, Region, Surface, Tags};

use super::Mesh;
use super::clean::{Face, union};
use super::split::{bounds_of, quarter};
use crate::format::{
    CHECKSUM_AT, HEADER, LATEST_FORMAT, LEAF, MAGIC, MAX_DEPTH, NO_LINK, NO_TRIANGLE, ONE_SIDED,
    PLAIN_FORMAT, Packet, checksum,
};

fn put(bytes: &mut Vec<u8>, words: impl IntoIterator<Item = u32>) {
    words.into_iter().for_each(|word| bytes.extend(word.to_le_bytes()));
}

/// Rows of x, y and z, four lanes each.
fn put_lanes(bytes: &mut Vec<u8>, unused: f32, lane: impl Fn(usize) -> Option<Vec3>) {
    put(bytes, (0..12).map(|at| lane(at % 4).map_or(unused, |vector| vector[at / 4]).to_bits()));
}

fn put_bounds(bytes: &mut Vec<u8>, lane: impl Fn(usize) -> Option<Region>) {
    put_lanes(bytes, f32::MAX, |at| Some(lane(at)?.min));
    put_lanes(bytes, f32::MIN, |at| Some(lane(at)?.max));
}

fn put_packet(bytes: &mut Vec<u8>, faces: &[Face]) {
    put_bounds(bytes, |lane| Some(faces.get(lane)?.bounds));
    put_lanes(bytes, 0.0, |lane| Some(faces.get(lane)?.normal));
    put_lanes(bytes, 0.0, |lane| Some(faces.get(lane)?.corners[0]));
    for face in (0..4).map(|lane| faces.get(lane)) {
        put(bytes, (0..15).map(|at| face.map_or(0, |face| face.corners[at % 5 % 3][at / 5].to_bits())));
        put(bytes, [face.map_or(NO_TRIANGLE, |face| face.surface)]);
    }
}

fn put_surface(bytes: &mut Vec<u8>, surface: Surface) {
    put(bytes, [surface.collider.0 as u32, (surface.collider.0 >> 32) as u32, surface.tags.bits()]);
}

fn put_materials(bytes: &mut Vec<u8>, materials: &[(Surface, Material)]) {
    put(bytes, [materials.len() as u32]);
    for &(surface, Material { grip, speed_scale, velocity, id, .. }) in materials {
        put_surface(bytes, surface);
        put(bytes, [grip, speed_scale, velocity.x, velocity.y, velocity.z].map(f32::to_bits));
        put(bytes, [id]);
    }
}

pub(super) fn bake(faces: &mut [Face], meshes: &[Mesh], materials: &[(Surface, Material)]) -> Vec<u8> {
    let mut bytes = Vec::from(MAGIC);
    bytes.resize(HEADER, 0);
    let mut waiting: VecDeque<(Range<usize>, usize)> =
        (!faces.is_empty()).then_some((0..faces.len(), 1)).into_iter().collect();
    let (mut nodes, mut leaves) = (waiting.len() as u32, Vec::new());
    while let Some((range, depth)) = waiting.pop_front() {
        // Even runs need one more row for each factor of four, with two rows spare for rounding.
        let even = depth + range.len().ilog2() as usize / 2 + 2 >= MAX_DEPTH;
        let runs = quarter(faces, range, even);
        let bounds: Vec<_> = runs.iter().map(|run| bounds_of(&faces[run.clone()])).collect();
        put_bounds(&mut bytes, |lane| *bounds.get(lane)?);
        let links = (0..4).map(|lane| match runs.get(lane).cloned() {
            None => NO_LINK,
            Some(run) if run.len() <= 4 => {
                leaves.push(run);
                LEAF | (leaves.len() as u32 - 1)
            }
            Some(run) => {
                waiting.push_back((run, depth + 1));
                nodes += 1;
                nodes - 1
            }
        });
        put(&mut bytes, links);
    }
    bytes.reserve_exact(leaves.len() * size_of::<Packet>() + meshes.len() * 16);
    for leaf in &leaves {
        put_packet(&mut bytes, &faces[leaf.clone()]);
    }
    for mesh in meshes {
        put_surface(&mut bytes, mesh.surface);
        put(&mut bytes, [mesh.layers]);
    }
    let format = if materials.is_empty() { PLAIN_FORMAT } else { LATEST_FORMAT };
    if format != PLAIN_FORMAT {
        put_materials(&mut bytes, materials);
    }

    let tags = meshes.iter().fold(Tags::NONE, |tags, mesh| tags | mesh.surface.tags);
    let mut header = Vec::from(MAGIC);
    put(
        &mut header,
        [format, nodes, leaves.len() as u32, meshes.len() as u32, tags.bits(), faces.len() as u32],
    );
    put(&mut header, [0; 2]);
    let is_water =
        |face: &&Face| meshes[(face.surface & !ONE_SIDED) as usize].surface.tags.contains(Tags::WATER);
    let water = faces
        .iter()
        .filter(is_water)
        .map(|face| face.bounds)
        .reduce(union)
        .map_or([Vec3::MAX, Vec3::MIN], |all| [all.min, all.max]);
    put(&mut header, water.iter().flat_map(|corner| corner.to_array().map(f32::to_bits)));
    bytes[..HEADER].copy_from_slice(&header);
    let checksum = checksum(&bytes);
    bytes[CHECKSUM_AT..][..8].copy_from_slice(&checksum.to_le_bytes());
    bytes
}
