//! Registering the scripts, and stepping them.

use std::collections::HashMap;
use std::sync::Arc;

use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::SerializationContext;
use fyrox::event::Event;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::scene::Scene;

use crate::bindings::Desk;
use crate::{
    AgentScript, Animations, CameraScript, CharacterScript, MaterialScript, PathFollowerScript, Stepper,
};

/// Registers the scripts with their inspectors, and steps them in every enabled scene.
#[derive(Clone, Debug, Reflect, Visit)]
#[visit(optional)]
pub struct SurefootPlugin {
    rate: u32,
    #[reflect(hidden)]
    #[visit(skip)]
    scenes: HashMap<Handle<Scene>, Stepper>,
    #[reflect(hidden)]
    #[visit(skip)]
    desk: Desk,
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self::hz(60)
    }
}

impl SurefootPlugin {
    /// Steps `rate` times a second. It is smoothest at the executor's own rate.
    pub fn hz(rate: u32) -> Self {
        Self { rate, scenes: HashMap::new(), desk: Desk::default() }
    }

    /// Lets scenes with the scripts be loaded. The plugin does this itself: it is for a tool that has no engine.
    pub fn register_scripts(context: &SerializationContext) {
        (context.script_constructors)
            .add::<CharacterScript>("Surefoot Character")
            .add::<AgentScript>("Surefoot Agent")
            .add::<PathFollowerScript>("Surefoot Path Follower")
            .add::<CameraScript>("Surefoot Camera")
            .add::<MaterialScript>("Surefoot Material");
    }
}

impl Plugin for SurefootPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        Self::register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::tuning::register_editors(&editors);
        editors.register_inheritable_inspectable::<Animations>();
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.scenes.retain(|scene, _| context.scenes.is_valid_handle(*scene));
        for (handle, scene) in context.scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled) {
            self.desk.play(&mut scene.graph);
            self.scenes.entry(handle).or_insert_with(|| Stepper::hz(self.rate)).update(scene, context.dt);
        }
        self.desk.end_update();
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        self.desk.hear(event);
        Ok(())
    }
}
