//! Root motion from Fyrox's animations. They are baked once and played in the fixed tick, since Fyrox's own root
//! motion jumps on a rewind and its signals can be missed.

use fyrox::core::algebra::{Matrix4, Point3, UnitQuaternion, Vector3};
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::graph::SceneGraph;
use fyrox::scene::animation::{Animation, AnimationPlayer, AnimationPose, AnimationPoseExt};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use surefoot::math::{Pose, Rotation};
use surefoot_adapter::{ClipId, Performer, Repertoire, RootClip};

use crate::space;

/// A character's clips, by their names in an animation player. The character then poses the model itself.
///
/// A signal called `action_end` ends its action, and one with the name of an action starts that.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Animations {
    /// The animation player.
    pub player: Handle<Node>,
    /// The bone that has the travel.
    pub root: Handle<Node>,
    /// The clip to play at rest.
    pub idle: String,
    /// Loops of walking and running. They move an agent, and keep up with a player.
    pub gaits: Vec<String>,
    /// The strides in each gait, each a step with both feet. Zero counts as one.
    pub strides: u32,
    /// Clips that take over while they play. One called `attack` or `heavy_attack` starts with that attack.
    pub actions: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Baked {
    pub(crate) source: Animations,
    pub(crate) repertoire: Repertoire,
    clips: Vec<(ClipId, Animation)>,
    /// From the space of the root's parent to the character's, and the root there before any clip moved it.
    frame: (Matrix4<f32>, Rotation),
    rest: Point3<f32>,
}

fn pose_at(clip: &mut Animation, time: f32) -> &AnimationPose {
    clip.set_time_position(clip.time_slice().start + time).tick(0.0);
    clip.pose()
}

impl Baked {
    pub(crate) fn new(graph: &mut Graph, character: Handle<Node>, source: &Animations) -> Option<Self> {
        let root = graph.try_get_node(source.root).ok()?;
        let (parent, mut at, mut turn) =
            (root.parent(), **root.local_transform().position(), **root.local_transform().rotation());
        let matrix = space::matrix(graph, character).try_inverse()? * space::matrix(graph, parent);
        let frame = (matrix, space::rotation(graph, character).inverse() * space::rotation(graph, parent));
        let rest = matrix.transform_point(&at.into());
        let mut baked = Self {
            source: source.clone(),
            repertoire: Repertoire::default(),
            clips: Vec::new(),
            frame,
            rest,
        };
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(source.player).ok()?;
        player.set_auto_apply(false);

        let names = source.gaits.iter().chain(&source.actions).chain([&source.idle]);
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            let Some(mut clip) = player.animations().find_by_name_ref(name).map(|found| found.1.clone())
            else {
                Log::warn(format!("the animation player has no clip called `{name}`"));
                continue;
            };
            clip.set_loop(false).set_root_motion_settings(None);
            let track = RootClip::sample(clip.length(), |time| {
                for bound in
                    pose_at(&mut clip, time).poses().get(&source.root).iter().flat_map(|it| &it.values.values)
                {
                    match (&bound.binding, &bound.value) {
                        (ValueBinding::Position, TrackValue::Vector3(value)) => at = *value,
                        (ValueBinding::Rotation, TrackValue::UnitQuaternion(value)) => turn = *value,
                        _ => {}
                    }
                }
                Pose::at(matrix.transform_point(&at.into())).turned(frame.1 * space::ours(turn))
            });
            let Ok(mut track) = track.inspect_err(|why| Log::warn(format!("`{name}` is left out: {why}")))
            else {
                continue;
            };
            for signal in clip.signals().iter().filter(|signal| signal.enabled) {
                track.mark(signal.time - clip.time_slice().start, &signal.name);
            }
            let clip_id = match index.checked_sub(source.gaits.len()) {
                None => baked.repertoire.add_gait(track, source.strides),
                Some(action) if action < source.actions.len() => baked.repertoire.add_action(name, track),
                Some(_) => ClipId::Idle,
            };
            baked.clips.push((clip_id, clip));
        }
        Some(baked)
    }

    /// Poses the model. The character has already made the clips' level travel and turn, so the root gives those up.
    pub(crate) fn show(&mut self, graph: &mut Graph, performer: &Performer, lag: f32) -> Option<()> {
        let (mut pose, mut total, mut turn) = (AnimationPose::default(), 0.0, 0.0);
        for layer in performer.layers(&self.repertoire, lag) {
            if let Some((_, clip)) = self.clips.iter_mut().find(|clip| clip.0 == layer.clip_id) {
                let time = if layer.clip_id == ClipId::Idle {
                    layer.time % clip.length().max(1e-3)
                } else {
                    layer.time
                };
                (total, turn) = (total + layer.weight, turn + layer.turn * layer.weight);
                pose.blend_with(pose_at(clip, time), layer.weight / total);
            }
        }
        pose.apply(graph);
        let root = graph.try_get_node_mut(self.source.root).ok()?.local_transform_mut();
        let height = self.frame.0.transform_point(&(**root.position()).into()).y;
        let pinned =
            self.frame.0.try_inverse()?.transform_point(&Point3::new(self.rest.x, height, self.rest.z));
        let up: Vector3<f32> = space::theirs(self.frame.1.inverse()) * Vector3::y();
        let unturned = UnitQuaternion::from_scaled_axis(up * -turn) * **root.rotation();
        root.set_position(pinned.coords).set_rotation(unturned);
        Some(())
    }
}
