//! The schedule.

use avian3d::interpolation::TransformEasingSystems;
use avian3d::prelude::{PhysicsSystems, TransformInterpolation};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use surefoot::world::Tags;

use crate::colliders::{keys, tracking};
use crate::surfaces::{self, TagsInUse};
use crate::tuning::{self, AgentTuning, Tuning};
use crate::{Character, CharacterEvent, agent, dynamics, loading, navigation, placement, publish, step};

/// Steps every [`Character`] after Avian's step, in the same fixed schedule. Add `PhysicsPlugins` too.
#[derive(Clone, Debug)]
pub struct SurefootPlugin {
    schedule: InternedScheduleLabel,
    #[cfg(feature = "rollback")]
    rolls_back: bool,
}

impl SurefootPlugin {
    /// Steps in `schedule`, which must be the one given to `PhysicsPlugins`. In a schedule other than
    /// `FixedPostUpdate`, such as a rollback one, rendering is not interpolated.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            #[cfg(feature = "rollback")]
            rolls_back: false,
        }
    }

    /// Steps in `GgrsSchedule`, and registers everything of a character and of a moving platform for rollback. What the
    /// game has already registered is left alone. Give `PhysicsPlugins` the same schedule.
    #[cfg(feature = "rollback")]
    pub fn rollback() -> Self {
        Self { rolls_back: true, ..Self::new(bevy_ggrs::GgrsSchedule) }
    }
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

/// The plugin's systems, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurefootSystems {
    /// Each frame, before the fixed ticks: reads the default bindings.
    Input,
    /// Each tick, before physics: takes up changed tunings and transforms.
    Prepare,
    /// Each tick, after physics: steps the characters.
    Step,
    /// Each tick: writes transforms, pushes bodies and sends [`CharacterEvent`]s.
    Publish,
    /// Each frame, in `PostUpdate`: moves the cameras.
    Camera,
}

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        use SurefootSystems::{Camera, Input, Prepare, Publish, Step};

        if self.schedule == FixedPostUpdate.intern() {
            // Interpolation would overwrite a transform that was set between ticks.
            let (before, after) = (
                (placement::read, step::forget_paused_presses).chain().before(Input),
                placement::note_easing.after(TransformEasingSystems::Ease),
            );
            app.register_required_components::<Character, TransformInterpolation>().add_systems(
                RunFixedMainLoop,
                (before.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop), after),
            );
        }
        // Only a step reads what these write, so a game's own systems need no order with them.
        let survey_world = (
            surfaces::gather_tags,
            agent::gather_stops,
            tracking::track,
            keys::assign.run_if(resource_exists::<keys::Keys>),
        );
        app.add_message::<CharacterEvent>()
            .init_resource::<placement::Arrivals>()
            .insert_resource(TagsInUse(Tags::ALL))
            .register_type::<(Character, crate::Controls, crate::Agent, crate::Waypoints, crate::OnNavmesh)>()
            .register_type::<(crate::SurfaceTags, crate::SurfaceMaterial, crate::Water, crate::Pushable)>()
            .configure_sets(RunFixedMainLoop, Input.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .configure_sets(PostUpdate, Camera.before(TransformSystems::Propagate))
            .configure_sets(self.schedule, Prepare.before(PhysicsSystems::First))
            .configure_sets(
                self.schedule,
                (Step, Publish).chain().after(PhysicsSystems::Writeback).before(PhysicsSystems::Last),
            )
            .add_systems(
                self.schedule,
                (
                    (
                        tuning::check::<Tuning>,
                        tuning::check::<AgentTuning>,
                        navigation::survey,
                        loading::hold_physics,
                        placement::read,
                    )
                        .chain()
                        .in_set(Prepare),
                    (survey_world.ambiguous_with_all(), step::step).chain().in_set(Step),
                    (placement::write, publish::pushes, dynamics::exchange, publish::events)
                        .chain()
                        .in_set(Publish),
                ),
            );
        #[cfg(feature = "animation")]
        crate::animation::plugin(app, self.schedule);
        #[cfg(feature = "bindings")]
        crate::bindings::plugin(app);
        #[cfg(feature = "level")]
        crate::level::plugin(app);
        #[cfg(feature = "rollback")]
        if self.rolls_back {
            crate::rollback::plugin(app);
        }
        #[cfg(feature = "camera")]
        crate::camera::plugin(app, self.schedule);
        #[cfg(feature = "effects")]
        app.add_systems(PostUpdate, crate::effects::apply.after(Camera));
        #[cfg(feature = "gizmos")]
        app.add_systems(
            PostUpdate,
            crate::gizmos::draw.after(Camera).run_if(resource_exists::<GizmoConfigStore>),
        );
        register_assets(app);
    }

    fn finish(&self, app: &mut App) {
        // `AssetPlugin` may have been added after this one.
        register_assets(app);
    }
}

fn register_assets(app: &mut App) {
    tuning::register::<Tuning>(app);
    tuning::register::<AgentTuning>(app);
    tuning::register::<tuning::CameraTuning>(app);
    #[cfg(feature = "level")]
    crate::level::register_assets(app);
}
