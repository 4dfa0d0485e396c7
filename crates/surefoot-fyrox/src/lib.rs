//! Surefoot's character movement as Fyrox scripts.
//!
//! Add [`SurefootPlugin`] to the executor and to the editor. It steps every node that has one of the scripts, so that
//! characters see each other's poses from the same tick.
//!
//! ```
//! use fyrox::scene::{Scene, base::BaseBuilder, pivot::PivotBuilder};
//! use surefoot_fyrox::{CharacterScript, Stepper};
//!
//! let mut scene = Scene::new();
//! let hero = PivotBuilder::new(BaseBuilder::new().with_script(CharacterScript::default())).build(&mut scene.graph);
//! Stepper::default().update(&mut scene, 1.0 / 60.0); // what the plugin does for each scene
//! assert!(scene.graph[hero].local_transform().position().y < 0.0);
//! ```

#![forbid(unsafe_code)]

mod animation;
mod bindings;
mod bones;
mod camera;
mod character;
mod colliders;
mod dynamics;
mod material;
mod navigation;
mod pen;
mod placement;
mod plugin;
mod shapes;
mod space;
mod stepper;
mod travel;

pub use animation::{Animations, ClipSettings};
pub use camera::CameraScript;
pub use character::{CharacterScript, Controls, Happening};
pub use colliders::Colliders;
pub use material::MaterialScript;
pub use plugin::SurefootPlugin;
pub use stepper::Stepper;
pub use surefoot;
pub use surefoot_adapter::ClipRole;
pub use travel::{AgentScript, PathFollowerScript};

/// Settings that show in the inspector and are saved with a scene. An edit that is out of range leaves the last
/// good values in use, and logs why.
///
/// ```
/// let mut hero = surefoot_fyrox::CharacterScript::default();
/// *hero.tuning = surefoot_fyrox::tuning::Tuning::parkour();
/// hero.tuning.jump.height = 1.5;
/// ```
pub mod tuning {
    use fyrox::core::algebra::Vector2;
    use fyrox::core::reflect::prelude::*;
    use fyrox::core::visitor::prelude::*;
    use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
    use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition;

    include!(concat!(env!("OUT_DIR"), "/tunings.rs"));

    pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
        macro_rules! register {
            ($kind:ty) => {
                editors.register_inheritable_inspectable::<$kind>();
            };
        }
        editors.insert(VecCollectionPropertyEditorDefinition::<Vector2<f32>>::new());
        each_table!(register);
        each_agent_table!(register);
        each_camera_table!(register);
    }
}
