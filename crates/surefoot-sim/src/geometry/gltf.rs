//! The meshes of a glTF scene, in the world's frame.

use std::path::Path;

use glam::{DAffine3, DVec3, Vec3};
use gltf::json::Index;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use surefoot::world::Tags;

use super::{Geometry, NodeSurface, Part, check_count, tags_in_name};
use crate::error::Error;
use crate::files::gltf::{Gltf, transform_of};
use crate::files::input::Source;

fn tags_of(name: Option<&String>) -> Tags {
    name.map_or(Tags::NONE, |name| tags_in_name(name))
}

pub(super) fn read(source: &mut dyn Source, home: Option<&Path>) -> Result<Geometry, Error> {
    let mut file = Gltf::describe(source)?;
    let parents = file.parents()?;
    let order = match file.root.scene.map(|scene| file.get(scene)).transpose()?.or(file.root.scenes.first()) {
        Some(scene) => file.descend(scene.nodes.iter().map(Index::value))?,
        None => file.descend((0..parents.len()).filter(|node| parents[*node].is_none()))?,
    };
    let mut count = 0u64;
    for mesh in order.iter().filter_map(|node| file.root.nodes[*node].mesh) {
        for primitive in &file.get(mesh)?.primitives {
            // Even an empty primitive costs time, and a file can repeat one without end.
            count = count.saturating_add(count_triangles(&file, primitive)?.max(1));
            check_count(count)?;
        }
    }
    file.load_buffers(source, home)?;

    let mut geometry = Geometry { buffer_files: file.buffer_files.clone(), ..Geometry::default() };
    let at_root = (DAffine3::IDENTITY, NodeSurface::default());
    let mut inherited = vec![at_root; parents.len()];
    for index in order {
        let node = &file.root.nodes[index];
        let mesh = node.mesh.map(|mesh| file.get(mesh)).transpose()?;
        let given_name = node.name.as_ref().or(mesh.and_then(|mesh| mesh.name.as_ref()));
        let name = given_name.cloned().unwrap_or_else(|| format!("node {index}"));

        let (above, surface) = parents[index].map_or(at_root, |parent| inherited[parent]);
        let transform = above * transform_of(node);
        let own_name = node.name.as_deref().unwrap_or_default();
        let surface = surface.child_with(own_name, &name, &file.extras[index], &mut geometry.warnings)?;
        inherited[index] = (transform, surface);

        let Some(mesh) = mesh else { continue };
        let first = geometry.parts.len();
        for primitive in &mesh.primitives {
            let paint = primitive.material.and_then(|material| file.root.get(material));
            let named = tags_of(mesh.name.as_ref()) | tags_of(paint.and_then(|paint| paint.name.as_ref()));
            let tags = surface.tags(named);
            let triangles = triangles_of(&file, primitive, transform)?;
            match geometry.parts[first..].iter_mut().find(|part| part.tags == tags) {
                Some(part) => part.triangles.extend(triangles),
                None => {
                    geometry.parts.push(Part {
                        name: name.clone(),
                        tags,
                        material: surface.material(),
                        triangles,
                    });
                }
            }
        }
    }
    Ok(geometry)
}

fn count_triangles(file: &Gltf, primitive: &Primitive) -> Result<u64, Error> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(0) };
    let corners = file.get(primitive.indices.unwrap_or(positions))?.count.0;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

fn triangles_of(file: &Gltf, primitive: &Primitive, transform: DAffine3) -> Result<Vec<[Vec3; 3]>, Error> {
    let count = count_triangles(file, primitive)? as usize;
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)).filter(|_| count > 0) else {
        return Ok(Vec::new());
    };
    let points = file.numbers::<3>(positions)?;
    let indices = primitive.indices.map(|indices| file.numbers::<1>(indices)).transpose()?;
    let corner = |at: usize| {
        let index = indices.as_ref().map_or(at, |indices| indices[at][0] as usize);
        Some(transform.transform_point3(DVec3::from(*points.get(index)?)).as_vec3())
    };
    let triangle = |n: usize| {
        let [a, b, c] = match primitive.mode {
            Valid(Mode::TriangleStrip) => [n, n + 1 + n % 2, n + 2 - n % 2],
            Valid(Mode::TriangleFan) => [0, n + 1, n + 2],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        Some([corner(a)?, corner(b)?, corner(c)?])
    };
    let triangles: Option<_> = (0..count).map(triangle).collect();
    triangles.ok_or_else(|| Error::new("a triangle uses a vertex that is not there: export the file again"))
}
