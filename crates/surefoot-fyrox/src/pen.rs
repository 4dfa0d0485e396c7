//! Debug lines in a scene's drawing context, which the game may draw in too.

use fyrox::core::color::Color;
use fyrox::scene::debug::{Line, SceneDrawingContext};
use surefoot::debug::{Role, Sink};
use surefoot::math::Vec3;

use crate::space::convert;

/// The lines of one update.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pen(Vec<Line>);

impl Pen {
    /// Takes its own lines out of the scene, unless the game has cleared them.
    pub(crate) fn erase(&mut self, scene: &mut SceneDrawingContext) {
        let parts = |line: &Line| (line.begin, line.end, line.color);
        let is_own = |lines: &[Line]| lines.iter().map(parts).eq(self.0.iter().map(parts));
        if !self.0.is_empty()
            && let Some(start) = scene.lines.windows(self.0.len()).rposition(is_own)
        {
            scene.lines.drain(start..start + self.0.len());
        }
        self.0.clear();
    }

    pub(crate) fn publish(&self, scene: &mut SceneDrawingContext) {
        scene.lines.extend_from_slice(&self.0);
    }
}

impl Sink for Pen {
    fn line(&mut self, from: Vec3, to: Vec3, role: Role) {
        let [red, green, blue] = role.rgb();
        self.0.push(Line { begin: convert(from), end: convert(to), color: Color::opaque(red, green, blue) });
    }
}
