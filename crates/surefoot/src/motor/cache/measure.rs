//! When to ask the world for a patch, and for how large a one. Nothing here can change a result, only the time it takes.
//!
//! Asking costs about as much as two steps' queries, so a body that gets little for it asks less and less often.

use super::Key;
use super::patch::Patch;
use crate::math::{clamp, max};
use crate::motor::{Ground, Motor};
use crate::world::{OpenGround, Tags};

/// A patch is this much more level than ground must be, as a cosine, so that a hit on a seam is walkable too.
const SPARE_COSINE: f32 = 3e-4;
/// A body that walks over a gentle crease is left anywhere within its resting gap, so the world is allowed this share of it.
const TOLERANCE_SHARE: f32 = 0.82;
/// The thin capsule sinks by up to √2 margins before it meets the steepest patch.
const DROP_MARGINS: f32 = 1.5;
/// The body may overlap a wall by this share of what it would be pushed out of, and so slide along it within the patch.
const SLOP_SHARE: f32 = 0.8;
/// The least and the greatest radius to ask for, in metres.
const SMALLEST: f32 = 0.8;
const LARGEST: f32 = 6.0;
/// A wide search is dear. It goes this many strides, or this many times as far as the last patch took the body.
const STRIDES: f32 = 10.0;
const GROWTH: f32 = 1.5;
/// Past this share of a patch's radius, a body that has left the patch has done so by its rim.
const RIM: f32 = 0.9;
/// A body that has left it by a side would only find that side again, so it waits this many steps.
const SIDE_WAIT: u8 = 16;
/// A patch that served fewer steps than this did not pay, and counts as a refusal.
const LEAST_USES: u8 = 3;
/// After a refusal the body waits before it asks again, each time four times as long, up to this many steps.
const LONGEST_WAIT: u8 = 32;

impl Patch {
    /// No patch, and a longer wait for the next.
    fn given_up(&self) -> Self {
        let wait = (4 * self.back_off).clamp(2, LONGEST_WAIT);
        Self { wait, back_off: wait, ..Self::NONE }
    }
}

impl Motor<'_> {
    /// A sweep has found the body resting on `ground`. From time to time, this asks for a patch there.
    #[inline]
    pub(in crate::motor) fn look_for_patch(&mut self, ground: &Ground) {
        let patch = &mut self.body.cache.patch;
        patch.wait = patch.wait.saturating_sub(1);
        let rim = RIM * patch.clearing.radius();
        let is_past_rim = self.body.place.position.distance_squared(patch.center.position) > rim * rim;
        let is_left_behind = patch.exists() && (is_past_rim || ground.normal != patch.clearing.ground());
        if (patch.wait == 0 || is_left_behind) && self.recall.is_still() && self.fences.is_none() {
            self.measure_patch(ground);
        }
    }

    #[inline(never)]
    fn measure_patch(&mut self, &Ground { normal, surface, .. }: &Ground) {
        let key = self.patch_key();
        let is_plain = !surface.tags.contains(Tags::ONE_WAY)
            && normal.dot(self.body.up) >= self.shape.edge_cos + SPARE_COSINE;
        if key == Key::NONE || !is_plain {
            return;
        }
        self.recall.leave_patch();
        let last = &self.body.cache.patch;
        if last.exists() && last.uses < LEAST_USES {
            self.body.cache.patch = last.given_up();
            return;
        }
        let center = self.body.place;
        let crossed = if last.exists() { last.center.position.distance(center.position) } else { 0.0 };
        let clearing = self.world.open_ground(&OpenGround {
            capsule: self.capsule(center),
            normal,
            surface,
            tolerance: TOLERANCE_SHARE * self.shape.resting_gap() * normal.dot(self.body.up),
            drop: DROP_MARGINS * self.shape.margin,
            overlap: SLOP_SHARE * self.slop(),
            most: clamp(max(GROWTH * crossed, STRIDES * self.outcome.travel.length()), SMALLEST, LARGEST),
            filter: self.body.solids(),
        });
        let patch =
            Patch { key, center, clearing, surface, wait: SIDE_WAIT, back_off: last.back_off / 2, uses: 0 };
        self.body.cache.patch = if patch.exists() { patch } else { last.given_up() };
    }
}
