//! The meshes of a glTF scene, in the world's frame.

use std::path::Path;

use glam::{DAffine3, Vec3};
use gltf_json::Index;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use surefoot::world::Tags;

use super::deform::Instance;
use super::{Doubt, Geometry, NodeSurface, Part, check_count, tags_in_name};
use crate::error::Error;
use crate::files::gltf::{Gltf, transform_of};
use crate::files::input::Source;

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

    let mut transforms = vec![DAffine3::IDENTITY; parents.len()];
    // A skin's joints may be outside the scene.
    for index in file.descend((0..parents.len()).filter(|node| parents[*node].is_none()))? {
        let above = parents[index].map_or(DAffine3::IDENTITY, |parent| transforms[parent]);
        transforms[index] = above * transform_of(&file.root.nodes[index]);
    }
    let buffer_files = file.buffer_files.clone();
    let warnings = file.warnings.clone();
    let mut geometry = Geometry { buffer_files, warnings, ..Geometry::default() };
    let mut inherited = vec![(NodeSurface::default(), None); parents.len()];
    for index in order {
        let node = &file.root.nodes[index];
        let mesh = node.mesh.map(|mesh| file.get(mesh)).transpose()?;
        let given_name = node.name.as_ref().or(mesh.and_then(|mesh| mesh.name.as_ref()));
        let name = given_name.cloned().unwrap_or_else(|| format!("node {index}"));

        let (above, doubt_above) = parents[index].map(|parent| inherited[parent].clone()).unwrap_or_default();
        let own_name = node.name.as_deref().unwrap_or_default();
        let surface = above.child_with(own_name, &name, &file.extras[index], &mut geometry.warnings)?;
        let doubt_among = |names: &[&str]| {
            let own = || Doubt::among(names.iter().copied(), above.tags(Tags::NONE));
            doubt_above.clone().or_else(own).filter(|_| !surface.is_stated())
        };
        inherited[index] = (surface, doubt_among(&[own_name]));

        let Some(mesh) = mesh else { continue };
        let instance = Instance::new(&file, index, mesh, &transforms)?;
        let first = geometry.parts.len();
        for primitive in &mesh.primitives {
            let paint = primitive.material.and_then(|material| file.root.get(material));
            let [mesh_name, paint_name] = [mesh.name.as_ref(), paint.and_then(|paint| paint.name.as_ref())]
                .map(|name| name.map_or("", String::as_str));
            let tags = surface.tags(tags_in_name(mesh_name) | tags_in_name(paint_name));
            let triangles = triangles_of(&file, primitive, &instance)?;
            match geometry.parts[first..].iter_mut().find(|part| part.tags == tags) {
                Some(part) => part.triangles.extend(triangles),
                None => geometry.parts.push(Part {
                    name: name.clone(),
                    tags,
                    material: surface.material(),
                    triangles,
                    doubt: doubt_among(&[own_name, mesh_name, paint_name]),
                }),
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

fn triangles_of(
    file: &Gltf,
    primitive: &Primitive,
    instance: &Instance<'_>,
) -> Result<Vec<[Vec3; 3]>, Error> {
    let count = count_triangles(file, primitive)? as usize;
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)).filter(|_| count > 0) else {
        return Ok(Vec::new());
    };
    let points = instance.points(primitive, positions)?;
    let is_mirrored = instance.is_mirrored();
    let indices = primitive.indices.map(|indices| file.numbers::<1>(indices)).transpose()?;
    let corner = |at: usize| {
        let index = indices.as_ref().map_or(at, |indices| indices[at][0] as usize);
        Some(points.get(index)?.as_vec3())
    };
    let triangle = |n: usize| {
        let [a, b, c] = match primitive.mode {
            Valid(Mode::TriangleStrip) => [n, n + 1 + n % 2, n + 2 - n % 2],
            Valid(Mode::TriangleFan) => [0, n + 1, n + 2],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        let (b, c) = if is_mirrored { (c, b) } else { (b, c) };
        Some([corner(a)?, corner(b)?, corner(c)?])
    };
    let triangles: Option<_> = (0..count).map(triangle).collect();
    triangles.ok_or_else(|| Error::new("a triangle uses a vertex that is not there: export the file again"))
}
