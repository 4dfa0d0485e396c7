mod looks;
#[path = "../../scenes/motor/mod.rs"]
mod motor;
#[path = "../moving.rs"]
mod moving;
mod playing;
#[path = "../props.rs"]
mod props;
mod scripts;

use fyrox::core::algebra::{Quaternion, UnitQuaternion, Vector2, Vector3};
use fyrox::core::log::Log;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{BitMask, ColliderBuilder, ColliderShape, GeometrySource, InteractionGroups};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox::scene::transform::TransformBuilder;
use playing::Playing;
use surefoot::world::{Material, Movement, Tags, World};
use surefoot_fyrox::{Colliders, MaterialScript};
use surefoot_tests::{Host, Solid, StageOn};

use crate::trials::{self, earlier, indexed};

type Stage = StageOn<Fyrox>;

fn at(position: impl Into<[f32; 3]>) -> BaseBuilder {
    BaseBuilder::new()
        .with_local_transform(TransformBuilder::new().with_local_position(position.into().into()).build())
}

fn body(
    graph: &mut Graph,
    base: BaseBuilder,
    kind: RigidBodyType,
    collider: ColliderBuilder,
) -> Handle<RigidBody> {
    RigidBodyBuilder::new(base.with_child(collider.build(graph)))
        .with_body_type(kind)
        .with_can_sleep(false)
        .build(graph)
}

fn cuboid(size: glam::Vec3) -> ColliderShape {
    ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
}

fn trimesh(graph: &mut Graph, solid: &Solid) -> ColliderShape {
    let (corners, faces) = indexed::<Vector3<f32>>(solid);
    let corners: Vec<_> = corners.into_iter().map(|position| SimpleVertex { position }).collect();
    let faces = TriangleBuffer::new(faces.into_iter().map(TriangleDefinition).collect());
    let data = SurfaceData::new(VertexBuffer::new(corners.len(), corners).unwrap(), faces);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())])
}

fn update(scene: &mut Scene, seconds: f32) {
    scene.update(Vector2::new(800.0, 600.0), seconds, Default::default());
}

/// New colliders answer queries after two updates.
fn settle(scene: &mut Scene) {
    (0..2).for_each(|_| update(scene, 1.0 / 60.0));
}

fn scene(solids: &[Solid]) -> Scene {
    Log::set_log_info(false);
    let mut scene = Scene::new();
    for solid in solids {
        let boxed = solid.as_box().map(|(center, size)| (center, cuboid(size)));
        let (center, shape) = boxed.unwrap_or_else(|| (glam::Vec3::ZERO, trimesh(&mut scene.graph, solid)));
        let custom = (0..16)
            .filter(|index| solid.tags.contains(Tags::custom(*index)))
            .map(|index| format!("custom_{index}"));
        let words: Vec<_> = solid.tags.named().map(|tag| tag.1.to_owned()).chain(custom).collect();
        let collider = ColliderBuilder::new(BaseBuilder::new().with_tag(words.join(" ")))
            .with_shape(shape)
            .with_friction(0.5)
            .with_sensor(solid.tags == Tags::WATER)
            .with_collision_groups(InteractionGroups::new(BitMask(solid.layers), BitMask::all()));
        let mut base = at(center);
        if solid.material != Material::PLAIN {
            base = base.with_script(MaterialScript::from(solid.material));
        }
        body(&mut scene.graph, base, RigidBodyType::Static, collider);
    }
    settle(&mut scene);
    scene
}

struct Fyrox(Scene, Vec<Handle<RigidBody>>, Colliders);

impl Host for Fyrox {
    fn new(solids: &[Solid], platforms: &[glam::Vec3]) -> Self {
        let (mut scene, kind) = (scene(solids), RigidBodyType::KinematicVelocityBased);
        let boxes =
            platforms.iter().map(|size| ColliderBuilder::new(BaseBuilder::new()).with_shape(cuboid(*size)));
        let bodies =
            boxes.map(|collider| body(&mut scene.graph, BaseBuilder::new(), kind, collider)).collect();
        settle(&mut scene);
        Self(scene, bodies, Colliders::default())
    }

    fn move_platforms(&mut self, movements: &[Movement], seconds: f32) {
        for (body, movement) in self.1.iter().zip(movements) {
            let (body, start) = (&mut self.0.graph[*body], earlier(movement, seconds));
            let turn = UnitQuaternion::new_normalize(Quaternion::from(<[f32; 4]>::from(start.rotation)));
            body.local_transform_mut().set_position(start.position.to_array().into()).set_rotation(turn);
            body.set_lin_vel(movement.velocity.to_array().into());
            body.set_ang_vel(movement.spin.to_array().into());
        }
        update(&mut self.0, seconds);
    }

    fn visit(&mut self, run: &mut dyn FnMut(&dyn World)) {
        run(&self.2.world(&self.0.graph));
    }
}

#[test]
fn the_world_conforms() {
    trials::conforms::<Fyrox>();
}

#[test]
fn a_step_gathers_what_is_near_and_allocates_nothing() {
    trials::gathers::<Fyrox>();
}
