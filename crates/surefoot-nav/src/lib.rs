//! The navmesh of Surefoot: nearest points, borders, rays and routes over baked bytes. Queries allocate nothing and
//! give the same bits everywhere.
//!
//! ```
//! use surefoot::math::Vec3;
//! use surefoot_nav::{Corner, Mesh, MeshBuilder, Node, Request, Search, Slice, Status};
//!
//! // Two corridors that make an L.
//! let mut builder = MeshBuilder::new();
//! for [x0, z0, x1, z1] in [[0.0, 0.0, 8.0, 2.0], [6.0, 2.0, 8.0, 8.0]] {
//!     let corners = [(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| Vec3::new(x, 0.0, z));
//!     builder.add_polygon(&corners, &[], 0);
//! }
//! let baked = builder.build()?;
//!
//! // The bytes can be stored, or linked into firmware, and used where they lie.
//! let mesh = Mesh::from_bytes(baked.as_bytes())?;
//! let mut search = Search::new([Node::EMPTY; 64]);
//! let mut corners = [Corner::EMPTY; 8];
//! let request = Request::new(Vec3::new(1.0, 0.0, 1.0), Vec3::new(7.0, 0.0, 7.0));
//! let Status::Found(found) = search.run(&mesh, &request, Slice::WHOLE, &mut corners) else { panic!() };
//! assert_eq!(found.corners[0].point, Vec3::new(6.0, 0.0, 2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Words that the source uses, with Recast's and Detour's:
//
// | Here | There |
// |---|---|
// | relief | The detail mesh: triangles that give a polygon's height |
// | border | A wall segment: an edge with no open polygon beyond it |
// | gate | A portal: the edge by which a route enters a polygon |
// | rate | An area's cost for each metre |
// | ceiling | A filter: the highest rate of the areas that a query may enter |
// | branch | A node of the bounding volume tree |

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod areas;
mod borders;
#[cfg(feature = "alloc")]
mod build;
mod discs;
mod format;
mod frame;
mod mesh;
mod nearest;
mod plane;
mod polygon;
mod ray;
mod request;
mod search;
mod validate;

pub use areas::Areas;
#[cfg(feature = "alloc")]
pub use build::{BakedMesh, BuildError, MeshBuilder, NewLink};
pub use format::FormatError;
pub use mesh::{Link, Mesh, Polygon, RayEnd, Spot};
pub use request::{LinkFilter, Obstacle, Request, Slice};
pub use search::{Corner, Ending, Found, Node, Search, Status};
