//! Noticing an agent that takes route after route and gets no nearer.
//!
//! Headway is measured along one route. So an agent that is stopped, takes another way, is stopped there and takes the first
//! again makes headway all the time, and would go on for ever.

use surefoot::impl_state;

/// How many ways past other bodies it tries from no nearer than before. It then goes the plain way until it is blocked.
const MOST_DETOURS: u8 = 32;
/// How often it sets out again after being stuck no nearer than before. It then keeps the route that it has.
const MOST_RETRIES: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Circling {
    /// The least metres from the goal at which it has taken a route, as the crow flies.
    nearest: Option<f32>,
    /// Since then.
    detours: u8,
    retries: u8,
    /// Whether it has been under way since it last took a route while stuck.
    has_set_out: bool,
}

impl_state!(Circling { nearest, detours, retries, has_set_out });

impl Circling {
    pub(super) const fn note_moving(&mut self) {
        self.has_set_out = true;
    }

    /// Notes a route that is taken `distance` from the goal. Coming nearer by a `stride` begins the count afresh.
    pub(super) fn note_route(&mut self, distance: f32, stride: f32, is_detour: bool, is_stuck: bool) {
        if self.nearest.is_none_or(|nearest| distance < nearest - stride) {
            *self = Self { nearest: Some(distance), ..Self::default() };
        }
        self.detours = self.detours.saturating_add(u8::from(is_detour));
        // One that stays stuck asks again and again, in case the way opens. That is one try.
        if is_stuck && core::mem::take(&mut self.has_set_out) {
            self.retries = self.retries.saturating_add(1);
        }
    }

    pub(super) const fn may_detour(&self) -> bool {
        self.detours < MOST_DETOURS
    }

    pub(super) const fn may_retry(&self) -> bool {
        self.retries < MOST_RETRIES
    }
}
