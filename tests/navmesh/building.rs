//! How polygons are joined, and what is refused.

use glam::Vec3;
use surefoot::agent::{BakedFor, NavMesh};
use surefoot::motor::BodyTuning;
use surefoot_nav::{Areas, BuildError, MeshBuilder};

use crate::ground::{at, floor, rectangle, route, two_doors, two_storeys};

/// Whether a second polygon joins the square from the origin to (4, 4).
fn joins(corners: &[Vec3]) -> bool {
    let mut builder = floor(&[[0.0, 0.0, 4.0, 4.0]]);
    builder.add_polygon(corners, &[], 0);
    let baked = builder.build().unwrap();
    let islands: Vec<_> = baked.mesh().polygons().map(|polygon| polygon.island()).collect();
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    assert_eq!(route(&baked.mesh(), at(2.0, 2.0), middle).is_some(), islands[0] == islands[1]);
    islands[0] == islands[1]
}

#[test]
fn edges_join_where_they_overlap_at_about_the_same_height() {
    for extent in [[4.0, 0.0, 8.0, 4.0], [4.0, 1.0, 8.0, 2.0], [4.0, 3.0, 8.0, 9.0], [4.0, -2.0, 8.0, 9.0]] {
        for (gap, height, is_joined) in [
            (0.0, 0.0, true),
            (0.008, 0.3, true),
            (-0.008, -0.3, true),
            (0.03, 0.0, false),
            (0.0, 0.8, false),
        ] {
            let corners = rectangle(extent, height).map(|corner| corner + Vec3::X * gap);
            assert_eq!(joins(&corners), is_joined, "{extent:?}, {gap} m away and {height} m up");
        }
    }
}

#[test]
fn a_shared_corner_or_the_side_of_a_ramp_is_no_join() {
    assert!(!joins(&rectangle([4.0, 4.0, 8.0, 8.0], 0.0)));
    assert!(!joins(&rectangle([4.0, 0.0, 6.0, 4.0], 0.0).map(|corner| corner.with_y(0.25 * corner.z))));
}

#[test]
fn a_polygon_with_no_area_is_left_out_and_the_others_keep_their_indices() {
    let mut builder = MeshBuilder::new();
    builder.add_polygon(&[], &[], 0);
    builder.add_polygon(&[at(0.0, 0.0), at(1.0, 1.0), at(2.0, 2.0)], &[], 0);
    let index = builder.add_polygon(&rectangle([0.0, 0.0, 4.0, 4.0], 0.0), &[], 9);
    let baked = builder.build().unwrap();
    let kept: Vec<_> = baked.mesh().polygons().map(|polygon| (polygon.index(), polygon.area())).collect();
    assert_eq!(kept, [(index, 9)]);
}

#[test]
fn a_box_marks_only_its_own_storey() {
    let mut builder = MeshBuilder::from_mesh(&two_storeys().mesh());
    let baked = builder.mark_box(Vec3::new(5.0, 3.0, 2.0), Vec3::new(1.0, 2.0, 4.0), 1).build().unwrap();
    let mut areas = Areas::new();
    let mesh = baked.mesh().with_areas(areas.set_closed(1, true));
    for (height, is_clear) in [(0.0, true), (3.0, false)] {
        assert_eq!(mesh.is_clear(Vec3::new(1.0, height, 2.0), Vec3::new(9.0, height, 2.0)), Some(is_clear));
    }
}

#[test]
fn a_mesh_that_is_built_again_is_the_same_with_its_seams_links_and_body() {
    let mut body = BodyTuning::DEFAULT;
    body.radius = 0.3;
    let mut builder = two_doors();
    builder.frame(at(100.0, 0.0), Vec3::Y).body(&body).keep_apart(0, 2);
    builder.add_link(at(104.0, 5.0), at(106.0, 5.0), 1).two_way().with_cost(2.0);
    let baked = builder.build().unwrap();
    assert_eq!(MeshBuilder::from_mesh(&baked.mesh()).build().unwrap(), baked);
    assert_eq!(baked.mesh().baked_for(), Some(BakedFor::new(0.3, body.height)));
    assert_eq!(two_storeys().mesh().baked_for(), None);
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let refusal = |spoil: &dyn Fn(&mut MeshBuilder)| {
        let mut builder = two_doors();
        spoil(&mut builder);
        builder.build().unwrap_err()
    };
    let with_polygon = |corners: &[Vec3]| refusal(&|builder| _ = builder.add_polygon(corners, &[], 0));
    let [a, b, c, d] = rectangle([20.0, 0.0, 24.0, 4.0], 0.0);
    assert!(matches!(with_polygon(&[a, b, Vec3::NAN]), BuildError::BadCorner { polygon: 4, .. }));
    assert!(matches!(with_polygon(&[d, c, b, a]), BuildError::NotConvex { polygon: 4, .. }));
    assert!(matches!(with_polygon(&[a, b, at(21.0, 1.0), d]), BuildError::NotConvex { .. }));
    let error = refusal(&|builder| _ = builder.add_link(at(1.0, 1.0), at(13.0, 1.0), 0));
    assert_eq!(error.to_string(), "an end of link 0 is further from the navmesh than the body is tall");
    let error = refusal(&|builder| _ = builder.add_link(at(1.0, 1.0), at(9.0, 1.0), 0).with_cost(-1.0));
    assert!(matches!(error, BuildError::BadLinkCost { index: 0, .. }));
    let aimless = ([at(1.0, 1.0), at(9.0, 1.0)], Default::default());
    let error = refusal(&|builder| _ = builder.traversals(&surefoot::Tuning::ADVENTURE, [aimless]));
    assert!(matches!(error, BuildError::BadTraversal { index: 0, .. }));
    let error = refusal(&|builder| _ = builder.mark_box(Vec3::new(1.0, 2.0, 1.0), Vec3::ONE, 1));
    assert!(matches!(error, BuildError::EmptyBox { index: 0, .. }));
    assert_eq!(refusal(&|builder| _ = builder.frame(Vec3::ZERO, Vec3::ZERO)), BuildError::BadFrame);
    let mut body = BodyTuning::DEFAULT;
    body.radius = -1.0;
    assert!(refusal(&|builder| _ = builder.body(&body)).to_string().contains("radius"));
}
