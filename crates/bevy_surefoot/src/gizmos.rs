//! Debug lines.

use bevy::prelude::*;
use surefoot::debug::{Role, Sink};
use surefoot::math::Vec3 as Point;

use crate::tuning::{InUse, Tuning};
use crate::{Character, convert};

/// Draws a character's capsule, probes, contacts, state and route as gizmos, or a camera's probe.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct DebugLines;

struct Pen<'w, 's> {
    gizmos: Gizmos<'w, 's>,
    /// How labels are turned, to face the viewer.
    facing: Quat,
}

fn color(role: Role) -> Srgba {
    Srgba::from_u8_array_no_alpha(role.rgb())
}

impl Sink for Pen<'_, '_> {
    fn line(&mut self, from: Point, to: Point, role: Role) {
        self.gizmos.line(convert(from), convert(to), color(role));
    }

    fn label(&mut self, at: Point, text: std::fmt::Arguments<'_>, role: Role) {
        let place = Isometry3d::new(convert::<Vec3>(at), self.facing);
        self.gizmos.text(place, &text.to_string(), 0.1, Vec2::new(0.0, -0.5), color(role));
    }
}

pub(crate) fn draw(
    gizmos: Gizmos,
    characters: Query<(&Character, &InUse<Tuning>), With<DebugLines>>,
    #[cfg(feature = "camera")] cameras: Query<(&crate::FollowCamera, &Transform, Has<DebugLines>)>,
) {
    let mut pen = Pen { gizmos, facing: Quat::IDENTITY };
    #[cfg(feature = "camera")]
    for (camera, transform, is_drawn) in &cameras {
        pen.facing = transform.rotation;
        camera.operator.shot().filter(|_| is_drawn).into_iter().for_each(|shot| shot.draw(&mut pen));
    }
    for (character, tuning) in &characters {
        character.performer().draw(tuning.profile(), &mut pen);
    }
}
