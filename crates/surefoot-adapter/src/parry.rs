//! Parry's shapes as pieces.

/// Declares `fn parry_pieces(shape, pose, region, found)` for the Parry crate at this path. It calls `found` with
/// each [`Piece`](crate::pieces::Piece) of a shape that may reach into a region of the world.
///
/// It is a macro because each engine has its own version of Parry. It is tested on 0.26, 0.27 and 0.31.
#[macro_export]
macro_rules! parry_pieces {
    ($($parry:ident)::+) => {
        fn parry_pieces(
            shape: &dyn $($parry)::+::shape::Shape,
            pose: $crate::surefoot::math::Pose,
            region: &$crate::surefoot::world::Region,
            found: &mut dyn FnMut($crate::surefoot::math::Pose, $crate::pieces::Piece<'_>),
        ) {
            use $($parry)::+::{bounding_volume::Aabb, math::Vector, shape::Triangle, shape::TypedShape};
            use $crate::pieces::Piece;
            use $crate::surefoot::math::{Pose, Rotation, Vec3};

            let (ours, theirs) = (|it: Vector| Vec3::from(it.to_array()), |it: Vec3| Vector::from(it.to_array()));
            let flat = |it: &Triangle| Piece::Triangle([it.a, it.b, it.c].map(ours));
            let within = |at: Vector, turn: Rotation| {
                Pose::at(pose.position + pose.rotation * ours(at)).turned(pose.rotation * turn)
            };
            let (back, half) = (pose.rotation.inverse(), (region.max - region.min) * 0.5);
            let bounds = Aabb::from_half_extents(
                theirs(back * (region.min + half - pose.position)),
                theirs((0..3).map(|axis| (back * Vec3::AXES[axis]).abs() * half[axis]).sum::<Vec3>() + 1e-3),
            );
            match shape.as_typed_shape() {
                TypedShape::Cuboid(cuboid) => found(pose, Piece::Cuboid(ours(cuboid.half_extents) * 2.0)),
                TypedShape::Triangle(triangle) => found(pose, flat(triangle)),
                TypedShape::TriMesh(mesh) => {
                    mesh.bvh().intersect_aabb(&bounds).for_each(|index| found(pose, flat(&mesh.triangle(index))));
                }
                TypedShape::HeightField(field) => {
                    field.map_elements_in_local_aabb(&bounds, &mut |_, triangle| found(pose, flat(triangle)));
                }
                TypedShape::ConvexPolyhedron(hull) => {
                    let corner = |face: usize, nth: usize| {
                        let face = hull.faces().get(face).filter(|face| nth < face.num_vertices_or_edges as usize)?;
                        let point = hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize + nth];
                        Some(ours(hull.points()[point as usize]))
                    };
                    found(pose, Piece::Faces(hull.faces().len(), &corner));
                }
                TypedShape::Compound(compound) => {
                    for index in compound.bvh().intersect_aabb(&bounds) {
                        let (place, part) = &compound.shapes()[index as usize];
                        let turn = Rotation::new(place.rotation.to_array());
                        parry_pieces(&**part, within(place.translation, turn), region, found);
                    }
                }
                TypedShape::Voxels(voxels) => {
                    for voxel in voxels.voxels_intersecting_local_aabb(&bounds).filter(|it| !it.state.is_empty()) {
                        found(within(voxel.center, Rotation::IDENTITY), Piece::Cuboid(ours(voxels.voxel_size())));
                    }
                }
                TypedShape::Polyline(line) => {
                    for index in line.bvh().intersect_aabb(&bounds) {
                        parry_pieces(&line.segment(index), pose, region, found);
                    }
                }
                _ => {
                    let project = |point: Vec3| {
                        let projection = shape.project_local_point(theirs(point), false);
                        (ours(projection.point), projection.is_inside)
                    };
                    found(pose, Piece::Convex(&project));
                }
            }
        }
    };
}
