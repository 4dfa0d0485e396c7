//! The table of materials, which is looked up by surface.

use alloc::vec::Vec;

use surefoot::world::{Material, Surface};

use super::{BuildError, Mesh};

/// Each surface that is not plain, once and in order, with its material.
pub(super) fn table(meshes: &[Mesh]) -> Result<Vec<(Surface, Material)>, BuildError> {
    if let Some(mesh) = meshes.iter().position(|mesh| !is_usable(&mesh.material)) {
        return Err(BuildError::BadMaterial { mesh });
    }
    let mut order: Vec<usize> = (0..meshes.len()).collect();
    order.sort_by_key(|index| meshes[*index].surface);
    let mut table = Vec::new();
    for sharing in order.chunk_by(|a, b| meshes[*a].surface == meshes[*b].surface) {
        let Mesh { surface, material, .. } = meshes[sharing[0]];
        if let Some(&mesh) = sharing.iter().find(|index| meshes[**index].material != material) {
            return Err(BuildError::MaterialsClash { mesh, other: sharing[0] });
        }
        if material != Material::PLAIN {
            table.push((surface, material));
        }
    }
    Ok(table)
}

fn is_usable(material: &Material) -> bool {
    let scales = 0.0..=Material::MOST;
    scales.contains(&material.grip) && scales.contains(&material.speed_scale) && material.velocity.is_finite()
}
