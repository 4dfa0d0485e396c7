//! Where to take off from, and which way.

use std::collections::HashSet;

use glam::Vec3;
use surefoot::math::{Rotation, flatten, unit};
use surefoot_nav::Spot;

use super::trial::LinkTester;

/// The radii between starts along a border. No ladder is narrower than this with the body's own width.
const SPACING: f32 = 2.0;
/// The radians to each side of straight ahead that are tried too.
const SLANT: f32 = 0.6;
/// The radii out from a brink from which a jump up to it is tried.
const STAND_OFFS: [f32; 3] = [3.0, 6.0, 10.0];

#[derive(Clone, Copy)]
pub(super) struct Start {
    /// The furthest that the run-up can go.
    pub(super) brink: Spot,
    pub(super) heading: Vec3,
    /// Whether it is at a border and faces straight out of it.
    pub(super) is_square: bool,
}

pub(super) fn along_borders(tester: &LinkTester<'_>) -> Vec<Start> {
    let mesh = tester.mesh;
    let up = tester.up;
    let radius = tester.tuning().body.radius;
    let spacing = SPACING * radius;
    let mut seen = HashSet::new();
    let mut starts = Vec::new();
    let mut add = |start: Start| {
        // A rough border has many short edges, which would all try the same thing.
        let key = [start.brink.point / spacing, start.heading * 2.0]
            .map(|it| it.round().to_array().map(|part| part as i32));
        starts.extend(seen.insert((key, start.is_square)).then_some(start));
    };
    for polygon in mesh.polygons() {
        let corners: Vec<_> = polygon.corners().collect();
        for (nth, _) in polygon.neighbours().enumerate().filter(|(_, beyond)| beyond.is_none()) {
            let (from, to) = (corners[nth], corners[(nth + 1) % corners.len()]);
            let Some(outward) = unit(flatten((to - from).cross(up), up)) else { continue };
            let count = (from.distance(to) / spacing).ceil();
            for share in (0..count as u32).map(|nth| (nth as f32 + 0.5) / count) {
                let Some(brink) = mesh.nearest(from.lerp(to, share) - outward * 0.01) else { continue };
                for angle in [0.0, SLANT, -SLANT] {
                    add(Start {
                        brink,
                        heading: Rotation::about(up, angle) * outward,
                        is_square: angle == 0.0,
                    });
                }
                // Open ground under a shelf has no border of its own.
                for stand_off in STAND_OFFS {
                    let below = tester.ground_under(brink.point + outward * (stand_off * radius));
                    if let Some(below) =
                        below.filter(|it| (brink.point - it.point).dot(up) < tester.highest_reach())
                    {
                        add(Start { brink: below, heading: -outward, is_square: false });
                    }
                }
            }
        }
    }
    starts
}
