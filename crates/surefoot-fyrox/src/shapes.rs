//! Fyrox's collider shapes as Parry's. Fyrox keeps its own copies private.

use fyrox::core::algebra::{Point3, Vector2};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{ColliderShape, GeometrySource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::node::Node;
use fyrox::scene::terrain::Terrain;
use parry3d::math::Vector;
use parry3d::shape::{HeightField, HeightFieldCellStatus, SharedShape, TriMesh, TriMeshFlags};
use parry3d::utils::Array2;
use surefoot::math::Vec3;

use crate::space::{self, convert};

pub(crate) fn mirror(graph: &Graph, collider: Handle<Node>, shape: &ColliderShape) -> Option<SharedShape> {
    Some(match shape {
        ColliderShape::Ball(it) => SharedShape::ball(it.radius),
        ColliderShape::Cylinder(it) => SharedShape::cylinder(it.half_height, it.radius),
        ColliderShape::Cone(it) => SharedShape::cone(it.half_height, it.radius),
        ColliderShape::Cuboid(it) => {
            SharedShape::cuboid(it.half_extents.x, it.half_extents.y, it.half_extents.z)
        }
        ColliderShape::Capsule(it) => SharedShape::capsule(convert(it.begin), convert(it.end), it.radius),
        ColliderShape::Segment(it) => SharedShape::segment(convert(it.begin), convert(it.end)),
        ColliderShape::Triangle(it) => SharedShape::triangle(convert(it.a), convert(it.b), convert(it.c)),
        ColliderShape::Trimesh(it) => SharedShape::new(mesh(graph, collider, &it.sources)?),
        ColliderShape::Polyhedron(it) => {
            let whole = mesh(graph, collider, &[it.geometry_source])?;
            SharedShape::convex_decomposition(whole.vertices(), whole.indices())
        }
        ColliderShape::Heightfield(it) => {
            SharedShape::new(heights(graph.try_get_of_type(it.geometry_source.0).ok()?)?)
        }
    })
}

/// The triangles of some meshes, in a collider's frame.
fn mesh(graph: &Graph, collider: Handle<Node>, sources: &[GeometrySource]) -> Option<TriMesh> {
    let (frame, mut corners) = (space::pose(graph, collider), Vec::<Vector>::new());
    for &GeometrySource(source) in sources {
        let (Ok(mesh), place) = (graph.try_get_of_type::<Mesh>(source), space::matrix(graph, source)) else {
            continue;
        };
        for data in mesh.surfaces().iter().map(|surface| surface.data()).filter(|data| data.is_ok()) {
            let data = data.data_ref();
            for index in data.geometry_buffer.iter().flat_map(|triangle| triangle.0) {
                let corner = data
                    .vertex_buffer
                    .get(index as usize)?
                    .read_3_f32(VertexAttributeUsage::Position)
                    .ok()?;
                let world: Vec3 = convert(place.transform_point(&Point3::from(corner)));
                corners.push(convert(frame.rotation.inverse() * (world - frame.position)));
            }
        }
    }
    let triangles =
        (0..corners.len() as u32 / 3).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner)).collect();
    TriMesh::with_flags(corners, triangles, TriMeshFlags::MERGE_DUPLICATE_VERTICES).ok()
}

/// A terrain's chunks as one field, centred on its collider as Fyrox has it. A chunk's map has a margin of one.
fn heights(terrain: &Terrain) -> Option<HeightField> {
    let (cells, scale) =
        (terrain.height_map_size().map(|side| side as usize - 3), **terrain.local_transform().scale());
    let places = || terrain.chunks_ref().iter().map(|chunk| chunk.grid_position());
    let first = places().reduce(|a, b| a.inf(&b))?;
    let chunks = (places().reduce(|a, b| a.sup(&b))? - first).map(|span| span as usize + 1);
    let (mut grid, mut holes) = (Array2::zeros(chunks.y * cells.y + 1, chunks.x * cells.x + 1), Vec::new());
    for chunk in terrain.chunks_ref() {
        let (corner, data) = (
            (chunk.grid_position() - first).map(|at| at as usize).component_mul(&cells),
            chunk.height_data(),
        );
        let mask = chunk.hole_mask().filter(|_| terrain.holes_enabled()).map(|mask| mask.data_ref());
        for (row, column) in (0..=cells.y).flat_map(|row| (0..=cells.x).map(move |column| (row, column))) {
            let at = (corner.y + row, corner.x + column);
            grid[at] = data.get(Vector2::new(column as i32, row as i32))? * scale.y;
            let cover = mask
                .as_ref()
                .filter(|_| column < cells.x)
                .and_then(|it| it.data().get(row * cells.x + column));
            holes.extend(cover.is_some_and(|cover| *cover < 128).then_some(at));
        }
    }
    let size = terrain.chunk_size().component_mul(&chunks.cast());
    let mut field = HeightField::new(grid, Vector::new(size.x * scale.x, 1.0, size.y * scale.z));
    holes
        .into_iter()
        .for_each(|(row, column)| field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED));
    Some(field)
}
