//! From an animator's clips to a repertoire and an animation graph.

use bevy::animation::AnimatedBy;
use bevy::prelude::*;
use surefoot_adapter::{ClipId, Poser, Repertoire, RootClip};

use super::bones::{Bones, Hierarchy};
use super::{Animator, Clip, Part, Rigged, RiggedClip};
use crate::step::Clips;

/// Bakes a clip and puts it among the others, or says why it is left out.
fn add(
    clip: &Clip,
    curves: &AnimationClip,
    bones: &Bones,
    repertoire: &mut Repertoire,
) -> Result<ClipId, String> {
    let sample = |time, joint, pose: &mut _| bones.sample(curves, time, joint, pose);
    let baked =
        RootClip::of_skeleton(&bones.skeleton, curves.duration(), sample).map_err(|why| why.to_string())?;
    let mut baked = baked.at_speed(clip.speed);
    clip.markers.iter().for_each(|(time, name)| baked.mark(*time, name));
    Ok(match &clip.part {
        Part::Idle => ClipId::Idle,
        Part::Gait(strides) => repertoire.add_gait(baked, *strides),
        Part::Action(name, options) => repertoire.add_action_with(name, baked, options.clone()),
        Part::Role(role) => repertoire.add_role(*role, baked),
        Part::Transition(kind) => {
            repertoire.add_transition(*kind, baked).ok_or("its root does not travel or turn")?
        }
    })
}

pub(super) fn bake(
    mut commands: Commands,
    mut characters: Query<(Entity, Ref<Animator>, Option<&mut Rigged>)>,
    (hierarchy, bones): (Hierarchy, Query<(Entity, &Name, &AnimatedBy)>),
    (clips, mut graphs): (Res<Assets<AnimationClip>>, ResMut<Assets<AnimationGraph>>),
    mut changes: MessageReader<AssetEvent<AnimationClip>>,
) {
    let changes: Vec<_> = changes.read().collect();
    for (character, animator, mut rigged) in &mut characters {
        let is_reloaded =
            animator.clips.iter().any(|clip| changes.iter().any(|it| it.is_modified(&clip.handle)));
        if let Some(rigged) = &mut rigged {
            rigged.is_stale |= animator.is_changed() || is_reloaded || !bones.contains(rigged.bones.root);
            if !rigged.is_stale {
                continue;
            }
        }
        let skeleton = || bones.iter_many(hierarchy.children.iter_descendants(character));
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
        let before = rigged.as_ref().map(|rigged| &rigged.bones);
        let found = Bones::new((character, bone.0), &loaded, &hierarchy, before);
        let Ok(mut found) = found.inspect_err(|why| warn_once!("a model cannot be animated: {why}")) else {
            continue;
        };
        if let Some(Err(why)) =
            animator.ankles.as_ref().map(|[left, right]| found.skeleton.set_feet(left, right))
        {
            warn!("an animator's ankles are ignored: {why}");
        }
        let (mut repertoire, mut graph, mut shown) =
            (Repertoire::default(), AnimationGraph::new(), Vec::new());
        for (clip, curves) in animator.clips.iter().zip(loaded) {
            match add(clip, curves, &found, &mut repertoire) {
                Ok(id) => {
                    let node = graph.add_clip(clip.handle.clone(), 1.0, graph.root);
                    shown.retain(|known: &RiggedClip| known.id != id);
                    shown.push(RiggedClip {
                        id,
                        handle: clip.handle.clone(),
                        node,
                        duration: curves.duration(),
                    });
                }
                Err(why) => warn!("{:?} is left out: {why}", clip.handle),
            }
        }
        let player = bone.2.0;
        let rigged = Rigged { player, bones: found, clips: shown, poser: Poser::default(), is_stale: false };
        commands.entity(player).insert((AnimationPlayer::default(), AnimationGraphHandle(graphs.add(graph))));
        commands.entity(character).insert((Clips(repertoire), rigged));
    }
}
