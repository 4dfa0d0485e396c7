//! From triangles to walkable polygons.

use glam::Vec3;
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh};
use surefoot::motor::BodyTuning;
use surefoot::world::Region;

use super::Frame;
use super::polygons::{Polygon, Polygons};
use crate::error::{Error, refuse};
use crate::limits;

/// By default, cells grow so that there are no more than this.
const USUAL_CELLS: f32 = 2e6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) body: BodyTuning,
    pub(crate) up: Vec3,
    pub(crate) cell_size: Option<f32>,
    /// The part of the world that matters.
    pub(crate) window: Option<Region>,
    /// Whether to halve the default size of a cell.
    pub(crate) fine: bool,
}

fn bounds(points: impl Iterator<Item = Vec3>) -> Option<Region> {
    points
        .map(|point| Region::between(point, point))
        .reduce(|a, b| Region::between(a.min.min(b.min), a.max.max(b.max)))
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the navmesh could not be baked ({error}): try another `navmesh.cell_size`"))
}

impl Recipe {
    /// Also says whether the window left something out.
    pub(super) fn bake(&self, triangles: &[[Vec3; 3]]) -> Result<(Frame, Polygons, bool), Error> {
        let middle = self
            .window
            .or_else(|| bounds(triangles.iter().flatten().copied()))
            .map_or(Vec3::ZERO, |all| 0.5 * (all.min + all.max));
        let frame = Frame::new(middle.round(), self.up);
        let triangles: Vec<_> =
            triangles.iter().map(|corners| corners.map(|corner| frame.local(corner))).collect();
        let Some(all) = bounds(triangles.iter().flatten().copied()) else {
            return Ok((frame, Polygons::default(), false));
        };
        let window = self.window.and_then(|window| {
            bounds((0..8).map(|n| {
                frame.local(Vec3::select([n & 1 == 0, n & 2 == 0, n & 4 == 0].into(), window.min, window.max))
            }))
        });
        let (min, max) =
            window.map_or((all.min, all.max), |window| (all.min.max(window.min), all.max.min(window.max)));
        let polygons = if min.cmple(max).all() { self.polygons(&triangles, min, max)? } else { Vec::new() };
        Ok((frame, Polygons::new(polygons, &self.body), (min, max) != (all.min, all.max)))
    }

    fn polygons(&self, triangles: &[[Vec3; 3]], min: Vec3, max: Vec3) -> Result<Vec<Polygon>, Error> {
        let (body, size) = (&self.body, max - min);
        let usual = (0.25 * body.radius)
            .max((size.x * size.z / USUAL_CELLS).sqrt())
            .max(size.max_element() / 30_000.0);
        let cell = self.cell_size.unwrap_or(if self.fine { 0.5 * usual } else { usual });
        let (columns, rows) = (size.x / cell + 4.0, size.z / cell + 4.0);
        if !(cell > 0.0 && columns * rows <= limits::CELLS as f32 && columns.max(rows) < 65_000.0) {
            refuse!(
                "a navmesh with cells of {cell} m would need over {} of them: raise `navmesh.cell_size`",
                limits::CELLS
            );
        }
        // Headroom is kept in eight bits, and height in sixteen.
        let layer = (body.height / 180.0).max((size.y + 2.0 * body.height) / 60_000.0);
        let rise = cell * body.max_slope_degrees.min(70.0).to_radians().tan();
        let (height, climb) = (
            (body.height / layer).ceil() as u16,
            (body.step_height.max(2.0 * rise.min(body.radius)) / layer + 0.01).min(30_000.0) as u16,
        );
        let (min, max) = (
            min - Vec3::new(1.5 * cell, 4.5 * layer, 1.5 * cell),
            max + Vec3::new(1.5 * cell, body.height, 1.5 * cell),
        );
        let aabb = Aabb3d { min: min.to_array().into(), max: max.to_array().into() };

        let mut field =
            HeightfieldBuilder { aabb, cell_size: cell, cell_height: layer }.build().map_err(failed)?;
        let level_enough = (body.max_slope_degrees + 0.05).to_radians().cos();
        for &[a, b, c] in triangles {
            // A triangle is solid on both sides, so its winding says nothing.
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            let area = if normal.y.abs() >= level_enough {
                AreaType::DEFAULT_WALKABLE
            } else {
                AreaType::NOT_WALKABLE
            };
            field
                .rasterize_triangle([a, b, c].map(|corner| corner.to_array().into()), area, climb)
                .map_err(failed)?;
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_ledge_spans(height, climb);
        field.filter_walkable_low_height_spans(height);
        let mut compact = field.into_compact(height, climb).map_err(failed)?;
        compact.erode_walkable_area((body.radius / cell - 0.01).ceil().min(120.0) as u16);
        super::regions::assign(&mut compact)?;
        // Straightening a thin region's outline may make it cross itself, and then a closer one is needed.
        let outline =
            |error: f32| compact.build_contours(error, 0, BuildContoursFlags::default()).into_polygon_mesh(6);
        let mesh = outline(1.0)
            .or_else(|_| outline(0.75))
            .or_else(|_| outline(0.5))
            .or_else(|_| outline(0.0))
            .map_err(failed)?;
        let detail = DetailNavmesh::new(&mesh, &compact, 12.0 * cell, 0.5 * body.radius).map_err(failed)?;
        Ok(convert(&mesh, &detail))
    }
}

fn convert(mesh: &PolygonNavmesh, detail: &DetailNavmesh) -> Vec<Polygon> {
    let (origin, step) =
        (Vec3::from(mesh.aabb.min.to_array()), Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size));
    let neighbours = mesh.polygon_neighbors.chunks(mesh.max_vertices_per_polygon.into());
    let polygon = |((corners, neighbours), part): ((Vec<u16>, &[u16]), &rerecast::SubMesh)| {
        let faces = detail
            .triangles
            .iter()
            .skip(part.base_triangle_index as usize)
            .take(part.triangle_count as usize);
        let point = |index: u8| {
            Vec3::from(detail.vertices[part.base_vertex_index as usize + usize::from(index)].to_array())
        };
        Polygon {
            neighbours: neighbours
                .iter()
                .take(corners.len())
                .map(|other| (*other < 0x8000).then_some(u32::from(*other)))
                .collect(),
            corners: corners
                .iter()
                .map(|index| {
                    origin + Vec3::from(mesh.vertices[usize::from(*index)].to_array().map(f32::from)) * step
                })
                .collect(),
            vertices: corners,
            relief: faces.map(|face| face.map(point)).collect(),
        }
    };
    mesh.polygons().map(Iterator::collect).zip(neighbours).zip(&detail.meshes).map(polygon).collect()
}
