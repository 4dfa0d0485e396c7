//! Why a mesh cannot be built.

use core::fmt;

use surefoot::settings::SettingError;

use super::MeshBuilder;

/// Why a mesh cannot be built. Polygons, links and boxes are each counted from 0 in the order added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BuildError {
    /// A corner of a polygon or its relief is not finite, or is past [`MeshBuilder::MAX_COORDINATE`].
    #[non_exhaustive]
    BadCorner {
        /// The polygon.
        polygon: u32,
    },
    /// A polygon is not convex, or is clockwise from above.
    #[non_exhaustive]
    NotConvex {
        /// The polygon.
        polygon: u32,
    },
    /// An end of a link is not near the mesh.
    #[non_exhaustive]
    LinkOffMesh {
        /// The link.
        index: usize,
    },
    /// A link's cost is negative, not finite, or past [`MeshBuilder::MAX_COORDINATE`].
    #[non_exhaustive]
    BadLinkCost {
        /// The link.
        index: usize,
    },
    /// A traversal's heading is not a unit vector, or one of its sizes is out of range.
    #[non_exhaustive]
    BadTraversal {
        /// The link.
        index: usize,
    },
    /// A box holds no ground.
    #[non_exhaustive]
    EmptyBox {
        /// The box.
        index: usize,
    },
    /// The body is not valid.
    BadBody(SettingError),
    /// Up has no direction, or the origin is past [`MeshBuilder::MAX_COORDINATE`].
    BadFrame,
    /// There are more corners or relief triangles than [`MeshBuilder::MAX_CORNERS`].
    TooLarge,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let furthest = MeshBuilder::MAX_COORDINATE;
        match self {
            Self::BadCorner { polygon } => write!(
                f,
                "polygon {polygon} has a corner that is not finite, or is over {furthest} m from the origin"
            ),
            Self::NotConvex { polygon } => {
                write!(f, "polygon {polygon} is not convex and anticlockwise from above")
            }
            Self::LinkOffMesh { index } => {
                write!(f, "an end of link {index} is further from the navmesh than the body is tall")
            }
            Self::BadLinkCost { index } => {
                write!(f, "the cost of link {index} is not from 0 to {furthest} m")
            }
            Self::BadTraversal { index } => {
                write!(
                    f,
                    "the traversal of link {index} needs a unit heading, and sizes from 0 to {furthest}"
                )
            }
            Self::EmptyBox { index } => {
                write!(f, "box {index} holds none of the navmesh: make it reach through the floor")
            }
            Self::BadBody(error) => error.fmt(f),
            Self::BadFrame => write!(
                f,
                "the navmesh's up has no direction, or its origin is over {furthest} m from the world's"
            ),
            Self::TooLarge => {
                write!(f, "the navmesh has over {} corners or relief triangles", MeshBuilder::MAX_CORNERS)
            }
        }
    }
}

impl core::error::Error for BuildError {}
