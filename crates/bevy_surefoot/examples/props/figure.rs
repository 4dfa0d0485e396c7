//! A figure of boxes and its clips, laid out as a glTF file would have them: +Z is ahead, and the root travels.

use std::f32::consts::{PI, TAU};

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use super::paint;

/// Each limb's name, its joint and its size.
const LIMBS: [(&str, Vec3, Vec3); 4] = [
    ("left leg", Vec3::new(0.12, 0.85, 0.0), Vec3::new(0.18, 0.85, 0.2)),
    ("right leg", Vec3::new(-0.12, 0.85, 0.0), Vec3::new(0.18, 0.85, 0.2)),
    ("left arm", Vec3::new(0.32, 1.42, 0.0), Vec3::new(0.13, 0.65, 0.15)),
    ("right arm", Vec3::new(-0.32, 1.42, 0.0), Vec3::new(0.13, 0.65, 0.15)),
];

fn target(name: &str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(name.to_owned()))
}

/// Gives a character the figure as its model.
pub fn dress(commands: &mut Commands, assets: &AssetServer, character: Entity, color: Color) {
    let block = |size: Vec3, center: Vec3| {
        Mesh3d(assets.add(Mesh::from(Cuboid::from_size(size)).translated_by(center)))
    };
    let half_turn = Transform::from_rotation(Quat::from_rotation_y(PI));
    commands.entity(character).insert(Visibility::default());
    let model = commands.spawn((half_turn, Visibility::default(), ChildOf(character))).id();
    let bone = |name: &'static str, parent: Entity| {
        (Name::new(name), target(name), AnimatedBy(model), ChildOf(parent))
    };
    let (torso, head) =
        (block(Vec3::new(0.48, 0.62, 0.28), Vec3::Y * 1.15), block(Vec3::splat(0.28), Vec3::Y * 1.64));
    let visor = (block(Vec3::new(0.24, 0.07, 0.04), Vec3::new(0.0, 1.67, 0.15)), paint(assets, Color::BLACK));
    let face = children![(head, paint(assets, Color::srgb(0.85, 0.7, 0.55))), visor];
    let root = commands.spawn((bone("root", model), torso, paint(assets, color), face)).id();
    for (name, joint, size) in LIMBS {
        let look = (block(size, Vec3::Y * -0.5 * size.y), paint(assets, color.darker(0.08)));
        commands.spawn((bone(name, root), Transform::from_translation(joint), look));
    }
}

/// A clip from the root's travel and each limb's swing, as functions of the share of it that has played.
fn clip(
    assets: &AssetServer,
    seconds: f32,
    travel: impl Fn(f32) -> f32,
    swing: impl Fn(f32) -> [f32; 4],
) -> Handle<AnimationClip> {
    let (mut clip, shares) = (AnimationClip::default(), (0..=24).map(|key| key as f32 / 24.0));
    let places =
        AnimatableKeyframeCurve::new(shares.clone().map(|share| (share * seconds, Vec3::Z * travel(share))));
    clip.add_curve_to_target(
        target("root"),
        AnimatableCurve::new(animated_field!(Transform::translation), places.unwrap()),
    );
    for (limb, (name, ..)) in LIMBS.iter().enumerate() {
        let turns = shares.clone().map(|share| (share * seconds, Quat::from_rotation_x(swing(share)[limb])));
        let turns = AnimatableKeyframeCurve::new(turns).unwrap();
        clip.add_curve_to_target(
            target(name),
            AnimatableCurve::new(animated_field!(Transform::rotation), turns),
        );
    }
    assets.add(clip)
}

/// The figure's clips: a walk at 1.5 m/s, a run at 4.5 m/s, and a lunge of 1.8 m whose blow lands at 0.3 s.
pub fn animator(assets: &AssetServer) -> Animator {
    let stride =
        |reach: f32| move |share: f32| [1.0, -1.0, -1.0, 1.0].map(|side| side * reach * (share * TAU).sin());
    let thrust = |share: f32| [-0.7, 0.6, 0.5, -1.7].map(|most| most * (share * PI).sin());
    Animator::new("root")
        .idle(clip(assets, 3.0, |_| 0.0, stride(0.02)))
        .gait(clip(assets, 1.0, |share| 1.5 * share, stride(0.42)), 1)
        .gait(clip(assets, 0.66, |share| 3.0 * share, stride(0.85)), 1)
        .action("attack", clip(assets, 0.6, |share| 0.9 * (1.0 - (share * PI).cos()), thrust))
        .marker(0.3, "hit")
}
