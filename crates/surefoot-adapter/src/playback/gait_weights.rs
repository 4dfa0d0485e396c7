//! The weights with which the gaits are drawn. A body may reach a run in a few ticks, and its pose must take longer.

use surefoot::math::{max, min};
use surefoot::root_motion::GaitBlend;
use surefoot::{Tick, impl_state};

use super::fades::FADE;

/// A blend has up to four gaits, and two more can be fading out.
pub(super) const SHOWN: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GaitWeights {
    /// Each gait's index and weight. Idle has the rest.
    pub(super) slots: [(u32, f32); SHOWN],
}

impl_state!(GaitWeights { slots });

impl GaitWeights {
    /// Moves toward `blend`, no faster than one clip fades into another.
    pub(super) fn follow(&mut self, blend: &GaitBlend, tick: Tick) {
        let mut targets = [0.0; SHOWN];
        for (index, weight) in blend.gaits() {
            let slots = &mut self.slots;
            let known = slots.iter().position(|slot| slot.0 == index as u32 && slot.1 > 0.0);
            let faintest = (0..SHOWN)
                .filter(|slot| targets[*slot] == 0.0)
                .min_by(|a, b| slots[*a].1.total_cmp(&slots[*b].1));
            let place = known.or(faintest).unwrap_or_default();
            slots[place].0 = index as u32;
            targets[place] += weight;
        }
        let changes = || self.slots.iter().zip(targets).map(|(slot, target)| target - slot.1);
        let gained: f32 = changes().map(|change| max(change, 0.0)).sum();
        let lost: f32 = changes().map(|change| max(-change, 0.0)).sum();
        let share = min(tick.seconds() / FADE / max(max(gained, lost), 1e-9), 1.0);
        for (slot, target) in self.slots.iter_mut().zip(targets) {
            slot.1 = slot.1 * (1.0 - share) + target * share;
        }
    }
}
