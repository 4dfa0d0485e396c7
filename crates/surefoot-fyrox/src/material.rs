//! The script that says how a collider feels underfoot.

use fyrox::core::algebra::Vector3;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::script::ScriptTrait;
use surefoot::world::Material;

use crate::space::convert;

/// Makes its collider ice, mud or a conveyor, or gives water a current. On a rigid body, it holds for each of the
/// body's colliders that has none of its own. The default does nothing.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c05")]
#[visit(optional)]
#[non_exhaustive]
pub struct MaterialScript {
    /// Scales a character's acceleration and deceleration. Ice is about 0.1.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub grip: InheritableVariable<f32>,
    /// Scales the speed of walking and of swimming. Mud is about 0.5.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub speed_scale: InheritableVariable<f32>,
    /// The velocity of a conveyor or of a current, in m/s in the world's axes.
    pub velocity: InheritableVariable<Vector3<f32>>,
    /// The game's own number, as for the sound of a footstep.
    pub id: InheritableVariable<u32>,
}

impl ScriptTrait for MaterialScript {}

impl Default for MaterialScript {
    fn default() -> Self {
        Material::PLAIN.into()
    }
}

impl From<Material> for MaterialScript {
    fn from(Material { grip, speed_scale, velocity, id, .. }: Material) -> Self {
        let velocity: Vector3<f32> = convert(velocity);
        Self { grip: grip.into(), speed_scale: speed_scale.into(), velocity: velocity.into(), id: id.into() }
    }
}

impl From<&MaterialScript> for Material {
    fn from(MaterialScript { grip, speed_scale, velocity, id }: &MaterialScript) -> Self {
        Self::PLAIN.with_grip(**grip).with_speed_scale(**speed_scale).with_velocity(**velocity).with_id(**id)
    }
}
