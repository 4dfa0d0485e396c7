//! Damaged bytes are refused, or are harmless.

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use surefoot::agent::NavMesh;
use surefoot::state::Hasher;
use surefoot_nav::{
    Areas, BakedMesh, Corner, FormatError, Mesh, Node, Obstacle, Request, Search, Slice, Status,
};
use surefoot_tests::seeded;

use crate::ground::{at, rectangle, route, two_doors};

/// A mesh with something in every part.
fn sample() -> BakedMesh {
    let mut builder = two_doors();
    let [a, b, c, d] = rectangle([12.0, 0.0, 16.0, 4.0], 0.0);
    builder.add_polygon(&[a, b, c, d], &[[a, b, c], [a, c, d]], 0);
    builder.add_link(at(10.0, 2.0), at(12.0, 2.0), 2).two_way();
    builder.mark_box(at(2.0, 5.0), Vec3::ONE, 1).build().unwrap()
}

/// Writes the right checksum, which is words 4 and 5, over altered bytes.
fn seal(bytes: &mut [u8]) {
    let mut hasher = Hasher::new();
    let words = bytes.as_chunks::<4>().0.iter().enumerate().filter(|(index, _)| !(4..6).contains(index));
    words.for_each(|(_, word)| hasher.add(&u32::from_le_bytes(*word)));
    bytes[16..24].copy_from_slice(&hasher.finish().to_le_bytes());
}

#[test]
fn bytes_are_used_at_any_alignment() {
    let baked = sample();
    let shifted = [&[0], baked.as_bytes()].concat();
    let found = route(&Mesh::from_bytes(&shifted[1..]).unwrap(), at(1.0, 2.0), at(15.0, 2.0));
    assert_eq!(found.unwrap().corners(), [at(10.0, 2.0), at(12.0, 2.0), at(15.0, 2.0)]);
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let mut bytes = sample().as_bytes().to_vec();
    for length in 0..bytes.len() {
        let expected = if length < 8 { FormatError::NotANavmesh } else { FormatError::WrongLength };
        assert_eq!(Mesh::from_bytes(&bytes[..length]).err(), Some(expected));
    }
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Mesh::from_bytes(&bytes).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    bytes.push(0);
    assert_eq!(BakedMesh::from_bytes(bytes), Err(FormatError::WrongLength));
}

#[test]
fn a_later_format_is_refused_by_its_number() {
    let mut bytes = sample().as_bytes().to_vec();
    seal(&mut bytes);
    assert!(Mesh::from_bytes(&bytes).is_ok());
    bytes[8] = 2;
    seal(&mut bytes);
    let error = Mesh::from_bytes(&bytes).unwrap_err();
    assert_eq!(error.to_string(), "the baked navmesh has format 2, but this release reads format 1");
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn whatever_passes_the_checks_behind_a_right_checksum_can_be_queried(
        changes in vec((any::<Index>(), prop_oneof![0..40_u32, (-20.0..20.0_f32).prop_map(f32::to_bits), any::<u32>()]), 1..4),
    ) {
        let mut bytes = sample().as_bytes().to_vec();
        for (index, word) in changes {
            *index.get_mut(bytes.as_chunks_mut::<4>().0) = word.to_le_bytes();
        }
        seal(&mut bytes);
        let Ok(mesh) = Mesh::from_bytes(&bytes) else { return Ok(()) };
        let mut areas = Areas::new();
        let obstacles = [Obstacle::new(at(5.0, 1.5), 0.8)];
        for mesh in [mesh, mesh.with_areas(areas.set_closed(1, true).set_cost(0, 2.0))] {
            let request = Request::new(at(1.0, 4.0), at(15.0, 2.0)).avoiding(&obstacles).or_nearest();
            let mut corners = [Corner::EMPTY; 64];
            if let Status::Found(found) = Search::new([Node::EMPTY; 128]).run(&mesh, &request, Slice::WHOLE, &mut corners) {
                prop_assert!(found.corners.iter().all(|corner| corner.point.is_finite()));
            }
            let nearest = mesh.survey(request.from, 20.0, &mut |ends| assert!(ends[0].is_finite()));
            prop_assert!(nearest.is_none_or(Vec3::is_finite));
        }
    }
}
