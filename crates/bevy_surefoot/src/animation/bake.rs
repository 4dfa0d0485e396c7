//! From an animator's clips to a repertoire and an animation graph.

use std::f32::consts::PI;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::math::Affine3A;
use bevy::prelude::*;
use surefoot::math::{Pose, Rotation};
use surefoot_adapter::{ClipId, Repertoire, RootClip};

use super::{Animator, Part, Rigged, to_character};
use crate::step::Clips;

type Bone<'a> = (Entity, &'a Name, &'a AnimationTargetId, &'a AnimatedBy, &'a Transform);

/// The root at a time, in a clip's frame: +Z is ahead, where Bevy has -Z.
fn pose(clip: &AnimationClip, (_, _, target, _, rest): Bone<'_>, parent: Affine3A, time: f32) -> Pose {
    let at = clip
        .sample_clamped(animated_field!(Transform::translation), *target, time)
        .unwrap_or(rest.translation);
    let turn =
        clip.sample_clamped(animated_field!(Transform::rotation), *target, time).unwrap_or(rest.rotation);
    let frame = Affine3A::from_rotation_y(PI) * parent;
    Pose::at(frame.transform_point3(at)).turned(Rotation::new(frame.to_scale_rotation_translation().1 * turn))
}

pub(super) fn bake(
    mut commands: Commands,
    characters: Query<(Entity, Ref<Animator>, Option<&Rigged>)>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    (bones, transforms): (Query<Bone>, Query<&Transform>),
    (clips, mut graphs): (Res<Assets<AnimationClip>>, ResMut<Assets<AnimationGraph>>),
    mut changes: MessageReader<AssetEvent<AnimationClip>>,
) {
    let changes: Vec<_> = changes.read().collect();
    for (character, animator, rigged) in &characters {
        let is_reloaded =
            animator.clips.iter().any(|clip| changes.iter().any(|it| it.is_modified(&clip.handle)));
        if rigged.is_some_and(|rigged| bones.contains(rigged.root)) && !animator.is_changed() && !is_reloaded
        {
            continue;
        }
        commands.entity(character).remove::<Rigged>();
        let skeleton = || bones.iter_many(children.iter_descendants(character));
        let Some(bone) = skeleton().find(|bone| bone.1.as_str() == animator.root) else {
            if let Some(first) = skeleton().next() {
                warn_once!("no animated bone is called `{}`: the first is `{}`", animator.root, first.1);
            }
            continue;
        };
        let Some(loaded) =
            animator.clips.iter().map(|clip| clips.get(&clip.handle)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let parent = to_character(bone.0, character, &parents, |above| transforms.get(above).ok().copied());
        let (mut repertoire, mut graph, mut nodes) =
            (Repertoire::default(), AnimationGraph::new(), Vec::new());
        for (clip, curves) in animator.clips.iter().zip(loaded) {
            let baked = RootClip::sample(curves.duration(), |time| pose(curves, bone, parent, time));
            let Ok(mut baked) = baked.inspect_err(|why| warn!("{:?} is left out: {why}", clip.handle)) else {
                continue;
            };
            clip.markers.iter().for_each(|(time, name)| baked.mark(*time, name));
            let clip_id = match &clip.part {
                Part::Idle => ClipId::Idle,
                Part::Gait(strides) => repertoire.add_gait(baked, *strides),
                Part::Action(name) => repertoire.add_action(name, baked),
            };
            nodes.push((clip_id, graph.add_clip(clip.handle.clone(), 1.0, graph.root), curves.duration()));
        }
        let (player, rest) = (bone.3.0, parent.transform_point3(bone.4.translation));
        commands.entity(player).insert((AnimationPlayer::default(), AnimationGraphHandle(graphs.add(graph))));
        commands.entity(character).insert((Clips(repertoire), Rigged { player, root: bone.0, rest, nodes }));
    }
}
