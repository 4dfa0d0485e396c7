//! Any bytes, as they are and behind a right checksum, are a navmesh that can be searched, or an error.

#![no_main]

use surefoot::agent::NavMesh;
use surefoot::state::Hasher;
use surefoot_nav::{Areas, Corner, Mesh, Node, Obstacle, Request, Search, Slice, Status};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut hasher = Hasher::new();
    let words = data.as_chunks::<4>().0.iter().enumerate().filter(|(index, _)| !(4..6).contains(index));
    words.for_each(|(_, word)| hasher.add(&u32::from_le_bytes(*word)));
    let mut sealed = data.to_vec();
    sealed.iter_mut().skip(16).zip(hasher.finish().to_le_bytes()).for_each(|(byte, sum)| *byte = sum);
    assert!(Mesh::from_bytes(data).is_err() || sealed == data);
    if let Ok(mesh) = Mesh::from_bytes(&sealed) {
        query(&mesh);
        query(&mesh.with_areas(Areas::new().set_closed(1, true).set_cost(2, 3.0)));
    }
});

/// Between corners of the mesh itself, so that the queries always land on it.
fn query(mesh: &Mesh<'_>) {
    let points: Vec<_> = mesh.polygons().flat_map(|polygon| polygon.corners()).collect();
    let mut search = Search::new([Node::EMPTY; 256]);
    let mut corners = [Corner::EMPTY; 64];
    for (&from, &to) in points.iter().zip(points.iter().rev()).step_by(1 + points.len() / 6) {
        assert!(mesh.survey(from, 5.0, &mut |_| {}).is_none_or(|nearest| nearest.is_finite()));
        assert!(mesh.is_clear(from, to).is_some());
        let obstacles = [Obstacle::new(from.midpoint(to), 0.8)];
        for request in [Request::new(from, to), Request::new(from, to).avoiding(&obstacles).or_nearest()] {
            if let Status::Found(found) = search.run(mesh, &request, Slice::WHOLE, &mut corners) {
                assert!(found.corners.iter().all(|corner| corner.point.is_finite()));
            }
        }
    }
}
