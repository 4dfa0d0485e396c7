//! Models that come with no clips of their own. Bevy gives their bones nothing for a clip to find them by.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::prelude::*;

use super::{Animator, Rigged};

type Nodes<'w, 's> = Query<'w, 's, (&'static Name, Option<&'static Children>)>;

/// The target of each named node from `top` down, as a glTF file whose animation began at `top` would have it.
fn targets(top: Entity, nodes: &Nodes) -> Vec<(Entity, AnimationTargetId)> {
    let (mut targets, mut waiting) = (Vec::new(), vec![(top, Vec::new())]);
    while let Some((entity, mut path)) = waiting.pop() {
        let Ok((name, children)) = nodes.get(entity) else { continue };
        path.push(name);
        targets.push((entity, AnimationTargetId::from_names(path.iter().copied())));
        waiting.extend(children.into_iter().flatten().map(|child| (*child, path.clone())));
    }
    targets
}

pub(super) fn bind(
    mut commands: Commands,
    characters: Query<(NameOrEntity, &Animator), Without<Rigged>>,
    (children, nodes, bound): (Query<&Children>, Nodes, Query<(), With<AnimatedBy>>),
    clips: Res<Assets<AnimationClip>>,
) {
    for (character, animator) in &characters {
        let model = || children.iter_descendants(character.entity);
        let Some(loaded) = animator.loaded(&clips).filter(|loaded| !loaded.is_empty()) else { continue };
        if model().any(|node| bound.contains(node)) {
            continue;
        }
        let is_moved =
            |target: AnimationTargetId| loaded.iter().any(|clip| clip.curves_for_target(target).is_some());
        let fit = |top: Entity| targets(top, &nodes).iter().filter(|node| is_moved(node.1)).count();
        match model().filter(|node| nodes.contains(*node)).map(|top| (fit(top), top)).max() {
            // The model has yet to be spawned.
            None => {}
            Some((0, _)) => {
                warn_once!(
                    "the clips of {character} move none of its bones: their names must match from the armature down"
                );
            }
            Some((_, top)) => {
                for (bone, target) in targets(top, &nodes) {
                    commands.entity(bone).insert((target, AnimatedBy(top)));
                }
            }
        }
    }
}
