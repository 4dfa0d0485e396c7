//! Telling a game's changes to a character's node from Fyrox's own.

use fyrox::core::algebra::UnitQuaternion;
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::RigidBody;
use surefoot::math::{Rotation, Vec3};

use crate::character::Live;
use crate::space;

/// Fyrox ignores a rigid body's move of up to 1 mm along each axis, and writes its old pose back.
const IGNORED_MOVE: f32 = 1.5e-3;
/// How far apart two facings may be when Fyrox has garbled both alike.
const GARBLED_ALIKE: f32 = 0.1;

/// A turn as it comes back from Fyrox's physics. Near a half turn, Fyrox's conversion of a matrix does not converge.
fn garbled(turn: Rotation) -> Rotation {
    let convert = |turn: UnitQuaternion<f32>| {
        let matrix = turn.to_rotation_matrix().into_inner();
        UnitQuaternion::from_matrix_eps(&matrix, f32::EPSILON, 16, UnitQuaternion::identity())
    };
    space::ours(convert(convert(space::theirs(turn))))
}

/// Teleports or turns a character whose node the game has moved.
pub(crate) fn take_up(graph: &Graph, node: Handle<Node>, live: &mut Live) {
    let now = space::pose(graph, node);
    let found = live.found.replace(now);
    let is_body = graph[node].cast::<RigidBody>().is_some();
    let character = &live.hosted.performer.character;
    if live.drawn.is_none() && live.hosted.is_just_loaded() && live.hosted.may_be_drawn_at(now.position) {
        live.before = (character.position(), character.facing());
        return;
    }
    let is_near = |at: Vec3| (at - now.position).abs().max_element() < IGNORED_MOVE + 1e-6 * at.length();
    // For as long as a body creeps, each of its moves is ignored, and the same old place comes back.
    let creeps = (character.position() - live.before.0).abs().max_element() < IGNORED_MOVE;
    let is_left_behind = is_body && creeps && found.is_some_and(|found| found.position == now.position);
    if !live.drawn.is_some_and(|drawn| is_near(drawn.position) || is_left_behind) {
        live.hosted.performer.teleport(now.position);
        live.before.0 = now.position;
    }
    let apart = |turn: Rotation| (turn * Vec3::Z).distance(now.rotation * Vec3::Z);
    let is_ours = live.drawn.is_some_and(|drawn| {
        let is_written_back = || {
            let is_garbled =
                (drawn.rotation * Vec3::Z).z < 0.0 && apart(garbled(drawn.rotation)) < GARBLED_ALIKE;
            is_garbled || found.is_some_and(|found| apart(found.rotation) < 1e-6)
        };
        apart(drawn.rotation) < 2.0 * IGNORED_MOVE || (is_body && is_written_back())
    });
    if !is_ours {
        let character = &mut live.hosted.performer.character;
        character.set_facing(now.rotation * Vec3::Z);
        live.before.1 = character.facing();
    }
}
