//! Sharing a tick's budget of searching among the performers of a crowd.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::Scratch;
use crate::brief::SEARCH_BUDGET;
use crate::throng::Roster;

/// The fewest nodes that are worth a turn. Most searches end within so many.
const SLICE: u32 = 256;
/// By default the budget grows by this many nodes for each performer of a large crowd, which cost less than its step.
const NODES_EACH: u32 = 8;
/// In a crowd for which half of the budget has this many nodes each, nobody waits for a turn.
const FIRST_SLICE: u32 = 32;

/// It holds no state: whose turn it is follows from the performers' own.
#[derive(Debug, Default)]
pub(crate) struct SearchQueue {
    pub(crate) budget: Option<u32>,
    /// Those who search, the first to be served first, with their indices.
    waiting: Vec<(Reverse<(bool, u32)>, usize)>,
    /// Storage that is lent out, so that memory grows with the searches under way and not with the crowd.
    spare: Vec<Scratch>,
}

impl Clone for SearchQueue {
    fn clone(&self) -> Self {
        Self { budget: self.budget, ..Self::default() }
    }
}

impl SearchQueue {
    /// Tells each performer how many nodes it may search in this tick.
    pub(crate) fn share_out(&mut self, roster: &mut impl Roster) {
        let count = roster.count() as u32;
        let budget = self.budget.unwrap_or(SEARCH_BUDGET.max(count.saturating_mul(NODES_EACH))).max(1);
        self.waiting.clear();
        self.waiting.reserve(roster.count());
        // In a small crowd everyone has a turn, even those who only find in this tick that they need one.
        let is_small = count <= budget / (2 * FIRST_SLICE);
        let first = if is_small { budget / (2 * count) } else { 0 };
        for index in 0..roster.count() {
            let (performer, _) = roster.performer(index);
            performer.routes.grant = Some(first);
            match performer.search_age() {
                Some(age) => self.waiting.push((Reverse(age), index)),
                None if performer.routes.is_lent => {
                    performer.routes.is_lent = false;
                    self.spare.push(core::mem::take(&mut performer.routes.scratch));
                }
                None => {}
            }
        }
        if !is_small {
            // Searches that have begun are finished first, since each holds storage. Then the longest wait is served.
            self.waiting.sort_unstable();
            self.waiting.truncate((budget / SLICE).max(1) as usize);
        }
        let slice = first + (budget - first * count) / (self.waiting.len() as u32).max(1);
        for &(_, index) in &self.waiting {
            let routes = &mut roster.performer(index).0.routes;
            routes.grant = Some(slice);
            if !is_small
                && !core::mem::replace(&mut routes.is_lent, true)
                && let Some(scratch) = self.spare.pop()
            {
                routes.scratch = scratch;
            }
        }
    }
}
