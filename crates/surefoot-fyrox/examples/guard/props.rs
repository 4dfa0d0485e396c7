//! The yard and the figures. None of it is needed to use the scripts.

use std::f32::consts::TAU;

use fyrox::core::algebra::{Matrix4, UnitQuaternion, Vector3};
use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::generic_animation::track::TrackBinding;
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::animation::prelude::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::DirectionalLightBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::navmesh::NavigationalMeshBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::transform::TransformBuilder;
use fyrox::utils::navmesh::Navmesh;
use surefoot_fyrox::Animations;

pub fn at(x: f32, y: f32, z: f32) -> BaseBuilder {
    BaseBuilder::new()
        .with_local_transform(TransformBuilder::new().with_local_position(Vector3::new(x, y, z)).build())
}

/// A box whose middle is `rise` metres over its node.
fn block(graph: &mut Graph, base: BaseBuilder, size: [f32; 3], rise: f32, color: Color) -> Handle<Node> {
    let shape =
        Matrix4::new_translation(&(Vector3::y() * rise)) * Matrix4::new_nonuniform_scaling(&size.into());
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(shape)));
    let surface = surface.with_material(MaterialResource::new_embedded(material)).build();
    MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph).to_base()
}

/// Builds a walled floor with a keep to climb and a ledge, and gives its navmesh.
pub fn yard(graph: &mut Graph) -> Handle<Node> {
    let stone = Color::opaque(150, 145, 135);
    for (name, [x, y, z], size, color) in [
        ("floor", [0.0, -0.5, 0.0], [30.0, 1.0, 46.0], Color::opaque(110, 115, 120)),
        ("near wall", [0.0, 0.5, -23.5], [32.0, 1.0, 1.0], stone),
        ("far wall", [0.0, 0.5, 23.5], [32.0, 1.0, 1.0], stone),
        ("left wall", [15.5, 0.5, 0.0], [1.0, 1.0, 46.0], stone),
        ("right wall", [-15.5, 0.5, 0.0], [1.0, 1.0, 46.0], stone),
        ("keep climb", [0.0, 2.0, 12.0], [4.0, 4.0, 4.0], Color::opaque(70, 150, 70)),
        ("ledge", [12.5, 1.3, 12.0], [4.0, 2.6, 8.0], Color::opaque(200, 160, 60)),
    ] {
        let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
        let base = at(x, y, z).with_name(name).with_child(collider).with_child(block(
            graph,
            BaseBuilder::new(),
            size,
            0.0,
            color,
        ));
        RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
    }
    let slant =
        TransformBuilder::new().with_local_rotation(UnitQuaternion::from_euler_angles(-0.7, 0.0, 0.4));
    DirectionalLightBuilder::new(BaseLightBuilder::new(
        BaseBuilder::new().with_local_transform(slant.build()),
    ))
    .build(graph);

    // A grid of three by three, less the keep in the middle.
    let corners = [-6.0, 9.5, 14.5, 22.0]
        .into_iter()
        .flat_map(|z| [-14.0, -2.5, 2.5, 10.0].map(|x| Vector3::new(x, 0.0, z)));
    let triangles =
        [0, 1, 2, 4, 6, 8, 9, 10].into_iter().flat_map(|at| [[at, at + 4, at + 5], [at, at + 5, at + 1]]);
    let mesh = Navmesh::new(triangles.map(TriangleDefinition).collect(), corners.collect());
    NavigationalMeshBuilder::new(BaseBuilder::new()).with_navmesh(mesh).build(graph).to_base()
}

/// A figure of boxes, with a clip to stand and a walk whose root travels 2 m a second.
pub fn figure(graph: &mut Graph, color: Color) -> (Handle<Node>, Animations) {
    let legs = [-0.12, 0.12].map(|x| block(graph, at(x, 0.85, 0.0), [0.18, 0.85, 0.2], -0.425, color));
    let head = block(graph, BaseBuilder::new(), [0.28; 3], 1.64, Color::opaque(220, 180, 140));
    let limbs = BaseBuilder::new().with_child(legs[0]).with_child(legs[1]).with_child(head);
    let root = block(graph, limbs, [0.5, 0.62, 0.28], 1.15, color);

    let mut clips = AnimationContainer::new();
    for (name, speed, swing) in [("idle", 0.0, 0.0), ("walk", 2.0, 0.55)] {
        let mut clip = Animation::default();
        let mut animate = |node: Handle<Node>, mut track: Track, axis: usize, value: &dyn Fn(f32) -> f32| {
            let keys = (0..=24)
                .map(|key| key as f32 / 24.0)
                .map(|time| CurveKey::new(time, value(time), CurveKeyKind::Linear));
            track.data_container_mut().curves_mut()[axis] = Curve::from(keys.collect::<Vec<_>>());
            clip.add_track_with_binding(TrackBinding::new(node), track);
        };
        animate(root, Track::new_position(), 2, &|time| speed * time);
        for (leg, side) in legs.into_iter().zip([1.0, -1.0]) {
            animate(leg, Track::new_rotation(), 0, &|time| side * swing * (time * TAU).sin());
        }
        clip.fit_length_to_content();
        clip.set_name(name);
        clips.add(clip);
    }
    let mut animations = Animations::default();
    animations.player = AnimationPlayerBuilder::new(BaseBuilder::new())
        .with_animations(clips)
        .with_auto_apply(false)
        .build(graph);
    (animations.root, animations.idle, animations.gaits) = (root, "idle".into(), vec!["walk".into()]);
    let model =
        PivotBuilder::new(BaseBuilder::new().with_child(root).with_child(animations.player)).build(graph);
    (model.to_base(), animations)
}
