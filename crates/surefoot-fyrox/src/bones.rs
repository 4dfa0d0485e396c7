//! A model's nodes as a skeleton.

use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::graph::SceneGraph;
use fyrox::scene::animation::{Animation, AnimationPose};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use surefoot::math::Rotation;
use surefoot_adapter::{Joint, JointPose, Skeleton};

use crate::space::{self, convert};

/// An animation that is asked for many joints at each time, and works out all of them once.
#[derive(Clone, Debug)]
pub(crate) struct Sampled {
    pub(crate) animation: Animation,
    time: Option<f32>,
}

fn first_key(animation: &Animation) -> Option<f32> {
    let tracks = animation.tracks_data().state();
    let curves = tracks.data_ref()?.tracks().iter().flat_map(|track| track.data_container().curves_ref());
    curves.filter_map(|curve| curve.keys().first()).map(|key| key.location).reduce(f32::min)
}

impl Sampled {
    pub(crate) fn new(mut animation: Animation) -> Self {
        animation.set_loop(false).set_root_motion_settings(None);
        // Blender's first key is a frame after zero, and a loop from zero would stall.
        let slice = animation.time_slice();
        if let Some(first) = first_key(&animation).filter(|first| slice.contains(first)) {
            animation.set_time_slice(first..slice.end);
        }
        Self { animation, time: None }
    }

    /// A clip with no speed would never end.
    fn speed(&self) -> f32 {
        Some(self.animation.speed()).filter(|speed| speed.is_normal()).unwrap_or(1.0)
    }

    /// The seconds that it takes at its speed.
    pub(crate) fn duration(&self) -> f32 {
        self.animation.length() / self.speed().abs()
    }

    /// The seconds after which it comes to this time of its own.
    pub(crate) fn time_of(&self, position: f32) -> f32 {
        let slice = self.animation.time_slice();
        (position - if self.speed() < 0.0 { slice.end } else { slice.start }) / self.speed()
    }

    pub(crate) fn at(&mut self, time: f32) -> &AnimationPose {
        if self.time.replace(time) != Some(time) {
            let slice = self.animation.time_slice();
            let from = if self.speed() < 0.0 { slice.end } else { slice.start };
            let position = from + time * self.speed();
            self.animation.set_time_position(position).tick(0.0);
        }
        self.animation.pose()
    }

    pub(crate) fn moved_nodes(&mut self) -> Vec<Handle<Node>> {
        self.at(0.0).poses().keys().copied().collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bones {
    pub(crate) skeleton: Skeleton,
    /// For each joint.
    nodes: Vec<Bone>,
}

#[derive(Clone, Copy, Debug)]
struct Bone {
    node: Handle<Node>,
    /// Whether the clips move it. The others are the game's to move.
    is_moved: bool,
    /// What an FBX file puts before and after the rotation that is animated.
    before: Rotation,
    after: Rotation,
}

impl Bones {
    /// Of the `moved` nodes under the character, and those over them. `earlier` is how the model was rigged until now,
    /// if it was. Its bones are then no longer at rest.
    pub(crate) fn new(
        graph: &Graph,
        (character, root): (Handle<Node>, Handle<Node>),
        moved: &[Handle<Node>],
        earlier: Option<&Self>,
    ) -> Option<Self> {
        let mut bones = Vec::<Bone>::new();
        let mut joints = Vec::new();
        // Each node's line is added from the top down, so that a parent comes first. The order of `moved` is a hash map's.
        let mut ends = [moved, &[root]].concat();
        ends.sort_unstable_by_key(|node| node.index());
        for end in ends {
            let above = |node: &Handle<Node>| graph.try_get_node(*node).ok().map(|node| node.parent());
            let line: Vec<_> = std::iter::successors(Some(end), above).collect();
            let depth = line.iter().position(|node| *node == character).unwrap_or_default();
            for &node in line[..depth].iter().rev() {
                if bones.iter().any(|bone| bone.node == node) {
                    continue;
                }
                let local = graph[node].local_transform();
                let (before, after) =
                    (space::ours(**local.pre_rotation()), space::ours(**local.post_rotation()).inverse());
                let now = JointPose::new(
                    **local.position(),
                    before * space::ours(**local.rotation()) * after,
                    **local.scale(),
                );
                let rest = earlier.and_then(|earlier| earlier.rest_of(node)).unwrap_or(now);
                let parent = bones.iter().position(|bone| bone.node == graph[node].parent());
                joints.push(Joint::new(graph[node].name(), parent, rest));
                bones.push(Bone { node, is_moved: node == root || moved.contains(&node), before, after });
            }
        }
        // With none named, the topmost that moves stands in until the root is found.
        let root =
            bones.iter().position(|bone| if root.is_none() { bone.is_moved } else { bone.node == root })?;
        let skeleton = Skeleton::new(joints, root)
            .inspect_err(|why| Log::warn(format!("a model cannot be animated: {why}")));
        Some(Self { skeleton: skeleton.ok()?, nodes: bones })
    }

    /// Takes the bone that travels in `clips` for the root. If they play in place, the root stays as it is.
    pub(crate) fn find_root(&mut self, mut clips: Vec<&mut Sampled>) {
        let durations: Vec<_> = clips.iter().map(|clip| clip.duration()).collect();
        let sample = |clip: usize, time, joint, pose: &mut _| self.sample(clips[clip].at(time), joint, pose);
        if let Some(joint) = self.skeleton.travelling_joint(&durations, sample) {
            self.skeleton.set_root(joint);
        }
    }

    fn rest_of(&self, node: Handle<Node>) -> Option<JointPose> {
        let joint = self.nodes.iter().position(|bone| bone.node == node && bone.is_moved)?;
        Some(self.skeleton.joints()[joint].rest)
    }

    /// Changes whatever `sampled` has for a joint in its `pose`.
    pub(crate) fn sample(&self, sampled: &AnimationPose, joint: usize, pose: &mut JointPose) {
        let bone = self.nodes[joint];
        for bound in sampled.poses().get(&bone.node).iter().flat_map(|it| &it.values.values) {
            match (&bound.binding, &bound.value) {
                (ValueBinding::Position, TrackValue::Vector3(value)) => pose.position = convert(*value),
                (ValueBinding::Scale, TrackValue::Vector3(value)) => pose.scale = convert(*value),
                (ValueBinding::Rotation, TrackValue::UnitQuaternion(value)) => {
                    pose.rotation = bone.before * space::ours(*value) * bone.after;
                }
                _ => {}
            }
        }
    }

    pub(crate) fn apply(&self, poses: &[JointPose], graph: &mut Graph) {
        for (bone, pose) in self.nodes.iter().zip(poses).filter(|(bone, _)| bone.is_moved) {
            let Ok(node) = graph.try_get_node_mut(bone.node) else { continue };
            let rotation = space::theirs(bone.before.inverse() * pose.rotation * bone.after.inverse());
            node.local_transform_mut()
                .set_position(convert(pose.position))
                .set_rotation(rotation)
                .set_scale(convert(pose.scale));
        }
    }
}
