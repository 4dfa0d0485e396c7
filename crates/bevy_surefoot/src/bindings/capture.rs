//! Holding the mouse in the window.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};

/// A click hides the cursor and holds it in the window, and Escape lets it go.
#[derive(Clone, Copy, Debug, Default)]
pub struct MouseCapturePlugin;

impl Plugin for MouseCapturePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, capture);
    }
}

fn capture(
    mut cursor: Single<&mut CursorOptions>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
) {
    if mouse.just_pressed(MouseButton::Left) {
        cursor.grab_mode = CursorGrabMode::Locked;
        cursor.visible = false;
    } else if keys.just_pressed(KeyCode::Escape) {
        cursor.grab_mode = CursorGrabMode::None;
        cursor.visible = true;
    }
}
