//! A glTF mesh's corners as it is shown at rest: with its default morph weights, and posed by its skin.

use glam::{DAffine3, DMat4, DVec3};
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Mesh, Node, Skin};

use crate::error::{Error, refuse};
use crate::files::gltf::Gltf;

/// The most morph targets in use on one mesh. Each costs a pass over it.
const MOST_MORPHS: usize = 256;

/// One node with a mesh.
pub(super) struct Instance<'a> {
    file: &'a Gltf,
    transform: DAffine3,
    weights: &'a [f32],
    /// From the mesh to the world, for each joint of its skin.
    joints: Option<Vec<DAffine3>>,
}

fn mismatch() -> Error {
    Error::new("a mesh's morph targets or joints do not match its vertices: export the file again")
}

fn joints_of(file: &Gltf, skin: &Skin, transforms: &[DAffine3]) -> Result<Vec<DAffine3>, Error> {
    let bindings = skin.inverse_bind_matrices.map(|matrices| file.numbers::<16>(matrices)).transpose()?;
    let joint = |(nth, node): (usize, &Index<Node>)| {
        let binding =
            bindings.as_ref().map_or(Some(DMat4::IDENTITY), |all| all.get(nth).map(DMat4::from_cols_array));
        Some(*transforms.get(node.value())? * DAffine3::from_mat4(binding?))
    };
    skin.joints.iter().enumerate().map(joint).collect::<Option<_>>().ok_or_else(mismatch)
}

impl<'a> Instance<'a> {
    /// `transforms` are from each node to the world.
    pub(super) fn new(
        file: &'a Gltf,
        index: usize,
        mesh: &'a Mesh,
        transforms: &[DAffine3],
    ) -> Result<Self, Error> {
        let node = &file.root.nodes[index];
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        if weights.iter().filter(|weight| **weight != 0.0).count() > MOST_MORPHS {
            refuse!("a mesh has over {MOST_MORPHS} morph targets in use: apply them before exporting");
        }
        let joints = node.skin.map(|skin| joints_of(file, file.get(skin)?, transforms)).transpose()?;
        Ok(Self { file, transform: transforms[index], weights, joints })
    }

    /// Whether its triangles are turned inside out, and must be wound the other way.
    pub(super) fn is_mirrored(&self) -> bool {
        let transform = self.joints.as_ref().and_then(|joints| joints.first()).unwrap_or(&self.transform);
        transform.matrix3.determinant() < 0.0
    }

    /// A primitive's vertices in the world.
    pub(super) fn points(
        &self,
        primitive: &Primitive,
        positions: Index<Accessor>,
    ) -> Result<Vec<DVec3>, Error> {
        let mut points: Vec<_> = self.file.numbers::<3>(positions)?.into_iter().map(DVec3::from).collect();
        for (target, weight) in primitive.targets.iter().flatten().zip(self.weights) {
            let Some(offsets) = target.positions.filter(|_| *weight != 0.0) else { continue };
            for (point, offset) in points.iter_mut().zip(self.file.numbers::<3>(offsets)?) {
                *point += DVec3::from(offset) * f64::from(*weight);
            }
        }
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let sets =
            (0..).map_while(|set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set))));
        let Some(joints) = self.joints.as_ref().filter(|_| sets.clone().next().is_some()) else {
            return Ok(points.into_iter().map(|point| self.transform.transform_point3(point)).collect());
        };
        // The joints alone place a skinned mesh. Its own node's transform does not count.
        let mut posed = vec![(DVec3::ZERO, 0.0); points.len()];
        for (indices, weights) in sets {
            let influences =
                self.file.numbers::<4>(indices)?.into_iter().zip(self.file.numbers::<4>(weights)?);
            for ((point, (sum, total)), (indices, weights)) in points.iter().zip(&mut posed).zip(influences) {
                for (index, weight) in indices.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                    *sum +=
                        joints.get(index as usize).ok_or_else(mismatch)?.transform_point3(*point) * weight;
                    *total += weight;
                }
            }
        }
        let mean =
            |(point, (sum, total)): (DVec3, (DVec3, f64))| if total > 0.0 { sum / total } else { point };
        Ok(points.into_iter().zip(posed).map(mean).collect())
    }
}
