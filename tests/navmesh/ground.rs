//! The words in which these tests lay out ground and ask for routes.

use glam::Vec3;
use surefoot_nav::{BakedMesh, Corner, Ending, Mesh, MeshBuilder, Node, Request, Search, Slice, Status};

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The corners of a level rectangle, given as its least X and Z and its greatest.
pub fn rectangle([x0, z0, x1, z1]: [f32; 4], height: f32) -> [Vec3; 4] {
    [(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| Vec3::new(x, height, z))
}

pub fn floor(rectangles: &[[f32; 4]]) -> MeshBuilder {
    let mut builder = MeshBuilder::new();
    for extent in rectangles {
        builder.add_polygon(&rectangle(*extent, 0.0), &[], 0);
    }
    builder
}

/// A square from the origin, in tiles of one metre, without those for which `is_solid` holds.
pub fn tiles(side: u16, is_solid: impl Fn(f32, f32) -> bool) -> MeshBuilder {
    let corners = (0..side).flat_map(|x| (0..side).map(move |z| (f32::from(x), f32::from(z))));
    let open = corners.filter(|(x, z)| !is_solid(x + 0.5, z + 0.5));
    floor(&open.map(|(x, z)| [x, z, x + 1.0, z + 1.0]).collect::<Vec<_>>())
}

/// Two rooms either side of a wall from X = 4 to 6, with doors from Z = 1 to 2 and from Z = 8 to 9.
pub fn two_doors() -> MeshBuilder {
    floor(&[[0.0, 0.0, 4.0, 10.0], [6.0, 0.0, 10.0, 10.0], [4.0, 1.0, 6.0, 2.0], [4.0, 8.0, 6.0, 9.0]])
}

/// A hall of 10 by 4 m, with a ramp beyond it that turns back up to a second storey 3 m over the hall.
pub fn two_storeys() -> BakedMesh {
    let mut builder = floor(&[[0.0, 0.0, 10.0, 4.0], [0.0, 4.0, 2.0, 7.0]]);
    let ramp = rectangle([2.0, 5.0, 8.0, 7.0], 0.0).map(|corner| corner.with_y(0.5 * (corner.x - 2.0)));
    builder.add_polygon(&ramp, &[], 0);
    builder.add_polygon(&rectangle([8.0, 4.0, 10.0, 7.0], 3.0), &[], 0);
    builder.add_polygon(&rectangle([0.0, 0.0, 10.0, 4.0], 3.0), &[], 0);
    builder.build().unwrap()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The start, and then each corner.
    pub points: Vec<Vec3>,
    /// The link that begins at each corner.
    pub links: Vec<Option<u32>>,
    pub ending: Ending,
}

impl Route {
    pub fn of(from: Vec3, status: Status<'_>) -> Option<Self> {
        match status {
            Status::Found(found) => Some(Self {
                points: [from].into_iter().chain(found.corners.iter().map(|corner| corner.point)).collect(),
                links: found.corners.iter().map(|corner| corner.link).collect(),
                ending: found.ending,
            }),
            Status::NoWay => None,
            other => panic!("the search ended with {other:?}"),
        }
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.points[1..]
    }

    pub fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    pub fn length(&self) -> f32 {
        length(&self.points)
    }

    /// A point for every centimetre.
    pub fn samples(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.points.windows(2).flat_map(|leg| {
            let count = (leg[0].distance(leg[1]) * 100.0).ceil().max(1.0);
            (0..=count as u32).map(move |step| leg[0].lerp(leg[1], step as f32 / count))
        })
    }
}

pub fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

pub fn roomy_search() -> Search<Vec<Node>> {
    Search::new(vec![Node::EMPTY; 8192])
}

pub fn find(mesh: &Mesh<'_>, request: Request<'_>) -> Option<Route> {
    Route::of(request.from, roomy_search().run(mesh, &request, Slice::WHOLE, &mut [Corner::EMPTY; 256]))
}

pub fn route(mesh: &Mesh<'_>, from: Vec3, to: Vec3) -> Option<Route> {
    find(mesh, Request::new(from, to))
}
